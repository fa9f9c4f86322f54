//! Shares a budget among the readings and checks of a case.
//!
//! Everything is tried on a small allowance before anything gets a larger one, so a hopeless
//! measure cannot starve an easy one.

use std::collections::BTreeMap;

use super::budget::{Budget, Meter, Stop, TooBig};
use super::obstacle::{Obstacle, Share};
use super::reading::{Split, mean_only, spread, with_distribution};
use super::running::read_from_dice;
use super::slice::FaultSite;
use super::solved::{Asked, Solved};
use super::solver::Solver;
use crate::progress::{Cancelled, Pacer};
use crate::rules::code::{Code, Fault, Per, Reading, Value};

/// What one measure may spend in all is divided by these, for its allowance in each round.
const ROUNDS: [u64; 3] = [128, 8, 1];
/// And by this, for the most that a minor reading gets.
const MINOR: u64 = 32;
/// In code of so many nodes, it is dear even to find that a reading is hopeless.
const LONG_CODE: usize = 20_000;
/// There, once so many readings in a row have run out of room, those with more dice are not tried.
const HOPELESS_READINGS: usize = 3;

pub struct Rounds<'a> {
    code: &'a Code,
    solver: Solver<'a>,
    budget: Budget,
    left: u64,
    pacer: &'a Pacer<'a>,
    solved: Solved,
    /// The largest allowance on which each figure has met an obstacle.
    tried: BTreeMap<Asked, u64>,
}

impl<'a> Rounds<'a> {
    pub fn new(code: &'a Code, budget: Budget, pacer: &'a Pacer<'a>) -> Self {
        let spread = if code.spread().is_empty() {
            Ok(Vec::new())
        } else {
            Err(TooBig)
        };
        let solved = Solved {
            readings: vec![Err(TooBig); code.readings.len()],
            spread,
            free_of_faults: false,
            obstacles: BTreeMap::new(),
            is_abandoned: false,
        };
        Self {
            code,
            solver: Solver::new(code),
            budget,
            left: budget.operations,
            pacer,
            solved,
            tried: BTreeMap::new(),
        }
    }

