//! The `variants` kind: a row for each variant, and a column for each side, zone or measure.

use super::view::{View, better_note, file_name, is_family};
use super::{Candidate, Draft, Drawn};
use crate::conclusions::{Basis, Change, Contest, Fact, Field, Group, Lead, Shift, are_identical};
use crate::records::CaseName;
use crate::report::drawing::Hue;
use crate::report::figures::Unit;
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::grid::{Edge, Grid};
use crate::report::plots::{Heading, Plot};
use crate::report::tables::NO_UNITS;
use crate::report::wording::{clearly, uncapitalised};
use crate::rules::code::Per;
use crate::rules::{Measure, Role};
use crate::scenario::{Better, ChartKind};
use std::sync::Arc;

const MOST_BAR_COLUMNS: usize = 4;
/// With more rows than this, only those that the title names get their own colours.
const MOST_COLOURED: usize = 5;

/// A title, the cases that it names, and the column and end that the rows are sorted by.
struct Headline {
    title: String,
    named: Vec<CaseName>,
    column: usize,
    end: Better,
}

/// The measures have one unit.
pub fn chart(view: &View, groups: &[Group], measures: &[&Arc<Measure>]) -> Option<Candidate> {
    // The sides of a battle need only one column for a question about the whole game.
    let is_shared = |measure: &Measure| {
        let is_twin = |group: &Group| {
            let mut pairs = group.cases.iter().zip(&groups[0].cases);
            pairs.all(|(a, b)| are_identical(a.figure(measure), b.figure(measure)))
        };
        measure.role == Role::Own
            && measure.per == Per::Game
            && view.findings.sides_in_battle() == Some(groups.len())
            && groups.iter().all(is_twin)
    };
    let is_of_battle = measures
        .iter()
        .all(|measure| view.findings.is_of_battle(measure) || is_shared(measure));
    let battle = [Group {
        side: None,
        ..groups.first()?.clone()
    }];
    let groups = if is_of_battle { &battle } else { groups };
    let columns = groups
        .iter()
        .flat_map(|group| measures.iter().map(move |m| (group, group.facts(m))));
    let has_figures =
        |(_, facts): &(_, Vec<Fact>)| facts.iter().any(|fact| fact.figure.value().is_some());
    let (sides, columns): (Vec<&Group>, Vec<Vec<Fact>>) = columns.filter(has_figures).unzip();
    let (first, unit) = (&columns.first()?[0], Unit::of(measures[0]));
    let all = || columns.iter().flatten();
    let decimals = unit.decimals_for(&all().map(|fact| fact.figure).collect::<Vec<_>>());
    let headline = if measures.len() == 1 {
        one_measure(view, &sides, &columns, decimals)
    } else {
        several_measures(view, &columns, is_family(measures), decimals)
    };

    let rows = groups[0].cases.len();
    let sorted_by = Field::new(columns[headline.column].iter().map(|fact| fact.figure));
    let mut order: Vec<usize> = (0..rows).collect();
    order[1..].sort_by_key(|&row| sorted_by.key(row, headline.end));
    let row = |row: usize| {
        let case = &groups[0].cases[row].name;
        let is_named = (columns.iter().filter_map(|column| column.get(row)))
            .any(|fact| headline.named.contains(&fact.case));
        let mut name = view.variant(case);
        if row > 0 && !is_named && rows > MOST_COLOURED && !view.has_several_scenarios() {
            name.hue = Hue::Plain;
        }
        let cell = |column: &Vec<Fact>| view.value(unit, column.get(row)?.figure, decimals);
        Row {
            name,
            is_yardstick: row == 0 && rows > 1,
            is_bold: row == 0 || is_named,
            cells: columns.iter().map(cell).collect(),
        }
    };
    let heading = |(group, column): (&&Group, &Vec<Fact>)| {
        let measure = &column[0].measure;
        let zone = view.zone_of(measure).filter(|_| is_family(measures));
        let hue = zone.as_ref().map_or(Hue::Plain, |zone| zone.hue);
        let label = (measures.len() > 1).then(|| view.writer.label(measure));
        let side = (groups.len() > 1).then(|| view.side(&group.side).text);
        let parts: Vec<String> = side
            .into_iter()
            .chain(zone.map(|zone| zone.text).or(label))
            .collect();
        Heading::new(parts.join(": "), hue)
    };
    let bars = Bars {
        columns: sides.iter().zip(&columns).map(heading).collect(),
        rows: order.into_iter().map(row).collect(),
        legend: if is_family(measures) {
            Vec::new()
        } else {
            view.scenario_legend()
        },
        limits: Vec::new(),
        things: "variants",
    };

    let mut subtitle = subtitle(view, groups, measures, Basis::of(all()).length());
    let plot = if columns.len() > MOST_BAR_COLUMNS {
        Plot::Grid(as_grid(bars, headline.column, measures[0]))
    } else {
        if rows > 1 {
            subtitle += &format!(
                " The upright line marks {}.",
                view.writer.mention(&first.case)
            );
        }
        Plot::Bars(bars)
    };
    let mut cases = groups.iter().flat_map(|group| &group.cases);
    let has_empty_zone = cases.any(|case| case.has_moot(measures));
    let varies = columns
        .iter()
        .any(|column| Field::new(column.iter().map(|fact| fact.figure)).varies());
    let chart = view.chart(Draft {
        kind: Some(ChartKind::Variants),
        name: format!("variants {}", file_name(measures)),
        title: headline.title,
        subtitle,
        plot,
        drawn: all().map(Drawn::of).collect(),
    });
    Some(
        chart
            .varying(varies)
            .noting(has_empty_zone.then(|| NO_UNITS.into())),
    )
}

