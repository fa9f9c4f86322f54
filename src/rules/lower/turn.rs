//! Lowers the course of a turn: set-up, the sides' steps, and the end of the game.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::builder::{NO, YES};
use super::slot::Slot;
use super::{Lowering, Showing};
use crate::rules::check::{Expr, ExprKind, Part, SideId, Statement, StepRule, Steps};
use crate::rules::code::{Binary, Ending, Value};
use crate::rules::limits::grouped;
use crate::rules::{EventKind, GameLength, Label};
use crate::scenario::Name;

impl<'a> Lowering<'a> {
    pub fn turn(&mut self) {
        let (rules, battle) = (self.rules, self.rules.symbols.battle());
        if rules.steps.iter().any(|step| step.stated.is_set_up) {
            let turn = self.code.turn();
            let is_first = self.code.is(turn, 1);
            self.only_when(is_first, |lowering| {
                for side in rules.set_up_order() {
                    lowering.steps_of(side, Steps::SetUp);
                }
            });
        }
        if rules.is_directed() {
            self.steps_of(battle, Steps::Acts(None));
        } else if rules.case.battle.is_none() {
            self.side_acts(SideId(0), None);
        } else {
            for side in rules.side_ids() {
                let ended = self.read(Slot::Ended);
                let goes_on = self.code.not(ended);
                self.only_when(goes_on, |lowering| {
                    lowering.write(Slot::Ended, NO);
                    lowering.side_acts(side, None);
                });
            }
        }
        for side in rules.side_ids() {
            self.side = side;
            self.refuse_orders_below_zero(side);
        }
    }

    fn steps_of(&mut self, side: SideId, which: Steps) {
        let (outer, wanted) = ((self.side, self.part), self.rules.steps_of(side, which));
        let statements = wanted.flat_map(|step| step.body.iter().map(move |one| (step, one)));
        let statements: Vec<_> = statements.collect();
        let lower = |lowering: &mut Self, &(step, statement): &(&'a StepRule<'a>, &Statement)| {
            (lowering.side, lowering.part) = (side, Part::Step(&step.stated.name));
            let label = Label::Step(step.stated.name.shown.clone());
            lowering.with_label(label, |lowering| lowering.statement(statement));
        };
        self.until_halted(&statements, &|(_, statement)| statement, &lower);
        (self.side, self.part) = outer;
    }

    /// All its steps, or the one that is named.
    fn side_acts(&mut self, side: SideId, only: Option<&Name>) {
        self.note_strength(side);
        self.write(Slot::Acted(side), YES);
        self.steps_of(side, Steps::Acts(only));
    }

    pub fn act(&mut self, who: &Expr, only: Option<&Name>) {
        let rules = self.rules;
        let lacks_it = |side: SideId| {
            let mut steps = rules.steps_of(side, Steps::Acts(only));
            let only = only.filter(|_| steps.next().is_none())?;
            Some(format!("has no step `{only}`"))
        };
        for (side, when) in self.sides(who, lacks_it) {
            // Each copy of a side's loops gets guesses of its own.
            let copy = FxBuildHasher.hash_one((&who.span, side)) as i64;
            self.only_when(when, |lowering| {
                lowering.in_pass(copy, |lowering| lowering.side_acts(side, only))
            });
        }
    }

    /// Where a variable says who acts, as in `act(leader); act(leader.enemy)`, lowers the `rest` of
    /// the block once for each side that it can hold. Otherwise each side's steps would seem to
    /// follow on from their own other copy, and the solver could forget nothing in between.
    /// False if this statement calls for no such split.
    pub fn split_by_actor(&mut self, statement: &Statement, rest: &dyn Fn(&mut Self)) -> bool {
        const MOST_SIDES: usize = 3;
        let Statement::Act { side: who, .. } = statement else {
            return false;
        };
        let ExprKind::Variable {
            variable,
            cell: None,
        } = who.kind
        else {
            return false;
        };
        // Splits inside splits would multiply.
        if self.is_split || self.rules.side_ids().count() > MOST_SIDES {
            return false;
        }
        let sides = self.sides(who, |_| None);
        if sides.len() < 2 {
            return false;
        }
        self.is_split = true;
        let mut taken = Vec::new();
        for (index, &(side, when)) in sides.iter().enumerate() {
            let is_last = index + 1 == sides.len();
            if !is_last {
                self.open_branch(when);
            }
            let word = self.side_word(side);
            self.write(Slot::cell(variable, 0), word);
            self.in_pass(side.0 as i64, rest);
            if !is_last {
                taken.push(self.open_else(when));
            }
        }
        self.join(taken);
        self.is_split = false;
        true
    }

