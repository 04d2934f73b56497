//! What lies around a label: print, boxes, wires and gratings.

use std::f32::consts::TAU;

use fastrand::Rng;

use crate::camera::{Plane, Pose, between};

/// Endless lines of made-up letters, 6 units apart and 11 from line to line. Many are upright
/// strokes, which are the letters most like bars.
pub(super) struct Print(Vec<u8>);

impl Print {
    pub(super) fn new(rng: &mut Rng) -> Self {
        Self((0..211).map(|_| rng.u8(..)).collect())
    }

    pub(super) fn is_ink(&self, u: f32, v: f32) -> bool {
        let (column, line) = (u.div_euclid(6.0) as i32, v.div_euclid(11.0) as i32);
        let letter = self.0[(column + 37 * line).rem_euclid(self.0.len() as i32) as usize];
        let (x, y) = (u.rem_euclid(6.0), v.rem_euclid(11.0));
        let slash = (x - y / 2.0).abs() < 0.6;
        let strokes = [
            x < 1.0,
            x > 3.5,
            (1.8..2.7).contains(&x),
            y < 1.0,
            (3.5..4.5).contains(&y),
            y > 7.0,
            slash,
        ];
        x < 4.5
            && y < 8.0
            && strokes.iter().enumerate().any(|(bit, &on)| on && letter >> bit & 1 == 1)
    }
}

/// A cluttered table top.
pub(super) fn scene(size: [f32; 2], rng: &mut Rng) -> Plane {
    let mut plane = Plane::new(size[0] as usize, size[1] as usize, between(rng, 0.15, 0.6));
    for _ in 0..rng.usize(15..35) {
        let centre = size.map(|side| side * rng.f32());
        let pose = Pose { centre, scale: 1.0, angle: TAU * rng.f32(), tilt: [0.0; 2] };
        let (kind, light, pitch, print) =
            (rng.u8(..8), rng.f32(), between(rng, 5.0, 16.0), Print::new(rng));
        let [a, b] = match kind {
            0 => [between(rng, 100.0, 300.0), between(rng, 1.0, 5.0)],
            _ => [between(rng, 30.0, 160.0), between(rng, 20.0, 90.0)],
        };
        let to_object = pose.to_object();
        let outline = [[-a, -b], [a, -b], [a, b], [-a, b]].map(|corner| pose.to_picture(corner));
        plane.paint(&outline, 1, |x, y| {
            let [u, v] = to_object(x, y);
            let shown = || match kind {
                1 => (u / pitch).rem_euclid(1.0) < 0.5,
                2 => print.is_ink(5.0 * u / pitch, 5.0 * v / pitch),
                3 | 4 => (u / a).powi(2) + (v / b).powi(2) < 1.0,
                _ => true,
            };
            (u.abs() < a && v.abs() < b && shown()).then_some(light)
        });
    }
    plane
}
