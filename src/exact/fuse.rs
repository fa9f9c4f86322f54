//! Makes one roll of dice that are only read together, as in `d6 <= chart[count(2d6 <= 4)]`.
//!
//! What comes of such dice is the same for every row. So it is worked out once here, and each row
//! is split once, into the few outcomes, and not once for each die.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::budget::{Meter, TooBig};
use super::plan::Plan;
use super::planner::{ORIGIN, Planner};
use super::slice::{Slice, Slicer};
use crate::rules::code::{Binary, Bounds, Code, Instruction, Node, Op, Value};
use crate::rules::scalar::work_out;

/// The most faces that a roll can have.
const MOST_WAYS: i64 = 10_000;

impl Planner<'_> {
    /// As [`Self::plan`]. Where games can end, a turn is solved for every state, so fusing pays.
    pub fn plan_turn(
        self,
        inputs: &[Value],
        outputs: &[Value],
        meter: &mut Meter,
    ) -> Result<Plan, TooBig> {
        if self.code.ending.is_none() {
            return self.plan(inputs, outputs, meter);
        }
        meter.spend(self.code.nodes.len(), 16)?;
        let mut wanted = [outputs, self.checks].concat();
        wanted.retain(|&value| value != ORIGIN);
        let mut code = self.code.clone();
        fuse_dice(&mut code, self.slice, &wanted, meter)?;
        let slice = &self.slice_again(&Slicer::of(&code), wanted, meter)?;
        Planner {
            code: &code,
            slice,
            checks: self.checks,
        }
        .plan(inputs, outputs, meter)
    }

    /// The slice of one turn, in code that was rewritten from this planner's.
    pub(super) fn slice_again(
        self,
        slicer: &Slicer,
        mut wanted: Vec<Value>,
        meter: &mut Meter,
    ) -> Result<Slice, TooBig> {
        // A loop may be wanted only to count its passes.
        let loops = slicer.fault_sites.iter().filter_map(|site| site.within);
        wanted.extend(loops.filter(|&active| self.slice.needs(active)));
        slicer.within_a_turn(&wanted, meter)
    }
}

/// `wanted` are the values that are read after the turn. Every other value in the slice that is
/// still read keeps its odds.
fn fuse_dice(
    code: &mut Code,
    slice: &Slice,
    wanted: &[Value],
    meter: &mut Meter,
) -> Result<(), TooBig> {
    let groups = groups(code, slice);
    let group_of: FxHashMap<Value, usize> = (groups.iter().enumerate())
        .flat_map(|(group, values)| values.iter().map(move |&value| (value, group)))
        .collect();

    // Find the values of each group that something outside it reads.
    let mut shown: Vec<Vec<Value>> = vec![Vec::new(); groups.len()];
    let mut read = wanted.to_vec();
    for &value in &slice.values {
        let is_outside = |operand: &Value| group_of.get(operand) != group_of.get(&value);
        read.extend(code.op(value).operands().filter(is_outside));
    }
    read_by_loops(&code.turn, &mut read);
    read.sort_unstable();
    read.dedup();
    // Later values come first, so that the outcomes are sorted by what is likeliest to matter.
    for value in read.into_iter().rev() {
        if let Some(&group) = group_of.get(&value) {
            shown[group].push(value);
        }
    }
    for (values, shown) in groups.iter().zip(shown) {
        fuse(code, values, &shown, meter)?;
    }
    Ok(())
}

fn read_by_loops(block: &[Instruction], read: &mut Vec<Value>) {
    for instruction in block {
        if let Instruction::Loop(inner) = instruction {
            read.extend(
                inner
                    .carries
                    .iter()
                    .flat_map(|carry| [carry.first, carry.next]),
            );
            read_by_loops(&inner.body, read);
        }
    }
}

