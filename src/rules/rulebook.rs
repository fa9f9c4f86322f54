//! The way into the compiler: checks a whole file once, then lowers its cases one by one.

use std::borrow::Cow;
use std::sync::Arc;

use super::actions::Endings;
use super::check::Checked;
use super::games::{Game, Games, by_game};
use super::limits::MOST_MISTAKES;
use super::lower::{Detail, Wanted};
use super::program::{Program, Refusal};
use super::recover::recover;
use super::unread::Usage;
use super::vocabulary::Vocabulary;
use super::{check, lower, warn};
use crate::scenario::{Case, Change, Mistake, Mistakes, Origin, ScenarioFile, Vary};

/// What is known of a whole file: its words, and the attributes that any of its cases has.
pub struct Rulebook {
    vocabulary: Arc<Vocabulary>,
    games: Games,
    arrays: Wanted,
}

impl Rulebook {
    /// Checks every case of a file, as it is before any `--set` and with every `--measure`.
    /// `[checks]` are left to [`Self::lower`], and so is whatever depends on the `changes`.
    pub fn of_file(
        file: &ScenarioFile,
        cases: &[Arc<Case>],
        changes: &[Change],
    ) -> Result<Self, Mistakes> {
        let origin = file.origin();
        let mut vocabulary = Vocabulary::of(cases, file.words());
        for change in changes.iter().chain(&file.varied_values()) {
            vocabulary.note_change(change);
        }
        if origin >= Origin::NamesLost {
            vocabulary.is_incomplete = true;
            recover(cases, origin, &mut vocabulary)?;
        }
        // A `--measure` may ask about something that only a `--set` brings in.
        let can_wait = |mistake: &Mistake| {
            !changes.is_empty() && mistake.span.as_ref().is_some_and(|span| !file.holds(span))
        };
        let mut rulebook = Self::checked(vocabulary, cases, origin, can_wait)?;
        // A `--set` may bring in the file's only ending, or take it out.
        if changes.iter().any(Change::is_of_step) {
            let changed = Vec::from_iter(file.every_case(changes).flatten());
            // The games were checked for the old endings.
            rulebook.games = Games::default();
            let vocabulary = Arc::get_mut(&mut rulebook.vocabulary).expect("only games share it");
            vocabulary.endings = Endings::of(&changed, vocabulary);
        }
        Ok(rulebook)
    }

    /// What may be a slip in these cases, though they run. The paths of `vary` will take other
    /// values too.
    pub fn warnings(&self, file: &ScenarioFile, cases: &[Arc<Case>], vary: &[Vary]) -> Mistakes {
        let mut finders = warn::Finders::new(file, vary);
        for case in by_game(cases).map(|sides| &sides[0]) {
            // A case with a mistake is refused when it is lowered.
            let _ = self.with_checked(case, |checked| {
                if checked.mistakes.is_empty() {
                    finders.enter(checked, case.variant == cases[0].variant);
                }
            });
        }
        finders.warnings(file)
    }

    /// Whether a case that states no `turns` is played until it ends.
    pub fn plays_until_it_ends(&self) -> bool {
        self.vocabulary.endings.is_in_every_case
    }

    /// Whether any case has a `choose`.
    pub fn chooses(&self) -> bool {
        self.vocabulary.endings.chooses
    }

    /// As [`Self::of_file`], for a file that a person wrote and no flag changes.
    /// `words` has each word wherever any layer holds it.
    #[cfg(test)]
    pub fn read(cases: &[Arc<Case>], words: &[crate::scenario::Name]) -> Result<Self, Mistakes> {
        Self::checked(Vocabulary::of(cases, words), cases, Origin::Written, |_| {
            false
        })
    }

    /// So that small rules try them out.
    #[cfg(test)]
    pub fn with_every_array(self) -> Self {
        Self {
            arrays: Wanted::All,
            ..self
        }
    }

