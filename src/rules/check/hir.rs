//! The high-level intermediate representation: the syntax tree once every name has a meaning.

use smallvec::{SmallVec, smallvec};

use super::ids::{
    DeckId, ExprId, ItemId, MeasureId, ParameterId, SideId, StateId, TableId, VariableId,
};
use super::symbols::Symbol;
use crate::rules::code::Per;
use crate::rules::syntax::ast::{Assign, Comparison, Logic, Operator};
use crate::scenario::{Name, Question, Span, Step};

/// The expressions that stand directly inside something. There are seldom many.
pub type Parts<'a> = SmallVec<[&'a Expr; 4]>;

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

impl Options {
    pub fn parts(&self) -> Parts<'_> {
        match self {
            Self::List { clause, condition } => {
                clause.list.parts().into_iter().chain(condition).collect()
            }
            Self::Values(values) => values.iter().collect(),
            Self::Hand(_) => Parts::new(),
        }
    }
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

impl List {
    pub fn parts(&self) -> Parts<'_> {
        match self {
            Self::Zones(_) | Self::Units(_) | Self::Sides => Parts::new(),
            Self::UnitsOf(_, part) | Self::Throw(part) => smallvec![part],
            Self::OfSide(of) => {
                let cases = of.cases.iter().flat_map(|(_, list)| list.parts());
                [&of.side].into_iter().chain(cases).collect()
            }
            Self::Range { low, high } => smallvec![low, high],
        }
    }

    pub fn is_of_units(&self) -> bool {
        match self {
            Self::Units(_) | Self::UnitsOf(..) => true,
            Self::OfSide(of) => of.cases.iter().any(|(_, list)| list.is_of_units()),
            Self::Zones(_) | Self::Sides | Self::Range { .. } | Self::Throw(_) => false,
        }
    }
}

impl Expr {
    pub fn parts(&self) -> Parts<'_> {
        match &self.kind {
            ExprKind::Unknown
            | ExprKind::Number(_)
            | ExprKind::YesNo(_)
            | ExprKind::Word(_)
            | ExprKind::Parameter(_) => Parts::new(),
            ExprKind::Item(_) | ExprKind::Table(_) | ExprKind::Deck { .. } | ExprKind::Draw(_) => {
                Parts::new()
            }
            ExprKind::Turn | ExprKind::Turns | ExprKind::UnitCount => Parts::new(),
            ExprKind::OfSide(of) => {
                let cases = of.cases.iter().map(|(_, case)| case);
                [&of.side].into_iter().chain(cases).collect()
            }
            ExprKind::Variable { cell: index, .. }
            | ExprKind::Lost(index)
            | ExprKind::Tally { zone: index, .. }
            | ExprKind::Measure { zone: index, .. } => index.as_deref().into_iter().collect(),
            ExprKind::Attribute { owner: part, .. }
            | ExprKind::Negate(part)
            | ExprKind::Not(part)
            | ExprKind::Play { score: part, .. } => smallvec![&**part],
            ExprKind::Index { base, index } => smallvec![&**base, &**index],
            ExprKind::Choose(options) => options.parts(),
            ExprKind::Dice(dice) => smallvec![&dice.count, &dice.faces],
            ExprKind::Compare { left, right, .. } => smallvec![&**left, &**right],
            ExprKind::Within { value, low, high } => smallvec![&**value, &**low, &**high],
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
            || matches!(&self.kind, ExprKind::Aggregate { clause, .. } if clause.skips_lost)
            || matches!(
                self.kind,
                ExprKind::Variable { .. }
                    | ExprKind::Lost(_)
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
    pub fn parts(&self) -> Parts<'_> {
        match self {
            Self::Assign { target, value, .. } => match target {
                Target::Variable { cell: index, .. } => index.iter().chain([value]).collect(),
                Target::Orders { zone } => smallvec![zone, value],
                Target::Results { zone, outcome } => smallvec![zone, outcome, value],
            },
            Self::If { branches, .. } => branches.iter().map(|branch| &branch.condition).collect(),
            Self::Repeat { count, .. } => smallvec![count],
            Self::RepeatUntil { condition, .. } => smallvec![condition],
            Self::Remove { card, .. } => smallvec![card],
            Self::For { clause, by, .. } => clause.list.parts().into_iter().chain(by).collect(),
            Self::Win(side) | Self::Skip(side) | Self::Act { side, .. } => smallvec![side],
            Self::Lose { target, count, .. } => [target].into_iter().chain(count).collect(),
            Self::OfSide(of) => smallvec![&of.side],
            Self::Stop | Self::Shuffle(_) | Self::EndGame => Parts::new(),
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
            Self::OfSide(of) => {
                for (_, statement) in &of.cases {
                    statement.walk(visit);
                }
            }
            _ => {}
        }
    }
}
