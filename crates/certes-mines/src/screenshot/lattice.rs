//! Finds evenly spaced lines among a picture's edges, and the block of cells that they enclose.
//!
//! Along each axis a comb of every pitch and phase is laid over the profile of the edges. A cell
//! scores by the weaker of its two borders, so one long frame counts for nothing and half the true
//! pitch scores nothing. The best run of cells on one axis then confines the search on the other.

use std::ops::Range;

use certes_vision::NormalEquations;

use super::edges::Edges;

/// Digits in smaller cells cannot be read.
const MIN_PITCH: f32 = 9.0;
/// The fewest rows, and the fewest columns, of a board in a picture.
pub(super) const MIN_CELLS: i32 = 4;
/// The most, which bounds the work on a picture of graph paper.
pub(super) const MAX_CELLS: i32 = 120;
/// From one pitch to the next: thirty cells then drift by a twentieth of a cell either way.
const PITCH_STEP: f32 = 1.003;
/// How far from its line the border of a tile may lie, as a share of the pitch.
const BORDER: f32 = 0.13;
/// A pitch is followed up only if it scores this share of the best.
const WORTH_TRYING: f32 = 0.25;

/// Evenly spaced lines along one axis. Cell `i` lies between lines `i` and `i + 1`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lines {
    pub origin: f32,
    pub pitch: f32,
}

impl Lines {
    pub(super) fn at(self, line: f32) -> f32 {
        self.origin + line * self.pitch
    }
}

/// A cell of a lattice, as its column and row.
pub(super) type Place = [i32; 2];

/// A rectangle of the cells of a lattice.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub lines: [Lines; 2],
    pub cells: [Range<i32>; 2],
}

impl Block {
    /// Row by row.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let [columns, rows] = self.cells.clone();
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
    }

    pub(super) fn size(&self) -> [usize; 2] {
        self.cells.clone().map(|cells| cells.len())
    }

    /// The pixels that it covers on `axis`, with a margin of so many cells.
    pub(super) fn span(&self, axis: usize, margin: f32) -> Range<f32> {
        let (lines, cells) = (self.lines[axis], &self.cells[axis]);
        lines.at(cells.start as f32 - margin)..lines.at(cells.end as f32 + margin)
    }

    /// Whether the cell at `place` has an edge on its left (axis 0) or its top (axis 1).
    pub(super) fn has_border(&self, edges: &Edges, axis: usize, place: Place) -> bool {
        self.has_border_along(edges, axis, place, 0.28..0.72)
    }

    /// The same, for a part of that side.
    pub(super) fn has_border_along(
        &self,
        edges: &Edges,
        axis: usize,
        place: Place,
        part: Range<f32>,
    ) -> bool {
        let (line, along) = (place[axis] as f32, place[1 - axis] as f32);
        let [ours, other] = [self.lines[axis], self.lines[1 - axis]];
        edges.has_line(
            axis,
            ours.at(line - BORDER)..ours.at(line + BORDER),
            other.at(along + part.start)..other.at(along + part.end),
        )
    }

    /// Fits the lines to the edges within the block.
    pub(super) fn refine(&mut self, edges: &Edges) {
        for axis in 0..2 {
            let profile = edges.profile(axis, self.span(1 - axis, 0.0));
            let (lines, cells) = (&mut self.lines[axis], &self.cells[axis]);
            let middle = (cells.start + cells.end) as f32 / 2.0;
            for _ in 0..2 {
                let mut equations = NormalEquations::<2>::default();
                // The outer lines merge with the frame.
                for line in (cells.start + 1..cells.end).map(|line| line as f32) {
                    let near = lines.at(line - 0.2).ceil() as usize..=lines.at(line + 0.2) as usize;
                    let weights = near.filter_map(|at| {
                        Some((at as f32 - lines.at(line), profile.get(at)?.powi(2)))
                    });
                    let (moment, weight) = weights.fold((0.0, 0.0), |(m, w), (offset, weight)| {
                        (m + offset * weight, w + weight)
                    });
                    if weight > 0.0 {
                        let trust = weight.powf(0.125);
                        equations.add(&[trust, trust * (line - middle)], trust * moment / weight);
                    }
                }
                let [shift, stretch] = equations.solve();
                let stretch = stretch.clamp(-0.05 * lines.pitch, 0.05 * lines.pitch);
                *lines = Lines {
                    origin: lines.origin + shift - stretch * middle,
                    pitch: lines.pitch + stretch,
                };
            }
        }
    }
}

