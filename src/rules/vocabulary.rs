//! What a whole file holds, in any layer: its words, its attributes and its parsed rule texts.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::actions::Endings;
use super::syntax::ast::{self, Statement};
use super::syntax::{self, Parsed};
use crate::scenario::{Case, Change, Constant, Name, RuleText, Setting, Span, Units, key_of};

pub type Key = Arc<str>;

/// Those that share their attributes: the zones, the units, or the cards of one deck.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Siblings {
    Zones,
    Units,
    Cards(Key),
}

impl Siblings {
    pub fn are_cards(&self) -> bool {
        matches!(self, Self::Cards(_))
    }
}

/// What an attribute is for a sibling that doesn't state it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blank {
    False,
    Zero,
    None,
}

#[derive(Default)]
pub struct Vocabulary {
    /// Each word, where it is first written.
    words: FxHashMap<Key, Name>,
    /// Up to two spans where a word or bare name occurs, which is enough to tell "nowhere else".
    occurrences: FxHashMap<Key, Vec<Span>>,
    attributes: FxHashMap<(Siblings, Key), Blank>,
    steps: FxHashMap<Span, Arc<Parsed<Vec<Statement>>>>,
    values: FxHashMap<Span, Arc<Parsed<Option<ast::Expr>>>>,
    /// Names in texts that could not be parsed, which may be set or read there.
    doubtful: FxHashSet<Key>,
    sides: FxHashSet<Key>,
    /// The file was saved with changes worked in, so it is no sign of a slip that a word occurs
    /// only once, or has the name of something else.
    pub is_incomplete: bool,
    pub endings: Endings,
}

impl Vocabulary {
    pub fn of(cases: &[Arc<Case>], words: &[Name]) -> Self {
        let mut vocabulary = Self::default();
        for word in words {
            vocabulary.learn_word(word);
        }
        for case in cases {
            let side = case.side.as_deref().map(key_of);
            vocabulary.sides.extend(side.map(Key::from));
            let of_battle = case.battle.iter().flat_map(|battle| &battle.steps);
            for step in case.steps.iter().chain(of_battle) {
                if !vocabulary.steps.contains_key(&step.text.span) {
                    let parsed = vocabulary.learn_text(syntax::parse_step(&step.text));
                    vocabulary.steps.insert(step.text.span.clone(), parsed);
                }
            }
            let measures = case.measures.iter().map(|measure| &measure.value);
            for text in measures.chain(case.checks.iter().map(|check| &check.condition)) {
                if !vocabulary.values.contains_key(&text.span) {
                    let parsed = vocabulary.learn_text(syntax::parse_expression(text));
                    vocabulary.values.insert(text.span.clone(), parsed);
                }
            }
            for (siblings, attribute) in attributes_of(case) {
                let blank = match attribute.value {
                    Constant::YesNo(_) => Blank::False,
                    Constant::Number(_) => Blank::Zero,
                    Constant::Word(_) => Blank::None,
                };
                let known = vocabulary
                    .attributes
                    .entry((siblings, attribute.name.key.clone()))
                    .or_insert(blank);
                *known = blank.max(*known);
            }
        }
        vocabulary.endings = Endings::of(cases, &vocabulary);
        vocabulary
    }

    /// Lets the words of a `--set` or a sweep vouch for the same words elsewhere.
    pub fn note_change(&mut self, change: &Change) {
        let quoted = change
            .rule_text()
            .map(|text| syntax::parse_step(text).quoted);
        for word in change.words().iter().chain(quoted.iter().flatten()) {
            self.note_occurrence(word);
        }
    }

    /// Makes a bare name stand for a word, or with `false` takes that back.
    pub fn assume_word(&mut self, word: &Name, is_word: bool) {
        if is_word {
            self.words.insert(word.key.clone(), word.clone());
        } else {
            self.words.remove(&word.key);
        }
    }

    pub fn assume_attribute(&mut self, siblings: &Siblings, attribute: &Key, blank: Blank) {
        self.attributes
            .insert((siblings.clone(), attribute.clone()), blank);
    }

