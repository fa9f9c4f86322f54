//! Finds the *value* of each situation, the mean gain still to come, and how often each arises.
//!
//! Values go backward from the end, one component at a time. Where situations lead back to each
//! other, Gauss-Seidel value iteration runs until nothing changes but the last bits.
//!
//! A player's values start from those of random play, and only improve. So they reach the best of
//! the plays that end the game, even where dawdling for ever would cost nothing. Two opposed players
//! have one fixed point unless they can stall. If they can, it is sought from below and from above,
//! and the two must meet.

use super::components::{Component, Components};
use super::graph::{Graph, Node, START};
use crate::exact::parts::{Meter, TooBig};

/// Twice as many as the passes that a loop may make, and far more than a game's turns.
const MOST_SWEEPS: usize = 200_000;
/// A change of this share of a value is rounding.
const ROUNDING: f64 = 1e-15;

/// How the edges of a point's situations are taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Chance,
    Highest,
    Lowest,
}

#[derive(Debug, Clone, Copy)]
pub enum Unsolved {
    TooBig,
    /// Play can go round and round through these points, and the values do not settle.
    Unending(Option<usize>),
}

impl From<TooBig> for Unsolved {
    fn from(_: TooBig) -> Self {
        Self::TooBig
    }
}

impl Stance {
    fn nothing(self) -> f64 {
        match self {
            Self::Chance => 0.0,
            Self::Highest => f64::NEG_INFINITY,
            Self::Lowest => f64::INFINITY,
        }
    }

    /// The value of a node, from what each of its edges leads to.
    #[inline(always)]
    fn of(self, through: impl Iterator<Item = f64>, chances: &[f64]) -> f64 {
        match self {
            Self::Chance => through
                .zip(chances)
                .map(|(value, chance)| value * chance)
                .sum(),
            Self::Highest => through.fold(self.nothing(), |a, b| if b > a { b } else { a }),
            Self::Lowest => through.fold(self.nothing(), |a, b| if b < a { b } else { a }),
        }
    }

    /// Takes in one more edge. `weight` is its chance, or else its gain.
    fn with(self, so_far: f64, weight: f64, value: f64) -> f64 {
        match self {
            Self::Chance => so_far + weight * value,
            Self::Highest if weight + value > so_far => weight + value,
            Self::Lowest if weight + value < so_far => weight + value,
            Self::Highest | Self::Lowest => so_far,
        }
    }
}

/// One way of playing the graph.
#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub graph: &'a Graph,
    pub components: &'a Components,
    /// For each edge.
    pub chances: &'a [f64],
}

/// The equations of one component, with all that lies outside it worked in.
#[derive(Default)]
struct Circle {
    /// For each node: its stance, its value by the edges that leave, and where its other edges end.
    nodes: Vec<(Stance, f64, usize)>,
    /// The index that each leads to, and its weight.
    inside: Vec<(u32, f64)>,
    values: Vec<f64>,
}

