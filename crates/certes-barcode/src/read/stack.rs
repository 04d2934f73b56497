//! Parts labels that are printed one above another.
//!
//! Neighbours in a run of serial numbers share most of their bars, so following bars can run on from
//! one label into the next, and averaging along them then spells a value that neither has. Within one
//! symbol, though, every row is alike. So the rows are compared: a *cut* is where, in some column,
//! the rows above differ from those below, both near and a little further off. A speck or a scratch
//! fails the second test, and uneven light the first. The barred stretches between cuts are *layers*.

use std::ops::Range;

use super::frame::Frame;
use super::numeric::{Linear, quantile};

/// Rows are averaged in runs of this many, of which two on each side of a cut are compared.
const RUN: usize = 3;
/// The rows on each side of a cut that it disturbs.
const SPILL: usize = 2;
/// The columns are judged in this many groups, so that a cut may slope.
const GROUPS: usize = 8;
/// The least change that is a cut: as a share of the contrast, and as a multiple of the usual one.
const MIN_CHANGE: [f32; 2] = [0.3, 2.4];
/// The most that a cut slopes against the bars' normal, as under perspective.
const MAX_SLOPE: f32 = 0.4;
/// The most rows compared at once: several hundred labels.
const MAX_ROWS: usize = 20_000;

/// A frame's rows at even heights, compared with one another.
struct Rows {
    /// From a row's number to its `v`.
    heights: Linear,
    /// The `u` of the middle of each group of columns.
    groups: [f32; GROUPS],
    /// For each row and group: whether a cut passes, and whether there are bars.
    cut: Vec<[bool; GROUPS]>,
    barred: Vec<[bool; GROUPS]>,
}

/// The labels in and around `frame`, if it lies over at least `fewest`. `whole` is the frame that it was
/// fitted from, all of whose height is divided.
pub(super) fn layers<'a>(
    frame: &Frame<'a>,
    whole: &Frame<'a>,
    fewest: usize,
) -> Option<Vec<Frame<'a>>> {
    let own = frame.extent();
    let over_own = |layers: &[[Linear; 2]]| {
        let middle = (frame.range[0] + frame.range[1]) / 2.0;
        let shared = |[top, bottom]: &[Linear; 2]| {
            bottom.at(middle).min(own[1]) - top.at(middle).max(own[0])
        };
        layers.iter().filter(|layer| shared(layer) > frame.element()).count()
    };
    if over_own(&Rows::new(frame, own)?.layers(frame).0) < fewest {
        return None;
    }
    let mut extent = [own[0].min(whole.extent()[0]), own[1].max(whole.extent()[1])];
    loop {
        // A label that runs past the rows compared would be found again from its other part.
        let (layers, open) = Rows::new(frame, extent)?.layers(frame);
        let growth = (own[1] - own[0]).max((extent[1] - extent[0]) / 4.0);
        if open == [false; 2] || extent[1] - extent[0] > MAX_ROWS as f32 * Rows::stride(frame) {
            return (over_own(&layers) >= fewest)
                .then(|| layers.into_iter().map(|it| frame.confined(it)).collect());
        }
        extent = [extent[0] - growth * f32::from(open[0]), extent[1] + growth * f32::from(open[1])];
    }
}

impl Rows {
    /// The distance between rows: about three quarters of a module.
    fn stride(frame: &Frame<'_>) -> f32 {
        (frame.element() / 2.0).max(1.0)
    }

