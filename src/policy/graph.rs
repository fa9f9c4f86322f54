//! Finds every situation that any play can reach, and the moves between them.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::flow::{Exit, Point, Target};
use super::model::Model;
use super::numbering::Numbering;
use crate::exact::parts::{Meter, Stop, TooBig};
use crate::rules::code::Fault;

/// A situation: a point, and a number for each of its values.
pub type Node = u32;
/// Where every game ends. It has no edges.
pub const END: Node = 0;
pub const START: Node = 1;

/// Batches of about this many edges stay in the cache.
const BATCH: usize = 2048;

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: Node,
    /// An index into [`Graph::gains`].
    pub gain: u32,
    /// From a decision, the option that it stands for.
    pub option: i32,
}

pub struct Graph {
    pub points: Vec<Point>,
    pub met: Vec<Met>,
    /// For each node.
    pub point_of: Vec<u32>,
    spans: Vec<Range<u32>>,
    /// Those of a decision are in the order of its picks.
    pub edges: Vec<Edge>,
    /// For each edge, under random play.
    pub chances: Vec<f64>,
    /// What a turn can gain, and whether it counts. The first is nothing.
    pub gains: IndexSet<(i64, bool), FxBuildHasher>,
    /// The turn that the search has reached.
    pub turn: u32,
    /// For each node, its latest edge in.
    latest: Vec<u32>,
}

/// The situations of one point.
pub struct Met {
    pub situations: Numbering,
    pub nodes: Vec<Node>,
    /// Whether a decision is ever made with one option.
    pub has_lone_option: bool,
    explored: usize,
    batch: usize,
}

