//! Settles how each choice of a program is made, before any engine sees it.

use std::sync::Arc;

use super::check::try_out;
use super::engines::SOLVING_WORK;
use super::show::Catalogue;
use super::subject::{CaseId, Subject, mistakes_of};
use super::warnings::is_watched;
use super::{Failure, parallel};
use crate::exact;
use crate::policy::{self, BestPlay, Budget, Figures, Narrator};
use crate::progress::Progress;
use crate::records::{Aim, Figure, Play};
use crate::rules::Program;
use crate::rules::code::Code;
use crate::scenario::{Case, Mistake, Mistakes};

/// Why best play was not found.
pub enum Unsettled {
    TooBig(Mistake),
    NoBestPlay(Mistake),
    Failed(Failure),
}

impl From<policy::Refusal> for Unsettled {
    fn from(refusal: policy::Refusal) -> Self {
        match refusal {
            policy::Refusal::TooBig(mistake) => Self::TooBig(mistake),
            policy::Refusal::NoBestPlay(mistake) => Self::NoBestPlay(mistake),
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

impl From<Mistakes> for Unsettled {
    fn from(mistakes: Mistakes) -> Self {
        Self::Failed(mistakes.into())
    }
}

impl From<Unsettled> for Failure {
    fn from(unsettled: Unsettled) -> Self {
        match unsettled {
            Unsettled::TooBig(mistake) | Unsettled::NoBestPlay(mistake) => mistake.into(),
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
            Err(other) => Err(Failure::from(other)),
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
    /// For each side. `best` is empty where the engines must give it.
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
        // The figures of play need no facts, though a refusal does, to name them.
        let is_of_play = |shown: &Catalogue| shown.measures.iter().all(|one| one.role.is_of_goal());
        if !whole.awaits_play || self.budget == Budget::SHARED && shown.is_some_and(is_of_play) {
            match self.search(whole, shown, aided) {
                Err(Unsettled::TooBig(_)) => {}
                settled => return settled,
            }
        }
        let with_facts = self.subject.rulebook.lower_with_facts(self.case);
        self.search(&with_facts.map_err(mistakes_of)?, shown, aided)
    }

    fn search(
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
        let (mut aids, mut deciders) = (vec![None; open.players.len()], Vec::new());
        let (program, figures) = match BestPlay::find(whole, self.budget, &poll)? {
            None => (whole.as_written(), vec![None; open.players.len()]),
            Some(mut best) => {
                self.try_other_checks(whole, &best)?;
                deciders.extend((0..aids.len()).filter(|&side| best.decides(side)));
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
        let mut plays = Vec::new();
        for (side, (player, aids)) in open.players.iter().zip(aids).enumerate() {
            let own = open.choices.iter().map(Arc::as_ref);
            let own: Vec<_> = own
                .filter(|choice| choice.side == side && aided.contains(&side))
                .collect();
            let mut choices =
                aids.unwrap_or_else(|| own.iter().copied().map(policy::bare_aid).collect());
            let habit = self.habit(&own, &mut choices, figures[side])?;
            plays.push(player.as_ref().map(|player| {
                Play {
                    aim: Aim {
                        measure: player.goal.clone().map(Arc::new),
                        wants_highest: player.wants_highest,
                    },
                    best: figures[side]
                        .map(|figures| Figure::exact(figures.best))
                        .unwrap_or_default(),
                    is_opposed: deciders.iter().any(|&other| other != side),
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
        if !best.has_other_checks() {
            return Ok(());
        }
        // Checks often need far less than the ending does, and hold even if play goes on for ever.
        let program = whole.as_written().only(|_| false, false);
        let endless = Code {
            ending: None,
            ..program.code.clone()
        };
        let solved = exact::solve(&endless, exact::Budget::GLANCE, &|_| self.progress.check())?;
        if !solved.is_ok_and(|solved| solved.free_of_faults) {
            self.progress.expect(SOLVING_WORK);
            try_out(&program, self.progress)??;
        }
        Ok(())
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
        let whole = self.rulebook.lower_together(case).map_err(mistakes_of)?;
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
                let case = self.case(**id, &[])?;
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
                measure.role.is_of_goal() && figures.is_some()
            } else {
                !is_watched(measure)
                    || whole.code.bounds(whole.code.readings[index].value).high == 0
            }
        })
    })
}
