//! How firmly the grey levels hold a fitted word.
//!
//! The nearest things to a two-width symbol are those that exchange the widths of two elements that
//! lie close together; most other characters, and most things that are no character at all, differ
//! from it by such exchanges. Each exchange would alter the levels in a known way. Projecting what
//! the fit left unexplained on that change says how far the evidence leans towards it: 0 is not at
//! all, and 1 is entirely. Noise and faults of printing are spread over every direction, and so
//! hardly count, whereas a wrong character points one way. In a modular symbology the nearest things
//! are its own other characters, which [`Rivals`] measures.

use super::kernel::{Kernel, REACH, darkening};
use super::model::{Model, Samples};
use super::numeric::{dot, mean};
use super::rivals::Rivals;
use crate::table::{Element, Word};

/// How many elements apart an exchange may be: the length of the longest pattern.
const FARTHEST: usize = 9;
/// Modules over which the unexplained part is averaged to find its worst stretch: about a character.
const STRETCH: f32 = 8.0;

/// The share of the faintest exchange under which an error settles the matter. With little noise
/// the right word scores about 0.02, and wrong ones from 0.6 up.
const DECISIVE: f32 = 0.15;

/// The evidence on one fitted word.
#[derive(Clone, Debug)]
pub(super) struct Margin {
    /// The furthest that the levels lean towards any exchange.
    pub lean: f32,
    /// The error over the symbol's worst stretch, as a share of what the faintest exchange would do.
    pub worst: f32,
    /// In a modular symbology, the same on average.
    pub usual: f32,
    /// In a modular symbology, the same at its worst guard pattern.
    pub guard: f32,
    /// In a modular symbology, the nearest other word that passes the checks, and the lean to it.
    pub rival: Option<(Word, f32)>,
}

impl Margin {
    pub(super) fn of_rivals(rivals: &Rivals) -> Self {
        let errors = || rivals.unexplained.iter().copied();
        let usual = mean(errors().map(|it| it * it)).sqrt();
        let rival = (usual < 1.0).then(|| rivals.nearest_verified()).flatten();
        Self {
            lean: rivals.lean(),
            worst: errors().fold(0.0, f32::max),
            usual,
            guard: rivals.guard,
            rival,
        }
    }

    pub(super) fn of(model: &Model, samples: &Samples) -> Self {
        if model.word.table.modular {
            return Self::of_rivals(&Rivals::of(model, samples));
        }
        let (seen, expected) = (model.seen(samples), model.expected(samples));
        let left: Vec<f32> =
            seen.iter().zip(expected).map(|(seen, expected)| seen - expected).collect();
        let spacing = (samples.at[left.len() - 1] - samples.at[0]) / left.len() as f32;
        let stretch = ((STRETCH * model.module() / spacing) as usize).clamp(1, left.len());
        let stretches = left.windows(stretch).step_by(stretch.div_ceil(8));
        let worst = stretches.map(|errors| dot(errors, errors)).fold(0.0, f32::max);

        let (mut lean, mut faintest) = (0f32, f32::INFINITY);
        for_each_exchange(model, samples, |first, change| {
            let energy = dot(change, change).max(f32::MIN_POSITIVE);
            lean = lean.max(dot(change, &left[first..]) / energy);
            faintest = faintest.min(energy);
        });
        let worst = (worst / faintest).sqrt();
        Self { lean, worst, usual: worst, guard: worst, rival: None }
    }

    /// Whether so little is left unexplained that no other word could explain as much.
    pub(super) fn is_decisive(&self) -> bool {
        self.worst < DECISIVE
    }
}

/// Gives `visit` the change in coverage that each exchange would make, and the sample it starts at.
fn for_each_exchange(model: &Model, samples: &Samples, mut visit: impl FnMut(usize, &[f32])) {
    let (style, edges, kernel) = (model.style(), model.edges(), Kernel::get());
    let (elements, blur) = (model.word.elements().collect::<Vec<_>>(), style.blur * model.module());
    let near = |from: f32, to: f32| {
        let index = |limit: f32| samples.at.partition_point(|&at| at < limit);
        index(from - REACH * blur)..index(to + REACH * blur)
    };
    let (mut change, mut passed) = (vec![0.0; samples.at.len()], 0.0);
    for (first, &element) in elements.iter().enumerate() {
        // Giving `first` the other width moves every edge up to the element that pays for it.
        let module = model.position(passed + 0.5) - model.position(passed - 0.5);
        passed += element.modules(style.ratio, style.gap);
        let shift = match element {
            Element::Narrow => (style.ratio - 1.0) * module,
            Element::Gap => continue,
            _ => (1.0 - style.ratio) * module,
        };
        let mut touched = near(edges[first], edges[first]);
        for last in (first + 1..elements.len()).take(FARTHEST) {
            let (old, new) = (edges[last], edges[last] + shift);
            let range = near(old.min(new), old.max(new));
            touched = touched.start.min(range.start)..touched.end.max(range.end);
            for i in range {
                let past = |edge: f32| kernel.at((samples.at[i] - edge) / blur, style.shape).value;
                change[i] += darkening(last) * (past(new) - past(old));
            }
            if elements[last].is_wide() != element.is_wide() && elements[last] != Element::Gap {
                visit(touched.start, &change[touched.clone()]);
            }
        }
        change[touched].fill(0.0);
    }
}
