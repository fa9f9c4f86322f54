//! Splits a value into parts that share no dice, solves each by itself, and combines their odds.
//!
//! Twelve units with two states each are then twelve small chains, not one of 4,096 states. Parts
//! are independent only in a given turn, so a turn measure is combined turn by turn. Where games
//! can end, every part depends on the ending, and nothing is split.

use rustc_hash::FxHashMap;

use super::answer::{Answer, Question, Spell};
use super::bounds::combine;
use super::budget::{Meter, TooBig};
use super::mean::Mean;
use super::rows::{LEAST_CHANCE, Rows};
use super::slice::Slicer;
use super::solver::Solver;
use crate::rules::code::{Binary, Bounds, Code, Op, Per, Running, Value};

const MOST_DEPTH: usize = 32;
const MOST_TERMS: usize = 4096;

type Groups = Vec<Vec<Value>>;

enum Part {
    /// Solved whole: these terms joined by the operator, and perhaps kept as a running value.
    Whole {
        terms: Vec<Value>,
        operator: Binary,
        running: Option<Running>,
    },
    /// Parts that share no dice, from left to right.
    Joined(Binary, Vec<Part>),
    /// The look-up of this node, with the part as its index.
    LookedUp(Value, Box<Part>),
}

impl Part {
    fn whole(value: Value) -> Self {
        Self::Whole {
            terms: vec![value],
            operator: Binary::Add,
            running: None,
        }
    }

    fn is_split(&self) -> bool {
        !matches!(self, Self::Whole { .. })
    }
}

/// `None` if the question has no independent parts, or if they are too big.
pub fn by_parts(solver: &mut Solver, question: &Question, meter: &mut Meter) -> Option<Answer> {
    let (&[value], None, None, false) = (
        &question.values[..],
        question.counts,
        solver.slicer.ends(),
        question.wants_spells,
    ) else {
        return None;
    };
    let part = meter.on_a_share(8, |meter| split(&solver.slicer, value, 0, meter));
    let part = part.ok().filter(Part::is_split)?;
    // The whole may yet be the easier, since a total that is only compared stops counting.
    meter.on_a_share(2, |meter| answer(solver, &part, question.per, meter).ok())
}

fn split(slicer: &Slicer, value: Value, depth: usize, meter: &mut Meter) -> Result<Part, TooBig> {
    let (code, slice) = (slicer.code, slicer.slice([value], meter)?);
    // Within one turn, the planner already forgets each die once it has been added in.
    if depth == MOST_DEPTH || slice.state.is_empty() && !slicer.is_running(value) {
        return Ok(Part::whole(value));
    }
    let (operator, terms, running) = match *code.op(value) {
        Op::Lookup { index, .. } => {
            let index = split(slicer, index, depth + 1, meter)?;
            return Ok(if index.is_split() {
                Part::LookedUp(value, Box::new(index))
            } else {
                Part::whole(value)
            });
        }
        Op::Binary(operator @ (Binary::Add | Binary::Min | Binary::Max), ..) => {
            (operator, terms_of(code, value, operator), None)
        }
        Op::Binary(operator, a, b) => (operator, vec![a, b], None),
        // The total of a sum is the sum of the totals.
        Op::Running(Running::Total, each) if !slice.state.is_empty() => {
            let terms = terms_of(code, each, Binary::Add);
            (Binary::Add, terms, Some(Running::Total))
        }
        _ => return Ok(Part::whole(value)),
    };
    let Some((groups, with_dice)) =
        independent_groups(slicer, &terms, rolls_in(code, &slice.values).count(), meter)?
    else {
        return Ok(Part::whole(value));
    };
    let mut parts = Vec::new();
    for terms in groups {
        parts.push(match (&terms[..], running) {
            (&[term], None) => split(slicer, term, depth + 1, meter)?,
            _ => Part::Whole {
                terms,
                operator,
                running,
            },
        });
    }
    Ok(if with_dice > 1 || parts.iter().any(Part::is_split) {
        Part::Joined(operator, parts)
    } else {
        Part::whole(value)
    })
}

