//! How firmly the grey levels hold a fitted word.
//!
//! The nearest things to a two-width symbol are those that exchange the widths of two elements that
//! lie close together; most other characters, and most things that are no character at all, differ
//! from it by such exchanges. Each exchange would alter the levels in a known way. Projecting what
//! the fit left unexplained on that change says how far the evidence leans towards it: 0 is not at
//! all, and 1 is entirely. Noise and faults of printing are spread over every direction, and so
//! hardly count, whereas a wrong character points one way.

use super::kernel::{Kernel, REACH};
use super::model::{Model, Samples, darkening};
use super::numeric::dot;
use crate::symbology::Element;

/// How many elements apart an exchange may be: the length of the longest pattern.
const FARTHEST: usize = 9;
/// Modules over which the unexplained part is averaged to find its worst stretch: about a character.
const STRETCH: f32 = 8.0;

/// The share of the faintest exchange under which an error settles the matter. With little noise
/// the right word scores about 0.02, and wrong ones from 0.6 up.
const DECISIVE: f32 = 0.15;

/// The evidence on one fitted word. Errors are shares of the depth of ink.
#[derive(Clone, Copy, Debug)]
pub(super) struct Margin {
    /// The furthest that the levels lean towards any exchange.
    pub lean: f32,
    /// The root mean square error over the symbol's worst stretch.
    pub worst: f32,
    /// The root mean square change that the least visible exchange makes to a stretch.
    pub faintest: f32,
}

impl Margin {
    pub(super) fn of(model: &Model, samples: &Samples) -> Self {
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
        let [worst, faintest] = [worst, faintest].map(|sum| (sum / stretch as f32).sqrt());
        Self { lean, worst, faintest }
    }

    /// Whether so little is left unexplained that no other word could explain as much.
    pub(super) fn is_decisive(&self) -> bool {
        self.worst < DECISIVE * self.faintest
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
            Element::Wide => (1.0 - style.ratio) * module,
            Element::Gap => continue,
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
            if elements[last] != element && elements[last] != Element::Gap {
                visit(touched.start, &change[touched.clone()]);
            }
        }
        change[touched].fill(0.0);
    }
}
