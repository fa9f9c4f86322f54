//! The `sweep` kind as a heat map: two paths against each other, or variants against a path of words.

use super::lead::Lead;
use super::sweep::along;
use super::variants::better_note;
use super::{Candidate, glossary};
use crate::report::cases::Cases;
use crate::report::drawing::Hue;
use crate::report::plots::grid::{Edge, Grid};
use crate::report::plots::{Heading, Plot};
use crate::report::reading::{self, Method};
use crate::report::sweeps::{self, Sweep, Track};
use crate::report::wording::{self, short};
use crate::rules::Measure;
use crate::scenario::Better;
use crate::study::records::{Figure, VariedPath};

/// Each measure for the variant that has its leading cell, then each for the first variant.
pub fn charts<'a>(cases: &'a Cases, sweep: &'a Sweep) -> impl Iterator<Item = Candidate> + 'a {
    let leading = sweep
        .measures
        .iter()
        .filter_map(|&measure| Some((measure, Lead::of(sweep, measure)?)));
    let first = sweep
        .measures
        .iter()
        .filter_map(|&measure| Some((measure, Lead::best(&sweep.tracks[..1], measure)?)));
    let first = first.filter(|_| sweep.tracks.len() > 1 && sweep.winner().is_none());
    leading
        .chain(first)
        .filter_map(|(measure, lead)| two_paths(cases, sweep, lead, measure))
}

fn edge(path: &VariedPath, kept: usize) -> Edge {
    let headings = path
        .values
        .iter()
        .map(|value| Heading::new(value, Hue::Plain))
        .collect();
    Edge {
        title: path.path.clone(),
        is_range: sweeps::as_range(path).is_some(),
        kept: [kept]
            .into_iter()
            .chain(path.unchanged.filter(|&unchanged| unchanged != kept))
            .collect(),
        ..Edge::of(&format!("values of {}", short(&path.path)), headings)
    }
}

/// The figures of a heat map.
struct Map<'a> {
    measure: &'a Measure,
    lead: Lead<'a>,
    /// The row and column of the leading cell.
    best: (usize, usize),
    figures: Vec<Vec<Figure>>,
    edges: (Edge, Edge),
}

/// The first two paths, with any others held where the leading cell has them.
fn two_paths(cases: &Cases, sweep: &Sweep, lead: Lead, measure: &Measure) -> Option<Candidate> {
    let [down, across, others @ ..] = &sweep.result.paths[..] else {
        return None;
    };
    let (track, at) = (&sweep.tracks[lead.track], lead.at);
    let row = |row: usize| {
        (0..across.values.len())
            .map(|column| track.figure(&[&[row, column], &at[2..]].concat(), measure))
            .collect()
    };
    let figures = (0..down.values.len()).map(row).collect();
    let map = Map {
        measure,
        lead,
        best: (at[0], at[1]),
        figures,
        edges: (edge(down, at[0]), edge(across, at[1])),
    };
    let held = if others.is_empty() {
        String::new()
    } else {
        format!(", when {}", sweeps::setting(others, &at[2..]))
    };
    let shown = format!(
        "{}, by {} and {}{held}",
        sweep.track_mention(track),
        short(&down.path),
        short(&across.path)
    );
    Some(map.chart(
        cases,
        sweep,
        &shown,
        &if sweep.tracks.len() > 1 {
            sweep.track_name(track)
        } else {
            String::new()
        },
    ))
}

pub fn by_variant(cases: &Cases, sweep: &Sweep, measure: &Measure) -> Option<Candidate> {
    let (path, lead) = (sweep.result.paths.first()?, Lead::of(sweep, measure)?);
    let Lead { track, at, .. } = lead;
    let name = |(place, track): (usize, &Track)| {
        Heading::new(
            sweep.track_name(track),
            if place == 0 { Hue::Strong } else { Hue::Plain },
        )
    };
    let rows = Edge {
        kept: vec![track],
        ..Edge::of(
            "variants",
            sweep.tracks.iter().enumerate().map(name).collect(),
        )
    };
    let figures = sweep
        .tracks
        .iter()
        .map(|track| along(path, track, measure))
        .collect();
    let map = Map {
        measure,
        lead,
        best: (track, at[0]),
        figures,
        edges: (rows, edge(path, at[0])),
    };
    Some(map.chart(
        cases,
        sweep,
        &format!(", by variant and {}", short(&path.path)),
        "",
    ))
}

impl Map<'_> {
    fn chart(self, cases: &Cases, sweep: &Sweep, shown: &str, file_suffix: &str) -> Candidate {
        let Self {
            measure,
            lead,
            best,
            figures,
            edges: (rows, columns),
        } = self;
        let all = figures.concat();
        let (method, decimals, varies) = (
            Method::of(all.iter().copied()),
            reading::decimals_for(measure, &all),
            reading::vary(&all),
        );

        let end = measure.better.unwrap_or(Better::Higher);
        let finding = match varies {
            true => lead.finding(sweep, measure, decimals),
            false => {
                let stated = wording::roughly(measure, &all, decimals);
                format!("{stated} at {} setting shown", wording::every(&stated))
            }
        };
        let grid = Grid {
            rows,
            columns,
            cells: figures
                .iter()
                .map(|row| {
                    row.iter()
                        .map(|&figure| method.value(measure, figure, decimals))
                        .collect()
                })
                .collect(),
            hue: if end == Better::Lower {
                Hue::Alarm
            } else {
                Hue::Accent
            },
            outlined: varies.then(|| (best, "The outlined cell is the one in the title.".into())),
        };
        let name = format!(
            "sweep {} {} {file_suffix}",
            short(&sweep.name()),
            measure.name
        );
        let subtitle = format!(
            "{}{shown}.{}",
            wording::unit(measure, None),
            better_note(measure)
        );
        let title = format!("{}: {finding}", wording::label(measure));
        Candidate::new(
            name,
            title,
            subtitle,
            cases.source(method, sweep.games()),
            Plot::Grid(grid),
        )
        .varying(varies)
        .noting(glossary(&[measure]))
    }
}
