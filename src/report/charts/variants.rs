//! The `variants` kind: a row for each variant, and a column for each zone, side or measure.

use super::distribution::name_of;
use super::{Candidate, glossary};
use crate::report::cases::{self, Cases, scenario_hue};
use crate::report::drawing::Hue;
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::grid::{Edge, Grid};
use crate::report::plots::{Heading, Plot};
use crate::report::reading::{self, Method};
use crate::report::wording::{self, capitalised, is_built_in};
use crate::rules::{Measure, MeasureKind};
use crate::scenario::Better;
use crate::study::records::{CaseResult, Figure};

const MOST_BAR_COLUMNS: usize = 4;

/// One measure on one side, for each row.
pub struct Column<'a> {
    pub measure: &'a Measure,
    /// The first row's case on this side.
    pub case: &'a CaseResult,
    pub figures: Vec<Figure>,
}

impl<'a> Column<'a> {
    pub fn new(measure: &'a Measure, side: &[&'a CaseResult]) -> Self {
        let figure = |case: &&CaseResult| {
            let result = case
                .find(&measure.name)
                .filter(|result| !cases::is_moot(case, &result.measure));
            result.map(|result| result.figure).unwrap_or_default()
        };
        Self {
            measure,
            case: side[0],
            figures: side.iter().map(figure).collect(),
        }
    }

    /// How far the figures go past the first toward one end.
    fn gain(&self, end: Better) -> f64 {
        let leader = reading::best(&self.figures, end).map(|best| self.figures[best]);
        let leader = leader.filter(|&leader| reading::beats(leader, self.figures[0], end));
        leader.map_or(0.0, |leader| {
            reading::merit(leader, end) - reading::merit(self.figures[0], end)
        })
    }

    /// The end that the variants move further toward.
    fn further_end(&self) -> Better {
        if self.gain(Better::Lower) > self.gain(Better::Higher) {
            Better::Lower
        } else {
            Better::Higher
        }
    }

    fn end(&self) -> Better {
        self.measure.better.unwrap_or_else(|| self.further_end())
    }
}

/// Every side holds the same variants in the same order, the yardstick first.
pub fn chart(
    cases: &Cases,
    sides: &[Vec<&CaseResult>],
    measures: &[&Measure],
) -> Option<Candidate> {
    let rows = sides.first()?;
    let columns = sides
        .iter()
        .flat_map(|side| measures.iter().map(|measure| Column::new(measure, side)));
    let columns: Vec<Column> = columns
        .filter(|column| column.figures.iter().any(|figure| figure.value().is_some()))
        .collect();
    let by_interest = |column: &Column| {
        [column.end(), column.further_end()].map(|end| (column.gain(end) * 1e9).round() as i64)
    };
    let focus = columns
        .iter()
        .rev()
        .max_by_key(|column| by_interest(column))?;
    let is_family = measures.len() > 1
        && measures
            .iter()
            .all(|measure| measure.zone.is_some() && measure.family == measures[0].family);

    let all: Vec<Figure> = columns
        .iter()
        .flat_map(|column| column.figures.iter().copied())
        .collect();
    let (method, decimals) = (
        Method::of(all.iter().copied()),
        reading::decimals_for(focus.measure, &all),
    );
    let (title, leaders) = finding(cases, rows, focus, decimals);
    let mut order: Vec<usize> = (0..rows.len()).collect();
    let merit = |row: usize| (reading::merit(focus.figures[row], focus.end()) * 1e9).round();
    order[1..].sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));

    let heading = |column: &Column| {
        let side = column
            .case
            .side
            .as_deref()
            .filter(|_| sides.len() > 1)
            .map(capitalised);
        let zone = column
            .measure
            .zone
            .filter(|&zone| zone < column.case.zones.len())
            .map(|zone| cases.zone(column.case, zone));
        let hue = zone.as_ref().map_or(Hue::Plain, |zone| zone.hue);
        let name = zone
            .filter(|_| is_family)
            .map(|zone| zone.text)
            .or((measures.len() > 1).then(|| wording::label(column.measure)));
        Heading::new(
            side.into_iter().chain(name).collect::<Vec<_>>().join(": "),
            hue,
        )
    };
    let row = |row: usize| {
        let hue = match row {
            _ if cases.has_several_scenarios() => scenario_hue(cases.scenario_of(rows[row])),
            0 => Hue::Strong,
            _ if leaders.contains(&row) => Hue::Accent,
            _ => Hue::Plain,
        };
        Row {
            name: Heading::new(capitalised(&cases.name(rows[row])), hue),
            is_yardstick: row == 0 && rows.len() > 1,
            is_bold: row == 0 || leaders.contains(&row),
            cells: columns
                .iter()
                .map(|column| method.value(column.measure, column.figures[row], decimals))
                .collect(),
        }
    };
    let is_by_zone = columns.iter().all(|column| column.measure.zone.is_some());
    let bars = Bars {
        columns: columns.iter().map(heading).collect(),
        rows: order.into_iter().map(row).collect(),
        legend: if is_by_zone {
            Vec::new()
        } else {
            cases.scenario_legend()
        },
        things: "variants",
    };

    let is_one_unit = measures
        .iter()
        .all(|measure| wording::unit(measure, None) == wording::unit(measures[0], None));
    let unit = if is_one_unit {
        wording::unit(focus.measure, cases::turns(rows))
    } else {
        "Each measure".into()
    };
    // The title may speak of one zone only.
    let unit = match is_family {
        true if is_built_in(focus.measure, "stall") => "Chance that a zone stalls in a turn".into(),
        true => format!(
            "{}: {}",
            wording::family_label(focus.measure),
            wording::uncapitalised(&unit)
        ),
        false => unit,
    };
    let side = if sides.len() == 1 {
        cases.for_side(rows[0])
    } else {
        String::new()
    };
    let mut subtitle = format!("{unit}{side}, by variant.");
    if measures.len() == 1 || is_family {
        subtitle += better_note(focus.measure);
    }
    let plot = if columns.len() > MOST_BAR_COLUMNS {
        Plot::Grid(as_grid(
            bars,
            columns
                .iter()
                .position(|column| std::ptr::eq(column, focus)),
        ))
    } else {
        if rows.len() > 1 {
            subtitle += &format!(" The upright line marks {}.", cases.mention(rows[0]));
        }
        Plot::Bars(bars)
    };

    let name = format!("variants {}", name_of(measures[0], is_family));
    let name = if sides.len() == 1 {
        cases.file_name(&name, rows[0])
    } else {
        name
    };
    let source = cases.source(method, sides.iter().flatten().map(|case| case.games));
    let has_empty_zone = rows
        .iter()
        .any(|case| measures.iter().any(|measure| cases::is_moot(case, measure)));
    let notes = glossary(measures)
        .into_iter()
        .chain(has_empty_zone.then(|| "A zone with no units has no figure.".into()));
    let varies = columns.iter().any(|column| reading::vary(&column.figures));
    Some(
        Candidate::new(name, title, subtitle, source, plot)
            .varying(varies)
            .noting(notes),
    )
}

