//! Refuses a name that means nothing, and guesses what was meant.

use super::Resolver;
use crate::rules::check::diagnostics::{Cause, Missing, Part};
use crate::rules::check::hir::{BUILT_IN_MEASURES, ExprKind};
use crate::rules::unread::advice_on_spelling;
use crate::scenario::{Name, did_you_mean, is_reserved, spellable};

impl Resolver<'_, '_> {
    pub fn unknown(&mut self, name: &Name) -> ExprKind {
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
                "it is reported by itself, so it needs no measure of yours",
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
