//! Looks names up, and advises on one that means nothing.

use super::Resolver;
use crate::rules::check::diagnostics::{Cause, Missing, Part};
use crate::rules::check::has_ending_measure;
use crate::rules::check::hir::{BUILT_IN_MEASURES, ENDING_MEASURES, ExprKind, MeasureName, Tally};
use crate::rules::check::ids::{DeckId, ItemId, ParameterId, TableId, VariableId};
use crate::rules::check::symbols::Symbol;
use crate::rules::syntax::is_reserved;
use crate::rules::unread::advice_on_spelling;
use crate::scenario::{Name, UNTIL_IT_ENDS, did_you_mean, spellable};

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

    pub fn deck_named(&self, name: &Name) -> Option<DeckId> {
        match self.meanings[self.side].get(&name.key) {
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

    fn unknown(&mut self, name: &Name) -> ExprKind {
        // A faulty statement may have spelt `my_roll` as `my roll`.
        let has_doubtful_parts = name.key.split('_').all(|part| self.doubtful.contains(part));
        if self.doubtful.contains(&name.key) || has_doubtful_parts || self.diagnostics.is_full() {
            return ExprKind::Unknown;
        }
        if self.is_for_battle()
            && self
                .meanings
                .iter()
                .any(|side| side.contains_key(&name.key))
        {
            self.read.insert(name.key.clone());
            return self.say_whose(name);
        }
        let is_measure = self
            .case
            .measures
            .iter()
            .any(|measure| measure.name.key == name.key)
            || BUILT_IN_MEASURES
                .iter()
                .any(|(built_in, _)| *built_in == &*name.key);
        if !is_measure && self.is_figure_of_choices(name) {
            self.diagnostics.missing.push(Missing::Name(name.clone()));
            return self.refuse(
                &name.span,
                format!("`{name}` comes from setting best play against random play, so other measures cannot read it"),
                format!("it is reported by itself: ask for it with `--show {}`", name.key),
            );
        }
        if self.is_of_a_missing_battle(name) {
            self.diagnostics.missing.push(Missing::Name(name.clone()));
            self.refuse_side_with_no_battle(name);
            return ExprKind::Unknown;
        }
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
            _ if matches!(&*name.key, "yes" | "no") => {
                format!("a yes/no is written `true` or `false`; if it is a word, write \"{name}\"")
            }
            _ if let Some(advice) = self.advice_on_whole_games(name) => advice,
            (_, Some(nearest)) => nearest,
            (_, None) => format!(
                "add it to [parameters] or set it in a step; if it is a word, \
                 write \"{name}\""
            ),
        };
        self.diagnostics.missing.push(Missing::Name(name.clone()));
        let (cause, message) = (
            Cause::Unset(name.key.clone()),
            format!("nothing sets `{name}`"),
        );
        self.diagnostics
            .add_once(cause, &name.span, message, advice);
        ExprKind::Unknown
    }

    /// Whether a measure names one of the figures that a file gets from having a `choose`.
    fn is_figure_of_choices(&self, name: &Name) -> bool {
        matches!(&*name.key, "control" | "at_random")
            && matches!(self.diagnostics.part, Part::Measure(_))
            && (self.actions.chooses || self.vocabulary.endings.chooses)
    }

    /// For a name that other files have built in.
    fn advice_on_whole_games(&self, name: &Name) -> Option<String> {
        let in_measure = matches!(self.diagnostics.part, Part::Measure(_));
        Some(match &*name.key {
            "length" | "out_of_turns" if in_measure => {
                format!("`{name}` is built in only where a step has `end game` or `win`")
            }
            "wins" | "drawn" if in_measure => {
                format!("`{name}` is built in only where a step has `win`")
            }
            "control" | "at_random" if in_measure => format!(
                "`{name}` is built in only where a step has `choose`, \
                 and other measures cannot read it"
            ),
            _ if self
                .meanings
                .iter()
                .any(|other| other.contains_key(&name.key)) =>
            {
                format!("only another side has it: say whose, as in `enemy.{name}`")
            }
            _ => return None,
        })
    }

    /// For `nd6`, and for a name such as `base-points`, in part or with its sign mended.
    fn advice_on_spelling_out(&mut self, name: &Name) -> Option<String> {
        let as_dice = name.key.rsplit_once('d').filter(|(count, faces)| {
            self.meanings[self.side].contains_key(*count) && faces.parse::<u32>().is_ok()
        });
        if let Some((count, faces)) = as_dice {
            self.read.insert(count.into());
            return Some(format!(
                "put the number of dice in brackets: `({count})d{faces}`"
            ));
        }
        let joins = ['-', ' ', '.'];
        let whole = self.meanings[self.side]
            .keys()
            .filter(|known| {
                known.split(joins).any(|part| part == &*name.key) || spellable(known) == *name.key
            })
            .min()?
            .clone();
        self.doubtful.extend(whole.split(joins).map(Into::into));
        self.read.insert(whole.clone());
        // The `units` of `british-units` was taken for the side's.
        self.diagnostics.has_false_types |= whole.split(joins).any(is_reserved);
        Some(advice_on_spelling(&whole))
    }

    fn nearest_name(&mut self, name: &Name) -> Option<String> {
        // The name that was meant would else be reported too, as one that nothing reads.
        let meant = self.meanings[self.side]
            .keys()
            .filter(|known| did_you_mean(&name.key, [&***known]).is_some());
        self.read.extend(meant.cloned());

        let own = self.meanings[self.side]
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