/// Blocks whose cells mostly have borders, those with the most first. Up to `trials` pitches are
/// followed up on each axis.
pub(super) fn candidates(edges: &Edges, trials: usize) -> Vec<Block> {
    let max_pitch = edges.size[0].min(edges.size[1]) as f32 / MIN_CELLS as f32;
    let mut found: Vec<(f32, Block)> = Vec::new();
    for axis in 0..2 {
        let mut combs =
            combs(&edges.profile(axis, 0.0..f32::MAX), MIN_PITCH..max_pitch, PITCH_STEP.powi(2));
        for _ in 0..trials {
            let Some(first) = best(&combs, |_| 1.0) else { break };
            let is_other = |comb: &Comb| (comb.lines.pitch / first.lines.pitch - 1.0).abs() > 0.05;
            combs.retain(|comb| is_other(comb) && comb.score > WORTH_TRYING * first.score);
            found.extend(follow(edges, axis, &first).and_then(|block| bordered(edges, block)));
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found.into_iter().map(|(_, block)| block).collect()
}

/// The best run of cells at one pitch.
#[derive(Clone)]
struct Comb {
    score: f32,
    lines: Lines,
    cells: Range<i32>,
}

fn best(combs: &[Comb], favour: impl Fn(f32) -> f32) -> Option<Comb> {
    let merit = |comb: &Comb| comb.score * favour(comb.lines.pitch);
    combs
        .iter()
        .filter(|comb| comb.score > 0.0)
        .max_by(|a, b| merit(a).total_cmp(&merit(b)))
        .cloned()
}

/// Finds lines across those of `first`, and then those of `first` again between the new ones.
fn follow(edges: &Edges, axis: usize, first: &Comb) -> Option<Block> {
    let across = |axis: usize, known: &Comb, pitches: Range<f32>| {
        let Comb { lines, cells, .. } = known;
        let profile = edges.profile(axis, lines.at(cells.start as f32)..lines.at(cells.end as f32));
        // Cells are square, unless the window was stretched.
        let favour = |pitch: f32| if (pitch / lines.pitch - 1.0).abs() < 0.03 { 1.0 } else { 0.6 };
        best(&combs(&profile, pitches, PITCH_STEP), favour)
    };
    let near = |ratio: f32| (first.lines.pitch / ratio).max(MIN_PITCH)..first.lines.pitch * ratio;
    let second = across(1 - axis, first, near(1.3))?;
    let mut pair = [across(axis, &second, near(1.04))?, second];
    pair.rotate_left(axis);
    let mut block =
        Block { lines: [pair[0].lines, pair[1].lines], cells: pair.map(|comb| comb.cells) };
    block.refine(edges);
    Some(block)
}

fn combs(profile: &[f32], pitches: Range<f32>, step: f32) -> Vec<Comb> {
    // Roots keep a few long lines from outweighing many short ones.
    let running = profile.iter().scan(0.0, |sum, weight| {
        *sum += weight.sqrt();
        Some(*sum)
    });
    let sums: Vec<f32> = [0.0].into_iter().chain(running).collect();
    let before = |at: f32| sums[((at + 1.0) as usize).min(profile.len())];
    let pitches = std::iter::successors(Some(pitches.start), |pitch| Some(pitch * step))
        .take_while(|&pitch| pitch < pitches.end);
    let comb = |pitch: f32| {
        let (reach, phases) = ((0.1 * pitch).max(1.5), pitch.min(16.0) as usize);
        let mut best = Comb { score: 0.0, lines: Lines { origin: 0.0, pitch }, cells: 0..0 };
        for phase in 0..phases {
            let lines = Lines { origin: pitch * (phase as f32 / phases as f32 - 0.1), pitch };
            let border = |at: f32| before(at + reach) - before(at - reach);
            let (mut run, mut start, mut left) = (0.0, 0, border(lines.origin));
            for cell in 0..(profile.len() as f32 / pitch) as i32 {
                let (from, to) = (lines.at(cell as f32), lines.at(cell as f32 + 1.0));
                let (right, inside) = (border(to), before(to - reach) - before(from + reach));
                let score = left.min(right) - 1.1 * inside * 2.0 * reach / (pitch - 2.0 * reach);
                (run, start) = if run > 0.0 { (run + score, start) } else { (score, cell) };
                if run > best.score && cell - start >= 2 {
                    best = Comb { score: run, lines, cells: start..cell + 1 };
                }
                left = right;
            }
        }
        best
    };
    pitches.map(comb).collect()
}

/// The rectangle in and around `block` in which cells with borders most outnumber those without.
fn bordered(edges: &Edges, mut block: Block) -> Option<(f32, Block)> {
    for (axis, cells) in block.cells.iter_mut().enumerate() {
        let Lines { origin, pitch } = block.lines[axis];
        let first = (-origin / pitch - 0.15).ceil() as i32;
        let end = ((edges.size[axis] as f32 - origin) / pitch + 0.15) as i32;
        let start = first.max(cells.start - 8);
        *cells = start..end.min(cells.end + 8).min(start + MAX_CELLS + 16);
    }
    let score = |[x, y]: Place| {
        let sides = [(0, [x, y]), (0, [x + 1, y]), (1, [x, y]), (1, [x, y + 1])];
        sides.into_iter().filter(|&(axis, place)| block.has_border(edges, axis, place)).count()
            as f32
            - 2.6
    };
    let (scores, [width, height]): (Vec<f32>, _) =
        (block.places().map(score).collect(), block.size());
    let mut best = (0.0, [0..0, 0..0]);
    for top in 0..height {
        let mut columns = vec![0.0; width];
        for bottom in top..height {
            let (mut run, mut left) = (0.0, 0);
            for (right, column) in columns.iter_mut().enumerate() {
                *column += scores[bottom * width + right];
                (run, left) = if run > 0.0 { (run + *column, left) } else { (*column, right) };
                if run > best.0 && right > left && bottom > top {
                    best = (run, [left..right + 1, top..bottom + 1]);
                }
            }
        }
    }
    for (cells, part) in block.cells.iter_mut().zip(best.1) {
        *cells = cells.start + part.start as i32..cells.start + part.end as i32;
    }
    (best.0 > 0.0).then_some((best.0, block))
}
