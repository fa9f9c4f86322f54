//! The `sweep` kind: which charts a sweep gets, and the lines for one range of numbers.

use super::heat_map;
use super::settings;
use super::trends::{self, Apart, Line, Point};
use super::view::{View, better_note};
use super::{Candidate, Draft, Drawn};
use crate::conclusions::{Course, Fact, Field, Trend};
use crate::records::{CaseName, SweepResult, Track};
use crate::report::plots::Plot;
use crate::report::plots::lines::Lines;
use crate::report::tables::shown_measures;
use crate::report::wording::short;
use crate::rules::Measure;
use crate::scenario::ChartKind;
use crate::text::listed;
use std::sync::Arc;

/// With more variants than this, the title gives the best cell, and not one line's course.
const FEW_VARIANTS: usize = 2;
const MOST_MEASURES_TOGETHER: usize = 5;

/// The part of a sweep that is to be drawn.
pub struct Sweep<'a> {
    pub result: &'a SweepResult,
    pub tracks: Vec<Track<'a>>,
    /// Those that matter most come first.
    pub measures: Vec<&'a Arc<Measure>>,
}

impl<'a> Sweep<'a> {
    pub fn of(view: &View, result: &'a SweepResult) -> Self {
        let mut measures = shown_measures(view.findings, result);
        measures.sort_by_key(|measure| {
            let (shown, _, has_no_better) = view.prominence(measure);
            (shown, measure.is_built_in(), has_no_better)
        });
        Self {
            result,
            tracks: result.tracks(),
            measures,
        }
    }

    /// The track that a fact of one of its cells lies in, and where.
    pub fn locate(&self, case: &CaseName) -> Option<(Track<'a>, Vec<usize>)> {
        let is_its = |track: &&Track| track.variant() == case.variant && *track.side() == case.side;
        let steps = self.result.paths.iter().zip(&case.setting);
        let at =
            steps.map(|(path, varied)| path.values.iter().position(|value| *value == varied.value));
        Some((
            *self.tracks.iter().find(is_its)?,
            at.collect::<Option<_>>()?,
        ))
    }

    pub fn drawn(&self, tracks: &[Track<'a>], measures: &[&'a Arc<Measure>]) -> Vec<Drawn<'a>> {
        let cells = tracks.iter().flat_map(|track| track.cells);
        let each = cells.flat_map(|cell| {
            measures.iter().map(move |&measure| Drawn {
                measure,
                figure: cell.figure(measure),
                side: &cell.side,
                turns: cell.turns,
            })
        });
        each.collect()
    }

    /// Finishes a chart of this sweep.
    pub fn chart(&self, view: &View, draft: Draft) -> Candidate {
        let paths: Vec<&str> = self
            .result
            .paths
            .iter()
            .map(|path| path.path.as_str())
            .collect();
        let name = self.result.name.clone().unwrap_or_else(|| listed(&paths));
        let mut chart = view.chart(Draft {
            name: format!("sweep {} {}", short(&name), draft.name),
            ..draft
        });
        chart.chart.about.clone_from(&self.result.about);
        chart.sweep.clone_from(&self.result.name);
        chart
    }
}

/// The charts of a sweep, the most telling first. Those that must go together share a list.
pub fn charts<'a>(view: &'a View, sweep: &'a Sweep) -> impl Iterator<Item = Vec<Candidate>> + 'a {
    let is_line = matches!(&sweep.result.paths[..], [path] if path.is_range());

    let moves = |measure: &Measure| {
        let field = |track: &Track| Field::new(track.cells.iter().map(|cell| cell.figure(measure)));
        sweep.tracks.iter().any(|track| field(track).varies())
    };
    // The chances of one variant and side can share a chart, unless a limit is drawn for each.
    let mut together = sweep.measures.clone();
    together
        .retain(|measure| measure.is_percentage && !measure.role.is_of_goal() && moves(measure));
    let left_out = together.split_off(together.len().min(MOST_MEASURES_TOGETHER));
    // Some zones without the rest would seem to be all that there are.
    together.retain(|measure| {
        measure.zone.is_none() || left_out.iter().all(|other| other.family != measure.family)
    });
    if !(is_line && sweep.tracks.len() == 1 && together.len() > 1 && view.tuning.is_none()) {
        together.clear();
    }
    let overview = lines(view, sweep, &together);
    let rest = sweep
        .measures
        .iter()
        .filter(move |measure| !together.iter().any(|m| m.name == measure.name))
        .filter(|measure| !view.findings.mixes_goals(measure));
    let each = rest.map(move |&measure| match &sweep.result.paths[..] {
        [] => Vec::new(),
        [_] if is_line => Vec::from_iter(lines(view, sweep, &[measure])),
        [_] => Vec::from_iter(heat_map::by_track(view, sweep, measure)),
        _ => heat_map::two_paths(view, sweep, measure),
    });
    overview
        .map(|overview| vec![overview])
        .into_iter()
        .chain(each)
}

