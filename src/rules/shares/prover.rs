//! Proves that one value of some code is never above another.
//!
//! The proof is by contradiction. It starts from one *fact*, a linear sum that is at least 0, which
//! says that the claim fails. It then works back through the code, replacing the latest value in
//! the facts by what that value was made from, and splitting into cases at each choice. A value
//! that was made from nothing, such as a roll, is removed by Fourier-Motzkin elimination. A case is
//! closed once the bounds of the values rule out one of its facts.
//!
//! Every step keeps the facts true, and forgetting a fact only weakens them. So a proof is always
//! right, but a true claim may go unproved: it may rest on what a loop or an earlier turn did.

use super::linear::Linear;
use crate::rules::code::{Binary, Code, Op, Running, Value};

/// The terms that one attempt may look at.
const MOST_EFFORT: usize = 100_000;
const MOST_FACTS: usize = 24;
const DEEPEST_SPLIT: usize = 64;

/// Whether `0 <= top <= bottom` is proved for every turn of every game.
pub fn is_part_of(code: &Code, top: Value, bottom: Value) -> bool {
    let [top, bottom] = [top, bottom].map(|value| Linear::of(code, value));
    let is_impossible = |fact: Linear| {
        [Extremes::FirstOperand, Extremes::BothOperands]
            .into_iter()
            .any(|extremes| {
                let mut prover = Prover {
                    code,
                    extremes,
                    effort: 0,
                };
                prover.refutes(vec![fact.clone()], 0)
            })
    };
    is_impossible(below(&bottom, &top)) && is_impossible(below(&top, &Linear::number(0)))
}

/// The fact `a <= b`.
fn at_most(a: &Linear, b: &Linear) -> Linear {
    b.clone().plus(-1, a)
}

/// The fact `a < b`.
fn below(a: &Linear, b: &Linear) -> Linear {
    at_most(a, b).plus(-1, &Linear::number(1))
}

/// What to learn from `min(a, b) <= a` and `min(a, b) <= b`, and the same for `max`.
///
/// Using both doubles the facts at each one, which a sum over many zones cannot afford. The first
/// operand is the one that is capped or guarded, so it is usually enough.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extremes {
    FirstOperand,
    BothOperands,
}

/// One way that a value can come about: it is `meaning`, where the `conditions` hold.
struct Alternative {
    meaning: Linear,
    conditions: Vec<Linear>,
}

enum Definition {
    /// One of these holds in each turn.
    OneOf(Vec<Alternative>),
    /// Only its bounds and these facts are known.
    Within(Vec<Linear>),
}

struct Prover<'a> {
    code: &'a Code,
    extremes: Extremes,
    effort: usize,
}

