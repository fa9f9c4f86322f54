//! Lowers whatever is found by a word or a number: zones, cells, rows of tables and attributes.
//!
//! Nothing is indexed in play. Each thing that an index can mean gets a yes/no, or a row of a
//! look-up.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::Lowering;
use super::builder::{NO, YES};
use crate::rules::check::{
    Class, Expr, ExprKind, Lack, Literal, LookUpRows, OfSide, SideId, Symbol, TableId, rows_reached,
};
use crate::rules::code::{Bounds, Value};
use crate::rules::limits::LAST_NUMBERED_CELL;
use crate::rules::program::{EventKind, Showing};
use crate::scenario::Name;

/// An index seldom has many meanings.
pub type Few<T> = SmallVec<[T; 4]>;

/// Such as `2d6 + skill`, or `min(6, d6 + 1)`.
fn is_modified_roll(index: &Expr) -> bool {
    let is_sum = |part: &Expr| matches!(part.kind, ExprKind::Arithmetic { .. });
    let is_dice = |part: &Expr| matches!(part.kind, ExprKind::Dice(_));
    matches!(
        index.kind,
        ExprKind::Arithmetic { .. } | ExprKind::Call { .. }
    ) && index.find(&is_sum).is_some()
        && index.find(&is_dice).is_some()
}

