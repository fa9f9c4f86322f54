//! The `sweep` kind as a heat map: two paths against each other, or variants against a path of
//! words.

use super::sweep::{Sweep, headline};
use super::variants::shade;
use super::view::{View, better_note};
use super::{Candidate, Draft};
use crate::conclusions::{Course, Fact, Trend};
use crate::records::{Figure, Track, VariedPath};
use crate::report::drawing::Hue;
use crate::report::figures::Unit;
use crate::report::plots::bars::{Bars, Row};
use crate::report::plots::grid::{Edge, Grid};
use crate::report::plots::{Heading, Plot, Value};
use crate::report::wording::{capitalised, short, uncapitalised};
use crate::rules::Measure;
use crate::scenario::{Better, ChartKind};
use std::sync::Arc;

fn edge(view: &View, path: &VariedPath, kept: Option<usize>) -> Edge {
    let headings = path
        .values
        .iter()
        .map(|value| Heading::plain(capitalised(value)))
        .collect();
    let title = view.writer.path(&path.path, &path.label) + view.writer.for_all_sides(&path.path);
    Edge {
        is_range: path.is_range(),
        kept: kept.into_iter().collect(),
        title: title.clone(),
        ..Edge::of(&format!("values of {}", uncapitalised(&title)), headings)
    }
}

fn values(view: &View, measure: &Measure, figures: &[Vec<Figure>]) -> Vec<Vec<Option<Value>>> {
    let unit = Unit::of(measure);
    let decimals = unit.decimals_for(&figures.concat());
    let row = |row: &Vec<Figure>| {
        row.iter()
            .map(|&figure| view.value(unit, figure, decimals))
            .collect()
    };
    figures.iter().map(row).collect()
}

fn outline(view: &View, cell: (usize, usize)) -> ((usize, usize), String) {
    let what = if view.tuning.is_some() {
        "the winner"
    } else {
        "the one in the title"
    };
    (cell, format!("The outlined cell is {what}."))
}

/// A chart for each side, of the variant that the finding is about. Any further paths are held
/// where the cell that it cites has them.
pub fn two_paths(view: &View, sweep: &Sweep, measure: &Arc<Measure>) -> Vec<Candidate> {
    let chart = |tracks: Vec<Track>| {
        of_side(
            view,
            &Sweep {
                tracks,
                measures: vec![measure],
                ..*sweep
            },
            measure,
        )
    };
    Track::by_side(&sweep.tracks)
        .into_iter()
        .filter_map(chart)
        .collect()
}

fn of_side(view: &View, sweep: &Sweep, measure: &Arc<Measure>) -> Option<Candidate> {
    let (writer, result) = (&view.writer, sweep.result);
    let [down, across, ..] = &result.paths[..] else {
        return None;
    };
    let trend = Trend::of(result, &sweep.tracks, measure)?;
    let side = sweep.tracks[0].side();
    let winners = super::settings::winner_headline(view, measure).map(|(_, facts)| facts);
    let winner = winners
        .into_iter()
        .flatten()
        .find(|fact| fact.case.side == *side);
    // A title must not cite a cell that is not drawn, so it gives one end.
    let is_low = measure.better == Some(Better::Lower);
    let cited: Option<Fact> = match (&winner, &trend.best, &trend.course) {
        (Some(winner), ..) => Some(winner.clone()),
        (_, Some(best), _) => Some(best.fact.clone()),
        (_, _, Course::Ranges(change)) if is_low => Some(change.from.clone()),
        (_, _, Course::Ranges(change)) => Some(change.to.clone()),
        _ => None,
    };
    let at_cited = |fact: &Fact| {
        writer.at_all_but(fact, |path| match &trend.best {
            Some(best) => best.idle.contains(&path),
            None => trend.is_idle(path),
        })
    };
    let (track, at) = sweep.locate(&cited.as_ref().unwrap_or(trend.course.first()).case)?;
    let figure =
        |row: usize, column: usize| track.figure(&[&[row, column], &at[2..]].concat(), measure);
    let row = |row: usize| {
        (0..across.values.len())
            .map(|column| figure(row, column))
            .collect()
    };
    let figures: Vec<Vec<Figure>> = (0..down.values.len()).map(row).collect();
    let decimals = Unit::of(measure).decimals_for(&figures.concat());
    let finding = match &cited {
        Some(fact) if winner.is_some() => {
            format!("{} with the winner", writer.amount(fact, decimals))
        }
        // A cut-off figure says "at least", which no other words can go before.
        Some(fact) if fact.figure.is_cut_off() => format!(
            "{}{} ({})",
            if is_low { "lowest" } else { "highest" },
            at_cited(fact),
            writer.amount(fact, decimals)
        ),
        Some(fact) => format!(
            "as {} as {}{}",
            if is_low { "low" } else { "high" },
            writer.amount(fact, decimals),
            at_cited(fact)
        ),
        None => writer.course_title(&trend.course, decimals, false),
    };
    let grid = Grid {
        rows: edge(view, down, Some(at[0])),
        columns: edge(view, across, Some(at[1])),
        cells: values(view, measure, &figures),
        hue: shade(measure),
        outlined: cited.as_ref().map(|_| outline(view, (at[0], at[1]))),
    };
    let case = result.name_of(track.cell(&at)?);
    let held = match &case.setting[2..] {
        [] => String::new(),
        others => format!(", at {}", writer.setting(others)),
    };
    let whose = writer.for_side(side) + &writer.with(&case);
    let mut drawn = sweep.drawn(&[track], &[measure]);
    drawn.retain(|one| figures.iter().flatten().any(|figure| *figure == one.figure));
    let chart = sweep.chart(
        view,
        Draft {
            kind: Some(ChartKind::Sweep),
            name: format!(
                "{} {}",
                measure.name,
                short(side.as_deref().unwrap_or_default())
            ),
            title: format!("{}: {finding}", writer.label(measure)),
            subtitle: format!(
                "{}{whose}{held}.{}",
                view.unit(measure, None),
                better_note(view, measure)
            ),
            plot: Plot::Grid(grid),
            drawn,
        },
    );
    Some(chart.varying(cited.is_some()))
}