impl Sweep<'_> {
    /// `gains` has one for each of the graph's. Each way of playing has a stance for each point, and
    /// its values, which come in as those to start from. A later way starts from the one before.
    /// A failure comes with the index of its way.
    pub fn values(
        self,
        gains: &[f64],
        ways: &mut [(&[Stance], &mut [f64])],
        meter: &mut Meter,
    ) -> Result<(), (Unsolved, usize)> {
        let too_big = |TooBig| (Unsolved::TooBig, 0);
        meter
            .spend(self.graph.len() + self.graph.edges.len(), 3 * ways.len())
            .map_err(too_big)?;
        let mut circle = Circle::default();
        for (nth, component) in self.components.iter().enumerate() {
            if nth % 256 == 0 {
                meter.tick_rows(256).map_err(too_big)?;
            }
            // The ways share one walk, while its edges are in the cache.
            if let &[node] = component.nodes
                && self.value_one(node, gains, ways)
            {
                continue;
            }
            for way in 0..ways.len() {
                let (earlier, later) = ways.split_at_mut(way);
                let (stances, values) = &mut later[0];
                if let Some((_, start)) = earlier.last() {
                    for &node in component.nodes {
                        values[node as usize] = start[node as usize];
                    }
                }
                self.iterate(component, stances, gains, values, &mut circle, meter)
                    .map_err(|why| (why, way))?;
            }
        }
        Ok(())
    }

    fn iterate(
        self,
        component: Component,
        stances: &[Stance],
        gains: &[f64],
        values: &mut [f64],
        circle: &mut Circle,
        meter: &mut Meter,
    ) -> Result<(), Unsolved> {
        let graph = self.graph;
        circle.nodes.clear();
        circle.inside.clear();
        meter.tick_rows(component.nodes.len())?;
        let mut has_a_way_out = false;
        for &node in component.nodes {
            let stance = stances[graph.point_of[node as usize] as usize];
            let (mut outside, edges) = (stance.nothing(), graph.edges_of(node));
            for ((to, gain), &chance) in graph.moves(node, gains).zip(&self.chances[edges]) {
                let index = component.index_of(to);
                let weight = if stance == Stance::Chance {
                    outside += chance * gain;
                    chance
                } else {
                    gain
                };
                match index {
                    Some(index) => circle.inside.push((index as u32, weight)),
                    None => outside = stance.with(outside, weight, values[to as usize]),
                }
                has_a_way_out |= index.is_none();
            }
            circle.nodes.push((stance, outside, circle.inside.len()));
        }
        circle.values.clear();
        let starts = component.nodes.iter().map(|&node| values[node as usize]);
        circle.values.extend(starts);
        let is_opposed = stances.contains(&Stance::Highest) && stances.contains(&Stance::Lowest);
        let is_settled = has_a_way_out
            && if is_opposed && self.can_stall(component, stances, meter)? {
                circle.settle_from_both_ends(gains, meter)?
            } else {
                circle.settle(meter)?
            };
        if !is_settled {
            return Err(self.unending(component));
        }
        for (&node, &value) in component.nodes.iter().zip(&circle.values) {
            values[node as usize] = value;
        }
        Ok(())
    }

    /// For a node that no other leads back to. False if it leads back to itself.
    #[inline(always)]
    fn value_one(self, node: Node, gains: &[f64], ways: &mut [(&[Stance], &mut [f64])]) -> bool {
        let (graph, range) = (self.graph, self.graph.edges_of(node));
        let (targets, chances) = (&graph.edges.targets[range.clone()], &self.chances[range]);
        if targets.contains(&node) {
            return false;
        }
        let point = graph.point_of[node as usize] as usize;
        let has_gains = graph.points[point].exit.gain.is_some();
        for (stances, values) in ways {
            values[node as usize] = if has_gains {
                let moves = graph.moves(node, gains);
                stances[point].of(moves.map(|(to, gain)| gain + values[to as usize]), chances)
            } else {
                stances[point].of(targets.iter().map(|&to| values[to as usize]), chances)
            };
        }
        true
    }

    /// Names the loop that play goes round, unless it goes from turn to turn.
    fn unending(self, component: Component) -> Unsolved {
        let points = component
            .nodes
            .iter()
            .map(|&node| self.graph.point_of[node as usize]);
        let outermost = points.min().unwrap_or(0);
        Unsolved::Unending(self.graph.points[outermost as usize].endless)
    }

    /// Whether the players between them can keep a game in the component for ever.
    fn can_stall(
        self,
        component: Component,
        stances: &[Stance],
        meter: &mut Meter,
    ) -> Result<bool, TooBig> {
        let graph = self.graph;
        let mut can_stay = vec![true; component.nodes.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            meter.spend(component.nodes.len(), 8)?;
            for (index, &node) in component.nodes.iter().enumerate() {
                let stays = |edge: usize| {
                    component
                        .index_of(graph.edges.targets[edge])
                        .is_some_and(|to| can_stay[to])
                };
                let mut edges = graph.edges_of(node);
                let now = can_stay[index]
                    && match stances[graph.point_of[node as usize] as usize] {
                        Stance::Chance => edges.all(stays),
                        _ => edges.any(stays),
                    };
                has_changed |= now != std::mem::replace(&mut can_stay[index], now);
            }
        }
        Ok(can_stay.contains(&true))
    }

    /// How many times a game comes to each node, on average.
    pub fn visits(self, meter: &mut Meter) -> Result<Vec<f64>, Unsolved> {
        let graph = self.graph;
        let (mut visits, mut arriving) = (vec![0.0; graph.len()], vec![0.0; graph.len()]);
        arriving[START as usize] = 1.0;
        for component in self.components.iter().rev() {
            let waiting = |arriving: &[f64]| -> f64 {
                component
                    .nodes
                    .iter()
                    .map(|&node| arriving[node as usize])
                    .sum()
            };
            // Pass the games on until hardly any are left in the component.
            let least = waiting(&arriving) * ROUNDING;
            let mut sweeps = 0;
            while waiting(&arriving) > least {
                sweeps += 1;
                if sweeps > MOST_SWEEPS {
                    return Err(self.unending(component));
                }
                let mut work = 0;
                for &node in component.nodes.iter().rev() {
                    work += self.pass_on(node, &mut visits, &mut arriving);
                }
                meter.spend(work, 1)?;
            }
        }
        Ok(visits)
    }

    /// Gives the work that it took.
    fn pass_on(self, node: Node, visits: &mut [f64], arriving: &mut [f64]) -> usize {
        let games = std::mem::take(&mut arriving[node as usize]);
        if games == 0.0 {
            return 1;
        }
        visits[node as usize] += games;
        let edges = self.graph.edges_of(node);
        for edge in edges.clone() {
            arriving[self.graph.edges.targets[edge] as usize] += games * self.chances[edge];
        }
        1 + edges.len()
    }
}

