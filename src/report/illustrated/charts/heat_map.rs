//! The `sweep` kind as a heat map: two paths against each other, or variants against a path of words.

use super::sweep::along;
use super::variants::better_note;
use super::{Candidate, glossary};
use crate::report::illustrated::cases::Cases;
use crate::report::illustrated::drawing::Hue;
use crate::report::illustrated::plots::grid::{Edge, Grid};
use crate::report::illustrated::plots::{Heading, Plot};
use crate::report::illustrated::reading::{self, Method};
use crate::report::illustrated::sweeps::{self, Sweep, Track};
use crate::report::illustrated::wording::{self, short};
use crate::rules::Measure;
use crate::scenario::Better;
use crate::study::records::{Figure, VariedPath};

/// Each measure for the variant that has its best cell, then each for the first variant.
pub fn charts<'a>(cases: &'a Cases, sweep: &'a Sweep) -> impl Iterator<Item = Candidate> + 'a {
    let best = sweep.measures.iter().map(|&measure| (measure, &sweep.tracks[..]));
    let first = sweep.measures.iter().filter(|_| sweep.tracks.len() > 1).map(|&measure| (measure, &sweep.tracks[..1]));
    best.chain(first).filter_map(|(measure, tracks)| two_paths(cases, sweep, tracks, measure))
}

/// `as low as 57% with “pull”, when base is 4`, which stays true if other cells tie.
pub fn utmost(sweep: &Sweep, track: &Track, at: &[usize], end: Better, figure: &str) -> String {
    let far = if end == Better::Higher { "high" } else { "low" };
    let reach = if figure.starts_with(char::is_alphabetic) { figure.into() } else { format!("as {far} as {figure}") };
    format!("{reach}{}, when {}", sweep.track_mention(track), sweeps::setting(&sweep.result.paths, at))
}

fn edge(path: &VariedPath, kept: usize) -> Edge {
    let headings = path.values.iter().map(|value| Heading::new(value, Hue::Plain)).collect();
    Edge {
        title: path.path.clone(),
        is_range: sweeps::as_range(path).is_some(),
        kept: [kept].into_iter().chain(path.unchanged.filter(|&unchanged| unchanged != kept)).collect(),
        ..Edge::of(&format!("values of {}", short(&path.path)), headings)
    }
}

/// The figures of a heat map, with the best one found.
struct Map<'a> {
    measure: &'a Measure,
    track: &'a Track<'a>,
    /// The setting of the best cell, and its row and column.
    at: &'a [usize],
    best: (usize, usize),
    figures: Vec<Vec<Figure>>,
    edges: (Edge, Edge),
}

fn best_cell<'a>(tracks: &'a [Track<'a>], measure: &Measure) -> Option<(usize, &'a [usize])> {
    let cells: Vec<_> = tracks
        .iter()
        .enumerate()
        .flat_map(|(place, track)| track.cells.iter().map(move |&cell| (place, cell)))
        .collect();
    let figures: Vec<Figure> = cells.iter().map(|(_, cell)| sweeps::figure_in(cell, measure)).collect();
    let (track, cell) = cells[reading::best(&figures, measure.better.unwrap_or(Better::Higher))?];
    Some((track, &cell.at))
}

/// The first two paths, with any others held where the best cell has them.
fn two_paths(cases: &Cases, sweep: &Sweep, tracks: &[Track], measure: &Measure) -> Option<Candidate> {
    let [down, across, others @ ..] = &sweep.result.paths[..] else { return None };
    let (track, at) = best_cell(tracks, measure)?;
    let track = &tracks[track];
    let row = |row: usize| {
        (0..across.values.len()).map(|column| track.figure(&[&[row, column], &at[2..]].concat(), measure)).collect()
    };
    let figures = (0..down.values.len()).map(row).collect();
    let map =
        Map { measure, track, at, best: (at[0], at[1]), figures, edges: (edge(down, at[0]), edge(across, at[1])) };
    let held = if others.is_empty() { String::new() } else { format!(", when {}", sweeps::setting(others, &at[2..])) };
    let shown = format!("{}, by {} and {}{held}", sweep.track_mention(track), short(&down.path), short(&across.path));
    Some(map.chart(cases, sweep, &shown, &if sweep.tracks.len() > 1 { sweep.track_name(track) } else { String::new() }))
}

pub fn by_variant(cases: &Cases, sweep: &Sweep, measure: &Measure) -> Option<Candidate> {
    let (path, (track, at)) = (sweep.result.paths.first()?, best_cell(&sweep.tracks, measure)?);
    let name = |(place, track): (usize, &Track)| {
        Heading::new(sweep.track_name(track), if place == 0 { Hue::Strong } else { Hue::Plain })
    };
    let rows = Edge { kept: vec![track], ..Edge::of("variants", sweep.tracks.iter().enumerate().map(name).collect()) };
    let figures = sweep.tracks.iter().map(|track| along(path, track, measure)).collect();
    let map = Map {
        measure,
        track: &sweep.tracks[track],
        at,
        best: (track, at[0]),
        figures,
        edges: (rows, edge(path, at[0])),
    };
    Some(map.chart(cases, sweep, &format!(", by variant and {}", short(&path.path)), ""))
}

impl Map<'_> {
    fn chart(self, cases: &Cases, sweep: &Sweep, shown: &str, file_suffix: &str) -> Candidate {
        let Self { measure, track, at, best, figures, edges: (rows, columns) } = self;
        let all = figures.concat();
        let (method, decimals, varies) =
            (Method::of(all.iter().copied()), reading::decimals_for(measure, &all), reading::vary(&all));
        let figure = figures[best.0][best.1];
        let end = measure.better.unwrap_or(Better::Higher);
        let finding = match varies {
            true => utmost(sweep, track, at, end, &reading::brief(measure, figure, decimals)),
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
                .map(|row| row.iter().map(|&figure| method.value(measure, figure, decimals)).collect())
                .collect(),
            hue: if end == Better::Lower { Hue::Alarm } else { Hue::Accent },
            outlined: varies.then(|| (best, "The title’s cell is outlined.".into())),
        };
        let name = format!("sweep {} {} {file_suffix}", short(&sweep.name()), measure.name);
        let subtitle = format!("{}{shown}.{}", wording::unit(measure, None), better_note(measure));
        let title = format!("{}: {finding}", wording::label(measure));
        Candidate::new(name, title, subtitle, cases.source(method, sweep.games()), Plot::Grid(grid))
            .varying(varies)
            .noting(glossary(&[measure]))
    }
}