    fn new(frame: &Frame<'_>, [top, bottom]: [f32; 2]) -> Option<Self> {
        let (stride, length) = (Self::stride(frame), frame.range[1] - frame.range[0]);
        let each = ((length / (frame.element() / 2.2).max(1.0)) as usize / GROUPS).max(2);
        let (columns, pad) = (each * GROUPS, 2 * RUN + SPILL);
        let count = (((bottom - top) / stride) as usize).min(MAX_ROWS) + 2 * pad;
        let heights = Linear { offset: top - pad as f32 * stride, slope: stride };
        let mut levels = vec![0.0; count * columns];
        let rows = levels.chunks_exact_mut(columns).enumerate();
        let inside: Vec<bool> = rows.map(|(i, row)| frame.row(heights.at(i as f32), row)).collect();
        // Each row becomes the sum of the run that it begins.
        for i in 0..(count + 1 - RUN) * columns {
            levels[i] += levels[i + columns] + levels[i + 2 * columns];
        }

        let run = |first: usize, group: usize| &levels[first * columns + group * each..][..each];
        let (mut changes, mut spreads) = (vec![[0.0; GROUPS]; count], vec![[0.0; GROUPS]; count]);
        for row in (2 * RUN..count - 2 * RUN).filter(|&row| inside[row]) {
            for group in 0..GROUPS {
                let [far, near, next, beyond] =
                    [row - 2 * RUN, row - RUN, row + 1, row + 1 + RUN].map(|it| run(it, group));
                let change = |i: usize| (near[i] - next[i]).abs().min((far[i] - beyond[i]).abs());
                changes[row][group] = (0..each).map(change).fold(0.0, greater);
                let own = run(row - 1, group).iter().copied();
                spreads[row][group] =
                    own.clone().fold(0.0, greater) + own.map(|it| -it).fold(f32::MIN, greater);
            }
        }
        let measured = |all: &[[f32; GROUPS]], share| {
            quantile(all.as_flattened().iter().copied().step_by(3).filter(|&it| it > 0.0), share)
        };
        let contrast = measured(&spreads, 0.8);
        // In a clean picture most changes are exactly nothing.
        let usual =
            quantile(changes[pad..count - pad].as_flattened().iter().copied().step_by(3), 0.35);
        let least = (MIN_CHANGE[0] * contrast).max(MIN_CHANGE[1] * usual);
        (contrast > 0.0).then(|| Self {
            heights,
            groups: std::array::from_fn(|i| {
                frame.range[0] + length * (i as f32 + 0.5) / GROUPS as f32
            }),
            cut: changes.iter().map(|row| row.map(|it| it > least)).collect(),
            barred: spreads.iter().map(|row| row.map(|it| it > 0.3 * contrast)).collect(),
        })
    }

    /// How many groups have `marks` on the line through `row` that drops by `drops` at each.
    fn count(marks: &[[bool; GROUPS]], row: usize, drops: &[isize; GROUPS]) -> usize {
        let marked = |&group: &usize| {
            marks.get(row.wrapping_add_signed(drops[group])).is_some_and(|it| it[group])
        };
        (0..GROUPS).filter(marked).count()
    }

    /// The top and bottom of each layer, and whether the first and the last may go on further.
    fn layers(&self, frame: &Frame<'_>) -> (Vec<[Linear; 2]>, [bool; 2]) {
        let (count, middle) = (self.cut.len(), (frame.range[0] + frame.range[1]) / 2.0);
        let drops = |slope: f32| {
            self.groups.map(|u| ((u - middle) * slope / self.heights.slope).round() as isize)
        };
        // Cuts are parallel, so at their slope they fall together into the fewest rows.
        let step = 1.5 * self.heights.slope / (self.groups[GROUPS - 1] - middle);
        let slopes = (0..=(MAX_SLOPE / step).min(24.0) as usize)
            .rev()
            .flat_map(|i| [1.0, -1.0].map(|it| it * step * i as f32));
        let sharpness = |&slope: &f32| -> usize {
            let drops = drops(slope);
            (0..count).map(|row| Self::count(&self.cut, row, &drops).pow(2)).sum()
        };
        let slope = slopes.max_by_key(sharpness).unwrap_or(0.0);

        let drops = drops(slope);
        let steady = |row: usize| {
            Self::count(&self.cut, row, &drops) == 0
                && 8 * Self::count(&self.barred, row, &drops) >= 5 * GROUPS
        };
        let mut runs: Vec<Range<usize>> = Vec::new();
        for row in (0..count).filter(|&row| steady(row)) {
            match runs.last_mut() {
                Some(run) if run.end == row => run.end += 1,
                _ => runs.push(row..row + 1),
            }
        }
        let is_open =
            |run: Option<&Range<usize>>, row: usize| run.is_some_and(|run| run.contains(&row));
        let open = [is_open(runs.first(), 2 * RUN), is_open(runs.last(), count - 2 * RUN - 1)];
        let side = |row: f32| Linear { offset: self.heights.at(row) - slope * middle, slope };
        let spill = SPILL as f32;
        let layer = |run: &Range<usize>| {
            [side(run.start as f32 - spill), side(run.end as f32 - 1.0 + spill)]
        };
        (runs.iter().filter(|run| run.len() > RUN).map(layer).collect(), open)
    }
}

/// Like `f32::max`, but one instruction.
fn greater(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}
