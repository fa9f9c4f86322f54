//! Shortens long conjunctions, such as nested `if`s make.
//!
//! A step tests two things at most, so a longer conjunction needs a step for each further test. Some
//! of those follow from the others, and the rest have often been made already, for an earlier guard.

use rustc_hash::{FxHashMap, FxHashSet};

use super::conditions::{both, conjuncts, is_set};
use super::values::column_of;
use crate::rules::code::{Code, Instruction, Value};
use crate::simulate::step::{Condition, Test};

/// These keep the pass linear.
const MOST_TESTS: usize = 8;
const RECENT_GUARDS: usize = 16;

/// Gives the values whose tests cannot all hold.
pub fn shorten(code: &Code, conditions: &mut [Option<Condition>]) -> FxHashSet<Value> {
    let mut pass = Shortener {
        code,
        conditions,
        tests: FxHashMap::default(),
        guards: Vec::new(),
        never: FxHashSet::default(),
    };
    pass.block(&code.turn);
    pass.never
}

struct Shortener<'a> {
    code: &'a Code,
    conditions: &'a mut [Option<Condition>],
    /// Of each conjunction. None follows from another.
    tests: FxHashMap<Value, Vec<Test>>,
    /// The conjunctions that can be read here, oldest first.
    guards: Vec<Value>,
    never: FxHashSet<Value>,
}

impl Shortener<'_> {
    fn block(&mut self, instructions: &[Instruction]) {
        let outside = self.guards.len();
        for instruction in instructions {
            match *instruction {
                Instruction::Work(value) => self.work(value),
                Instruction::Loop(ref inner) => self.block(&inner.body),
                Instruction::Check { .. } | Instruction::Note { .. } => {}
            }
        }
        self.guards.truncate(outside);
    }

    fn work(&mut self, value: Value) {
        let (Some(Condition(_, Some(_))), Some(sides)) =
            (self.conditions[value.index()], conjuncts(self.code, value))
        else {
            return;
        };
        let mut tests: Vec<Test> = Vec::new();
        for test in sides.map(|side| self.tests_of(side)).concat() {
            if follows(test.opposite(), &tests) {
                self.never.insert(value);
            }
            if !follows(test, &tests) {
                tests.retain(|&weaker| !test.implies(weaker));
                tests.push(test);
            }
        }
        if sides.iter().any(|side| self.tests.contains_key(side))
            && let Some(short) = self.in_one_step(&tests)
        {
            self.conditions[value.index()] = Some(short);
        }
        if tests.len() <= MOST_TESTS {
            self.tests.insert(value, tests);
            self.guards.push(value);
        }
    }

    fn tests_of(&self, value: Value) -> Vec<Test> {
        match (self.tests.get(&value), self.conditions[value.index()]) {
            (Some(tests), _) => tests.clone(),
            (None, Some(Condition(test, None))) => vec![test],
            _ => vec![is_set(column_of(self.code, value))],
        }
    }

    fn in_one_step(&self, tests: &[Test]) -> Option<Condition> {
        match *tests {
            [only] => return Some(Condition(only, None)),
            [first, second] if let Some(pair) = both(first, second) => return Some(pair),
            _ => {}
        }
        // The oldest that serves is the likeliest to be shared.
        let recent = &self.guards[self.guards.len().saturating_sub(RECENT_GUARDS)..];
        recent.iter().find_map(|guard| {
            let known = &self.tests[guard];
            if !known.iter().all(|&test| follows(test, tests)) {
                return None;
            }
            let guard = is_set(column_of(self.code, *guard));
            let mut others = tests.iter().filter(|&&test| !follows(test, known));
            match (others.next(), others.next()) {
                (None, _) => Some(Condition(guard, None)),
                (Some(&other), None) => both(guard, other),
                _ => None,
            }
        })
    }
}

fn follows(test: Test, from: &[Test]) -> bool {
    from.iter().any(|known| known.implies(test))
}
