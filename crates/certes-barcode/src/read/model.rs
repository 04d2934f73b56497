//! The grey levels that a word would give, and their least-squares fit to those seen.
//!
//! The word's edges are laid out in modules, bent by a polynomial (perspective, a curved label),
//! moved by spreading ink and blurred. The coverage that results passes through a curve (the
//! camera's gamma) and takes its darkness from paper and ink that vary slowly (shadow, glare).
//! Levenberg-Marquardt fits all of that at once. Each parameter that a flat, evenly lit label would
//! not need is pulled towards zero, the harder the worse the fit is, so that freedom cannot make a
//! wrong word look right.

use fearless_simd::{Level, dispatch};

use certes_vision::NormalEquations;

use super::kernel::{Kernel, REACH, darkening};
use super::numeric::{dot, legendre};
use super::templates::Style;
use crate::table::Word;

// Where each parameter is kept. The first eight move edges, and the whole is padded to a multiple
// of eight, for the vector instructions.
const WARP: usize = 0;
const RATIO: usize = 5;
const GAP: usize = 6;
const SPREAD: usize = 7;
const BLUR: usize = 8;
const SHAPE: usize = 9;
const CURVE: usize = 10;
const PAPER: usize = 12;
const DEPTH: usize = 18;
const COUNT: usize = 24;
const WARPS: usize = RATIO - WARP;
const LIGHTS: usize = DEPTH - PAPER;

/// The blur, in modules, past which narrow elements vanish and so no longer pin down fine detail.
pub(super) const HEAVY: f32 = 0.72;

/// Levels of light at rising positions, scaled so that paper is near 1 and ink below it.
pub(super) struct Samples {
    pub at: Vec<f32>,
    pub light: Vec<f32>,
}

impl Samples {
    /// `values`, one for each sample, at a position; 0 beyond the samples.
    pub(super) fn look_up(&self, values: &[f32], at: f32) -> f32 {
        match self.at.partition_point(|&own| own <= at) {
            next if next == 0 || next == values.len() => 0.0,
            next => {
                let share = (at - self.at[next - 1]) / (self.at[next] - self.at[next - 1]);
                values[next - 1] + share * (values[next] - values[next - 1])
            }
        }
    }
}

/// A word with everything that decides how it looks.
#[derive(Clone)]
pub(super) struct Model {
    pub word: Word,
    values: [f32; COUNT],
    /// For each edge, the narrow elements, wide elements and gaps before it.
    before: Vec<[f32; 3]>,
    /// The mean squared error in the light, once fitted.
    pub error: f32,
}

/// The light at one sample. More coverage `c` would change it by `c * (slope + bend * c)`.
pub(super) struct Response {
    /// The light seen, less the model's.
    pub left: f32,
    pub slope: f32,
    pub bend: f32,
}

/// The model at one sample, with its derivative by each parameter.
#[derive(Clone, Copy)]
struct Row {
    level: f32,
    by: [f32; COUNT],
}

impl Model {
    /// A first model, whose edges pass near `anchors`: pairs of an edge's index and its position.
    pub(super) fn through(word: Word, style: Style, depth: f32, anchors: &[(usize, f32)]) -> Self {
        let before = Self::tally(&word);
        let mut values = [0.0; COUNT];
        (values[RATIO], values[GAP], values[SPREAD]) = (style.ratio, style.gap, style.spread);
        (values[SHAPE], values[PAPER], values[DEPTH]) = (style.shape, 1.0, depth);
        let mut model = Self { word, values, before, error: f32::INFINITY };

        let mut normal = NormalEquations::<WARPS>::default();
        for &(edge, position) in anchors {
            normal.add(&legendre(model.share(edge)), position);
        }
        let stiffness = if style.blur > HEAVY { [0.5, 1e4, 1e4] } else { [0.01, 0.05, 0.2] };
        (2..WARPS).for_each(|degree| normal.pull(degree, 0.0, stiffness[degree - 2]));
        model.values[WARP..RATIO].copy_from_slice(&normal.solve());
        model.values[BLUR] = style.blur * model.module();
        model
    }

