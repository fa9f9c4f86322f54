//! The high-level intermediate representation: the syntax tree once every name has a meaning.

use super::ids::{DeckId, ExprId, ItemId, MeasureId, ParameterId, StateId, TableId, VariableId};
use super::symbols::Symbol;
use crate::rules::code::Per;
use crate::rules::syntax::ast::{Assign, Comparison, Logic, Operator};
use crate::scenario::{Name, Span};

#[derive(Debug)]
pub struct Expr {
    pub id: ExprId,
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
    Parameter(ParameterId),
    /// A variable, or one of its cells.
    Variable {
        variable: VariableId,
        cell: Option<Box<Expr>>,
    },
    /// The variable of a loop or list.
    Item(ItemId),
    Table(TableId),
    /// A look-up, a die of a kept throw, or `card[ZONE]`.
    Index {
        base: Box<Expr>,
        index: Box<Expr>,
    },
    /// `unit.rating`
    Attribute {
        owner: Box<Expr>,
        name: Name,
    },
    /// `deck.remaining`
    Deck {
        deck: DeckId,
        count: DeckCount,
    },
    Turn,
    Turns,
    /// `units`, as a number.
    UnitCount,
    /// `orders`, `used` or `stall`, for one zone or for the side.
    Tally {
        tally: Tally,
        zone: Option<Box<Expr>>,
    },
    /// Another measure, as a measure reads it.
    Measure {
        measure: MeasureName,
        zone: Option<Box<Expr>>,
    },
    Dice(Box<Dice>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// From left to right. Never holds `/`.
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
    Logic {
        logic: Logic,
        operands: Vec<Expr>,
    },
    /// `A if C else B if D else E`
    Conditional {
        arms: Vec<Arm>,
        otherwise: Box<Expr>,
    },
    Call {
        function: Function,
        arguments: Vec<Expr>,
    },
    /// `sum(value for item in list)`
    Aggregate {
        aggregator: Aggregator,
        clause: Box<ForClause>,
        value: Box<Expr>,
    },
    Draw(DeckId),
    /// `play(score for item in deck)`
    Play {
        deck: DeckId,
        item: ItemId,
        score: Box<Expr>,
    },
}

#[derive(Debug)]
pub struct Dice {
    pub count: Expr,
    /// A number, or a table that lists them.
    pub faces: Expr,
}

/// An operator and its right operand.
#[derive(Debug)]
pub struct Term {
    pub operator: Operator,
    pub value: Expr,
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
    /// One of the file's.
    Own(MeasureId),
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
    pub item: ItemId,
    pub list: List,
    pub span: Span,
}

#[derive(Debug)]
pub enum List {
    Zones,
    Units,
    UnitsOf(Expr),
    Range { low: Expr, high: Expr },
}

#[derive(Debug)]
pub enum Statement {
    Assign {
        target: Target,
        span: Span,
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
        clause: ForClause,
        by: Option<Expr>,
        body: Vec<Statement>,
    },
    Stop,
    Shuffle(DeckId),
    Remove {
        deck: DeckId,
        card: Expr,
    },
}

#[derive(Debug)]
pub enum Target {
    Variable {
        variable: VariableId,
        cell: Option<Expr>,
    },
    Orders {
        zone: Expr,
    },
    Results {
        zone: Expr,
        outcome: Expr,
    },
}

#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    /// `None` until a use, or its value in `[state]`, tells.
    pub has_cells: Option<bool>,
    /// `None` if it starts each turn afresh.
    pub state: Option<StateId>,
}

#[derive(Debug)]
pub struct MeasureRule {
    pub value: Expr,
    /// What a share is divided by.
    pub over: Option<Expr>,
    pub per: Per,
    pub is_constant: bool,
    /// The loop variable that stands for `zone`, in a measure that is taken once per zone.
    pub zone_item: Option<ItemId>,
}

