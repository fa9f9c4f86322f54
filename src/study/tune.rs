//! A grid and some wishes in, every setting out, best first.

use super::engines::Engines;
use super::grid::Grid;
use super::judge::{Judge, Merit, Setting, Target, target};
use super::likeness::{DISTANCE, Likeness, Model};
use super::options::Options;
use super::records::{CaseResult, Findings, SweepCell};
use super::show::Catalogue;
use super::subject::{Subject, gather};
use super::wish::Wish;
use super::{Failure, sweep};
use crate::progress::Progress;
use crate::scenario::{Mistake, Vary};
use std::collections::BTreeMap;

/// How many settings may be run again in search of one that is still best on fresh dice.
const MOST_RERUNS: usize = 8;

pub struct Goals<'a> {
    pub wishes: Vec<Wish>,
    /// The scenario to feel like, and how many of the wishes come before it.
    pub like: Option<(&'a Subject, usize)>,
}

#[derive(Debug, Clone)]
pub struct Tuning {
    /// Its one sweep holds every cell.
    pub findings: Findings,
    /// Best first, and never empty.
    pub settings: Vec<Setting>,
    pub wishes: Vec<Wish>,
    /// The measures that the wishes name, and the distance for `--like`.
    pub judged: Vec<String>,
    /// The baseline of the scenario that `--like` names, on each of its sides.
    pub model: Vec<CaseResult>,
}

pub fn tune(
    subject: &Subject,
    vary: &[Vary],
    goals: Goals,
    options: &Options,
    progress: &Progress,
) -> Result<Tuning, Failure> {
    let Goals { wishes, like } = goals;
    if wishes.is_empty() && like.is_none() {
        let advice = "add a wish such as --want \"stall <= 20%\", or --like SCENARIO; `friction sweep` just shows the grid";
        return Err(Mistake::new("tune needs to know what you want")
            .advise(advice)
            .into());
    }
    let ids = sweep::choose(subject, vary, options)?;
    let catalogue = Catalogue::of_cases(subject, &ids)?;
    let targets = gather(
        wishes
            .iter()
            .map(|wish| target(wish, &catalogue, vary).map_err(|mistake| vec![mistake])),
    )?;
    let asked = catalogue.select(&options.show)?;
    let model = like
        .map(|(other, _)| Model::plan(other, &catalogue, &asked))
        .transpose()?;
    let wished: Catalogue = targets.iter().flat_map(Target::measures).collect();
    let compared = model.iter().flat_map(|model| &model.compared.measures);
    let mut shown: Catalogue = wished
        .measures
        .iter()
        .chain(&asked.measures)
        .chain(compared)
        .collect();
    if model.is_none() {
        shown.require_means()?;
    }
    if shown.measures.is_empty() {
        shown = catalogue.usual();
    }
    let grid = Grid::plan(subject, None, vary, &ids, shown, model.is_some())?;
    grid.require_cells()?;

    let sides = subject.file.sides().len().max(1);
    let programs =
        grid.cell_count() + MOST_RERUNS * sides + model.as_ref().map_or(0, Model::case_count);
    let engines = Engines {
        options,
        progress,
        programs,
    };
    grid.expect(engines);
    let (likeness, model_caveats) = model.map(|model| model.work(engines)).transpose()?.unzip();
    let (mut result, grid_caveats) = grid.work(engines, likeness.as_ref())?;
    let mut caveats = [model_caveats.unwrap_or_default(), grid_caveats].concat();
    caveats.extend(
        likeness
            .as_ref()
            .and_then(|likeness| unlike_length(subject, &grid, likeness)),
    );

    let judge = Judge {
        subject,
        grid: &grid,
        vary,
        wishes: &wishes,
        targets,
        like_after: like.map(|(_, after)| after),
    };
    let mut settings = judge.settings(
        &result.cells,
        ids.iter().filter(|id| id.variant == ids[0].variant).count(),
    );
    if settings.is_empty() {
        let mistake = Mistake::new("no setting passes the checks on every side");
        return Err(mistake
            .advise("tune one side at a time, with --side")
            .into());
    }
    confirm_winner(
        &mut settings,
        &mut result.cells,
        &judge,
        engines,
        likeness.as_ref(),
    )?;

    result.winner = settings[0].cells.first().copied();

    let distance = likeness.iter().map(|_| DISTANCE.to_owned());
    let judged: Vec<String> = wished.names().into_iter().chain(distance).collect();
    let also_shown = asked.names().into_iter().filter(|name| !wished.has(name));
    let findings = sweep::findings(
        subject,
        options,
        result,
        judged.iter().cloned().chain(also_shown).collect(),
        caveats,
    );
    Ok(Tuning {
        findings,
        settings,
        wishes,
        judged,
        model: likeness.map(|likeness| likeness.cases).unwrap_or_default(),
    })
}

fn unlike_length(subject: &Subject, grid: &Grid, likeness: &Likeness) -> Option<String> {
    let (cell, theirs) = (&grid.cells[0], &likeness.cases[0]);
    let ours = subject.case(cell.id, &grid.changes(&cell.at)).ok()?.turns;
    let warning = format!(
        "Game lengths differ: {ours} turns here, {} in {}.",
        theirs.turns, theirs.scenario
    );
    (ours != theirs.turns).then(|| format!("{warning} --set turns={} evens them.", theirs.turns))
}

/// The best of many simulated settings is partly the luckiest, so it must win again on fresh dice.
fn confirm_winner(
    settings: &mut [Setting],
    cells: &mut [SweepCell],
    judge: &Judge,
    engines: Engines,
    likeness: Option<&Likeness>,
) -> Result<(), Failure> {
    let is_simulated = |cell: &SweepCell| {
        cell.measures.iter().any(|(m, figure)| {
            m.name != DISTANCE && figure.exact.is_none() && figure.simulated.is_some()
        })
    };
    for reruns in 0.. {
        settings.sort_by(|a, b| (&a.merit, a.cells[0]).cmp(&(&b.merit, b.cells[0])));
        let is_settled = |setting: &Setting| {
            setting.run_again || !setting.cells.iter().any(|&cell| is_simulated(&cells[cell]))
        };
        if is_settled(&settings[0]) || reruns == MOST_RERUNS {
            let winner = settings.iter().position(is_settled).unwrap_or(0);
            settings[..=winner].rotate_right(1);
            break;
        }
        for &cell in &settings[0].cells {
            cells[cell] = judge.grid.work_afresh(cell, engines, likeness)?;
        }
        settings[0] = Setting {
            run_again: true,
            ..judge.setting(settings[0].cells.clone(), cells)
        };
    }
    let by_wishes = |setting: &Setting| Merit {
        changes: 0,
        movement: 0,
        ..setting.merit.clone()
    };
    let mut counts: BTreeMap<Merit, usize> = BTreeMap::new();
    settings
        .iter()
        .for_each(|setting| *counts.entry(by_wishes(setting)).or_default() += 1);
    settings
        .iter_mut()
        .for_each(|setting| setting.as_good = counts[&by_wishes(setting)]);
    Ok(())
}
