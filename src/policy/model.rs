//! Makes a goal into a *gain* for each turn, and finds the part of the code that bears on it.
//!
//! A total that the goal only adds up is gained turn by turn, and so need not be remembered. Any
//! other total, streak or peak becomes state, since the best option may depend on it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::writer::Writer;
use crate::exact::parts::{Meter, RunningPart, Slice, Slicer, TooBig, eras, read_from_dice};
use crate::rules::Showing;
use crate::rules::code::{Binary, Carry, Code, Instruction, Op, Per, Running, Value};
use crate::rules::play::{Decision, Fact, FactName, Play, Player};

pub struct Model {
    /// The program's code with more nodes, so its values mean what they did.
    pub code: Code,
    pub slice: Slice,
    /// The `failed` of the checks that need no other dice or state than the goal does, rising.
    pub checks: Vec<Value>,
    /// Whether the rule can fail in other ways too.
    pub has_other_checks: bool,
    /// Those that bear on the goal.
    pub decisions: Vec<Decision>,
    /// The goal's figure is the mean total of `gain`, divided as `divisor` says.
    pub gain: Value,
    pub divisor: Divisor,
    pub is_last: Value,
    /// The turn's number and the next turn's, if the goal depends on it.
    pub clock: Option<(Value, Value)>,
    /// Where no turn bears on another, one turn stands for this many. Otherwise 1.
    pub repeats: u32,
}

#[derive(Clone, Copy)]
pub enum Divisor {
    Fixed(f64),
    /// The mean number of turns in which this holds.
    Turns(Value),
}

/// A sum of multiples.
type Terms = Vec<(i64, Value)>;

impl Model {
    pub fn new(
        code: &Code,
        play: &Play,
        player: &Player,
        meter: &mut Meter,
    ) -> Result<Self, TooBig> {
        let reading = player.reading;
        let (mut each_turn, mut at_end) = (Terms::new(), Terms::new());
        match reading.per {
            Per::Turn => each_turn.push((1, reading.value)),
            Per::Game => split(
                &Slicer::of(code),
                (1, reading.value),
                &mut each_turn,
                &mut at_end,
            ),
        }
        let divisor = match (reading.per, reading.counts, reading.over) {
            (Per::Turn, Some(counts), _) => Divisor::Turns(counts),
            (Per::Turn, None, _) => Divisor::Fixed(code.turns.into()),
            (Per::Game, _, over) => {
                Divisor::Fixed(over.map_or(1, |over| code.bounds(over).low) as f64)
            }
        };
        let mut code = code.clone();
        let mut writer = Writer::new(&mut code);
        let (turn, zero, one) = (writer.turn(), writer.constant(0), writer.constant(1));
        let [mut gain, last_gain] = [each_turn, at_end].map(|terms| {
            terms.into_iter().fold(zero, |sum, (times, value)| {
                let term = writer.with_constant(Binary::Multiply, value, times);
                writer.binary(Binary::Add, sum, term)
            })
        });
        if let Divisor::Turns(counts) = divisor {
            gain = writer.select(counts, gain, zero);
        }
        let ends = writer.code.ending.map_or(zero, |ending| ending.ends);
        let is_unlimited = writer.code.is_unlimited();
        let mut is_last = ends;
        if !is_unlimited {
            let limit = writer.constant(writer.code.turns.into());
            let is_at_limit = writer.binary(Binary::AtMost, limit, turn);
            is_last = writer.binary(Binary::Max, ends, is_at_limit);
        }
        let last_gain = writer.select(is_last, last_gain, zero);
        gain = writer.binary(Binary::Add, gain, last_gain);
        writer.append();
        gain = count_turns_by_number(&mut code, gain, turn, meter)?;
        let (gain, remembered) = carry_running_values(&mut code, gain, meter)?;

        let mut wanted = vec![gain];
        if let Divisor::Turns(counts) = divisor {
            wanted.push(counts);
        }
        let slice = Slicer::of(&code).slice(wanted.clone(), meter)?;
        let mut repeats = 1;
        if code.ending.is_none() && slice.state.is_empty() && !slice.needs(turn) {
            (is_last, repeats) = (one, code.turns);
        }
        wanted.push(is_last);

        // Checks and facts come free where they need no more dice or state.
        let slicer = Slicer::of(&code);
        let slice = slicer.slice(wanted.clone(), meter)?;
        let is_free = free_values(&code, &slice);
        let (free, others): (Vec<_>, Vec<_>) = (slicer.fault_sites.iter())
            .partition(|site| site.values().all(|value| is_free[value.index()]));
        let has_other_checks = !others.is_empty();
        let mut checks: Vec<Value> = free.iter().filter_map(|site| site.failed).collect();
        checks.sort_unstable();
        wanted.extend(&checks);
        let mut extra_facts = named(&remembered, play, player);
        if slice.needs(turn) {
            let name = Arc::new(FactName::written("turn".into(), Showing::Number));
            extra_facts.push(Fact { name, value: turn });
        }
        let mut decisions = play.decisions.clone();
        decisions.retain(|decision| slice.needs(decision.pick));
        for decision in &mut decisions {
            decision.facts.extend(extra_facts.iter().cloned());
            decision.facts.retain(|fact| is_free[fact.value.index()]);
            wanted.extend(decision.facts.iter().map(|fact| fact.value));
            wanted.push(decision.chosen);
        }

        // With no limit, the clock stops once the rule can no longer tell one turn from the next.
        let mut clock = None;
        if slice.needs(turn) {
            let last = match eras(&slicer, &slice, &[gain, is_last], meter)?.last() {
                Some(era) if is_unlimited => era.start,
                _ => code.turns,
            };
            let mut writer = Writer::new(&mut code);
            let next = writer.binary(Binary::Add, turn, one);
            let next = writer.with_constant(Binary::Min, next, last.into());
            writer.append();
            wanted.push(next);
            clock = Some((turn, next));
        }
        Ok(Self {
            slice: Slicer::of(&code).slice(wanted, meter)?,
            code,
            checks,
            has_other_checks,
            decisions,
            gain,
            divisor,
            is_last,
            clock,
            repeats,
        })
    }
}