/// The values outside loops that are made of dice and constants alone, rising. Those that share a
/// die are in one group, unless that would give it too many ways to fall.
fn groups(code: &Code, slice: &Slice) -> Vec<Vec<Value>> {
    let (mut groups, mut ways): (Vec<Vec<Value>>, Vec<i64>) = Default::default();
    let mut group_of: FxHashMap<Value, usize> = FxHashMap::default();
    for instruction in &code.turn {
        let value = match instruction {
            Instruction::Work(value) if slice.needs(*value) => *value,
            _ => continue,
        };
        if let Op::Roll { faces, .. } = *code.op(value) {
            if let Some(faces) = code.fixed(faces) {
                group_of.insert(value, groups.len());
                groups.push(vec![value]);
                ways.push(faces.max(1));
            }
            continue;
        }
        let operands = code
            .op(value)
            .operands()
            .filter(|&a| code.fixed(a).is_none());
        let joined: Option<Vec<usize>> = operands.map(|a| group_of.get(&a).copied()).collect();
        let mut joined = joined.unwrap_or_default();
        joined.sort_unstable();
        joined.dedup();
        let all_ways: i64 = joined.iter().map(|&group| ways[group]).product();
        let Some((&first, others)) = joined.split_first().filter(|_| all_ways <= MOST_WAYS) else {
            continue;
        };
        for moved in others
            .iter()
            .flat_map(|&other| std::mem::take(&mut groups[other]))
            .chain([value])
            .collect::<Vec<_>>()
        {
            group_of.insert(moved, first);
            groups[first].push(moved);
        }
        ways[first] = all_ways;
    }
    groups.iter_mut().for_each(|group| group.sort_unstable());
    groups
}

/// The group's first die becomes a roll for its outcome, and each shown value a look-up.
fn fuse(
    code: &mut Code,
    group: &[Value],
    shown: &[Value],
    meter: &mut Meter,
) -> Result<(), TooBig> {
    let dice: Vec<(Value, i64, Value)> = (group.iter())
        .filter_map(|&value| match *code.op(value) {
            Op::Roll { faces, when } => Some((value, code.fixed(faces)?.max(1), when)),
            _ => None,
        })
        .collect();
    if dice.len() < 2 || dice.iter().any(|(die, ..)| shown.contains(die)) {
        return Ok(());
    }
    let ways: i64 = dice.iter().map(|(_, faces, _)| faces).product();
    meter.spend(ways as usize, 4 * group.len())?;

    // Count the ways to each outcome.
    let mut outcomes: BTreeMap<Vec<i64>, usize> = BTreeMap::new();
    let mut numbers = vec![0; group.len()];
    for mut way in 0..ways {
        for (place, &value) in group.iter().enumerate() {
            let read = |value| {
                group
                    .binary_search(&value)
                    .map_or_else(|_| code.fixed(value).unwrap_or(0), |at| numbers[at])
            };
            numbers[place] = match *code.op(value) {
                Op::Roll { faces, .. } => {
                    let faces = read(faces).max(1);
                    let face = way % faces + 1;
                    way /= faces;
                    face
                }
                ref op if let Some(number) = work_out(op, read) => number,
                _ => return Ok(()),
            };
            // Past a broken limit, numbers could grow until they overflow.
            if i32::try_from(numbers[place]).is_err() {
                return Ok(());
            }
        }
        let place = |value| group.binary_search(value).unwrap_or(0);
        *outcomes
            .entry(shown.iter().map(|value| numbers[place(value)]).collect())
            .or_default() += 1;
    }

    // The roll may be left out only where every one of the dice may.
    let (roll, _, first_when) = dice[0];
    let follows = |when: Value| {
        when == first_when
            || matches!(*code.op(when), Op::Binary(Binary::Min, a, b) if a == first_when || b == first_when)
    };
    let when = if dice.iter().all(|&(.., when)| follows(when)) {
        first_when
    } else {
        code.append(Op::Constant(1), 1, 1)
    };
    let faces = code.append(Op::Constant(ways), ways, ways);
    code.nodes[roll.index()] = Node {
        op: Op::Roll { faces, when },
        bounds: Bounds { low: 1, high: ways },
    };
    for (place, value) in shown.iter().enumerate() {
        let entries = outcomes
            .iter()
            .flat_map(|(outcome, &ways)| std::iter::repeat_n(outcome[place], ways));
        code.nodes[value.index()].op = Op::Lookup {
            index: roll,
            first: 1,
            entries: entries.collect(),
        };
    }
    Ok(())
}