impl List {
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Zones | Self::Units => Vec::new(),
            Self::UnitsOf(zone) => vec![zone],
            Self::Range { low, high } => vec![low, high],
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
            ExprKind::Item(_) | ExprKind::Table(_) | ExprKind::Deck { .. } | ExprKind::Draw(_) => {
                Vec::new()
            }
            ExprKind::Turn | ExprKind::Turns | ExprKind::UnitCount => Vec::new(),
            ExprKind::Variable { cell: index, .. }
            | ExprKind::Tally { zone: index, .. }
            | ExprKind::Measure { zone: index, .. } => index.as_deref().into_iter().collect(),
            ExprKind::Attribute { owner: part, .. }
            | ExprKind::Negate(part)
            | ExprKind::Not(part)
            | ExprKind::Play { score: part, .. } => vec![part],
            ExprKind::Index { base, index } => vec![base, index],
            ExprKind::Dice(dice) => vec![&dice.count, &dice.faces],
            ExprKind::Compare { left, right, .. } => vec![left, right],
            ExprKind::Within { value, low, high } => vec![value, low, high],
            ExprKind::Logic {
                operands: parts, ..
            }
            | ExprKind::Call {
                arguments: parts, ..
            } => parts.iter().collect(),
            ExprKind::Arithmetic { first, rest } => [&**first]
                .into_iter()
                .chain(rest.iter().map(|term| &term.value))
                .collect(),
            ExprKind::Conditional { arms, otherwise } => arms
                .iter()
                .flat_map(|arm| [&arm.condition, &arm.value])
                .chain([&**otherwise])
                .collect(),
            ExprKind::Aggregate { clause, value, .. } => {
                clause.list.parts().into_iter().chain([&**value]).collect()
            }
        }
    }

    /// Visits this expression, then all inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        for part in self.parts() {
            part.walk(visit);
        }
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
            ExprKind::Dice(_)
                | ExprKind::Aggregate {
                    aggregator: Aggregator::Best,
                    ..
                }
        )
    }

    /// Whether this expression itself, apart from those inside it, reads what changes in play.
    pub fn changes_in_play(&self) -> bool {
        self.rolls_dice()
            || matches!(
                self.kind,
                ExprKind::Variable { .. }
                    | ExprKind::Turn
                    | ExprKind::Tally { .. }
                    | ExprKind::Measure { .. }
                    | ExprKind::Deck {
                        count: DeckCount::Size | DeckCount::Remaining,
                        ..
                    }
            )
    }
}

impl Statement {
    /// The expressions of this statement, apart from those of its blocks.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Assign { target, value, .. } => match target {
                Target::Variable { cell: index, .. } => index.iter().chain([value]).collect(),
                Target::Orders { zone } => vec![zone, value],
                Target::Results { zone, outcome } => vec![zone, outcome, value],
            },
            Self::If { branches, .. } => branches.iter().map(|branch| &branch.condition).collect(),
            Self::Repeat { count, .. } => vec![count],
            Self::RepeatUntil { condition, .. } => vec![condition],
            Self::Remove { card, .. } => vec![card],
            Self::For { clause, by, .. } => clause.list.parts().into_iter().chain(by).collect(),
            Self::Stop | Self::Shuffle(_) => Vec::new(),
        }
    }

    /// Visits this statement, then all in its blocks.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        visit(self);
        match self {
            Self::If {
                branches,
                otherwise,
            } => {
                let blocks = branches
                    .iter()
                    .map(|branch| &branch.body)
                    .chain([otherwise]);
                for statement in blocks.flatten() {
                    statement.walk(visit);
                }
            }
            Self::Repeat { body, .. } | Self::RepeatUntil { body, .. } | Self::For { body, .. } => {
                for statement in body {
                    statement.walk(visit);
                }
            }
            Self::Assign { .. } | Self::Stop | Self::Shuffle(_) | Self::Remove { .. } => {}
        }
    }
}
