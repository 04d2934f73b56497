//! An ordered decision diagram of the consistent starts, from the highest place down.
//!
//! A node stands for a range that the places not yet chosen must fall in. An edge chooses the next
//! digit and one of its spans, which narrows the range for the places below. Ranges begin and end
//! only at the spans' cuts, so there are few nodes however many starts there are.
//!
//! Every node lies on a complete path. Children come before their parents, and a node's edges are
//! in rising order of value.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::model::Model;
use super::spans::Spans;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// How many places are still to be chosen. With none, only the part of a step is left.
    pub(crate) places: usize,
    /// The value of the places above, if blanks make it matter. It is given whenever the model
    /// blanks and those places are all zeros or all nines.
    pub(crate) above: Option<u64>,
    pub(super) edges: Range<usize>,
    /// The least and greatest value, in ticks, of the places still to be chosen.
    pub(crate) least: u64,
    pub(crate) greatest: u64,
    /// The paths from here; the fewest wrong segments on one; and the paths with that few.
    pub(super) paths: u64,
    pub(super) fewest: u32,
    pub(super) fewest_paths: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) digit: u64,
    pub(crate) wrong: u16,
    pub(super) child: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Diagram {
    /// The root is last.
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
}

impl Diagram {
    /// `None` if no start is consistent with all of `places`.
    pub(super) fn build(model: &Model, places: &[Spans]) -> Option<Self> {
        let blanks = model.fields.iter().any(|field| field.blanks);
        let mut builder = Builder {
            model,
            places,
            watched: if blanks { watched(model, places) } else { Vec::new() },
            known: FxHashMap::default(),
            pending: Vec::new(),
            diagram: Self::default(),
        };
        builder.node(places.len(), 0..model.cycle, blanks.then_some(0))?;
        Some(builder.diagram)
    }
}

/// For each place, the values of it and the places above that something below depends on.
fn watched(model: &Model, places: &[Spans]) -> Vec<FxHashSet<u64>> {
    let mut watched = Vec::with_capacity(places.len());
    let mut from_below = FxHashSet::default();
    for (field, spans) in model.fields.iter().zip(places) {
        let mut here = std::mem::take(&mut from_below);
        here.extend([0, model.cycle / field.weight - 1]);
        from_below.extend(here.iter().chain(spans.by_high.keys()).map(|high| high / field.radix));
        watched.push(here);
    }
    watched
}

struct Builder<'a> {
    model: &'a Model,
    places: &'a [Spans],
    watched: Vec<FxHashSet<u64>>,
    known: FxHashMap<(usize, Range<u64>, Option<u64>), Option<usize>>,
    /// The edges of the nodes that are being built, outermost first.
    pending: Vec<Edge>,
    diagram: Diagram,
}

impl Builder<'_> {
    fn node(&mut self, places: usize, range: Range<u64>, above: Option<u64>) -> Option<usize> {
        let key = (places, range.clone(), above);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let node = match places.checked_sub(1) {
            Some(place) => self.branch(place, range, above),
            None => Some(leaf(range)),
        };
        let index = node.map(|node| {
            self.diagram.nodes.push(node);
            self.diagram.nodes.len() - 1
        });
        self.known.insert(key, index);
        index
    }

    fn branch(&mut self, place: usize, range: Range<u64>, above: Option<u64>) -> Option<Node> {
        let (field, spans) = (&self.model.fields[place], &self.places[place]);
        let first_edge = self.pending.len();
        for digit in range.start / field.weight..=(range.end - 1) / field.weight {
            let base = digit * field.weight;
            let high = above.map(|above| above * field.radix + digit);
            let exception = high.and_then(|high| spans.by_high.get(&high));
            let watched = high.filter(|high| self.watched[place].contains(high));
            for span in exception.unwrap_or(&spans.by_digit[digit as usize]) {
                let low =
                    span.from.max(range.start.saturating_sub(base))..span.to.min(range.end - base);
                if !low.is_empty()
                    && let Some(child) = self.node(place, low, watched)
                {
                    self.pending.push(Edge { digit, wrong: span.wrong, child });
                }
            }
        }
        let Diagram { nodes, edges } = &mut self.diagram;
        let start = edges.len();
        edges.extend(self.pending.drain(first_edge..));
        let own = &edges[start..];
        let (first, last) = (own.first()?, own.last()?);
        let faults = |edge: &Edge| edge.wrong.count_ones() + nodes[edge.child].fewest;
        let fewest = own.iter().map(faults).min()?;
        let best = own.iter().filter(|edge| faults(edge) == fewest);
        Some(Node {
            places: place + 1,
            above,
            edges: start..edges.len(),
            least: first.digit * field.weight + nodes[first.child].least,
            greatest: last.digit * field.weight + nodes[last.child].greatest,
            paths: own.iter().map(|edge| nodes[edge.child].paths).sum(),
            fewest,
            fewest_paths: best.map(|edge| nodes[edge.child].fewest_paths).sum(),
        })
    }
}

fn leaf(range: Range<u64>) -> Node {
    let (least, greatest) = (range.start, range.end - 1);
    Node {
        places: 0,
        above: None,
        edges: 0..0,
        least,
        greatest,
        paths: 1,
        fewest: 0,
        fewest_paths: 1,
    }
}
