//! Blurred pictures of every pattern, to compare with a profile.
//!
//! A template runs from half a module before a pattern's first bar to half a module before the
//! next pattern's. Whatever the neighbours are, the colours of their nearest elements are fixed, so
//! their blur is known well enough to draw it in, and each character can be matched by itself.

use std::sync::OnceLock;

use super::kernel::{Kernel, REACH, darkening};
use super::numeric::{dot, quantile};
use crate::definitions::tables;
use crate::table::{Pattern, Table};

/// Samples to a module. A template is then never more than a sixth of a module out of place.
pub(super) const PER_MODULE: f32 = 3.0;
/// Modules of quiet zone in the templates of start and stop patterns.
pub(super) const LEAD: f32 = 2.5;
/// Patterns compared at once.
pub(super) const LANES: usize = 8;

/// The blurs, in modules, of the stock templates. Each is a fifth more than the last.
pub(super) const BLURS: [f32; 8] = [0.38, 0.46, 0.55, 0.66, 0.79, 0.95, 1.14, 1.33];
/// Their shapes: nearly a Gaussian, and nearly a disc.
const SHAPES: [f32; 2] = [0.1, 0.9];
const RATIOS: [f32; 3] = [2.0, 2.5, 3.0];
const GAPS: [f32; 3] = [1.0, 1.45, 1.9];

/// How a symbol was printed and blurred. Lengths are in modules.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub ratio: f32,
    pub gap: f32,
    pub spread: f32,
    pub blur: f32,
    pub shape: f32,
}

/// Up to [`LANES`] templates of one length, interleaved. 0 is paper and 1 is ink.
pub(super) struct Block {
    pub patterns: Vec<&'static Pattern>,
    pub length: usize,
    /// Padded with zeros to a multiple of four samples.
    pub samples: Vec<[f32; LANES]>,
    /// Each template's sum of squares; infinite in an unused lane.
    pub energy: [f32; LANES],
}

/// The templates of one symbology in one style.
pub(super) struct Bank {
    pub table: &'static Table,
    pub style: Style,
    /// For each of the table's sets.
    pub sets: Vec<Vec<Block>>,
    /// How dark the darkest point of a typical symbol is.
    pub peak: f32,
}

impl Bank {
    pub(super) fn new(table: &'static Table, style: Style) -> Self {
        let sets: Vec<_> = (0..table.sets.len()).map(|set| blocks(table, set, style)).collect();
        let peaks = sets[1].iter().flat_map(|block| {
            (0..block.patterns.len())
                .map(|lane| block.samples.iter().map(|row| row[lane]).fold(0.0, f32::max))
        });
        let peak = quantile(peaks, 0.85);
        Self { table, style, sets, peak }
    }

    pub(super) fn stop(&self) -> &[Block] {
        &self.sets[self.sets.len() - 1]
    }

    /// The banks of every modular table, or of every other at each ratio and gap, at one of [`BLURS`].
    /// They are made when first needed.
    pub(super) fn stock(modular: bool, blur: usize, disc: bool) -> &'static [Self] {
        static STOCK: [[[OnceLock<Vec<Bank>>; 2]; 2]; BLURS.len()] =
            [const { [const { [const { OnceLock::new() }; 2] }; 2] }; BLURS.len()];
        STOCK[blur][usize::from(modular)][usize::from(disc)].get_or_init(|| {
            let (blur, shape) = (BLURS[blur], SHAPES[usize::from(disc)]);
            let mut banks = Vec::new();
            for table in tables().filter(|table| table.modular == modular) {
                for &gap in if table.discrete && table.two_width { &GAPS[..] } else { &GAPS[..1] } {
                    let style = |&ratio| Style { ratio, gap, spread: 0.0, blur, shape };
                    let ratios = if modular { &RATIOS[1..2] } else { &RATIOS[..] };
                    banks.extend(ratios.iter().map(|ratio| Self::new(table, style(ratio))));
                }
            }
            banks
        })
    }
}

fn blocks(table: &'static Table, set: usize, style: Style) -> Vec<Block> {
    let places = table.fixed_places().unwrap_or(3);
    let place = (0..places).find(|&place| table.set_at(place, places) == set).unwrap_or(0);
    let (quiet, first) = ([place == 0, place + 1 == places], table.offset(place));
    let mut templates: Vec<_> =
        table.sets[set].iter().map(|it| (it, template(it, table, first, style, quiet))).collect();
    templates.sort_by_key(|template| template.1.len());
    let alike = templates.chunk_by(|a, b| a.1.len() == b.1.len());
    let block = |members: &[(&'static Pattern, Vec<f32>)]| {
        let length = members[0].1.len();
        let mut samples = vec![[0.0; LANES]; length.next_multiple_of(4)];
        let mut energy = [f32::INFINITY; LANES];
        for (lane, (_, template)) in members.iter().enumerate() {
            samples.iter_mut().zip(template).for_each(|(row, &value)| row[lane] = value);
            energy[lane] = dot(template, template);
        }
        Block { patterns: members.iter().map(|member| member.0).collect(), length, samples, energy }
    };
    alike.flat_map(|group| group.chunks(LANES)).map(block).collect()
}

/// One pattern that begins at element `first`, with a quiet zone or an average neighbour on each side.
fn template(
    pattern: &Pattern,
    table: &Table,
    first: usize,
    style: Style,
    quiet: [bool; 2],
) -> Vec<f32> {
    let usual = if table.modular { 1.7 } else { 1.0 + 0.3 * (style.ratio - 1.0) };
    let mut edges = Vec::with_capacity(16);
    if !quiet[0] {
        let before = if table.discrete { style.gap } else { usual };
        edges.extend([-before - usual, -before].into_iter().skip(first % 2));
    }
    let mut end = 0.0;
    edges.push(end);
    for element in &pattern.elements {
        end += element.modules(style.ratio, style.gap);
        edges.push(end);
    }
    if !quiet[1] {
        // The next bar begins here, or after a space.
        edges.extend([end + usual, end + 2.0 * usual].into_iter().take(2 - edges.len() % 2));
    }

    let from = if quiet[0] { -LEAD } else { -0.5 };
    let width = end + if quiet[1] { LEAD } else { -0.5 } - from;
    let (length, kernel) = ((width * PER_MODULE).round(), Kernel::get());
    let (step, mut darkness, mut passed) = (width / length, vec![0.0; length as usize], 0.0);
    let mut done = 0;
    // An edge is worked out only where it is felt. Beyond that it adds a constant.
    for (i, edge) in edges.into_iter().enumerate() {
        let (sign, reach) = (darkening(i), REACH * style.blur);
        let edge = edge - sign * style.spread / 2.0 - from;
        let [first, last] =
            [edge - reach, edge + reach].map(|at| ((at / step + 0.5) as usize).min(darkness.len()));
        for (j, level) in darkness.iter_mut().enumerate().take(last).skip(first) {
            *level +=
                sign * kernel.at(((j as f32 + 0.5) * step - edge) / style.blur, style.shape).value;
        }
        darkness[done..last.max(done)].iter_mut().for_each(|level| *level += passed);
        (done, passed) = (last.max(done), passed + sign);
    }
    darkness[done..].iter_mut().for_each(|level| *level += passed);
    darkness
}
