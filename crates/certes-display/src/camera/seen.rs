//! From steady frames to what each segment did.

use certes_core::Result;

use super::gauge::Gauge;
use super::lattice::Placement;
use super::levels;
use super::locate::{Located, locate};
use super::steady::Extremes;
use crate::fit::{Plane, Row};
use crate::layout::Layout;
use crate::log::Sight;

/// A display, and what each of its segments did.
pub(crate) struct Seen {
    placement: Placement,
    gauges: Vec<Gauge>,
    /// By segment, and then by frame.
    sights: Vec<Vec<Sight>>,
}

impl Seen {
    /// The display in `count` frames, given the extremes of a sample of them.
    pub(super) fn watch(
        extremes: Extremes,
        count: usize,
        mut frame: impl FnMut(usize) -> Result<Plane>,
        layout: Option<&Layout>,
    ) -> Result<Option<Self>> {
        let located = locate(extremes.into_inks(), layout);

        let Some(Located { placement, sign, .. }) = located.filter(Located::is_whole) else {
            return Ok(None);
        };
        let gauges = Gauge::all(&placement);
        let mut measures = vec![Vec::new(); gauges.len()];
        for index in 0..count {
            let frame = frame(index)?;
            for (series, gauge) in measures.iter_mut().zip(&gauges) {
                series.push(gauge.measure(&frame, sign));
            }
        }
        let sights = levels::sights(&gauges, &measures, placement.row.height);
        Ok(Some(Self { placement, gauges, sights }).filter(Self::is_display))
    }

    /// A display of a known layout in a single picture.
    pub(crate) fn glance(light: &Plane, layout: &Layout) -> Result<Option<Self>> {
        let mut extremes = Extremes::new(light, 1);
        extremes.add(light);
        Self::watch(extremes, 1, |_| Ok(light.clone()), Some(layout))
    }

    /// Any scene has a few lines that fit a digit. A display has many, or some that switch cleanly.
    fn is_display(&self) -> bool {
        let switches =
            |series: &&Vec<Sight>| series.contains(&Sight::Lit) && series.contains(&Sight::Dark);
        let switching = self.sights.iter().filter(switches).count();
        let matches = &self.placement.matches;
        let fit = self.placement.fit();
        let evidence: f32 = matches.iter().map(|found| found.evidence()).sum();
        let unseen = self.sights.iter().flatten().filter(|&&sight| sight == Sight::Unseen).count();
        let is_legible = 2 * unseen < self.sights.len() * self.sights[0].len();
        is_legible && if switching >= 3 { fit > 0.85 } else { fit > 0.9 && evidence > 6.0 }
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.placement.layout
    }

    pub(crate) fn row(&self) -> &Row {
        &self.placement.row
    }

    /// The sight of each segment in one frame.
    pub(crate) fn frame(&self, index: usize) -> Vec<Sight> {
        self.sights.iter().map(|series| series[index]).collect()
    }

    /// The ends of the stretch of each segment that was sampled.
    pub(super) fn sampled(&self) -> impl Iterator<Item = [[f32; 2]; 2]> {
        self.gauges.iter().map(|gauge| [-0.6, 0.6].map(|along| gauge.at(along, 0.0)))
    }
}
