//! The high-level intermediate representation: the syntax tree once every name has a meaning.

use super::ids::{
    DeckId, ExprId, ItemId, MeasureId, ParameterId, SideId, StateId, TableId, VariableId,
};
use super::symbols::Symbol;
use crate::rules::code::Per;
use crate::rules::syntax::ast::{Assign, Comparison, Logic, Operator};
use crate::scenario::{Name, Question, Span, Step};

#[derive(Debug)]
pub struct Expr {
    pub id: ExprId,
    /// Whose zones, orders, units and hand it reads.
    pub side: SideId,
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
    /// `orders`, `used`, `stall` or `standing`, for one zone or for the side.
    Tally {
        tally: Tally,
        zone: Option<Box<Expr>>,
    },
    /// For a zone, a unit, or else the side.
    Lost(Option<Box<Expr>>),
    /// `S.NAME`, where S can be more than one side.
    OfSide(Box<OfSide<Expr>>),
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
    /// Only ever the whole value that an `=` gives a variable. Its span is just `choose(...)`.
    Choose(Box<Options>),
}

/// What a `choose` offers. No part of it is left to chance.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "it is always in a box")]
pub enum Options {
    /// The items that meet the condition.
    List {
        clause: ForClause,
        condition: Option<Expr>,
    },
    /// Two or more, of one kind.
    Values(Vec<Expr>),
    Hand(DeckId),
}

/// Something as whichever side `side` is has it.
#[derive(Debug)]
pub struct OfSide<T> {
    pub side: Expr,
    pub name: Name,
    /// One for each side that has it.
    pub cases: Vec<(SideId, T)>,
}

impl<T> OfSide<T> {
    pub fn case(&self, side: SideId) -> Option<&T> {
        let found = self.cases.iter().find(|(own, _)| *own == side);
        found.map(|(_, case)| case)
    }
}

#[derive(Debug)]
pub struct Dice {
    pub count: Expr,
    /// A number, or a table that lists them.
    pub faces: Expr,
    /// Whether a die that shows its highest face is rolled again, and added to.
    pub explodes: bool,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tally {
    Orders,
    Used,
    Stall,
    Standing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum MeasureName {
    Wasted,
    TotalUsed,
    Stalls,
    LongestStall,
    Drought,
    WorstDrought,
    Length,
    OutOfTurns,
    Wins,
    Drawn,
    /// One of the file's.
    Own(MeasureId),
}

impl MeasureName {
    pub fn per(self, own: &[MeasureRule]) -> Per {
        match self {
            Self::Wasted => Per::Turn,
            Self::Own(measure) => own[measure.0].per,
            Self::TotalUsed
            | Self::Stalls
            | Self::LongestStall
            | Self::Drought
            | Self::WorstDrought
            | Self::Length
            | Self::OutOfTurns
            | Self::Wins
            | Self::Drawn => Per::Game,
        }
    }
}

pub const BUILT_IN_MEASURES: [(&str, MeasureName); 6] = [
    ("wasted", MeasureName::Wasted),
    ("total_used", MeasureName::TotalUsed),
    ("stalls", MeasureName::Stalls),
    ("longest_stall", MeasureName::LongestStall),
    ("drought", MeasureName::Drought),
    ("worst_drought", MeasureName::WorstDrought),
];

/// Those of a file whose games can end. A file's own measure replaces one of its name.
pub const ENDING_MEASURES: [(&str, MeasureName); 4] = [
    ("length", MeasureName::Length),
    ("out_of_turns", MeasureName::OutOfTurns),
    ("wins", MeasureName::Wins),
    ("drawn", MeasureName::Drawn),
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
    /// Each argument is dice.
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
    /// The loop variable as written. `choose(LIST)` has none.
    pub name: Option<Name>,
    pub list: List,
    /// Of the list alone.
    pub span: Span,
    /// Whether it passes over units that are lost, and so changes in play.
    pub skips_lost: bool,
}

impl ForClause {
    pub fn new(item: ItemId, name: Option<Name>, list: List, span: Span) -> Self {
        Self {
            item,
            name,
            list,
            span,
            skips_lost: false,
        }
    }
}

#[derive(Debug)]
pub enum List {
    Zones(SideId),
    Units(SideId),
    UnitsOf(SideId, Expr),
    Sides,
    Range {
        low: Expr,
        high: Expr,
    },
    /// The dice of a kept throw, from the highest.
    Throw(Expr),
    OfSide(Box<OfSide<List>>),
}

#[derive(Debug)]
pub enum Statement {
    Assign {
        target: Target,
        /// The name alone.
        span: Span,
        /// All that stands before the `=`, with any side and cell.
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
    EndGame,
    Win(Expr),
    /// With no `step`, the side does them all.
    Act {
        side: Expr,
        step: Option<Name>,
    },
    Skip(Expr),
    /// `target` is one of this side's zones, or a unit of any side.
    Lose {
        side: SideId,
        target: Expr,
        count: Option<Expr>,
    },
    OfSide(Box<OfSide<Statement>>),
}

#[derive(Debug)]
pub struct StepRule<'a> {
    pub side: SideId,
    pub stated: &'a Step,
    pub body: Vec<Statement>,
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
    pub side: SideId,
    /// `None` until a use, or its value in `[state]`, tells.
    pub has_cells: Option<bool>,
    /// `None` if it starts each turn afresh.
    pub state: Option<StateId>,
}

#[derive(Debug)]
pub struct MeasureRule<'a> {
    pub side: SideId,
    pub question: &'a Question,
    pub value: Expr,
    /// What a share is divided by.
    pub over: Option<Expr>,
    pub per: Per,
    pub is_constant: bool,
    /// The loop variable that stands for `zone`, in a measure that is taken once per zone.
    pub zone_item: Option<ItemId>,
}
