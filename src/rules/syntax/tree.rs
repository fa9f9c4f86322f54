//! Rule text as it was written. Chains are flat lists, so that only nesting makes the tree deep.

use crate::scenario::{Name, Span};

#[derive(Debug)]
pub struct Phrase {
    pub place: Span,
    pub shape: Shape,
}

#[derive(Debug)]
pub enum Shape {
    Number(i64),
    Name(Name),
    Quoted(Name),
    Dice {
        count: Option<Box<Phrase>>,
        faces: Box<Phrase>,
    },
    Negate(Box<Phrase>),
    Not(Box<Phrase>),
    /// From left to right. One chain holds only `+` and `-`, or only `*` and `/`.
    Arithmetic(Box<Phrase>, Vec<(Operator, Phrase)>),
    Compare(Comparison, Box<[Phrase; 2]>),
    /// `E in low..high`
    Within(Box<[Phrase; 3]>),
    Logic(Logic, Vec<Phrase>),
    /// `A if C else B if D else E`, as (condition, value) pairs and the last value.
    Choice(Vec<(Phrase, Phrase)>, Box<Phrase>),
    Index(Box<[Phrase; 2]>),
    Dot(Box<Phrase>, Name),
    Call(Name, Vec<Phrase>),
    /// `function(value for item in list)`
    Over {
        function: Name,
        value: Box<Phrase>,
        item: Name,
        list: Box<ListPhrase>,
    },
}

#[derive(Debug)]
pub enum ListPhrase {
    Range(Phrase, Phrase),
    Named(Phrase),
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
        indexes: Vec<Phrase>,
        how: Assign,
        value: Phrase,
    },
    If(Vec<(Phrase, Vec<Statement>)>, Vec<Statement>),
    Repeat(Phrase, Vec<Statement>),
    RepeatUntil(Phrase, Vec<Statement>),
    For {
        item: Name,
        list: Box<ListPhrase>,
        by: Option<Phrase>,
        body: Vec<Statement>,
    },
    Stop(Span),
    Call(Name, Vec<Phrase>),
}

/// What stands at a place, on one line and cut short, for quoting in a message.
pub fn written(place: &Span) -> String {
    const LONGEST: usize = 50;
    let text = place
        .source
        .text
        .get(place.range.clone())
        .unwrap_or_default();
    let start: String = text.chars().take(4 * LONGEST).collect();
    let line = start
        .replace("\\\"", "\"")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    match line.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}...", &line[..cut]),
        None => line,
    }
}
