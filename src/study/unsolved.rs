//! Finds the figures of one case that were too big to solve exactly, and decides what made them so.

use super::engines::Worked;
use crate::exact::{Asked, Obstacle, Share, Solved};
use crate::records::{Blocked, Cause, Reason, Unsolved};
use crate::rules::{Program, Role};

/// A turn that had gone fewer ways than this was too long, and not too wide.
const MANY_WAYS: usize = 500;
/// So was one that had made this many passes of a loop, unless it ran out of room.
const MANY_PASSES: u32 = 100;
/// No shorter game is blamed on its length.
const MANY_TURNS: u32 = 100;

impl Worked {
    pub fn unsolved(&self, program: &Program, variant: usize) -> Unsolved {
        let mut unsolved = Unsolved::default();
        let Some(solved) = &self.solved else {
            return unsolved;
        };
        let mut blocked = Vec::new();
        // Only a whole case reports its turns, and it alone has a spread.
        unsolved.by_turn = !program.code.spreads.is_empty() && solved.lacks_turns(&program.code);
        for (index, measure) in program.measures.iter().enumerate() {
            if measure.role == Role::Idle {
                continue;
            }
            let asked = Asked::Reading(index);
            if solved.readings[index].is_err() {
                unsolved.measures.push(measure.clone());
                blocked.push((asked, Blocked::Measure(measure.clone())));
            } else if !solved.is_whole(&program.code, index) {
                unsolved.distributions.push(measure.clone());
                blocked.push((asked, Blocked::Distribution(measure.clone())));
            } else if unsolved.by_turn && solved.obstacles.contains_key(&asked) {
                blocked.push((asked, Blocked::ByTurn(measure.clone())));
            }
        }
        unsolved.spread = solved.spread.is_err() && !program.code.spread().is_empty();
        blocked.extend(unsolved.spread.then_some((Asked::Spread, Blocked::Spread)));
        if unsolved.spread
            || unsolved.by_turn
            || unsolved.measures.len() + unsolved.distributions.len() > 0
        {
            unsolved.variants.push(variant);
            unsolved.in_part = solved.readings.iter().any(Result::is_ok);
            for (figure, cause) in causes(solved, program, blocked) {
                unsolved.add_reason(Reason {
                    figure,
                    variant,
                    cause,
                });
            }
        }
        unsolved
    }
}

/// In the order of the note, which is that of the kinds of figure.
fn causes(
    solved: &Solved,
    program: &Program,
    mut blocked: Vec<(Asked, Blocked)>,
) -> Vec<(Blocked, Cause)> {
    // Nothing else is tried once the ending has proved too big.
    if solved.obstacles.contains_key(&Asked::Ending) {
        blocked = vec![(Asked::Ending, Blocked::Ending)];
    }
    blocked.sort_by_key(|(_, figure)| match figure {
        Blocked::Ending | Blocked::Measure(_) => 0,
        Blocked::Distribution(_) => 1,
        Blocked::Spread => 2,
        Blocked::ByTurn(_) => 3,
    });
    let with_cause = |(asked, figure)| {
        let obstacle = solved.obstacles.get(&asked);
        let cause = obstacle.map_or(Cause::OtherMeasures, |it| cause_of(it, program));
        (figure, cause)
    };
    let causes = blocked.into_iter().map(with_cause);
    // No budget was used up if the solver stopped early.
    let is_true = |(_, cause): &(_, Cause)| !solved.is_abandoned || *cause != Cause::OtherMeasures;
    causes.filter(is_true).collect()
}

/// The work is the states, times the ways for a turn to go, times the turns. The cause is whichever
/// of those had grown out of hand.
fn cause_of(obstacle: &Obstacle, program: &Program) -> Cause {
    let Obstacle {
        extent,
        remembered,
        rolled,
        streaks,
        totals,
        share,
    } = obstacle.clone();
    let (situations, ways, turn) = (extent.states, extent.ways, extent.turn);
    let turns = program.length.fixed().or(turn).unwrap_or(0);
    if share == Share::Leftover {
        Cause::OtherMeasures
    } else if share == Share::Minor {
        Cause::Minor { remembered }
    } else if extent.is_stepping && turns >= MANY_TURNS {
        Cause::Turns {
            turns,
            may_be_more: program.length.fixed().is_none(),
            situations,
        }
    } else if extent.is_running {
        Cause::Counts {
            streaks,
            has_totals: totals > 0,
            remembered,
            situations,
            turn,
        }
    } else if !remembered.is_empty() && situations > ways {
        Cause::State {
            remembered,
            situations,
            turn,
        }
    } else if ways >= MANY_WAYS && (extent.is_out_of_room || extent.passes < MANY_PASSES) {
        Cause::Throws { rolled, ways }
    } else {
        Cause::LongTurn { rolled }
    }
}

#[cfg(test)]
mod tests;
