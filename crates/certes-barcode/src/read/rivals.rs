//! The words next to a fitted word of a modular symbology.
//!
//! There every pattern of a place is equally wide, so replacing one moves nothing else, and changes
//! the light in a way that the fit gives exactly. Changes at places that are not neighbours do not
//! overlap. The squared error of any word is therefore a sum of terms for single places and for
//! adjacent pairs, and the best word follows by dynamic programming. The same terms say how far the
//! levels lean towards each word that passes the checks, which are the only ones it could be misread as.

use super::kernel::{Kernel, REACH, darkening};
use super::model::{Model, Response, Samples};
use super::numeric::{dot, mean};
use crate::table::{Pattern, Word};

/// Replacements kept for each place, and in all for those tried three at a time.
const KEPT: usize = 5;
const IN_THREES: usize = 14;

/// Another pattern in one place.
struct Change {
    place: usize,
    pattern: &'static Pattern,
    /// What it does to the light, from the sample `first` on.
    first: usize,
    light: Vec<f32>,
    /// The products of that with what the fit left unexplained, and with itself.
    pull: f32,
    energy: f32,
}

impl Change {
    /// What it adds to the sum of squared errors.
    fn cost(&self) -> f32 {
        self.energy - 2.0 * self.pull
    }

    /// The product of two changes to the light.
    fn overlap(&self, other: &Self) -> f32 {
        let [early, late] = if self.first <= other.first { [self, other] } else { [other, self] };
        early.light.get(late.first - early.first..).map_or(0.0, |tail| dot(tail, &late.light))
    }
}

/// The likeliest changes to a word.
pub(super) struct Rivals {
    word: Word,
    /// For each place, the cheapest first.
    changes: Vec<Vec<Change>>,
    /// For each place that has a choice, the error left there as a share of its faintest change.
    pub unexplained: Vec<f32>,
    /// The most error left at a place that has no choice, as a share of the others' faintest changes.
    pub guard: f32,
}

