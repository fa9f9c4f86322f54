//! Declares the names of each side and of their battle, and refuses one name for two things.

use super::Resolver;
use super::names::Meaning;
use crate::rules::check::diagnostics::Part;
use crate::rules::check::hir::Variable;
use crate::rules::check::ids::{DeckId, ParameterId, SideId, StateId, TableId, VariableId};
use crate::rules::check::{Start, tables};
use crate::rules::syntax::ast::Statement;
use crate::rules::unread::advice_on_spelling;
use crate::scenario::{Name, is_reserved, spellable};

impl Resolver<'_, '_> {
    pub fn declare_sections(&mut self, starts: &[Start]) {
        let (battle, mut tables) = (self.symbols.battle(), (0..).map(TableId));
        for side in [battle].into_iter().chain((0..battle.0).map(SideId)) {
            self.turn_to(side);
            let case = self.case;
            if side != battle {
                self.meanings[side] = self.meanings[battle].clone();
                let first = self
                    .parameters
                    .partition_point(|parameter| parameter.side < side);
                for (index, parameter) in (first..).zip(&case.parameters) {
                    self.declare(&parameter.name, Meaning::Parameter(ParameterId(index)));
                }
                for (table, id) in case.tables.iter().zip(&mut tables) {
                    self.declare(&table.name, Meaning::Table(id));
                }
            }
            for index in 0..self.decks.len() {
                if self.decks[index].side == side {
                    let deck = self.decks[index].stated;
                    self.declare(&deck.name, Meaning::Deck(DeckId(index)));
                    let counts = deck.cards.iter().flat_map(|card| &card.count_from);
                    self.read
                        .extend(counts.chain(&deck.hand_from).map(|name| name.key.clone()));
                }
            }
            for (index, start) in starts
                .iter()
                .enumerate()
                .filter(|(_, start)| start.side == side)
            {
                let has_cells = (!start.stated.cells.is_empty()).then_some(true);
                self.declare_variable(&start.stated.name, has_cells, Some(StateId(index)));
            }
        }
        if self.is_battle() {
            self.lend_the_battle_what_all_sides_share();
        }
    }

    fn lend_the_battle_what_all_sides_share(&mut self) {
        let (battle, sides) = self
            .meanings
            .split_last_mut()
            .expect("the battle comes last");
        for (key, &first) in &sides[0] {
            let is_same = |other: Option<&Meaning>| match (first, other) {
                (Meaning::Parameter(a), Some(&Meaning::Parameter(b))) => {
                    self.parameters[a].value == self.parameters[b].value
                }
                (Meaning::Table(a), Some(&Meaning::Table(b))) => {
                    tables::are_alike(&self.tables, a, b)
                }
                _ => false,
            };
            if sides[1..].iter().all(|side| is_same(side.get(key))) {
                battle.insert(key.clone(), first);
            }
        }
    }

    /// Those that are set as `S.name`, or else those that are set by their bare name.
    pub fn declare_variables(&mut self, block: &[Statement], has_prefix: bool) {
        let mut declare = |statement: &Statement| match statement {
            Statement::Assign {
                side,
                name,
                indexes,
                ..
            } if side.is_some() == has_prefix && !is_reserved(&name.key) => {
                let has_cells = !indexes.is_empty();
                if !has_prefix {
                    return self.declare_set(name, has_cells);
                }
                // With no battle the statement is refused, and its reads are no further mistake.
                if !self.is_battle() {
                    self.doubtful.insert(name.key.clone());
                }
                for side in (0..self.symbols.sides().len()).map(SideId) {
                    self.as_side(side, |resolver| resolver.declare_set(name, has_cells));
                }
            }
            _ => {}
        };
        for statement in block {
            statement.walk(&mut declare);
        }
    }

    fn declare_set(&mut self, name: &Name, has_cells: bool) {
        match self.meanings[self.side].get(&name.key) {
            None => self.declare_variable(name, Some(has_cells), None),
            Some(&Meaning::Variable(known)) => {
                self.variables[known].has_cells.get_or_insert(has_cells);
            }
            Some(_) => {}
        }
    }

