//! Keeps a game's last total or peak out of the chain's state.
//!
//! Where a game measure is read from one total or peak, nothing else depends on that *accumulator*.
//! The chain is then built without it, and each state carries the chances of all its values side by
//! side. A move is worked out once, and not once for each value, and shifts all those chances at one go.

use std::ops::Range;

use super::answer::{Answer, Question};
use super::budget::{Meter, Stop, TooBig};
use super::chain::{Chain, Horizon, VertexId};
use super::dice::View;
use super::eras::Era;
use super::evaluate::Evaluator;
use super::interner::StateId;
use super::planner::Planner;
use super::rows::{LEAST_CHANCE, Rows, extremes};
use super::running::{Counter, RunningPart};
use super::slice::Slicer;
use super::updates::Updates;
use crate::rules::code::{Code, Instruction, Op, Per, Running};

/// One that can rise by less than this adds too few states to be worth keeping apart.
const LEAST_RANGE: i64 = 4;
/// Amounts that lie further apart than this, on average, would leave most chances at 0.
const WIDEST_STRIDE: u64 = 3;
/// So many chances side by side cost one operation, or take the room of one state.
const SIDE_BY_SIDE: usize = 4;

pub struct Accumulator<'a> {
    part: &'a RunningPart,
    counter: Counter,
    /// The part's code, with every running value as an input.
    last_step: Code,
}

impl<'a> Accumulator<'a> {
    /// `None` unless all that the question reads is made from one total or peak. Every game must
    /// have the same length.
    pub fn of(part: &'a RunningPart, question: &Question) -> Option<Self> {
        if question.per != Per::Game {
            return None;
        }
        let mut code = part.code.clone();
        for carry in std::mem::take(&mut code.state) {
            code.nodes[carry.next.index()].op = Op::Carried;
        }
        let mut is_read = vec![false; code.nodes.len()];
        for output in &part.outputs {
            is_read[output.index()] = true;
        }
        let mut leaves = Vec::new();
        for (index, node) in code.nodes.iter().enumerate().rev() {
            if is_read[index] {
                leaves.extend((node.op == Op::Carried).then_some(index));
                for operand in node.op.operands() {
                    is_read[operand.index()] = true;
                }
            }
        }
        let counter = *(part.counters.iter()).find(|counter| leaves == [counter.now.index()])?;
        code.turn
            .retain(|instruction| *instruction != Instruction::Work(counter.now));
        let range = counter.highest.saturating_sub(counter.lowest);
        (counter.running != Running::Streak && range >= LEAST_RANGE).then_some(Self {
            part,
            counter,
            last_step: code,
        })
    }

    /// `None` if its values turn out to lie too far apart.
    pub fn answer(
        &self,
        view: &View,
        eras: &[Era],
        has_counts: bool,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        let mut updates = Updates::plan(view, self.part, &[self.counter.operand], false, meter)?;
        let horizon = Horizon {
            eras,
            ending: None,
            negligible_state: 0.0,
        };
        let first = updates.first.clone();
        let chain = Chain::play(&mut updates, &first, 1, horizon, meter)?;
        if !is_dense(&chain.moves.columns[0], meter)? {
            return Ok(None);
        }
        let last = self.follow(&chain, eras, meter)?;

        let code = &self.last_step;
        let slice = &Slicer::of(code).slice(self.part.outputs.iter().copied(), meter)?;
        let planner = Planner {
            code,
            slice,
            checks: &[],
        };
        let plan = planner.plan(&[self.counter.now], &self.part.outputs, meter)?;
        let last = last.pooled(meter)?;
        let (seen, _) = Evaluator::new(meter).evaluate(&plan, last)?;
        let answer = Answer::of(seen, has_counts, Vec::new(), view.is_complete, meter)?;
        Ok(Some(answer))
    }

