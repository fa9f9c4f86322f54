//! Checks every key and value of one layer, and gives it the standard shape.
//!
//! In the standard shape a parameter, card, step or measure is always a table, a word is a
//! `Value::Word`, a table read with rolls is a `Value::Rolls`, and so on. A refused value leaves a
//! stand-in, so that it causes no further message.

mod parameters;
mod player;
mod steps_and_measures;
mod tables;
mod values;
mod zones_and_decks;

pub use player::{PLAYER_KEYS, goal};
pub use steps_and_measures::published;

pub use values::MOVE_UP;

use super::limits::{LAST_NUMBERED_CELL, MOST_TURNS};
use super::tree::{Keyed, Node, Value};
use super::{Mistake, Mistakes, Name};
use rustc_hash::FxHashSet;
use std::sync::Arc;

pub const LAYER_KEYS: [&str; 11] = [
    "about",
    "turns",
    "parameters",
    "zones",
    "tables",
    "state",
    "decks",
    "steps",
    "measures",
    "checks",
    "player",
];

/// Whether this key of a layer holds names of the user's choosing.
pub fn is_section(key: &str) -> bool {
    LAYER_KEYS.contains(&key) && !matches!(key, "about" | "turns" | "player")
}

pub const BATTLE_KEYS: [&str; 4] = ["about", "state", "decks", "steps"];
pub const UNTIL_IT_ENDS: &str = "until it ends";

/// What can have attributes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    Zone,
    Unit,
    Card,
}

/// What the layers of a file hold between them.
#[derive(Debug, Default)]
pub struct Vocabulary {
    /// Each word, as often as it is written.
    pub words: Vec<Name>,
    /// For each kind of owner, the attributes that any has, and a value of each.
    pub attributes: rustc_hash::FxHashMap<(Owner, Arc<str>), Value>,
    pub word_keys: FxHashSet<Arc<str>>,
}

/// A unit, card or step.
struct Piece {
    /// The zone or deck that it is in, or the steps, as a message says it.
    home: String,
    name: Name,
    is_removal: bool,
}

#[derive(Default)]
pub struct LayerReader {
    pub mistakes: Mistakes,
    pub vocabulary: Vocabulary,
    pieces: Vec<Piece>,
}

impl LayerReader {
    /// `other_keys` are the keys that the caller reads, and `battle` if the layer may have one.
    pub fn layer(&mut self, written: &Node, what: &str, other_keys: &[&str]) -> Node {
        self.known_keys(written, what, &[&LAYER_KEYS[..], other_keys].concat());
        self.each(written, |reader, name, node| {
            Some(match &*name.key {
                "about" => reader.text(name, node),
                "turns" => reader.turns(name, node),
                "battle" if other_keys.contains(&"battle") => reader.battle(name, node),
                "parameters" => reader.section(name, node, Self::parameter),
                "zones" => reader.section(name, node, Self::zone),
                "tables" => reader.section(name, node, Self::look_up_table),
                "state" => reader.section(name, node, Self::state_variable),
                "decks" => reader.section(name, node, Self::deck),
                "steps" => reader.section(name, node, Self::step),
                "measures" => reader.section(name, node, Self::measure),
                "checks" => reader.section(name, node, Self::text),
                "player" => reader.player(name, node),
                _ => return None,
            })
        })
    }

    fn turns(&mut self, name: &Name, node: &Node) -> Node {
        match node
            .text()
            .map(|text| Name::new(&text.text, node.span.clone()))
        {
            Some(words) if words.key.split_whitespace().eq(UNTIL_IT_ENDS.split(' ')) => Node::new(
                Value::Word(Name::new(UNTIL_IT_ENDS, words.span)),
                &node.span,
            ),
            Some(words) if words.key.parse::<f64>().is_err() => {
                let advice = format!("write a number with no quotes, or \"{UNTIL_IT_ENDS}\"");
                self.refuse(&words, format!("`turns` cannot be \"{words}\""), advice);
                Node::new(Value::Number(1), &node.span)
            }
            _ => self.number_within(name, node, 1, MOST_TURNS),
        }
    }

