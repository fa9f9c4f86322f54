//! Looks names up.

use super::Resolver;
use crate::rules::check::diagnostics::Part;
use crate::rules::check::has_ending_measure;
use crate::rules::check::hir::{BUILT_IN_MEASURES, ENDING_MEASURES, ExprKind, MeasureName, Tally};
use crate::rules::check::ids::{DeckId, ItemId, ParameterId, TableId, VariableId};
use crate::rules::check::symbols::Symbol;
use crate::scenario::{Name, UNTIL_IT_ENDS};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Parameter(ParameterId),
    Table(TableId),
    Deck(DeckId),
    Variable(VariableId),
}

impl Meaning {
    pub fn role(self) -> &'static str {
        match self {
            Self::Parameter(_) => "parameter",
            Self::Table(_) => "table",
            Self::Deck(_) => "deck",
            Self::Variable(_) => "variable",
        }
    }
}

impl Resolver<'_, '_> {
    /// Reads `inside` with a new loop variable in scope.
    pub fn with_item<T>(
        &mut self,
        name: &Name,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (ItemId, T) {
        if !self.refuse_meaningful(name, "loop variable") {
            self.refuse_clash(name, "loop variable");
        }
        let item = self.new_item();
        self.scope.push((name.key.clone(), item));
        let resolved = inside(self);
        self.scope.pop();
        (item, resolved)
    }

    pub fn new_item(&mut self) -> ItemId {
        self.items += 1;
        ItemId(self.items - 1)
    }

    pub fn item_in_scope(&self, name: &Name) -> Option<ItemId> {
        self.scope
            .iter()
            .rfind(|(key, _)| *key == name.key)
            .map(|&(_, item)| item)
    }

    /// What a bare name stands for, before any `[ ]` is put to it.
    pub fn meaning_of(&mut self, name: &Name) -> ExprKind {
        if let Some(kind) = self.fixed_meaning(name) {
            return kind;
        }
        if let Some(item) = self.item_in_scope(name) {
            return ExprKind::Item(item);
        }
        if let Some(kind) = self.declared_meaning(name) {
            return kind;
        }
        let in_measure = matches!(self.diagnostics.part, Part::Measure(_));
        if in_measure && let Some(&measure) = self.earlier_measures.get(&name.key) {
            if self.measures[measure].over.is_some() {
                let message =
                    format!("`{name}` is a share, which has no value in a single turn or game");
                return self.refuse(&name.span, message, "use the two sides of its `/` instead");
            }
            return ExprKind::Measure {
                measure: MeasureName::Own(measure),
                zone: None,
            };
        }
        if in_measure && &*name.key == "zone" {
            let item = self.zone_item.unwrap_or_else(|| self.new_item());
            self.zone_item = Some(item);
            return ExprKind::Item(item);
        }
        if self.vocabulary.word(&name.key).is_some() || self.symbols.find(&name.key).is_some() {
            return self.word(name);
        }
        if let Some(kind) = self
            .ending_measure(name)
            .or_else(|| self.meaning_in_play(name))
        {
            return kind;
        }
        match BUILT_IN_MEASURES
            .iter()
            .find(|(built_in, _)| *built_in == &*name.key)
        {
            Some(&(_, measure)) if in_measure => ExprKind::Measure {
                measure,
                zone: None,
            },
            _ => self.unknown(name),
        }
    }

    /// A parameter, table, variable or deck of the side in hand.
    pub fn declared_meaning(&mut self, name: &Name) -> Option<ExprKind> {
        let meaning = *self.meanings[self.side].get(&name.key)?;
        self.read.insert(name.key.clone());
        Some(match meaning {
            Meaning::Parameter(parameter) => ExprKind::Parameter(parameter),
            Meaning::Table(table) => ExprKind::Table(table),
            Meaning::Variable(variable) => ExprKind::Variable {
                variable,
                cell: None,
            },
            Meaning::Deck(_) => {
                let advice =
                    format!("take a card with `card = draw({name})`, or read `{name}.remaining`");
                self.refuse(
                    &name.span,
                    format!("the deck `{name}` is not a value"),
                    advice,
                )
            }
        })
    }

    pub fn word(&mut self, name: &Name) -> ExprKind {
        let word = self.symbols.intern(name);
        let meant = self.symbols.meant_by(self.side, word);
        if self.symbols.is_ambiguous(self.side, meant) {
            let message = format!("more than one side has a unit called `{name}`");
            return self.refuse(
                &name.span,
                message,
                "give each its own name, or pick one from `SIDE.units`",
            );
        }
        ExprKind::Word(meant)
    }

    /// `length`, `wins` and the like, in a measure.
    fn ending_measure(&mut self, name: &Name) -> Option<ExprKind> {
        let &(_, measure) = ENDING_MEASURES
            .iter()
            .find(|(known, _)| *known == &*name.key)?;
        let Part::Measure(own) = self.diagnostics.part else {
            return None;
        };
        let is_replaced = self
            .case
            .measures
            .iter()
            .any(|other| other.name.key == name.key);
        let is_there = has_ending_measure(measure, self.length, &self.actions, self.vocabulary);
        (is_there && (!is_replaced || own.key == name.key)).then_some(ExprKind::Measure {
            measure,
            zone: None,
        })
    }

    fn fixed_meaning(&mut self, name: &Name) -> Option<ExprKind> {
        Some(match &*name.key {
            "orders" | "used" | "stall" | "units" if self.is_for_battle() => self.say_whose(name),
            "turns" if self.length.limit().is_none() => {
                let message =
                    format!("`turns` has no value in a game that is played {UNTIL_IT_ENDS}");
                self.refuse(
                    &name.span,
                    message,
                    "give the file a number of `turns`; in a measure, `length` is the turns played",
                )
            }
            "true" => ExprKind::YesNo(true),
            "false" => ExprKind::YesNo(false),
            "none" => ExprKind::Word(Symbol::NONE),
            "turn" => ExprKind::Turn,
            "turns" => ExprKind::Turns,
            "units" => ExprKind::UnitCount,
            "orders" => ExprKind::Tally {
                tally: Tally::Orders,
                zone: None,
            },
            "used" => ExprKind::Tally {
                tally: Tally::Used,
                zone: None,
            },
            "stall" => ExprKind::Tally {
                tally: Tally::Stall,
                zone: None,
            },
            "results" => self.refuse(
                &name.span,
                "`results` can't be read",
                "count what you need in a variable as well",
            ),
            "zones" => {
                let advice =
                    "go through it with `for z in zones`; `sum(1 for z in zones)` is their number";
                self.refuse(&name.span, "`zones` is a list, not a value", advice)
            }
            _ => return None,
        })
    }
}
