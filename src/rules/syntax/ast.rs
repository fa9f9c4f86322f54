//! The abstract syntax tree: rule text as it was written.
//!
//! Chains of operators are flat lists, so that only nesting makes the tree deep.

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
        explodes: bool,
    },
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// From left to right. One chain holds only `+` and `-`, or only `*` and `/`.
    Arithmetic {
        first: Box<Expr>,
        rest: Vec<Term>,
    },
    Compare {
        comparison: Comparison,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `value in low..high`
    Within {
        value: Box<Expr>,
        low: Box<Expr>,
        high: Box<Expr>,
    },
    /// A chain of `and`, or one of `or`.
    Logic {
        logic: Logic,
        operands: Vec<Expr>,
    },
    /// `A if C else B if D else E`
    Conditional {
        arms: Vec<Arm>,
        otherwise: Box<Expr>,
    },
    /// `base[index]`
    Index {
        base: Box<Expr>,
        index: Box<Expr>,
    },
    /// `base.field`
    Field {
        base: Box<Expr>,
        field: Name,
    },
    Call {
        function: Name,
        arguments: Vec<Expr>,
    },
    /// `function(value for item in list)`
    Aggregate {
        function: Name,
        value: Box<Expr>,
        item: Name,
        list: Box<List>,
    },
    Choose(Box<Options>),
}

/// What stands in the brackets of `choose`.
#[derive(Debug)]
pub enum Options {
    /// A range or one lone value, which should be a list or a deck.
    All(List),
    /// `condition for item in list`
    Meeting {
        condition: Expr,
        item: Name,
        list: Box<List>,
    },
    /// Two or more.
    Values(Vec<Expr>),
}

/// An operator and its right operand.
#[derive(Debug)]
pub struct Term {
    pub operator: Operator,
    pub value: Expr,
    /// The chain up to and including this term, with any brackets.
    pub span_so_far: Span,
}

/// `value if condition`
#[derive(Debug)]
pub struct Arm {
    pub condition: Expr,
    pub value: Expr,
}

/// `if condition { body }`
#[derive(Debug)]
pub struct Branch {
    pub condition: Expr,
    pub body: Vec<Statement>,
}

/// What follows `for NAME in`.
#[derive(Debug)]
pub enum List {
    Range {
        low: Expr,
        high: Expr,
        span: Span,
    },
    /// Such as `zones`, `ZONE.units` or a kept throw, if it is a list at all.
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
        /// The `S` of `S.name = ...`.
        side: Option<Expr>,
        name: Name,
        indexes: Vec<Expr>,
        /// All that stands before the `=`.
        target_span: Span,
        how: Assign,
        value: Expr,
    },
    If {
        branches: Vec<Branch>,
        otherwise: Vec<Statement>,
    },
    Repeat {
        count: Expr,
        body: Vec<Statement>,
    },
    RepeatUntil {
        condition: Expr,
        body: Vec<Statement>,
    },
    For {
        item: Name,
        list: Box<List>,
        by: Option<Expr>,
        body: Vec<Statement>,
    },
    Stop(Span),
    EndGame(Span),
    /// `shuffle(DECK)`, or `S.lose(ZONE)`
    Call {
        side: Option<Expr>,
        function: Name,
        arguments: Vec<Expr>,
    },
}

impl Statement {
    /// Visits this statement, then all in its blocks.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        visit(self);
        let blocks: Vec<&Vec<Statement>> = match self {
            Self::If {
                branches,
                otherwise,
            } => branches
                .iter()
                .map(|branch| &branch.body)
                .chain([otherwise])
                .collect(),
            Self::Repeat { body, .. } | Self::RepeatUntil { body, .. } | Self::For { body, .. } => {
                vec![body]
            }
            Self::Assign { .. } | Self::Stop(_) | Self::EndGame(_) | Self::Call { .. } => {
                Vec::new()
            }
        };
        for statement in blocks.into_iter().flatten() {
            statement.walk(visit);
        }
    }
}
