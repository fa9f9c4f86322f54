//! Code sinking: moves steps later, where they cost less. No step passes one that reads its result.

use rustc_hash::FxHashMap;

use super::tidy::carried;
use crate::simulate::step::{Column, Formula, Input, Step};

/// Moves work into a loop that runs once at most, such as a reshuffle, if nothing else needs it.
/// Such a loop is skipped in most turns.
pub fn into_rare_blocks(steps: &mut Vec<Step>, columns: usize) {
    #[derive(Clone, Copy, PartialEq)]
    enum ReadIn {
        Nothing,
        Only(usize),
        Several,
    }
    let (blocks, carried) = (blocks_of(steps), carried(steps, columns));
    // A loop runs once at most if its body sets its `active` to 0.
    let mut runs_once = vec![false; steps.len()];
    for (step, &block) in steps.iter().zip(&blocks) {
        if let (Step::Set(out, Formula::Copy(Input::Constant(0))), Step::While { active, .. }) =
            (step, &steps[block])
        {
            runs_once[block] |= out == active;
        }
    }
    // Going backwards, a step that is read only in such a loop moves into it. What that step reads
    // is then read in the loop too, so whole chains follow.
    let mut read_in = vec![ReadIn::Nothing; columns];
    let mut after: Vec<usize> = (0..steps.len()).collect();
    for (at, step) in steps.iter_mut().enumerate().rev() {
        let mut block = blocks[at];
        if let Some(out) = movable(step, &carried)
            && let ReadIn::Only(inner) = read_in[out.index()]
            && runs_once[inner]
            && inner > at
            && blocks[inner] == block
        {
            (after[at], block) = (inner, inner);
        }
        step.reads(|column| {
            let so_far = &mut read_in[column.index()];
            let alone = [ReadIn::Nothing, ReadIn::Only(block)].contains(so_far);
            *so_far = if alone {
                ReadIn::Only(block)
            } else {
                ReadIn::Several
            };
        });
    }
    reorder(steps, &after);
}

/// Holds back an update until the old value has been read for the last time, so that it can be
/// made in place. A deck needs this: the pile's old counts also say which card goes to the hand.
pub fn past_readers_of_the_old_value(steps: &mut Vec<Step>, columns: usize) {
    let (blocks, carried) = (blocks_of(steps), carried(steps, columns));
    // Going backwards, an update moves past the last reader of its base, if that comes before its
    // own first reader.
    let mut first_read = vec![usize::MAX; columns];
    let mut last_read_in_block = FxHashMap::default();
    let mut after: Vec<usize> = (0..steps.len()).collect();
    for (at, step) in steps.iter_mut().enumerate().rev() {
        let out = movable(step, &carried);
        if let (Some(out), Step::Set(_, Formula::Bump { base, .. })) = (out, &*step)
            && let Some(&last_read) = last_read_in_block.get(&(*base, blocks[at]))
            && last_read < first_read[out.index()]
        {
            after[at] = last_read;
        }
        step.reads(|column| {
            first_read[column.index()] = first_read[column.index()].min(after[at]);
            if out.is_some() {
                last_read_in_block
                    .entry((*column, blocks[at]))
                    .or_insert(at);
            }
        });
    }
    reorder(steps, &after);
}

/// The result of a step that rolls no dice and is not part of a loop's machinery.
fn movable(step: &Step, carried: &[bool]) -> Option<Column> {
    match *step {
        Step::Set(_, Formula::Roll { .. }) => None,
        Step::Set(out, _) if !carried[out.index()] => Some(out),
        _ => None,
    }
}

/// For each step, the index where the innermost loop around it opens.
fn blocks_of(steps: &[Step]) -> Vec<usize> {
    let mut open = Vec::new();
    let block_of = |(at, step): (usize, &Step)| {
        let block = open.last().copied().unwrap_or(0);
        match step {
            Step::EachTurn | Step::While { .. } => open.push(at),
            Step::Repeat { .. } => drop(open.pop()),
            _ => {}
        }
        block
    };
    steps.iter().enumerate().map(block_of).collect()
}

/// Puts each step straight after the index given for it. Those for one index keep their order.
fn reorder(steps: &mut Vec<Step>, after: &[usize]) {
    let mut placed: Vec<_> = steps
        .drain(..)
        .enumerate()
        .map(|(at, step)| ((after[at], after[at] != at), step))
        .collect();
    placed.sort_by_key(|&(position, _)| position);
    steps.extend(placed.into_iter().map(|(_, step)| step));
}
