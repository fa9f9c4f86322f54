//! What the `sweep` and `by-turn` kinds share: a line for each series of figures.

use super::view::View;
use crate::conclusions::are_identical;
use crate::records::{CaseName, Figure, distinct};
use crate::report::drawing::{Colours, Hue};
use crate::report::figures::Unit;
use crate::report::plots::Heading;
use crate::report::plots::lines::{Lines, Series};
use crate::rules::Measure;
use crate::rules::code::Per;
use std::sync::Arc;

/// No plot has room for more, and comparing each with each must stay quick.
const MOST_COMPARED: usize = 100;

pub struct Line<'a> {
    /// Its setting is of no account.
    pub case: CaseName,
    pub measure: &'a Arc<Measure>,
    /// One for each step.
    pub figures: Vec<Figure>,
}

/// A point of a line: the line's index, and the step.
pub type Point = (usize, usize);

/// What tells some lines apart.
pub struct Apart {
    pub by_variant: bool,
    pub by_side: bool,
    pub by_measure: bool,
}

impl Apart {
    pub fn of(lines: &[Line]) -> Self {
        let differ = |is_same: &dyn Fn(&Line, &Line) -> bool| {
            !lines.iter().all(|line| is_same(line, &lines[0]))
        };
        Self {
            by_variant: differ(&|a, b| a.case.has_variant_of(&b.case)),
            by_side: differ(&|a, b| a.case.side == b.case.side),
            by_measure: differ(&|a, b| a.measure.name == b.measure.name),
        }
    }

    /// What all the lines share: ` for French with “pull”`.
    pub fn shared(&self, view: &View, case: &CaseName) -> String {
        let side = (!self.by_side).then(|| view.writer.for_side(&case.side));
        let variant = (!self.by_variant).then(|| view.writer.with(case));
        side.into_iter().chain(variant).collect()
    }
}

pub fn decimals(lines: &[Line]) -> usize {
    let all: Vec<Figure> = lines
        .iter()
        .flat_map(|line| line.figures.iter().copied())
        .collect();
    Unit::of(lines[0].measure).decimals_for(&all)
}

/// For each line, what tells it apart: its measure, variant and side, where those differ.
fn names(view: &View, lines: &[Line]) -> Vec<Vec<Heading>> {
    let apart = Apart::of(lines);
    let measures = distinct(lines.iter().map(|line| line.measure), |a, b| {
        a.name == b.name
    });
    let is_family = super::view::is_family(&measures);
    let has_both_spans = measures
        .iter()
        .any(|measure| measure.per != measures[0].per);
    let has_zones = measures.iter().any(|measure| measure.zone.is_some());
    // Where zones have their colours, other measures get those that are least like them.
    let spare: &[usize] = if has_zones {
        &[1, 0, 6, 5, 7]
    } else {
        &[0, 2, 1, 5, 6, 7, 4, 3]
    };
    let name = |line: &Line| {
        let span = if has_both_spans && line.measure.per == Per::Game {
            ", per game"
        } else {
            ""
        };
        let label = view.writer.label(line.measure) + span;
        let measure = match view.zone_of(line.measure) {
            Some(zone) if is_family => zone,
            Some(zone) => Heading::new(label, zone.hue),
            None => {
                let index = measures
                    .iter()
                    .filter(|m| m.zone.is_none())
                    .position(|m| m.name == line.measure.name);
                let hue = index
                    .and_then(|index| spare.get(index))
                    .map_or(Hue::Plain, |&hue| Hue::Series(hue));
                Heading::new(label, hue)
            }
        };
        let is_alone = !(apart.by_variant || apart.by_side);
        let parts = [
            (apart.by_measure || is_alone).then_some(measure),
            apart.by_variant.then(|| view.variant(&line.case)),
            (apart.by_side && line.case.side.is_some()).then(|| view.side(&line.case.side)),
        ];
        parts.into_iter().flatten().collect()
    };
    lines.iter().map(name).collect()
}

