//! Small passes over a list of steps.

use crate::simulate::machine::MOST_DICE_AT_ONCE;
use crate::simulate::step::{ArrayStep, Step};

/// For each column, whether it is carried round a loop. Only those are written twice.
pub fn carried(steps: &mut [Step], columns: usize) -> Vec<bool> {
    let (mut written, mut carried) = (vec![false; columns], vec![false; columns]);
    for step in steps {
        step.writes(|out| {
            carried[out.index()] = std::mem::replace(&mut written[out.index()], true)
        });
    }
    carried
}

/// Drops the steps whose result is never read.
pub fn drop_unread(steps: &mut Vec<Step>, columns: usize) {
    // A carried column may be read above its last write.
    let mut needed = carried(steps, columns);
    steps.reverse();
    steps.retain_mut(|step| {
        let mut keep = true;
        step.writes(|out| keep = needed[out.index()]);
        // A draw also changes its array.
        keep |= matches!(step, Step::Array(_, ArrayStep::Draw { .. }));
        if keep {
            step.reads(|column| needed[column.index()] = true);
        }
        keep
    });
    steps.reverse();
}

/// Rolls small dice together with those before them, from the same random bits.
pub fn share_random_bits(steps: &mut Vec<Step>) {
    /// With more outcomes than this, too many of the 16-bit draws have to be thrown back.
    const MOST_OUTCOMES: u64 = 256;
    let mut latest_roll = None;
    for step in std::mem::take(steps) {
        match &step {
            Step::Roll(dice) => {
                if let Some(Step::Roll(earlier)) = latest_roll.map(|at| &mut steps[at])
                    && earlier.len() + dice.len() <= MOST_DICE_AT_ONCE
                    && earlier
                        .iter()
                        .chain(dice)
                        .map(|&(_, faces)| u64::from(faces))
                        .product::<u64>()
                        <= MOST_OUTCOMES
                {
                    earlier.extend(dice);
                    continue;
                }
                latest_roll = Some(steps.len());
            }
            Step::EachTurn | Step::While { .. } | Step::Repeat { .. } => latest_roll = None,
            _ => {}
        }
        steps.push(step);
    }
}

/// Tells the two ends of each loop where the other is.
pub fn link_loops(steps: &mut [Step]) {
    let mut open = Vec::new();
    for at in 0..steps.len() {
        match steps[at] {
            Step::EachTurn | Step::While { .. } => open.push(at),
            Step::Repeat { .. } => {
                let start = open.pop().expect("a loop opens before it closes");
                steps[at] = Step::Repeat { start };
                if let Step::While { end, .. } = &mut steps[start] {
                    *end = at;
                }
            }
            _ => {}
        }
    }
}
