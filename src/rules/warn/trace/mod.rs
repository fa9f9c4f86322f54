//! Plays a rule with a set of numbers in place of each value: an abstract interpreter.
//!
//! The sets may hold numbers that no game has, but lack none that a game can have. So what it
//! never sees cannot happen. It enters even a block whose condition never holds, so that one slip
//! does not make the rest look wrong.

mod conditions;
mod expressions;
mod loops;
mod statements;

use rustc_hash::{FxHashMap, FxHashSet};

use super::numbers::Numbers;
use crate::rules::check::{
    Checked, Expr, ExprId, ItemId, Literal, LookUp, Rules, Symbol, TableId, VariableId,
};
use crate::rules::vocabulary::Key;
use crate::scenario::rolls::{ENDLESS, Stretch};
use crate::scenario::{Span, key_of};

/// How far the file's settings are taken at their word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Settings {
    /// As the case has them, but for those that are varied.
    AsStated,
    /// Parameters, attributes and the numbers of units may be anything.
    Any,
}

/// What a value can be. A word or a table stands as its number, and a kept throw as its faces.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Values {
    pub numbers: Numbers,
    /// Where it is a roll with modifiers.
    pub roll: Option<Roll>,
    /// Whether dice have any part in it.
    is_rolled: bool,
    /// In a kept throw.
    most_dice: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Roll {
    /// What the dice alone can show.
    pub dice: Stretch,
    /// The sum of the modifiers that are written as numbers.
    pub shift: i64,
}

impl From<Numbers> for Values {
    fn from(numbers: Numbers) -> Self {
        Self {
            numbers,
            ..Self::default()
        }
    }
}

impl Values {
    fn or(&self, other: &Self) -> Self {
        Self {
            numbers: self.numbers.or(&other.numbers),
            roll: self.roll.filter(|_| self.roll == other.roll),
            is_rolled: self.is_rolled || other.is_rolled,
            most_dice: self.most_dice.max(other.most_dice),
        }
    }
}

/// A variable at one point of a turn. One with cells holds what any of them can.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Held {
    values: Values,
    may_be_written: bool,
    /// No `=` need have given it a value yet.
    may_be_unset: bool,
    /// The `+=` and `-=` that may have gone into it, as the bits of [`Addition`].
    additions: u64,
}

/// The variables, and then the loop variables.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Memory(Vec<Held>);

/// A comparison, over all the times that it was worked out.
pub struct Compared<'a> {
    pub whole: &'a Expr,
    pub can_hold: bool,
    /// Each operand, and what it was.
    pub operands: Vec<(&'a Expr, Numbers)>,
}

/// The comparison of a `count`.
pub struct Counted<'a> {
    pub call: &'a Expr,
    pub pool: &'a Expr,
    pub highest_face: i64,
    pub lowest_target: i64,
}

/// A read of a variable, after turn 1.
pub struct Read<'a> {
    pub expr: &'a Expr,
    pub variable: VariableId,
    pub sees_a_write: bool,
    pub may_be_unset: bool,
    pub is_in_step: bool,
}

/// A `+=` or `-=`.
pub struct Addition<'a> {
    pub target: &'a Span,
    pub variable: VariableId,
    /// Two may share one, and a read of either then counts for both.
    bit: u64,
}

pub struct LookedUp<'a> {
    pub index: &'a Expr,
    pub values: Values,
}

/// All that was seen in one case.
#[derive(Default)]
pub struct Trace<'a> {
    pub comparisons: FxHashMap<ExprId, Compared<'a>>,
    pub counts: FxHashMap<ExprId, Counted<'a>>,
    pub reads: FxHashMap<ExprId, Read<'a>>,
    pub look_ups: FxHashMap<(TableId, ExprId), LookedUp<'a>>,
    /// The tables that are rolled as dice.
    pub dice: FxHashSet<TableId>,
    pub additions: FxHashMap<ExprId, Addition<'a>>,
    additions_read: FxHashMap<VariableId, u64>,
}

impl Trace<'_> {
    pub fn is_read(&self, addition: &Addition) -> bool {
        (self.additions_read.get(&addition.variable)).is_some_and(|read| read & addition.bit != 0)
    }
}