/// The finding for one measure, the facts that it cites, and whether the measure moves.
pub fn headline(
    view: &View,
    sweep: &Sweep,
    measure: &Arc<Measure>,
    decimals: usize,
) -> (String, Vec<Fact>, bool) {
    let writer = &view.writer;
    let sides = Track::by_side(&sweep.tracks);
    let is_brief = sides.len() > 1;
    let (mut clauses, mut cited, mut moves) = (Vec::new(), Vec::new(), false);
    for tracks in &sides {
        let Some(trend) = Trend::of(sweep.result, tracks, measure) else {
            continue;
        };
        moves |= trend.moves();
        let clause = match &trend.best {
            Some(best) if tracks.len() > FEW_VARIANTS || !trend.moves() => {
                cited.push(best.fact.clone());
                let lead = match (best.ties, trend.basis.is_simulated) {
                    (0, _) => "best with",
                    (_, false) => "joint best with",
                    (_, true) => "nothing clearly beats",
                };
                let place = writer.best_place(best);
                if is_brief {
                    format!("{lead} {place}")
                } else {
                    format!("{lead} {place} ({})", writer.amount(&best.fact, decimals))
                }
            }
            _ => {
                let course = trend
                    .step
                    .clone()
                    .filter(|_| !is_brief)
                    .map_or(trend.course.clone(), Course::Steady);
                if let Course::Steady(change) | Course::Ranges(change) = &course {
                    cited.extend([change.from.clone(), change.to.clone()]);
                }
                let whose = if trend.has_rivals {
                    format!(",{}", writer.whose(&trend))
                } else {
                    String::new()
                };
                writer.course_title(&course, decimals, is_brief) + &whose
            }
        };
        clauses.push((tracks[0].side().clone().filter(|_| is_brief), clause));
    }
    let finding = writer
        .briefly_by_side(&clauses)
        .unwrap_or_else(|| "it differs from side to side".into());
    match settings::winner_headline(view, measure) {
        Some((finding, facts)) => (finding, facts, true),
        None => (finding, cited, moves),
    }
}

/// Several tracks with one measure, or one track with several.
fn lines(view: &View, sweep: &Sweep, measures: &[&Arc<Measure>]) -> Option<Candidate> {
    let (writer, path) = (&view.writer, sweep.result.paths.first()?);
    let mut lines = Vec::new();
    for track in &sweep.tracks {
        for &measure in measures {
            let figures: Vec<_> = (0..path.values.len())
                .map(|step| track.figure(&[step], measure))
                .collect();
            if figures.iter().any(|figure| figure.value().is_some()) {
                lines.push(Line {
                    case: sweep.result.name_of(&track.cells[0]),
                    measure,
                    figures,
                });
            }
        }
    }
    let measure = lines.first()?.measure;
    let (finding, cited, moves) = headline(view, sweep, measure, trends::decimals(&lines));
    let point = |fact: &Fact| -> Option<Point> {
        let is_its = |line: &Line| {
            (line.case.variant, &line.case.side, &line.measure.name)
                == (fact.case.variant, &fact.case.side, &fact.measure.name)
        };
        Some((
            lines.iter().position(is_its)?,
            sweep.locate(&fact.case)?.1[0],
        ))
    };
    let points: Vec<Point> = cited.iter().filter_map(point).collect();
    let (called_out, winners): (&[Point], &[Point]) = if view.tuning.is_some() {
        (&[], &points)
    } else {
        (&points, &[])
    };

    // The rule's own value is marked only where it is the same for every line.
    let own_step = |track: &Track| {
        track
            .cells
            .iter()
            .find(|cell| cell.is_unchanged)
            .map(|cell| cell.at[0])
    };
    let own = own_step(&sweep.tracks[0]).filter(|&step| {
        sweep
            .tracks
            .iter()
            .all(|track| own_step(track) == Some(step))
    });
    let sides = Track::by_side(&sweep.tracks);
    let of_side = |tracks: &Vec<Track>| {
        Some(format!(
            "{}{}",
            path.values[own_step(&tracks[0])?],
            writer.for_side(tracks[0].side())
        ))
    };
    let own_values: Vec<String> = sides
        .iter()
        .filter(|_| own.is_none() && sides.len() > 1)
        .filter_map(of_side)
        .collect();
    let name = writer.path(&path.path, &path.label);
    let plot = Lines {
        axis: name.clone() + writer.for_all_sides(&path.path),
        steps: path
            .numbers()?
            .into_iter()
            .map(|number| number as f64)
            .zip(path.values.clone())
            .collect(),
        marked: own.map(|step| (step, "As written".into())),
        limits: settings::limits(view, measure),
        ..trends::plot(view, &lines, called_out, winners)
    };
    let drawn = sweep.drawn(&sweep.tracks, measures);
    let turns = drawn
        .first()
        .map(|first| first.turns)
        .filter(|&turns| drawn.iter().all(|one| one.turns == turns))
        .and_then(|turns| turns.fixed());
    let mut unit = view.unit(measure, turns);
    if measures.iter().any(|other| view.unit(other, turns) != unit) {
        unit = "Each measure, per turn or per game".into();
    }
    let better = if measures.len() == 1 {
        better_note(view, measure)
    } else {
        String::new()
    };
    let shared = Apart::of(&lines).shared(view, &lines[0].case);
    let note = (!own_values.is_empty())
        .then(|| format!("As written, the rule has {}.", listed(&own_values)));
    let chart = sweep.chart(
        view,
        Draft {
            kind: Some(ChartKind::Sweep),
            name: if measures.len() == 1 {
                measure.name.clone()
            } else {
                String::new()
            },
            title: format!("{}: {finding}", writer.label(measure)),
            subtitle: format!(
                "{unit}{shared}, by {}.{better}",
                writer.cited_path(&path.path, &path.label)
            ),
            plot: Plot::Lines(plot),
            drawn,
        },
    );
    Some(chart.varying(moves).noting(note))
}
