//! Finds the best play of a program that has choices, and rewrites the program to follow it.
//!
//! 1. `model` makes the goal a gain for each turn, and keeps only the code that bears on it.
//! 2. `flow` cuts the turn at its decisions, and `graph` finds every situation at those points.
//! 3. `values` works backward through its `components`, for `solution` and `figures`.
//! 4. `rewrite` puts a `diagram` of the best picks in place of each decision's roll.
//!
//! `aid`, `thumb` and `narrator` tell the player what was found.

mod aid;
mod columns;
mod components;
mod diagram;
mod edges;
mod figures;
mod flow;
mod graph;
mod model;
mod narrator;
mod numbering;
mod refusal;
mod rewrite;
mod situations;
mod solution;
#[cfg(test)]
mod tests;
mod thumb;
mod values;
mod writer;

pub use aid::bare as bare_aid;
pub use figures::Figures;
pub use narrator::Narrator;
pub use refusal::Refusal;
pub use thumb::mention_options;

use crate::exact::parts::{Meter, Stop, TooBig};
use crate::progress::{Cancelled, Pacer, Poll};
use crate::records::Choice;
use crate::rules::code::{Code, Per, Reading};
use crate::rules::play::Play;
use crate::rules::{Given, Measure, MeasureKind, Program, Role};
use components::Components;
use figures::{BySide, solve};
use graph::Graph;
use model::Model;
use solution::{Game, Worth};
use values::Unsolved;

/// How much work each stage may do. It counts operations and situations, never time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Budget {
    operations: u64,
    /// Worked out from the numbers of situations and moves.
    bytes: usize,
}

impl Budget {
    /// For a figure that the engines could give too.
    const SLIGHT: Self = Self {
        operations: 20_000_000,
        bytes: 20_000_000,
    };
    /// Small enough for every thread to spend at once.
    pub const SHARED: Self = Self {
        operations: 600_000_000,
        bytes: 150_000_000,
    };
    pub const ALONE: Self = Self {
        operations: 2_500_000_000,
        bytes: 700_000_000,
    };

    /// Runs one stage. A cancel looks like a spent budget until the pacer is asked.
    fn spend<T>(self, poll: Poll, work: impl FnOnce(&mut Meter) -> T) -> Result<T, Cancelled> {
        let pacer = Pacer::new(poll);
        let done = work(&mut Meter::new(self.operations, self.bytes / 250, &pacer));
        pacer.poll().map(|()| done)
    }
}

pub struct BestPlay<'a> {
    program: &'a Program,
    play: &'a Play,
    budget: Budget,
    poll: Poll<'a>,
    game: Game,
    best: Worth,
    pub figures: BySide,
}

impl<'a> BestPlay<'a> {
    /// `None` if no choice bears on a goal, so that random play is the best, and the engines are
    /// left to give its figure.
    pub fn find(
        program: &'a Program,
        budget: Budget,
        poll: Poll<'a>,
    ) -> Result<Option<Self>, Refusal> {
        let Some(play) = &program.play else {
            return Ok(None);
        };
        let Some(side) = play
            .decisions
            .first()
            .map(|first| play.choices[first.choice].side)
        else {
            return Ok(None);
        };
        if let Some(found) = Self::for_side(program, side, false, budget, poll)? {
            return Ok(Some(found));
        }
        match Self::for_side(program, side, true, Budget::SLIGHT, poll) {
            Err(Refusal::Cancelled) => Err(Refusal::Cancelled),
            found => Ok(found.ok().flatten().map(|found| Self { budget, ..found })),
        }
    }

    /// The figure of a side's goal, where it need have no choice left. Any other side that chooses
    /// plays its best.
    pub fn figure(
        program: &'a Program,
        side: usize,
        budget: Budget,
        poll: Poll<'a>,
    ) -> Result<Option<f64>, Refusal> {
        let found = Self::for_side(program, side, true, budget, poll)?;
        Ok(found.map(|found| found.best.figure))
    }

