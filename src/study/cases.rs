//! Works out whole cases, with every figure and their best play, for `run`, `compare` and `--like`.

use super::engines::{Effort, Engines, Worked};
use super::settle::{self, Settled, Settler, Unsettled};
use super::show::Catalogue;
use super::subject::{CaseId, Subject, gives_orders, mistakes_of};
use super::warnings::Warnings;
use super::{Failure, parallel};
use crate::conclusions::Commonest;
use crate::policy::Budget;
use crate::progress::Progress;
use crate::records::{
    CaseResult, Caveat, Figure, Findings, MeasureResult, Play, Unsolved, Within, ZoneInfo,
};
use crate::rules::{Program, Role};
use crate::scenario::Case;
use std::borrow::Cow;
use std::sync::Arc;

/// One case that is to be worked out in full.
pub struct Job<'a> {
    pub subject: &'a Subject,
    /// The subject's index among the scenarios.
    pub scenario: usize,
    pub id: CaseId,
    case: Arc<Case>,
    program: Program,
    pub stream: u64,
    pub is_reference: bool,
}

impl<'a> Job<'a> {
    /// One for each case, and the measures that they have.
    pub fn all(
        subject: &'a Subject,
        ids: &[CaseId],
        progress: &Progress,
    ) -> Result<(Vec<Self>, Catalogue), Failure> {
        let programs = subject.lower_all(ids, progress)?;
        let catalogue = Catalogue::of(&programs);
        let mut jobs = Vec::new();
        for (&id, program) in ids.iter().zip(programs) {
            jobs.push(Self {
                subject,
                scenario: 0,
                id,
                case: subject.case(id, &[])?,
                program,
                stream: subject.stream(id, &[]),
                is_reference: false,
            });
        }
        Ok((jobs, catalogue))
    }

    /// Whether the two are sides of one game.
    fn meets(&self, other: &Self) -> bool {
        self.subject.file.is_battle()
            && (self.scenario, self.id.variant) == (other.scenario, other.id.variant)
    }

    /// The program of its whole game.
    fn together(&self) -> Result<Cow<'_, Program>, Failure> {
        if !self.subject.file.is_battle() {
            return Ok(Cow::Borrowed(&self.program));
        }
        let together = self.subject.rulebook.lower_together(&self.case);
        Ok(Cow::Owned(together.map_err(mistakes_of)?))
    }

    fn shows_spread(&self, shown: &Catalogue) -> bool {
        let mut orders = self
            .program
            .measures
            .iter()
            .filter(|m| m.role == Role::Orders && m.zone.is_some());
        orders.all(|measure| shown.has(&measure.name))
    }

    fn record(
        &self,
        shown: Option<&Catalogue>,
        program: &Program,
        worked: &Worked,
        settled: Option<&Settled>,
    ) -> Recorded {
        let Self { subject, id, .. } = *self;
        let zones = &self.case.zones;
        let mut measures = worked.measures(program);
        let is_wanted = shown.is_none() || measures.iter().any(|it| it.measure.role.is_of_goal());
        let play = settled.and_then(|settled| settled.plays.get(self.case.place())?.clone());
        let play = play
            .filter(|_| is_wanted)
            .map(|play| match play.best.value() {
                Some(_) => play,
                None => Play {
                    best: figure_of_any_play(&play, &measures).unwrap_or_default(),
                    ..play
                },
            });
        measures.retain(|result| {
            result.measure.role != Role::Idle
                && shown.is_none_or(|shown| shown.has(&result.measure.name))
        });
        let case = CaseResult {
            name: subject.case_name(self.scenario, id, program.length),
            is_reference: self.is_reference,
            games: worked.games(),
            zones: zones
                .iter()
                .map(|zone| ZoneInfo {
                    name: zone.name.to_string(),
                    units: zone.units.count(),
                })
                .collect(),
            measures,
            spread: worked.spread(),
            play,
        };
        let warnings = Warnings::of(&case.name, subject.file.is_battle(), program, worked);
        (case, (worked.unsolved(program, id.variant), warnings))
    }
}

/// The goal's figure where the choices change nothing, so that random play is the best. A file's
/// own `at_random` takes the place of the measure that has it, and then the goal itself must tell.
fn figure_of_any_play(play: &Play, measures: &[MeasureResult]) -> Option<Figure> {
    let of_role = |role| Some(measures.iter().find(|it| it.measure.role == role)?.figure);
    of_role(Role::AtRandom).or_else(|| match &play.aim.measure {
        Some(goal) => Some(
            measures
                .iter()
                .find(|it| it.measure.name == goal.name)?
                .figure,
        ),
        None => match (of_role(Role::Wins)?, of_role(Role::Drawn)?.exact?) {
            (wins, 0.0) => Some(wins),
            (wins, drawn) => Some(Figure::exact(wins.exact? + drawn / 2.0)),
        },
    })
}

