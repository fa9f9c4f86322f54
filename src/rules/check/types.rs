//! The types that a value can have: a number, a yes/no, which words, which tables, or a kept throw.

use std::collections::BTreeSet;

use super::ids::{DeckId, TableId};
use super::shared_set::SharedSet;
use super::symbols::{Literal, Symbol};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Types {
    pub number: bool,
    pub yes_no: bool,
    pub words: SharedSet<Symbol>,
    pub tables: SharedSet<TableId>,
    /// The decks of numbered cards that a number may come from.
    pub decks: BTreeSet<DeckId>,
    /// It can be a kept throw, whose faces the fields above describe.
    pub throw: bool,
    /// It can be something other than a kept throw.
    pub single: bool,
    /// It comes from a mistake that has been reported.
    pub unknown: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// Suits every use.
    Unknown,
    YesNo,
    Number,
    Word,
    Table,
    Throw,
    /// Two of the others that don't go together.
    Mixed,
}

impl Class {
    pub fn described(self) -> &'static str {
        match self {
            Self::YesNo => "a yes/no",
            Self::Number => "a number",
            Self::Word => "a word",
            Self::Table => "a table",
            Self::Throw => "a kept throw",
            Self::Unknown | Self::Mixed => "a value",
        }
    }
}

impl Types {
    pub fn number() -> Self {
        Self {
            number: true,
            single: true,
            ..Self::default()
        }
    }

    pub fn yes_no() -> Self {
        Self {
            yes_no: true,
            single: true,
            ..Self::default()
        }
    }

    pub fn unknown() -> Self {
        Self {
            unknown: true,
            ..Self::default()
        }
    }

    pub fn words(words: impl IntoIterator<Item = Symbol>) -> Self {
        words.into_iter().map(Literal::Word).collect()
    }

    /// Returns whether anything was new.
    pub fn widen(&mut self, other: &Self) -> bool {
        let mut grew = self.words.unite(&other.words) | self.tables.unite(&other.tables);
        for (own, other) in [
            (&mut self.number, other.number),
            (&mut self.yes_no, other.yes_no),
            (&mut self.throw, other.throw),
            (&mut self.single, other.single),
            (&mut self.unknown, other.unknown),
        ] {
            grew |= other && !*own;
            *own |= other;
        }
        other
            .decks
            .iter()
            .fold(grew, |grew, &deck| self.decks.insert(deck) | grew)
    }

    pub fn or(mut self, other: &Self) -> Self {
        self.widen(other);
        self
    }

    pub fn class(&self) -> Class {
        match self.face_class() {
            class @ (Class::Unknown | Class::Mixed) => class,
            _ if self.throw && self.single => Class::Mixed,
            _ if self.throw => Class::Throw,
            class => class,
        }
    }

    /// The class of the value, or of each die if it is a throw.
    pub fn face_class(&self) -> Class {
        match (
            self.number || self.yes_no,
            !self.words.is_empty(),
            !self.tables.is_empty(),
        ) {
            _ if self.unknown => Class::Unknown,
            (false, false, false) => Class::Unknown,
            (true, false, false) if self.number => Class::Number,
            (true, false, false) => Class::YesNo,
            (false, true, false) => Class::Word,
            (false, false, true) => Class::Table,
            _ => Class::Mixed,
        }
    }

    /// "a number or a word", for a mixed value.
    pub fn described(&self) -> String {
        let parts = [
            (self.throw, Class::Throw),
            (self.single && self.number, Class::Number),
            (self.single && self.yes_no && !self.number, Class::YesNo),
            (self.single && !self.words.is_empty(), Class::Word),
            (!self.tables.is_empty(), Class::Table),
        ];
        let parts: Vec<_> = parts
            .into_iter()
            .filter(|(is, _)| *is)
            .map(|(_, class)| class.described())
            .collect();
        if parts == [Class::Throw.described()] && self.class() == Class::Mixed {
            return "a throw of numbers or one of words".into();
        }
        parts.join(" or ")
    }
}

impl FromIterator<Literal> for Types {
    fn from_iter<I: IntoIterator<Item = Literal>>(values: I) -> Self {
        let (mut types, mut words, mut tables) =
            (Self::default(), BTreeSet::new(), BTreeSet::new());
        for held in values {
            types.single = true;
            match held {
                Literal::Number(_) => types.number = true,
                Literal::YesNo(_) => types.yes_no = true,
                Literal::Word(word) => _ = words.insert(word),
                Literal::Table(table) => _ = tables.insert(table),
            }
        }
        Self {
            words: words.into(),
            tables: tables.into(),
            ..types
        }
    }
}