impl Circle {
    /// False if the values never stop changing.
    fn settle(&mut self, meter: &mut Meter) -> Result<bool, TooBig> {
        // Gains and losses may cancel, so a value near 0 is as rough as the others.
        let mut size = 0.0;
        for _ in 0..MOST_SWEEPS {
            meter.spend(self.nodes.len() + self.inside.len(), 2)?;
            let (mut start, mut has_changed) = (0, false);
            for (index, &(stance, outside, end)) in self.nodes.iter().enumerate() {
                let edges = self.inside[start..end].iter();
                let edges = edges.map(|&(to, weight)| (weight, self.values[to as usize]));
                let value = match stance {
                    Stance::Chance => {
                        edges.fold(outside, |sum, (chance, value)| sum + chance * value)
                    }
                    _ => edges.fold(outside, |best, (gain, value)| {
                        stance.with(best, gain, value)
                    }),
                };
                size = if value.abs() > size {
                    value.abs()
                } else {
                    size
                };
                has_changed |= (value - self.values[index]).abs() > ROUNDING * size;
                (self.values[index], start) = (value, end);
            }
            if !has_changed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// For two players, whose only gain comes at the end. False if the values depend on what a game
    /// that never ends is worth.
    fn settle_from_both_ends(&mut self, gains: &[f64], meter: &mut Meter) -> Result<bool, TooBig> {
        self.values.fill(gains.iter().copied().fold(0.0, f64::max));
        if !self.settle(meter)? {
            return Ok(false);
        }
        let above = std::mem::replace(&mut self.values, vec![0.0; self.nodes.len()]);
        let is_settled = self.settle(meter)?;
        let mut pairs = above.iter().zip(&self.values);
        Ok(is_settled && pairs.all(|(above, below)| above - below < 1e-10))
    }
}