    fn tally(word: &Word) -> Vec<[f32; 3]> {
        let passed = word.elements().scan([0.0; 3], |passed, element| {
            passed.iter_mut().zip(element.parts()).for_each(|(sum, part)| *sum += f32::from(part));
            Some(*passed)
        });
        std::iter::once([0.0; 3]).chain(passed).collect()
    }

    /// The same look for another word of the same length in modules.
    pub(super) fn with_word(&self, word: Word) -> Self {
        Self { before: Self::tally(&word), word, values: self.values, error: f32::INFINITY }
    }

    /// Takes the light, and the camera's curve, from a fit of another word to the same samples.
    pub(super) fn lit_as(mut self, other: &Self) -> Self {
        self.values[CURVE..].copy_from_slice(&other.values[CURVE..]);
        self
    }

    fn modules_before(&self, edge: usize) -> f32 {
        dot(&self.before[edge], &[1.0, self.values[RATIO], self.values[GAP]])
    }

    /// The symbol's length in modules.
    pub(super) fn modules(&self) -> f32 {
        self.modules_before(self.before.len() - 1)
    }

    /// How far along the symbol an edge is, from -1 to 1.
    fn share(&self, edge: usize) -> f32 {
        2.0 * self.modules_before(edge) / self.modules() - 1.0
    }

    /// The position of the point so many modules from the symbol's start.
    pub(super) fn position(&self, modules: f32) -> f32 {
        dot(&self.values[WARP..RATIO], &legendre::<WARPS>(2.0 * modules / self.modules() - 1.0))
    }

    /// The mean length of a module.
    pub(super) fn module(&self) -> f32 {
        2.0 * (self.values[WARP + 1] + self.values[WARP + 3]) / self.modules()
    }

    pub(super) fn style(&self) -> Style {
        let [ratio, gap, spread, blur, shape] =
            [RATIO, GAP, SPREAD, BLUR, SHAPE].map(|i| self.values[i]);
        Style { ratio, gap, spread, blur: blur / self.module(), shape }
    }

    /// Where each edge lies.
    pub(super) fn edges(&self) -> Vec<f32> {
        let outwards = self.values[SPREAD] * self.module() / 2.0;
        let edge = |i| self.position(self.modules_before(i)) - darkening(i) * outwards;
        (0..self.before.len()).map(edge).collect()
    }

    /// The polynomials in which light varies, at a position. They level off beyond the symbol.
    fn lights(&self, at: f32) -> [f32; LIGHTS] {
        legendre(((at - self.values[WARP]) / self.values[WARP + 1]).clamp(-1.05, 1.05))
    }

    fn paper_and_depth(&self, lights: &[f32; LIGHTS]) -> (f32, f32) {
        (dot(&self.values[PAPER..DEPTH], lights), dot(&self.values[DEPTH..], lights))
    }

    /// The depth of ink at a position, as a share of its mean depth.
    pub(super) fn strength(&self, at: f32) -> f32 {
        self.paper_and_depth(&self.lights(at)).1 / self.values[DEPTH]
    }

    /// The coverage by ink, 0 to 1, that each sample shows under this model's light and curve.
    pub(super) fn seen(&self, samples: &Samples) -> Vec<f32> {
        let curve = self.values[CURVE];
        let coverage = |(&at, &light): (&f32, &f32)| {
            let (paper, depth) = self.paper_and_depth(&self.lights(at));
            let dark = (paper - light) / depth.max(1e-3);
            let within = dark.clamp(0.0, 1.0);
            let root = ((1.0 + curve).powi(2) - 4.0 * curve * within).sqrt();
            2.0 * within / (1.0 + curve + root) + dark - within
        };
        samples.at.iter().zip(&samples.light).map(coverage).collect()
    }

    /// The coverage by ink that the model expects at each sample.
    pub(super) fn expected(&self, samples: &Samples) -> Vec<f32> {
        let mut rows = Vec::new();
        self.cover(samples, &mut rows);
        rows.iter().map(|row| row.level).collect()
    }

