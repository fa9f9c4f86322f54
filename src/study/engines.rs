//! Runs the chosen engines on a program, counts their progress, and checks one against the other.

use super::cross_check::cross_check;
use super::forms::solve_in_best_form;
use super::games::fewer_games;
use super::options::{Engine, Options};
use super::{Failure, parallel};
use crate::exact::{Budget, Solved, SolvedReading, solve};
use crate::progress::{Cancelled, Progress, Task};
use crate::records::FewGames;
use crate::rules::code::{Code, Fault};
use crate::rules::{GameLength, Given, Program};
use crate::simulate::{Sampled, Sampling, simulate, usual_length};

/// The chance that a run of two sound engines fails its cross-check.
const FALSE_ALARMS_PER_RUN: f64 = 1e-6;
/// What a solve counts for in a progress bar, in simulated turns.
pub const SOLVING_WORK: u64 = 1_000_000;

/// How much work one program is worth.
#[derive(Debug, Clone, Copy)]
pub struct Effort {
    /// Simulated, unless `--games` is given or a turn is slow.
    pub turns: u64,
    pub budget: Budget,
    /// Whether distributions and by-turn figures are wanted, as well as means.
    pub detail: bool,
}

impl Effort {
    pub const CASE: Self = Self {
        turns: 10_000_000,
        budget: Budget::CASE,
        detail: true,
    };
    pub const CELL: Self = Self {
        turns: 1_000_000,
        budget: Budget::CELL,
        detail: false,
    };
}

/// The two engines, as one study uses them.
#[derive(Clone, Copy)]
pub struct Engines<'a> {
    pub options: &'a Options,
    pub progress: &'a Progress<'a>,
    /// How many programs the whole study works out. They share its chance of a false alarm.
    pub programs: usize,
}

/// What the engines found for one program.
pub struct Worked {
    pub sampled: Option<Sampled>,
    pub few_games: Option<FewGames>,
    pub solved: Option<Solved>,
    /// Whether a simulated figure is reported even where there is an exact one.
    pub keep_both: bool,
}

/// A simulation, and whether it had fewer games than usual.
type Played = (Sampled, Option<FewGames>);

