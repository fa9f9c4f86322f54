//! Works out a grid, has its settings judged by some wishes, and confirms the winner.

use super::engines::Engines;
use super::goals::goal;
use super::grid::{Extra, Grid, Wanted};
use super::likeness::{Likeness, Model};
use super::options::Options;
use super::show::Catalogue;
use super::subject::{CaseId, Subject, gather};
use super::{Failure, sweep};
use crate::conclusions::tuning::{Entry, Goal, Judge, Relative, Setting, Topic, Tuning};
use crate::progress::Progress;
use crate::records::{Caveat, Findings, MeasureResult, SweepCell, SweepResult, same_name};
use crate::rules::Role;
use crate::scenario::{Change, Mistake, Vary};
use crate::wish::{Want, Wish};
use std::collections::BTreeMap;

/// How many settings may be run again in search of one that is still best on fresh dice.
const MOST_RERUNS: usize = 8;

pub struct Wishes<'a> {
    pub wishes: &'a [Wish],
    /// The scenario to feel like, and how many of the wishes come before it.
    pub like: Option<(&'a Subject, usize)>,
}

pub struct Tuned {
    /// Its one sweep holds every cell.
    pub findings: Findings,
    pub tuning: Tuning,
    /// Each `--set`, and then each varied path, that the winner's variant has.
    pub winning_changes: Vec<Change>,
}

pub fn tune(
    subject: &Subject,
    vary: &[Vary],
    Wishes { wishes, like }: Wishes,
    options: &Options,
    progress: &Progress,
) -> Result<Tuned, Failure> {
    if wishes.is_empty() && like.is_none() {
        let advice = "add a wish such as --want \"stall <= 20%\", or --like SCENARIO; \
                      `friction sweep` just shows the grid";
        return Err(Mistake::new("tune needs to know what you want")
            .advise(advice)
            .into());
    }
    let ids = sweep::choose(subject, vary, options)?;
    let catalogue = Catalogue::of_cases(subject, &ids, progress)?;
    let goal =
        |wish| goal(wish, &catalogue, vary, subject.file.sides()).map_err(|mistake| vec![mistake]);
    let mut goals = gather(wishes.iter().map(goal))?;
    let asked = catalogue.select(&options.show)?;
    let model = like
        .map(|(other, _)| Model::plan(other, &catalogue, &asked, progress))
        .transpose()?;

    let wished: Catalogue = goals
        .iter()
        .flat_map(Goal::measures)
        .map(|m| &**m)
        .collect();
    let compared = model.iter().flat_map(|model| &model.compared.measures);
    let shown: Catalogue = wished
        .measures
        .iter()
        .chain(&asked.measures)
        .chain(compared)
        .collect();
    let wanted = Wanted {
        distributions: model.is_some(),
        ..Wanted::new(
            vary,
            if shown.measures.is_empty() {
                catalogue.usual()
            } else {
                shown
            },
        )
    };
    let grid = Grid::plan(subject, &ids, wanted, progress)?;
    grid.require_cells()?;
    let plain = plan_baseline(subject, &ids, &goals, &wished, progress)?;

    let sides = ids.iter().filter(|id| id.variant == ids[0].variant).count();
    let others = MOST_RERUNS * sides + model.as_ref().map_or(0, Model::case_count);
    let programs = grid.cell_count() + plain.cell_count() + others;
    let engines = Engines {
        options,
        progress,
        programs,
    };
    grid.expect(engines);
    plain.expect(engines);
    let (likeness, caveats) = model.map(|model| model.work(engines)).transpose()?.unzip();
    let distance = likeness.as_ref().map(|likeness| {
        |side: &Option<String>, results: &[MeasureResult], games: Option<u64>| {
            likeness.distance(side, results, games.or(likeness.cases[0].games))
        }
    });
    let extra = distance.as_ref().map(|distance| distance as Extra);
    let (mut result, grid_caveats) = grid.work(engines, extra)?;
    let (baseline, _) = plain.work(engines, None)?;
    let mut caveats = [caveats.unwrap_or_default(), grid_caveats].concat();
    if let Some((likeness, (_, after))) = likeness.as_ref().zip(like) {
        caveats.extend(unlike_length(&result, likeness));
        let nearest = Goal {
            text: format!("like {}", likeness.scenario.name),
            topic: Topic::Measures(vec![likeness.measure.clone()]),
            relative: None,
            want: Want::Lowest,
        };
        goals.insert(after.min(goals.len()), nearest);
    }

    let judge = Judge {
        goals: &goals,
        baseline: &baseline,
    };
    let entries = entries(&grid, sides).into_iter();
    let mut settings: Vec<Setting> = entries.map(|entry| judge.judge(entry, &result)).collect();
    if settings.is_empty() {
        let mistake = Mistake::new("no setting passes the checks on every side");
        let advice = format!("tune one side at a time{}", options.with_flag("--side"));
        return Err(mistake.advise(advice).into());
    }
    confirm_winner(&mut settings, &mut result, &judge, |cell| {
        grid.work_afresh(cell, engines, extra)
    })?;

    let named = goals
        .iter()
        .flat_map(Goal::measures)
        .map(|m| &**m)
        .chain(&asked.measures);
    let findings = Findings {
        scenarios: vec![subject.as_run(catalogue.gives_orders || grid.gives_orders)],
        seed: options.seed,
        sweeps: vec![result],
        shown: named.collect::<Catalogue>().names(),
        caveats,
        ..Findings::default()
    };
    let winning_changes = changes_of(subject, &grid, &settings[0].entry);
    let model = likeness.map(|likeness| (likeness.scenario, likeness.cases));
    let tuning = Tuning {
        goals,
        settings,
        baseline,
        model,
    };
    Ok(Tuned {
        findings,
        tuning,
        winning_changes,
    })
}

