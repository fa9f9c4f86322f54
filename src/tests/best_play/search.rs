//! The brute-force search: expectimax over every position of a game, with nothing left out of it.

use rustc_hash::FxHashMap;

use super::moves::{Gains, Position};
use super::tree::{Plays, Rule};

const TIED: f64 = 1e-9;
const MOST_SWEEPS: usize = 1500;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NoAnswer {
    /// Some way of playing meets an error.
    Fault,
    /// Too big, too slow to end, or with options on the very edge of a tie.
    Unfit,
}

#[derive(Debug)]
pub struct SideTruth {
    pub measures: Vec<f64>,
    /// For a side that plays its best.
    pub goal: Option<Goal>,
}

#[derive(Debug, Clone, Copy)]
pub struct Goal {
    pub best: f64,
    pub at_random: f64,
    pub control: f64,
}

pub fn search(rule: &Rule, most_positions: usize) -> Result<Vec<SideTruth>, NoAnswer> {
    let game = Game::explore(rule, most_positions)?;
    let thinks = |&side: &usize| rule.sides[side].plays != Plays::AtRandom;
    let chooses = |&side: &usize| rule.sides[side].chooses();
    let sides = 0..rule.sides.len();
    let thinkers: Vec<usize> = sides.clone().filter(thinks).filter(chooses).collect();
    let visits = game.visits(&thinkers)?;
    let truth = |side: usize| {
        let mut goal = None;
        if thinks(&side) {
            let others: Vec<usize> = thinkers.iter().copied().filter(|&it| it != side).collect();
            let best = game.goal(&visits, side);
            let at_random = game.goal(&game.visits(&others)?, side);
            goal = Some(Goal {
                best,
                at_random,
                control: sign(rule.sides[side].plays) * (best - at_random),
            });
        }
        let measures = 0..rule.sides[side].measures.len();
        let measures = measures.map(|it| game.mean(&visits, side, it)).collect();
        Ok(SideTruth { measures, goal })
    };
    sides.map(truth).collect()
}

pub fn sign(plays: Plays) -> f64 {
    if plays == Plays::Lowest { -1.0 } else { 1.0 }
}

struct Node {
    chooser: Option<usize>,
    ways: Vec<usize>,
    gains: Vec<Gains>,
}

struct Game<'a> {
    rule: &'a Rule,
    nodes: Vec<Node>,
}

impl<'a> Game<'a> {
    fn explore(rule: &'a Rule, most_positions: usize) -> Result<Self, NoAnswer> {
        let mut positions = vec![Position::at_start(rule)];
        let mut known = FxHashMap::from_iter([(positions[0].clone(), 0)]);
        let mut nodes = Vec::new();
        while let Some(position) = positions.get(nodes.len()) {
            let fork = position.fork(rule);
            if fork.ways.is_empty() && fork.gains.is_empty() {
                return Err(NoAnswer::Fault);
            }
            let number = |way| {
                *known.entry(way).or_insert_with_key(|way| {
                    positions.push(way.clone());
                    positions.len() - 1
                })
            };
            nodes.push(Node {
                chooser: fork.chooser,
                ways: fork.ways.into_iter().map(number).collect(),
                gains: fork.gains,
            });
            if positions.len() > most_positions {
                return Err(NoAnswer::Unfit);
            }
        }
        Ok(Self { rule, nodes })
    }

    /// What each position is worth to the first thinker. A second one wants the opposite.
    fn worths(&self, thinkers: &[usize]) -> Result<Vec<f64>, NoAnswer> {
        let mut worths = vec![0.0; self.nodes.len()];
        let Some(&hero) = thinkers.first() else {
            return Ok(worths);
        };
        if self.rule.may_dawdle {
            // From 0, never ending would seem to be worth 0. Random play is a start that ends.
            worths = self.iterate(worths, hero, &[])?;
        }
        self.iterate(worths, hero, thinkers)
    }

    fn iterate(
        &self,
        mut worths: Vec<f64>,
        hero: usize,
        thinkers: &[usize],
    ) -> Result<Vec<f64>, NoAnswer> {
        let gain = |gains: &Gains| match self.rule.sides[hero].plays {
            Plays::ToWin => gains.victory,
            plays => sign(plays) * gains.measures[0],
        };
        for _ in 0..MOST_SWEEPS {
            let mut change: f64 = 0.0;
            for (index, node) in self.nodes.iter().enumerate().rev() {
                let ways = node.ways.iter().map(|&way| worths[way]);
                let ahead = match node.chooser.filter(|side| thinkers.contains(side)) {
                    Some(side) if side == hero => ways.fold(f64::MIN, f64::max),
                    Some(_) => ways.fold(f64::MAX, f64::min),
                    None => ways.sum::<f64>() / node.ways.len().max(1) as f64,
                };
                let worth = node.gains.get(hero).map_or(0.0, gain) + ahead;
                change = change.max((worth - worths[index]).abs());
                worths[index] = worth;
            }
            if change < 1e-13 {
                return Ok(worths);
            }
        }
        Err(NoAnswer::Unfit)
    }

    /// The ways that are taken from each position, each as often as the next.
    fn play(&self, thinkers: &[usize]) -> Result<Vec<Vec<usize>>, NoAnswer> {
        let worths = self.worths(thinkers)?;
        let taken = |(index, node): (usize, &Node)| {
            let mut ways = node.ways.clone();
            if node.chooser.is_some_and(|side| thinkers.contains(&side)) {
                let loss = |&way: &usize| (worths[way] - worths[index]).abs();
                let is_close = |loss: f64| (TIED / 10.0..TIED * 10.0).contains(&loss);
                if ways.iter().map(loss).any(is_close) {
                    return Err(NoAnswer::Unfit);
                }
                ways.retain(|way| loss(way) <= TIED);
            }
            Ok(ways)
        };
        self.nodes.iter().enumerate().map(taken).collect()
    }

    /// How often a game passes through each position, if these sides play their best.
    fn visits(&self, thinkers: &[usize]) -> Result<Vec<f64>, NoAnswer> {
        let play = self.play(thinkers)?;
        let (mut visits, mut waiting) = (vec![0.0; play.len()], vec![0.0; play.len()]);
        waiting[0] = 1.0;
        for _ in 0..MOST_SWEEPS {
            for (index, ways) in play.iter().enumerate() {
                let chance = std::mem::take(&mut waiting[index]);
                visits[index] += chance;
                for &way in ways {
                    waiting[way] += chance / ways.len() as f64;
                }
            }
            if waiting.iter().sum::<f64>() < 1e-15 {
                return Ok(visits);
            }
        }
        Err(NoAnswer::Unfit)
    }

    fn total(&self, visits: &[f64], side: usize, gain: impl Fn(&Gains) -> f64) -> f64 {
        let share = |(node, visits): (&Node, &f64)| Some(gain(node.gains.get(side)?) * visits);
        self.nodes.iter().zip(visits).filter_map(share).sum()
    }

    fn mean(&self, visits: &[f64], side: usize, measure: usize) -> f64 {
        let total = self.total(visits, side, |gains| gains.measures[measure]);
        if self.rule.sides[side].measures[measure].is_per_turn {
            total / self.total(visits, side, |gains| gains.turns)
        } else {
            total
        }
    }

    fn goal(&self, visits: &[f64], side: usize) -> f64 {
        match self.rule.sides[side].plays {
            Plays::ToWin => self.total(visits, side, |gains| gains.victory),
            _ => self.mean(visits, side, 0),
        }
    }
}
