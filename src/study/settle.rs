//! Settles how each choice of a program is made, before any engine sees it.

use std::sync::Arc;

use super::check::try_out;
use super::show::Catalogue;
use super::subject::{CaseId, Subject, mistakes_of};
use super::warnings::is_watched;
use super::{Failure, parallel};
use crate::policy::{self, BestPlay, Budget, Figures, Narrator};
use crate::progress::Progress;
use crate::records::{Choice, Figure, Habit, Play};
use crate::rules::{Program, Role, play};
use crate::scenario::{Case, Mistake, RuleText, Span};

/// Why a program has no best play.
pub enum Unsettled {
    TooBig(Mistake),
    Failed(Failure),
}

impl From<policy::Refusal> for Unsettled {
    fn from(refusal: policy::Refusal) -> Self {
        match refusal {
            policy::Refusal::TooBig(mistake) => Self::TooBig(mistake),
            policy::Refusal::Mistake(mistake) => Self::Failed(mistake.into()),
            policy::Refusal::Cancelled => Self::Failed(Failure::Cancelled),
        }
    }
}

impl From<Failure> for Unsettled {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<Unsettled> for Failure {
    fn from(unsettled: Unsettled) -> Self {
        match unsettled {
            Unsettled::TooBig(mistake) => mistake.into(),
            Unsettled::Failed(failure) => failure,
        }
    }
}

/// Does each job on a budget that every thread can spend at once. Those that are too big for that
/// are then done one at a time, so memory does not grow with the number of threads.
pub fn each<Job: Sync, Done: Send>(
    jobs: &[Job],
    work: impl Fn(&Job, Budget) -> Result<Done, Unsettled> + Sync,
) -> Result<Vec<Done>, Failure> {
    let mut done = Vec::new();
    // A few at a time, so that a rule with many variants is soon refused.
    for jobs in jobs.chunks(4 * rayon::current_num_threads()) {
        let tried = parallel::each(jobs, |job| match work(job, Budget::SHARED) {
            Ok(done) => Ok(Some(done)),
            Err(Unsettled::TooBig(_)) => Ok(None),
            Err(Unsettled::Failed(failure)) => Err(failure),
        })?;
        for (job, tried) in jobs.iter().zip(tried) {
            done.push(tried.map_or_else(|| work(job, Budget::ALONE), Ok)?);
        }
    }
    Ok(done)
}

/// A game under best play.
pub struct Settled {
    /// It holds every side of a battle.
    pub program: Program,
    /// For each side. `best` is empty for one whose choices do not bear on its goal.
    pub plays: Vec<Option<Play>>,
}

/// One game, and how hard to work on it.
#[derive(Clone, Copy)]
pub struct Settler<'a> {
    pub subject: &'a Subject,
    pub case: &'a Case,
    pub budget: Budget,
    pub progress: &'a Progress<'a>,
}