    /// The chances at the end of the game.
    fn follow(&self, chain: &Chain, eras: &[Era], meter: &mut Meter) -> Result<Chances, TooBig> {
        let mut now = Chances {
            windows: vec![Window {
                state: 0,
                values: 0..1,
                start: 0,
            }],
            chances: vec![1.0],
        };
        let mut next = Chances::default();
        let mut stepper = Stepper {
            chain,
            counter: self.counter,
            vertex_of: vec![0; chain.state_count()],
            places: vec![Place::UNREACHED; chain.state_count()],
        };
        let mut vertices = (0..).zip(&chain.vertices).peekable();
        for (era, turns) in (0..).zip(eras) {
            while let Some((vertex, &(_, state))) = vertices.next_if(|(_, own)| own.0 == era) {
                stepper.vertex_of[state as usize] = vertex;
            }
            for turn in turns.clone() {
                let before = meter.spent;
                let stepped = stepper.step(&now, &mut next, meter).and_then(|has_spread| {
                    // A total that spreads with no cap makes no later turn cheaper than this one.
                    let goes_on = has_spread && self.counter.is_open_total();
                    let turns_left = u64::from(turns.end - turn - 1) * u64::from(goes_on);
                    meter.check_affordable((meter.spent - before) * turns_left)
                });
                if stepped.is_err() {
                    let states = now.chances.iter().filter(|&&chance| chance > 0.0).count();
                    if states > meter.extent.states {
                        (meter.extent.states, meter.extent.turn) = (states, Some(turn));
                    }
                    meter.extent.is_stepping = true;
                    return Err(TooBig);
                }
                if next == now {
                    break;
                }
                std::mem::swap(&mut now, &mut next);
            }
        }
        Ok(now)
    }
}

/// Whether the amounts are small, and fill enough of their range.
fn is_dense(amounts: &[i64], meter: &mut Meter) -> Result<bool, TooBig> {
    meter.spend(amounts.len(), 2)?;
    let (low, high) = extremes(amounts);
    let range = high.abs_diff(low);
    if i32::try_from(low).is_err() || range >= WIDEST_STRIDE * amounts.len() as u64 {
        return Ok(false);
    }
    let mut is_met = vec![false; range as usize + 1];
    for amount in amounts {
        is_met[(amount - low) as usize] = true;
    }
    Ok(range < WIDEST_STRIDE * is_met.iter().filter(|&&is_met| is_met).count() as u64)
}

/// The chance of each state together with each value of the accumulator.
#[derive(Default, PartialEq)]
struct Chances {
    /// For the states that can be reached, rising.
    windows: Vec<Window>,
    chances: Vec<f64>,
}

/// The values that the accumulator may have in one state, and where their chances start.
#[derive(PartialEq)]
struct Window {
    state: StateId,
    values: Range<i64>,
    start: usize,
}

impl Chances {
    fn of(&self, window: &Window) -> &[f64] {
        &self.chances[window.start..][..(window.values.end - window.values.start) as usize]
    }

    /// A row for each value that can happen, whatever the state.
    fn pooled(&self, meter: &mut Meter) -> Result<Rows, TooBig> {
        let ends = self.windows.iter().map(|window| window.values.clone());
        let all = ends.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        let all = all.expect("games are in some state");
        let length = (all.end - all.start) as usize;
        meter.check_state_count(length / SIDE_BY_SIDE, 1)?;
        meter.spend(self.chances.len() + length, 1)?;
        let mut sums = vec![0.0; length];
        for window in &self.windows {
            let own = &mut sums[(window.values.start - all.start) as usize..];
            add_scaled(own, self.of(window), 1.0);
        }
        let (values, chances) = all.zip(sums).filter(|&(_, chance)| chance > 0.0).unzip();
        Ok(Rows {
            columns: vec![values],
            chances,
        })
    }
}

/// A state's window in the turn that is being worked out.
#[derive(Clone, Copy)]
struct Place {
    low: i64,
    high: i64,
    start: usize,
}

impl Place {
    const UNREACHED: Self = Self {
        low: i64::MAX,
        high: i64::MIN,
        start: 0,
    };
}

struct Stepper<'a> {
    chain: &'a Chain,
    counter: Counter,
    /// For each state, in this era.
    vertex_of: Vec<VertexId>,
    places: Vec<Place>,
}

