//! Splits the graph into strongly connected components, by Tarjan's algorithm: sets of situations
//! that can lead back to each other.

use super::graph::{END, Graph, Node, START};
use crate::exact::parts::{Meter, TooBig};

pub struct Components {
    /// Every node but the end, component by component. Each leads only to those before it.
    order: Vec<Node>,
    ends: Vec<u32>,
    /// For each node, its place in the order, from 1. The end's is 0.
    places: Vec<u32>,
}

/// Its nodes come after those that they lead to, as far as circles allow.
#[derive(Clone, Copy)]
pub struct Component<'a> {
    pub nodes: &'a [Node],
    first: u32,
    places: &'a [u32],
}

impl Component<'_> {
    /// For a node that one of these leads to, its index among them if it is one too.
    pub fn index_of(&self, node: Node) -> Option<usize> {
        let index = self.places[node as usize].checked_sub(self.first + 1)?;
        Some(index as usize)
    }
}

impl Components {
    pub fn of(graph: &Graph, meter: &mut Meter) -> Result<Self, TooBig> {
        const DONE: u32 = u32::MAX;
        meter.spend(graph.len() + graph.edges.len(), 4)?;
        let (mut order, mut ends) = (Vec::with_capacity(graph.len()), Vec::new());
        // The earliest node that each is known to lead back to, by order of meeting, from 1.
        let mut lowest = vec![0; graph.len()];
        (lowest[END as usize], lowest[START as usize]) = (DONE, 1);
        // Nodes whose edges are all followed, while their component is still open.
        let (mut finished, mut met) = (Vec::new(), 1);
        let mut path = vec![(START, 1, graph.edges_of(START), 0)];
        while let Some((node, number, edges, waiting)) = path.last_mut() {
            let (node, mut low, mut unmet) = (*node, lowest[*node as usize], None);
            for edge in edges {
                let to = graph.edges.targets[edge];
                match lowest[to as usize] {
                    0 => {
                        unmet = Some(to);
                        break;
                    }
                    other => low = low.min(other),
                }
            }
            lowest[node as usize] = low;
            if let Some(to) = unmet {
                met += 1;
                if met % 256 == 0 {
                    meter.tick_rows(256)?;
                }
                lowest[to as usize] = met;
                path.push((to, met, graph.edges_of(to), finished.len()));
                continue;
            }
            finished.push(node);
            if low == *number {
                for member in finished.drain(*waiting..) {
                    lowest[member as usize] = DONE;
                    order.push(member);
                }
                ends.push(order.len() as u32);
            }
            path.pop();
            if let Some((parent, ..)) = path.last() {
                lowest[*parent as usize] = lowest[*parent as usize].min(lowest[node as usize]);
            }
        }
        let mut places = lowest;
        places[END as usize] = 0;
        for (&node, place) in order.iter().zip(1..) {
            places[node as usize] = place;
        }
        Ok(Self {
            order,
            ends,
            places,
        })
    }

    /// From the end of the game back to its start.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Component<'_>> {
        (0..self.ends.len()).map(|index| {
            let first = index.checked_sub(1).map_or(0, |before| self.ends[before]);
            Component {
                nodes: &self.order[first as usize..self.ends[index] as usize],
                first,
                places: &self.places,
            }
        })
    }
}
