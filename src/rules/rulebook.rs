//! The way into the compiler: checks a whole file once, then lowers its cases one by one.

use super::limits::MOST_MISTAKES;
use super::program::{Program, Refusal};
use super::unread::Usage;
use super::vocabulary::Vocabulary;
use super::{check, lower};
use crate::scenario::{Case, Mistake, Mistakes, Name};

/// What is known of a whole file: its words, and the attributes that any of its cases has.
pub struct Rulebook {
    vocabulary: Vocabulary,
}

impl Rulebook {
    /// Checks every case of a file, as it is before any `--set` and with every `--measure`.
    /// `words` is each place where any layer holds a word. `[checks]` are left to [`Self::lower`].
    pub fn read(cases: &[Case], words: &[Name]) -> Result<Self, Mistakes> {
        let vocabulary = Vocabulary::of(cases, words);
        let mut usage = Usage::default();
        let mut found: Vec<(Mistake, Vec<&Case>)> = Vec::new();
        for case in cases {
            let checked = check::check(case, &vocabulary)?;
            usage.enter(&checked);
            for mistake in checked.mistakes {
                match found
                    .iter()
                    .position(|(known, _)| known.span == mistake.span)
                {
                    Some(known) => found[known].1.push(case),
                    None if found.len() < MOST_MISTAKES => found.push((mistake, vec![case])),
                    None => {}
                }
            }
        }
        let unread = usage.unread(&vocabulary, !found.is_empty());
        let in_cases = found.into_iter().map(|(mistake, having)| {
            let only_in = match having.len() {
                all if all == cases.len() => None,
                1 => Some(having[0].label()),
                2 => Some(format!("{} and {}", having[0].label(), having[1].label())),
                many => Some(format!(
                    "{} and {} other cases",
                    having[0].label(),
                    many - 1
                )),
            };
            Mistake { only_in, ..mistake }
        });
        let mut mistakes: Mistakes = in_cases.collect();
        mistakes.sort_by_key(|mistake| mistake.span.as_ref().map(|span| span.range.start));
        for mistake in unread {
            if mistakes.len() < MOST_MISTAKES
                && mistakes.iter().all(|known| known.span != mistake.span)
            {
                mistakes.push(mistake);
            }
        }
        if mistakes.is_empty() {
            Ok(Self { vocabulary })
        } else {
            Err(mistakes)
        }
    }

    /// Checks one case, which a `--set` may have changed, and lowers it.
    pub fn lower(&self, case: &Case) -> Result<Program, Refusal> {
        self.program(case, false)
    }

    /// As [`Self::lower`], with a note for each die, card and variable that is set.
    pub fn narrate(&self, case: &Case) -> Result<Program, Refusal> {
        self.program(case, true)
    }

    fn program(&self, case: &Case, narrating: bool) -> Result<Program, Refusal> {
        let lowered = check::check(case, &self.vocabulary)
            .map_err(Refusal::Mistakes)
            .and_then(|checked| {
                // A check may be there to rule out just the values that would make a step wrong.
                if checked.checks_are_sound {
                    lower::test_checks(&checked)?;
                }
                if !checked.mistakes.is_empty() {
                    return Err(Refusal::Mistakes(checked.mistakes));
                }
                lower::lower(&checked, narrating)
                    .map_err(|mistake| Refusal::Mistakes(vec![mistake]))
            });
        let here = |mistake| Mistake {
            only_in: Some(case.label()),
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
