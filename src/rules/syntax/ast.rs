//! Rule text as it was written. Chains are flat lists, so that only nesting makes the tree deep.

use crate::scenario::{Name, Span};

#[derive(Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Debug)]
pub enum ExprKind {
    Number(i64),
    Name(Name),
    Quoted(Name),
    Dice {
        count: Option<Box<Expr>>,
        faces: Box<Expr>,
    },
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// From left to right. One chain holds only `+` and `-`, or only `*` and `/`.
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Compare(Comparison, Box<[Expr; 2]>),
    /// `E in low..high`
    Within(Box<[Expr; 3]>),
    Logic(Logic, Vec<Expr>),
    /// `A if C else B if D else E`, as (condition, value) pairs and the last value.
    Conditional(Vec<(Expr, Expr)>, Box<Expr>),
    Index(Box<[Expr; 2]>),
    Dot(Box<Expr>, Name),
    Call(Name, Vec<Expr>),
    /// `function(value for item in list)`
    Aggregate {
        function: Name,
        value: Box<Expr>,
        item: Name,
        list: Box<List>,
    },
}

#[derive(Debug)]
pub enum List {
    Range(Expr, Expr),
    Named(Expr),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Slash,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Assign {
    Set,
    Add,
    Subtract,
}

#[derive(Debug)]
pub enum Statement {
    Assign {
        name: Name,
        indexes: Vec<Expr>,
        how: Assign,
        value: Expr,
    },
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    Repeat(Expr, Vec<Statement>),
    RepeatUntil(Expr, Vec<Statement>),
    For {
        item: Name,
        list: Box<List>,
        by: Option<Expr>,
        body: Vec<Statement>,
    },
    Stop(Span),
    Call(Name, Vec<Expr>),
}