/// `Pull, French`. Lines that share a series say once what they have in common.
fn shared_name(view: &View, names: &[&Vec<Heading>]) -> String {
    let texts = |name: &Vec<Heading>| name.iter().map(|part| part.text.clone()).collect();
    let mut parts: Vec<String> = texts(names[0]);
    let whole = parts.join(", ");
    let other: Vec<String> = match names {
        [_] => return whole,
        [_, other] => texts(other),
        _ => return format!("{whole} and {} more", names.len() - 1),
    };
    let mut differing = (0..parts.len()).filter(|&at| other.get(at) != Some(&parts[at]));
    match (differing.next(), differing.next()) {
        (Some(at), None) if other.len() == parts.len() => {
            let is_side = matches!(names[0][at].hue, Hue::Side(_));
            parts[at] = if is_side && at > 0 && view.findings.sides().len() == 2 {
                "both sides".into()
            } else {
                format!("{} = {}", parts[at], other[at])
            };
            parts.join(", ")
        }
        _ => format!("{whole} = {}", other.join(", ")),
    }
}

/// A plot with no axis yet. Lines that would hide each other share one.
pub fn plot(view: &View, lines: &[Line], called_out: &[Point], winners: &[Point]) -> Lines {
    // The first is what the others are compared with, and those in the title must not be cut off.
    let marked = winners.iter().chain(called_out).map(|&(line, _)| line);
    let mut twins: Vec<Vec<usize>> = Vec::new();
    let mut series_of = vec![None; lines.len()];
    for index in [0].into_iter().chain(marked).chain(1..lines.len()) {
        if series_of[index].is_some() {
            continue;
        }
        let is_twin = |group: &Vec<usize>| {
            lines[group[0]]
                .figures
                .iter()
                .zip(&lines[index].figures)
                .all(|(a, b)| are_identical(*a, *b))
        };
        let series = twins
            .iter()
            .take(MOST_COMPARED)
            .position(is_twin)
            .unwrap_or(twins.len());
        twins.resize(twins.len().max(series + 1), Vec::new());
        twins[series].push(index);
        series_of[index] = Some(series);
    }
    let as_drawn = |points: &[Point]| -> Vec<Point> {
        let mut drawn: Vec<Point> = points
            .iter()
            .map(|&(line, step)| (series_of[line].unwrap_or(0), step))
            .collect();
        drawn.dedup();
        drawn
    };
    let (called_out, winners) = (as_drawn(called_out), as_drawn(winners));
    let (names, decimals) = (names(view, lines), decimals(lines));
    let apart = Apart::of(lines);
    let series = twins.iter().enumerate().map(|(index, group)| {
        let line = &lines[group[0]];
        let is_marked = index == 0
            || called_out
                .iter()
                .chain(&winners)
                .any(|&(series, _)| series == index);
        let hue = match names[group[0]].first().map_or(Hue::Plain, |part| part.hue) {
            _ if twins.len() > Colours::SERIES + 1 && !is_marked => Hue::Plain,
            Hue::Zone(_) | Hue::Side(_) if group.len() > 1 => Hue::Strong,
            hue => hue,
        };
        let own: Vec<_> = group.iter().map(|&line| &names[line]).collect();
        let text = if twins.len() == 1 && apart.by_variant && !apart.by_measure {
            let sides = if apart.by_side { " and side" } else { "" };
            format!("Every {}{sides}", view.writer.rival_noun())
        } else {
            shared_name(view, &own)
        };
        let point = |&figure: &Figure| view.value(Unit::of(line.measure), figure, decimals);
        Series {
            name: Heading::new(text, hue),
            side: view.side_index(&line.case.side),
            points: line.figures.iter().map(point).collect(),
        }
    });
    Lines {
        axis: String::new(),
        steps: Vec::new(),
        marked: None,
        limits: Vec::new(),
        is_percentage: lines[0].measure.is_percentage,
        series: series.collect(),
        called_out,
        winners,
    }
}
