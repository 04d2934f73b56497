//! Measuring each segment of a placed display in one frame.

use certes_display::Part;

use super::lattice::Placement;
use crate::fit::{Patch, Plane, Stroke};

/// Where a segment is sampled along its length, as shares of its reach.
const ALONG: [f32; 4] = [-0.6, -0.2, 0.2, 0.6];

/// The ink on one segment and on the glass to either side, in one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measure {
    pub(super) core: f32,
    /// The side towards the middle of the digit.
    pub(super) inner: f32,
    pub(super) outer: f32,
}

/// The place of one segment or dot in the picture.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    patch: Patch,
    stroke: Stroke,
    pub(super) is_dot: bool,
    /// Whether it seems to have missed its segment, so that what it measures means nothing.
    is_astray: bool,
}

impl Probe {
    /// A probe for each segment, in the order of the layout.
    pub(super) fn all(placement: &Placement) -> Vec<Self> {
        let row = &placement.row;
        let mut cells = row.cells.iter().zip(&placement.strokes);
        let mut dots = placement.dots.iter().map(|dot| Self {
            patch: row.patch(dot.u),
            stroke: Stroke {
                centre: [0.0, dot.v],
                reach: [0.3 * row.stem, 0.0],
                outward: [0.0, 1.15 * row.bar],
            },
            is_dot: true,
            is_astray: false,
        });
        let mut probes = Vec::new();
        for &part in placement.layout.parts() {
            if part.is_digit()
                && let Some((&u, &found)) = cells.next()
            {
                let strokes = row.strokes().into_iter().zip(found);
                probes.extend(strokes.map(|(stroke, found)| Self {
                    patch: row.patch(u),
                    stroke: found.unwrap_or(stroke),
                    is_dot: false,
                    is_astray: found.is_none(),
                }));
            }
            probes.extend(dots.by_ref().take(if part == Part::Colon {
                2
            } else {
                part.segments() - 7
            }));
        }
        probes
    }

    /// The point `along` reaches from the segment's centre and `across` thicknesses outward.
    pub(super) fn at(&self, along: f32, across: f32) -> [f32; 2] {
        let [u, v] = self.stroke.at(along, across);
        self.patch.at(u, v)
    }

    /// The segment in a frame, unless it is off the picture. `sign` turns light into ink.
    pub(super) fn measure(&self, frame: &Plane, sign: f32) -> Option<Measure> {
        let line = |across: f32| {
            let points = ALONG.map(|along| self.at(along, across));
            sign * frame.view().samples(points).iter().sum::<f32>() / ALONG.len() as f32
        };
        let is_inside = |point| frame.view().depth(point) > 0.0;
        (!self.is_astray && is_inside(self.at(0.0, 0.0)) && is_inside(self.at(0.0, -0.9))).then(
            || {
                let side = |sign: f32| (line(0.85 * sign) + line(1.0 * sign)) / 2.0;
                let inner = side(-1.0);
                let outer = if is_inside(self.at(0.0, 1.0)) { side(1.0) } else { inner };
                Measure { core: (line(-0.17) + line(0.0) + line(0.17)) / 3.0, inner, outer }
            },
        )
    }
}