fn rolls_in(code: &Code, values: &[Value]) -> impl Iterator<Item = Value> {
    let values = values.iter().copied();
    values.filter(|&value| matches!(code.op(value), Op::Roll { .. }))
}

/// The operands of a chain of one associative operator.
fn terms_of(code: &Code, value: Value, operator: Binary) -> Vec<Value> {
    let (mut terms, mut waiting) = (Vec::new(), vec![value]);
    while let Some(value) = waiting.pop() {
        match *code.op(value) {
            Op::Binary(own, a, b)
                if own == operator && terms.len() + waiting.len() < MOST_TERMS =>
            {
                waiting.extend([b, a])
            }
            _ => terms.push(value),
        }
    }
    terms
}

/// Groups the terms that share a roll, directly or through others, in the order of their first
/// terms. Beside them is how many groups have any rolls. `None` if all the terms are one group.
fn independent_groups(
    slicer: &Slicer,
    terms: &[Value],
    rolls: usize,
    meter: &mut Meter,
) -> Result<Option<(Groups, usize)>, TooBig> {
    // A union-find forest over the terms, whose roots are the earliest.
    let mut parents = Vec::from_iter(0..terms.len());
    let root = |parents: &[usize], mut term: usize| {
        while parents[term] != term {
            term = parents[term];
        }
        term
    };
    let (mut owners, mut has_dice) = (FxHashMap::default(), vec![false; terms.len()]);
    let mut has_them_all = false;
    for (term, &value) in terms.iter().enumerate() {
        let slice = slicer.slice([value], meter)?;
        let own = Vec::from_iter(rolls_in(slicer.code, &slice.values));
        has_dice[term] = !own.is_empty();
        // A second term with dice then leaves nothing to split, however many are still to come.
        has_them_all |= own.len() == rolls;
        for roll in own {
            let other = *owners.entry(roll).or_insert(term);
            let (a, b) = (root(&parents, other), root(&parents, term));
            (parents[a.max(b)], parents[term]) = (a.min(b), a.min(b));
            if has_them_all && other != term {
                return Ok(None);
            }
        }
    }
    let mut groups = vec![Vec::new(); terms.len()];
    for (term, &value) in terms.iter().enumerate() {
        groups[root(&parents, term)].push(value);
    }
    let with_dice = (0..terms.len()).filter(|&term| has_dice[term] && !groups[term].is_empty());
    let with_dice = with_dice.count();
    groups.retain(|group| !group.is_empty());
    Ok((groups.len() > 1).then_some((groups, with_dice)))
}

/// A value's odds through the game: one spell for a game measure.
struct Odds {
    spells: Vec<Spell>,
    is_complete: bool,
}

fn answer(solver: &mut Solver, part: &Part, per: Per, meter: &mut Meter) -> Result<Answer, TooBig> {
    let odds = odds_of(solver, part, per, meter)?;
    let (mut seen, mut by_turn) = (Rows::empty(1), Vec::new());
    for Spell { turns, mut rows } in odds.spells {
        meter.spend(rows.len() + turns, 4)?;
        let each = rows.columns[0].iter().zip(&rows.chances);
        let mean = each.fold(Mean::NONE, |mean, (&value, &chance)| {
            mean.with(Mean::of(value), chance)
        });
        if per == Per::Turn {
            by_turn.resize(by_turn.len() + turns, mean.value());
        }
        for chance in &mut rows.chances {
            *chance *= turns as f64;
        }
        seen.append(rows);
    }
    Answer::of(seen, false, by_turn, odds.is_complete, meter)
}

