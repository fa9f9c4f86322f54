//! Finds the values that are not a fresh draw in each turn.

use crate::rules::code::{Code, Instruction, Op};

/// For each value, whether it may depend on the turn's number or on an earlier turn.
pub fn remembers_earlier_turns(code: &Code) -> Vec<bool> {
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
