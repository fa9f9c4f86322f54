//! Runs a plan on many games side by side, and pauses at the end of each turn.
//!
//! The *spare lanes* that fill up the last block get the same dice as that block's first game. So
//! they fail no check and prolong no loop that a real game doesn't, and a tally has only to leave
//! them out.

mod apart;
mod arrays;
mod blocks;
mod closing;
mod columns;
mod conditions;
mod dice;
mod formulas;
mod fused;
mod lanes;
mod lookups;
mod memory;
mod passes;
mod regrouping;
mod wide;

use fearless_simd::{Level, Simd, dispatch};

pub(super) use apart::{apart, run_apart};
pub use blocks::{Block, ByteBlock, LANES, Loadable, Vector, WideBlock};
pub use closing::Closing;
pub use columns::View;
pub(super) use columns::with_blocks;
pub use dice::{Dice, MOST_DICE_AT_ONCE};
pub use lookups::{BYTE_PAGE, LONGEST_TABLE, SHORT_TABLE};
pub use memory::Memory;

use super::step::{Column, Plan, Step};
use crate::progress::{Cancelled, Pacer};
use crate::rules::code::Fault;
use arrays::Arrays;
use columns::Columns;
use passes::Passes;
use regrouping::{Baggage, Regrouping};

/// About how many steps run between two ticks. One turn may hold millions, in its loops.
const STEPS_PER_TICK: usize = 512;
/// The effort of one step on one block, on the high side: 64-bit steps are slow.
const BLOCK_EFFORT: usize = 8;

/// Why games were not played to their end. A cancel comes first in the order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stop {
    Cancelled,
    Fault(Fault),
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Why the machine stopped running steps.
enum Pause<'a> {
    /// With the columns to read.
    EndOfTurn(&'a [Column]),
    /// Games have ended, and only the columns that last hold anything.
    CloseRanks,
    /// A pass is about to begin, in a loop with this `active` that sets finished games aside.
    Regroup(Column, &'a [Column]),
    Tick,
    Fault(usize),
}

pub struct Machine<'a> {
    plan: &'a Plan,
    level: Level,
    columns: Columns,
    arrays: Arrays<'a>,
    passes: Passes,
    regrouping: Regrouping,
    /// Whether that has been done for the pass that is about to begin.
    has_regrouped: bool,
    /// What is to be done before the next turn.
    closing: Closing,
    next_step: usize,
    steps_until_tick: usize,
    turn: u32,
    /// The notes of the first game, each with its value.
    pub notes: Vec<(usize, i64)>,
}

/// The columns that were asked for, as they are at the end of a turn.
#[derive(Clone, Copy)]
pub struct TurnEnd<'a> {
    columns: &'a Columns,
    read: &'a [Column],
}

impl<'a> TurnEnd<'a> {
    #[inline(always)]
    pub fn view(self, index: usize) -> View<'a> {
        self.columns.view(self.read[index])
    }

    #[inline(always)]
    pub fn games(self) -> usize {
        self.columns.games()
    }
}

impl<'a> Machine<'a> {
    pub fn new(plan: &'a Plan, level: Level) -> Self {
        let (columns, passes) = Default::default();
        Self {
            plan,
            level,
            columns,
            arrays: Arrays::new(&plan.arrays),
            passes,
            regrouping: Regrouping::default(),
            has_regrouped: false,
            closing: Closing::default(),
            next_step: 0,
            steps_until_tick: STEPS_PER_TICK,
            turn: 0,
            notes: Vec::new(),
        }
    }

    pub fn start(&mut self, games: usize) {
        self.columns.make_room(self.plan, games);
        self.arrays.start(games);
        self.regrouping.start();
        (self.next_step, self.turn) = (0, 0);
        self.closing.ended.clear();
    }

    /// Plays no further turn of the games that have ended.
    pub fn close_ranks(&mut self, closing: &mut Closing) {
        std::mem::swap(&mut self.closing, closing);
    }