type Recorded = (CaseResult, (Unsolved, Warnings));

/// `None` for a game in which nobody plays toward a goal. Play aids go with a report of all
/// measures.
fn settle_game(
    jobs: &[Job],
    shown: Option<&Catalogue>,
    budget: Budget,
    engines: Engines,
) -> Result<Option<Settled>, Unsettled> {
    let has_a_player = |job: &Job| {
        job.program.awaits_play || job.program.measures.iter().any(|m| m.role.is_of_goal())
    };
    if !jobs.iter().any(has_a_player) {
        return Ok(None);
    }
    let settler = Settler {
        subject: jobs[0].subject,
        case: &jobs[0].case,
        budget,
        progress: engines.progress,
    };
    let aided: Vec<usize> = jobs
        .iter()
        .filter(|_| shown.is_none() && engines.options.play_aids)
        .map(|job| job.case.place())
        .collect();
    settler
        .settle(&*jobs[0].together()?, shown, &aided)
        .map(Some)
}

/// The jobs are one case, or the reported sides of one battle.
fn work_game(
    jobs: &[Job],
    settled: Option<&Settled>,
    shown: Option<&Catalogue>,
    engines: Engines,
) -> Result<Vec<Recorded>, Failure> {
    let Job {
        subject,
        id,
        stream,
        ..
    } = jobs[0];
    let case = subject.describe(id, &[]);
    let whole = match settled {
        Some(settled) => Cow::Borrowed(&settled.program),
        None => jobs[0].together()?,
    };
    let program = match shown {
        None => whole,
        Some(shown) => {
            Cow::Owned(shown.narrow(&whole, jobs.iter().all(|job| job.shows_spread(shown))))
        }
    };
    if !subject.file.is_battle() {
        let worked = engines.work(&program, Effort::CASE, stream, &case)?;
        return Ok(vec![jobs[0].record(shown, &program, &worked, settled)]);
    }
    let places = jobs.iter().map(|job| job.case.place());
    let sides: Vec<_> = places
        .map(|place| (place, program.of_side(place)))
        .collect();
    let worked = engines.work_battle(&program, &sides, Effort::CASE, stream, &case)?;
    let each = jobs.iter().zip(&sides).zip(&worked);
    let recorded =
        each.map(|((job, (_, program)), worked)| job.record(shown, program, worked, settled));
    Ok(recorded.collect())
}

pub fn expect_cases(jobs: &[Job], engines: Engines) {
    for game in jobs.chunk_by(Job::meets) {
        for (place, job) in game.iter().enumerate() {
            engines.expect(job.program.length, Effort::CASE, usize::from(place == 0));
        }
    }
}

/// Findings that hold the cases, and no scenario yet.
pub fn work_cases(
    jobs: &[Job],
    shown: Option<&Catalogue>,
    engines: Engines,
) -> Result<Findings, Failure> {
    let games: Vec<&[Job]> = jobs.chunk_by(Job::meets).collect();
    let settled = settle::each(&games, |game, budget| {
        settle_game(game, shown, budget, engines)
    })?;
    let games: Vec<_> = games.into_iter().zip(settled).collect();
    let recorded = parallel::each(&games, |(game, settled)| {
        work_game(game, settled.as_ref(), shown, engines)
    })?;
    let (cases, (gaps, warnings)): (Vec<_>, (Vec<_>, Vec<_>)) =
        recorded.into_iter().flatten().unzip();
    let any_orders = jobs.iter().any(|job| gives_orders(&job.program));
    let warnings = Warnings::caveats(warnings, any_orders, None).into_iter();
    let mut by_scenario = vec![Unsolved::default(); jobs.last().map_or(0, |job| job.scenario + 1)];
    for (job, unsolved) in jobs.iter().zip(gaps) {
        by_scenario[job.scenario].add(unsolved);
    }
    let caveats = (by_scenario.into_iter().enumerate())
        .filter(|(_, unsolved)| !unsolved.is_empty())
        .map(|(scenario, unsolved)| Caveat::Unsolved(Within::Scenario(scenario), unsolved));
    let noise = cases
        .iter()
        .filter(|case| case.zones.len() > 1 && !case.spread.is_empty())
        .find_map(|case| {
            let why = Commonest::of(case).err()?;
            Some(Caveat::NoSpreadStandsOut(case.name.clone(), why))
        });
    Ok(Findings {
        seed: engines.options.seed,
        cases,
        shown: shown.map(Catalogue::names).unwrap_or_default(),
        caveats: warnings.chain(caveats).chain(noise).collect(),
        ..Findings::default()
    })
}