fn subtitle(
    view: &View,
    groups: &[Group],
    measures: &[&Arc<Measure>],
    turns: Option<u32>,
) -> String {
    let (first, unit) = (measures[0], view.unit(measures[0], turns));
    let what = if is_family(measures) && first.role == Role::Stall {
        "Chance that each zone stalls in a turn".into()
    } else if is_family(measures) {
        format!(
            "{}: {}",
            view.writer.family_label(first),
            uncapitalised(&unit)
        )
    } else if measures
        .iter()
        .all(|measure| view.unit(measure, turns) == unit)
    {
        unit
    } else {
        "Each measure, per turn or per game".into()
    };
    let side = if groups.len() == 1 {
        view.writer.for_side(&groups[0].side)
    } else {
        String::new()
    };
    let better = if measures.iter().all(|m| m.better == first.better) {
        better_note(view, first)
    } else {
        String::new()
    };
    format!("{what}{side}, by {}.{better}", view.writer.rival_noun())
}

/// There is a column for each side.
fn one_measure(view: &View, sides: &[&Group], columns: &[Vec<Fact>], decimals: usize) -> Headline {
    let writer = &view.writer;
    let contests = columns
        .iter()
        .filter_map(|column| Contest::of(column.iter().cloned()));
    let contests: Vec<Contest> = contests.collect();
    let measure = &contests[0].reference.measure;
    let finding = if let [only] = &contests[..] {
        writer.contest_title(only, decimals) + &writer.for_side(&sides[0].side)
    } else if let Some(between) = Contest::of(columns.iter().map(|column| column[0].clone()))
        .filter(|_| columns[0].len() == 1)
    {
        writer.sides(&between)
    } else {
        let brief = |(group, contest): (&&Group, &Contest)| {
            (group.side.clone(), writer.brief_contest(contest))
        };
        let clauses: Vec<_> = sides.iter().zip(&contests).map(brief).collect();
        writer
            .briefly_by_side(&clauses)
            .unwrap_or_else(|| "the sides differ in what does best".into())
    };
    // Among several rivals the title of an unbeaten reference names none of them.
    let is_named = |contest: &&Contest| {
        !matches!(contest.lead, Lead::Unbeaten { .. }) || contest.rivals.len() == 1
    };
    let named = contests.iter().filter(is_named).flat_map(Contest::named);
    Headline {
        title: format!("{}: {finding}", writer.label(measure)),
        named: named.map(|fact| fact.case.clone()).collect(),
        column: 0,
        end: match contests[0].lead {
            Lead::Furthest(end, _) => end,
            _ => measure.better.unwrap_or(Better::Higher),
        },
    }
}

