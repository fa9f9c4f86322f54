//! Works out what best play and random play come to for each side.

use super::graph::{END, START};
use super::solution::{Game, TIE, Worth};
use super::values::{Stance, Unsolved};
use crate::exact::parts::Meter;
use crate::rules::code::Per;

/// One side's goal, played well and played carelessly.
#[derive(Debug, Clone, Copy)]
pub struct Figures {
    pub best: f64,
    pub at_random: f64,
    pub control: f64,
}

/// `None` for a side whose figures are left to the engines.
pub type BySide = Vec<Option<Figures>>;

/// Best play, and the figures of each side. A failure comes with whether it was under random play.
pub fn solve(
    game: &Game,
    sides: usize,
    meter: &mut Meter,
) -> Result<(Worth, BySide), (Unsolved, bool)> {
    let chances = &game.graph.edges.chances;
    let [random, best] = game.both_ways(meter)?;
    let mut answered = |stances: &[Stance]| {
        let worth = game.at_best(&random, chances, stances, meter);
        worth.map_err(|why| (why, false))
    };
    let at_best = figure(game, &best, &game.stances(None));
    let mut figures = vec![None; sides];
    for side in (0..sides).filter(|&side| side == game.lead || game.deciders.contains(&Some(side)))
    {
        let stances = game.stances(Some(side));
        let at_random = if stances.iter().all(|&stance| stance == Stance::Chance) {
            figure(game, &random, &stances)
        } else {
            figure(game, &answered(&stances)?, &stances)
        };
        let [best, at_random] = [at_best, at_random].map(|leads| game.figure_of(side, leads));
        // Rounding must not pass for control.
        let gap = (best - at_random).abs();
        let is_rounding = gap <= TIE * 1e-3 * best.abs().max(1.0);
        figures[side] = Some(Figures {
            best,
            at_random,
            control: if is_rounding { 0.0 } else { gap },
        });
    }
    Ok((best, figures))
}

/// A chance is 0 or 1 only if it truly is, so one that is near either is checked by its outcomes.
fn figure(game: &Game, worth: &Worth, stances: &[Stance]) -> f64 {
    let Some(per) = game
        .chance
        .filter(|_| worth.figure < TIE || worth.figure > 1.0 - TIE)
    else {
        return worth.figure;
    };
    let graph = &game.graph;
    let chances = game.best_chances(worth, &graph.edges.chances, stances);
    let (mut is_met, mut waiting, mut outcome) = (vec![false; graph.len()], vec![START], None);
    while let Some(node) = waiting.pop() {
        let exit = &graph.points[graph.point_of[node as usize] as usize].exit;
        for (nth, edge) in graph
            .edges_of(node)
            .enumerate()
            .filter(|&(_, edge)| chances[edge] > 0.0)
        {
            let to = graph.edges.targets[edge];
            if let Some((_, counted)) = exit.gain.filter(|_| per == Per::Turn || to == END) {
                let (gain, counts) = graph.gains[graph.edges.tags_of(node)[nth].gain as usize];
                if (counts || counted.is_none()) && *outcome.get_or_insert(gain) != gain {
                    return worth.figure.clamp(f64::MIN_POSITIVE, 1f64.next_down());
                }
            }
            if to != END && !std::mem::replace(&mut is_met[to as usize], true) {
                waiting.push(to);
            }
        }
    }
    worth.figure.round().abs()
}
