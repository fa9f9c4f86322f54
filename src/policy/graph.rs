//! Finds every situation that any play can reach, and the moves between them.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub use super::edges::Node;
use super::edges::{Edges, Tag};
use super::flow::{Exit, Point, Target};
use super::model::Model;
use super::numbering::Numbering;
use crate::exact::parts::{Meter, Stop, TooBig};
use crate::rules::code::Fault;

/// Where every game ends. It has no edges.
pub const END: Node = 0;
pub const START: Node = 1;

/// Batches of about this many edges stay in the cache.
const BATCH: usize = 2048;

pub struct Graph {
    pub points: Vec<Point>,
    pub met: Vec<Met>,
    /// For each node.
    pub point_of: Vec<u32>,
    pub edges: Edges,
    /// What a turn can gain, and whether it counts. The first is nothing.
    pub gains: IndexSet<(i64, bool), FxBuildHasher>,
    /// The turn that the search has reached.
    pub turn: u32,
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
            edges: Edges::default(),
            gains: [(0, false)].into_iter().collect(),
            turn: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.point_of.len()
    }

    pub fn edges_of(&self, node: Node) -> Range<usize> {
        self.edges.of(node)
    }

    /// Where each of a node's edges leads, and its gain. `gains` has one for each of the graph's.
    #[inline(always)]
    pub fn moves<'a>(
        &'a self,
        node: Node,
        gains: &'a [f64],
    ) -> impl Iterator<Item = (Node, f64)> + Clone + 'a {
        let exit = &self.points[self.point_of[node as usize] as usize].exit;
        let tags = exit.gain.map_or(&[][..], |_| self.edges.tags_of(node));
        let targets = self.edges.targets[self.edges_of(node)].iter().enumerate();
        targets.map(move |(nth, &to)| {
            (
                to,
                tags.get(nth).map_or(0.0, |tag| gains[tag.gain as usize]),
            )
        })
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
        let all = self.point_of.len() + fresh;
        met.nodes.extend(self.point_of.len() as Node..all as Node);
        self.point_of.resize(all, point as u32);
        self.edges.make_room(all);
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
        let tags = self.tags(at, outputs, targets.len());
        let (met, mut rows) = (&mut self.met[at], 0..0);
        for (&from, count) in met.nodes[batch].iter().zip(counts) {
            rows = rows.end..rows.end + count;
            let (targets, chances) = (&targets[rows.clone()], &moves.chances[rows.clone()]);
            let tags = tags.get(rows.clone()).unwrap_or_default();
            if let Some((_, is_made)) = self.points[at].exit.chosen {
                met.has_lone_option |= count == 1 && outputs[is_made][rows.start] != 0;
                self.edges.add(from, targets, chances, tags);
            } else {
                self.edges.add_merging(from, targets, chances, tags);
            }
        }
        Ok(())
    }

    /// One for each row of a stretch's outputs, unless its edges have none.
    fn tags(&mut self, at: usize, outputs: &[Vec<i64>], rows: usize) -> Vec<Tag> {
        let Exit { gain, chosen, .. } = self.points[at].exit;
        let mut index = 0;
        let tag = |row: usize| {
            if let Some((gained, counts)) = gain {
                let now = (
                    outputs[gained][row],
                    counts.is_some_and(|at| outputs[at][row] != 0),
                );
                if self.gains[index] != now {
                    index = self.gains.insert_full(now).0;
                }
            }
            Tag {
                gain: index as u32,
                option: chosen.map_or(0, |(at, _)| outputs[at][row] as i32),
            }
        };
        let has_tags = gain.is_some() || chosen.is_some();
        (0..if has_tags { rows } else { 0 }).map(tag).collect()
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
