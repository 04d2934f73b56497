//! What opening a cell would show: the chance of each number, and every other cell's risk after it.
//!
//! One pass down the diagram carries, for each node, how many of the cell's neighbours were mines
//! on the way. One pass back up carries the chance of each final number. Their product on an edge
//! for a mine is that cell's share of each number, so all the numbers are done together.

use std::array::from_fn;

use super::diagram::ROOT;
use super::odds::{Interior, Odds};
use super::position::{Position, State};

/// Numbers are counted in mines not yet known. An 8 is taken for a 7, so that a value for each
/// number fills two vector registers exactly.
const NUMBERS: usize = 8;

/// A chance below this is taken for none.
pub(super) const NEGLIGIBLE: f32 = 1e-6;

type ByNumber = [f32; NUMBERS];

/// The buffers are kept from one cell to the next.
#[derive(Default)]
pub(super) struct Preview {
    /// The cell that is opened.
    pub(super) spot: usize,
    /// The chance that it is safe and shows each number.
    chances: ByNumber,
    /// The same, jointly with a mine in each layer's cell.
    frontier: Vec<ByNumber>,
    /// The same, jointly with a mine in one cell of the interior that touches the opened cell.
    near_interior: ByNumber,
    /// The same for one that does not.
    far_interior: ByNumber,
    far_interior_size: usize,
    /// The chance that it is safe.
    safety: f32,
    /// For each layer, how many of the opened cell's neighbours come before it.
    before: Vec<usize>,
    /// For each layer, a row of its nodes for each number of mines among those neighbours.
    down: Vec<f32>,
    up: [Vec<ByNumber>; 2],
}

impl Preview {
    pub(super) fn open(&mut self, position: &Position, odds: &Odds, spot: usize) {
        self.spot = spot;
        self.before.clear();
        self.before.push(0);
        let mut seen = 0;
        self.before.extend(odds.diagram.cells.iter().map(|&cell| {
            seen += usize::from(cell != spot && position.near(cell, spot));
            seen
        }));
        let ends = self.go_down(odds);
        let near = position.unknown_count_around(spot) - seen;
        let inside = odds.in_interior(spot) && position.state(spot) == State::Unknown;
        self.add_interior(odds, ends, near, near + usize::from(inside));
        self.go_up(odds, ends);
    }

    /// The size of a layer's block in `down`.
    fn block(&self, odds: &Odds, layer: usize) -> usize {
        odds.diagram.span(layer).len() * (self.before[layer] + 1)
    }

    /// Fills `down`, and returns where the end nodes' block starts.
    fn go_down(&mut self, odds: &Odds) -> usize {
        self.down.clear();
        self.down.resize((0..=odds.depth()).map(|layer| self.block(odds, layer)).sum(), 0.0);
        self.down[ROOT] = 1.0;
        let mut start = 0;
        for layer in 0..odds.depth() {
            let edges = Edges::new(self, odds, layer);
            let block = self.block(odds, layer);
            let (here, next) = self.down[start..].split_at_mut(block);
            for (row, reaches) in here.chunks_exact(edges.width).enumerate() {
                for ([safe, mine], [if_safe, if_mine], reach) in edges.of(row, reaches) {
                    next[safe] += reach * if_safe;
                    next[mine] += reach * if_mine;
                }
            }
            start += block;
        }
        start
    }

    /// Starts the way up with the mines among the `near` neighbours that are in the interior.
    /// `opened` counts those, and the opened cell too if it is in the interior.
    fn add_interior(&mut self, odds: &Odds, ends: usize, near: usize, opened: usize) {
        let width = odds.diagram.span(odds.depth()).len();
        self.far_interior_size = odds.interior_size - opened;
        let reaches = &self.down[ends..];
        let up = &mut self.up[0];
        up.clear();
        up.resize(reaches.len(), [0.0; NUMBERS]);
        (self.near_interior, self.far_interior) = Default::default();
        for end in 1..width {
            let mut ways = 1.0;
            for mines in 0..=near {
                let chance = (ways * odds.interior_chance(end, mines, opened - mines)) as f32;
                ways *= (near - mines) as f64 / (mines + 1) as f64;
                let near_risk = mines as f32 / near.max(1) as f32;
                let far_risk = match &odds.interior {
                    Interior::Density(density) => *density as f32,
                    Interior::Left(left) => {
                        left[end - 1].saturating_sub(mines) as f32
                            / self.far_interior_size.max(1) as f32
                    }
                };
                for (row, at) in (end..reaches.len()).step_by(width).enumerate() {
                    let number = (row + mines).min(NUMBERS - 1);
                    up[at][number] += chance;
                    self.near_interior[number] += reaches[at] * chance * near_risk;
                    self.far_interior[number] += reaches[at] * chance * far_risk;
                }
            }
        }
    }

