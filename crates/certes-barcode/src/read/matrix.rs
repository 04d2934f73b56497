//! Recognises a 2D code, so that a picture of one gets that as its reason. Nothing is read.
//!
//! QR, Data Matrix and Aztec are all cells on a square lattice, dark or light at random. So
//! the edges of a small window must run in two directions at right angles, and fall at whole
//! multiples of one pitch along both; and the cells between must not be regular, as a tiled floor's are.

use std::array::from_fn;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use certes_vision::{Grey, Point, Sampler};

use super::numeric::quantile;

/// Half the side of the window, in pixels. At some level of the pyramid it holds 7 to 14 cells across.
const HALF: usize = 16;
/// The pitches that are tried, which end at 4.7 pixels.
const PITCHES: usize = 37;
const FINEST: f32 = 1.95;
const PITCH_STEP: f32 = 1.025;
/// The least share of the gradients' energy that lies along the two directions, and on the lattice.
const MIN_SQUARE: f32 = 0.35;
const MIN_LATTICE: f32 = 0.38;
/// Bins to a pixel in the sums of edges along each direction.
const BINS: f32 = 4.0;

/// Each pitch, and how far its wave turns from one bin to the next.
static LATTICES: LazyLock<([f32; PITCHES], [Point; PITCHES])> = LazyLock::new(|| {
    let pitches = from_fn(|step| FINEST * libm::powf(PITCH_STEP, step as f32));
    (pitches, pitches.map(|pitch| Point::towards(TAU / pitch / BINS)))
});

/// The product of two points taken as complex numbers.
fn times(a: Point, b: Point) -> Point {
    Point::new(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x)
}

/// Whether the window round `centre` lies within a 2D code.
pub(super) fn is_matrix(grey: Grey<'_>, centre: Point) -> bool {
    let corner =
        |at: f32, size: usize| (at as usize).checked_sub(HALF).filter(|it| it + 2 * HALF < size);
    let Some((left, top)) = corner(centre.x, grey.width()).zip(corner(centre.y, grey.height()))
    else {
        return false;
    };
    let (mut gradients, mut fourfold, mut energy) =
        (Vec::with_capacity(4 * HALF * HALF), Point::default(), 0.0);
    for y in 0..2 * HALF {
        let [upper, lower] =
            [y, y + 1].map(|y| grey.row(top + y)[left..=left + 2 * HALF].windows(2));
        for (x, (upper, lower)) in upper.zip(lower).enumerate() {
            let [a, b, c, d] = [upper[0], upper[1], lower[0], lower[1]].map(f32::from);
            let gradient = Point::new(b + d - a - c, c + d - a - b);
            let (square, twofold) = (gradient.dot(gradient), times(gradient, gradient));
            (fourfold, energy) =
                (fourfold + times(twofold, twofold) * square.max(1.0).recip(), energy + square);
            gradients.push((
                Point::new(x as f32 + 0.5 - HALF as f32, y as f32 + 0.5 - HALF as f32),
                gradient,
            ));
        }
    }
    if fourfold.length() < MIN_SQUARE * energy {
        return false;
    }

    let across = Point::towards(libm::atan2f(fourfold.y, fourfold.x) / 4.0);
    let (axes, reach) = ([across, across.perpendicular()], 1.5 * HALF as f32);
    let sums = axes.map(|axis| {
        let mut sums = vec![0.0; (2.0 * reach * BINS) as usize + 1];
        gradients.iter().for_each(|(at, it)| {
            sums[((at.dot(axis) + reach) * BINS).round() as usize] += it.dot(axis).powi(2)
        });
        sums
    });
    let (pitches, turns) = &*LATTICES;
    // For each direction, the wave of its edges at every pitch, and their total.
    let waves = sums.map(|sums| {
        let mut waves = [Point::default(); PITCHES];
        for &sum in sums.iter().rev() {
            for (wave, &turn) in waves.iter_mut().zip(turns) {
                *wave = times(*wave, turn) + Point::new(sum, 0.0);
            }
        }
        (waves, sums.iter().sum::<f32>().max(1.0))
    });
    let origin = Point::new((left + HALF) as f32, (top + HALF) as f32);
    pitches.iter().enumerate().any(|(step, &pitch)| {
        let first_edge = |wave: Point| libm::atan2f(wave.y, wave.x) / TAU * pitch - reach;
        waves.iter().all(|(waves, total)| waves[step].length() > MIN_LATTICE * total)
            && is_random(
                grey,
                origin,
                axes,
                pitch,
                waves.each_ref().map(|it| first_edge(it.0[step])),
            )
    })
}

/// Whether the cells of the lattice with edges at these `phases` are each dark or light, as if by chance.
fn is_random(
    grey: Grey<'_>,
    origin: Point,
    axes: [Point; 2],
    pitch: f32,
    phases: [f32; 2],
) -> bool {
    let side = 2 * (HALF as f32 / pitch) as usize;
    let along = |axis: usize, cell: usize| {
        axes[axis]
            * ((phases[axis] + pitch).rem_euclid(pitch)
                + (cell as f32 - 0.5 - (side / 2) as f32) * pitch)
    };
    let mut levels = vec![0.0; side * side];
    for (row, levels) in levels.chunks_exact_mut(side).enumerate() {
        Sampler::from(grey).line(origin + along(0, 0) + along(1, row), axes[0] * pitch, levels);
    }
    let [dark, light] = [0.1, 0.9].map(|share| quantile(levels.iter().copied(), share));
    let share = |test: &dyn Fn(usize) -> bool| {
        (0..levels.len()).filter(|&i| test(i)).count() as f32 / levels.len() as f32
    };
    let lightness = |i: usize| (levels[i % levels.len()] - dark) / (light - dark);
    let differs = |step: usize| share(&|i| (lightness(i) < 0.5) != (lightness(i + step) < 0.5));
    // Print has blank lines, and a 2D code has none.
    let blank = |first: usize, step: usize| (0..side).all(|i| lightness(first + i * step) > 0.5);
    let blanks = (0..side)
        .filter(|&i| blank(i * side, 1))
        .count()
        .max((0..side).filter(|&i| blank(i, side)).count());
    (0.35..0.68).contains(&share(&|i| lightness(i) < 0.5))
        && share(&|i| (0.3..0.7).contains(&lightness(i))) < 0.12
        && (0.35..0.7).contains(&differs(1).max(differs(side)))
        && differs(1).min(differs(side)) > 0.2
        && blanks == 0
}