pub fn better_note(measure: &Measure) -> &'static str {
    match measure.better {
        Some(Better::Higher) => " Higher is better.",
        Some(Better::Lower) => " Lower is better.",
        None => "",
    }
}

fn as_grid(bars: Bars, focus: Option<usize>) -> Grid {
    let name = |row: &Row| {
        Heading::new(
            &row.name.text,
            if row.is_bold { Hue::Strong } else { Hue::Plain },
        )
    };
    Grid {
        rows: Edge::of(bars.things, bars.rows.iter().map(name).collect()),
        columns: Edge {
            kept: focus.into_iter().collect(),
            ..Edge::of("columns", bars.columns)
        },
        cells: bars.rows.into_iter().map(|row| row.cells).collect(),
        hue: Hue::Accent,
        outlined: None,
    }
}

/// What a column shows, and the rows that it names as doing best.
pub fn finding(
    cases: &Cases,
    rows: &[&CaseResult],
    column: &Column,
    decimals: usize,
) -> (String, Vec<usize>) {
    let Column {
        measure,
        case,
        figures,
    } = column;
    let (label, side) = (wording::label(measure), cases.for_side(case));
    // With one variant there is no contest, and the finding is what it does.
    let end = if figures.len() == 2 {
        column.further_end()
    } else {
        column.end()
    };
    let leaders = reading::leaders(figures, end);
    let Some(&leader) = leaders.first() else {
        return (format!("{label}: no figure{side}"), leaders);
    };
    let stated = wording::stated(measure, figures[leader], decimals);
    if figures
        .iter()
        .filter(|figure| figure.value().is_some())
        .count()
        == 1
    {
        return (format!("{label}: {stated}{side}"), Vec::new());
    }
    if !reading::vary(figures) {
        let stated = wording::roughly(measure, figures, decimals);
        return (
            format!(
                "{label}: {stated}{side} with {} variant",
                wording::every(&stated)
            ),
            Vec::new(),
        );
    }
    if leader == 0 {
        let (clearly, figure) = (
            wording::clearly(leaders.iter().map(|&row| figures[row])),
            reading::brief(measure, figures[0], decimals),
        );
        let verb = if measure.better.is_some() {
            "beats"
        } else {
            "exceeds"
        };
        return (
            format!(
                "{label}: no variant {clearly}{verb} {}{side}, at {figure}",
                cases.mention(rows[0])
            ),
            Vec::new(),
        );
    }

    let who = match leaders[..] {
        [_] | [_, _] => crate::report::figures::listed(
            &leaders
                .iter()
                .map(|&row| cases.mention(rows[row]))
                .collect::<Vec<_>>(),
        ),
        _ => format!("{} variants", leaders.len()),
    };
    let best = reading::best(figures, end).unwrap_or(leader);
    let (from, to) = reading::contrast(measure, figures[0], figures[best], decimals);
    let tied: Vec<Figure> = leaders.iter().map(|&row| figures[row]).collect();
    let to = wording::range(measure, &tied, decimals).map_or(to, |range| {
        format!("between {}", range.replace(" to ", " and "))
    });
    let is_rough = leaders.len() > 1 && to.starts_with(|c: char| c.is_ascii_digit());
    let to = format!("{}{to}", if is_rough { wording::about(tied) } else { "" });
    let utmost = wording::utmost(measure, end);
    let zone = measure
        .zone
        .and_then(|zone| case.zones.get(zone))
        .filter(|_| is_built_in(measure, "stall"));
    let title = match (wording::direction(figures[0], figures[best]), zone) {
        (None, _) => format!("{label}: {utmost}{side} with {who}, at {to}"),
        _ if cases.has_several_scenarios() => format!("{label}: {utmost} with {who}, at {to}"),
        (Some("down"), Some(zone)) => {
            let verb = if leaders.len() == 1 { "cuts" } else { "cut" };
            capitalised(&format!(
                "{who} {verb} stalls {} most{side}: {from} to {to}",
                wording::in_zone(&zone.name)
            ))
        }
        (Some(way), _) => format!("{label}: {utmost}{side} with {who}, {way} from {from} to {to}"),
    };
    (title, leaders)
}

pub fn can_show(measure: &Measure) -> bool {
    measure.kind != MeasureKind::Word
}
