//! Every way to fill the frontier, as the paths of a layered decision diagram.
//!
//! Layer `i` decides cell `i`. Two partial layouts share a node when the half-done clues need the
//! same from the cells to come. Nodes that lead nowhere are removed, so a cell is certain exactly
//! when its layer has edges of one kind only: no arithmetic is involved in that.
//!
//! The counting engine behind [`solve`](crate::solve) answers one question about a position, in
//! big integers. Choosing a guess asks hundreds of "what if" questions about the same position,
//! and each is one pass over a diagram that is built once. That is why this second, smaller
//! engine exists. It gives up on tangles that the other can count.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::position::Position;

/// Where a node's two edges lead in the next layer: `[if safe, if a mine]`.
pub(super) type Node = [u32; 2];

/// The first node of every layer is a dead end, so that passes need not test for missing edges.
pub(super) const DEAD: usize = 0;

/// The only other node of the first layer.
pub(super) const ROOT: usize = 1;

#[derive(Clone)]
pub(super) struct Diagram {
    pub(super) cells: Vec<usize>,
    nodes: Vec<Node>,
    /// Where each layer starts in `nodes`. After the cells' layers comes one of end nodes.
    starts: Vec<usize>,
}

impl Diagram {
    /// The layouts of `cells` that satisfy their clues, or `None` past `max_nodes`.
    /// No clue may be decisive on its own.
    pub(super) fn of_clues(
        position: &Position,
        cells: Vec<usize>,
        max_nodes: usize,
    ) -> Option<Self> {
        let steps = Step::plan(position, &cells)?;
        let next = |layer: usize, needs| steps[layer].apply(needs);
        Some(Self::grow(cells, 0, next, |_| true, max_nodes)?.0)
    }

    /// The same layouts with one end node for each number of mines, keeping only the numbers in
    /// `allowed`. Also returns the number at each end node.
    pub(super) fn by_mines(
        &self,
        allowed: Range<usize>,
        max_nodes: usize,
    ) -> Option<(Self, Vec<usize>)> {
        let next = |layer, (node, mines): (u32, u32)| {
            let [safe, mine] = self.layer(layer)[node as usize];
            let room = mines as usize + 1 < allowed.end;
            [(safe != 0).then_some((safe, mines)), (mine != 0 && room).then_some((mine, mines + 1))]
        };
        let accept = |(_, mines)| allowed.contains(&(mines as usize));
        let (diagram, ends) =
            Self::grow(self.cells.clone(), (ROOT as u32, 0), next, accept, max_nodes)?;
        Some((diagram, ends.into_iter().map(|(_, mines)| mines as usize).collect()))
    }

    /// Unfolds a state machine over `cells`. Returns the diagram and its end nodes' states, or
    /// `None` if it is too large or has no path.
    fn grow<S: Copy + Eq + Hash>(
        cells: Vec<usize>,
        root: S,
        next: impl Fn(usize, S) -> [Option<S>; 2],
        accept: impl Fn(S) -> bool,
        max_nodes: usize,
    ) -> Option<(Self, Vec<S>)> {
        let mut nodes = Vec::with_capacity(8 * cells.len());
        let mut starts = Vec::with_capacity(cells.len() + 2);
        let (mut states, mut following) = (vec![root], Interner::new());
        for layer in 0..cells.len() {
            starts.push(nodes.len());
            nodes.push([0, 0]);
            for &state in &states {
                nodes.push(next(layer, state).map(|to| to.map_or(0, |to| following.number(to))));
            }
            following.drain_into(&mut states);
            if nodes.len() + states.len() > max_nodes {
                return None;
            }
        }
        starts.push(nodes.len());
        nodes.push([0, 0]);
        nodes.extend(states.iter().map(|&state| [u32::from(accept(state)), 0]));
        starts.push(nodes.len());
        states.retain(|&state| accept(state));
        (!states.is_empty()).then(|| (Self { cells, nodes, starts }.pruned(), states))
    }

    /// Removes the nodes from which no accepted end is reached. An accepted end has an edge.
    fn pruned(mut self) -> Self {
        let (mut renumbered, mut numbers) = (vec![0, 1], Vec::new());
        // The survivors are packed towards the back, and never overtake the nodes still to read.
        let (mut write, mut end) = (self.nodes.len(), self.nodes.len());
        for layer in (0..=self.cells.len()).rev() {
            let nodes = &mut self.nodes[self.starts[layer]..end];
            let mut kept = 0;
            numbers.clear();
            for at in 0..nodes.len() {
                let node = nodes[at].map(|to| renumbered[to as usize]);
                let alive = node != [0, 0];
                numbers.push(if alive { kept as u32 } else { 0 });
                nodes[kept] = node;
                kept += usize::from(alive || at == DEAD);
            }
            end = self.starts[layer];
            write -= kept;
            self.nodes.copy_within(end..end + kept, write);
            self.starts[layer] = write;
            std::mem::swap(&mut renumbered, &mut numbers);
        }
        self.nodes.drain(..write);
        self.starts.iter_mut().for_each(|start| *start -= write);
        self
    }

