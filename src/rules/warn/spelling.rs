//! Finds names and words that are nearly others.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::Slip;
use crate::rules::check::{Checked, Expr, ExprKind, MeasureRule, Rules, Statement, Symbol};
use crate::rules::vocabulary::{Key, attributes_of};
use crate::scenario::{
    Case, Constant, Entry, Name, NearMiss, Rows, ScenarioFile, Span, Speller, Table, Units, key_of,
};

#[derive(Clone, Copy)]
enum Use {
    /// Something holds it.
    Given,
    /// Something is compared with it, or has a row or cell for it.
    Asked,
    /// It is the name of a unit or card.
    Piece,
    /// It needs nothing to vouch for it.
    Sound,
}

struct Word {
    /// Where it is first written.
    name: Name,
    spans: FxHashSet<Span>,
    is_given: bool,
    is_asked: bool,
    is_piece: bool,
}

impl Word {
    /// The two halves of a rule would not both have the same slip.
    fn is_sound(&self) -> bool {
        self.is_given && self.is_asked
    }
}

#[derive(Default)]
pub struct Spelling {
    words: IndexMap<Key, Word>,
    /// The parameters, tables and so on that rule text names.
    named: FxHashSet<Key>,
}

impl Spelling {
    pub fn enter(&mut self, checked: &Checked) {
        let rules = &checked.rules;
        self.named.extend(rules.read.iter().cloned());
        self.named
            .extend(checked.attributes_read.iter().map(|(_, key)| key.clone()));
        for side in &rules.sides {
            self.sections(side);
        }
        for (side, _) in rules.case.battle.iter().flat_map(|battle| &battle.sides) {
            self.note(side, Use::Sound);
        }
        for card in rules.decks.iter().flat_map(|deck| &deck.stated.cards) {
            self.note(&card.name, Use::Piece);
        }
        for start in rules.starts.iter().map(|start| start.stated) {
            let cells = start.cells.iter().map(|cell| &cell.value);
            for value in cells.chain(start.fill.iter().map(|(fill, _)| fill)) {
                self.constant(value);
            }
            for cell in &start.cells {
                self.note(&cell.name, Use::Asked);
            }
        }
        for statement in rules.statements() {
            let asked = match statement {
                Statement::Remove { card, .. } => Some(card),
                _ => statement.as_write().and_then(|write| write.cell),
            };
            for part in statement.parts() {
                self.text(rules, part, asked.is_some_and(|asked| asked.id == part.id));
            }
        }
        let measures = rules.measures.iter().flat_map(MeasureRule::parts);
        for part in measures.chain(rules.checks.iter().map(|(_, condition)| condition)) {
            self.text(rules, part, false);
        }
    }

    fn sections(&mut self, side: &Case) {
        let attributes = attributes_of(side).map(|(_, attribute)| attribute);
        for setting in side.parameters.iter().chain(attributes) {
            self.constant(&setting.value);
        }
        for zone in &side.zones {
            // The zone `army` is written nowhere, so it cannot be misspelt.
            let is_written = !zone.name.span.range.is_empty();
            self.note(&zone.name, if is_written { Use::Given } else { Use::Sound });
            if let Units::Named(units) = &zone.units {
                for unit in units {
                    self.note(&unit.name, Use::Piece);
                }
            }
        }
        for table in &side.tables {
            self.table(table);
        }
    }

    fn table(&mut self, table: &Table) {
        let entries: Vec<&Entry> = match &table.rows {
            Rows::Rolls { rows, .. } => rows.iter().map(|row| &row.entry).collect(),
            Rows::Words(rows) => {
                for (key, _) in rows {
                    self.note(key, Use::Asked);
                }
                rows.iter().map(|(_, entry)| entry).collect()
            }
        };
        for entry in entries {
            match entry {
                Entry::Value(value) => self.constant(value),
                Entry::Table(inner) => self.table(inner),
            }
        }
    }

    fn constant(&mut self, value: &Constant) {
        if let Constant::Word(word) = value {
            self.note(word, Use::Given);
        }
    }

    fn text(&mut self, rules: &Rules, expr: &Expr, is_asked: bool) {
        if let ExprKind::Word(word) = expr.kind {
            let name = Name::new(rules.symbols.shown(word), expr.span.clone());
            let how = match word {
                Symbol::NONE => Use::Sound,
                _ if is_asked => Use::Asked,
                _ => Use::Given,
            };
            self.note(&name, how);
        }
        let asks = matches!(
            expr.kind,
            ExprKind::Compare { .. } | ExprKind::Variable { .. } | ExprKind::Attribute { .. }
        );
        for part in expr.parts() {
            self.text(rules, part, asks);
        }
    }

    fn note(&mut self, name: &Name, how: Use) {
        let word = self.words.entry(name.key.clone()).or_insert_with(|| Word {
            name: name.clone(),
            spans: FxHashSet::default(),
            is_given: false,
            is_asked: false,
            is_piece: false,
        });
        word.spans.insert(name.span.clone());
        word.is_given |= !matches!(how, Use::Asked);
        word.is_asked |= matches!(how, Use::Asked | Use::Sound);
        word.is_piece |= matches!(how, Use::Piece);
    }

    pub fn slips(mut self, file: &ScenarioFile) -> Vec<Slip> {
        let excused: FxHashSet<String> = file.excused().into_iter().map(key_of).collect();
        self.words.retain(|key, _| !excused.contains(&**key));
        let mut speller = Speller::default();
        let is_used =
            |key: &Key| self.named.contains(key) || self.words.get(key).is_some_and(Word::is_sound);
        let mut misses = file.near_misses(&mut speller);
        misses.retain(|miss| miss.is_measure || !is_used(&miss.added.key));
        let mut slips: Vec<Slip> = misses.into_iter().map(added).collect();

        // Of two that are near, the slip is the one with less to vouch for it.
        let mut words: Vec<&Word> = self.words.values().collect();
        words.sort_by_key(|word| std::cmp::Reverse((word.is_sound(), word.spans.len())));
        for (at, word) in words
            .iter()
            .enumerate()
            .filter(|(_, word)| !word.is_sound())
        {
            // Two units or cards that the rule never names can be called anything.
            let matters = |other: &&&Word| other.is_asked || !(other.is_piece && word.is_piece);
            let stronger = words[..at].iter().filter(matters).map(|other| &other.name);
            let name = &word.name;
            slips.extend(speller.nearly(name, stronger).map(|near| {
                let other = &self.words[&near.key];
                let advice = if other.is_sound() || other.spans.len() > word.spans.len() {
                    format!("did you mean `{near}`?")
                } else {
                    "if they are one word, spell them alike".into()
                };
                Slip::new(
                    &name.span,
                    name,
                    format!("the word `{name}` is nearly `{near}`, but counts as another"),
                    advice,
                )
            }));
        }
        slips
    }
}

fn added(
    NearMiss {
        added, near, role, ..
    }: NearMiss,
) -> Slip {
    Slip::new(
        &added.span,
        &added,
        format!("this adds a new {role} `{added}`, and leaves `{near}` as it was"),
        format!("did you mean `{near}`?"),
    )
}
