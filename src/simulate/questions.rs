//! Lists what has to be tallied for the readings of some code. Readings that share a value share
//! its tally.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::code::{Bounds, Code, Instruction, Op, Per, Value};

/// A value that is summed, in every turn or in the last.
#[derive(Debug, Clone, Copy)]
pub struct Series {
    pub value: Value,
    pub per: Per,
    pub bounds: Bounds,
    /// Whether it is a fresh draw in every turn, from the same odds.
    pub independent: bool,
}

impl Series {
    pub fn is_yes_no(&self) -> bool {
        (self.bounds.low, self.bounds.high) == (0, 1)
    }
}

/// Series whose joint outcomes are counted.
#[derive(Debug, Clone)]
pub struct Distribution {
    pub of: Vec<usize>,
    pub per: Per,
    /// Whether its counts follow from the spread's, and need no counting.
    pub from_spread: bool,
}

/// Where a reading's tallies are.
#[derive(Debug, Clone, Copy)]
pub struct Answer {
    pub series: usize,
    pub share: Option<usize>,
    /// A yes/no needs none, as its mean tells all.
    pub distribution: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Questions {
    pub turns: u32,
    pub detail: bool,
    pub series: Vec<Series>,
    /// The series above and below the line.
    pub shares: Vec<(usize, usize)>,
    pub distributions: Vec<Distribution>,
    /// An index in `distributions`.
    pub spread: Option<usize>,
    /// The values that lead from the spread to the distributions that follow from it, in order.
    pub from_spread: Vec<Value>,
    /// One for each of the code's readings.
    pub answers: Vec<Answer>,
}

impl Questions {
    pub fn new(code: &Code, detail: bool) -> Self {
        let mut asked = Self {
            turns: code.turns,
            detail,
            ..Self::default()
        };
        let remembers = remembers_earlier_turns(code);
        let mut indexes = FxHashMap::default();
        let mut series = |value: Value, per: Per| {
            *indexes.entry((value, per)).or_insert_with(|| {
                let independent = !remembers[value.index()];
                asked.series.push(Series {
                    value,
                    per,
                    bounds: code.bounds(value),
                    independent,
                });
                asked.series.len() - 1
            })
        };
        for reading in &code.readings {
            let top = series(reading.value, reading.per);
            let share = reading.over.map(|over| {
                asked.shares.push((top, series(over, reading.per)));
                asked.shares.len() - 1
            });
            asked.answers.push(Answer {
                series: top,
                share,
                distribution: None,
            });
        }
        let spread: Vec<usize> = code
            .spread
            .iter()
            .map(|&orders| series(orders, Per::Turn))
            .collect();
        if detail {
            asked.ask_for_distributions(code, spread);
        }
        asked
    }

    fn ask_for_distributions(&mut self, code: &Code, spread: Vec<usize>) {
        if !spread.is_empty() {
            self.spread = Some(0);
            self.distributions.push(Distribution {
                of: spread,
                per: Per::Turn,
                from_spread: false,
            });
        }
        // Each series gets one distribution, however many readings ask for it.
        let follows = follows_from_a_small_spread(code);
        let (mut indexes, mut derived) = (FxHashMap::default(), Vec::new());
        for (answer, reading) in self.answers.iter_mut().zip(&code.readings) {
            if reading.distribution && !self.series[answer.series].is_yes_no() {
                answer.distribution = Some(*indexes.entry(answer.series).or_insert_with(|| {
                    let from_spread = reading.per == Per::Turn && follows[reading.value.index()];
                    derived.extend(from_spread.then_some(reading.value));
                    self.distributions.push(Distribution {
                        of: vec![answer.series],
                        per: reading.per,
                        from_spread,
                    });
                    self.distributions.len() - 1
                }));
            }
        }
        // Gather the nodes between the spread and what follows from it, operands first.
        let mut seen: FxHashSet<Value> = code.spread.iter().copied().collect();
        while let Some(value) = derived.pop() {
            if seen.insert(value) {
                self.from_spread.push(value);
                derived.extend(code.op(value).operands());
            }
        }
        self.from_spread.sort();
    }

    pub fn values(&self) -> Vec<Value> {
        self.series.iter().map(|series| series.value).collect()
    }

    /// How many times a game is read.
    pub fn readings_per_game(&self, per: Per) -> u32 {
        if per == Per::Turn { self.turns } else { 1 }
    }
}

/// For each value, whether the zones' orders settle it. Working it out for each spread only pays
/// if there are few spreads.
fn follows_from_a_small_spread(code: &Code) -> Vec<bool> {
    const MOST_SPREADS: i64 = 20_000;
    let mut follows = vec![false; code.nodes.len()];
    let sizes = code
        .spread
        .iter()
        .map(|&orders| code.bounds(orders))
        .map(|bounds| bounds.high - bounds.low + 1);
    if code.spread.is_empty() || sizes.fold(1, i64::saturating_mul) > MOST_SPREADS {
        return follows;
    }
    for orders in &code.spread {
        follows[orders.index()] = true;
    }
    for (at, node) in code.nodes.iter().enumerate() {
        follows[at] |= matches!(
            node.op,
            Op::Constant(_) | Op::Binary(..) | Op::Select { .. } | Op::Lookup { .. }
        ) && node.op.operands().all(|operand| follows[operand.index()]);
    }
    follows
}

/// For each value, whether it may depend on the turn's number or on an earlier turn.
fn remembers_earlier_turns(code: &Code) -> Vec<bool> {
    /// Says whether anything in the block remembers. If so, all that its loop carries may.
    fn mark(code: &Code, block: &[Instruction], remembers: &mut [bool]) -> bool {
        let mut any = false;
        for instruction in block {
            match instruction {
                Instruction::Work(value) => {
                    remembers[value.index()] |= match code.op(*value) {
                        Op::Roll { faces, .. } => remembers[faces.index()],
                        op => op.operands().any(|operand| remembers[operand.index()]),
                    };
                    any |= remembers[value.index()];
                }
                Instruction::Loop(inner) => {
                    let inside = mark(code, &inner.body, remembers)
                        || inner.carries.iter().any(|carry| {
                            remembers[carry.first.index()] || remembers[carry.next.index()]
                        });
                    for carry in &inner.carries {
                        remembers[carry.value.index()] = inside;
                    }
                    any |= inside;
                }
                Instruction::Check { .. } | Instruction::Note { .. } => {}
            }
        }
        any
    }
    let mut remembers: Vec<bool> = code
        .nodes
        .iter()
        .map(|node| matches!(node.op, Op::Turn | Op::Running(..)))
        .collect();
    for carry in &code.state {
        remembers[carry.value.index()] = true;
    }
    mark(code, &code.turn, &mut remembers);
    remembers
}