    fn checked(
        vocabulary: Vocabulary,
        cases: &[Arc<Case>],
        origin: Origin,
        can_wait: impl Fn(&Mistake) -> bool,
    ) -> Result<Self, Mistakes> {
        // Gather each mistake once, with the cases that have it.
        let mut usage = Usage::default();
        let mut found: Vec<(Mistake, Vec<&Case>)> = Vec::new();
        let mut some_case_is_sound = false;
        let (vocabulary, mut games) = (Arc::new(vocabulary), Games::default());
        for sides in by_game(cases) {
            let game = Game::check(sides, &vocabulary)?;
            let checked = game.checked();
            usage.enter(checked);
            let mistakes = checked.mistakes.iter().zip(&checked.sides_at_fault);
            let mistakes = Vec::from_iter(mistakes.filter(|(mistake, _)| !can_wait(mistake)));
            some_case_is_sound |= mistakes.is_empty();
            for case in sides {
                let own = mistakes
                    .iter()
                    .filter(|(_, at_fault)| at_fault.contains(&case.place()));
                for &(mistake, _) in own {
                    match found
                        .iter()
                        .position(|(known, _)| known.span == mistake.span)
                    {
                        Some(known) => found[known].1.push(case),
                        None if found.len() < MOST_MISTAKES => {
                            found.push((mistake.clone(), vec![&**case]))
                        }
                        None => {}
                    }
                }
            }
            games.keep(game);
        }
        let has_mistakes = !found.is_empty();

        // A `--set` had to suit only the cases that were run. The others are refused when they are
        // lowered.
        if origin > Origin::Written && some_case_is_sound {
            found.clear();
        }
        let mut mistakes: Mistakes = found
            .into_iter()
            .map(|(mistake, having)| Mistake {
                only_in: (having.len() < cases.len()).then(|| listed(&having)),
                ..mistake
            })
            .collect();
        mistakes.sort_by_key(|mistake| mistake.span.as_ref().map(|span| span.range.start));

        // What nothing reads comes last, since it is often the result of another mistake.
        if origin < Origin::NamesLost {
            for mistake in usage.unread(&vocabulary, has_mistakes) {
                if mistakes.len() < MOST_MISTAKES
                    && mistakes.iter().all(|known| known.span != mistake.span)
                {
                    mistakes.push(mistake);
                }
            }
        }
        if mistakes.is_empty() {
            Ok(Self {
                vocabulary,
                games,
                arrays: Wanted::ThoseThatPay,
            })
        } else {
            Err(mistakes)
        }
    }

    /// Checks one case, which a `--set` may have changed, and lowers it.
    pub fn lower(&self, case: &Case) -> Result<Program, Refusal> {
        let program = self.whole_game(case)?;
        Ok(match case.battle {
            Some(_) => program.of_side(case.place()),
            None => program.into_owned(),
        })
    }

    /// As [`Self::lower`], with the measures and spreads of every side of the case's battle, so
    /// that one game serves them all. [`Program::of_side`] gives what `lower` does.
    pub fn lower_together(&self, case: &Case) -> Result<Program, Refusal> {
        self.whole_game(case).map(Cow::into_owned)
    }

    /// As [`Self::lower_together`], with all that the player can see at each decision.
    pub fn lower_with_facts(&self, case: &Case) -> Result<Program, Refusal> {
        self.program(case, Detail::Facts)
    }

    /// As [`Self::lower_with_facts`], with a note for each die, card and variable that is set.
    pub fn narrate(&self, case: &Case) -> Result<Program, Refusal> {
        self.program(case, Detail::Notes)
    }

    fn whole_game(&self, case: &Case) -> Result<Cow<'_, Program>, Refusal> {
        let lower = || self.program(case, Detail::Plain);
        match self.games.of(case).filter(|_| case.battle.is_some()) {
            Some(battle) => {
                let program = battle.program.get_or_init(lower).as_ref();
                program.map(Cow::Borrowed).map_err(Refusal::clone)
            }
            None => lower().map(Cow::Owned),
        }
    }

    fn with_checked<T>(
        &self,
        case: &Case,
        work: impl FnOnce(&Checked) -> T,
    ) -> Result<T, Mistakes> {
        Ok(match self.games.of(case) {
            Some(game) => work(game.checked()),
            None => work(&check::check(case, &self.vocabulary)?),
        })
    }

    fn program(&self, case: &Case, detail: Detail) -> Result<Program, Refusal> {
        let lowered = self.with_checked(case, |checked| {
            // A check may be there to rule out just the values that would make a step wrong.
            if checked.checks_are_sound && !checked.rules.checks.is_empty() {
                lower::test_checks(checked)?;
            }
            if !checked.mistakes.is_empty() {
                return Err(Refusal::Mistakes(checked.mistakes.clone()));
            }
            lower::lower(checked, detail, self.arrays)
                .map_err(|mistake| Refusal::Mistakes(vec![mistake]))
        });
        let lowered = lowered.map_err(Refusal::Mistakes).flatten();
        let here = |mistake| Mistake {
            only_in: Some(case.game_label()),
            ..mistake
        };
        lowered.map_err(|refusal| match refusal {
            Refusal::FailedCheck { sentence, mistake } => Refusal::FailedCheck {
                sentence,
                mistake: here(mistake),
            },
            Refusal::Mistakes(mistakes) => {
                Refusal::Mistakes(mistakes.into_iter().map(here).collect())
            }
        })
    }
}

/// One or more cases, for a message.
fn listed(cases: &[&Case]) -> String {
    let first = cases[0].label();
    match &cases[1..] {
        [] => first,
        [second] => format!("{first} and {}", second.label()),
        others => format!("{first} and {} other cases", others.len()),
    }
}