impl Rivals {
    pub(super) fn of(model: &Model, samples: &Samples) -> Self {
        let (word, responses) = (&model.word, model.responses(samples));
        let left: Vec<f32> = responses.iter().map(|it| it.left).collect();
        let (style, module, kernel) = (model.style(), model.module(), Kernel::get());
        let (blur, outwards) = (style.blur * module, style.spread * module / 2.0);
        let index = |limit: f32| samples.at.partition_point(|&at| at < limit);
        let mut rivals =
            Self { word: word.clone(), changes: Vec::new(), unexplained: Vec::new(), guard: 0.0 };
        let (mut passed, mut guard_error, mut faintest_changes) = (0.0, 0f32, Vec::new());
        for (place, &own) in word.patterns.iter().enumerate() {
            let (start, width) = (passed, own.modules(0.0, 0.0));
            passed += width;
            let choices = word.table.choices(place, word.patterns.len());
            let reach = REACH * blur + outwards.abs();
            let first = index(model.position(start + 1.0) - reach);
            let count = index(model.position(passed - 1.0) + reach).saturating_sub(first);
            let errors = left
                .get(index(model.position(start))..index(model.position(passed)))
                .unwrap_or(&[]);
            if choices.len() == 1 || count == 0 {
                guard_error = guard_error.max(dot(errors, errors));
                rivals.changes.push(Vec::new());
                continue;
            }

            // The coverage that an edge adds, for each inner boundary of modules and each direction.
            let mut steps = Vec::with_capacity(2 * count * width as usize);
            for boundary in 1..width as usize {
                let at = model.position(start + boundary as f32);
                for sign in [1.0, -1.0] {
                    let past = |&own: &f32| {
                        kernel.at((own - at + sign * outwards) / blur, style.shape).value
                    };
                    steps.extend(samples.at[first..][..count].iter().map(|own| sign * past(own)));
                }
            }
            let add = |pattern: &Pattern, weight: f32, cover: &mut [f32]| {
                let mut boundary = 0;
                for (i, element) in
                    pattern.elements[..pattern.elements.len() - 1].iter().enumerate()
                {
                    boundary += element.parts()[0] as usize;
                    let lightens = darkening(word.table.offset(place) + i + 1) < 0.0;
                    let step = &steps[(2 * (boundary - 1) + usize::from(lightens)) * count..];
                    cover.iter_mut().zip(step).for_each(|(cover, step)| *cover += weight * step);
                }
            };
            let mut removed = vec![0.0; count];
            add(own, -1.0, &mut removed);
            let change = |pattern: &'static Pattern| {
                let mut light = removed.clone();
                add(pattern, 1.0, &mut light);
                for (it, Response { slope, bend, .. }) in light.iter_mut().zip(&responses[first..])
                {
                    *it *= slope + bend * *it;
                }
                let (pull, energy) = (dot(&light, &left[first..]), dot(&light, &light));
                Change { place, pattern, first, light, pull, energy: energy.max(f32::MIN_POSITIVE) }
            };
            let mut changes: Vec<_> =
                choices.iter().filter(|it| it.value != own.value).map(change).collect();

            let faintest = changes.iter().map(|it| it.energy).fold(f32::INFINITY, f32::min);
            rivals.unexplained.push((dot(errors, errors) / faintest).sqrt());
            faintest_changes.push(faintest);
            changes.sort_unstable_by(|a, b| a.cost().total_cmp(&b.cost()));
            changes.truncate(KEPT);
            rivals.changes.push(changes);
        }
        rivals.guard = (guard_error / mean(faintest_changes)).sqrt();
        rivals
    }

    fn changed<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> Word {
        let mut word = self.word.clone();
        changes.into_iter().for_each(|it| word.patterns[it.place] = it.pattern);
        word
    }

    /// The word that fits best under this fit's warp, blur and light. Checks play no part.
    pub(super) fn best(&self) -> Word {
        // For each choice at the last place, the least cost and the changes that have it.
        let mut paths: Vec<(f32, Vec<&Change>)> = vec![(0.0, Vec::new())];
        for changes in &self.changes {
            let extended = |change: Option<&'_ Change>| {
                let cost = |(cost, made): &(f32, Vec<&Change>)| {
                    let overlap = |own: &Change| made.last().map_or(0.0, |last| last.overlap(own));
                    cost + change.map_or(0.0, |own| own.cost() + 2.0 * overlap(own))
                };
                let costs = paths.iter().map(|path| (cost(path), &path.1));
                costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(cost, made)| (cost, made.clone()))
            };
            let choices = changes.iter().map(Some).chain([None]);
            paths = choices
                .filter_map(|change| {
                    let (cost, mut made) = extended(change)?;
                    made.extend(change);
                    Some((cost, made))
                })
                .collect();
        }
        let best = paths.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        self.changed(best.into_iter().flat_map(|path| path.1))
    }

    /// The furthest that the levels lean towards any one change: 0 is not at all, and 1 entirely.
    pub(super) fn lean(&self) -> f32 {
        self.changes.iter().flatten().map(|it| it.pull / it.energy).fold(0.0, f32::max)
    }

    /// Of the other words that pass the checks, the one that the levels lean to most, and how far.
    pub(super) fn nearest_verified(&self) -> Option<(Word, f32)> {
        let mut all: Vec<&Change> = self.changes.iter().flatten().collect();
        all.sort_by(|a, b| (b.pull / b.energy).total_cmp(&(a.pull / a.energy)));
        let mut nearest: Option<(Word, f32)> = None;
        let mut consider = |changes: &[&Change]| {
            let (mut pull, mut energy) = (0.0, 0.0);
            for (i, change) in changes.iter().enumerate() {
                if changes[..i].iter().any(|other| other.place == change.place) {
                    return;
                }
                let overlaps: f32 = changes[..i].iter().map(|other| other.overlap(change)).sum();
                (pull, energy) = (pull + change.pull, energy + change.energy + 2.0 * overlaps);
            }
            if pull / energy > nearest.as_ref().map_or(0.05, |it| it.1) {
                let word = self.changed(changes.iter().copied());
                if word.verifies() {
                    nearest = Some((word, pull / energy));
                }
            }
        };
        for (i, &a) in all.iter().enumerate() {
            consider(&[a]);
            for (j, &b) in all[..i].iter().enumerate() {
                consider(&[a, b]);
                all[..j].iter().filter(|_| i < IN_THREES).for_each(|&c| consider(&[a, b, c]));
            }
        }
        nearest
    }
}
