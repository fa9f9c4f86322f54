//! Reassociates each sum, minimum and maximum, so that it takes in its terms as they are drawn. Only
//! the result so far then lives from one face to the next.

use super::Rewrite;
use super::draft::Draft;
use crate::rules::code::{Binary, Op, Value};

/// The operator of the chain that a value is a link of, with a difference counted as a sum.
fn chain_of(draft: &Draft, value: Value) -> Option<Binary> {
    match *draft.op(value) {
        _ if !draft.is_from_pool(value) => None,
        Op::Binary(Binary::Add | Binary::Subtract, ..) => Some(Binary::Add),
        Op::Binary(extreme @ (Binary::Min | Binary::Max), ..) => Some(extreme),
        _ => None,
    }
}

pub fn by_stage(draft: &mut Draft) {
    let is_inner = inner_links(draft);
    for item in draft.take_items() {
        let last_link = item.value().filter(|value| !is_inner[value.index()]);
        match last_link.and_then(|value| Some((value, chain_of(draft, value)?))) {
            Some((value, chain)) => {
                let op = regrouped(draft, value, chain, &is_inner);
                draft.put_as(value, op, item.stage);
            }
            None => draft.put(item),
        }
    }
}

/// For each node, whether only the next link of its own chain reads it.
fn inner_links(draft: &Draft) -> Vec<bool> {
    let mut readers = vec![0u32; draft.nodes.len()];
    let reads = draft.items.iter().flat_map(|item| draft.reads(item));
    for read in reads.chain(draft.outputs.iter().copied()) {
        readers[read.index()] += 1;
    }
    let mut is_inner = vec![false; draft.nodes.len()];
    for value in draft.values() {
        if let chain @ Some(_) = chain_of(draft, value) {
            for operand in draft.op(value).operands() {
                is_inner[operand.index()] =
                    readers[operand.index()] == 1 && chain_of(draft, operand) == chain;
            }
        }
    }
    is_inner
}

/// Makes every link but the last, and gives that one.
fn regrouped(draft: &mut Draft, value: Value, chain: Binary, is_inner: &[bool]) -> Op {
    // Each term, with whether it is taken away.
    let (mut terms, mut waiting) = (Vec::new(), vec![(value, false)]);
    while let Some((link, is_taken)) = waiting.pop() {
        match *draft.op(link) {
            Op::Binary(binary, a, b) if link == value || is_inner[link.index()] => {
                waiting.extend([(b, is_taken != (binary == Binary::Subtract)), (a, is_taken)]);
            }
            _ => terms.push((link, is_taken)),
        }
    }
    if terms.len() == 2 {
        return draft.op(value).clone();
    }
    if !terms.is_sorted_by_key(|&(term, _)| draft.stage(term)) {
        terms.sort_by_key(|&(term, _)| draft.stage(term));
        draft.done.push(Rewrite::Regrouped);
    }
    if terms[0].1 {
        terms.insert(0, (draft.constant(0), false));
    }
    let operator = |is_taken| if is_taken { Binary::Subtract } else { chain };
    let (last, is_taken) = terms.pop().expect("a chain has terms");
    let others = (terms[1..].iter()).fold(terms[0].0, |so_far, &(term, is_taken)| {
        draft.binary(operator(is_taken), so_far, term)
    });
    Op::Binary(operator(is_taken), others, last)
}
