//! Rule text once every name has a meaning.

use super::symbols::Symbol;
use crate::rules::code::Per;
use crate::rules::syntax::ast::{Assign, Comparison, Logic, Operator};
use crate::scenario::{Name, Span};

#[derive(Debug)]
pub struct Expr {
    /// Counts the expressions of a case.
    pub id: usize,
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Debug)]
pub enum ExprKind {
    /// Stands in after a mistake, and suits every use, so that one mistake gives one message.
    Unknown,
    Number(i64),
    YesNo(bool),
    Word(Symbol),
    Parameter(usize),
    /// A variable, or one of its cells.
    Variable(usize, Option<Box<Expr>>),
    /// The variable of a loop or list.
    Item(usize),
    Table(usize),
    /// A look-up, a die of a kept throw, or `card[ZONE]`.
    Index(Box<[Expr; 2]>),
    Attribute(Box<Expr>, Name),
    Deck(usize, DeckCount),
    Turn,
    Turns,
    UnitCount,
    /// For one zone, or for the side.
    Tally(Tally, Option<Box<Expr>>),
    Measure(MeasureName, Option<Box<Expr>>),
    /// The count and the faces.
    Dice(Box<[Expr; 2]>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Never holds `/`.
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Compare(Comparison, Box<[Expr; 2]>),
    Within(Box<[Expr; 3]>),
    Logic(Logic, Vec<Expr>),
    Conditional(Vec<(Expr, Expr)>, Box<Expr>),
    Call(Function, Vec<Expr>),
    Aggregate(Aggregator, Box<ForClause>, Box<Expr>),
    Draw(usize),
    /// The deck, the loop variable and the worth of a card.
    Play(usize, usize, Box<Expr>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DeckCount {
    Hand,
    Size,
    Remaining,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tally {
    Orders,
    Used,
    Stall,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum MeasureName {
    Wasted,
    TotalUsed,
    Stalls,
    LongestStall,
    Drought,
    WorstDrought,
    /// By its place among the case's measures.
    Own(usize),
}

pub const BUILT_IN_MEASURES: [(&str, MeasureName); 6] = [
    ("wasted", MeasureName::Wasted),
    ("total_used", MeasureName::TotalUsed),
    ("stalls", MeasureName::Stalls),
    ("longest_stall", MeasureName::LongestStall),
    ("drought", MeasureName::Drought),
    ("worst_drought", MeasureName::WorstDrought),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Min,
    Max,
    Abs,
    Clamp,
    Distance,
    Toward,
    /// The arguments are the two sides of the `/`.
    RoundDown,
    RoundUp,
    /// The argument is a comparison with dice or a throw on one side.
    CountDice,
    /// The last argument is dice or a throw; one before it says how many to add up.
    Highest,
    Lowest,
    SumDice,
    Roll,
    Total,
    Longest,
    First,
    Last,
}

impl Function {
    pub fn spans_the_game(self) -> bool {
        matches!(self, Self::Total | Self::Longest | Self::First | Self::Last)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aggregator {
    Sum,
    Min,
    Max,
    Count,
    Any,
    All,
    Best,
}

/// `for item in list`
#[derive(Debug)]
pub struct ForClause {
    pub item: usize,
    pub list: List,
    pub span: Span,
}

#[derive(Debug)]
pub enum List {
    Zones,
    Units,
    UnitsOf(Expr),
    Range(Expr, Expr),
}

#[derive(Debug)]
pub enum Statement {
    Assign {
        target: Target,
        span: Span,
        how: Assign,
        value: Expr,
    },
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    Repeat(Expr, Vec<Statement>),
    RepeatUntil(Expr, Vec<Statement>),
    For {
        each: ForClause,
        by: Option<Expr>,
        body: Vec<Statement>,
    },
    Stop,
    Shuffle(usize),
    Remove(usize, Expr),
}

#[derive(Debug)]
pub enum Target {
    Variable(usize, Option<Expr>),
    Orders(Expr),
    Results(Box<[Expr; 2]>),
}

#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    /// Empty until a use, or its value in `[state]`, tells.
    pub has_cells: Option<bool>,
    /// Its place in the case's `[state]`.
    pub state: Option<usize>,
}

#[derive(Debug)]
pub struct MeasureRule {
    pub value: Expr,
    /// What a share is divided by.
    pub over: Option<Expr>,
    pub per: Per,
    pub is_constant: bool,
    /// The loop variable that stands for `zone`, in a measure that is taken once per zone.
    pub zone_item: Option<usize>,
}

impl List {
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Zones | Self::Units => Vec::new(),
            Self::UnitsOf(zone) => vec![zone],
            Self::Range(low, high) => vec![low, high],
        }
    }
}

impl Expr {
    pub fn parts(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Unknown
            | ExprKind::Number(_)
            | ExprKind::YesNo(_)
            | ExprKind::Word(_)
            | ExprKind::Parameter(_) => Vec::new(),
            ExprKind::Item(_) | ExprKind::Table(_) | ExprKind::Deck(..) | ExprKind::Draw(_) => {
                Vec::new()
            }
            ExprKind::Turn | ExprKind::Turns | ExprKind::UnitCount => Vec::new(),
            ExprKind::Variable(_, index)
            | ExprKind::Tally(_, index)
            | ExprKind::Measure(_, index) => index.as_deref().into_iter().collect(),
            ExprKind::Attribute(part, _)
            | ExprKind::Negate(part)
            | ExprKind::Not(part)
            | ExprKind::Play(_, _, part) => vec![part],
            ExprKind::Index(parts) | ExprKind::Dice(parts) | ExprKind::Compare(_, parts) => {
                parts.iter().collect()
            }
            ExprKind::Within(parts) => parts.iter().collect(),
            ExprKind::Logic(_, parts) | ExprKind::Call(_, parts) => parts.iter().collect(),
            ExprKind::Arithmetic(first, rest) => [&**first]
                .into_iter()
                .chain(rest.iter().map(|(_, term)| term))
                .collect(),
            ExprKind::Conditional(arms, last) => arms
                .iter()
                .flat_map(|(condition, value)| [condition, value])
                .chain([&**last])
                .collect(),
            ExprKind::Aggregate(_, each, value) => {
                each.list.parts().into_iter().chain([&**value]).collect()
            }
        }
    }

    /// Visits this expression, then all inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.parts().into_iter().for_each(|part| part.walk(visit));
    }

    pub fn find(&self, wanted: &impl Fn(&Expr) -> bool) -> Option<&Expr> {
        if wanted(self) {
            Some(self)
        } else {
            self.parts().into_iter().find_map(|part| part.find(wanted))
        }
    }

    pub fn rolls_dice(&self) -> bool {
        matches!(
            self.kind,
            ExprKind::Dice(_) | ExprKind::Aggregate(Aggregator::Best, ..)
        )
    }

    /// Whether this expression itself, apart from those inside it, reads what changes in play.
    pub fn changes_in_play(&self) -> bool {
        self.rolls_dice()
            || matches!(
                self.kind,
                ExprKind::Variable(..)
                    | ExprKind::Turn
                    | ExprKind::Tally(..)
                    | ExprKind::Measure(..)
                    | ExprKind::Deck(_, DeckCount::Size | DeckCount::Remaining)
            )
    }
}

impl Statement {
    /// The expressions of this statement, apart from those of its blocks.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Assign { target, value, .. } => match target {
                Target::Variable(_, index) => index.iter().chain([value]).collect(),
                Target::Orders(zone) => vec![zone, value],
                Target::Results(indexes) => indexes.iter().chain([value]).collect(),
            },
            Self::If(branches, _) => branches.iter().map(|(condition, _)| condition).collect(),
            Self::Repeat(part, _) | Self::RepeatUntil(part, _) | Self::Remove(_, part) => {
                vec![part]
            }
            Self::For { each, by, .. } => each.list.parts().into_iter().chain(by).collect(),
            Self::Stop | Self::Shuffle(_) => Vec::new(),
        }
    }

    /// Visits this statement, then all in its blocks.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        visit(self);
        match self {
            Self::If(branches, otherwise) => {
                let blocks = branches.iter().map(|(_, block)| block).chain([otherwise]);
                blocks.flatten().for_each(|statement| statement.walk(visit));
            }
            Self::Repeat(_, body) | Self::RepeatUntil(_, body) | Self::For { body, .. } => {
                body.iter().for_each(|statement| statement.walk(visit));
            }
            Self::Assign { .. } | Self::Stop | Self::Shuffle(_) | Self::Remove(..) => {}
        }
    }
}