impl Lowering<'_> {
    /// The words and numbered cards that `expr` can be here, each after the number that `value`
    /// then has.
    fn possibilities(&mut self, expr: &Expr, value: Value) -> Few<(i64, Symbol)> {
        let (types, bounds) = (self.checked.types(expr), self.code.bounds(value));
        let mut found: Few<_> = if types.decks.is_empty() {
            let symbol = |number: i64| Symbol(number.clamp(0, u32::MAX.into()) as u32);
            types
                .words
                .range(symbol(bounds.low)..=symbol(bounds.high))
                .map(|&word| (word.number(), word))
                .collect()
        } else {
            self.rules
                .owners(types)
                .filter(|&(number, _)| bounds.allows(number))
                .collect()
        };
        self.effort += found.len();
        found.sort_by_key(|&(number, _)| number);
        found.dedup_by_key(|&mut (number, _)| number);
        found
    }

    /// Turns each word that `value` can be into a number. One that has no number fails the game,
    /// and `meaning` says what is wrong with it.
    fn translate(
        &mut self,
        expr: &Expr,
        value: Value,
        meaning: impl Fn(Symbol) -> Result<i64, String>,
    ) -> Value {
        let rows = self.meanings(expr, value, meaning);
        self.code.rows(value, &rows)
    }

    /// The rows of the look-up that [`Self::translate`] makes.
    fn meanings(
        &mut self,
        expr: &Expr,
        value: Value,
        meaning: impl Fn(Symbol) -> Result<i64, String>,
    ) -> Few<(i64, i64)> {
        let mut rows = Few::new();
        for (number, symbol) in self.possibilities(expr, value) {
            match meaning(symbol) {
                Ok(entry) => rows.push((number, entry)),
                Err(problem) => self.refuse_word(expr, value, number, symbol, &problem),
            }
        }
        rows
    }

    fn refuse_word(
        &mut self,
        expr: &Expr,
        value: Value,
        number: i64,
        symbol: Symbol,
        problem: &str,
    ) {
        let (reached, word) = (
            self.code.is(value, number),
            self.rules.symbols.shown(symbol),
        );
        let owner = match &expr.kind {
            ExprKind::Attribute { owner, name }
                if self.checked.types(owner).class() == Class::Word =>
            {
                match owner.kind {
                    ExprKind::Item(item) => Some((
                        self.rules
                            .symbols
                            .shown(Symbol(self.item_values[item] as u32)),
                        name,
                    )),
                    _ => None,
                }
            }
            _ => None,
        };
        self.fail_if(reached, &expr.span, || {
            let shown = expr.span.excerpt();
            let advice = match symbol {
                Symbol::NONE if let Some((owner, name)) = owner => {
                    format!("give `{owner}` its `{name}`, or test `{shown} != none` first")
                }
                Symbol::NONE => {
                    format!("set it on every path before this, or test `{shown} != none` first")
                }
                _ => format!("check the spelling, or test `{shown} != \"{word}\"` first"),
            };
            (format!("`{shown}` is `{word}`, which {problem}"), advice)
        });
    }

    /// A value for comparing: a unit or card becomes its name, unless that would make namesakes equal.
    pub fn plain(&mut self, expr: &Expr) -> Value {
        let (value, symbols) = (self.value(expr), &self.rules.symbols);
        self.renamed(expr, value, |symbol| symbols.identity(expr.side, symbol))
    }

    pub fn name_of(&mut self, expr: &Expr, value: Value) -> Value {
        let symbols = &self.rules.symbols;
        self.renamed(expr, value, |symbol| symbols.word(symbol))
    }

    fn renamed(&mut self, expr: &Expr, value: Value, name: impl Fn(Symbol) -> Symbol) -> Value {
        let is_word = self.checked.types(expr).class() == Class::Word;
        if is_word
            && self
                .possibilities(expr, value)
                .iter()
                .any(|&(_, symbol)| name(symbol) != symbol)
        {
            return self.translate(expr, value, |symbol| Ok(name(symbol).number()));
        }
        value
    }

    /// What `expr` means, and each meaning with whether it is that one. `meaning` says what is wrong
    /// with a word that has none.
    pub fn fitting_words(
        &mut self,
        expr: &Expr,
        meaning: impl Fn(Symbol) -> Result<Symbol, String>,
    ) -> (Value, Few<(Symbol, Value)>) {
        let value = self.value(expr);
        let rows = self.meanings(expr, value, |symbol| meaning(symbol).map(Symbol::number));
        // Where every number is already its own word, a clamp does the work of a look-up.
        let word = match (rows.first(), rows.last()) {
            (Some(&(low, _)), Some(&(high, _)))
                if rows.iter().all(|(number, word)| number == word) =>
            {
                self.code.clamp(value, low, high)
            }
            _ => self.code.rows(value, &rows),
        };
        let mut words: Few<i64> = rows.into_iter().map(|(_, word)| word).collect();
        words.sort_unstable();
        words.dedup();
        let each = words
            .into_iter()
            .map(|number| (Symbol(number as u32), self.code.is(word, number)));
        (word, each.filter(|&(_, when)| when != NO).collect())
    }

    /// As [`Self::fitting_words`], for an index.
    pub fn index_words(
        &mut self,
        expr: &Expr,
        name: impl Fn(Symbol) -> Symbol,
    ) -> (Value, Few<(Symbol, Value)>) {
        let meaning = |symbol| match symbol {
            Symbol::NONE => Err("can't be an index".into()),
            _ => Ok(name(symbol)),
        };
        self.fitting_words(expr, meaning)
    }

    fn zone_words(&mut self, side: SideId, expr: &Expr) -> (Value, Few<(Symbol, Value)>) {
        let (rules, symbols) = (self.rules, &self.rules.symbols);
        self.fitting_words(expr, |symbol| {
            match (symbols.zone(side, symbol), rules.side_name(side)) {
                (Some(_), _) => Ok(symbols.word(symbol)),
                (None, Some(side)) => Err(format!("is not a zone of `{side}`")),
                (None, None) => Err("is not a zone".into()),
            }
        })
    }

    /// The zone's place among this side's, from 1 on the left.
    pub fn place_of_zone(&mut self, side: SideId, expr: &Expr) -> Value {
        let (word, _) = self.zone_words(side, expr);
        let mut places: Vec<_> = self
            .rules
            .symbols
            .zones(side)
            .map(Symbol::number)
            .zip(1..)
            .collect();
        places.sort_unstable();
        self.renumbered(word, &places)
    }

    pub fn zone_at_place(&mut self, side: SideId, place: Value) -> Value {
        let words: Vec<_> = (1..)
            .zip(self.rules.symbols.zones(side).map(Symbol::number))
            .collect();
        self.renumbered(place, &words)
    }

    /// The first side's zones are numbered by their places, and so need no look-up.
    fn renumbered(&mut self, value: Value, rows: &[(i64, i64)]) -> Value {
        if rows.iter().all(|(old, new)| old == new) {
            value
        } else {
            self.code.rows(value, rows)
        }
    }

    pub fn zones(&mut self, side: SideId, expr: &Expr) -> Few<(usize, Value)> {
        let (_, zones) = self.zone_words(side, expr);
        zones
            .into_iter()
            .filter_map(|(word, when)| Some((self.rules.symbols.zone(side, word)?, when)))
            .collect()
    }

    /// Each side that `expr` can be, with whether it is. `misfit` says what is wrong with one.
    pub fn sides(
        &mut self,
        expr: &Expr,
        misfit: impl Fn(SideId) -> Option<String>,
    ) -> Vec<(SideId, Value)> {
        let symbols = &self.rules.symbols;
        let (_, sides) = self.fitting_words(expr, |symbol| {
            let side = symbols.side(symbol).ok_or("is not a side")?;
            misfit(side).map_or(Ok(symbols.word(symbol)), Err)
        });
        sides
            .into_iter()
            .filter_map(|(word, when)| Some((symbols.side(word)?, when)))
            .collect()
    }

    /// Each case of `S.NAME`, with whether it is the one.
    pub fn cases<'o, T>(&mut self, of: &'o OfSide<T>) -> Vec<(&'o T, Value)> {
        let lacks_it = |side| {
            of.case(side)
                .is_none()
                .then(|| format!("has no `{}`", of.name))
        };
        let sides = self.sides(&of.side, lacks_it);
        sides
            .into_iter()
            .filter_map(|(side, when)| Some((of.case(side)?, when)))
            .collect()
    }

    /// The cell that is meant, and each that it can be, with whether it is.
    pub fn cell_and_cases(&mut self, index: Option<&Expr>) -> (Value, Few<(i64, Value)>) {
        let Some(index) = index else {
            return (NO, Few::from_slice(&[(0, YES)]));
        };
        if self.checked.types(index).class() == Class::Word {
            let symbols = &self.rules.symbols;
            let (cell, words) = self.index_words(index, |word| symbols.identity(index.side, word));
            let numbered = words.into_iter().map(|(word, when)| (word.number(), when));
            return (cell, numbered.collect());
        }
        let number = self.value(index);
        let no_cell = self.code.outside(number, 0, LAST_NUMBERED_CELL);
        self.fail_if(no_cell, &index.span, || {
            let message = format!(
                "`{}` is outside the cells, which run from 0 to {LAST_NUMBERED_CELL}",
                index.span.excerpt()
            );
            (
                message,
                format!("keep it in range, as with `clamp(x, 0, {LAST_NUMBERED_CELL})`"),
            )
        });
        let Bounds { low, high } = self.code.bounds(number);
        let cells = low.max(0)..=high.min(LAST_NUMBERED_CELL);
        (
            number,
            cells
                .map(|cell| (cell, self.code.is(number, cell)))
                .collect(),
        )
    }

    /// Each table that `expr` can be, with whether it is.
    pub fn tables(&mut self, expr: &Expr) -> Vec<(TableId, Value)> {
        let value = self.value(expr);
        let Bounds { low, high } = self.code.bounds(value);
        let tables = self
            .checked
            .types(expr)
            .tables
            .range(TableId(low.max(0) as usize)..=TableId(high.max(0) as usize));
        tables
            .map(|&table| (table, self.code.is(value, table.0 as i64)))
            .collect()
    }

    pub fn indexed(&mut self, side: SideId, base: &Expr, index: &Expr) -> Value {
        match self.checked.types(base).class() {
            Class::Table => {
                let (tables, key) = (self.tables(base), self.value(index));
                // The dice are told, but not what modifiers made of them.
                if self.narrating && is_modified_roll(index) {
                    let table = || base.span.excerpt();
                    let showing = Showing::of(self.checked.types(index).class());
                    self.note(EventKind::LookedUp, table, key, showing);
                }
                self.pick(&tables, |lowering, table| lowering.row(table, index, key))
            }
            Class::Throw => self.ranked_die(base, index),
            _ => {
                let (rules, card, zones) = (self.rules, self.card(base), self.zones(side, index));
                self.pick(&zones, |lowering, zone| {
                    lowering.translate(base, card, |card| {
                        match rules.symbols.card_attribute(
                            side,
                            card,
                            &rules.zones(side)[zone].name.key,
                        ) {
                            Ok((_, held)) => Ok(held.number()),
                            Err(Lack::NoSuchAttribute | Lack::UnitsUnstated)
                                if rules.symbols.is_card(side, card) =>
                            {
                                Ok(0)
                            }
                            Err(Lack::TwoCards) => Err("is a card of two decks that differ".into()),
                            Err(_) => Err("is not a card".into()),
                        }
                    })
                })
            }
        }
    }

    fn row(&mut self, table: TableId, index: &Expr, key: Value) -> Value {
        let (symbols, name) = (&self.rules.symbols, &self.rules.tables[table].name);
        match &self.rules.tables[table].rows {
            LookUpRows::Rolls { .. } => {
                self.note_look_up(table, key, &index.span);
                self.row_for_roll(table, key)
            }
            LookUpRows::Words(rows) => self.translate(index, key, |word| {
                rows.get(&symbols.word(word))
                    .copied()
                    .map(Literal::number)
                    .ok_or_else(|| format!("is not in the table `{name}`"))
            }),
        }
    }

    pub fn row_for_roll(&mut self, table: TableId, roll: Value) -> Value {
        let LookUpRows::Rolls { rows, .. } = &self.rules.tables[table].rows else {
            return NO;
        };
        let Bounds { low, high } = self.code.bounds(roll);
        let reached: SmallVec<[_; 8]> = rows_reached(rows, (low, high))
            .iter()
            .map(|&(from, held)| (from, held.number()))
            .collect();
        self.effort += reached.len();
        self.code.rows(roll, &reached)
    }

    /// A numbered card is only a number, so its variable may since have come to hold another.
    fn card(&mut self, expr: &Expr) -> Value {
        let value = self.value(expr);
        if !self.checked.types(expr).decks.is_empty() {
            // A table that is 0 at the number of each card, and 1 everywhere else.
            let mut strays = BTreeMap::from([(i64::MIN, 1)]);
            for (number, _) in self.possibilities(expr, value) {
                strays.extend([(number, 0), (number + 1, 1)]);
            }
            let is_stray = self.code.rows(value, &Vec::from_iter(strays));
            self.fail_if(is_stray, &expr.span, || {
                (
                    format!("`{}` holds a number that is no card", expr.span.excerpt()),
                    "draw a card into it first".into(),
                )
            });
        }
        value
    }

    pub fn attribute(&mut self, side: SideId, owner: &Expr, name: &Name) -> Value {
        let (symbols, value) = (&self.rules.symbols, self.card(owner));
        self.translate(owner, value, |symbol| {
            match symbols.attribute(side, symbol, &name.key) {
                Ok((_, held)) => Ok(held.number()),
                Err(_) => Err(format!("has no `{name}`")),
            }
        })
    }
}