impl Settler<'_> {
    /// `whole` is the case's program with all its sides. Only the `shown` measures are kept, if any
    /// are named, and only the `aided` sides get play aids.
    pub fn settle(
        self,
        whole: &Program,
        shown: Option<&Catalogue>,
        aided: &[usize],
    ) -> Result<Settled, Unsettled> {
        let poll = |_| self.progress.check();
        let Some(open) = &whole.play else {
            return Ok(Settled {
                program: whole.clone(),
                plays: Vec::new(),
            });
        };
        let mut aids = vec![None; open.players.len()];
        let (program, figures) = match BestPlay::find(whole, self.budget, &poll)? {
            None => (whole.as_written(), vec![None; open.players.len()]),
            Some(mut best) => {
                self.try_other_checks(whole, &best)?;
                for &side in aided {
                    aids[side] = Some(best.aids(side)?);
                }
                // The figures of play need no engine, and so no look-ups.
                let program =
                    if shown.is_some_and(|shown| shows_only_play(whole, shown, &best.figures)) {
                        best.figures_alone()
                    } else {
                        best.program()?
                    };
                (program, best.figures)
            }
        };
        let deciders = figures.iter().flatten().count();
        let mut plays = Vec::new();
        for (side, (player, aids)) in open.players.iter().zip(aids).enumerate() {
            let own = open
                .choices
                .iter()
                .filter(|choice| choice.side == side && aided.contains(&side));
            let mut choices = aids
                .unwrap_or_else(|| own.clone().map(|choice| policy::bare_aid(choice)).collect());
            let habit = match figures[side] {
                Some(figures) => self.habit(side, own.zip(&choices).collect(), figures)?,
                None => None,
            };
            for choice in choices.iter_mut().filter(|_| habit.is_none()) {
                choice.rule_of_thumb.clear();
            }
            plays.push(player.as_ref().map(|player| {
                Play {
                    goal: player.goal.clone().map(Arc::new),
                    wants_highest: player.wants_highest,
                    best: figures[side]
                        .map(|figures| Figure::exact(figures.best))
                        .unwrap_or_default(),
                    is_opposed: deciders > usize::from(figures[side].is_some()),
                    choices,
                    habit,
                }
            }));
        }
        Ok(Settled { program, plays })
    }

    /// A narrated program under best play, and what tells its options' figures.
    pub fn narrated(self, whole: &Program) -> Result<(Program, Option<Narrator>), Unsettled> {
        let poll = |_| self.progress.check();
        let Some(best) = BestPlay::find(whole, self.budget, &poll)? else {
            return Ok((whole.as_written(), None));
        };
        let (program, narrator) = best.narrated()?;
        Ok((program, Some(narrator)))
    }

    /// An error under any option is an error, and random play takes every option.
    fn try_other_checks(self, whole: &Program, best: &BestPlay) -> Result<(), Failure> {
        if best.has_other_checks() {
            self.progress.expect(super::engines::SOLVING_WORK);
            try_out(&whole.as_written(), self.progress)??;
        }
        Ok(())
    }

    /// Pastes a side's rules of thumb into its steps, and plays them. `None` if they keep nothing.
    fn habit(
        self,
        side: usize,
        mut choices: Vec<(&Arc<play::Choice>, &Choice)>,
        figures: Figures,
    ) -> Result<Option<Habit>, Failure> {
        choices.retain(|(_, aid)| !aid.rule_of_thumb.is_empty());
        if choices.is_empty() {
            return Ok(None);
        }
        let mut case = self.case.clone();
        let steps = match &mut case.battle {
            Some(battle) => &mut Arc::make_mut(battle).sides[side].1.steps,
            None => &mut case.steps,
        };
        choices.sort_by_key(|(choice, _)| std::cmp::Reverse(choice.range.start));
        for (choice, aid) in choices {
            for step in steps
                .iter_mut()
                .filter(|step| step.name.key == choice.step.key)
            {
                let mut text = step.text.text.to_string();
                text.replace_range(choice.range.clone(), &aid.rule_of_thumb.join("\n"));
                step.text = RuleText::verbatim(&Span::whole("a rule of thumb", text));
            }
        }
        let Ok(pasted) = self.subject.rulebook.lower_together(&case) else {
            return Ok(None);
        };
        let figure = match BestPlay::figure(&pasted, side, self.budget, &|_| self.progress.check())
        {
            Err(policy::Refusal::Cancelled) => return Err(Failure::Cancelled),
            played => played.ok().flatten(),
        };
        let habit = figure.map(|figure| Habit {
            figure,
            keeps: (figure - figures.at_random) / (figures.best - figures.at_random),
        });
        // Rounding must neither pass for a gain nor hide that the habit is as good as the best.
        let whole = |habit: Habit| Habit {
            keeps: if habit.keeps > 1.0 - 1e-9 {
                1.0
            } else {
                habit.keeps
            },
            ..habit
        };
        Ok(habit
            .filter(|habit| (1e-6..1.0 + 1e-6).contains(&habit.keeps))
            .map(whole))
    }
}

impl Subject {
    /// One side's program under best play. `own` is what [`Self::lower`] gave for the case.
    pub(super) fn settled(
        &self,
        case: &Case,
        own: Program,
        shown: Option<&Catalogue>,
        budget: Budget,
        progress: &Progress,
    ) -> Result<Program, Unsettled> {
        if !own.awaits_play {
            return Ok(own);
        }
        let settler = Settler {
            subject: self,
            case,
            budget,
            progress,
        };
        if case.battle.is_none() {
            return Ok(settler.settle(&own, shown, &[])?.program);
        }
        let whole = self
            .rulebook
            .lower_together(case)
            .map_err(|refusal| Failure::from(mistakes_of(refusal)))?;
        Ok(settler
            .settle(&whole, shown, &[])?
            .program
            .of_side(case.place()))
    }

    /// As [`Self::lower_all`], under best play.
    pub(super) fn settle_all(
        &self,
        ids: &[CaseId],
        progress: &Progress,
    ) -> Result<Vec<Program>, Failure> {
        let programs = self.lower_all(ids, progress)?;
        if !programs.iter().any(|program| program.awaits_play) {
            return Ok(programs);
        }
        each(
            &ids.iter().zip(programs).collect::<Vec<_>>(),
            |(id, program), budget| {
                let case = self.case(**id, &[]).map_err(Failure::from)?;
                self.settled(&case, program.clone(), None, budget, progress)
            },
        )
    }
}

/// Whether the search has found every figure that is shown, and nothing else is to be watched.
fn shows_only_play(whole: &Program, shown: &Catalogue, figures: &[Option<Figures>]) -> bool {
    figures.iter().enumerate().all(|(side, figures)| {
        whole.measures_of_side(side).all(|index| {
            let measure = &whole.measures[index];
            if shown.has(&measure.name) {
                matches!(measure.role, Role::AtRandom | Role::Control) && figures.is_some()
            } else {
                !is_watched(measure)
                    || whole.code.bounds(whole.code.readings[index].value).high == 0
            }
        })
    })
}
