//! Finds a scenario's mistakes without working out its figures.

use super::engines::{SOLVING_WORK, simulate_as_task, solve_as_task};
use super::games::fewer_games;
use super::options::{DEFAULT_SEED, Options};
use super::saved::Saved;
use super::show::Catalogue;
use super::subject::{Subject, gather};
use super::{Failure, parallel};
use crate::exact::Budget;
use crate::progress::{Cancelled, Progress};
use crate::rules::Program;
use crate::scenario::Mistakes;
use crate::simulate::{Sampling, usual_length};

/// How many turns of a case are played where the solver cannot rule out an error in play, unless
/// a turn is slow.
const TRIAL_TURNS: u64 = 100_000;

/// What a sound scenario holds.
#[derive(Debug, Clone)]
pub struct Checked {
    pub variants: Vec<String>,
    pub sides: Vec<String>,
    /// The file's own.
    pub measures: Vec<String>,
    pub sweeps: Vec<String>,
    pub charts: Vec<String>,
    /// One for each case that was only played for a while, and not shown never to fail.
    pub trials: Vec<Trial>,
}

/// Games that were played in search of an error.
#[derive(Debug, Clone, Copy)]
pub struct Trial {
    pub games: u64,
    /// Whether they were fewer than usual, because a turn is slow.
    pub is_short: bool,
}

pub fn check(subject: &Subject, progress: &Progress) -> Result<Checked, Failure> {
    progress.check()?;
    let ids = subject.choose(&Options::default())?;
    let programs = subject.settle_all(&ids, progress)?;
    let catalogue = Catalogue::of(&programs);
    Saved::plan(subject, &ids, &catalogue, None, true, progress)?;
    progress.expect(SOLVING_WORK * programs.len() as u64);
    let trials = parallel::each(&programs, |program| try_out(program, progress))?;
    let own = catalogue
        .measures
        .iter()
        .filter(|measure| !measure.is_built_in());
    Ok(Checked {
        trials: gather(trials)?.into_iter().flatten().collect(),
        variants: subject
            .variant_names()
            .into_iter()
            .map(Into::into)
            .collect(),
        sides: subject.file.sides().to_vec(),
        measures: own.map(|measure| measure.name.clone()).collect(),
        sweeps: subject
            .file
            .sweeps()
            .iter()
            .map(|sweep| sweep.name.to_string())
            .collect(),
        charts: subject
            .file
            .charts()
            .iter()
            .map(|chart| chart.name.to_string())
            .collect(),
    })
}

/// Looks for an error in play. It takes no trial if the solver shows that there can be none.
pub(super) fn try_out(
    program: &Program,
    progress: &Progress,
) -> Result<Result<Option<Trial>, Mistakes>, Cancelled> {
    let program = program.only(|_| false, false);
    let form = program.for_solver();
    match solve_as_task(&form.code, Budget::CELL, progress)? {
        Err(fault) => return Ok(Err(vec![form.explain(fault)])),
        Ok(solved) if solved.free_of_faults => return Ok(Ok(None)),
        Ok(_) => {}
    }
    let program = program.for_simulator();
    let explained = |fault| vec![program.explain(fault)];
    let turns = match usual_length(&program.code, &|_| progress.check())? {
        Ok(turns) => turns,
        Err(fault) => return Ok(Err(explained(fault))),
    };
    let usual = TRIAL_TURNS.div_ceil(turns.into());
    let few = fewer_games(&program.code, usual);
    let trial = Trial {
        games: few.map_or(usual, |few| few.played),
        is_short: few.is_some(),
    };
    let sampling = Sampling {
        games: trial.games,
        seed: DEFAULT_SEED,
        stream: 0,
        detail: false,
    };
    let work = trial.games * u64::from(turns);
    progress.expect(work);
    let sampled = simulate_as_task(&program.code, sampling, [work, work], progress)?;
    Ok(sampled.map(|_| Some(trial)).map_err(explained))
}