/// The title gives the largest change, and the largest that goes with it the other way.
fn several_measures(
    view: &View,
    columns: &[Vec<Fact>],
    is_family: bool,
    decimals: usize,
) -> Headline {
    let (writer, first) = (&view.writer, &columns[0][0]);
    let topic = match first.measure.role {
        Role::Stall if is_family => writer.stalls_word().into(),
        _ if is_family => writer.quoted(&writer.family_label(&first.measure)),
        _ => "these figures".into(),
    };
    let Some(Shift {
        largest,
        column,
        opposite,
    }) = Shift::of(columns)
    else {
        let clearly = clearly(Basis::of(columns.iter().flatten()));
        let title = if columns[0].len() > 1 {
            format!("no {} {clearly}changes {topic}", writer.each_rival())
        } else {
            let (label, side) = (
                writer.label(&first.measure),
                writer.for_side(&first.case.side),
            );
            format!(
                "{label}: {}{side}{}",
                writer.stated(first, decimals),
                writer.with(&first.case)
            )
        };
        return Headline {
            title,
            named: Vec::new(),
            column: 0,
            end: Better::Higher,
        };
    };
    let part = |change: &Change| {
        let measure = &change.to.measure;
        let name = match measure.zone_name.as_deref().filter(|_| is_family) {
            Some(zone) => writer.zone(zone),
            None => writer.cited(measure),
        };
        format!("{name} from {}", writer.span(change, decimals))
    };
    // Two long labels would not fit a title.
    let changes = [&largest]
        .into_iter()
        .chain(opposite.iter().filter(|_| is_family));
    let parts: Vec<String> = changes.map(part).collect();
    let (case, is_alone) = (&largest.to.case, columns[0].len() == 2);
    let has_sides = view.groups()[0].side.is_some();
    let side = if has_sides {
        writer.for_side(&case.side)
    } else {
        String::new()
    };
    let title = match (is_family, is_alone) {
        (true, true) => format!(
            "{} changes {topic}{side}: {}",
            writer.mention(case),
            parts.join(", ")
        ),
        (true, false) => format!(
            "{} changes {topic} most{side}: {}",
            writer.mention(case),
            parts.join(", ")
        ),
        (false, _) => format!(
            "The largest change{side} is with {}: {}",
            writer.mention(case),
            parts[0]
        ),
    };
    Headline {
        title,
        named: vec![case.clone()],
        column,
        end: if largest.is_rise() {
            Better::Higher
        } else {
            Better::Lower
        },
    }
}

pub fn as_grid(bars: Bars, focus: usize, measure: &Measure) -> Grid {
    let name = |row: &Row| {
        Heading::new(
            &row.name.text,
            if row.is_bold { Hue::Strong } else { Hue::Plain },
        )
    };
    let bold = (0..bars.rows.len()).filter(|&row| bars.rows[row].is_bold);
    Grid {
        rows: Edge {
            kept: bold.take(4).collect(),
            ..Edge::of(bars.things, bars.rows.iter().map(name).collect())
        },
        columns: Edge {
            kept: vec![focus],
            ..Edge::of("columns", bars.columns)
        },
        cells: bars.rows.into_iter().map(|row| row.cells).collect(),
        hue: shade(measure),
        outlined: None,
    }
}

/// The colour that deepens with a measure's figure.
pub fn shade(measure: &Measure) -> Hue {
    if measure.better == Some(Better::Lower) {
        Hue::Alarm
    } else {
        Hue::Accent
    }
}