impl Engines<'_> {
    fn games(&self, turns: u32, effort: Effort) -> u64 {
        self.options
            .games
            .unwrap_or(effort.turns.div_ceil(turns.into()))
    }

    /// What a simulation counts for in a progress bar. It is known before any game is played.
    fn turns_to_play(&self, length: GameLength, effort: Effort) -> u64 {
        const LIKELY_TURNS: u32 = 10;
        let turns = length.fixed().unwrap_or(LIKELY_TURNS);
        self.games(turns, effort).saturating_mul(turns.into())
    }

    /// Tells the progress bar of one solve, and of so many simulations, of games this long.
    pub fn expect(&self, turns: GameLength, effort: Effort, simulations: usize) {
        if self.options.engine != Engine::Simulate {
            self.progress.expect(SOLVING_WORK);
        }
        if self.options.engine != Engine::Exact {
            self.progress.expect(
                self.turns_to_play(turns, effort)
                    .saturating_mul(simulations as u64),
            );
        }
    }

    /// Runs the chosen engines side by side. `case` names the program in a message.
    pub fn work(
        &self,
        program: &Program,
        effort: Effort,
        stream: u64,
        case: &str,
    ) -> Result<Worked, Failure> {
        if self.options.engine != Engine::Both || program.is_given() {
            return self.complete(program, effort, self.solve(program, effort)?, stream, case);
        }
        let (solved, sampled) = rayon::join(
            || self.solve(program, effort),
            || self.simulate(program, effort, stream),
        );
        self.checked(program, solved?, Some(sampled?), case)
    }

    /// As [`Self::work`], for some sides of a battle, each with its place. One simulation serves them
    /// all, so that their wins and draws add up.
    pub fn work_battle(
        &self,
        together: &Program,
        sides: &[(usize, Program)],
        effort: Effort,
        stream: u64,
        case: &str,
    ) -> Result<Vec<Worked>, Failure> {
        if together.is_given() {
            return sides
                .iter()
                .map(|(_, program)| self.checked(program, None, None, case))
                .collect();
        }
        let solve = || parallel::each(sides, |(_, program)| self.solve(program, effort));
        let simulate = || self.simulate(together, effort, stream).map(Some);
        let (solved, sampled) = if self.options.engine == Engine::Exact {
            let solved = solve()?;
            let is_done = |((_, program), solved): (&(usize, Program), &Option<Solved>)| {
                solved
                    .as_ref()
                    .is_some_and(|solved| is_whole(solved, program, effort))
            };
            if sides.iter().zip(&solved).all(is_done) {
                (solved, None)
            } else {
                self.progress
                    .expect(self.turns_to_play(together.length, effort));
                (solved, simulate()?)
            }
        } else {
            let (solved, sampled) = rayon::join(solve, simulate);
            (solved?, sampled?)
        };
        let of_side = |((place, program), solved): (&(usize, Program), Option<Solved>)| {
            let own = |all: &Sampled| Sampled {
                games: all.games,
                readings: together
                    .measures_of_side(*place)
                    .map(|index| all.readings[index].clone())
                    .collect(),
                spreads: Vec::from_iter(all.spreads.get(*place).cloned()),
            };
            let played = sampled.as_ref().map(|(all, few)| (own(all), *few));
            self.checked(program, solved, played, case)
        };
        sides.iter().zip(solved).map(of_side).collect()
    }

    pub fn solve(&self, program: &Program, effort: Effort) -> Result<Option<Solved>, Failure> {
        assert!(!program.awaits_play, "choices are settled first");
        if self.options.engine == Engine::Simulate || program.is_given() {
            return Ok(None);
        }
        let is_enough = |solved: &Solved| is_whole(solved, program, effort);
        let mut solved = solve_in_best_form(program, is_enough, |form, is_second| {
            if is_second {
                self.progress.expect(SOLVING_WORK);
            }
            let solved = solve_as_task(&form.code, effort.budget, self.progress)?;
            solved.map_err(|fault| Failure::from(form.explain(fault)))
        })?;
        for (reading, given) in solved.readings.iter_mut().zip(&program.given) {
            if let (Err(_), Some(Given::Mean(mean))) = (&reading, given) {
                *reading = Ok(SolvedReading {
                    mean: Some(*mean),
                    distribution: Vec::new(),
                    by_turn: Vec::new(),
                });
            }
        }
        Ok(Some(solved))
    }

    /// Adds the simulation, if one is wanted or needed, to what [`Self::solve`] gave.
    pub fn complete(
        &self,
        program: &Program,
        effort: Effort,
        solved: Option<Solved>,
        stream: u64,
        case: &str,
    ) -> Result<Worked, Failure> {
        if program.is_given() {
            return self.checked(program, None, None, case);
        }
        if self.options.engine == Engine::Exact {
            if solved
                .as_ref()
                .is_some_and(|solved| is_whole(solved, program, effort))
            {
                return self.checked(program, solved, None, case);
            }
            self.progress
                .expect(self.turns_to_play(program.length, effort));
        }
        self.checked(
            program,
            solved,
            Some(self.simulate(program, effort, stream)?),
            case,
        )
    }

    fn simulate(&self, program: &Program, effort: Effort, stream: u64) -> Result<Played, Failure> {
        let program = &*program.for_simulator();
        let turns = usual_length(&program.code, &|_| self.progress.check())?;
        let turns = turns.map_err(|fault| program.explain(fault))?;
        let usual = self.games(turns, effort);
        let may_be_few = self.options.games.is_none() || self.options.may_play_fewer;
        let few = may_be_few.then(|| fewer_games(&program.code, usual));
        let few = few.flatten();
        let sampling = Sampling {
            games: few.map_or(usual, |few| few.played),
            seed: self.options.seed,
            stream,
            detail: effort.detail,
        };
        let size = [
            self.turns_to_play(program.length, effort),
            sampling.games.saturating_mul(turns.into()),
        ];
        let sampled = simulate_as_task(&program.code, sampling, size, self.progress)?;
        Ok((sampled.map_err(|fault| program.explain(fault))?, few))
    }

    fn checked(
        &self,
        program: &Program,
        solved: Option<Solved>,
        played: Option<Played>,
        case: &str,
    ) -> Result<Worked, Failure> {
        let (sampled, few_games) = played.unzip();
        if let (Some(solved), Some(sampled)) = (&solved, &sampled) {
            let false_alarms = FALSE_ALARMS_PER_RUN / self.programs.max(1) as f64;
            cross_check(program, sampled, solved, false_alarms, self.progress).map_err(
                |failure| match failure {
                    Failure::Mismatch(mismatch) => {
                        Failure::Mismatch(format!("in {case}, {mismatch}"))
                    }
                    other => other,
                },
            )?;
        }
        Ok(Worked {
            sampled,
            few_games: few_games.flatten(),
            solved,
            keep_both: self.options.engine != Engine::Exact,
        })
    }
}

/// Solves, and counts that as [`SOLVING_WORK`] however much of the budget it takes.
pub fn solve_as_task(
    code: &Code,
    budget: Budget,
    progress: &Progress,
) -> Result<Result<Solved, Fault>, Cancelled> {
    let task = Task::new(progress, SOLVING_WORK, budget.operations);
    let solved = solve(code, budget, &|operations| task.advance(operations))?;
    task.finish();
    Ok(solved)
}

/// Simulates about so many turns, and counts that as so much work.
pub fn simulate_as_task(
    code: &Code,
    sampling: Sampling,
    [work, turns]: [u64; 2],
    progress: &Progress,
) -> Result<Result<Sampled, Fault>, Cancelled> {
    let task = Task::new(progress, work, turns);
    let sampled = simulate(code, sampling, &|turns| task.advance(turns))?;
    task.finish();
    Ok(sampled)
}

fn is_whole(solved: &Solved, program: &Program, effort: Effort) -> bool {
    let spread = program.code.spread().is_empty() || solved.spread.is_ok();
    solved.free_of_faults
        && spread
        && !(effort.detail && solved.lacks_turns(&program.code))
        && (0..solved.readings.len()).all(|index| solved.is_whole(&program.code, index))
}