/// Parts a game's value into totals, of which each turn gains its share, and the rest.
fn split(slicer: &Slicer, (times, value): (i64, Value), each_turn: &mut Terms, at_end: &mut Terms) {
    const MOST_TERMS: usize = 256;
    let code = slicer.code;
    let has_room = each_turn.len() + at_end.len() < MOST_TERMS && i32::try_from(times).is_ok();
    let mut part = |times, value| split(slicer, (times, value), each_turn, at_end);
    match *code.op(value) {
        _ if !has_room || !slicer.is_running(value) => at_end.push((times, value)),
        Op::Running(Running::Total, each) => each_turn.push((times, each)),
        Op::Binary(binary @ (Binary::Add | Binary::Subtract), a, b) => {
            part(times, a);
            part(binary.apply(0, times), b);
        }
        Op::Binary(Binary::Multiply, a, b) if let Op::Constant(factor) = *code.op(b) => {
            part(times * factor, a)
        }
        _ => at_end.push((times, value)),
    }
}

/// The same value with `turn` for the total of turns played, so that the two are one fact.
fn count_turns_by_number(
    code: &mut Code,
    value: Value,
    turn: Value,
    meter: &mut Meter,
) -> Result<Value, TooBig> {
    let slice = Slicer::of(code).within_a_turn(&[value], meter)?;
    let (mut writer, mut copies) = (Writer::new(code), FxHashMap::default());
    for &old in &slice.values {
        let (op, bounds) = (writer.code.op(old), writer.code.bounds(old));
        if matches!(*op, Op::Running(Running::Total, each) if *writer.code.op(each) == Op::Constant(1))
        {
            copies.insert(old, turn);
        } else if op.operands().any(|operand| copies.contains_key(&operand)) {
            let op = op.with_operands(|operand| *copies.get(&operand).unwrap_or(&operand));
            copies.insert(old, writer.push(op, bounds));
        }
    }
    writer.append();
    Ok(*copies.get(&value).unwrap_or(&value))
}

/// The same value with state in place of its running values, and each of those with its state.
fn carry_running_values(
    code: &mut Code,
    value: Value,
    meter: &mut Meter,
) -> Result<(Value, Vec<(Value, Value)>), TooBig> {
    let slicer = Slicer::of(code);
    if !slicer.is_running(value) {
        return Ok((value, Vec::new()));
    }
    let slice = slicer.within_a_turn(&[value], meter)?;
    let mut copies = read_from_dice(&slicer, &slice, &[value]);
    let read: Vec<_> = copies
        .iter()
        .map(|&read| (read, code.bounds(read)))
        .collect();
    let part = RunningPart::new(&slicer, &slice, &read, &[value]);
    let mut writer = Writer::new(code);
    for node in &part.code.nodes[read.len()..] {
        let op = node.op.with_operands(|operand| copies[operand.index()]);
        copies.push(writer.push(op, node.bounds));
    }
    writer.append();
    code.state.extend(part.code.state.iter().map(|carry| Carry {
        value: copies[carry.value.index()],
        first: copies[carry.first.index()],
        next: copies[carry.next.index()],
    }));
    let state = part
        .code
        .state
        .iter()
        .map(|carry| copies[carry.value.index()]);
    let remembered = part.origins.iter().copied().zip(state).collect();
    Ok((copies[part.outputs[0].index()], remembered))
}

/// A fact for each running value that has become state.
fn named(remembered: &[(Value, Value)], play: &Play, player: &Player) -> Vec<Fact> {
    let goal = player.goal.as_ref().map_or("", |goal| &goal.name);
    let fact = |(nth, &(running, value)): (usize, &(Value, Value))| {
        // Several peaks or totals that are joined into one have no name.
        let name = match play.running.iter().find(|(known, _)| *known == running) {
            Some((_, name)) => name.clone(),
            None if running == player.reading.value => format!("{goal} so far"),
            None => format!("count {nth} toward {goal}"),
        };
        Fact {
            name: Arc::new(FactName::unwritten(name)),
            value,
        }
    };
    (1..).zip(remembered).map(fact).collect()
}

/// For each node, whether it is in the slice or is plain arithmetic on what is.
fn free_values(code: &Code, slice: &Slice) -> Vec<bool> {
    let mut is_free: Vec<bool> = Vec::with_capacity(code.nodes.len());
    for (node, index) in code.nodes.iter().zip(0..) {
        is_free.push(match node.op {
            _ if slice.needs(Value(index)) => true,
            Op::Turn | Op::Carried | Op::Roll { .. } | Op::Running(..) => false,
            _ => node.op.operands().all(|operand| is_free[operand.index()]),
        });
    }
    is_free
}

/// Visits every instruction of a block, and those of its loops.
pub fn walk<'a>(block: &'a [Instruction], visit: &mut impl FnMut(&'a Instruction)) {
    for instruction in block {
        visit(instruction);
        if let Instruction::Loop(inner) = instruction {
            walk(&inner.body, visit);
        }
    }
}
