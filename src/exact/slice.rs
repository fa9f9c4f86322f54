//! Program slicing: finds the part of the code that some values depend on.

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::{Meter, TooBig};
use crate::rules::code::{Carry, Code, Instruction, Op, Value};

/// Something that can end a run: a check, or a loop that may go on too long.
#[derive(Debug, Clone)]
pub struct FaultSite {
    /// `None` for a loop.
    pub failed: Option<Value>,
    /// The `active` of the innermost loop that holds the check, or of the loop itself.
    pub within: Option<Value>,
}

impl FaultSite {
    pub fn values(&self) -> impl Iterator<Item = Value> + use<> {
        self.failed.into_iter().chain(self.within)
    }
}

/// Code, with an index of its dependencies and of where it can fail.
pub struct Slicer<'a> {
    pub code: &'a Code,
    pub fault_sites: Vec<FaultSite>,
    /// Those of each node, padded with the node itself. They are far quicker to walk than the nodes.
    operands: Vec<[Value; 3]>,
    /// For a carried value: its first and next values, and the `active` of each loop that it needs.
    feeds: FxHashMap<Value, Vec<Value>>,
    /// For each node, whether it depends on a total, streak or peak.
    running: Vec<bool>,
}

impl<'a> Slicer<'a> {
    pub fn of(code: &'a Code) -> Self {
        let mut running = Vec::with_capacity(code.nodes.len());
        let mut operands = Vec::with_capacity(code.nodes.len());
        for (value, node) in (0..).map(Value).zip(&code.nodes) {
            let mut own = [value; 3];
            for (place, operand) in own.iter_mut().zip(node.op.operands()) {
                *place = operand;
            }
            operands.push(own);
            // A constant may come after the node that reads it.
            let reads_one = own.iter().any(|a| running.get(a.index()) == Some(&true));
            running.push(reads_one || matches!(node.op, Op::Running(..)));
        }
        let feeds = code
            .state
            .iter()
            .map(|carry| (carry.value, vec![carry.first, carry.next]))
            .collect();
        let mut slicer = Self {
            code,
            fault_sites: Vec::new(),
            operands,
            feeds,
            running,
        };
        slicer.index_block(&code.turn, None);
        slicer
    }

    /// Records the fault sites of a block, and what feeds the carried values of its loops.
    fn index_block(&mut self, block: &[Instruction], within: Option<Value>) {
        for instruction in block {
            match instruction {
                Instruction::Check { failed, .. } => self.fault_sites.push(FaultSite {
                    failed: Some(*failed),
                    within,
                }),
                Instruction::Loop(inner) => {
                    for carry in &inner.carries {
                        let feeds = [carry.first, carry.next, inner.active]
                            .into_iter()
                            .chain(within);
                        self.feeds.insert(carry.value, feeds.collect());
                    }
                    if inner.too_long.is_some() {
                        self.fault_sites.push(FaultSite {
                            failed: None,
                            within: Some(inner.active),
                        });
                    }
                    self.index_block(&inner.body, Some(inner.active));
                }
                Instruction::Work(_) | Instruction::Note { .. } => {}
            }
        }
    }

    pub fn ends(&self) -> Option<Value> {
        self.code.ending.map(|ending| ending.ends)
    }

    /// Whether a value depends on a total, streak or peak.
    pub fn is_running(&self, value: Value) -> bool {
        self.running[value.index()]
    }

    pub fn slice(
        &self,
        wanted: impl IntoIterator<Item = Value>,
        meter: &mut Meter,
    ) -> Result<Slice, TooBig> {
        // Every figure depends on when the game ends.
        self.walk(wanted.into_iter().chain(self.ends()).collect(), true, meter)
    }

    /// Only what the values depend on within a turn, whose state is given.
    pub fn within_a_turn(&self, wanted: &[Value], meter: &mut Meter) -> Result<Slice, TooBig> {
        self.walk(wanted.to_vec(), false, meter)
    }

    fn walk(
        &self,
        mut waiting: Vec<Value>,
        looks_back: bool,
        meter: &mut Meter,
    ) -> Result<Slice, TooBig> {
        let code = self.code;
        let given: FxHashSet<Value> = code
            .state
            .iter()
            .filter(|_| !looks_back)
            .map(|carry| carry.value)
            .collect();
        let mut needed = vec![false; code.nodes.len()];
        let mut values = Vec::new();

        while let Some(value) = waiting.pop() {
            if !std::mem::replace(&mut needed[value.index()], true) {
                values.push(value);
                let operands = self.operands[value.index()];
                if operands[0] != value {
                    waiting.extend(operands.into_iter().filter(|it| !needed[it.index()]));
                } else if !given.contains(&value) {
                    waiting.extend(self.sources(value));
                }
            }
        }
        meter.spend(
            values.len() + code.nodes.len() / 256 + code.state.len() / 16,
            16,
        )?;
        // Most of a large rule is quicker to pick out again than to sort.
        if values.len() > needed.len() / 8 {
            values.clear();
            values.extend(
                (0..)
                    .map(Value)
                    .zip(&needed)
                    .filter(|(_, is)| **is)
                    .map(|(value, _)| value),
            );
        } else {
            values.sort_unstable();
        }
        let state = code
            .state
            .iter()
            .filter(|carry| needed[carry.value.index()])
            .copied()
            .collect();
        Ok(Slice {
            needed,
            values,
            state,
        })
    }

    /// Every value that this one is made from, in this turn or pass or the one before.
    pub fn sources(&self, value: Value) -> impl Iterator<Item = Value> {
        let op = self.code.op(value);
        let feeds = matches!(op, Op::Carried)
            .then(|| self.feeds.get(&value))
            .flatten();
        op.operands().chain(feeds.into_iter().flatten().copied())
    }
}

/// The values that some others depend on, and the state among them.
pub struct Slice {
    needed: Vec<bool>,
    /// Rising, so operands come first.
    pub values: Vec<Value>,
    pub state: Vec<Carry>,
}

impl Slice {
    pub fn needs(&self, value: Value) -> bool {
        self.needed[value.index()]
    }

    /// The rolls and carried values, rising: what makes a slice hard.
    pub fn rolls_and_carries(&self, code: &Code) -> Vec<Value> {
        self.values
            .iter()
            .copied()
            .filter(|&value| matches!(code.op(value), Op::Roll { .. } | Op::Carried))
            .collect()
    }
}
