//! Finds and names the *facts* of a decision: what the player can see that may still bear on the
//! goal.
//!
//! Which slots those are is found by a *probe*, a lowering in which each choice replaces every slot
//! by a marked copy. A slot is a fact if the goal depends on its copy.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::builder::NO;
use super::ranges::Ends;
use super::slot::{Heap, Slot};
use super::{Lowering, Showing};
use crate::rules::check::{
    Class, DeckId, Expr, ForClause, List, Literal, SideId, Symbol, VariableId,
};
use crate::rules::code::Value;
use crate::rules::play::{Fact, FactName, Thing};
use crate::rules::syntax::is_plain_name;
use crate::rules::vocabulary::attributes_of;
use crate::scenario::{Span, key_of};

/// A `choose` as one side plays it.
pub type ChoiceKey = (SideId, Span);
/// The slots that bear on the goal at each choice.
pub type Bearing = FxHashMap<ChoiceKey, BTreeSet<Slot>>;

/// What a loop around a choice knows, beside the slots.
#[derive(Clone)]
pub enum InLoop {
    Item(Arc<str>, Value, Showing),
    /// The last pass or number, and this one.
    Passes(Value, Value),
    /// The die of a throw that comes so many passes later, or 0.
    DieToCome(usize, Value),
}

impl Lowering<'_> {
    /// Lowers the body of a loop, whose choices can see these.
    pub fn in_loop(&mut self, known: &[InLoop], lower: impl FnOnce(&mut Self)) {
        let outer = self.around.len();
        self.around.extend_from_slice(known);
        lower(self);
        self.around.truncate(outer);
    }

    pub fn known_in(&self, clause: &ForClause, ends: Option<Ends>, item: Value) -> Vec<InLoop> {
        let showing = match clause.list {
            List::Range { .. } | List::Throw(_) => Showing::Number,
            _ => Showing::Word,
        };
        let name = clause.name.as_ref();
        let named = name.map(|name| InLoop::Item(name.shown.clone(), item, showing));
        let unsure = ends.filter(|ends| self.code.fixed(ends.high).is_none());
        let passes = unsure.map(|ends| InLoop::Passes(ends.high, item));
        named.into_iter().chain(passes).collect()
    }

    /// A loop over a throw has read it beforehand, so no slot need hold the rest of its dice.
    pub fn dice_to_come(
        &mut self,
        clause: &ForClause,
        items: &[(i64, Value)],
        place: i64,
    ) -> Vec<InLoop> {
        if !matches!(clause.list, List::Throw(_)) || !self.rules.file_chooses() {
            return Vec::new();
        }
        let to_come = |later: usize| {
            let die = items.get(place as usize + later).map(|&(place, present)| {
                let die = self.item(clause.item, place);
                self.code.select(present, die, NO)
            });
            InLoop::DieToCome(later, die.unwrap_or(NO))
        };
        (1..items.len()).map(to_come).collect()
    }

    pub fn facts(&mut self, choice: &Span) -> Vec<Fact> {
        let key = (self.side, choice.clone());
        let mut slots: Vec<Slot> = self.memory.keys().copied().collect();
        slots.sort_unstable();
        self.effort += slots.len();
        let Some(bearing) = self.bearing else {
            for slot in slots {
                let value = self.read(slot);
                if self.code.fixed(value).is_none() && !is_of_flow(slot) {
                    let marked = self.code.marked(value);
                    self.write(slot, marked);
                    self.marks.push((key.clone(), slot, marked));
                }
            }
            return Vec::new();
        };
        let mut facts = Vec::new();
        for known in self.around.clone() {
            facts.push(match known {
                InLoop::Item(name, value, showing) => {
                    (FactName::written(name.to_string(), showing), value)
                }
                InLoop::Passes(last, this) => (
                    FactName::unwritten("passes left".into()),
                    self.code.subtract(last, this),
                ),
                InLoop::DieToCome(1, die) => (FactName::unwritten("the next die".into()), die),
                InLoop::DieToCome(later, die) => (
                    FactName::unwritten(format!("the die {later} passes on")),
                    die,
                ),
            });
        }
        let bearing = bearing.get(&key);
        let bears = |slot: &Slot| bearing.is_some_and(|slots| slots.contains(slot));
        let mut heaps = BTreeSet::new();
        for slot in slots.into_iter().filter(|&slot| !is_of_flow(slot)) {
            let value = self.read(slot);
            match slot {
                Slot::Cards { deck, heap, .. } if bears(&slot) => drop(heaps.insert((deck, heap))),
                Slot::Cards { .. } => {}
                // A constant costs nothing, and may differ from pass to pass.
                _ if bears(&slot) || self.code.fixed(value).is_some() => {
                    facts.extend(self.name_slot(slot).map(|name| (name, value)));
                }
                _ => {}
            }
        }
        for (deck, heap) in heaps {
            facts.extend(self.card_facts(deck, heap));
        }
        let fact = |(name, value)| Fact {
            name: Arc::new(name),
            value,
        };
        facts.into_iter().map(fact).collect()
    }

    /// What stands before the name of something of that side's.
    fn prefix(&self, owner: SideId) -> String {
        match self.rules.side_name(owner).filter(|_| owner != self.side) {
            None => String::new(),
            Some(_) if self.rules.sides.len() == 2 => "enemy.".into(),
            Some(side) => format!("{side}."),
        }
    }

    fn name_slot(&self, slot: Slot) -> Option<FactName> {
        let symbols = &self.rules.symbols;
        let of_zone = |side: SideId, family: &str, zone: usize| {
            let family = format!("{}{family}", self.prefix(side));
            self.word_cell(family, symbols.zone_word(side, zone), Showing::Number)
        };
        let yes_no = |side: SideId, shown: &str| FactName {
            showing: Showing::YesNo,
            ..FactName::unwritten(format!(
                "{} {shown}",
                self.rules.side_name(side).unwrap_or("the side")
            ))
        };
        Some(match slot {
            Slot::Variable {
                variable,
                cell,
                face,
            } => return self.name_variable(variable, cell, face),
            Slot::Exploded {
                variable,
                cell,
                rank,
            } => FactName::unwritten(format!(
                "exploding die {} of {}",
                rank + 1,
                self.name_cell(variable, cell).shown
            )),
            Slot::Orders(side, zone) => of_zone(side, "orders", zone),
            Slot::Lost(side, zone) => of_zone(side, "lost", zone),
            Slot::LostUnit(unit) => self.word_cell("lost".into(), unit, Showing::YesNo),
            Slot::Result(side, zone, word) => FactName::unwritten(format!(
                "{}[{}]",
                of_zone(side, "results", zone).shown,
                symbols.shown(word)
            )),
            Slot::Began(side, zone) => FactName::unwritten(format!(
                "{} as the turn began",
                of_zone(side, "standing", zone).shown
            )),
            Slot::Acted(side) => yes_no(side, "has acted"),
            Slot::Skipped(side) => yes_no(side, "skips the turn"),
            Slot::Cards { .. }
            | Slot::Array(_)
            | Slot::Top(_)
            | Slot::Stopped(_)
            | Slot::Ended
            | Slot::Winner => return None,
        })
    }

    fn name_cell(&self, id: VariableId, cell: i64) -> FactName {
        let variable = &self.rules.variables[id];
        let name = format!("{}{}", self.prefix(variable.side), variable.name);
        let showing = Showing::of(self.checked.variable_types(id).class());
        match self.checked.cells_are_words(id) {
            None => FactName::written(name, showing),
            Some(true) => self.word_cell(name, Symbol(cell as u32), showing),
            Some(false) => FactName {
                cell_of: Some((name.clone(), cell)),
                ..FactName::written(format!("{name}[{cell}]"), showing)
            },
        }
    }

    fn name_variable(&self, id: VariableId, cell: i64, face: i64) -> Option<FactName> {
        let named = self.name_cell(id, cell);
        let shown = &named.shown;
        Some(match self.checked.variable_types(id).class() {
            Class::Table => FactName::unwritten(format!("the table in {shown}")),
            Class::Throw if self.checked.variable_types(id).words.is_empty() => {
                FactName::unwritten(format!("dice of {shown} that show {face}"))
            }
            Class::Throw => FactName::unwritten(format!(
                "dice of {shown} that show {}",
                self.rules.symbols.shown(Symbol(face as u32))
            )),
            _ => named,
        })
    }

    fn word_cell(&self, family: String, word: Symbol, showing: Showing) -> FactName {
        let symbols = &self.rules.symbols;
        FactName {
            shown: format!("{family}[{}]", symbols.shown(word)),
            text: self.as_text(word).map(|word| format!("{family}[{word}]")),
            cell_of: Some((family, symbols.identity(self.side, word).number())),
            heap: None,
            showing,
        }
    }

    fn card_facts(&mut self, deck: DeckId, heap: Heap) -> Vec<(FactName, Value)> {
        let name = &self.rules.decks[deck].stated.name;
        let place = match heap {
            Heap::InGame => format!("in {name}"),
            Heap::Pile => format!("in the pile of {name}"),
            Heap::Hand(side) if side == self.side => "in hand".into(),
            Heap::Hand(side) => format!("in {}'s hand", self.rules.side_name(side).unwrap_or("")),
            Heap::Out => format!("taken from {name} this turn"),
        };
        let symbols = &self.rules.symbols;
        let named = |(card, count): (i64, Value)| {
            let shown = match symbols.decks[deck].numbers {
                Some(_) => format!("{card}s {place}"),
                None => format!("{} {place}", symbols.shown(Symbol(card as u32))),
            };
            let heap = Some(format!("cards {place}"));
            (
                FactName {
                    heap,
                    ..FactName::unwritten(shown)
                },
                count,
            )
        };
        self.copies_in(deck, heap).into_iter().map(named).collect()
    }

    /// Whether a variable, parameter, table, deck or word has this name.
    pub fn is_in_use(&self, name: &str) -> bool {
        self.is_declared(name) || self.rules.symbols.find(name).is_some()
    }

    fn is_declared(&self, key: &str) -> bool {
        let case = self.rules.sides[self.side];
        let variables = self.rules.variables.iter().map(|variable| &variable.name);
        let mut names = variables
            .chain(case.parameters.iter().map(|parameter| &parameter.name))
            .chain(case.tables.iter().map(|table| &table.name))
            .chain(self.rules.decks.iter().map(|deck| &deck.stated.name));
        names.any(|name| &*name.key == key)
    }

    /// A word as this side would write it: bare if it can be, which needs no quotes in a file.
    fn as_text(&self, symbol: Symbol) -> Option<String> {
        let symbols = &self.rules.symbols;
        let shown = symbols.shown(symbol);
        let key = key_of(shown);
        let meant = symbols.meant_by(self.side, symbols.find(&key)?);
        if meant != symbols.identity(self.side, symbol) {
            return None;
        }
        let can_be_bare = symbols.zone(self.side, symbol).is_some()
            || symbols.unit(self.side, symbol).is_some()
            || symbols.side(symbol).is_some();
        if symbol == Symbol::NONE || can_be_bare && is_plain_name(shown) && !self.is_declared(&key)
        {
            return Some(shown.into());
        }
        (!shown.contains(['"', '\\'])).then(|| format!("\"{shown}\""))
    }

    /// What a rule of thumb can say of the words that a choice and the variables can be.
    pub fn things(&self, choice: &Expr) -> BTreeMap<i64, Thing> {
        let (rules, symbols) = (self.rules, &self.rules.symbols);
        let settings = rules.sides.iter().flat_map(|side| attributes_of(side));
        let names: BTreeMap<_, _> = settings
            .map(|(_, setting)| (&setting.name.key, &setting.name.shown))
            .filter(|(_, shown)| is_plain_name(shown))
            .collect();
        let attributes = |symbol| {
            let held = names.iter().filter_map(|(key, shown)| {
                match symbols.attribute(self.side, symbol, key).ok()?.1 {
                    held @ (Literal::Number(_) | Literal::YesNo(_)) => {
                        Some((shown.to_string(), held.number()))
                    }
                    Literal::Word(_) | Literal::Table(_) => None,
                }
            });
            held.collect()
        };
        let types = self.checked.types(choice);
        if !types.decks.is_empty() {
            let card = |(number, symbol): (i64, Symbol)| Thing {
                cell: number,
                text: Some(number.to_string()),
                place: None,
                attributes: attributes(symbol),
            };
            return rules.owners(types).map(|one| (one.0, card(one))).collect();
        }
        let word = |symbol: Symbol| Thing {
            cell: symbols.identity(self.side, symbol).number(),
            text: self.as_text(symbol),
            place: symbols.zone(self.side, symbol).map(|zone| zone as i64),
            attributes: attributes(symbol),
        };
        let all = (0..symbols.count() as u32).map(Symbol);
        all.map(|symbol| (symbol.number(), word(symbol))).collect()
    }
}

/// Whether a slot says only how play goes on, and so is the same wherever a choice is really made.
fn is_of_flow(slot: Slot) -> bool {
    matches!(slot, Slot::Stopped(_) | Slot::Ended | Slot::Winner)
}
