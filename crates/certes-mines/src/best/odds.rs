//! The layouts of a position as a random walk down its diagram.
//!
//! Each node gets the chance that its cell is a mine, given that the walk has come that far. A
//! question about a few cells is then a short forward pass, and nothing can overflow. The unknown
//! cells that touch no clue are the *interior*: they share evenly the mines that a walk leaves over.
//!
//! These are floats. They rank guesses, and never prove anything.

use super::diagram::{DEAD, Diagram, ROOT};
use super::position::Position;

/// How the interior is mined.
pub(super) enum Interior {
    /// It holds this many mines at each live end node, in order.
    Left(Vec<usize>),
    Density(f64),
}

pub(super) struct Odds {
    pub(super) diagram: Diagram,
    pub(super) interior: Interior,
    pub(super) interior_size: usize,
    /// For each node, the chance of taking its edge for a mine.
    pub(super) turn: Vec<f64>,
    /// For each node, the chance of passing through it.
    pub(super) reach: Vec<f64>,
    /// For each spot, its layer. Every spot off the frontier has the end nodes' layer.
    layers: Vec<u32>,
    /// For each layer, the chance of a mine. The last is for a cell of the interior.
    risks: Vec<f64>,
}

impl Odds {
    pub(super) fn new(position: &Position, diagram: Diagram, interior: Interior) -> Self {
        let mut layers = vec![diagram.cells.len() as u32; position.spots()];
        for (layer, &cell) in diagram.cells.iter().enumerate() {
            layers[cell] = layer as u32;
        }
        let mut odds = Self {
            interior_size: position.unknown_count() - diagram.cells.len(),
            turn: vec![0.0; diagram.size()],
            reach: vec![0.0; diagram.size()],
            risks: Vec::with_capacity(diagram.cells.len() + 1),
            diagram,
            interior,
            layers,
        };
        odds.find_turns();
        odds.find_risks();
        odds
    }

    /// The relative number of ways to finish from each end node, and the weight of a mine.
    fn weights(&self) -> (Vec<f64>, f64) {
        let left = match &self.interior {
            Interior::Density(density) => return (vec![0.0, 1.0], density / (1.0 - density)),
            Interior::Left(left) => left,
        };
        let fewest = left.iter().copied().min().unwrap_or(0);
        let mut log_ways = vec![0.0];
        for mines in fewest..left.iter().copied().max().unwrap_or(0) {
            let ratio = (self.interior_size - mines) as f64 / (mines + 1) as f64;
            log_ways.push(log_ways[mines - fewest] + ratio.ln());
        }
        let logs: Vec<f64> = left.iter().map(|&mines| log_ways[mines - fewest]).collect();
        let most = logs.iter().copied().fold(0.0, f64::max);
        ([0.0].into_iter().chain(logs.iter().map(|log| (log - most).exp())).collect(), 1.0)
    }

    fn find_turns(&mut self) {
        let (mut below, mine_weight) = self.weights();
        let mut ways = Vec::new();
        for layer in (0..self.depth()).rev() {
            let turns = &mut self.turn[self.diagram.span(layer)];
            let mut most = f64::MIN_POSITIVE;
            ways.clear();
            for (&[safe, mine], turn) in self.diagram.layer(layer).iter().zip(turns) {
                let mined = mine_weight * below[mine as usize];
                let all = below[safe as usize] + mined;
                *turn = if all > 0.0 { mined / all } else { 0.0 };
                most = most.max(all);
                ways.push(all);
            }
            below.clear();
            below.extend(ways.iter().map(|ways| ways * most.recip()));
        }
    }

    fn find_risks(&mut self) {
        self.reach[ROOT] = 1.0;
        for layer in 0..self.depth() {
            let (span, next) = (self.diagram.span(layer), self.diagram.span(layer + 1).start);
            let mut risk = 0.0;
            for (at, &[safe, mine]) in span.zip(self.diagram.layer(layer)).skip(1) {
                let mined = self.reach[at] * self.turn[at];
                self.reach[next + safe as usize] += self.reach[at] - mined;
                self.reach[next + mine as usize] += mined;
                risk += mined;
            }
            self.risks.push(risk);
        }
        let ends = self.reach[self.diagram.span(self.depth())].iter().enumerate().skip(1);
        self.risks.push(ends.map(|(end, reach)| reach * self.interior_chance(end, 1, 0)).sum());
    }

    /// The number of frontier cells, which is also the layer of the end nodes.
    pub(super) fn depth(&self) -> usize {
        self.diagram.cells.len()
    }

    pub(super) fn layer_of(&self, spot: usize) -> usize {
        self.layers[spot] as usize
    }

    pub(super) fn in_interior(&self, spot: usize) -> bool {
        self.layer_of(spot) == self.depth()
    }

    /// The chance that an unknown cell is a mine.
    pub(super) fn risk(&self, spot: usize) -> f64 {
        self.risks[self.layer_of(spot)]
    }

    /// The expected number of mines on the frontier.
    pub(super) fn frontier_mines(&self) -> f64 {
        self.risks[..self.depth()].iter().sum()
    }

    /// At an end node, the chance that some given cells of the interior are mines and others safe.
    pub(super) fn interior_chance(&self, end: usize, mines: usize, safe: usize) -> f64 {
        let left = match &self.interior {
            Interior::Density(p) => return p.powi(mines as i32) * (1.0 - p).powi(safe as i32),
            Interior::Left(left) => left[end - 1],
        };
        let clear = self.interior_size - left;
        if mines > left || safe > clear {
            return 0.0;
        }
        let falling = |from: usize, n: usize| (0..n).map(|i| (from - i) as f64).product::<f64>();
        falling(left, mines) * falling(clear, safe) / falling(self.interior_size, mines + safe)
    }

    /// The chance that each of some distinct unknown cells is a mine or not, as given.
    pub(super) fn chance_of(&self, cells: impl Iterator<Item = (usize, bool)>) -> f64 {
        let mut fixed: Vec<_> = cells.map(|(spot, mine)| (self.layer_of(spot), mine)).collect();
        fixed.sort_unstable();
        let (Some(&(first, _)), Some(&(last, _))) = (fixed.first(), fixed.last()) else {
            return 1.0;
        };
        let mut fixed = fixed.into_iter().peekable();
        let (mut reach, mut next) = (self.reach[self.diagram.span(first)].to_vec(), Vec::new());
        for layer in first..(last + 1).min(self.depth()) {
            let must = fixed.next_if(|&(at, _)| at == layer).map(|(_, mine)| mine);
            let [if_safe, if_mine] = [true, false].map(|not| f64::from(must != Some(not)));
            next.clear();
            next.resize(self.diagram.span(layer + 1).len(), 0.0);
            let nodes = self.diagram.layer(layer).iter().zip(&self.turn[self.diagram.span(layer)]);
            for ((&[safe, mine], turn), reach) in nodes.zip(&reach) {
                next[safe as usize] += if_safe * reach * (1.0 - turn);
                next[mine as usize] += if_mine * reach * turn;
            }
            std::mem::swap(&mut reach, &mut next);
        }
        let live = reach.iter().enumerate().skip(DEAD + 1);
        let (in_interior, mines) = (fixed.len(), fixed.filter(|&(_, mine)| mine).count());
        match in_interior {
            0 => live.map(|(_, reach)| reach).sum(),
            _ => live
                .map(|(end, reach)| reach * self.interior_chance(end, mines, in_interior - mines))
                .sum(),
        }
    }
}