    pub fn play_turn(&mut self, dice: &mut Dice, pacer: &Pacer) -> Result<TurnEnd<'_>, Stop> {
        loop {
            match dispatch!(self.level, simd => self.run(simd, dice)) {
                Pause::EndOfTurn(read) => {
                    return Ok(TurnEnd {
                        columns: &self.columns,
                        read,
                    });
                }
                Pause::Fault(fault) => {
                    return Err(Stop::Fault(Fault {
                        turn: self.turn,
                        fault,
                    }));
                }
                Pause::CloseRanks => {
                    self.columns.close_ranks(&self.plan.lasting, &self.closing);
                    if !self.arrays.homes.is_empty() {
                        self.closing.apply(Block::lanes_mut(&mut self.arrays.homes));
                    }
                    self.closing.ended.clear();
                }
                Pause::Regroup(active, regrouped) => {
                    let baggage = Baggage {
                        columns: &mut self.columns,
                        regrouped,
                        homes: &mut self.arrays.homes,
                        passes: &mut self.passes,
                    };
                    self.regrouping.before_a_pass(self.level, active, baggage);
                    self.has_regrouped = true;
                }
                Pause::Tick => {
                    let blocks = self.columns.games().div_ceil(LANES);
                    pacer.tick((STEPS_PER_TICK * blocks * BLOCK_EFFORT) as u64)?;
                }
            }
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, dice: &mut Dice) -> Pause<'a> {
        // Steps are counted only at a jump back. A long run with no jump is caught by the bounds
        // check, which is there anyway, since only so many steps ahead are in view.
        let in_view = self.plan.steps.len().min(self.next_step + STEPS_PER_TICK);
        let steps = &self.plan.steps[..in_view];
        let cells = self.columns.cells();
        let mut at = self.next_step;
        while let Some(step) = steps.get(at) {
            match *step {
                Step::SetInTurn(turn, ..) if turn != self.turn => {}
                Step::Set(out, ref formula) | Step::SetInTurn(_, out, ref formula) => {
                    formulas::set(simd, cells, out, formula, self.turn, dice)
                }
                Step::Fused(ref fused) => apart!(simd, fused::run(simd, cells, fused)),
                Step::SetWide(out, ref formula) => apart!(simd, wide::set(cells, out, formula)),
                Step::Roll(ref rolled) => dice.roll(simd, cells, rolled),
                Step::Array(array, step) => apart!(simd, self.arrays.run(simd, cells, array, step)),
                Step::Check { failed, fault } => {
                    if conditions::ever_holds(simd, cells, failed) {
                        return Pause::Fault(fault);
                    }
                }
                Step::Note { when, value, note } => {
                    if cells.first_lane(when) != 0 {
                        self.notes.push((note, cells.first_lane(value)));
                    }
                }
                Step::EachTurn if !self.closing.ended.is_empty() => {
                    self.next_step = at;
                    return Pause::CloseRanks;
                }
                Step::EachTurn => {
                    self.turn += 1;
                    self.passes.start_turn();
                    self.arrays.fill(false);
                }
                Step::While {
                    active,
                    ref regrouped,
                    ..
                } if !regrouped.is_empty() && !std::mem::take(&mut self.has_regrouped) => {
                    self.next_step = at;
                    return Pause::Regroup(active, regrouped);
                }
                Step::While {
                    active,
                    too_long,
                    end,
                    ..
                } => {
                    let active = cells.either(active);
                    if !conditions::any(simd, active, cells.blocks) {
                        at = end;
                    } else if let Some(fault) = too_long
                        && self.passes.one_too_many(simd, active, cells.blocks)
                    {
                        return Pause::Fault(fault);
                    }
                }
                Step::Repeat { start } => {
                    self.steps_until_tick = self.steps_until_tick.saturating_sub(at - start);
                    at = start;
                    if self.steps_until_tick == 0 {
                        break;
                    }
                    continue;
                }
                Step::Read(ref read) => {
                    self.next_step = at + 1;
                    return Pause::EndOfTurn(read);
                }
            }
            at += 1;
        }
        (self.next_step, self.steps_until_tick) = (at, STEPS_PER_TICK);
        Pause::Tick
    }
}
