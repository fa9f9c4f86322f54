//! Finds the cards that a rule cannot tell apart, so that they can be counted as one kind.
//!
//! A probe lowers the rule with every card distinct, and marks each card that is turned up. From
//! each mark, a table of what every kind would give is followed through the code: it is copied by
//! selects and carries, and mapped by operations with constants. Any other use *sees* the table,
//! which splits the kinds that it gives different numbers (partition refinement).

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Lowering;
use super::decks::Layout;
use crate::rules::check::DeckId;
use crate::rules::code::{Carry, Code, Instruction, Op, Value};
use crate::rules::prune::prune;
use crate::rules::scalar::work_out;

/// A loop can map a table again and again. Past this many at one value, they count as seen.
const MOST_TABLES: usize = 8;
/// Past this many entries of tables, a deck's cards are all left distinct.
const MOST_ENTRIES: usize = 5_000_000;

/// For each card of a deck that stands for others or is stood for: the one that stands for it.
pub type StandIns = FxHashMap<usize, usize>;

/// What the probe notes as it goes.
pub struct CardUses {
    faces: Vec<(DeckId, Value)>,
    decks: Vec<Partition>,
}

/// The kinds of a deck, in the order of its layout, in classes that nothing has told apart yet.
struct Partition {
    kinds: Vec<usize>,
    values: Rc<[i64]>,
    classes: Vec<usize>,
    count: usize,
}

#[derive(Clone, Copy)]
enum Use {
    CopiedTo(Value),
    MappedTo(Value),
    Seen,
}

impl Lowering<'_> {
    /// A card that has been turned up.
    pub fn probed_face(&mut self, deck: DeckId, face: Value) -> Value {
        let Some(uses) = &mut self.card_uses else {
            return face;
        };
        let marked = self.code.marked(face);
        uses.faces.push((deck, marked));
        marked
    }

    /// For what looks at the kinds themselves. It treats them alike only where their keys are equal.
    pub fn tell_apart(&mut self, deck: DeckId, keys: impl Iterator<Item = impl Hash + Eq>) {
        if let Some(uses) = &mut self.card_uses {
            uses.decks[deck].split(keys);
        }
    }
}

impl CardUses {
    pub fn new(decks: &[Layout]) -> Self {
        let whole = |deck: &Layout| Partition {
            kinds: deck.kinds.clone(),
            values: deck.values.as_slice().into(),
            classes: vec![0; deck.kinds.len()],
            count: 1,
        };
        Self {
            faces: Vec::new(),
            decks: decks.iter().map(whole).collect(),
        }
    }

    /// For each deck. `code` is the probe's.
    pub fn stand_ins(mut self, code: &Code) -> Vec<StandIns> {
        let faces = self.faces.iter_mut().map(|(_, face)| face).collect();
        let (code, _) = prune(code, &code.readings, &code.spreads, faces);
        let uses = uses_of(&code);
        let of_deck = |(index, mut deck): (usize, Partition)| {
            let own = self.faces.iter().filter(|(deck, _)| deck.0 == index);
            deck.follow(&code, &uses, own.map(|&(_, face)| face));
            deck.stand_ins()
        };
        self.decks.into_iter().enumerate().map(of_deck).collect()
    }
}

impl Partition {
    fn split<Key: Hash + Eq>(&mut self, keys: impl Iterator<Item = Key>) {
        let mut numbers = FxHashMap::default();
        for (class, key) in self.classes.iter_mut().zip(keys) {
            let next = numbers.len();
            *class = *numbers.entry((*class, key)).or_insert(next);
        }
        self.count = numbers.len();
    }

    fn follow(&mut self, code: &Code, uses: &[Vec<Use>], faces: impl Iterator<Item = Value>) {
        let mut waiting: Vec<_> = faces.map(|face| (face, self.values.clone())).collect();
        let mut followed: FxHashMap<Value, Vec<Rc<[i64]>>> = FxHashMap::default();
        let mut entries = 0;
        while let Some((value, table)) = waiting.pop() {
            entries += table.len() * (1 + uses[value.index()].len());
            if entries > MOST_ENTRIES || self.count == self.kinds.len() {
                return self.split(0..);
            }
            let known = followed.entry(value).or_default();
            if known.contains(&table) {
                continue;
            }
            if known.len() == MOST_TABLES {
                self.split(table.iter());
                continue;
            }
            known.push(table.clone());
            for &used in &uses[value.index()] {
                match used {
                    Use::CopiedTo(copy) => waiting.push((copy, table.clone())),
                    Use::MappedTo(result) => waiting.push((result, mapped(code, result, &table))),
                    Use::Seen => self.split(table.iter()),
                }
            }
        }
    }

    /// The first of a class in the file stands for it.
    fn stand_ins(&self) -> StandIns {
        let mut members = vec![Vec::new(); self.count];
        for (&kind, &class) in self.kinds.iter().zip(&self.classes) {
            members[class].push(kind);
        }
        let mut stand_ins = StandIns::default();
        for class in members.iter_mut().filter(|class| class.len() > 1) {
            class.sort_unstable();
            stand_ins.extend(class.iter().map(|&kind| (kind, class[0])));
        }
        stand_ins
    }
}

/// What `result` is for each entry of its one operand that is not a constant.
fn mapped(code: &Code, result: Value, table: &[i64]) -> Rc<[i64]> {
    let map = |&entry: &i64| {
        let read = |operand| match *code.op(operand) {
            Op::Constant(number) => number,
            _ => entry,
        };
        work_out(code.op(result), read).expect("only formulas map")
    };
    table.iter().map(map).collect()
}

/// For each value, what is done with it.
fn uses_of(code: &Code) -> Vec<Vec<Use>> {
    let mut uses = vec![Vec::new(); code.nodes.len()];
    note_uses(code, &code.state, &code.turn, &mut uses);
    let readings = code.readings.iter();
    let read = readings.flat_map(|reading| [Some(reading.value), reading.over, reading.counts]);
    let spreads = code.spreads.iter();
    let spread = spreads.flat_map(|spread| spread.orders.iter().copied().chain(spread.counts));
    let ends = code.ending.map(|ending| ending.ends);
    for value in read.flatten().chain(spread).chain(ends) {
        uses[value.index()].push(Use::Seen);
    }
    uses
}

/// In the turn, or in a loop.
fn note_uses(code: &Code, carries: &[Carry], body: &[Instruction], uses: &mut [Vec<Use>]) {
    for carry in carries {
        for source in [carry.first, carry.next] {
            uses[source.index()].push(Use::CopiedTo(carry.value));
        }
    }
    for instruction in body {
        match *instruction {
            Instruction::Work(result) => {
                for operand in code.op(result).operands() {
                    uses[operand.index()].push(use_as_operand(code, operand, result));
                }
            }
            Instruction::Check { failed, .. } => uses[failed.index()].push(Use::Seen),
            Instruction::Loop(ref inner) => {
                uses[inner.active.index()].push(Use::Seen);
                note_uses(code, &inner.carries, &inner.body, uses);
            }
            Instruction::Note { .. } => unreachable!("a narrated rule keeps its cards distinct"),
        }
    }
}

fn use_as_operand(code: &Code, operand: Value, result: Value) -> Use {
    let op = code.op(result);
    let is_alone = op
        .operands()
        .all(|other| other == operand || matches!(code.op(other), Op::Constant(_)));
    match *op {
        Op::Binary(..) | Op::Select { .. } | Op::Lookup { .. } if is_alone => Use::MappedTo(result),
        Op::Select { when, .. } if when != operand => Use::CopiedTo(result),
        _ => Use::Seen,
    }
}