/// A cell for each chosen side of the baseline, or none if no wish names it.
fn plan_baseline<'a>(
    subject: &'a Subject,
    ids: &[CaseId],
    goals: &[Goal],
    wished: &Catalogue,
    progress: &Progress,
) -> Result<Grid<'a>, Failure> {
    let is_needed = goals
        .iter()
        .any(|goal| matches!(goal.relative, Some(Relative::Baseline)));
    let sides = ids
        .iter()
        .filter(|id| is_needed && id.variant == ids[0].variant);
    let plain: Vec<CaseId> = sides.map(|&id| CaseId { variant: 0, ..id }).collect();
    let grid = Grid::plan(subject, &plain, Wanted::new(&[], wished.clone()), progress)?;
    grid.require_best_play()?;
    if let Some(check) = grid.failed_check() {
        let problem =
            format!("the baseline fails the check \"{check}\", so no wish can be measured by it");
        return Err(Mistake::new(problem)
            .advise("wish for a number instead")
            .into());
    }
    Ok(grid)
}

fn unlike_length(result: &SweepResult, likeness: &Likeness) -> Option<Caveat> {
    let (ours, theirs) = (result.cells[0].turns, likeness.cases[0].name.turns);
    let model = likeness.scenario.name.clone();
    (ours.fixed() != theirs.fixed()).then_some(Caveat::ModelLengthDiffers {
        model,
        ours,
        theirs,
    })
}

/// Every setting that passes `[checks]` on all of its sides.
fn entries(grid: &Grid, sides: usize) -> Vec<Entry> {
    let mut by_setting: BTreeMap<(usize, &[usize]), Vec<usize>> = BTreeMap::new();
    let mut usual = BTreeMap::new();
    for (index, cell) in grid.cells.iter().enumerate() {
        by_setting
            .entry((cell.id.variant, &cell.at))
            .or_default()
            .push(index);
        usual
            .entry(cell.id)
            .or_insert_with(|| grid.usual_values(cell.id));
    }
    by_setting.retain(|_, cells| cells.len() == sides);
    let entry = |((variant, at), cells): ((usize, &[usize]), Vec<usize>)| {
        let (mut paths, mut changes, mut movement) = (Vec::new(), usize::from(variant != 0), 0);
        for (path, change) in grid.changes(at).iter().enumerate() {
            let mut values = cells.iter().map(|&cell| &usual[&grid.cells[cell].id][path]);
            let Some(usual) = values.find_map(Option::as_ref) else {
                continue;
            };
            paths.push(path);
            changes += usize::from(!same_name(usual, change.value()));
            let numbers = usual.parse::<i64>().ok().zip(change.number());
            movement += numbers.map_or(0, |(usual, now)| (usual - now).abs());
        }
        Entry {
            cells,
            paths,
            changes,
            movement,
            run_again: false,
        }
    };
    by_setting.into_iter().map(entry).collect()
}

fn changes_of(subject: &Subject, grid: &Grid, entry: &Entry) -> Vec<Change> {
    let ids: Vec<CaseId> = entry
        .cells
        .iter()
        .map(|&cell| grid.cells[cell].id)
        .collect();
    let fixed = subject
        .changes
        .iter()
        .filter(|change| subject.check_path(change, &ids).is_ok());
    let varied = grid.changes(&grid.cells[entry.cells[0]].at);
    let varied = entry.paths.iter().map(|&path| &varied[path]);
    fixed.chain(varied).cloned().collect()
}

/// Sorts the settings. The best of many simulated ones is partly the luckiest, so it must win
/// again on fresh dice.
fn confirm_winner(
    settings: &mut [Setting],
    result: &mut SweepResult,
    judge: &Judge,
    work_afresh: impl Fn(usize) -> Result<SweepCell, Failure>,
) -> Result<(), Failure> {
    for reruns in 0.. {
        settings.sort_by(|a, b| (&a.merit, a.entry.cells[0]).cmp(&(&b.merit, b.entry.cells[0])));
        let is_settled = |Setting { entry, .. }: &Setting| {
            let mut figures = entry
                .cells
                .iter()
                .flat_map(|&cell| &result.cells[cell].measures);
            // A distance from a simulated model would gain nothing from new dice on this side.
            entry.run_again
                || !figures.any(|(m, figure)| m.role != Role::Distance && figure.is_simulated())
        };
        if is_settled(&settings[0]) || reruns == MOST_RERUNS {
            let winner = settings.iter().position(is_settled).unwrap_or(0);
            settings[..=winner].rotate_right(1);
            break;
        }
        let entry = Entry {
            run_again: true,
            ..settings[0].entry.clone()
        };
        for &cell in &entry.cells {
            result.cells[cell] = work_afresh(cell)?;
        }
        settings[0] = judge.judge(entry, result);
    }
    Ok(())
}
