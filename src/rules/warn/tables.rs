//! Finds tables that their dice do not fit, and rows that nothing reaches.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Slip;
use super::lasting::variable_names;
use super::numbers::Numbers;
use super::trace::{LookedUp, Roll, Trace};
use super::verdicts::Verdicts;
use crate::rules::check::{Literal, LookUpRows, Rules, TableId, advice_on_missing_rows};
use crate::scenario::rolls::{ENDLESS, spell};
use crate::scenario::{Entry, Name, RollRow, Rows, Span, Table, key_of};

#[derive(Default)]
pub struct Tables {
    misfits: Verdicts,
    unreached: Verdicts,
    /// The rows of the plain rule.
    plain_rows: FxHashSet<Span>,
}

/// What a table is looked up with, wherever that is done.
#[derive(Default)]
struct Keys<'t> {
    uses: Vec<&'t LookedUp<'t>>,
    stated: Numbers,
    /// With any settings.
    any: Numbers,
    variables: Vec<String>,
}

impl Keys<'_> {
    fn explain(&self, slip: Slip) -> Slip {
        Slip {
            rests_on: self.variables.clone(),
            ..slip
        }
    }
}

impl Tables {
    /// The cases of the plain rule come first.
    pub fn enter(&mut self, rules: &Rules, is_plain: bool, stated: &Trace, any: &Trace) {
        let mut keys: FxHashMap<TableId, Keys> = FxHashMap::default();
        for ((table, _), seen) in &any.look_ups {
            let keys = keys.entry(*table).or_default();
            keys.any = keys.any.or(&seen.values.numbers);
        }
        for ((table, _), seen) in &stated.look_ups {
            let keys = keys.entry(*table).or_default();
            keys.uses.push(seen);
            keys.variables.extend(variable_names(rules, seen.index));
            keys.stated = keys.stated.or(&seen.values.numbers);
            // A chart for the bare dice is sound, whatever the modifier happens to be.
            if let Some(Roll { dice, .. }) = seen.values.roll {
                keys.stated = keys.stated.or(&Numbers::between(dice.0, dice.1));
            }
        }
        for &table in &any.dice {
            let keys = keys.entry(table).or_default();
            (keys.stated, keys.any) = (Numbers::any(), Numbers::any());
        }
        let outermost = rules.sides.iter().flat_map(|side| &side.tables);
        let mut waiting = Vec::from_iter((0..).map(TableId).zip(outermost));
        while let Some((id, table)) = waiting.pop() {
            waiting.extend(inner_tables(rules, id, table));
            if let (Rows::Words(rows), true) = (&table.rows, is_plain) {
                self.plain_rows
                    .extend(rows.iter().map(|(key, _)| key.span.clone()));
            }
            let (Some(keys), name) = (keys.get(&id), &rules.tables[id].name) else {
                continue;
            };
            match &table.rows {
                Rows::Words(rows) => self.words(rules, name, rows, keys),
                &Rows::Rolls {
                    ref rows,
                    open_below,
                    open_above,
                } => self.rolls(name, rows, [open_below, open_above], keys),
            }
        }
    }

    fn words(&mut self, rules: &Rules, table: &str, rows: &[(Name, Entry)], keys: &Keys) {
        for (key, _) in rows {
            // A spare row for another setting is no slip, unless a variant went to add it.
            let is_spare = self.plain_rows.contains(&key.span) || keys.uses.is_empty();
            let reached = if is_spare { &keys.any } else { &keys.stated };
            let word = rules.symbols.find(&key.key);
            let slip = word.filter(|word| !reached.has(word.number())).map(|_| {
                Slip::new(
                    &key.span,
                    key,
                    format!("nothing reaches the row `{key}` of the table `{table}`"),
                    format!("have the rule look up `{key}`, or take the row out"),
                )
            });
            self.unreached
                .enter(&key.span, slip.map(|slip| keys.explain(slip)));
        }
    }

    fn rolls(&mut self, table: &str, rows: &[RollRow], open: [bool; 2], keys: &Keys) {
        let mut is_misfit = false;
        for seen in &keys.uses {
            let slip = misfit(table, rows, open, seen);
            is_misfit |= slip.is_some();
            self.misfits.enter(&seen.index.span, slip);
        }
        let is_reached = |(at, row): (usize, &RollRow)| {
            let (is_first, is_last) = (at == 0, at + 1 == rows.len());
            // A roll off either end reads the nearest row.
            let rolls = (
                if is_first { -ENDLESS } else { row.low },
                if is_last { ENDLESS } else { row.high },
            );
            // An open end is there for whatever modifiers may come.
            let is_open = is_first && open[0] || is_last && open[1];
            let by_stated = is_open || keys.uses.is_empty() || keys.stated.meets(rolls);
            is_misfit
                || key_of(row.span.text()).contains("otherwise")
                || by_stated && keys.any.meets(rolls)
        };
        let reached = Vec::from_iter(rows.iter().enumerate().map(is_reached));
        let missed = rows
            .iter()
            .zip(&reached)
            .filter(|(_, is_reached)| !**is_reached);
        let missed = missed.count();
        for (row, is_reached) in rows.iter().zip(reached) {
            let slip = (!is_reached).then(|| unreached(table, row, missed - 1, keys));
            self.unreached
                .enter(&row.span, slip.map(|slip| keys.explain(slip)));
        }
    }

