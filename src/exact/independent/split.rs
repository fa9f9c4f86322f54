//! Finds the parts of a value that share no dice.

use rustc_hash::FxHashMap;

use super::Part;
use crate::exact::budget::{Meter, TooBig};
use crate::exact::slice::Slicer;
use crate::rules::code::{Binary, Code, Op, Running, Value};

const MOST_DEPTH: usize = 32;
const MOST_TERMS: usize = 4096;

type Groups = Vec<Vec<Value>>;

pub fn split(
    slicer: &Slicer,
    value: Value,
    depth: usize,
    meter: &mut Meter,
) -> Result<Part, TooBig> {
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
