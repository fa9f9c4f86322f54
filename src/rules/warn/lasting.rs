//! Finds variables that start each turn afresh, though they were plainly meant to last.

use rustc_hash::FxHashSet;

use super::Slip;
use super::trace::{Read, Trace};
use super::verdicts::Verdicts;
use crate::rules::check::{
    Checked, Class, Expr, ExprId, ExprKind, Function, LookUpRows, Rules, Statement, VariableId,
    Write,
};
use crate::rules::syntax::ast::{Assign, Logic};
use crate::scenario::{Span, write};

/// How the steps write a variable.
#[derive(Default, Clone)]
struct Writes {
    in_set_up: bool,
    /// By an `=` that does not build on what was there.
    afresh: bool,
    adds: bool,
    count: usize,
}

/// What a case's text says, with no regard to order.
#[derive(Default)]
struct Uses {
    writes: Vec<Writes>,
    /// Reads such as the second `x` of `x = x + 1`.
    building_on: FxHashSet<ExprId>,
    /// Reads such as the first `done` of `if not done { done = true }`.
    guarding: FxHashSet<ExprId>,
}

#[derive(Default)]
pub struct Lasting {
    by_read: Verdicts,
    by_test: Verdicts,
    by_addition: Verdicts,
}

impl Lasting {
    pub fn enter(&mut self, checked: &Checked, stated: &Trace, any: &Trace) {
        let (rules, uses) = (&checked.rules, &Uses::of(&checked.rules));
        let is_fleeting = |variable: VariableId| rules.variables[variable].state.is_none();
        let is_tally = |variable: VariableId| {
            is_fleeting(variable) && uses.writes[variable].adds && !uses.writes[variable].afresh
        };
        let sees_a_write = |read: &&Read| read.is_in_step && read.sees_a_write;
        let in_use = any.reads.values().filter(sees_a_write);
        let in_use: FxHashSet<VariableId> = in_use.map(|read| read.variable).collect();
        let lasts = whole_lasts(rules);
        for read in any.reads.values().filter(|read| is_fleeting(read.variable)) {
            let (id, variable) = (read.expr.id, read.variable);
            let is_a_guard = uses.guarding.contains(&id) && in_use.contains(&variable);
            // One of several may be first to add to a count. A lone one has nothing to build on.
            let builds = uses.building_on.contains(&id)
                && uses.writes[variable].count > 1
                && checked.variable_types(variable).class() == Class::Number;
            let sign = if uses.writes[variable].in_set_up && read.may_be_unset {
                Some("what the set-up step gives it is gone after turn 1")
            } else if !read.sees_a_write && !is_a_guard && !builds {
                Some("this never sees what an earlier turn put in it")
            } else if is_tally(variable) && lasts.contains(&id) {
                Some("`last` sees only what the last turn added to it")
            } else {
                None
            };
            let span = &read.expr.span;
            self.by_read
                .enter(span, sign.map(|sign| slip(checked, span, variable, sign)));
        }
        for addition in any.additions.values() {
            let (span, variable) = (addition.target, addition.variable);
            let is_lost = is_tally(variable) && !any.reads.is_empty() && !any.is_read(addition);
            let sign = "this change to it is lost";
            self.by_addition
                .enter(span, is_lost.then(|| slip(checked, span, variable, sign)));
        }
        for compared in stated.comparisons.values() {
            let varying = compared
                .operands
                .iter()
                .filter(|(_, numbers)| !numbers.is_single());
            let mut read = varying.flat_map(|(operand, _)| variables_in(operand));
            let tally = read.find(|&(_, variable)| is_tally(variable) && !any.reads.is_empty());
            let span = &compared.whole.span;
            let sign = || format!("`{}` can never hold", span.excerpt());
            let found = tally.filter(|_| !compared.can_hold);
            self.by_test.enter(
                span,
                found.map(|(_, tally)| slip(checked, span, tally, &sign())),
            );
        }
    }

    /// One for each sign. Those of one variable have one subject.
    pub fn slips(self) -> impl Iterator<Item = Slip> {
        [self.by_read, self.by_test, self.by_addition]
            .into_iter()
            .flat_map(Verdicts::slips)
    }
}