impl Graph {
    pub fn new(model: &Model, points: Vec<Point>) -> Self {
        let met = |point: &Point| Met {
            situations: Numbering::new(point.values.iter().map(|&value| model.code.bounds(value))),
            nodes: Vec::new(),
            has_lone_option: false,
            explored: 0,
            batch: 1,
        };
        Self {
            met: points.iter().map(met).collect(),
            points,
            point_of: vec![0],
            spans: vec![Range::default()],
            edges: Vec::new(),
            chances: Vec::new(),
            gains: [(0, false)].into_iter().collect(),
            turn: 0,
            latest: vec![u32::MAX],
        }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn edges_of(&self, node: Node) -> Range<usize> {
        let span = &self.spans[node as usize];
        span.start as usize..span.end as usize
    }

    /// Goes turn by turn, so that a fault is met in the first turn that can have it.
    pub fn explore(
        &mut self,
        model: &Model,
        most_bytes: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let first = |value| {
            let carry = model.slice.state.iter().find(|carry| carry.value == value);
            vec![carry.map_or(1, |carry| model.code.bounds(carry.first).low)]
        };
        let start: Vec<_> = self.points[0].values.iter().copied().map(first).collect();
        let start: Vec<&[i64]> = start.iter().map(Vec::as_slice).collect();
        self.nodes_at(0, &start, &[0], meter)?;
        while self.has_waiting(0) {
            if self.turn == model.code.turns {
                return Err(Stop::TooBig);
            }
            self.turn += 1;
            // A turn's end adds to the first point, so what waits there now is all of this turn.
            let mut ends = vec![usize::MAX; self.points.len()];
            ends[0] = self.met[0].nodes.len();
            let is_waiting = |graph: &Self, point: usize| {
                graph.has_waiting(point) && graph.met[point].explored < ends[point]
            };
            let mut point = 0;
            while let Some(next) = (point..ends.len())
                .chain(0..point)
                .find(|&at| is_waiting(self, at))
            {
                meter.spend(ends.len(), 8)?;
                point = next;
                self.explore_batch(point, ends[point], meter)
                    .map_err(|stop| match stop {
                        Stop::Fault(fault) => Stop::Fault(Fault {
                            turn: self.turn,
                            ..fault
                        }),
                        Stop::TooBig => stop,
                    })?;
                if self.bytes() > most_bytes {
                    return Err(Stop::TooBig);
                }
            }
        }
        self.latest = Vec::new();
        Ok(())
    }

    fn has_waiting(&self, point: usize) -> bool {
        self.met[point].explored < self.met[point].nodes.len()
    }

    /// About what the search and the values take, the same on every machine.
    fn bytes(&self) -> usize {
        let points = self.points.iter().zip(&self.met);
        let kept = points.map(|(point, met)| {
            met.situations.bytes(point.values.len()) + 8 * point.stretch.size()
        });
        80 * self.len() + 36 * self.edges.len() + kept.sum::<usize>()
    }

    /// The node of each of these rows, which is added if it is new.
    fn nodes_at(
        &mut self,
        point: usize,
        columns: &[&[i64]],
        rows: &[u32],
        meter: &mut Meter,
    ) -> Result<Vec<Node>, TooBig> {
        let met = &mut self.met[point];
        let mut numbers = met.situations.numbers(columns, rows, meter)?;
        let fresh = met.situations.len() - met.nodes.len();
        meter.spend(fresh, 40)?;
        let all = self.spans.len() + fresh;
        met.nodes.extend(self.spans.len() as Node..all as Node);
        self.spans.resize(all, Range::default());
        self.point_of.resize(all, point as u32);
        self.latest.resize(all, u32::MAX);
        for number in &mut numbers {
            *number = met.nodes[*number as usize];
        }
        Ok(numbers)
    }

    fn explore_batch(&mut self, at: usize, end: usize, meter: &mut Meter) -> Result<(), Stop> {
        let met = &mut self.met[at];
        let batch = met.explored..end.min(met.nodes.len()).min(met.explored + met.batch);
        met.explored = batch.end;
        let numbers: Vec<u32> = (batch.start as u32..batch.end as u32).collect();
        meter.spend(batch.len(), 4 * self.points[at].values.len())?;
        let inputs = met.situations.columns(&numbers);
        let (counts, moves) = self.points[at].stretch.run(inputs, batch.len(), meter)?;
        met.batch = (BATCH * batch.len() / moves.len()).clamp(1, 8 * met.batch);
        let outputs = &moves.columns;
        let targets = self.targets(at, outputs, moves.len(), meter)?;

        meter.spend(targets.len(), 12)?;
        let (exit, met) = (&self.points[at].exit, &mut self.met[at]);
        let (mut rows, mut gain) = (0..0, 0);
        for (&from, count) in met.nodes[batch].iter().zip(counts) {
            rows = rows.end..rows.end + count;
            let start = self.edges.len();
            if let Some((_, is_made)) = exit.chosen {
                met.has_lone_option |= count == 1 && outputs[is_made][rows.start] != 0;
            }
            for row in rows.clone() {
                if let Some((gained, counts)) = exit.gain {
                    let now = (
                        outputs[gained][row],
                        counts.is_some_and(|at| outputs[at][row] != 0),
                    );
                    if self.gains[gain] != now {
                        gain = self.gains.insert_full(now).0;
                    }
                }
                let (to, gain, chance) = (targets[row], gain as u32, moves.chances[row]);
                // Dice that fall differently often lead to the same place.
                if exit.chosen.is_none() {
                    let latest = self.latest[to as usize] as usize;
                    if (start..self.edges.len()).contains(&latest)
                        && self.edges[latest].gain == gain
                    {
                        self.chances[latest] += chance;
                        continue;
                    }
                    self.latest[to as usize] = self.edges.len() as u32;
                }
                let option = exit.chosen.map_or(0, |(at, _)| outputs[at][row] as i32);
                self.edges.push(Edge { to, gain, option });
                self.chances.push(chance);
            }
            self.spans[from as usize] = start as u32..self.edges.len() as u32;
        }
        Ok(())
    }

    /// Where each row of a stretch's outputs leads.
    fn targets(
        &mut self,
        at: usize,
        outputs: &[Vec<i64>],
        rows: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Node>, TooBig> {
        let Exit {
            branch, otherwise, ..
        } = &self.points[at].exit;
        let arrival = |target: &Target| {
            let columns = target.outputs.iter().map(|&at| &outputs[at][..]);
            (target.point, columns.collect::<Vec<_>>())
        };
        let (all, (point, columns)) = (0..rows as u32, arrival(otherwise));
        let Some((on, target)) = branch else {
            return self.nodes_at(point, &columns, &all.collect::<Vec<_>>(), meter);
        };
        meter.spend(rows, 4)?;
        let (branching, staying): (Vec<u32>, Vec<u32>) =
            all.partition(|&row| outputs[*on][row as usize] != 0);
        let arrivals = [
            (target.as_ref().map(arrival), branching),
            (Some((point, columns)), staying),
        ];
        let mut targets = vec![END; rows];
        for (arrival, rows) in arrivals {
            let Some((point, columns)) = arrival else {
                continue;
            };
            for (node, row) in self
                .nodes_at(point, &columns, &rows, meter)?
                .into_iter()
                .zip(rows)
            {
                targets[row as usize] = node;
            }
        }
        Ok(targets)
    }

    /// For some situations of a decision's point, by their numbers there, a column for each fact.
    pub fn facts(
        &mut self,
        at: usize,
        numbers: &[u32],
        meter: &mut Meter,
    ) -> Result<Vec<Vec<i64>>, Stop> {
        let deciding = self.points[at].decision.as_mut();
        let facts = &mut deciding.expect("only a decision has facts").facts;
        let mut all: Vec<Vec<i64>> = Vec::new();
        for numbers in numbers.chunks(BATCH) {
            let inputs = self.met[at].situations.columns(numbers);
            let columns = facts.run(inputs, numbers.len(), meter)?.1.columns;
            all.resize(columns.len(), Vec::new());
            for (all, column) in all.iter_mut().zip(&columns) {
                all.extend(column);
            }
        }
        Ok(all)
    }

    /// Each point that is a decision, with its index among the model's.
    pub fn decisions(&self) -> Vec<(usize, usize)> {
        let points = self.points.iter().enumerate();
        let decision = |(at, point): (usize, &Point)| Some((at, point.decision.as_ref()?.index));
        points.filter_map(decision).collect()
    }

    /// The numbers, at a decision's point, of the situations that have two picks or more.
    pub fn real_choices(&self, at: usize) -> Vec<u32> {
        let nodes = (0..).zip(&self.met[at].nodes);
        let real = nodes.filter(|&(_, &node)| self.edges_of(node).len() > 1);
        real.map(|(number, _)| number).collect()
    }
}
