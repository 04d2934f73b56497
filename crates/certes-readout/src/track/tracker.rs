//! From steady frames to what each segment did.

use certes_display::{Layout, Part, Sight};

use super::lattice::Placement;
use super::locate::{Located, locate};
use super::probe::{Measure, Probe};
use super::steady::Extremes;
use super::{lapses, levels};
use crate::fit::{Plane, Row};

const NO_DISPLAY: &str =
    "no seven-segment display was found; if there is one, crop the frames to it";
const NO_LAYOUT: &str =
    "some strokes fit no usual layout of digits; give the layout, or crop to the digits";
const ILLEGIBLE: &str = "most of the segments could not be told lit or dark";

/// A display whose frames are being measured.
pub(crate) struct Tracker {
    placement: Placement,
    sign: f32,
    probes: Vec<Probe>,
    /// By segment, and then by frame.
    measures: Vec<Vec<Option<Measure>>>,
}

impl Tracker {
    /// Finds the display, given the extremes of a sample of frames.
    pub(crate) fn find(extremes: Extremes, layout: Option<&Layout>) -> Result<Self, &'static str> {
        let located =
            locate(extremes.into_inks(), layout).filter(Located::is_display).ok_or(NO_DISPLAY)?;
        if !located.is_whole() {
            return Err(NO_LAYOUT);
        }
        let Located { placement, sign, .. } = located;
        let probes = Probe::all(&placement);
        Ok(Self { placement, sign, measures: vec![Vec::new(); probes.len()], probes })
    }

    pub(crate) fn add(&mut self, frame: &Plane) {
        for (series, probe) in self.measures.iter_mut().zip(&self.probes) {
            series.push(probe.measure(frame, self.sign));
        }
    }

    pub(crate) fn finish(self) -> Result<Seen, &'static str> {
        let mut sights = levels::sights(&self.probes, &self.measures, self.placement.row.height);
        lapses::hide(&self.placement.layout, &mut sights);
        let unseen = sights.iter().flatten().filter(|&&sight| sight == Sight::Unseen).count();
        if 2 * unseen >= sights.len() * sights[0].len() {
            return Err(ILLEGIBLE);
        }
        Ok(Seen { placement: self.placement, probes: self.probes, sights })
    }

    /// A display of a known layout in a single picture.
    pub(crate) fn single(light: &Plane, layout: &Layout) -> Option<Seen> {
        let mut extremes = Extremes::new(light, 1);
        extremes.add(light);
        let mut tracker = Self::find(extremes, Some(layout)).ok()?;
        tracker.add(light);
        tracker.finish().ok()
    }
}

/// A display, and what each of its segments did.
pub(crate) struct Seen {
    placement: Placement,
    probes: Vec<Probe>,
    /// By segment, and then by frame.
    sights: Vec<Vec<Sight>>,
}

impl Seen {
    pub(crate) fn layout(&self) -> &Layout {
        &self.placement.layout
    }

    pub(crate) fn row(&self) -> &Row {
        &self.placement.row
    }

    /// Whether no segment was seen both lit and dark.
    pub(crate) fn is_still(&self) -> bool {
        !self
            .sights
            .iter()
            .any(|series| series.contains(&Sight::Lit) && series.contains(&Sight::Dark))
    }

    pub(crate) fn has_lit_colon(&self) -> bool {
        let dots = self.probes.iter().zip(&self.sights).filter(|(probe, _)| probe.is_dot);
        self.layout().parts().contains(&Part::Colon)
            && dots.map(|(_, series)| series).all(|it| it.contains(&Sight::Lit))
    }

    pub(crate) fn frames(&self) -> usize {
        self.sights[0].len()
    }

    /// The sight of each segment in one frame. In a frame not reached, none was seen.
    pub(crate) fn frame(&self, index: usize) -> Vec<Sight> {
        self.sights
            .iter()
            .map(|series| series.get(index).copied().unwrap_or(Sight::Unseen))
            .collect()
    }

    /// The ends of the stretch of each segment that was sampled.
    pub(crate) fn sampled(&self) -> impl Iterator<Item = [[f32; 2]; 2]> {
        self.probes.iter().map(|probe| [-0.6, 0.6].map(|along| probe.at(along, 0.0)))
    }
}
