//! Finds every situation that any play can reach, and the moves between them.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::flow::{Point, Target};
use super::model::Model;
use crate::exact::parts::{Interner, Meter, Stop, TooBig, gather};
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
    numbers_kept: usize,
}

/// The situations of one point.
pub struct Met {
    pub situations: Interner,
    pub nodes: Vec<Node>,
    /// Whether a decision is ever made with one option.
    pub has_lone_option: bool,
    explored: usize,
    batch: usize,
}

impl Graph {
    pub fn new(points: Vec<Point>) -> Self {
        let met = |point: &Point| Met {
            situations: Interner::new(point.values.len()),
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
            numbers_kept: 0,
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
        self.nodes_at(0, &start, 1, meter)?;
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
                meter.spend(ends.len(), 1)?;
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
        100 * self.len() + 8 * self.numbers_kept + 36 * self.edges.len()
    }

    /// The node of each row, which is added if it is new.
    fn nodes_at(
        &mut self,
        point: usize,
        columns: &[Vec<i64>],
        rows: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Node>, TooBig> {
        let (met, mut numbers) = (&mut self.met[point], Vec::with_capacity(rows));
        met.situations.intern(columns, rows, &mut numbers, meter)?;
        let fresh = met.situations.len() - met.nodes.len();
        meter.spend(fresh, 40)?;
        self.numbers_kept += 2 * fresh * columns.len();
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
        let (met, point) = (&mut self.met[at], &mut self.points[at]);
        let batch = met.explored..end.min(met.nodes.len()).min(met.explored + met.batch);
        met.explored = batch.end;
        let mut origins = met.nodes[batch.clone()].to_vec();
        let numbers: Vec<u32> = (batch.start as u32..batch.end as u32).collect();
        let (mut inputs, mut shares) = (met.situations.columns(&numbers), Vec::new());

        // A decision is a row for each pick.
        if let Some(deciding) = &mut point.decision {
            let read = deciding
                .picks
                .run(inputs.clone(), batch.len(), meter)?
                .columns;
            let (mut parents, mut picks) = (Vec::new(), Vec::new());
            for (parent, (&faces, &is_made)) in (0..).zip(read[1].iter().zip(&read[2])) {
                let count = if is_made == 0 { 1 } else { faces.max(1) };
                met.has_lone_option |= is_made != 0 && count == 1;
                parents.extend(std::iter::repeat_n(parent, count as usize));
                shares.extend(std::iter::repeat_n(1.0 / count as f64, count as usize));
                picks.extend(1..=count);
                meter.check_table_size(picks.len(), inputs.len() + 8)?;
            }
            meter.spend(picks.len(), inputs.len() + 4)?;
            for column in &mut inputs {
                *column = gather(column, &parents, meter)?;
            }
            origins = gather(&origins, &parents, meter)?;
            inputs.push(picks);
        }
        let held = point.stretch.size();
        let moves = point.stretch.run(inputs, origins.len(), meter)?;
        self.numbers_kept += point.stretch.size() - held;
        met.batch = (BATCH * batch.len() / moves.len().max(1)).clamp(1, 8 * met.batch);
        let is_decision = point.decision.is_some();
        let chances = if is_decision { shares } else { moves.chances };
        let (rows, outputs) = moves.columns.split_first().expect("origins come first");
        let targets = self.targets(at, outputs, rows.len(), meter)?;

        meter.spend(rows.len(), 12)?;
        let exit = &self.points[at].exit;
        let (mut from, mut gain) = (END, 0);
        for (row, (to, chance)) in targets.into_iter().zip(chances).enumerate() {
            let next = self.edges.len() as u32;
            if std::mem::replace(&mut from, origins[rows[row] as usize]) != from {
                self.spans[from as usize] = next..next;
            }
            if let Some((gained, counts)) = exit.gain {
                let now = (
                    outputs[gained][row],
                    counts.is_some_and(|at| outputs[at][row] != 0),
                );
                if self.gains[gain] != now {
                    gain = self.gains.insert_full(now).0;
                }
            }
            // Dice that fall differently often lead to the same place.
            let (span, latest) = (
                &mut self.spans[from as usize],
                &mut self.latest[to as usize],
            );
            if !is_decision
                && span.contains(latest)
                && self.edges[*latest as usize].gain == gain as u32
            {
                self.chances[*latest as usize] += chance;
                continue;
            }
            (span.end, *latest) = (next + 1, next);
            self.chances.push(chance);
            self.edges.push(Edge {
                to,
                gain: gain as u32,
                option: exit.chosen.map_or(0, |at| outputs[at][row] as i32),
            });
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
        let exit = &self.points[at].exit;
        let (branching, staying): (Vec<u32>, Vec<u32>) = (0..rows as u32).partition(|&row| {
            exit.branch
                .as_ref()
                .is_some_and(|(on, _)| outputs[*on][row as usize] != 0)
        });
        let branch = exit.branch.as_ref().and_then(|(_, target)| target.as_ref());
        let mut arrivals = Vec::new();
        for (target, rows) in [(branch, branching), (Some(&exit.otherwise), staying)] {
            if let Some(Target {
                point,
                outputs: places,
            }) = target.filter(|_| !rows.is_empty())
            {
                meter.spend(rows.len(), places.len() + 2)?;
                let columns = places.iter().map(|&at| gather(&outputs[at], &rows, meter));
                arrivals.push((*point, columns.collect::<Result<Vec<_>, _>>()?, rows));
            }
        }
        let mut targets = vec![END; rows];
        for (point, columns, rows) in arrivals {
            for (node, row) in self
                .nodes_at(point, &columns, rows.len(), meter)?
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
            let columns = facts.run(inputs, numbers.len(), meter)?.columns;
            all.resize(columns.len() - 1, Vec::new());
            for (all, column) in all.iter_mut().zip(&columns[1..]) {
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