fn odds_of(solver: &mut Solver, part: &Part, per: Per, meter: &mut Meter) -> Result<Odds, TooBig> {
    match part {
        Part::Whole {
            terms,
            operator,
            running,
        } => {
            let question = |value| Question {
                wants_spells: true,
                ..Question::new(per, &[value], None)
            };
            let answer = if let (&[value], None) = (&terms[..], running) {
                solver.ask(question(value), meter)?
            } else {
                meter.spend(solver.slicer.code.nodes.len(), 8)?;
                let mut code = solver.slicer.code.clone();
                let value = append_part(&mut code, terms, *operator, *running);
                solver.of_longer_code(&code).ask(question(value), meter)?
            };
            let spells = match per {
                Per::Turn => answer.spells.clone(),
                Per::Game => vec![Spell {
                    turns: 1,
                    rows: answer.rows.clone(),
                }],
            };
            Ok(Odds {
                spells,
                is_complete: answer.is_complete,
            })
        }
        Part::Joined(operator, parts) => {
            let mut odds = odds_of(solver, &parts[0], per, meter)?;
            for part in &parts[1..] {
                odds = joined(*operator, &odds, &odds_of(solver, part, per, meter)?, meter)?;
            }
            Ok(odds)
        }
        Part::LookedUp(node, index) => {
            let mut odds = odds_of(solver, index, per, meter)?;
            let Op::Lookup { first, entries, .. } = solver.slicer.code.op(*node) else {
                unreachable!("it was made from a look-up");
            };
            for Spell { rows, .. } in &mut odds.spells {
                for value in &mut rows.columns[0] {
                    *value = entries[(*value - first).clamp(0, entries.len() as i64 - 1) as usize];
                }
                rows.merge(meter)?;
            }
            Ok(odds)
        }
    }
}

fn append_part(
    code: &mut Code,
    terms: &[Value],
    operator: Binary,
    running: Option<Running>,
) -> Value {
    let mut value = terms[0];
    for &term in &terms[1..] {
        let Bounds { low, high } = combine(operator, code.bounds(value), code.bounds(term));
        value = code.append(Op::Binary(operator, value, term), low, high);
    }
    let Some(running) = running else { return value };
    let (Bounds { low, high }, turns) = (code.bounds(value), i64::from(code.turns));
    code.append(
        Op::Running(running, value),
        low.min(0) * turns,
        high.max(0) * turns,
    )
}

fn joined(operator: Binary, a: &Odds, b: &Odds, meter: &mut Meter) -> Result<Odds, TooBig> {
    let (mut spells, mut size) = (Vec::new(), 0);
    // Both cover the same turns, but may be cut into spells at different ones.
    let (mut others, mut other) = (b.spells.iter(), None);
    for own in &a.spells {
        let mut left = own.turns;
        while left > 0 {
            let next = || others.next().map(|next| (next, next.turns));
            let (spell, spare) = other.take().or_else(next).expect("it has as many turns");
            let turns = left.min(spare);
            let rows = pairs(operator, &own.rows, &spell.rows, meter)?;
            size += rows.len();
            meter.check_table_size(size, 1)?;
            spells.push(Spell { turns, rows });
            other = (spare > turns).then_some((spell, spare - turns));
            left -= turns;
        }
    }
    Ok(Odds {
        spells,
        is_complete: a.is_complete && b.is_complete,
    })
}

fn pairs(operator: Binary, a: &Rows, b: &Rows, meter: &mut Meter) -> Result<Rows, TooBig> {
    meter.check_table_size(a.len() * b.len(), 1)?;
    meter.spend(a.len() * b.len(), 2)?;
    let mut rows = Rows::empty(1);
    for (&x, &p) in a.columns[0].iter().zip(&a.chances) {
        meter.tick_rows(b.len())?;
        rows.columns[0].extend(b.columns[0].iter().map(|&y| operator.apply(x, y)));
        rows.chances
            .extend(b.chances.iter().map(|q| (p * q).max(LEAST_CHANCE)));
    }
    rows.merge(meter)?;
    Ok(rows)
}