    /// What the fit leaves at each sample, and what more ink would do there.
    pub(super) fn responses(&self, samples: &Samples) -> Vec<Response> {
        let curve = self.values[CURVE];
        let response = |((cover, &at), light): ((f32, &f32), &f32)| {
            let (paper, depth) = self.paper_and_depth(&self.lights(at));
            Response {
                left: light - paper + depth * (cover + curve * cover * (1.0 - cover)),
                slope: -depth * (1.0 + curve * (1.0 - 2.0 * cover)),
                bend: depth * curve,
            }
        };
        self.expected(samples)
            .into_iter()
            .zip(&samples.at)
            .zip(&samples.light)
            .map(response)
            .collect()
    }

    /// Sets each row to the coverage, with its derivatives by the parameters up to the shape.
    #[inline(always)]
    fn cover(&self, samples: &Samples, rows: &mut Vec<Row>) {
        rows.clear();
        rows.resize(samples.at.len(), Row { level: 0.0, by: [0.0; COUNT] });
        let (kernel, blur, module) = (Kernel::get(), self.values[BLUR], self.module());
        let (all, shape, sharpness) =
            (self.before[self.before.len() - 1], self.values[SHAPE], 1.0 / blur);
        // Samples before `first` are done with: every later edge is too far ahead of them.
        let mut first = 0;
        let mut ended = vec![0.0; rows.len() + 1];
        for (i, edge) in self.edges().into_iter().enumerate() {
            let (sign, share) = (darkening(i), self.share(i));
            let mut moves = [0.0; BLUR];
            moves[..WARPS].copy_from_slice(&legendre::<WARPS>(share));
            for (value, element) in [(RATIO, 1), (GAP, 2)] {
                moves[value] =
                    module * (self.before[i][element] - all[element] * (share + 1.0) / 2.0);
            }
            moves[SPREAD] = -sign * module / 2.0;

            first += samples.at[first..].iter().take_while(|&&at| at < edge - REACH * blur).count();
            let mut end = first;
            for (row, &at) in rows[first..].iter_mut().zip(&samples.at[first..]) {
                let z = (at - edge) * sharpness;
                if z > REACH {
                    break;
                }
                let response = kernel.at(z, shape);
                let pull = -sign * response.slope * sharpness;
                row.level += sign * response.value;
                row.by[..BLUR].iter_mut().zip(moves).for_each(|(by, moves)| *by += pull * moves);
                row.by[BLUR] += pull * z;
                row.by[SHAPE] += sign * response.by_shape;
                end += 1;
            }
            ended[end] += sign;
        }
        let mut passed = 0.0;
        for (row, ended) in rows.iter_mut().zip(ended) {
            passed += ended;
            row.level += passed;
        }
    }

    /// Sets each row to the light, with all its derivatives, and gives the sum of squared errors.
    #[inline(always)]
    fn render(&self, samples: &Samples, rows: &mut Vec<Row>) -> f32 {
        self.cover(samples, rows);
        let (curve, mut sum) = (self.values[CURVE], 0.0);
        for ((row, &at), light) in rows.iter_mut().zip(&samples.at).zip(&samples.light) {
            let (lights, cover) = (self.lights(at), row.level);
            let (paper, depth) = self.paper_and_depth(&lights);
            let dark = cover + curve * cover * (1.0 - cover);
            let by_cover = -depth * (1.0 + curve * (1.0 - 2.0 * cover));
            row.by[..CURVE].iter_mut().for_each(|by| *by *= by_cover);
            row.by[CURVE] = -depth * cover * (1.0 - cover);
            row.by[PAPER..DEPTH].copy_from_slice(&lights);
            row.by[DEPTH..].copy_from_slice(&lights.map(|light| -light * dark));
            row.level = paper - depth * dark;
            sum += (light - row.level).powi(2);
        }
        sum
    }

