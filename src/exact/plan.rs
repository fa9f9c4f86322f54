//! A plan: the steps that take a table through one turn, or through one pass of a loop.

use std::sync::Arc;

use super::binomial::Binomial;
use crate::rules::code::{Binary, Bounds};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Column(usize),
    Constant(i64),
}

#[derive(Debug)]
pub struct Plan {
    pub width: usize,
    /// The column that each input goes to, if it is read.
    pub inputs: Vec<Option<usize>>,
    pub steps: Vec<Step>,
    pub outputs: Vec<Operand>,
}

#[derive(Debug)]
pub enum Step {
    Work { into: usize, formula: Formula },
    Merge(Vec<usize>),
    Roll(Roll),
    Binomial(Binomial),
    Loop(LoopPlan),
    Check { failed: Operand, fault: usize },
}

#[derive(Debug)]
pub enum Formula {
    Binary(Binary, Operand, Operand),
    Select(Operand, Operand, Operand),
    Lookup {
        index: Operand,
        first: i64,
        entries: Arc<[i64]>,
    },
}

#[derive(Debug)]
pub struct Roll {
    pub into: usize,
    pub faces: Operand,
    pub when: Operand,
    /// If the roll is only compared or looked up: the faces after which that can come out
    /// differently, each as an operand plus a number. One row then stands for a run of faces.
    pub cuts: Option<Vec<(Operand, i64)>>,
    /// The columns that are read later.
    pub kept: Vec<usize>,
}

/// A loop. Its table holds the carried values, then whatever else is read in it or after it.
#[derive(Debug)]
pub struct LoopPlan {
    pub entry: Vec<Operand>,
    /// The bounds of the carried values.
    pub bounds: Vec<Bounds>,
    pub active: usize,
    pub body: Plan,
    /// What is read afterwards: a column of the loop's table, and the column outside that gets it.
    pub exits: Vec<(usize, usize)>,
    /// If it reads nothing from outside, it is run once for all rows, and these columns ride past it.
    pub bystanders: Option<Vec<usize>>,
    pub open_ended: bool,
    pub too_long: Option<usize>,
}
