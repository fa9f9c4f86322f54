//! Numbers the words of a case, and knows which are zones, units and cards.
//!
//! A unit or card has a number of its own beside that of its name, so that a card called `left`
//! equals the zone `left` and still has its own attributes. In a battle a zone is only a name,
//! which each side gives its own meaning, and a unit stays its side's though another side has its
//! *namesake*.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ids::{SideId, TableId};
use crate::rules::vocabulary::{Blank, Key, Siblings, Vocabulary, attributes_of};
use crate::scenario::{Case, Constant, Deck, Name, Setting, Span, Units};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub u32);

impl Symbol {
    pub const NONE: Self = Self(0);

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
    /// It is a zone, and the battle's steps have not said whose.
    NoSide,
    /// Cards of two decks have this name, and differ.
    TwoCards,
}

/// A zone, unit or card.
struct Thing {
    side: SideId,
    siblings: Siblings,
    attributes: FxHashMap<Key, Literal>,
}

struct Entry {
    shown: Arc<str>,
    span: Option<Span>,
    word: Symbol,
    /// The unit or card that this number stands for.
    thing: Option<Thing>,
    /// For a word: whether units of several sides have this name.
    has_namesakes: bool,
    /// For a word: the units and cards with this name.
    bearers: Vec<Symbol>,
}

/// One zone of one side.
struct Zone {
    word: Symbol,
    /// `None` until the things are added, and in the battle itself.
    thing: Option<Thing>,
    /// `None` if its units are not stated.
    units: Option<Range<u32>>,
}

/// Where a unit stands.
#[derive(Debug, Clone, Copy)]
pub struct Post {
    pub side: SideId,
    pub zone: usize,
    /// From 0, in the file's order.
    pub nth: usize,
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
    /// For each side, and then for the battle, which has zones only if all sides have the same.
    zones: Vec<Vec<Zone>>,
    /// Empty outside a battle.
    sides: Vec<Symbol>,
    posts: FxHashMap<Symbol, Post>,
    pub decks: Vec<DeckSymbols>,
}

impl<'a> Symbols<'a> {
    pub fn of(case: &Case, vocabulary: &'a Vocabulary) -> Self {
        let mut symbols = Self {
            vocabulary,
            entries: Vec::new(),
            by_key: FxHashMap::default(),
            zones: Vec::new(),
            sides: Vec::new(),
            posts: FxHashMap::default(),
            decks: Vec::new(),
        };
        let none = symbols.add_entry("none".into(), None);
        symbols.by_key.insert("none".into(), none);
        let mut by_side: Vec<Vec<Symbol>> = Vec::new();
        for side in case.sides() {
            let word = |name: &Name| {
                let known = symbols.find(&name.key);
                known.unwrap_or_else(|| symbols.add_word(name, name))
            };
            by_side.push(side.zones.iter().map(|zone| &zone.name).map(word).collect());
        }
        let are_common = by_side.iter().all(|zones| *zones == by_side[0]);
        by_side.push(if are_common {
            by_side[0].clone()
        } else {
            Vec::new()
        });
        let zone = |word| Zone {
            word,
            thing: None,
            units: None,
        };
        symbols.zones = by_side
            .into_iter()
            .map(|words| words.into_iter().map(zone).collect())
            .collect();
        for (name, _) in case.battle.iter().flat_map(|battle| &battle.sides) {
            let word = symbols.add_word(name, name);
            symbols.sides.push(word);
        }
        symbols
    }