    pub fn slips(self) -> impl Iterator<Item = Slip> {
        self.misfits.slips().chain(self.unreached.slips())
    }
}

fn inner_tables<'t>(rules: &Rules, id: TableId, table: &'t Table) -> Vec<(TableId, &'t Table)> {
    let pair = |held: Option<&Literal>, entry: &'t Entry| match (held?, entry) {
        (&Literal::Table(id), Entry::Table(table)) => Some((id, table)),
        _ => None,
    };
    match (&rules.tables[id].rows, &table.rows) {
        (LookUpRows::Rolls { rows: held, .. }, Rows::Rolls { rows, .. }) => {
            let rows = held.iter().zip(rows);
            rows.filter_map(|((_, held), row)| pair(Some(held), &row.entry))
                .collect()
        }
        (LookUpRows::Words(held), Rows::Words(rows)) => (rows.iter())
            .filter_map(|(key, entry)| pair(held.get(&rules.symbols.find(&key.key)?), entry))
            .collect(),
        _ => Vec::new(),
    }
}

/// What `meant` lists for a table: its name, less the rows that lead to it.
fn outermost(table: &str) -> String {
    table.split('[').next().unwrap_or(table).to_owned()
}

fn unreached(table: &str, row: &RollRow, others: usize, keys: &Keys) -> Slip {
    let rolls = keys.uses.iter().map(|seen| &seen.values.numbers);
    let rolls = rolls.fold(Numbers::default(), |all, one| all.or(one));
    let others = match others {
        0 => String::new(),
        1 => ", nor one other".into(),
        _ => format!(", nor {others} others"),
    };
    let (row_name, (low, high)) = (spell((row.low, row.high)), (rolls.low(), rolls.high()));
    let range = match keys.uses[..] {
        [seen] if rolls.is_bounded() => {
            format!(": `{}` gives {low} to {high}", seen.index.span.excerpt())
        }
        _ => String::new(),
    };
    Slip::new(
        &row.span,
        outermost(table),
        format!("no roll reaches row {row_name} of the table `{table}`{others}{range}"),
        "check the dice and their modifiers, or take the row out",
    )
}

/// Where the bare dice would run off the table, and so does the roll.
fn misfit(table: &str, rows: &[RollRow], open: [bool; 2], seen: &LookedUp) -> Option<Slip> {
    let (Roll { dice, shift }, rolls) = (seen.values.roll?, &seen.values.numbers);
    let (first, last) = (rows.first()?, rows.last()?.high);
    let runs_off = |(low, high): (i64, i64)| low < first.low && !open[0] || high > last && !open[1];
    let shifted = (dice.0.saturating_add(shift), dice.1.saturating_add(shift));
    let has_as_many = last - first.low == dice.1.saturating_sub(dice.0);
    let zero_is_top = has_as_many && (first.low, first.high, dice.0) == (0, 0, 1);
    let is_a_list = has_as_many && first.low == 1;
    let is_plainly_off = rolls.is_bounded() || zero_is_top || is_a_list;
    if !(runs_off(dice)
        && runs_off(shifted)
        && runs_off((rolls.low(), rolls.high()))
        && is_plainly_off)
    {
        return None;
    }
    let (index, (low, high)) = (&seen.index.span, dice);
    let (span, message, advice) = if zero_is_top {
        let zero = first.span.excerpt();
        (
            &first.span,
            format!(
                "the row `{zero}` of the table `{table}` is for a roll of 0, \
                 but the dice of `{}` show 1 to {high}",
                index.excerpt()
            ),
            format!("write `{high}` in place of `{zero}`"),
        )
    } else {
        (
            index,
            format!(
                "the dice of `{}` show {low} to {high}, \
                 but the table `{table}` has rows for {} to {last}",
                index.excerpt(),
                first.low
            ),
            advice_on_missing_rows((first.low, last), dice),
        )
    };
    Some(Slip::new(span, outermost(table), message, advice))
}
