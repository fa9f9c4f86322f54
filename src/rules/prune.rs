//! Dead code elimination: drops the work that no reading, check or note needs.
//!
//! What is left is numbered in the order of its use, so that two rules that do the same get equal
//! code.

use rustc_hash::FxHashMap;

use super::code::{Carry, Code, Ending, Instruction, Loop, Node, Reading, Spread, Value};

/// Also gives the old number of each fault that is left. The `others` are kept too, and renumbered.
pub fn prune(
    code: &Code,
    readings: &[Reading],
    spreads: &[Spread],
    others: Vec<&mut Value>,
) -> (Code, Vec<usize>) {
    let mut roots: Vec<Value> = readings
        .iter()
        .flat_map(|reading| [Some(reading.value), reading.over, reading.counts])
        .flatten()
        .collect();
    for spread in spreads {
        roots.extend(spread.orders.iter().chain(&spread.counts));
    }
    roots.extend(code.ending.map(|ending| ending.ends));
    roots.extend(others.iter().map(|value| **value));
    let mut feeds = Feeds::default();
    survey(&code.turn, None, &mut roots, &mut feeds);
    let mut copier = Copier {
        old: code,
        needed: mark(code, roots, feeds),
        renumbered: vec![None; code.nodes.len()],
        nodes: Vec::new(),
        faults: Vec::new(),
    };

    let (state, turn) = copier.repeated(&code.state, &code.turn);
    let readings = readings
        .iter()
        .map(|reading| Reading {
            value: copier.value(reading.value),
            over: reading.over.map(|over| copier.value(over)),
            counts: reading.counts.map(|counts| copier.value(counts)),
            ..*reading
        })
        .collect();
    let spreads = spreads
        .iter()
        .map(|Spread { orders, counts }| Spread {
            orders: orders.iter().map(|&zone| copier.value(zone)).collect(),
            counts: counts.map(|counts| copier.value(counts)),
        })
        .collect();
    let ending = code.ending.map(|ending| Ending {
        ends: copier.value(ending.ends),
        too_long: ending.too_long.map(|fault| copier.fault(fault)),
    });
    for value in others {
        *value = copier.value(*value);
    }
    (
        Code {
            turns: code.turns,
            labels: code.labels.renumbered(&copier.renumbered),
            nodes: copier.nodes,
            state,
            turn,
            readings,
            spreads,
            ending,
        },
        copier.faults,
    )
}

/// A carried value has no operands, but needs its first and next values, and its loop.
type Feeds = FxHashMap<Value, [Value; 3]>;

/// For each node, whether these values depend on it.
pub fn needed_by(code: &Code, roots: Vec<Value>) -> Vec<bool> {
    let mut feeds = Feeds::default();
    survey(&code.turn, None, &mut Vec::new(), &mut feeds);
    mark(code, roots, feeds)
}

/// Marks all that the roots lead to. `feeds` are those of the loops.
fn mark(code: &Code, mut waiting: Vec<Value>, mut feeds: Feeds) -> Vec<bool> {
    let state = code.state.iter();
    feeds.extend(state.map(|carry| (carry.value, [carry.first, carry.next, carry.next])));
    let mut needed = vec![false; code.nodes.len()];
    while let Some(value) = waiting.pop() {
        if !std::mem::replace(&mut needed[value.index()], true) {
            waiting.extend(code.op(value).operands());
            waiting.extend(feeds.get(&value).into_iter().flatten());
        }
    }
    needed
}

/// Finds what must be worked out whatever is read, and what each carried value needs.
fn survey(
    instructions: &[Instruction],
    around: Option<Value>,
    roots: &mut Vec<Value>,
    feeds: &mut Feeds,
) {
    for instruction in instructions {
        match instruction {
            Instruction::Work(_) => {}
            Instruction::Check { failed, .. } => roots.extend([*failed].into_iter().chain(around)),
            Instruction::Note { when, value, .. } => {
                roots.extend([*when, *value].into_iter().chain(around))
            }
            Instruction::Loop(Loop {
                active,
                carries,
                body,
                too_long,
                ..
            }) => {
                for &Carry { value, first, next } in carries {
                    feeds.insert(
                        value,
                        [
                            first,
                            next,
                            if value == *active {
                                around.unwrap_or(value)
                            } else {
                                *active
                            },
                        ],
                    );
                }
                roots.extend(too_long.map(|_| *active));
                survey(body, Some(*active), roots, feeds);
            }
        }
    }
}

struct Copier<'a> {
    old: &'a Code,
    needed: Vec<bool>,
    renumbered: Vec<Option<Value>>,
    nodes: Vec<Node>,
    faults: Vec<usize>,
}

impl Copier<'_> {
    /// Operands have been copied by their own instructions, or have none, so this never goes deep.
    fn value(&mut self, old: Value) -> Value {
        if let Some(value) = self.renumbered[old.index()] {
            return value;
        }
        let Node { op, bounds } = self.old.nodes[old.index()].clone();
        let op = op.with_operands(|operand| self.value(operand));
        self.nodes.push(Node { op, bounds });
        *self.renumbered[old.index()].insert(Value(self.nodes.len() as u32 - 1))
    }

    fn fault(&mut self, old: usize) -> usize {
        self.faults.push(old);
        self.faults.len() - 1
    }

    /// A turn or a loop.
    fn repeated(
        &mut self,
        carries: &[Carry],
        body: &[Instruction],
    ) -> (Vec<Carry>, Vec<Instruction>) {
        let carries: Vec<Carry> = carries
            .iter()
            .copied()
            .filter(|carry| self.needed[carry.value.index()])
            .collect();
        // The body reads the carried values, and their next values come from the body.
        let starts: Vec<_> = carries
            .iter()
            .map(|carry| (self.value(carry.first), self.value(carry.value)))
            .collect();
        let body = body
            .iter()
            .filter_map(|instruction| self.instruction(instruction))
            .collect();
        let carries = carries
            .iter()
            .zip(starts)
            .map(|(carry, (first, value))| Carry {
                value,
                first,
                next: self.value(carry.next),
            });
        (carries.collect(), body)
    }

    fn instruction(&mut self, instruction: &Instruction) -> Option<Instruction> {
        Some(match *instruction {
            Instruction::Work(value) if self.needed[value.index()] => {
                Instruction::Work(self.value(value))
            }
            Instruction::Check { failed, fault } => Instruction::Check {
                failed: self.value(failed),
                fault: self.fault(fault),
            },
            Instruction::Note { when, value, note } => Instruction::Note {
                when: self.value(when),
                value: self.value(value),
                note,
            },
            Instruction::Loop(ref old) if self.needed[old.active.index()] => {
                let (carries, body) = self.repeated(&old.carries, &old.body);
                let too_long = old.too_long.map(|fault| self.fault(fault));
                Instruction::Loop(Loop {
                    active: self.value(old.active),
                    carries,
                    body,
                    open_ended: old.open_ended,
                    too_long,
                })
            }
            Instruction::Work(_) | Instruction::Loop(_) => return None,
        })
    }
}
