//! Lowers statements. Short loops are written out pass by pass; the others run in play.

use super::Lowering;
use super::builder::{NO, YES};
use super::facts::InLoop;
use super::loops::LoopPlan;
use super::memory::Changes;
use super::slot::Slot;
use crate::rules::check::{Branch, Expr, ForClause, Statement, has_statement};
use crate::rules::code::{Binary, Bounds, MOST_LOOP_PASSES, Value};
use crate::rules::limits::grouped;
use crate::scenario::Span;

/// Past this many, passes that few games make cost more written out than in a loop that ends early.
const MOST_UNSURE_PASSES: i64 = 32;
/// How many times one statement may be written out by the `repeat`s around it.
const MOST_COPIES: i64 = 256;

impl Lowering<'_> {
    pub fn block(&mut self, block: &[Statement]) {
        self.until_halted(block, &|statement| statement, &Self::statement);
    }

    /// After a `stop` or an ending that some games reach, the rest is a branch for the others.
    pub fn until_halted<T>(
        &mut self,
        parts: &[T],
        statement_of: &dyn Fn(&T) -> &Statement,
        lower: &dyn Fn(&mut Self, &T),
    ) {
        let mut unless_halted = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let halted = self.is_halted();
            if halted != NO {
                let going_on = self.code.not(halted);
                self.open_branch(going_on);
                self.write(Slot::Stopped(self.loop_depth), NO);
                self.write(Slot::Ended, NO);
                unless_halted.push(going_on);
            }
            if self.guard == NO || self.is_too_big() {
                break;
            }
            let rest =
                |lowering: &mut Self| lowering.until_halted(&parts[index..], statement_of, lower);
            if self.split_by_actor(statement_of(part), &rest) {
                break;
            }
            lower(self, part);
        }
        while let Some(going_on) = unless_halted.pop() {
            let changes = self.close_branch();
            self.merge(going_on, &changes, &Changes::new());
        }
    }

    fn is_halted(&mut self) -> Value {
        let (stopped, ended) = (
            self.read(Slot::Stopped(self.loop_depth)),
            self.read(Slot::Ended),
        );
        self.code.or(stopped, ended)
    }

    pub fn statement(&mut self, statement: &Statement) {
        self.effort += 1;
        match statement {
            Statement::Assign {
                target,
                span,
                how,
                value,
                target_span,
            } => self.assign(target, [target_span, span], *how, value),
            Statement::If {
                branches,
                otherwise,
            } => self.branch(branches, otherwise),
            Statement::Repeat { count, body } => {
                self.stoppable(|inside| inside.repeat(count, body))
            }
            Statement::RepeatUntil {
                condition: done,
                body,
            } => self.stoppable(|inside| inside.repeat_until(done, body)),
            Statement::For { clause, by, body } => {
                self.stoppable(|inside| inside.for_loop(clause, by.as_ref(), body))
            }
            Statement::Stop => self.write(Slot::Stopped(self.loop_depth), YES),
            Statement::Shuffle(deck) => self.shuffle(*deck),
            Statement::Remove { deck, card } => self.remove(*deck, card),
            Statement::EndGame => self.end_game(),
            Statement::Win(side) => self.win(side),
            Statement::Act { side, step } => self.act(side, step.as_ref()),
            Statement::Skip(side) => self.skip(side),
            Statement::Lose {
                side,
                target,
                count,
            } => self.lose(*side, target, count.as_ref()),
            Statement::OfSide(of) => {
                for (statement, when) in self.cases(of) {
                    self.only_when(when, |lowering| lowering.statement(statement));
                }
            }
        }
    }

    fn branch(&mut self, branches: &[Branch], otherwise: &[Statement]) {
        let mut taken = Vec::new();
        for Branch { condition, body } in branches {
            if self.guard == NO || self.is_too_big() {
                break;
            }
            let when = self.value(condition);
            self.open_branch(when);
            self.block(body);
            taken.push(self.open_else(when));
        }
        self.block(otherwise);
        self.join(taken);
    }

    fn stoppable(&mut self, lower: impl FnOnce(&mut Self)) {
        self.loop_depth += 1;
        lower(self);
        self.write(Slot::Stopped(self.loop_depth), NO);
        self.loop_depth -= 1;
    }

    /// One written-out pass, which a game makes if `when` holds and it has not stopped.
    fn pass(&mut self, pass: i64, when: Value, body: &[Statement]) {
        if when == YES {
            return self.in_pass(pass, |lowering| lowering.block(body));
        }
        self.only_when(when, |lowering| {
            lowering.in_pass(pass, |lowering| lowering.block(body))
        });
    }

    fn for_loop(&mut self, clause: &ForClause, by: Option<&Expr>, body: &[Statement]) {
        let ends = self.ends(clause);
        if let Some(ends) = ends.filter(|&ends| self.is_long_and_unsure(ends)) {
            return self.for_loop_in_play(clause, ends, body);
        }
        let mut items = self.items(clause, ends);
        if let Some(by) = by {
            // The ranks are constants, so the order is settled here. Ties keep the file's order.
            let mut ranked = self.for_items(clause.item, &items, |lowering| lowering.value(by));
            ranked.sort_by_key(|scored| -self.code.bounds(scored.value).low);
            items = ranked
                .iter()
                .map(|scored| (scored.item, scored.present))
                .collect();
        }
        for &(item, present) in &items {
            if self.is_too_big() {
                break;
            }
            self.item_values[clause.item] = item;
            let present = self.still_there(clause, item, present);
            let value = self.item(clause.item, item);
            let mut known = self.known_in(clause, ends, value);
            known.extend(self.dice_to_come(clause, &items, item));
            self.in_loop(&known, |lowering| lowering.pass(item, present, body));
        }
    }

    fn repeat(&mut self, count: &Expr, body: &[Statement]) {
        let passes = self.value(count);
        let Bounds { low, high } = self.code.bounds(passes);
        let outer_copies = self.copies;
        let is_short = high - low.max(0) <= MOST_UNSURE_PASSES
            && high.saturating_mul(outer_copies) <= MOST_COPIES;
        // Arrays are paid for game by game, and only a loop lets go of the games that have stopped.
        let can_stop = || has_statement(body, |one| matches!(one, Statement::Stop));
        let stops_early = !self.arrays.is_empty() && high > MOST_UNSURE_PASSES && can_stop();
        if is_short && !stops_early {
            self.copies *= high.max(1);
            self.wrote_out_a_repeat |= high > 1;
            for pass in 1..=high {
                let when = self.code.at_least(passes, pass);
                let known = InLoop::Passes(passes, self.code.constant(pass));
                self.in_loop(&[known], |lowering| lowering.pass(pass, when, body));
            }
            self.copies = outer_copies;
            return;
        }
        // Too long to write out, so loop on a counter of the passes left.
        let (enter, first) = (
            self.code.at_least(passes, 1),
            self.code.with_constant(Binary::Max, passes, 0),
        );
        let counter = Some((first, Bounds::up_to(high.max(1))));
        let pass = |lowering: &mut Self, left: &[Value]| {
            lowering.in_loop(&[InLoop::Passes(left[0], YES)], |lowering| {
                lowering.block(body)
            });
            (
                lowering.code.at_least(left[0], 2),
                vec![lowering.code.subtract(left[0], YES)],
            )
        };
        if !is_short {
            return self.counted_loop(&count.span, enter, counter, pass);
        }
        // The ordinary code has these passes written out, so they do not count toward the limit.
        self.copies *= high;
        self.stoppable_loop(&count.span, enter, counter, None, pass);
        self.copies = outer_copies;
    }

    fn repeat_until(&mut self, done: &Expr, body: &[Statement]) {
        self.counted_loop(&done.span, YES, None, |lowering, _| {
            lowering.block(body);
            let halted = lowering.is_halted();
            let going_on = lowering.code.not(halted);
            let done = lowering
                .guarded(going_on, |lowering| lowering.value(done))
                .unwrap_or(YES);
            (lowering.code.not(done), Vec::new())
        });
    }

    pub fn too_many_passes(&mut self, span: &Span, advice: &str) -> usize {
        let message = format!(
            "the loops have passed the limit of {} passes in a turn",
            grouped(MOST_LOOP_PASSES.into())
        );
        self.fault(span, message, advice)
    }

    /// A loop of the rule's own, whose passes count toward the limit. With no counter it is
    /// open-ended.
    pub fn counted_loop(
        &mut self,
        span: &Span,
        enter: Value,
        counter: Option<(Value, Bounds)>,
        pass: impl FnOnce(&mut Self, &[Value]) -> (Value, Vec<Value>),
    ) {
        let advice = if counter.is_none() {
            "make sure that the condition can come true"
        } else {
            "repeat fewer times"
        };
        let too_long = Some(self.too_many_passes(span, advice));
        // The engines count only the passes that they make, so none inside this loop is written
        // out.
        let outer_copies = std::mem::replace(&mut self.copies, i64::MAX);
        self.stoppable_loop(span, enter, counter, too_long, pass);
        self.copies = outer_copies;
    }

    fn stoppable_loop(
        &mut self,
        span: &Span,
        enter: Value,
        counter: Option<(Value, Bounds)>,
        too_long: Option<usize>,
        pass: impl FnOnce(&mut Self, &[Value]) -> (Value, Vec<Value>),
    ) {
        let plan = LoopPlan {
            name: ("repeat", span),
            enter,
            open_ended: counter.is_none(),
            // The counter moves one way.
            most_passes: counter.map(|(_, bounds)| bounds.high - bounds.low + 1),
            counters: Vec::from_iter(counter),
            too_long,
        };
        self.run_loop(plan, |lowering, counters| {
            let (again, next) = pass(lowering, counters);
            let stopped = lowering.read(Slot::Stopped(lowering.loop_depth));
            lowering.write(Slot::Stopped(lowering.loop_depth), NO);
            (lowering.code.select(stopped, NO, again), next)
        });
    }
}
