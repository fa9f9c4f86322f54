//! The generator's dice and memory, and its random expressions.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::tree::{Expr, Form, LATE, Var, ZONES, die, name, number, zone};

pub struct Generator {
    random: Xoshiro256PlusPlus,
    pub turns: Option<i16>,
    pub is_battle: bool,
    pub can_end: bool,
    pub has_win: bool,
    pub has_losses: bool,
    pub has_decks: bool,
    pub may_dawdle: bool,
    /// It writes lists of options that may be empty.
    pub is_careless: bool,
    /// What the rule has, in words, so that the test can count what it has met.
    pub features: BTreeSet<&'static str>,
    pub scope: Scope,
}

/// What one side's text has so far.
#[derive(Default)]
pub struct Scope {
    pub may_choose: bool,
    pub is_set_up: bool,
    /// Variables that have been set, as numbers.
    pub known: Vec<Expr>,
    /// The items of the loops around.
    pub items: Vec<Var>,
    /// The statements around, in words.
    pub inside: Vec<&'static str>,
    /// What choices and dice have changed, and so is worth measuring.
    pub stakes: Vec<Expr>,
    pub slots: usize,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            turns: None,
            is_battle: false,
            can_end: false,
            has_win: false,
            has_losses: false,
            has_decks: false,
            may_dawdle: false,
            is_careless: false,
            features: BTreeSet::new(),
            scope: Scope::default(),
        }
    }

    pub fn between(&mut self, least: i16, most: i16) -> i16 {
        self.random.random_range(least..=most)
    }

    pub fn one_in(&mut self, times: i16) -> bool {
        self.between(1, times) == 1
    }

    pub fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.random_range(0..items.len())].clone()
    }

    pub fn note(&mut self, feature: &'static str) {
        self.features.insert(feature);
    }

    pub fn constant(&mut self, least: i16, most: i16) -> Expr {
        number(self.between(least, most))
    }

    pub fn die(&mut self) -> Expr {
        die(self.between(2, 3))
    }

    pub fn fixed_zone(&mut self) -> Expr {
        zone(self.random.random_range(0..ZONES.len()))
    }

    pub fn zone(&mut self) -> Expr {
        match self.between(0, 3) {
            0 | 1 if self.scope.items.contains(&Var::Z) => Var::Z.get(),
            0 | 2 => Var::Post.get(),
            _ => self.fixed_zone(),
        }
    }

    /// A number that rolls no dice.
    pub fn leaf(&mut self) -> Expr {
        let Scope { known, items, .. } = &self.scope;
        let (known, item) = (known.clone(), items.last().copied());
        match (self.between(0, 13), item) {
            (0..=2, Some(Var::Z)) => Form::Function("distance").of([Var::Z.get(), zone(0)]),
            (0..=2, Some(item)) => item.get(),
            (0..=5, _) if !known.is_empty() => self.one_of(&known),
            (6, _) => {
                self.note("reads `turn`");
                match self.turns {
                    Some(_) => name("turn"),
                    None => name("turn").op("<=", self.constant(1, LATE - 1)),
                }
            }
            (7, _) if self.is_battle => Form::Enemys(Var::Morale).alone(),
            (8, _) if !self.scope.is_set_up => {
                Form::Name(self.one_of(&["orders", "used"])).of([self.zone()])
            }
            (9, _) if !self.scope.stakes.is_empty() => self.stake(),
            (10, _) => self.constant(1, 2),
            _ => self.one_of(&[Var::Morale, Var::Supply]).get(),
        }
    }

    pub fn stake(&mut self) -> Expr {
        match self.scope.stakes.clone().as_slice() {
            [] => Var::Morale.get(),
            stakes => self.one_of(stakes),
        }
    }

    /// Sets a cause against something else, so that the best option differs from case to case.
    pub fn mixed(&mut self, cause: Expr) -> Expr {
        let other = self.leaf();
        match self.between(0, 6) {
            0 => Form::Function("abs").of([cause.op("-", other)]),
            1 => cause.op("*", other.op("-", number(1))),
            2 => Form::Function(self.one_of(&["min", "max"])).of([cause, other]),
            3 => Form::IfElse.of([self.condition(), cause.clone(), number(2).op("-", cause)]),
            4 => cause.op(self.one_of(&["+", "-"]), other),
            _ => cause,
        }
    }

    /// The same, perhaps with a die.
    pub fn outcome(&mut self, cause: Expr) -> Expr {
        match self.between(0, 5) {
            0 => Form::IfElse.of([die(4).op(">", cause.clone()), cause, number(0)]),
            1 => Form::Function("abs").of([cause.op("-", self.die())]),
            _ => self.mixed(cause),
        }
    }

    /// A condition that rolls no dice.
    pub fn condition(&mut self) -> Expr {
        match self.between(0, 7) {
            0 => Var::Post.get().op("!=", self.fixed_zone()),
            1 => (self.condition()).op(self.one_of(&["and", "or"]), self.condition()),
            _ => {
                let value = self.leaf();
                self.compared(value)
            }
        }
    }

    pub fn compared(&mut self, value: Expr) -> Expr {
        let comparison = self.one_of(&["<=", ">=", ">=", "==", "!="]);
        // The sum makes a number of a yes/no.
        let is_yes_or_no = matches!(value.form, Form::Var(Var::Bold) | Form::Operator(_));
        let value = match is_yes_or_no {
            true => value.op("+", number(1)),
            false => value,
        };
        value.op(comparison, self.constant(1, 2))
    }
}
