//! The shapes of seven-segment digits, as one family that spans the makers' designs.
//!
//! A segment is a band that is cut at each end by its joint with the next, and at the digit's
//! corners by a chamfer or an arc. A mitred joint with a full chamfer gives the classic hexagons; no chamfer
//! gives trapezia; an upright or level joint gives plain bars.

use std::f32::consts::FRAC_PI_2;

use super::dice::Dice;
use super::shape::{Point, Shape};

/// One design of digit, a unit high, centred on the origin and not yet slanted.
#[derive(Clone)]
pub(super) struct Typeface {
    pub(super) width: f32,
    /// The space between neighbouring digits.
    pub(super) spacing: f32,
    pub(super) slant: f32,
    /// The thickness of an upright segment.
    pub(super) stem: f32,
    /// The parts of segments `a` to `g`.
    pub(super) segments: [Vec<Shape>; 7],
    /// The parts of the decimal point, about the middle of the space after a digit.
    pub(super) point: Vec<Shape>,
    pub(super) colon: Vec<Shape>,
}

impl Typeface {
    pub(super) fn random(dice: &mut Dice) -> Self {
        let width = (0.51 * dice.normal(0.2).exp()).clamp(0.3, 0.85);
        let stem = (width * dice.uniform(0.11, 0.33)).clamp(0.045, 0.21);
        let bar = (stem * (1.0 + dice.normal(0.17))).clamp(0.04, 0.19);
        let spacing = match dice.count(0, 9) {
            0..2 => dice.uniform(0.04, 0.13),
            2..8 => dice.uniform(0.08, 0.3),
            _ => dice.uniform(0.2, 0.6),
        };
        let slant = if dice.chance(0.25) { 0.0 } else { dice.uniform(0.03, 0.2) };
        let segments = if dice.chance(0.84) {
            jointed(width, stem, bar, dice)
        } else {
            separate(width, stem, bar, dice)
        };
        let size = (stem * dice.uniform(0.6, 1.45)).min(spacing + 0.05).max(0.055);
        let drop = if dice.chance(0.25) { dice.uniform(0.0, 0.13) } else { dice.normal(0.012) };
        // Where there is no room between the digits, the point stands lower, or between the
        // chamfers of their corners.
        let y = 0.5 - size / 2.0 + drop + (size + 0.02 - spacing).max(0.0) * dice.uniform(0.3, 1.0);
        let x = dice.normal(0.25) * (spacing - size).max(0.0);
        let (round, tall) = (dice.pick(&[0.0, 0.3, 0.3]), dice.skewed(1.0, 1.45));
        let dot = |x: f32, y: f32| {
            let (across, down) = (size / 2.0, tall * size / 2.0);
            Shape::chamfered([x - across, y - down, x + across, y + down], round * size)
        };
        let mut point = vec![dot(x, y)];
        if dice.chance(0.06) {
            point = vec![Shape::regular([x, y], 0.75 * size, 3, -FRAC_PI_2)];
        } else if dice.chance(0.1) {
            let tail = [[0.5, 0.3], [-0.6, 1.7], [-0.2, 0.3]];
            point.push(Shape(tail.map(|[u, v]| [x + u * size, y + v * size]).into()));
        }
        let rise = dice.uniform(0.14, 0.28);
        let colon = vec![dot(0.0, -rise), dot(0.0, rise)];
        Self { width, spacing, slant, stem, segments, point, colon }
    }
}