impl<'a> Stepper<'a> {
    /// For each move from a window's state: the next state, the chance, and what it does to the
    /// accumulator, which is to add a shift and then rise to a floor.
    fn moves(&self, window: &Window) -> impl Iterator<Item = (usize, f64, i64, i64)> + use<'a> {
        let (chain, counter) = (self.chain, self.counter);
        let own = chain.moves_from(self.vertex_of[window.state as usize]);
        let each = (chain.next_states[own.clone()].iter())
            .zip(&chain.moves.chances[own.clone()])
            .zip(&chain.moves.columns[0][own]);
        each.map(move |((&state, &chance), &amount)| match counter.running {
            Running::Total => (state as usize, chance, amount, i64::MIN),
            _ => (state as usize, chance, 0, amount),
        })
    }

    /// Moves the chances on by a turn. Gives whether no state's window narrowed, and some widened.
    fn step(
        &mut self,
        now: &Chances,
        next: &mut Chances,
        meter: &mut Meter,
    ) -> Result<bool, TooBig> {
        // Find the next windows, and pay for filling them.
        let cap = self.counter.cap.unwrap_or(i64::MAX);
        let (mut moves, mut sums) = (0, 0);
        self.places.fill(Place::UNREACHED);
        for window in &now.windows {
            let before = moves;
            for (state, _, shift, floor) in self.moves(window) {
                let place = &mut self.places[state];
                place.low = (place.low).min((window.values.start + shift).max(floor).min(cap));
                place.high = (place.high).max((window.values.end - 1 + shift).max(floor).min(cap));
                moves += 1;
            }
            sums += (moves - before) * now.of(window).len();
        }
        next.windows.clear();
        let mut length = 0;
        for (state, place) in (0..).zip(&mut self.places) {
            if place.low <= place.high {
                place.start = length;
                length = length.saturating_add((place.high - place.low) as usize + 1);
                next.windows.push(Window {
                    state,
                    values: place.low..place.high + 1,
                    start: place.start,
                });
            }
        }
        meter.check_state_count(length / SIDE_BY_SIDE, 1)?;
        let each = 3 * moves + 4 * now.windows.len() + self.places.len() / 2;
        meter.spend(each + (sums + 2 * length) / SIDE_BY_SIDE, 1)?;

        next.chances.clear();
        next.chances.resize(length, 0.0);
        for window in &now.windows {
            let from = now.of(window);
            meter.tick_rows(1 + from.len() / 16)?;
            for (state, chance, shift, floor) in self.moves(window) {
                let Place { low, start, .. } = self.places[state];
                let into = &mut next.chances[start..];
                let (mut from, mut first) = (from, window.values.start + shift);
                // The values that pass the cap, or fall short of the floor, are gathered there.
                let floor = floor.min(cap);
                if first < floor {
                    let (under, rest) = from.split_at(from.len().min((floor - first) as usize));
                    into[(floor - low) as usize] += chance * under.iter().sum::<f64>();
                    (from, first) = (rest, floor);
                }
                if !from.is_empty() && first + from.len() as i64 > cap {
                    let (rest, over) = from.split_at((cap - first).max(0) as usize);
                    into[(cap - low) as usize] += chance * over.iter().sum::<f64>();
                    from = rest;
                }
                if !from.is_empty() {
                    add_scaled(&mut into[(first - low) as usize..], from, chance);
                }
            }
        }
        // Scaling the sum back to 1 keeps rounding from building up over a long game.
        let scale = 1.0 / next.chances.iter().sum::<f64>();
        for chance in &mut next.chances {
            let least = if *chance > 0.0 { LEAST_CHANCE } else { 0.0 };
            *chance = (*chance * scale).max(least);
        }
        let is_as_wide = |window: &Window| {
            let Place { low, high, .. } = self.places[window.state as usize];
            low <= high && (high - low) as usize + 1 >= now.of(window).len()
        };
        Ok(length > now.chances.len() && now.windows.iter().all(is_as_wide))
    }
}

fn add_scaled(sums: &mut [f64], chances: &[f64], scale: f64) {
    for (sum, chance) in sums.iter_mut().zip(chances) {
        *sum += chance * scale;
    }
}
