//! Blurred pictures of every pattern, to compare with a profile.
//!
//! A template runs from half a module before a pattern's first bar to half a module before the
//! next pattern's. Whatever the neighbours are, a space lies just before and a bar just after, so
//! their blur is known well enough to draw it in, and each character can be matched by itself.

use std::sync::OnceLock;

use super::kernel::Kernel;
use super::numeric::{dot, quantile};
use crate::symbology::{Pattern, Symbology};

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
    pub symbology: Symbology,
    pub style: Style,
    pub start: Vec<Block>,
    pub body: Vec<Block>,
    pub stop: Vec<Block>,
    /// How dark the darkest point of a typical symbol is.
    pub peak: f32,
}

impl Bank {
    pub(super) fn new(symbology: Symbology, style: Style) -> Self {
        let table = symbology.table();
        let body = blocks(&table.body, table.discrete, style, [false, false]);
        let peaks = body.iter().flat_map(|block| {
            (0..block.patterns.len())
                .map(|lane| block.samples.iter().map(|row| row[lane]).fold(0.0, f32::max))
        });
        let peak = quantile(peaks, 0.85);
        let (start, stop) = (
            blocks(&table.start, table.discrete, style, [true, false]),
            blocks(&table.stop, table.discrete, style, [false, true]),
        );
        Self { symbology, style, start, body, stop, peak }
    }

    /// The banks of every symbology, ratio and gap at one of [`BLURS`], made when first needed.
    pub(super) fn stock(blur: usize, disc: bool) -> &'static [Self] {
        static STOCK: [[OnceLock<Vec<Bank>>; 2]; BLURS.len()] =
            [const { [const { OnceLock::new() }; 2] }; BLURS.len()];
        STOCK[blur][usize::from(disc)].get_or_init(|| {
            let (blur, shape) = (BLURS[blur], SHAPES[usize::from(disc)]);
            let mut banks = Vec::new();
            for &symbology in Symbology::ALL {
                for &gap in if symbology.table().discrete { &GAPS[..] } else { &GAPS[..1] } {
                    let style = |ratio| Style { ratio, gap, spread: 0.0, blur, shape };
                    banks.extend(RATIOS.map(|ratio| Self::new(symbology, style(ratio))));
                }
            }
            banks
        })
    }
}

fn blocks(
    patterns: &'static [Pattern],
    discrete: bool,
    style: Style,
    quiet: [bool; 2],
) -> Vec<Block> {
    let mut templates: Vec<_> =
        patterns.iter().map(|it| (it, template(it, discrete, style, quiet))).collect();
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

/// One pattern, with a quiet zone or an average neighbour on each side.
fn template(pattern: &Pattern, discrete: bool, style: Style, quiet: [bool; 2]) -> Vec<f32> {
    let usual = 1.0 + 0.3 * (style.ratio - 1.0);
    let mut edges = Vec::with_capacity(16);
    if !quiet[0] {
        let space = if discrete { style.gap } else { usual };
        edges.extend([-space - usual, -space]);
    }
    let mut end = 0.0;
    edges.push(end);
    for element in &pattern.elements {
        end += element.modules(style.ratio, style.gap);
        edges.push(end);
    }
    if !quiet[1] {
        edges.push(end + usual);
    }

    let from = if quiet[0] { -LEAD } else { -0.5 };
    let width = end + if quiet[1] { LEAD } else { -0.5 } - from;
    let (length, kernel) = ((width * PER_MODULE).round(), Kernel::get());
    let darkness = |i: usize| {
        let at = from + (i as f32 + 0.5) * width / length;
        let past = |edge: f32| kernel.at((at - edge) / style.blur, style.shape).value;
        let bar =
            |bar: &[f32]| past(bar[0] - style.spread / 2.0) - past(bar[1] + style.spread / 2.0);
        edges.chunks_exact(2).map(bar).sum()
    };
    (0..length as usize).map(darkness).collect()
}