    /// For each parameter its usual value, and the weight of that wish for each unit of error.
    fn priors(&self, samples: &Samples) -> [(f32, f32); COUNT] {
        let (module, half, depth) = (self.module(), self.values[WARP + 1], self.values[DEPTH]);
        let fine = if self.style().blur > HEAVY { 0.1 } else { 1.0 };
        // Errors are alike over about two blurs, so that many samples count as one witness.
        let spacing = 2.0 * half / samples.at.len() as f32;
        let alike = (2.5 * self.values[BLUR] / spacing).max(1.0);
        let within = |usual: f32, deviation: f32| (usual, alike / deviation.powi(2));
        let mut priors = [(0.0, 0.0); COUNT];
        priors[WARP + 2] = within(0.0, 0.02 * half);
        priors[WARP + 3] = within(0.0, 0.01 * fine * half);
        priors[WARP + 4] = within(0.0, fine * 0.3 * module);
        priors[RATIO] = within(2.5, 0.5);
        priors[GAP] = within(1.2, 0.6);
        priors[SPREAD] = within(0.0, 0.1 + 0.2 * fine);
        priors[SHAPE] = within(0.3, 0.4);
        priors[CURVE] = within(0.0, 0.15);
        for degree in 1..LIGHTS {
            let deviation = depth * if degree == 1 { 0.1 } else { 0.15 * fine / degree as f32 };
            priors[PAPER + degree] = within(0.0, deviation);
            priors[DEPTH + degree] = within(0.0, deviation);
        }
        priors
    }

    /// The model moved by `step`, within what printers and cameras can do.
    fn moved(&self, step: [f32; COUNT]) -> Self {
        let (mut model, module) = (self.clone(), self.module());
        model.values.iter_mut().zip(step).for_each(|(value, step)| *value += step);
        let (half, widest) =
            (self.values[WARP + 1], if self.word.table.modular { 2.0 } else { 1.7 });
        for (value, low, high) in [
            (WARP + 1, 0.9 * half, 1.1 * half),
            (RATIO, 1.7, 3.6),
            (GAP, 0.6, 4.0),
            (SPREAD, -0.8, 0.8),
            (BLUR, 0.12 * module.abs(), widest * module.abs()),
            (SHAPE, -0.8, 1.3),
            (CURVE, -0.7, 0.7),
            (DEPTH, 0.01, 2.0),
        ] {
            model.values[value] = model.values[value].max(low).min(high);
        }
        model
    }

    /// The model after up to `rounds` steps towards the best fit to `samples`.
    pub(super) fn fitted(self, samples: &Samples, rounds: usize) -> Self {
        dispatch!(Level::new(), _ => self.descend(samples, rounds))
    }

    #[inline(always)]
    fn descend(mut self, samples: &Samples, rounds: usize) -> Self {
        let (mut rows, count, mut damping) = (Vec::new(), samples.at.len() as f32, 1e-3);
        let mut sum = self.render(samples, &mut rows);
        'rounds: for _ in 0..rounds {
            let mut normal = NormalEquations::<COUNT>::default();
            for (row, light) in rows.iter().zip(&samples.light) {
                normal.add(&row.by, light - row.level);
            }
            let (priors, variance) = (self.priors(samples), sum / count);
            for (i, (usual, weight)) in priors.into_iter().enumerate() {
                normal.pull(i, usual - self.values[i], weight * variance);
            }
            let penalty = |model: &Self| -> f32 {
                let terms = priors.iter().zip(model.values);
                terms
                    .map(|((usual, weight), value)| variance * weight * (value - usual).powi(2))
                    .sum()
            };
            let before = sum + penalty(&self);
            loop {
                let mut damped = normal.clone();
                (0..COUNT).for_each(|i| damped.pull(i, 0.0, damping * normal.weight(i)));
                let next = self.moved(damped.solve());
                let next_sum = next.render(samples, &mut rows);
                let after = next_sum + penalty(&next);
                if after < before {
                    (self, sum, damping) = (next, next_sum, damping / 5.0);
                    if after > 0.98 * before {
                        break 'rounds;
                    }
                    break;
                }
                damping = (damping * 20.0).max(1e-2);
                if damping > 5.0 {
                    break 'rounds;
                }
            }
        }
        self.error = sum / count;
        self
    }
}
