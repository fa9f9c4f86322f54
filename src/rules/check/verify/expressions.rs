//! Checks that each value is of the class that its use needs.

use super::Verifier;
use crate::rules::check::diagnostics::Part;
use crate::rules::check::hir::{Aggregator, Expr, ExprKind, Function, List, Tally};
use crate::rules::check::ids::SideId;
use crate::rules::check::symbols::Literal;
use crate::rules::check::types::Class;
use crate::rules::syntax::ast::Comparison;

impl Verifier<'_, '_> {
    pub(super) fn number(&mut self, expr: &Expr) {
        self.single(expr);
        if self.class(expr) == Class::Word {
            let advice =
                "to test for a word, use `==`; to turn words into numbers, look them up in a table";
            self.report(expr, "is a word, where a number is needed", advice);
        }
    }

    pub(super) fn condition(&mut self, expr: &Expr) {
        self.single(expr);
        let shown = || expr.span.excerpt();
        match self.class(expr) {
            Class::Number | Class::Word
                if matches!(expr.kind, ExprKind::Number(_) | ExprKind::Word(_)) =>
            {
                let advice = format!(
                    "write each comparison in full: `x == ... or x == {}`",
                    shown()
                );
                self.report(
                    expr,
                    format!("is {}, not a condition", self.class(expr).described()),
                    advice,
                );
            }
            Class::Number => self.report(
                expr,
                "is a number, not a condition",
                format!("compare it: `{} > 0`", shown()),
            ),
            Class::Word => self.report(
                expr,
                "is a word, not a condition",
                format!("compare it: `{} == ...`", shown()),
            ),
            _ => {}
        }
    }

    pub(super) fn word(&mut self, expr: &Expr, advice: impl Fn() -> String) {
        self.single(expr);
        if let class @ (Class::Number | Class::YesNo) = self.class(expr) {
            self.report(
                expr,
                format!("is {}, where a word is needed", class.described()),
                advice(),
            );
        }
    }

    /// A number, a yes/no or a word.
    pub(super) fn single(&mut self, expr: &Expr) {
        self.storable(expr);
        if self.class(expr) == Class::Throw {
            let name = expr.span.excerpt();
            let advice = format!(
                "write `sum({name})`, `highest({name})`, `count({name} >= 5)` or `{name}[1]`"
            );
            self.report(expr, "is a kept throw, where one value is needed", advice);
        }
    }

    /// Anything that a variable can hold.
    pub(super) fn storable(&mut self, expr: &Expr) {
        self.parts(expr);
        if self.class(expr) == Class::Table {
            let advice = format!("look up a row: `{}[...]`", expr.span.excerpt());
            self.report(expr, "is a table, where one value is needed", advice);
        }
    }

    /// Checks what is inside an expression, whatever it is used for.
    pub(super) fn parts(&mut self, expr: &Expr) {
        let in_step = matches!(self.diagnostics.part, Part::Step(_));
        match &expr.kind {
            ExprKind::Number(number) if in_step => self.fits_a_step(*number, &expr.span),
            ExprKind::Parameter(parameter) if in_step => {
                let parameter = &self.rules.parameters[*parameter];
                if let Literal::Number(number) = parameter.value {
                    self.fits_a_step(number, &parameter.stated.span);
                }
            }
            ExprKind::Variable {
                variable,
                cell: Some(index),
            } => {
                self.cell(*variable, index);
                self.lone_quoted_word(index);
            }
            ExprKind::Tally {
                tally: Tally::Standing,
                zone: Some(zone),
            } => self.zone_with_units(expr.side, zone),
            ExprKind::Tally {
                zone: Some(zone), ..
            }
            | ExprKind::Measure {
                zone: Some(zone), ..
            } => self.zone(expr.side, zone),
            ExprKind::UnitCount
            | ExprKind::Tally {
                tally: Tally::Standing,
                ..
            } => self.all_units_stated(expr.side, &expr.span),
            ExprKind::Lost(Some(loser)) => self.zone_or_unit(expr.side, loser),
            ExprKind::OfSide(of) => {
                for case in self.cases_reached(of) {
                    self.parts(case);
                }
            }
            ExprKind::Index { base, index } => self.indexed(expr.side, base, index),
            ExprKind::Attribute { owner, name } => self.attribute(expr.side, owner, name),
            ExprKind::Dice(dice) => self.summed_dice(expr, dice),
            ExprKind::Negate(_) | ExprKind::Arithmetic { .. } => self.numbers(expr.parts()),
            ExprKind::Within { value, low, high } => {
                self.number(value);
                self.range(expr, low, high);
            }
            ExprKind::Not(inside) => self.condition(inside),
            ExprKind::Compare {
                comparison,
                left,
                right,
            } => {
                self.single(left);
                self.single(right);
                self.comparable(expr, *comparison, [left, right]);
            }
            ExprKind::Logic { operands, .. } => self.sides_of_logic(operands),
            ExprKind::Conditional { arms, otherwise } => {
                self.chain_of_conditions(arms.iter().map(|arm| &arm.condition));
                for arm in arms {
                    self.parts(&arm.value);
                }
                self.parts(otherwise);
            }
            ExprKind::Call {
                function,
                arguments,
            } => self.call(expr, *function, arguments),
            ExprKind::Aggregate {
                aggregator,
                clause,
                value,
            } => {
                self.list(clause);
                if matches!(clause.list, List::Throw(_))
                    && value.spans_the_game(&self.rules.measures)
                {
                    self.report(
                        value,
                        "looks back over the game, but the dice of a throw last one turn",
                        "put `total`, `longest`, `first` or `last` round the whole list instead",
                    );
                }
                if matches!(
                    aggregator,
                    Aggregator::Count | Aggregator::Any | Aggregator::All
                ) {
                    self.condition(value);
                } else {
                    self.number(value);
                }
            }
            ExprKind::Play { score, .. } => {
                self.no_dice(
                    score,
                    "the worth of a card is worked out for every card in the hand",
                );
                self.number(score);
            }
            ExprKind::Choose(options) => self.choice(expr, options),
            _ => {}
        }
        let mixes_here = !matches!(
            expr.kind,
            ExprKind::Variable { .. } | ExprKind::Measure { .. }
        ) && self.class(expr) == Class::Mixed
            && expr
                .parts()
                .iter()
                .all(|part| self.class(part) != Class::Mixed);
        if mixes_here
            && matches!(
                expr.kind,
                ExprKind::Call {
                    function: Function::Roll,
                    ..
                }
            )
        {
            self.report(
                expr,
                "mixes dice of words and dice of numbers",
                "keep a throw for each",
            );
        } else if mixes_here {
            let problem = format!("can be {}, which don't mix", self.types(expr).described());
            self.report(
                expr,
                problem,
                "make every value that it can give a word, or every one a number",
            );
        }
    }

