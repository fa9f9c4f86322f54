//! Works out what an expression can be.

use smallvec::SmallVec;

use super::{LookedUp, Numbers, Read, Roll, Tracer, Values};
use crate::rules::check::{
    Aggregator, Class, DeckId, Dice, Expr, ExprKind, Function, Literal, LookUpRows, Options,
    SideId, TableId, VariableId, rows_reached,
};
use crate::rules::syntax::ast::{Comparison, Operator};
use crate::scenario::Name;
use crate::scenario::rolls::ENDLESS;

impl Values {
    /// With a term added or taken away.
    pub(super) fn modified(&self, term: &Self, written: &Expr, is_taken: bool) -> Self {
        let sign = if is_taken { -1 } else { 1 };
        let roll = match (self.roll, term.roll, &written.kind) {
            (Some(roll), None, &ExprKind::Number(number)) => Some(Roll {
                shift: roll.shift.saturating_add(sign * number),
                ..roll
            }),
            (Some(roll), None, _) if !term.is_rolled => Some(roll),
            (None, Some(roll), _) if !is_taken && !self.is_rolled => Some(roll),
            (Some(a), Some(b), _) if !is_taken => Some(Roll {
                dice: (
                    a.dice.0.saturating_add(b.dice.0),
                    a.dice.1.saturating_add(b.dice.1),
                ),
                shift: a.shift.saturating_add(b.shift),
            }),
            _ => None,
        };
        let is_rolled = self.is_rolled || term.is_rolled;
        let term = if is_taken {
            &term.numbers.negated()
        } else {
            &term.numbers
        };
        Self {
            numbers: self.numbers.plus(term),
            roll,
            is_rolled,
            most_dice: 0,
        }
    }

    fn times(&self, other: &Self) -> Self {
        let numbers = self.numbers.times(&other.numbers);
        // The tens die of a d66 is a roll too.
        let is_tens = |die: &Self, by: &Self| {
            die.roll
                .is_some_and(|roll| roll.dice == (die.numbers.low(), die.numbers.high()))
                && !by.is_rolled
                && by.numbers.is_single()
        };
        let roll = Roll {
            dice: (numbers.low(), numbers.high()),
            shift: 0,
        };
        Self {
            roll: (is_tens(self, other) || is_tens(other, self)).then_some(roll),
            is_rolled: self.is_rolled || other.is_rolled,
            ..numbers.into()
        }
    }
}

