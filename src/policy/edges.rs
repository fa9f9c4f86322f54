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
        self.add(from, targets, chances, tags);
        let Span {
            start, first_tag, ..
        } = self.spans[from as usize];
        // Close the gaps that merging leaves.
        let kept_targets = &mut self.targets[start as usize..];
        let kept_chances = &mut self.chances[start as usize..];
        let (kept_tags, mut kept) = (&mut self.tags[first_tag as usize..], 0);
        for (nth, (&to, &chance)) in targets.iter().zip(chances).enumerate() {
            let latest = &mut self.latest[to as usize];
            let place = latest.wrapping_sub(start) as usize;
            if place < kept && (tags.is_empty() || kept_tags[place] == tags[nth]) {
                kept_chances[place] += chance;
                continue;
            }
            (kept_targets[kept], kept_chances[kept]) = (to, chance);
            if !tags.is_empty() {
                kept_tags[kept] = tags[nth];
            }
            *latest = start + kept as u32;
            kept += 1;
        }
        self.targets.truncate(start as usize + kept);
        self.chances.truncate(start as usize + kept);
        self.tags.truncate(first_tag as usize + kept);
        self.spans[from as usize].end = self.len() as u32;
    }
}