    fn go_up(&mut self, odds: &Odds, mut end: usize) {
        self.frontier.resize(odds.depth(), [0.0; NUMBERS]);
        for layer in (0..odds.depth()).rev() {
            let edges = Edges::new(self, odds, layer);
            let block = self.block(odds, layer);
            let [below, here] = &mut self.up;
            let mut joint = [0.0; NUMBERS];
            here.clear();
            for (row, reaches) in self.down[end - block..end].chunks_exact(edges.width).enumerate()
            {
                here.extend(edges.of(row, reaches).map(
                    |([safe, mine], [if_safe, if_mine], reach)| {
                        let (safe, mined) =
                            (below[safe], below[mine].map(|chance| chance * if_mine));
                        joint = from_fn(|n| joint[n] + reach * mined[n]);
                        from_fn(|n| safe[n] * if_safe + mined[n])
                    },
                ));
            }
            self.frontier[layer] = joint;
            self.up.swap(0, 1);
            end -= block;
        }
        self.chances = self.up[0][ROOT];
        self.safety = f32::max(self.chances.iter().sum(), f32::MIN_POSITIVE);
    }

    /// The numbers that the cell may show, each with its chance if the cell is safe.
    pub(super) fn numbers(&self) -> impl Iterator<Item = (usize, f32)> + use<> {
        let chances = self.chances.map(|chance| chance / self.safety);
        chances.into_iter().enumerate().filter(|&(_, chance)| chance > NEGLIGIBLE)
    }

    fn joint(&self, position: &Position, odds: &Odds, spot: usize) -> &ByNumber {
        match self.frontier.get(odds.layer_of(spot)) {
            Some(joint) => joint,
            None if spot == self.spot => &[0.0; NUMBERS],
            None if position.near(spot, self.spot) => &self.near_interior,
            None => &self.far_interior,
        }
    }

    /// The chance that an unknown cell is a mine, once the opened cell has shown `number`.
    pub(super) fn risk(&self, position: &Position, odds: &Odds, spot: usize, number: usize) -> f32 {
        self.joint(position, odds, spot)[number] / self.chances[number]
    }

    /// The same for the interior away from the opened cell, if there is any.
    pub(super) fn far_interior_risk(&self, number: usize) -> Option<f32> {
        (self.far_interior_size > 0).then(|| self.far_interior[number] / self.chances[number])
    }

    /// The chance that an unknown cell is a mine, given only that the opened cell is not.
    pub(super) fn risk_if_safe(&self, position: &Position, odds: &Odds, spot: usize) -> f32 {
        self.joint(position, odds, spot).iter().sum::<f32>() / self.safety
    }
}

/// The edges out of one layer, as indices into the next layer's block.
struct Edges<'a> {
    nodes: &'a [[u32; 2]],
    turns: &'a [f64],
    width: usize,
    next_width: usize,
    /// How many rows a mine moves down: 1 for a neighbour of the opened cell.
    shift: usize,
    /// 0 in the layer of the opened cell, which must not be a mine.
    mine_allowed: f32,
}

impl<'a> Edges<'a> {
    fn new(preview: &Preview, odds: &'a Odds, layer: usize) -> Self {
        let nodes = odds.diagram.layer(layer);
        Self {
            nodes,
            turns: &odds.turn[odds.diagram.span(layer)],
            width: nodes.len(),
            next_width: odds.diagram.span(layer + 1).len(),
            shift: preview.before[layer + 1] - preview.before[layer],
            mine_allowed: f32::from(odds.diagram.cells[layer] != preview.spot),
        }
    }

    /// For each node of a row: where its edges lead, their chances, and its entry in `reaches`.
    fn of(&self, row: usize, reaches: &[f32]) -> impl Iterator<Item = ([usize; 2], [f32; 2], f32)> {
        let (safe_row, mine_row) = (row * self.next_width, (row + self.shift) * self.next_width);
        self.nodes.iter().zip(self.turns).zip(reaches).map(
            move |((&[safe, mine], &turn), &reach)| {
                let to = [safe_row + safe as usize, mine_row + mine as usize];
                (to, [(1.0 - turn) as f32, turn as f32 * self.mine_allowed], reach)
            },
        )
    }
}