impl<'a> Tracer<'a, '_> {
    pub(super) fn value(&mut self, expr: &'a Expr) -> Values {
        if !self.spend(1) {
            return Numbers::any().into();
        }
        let rolled = self.rolled;
        let mut values = match &expr.kind {
            ExprKind::Variable { variable, cell } => self.read(expr, *variable, cell.as_deref()),
            ExprKind::Item(item) => self.memory.0[self.place_of(*item)].values.clone(),
            ExprKind::Dice(dice) => self.sum_of(dice),
            ExprKind::Call {
                function: Function::Roll,
                arguments,
            } => self.throw(arguments),
            ExprKind::Arithmetic { first, rest } => {
                let mut sum = self.value(first);
                for term in rest {
                    let value = self.value(&term.value);
                    self.spend(sum.numbers.stretches().len() * value.numbers.stretches().len());
                    sum = match term.operator {
                        Operator::Times => sum.times(&value),
                        operator => sum.modified(&value, &term.value, operator == Operator::Minus),
                    };
                }
                sum
            }
            _ => self.numbers(expr).into(),
        };
        values.is_rolled |= self.rolled > rolled;
        self.rolled += usize::from(values.is_rolled);
        // A throw that came some other way may have any number of dice.
        if values.most_dice == 0
            && !matches!(expr.kind, ExprKind::Variable { .. })
            && self.checked.types(expr).throw
        {
            values.most_dice = ENDLESS;
        }
        // Such a value is an error in play, and tells nothing.
        if values.numbers.is_empty() {
            values.numbers = Numbers::any();
        }
        self.spend(values.numbers.stretches().len().pow(2) / 8);
        values
    }

    fn numbers(&mut self, expr: &'a Expr) -> Numbers {
        match &expr.kind {
            &ExprKind::Number(number) => Numbers::only(number),
            &ExprKind::YesNo(yes) => Numbers::only(yes.into()),
            &ExprKind::Word(word) => self.literals([Literal::Word(word)]),
            &ExprKind::Table(table) => self.literals([Literal::Table(table)]),
            &ExprKind::Parameter(parameter) => match &self.rules.parameters[parameter] {
                parameter if self.is_unknown(&parameter.stated.name.key) => Numbers::any(),
                parameter => self.literals([parameter.value]),
            },
            ExprKind::Turn => self.turn.clone(),
            ExprKind::Index { base, index } => self.indexed(base, index),
            ExprKind::Attribute { owner, name } => self.attribute(expr, owner, name),
            ExprKind::OfSide(of) => {
                let sides = self.sides(&of.side);
                self.any_of(sides.iter().filter_map(|&side| of.case(side)))
            }
            ExprKind::Negate(inner) => self.value(inner).numbers.negated(),
            ExprKind::Compare { .. } | ExprKind::Within { .. } => self.comparison(expr),
            ExprKind::Logic { logic, operands } => self.logic(*logic, operands),
            ExprKind::Conditional { arms, otherwise } => {
                let (before, mut numbers) = (self.saved(), Numbers::default());
                for arm in arms {
                    self.value(&arm.condition);
                    let open = self.saved();
                    self.assume(&arm.condition, true);
                    numbers = numbers.or(&self.value(&arm.value).numbers);
                    self.memory = open;
                    self.assume(&arm.condition, false);
                }
                numbers = numbers.or(&self.value(otherwise).numbers);
                self.memory = before;
                numbers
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
                let (items, most) = self.list(&clause.list);
                self.set_item(clause.item, items.clone());
                let each = self.value(value).numbers;
                let most = most.map_or(ENDLESS, |most| most as i64);
                match aggregator {
                    Aggregator::Best => items,
                    Aggregator::Min | Aggregator::Max => each,
                    Aggregator::Any | Aggregator::All => Numbers::between(0, 1),
                    Aggregator::Sum | Aggregator::Count => {
                        each.by_corners(&Numbers::between(0, most), i64::saturating_mul)
                    }
                }
            }
            &ExprKind::Draw(deck) => self.cards(deck),
            ExprKind::Play { deck, item, score } => {
                self.set_item(*item, self.cards(*deck));
                self.value(score);
                self.cards(*deck)
            }
            ExprKind::Choose(options) => match &**options {
                Options::Hand(deck) => self.cards(*deck),
                Options::Values(values) => self.any_of(values),
                Options::List { clause, condition } => {
                    let (items, _) = self.list(&clause.list);
                    self.set_item(clause.item, items.clone());
                    self.any_of(condition);
                    items
                }
            },
            _ => {
                self.any_of(expr.parts());
                match self.checked.types(expr).class() {
                    Class::YesNo => Numbers::between(0, 1),
                    _ => Numbers::any(),
                }
            }
        }
    }

    fn any_of(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Numbers {
        let each = exprs.into_iter().map(|expr| self.value(expr).numbers);
        each.fold(Numbers::default(), |all, one| all.or(&one))
    }

    fn read(&mut self, expr: &'a Expr, variable: VariableId, cell: Option<&'a Expr>) -> Values {
        self.any_of(cell);
        let held = &self.memory.0[variable];
        if held.additions != 0 {
            *self.trace.additions_read.entry(variable).or_default() |= held.additions;
        }
        if !self.turn.has(1) {
            let seen = self.trace.reads.entry(expr.id).or_insert(Read {
                expr,
                variable,
                sees_a_write: false,
                may_be_unset: false,
                is_in_step: self.is_in_step,
            });
            seen.sees_a_write |= held.may_be_written;
            seen.may_be_unset |= held.may_be_unset;
        }
        held.values.clone()
    }

    pub(super) fn sides(&mut self, who: &'a Expr) -> Vec<SideId> {
        let (numbers, symbols) = (self.value(who).numbers, &self.rules.symbols);
        let sides = self.rules.side_ids().zip(symbols.sides());
        let reached = sides.filter(|(_, word)| numbers.has(symbols.word(**word).number()));
        reached.map(|(side, _)| side).collect()
    }

    fn cards(&self, deck: DeckId) -> Numbers {
        let deck = &self.rules.symbols.decks[deck];
        match &deck.numbers {
            Some(numbers) => numbers.iter().copied().collect(),
            None => self.literals(deck.cards.iter().copied().map(Literal::Word)),
        }
    }

    fn attribute(&mut self, whole: &'a Expr, owner: &'a Expr, name: &Name) -> Numbers {
        self.value(owner);
        if self.is_unknown(&name.key) && !matches!(&*name.key, "zone" | "side") {
            return Numbers::any();
        }
        if let Some(known) = self.attributes.get(&whole.id) {
            return known.clone();
        }
        let (rules, owners) = (self.rules, self.checked.types(owner));
        let held = (rules.owners(owners))
            .filter_map(|(_, owner)| rules.symbols.attribute(whole.side, owner, &name.key).ok());
        let numbers = self.literals(held.map(|(_, held)| held));
        self.spend(owners.words.len());
        self.attributes.insert(whole.id, numbers.clone());
        numbers
    }

    fn tables(&mut self, base: &'a Expr) -> SmallVec<[TableId; 4]> {
        let numbers = self.value(base).numbers;
        let tables = self.checked.types(base).tables.iter().copied();
        tables.filter(|table| numbers.has(table.0 as i64)).collect()
    }

    /// What these entries of a table can be.
    fn entries(&mut self, table: TableId, entries: &[Literal]) -> Numbers {
        self.spend(entries.len());
        if self.varied_tables[table] {
            return Numbers::any();
        }
        self.literals(entries.iter().copied())
    }

    fn indexed(&mut self, base: &'a Expr, index: &'a Expr) -> Numbers {
        let keys = self.value(index);
        match self.checked.types(base).class() {
            Class::Table => {}
            Class::Throw => return self.value(base).numbers.or(&Numbers::only(0)),
            _ => return self.value(base).numbers.or(&Numbers::any()),
        }
        let mut found = Numbers::default();
        for table in self.tables(base) {
            let entries: SmallVec<[Literal; 16]> = match &self.rules.tables[table].rows {
                LookUpRows::Words(rows) => {
                    self.spend(rows.len());
                    let reached = rows
                        .iter()
                        .filter(|(key, _)| keys.numbers.has(key.number()));
                    reached.map(|(_, &held)| held).collect()
                }
                LookUpRows::Rolls { rows, .. } => {
                    let stretches = keys.numbers.stretches().iter();
                    let reached = stretches.flat_map(|&rolls| rows_reached(rows, rolls));
                    reached.map(|&(_, held)| held).collect()
                }
            };
            found = found.or(&self.entries(table, &entries));
            let first = || LookedUp {
                index,
                values: keys.clone(),
            };
            let seen = self
                .trace
                .look_ups
                .entry((table, index.id))
                .or_insert_with(first);
            seen.values = seen.values.or(&keys);
        }
        found
    }

    /// What one die can show, and how many there are.
    pub(super) fn pool(&mut self, pool: &'a Expr) -> (Numbers, Numbers) {
        match &pool.kind {
            ExprKind::Dice(dice) => self.dice(dice),
            _ => {
                let throw = self.value(pool);
                (throw.numbers, Numbers::between(0, throw.most_dice))
            }
        }
    }

    fn dice(&mut self, dice: &'a Dice) -> (Numbers, Numbers) {
        self.rolled += 1;
        let count = self.value(&dice.count).numbers;
        let count = Numbers::between(count.low().max(0), count.high().max(0));
        if self.checked.types(&dice.faces).class() != Class::Table {
            let faces = self.value(&dice.faces).numbers;
            // A die of no faces shows 0.
            let lowest = faces.low().clamp(0, 1);
            let shown = if dice.explodes {
                // It never stops on its highest face.
                Numbers::between(lowest, ENDLESS).and(&faces.allowed_by(Comparison::NotEqual))
            } else {
                Numbers::between(lowest, faces.high().max(lowest))
            };
            return (shown, count);
        }
        let mut faces = Numbers::default();
        for table in self.tables(&dice.faces) {
            self.trace.dice.insert(table);
            faces = faces.or(&self.entries(table, &self.rules.tables[table].entries()));
        }
        (faces, count)
    }

    fn sum_of(&mut self, dice: &'a Dice) -> Values {
        let (faces, count) = self.dice(dice);
        let numbers = if count == Numbers::only(1) {
            faces
        } else {
            faces.by_corners(&count, i64::saturating_mul)
        };
        let roll = numbers.is_bounded().then(|| Roll {
            dice: (numbers.low(), numbers.high()),
            shift: 0,
        });
        Values {
            roll,
            ..numbers.into()
        }
    }

    fn throw(&mut self, dice: &'a [Expr]) -> Values {
        let mut throw = Values::default();
        for dice in dice {
            let (faces, count) = self.pool(dice);
            throw.numbers = throw.numbers.or(&faces);
            throw.most_dice = (throw.most_dice + count.high()).min(ENDLESS);
        }
        throw
    }

    fn call(&mut self, whole: &'a Expr, function: Function, arguments: &'a [Expr]) -> Numbers {
        let each = |tracer: &mut Self| {
            Vec::from_iter(arguments.iter().map(|part| tracer.value(part).numbers))
        };
        let folded = |all: Vec<Numbers>, apply: fn(i64, i64) -> i64| {
            let folded = all.into_iter().reduce(|a, b| a.by_corners(&b, apply));
            folded.unwrap_or_default()
        };
        match (function, arguments) {
            (Function::CountDice, [test]) => self.count(whole, test),
            (Function::Highest | Function::Lowest, [pool]) => match self.pool(pool) {
                (faces, count) if count.has(0) => faces.or(&Numbers::only(0)),
                (faces, _) => faces,
            },
            (Function::Highest | Function::Lowest, [kept, pool]) => {
                let (kept, (faces, count)) = (self.value(kept).numbers, self.pool(pool));
                let kept = kept.by_corners(&count, |kept, count| kept.clamp(0, count));
                faces.by_corners(&kept, i64::saturating_mul)
            }
            (Function::SumDice, [pool]) => {
                let (faces, count) = self.pool(pool);
                faces.by_corners(&count, i64::saturating_mul)
            }
            (Function::Min, _) => folded(each(self), i64::min),
            (Function::Max, _) => folded(each(self), i64::max),
            (Function::Abs, [inner]) => {
                let inner = self.value(inner).numbers;
                inner
                    .or(&inner.negated())
                    .and(&Numbers::between(0, ENDLESS))
            }
            (Function::Clamp, [_, _, _]) => {
                let all = each(self);
                // Ends that cross are settled one way or the other.
                let raised = all[0]
                    .by_corners(&all[1], i64::max)
                    .by_corners(&all[2], i64::min);
                let lowered = all[0]
                    .by_corners(&all[2], i64::min)
                    .by_corners(&all[1], i64::max);
                raised.or(&lowered)
            }
            (Function::RoundDown | Function::RoundUp, [_, _]) => {
                let all = each(self);
                let extra = i64::from(function == Function::RoundUp);
                if all[1].low() < 1 || !all[0].is_bounded() {
                    return Numbers::any();
                }
                all[0].by_corners(&all[1], |top, by| (top + extra * (by - 1)).div_euclid(by))
            }
            _ => {
                each(self);
                Numbers::any()
            }
        }
    }
}