    fn declare_variable(&mut self, name: &Name, has_cells: Option<bool>, state: Option<StateId>) {
        let meaning = Meaning::Variable(VariableId(self.variables.len()));
        self.declare(name, meaning);
        self.variables.push(Variable {
            name: name.clone(),
            side: self.side,
            has_cells,
            state,
        });
        if self.is_for_battle() && state.is_none() {
            self.share_with_the_sides(name, meaning);
        }
    }

    /// Sides can read what the battle's steps set.
    fn share_with_the_sides(&mut self, name: &Name, meaning: Meaning) {
        for side in 0..self.sides.len() {
            let own = *self.meanings[side]
                .entry(name.key.clone())
                .or_insert(meaning);
            let (message, advice) = match own {
                _ if own == meaning => continue,
                Meaning::Variable(_) => (
                    format!("the battle sets `{name}`, and a side has a `{name}` of its own"),
                    format!(
                        "to share it, list it under [battle.state] alone; \
                            to set one side's, write `SIDE.{name}`"
                    ),
                ),
                _ => (
                    format!("`{name}` is a side's {}, which no rule can set", own.role()),
                    "give the variable another name".into(),
                ),
            };
            self.read.insert(name.key.clone());
            self.diagnostics.add(&name.span, message, advice);
        }
    }

    fn declare(&mut self, name: &Name, meaning: Meaning) {
        let role = meaning.role();
        if !self.refuse_meaningful(name, role) {
            self.refuse_clash(name, role);
        }
        self.meanings[self.side]
            .entry(name.key.clone())
            .or_insert(meaning);
    }

    pub fn refuse_clash(&mut self, name: &Name, role: &str) {
        let is_shared = |meaning| {
            !self.is_for_battle()
                && self.meanings[self.symbols.battle()].get(&name.key) == Some(meaning)
        };
        let word = self.symbols.find(&name.key);
        let other = match self.meanings[self.side].get(&name.key) {
            Some(meaning @ (Meaning::Variable(_) | Meaning::Deck(_))) if is_shared(meaning) => {
                &format!("{} of the battle", meaning.role())
            }
            Some(meaning) => meaning.role(),
            None if self.vocabulary.word(&name.key).is_none() => return,
            None if word.is_some_and(|word| self.symbols.is_any_sides_zone(word)) => "zone",
            None if word.is_some_and(|word| self.symbols.side(word).is_some()) => "side",
            None if self.vocabulary.is_incomplete => return,
            None => "word",
        };
        self.read.insert(name.key.clone());
        let message = format!("`{name}` is the name of both a {role} and a {other}");
        let advice = if spellable(&name.shown) == *name.shown {
            format!("rename the {role}, so that a rule can tell them apart")
        } else {
            // The rule has quoted the name, in the hope of reading it.
            self.diagnostics.has_false_types = true;
            advice_on_spelling(&name.shown) + ", and read it with no quotes"
        };
        self.diagnostics.add(&name.span, message, advice);
    }

    /// Refuses a name that is free in other files, but that this rule's own statements depend on.
    pub fn refuse_meaningful(&mut self, name: &Name, role: &str) -> bool {
        let place = match &*name.key {
            "lost" | "standing" if self.actions.loses => "a rule that has `lose`",
            "side" | "sides" | "enemy" if self.is_battle() => "a battle",
            _ => return false,
        };
        self.read.insert(name.key.clone());
        let message =
            format!("`{name}` has a fixed meaning in {place}, so it can't be a {role} there");
        self.diagnostics.add(
            &name.span,
            message,
            format!("choose another name, such as `my_{}`", name.key),
        );
        true
    }

    pub fn refuse_words_with_a_meaning(&mut self) {
        self.turn_to(self.symbols.battle());
        self.diagnostics.part = Part::Sections;
        for key in ["lost", "standing", "side", "sides", "enemy"] {
            if let Some(word) = self.vocabulary.word(key) {
                self.refuse_meaningful(word, "word");
            }
        }
    }
}
