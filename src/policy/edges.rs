//! Stores the edges of the graph compactly, since walking them is bound by memory.

use std::ops::Range;

/// A situation: a point, and a number for each of its values.
pub type Node = u32;

/// What only the edges from a decision, or at the end of a turn, have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tag {
    /// An index into the graph's gains.
    pub gain: u32,
    /// From a decision, the option that the edge stands for.
    pub option: i32,
}

#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    end: u32,
    first_tag: u32,
}

/// Those of one node stand together. A decision's are in the order of its picks.
#[derive(Default)]
pub struct Edges {
    pub targets: Vec<Node>,
    /// Under random play.
    pub chances: Vec<f64>,
    tags: Vec<Tag>,
    /// For each node.
    spans: Vec<Span>,
    /// For each node, its latest edge in.
    latest: Vec<u32>,
}

impl Edges {
    pub fn len(&self) -> usize {
        self.targets.len()
    }

    pub fn of(&self, node: Node) -> Range<usize> {
        let span = self.spans[node as usize];
        span.start as usize..span.end as usize
    }

    /// For a node whose edges have them.
    pub fn tags_of(&self, node: Node) -> &[Tag] {
        let first = self.spans[node as usize].first_tag as usize;
        &self.tags[first..first + self.of(node).len()]
    }

    pub fn make_room(&mut self, nodes: usize) {
        // Room that is never used costs nothing, and growing into it step by step would.
        const MANY: usize = 1 << 19;
        if self.len() > MANY / 64 && self.targets.capacity() < MANY {
            self.targets.reserve(MANY);
            self.chances.reserve(MANY);
            self.tags.reserve(MANY);
            self.spans.reserve(MANY / 2);
            self.latest.reserve(MANY / 2);
        }
        self.spans.resize(nodes, Span::default());
        self.latest.resize(nodes, u32::MAX);
    }

    /// Gives a node its edges. `tags` is empty if they have none.
    pub fn add(&mut self, from: Node, targets: &[Node], chances: &[f64], tags: &[Tag]) {
        let (start, first_tag) = (self.len() as u32, self.tags.len() as u32);
        self.targets.extend_from_slice(targets);
        self.chances.extend_from_slice(chances);
        self.tags.extend_from_slice(tags);
        self.spans[from as usize] = Span {
            start,
            end: self.len() as u32,
            first_tag,
        };
    }

    /// As [`Self::add`], for dice, which often lead to the same place though they fall differently.
    pub fn add_merging(&mut self, from: Node, targets: &[Node], chances: &[f64], tags: &[Tag]) {
        self.add(from, &[], &[], &[]);
        let Span {
            start, first_tag, ..
        } = self.spans[from as usize];
        for (nth, (&to, &chance)) in targets.iter().zip(chances).enumerate() {
            let (latest, end) = (self.latest[to as usize], self.len() as u32);
            let has_its_tag = |tag: &Tag| self.tags[(first_tag + latest - start) as usize] == *tag;
            if (start..end).contains(&latest) && tags.get(nth).is_none_or(has_its_tag) {
                self.chances[latest as usize] += chance;
                continue;
            }
            self.latest[to as usize] = end;
            self.targets.push(to);
            self.chances.push(chance);
            self.tags.extend(tags.get(nth));
        }
        self.spans[from as usize].end = self.len() as u32;
    }
}
