//! Solves the graph for the players' goals: what best play is worth, and which options tie for it.

use super::components::Components;
use super::graph::{Graph, Node, START};
use super::model::{Divisor, Model};
use super::values::{Stance, Sweep, Unsolved};
use crate::exact::parts::Meter;
use crate::rules::code::Per;

/// Options are tied if the goal's figures that they lead to are this close.
pub const TIE: f64 = 1e-9;

/// A game whose situations are all known.
pub struct Game {
    pub model: Model,
    pub graph: Graph,
    pub components: Components,
    /// For each point, the side that decides there.
    pub deciders: Vec<Option<usize>>,
    /// The side whose goal the gains are of. Any other that decides wants the opposite.
    pub lead: usize,
    pub wants_highest: bool,
    /// If the goal is a chance, whether of a turn or of a game.
    pub chance: Option<Per>,
}

/// What one way of playing is worth to the leading side.
#[derive(Clone)]
pub struct Worth {
    /// For each node.
    pub values: Vec<f64>,
    /// For each of the graph's gains.
    gains: Vec<f64>,
    /// What a gain of 1 adds to the goal's figure.
    pub unit: f64,
    /// Not a number if no turn counts.
    pub figure: f64,
}

impl Game {
    pub fn sweep<'a>(&'a self, chances: &'a [f64]) -> Sweep<'a> {
        Sweep {
            graph: &self.graph,
            components: &self.components,
            chances,
        }
    }

    fn stance(&self, side: usize) -> Stance {
        if self.wants_highest == (side == self.lead) {
            Stance::Highest
        } else {
            Stance::Lowest
        }
    }

    /// For each point, where every side but `except` plays its best.
    pub fn stances(&self, except: Option<usize>) -> Vec<Stance> {
        let deciders = self
            .deciders
            .iter()
            .map(|side| side.filter(|_| *side != except));
        deciders
            .map(|side| side.map_or(Stance::Chance, |side| self.stance(side)))
            .collect()
    }

    /// A side's own figure. Two sides that decide both play to win, so theirs add up to 1.
    pub fn figure_of(&self, side: usize, leads: f64) -> f64 {
        if side == self.lead {
            leads
        } else if leads > 0.0 {
            f64::min(1.0 - leads, 1f64.next_down())
        } else {
            1.0
        }
    }

    /// Random play and best play. A failure comes with whether it was under random play.
    pub fn both_ways(&self, meter: &mut Meter) -> Result<[Worth; 2], (Unsolved, bool)> {
        let (chances, stances) = (&self.graph.edges.chances, self.stances(None));
        let Divisor::Fixed(divisor) = self.model.divisor else {
            let random = self.by_chance(chances, meter).map_err(|why| (why, true))?;
            let best = self.at_best(&random, chances, &stances, meter);
            return Ok([random, best.map_err(|why| (why, false))?]);
        };
        let gains: Vec<f64> = self
            .graph
            .gains
            .iter()
            .map(|&(gain, _)| gain as f64)
            .collect();
        let [mut random, mut best] = [0, 1].map(|_| vec![0.0; self.graph.len()]);
        let by_chance = vec![Stance::Chance; stances.len()];
        let ways = &mut [
            (&by_chance[..], &mut random[..]),
            (&stances[..], &mut best[..]),
        ];
        self.sweep(chances)
            .values(&gains, ways, meter)
            .map_err(|(why, way)| (why, way == 0))?;
        Ok([random, best].map(|values| Worth {
            figure: values[START as usize] * f64::from(self.model.repeats) / divisor,
            unit: 1.0 / divisor,
            gains: gains.clone(),
            values,
        }))
    }