    pub fn skip(&mut self, who: &Expr) {
        for (side, when) in self.sides(who, |_| None) {
            let skipped = self.read(Slot::Skipped(side));
            let skipped = self.code.or(skipped, when);
            self.write(Slot::Skipped(side), skipped);
        }
    }

    pub fn win(&mut self, who: &Expr) {
        let sides = self.sides(who, |_| None);
        let winner = self.pick(&sides, |lowering, side| lowering.side_word(side));
        self.note(EventKind::Won, String::new, winner, Showing::Word);
        self.write(Slot::Winner, winner);
        self.stop_play();
    }

    pub fn end_game(&mut self) {
        self.note(EventKind::Ended, String::new, YES, Showing::YesNo);
        self.stop_play();
    }

    /// A side of a battle that the end catches waiting skips the turn, and so does not stall.
    fn stop_play(&mut self) {
        self.write(Slot::Ended, YES);
        for side in self.rules.side_ids() {
            let [acted, skipped] =
                [Slot::Acted(side), Slot::Skipped(side)].map(|slot| self.read(slot));
            let skipped = self.code.select(acted, skipped, YES);
            self.write(Slot::Skipped(side), skipped);
        }
    }

    pub fn side_word(&mut self, side: SideId) -> Value {
        let word = self.rules.symbols.sides().get(side.0);
        self.code.constant(word.map_or(-1, |word| word.number()))
    }

    /// Whether this turn is one of the side's own.
    pub fn has_the_turn(&mut self, side: SideId) -> Value {
        let skipped = self.read(Slot::Skipped(side));
        self.code.not(skipped)
    }

    pub fn is_last_turn(&mut self) -> Value {
        let ended = self.read(Slot::Ended);
        let Some(limit) = self.rules.length.limit() else {
            return ended;
        };
        let turn = self.code.turn();
        let is_at_limit = self.code.is(turn, limit.into());
        self.code.or(ended, is_at_limit)
    }

    /// Once the turn is lowered.
    pub fn ending(&mut self) -> Option<Ending> {
        let span = self.rules.actions.ending.as_ref()?;
        (self.side, self.part) = (self.rules.symbols.battle(), Part::Sections);
        let too_long = (self.rules.length == GameLength::UntilItEnds).then(|| {
            let message = format!(
                "a game is still not over at the limit of {} turns",
                grouped(self.rules.length.most().into())
            );
            self.fault(
                span,
                message,
                "make sure that every game can come to an end, or state `turns`",
            )
        });
        Some(Ending {
            ends: self.read(Slot::Ended),
            too_long,
        })
    }

    fn refuse_orders_below_zero(&mut self, side: SideId) {
        for (index, zone) in self.rules.zones(side).iter().enumerate() {
            let orders = self.read(Slot::Orders(side, index));
            let below_zero = self.code.with_constant(Binary::Less, orders, 0);
            if let Some((part, span)) = self.takes_orders.remove(&(side, index)) {
                self.part = part;
                self.fail_if(below_zero, &span, || {
                    let advice = format!(
                        "take an order only `if orders[{}] > 0`, or \
                        put `max(0, ...)` round the number",
                        zone.name
                    );
                    (
                        format!("the zone `{}` is left with orders below 0", zone.name),
                        advice,
                    )
                });
            }
            let orders = self.code.binary(Binary::Max, orders, NO);
            self.write(Slot::Orders(side, index), orders);
        }
    }
}
