//! Walks over the `hir`, and answers the questions about it that need no types.

use smallvec::{SmallVec, smallvec};

use super::hir::{
    Aggregator, DeckCount, Expr, ExprKind, List, MeasureRule, Options, Statement, Target,
};
use super::ids::VariableId;
use crate::rules::code::Per;
use crate::rules::syntax::ast::Assign;

/// The expressions that stand directly inside something. There are seldom many.
pub type Parts<'a> = SmallVec<[&'a Expr; 4]>;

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

impl MeasureRule<'_> {
    /// Its value, or the two sides of its `/`.
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        [&self.value].into_iter().chain(&self.over)
    }
}

impl Expr {
    pub fn parts(&self) -> Parts<'_> {
        match &self.kind {
            ExprKind::Unknown
            | ExprKind::Number(_)
            | ExprKind::YesNo(_)
            | ExprKind::Word(_)
            | ExprKind::Parameter(_)
            | ExprKind::Item(_)
            | ExprKind::Table(_)
            | ExprKind::Deck { .. }
            | ExprKind::Draw(_)
            | ExprKind::Turn
            | ExprKind::Turns
            | ExprKind::UnitCount => Parts::new(),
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

    /// Whether any part of it looks back over the game.
    pub fn spans_the_game(&self, measures: &[MeasureRule]) -> bool {
        let looks_back = |part: &Expr| match part.kind {
            ExprKind::Call { function, .. } => function.spans_the_game(),
            ExprKind::Measure { measure, .. } => measure.per(measures) == Per::Game,
            _ => false,
        };
        self.find(&looks_back).is_some()
    }
}

/// An assignment to a variable, or to one of its cells.
pub struct Write<'a> {
    pub variable: VariableId,
    pub cell: Option<&'a Expr>,
    pub how: Assign,
    pub value: &'a Expr,
}

impl Statement {
    pub fn as_write(&self) -> Option<Write<'_>> {
        match self {
            Self::Assign {
                target: Target::Variable { variable, cell },
                how,
                value,
                ..
            } => Some(Write {
                variable: *variable,
                cell: cell.as_ref(),
                how: *how,
                value,
            }),
            _ => None,
        }
    }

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

/// Whether a block has such a statement, however deep.
pub fn has_statement(block: &[Statement], is_it: impl Fn(&Statement) -> bool) -> bool {
    let mut found = false;
    for statement in block {
        statement.walk(&mut |statement| found |= is_it(statement));
    }
    found
}
