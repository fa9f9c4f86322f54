//! Declares the names of a case, refuses one name for two things, and looks names up.

use super::Resolver;
use crate::rules::check::diagnostics::{Missing, Part};
use crate::rules::check::hir::{BUILT_IN_MEASURES, ExprKind, MeasureName, Tally, Variable};
use crate::rules::check::ids::{DeckId, ItemId, ParameterId, StateId, TableId, VariableId};
use crate::rules::check::symbols::Symbol;
use crate::rules::syntax::{self, ast::Statement};
use crate::scenario::{Name, did_you_mean};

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
    pub fn declare_sections(&mut self) {
        let case = self.case;
        for zone in case.zones.iter().filter(|zone| &*zone.name.key == "none") {
            self.refuse_reserved(&zone.name, "zone");
        }
        for (index, parameter) in case.parameters.iter().enumerate() {
            self.declare(&parameter.name, Meaning::Parameter(ParameterId(index)));
        }
        for (index, table) in case.tables.iter().enumerate() {
            self.declare(&table.name, Meaning::Table(TableId(index)));
        }
        for (index, deck) in case.decks.iter().enumerate() {
            self.declare(&deck.name, Meaning::Deck(DeckId(index)));
            self.read.extend(
                deck.cards
                    .iter()
                    .filter_map(|card| Some(card.count_from.as_ref()?.key.clone())),
            );
        }
        for (index, variable) in case.state.iter().enumerate() {
            let has_cells = (!variable.cells.is_empty()).then_some(true);
            self.declare_variable(Variable {
                name: variable.name.clone(),
                has_cells,
                state: Some(StateId(index)),
            });
        }
    }

    /// A variable may be read above the statement that sets it, so all are declared first.
    pub fn declare_variables(&mut self, block: &[Statement]) {
        for statement in block {
            match statement {
                Statement::Assign { name, indexes, .. } if !syntax::is_reserved(&name.key) => {
                    let has_cells = Some(!indexes.is_empty());
                    match self.meanings.get(&name.key) {
                        None => self.declare_variable(Variable {
                            name: name.clone(),
                            has_cells,
                            state: None,
                        }),
                        Some(&Meaning::Variable(known)) => {
                            self.variables[known].has_cells =
                                self.variables[known].has_cells.or(has_cells);
                        }
                        Some(_) => {}
                    }
                }
                Statement::If {
                    branches,
                    otherwise,
                } => {
                    for branch in branches {
                        self.declare_variables(&branch.body);
                    }
                    self.declare_variables(otherwise);
                }
                Statement::Repeat { body, .. }
                | Statement::RepeatUntil { body, .. }
                | Statement::For { body, .. } => {
                    self.declare_variables(body);
                }
                Statement::Assign { .. } | Statement::Stop(_) | Statement::Call { .. } => {}
            }
        }
    }

    fn declare_variable(&mut self, variable: Variable) {
        self.declare(
            &variable.name,
            Meaning::Variable(VariableId(self.variables.len())),
        );
        self.variables.push(variable);
    }

    fn declare(&mut self, name: &Name, meaning: Meaning) {
        if !self.refuse_reserved(name, meaning.role()) {
            self.refuse_clash(name, meaning.role());
        }
        self.meanings.entry(name.key.clone()).or_insert(meaning);
    }

    fn refuse_clash(&mut self, name: &Name, role: &str) {
        let other = match self.meanings.get(&name.key) {
            Some(meaning) => meaning.role(),
            None if self.vocabulary.word(&name.key).is_none() => return,
            None if self.case.zones.iter().any(|zone| zone.name.key == name.key) => "zone",
            None if self.vocabulary.is_incomplete => return,
            None => "word",
        };
        self.read.insert(name.key.clone());
        let message = format!("`{name}` is the name of both a {role} and a {other}");
        self.diagnostics.add(
            &name.span,
            message,
            format!("rename the {role}, so that a rule can tell them apart"),
        );
    }

    /// Reads `inside` with a new loop variable in scope.
    pub fn with_item<T>(
        &mut self,
        name: &Name,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (ItemId, T) {
        self.refuse_clash(name, "loop variable");
        let item = self.new_item();
        self.scope.push((name.key.clone(), item));
        let resolved = inside(self);
        self.scope.pop();
        (item, resolved)
    }

    fn new_item(&mut self) -> ItemId {
        self.items += 1;
        ItemId(self.items - 1)
    }

    pub fn item_in_scope(&self, name: &Name) -> Option<ItemId> {
        self.scope
            .iter()
            .rfind(|(key, _)| *key == name.key)
            .map(|&(_, item)| item)
    }

    pub fn deck_named(&self, name: &Name) -> Option<DeckId> {
        match self.meanings.get(&name.key) {
            Some(&Meaning::Deck(deck)) => Some(deck),
            _ => None,
        }
    }

    /// What a bare name stands for, before any `[ ]` is put to it.
    pub fn meaning_of(&mut self, name: &Name) -> ExprKind {
        if let Some(kind) = self.fixed_meaning(name) {
            return kind;
        }
        if let Some(item) = self.item_in_scope(name) {
            return ExprKind::Item(item);
        }
        if let Some(&meaning) = self.meanings.get(&name.key) {
            self.read.insert(name.key.clone());
            return match meaning {
                Meaning::Parameter(parameter) => ExprKind::Parameter(parameter),
                Meaning::Table(table) => ExprKind::Table(table),
                Meaning::Variable(variable) => ExprKind::Variable {
                    variable,
                    cell: None,
                },
                Meaning::Deck(_) => {
                    let advice = format!(
                        "take a card with `card = draw({name})`, or read `{name}.remaining`"
                    );
                    self.refuse(
                        &name.span,
                        format!("the deck `{name}` is not a value"),
                        advice,
                    )
                }
            };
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
            return ExprKind::Word(self.symbols.intern(name));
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

    fn fixed_meaning(&mut self, name: &Name) -> Option<ExprKind> {
        Some(match &*name.key {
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

    fn unknown(&mut self, name: &Name) -> ExprKind {
        if self.doubtful.contains(&name.key) || self.diagnostics.is_full() {
            return ExprKind::Unknown;
        }
        let is_measure = self
            .case
            .measures
            .iter()
            .any(|measure| measure.name.key == name.key)
            || BUILT_IN_MEASURES
                .iter()
                .any(|(built_in, _)| *built_in == &*name.key);
        let advice = match (self.diagnostics.part, self.nearest_name(name)) {
            (_, _) if let Some(advice) = self.advice_on_spelling_out(name) => advice,
            (Part::Measure(own), _) if is_measure && own.key != name.key => {
                format!("a measure can name only those above it: move `{name}` up")
            }
            (Part::Step(_) | Part::Check, _) if is_measure => {
                "only a measure can name a measure; to keep count in a step, \
                 use a variable in [state]"
                    .into()
            }
            _ if self
                .vocabulary
                .attribute_names()
                .any(|attribute| attribute == &*name.key) =>
            {
                format!(
                    "an attribute needs its owner: \
                     write it as in `unit.{name}` or `left.{name}`"
                )
            }
            (_, Some(nearest)) => nearest,
            (_, None) => format!(
                "add it to [parameters] or set it in a step; if it is a word, \
                 write \"{name}\""
            ),
        };
        self.diagnostics.missing.push(Missing::Name(name.clone()));
        self.refuse(&name.span, format!("nothing sets `{name}`"), advice)
    }

    /// For `nd6`, and for one part of a name such as `base-points`.
    fn advice_on_spelling_out(&mut self, name: &Name) -> Option<String> {
        let as_dice = name.key.rsplit_once('d').filter(|(count, faces)| {
            self.meanings.contains_key(*count) && faces.parse::<u32>().is_ok()
        });
        if let Some((count, faces)) = as_dice {
            self.read.insert(count.into());
            return Some(format!(
                "put the number of dice in brackets: `({count})d{faces}`"
            ));
        }
        let joins = ['-', ' ', '.'];
        let whole = self
            .meanings
            .keys()
            .filter(|known| known.split(joins).any(|part| part == &*name.key))
            .min()?
            .clone();
        self.doubtful.extend(whole.split(joins).map(Into::into));
        self.read.insert(whole.clone());
        Some(format!(
            "a rule can't spell `{whole}`: call it `{}`",
            whole.replace(joins, "_")
        ))
    }

    fn nearest_name(&mut self, name: &Name) -> Option<String> {
        // The name that was meant would else be reported too, as one that nothing reads.
        let meant = self
            .meanings
            .keys()
            .filter(|known| did_you_mean(&name.key, [&***known]).is_some());
        self.read.extend(meant.cloned());

        let own = self
            .meanings
            .keys()
            .chain(self.scope.iter().map(|(key, _)| key))
            .chain(self.earlier_measures.keys());
        let words = self.vocabulary.words().map(|word| &*word.shown);
        let fixed = [
            "orders", "used", "stall", "turn", "turns", "units", "true", "false", "none",
        ];
        let measures = BUILT_IN_MEASURES.map(|(name, _)| name).into_iter();
        let measures = measures.filter(|_| matches!(self.diagnostics.part, Part::Measure(_)));
        did_you_mean(
            &name.key,
            own.map(|key| &**key)
                .chain(words)
                .chain(fixed)
                .chain(measures),
        )
    }
}
