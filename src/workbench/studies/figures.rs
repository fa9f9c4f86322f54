//! Sets out the figures of a chart as a table, written as the chart writes them.

use crate::report::page::Table;
use crate::report::plots::{Chart, Heading, Plot, Value};

type Row = Vec<String>;

pub fn table_of(chart: &Chart) -> Table {
    let (name_columns, headings, rows) = lay_out(&chart.plot);
    let mut table = Table::new(&chart.title, headings);
    table.name_columns = name_columns;
    table.rows = rows
        .into_iter()
        .map(|row| row.into_iter().map(Into::into).collect())
        .collect();
    let notes = [&chart.subtitle]
        .into_iter()
        .chain(&chart.notes)
        .chain([&chart.source]);
    table.notes = notes.cloned().collect();
    table
}

/// How many columns name a row, the headings, and the rows.
fn lay_out(plot: &Plot) -> (usize, Row, Vec<Row>) {
    match plot {
        Plot::Bars(bars) => {
            let rows = bars
                .rows
                .iter()
                .map(|bar| row(&bar.name.text, bar.cells.iter().map(Option::as_ref)));
            (1, headings(bars.things, &bars.columns), rows.collect())
        }
        Plot::Columns(plot) => {
            let rows = plot.outcomes.iter().enumerate().map(|(index, outcome)| {
                row(
                    outcome,
                    plot.panels
                        .iter()
                        .map(|panel| panel.bars.get(index).map(|bar| &bar.value)),
                )
            });
            (
                1,
                headings(&plot.axis, plot.panels.iter().map(|panel| &panel.heading)),
                rows.collect(),
            )
        }
        Plot::Gaps(plot) => {
            let rows = (plot.rows.iter())
                .map(|one| row(&one.name.text, one.ends.iter().chain([&one.gap]).map(Some)));
            let mut headings = headings(plot.things, &plot.ends);
            headings.push(plot.gap.clone());
            (1, headings, rows.collect())
        }
        Plot::Grid(grid) => {
            let rows = grid.rows.headings.iter().zip(&grid.cells);
            let rows = rows.map(|(name, cells)| row(&name.text, cells.iter().map(Option::as_ref)));
            let corner = if grid.rows.title.is_empty() {
                &grid.rows.things
            } else {
                &grid.rows.title
            };
            let mut headings = headings(corner, &grid.columns.headings);
            if !grid.columns.title.is_empty() {
                for heading in &mut headings[1..] {
                    *heading = format!("{}: {heading}", grid.columns.title);
                }
            }
            (1, headings, rows.collect())
        }
        Plot::Lines(lines) => {
            let rows = lines.steps.iter().enumerate().map(|(index, (_, step))| {
                row(
                    step,
                    lines
                        .series
                        .iter()
                        .map(|series| series.points.get(index)?.as_ref()),
                )
            });
            (
                1,
                headings(&lines.axis, lines.series.iter().map(|series| &series.name)),
                rows.collect(),
            )
        }
        Plot::Scatter(plot) => {
            let rows = plot
                .spots
                .iter()
                .map(|spot| row(&spot.name.text, [Some(&spot.across), Some(&spot.up)]));
            let headings = vec![
                "Name".to_owned(),
                plot.across.title.clone(),
                plot.up.title.clone(),
            ];
            (1, headings, rows.collect())
        }
        Plot::Spreads(plot) => {
            let zones = plot.zones.iter().map(|zone| zone.text.clone());
            let rows = plot.rows.iter().map(|(counts, chance)| {
                counts
                    .iter()
                    .map(i64::to_string)
                    .chain([chance.text.clone()])
                    .collect()
            });
            (
                plot.zones.len(),
                zones.chain(["Chance".to_owned()]).collect(),
                rows.collect(),
            )
        }
        Plot::Stacks(stacks) => {
            let rows = stacks.groups.iter().flat_map(|group| {
                group.rows.iter().map(|(name, shares)| {
                    let names = [&group.name, &name.text]
                        .into_iter()
                        .filter(|name| !name.is_empty());
                    row(
                        &names.cloned().collect::<Vec<_>>().join(": "),
                        shares.iter().map(Some),
                    )
                })
            });
            (1, headings(stacks.things, &stacks.parts), rows.collect())
        }
        Plot::Track(track) => {
            let rows = track
                .steps
                .iter()
                .zip(1..)
                .map(|(step, number): (_, usize)| {
                    let mut row = row(&number.to_string(), [Some(&step.own), Some(&step.mean)]);
                    row.extend(step.bars.map(|(low, high)| format!("{low} to {high}")));
                    row
                });
            let headings = [&track.axis].into_iter().chain(&track.names);
            (1, headings.cloned().collect(), rows.collect())
        }
    }
}

/// A lone column has no heading on a chart, but needs one in a table.
fn headings<'a>(corner: &str, columns: impl IntoIterator<Item = &'a Heading>) -> Row {
    let text = |column: &'a Heading| {
        if column.text.is_empty() {
            "Figure"
        } else {
            &column.text
        }
    };
    let columns = columns.into_iter().map(|column| text(column).to_owned());
    [crate::workbench::forms::heading(corner)]
        .into_iter()
        .chain(columns)
        .collect()
}

fn row<'a>(name: &str, values: impl IntoIterator<Item = Option<&'a Value>>) -> Row {
    let texts = values
        .into_iter()
        .map(|value| value.map(|value| value.text.clone()).unwrap_or_default());
    [name.to_owned()].into_iter().chain(texts).collect()
}