    pub(super) fn size(&self) -> usize {
        self.nodes.len()
    }

    /// Where a layer lies in a table that has one entry for each node.
    pub(super) fn span(&self, layer: usize) -> Range<usize> {
        self.starts[layer]..self.starts[layer + 1]
    }

    pub(super) fn layer(&self, layer: usize) -> &[Node] {
        &self.nodes[self.span(layer)]
    }

    /// The cells that are the same in every layout, each with whether it is a mine.
    pub(super) fn certain(&self) -> impl Iterator<Item = (usize, bool)> {
        self.cells.iter().enumerate().filter_map(|(layer, &cell)| {
            let [safe, mine] =
                self.layer(layer).iter().fold([0, 0], |a, b| [a[0] | b[0], a[1] | b[1]]);
            (safe == 0 || mine == 0).then_some((cell, safe == 0))
        })
    }

    /// The paths through at most 64 `layers`, of which the first has one live node. Each is
    /// given as its mines, bit 0 being the first layer's. `None` if there are more than `most`.
    pub(super) fn paths(&self, layers: Range<usize>, most: usize) -> Option<Vec<u64>> {
        let mut paths = vec![(ROOT as u32, 0u64)];
        for (bit, layer) in layers.enumerate() {
            let nodes = self.layer(layer);
            let extend = |&(node, mines): &(u32, u64)| {
                let [safe, mine] = nodes[node as usize];
                [(safe, mines), (mine, mines | 1 << bit)]
            };
            paths = paths.iter().flat_map(extend).filter(|&(node, _)| node != 0).collect();
            if paths.len() > most {
                return None;
            }
        }
        Some(paths.into_iter().map(|(_, mines)| mines).collect())
    }
}

/// Numbers the distinct states of one layer from 1.
struct Interner<S> {
    states: Vec<S>,
    /// The states after the first [`Self::FEW`].
    numbers: FxHashMap<S, u32>,
}

impl<S: Copy + Eq + Hash> Interner<S> {
    /// Most layers have no more states than this, and searching them in turn beats hashing.
    const FEW: usize = 8;

    fn new() -> Self {
        Self { states: Vec::new(), numbers: FxHashMap::default() }
    }

    fn number(&mut self, state: S) -> u32 {
        if let Some(at) = self.states.iter().take(Self::FEW).position(|&seen| seen == state) {
            return at as u32 + 1;
        }
        let fresh = self.states.len() as u32 + 1;
        let few = self.states.len() < Self::FEW;
        let number = if few { fresh } else { *self.numbers.entry(state).or_insert(fresh) };
        if number == fresh {
            self.states.push(state);
        }
        number
    }

    fn drain_into(&mut self, states: &mut Vec<S>) {
        std::mem::swap(&mut self.states, states);
        self.states.clear();
        self.numbers.clear();
    }
}

/// What deciding one cell does to the half-done clues. Each has a lane of four bits in a `u128`,
/// which holds the mines it still needs. That is at most 7, so the top bit can catch a borrow.
struct Step {
    /// The needs of the clues that start at this cell.
    starting: u128,
    /// A 1 for each clue of this cell.
    touched: u128,
    /// How many cells each clue has after this one.
    room: u128,
}

impl Step {
    const TOP_BITS: u128 = u128::MAX / 15 * 8;

    /// `None` if more clues are half done at once than there are lanes.
    fn plan(position: &Position, cells: &[usize]) -> Option<Vec<Self>> {
        let mut lanes = vec![None; position.spots()];
        let (mut free, mut room) = (u32::MAX, 0u128);
        let mut steps = Vec::with_capacity(cells.len());
        for &cell in cells {
            let (mut starting, mut touched, mut finished) = (0, 0, 0);
            for clue in position.open_around(cell) {
                if lanes[clue].is_none() {
                    let lane = (free != 0).then(|| free.trailing_zeros() as u8)?;
                    free &= free - 1;
                    lanes[clue] = Some(lane);
                    starting += (position.need(clue) as u128) << (4 * lane);
                    room += (position.unknown_count_around(clue) as u128) << (4 * lane);
                }
                let lane = lanes[clue]?;
                touched += 1 << (4 * lane);
                finished |= u32::from(room >> (4 * lane) & 15 == 1) << lane;
            }
            room -= touched;
            free |= finished;
            steps.push(Self { starting, touched, room });
        }
        Some(steps)
    }

    fn apply(&self, needs: u128) -> [Option<u128>; 2] {
        let covers =
            |a: u128, b: u128| ((a | Self::TOP_BITS) - b) & Self::TOP_BITS == Self::TOP_BITS;
        let needs = needs + self.starting;
        // A mine takes one from both the need and the room, so it cannot run out of room.
        [
            covers(self.room, needs).then_some(needs),
            covers(needs, self.touched).then(|| needs - self.touched),
        ]
    }
}