    fn battle(&mut self, name: &Name, node: &Node) -> Node {
        self.expect_table(name, node, "{}, or give it a [battle] heading");
        self.known_keys(node, "the battle", &BATTLE_KEYS);
        self.each(node, |reader, name, node| {
            Some(match &*name.key {
                "about" => reader.text(name, node),
                "state" => reader.section(name, node, Self::state_variable),
                "decks" => reader.section(name, node, Self::deck),
                "steps" => reader.section(name, node, Self::step),
                _ => return None,
            })
        })
    }

    /// A table of the entries that `read` keeps.
    fn each(
        &mut self,
        table: &Node,
        mut read: impl FnMut(&mut Self, &Name, &Node) -> Option<Node>,
    ) -> Node {
        let entries = table
            .entries()
            .filter_map(|(name, node)| Some((name.clone(), read(self, name, node)?)));
        Node::new(Value::Table(entries.collect()), &table.span)
    }

    /// A table whose keys are names of the user's choosing.
    pub fn section(
        &mut self,
        name: &Name,
        node: &Node,
        mut read: impl FnMut(&mut Self, &Name, &Node) -> Node,
    ) -> Node {
        self.expect_table(
            name,
            node,
            "{ name = ... }, or give it a [heading] with its entries below",
        );
        self.each(node, |reader, name, node| {
            reader.is_free_name(name).then(|| read(reader, name, node))
        })
    }

    fn state_variable(&mut self, name: &Name, node: &Node) -> Node {
        self.refuse_reserved(name, "variable");
        if node.table().is_none() {
            return Node::new(
                Value::Filled(Arc::new(self.constant(name, node)), Keyed::default()),
                &node.span,
            );
        }
        let mut cells = Keyed::default();
        for (cell, start) in self.section(name, node, Self::constant).entries() {
            let cell = match cell.key.parse::<i64>() {
                Ok(number @ 0..=LAST_NUMBERED_CELL) => {
                    Name::new(&number.to_string(), cell.span.clone())
                }
                Ok(_) => {
                    let message = format!("`{name}` has no cell {cell}");
                    self.refuse(
                        cell,
                        message,
                        format!("numbered cells run from 0 to {LAST_NUMBERED_CELL}"),
                    );
                    continue;
                }
                Err(_) => self.note_word(cell),
            };
            if cells.get(&cell.key).is_some() {
                self.refuse(
                    &cell,
                    format!("cell {cell} of `{name}` is given twice"),
                    "keep one of the two",
                );
            }
            cells.set(&cell, start.clone());
        }
        Node::new(Value::Table(cells), &node.span)
    }

    pub fn note_word(&mut self, word: &Name) -> Name {
        self.vocabulary.words.push(word.clone());
        self.vocabulary.word_keys.insert(word.key.clone());
        word.clone()
    }

    /// Notes a unit, card or step, and tells whether the layer removes it.
    fn note_piece(&mut self, home: String, name: &Name, node: &Node) -> bool {
        let is_removal = matches!(node.value, Value::YesNo(false));
        self.pieces.push(Piece {
            home,
            name: name.clone(),
            is_removal,
        });
        is_removal
    }

    /// Once every layer is read: a removal may miss in some cases, but not in all.
    pub fn check_removals(&mut self) {
        let pieces = std::mem::take(&mut self.pieces);
        let (removals, stated): (Vec<_>, Vec<_>) =
            pieces.iter().partition(|piece| piece.is_removal);
        let identity = |piece: &Piece| (super::key_of(&piece.home), piece.name.key.clone());
        let known: FxHashSet<_> = stated.iter().map(|piece| identity(piece)).collect();
        let misses = removals
            .iter()
            .filter(|removal| !known.contains(&identity(removal)));
        for Piece { home, name, .. } in misses.take(super::limits::MOST_MISTAKES) {
            let beside = stated
                .iter()
                .filter(|piece| piece.home.eq_ignore_ascii_case(home));
            let advice =
                super::suggest::choices(&name.shown, beside.map(|piece| &*piece.name.shown));
            self.refuse(
                name,
                format!("there is no `{name}` to remove from {home}"),
                advice,
            );
        }
    }

    pub fn refuse(&mut self, name: &Name, message: impl Into<String>, advice: impl Into<String>) {
        self.mistakes
            .push(Mistake::at(&name.span, message).advise(advice));
    }

    pub fn refuse_value(
        &mut self,
        node: &Node,
        message: impl Into<String>,
        advice: impl Into<String>,
    ) {
        self.mistakes
            .push(Mistake::at(&node.span, message).advise(advice));
    }
}