    pub fn solve(mut self) -> Result<Result<Solved, Fault>, Cancelled> {
        let most = self.budget.operations_per_measure;

        // Everything depends on the ending, so it may have most of the budget.
        if self.code.ending.is_some() {
            match self.attempt(most.max(self.left / 3 * 2), |solver, meter| {
                solver.follow_the_ending(meter)
            })? {
                Ok(()) => {}
                Err(Stop::TooBig) => {
                    self.note_obstacle(Asked::Ending, most);
                    return Ok(Ok(self.solved));
                }
                Err(Stop::Fault(fault)) => return self.earliest_fault(fault).map(Err),
            }
        }

        // If even grouping is too big, check the running sites singly and all the others as one.
        let mut fault_sites = self
            .attempt(most / 8, group_fault_sites)?
            .unwrap_or_else(|TooBig| {
                let slicer = &self.solver.slicer;
                let (running, plain): (Vec<_>, _) = slicer
                    .fault_sites
                    .iter()
                    .cloned()
                    .partition(|site| is_running(&self.solver, site));
                running
                    .into_iter()
                    .map(|site| vec![site])
                    .chain([plain])
                    .collect()
            });
        let tasks = (self.code.readings.len() + fault_sites.len() + 1) as u64;
        // What is solved in the first round is not started twice, so few tasks get more each.
        let least = (most / 4 / tasks)
            .max(most / ROUNDS[0])
            .min(self.budget.operations / 4 / tasks);
        // Look for faults first: one of them makes every figure needless.
        if let Some(fault) = self.check(&mut fault_sites, least)? {
            return Ok(Err(fault));
        }
        let order = if self.code.ending.is_none() {
            self.roll_together(least)?
        } else {
            self.read_off_the_course()?
        };
        // Each round tries again, on a larger allowance, whatever is still unsolved.
        'rounds: for (round, divisor) in ROUNDS.into_iter().enumerate() {
            let allowance = if round == 0 { least } else { most / divisor };
            self.solver.skip_known_too_big = round > 0;
            let mut hopeless = 0;
            for &reading in &order {
                self.read(reading, allowance)?;
                hopeless = if self.is_hopeless(reading) {
                    hopeless + 1
                } else {
                    0
                };
                if hopeless == HOPELESS_READINGS && self.code.nodes.len() > LONG_CODE {
                    self.solved.is_abandoned = true;
                    break 'rounds;
                }
            }
            if self.solved.spread.is_err() {
                let given = allowance.min(self.left);
                self.solved.spread = self.attempt(allowance, spread)?;
                self.note_obstacle(Asked::Spread, given);
            }
            // A rule that has proved too big is left to the simulator, and so are its faults.
            let is_worth_checking = divisor > 1 || self.is_mostly_solved();
            if round > 0
                && is_worth_checking
                && let Some(fault) = self.check(&mut fault_sites, allowance)?
            {
                return Ok(Err(fault));
            }
        }
        if let Some(fault) = self.solver.endless_loop {
            return Ok(Err(fault));
        }
        Ok(Ok(Solved {
            free_of_faults: fault_sites.is_empty(),
            ..self.solved
        }))
    }

    fn is_hopeless(&self, reading: usize) -> bool {
        let obstacle = self.solved.obstacles.get(&Asked::Reading(reading));
        self.solved.readings[reading].is_err()
            && obstacle.is_some_and(|it| it.extent.is_out_of_room && !it.extent.is_running)
    }

    fn is_mostly_solved(&self) -> bool {
        let readings = &self.solved.readings;
        2 * readings.iter().flatten().count() >= readings.len()
    }

    /// A game that seems never to end may only have been played on past a failed check.
    fn earliest_fault(&mut self, found: Fault) -> Result<Fault, Cancelled> {
        let failed = self.attempt(self.budget.operations_per_measure, |solver, meter| {
            solver.check_all_at_once(meter)
        })?;
        Ok(match failed {
            Err(Stop::Fault(earlier)) => earlier.min(found),
            _ => found,
        })
    }

    /// In a game that can end, what needs no running value is nearly sure to be solved, so it has
    /// first call on the budget. Gives the readings.
    fn read_off_the_course(&mut self) -> Result<Vec<usize>, Cancelled> {
        let allowance = self.budget.operations_per_measure / 2;
        let (code, slicer) = (self.code, &self.solver.slicer);
        let is_plain = |reading: &Reading| {
            [Some(reading.value), reading.over, reading.counts]
                .into_iter()
                .flatten()
                .all(|value| !slicer.is_running(value))
        };
        let mut order: Vec<usize> = (0..code.readings.len()).collect();
        order.sort_by_key(|&index| {
            (
                code.readings[index].is_minor,
                code.readings[index].per == Per::Turn,
            )
        });
        let plain: Vec<usize> = order
            .iter()
            .copied()
            .filter(|&index| is_plain(&code.readings[index]))
            .collect();
        for index in plain {
            self.read(index, allowance)?;
        }
        Ok(order)
    }

    /// Does some work on an allowance. A result that a cancel may have cut short never gets out.
    fn attempt<T>(
        &mut self,
        allowance: u64,
        work: impl FnOnce(&mut Solver, &mut Meter) -> T,
    ) -> Result<T, Cancelled> {
        let mut meter = Meter::new(allowance.min(self.left), self.budget.states, self.pacer);
        self.solver.obstacle = None;
        let result = work(&mut self.solver, &mut meter);
        self.left -= meter.spent;
        self.pacer.poll()?;
        Ok(result)
    }

    /// Leaves the groups of fault sites that are not yet shown to be harmless, and gives the
    /// earliest fault that it finds.
    fn check(
        &mut self,
        fault_sites: &mut Vec<Vec<FaultSite>>,
        allowance: u64,
    ) -> Result<Option<Fault>, Cancelled> {
        let mut faults = Vec::new();
        for group in std::mem::take(fault_sites) {
            match self.attempt(allowance, |solver, meter| solver.check(&group, meter))? {
                Ok(()) => {}
                Err(Stop::TooBig) => fault_sites.push(group),
                Err(Stop::Fault(fault)) => faults.push(fault),
            }
        }
        Ok(faults.into_iter().min())
    }

    /// Solves the dice once for all the readings that depend on the same ones, where that is
    /// cheap. Gives the readings, those with the fewest dice first.
    fn roll_together(&mut self, allowance: u64) -> Result<Vec<usize>, Cancelled> {
        let code = self.code;
        // Group the readings, and the spread, by their rolls and carried values.
        let wanted = code.readings.iter().map(|reading| {
            [reading.value]
                .into_iter()
                .chain(reading.over)
                .chain(reading.counts)
                .collect()
        });
        let mut groups: BTreeMap<Vec<Value>, Vec<Vec<Value>>> = BTreeMap::new();
        let mut sizes = Vec::new();
        for values in wanted.chain([code
            .spreads
            .iter()
            .take(1)
            .flat_map(|spread| spread.orders.iter().copied().chain(spread.counts))
            .collect::<Vec<_>>()])
        {
            let slice = self.attempt(allowance, |solver, meter| {
                solver.slicer.slice(values.iter().copied(), meter)
            })?;
            let Ok(slice) = slice else {
                sizes.push(usize::MAX);
                continue;
            };
            let rolls_and_carries = slice.rolls_and_carries(code);
            sizes.push(rolls_and_carries.len());
            groups
                .entry(rolls_and_carries)
                .or_default()
                .push(read_from_dice(&self.solver.slicer, &slice, &values));
        }
        // Roll once for each group. Attempts that fail may waste only so much between them.
        let mut spare = self.budget.operations_per_measure / 16;
        for group in groups.into_values().filter(|group| group.len() > 1) {
            let mut read = group.concat();
            read.sort_unstable();
            read.dedup();
            // If this fails, each reading rolls for itself.
            spare -= self.attempt(
                spare.min(allowance * group.len() as u64),
                |solver, meter| solver.roll_for(&read, meter).map_or(meter.spent, |_| 0),
            )?;
        }
        let mut order: Vec<usize> = (0..code.readings.len()).collect();
        order.sort_by_key(|&reading| sizes[reading]);
        Ok(order)
    }

    /// Tries for a reading's distribution, and failing that for its mean, split ever further.
    fn read(&mut self, index: usize, allowance: u64) -> Result<(), Cancelled> {
        let reading = self.code.readings[index];
        let most = self.budget.operations_per_measure / if reading.is_minor { MINOR } else { 1 };
        let allowance = allowance.min(most);
        if reading.distribution && reading.over.is_none() && !self.solved.is_whole(self.code, index)
        {
            let given = allowance.min(self.left);
            let whole = self.attempt(allowance, |solver, meter| {
                with_distribution(solver, reading, meter)
            })?;
            self.note_obstacle(Asked::Reading(index), given);
            if whole.is_ok() {
                self.solved.readings[index] = whole;
            }
        }
        for split in [Split::Totals, Split::Terms] {
            if self.solved.readings[index].is_err() {
                let given = allowance.min(self.left);
                self.solved.readings[index] = self.attempt(allowance, |solver, meter| {
                    mean_only(solver, reading, split, meter)
                })?;
                // Where a distribution is asked for, its own obstacle is the one to tell of.
                if !reading.distribution || reading.over.is_some() {
                    self.note_obstacle(Asked::Reading(index), given);
                }
            }
        }
        Ok(())
    }

    /// Keeps what stood in the way of the last attempt, unless an earlier one was `given` more.
    fn note_obstacle(&mut self, asked: Asked, given: u64) {
        let tried = self.tried.entry(asked).or_default();
        let Some(obstacle) = self.solver.obstacle.take().filter(|_| given >= *tried) else {
            return;
        };
        *tried = given;
        let is_minor = matches!(asked, Asked::Reading(index) if self.code.readings[index].is_minor);
        let most = self.budget.operations_per_measure / if is_minor { MINOR } else { 1 };
        let share = if obstacle.extent.is_out_of_room {
            Share::Whole
        } else if given < most / 2 {
            Share::Leftover
        } else if is_minor {
            Share::Minor
        } else {
            Share::Whole
        };
        let obstacle = Obstacle::clone(&obstacle);
        (self.solved.obstacles).insert(asked, Obstacle { share, ..obstacle });
    }
}