struct Tracer<'a, 'e> {
    checked: &'a Checked<'a>,
    rules: &'a Rules<'a>,
    settings: Settings,
    varied: &'e FxHashSet<Key>,
    /// For each table, whether it is varied.
    varied_tables: Vec<bool>,
    effort_left: &'e mut usize,
    trace: Trace<'a>,
    memory: Memory,
    turn: Numbers,
    is_in_step: bool,
    /// The memory wherever the innermost loop is left by `stop`, and wherever the game ends.
    stopped: Option<Memory>,
    ended: Option<Memory>,
    /// How many passes the loops around this point make between them.
    passes: usize,
    attributes: FxHashMap<ExprId, Numbers>,
    /// How many values with dice in them have been worked out.
    rolled: usize,
}

/// `None` if the effort runs out. `varied` names what will take values other than the case's.
pub fn trace<'a>(
    checked: &'a Checked<'a>,
    settings: Settings,
    varied: &FxHashSet<Key>,
    effort_left: &mut usize,
) -> Option<Trace<'a>> {
    let is_varied = |table: &LookUp| {
        let outermost = table.name.split('[').next();
        outermost.is_some_and(|name| !varied.is_empty() && varied.contains(&*key_of(name)))
    };
    let mut tracer = Tracer {
        checked,
        rules: &checked.rules,
        settings,
        varied,
        varied_tables: checked.rules.tables.iter().map(is_varied).collect(),
        effort_left,
        trace: Trace::default(),
        memory: Memory::default(),
        turn: Numbers::only(1),
        is_in_step: true,
        stopped: None,
        ended: None,
        passes: 1,
        attributes: FxHashMap::default(),
        rolled: 0,
    };
    tracer.game();
    (*tracer.effort_left > 0).then_some(tracer.trace)
}

impl Held {
    /// 0, `false`, `none` and no dice are all 0.
    fn blank() -> Self {
        Self {
            values: Numbers::only(0).into(),
            may_be_written: false,
            may_be_unset: true,
            additions: 0,
        }
    }

    fn or(&self, other: &Self) -> Self {
        Self {
            values: self.values.or(&other.values),
            may_be_written: self.may_be_written || other.may_be_written,
            may_be_unset: self.may_be_unset || other.may_be_unset,
            additions: self.additions | other.additions,
        }
    }
}

impl Memory {
    fn add(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            if own != other {
                *own = own.or(other);
            }
        }
    }

    fn add_to(&self, others: &mut Option<Self>) {
        match others {
            Some(others) => others.add(self),
            None => *others = Some(self.clone()),
        }
    }
}

impl Tracer<'_, '_> {
    /// False once there is none left. What is worked out after that is thrown away.
    fn spend(&mut self, effort: usize) -> bool {
        *self.effort_left = self.effort_left.saturating_sub(effort);
        *self.effort_left > 0
    }

    fn saved(&mut self) -> Memory {
        self.spend(self.memory.0.len());
        self.memory.clone()
    }

    /// In the memory.
    fn place_of(&self, item: ItemId) -> usize {
        self.rules.variables.len() + item.0
    }

    fn is_varied(&self, key: &str) -> bool {
        self.varied.contains(key)
    }

    /// For a parameter or an attribute.
    fn is_unknown(&self, key: &str) -> bool {
        self.settings == Settings::Any || self.is_varied(key)
    }

    fn literals(&self, literals: impl IntoIterator<Item = Literal>) -> Numbers {
        let symbols = &self.rules.symbols;
        let stretch = |literal: Literal| match literal {
            // Units of two sides can share a name and yet differ.
            Literal::Word(word) if self.rules.case.battle.is_some() && self.is_piece(word) => {
                (-ENDLESS, ENDLESS)
            }
            Literal::Word(word) => (symbols.word(word).number(), symbols.word(word).number()),
            _ => (literal.number(), literal.number()),
        };
        literals.into_iter().map(stretch).collect()
    }

    fn is_piece(&self, word: Symbol) -> bool {
        let symbols = &self.rules.symbols;
        let mut sides = self.rules.side_ids();
        !symbols.is_only_a_word(word) && sides.any(|side| symbols.unit(side, word).is_some())
    }
}