    /// Comes after the tables' words, so that results are listed in the order of their chart.
    pub fn add_things<'d>(&mut self, case: &Case, decks: impl Iterator<Item = (SideId, &'d Deck)>) {
        let sides = case.sides();
        for (_, attribute) in sides.iter().flat_map(|side| attributes_of(side)) {
            self.hold(&attribute.value);
        }
        for (side, case) in sides.into_iter().enumerate() {
            self.add_army(SideId(side), case);
        }
        for (side, deck) in decks {
            let names: Vec<Symbol> = deck
                .cards
                .iter()
                .map(|card| self.intern(&card.name))
                .collect();
            let cards = deck.cards.iter().zip(names).map(|(card, name)| {
                let thing = self.thing(
                    side,
                    Siblings::Cards(deck.name.key.clone()),
                    &card.attributes,
                );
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

    fn add_army(&mut self, side: SideId, case: &Case) {
        let [zone_key, side_key] = ["zone", "side"].map(Key::from);
        for (index, zone) in case.zones.iter().enumerate() {
            let mut thing = self.thing(side, Siblings::Zones, &zone.attributes);
            thing.attributes.extend(
                zone.units
                    .count()
                    .map(|count| ("units".into(), Literal::Number(count.into()))),
            );
            self.zones[side][index].thing = Some(thing);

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
            for (nth, (name, attributes)) in units.into_iter().enumerate() {
                let mut thing = self.thing(side, Siblings::Units, attributes);
                let homes = [
                    (&zone_key, Some(&self.zones[side][index].word)),
                    (&side_key, self.sides.get(side.0)),
                ];
                for (key, home) in homes {
                    thing
                        .attributes
                        .extend(home.map(|&word| (key.clone(), Literal::Word(word))));
                }
                let is_taken = !self.entry(name).bearers.is_empty();
                self.entries[name.0 as usize].has_namesakes |= is_taken;
                let unit = self.add_bearer(name, thing);
                self.posts.insert(
                    unit,
                    Post {
                        side,
                        zone: index,
                        nth,
                    },
                );
            }
            self.zones[side][index].units =
                zone.units.count().map(|_| first..self.entries.len() as u32);
        }
    }

    fn thing(&mut self, side: SideId, siblings: Siblings, attributes: &[Setting]) -> Thing {
        let attributes = attributes
            .iter()
            .map(|setting| (setting.name.key.clone(), self.hold(&setting.value)));
        Thing {
            side,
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
            has_namesakes: false,
            bearers: Vec::new(),
        });
        word
    }

    fn add_word(&mut self, name: &Name, spelling: &Name) -> Symbol {
        let word = self.add_entry(spelling.shown.clone(), Some(name.span.clone()));
        self.by_key.insert(name.key.clone(), word);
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
        self.find(&word.key)
            .unwrap_or_else(|| self.add_word(word, self.vocabulary.word(&word.key).unwrap_or(word)))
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

    pub fn count(&self) -> usize {
        self.entries.len()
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

    /// What a word means where this side writes it: its own unit, if that has namesakes.
    pub fn meant_by(&self, side: SideId, word: Symbol) -> Symbol {
        let entry = self.entry(word);
        let mut bearers = entry.bearers.iter().filter(|_| entry.has_namesakes);
        let own =
            bearers.find(|bearer| self.posts.get(bearer).is_some_and(|post| post.side == side));
        own.copied().unwrap_or(word)
    }

    pub fn claimed(&self, side: SideId, held: Literal) -> Literal {
        match held {
            Literal::Word(word) => Literal::Word(self.meant_by(side, word)),
            _ => held,
        }
    }

    /// Whether this is a name that several units have, and that says nothing of which is meant.
    pub fn is_ambiguous(&self, side: SideId, symbol: Symbol) -> bool {
        self.entry(symbol).has_namesakes && self.things(side, symbol).next().is_none()
    }

    /// What `==` goes by: the name, except that namesakes differ.
    pub fn identity(&self, reader: SideId, symbol: Symbol) -> Symbol {
        self.meant_by(self.holder(reader, symbol), self.word(symbol))
    }

    /// The side that a unit or card belongs to, or else the reader.
    fn holder(&self, reader: SideId, symbol: Symbol) -> SideId {
        let owner = self.entry(symbol).thing.as_ref().map(|thing| thing.side);
        owner
            .filter(|&owner| owner != self.battle())
            .unwrap_or(reader)
    }

    pub fn battle(&self) -> SideId {
        SideId(self.zones.len() - 1)
    }

    /// Empty outside a battle.
    pub fn sides(&self) -> &[Symbol] {
        &self.sides
    }

    pub fn side(&self, symbol: Symbol) -> Option<SideId> {
        let word = self.word(symbol);
        self.sides.iter().position(|&side| side == word).map(SideId)
    }

    pub fn zones(&self, side: SideId) -> impl Iterator<Item = Symbol> {
        self.zones[side].iter().map(|zone| zone.word)
    }

    pub fn zone_word(&self, side: SideId, zone: usize) -> Symbol {
        self.zones[side][zone].word
    }

    /// Its place among this side's zones, from the left.
    pub fn zone(&self, side: SideId, symbol: Symbol) -> Option<usize> {
        let word = self.word(symbol);
        self.zones(side).position(|zone| zone == word)
    }

    pub fn is_any_sides_zone(&self, symbol: Symbol) -> bool {
        (0..self.zones.len()).any(|side| self.zone(SideId(side), symbol).is_some())
    }

    pub fn units_of(
        &self,
        side: SideId,
        zone: usize,
    ) -> Option<impl Iterator<Item = Symbol> + use<>> {
        self.zones[side][zone]
            .units
            .clone()
            .map(|units| units.map(Symbol))
    }

    /// The unit that this is or names, unless it is the name of one of the reader's zones.
    pub fn unit(&self, reader: SideId, symbol: Symbol) -> Option<(Symbol, Post)> {
        let post = |unit: Symbol| Some((unit, *self.posts.get(&unit)?));
        let by_name = || {
            self.bearers(reader, symbol)
                .find_map(post)
                .filter(|_| self.zone(reader, symbol).is_none())
        };
        post(symbol).or_else(by_name)
    }

    /// Names no zone, unit, card or side.
    pub fn is_only_a_word(&self, symbol: Symbol) -> bool {
        self.entry(self.word(symbol)).bearers.is_empty()
            && !self.is_any_sides_zone(symbol)
            && self.side(symbol).is_none()
    }

    /// `None` if it names no zone, unit or card.
    pub fn siblings(&self, reader: SideId, symbol: Symbol) -> Option<&Siblings> {
        self.things(reader, symbol)
            .next()
            .map(|thing| &thing.siblings)
    }

    pub fn is_card(&self, reader: SideId, symbol: Symbol) -> bool {
        self.things(reader, symbol)
            .any(|thing| thing.siblings.are_cards())
    }

    /// The units and cards that have this name, less those that only other sides know by it.
    fn bearers(&self, reader: SideId, symbol: Symbol) -> impl Iterator<Item = Symbol> {
        let (side, name) = (self.holder(reader, symbol), self.entry(self.word(symbol)));
        name.bearers.iter().copied().filter(move |&bearer| {
            self.entry(bearer).thing.as_ref().is_some_and(|thing| {
                [side, self.battle()].contains(&thing.side)
                    || thing.siblings == Siblings::Units && !name.has_namesakes
            })
        })
    }

    /// What the symbol stands for, then whatever else has its name: a zone, a unit, cards.
    fn things(&self, reader: SideId, symbol: Symbol) -> impl Iterator<Item = &Thing> {
        let thing = |symbol| self.entry(symbol).thing.as_ref();
        let zone = self
            .zone(reader, symbol)
            .and_then(|zone| self.zones[reader][zone].thing.as_ref());
        thing(symbol)
            .into_iter()
            .chain(zone)
            .chain(self.bearers(reader, symbol).filter_map(thing))
    }

    pub fn attribute(
        &self,
        reader: SideId,
        symbol: Symbol,
        name: &Key,
    ) -> Result<(&Siblings, Literal), Lack> {
        self.attribute_among(reader, symbol, name, self.things(reader, symbol))
    }

    /// `card[ZONE]`
    pub fn card_attribute(
        &self,
        reader: SideId,
        symbol: Symbol,
        name: &Key,
    ) -> Result<(&Siblings, Literal), Lack> {
        let cards = self
            .things(reader, symbol)
            .filter(|thing| thing.siblings.are_cards());
        self.attribute_among(reader, symbol, name, cards)
    }

    fn attribute_among<'s>(
        &'s self,
        reader: SideId,
        symbol: Symbol,
        name: &Key,
        things: impl Iterator<Item = &'s Thing>,
    ) -> Result<(&'s Siblings, Literal), Lack> {
        let own = self
            .entry(symbol)
            .thing
            .as_ref()
            .map(|thing| &thing.siblings)
            .filter(|siblings| siblings.are_cards());
        // A card that was drawn never borrows from its namesake in another deck.
        let things = things.filter(|thing| {
            !thing.siblings.are_cards() || own.is_none_or(|own| *own == thing.siblings)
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
            let held = thing.attributes.get(name).copied().or_else(blank)?;
            Some((&thing.siblings, self.claimed(thing.side, held)))
        });
        // A bare name may fit cards of several decks, and then they must agree.
        match values.next() {
            Some((siblings, held))
                if siblings.are_cards()
                    && own.is_none()
                    && values.any(|(_, other)| other != held) =>
            {
                Err(Lack::TwoCards)
            }
            Some(found) => Ok(found),
            None if reader == self.battle() && self.is_any_sides_zone(symbol) => Err(Lack::NoSide),
            None if &**name == "units" && self.zone(reader, symbol).is_some() => {
                Err(Lack::UnitsUnstated)
            }
            None => Err(Lack::NoSuchAttribute),
        }
    }
}