    /// Where every edge is taken with its chance.
    pub fn by_chance(&self, chances: &[f64], meter: &mut Meter) -> Result<Worth, Unsolved> {
        let stances = vec![Stance::Chance; self.deciders.len()];
        let mut total = |of: fn(&(i64, bool)) -> f64| -> Result<_, Unsolved> {
            let gains: Vec<f64> = self.graph.gains.iter().map(of).collect();
            let mut values = vec![0.0; self.graph.len()];
            let ways = &mut [(&stances[..], &mut values[..])];
            self.sweep(chances)
                .values(&gains, ways, meter)
                .map_err(|(why, _)| why)?;
            Ok((values, gains))
        };
        let (mut values, mut gains) = total(|&(gain, _)| gain as f64)?;
        let (repeats, gained) = (f64::from(self.model.repeats), values[START as usize]);
        let divisor = match self.model.divisor {
            Divisor::Fixed(divisor) => divisor,
            // A turn that counts is then worth what it gains over the mean.
            Divisor::Turns(_) => {
                let (turns, counts) = total(|&(_, counts)| f64::from(u8::from(counts)))?;
                let mean = gained / turns[START as usize];
                for (own, turns) in [(&mut values, &turns), (&mut gains, &counts)] {
                    for (own, turns) in own.iter_mut().zip(turns) {
                        *own -= mean * turns;
                    }
                }
                turns[START as usize] * repeats
            }
        };
        Ok(Worth {
            values,
            gains,
            unit: 1.0 / divisor,
            figure: gained * repeats / divisor,
        })
    }

    /// Where the points that have a stance are played at their best. `from` is what `chances` alone
    /// are worth.
    pub fn at_best(
        &self,
        from: &Worth,
        chances: &[f64],
        stances: &[Stance],
        meter: &mut Meter,
    ) -> Result<Worth, Unsolved> {
        let mut worth = from.clone();
        if stances.iter().all(|&stance| stance == Stance::Chance) {
            return Ok(worth);
        }
        loop {
            let ways = &mut [(stances, &mut worth.values[..])];
            self.sweep(chances)
                .values(&worth.gains, ways, meter)
                .map_err(|(why, _)| why)?;
            if let Divisor::Fixed(_) = self.model.divisor {
                let repeats = f64::from(self.model.repeats);
                worth.figure = worth.values[START as usize] * repeats * worth.unit;
                return Ok(worth);
            }
            // A ratio of two means is improved until it stays as it is: Dinkelbach's method.
            let better = self.by_chance(&self.best_chances(&worth, chances, stances), meter)?;
            let has_improved = match self.stance(self.lead) {
                Stance::Lowest => better.figure < worth.figure - TIE * 1e-3,
                _ => better.figure > worth.figure + TIE * 1e-3,
            };
            if !has_improved {
                return Ok(worth);
            }
            worth = better;
        }
    }

    /// The mean gain to come from taking each of a node's edges.
    pub fn through<'a>(
        &'a self,
        worth: &'a Worth,
        node: Node,
    ) -> impl Iterator<Item = f64> + Clone {
        let moves = self.graph.moves(node, &worth.gains);
        moves.map(|(to, gain)| gain + worth.values[to as usize])
    }

    /// For each edge of a decision that is played at its best, how much worse it makes the goal's
    /// figure. It is 0 for those that tie.
    pub fn losses<'a>(&'a self, worth: &'a Worth, node: Node) -> impl Iterator<Item = f64> + Clone {
        self.through(worth, node).map(move |through| {
            let loss = (through - worth.values[node as usize]).abs() * worth.unit;
            if loss <= TIE { 0.0 } else { loss }
        })
    }

    /// `chances`, with each decision that has a stance shared among the picks that tie for best.
    pub fn best_chances(&self, worth: &Worth, chances: &[f64], stances: &[Stance]) -> Vec<f64> {
        let mut chances = chances.to_vec();
        let decided = self.graph.met.iter().zip(stances);
        for (met, _) in decided.filter(|(_, stance)| **stance != Stance::Chance) {
            for &node in &met.nodes {
                let losses = self.losses(worth, node);
                let share = 1.0 / losses.clone().filter(|&loss| loss == 0.0).count() as f64;
                for (chance, loss) in chances[self.graph.edges_of(node)].iter_mut().zip(losses) {
                    *chance = if loss == 0.0 { share } else { 0.0 };
                }
            }
        }
        chances
    }
}