fn is_running(solver: &Solver, site: &FaultSite) -> bool {
    site.failed
        .is_some_and(|failed| solver.slicer.is_running(failed))
}

/// Fault sites that read the same state are checked together. Loops all are, as their passes add
/// up.
fn group_fault_sites(
    solver: &mut Solver,
    meter: &mut Meter,
) -> Result<Vec<Vec<FaultSite>>, TooBig> {
    let (loops, checks): (Vec<_>, Vec<_>) = solver
        .slicer
        .fault_sites
        .iter()
        .cloned()
        .partition(|site| site.failed.is_none());
    let mut groups: BTreeMap<Vec<Value>, Vec<FaultSite>> = BTreeMap::new();
    let each = checks.chunks(1).chain([&loops[..]]);
    for (done, fault_sites) in (0..).zip(each.filter(|fault_sites| !fault_sites.is_empty())) {
        // Half, since the sites still to come may need less of the code than these.
        if done >= 8 {
            let to_come = (checks.len() as u64).saturating_sub(done);
            meter.check_affordable(meter.spent / done * to_come / 2)?;
        }
        let values = fault_sites.iter().flat_map(FaultSite::values);
        let key = if is_running(solver, &fault_sites[0]) {
            values.collect()
        } else {
            solver
                .slicer
                .slice(values, meter)?
                .state
                .iter()
                .map(|carry| carry.value)
                .collect()
        };
        groups
            .entry(key)
            .or_default()
            .extend_from_slice(fault_sites);
    }
    Ok(groups.into_values().collect())
}