    pub(super) fn range(&mut self, test: &Expr, low: &Expr, high: &Expr) {
        self.numbers([low, high]);
        if let (ExprKind::Number(low), ExprKind::Number(high)) = (&low.kind, &high.kind)
            && low > high
        {
            self.report(
                test,
                "never holds, as its range runs backwards",
                format!("write the lower end first: `{high}..{low}`"),
            );
        }
    }

    fn numbers<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        for expr in exprs {
            self.number(expr);
        }
    }

    /// Either side may be a throw, whose faces are then compared.
    pub(super) fn comparable(&mut self, whole: &Expr, comparison: Comparison, sides: [&Expr; 2]) {
        let classes = sides.map(|side| self.types(side).face_class());
        let [left, right] = sides.map(|side| side.span.excerpt());
        match classes {
            [Class::Word, Class::Number | Class::YesNo]
            | [Class::Number | Class::YesNo, Class::Word] => {
                let [first, second] = classes.map(Class::described);
                let message = format!(
                    "`{left}` is {first} and `{right}` is {second}, so they can't be compared"
                );
                let example = format!(
                    "compare a word with a word, such as `{}`",
                    self.rules.case.zones[0].name
                );
                self.diagnostics.add(
                    &whole.span,
                    message,
                    format!("{example}, and a number with a number"),
                );
            }
            [Class::Word, Class::Word]
                if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) =>
            {
                self.report(
                    whole,
                    "puts words in order, but they have none",
                    "use `==` or `!=`; for zones, `distance(A, B)`",
                );
            }
            _ => {
                for side in sides {
                    self.lone_quoted_word(side);
                }
            }
        }
    }

    fn call(&mut self, whole: &Expr, function: Function, arguments: &[Expr]) {
        match function {
            Function::Distance => {
                for zone in arguments {
                    self.zone(whole.side, zone);
                }
            }
            Function::Toward => {
                let (ends, steps) = arguments.split_at(2);
                if ends.iter().any(|end| self.class(end) == Class::Word) {
                    for zone in ends {
                        self.zone(whole.side, zone);
                    }
                } else {
                    self.numbers(ends);
                }
                self.numbers(steps);
            }
            Function::CountDice => self.counted_dice(&arguments[0]),
            Function::Highest | Function::Lowest | Function::SumDice => {
                let (how_many, pool) = arguments.split_at(arguments.len() - 1);
                self.numbers(how_many);
                self.pool_of_numbers(whole, &pool[0]);
            }
            Function::Roll => {
                for dice in arguments {
                    self.pool(dice);
                }
            }
            Function::Longest | Function::First => self.condition(&arguments[0]),
            Function::Last => self.single(&arguments[0]),
            Function::Min
            | Function::Max
            | Function::Abs
            | Function::Clamp
            | Function::Total
            | Function::RoundDown
            | Function::RoundUp => self.numbers(arguments),
        }
    }

    fn indexed(&mut self, side: SideId, base: &Expr, index: &Expr) {
        self.parts(base);
        match self.class(base) {
            Class::Table => self.look_up(base, index),
            Class::Throw => {
                self.pool_of_numbers(base, base);
                self.number(index);
            }
            Class::Unknown | Class::Mixed => self.single(index),
            _ => self.card_for_zone(side, base, index),
        }
    }
}