/// For one path whose values lie along no axis. A lone track gets bars.
pub fn by_track(view: &View, sweep: &Sweep, measure: &Arc<Measure>) -> Option<Candidate> {
    let (writer, path) = (&view.writer, sweep.result.paths.first()?);
    let row = |track: &Track| {
        (0..path.values.len())
            .map(|step| track.figure(&[step], measure))
            .collect()
    };
    let figures: Vec<Vec<Figure>> = sweep.tracks.iter().map(row).collect();
    figures.iter().flatten().find_map(Figure::value)?;
    let (finding, cited, moves) = headline(
        view,
        sweep,
        measure,
        Unit::of(measure).decimals_for(&figures.concat()),
    );
    let place = |fact: &Fact| {
        let (track, at) = sweep.locate(&fact.case)?;
        Some((
            sweep
                .tracks
                .iter()
                .position(|other| std::ptr::eq(other.cells, track.cells))?,
            at[0],
        ))
    };
    let cited: Vec<(usize, usize)> = cited.iter().filter_map(place).collect();

    let first = sweep.result.name_of(&sweep.tracks[0].cells[0]);
    let by_variant = sweep
        .tracks
        .iter()
        .any(|track| track.variant() != first.variant);
    let by_side = sweep.tracks.iter().any(|track| *track.side() != first.side);
    let name = |(index, track): (usize, &Track)| {
        let variant = by_variant.then(|| view.variant(&sweep.result.name_of(&track.cells[0])).text);
        let parts: Vec<String> = variant
            .into_iter()
            .chain(by_side.then(|| view.side(track.side()).text))
            .collect();
        let is_cited = cited.iter().any(|&(row, _)| row == index);
        Heading::new(
            parts.join(", "),
            if is_cited { Hue::Strong } else { Hue::Plain },
        )
    };
    let columns = edge(view, path, cited.last().map(|&(_, step)| step));
    let shared = [
        (!by_side).then(|| writer.for_side(&first.side)),
        (!by_variant).then(|| writer.with(&first)),
    ];
    let shared: String = shared.into_iter().flatten().collect();
    let subtitle = format!(
        "{}{shared}, by {}.{}",
        view.unit(measure, None),
        writer.cited_path(&path.path, &path.label),
        better_note(view, measure)
    );
    let mut cells = values(view, measure, &figures);
    let plot = if sweep.tracks.len() == 1 {
        let row = |(step, (mut name, cell)): (usize, (Heading, Option<Value>))| {
            let is_bold = cited.contains(&(0, step));
            name.hue = if is_bold { Hue::Accent } else { Hue::Plain };
            Row::new(name, is_bold, vec![cell])
        };
        Plot::Bars(Bars {
            columns: vec![Heading::plain("")],
            rows: columns
                .headings
                .into_iter()
                .zip(cells.remove(0))
                .enumerate()
                .map(row)
                .collect(),
            legend: Vec::new(),
            limits: super::settings::limits(view, measure),
            things: "values",
        })
    } else {
        Plot::Grid(Grid {
            rows: Edge {
                kept: cited.iter().map(|&(row, _)| row).collect(),
                ..Edge::of("rows", sweep.tracks.iter().enumerate().map(name).collect())
            },
            columns,
            cells,
            hue: shade(measure),
            outlined: if let [only] = cited[..] {
                Some(outline(view, only))
            } else {
                None
            },
        })
    };
    let chart = sweep.chart(
        view,
        Draft {
            kind: Some(ChartKind::Sweep),
            name: measure.name.clone(),
            title: format!("{}: {finding}", writer.label(measure)),
            subtitle,
            plot,
            drawn: sweep.drawn(&sweep.tracks, &[measure]),
        },
    );
    Some(chart.varying(moves))
}