impl Prover<'_> {
    /// Whether it is proved that these facts cannot all hold at once.
    fn refutes(&mut self, mut facts: Vec<Linear>, depth: usize) -> bool {
        let code = self.code;
        loop {
            // Let the bounds settle what they can, and forget the facts that say nothing new.
            facts.retain(Linear::is_small);
            if facts.iter().any(|fact| fact.range(code).1 < 0) {
                return true;
            }
            facts.retain(|fact| fact.range(code).0 < 0);
            facts.truncate(MOST_FACTS);
            self.effort += facts.iter().map(|fact| fact.weights.len()).sum::<usize>();
            if self.effort > MOST_EFFORT || depth > DEEPEST_SPLIT {
                return false;
            }

            // Totals and the turn's number wait until last, so that they can be weighed together.
            let values = || facts.iter().flat_map(|fact| fact.weights.keys().copied());
            let value = match values()
                .filter(|&value| self.each_turn(value).is_none())
                .max()
            {
                Some(value) => value,
                None if self.refutes_a_total(&facts, depth) => return true,
                None => match values().max() {
                    Some(value) => value,
                    None => return false,
                },
            };

            // Take one step back through the code. Every alternative must lead to a contradiction.
            facts = match self.definition(value, &facts) {
                Definition::Within(known) => self.eliminate(value, facts, known),
                Definition::OneOf(alternatives) => {
                    let mut cases = alternatives.into_iter().map(|alternative| {
                        let rewritten = facts
                            .iter()
                            .map(|fact| fact.substituted(value, &alternative.meaning));
                        rewritten.chain(alternative.conditions).collect::<Vec<_>>()
                    });
                    if cases.len() != 1 {
                        return cases.all(|case| self.refutes(case, depth + 1));
                    }
                    cases.next().unwrap_or_default()
                }
            };
        }
    }

    /// What each turn adds to this value. `None` if it is no sum over the turns.
    fn each_turn(&self, value: Value) -> Option<Linear> {
        match *self.code.op(value) {
            Op::Running(Running::Total, added) => Some(Linear::of(self.code, added)),
            Op::Turn => Some(Linear::number(1)),
            _ => None,
        }
    }

    /// A fact that holds only totals says that some sum over the turns has reached a target. It is
    /// false if no single turn can add more than its share of what falls just short of that target.
    fn refutes_a_total(&mut self, facts: &[Linear], depth: usize) -> bool {
        facts.iter().any(|fact| {
            let mut added = Linear::default();
            let mut has_total = false;
            for (&value, &weight) in &fact.weights {
                has_total |= *self.code.op(value) != Op::Turn;
                added = added.plus(weight, &self.each_turn(value).unwrap_or_default());
            }
            // Room to spare must last the whole game, but a deficit must be made up in one turn.
            let room = -fact.constant - 1;
            let turns = if room >= 0 { self.code.turns } else { 1 };
            let too_much = below(&Linear::number(room), &added.times(turns.into()));
            has_total && self.refutes(vec![too_much], depth + 1)
        })
    }

    fn definition(&self, value: Value, facts: &[Linear]) -> Definition {
        let of = |value| Linear::of(self.code, value);
        let (zero, one) = (Linear::number(0), Linear::number(1));
        match *self.code.op(value) {
            Op::Binary(op, a, b) => self.binary(value, op, [of(a), of(b)], facts),
            Op::Select {
                when,
                then,
                otherwise,
            } => Definition::OneOf(vec![
                alternative(of(then), [at_most(&one, &of(when))]),
                alternative(of(otherwise), [at_most(&of(when), &zero)]),
            ]),
            Op::Lookup {
                index,
                first,
                ref entries,
            } if entries.len() <= MOST_FACTS => {
                // The first and last entries also hold beyond the ends.
                let last = first + entries.len() as i64 - 1;
                let rows = (first..).zip(entries.iter()).map(|(row, &entry)| {
                    let number = Linear::number(row);
                    let from = (row > first).then(|| at_most(&number, &of(index)));
                    let to = (row < last).then(|| at_most(&of(index), &number));
                    alternative(Linear::number(entry), from.into_iter().chain(to))
                });
                Definition::OneOf(rows.collect())
            }
            Op::Roll { faces, .. } => Definition::Within(vec![at_most(&of(value), &of(faces))]),
            Op::Running(Running::Peak, streak) => {
                // The longest run of some turns is no more than the number of those turns.
                let counts_the_same = |&total: &Value| match *self.code.op(total) {
                    Op::Running(Running::Total, held) => {
                        *self.code.op(streak) == Op::Running(Running::Streak, held)
                    }
                    _ => false,
                };
                let total = facts
                    .iter()
                    .flat_map(|fact| fact.weights.keys())
                    .copied()
                    .find(counts_the_same);
                Definition::Within(Vec::from_iter(
                    total.map(|total| at_most(&of(value), &of(total))),
                ))
            }
            _ => Definition::Within(Vec::new()),
        }
    }

    fn binary(
        &self,
        value: Value,
        op: Binary,
        [a, b]: [Linear; 2],
        facts: &[Linear],
    ) -> Definition {
        let (no, yes) = (Linear::number(0), Linear::number(1));
        let fixed = b.weights.is_empty().then_some(b.constant);
        Definition::OneOf(match (op, fixed) {
            (Binary::Add, _) => vec![alternative(a.plus(1, &b), [])],
            (Binary::Subtract, _) => vec![alternative(a.plus(-1, &b), [])],
            (Binary::Multiply, Some(factor)) => vec![alternative(a.times(factor), [])],
            (Binary::Divide, Some(divisor @ 1..)) => {
                let whole = Linear::of(self.code, value).times(divisor);
                let next = whole.clone().plus(1, &b);
                return Definition::Within(vec![at_most(&whole, &a), below(&a, &next)]);
            }
            (Binary::Multiply | Binary::Divide, _) => return Definition::Within(Vec::new()),
            (Binary::Min | Binary::Max, _) => return self.extreme(value, op, [a, b], facts),
            (Binary::Less, _) => vec![
                alternative(yes, [below(&a, &b)]),
                alternative(no, [at_most(&b, &a)]),
            ],
            (Binary::AtMost, _) => vec![
                alternative(yes, [at_most(&a, &b)]),
                alternative(no, [below(&b, &a)]),
            ],
            (Binary::Equal | Binary::NotEqual, _) => {
                let (same, differ) = if op == Binary::Equal {
                    (yes, no)
                } else {
                    (no, yes)
                };
                vec![
                    alternative(same, [at_most(&a, &b), at_most(&b, &a)]),
                    alternative(differ.clone(), [below(&a, &b)]),
                    alternative(differ, [below(&b, &a)]),
                ]
            }
        })
    }

    /// `min` and `max`, which are also `and` and `or`.
    fn extreme(
        &self,
        value: Value,
        op: Binary,
        [a, b]: [Linear; 2],
        facts: &[Linear],
    ) -> Definition {
        // With this sign, the value is at most either operand.
        let sign = if op == Binary::Min { 1 } else { -1 };
        let [signed, signed_a, signed_b] =
            [&Linear::of(self.code, value), &a, &b].map(|sum| sum.times(sign));

        // Where that is all that the facts need to know, there is no need for two cases.
        if facts.iter().all(|fact| sign * fact.weight(value) >= 0) {
            return match self.extremes {
                Extremes::FirstOperand => Definition::OneOf(vec![alternative(a, [])]),
                Extremes::BothOperands => Definition::Within(vec![
                    at_most(&signed, &signed_a),
                    at_most(&signed, &signed_b),
                ]),
            };
        }
        Definition::OneOf(vec![
            alternative(a, [at_most(&signed_a, &signed_b)]),
            alternative(b, [below(&signed_b, &signed_a)]),
        ])
    }

    /// Fourier-Motzkin: each floor on the value is set against each ceiling, so that it drops out.
    fn eliminate(&self, value: Value, facts: Vec<Linear>, known: Vec<Linear>) -> Vec<Linear> {
        let (itself, bounds) = (Linear::of(self.code, value), self.code.bounds(value));
        let within = [
            at_most(&Linear::number(bounds.low), &itself),
            at_most(&itself, &Linear::number(bounds.high)),
        ];
        let all = facts
            .into_iter()
            .chain(known)
            .chain(within)
            .filter(Linear::is_small);
        let (about_it, mut left): (Vec<_>, Vec<_>) = all.partition(|fact| fact.weight(value) != 0);
        for floor in about_it.iter().filter(|fact| fact.weight(value) > 0) {
            for ceiling in about_it.iter().filter(|fact| fact.weight(value) < 0) {
                let joined = floor
                    .times(-ceiling.weight(value))
                    .plus(floor.weight(value), ceiling);
                if !left.contains(&joined) {
                    left.push(joined);
                }
            }
        }
        left
    }
}

fn alternative(meaning: Linear, conditions: impl IntoIterator<Item = Linear>) -> Alternative {
    Alternative {
        meaning,
        conditions: conditions.into_iter().collect(),
    }
}
