//! Numbers the words of a case, and knows which are zones, units and cards.
//!
//! A unit or card has a number of its own beside that of its name, so that a card called `left`
//! equals the zone `left` and still has its own attributes.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ids::TableId;
use crate::rules::vocabulary::{Blank, Key, Siblings, Vocabulary, attributes_of};
use crate::scenario::{Case, Constant, Name, Setting, Span, Units};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub u32);

impl Symbol {
    pub const NONE: Self = Self(0);

    pub fn of_zone(zone: usize) -> Self {
        Self(zone as u32 + 1)
    }

    pub fn number(self) -> i64 {
        self.0.into()
    }
}

/// What a parameter, attribute or row of a table holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Literal {
    Number(i64),
    YesNo(bool),
    Word(Symbol),
    Table(TableId),
}

impl Literal {
    pub fn number(self) -> i64 {
        match self {
            Self::Number(number) => number,
            Self::YesNo(yes) => yes.into(),
            Self::Word(word) => word.number(),
            Self::Table(table) => table.0 as i64,
        }
    }
}

/// Why a word has no value for an attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lack {
    NoSuchAttribute,
    UnitsUnstated,
    /// Cards of two decks have this name, and differ.
    TwoCards,
}

/// A zone, unit or card.
struct Thing {
    siblings: Siblings,
    attributes: FxHashMap<Key, Literal>,
}

struct Entry {
    shown: Arc<str>,
    span: Option<Span>,
    word: Symbol,
    /// The zone that a word names, or the unit or card that this number stands for.
    thing: Option<Thing>,
    /// For a word: the units and cards with this name.
    bearers: Vec<Symbol>,
}

pub struct DeckSymbols {
    pub cards: Vec<Symbol>,
    /// What each card is, in a deck whose cards are all numbers.
    pub numbers: Option<Vec<i64>>,
}

pub struct Symbols<'a> {
    vocabulary: &'a Vocabulary,
    entries: Vec<Entry>,
    by_key: FxHashMap<Key, Symbol>,
    /// For each zone. `None` if its units are not stated.
    units: Vec<Option<Range<u32>>>,
    pub decks: Vec<DeckSymbols>,
}

impl<'a> Symbols<'a> {
    pub fn of(case: &Case, vocabulary: &'a Vocabulary) -> Self {
        let mut symbols = Self {
            vocabulary,
            entries: Vec::new(),
            by_key: FxHashMap::default(),
            units: Vec::new(),
            decks: Vec::new(),
        };
        symbols.add_word("none".into(), "none".into(), None);
        for zone in &case.zones {
            symbols.add_word(
                zone.name.key.clone(),
                zone.name.shown.clone(),
                Some(zone.name.span.clone()),
            );
        }
        symbols
    }

    /// Comes after the tables' words, so that results are listed in the order of their chart.
    pub fn add_things(&mut self, case: &Case) {
        for (_, attribute) in attributes_of(case) {
            self.hold(&attribute.value);
        }
        for (index, zone) in case.zones.iter().enumerate() {
            let mut thing = self.thing(Siblings::Zones, &zone.attributes);
            thing.attributes.extend(
                zone.units
                    .count()
                    .map(|count| ("units".into(), Literal::Number(count.into()))),
            );
            self.entries[index + 1].thing = Some(thing);

            let units: Vec<(Symbol, &[Setting])> = match &zone.units {
                Units::Named(units) => units
                    .iter()
                    .map(|unit| (self.intern(&unit.name), &*unit.attributes))
                    .collect(),
                Units::Unstated => Vec::new(),
                Units::Counted(count) => (1..=*count)
                    .map(|nth| {
                        (
                            self.add_entry(format!("{} {nth}", zone.name).into(), None),
                            &[][..],
                        )
                    })
                    .collect(),
            };
            let first = self.entries.len() as u32;
            for (name, attributes) in units {
                let mut thing = self.thing(Siblings::Units, attributes);
                thing
                    .attributes
                    .insert("zone".into(), Literal::Word(Symbol::of_zone(index)));
                self.add_bearer(name, thing);
            }
            self.units
                .push(zone.units.count().map(|_| first..self.entries.len() as u32));
        }
        for deck in &case.decks {
            let names: Vec<Symbol> = deck
                .cards
                .iter()
                .map(|card| self.intern(&card.name))
                .collect();
            let cards = deck.cards.iter().zip(names).map(|(card, name)| {
                let thing = self.thing(Siblings::Cards(deck.name.key.clone()), &card.attributes);
                self.add_bearer(name, thing)
            });
            let cards = cards.collect();
            let numbers = deck
                .cards
                .iter()
                .map(|card| card.name.key.parse().ok())
                .collect();
            self.decks.push(DeckSymbols { cards, numbers });
        }
    }

    fn thing(&mut self, siblings: Siblings, attributes: &[Setting]) -> Thing {
        let attributes = attributes
            .iter()
            .map(|setting| (setting.name.key.clone(), self.hold(&setting.value)));
        Thing {
            siblings,
            attributes: attributes.collect(),
        }
    }

    fn add_entry(&mut self, shown: Arc<str>, span: Option<Span>) -> Symbol {
        let word = Symbol(self.entries.len() as u32);
        self.entries.push(Entry {
            shown,
            span,
            word,
            thing: None,
            bearers: Vec::new(),
        });
        word
    }

    fn add_word(&mut self, key: Key, shown: Arc<str>, span: Option<Span>) -> Symbol {
        let word = self.add_entry(shown, span);
        self.by_key.insert(key, word);
        word
    }