    fn learn_text<Tree>(&mut self, parsed: Parsed<Tree>) -> Arc<Parsed<Tree>> {
        for word in &parsed.quoted {
            self.learn_word(word);
        }
        for name in &parsed.names {
            self.note_occurrence(name);
        }
        self.doubtful
            .extend(parsed.doubtful.iter().map(|name| name.key.clone()));
        Arc::new(parsed)
    }

    fn learn_word(&mut self, word: &Name) {
        self.note_occurrence(word);
        let first = self
            .words
            .entry(word.key.clone())
            .or_insert_with(|| word.clone());
        if Arc::ptr_eq(&first.span.source, &word.span.source)
            && word.span.range.start < first.span.range.start
        {
            *first = word.clone();
        }
    }

    fn note_occurrence(&mut self, name: &Name) {
        let spans = self.occurrences.entry(name.key.clone()).or_default();
        if spans.len() < 2 && !spans.contains(&name.span) {
            spans.push(name.span.clone());
        }
    }

    pub fn word(&self, key: &str) -> Option<&Name> {
        self.words.get(key)
    }

    pub fn words(&self) -> impl Iterator<Item = &Name> {
        self.words.values()
    }

    pub fn occurs_elsewhere(&self, word: &Name) -> bool {
        self.occurrences
            .get(&word.key)
            .is_some_and(|spans| spans.iter().any(|span| *span != word.span))
    }

    /// Whether this is a word, or a name in any rule text.
    pub fn mentions(&self, key: &str) -> bool {
        self.occurrences.contains_key(key)
    }

    /// A faulty text may also have spelt the name with spaces.
    pub fn is_doubtful(&self, key: &str) -> bool {
        self.doubtful.contains(key)
            || key
                .split([' ', '_'])
                .all(|part| self.doubtful.contains(part))
    }

    pub fn is_side(&self, key: &str) -> bool {
        self.sides.contains(key)
    }

    pub fn side_count(&self) -> usize {
        self.sides.len()
    }

    /// `None` if none of these siblings has the attribute in any case.
    pub fn blank(&self, siblings: &Siblings, attribute: &Key) -> Option<Blank> {
        self.attributes
            .get(&(siblings.clone(), attribute.clone()))
            .copied()
    }

    pub fn attribute_names(&self) -> impl Iterator<Item = &str> {
        self.attributes.keys().map(|(_, key)| &**key)
    }

    /// A text from `--set` is new here, and is parsed on the spot.
    pub fn step(&self, text: &RuleText) -> Arc<Parsed<Vec<Statement>>> {
        self.steps
            .get(&text.span)
            .cloned()
            .unwrap_or_else(|| Arc::new(syntax::parse_step(text)))
    }

    pub fn value(&self, text: &RuleText) -> Arc<Parsed<Option<ast::Expr>>> {
        self.values
            .get(&text.span)
            .cloned()
            .unwrap_or_else(|| Arc::new(syntax::parse_expression(text)))
    }
}

/// Those of one side, and of the cards that its battle shares.
pub fn attributes_of(case: &Case) -> impl Iterator<Item = (Siblings, &Setting)> {
    let of_zones = case
        .zones
        .iter()
        .flat_map(|zone| &zone.attributes)
        .map(|setting| (Siblings::Zones, setting));
    let units = case.zones.iter().flat_map(|zone| match &zone.units {
        Units::Named(units) => units.as_slice(),
        Units::Unstated | Units::Counted(_) => &[],
    });
    let of_units = units
        .flat_map(|unit| &unit.attributes)
        .map(|setting| (Siblings::Units, setting));
    let shared = case.battle.iter().flat_map(|battle| &battle.decks);
    let of_cards = case
        .decks
        .iter()
        .chain(shared.map(|shared| &shared.deck))
        .flat_map(|deck| {
            let settings = deck.cards.iter().flat_map(|card| &card.attributes);
            settings.map(|setting| (Siblings::Cards(deck.name.key.clone()), setting))
        });
    of_zones.chain(of_units).chain(of_cards)
}
