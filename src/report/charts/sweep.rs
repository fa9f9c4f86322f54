//! The `sweep` kind for one path: a line for each measure or variant.

use super::lead::Lead;
use super::trends::{self, Trend};
use super::variants::better_note;
use super::{Candidate, glossary, heat_map};
use crate::report::cases::{BASELINE, Cases};
use crate::report::drawing::Hue;
use crate::report::figures;
use crate::report::plots::lines::Lines;
use crate::report::plots::{Heading, Plot};
use crate::report::reading::{self, Method};
use crate::report::sweeps::{self, Sweep, Track};
use crate::report::wording::{self, short};
use crate::rules::Measure;
use crate::rules::code::Per;
use crate::scenario::Better;
use crate::study::records::{Figure, VariedPath};

/// More lines than this are compared by their best point, and over words they become a heat map.
const FEW_LINES: usize = 4;
const MOST_MEASURES_TOGETHER: usize = 5;

/// The charts of a sweep, the most telling first. Each is built only when it is asked for.
pub fn charts<'a>(cases: &'a Cases, sweep: &'a Sweep) -> Box<dyn Iterator<Item = Candidate> + 'a> {
    let ([path], Some(first)) = (
        &sweep.result.paths[..],
        sweep
            .tracks
            .get(sweep.winner().map_or(0, |(track, _)| track)),
    ) else {
        return Box::new(heat_map::charts(cases, sweep));
    };
    let mut chances: Vec<&Measure> = sweep
        .measures
        .iter()
        .copied()
        .filter(|measure| figures::is_percentage(measure))
        .collect();
    chances.retain(|measure| reading::vary(&along(path, first, measure)));
    chances.truncate(MOST_MEASURES_TOGETHER);
    let overview = (chances.len() > 1)
        .then(|| lines(cases, sweep, path, &[first], &chances))
        .flatten();
    let is_covered = move |measure: &Measure| {
        sweep.tracks.len() == 1 && chances.len() > 1 && chances.contains(&measure)
    };
    let each = sweep
        .measures
        .iter()
        .filter(move |measure| !is_covered(measure))
        .filter_map(move |&measure| {
            if sweep.tracks.len() > FEW_LINES && sweeps::as_range(path).is_none() {
                return heat_map::by_variant(cases, sweep, measure);
            }
            lines(
                cases,
                sweep,
                path,
                &sweep.tracks.iter().collect::<Vec<_>>(),
                &[measure],
            )
        });
    Box::new(overview.into_iter().chain(each))
}

pub fn along(path: &VariedPath, track: &Track, measure: &Measure) -> Vec<Figure> {
    (0..path.values.len())
        .map(|step| track.figure(&[step], measure))
        .collect()
}