fn slip(checked: &Checked, span: &Span, id: VariableId, sign: &str) -> Slip {
    let rules = &checked.rules;
    let (variable, types) = (&rules.variables[id], checked.variable_types(id));
    let blank = match types.class() {
        Class::YesNo => "false".into(),
        Class::Number => "0".into(),
        _ => write::quoted(first_key(checked, id).unwrap_or("none")),
    };
    let is_shared = rules.case.battle.is_some() && variable.side == rules.symbols.battle();
    let heading = if is_shared {
        "[battle.state]"
    } else {
        "[state]"
    };
    let name = &variable.name;
    Slip::new(
        span,
        name,
        format!("`{name}` is not in {heading} and starts each turn afresh, so {sign}"),
        match types.class() {
            Class::Throw => {
                format!("a throw cannot last, so save what you need of it under {heading}")
            }
            _ => format!("to make it last, write `{name} = {blank}` under {heading}"),
        },
    )
}

/// The first row of a table that this variable is looked up in.
fn first_key<'c>(checked: &'c Checked, variable: VariableId) -> Option<&'c str> {
    let is_it = |expr: &Expr| matches!(expr.kind, ExprKind::Variable { variable: own, .. } if own == variable);
    let key_for = |expr: &Expr| match &expr.kind {
        ExprKind::Index { base, index } if is_it(index) => {
            let table = &checked.rules.tables[*checked.types(base).tables.first()?];
            let LookUpRows::Words(rows) = &table.rows else {
                return None;
            };
            rows.keys().next().copied()
        }
        _ => None,
    };
    let mut texts = checked.rules.outermost_expressions();
    let look_up = texts.find_map(|text| text.find(&|expr| key_for(expr).is_some()))?;
    Some(checked.rules.symbols.shown(key_for(look_up)?))
}

pub fn variable_names(rules: &Rules, expr: &Expr) -> Vec<String> {
    let read = variables_in(expr).into_iter();
    read.map(|(_, variable)| rules.variables[variable].name.to_string())
        .collect()
}

fn variables_in(expr: &Expr) -> Vec<(ExprId, VariableId)> {
    let mut found = Vec::new();
    expr.walk(&mut |part| {
        if let ExprKind::Variable { variable, .. } = part.kind {
            found.push((part.id, variable));
        }
    });
    found
}

/// The reads that `last` makes of a turn's values, and not of their totals.
fn whole_lasts(rules: &Rules) -> FxHashSet<ExprId> {
    fn search(expr: &Expr, is_in_last: bool, found: &mut FxHashSet<ExprId>) {
        let is_in_last = match expr.kind {
            ExprKind::Call { function, .. } if function.spans_the_game() => {
                function == Function::Last
            }
            _ => is_in_last,
        };
        found.extend(is_in_last.then_some(expr.id));
        for part in expr.parts() {
            search(part, is_in_last, found);
        }
    }
    let mut found = FxHashSet::default();
    for measure in &rules.measures {
        for part in measure.parts() {
            search(part, false, &mut found);
        }
    }
    found
}

impl Uses {
    fn of(rules: &Rules) -> Self {
        let mut uses = Self {
            writes: vec![Writes::default(); rules.variables.len()],
            ..Self::default()
        };
        for step in &rules.steps {
            for statement in &step.body {
                statement.walk(&mut |statement| uses.note(statement, step.stated.is_set_up));
            }
        }
        uses
    }

    fn note(&mut self, statement: &Statement, is_set_up: bool) {
        if let Some(Write {
            variable,
            how,
            value,
            ..
        }) = statement.as_write()
        {
            let mut own = variables_in(value);
            own.retain(|&(_, read)| read == variable);
            let writes = &mut self.writes[variable];
            writes.count += 1;
            writes.in_set_up |= is_set_up;
            writes.afresh |= how == Assign::Set && own.is_empty();
            writes.adds |= how != Assign::Set || !own.is_empty();
            self.building_on.extend(own.iter().map(|&(id, _)| id));
        } else if let Statement::If { .. } = statement {
            let mut written = FxHashSet::default();
            statement
                .walk(&mut |inner| written.extend(inner.as_write().map(|write| write.variable)));
            // A flag that must hold would keep the block from ever being done.
            let needed =
                statement
                    .parts()
                    .into_iter()
                    .flat_map(|condition| match &condition.kind {
                        ExprKind::Logic {
                            logic: Logic::And,
                            operands,
                        } => operands.iter().collect(),
                        _ => vec![condition],
                    });
            let open = needed.filter(|part| !matches!(part.kind, ExprKind::Variable { .. }));
            let tested = open.flat_map(variables_in);
            let guards = tested.filter(|(_, variable)| written.contains(variable));
            self.guarding.extend(guards.map(|(id, _)| id));
        }
    }
}
