//! Solves each part of a value by itself, and combines their odds.

use super::Part;
use crate::exact::answer::{Answer, Question, Spell};
use crate::exact::bounds::combine;
use crate::exact::budget::{Meter, TooBig};
use crate::exact::mean::Mean;
use crate::exact::rows::{LEAST_CHANCE, Rows};
use crate::exact::solver::Solver;
use crate::rules::code::{Binary, Bounds, Code, Op, Per, Running, Value};
use crate::rules::scalar::entry_at;

/// A value's odds through the game: one spell for a game measure.
struct Odds {
    spells: Vec<Spell>,
    is_complete: bool,
}

pub fn answer(
    solver: &mut Solver,
    part: &Part,
    per: Per,
    meter: &mut Meter,
) -> Result<Answer, TooBig> {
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
                    *value = entry_at(entries, *first, *value);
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