/// Several tracks with one measure, or one track with several.
fn lines(
    cases: &Cases,
    sweep: &Sweep,
    path: &VariedPath,
    tracks: &[&Track],
    measures: &[&Measure],
) -> Option<Candidate> {
    let has_both_spans = measures
        .iter()
        .any(|measure| measure.per != measures[0].per);
    let (mut trends, mut owners) = (Vec::new(), Vec::new());
    for (&track, &measure) in tracks
        .iter()
        .flat_map(|track| measures.iter().map(move |measure| (track, measure)))
    {
        let name = if tracks.len() > 1 {
            Heading::new(
                sweep.track_name(track),
                if trends.is_empty() && sweep.has_variants() {
                    Hue::Strong
                } else {
                    Hue::Plain
                },
            )
        } else {
            let span = if has_both_spans && measure.per == Per::Game {
                ", per game"
            } else {
                ""
            };
            Heading::new(
                wording::label(measure) + span,
                measure.zone.map_or(Hue::Plain, Hue::Zone),
            )
        };
        let figures = along(path, track, measure);
        if figures.iter().any(|figure| figure.value().is_some()) {
            trends.push(Trend {
                name,
                measure,
                figures,
            });
            owners.push(track);
        }
    }
    let all = trends::all_figures(&trends);
    let decimals = reading::decimals_for(trends.first()?.measure, &all);
    let varies = trends.iter().any(|trend| reading::vary(&trend.figures));

    let is_contest =
        sweep.winner().is_some() || (measures[0].better.is_some() && tracks.len() > FEW_LINES);
    let lead = Lead::of(sweep, trends[0].measure).filter(|_| varies && is_contest);
    let line_of = |lead: Lead| {
        owners
            .iter()
            .position(|&track| std::ptr::eq(track, &sweep.tracks[lead.track]))
    };
    let (focus, steps, finding) = match lead.zip(lead.and_then(line_of)) {
        Some((lead, focus)) => (
            focus,
            vec![lead.at[0]],
            lead.finding(sweep, trends[focus].measure, decimals),
        ),
        None => {
            let focus = trends
                .iter()
                .position(|trend| reading::vary(&trend.figures))
                .unwrap_or(0);
            let whose = if tracks.len() > 1 {
                sweep.track_mention(owners[focus])
            } else {
                String::new()
            };
            let (steps, finding) = telling_step(path, &trends[focus], decimals);
            (focus, steps, finding + &whose)
        }
    };

    let places = sweeps::as_range(path)
        .unwrap_or_else(|| (0..path.values.len()).map(|place| place as f64).collect());
    let plot = Lines {
        axis: match &sweep.result.name {
            Some(name) if name.contains(&path.path) => wording::capitalised(name),
            _ => path.path.clone(),
        },
        steps: places
            .into_iter()
            .zip(path.values.iter().cloned())
            .collect(),
        marked: path
            .unchanged
            .map(|step| (step, wording::capitalised(BASELINE))),
        ..trends::lines(&trends, (focus, &steps), decimals)
    };
    let unit = match wording::unit(measures[0], None) {
        _ if has_both_spans => "Chance per turn, or per game,".into(),
        unit if measures
            .iter()
            .any(|measure| wording::unit(measure, None) != unit) =>
        {
            "Each measure".into()
        }
        unit => unit,
    };
    let whose = if tracks.len() == 1 {
        sweep.track_mention(tracks[0])
    } else {
        String::new()
    };
    let whose = if whose.is_empty() {
        whose
    } else {
        format!(",{whose}")
    };
    let better = if measures.len() == 1 {
        better_note(measures[0])
    } else {
        ""
    };
    let subtitle = format!(
        "{unit} for each value of {}{whose}.{better}",
        short(&path.path)
    );
    let name = format!(
        "sweep {} {}",
        short(&sweep.name()),
        if let [only] = measures {
            &only.name
        } else {
            ""
        }
    );
    let title = format!("{}: {finding}", wording::label(trends[focus].measure));
    let chart = Candidate::new(
        name,
        title,
        subtitle,
        cases.source(Method::of(all), sweep.games()),
        Plot::Lines(plot),
    );
    Some(chart.varying(varies).noting(glossary(measures)))
}

/// The step from the baseline's value that does most good, or else the whole change from one extreme to the other.
fn telling_step(path: &VariedPath, trend: &Trend, decimals: usize) -> (Vec<usize>, String) {
    let Trend {
        measure, figures, ..
    } = trend;
    let name = short(&path.path);
    let (Some(high), Some(low)) = (
        reading::best(figures, Better::Higher),
        reading::best(figures, Better::Lower),
    ) else {
        return (Vec::new(), "no figure".into());
    };
    let extremes = (high.min(low), high.max(low));
    let is_range = sweeps::as_range(path).is_some();
    let neighbours = path
        .unchanged
        .filter(|_| is_range)
        .into_iter()
        .flat_map(|from| [(from, from.wrapping_sub(1)), (from, from + 1)]);
    let worth = |&(from, to): &(usize, usize)| {
        let is_good = measure
            .better
            .is_none_or(|better| reading::beats(figures[to], figures[from], better));
        if is_good { trend.change(from, to) } else { 0.0 }
    };
    let steps = neighbours
        .filter(|&(_, to)| to < figures.len())
        .filter(|step| worth(step) > 0.15 * trend.change(high, low));
    let (from, to) = steps
        .max_by(|a, b| worth(a).total_cmp(&worth(b)))
        .unwrap_or(extremes);
    let (first, second) = reading::contrast(measure, figures[from], figures[to], decimals);
    let (start, end) = (short(&path.values[from]), short(&path.values[to]));
    match wording::direction(figures[from], figures[to]) {
        None => {
            let stated = wording::roughly(measure, figures, 0);
            (
                Vec::new(),
                format!("{stated} at {} {name} tried", wording::every(&stated)),
            )
        }
        Some(way) if is_range => (
            vec![from, to],
            format!("{way} from {first} to {second} as {name} goes from {start} to {end}"),
        ),
        Some(_) => (
            vec![from, to],
            format!("{first} when {name} is {start}, {second} when it is {end}"),
        ),
    }
}
