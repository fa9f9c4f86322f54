//! Turns each decision's roll into a look-up of the best picks, with a roll for ties. Both engines
//! then run ordinary code.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::columns::telling;
use super::diagram::look_up;
use super::solution::{Game, Worth};
use super::writer::Writer;
use crate::exact::parts::{Meter, Slicer, Stop, TooBig, spanning};
use crate::rules::code::{Binary, Code, Instruction, Op, Value};

/// The instructions that come before a value's own.
pub type Insertions = FxHashMap<Value, Vec<Instruction>>;

/// The model's code under best play. With a `first_note`, each decision makes a note of each of its
/// point's values, numbered by that and the point.
pub fn rewrite(
    game: &mut Game,
    best: &Worth,
    first_note: Option<usize>,
    meter: &mut Meter,
) -> Result<Code, Stop> {
    let mut code = game.model.code.clone();
    let (mut insertions, mut raw) = (Insertions::default(), Vec::new());
    for (at, index) in game.graph.decisions() {
        let pick = game.model.decisions[index].pick;
        let Op::Roll { faces, when } = *code.op(pick) else {
            continue;
        };
        let values = game.graph.points[at].values.clone();
        let mut writer = Writer::new(&mut code);
        if let Some(first) = first_note {
            // The first says that the decision is made, even if it has no values.
            let (note, read) = (first + at, worked_out_before(&mut writer, pick, &values));
            let notes = [when]
                .into_iter()
                .chain(read)
                .map(|value| Instruction::Note { when, value, note });
            writer.instructions.extend(notes);
            raw.extend(&values);
        }
        let numbers = game.graph.real_choices(at);
        if let Some(Classes { classes, ties }) = classify(game, best, at, &numbers, meter)? {
            // The facts nearly always tell the classes apart.
            let facts = game.model.decisions[index].facts.iter();
            let mut keys: Vec<Value> = facts.map(|fact| fact.value).collect();
            let mut columns = game.graph.facts(at, &numbers, meter)?;
            let mut kept = telling(&columns, &classes, meter)?;
            if kept.is_none() {
                keys = worked_out_before(&mut writer, pick, &values);
                columns = game.graph.met[at].situations.columns(&numbers);
                kept = telling(&columns, &classes, meter)?;
                raw.extend(&values);
            }
            let kept = kept.unwrap_or_else(|| (0..keys.len()).collect());
            let keys: Vec<_> = kept
                .iter()
                .map(|&at| (keys[at], &columns[at][..]))
                .collect();
            let class = look_up(&mut writer, &keys, &classes, meter)?;
            let tied = one_of(&mut writer, class, &ties, when);
            // A situation that was too rare to be met still gets a pick that it has.
            writer.code.nodes[pick.index()].op = Op::Binary(Binary::Min, tied, faces);
        }
        insertions.insert(pick, writer.instructions);
    }
    pin_unused_rolls(&mut code, &game.model.code, &raw, &mut insertions, meter)?;
    code.turn = with_insertions(std::mem::take(&mut code.turn), &mut insertions);
    Ok(code)
}

/// A point's values, for use just before its pick. The search does arithmetic as early as it can, so
/// what the code does only later is done here too.
fn worked_out_before(writer: &mut Writer, pick: Value, values: &[Value]) -> Vec<Value> {
    // The compiler's nodes are numbered in the order of its instructions.
    let is_late =
        |code: &Code, value: Value| value > pick && code.op(value).operands().next().is_some();
    let (mut waiting, mut late) = (values.to_vec(), BTreeSet::new());
    while let Some(value) = waiting.pop() {
        if is_late(writer.code, value) && late.insert(value) {
            waiting.extend(writer.code.op(value).operands());
        }
    }
    let mut copies = FxHashMap::default();
    for value in late {
        let op = writer
            .code
            .op(value)
            .with_operands(|operand| *copies.get(&operand).unwrap_or(&operand));
        copies.insert(value, writer.push(op, writer.code.bounds(value)));
    }
    values
        .iter()
        .map(|value| *copies.get(value).unwrap_or(value))
        .collect()
}

/// The situations of a decision, by their best picks.
struct Classes {
    /// For each situation, an index into `ties`.
    classes: Vec<u32>,
    ties: Vec<Vec<i64>>,
}

/// `None` if every pick is always as good as the next.
fn classify(
    game: &Game,
    best: &Worth,
    at: usize,
    numbers: &[u32],
    meter: &mut Meter,
) -> Result<Option<Classes>, TooBig> {
    let mut ties = IndexSet::<Vec<i64>, FxBuildHasher>::default();
    let (mut classes, mut tied, mut has_any_loss) = (Vec::new(), Vec::new(), false);
    for &number in numbers {
        let node = game.graph.met[at].nodes[number as usize];
        let picks = game.graph.edges_of(node).len();
        meter.spend(picks, 1)?;
        tied.clear();
        let each = (1..).zip(game.losses(best, node));
        tied.extend(each.filter(|&(_, loss)| loss == 0.0).map(|(pick, _)| pick));
        has_any_loss |= tied.len() < picks;
        let known = ties.get_index_of(&tied);
        classes.push(known.unwrap_or_else(|| ties.insert_full(tied.clone()).0) as u32);
    }
    let ties = ties.into_iter().collect();
    Ok(has_any_loss.then_some(Classes { classes, ties }))
}

/// One of a class's picks, at random.
fn one_of(writer: &mut Writer, class: Value, ties: &[Vec<i64>], when: Value) -> Value {
    let counts: Vec<i64> = ties.iter().map(|tied| tied.len() as i64).collect();
    let most = spanning(&counts).high;
    if most == 1 {
        return writer.lookup(class, 0, ties.concat());
    }
    let starts = counts
        .iter()
        .scan(0, |end, count| Some(std::mem::replace(end, *end + count)));
    let start = writer.lookup(class, 0, starts.collect());
    let faces = writer.lookup(class, 0, counts);
    let roll = writer.push(Op::Roll { faces, when }, spanning(&[1, most]));
    let index = writer.binary(Binary::Add, start, roll);
    writer.lookup(index, 1, ties.concat())
}

/// A die that a game does not really roll may show anything, and the search took it to show 1. No
/// fact depends on such a die, but these values may, so here it shows 1 too.
fn pin_unused_rolls(
    code: &mut Code,
    old: &Code,
    values: &[Value],
    insertions: &mut Insertions,
    meter: &mut Meter,
) -> Result<(), TooBig> {
    for value in Slicer::of(old).within_a_turn(values, meter)?.values {
        let Op::Roll { when, .. } = *old.op(value) else {
            continue;
        };
        let node = code.nodes[value.index()].clone();
        let mut writer = Writer::new(code);
        let (then, otherwise) = (writer.push(node.op, node.bounds), writer.constant(1));
        insertions
            .entry(value)
            .or_default()
            .extend(writer.instructions);
        code.nodes[value.index()].op = Op::Select {
            when,
            then,
            otherwise,
        };
    }
    Ok(())
}

fn with_insertions(block: Vec<Instruction>, insertions: &mut Insertions) -> Vec<Instruction> {
    let mut longer = Vec::with_capacity(block.len());
    for mut instruction in block {
        match &mut instruction {
            Instruction::Work(value) => longer.extend(insertions.remove(value).unwrap_or_default()),
            Instruction::Loop(inner) => {
                inner.body = with_insertions(std::mem::take(&mut inner.body), insertions);
            }
            Instruction::Check { .. } | Instruction::Note { .. } => {}
        }
        longer.push(instruction);
    }
    longer
}
