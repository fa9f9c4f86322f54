//! Finds the pools of a block, and the orders in which their faces could be drawn.
//!
//! A pool is drawn where its faces are last read one by one, so that whatever they are set against
//! is known by then. Pools whose faces are set against each other may be drawn side by side.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::draft::{Draft, Item};
use crate::exact::budget::{Meter, TooBig};
use crate::rules::code::{Binary, Op, Value};

/// The items that something can be put before, by their indexes.
#[derive(Clone, Copy)]
struct Window {
    earliest: usize,
    wished: usize,
    latest: usize,
}

pub struct Pool {
    pub die: Value,
    /// Each face that is read, rising, with the index of the item that counts the dice which reach it.
    pub counts: Vec<(i64, usize)>,
    window: Window,
}

/// The faces of one pool that a value is made of, if those are not all that are read.
#[derive(Clone, Copy)]
struct Span {
    pool: usize,
    lowest: i64,
    highest: i64,
}

pub struct Timetable {
    pub pools: Vec<Pool>,
    /// The indexes of the other rolls, the loops and the checks, which keep their order.
    events: Vec<usize>,
    /// Pairs of pools of which some value reads a few faces each.
    links: BTreeSet<(usize, usize)>,
    items: usize,
    prefers_upward: bool,
}

pub struct Order {
    pub is_upward: bool,
    pub is_side_by_side: bool,
    /// For each item, its stage, or 0 if it follows its operands.
    pub stages: Vec<u32>,
}

impl Timetable {
    pub fn of(draft: &Draft, meter: &mut Meter) -> Result<Self, TooBig> {
        meter.spend(draft.items.len() + draft.nodes.len() / 8, 16)?;
        let mut timetable = Self {
            pools: Vec::new(),
            events: Vec::new(),
            links: BTreeSet::new(),
            items: draft.items.len(),
            prefers_upward: prefers_upward(draft),
        };
        let pool_of = timetable.find_pools(draft);
        timetable.find_deadlines(draft, &pool_of);
        timetable.follow_faces(draft, &pool_of);
        meter.spend(timetable.links.len(), timetable.pools.len())?;
        Ok(timetable)
    }

    /// Gives the pool of each die that stands for one.
    fn find_pools(&mut self, draft: &Draft) -> FxHashMap<Value, usize> {
        let (mut rolled_at, mut pool_of) = (FxHashMap::default(), FxHashMap::default());
        for (index, item) in draft.items.iter().enumerate() {
            match work_of(draft, item) {
                None => self.events.push(index),
                Some((value, Op::Roll { .. })) => {
                    self.events.push(index);
                    rolled_at.insert(value, index);
                }
                Some((_, &Op::Reaching { die, face, .. })) => {
                    let pool = *pool_of.entry(die).or_insert(self.pools.len());
                    if pool == self.pools.len() {
                        let earliest = rolled_at[&die] + 1;
                        self.pools.push(Pool {
                            die,
                            counts: Vec::new(),
                            window: Window {
                                earliest,
                                wished: earliest,
                                latest: self.items,
                            },
                        });
                    }
                    self.pools[pool].counts.push((face, index));
                }
                Some(_) => {}
            }
        }
        pool_of
    }

    /// A pool must be drawn before any roll, loop, check or other pool that needs it.
    fn find_deadlines(&mut self, draft: &Draft, pool_of: &FxHashMap<Value, usize>) {
        let mut due = vec![self.items; draft.nodes.len()];
        for (index, item) in draft.items.iter().enumerate().rev() {
            let operands_due = match work_of(draft, item) {
                None | Some((_, Op::Roll { .. })) => index,
                Some((value, Op::Reaching { die, .. })) => {
                    let window = &mut self.pools[pool_of[die]].window;
                    window.latest = window.latest.min(due[value.index()]);
                    window.earliest - 1
                }
                Some((value, _)) => due[value.index()],
            };
            for read in draft.reads(item) {
                due[read.index()] = due[read.index()].min(operands_due);
            }
        }
    }