    fn for_side(
        program: &'a Program,
        lead: usize,
        needs_no_choice: bool,
        budget: Budget,
        poll: Poll<'a>,
    ) -> Result<Option<Self>, Refusal> {
        let Some((play, player)) =
            (program.play.as_ref()).and_then(|play| Some((play, play.players[lead].as_ref()?)))
        else {
            return Ok(None);
        };
        // A refusal has an allowance of its own, to find what to name.
        let too_big = |searched: Option<(&Model, &mut Graph)>| {
            budget
                .spend(poll, |meter| refusal::too_big(program, searched, meter))
                .unwrap_or(Refusal::Cancelled)
        };
        budget.spend(poll, |meter| {
            let model =
                Model::new(&program.code, play, player, meter).map_err(|TooBig| too_big(None))?;
            if model.decisions.is_empty() && !needs_no_choice {
                return Ok(None);
            }
            let mut graph = Graph::new(
                &model,
                flow::points(&model, meter).map_err(|TooBig| too_big(None))?,
            );
            let explored = graph.explore(&model, budget.bytes, meter);
            let components = match explored.and_then(|()| Ok(Components::of(&graph, meter)?)) {
                Ok(components) => components,
                Err(Stop::TooBig) => return Err(too_big(Some((&model, &mut graph)))),
                Err(Stop::Fault(fault)) => {
                    let searched = (&model, &mut graph);
                    return Err(budget.spend(poll, |meter| {
                        refusal::in_play(program, fault, searched, meter)
                    })?);
                }
            };
            let side_at = |point: &flow::Point| {
                let decision = &model.decisions[point.decision.as_ref()?.index];
                Some(play.choices[decision.choice].side)
            };
            let mut game = Game {
                deciders: graph.points.iter().map(side_at).collect(),
                model,
                graph,
                components,
                lead,
                wants_highest: player.wants_highest,
                chance: player
                    .goal
                    .as_ref()
                    .is_none_or(|goal| goal.kind == MeasureKind::Chance)
                    .then_some(player.reading.per),
            };
            let (best, figures) = match solve(&game, play.players.len(), meter) {
                Ok((best, _)) if best.figure.is_nan() => return Err(refusal::no_figure(program)),
                Ok(solved) => solved,
                Err((Unsolved::TooBig, _)) => {
                    return Err(too_big(Some((&game.model, &mut game.graph))));
                }
                Err((Unsolved::Unending(endless), is_at_random)) => {
                    return Err(refusal::unending(program, endless, is_at_random));
                }
            };
            Ok(Some(Self {
                program,
                play,
                budget,
                poll,
                game,
                best,
                figures,
            }))
        })?
    }

    /// Whether a side has a choice that bears on its goal.
    pub fn decides(&self, side: usize) -> bool {
        self.game.deciders.contains(&Some(side))
    }

    /// Whether the rule can fail in ways that the search did not look for.
    pub fn has_other_checks(&self) -> bool {
        self.game.model.has_other_checks
    }

    /// The program under best play.
    pub fn program(&mut self) -> Result<Program, Refusal> {
        let code = self.stage(|game, best, meter| rewrite::rewrite(game, best, None, meter))?;
        Ok(self.with_code(code))
    }

    /// The program with no measures but those whose figures are found here.
    pub fn figures_alone(&self) -> Program {
        self.with_code(self.program.code.clone()).only_given()
    }

    /// As [`Self::program`], with what tells the figure of each option in a game of it.
    pub fn narrated(mut self) -> Result<(Program, Narrator), Refusal> {
        let first = self.program.note_count();
        let code = self.stage(|game, best, meter| narrator::rewrite(game, best, first, meter))?;
        Ok((
            self.with_code(code),
            Narrator::new(self.game, self.best, first),
        ))
    }

    /// A play aid for each choice of a side, with rules of thumb if any were found.
    pub fn aids(&mut self, side: usize) -> Result<Vec<Choice>, Refusal> {
        let (program, play) = (self.program, self.play);
        let (mut aids, tables) =
            self.stage(|game, best, meter| aid::aids(program, play, side, game, best, meter))?;
        if self.figures[side].is_some_and(|figures| figures.control > 0.0) {
            let search =
                |meter: &mut Meter| thumb::rules(&self.game, &self.best, side, &tables, meter);
            let rules = self.budget.spend(self.poll, search)?.unwrap_or_default();
            for (aid, lines) in aids.iter_mut().zip(rules) {
                aid.rule_of_thumb = lines;
            }
        }
        Ok(aids)
    }

    fn stage<T>(
        &mut self,
        work: impl FnOnce(&mut Game, &Worth, &mut Meter) -> Result<T, Stop>,
    ) -> Result<T, Refusal> {
        let Self {
            budget,
            poll,
            program,
            ..
        } = *self;
        let game = &mut self.game;
        match budget.spend(poll, |meter| work(game, &self.best, meter))? {
            Ok(done) => Ok(done),
            Err(_) => {
                let searched = Some((&game.model, &mut game.graph));
                Err(budget.spend(poll, |meter| refusal::too_big(program, searched, meter))?)
            }
        }
    }

    fn with_code(&self, mut code: Code) -> Program {
        let mut program = self.program.clone();
        let nothing = writer::Writer::new(&mut code).constant(0);
        for (side, figures) in self.figures.iter().enumerate() {
            let (Some(figures), Some(player)) = (figures, &self.play.players[side]) else {
                continue;
            };
            for index in self.program.measures_of_side(side) {
                let measure = &self.program.measures[index];
                let is_goal = |goal: &Measure| goal.name == measure.name && goal.per == Per::Game;
                if player.goal.as_ref().is_some_and(is_goal) {
                    program.given[index] = Some(Given::Mean(figures.best));
                }
                program.given[index] = match measure.role {
                    Role::AtRandom => Some(Given::Figure(figures.at_random)),
                    Role::Control => Some(Given::Figure(figures.control)),
                    _ => continue,
                };
                code.readings[index] = Reading {
                    distribution: false,
                    ..Reading::new(Per::Game, nothing)
                };
            }
        }
        program.code = code;
        program.as_written()
    }
}