/// Segments that meet along joints.
fn jointed(width: f32, stem: f32, bar: f32, dice: &mut Dice) -> [Vec<Shape>; 7] {
    let gap = dice.skewed(0.001, 0.04);
    let waist = dice.normal(0.02) - 0.007;
    let chamfer = if dice.chance(0.3) { 1.0 } else { dice.uniform(0.0, 1.4) };
    let radius = dice.chance(0.32).then(|| dice.uniform(0.6, 1.9) * stem.min(bar));
    let notch = if dice.chance(0.5) { dice.uniform(0.2, 0.55) } else { 0.0 };
    let point = if dice.chance(0.75) { 1.0 } else { dice.uniform(0.0, 0.6) };
    // The normal of each corner's joint, towards the level segment: top left, top right, and so on.
    let usual = if dice.chance(0.75) { [bar, stem] } else { dice.pick(&[[1.0, 0.0], [0.0, 1.0]]) };
    let is_mixed = dice.chance(0.25);
    let joints = [(); 4].map(|()| {
        if is_mixed { dice.pick(&[[bar, stem], [1.0, 0.0], [0.0, 1.0], [1.0, 0.4]]) } else { usual }
    });
    let half = width / 2.0;
    let corner = |shape: Shape, [x, y]: Point, is_level: bool| {
        let [across, down] = joints[usize::from(x > 0.0) + 2 * usize::from(y > 0.0)];
        let side = if is_level { 1.0 } else { -1.0 };
        let inner = [x * (half - stem), y * (0.5 - bar)];
        let outer = [x * (half - chamfer * stem), y * 0.5];
        let shape = shape.cut(inner, [-x * across * side, y * down * side], gap);
        let Some(radius) = radius else { return shape.cut(outer, [-x * bar, -y * stem], 0.0) };
        let hub = [x * (half - radius), y * (0.5 - radius)];
        [0.39_f32, 0.79, 1.18]
            .into_iter()
            .fold(shape, |shape, turn| shape.cut(hub, [-x * turn.cos(), -y * turn.sin()], -radius))
    };
    let level = |y: f32| {
        let band = Shape::rectangle([-half, y * 0.5, half, y * (0.5 - bar)]);
        corner(corner(band, [-1.0, y], true), [1.0, y], true)
    };
    let at_waist = |[x, y]: Point| ([x * (half - stem), waist + y * bar / 2.0], [x * point, y]);
    let upright = |x: f32, y: f32| {
        let band = Shape::rectangle([x * half, y * 0.5, x * (half - stem), waist + y * gap]);
        let (inner, [across, down]) = at_waist([x, y]);
        let shape =
            corner(band, [x, y], false).cut([x * (half - notch * stem), waist], [-x, y], 0.0);
        if point > 0.3 { shape.cut(inner, [across / point, down * point], gap) } else { shape }
    };
    let mut middle = Shape::rectangle([-half, waist - bar / 2.0, half, waist + bar / 2.0]);
    for end in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
        middle = middle.cut(at_waist(end).0, [-end[0], -end[1] * point], gap);
    }
    let [b, c] = [-1.0, 1.0].map(|y| upright(1.0, y));
    let [f, e] = [-1.0, 1.0].map(|y| upright(-1.0, y));
    let mut segments = [level(-1.0), b, c, level(1.0), e, f, middle].map(|shape| vec![shape]);
    if dice.chance(0.03) {
        // A fourteen-segment display has its middle in two halves.
        let whole = segments[6].remove(0);
        segments[6] = [-1.0, 1.0].map(|x| whole.clone().cut([0.0; 2], [x, 0.0], gap)).into();
    }
    segments
}

/// Segments that stand apart: rounded bars, or strings of lamps.
fn separate(width: f32, stem: f32, bar: f32, dice: &mut Dice) -> [Vec<Shape>; 7] {
    let (x, y) = ((width - stem) / 2.0, (1.0 - bar) / 2.0);
    let (inset, reach) = (dice.uniform(0.35, 0.8) * stem, dice.uniform(0.1, 0.65) * bar);
    let (lamps, round) =
        (if dice.chance(0.15) { dice.count(3, 5) } else { 0 }, dice.uniform(0.0, 0.4));
    let level = |y: f32| [inset - x, y - bar / 2.0, x - inset, y + bar / 2.0];
    let upright = |x: f32, top: f32| [x - stem / 2.0, top + reach, x + stem / 2.0, top + y - reach];
    let boxes = [
        level(-y),
        upright(x, -y),
        upright(x, 0.0),
        level(y),
        upright(-x, 0.0),
        upright(-x, -y),
        level(0.0),
    ];
    boxes.map(|sides @ [left, top, right, bottom]| {
        let lamp = |index: usize| {
            let part = (index as f32 + 0.5) / lamps as f32;
            let [u, v] = if right - left > bottom - top { [part, 0.5] } else { [0.5, part] };
            Shape::disc(
                [left + u * (right - left), top + v * (bottom - top)],
                0.45 * stem.min(0.11),
            )
        };
        if lamps > 0 {
            (0..lamps).map(lamp).collect()
        } else {
            vec![Shape::chamfered(sides, round * stem)]
        }
    })
}