    /// Finds where each pool's faces are last read apart, and where they meet those of another.
    fn follow_faces(&mut self, draft: &Draft, pool_of: &FxHashMap<Value, usize>) {
        let mut spans: Vec<Option<Span>> = vec![None; draft.nodes.len()];
        for (index, item) in draft.items.iter().enumerate() {
            let mut own: Option<Span> = None;
            for span in draft.reads(item).filter_map(|read| spans[read.index()]) {
                self.pools[span.pool].window.wished = index;
                let own = own.get_or_insert(span);
                if own.pool == span.pool {
                    own.lowest = own.lowest.min(span.lowest);
                    own.highest = own.highest.max(span.highest);
                } else {
                    self.links.insert((own.pool, span.pool));
                }
            }
            let Some((value, op)) = work_of(draft, item) else {
                continue;
            };
            if let Op::Reaching { die, face, .. } = *op {
                own = Some(Span {
                    pool: pool_of[&die],
                    lowest: face,
                    highest: face,
                });
            }
            spans[value.index()] = own.filter(|span| {
                let counts = &self.pools[span.pool].counts;
                (span.lowest, span.highest) != (counts[0].0, counts[counts.len() - 1].0)
            });
        }
    }

    /// The likeliest to be the best come first.
    pub fn orders(&self) -> Vec<Order> {
        let apart = Vec::from_iter(self.pools.iter().map(|pool| pool.window).enumerate());
        let together = (!self.links.is_empty()).then(|| self.linked(apart.clone()));
        let mut orders = Vec::new();
        for groups in [apart].into_iter().chain(together) {
            for is_upward in [self.prefers_upward, !self.prefers_upward] {
                orders.push(self.order(&groups, is_upward));
            }
        }
        orders
    }

    /// Takes each pool's group and that group's window. Joins linked groups whose windows overlap.
    fn linked(&self, mut groups: Vec<(usize, Window)>) -> Vec<(usize, Window)> {
        for &(a, b) in &self.links {
            let ((own, first), (other, second)) = (groups[a], groups[b]);
            let window = Window {
                earliest: first.earliest.max(second.earliest),
                wished: first.wished.max(second.wished),
                latest: first.latest.min(second.latest),
            };
            if window.earliest <= window.latest {
                for group in &mut groups {
                    if group.0 == own || group.0 == other {
                        *group = (own, window);
                    }
                }
            }
        }
        groups
    }

    fn order(&self, groups: &[(usize, Window)], is_upward: bool) -> Order {
        // By where they stand, then by group, then by face. A pool goes before the item in its place.
        let mut sorted = Vec::from_iter(self.events.iter().map(|&at| (at, usize::MAX, 0, at)));
        for (pool, &(group, window)) in self.pools.iter().zip(groups) {
            let place = window.wished.clamp(window.earliest, window.latest);
            let sign = if is_upward { 1 } else { -1 };
            let counts = pool.counts.iter();
            sorted.extend(counts.map(|&(face, at)| (place, group, sign * face, at)));
        }
        sorted.sort_unstable();
        let mut stages = vec![0; self.items];
        for (stage, (.., at)) in (1..).zip(sorted) {
            stages[at] = stage;
        }
        Order {
            is_upward,
            is_side_by_side: (groups.iter().enumerate()).any(|(pool, group)| group.0 != pool),
            stages,
        }
    }
}

fn work_of<'d>(draft: &'d Draft, item: &Item) -> Option<(Value, &'d Op)> {
    item.value().map(|value| (value, draft.op(value)))
}

/// The best few dice are cheapest to reach from the other end, though bounds do not show it: while
/// more dice are left than are kept, their sum has only one value.
fn prefers_upward(draft: &Draft) -> bool {
    let is_count = |value| matches!(draft.op(value), Op::Reaching { .. });
    let caps = draft.values().map(|value| draft.op(value));
    let caps = caps.filter(|op| matches!(op, Op::Binary(Binary::Min, ..)));
    let votes = caps
        .flat_map(Op::operands)
        .map(|capped| match *draft.op(capped) {
            Op::Reaching { .. } => 1,
            Op::Binary(Binary::Subtract, all, above) if is_count(above) && !is_count(all) => -1,
            _ => 0,
        });
    votes.sum::<i64>() >= 0
}