    fn add_bearer(&mut self, word: Symbol, thing: Thing) -> Symbol {
        let Entry { shown, span, .. } = self.entry(word);
        let bearer = self.add_entry(shown.clone(), span.clone());
        let entry = &mut self.entries[bearer.0 as usize];
        (entry.word, entry.thing) = (word, Some(thing));
        self.entries[word.0 as usize].bearers.push(bearer);
        bearer
    }

    pub fn intern(&mut self, word: &Name) -> Symbol {
        self.find(&word.key).unwrap_or_else(|| {
            let shown = self
                .vocabulary
                .word(&word.key)
                .unwrap_or(word)
                .shown
                .clone();
            self.add_word(word.key.clone(), shown, Some(word.span.clone()))
        })
    }

    pub fn hold(&mut self, constant: &Constant) -> Literal {
        match constant {
            Constant::Number(number) => Literal::Number(*number),
            Constant::YesNo(yes) => Literal::YesNo(*yes),
            Constant::Word(word) => Literal::Word(self.intern(word)),
        }
    }

    fn entry(&self, symbol: Symbol) -> &Entry {
        &self.entries[symbol.0 as usize]
    }

    pub fn find(&self, key: &str) -> Option<Symbol> {
        self.by_key.get(key).copied()
    }

    pub fn shown(&self, symbol: Symbol) -> &str {
        &self.entry(symbol).shown
    }

    pub fn all_shown(&self) -> Vec<String> {
        self.entries
            .iter()
            .map(|entry| entry.shown.to_string())
            .collect()
    }

    /// Where the case first has this word.
    pub fn span(&self, symbol: Symbol) -> Option<&Span> {
        self.entry(symbol).span.as_ref()
    }

    /// The name of a unit or card; any other word is its own.
    pub fn word(&self, symbol: Symbol) -> Symbol {
        self.entry(symbol).word
    }

    pub fn zones(&self) -> impl Iterator<Item = Symbol> + use<> {
        (0..self.units.len()).map(Symbol::of_zone)
    }

    pub fn zone(&self, symbol: Symbol) -> Option<usize> {
        (self.word(symbol).0 as usize)
            .checked_sub(1)
            .filter(|&zone| zone < self.units.len())
    }

    pub fn units_of(&self, zone: usize) -> Option<impl Iterator<Item = Symbol> + use<>> {
        self.units[zone].clone().map(|units| units.map(Symbol))
    }

    /// Names no zone, unit or card.
    pub fn is_only_a_word(&self, symbol: Symbol) -> bool {
        self.things(symbol).next().is_none()
    }

    /// `None` if it names no zone, unit or card.
    pub fn siblings(&self, symbol: Symbol) -> Option<&Siblings> {
        self.things(symbol).next().map(|thing| &thing.siblings)
    }

    pub fn is_card(&self, symbol: Symbol) -> bool {
        self.things(symbol)
            .any(|thing| matches!(thing.siblings, Siblings::Cards(_)))
    }

    /// What the symbol stands for, then whatever else has its name: a zone, a unit, cards.
    fn things(&self, symbol: Symbol) -> impl Iterator<Item = &Thing> {
        let word = self.word(symbol);
        let namesakes = [symbol, word]
            .into_iter()
            .chain(self.entry(word).bearers.iter().copied());
        namesakes.filter_map(|symbol| self.entry(symbol).thing.as_ref())
    }

    pub fn attribute(&self, symbol: Symbol, name: &Key) -> Result<(&Siblings, Literal), Lack> {
        self.attribute_among(symbol, name, self.things(symbol))
    }

    /// `card[ZONE]`
    pub fn card_attribute(&self, symbol: Symbol, name: &Key) -> Result<(&Siblings, Literal), Lack> {
        let cards = self
            .things(symbol)
            .filter(|thing| matches!(thing.siblings, Siblings::Cards(_)));
        self.attribute_among(symbol, name, cards)
    }

    fn attribute_among<'s>(
        &'s self,
        symbol: Symbol,
        name: &Key,
        things: impl Iterator<Item = &'s Thing>,
    ) -> Result<(&'s Siblings, Literal), Lack> {
        let is_card = |siblings: &Siblings| matches!(siblings, Siblings::Cards(_));
        let own = self
            .entry(symbol)
            .thing
            .as_ref()
            .map(|thing| &thing.siblings)
            .filter(|siblings| is_card(siblings));
        // A card that was drawn never borrows from its namesake in another deck.
        let things = things.filter(|thing| {
            !is_card(&thing.siblings) || own.is_none_or(|own| *own == thing.siblings)
        });
        // Whatever lacks the attribute has a blank for it, if any of its siblings has it.
        let mut values = things.filter_map(|thing| {
            let blank = || {
                self.vocabulary
                    .blank(&thing.siblings, name)
                    .map(|blank| match blank {
                        Blank::False => Literal::YesNo(false),
                        Blank::Zero => Literal::Number(0),
                        Blank::None => Literal::Word(Symbol::NONE),
                    })
            };
            Some((
                &thing.siblings,
                thing.attributes.get(name).copied().or_else(blank)?,
            ))
        });
        // A bare name may fit cards of several decks, and then they must agree.
        match values.next() {
            Some((siblings, held))
                if is_card(siblings) && own.is_none() && values.any(|(_, other)| other != held) =>
            {
                Err(Lack::TwoCards)
            }
            Some(found) => Ok(found),
            None if &**name == "units" && self.zone(symbol).is_some() => Err(Lack::UnitsUnstated),
            None => Err(Lack::NoSuchAttribute),
        }
    }
}
