//! Traces the turns of a game, and their statements.

use super::{Addition, Held, Memory, Numbers, Settings, Tracer, Values};
use crate::rules::check::{Branch, Expr, SideId, Statement, Steps, Target, VariableId};
use crate::rules::syntax::ast::Assign;
use crate::scenario::Span;
use crate::scenario::rolls::ENDLESS;

impl<'a> Tracer<'a, '_> {
    pub(super) fn game(&mut self) {
        let rules = self.rules;
        self.memory = Memory(vec![Held::blank(); rules.variables.len() + rules.items]);
        for (index, variable) in rules.variables.iter().enumerate() {
            let Some(start) = variable.state.map(|state| &rules.starts[state]) else {
                continue;
            };
            let mut numbers = self.literals(start.cells.values().copied());
            numbers = numbers.or(&start
                .fill
                .map_or(Numbers::only(0), |fill| self.literals([fill])));
            if self.is_varied(&variable.name.key) {
                numbers = Numbers::any();
            }
            self.memory.0[index].values = numbers.into();
        }
        for side in rules.set_up_order() {
            self.steps_of(side, Steps::SetUp);
        }
        self.turn();
        let limit = rules.length.limit().filter(|_| !self.is_varied("turns"));
        let last = limit.map_or(ENDLESS, i64::from);
        if last > 1 {
            // The length of a game is a setting too.
            let last = if self.settings == Settings::Any {
                ENDLESS
            } else {
                last
            };
            self.turn = Numbers::between(2, last);
            self.until_settled(None, &[], Self::turn);
        }
    }

    /// It leaves only the state.
    fn turn(&mut self) {
        let (rules, battle) = (self.rules, self.rules.symbols.battle());
        if rules.is_directed() {
            self.steps_of(battle, Steps::Acts(None));
        } else {
            for side in rules.side_ids() {
                self.steps_of(side, Steps::Acts(None));
            }
        }
        if let Some(ended) = self.ended.take() {
            self.memory.add(&ended);
        }
        self.is_in_step = false;
        for measure in &rules.measures {
            if let Some(item) = measure.zone_item {
                self.set_item(item, self.zones(measure.side));
            }
            for part in measure.parts() {
                self.value(part);
            }
        }
        self.is_in_step = true;
        for (index, held) in self.memory.0.iter_mut().enumerate() {
            if (rules.variables.get(index)).is_none_or(|variable| variable.state.is_none()) {
                *held = Held::blank();
            }
        }
    }

    fn steps_of(&mut self, side: SideId, which: Steps) {
        for step in self.rules.steps_of(side, which) {
            self.block(&step.body);
        }
    }

    pub(super) fn block(&mut self, statements: &'a [Statement]) {
        for statement in statements {
            if self.spend(1) {
                self.statement(statement);
            }
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        match statement {
            Statement::Assign {
                target: Target::Variable { variable, cell },
                how,
                value,
                target_span,
                ..
            } => self.assign((*variable, cell.as_ref()), target_span, *how, value),
            Statement::If {
                branches,
                otherwise,
            } => self.branches(branches, otherwise),
            Statement::Repeat { count, body } => self.repeat(count, body),
            Statement::RepeatUntil { condition, body } => self.repeat_until(condition, body),
            Statement::For { clause, by, body } => self.for_loop(clause, by.as_ref(), body),
            Statement::Stop => self.saved().add_to(&mut self.stopped),
            Statement::Act { side, step } => {
                let sides = self.sides(side);
                self.one_of(&sides, |tracer, &side| {
                    tracer.steps_of(side, Steps::Acts(step.as_ref()))
                });
            }
            Statement::OfSide(of) => {
                let sides = self.sides(&of.side);
                let cases = Vec::from_iter(sides.iter().filter_map(|&side| of.case(side)));
                self.one_of(&cases, |tracer, case| tracer.statement(case));
            }
            _ => {
                for part in statement.parts() {
                    self.value(part);
                }
                if matches!(statement, Statement::EndGame | Statement::Win(_)) {
                    self.saved().add_to(&mut self.ended);
                }
            }
        }
    }

    fn assign(
        &mut self,
        (variable, cell): (VariableId, Option<&'a Expr>),
        target: &'a Span,
        how: Assign,
        value: &'a Expr,
    ) {
        if let Some(cell) = cell {
            self.value(cell);
        }
        let given = self.value(value);
        let before = &self.memory.0[variable];
        let values: Values = match how {
            Assign::Set => given,
            _ => before
                .values
                .modified(&given, value, how == Assign::Subtract),
        };
        let mut additions = 0;
        if how != Assign::Set {
            let bit = 1 << (value.id.0 % 64);
            additions = before.additions | bit;
            self.trace.additions.insert(
                value.id,
                Addition {
                    target,
                    variable,
                    bit,
                },
            );
        }
        let after = Held {
            additions,
            values,
            may_be_written: true,
            may_be_unset: before.may_be_unset && how != Assign::Set,
        };
        // The other cells stay as they were.
        self.memory.0[variable] = if cell.is_some() {
            before.or(&after)
        } else {
            after
        };
    }

    fn branches(&mut self, branches: &'a [Branch], otherwise: &'a [Statement]) {
        let mut after = None;
        for Branch { condition, body } in branches {
            let truth = self.value(condition).numbers;
            // What is done only in some turns tells what was meant to last.
            let is_decided = truth.is_single() && is_about_the_turn(condition);
            if is_decided && truth.has(1) {
                self.block(body);
                return after.iter().for_each(|after| self.memory.add(after));
            }
            if !is_decided {
                let before = self.saved();
                self.assume(condition, true);
                self.block(body);
                std::mem::replace(&mut self.memory, before).add_to(&mut after);
                self.assume(condition, false);
            }
        }
        self.block(otherwise);
        if let Some(after) = after {
            self.memory.add(&after);
        }
    }

    /// Just one of them is done.
    fn one_of<T>(&mut self, options: &[T], run: impl Fn(&mut Self, &T)) {
        let (before, mut after) = (self.saved(), None);
        for option in options {
            run(self, option);
            std::mem::replace(&mut self.memory, before.clone()).add_to(&mut after);
        }
        self.memory = after.unwrap_or(before);
    }
}

fn is_about_the_turn(condition: &Expr) -> bool {
    use crate::rules::check::ExprKind::{Compare, Number, Turn, Within};
    let is_other =
        |part: &Expr| !matches!(part.kind, Turn | Number(_) | Compare { .. } | Within { .. });
    condition.find(&is_other).is_none()
}
