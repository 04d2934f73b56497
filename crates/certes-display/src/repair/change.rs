//! The kinds of repair, and their words.

use certes_core::text::list;
use schemars::JsonSchema;
use serde::Serialize;

use super::trial::Edit;
use crate::font::Font;
use crate::json::exactly;
use crate::options::{BitOrder, Device, Direction};
use crate::problem::Problem;

/// A change to the log, or to what is assumed of the display.
///
/// A segment is named by its index in the row, spaces not counted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Change {
    /// One bit was misread.
    #[non_exhaustive]
    Flip {
        /// In which frame.
        frame: usize,
        /// Which segment.
        segment: usize,
    },
    /// Frames are missing, or the display jumped.
    #[non_exhaustive]
    Skip {
        /// The frame after the gap.
        frame: usize,
        /// How many steps are missing; below zero if the display went back.
        #[serde(serialize_with = "exactly")]
        #[schemars(with = "String")]
        steps: i64,
    },
    /// A frame shows the same step as the one before it.
    #[non_exhaustive]
    Repeat {
        /// The second of the two.
        frame: usize,
    },
    /// A whole frame is garbled.
    #[non_exhaustive]
    DropFrame {
        /// Which.
        frame: usize,
    },
    /// A segment neither works nor stays stuck: it comes and goes, or failed during the recording.
    #[non_exhaustive]
    IgnoreSegment {
        /// Which.
        segment: usize,
    },
    /// Only a stretch of the log makes sense.
    #[non_exhaustive]
    Keep {
        /// Its first frame.
        first: usize,
        /// Its last frame.
        last: usize,
    },
    /// The digits have other shapes.
    #[non_exhaustive]
    Font {
        /// Which.
        font: Font,
    },
    /// The hours run from 1 to 12.
    TwelveHour,
    /// The hours run from 0 to 23.
    TwentyFourHour,
    /// The colon blinks.
    BlinkingColon,
    /// Leading zeros are blank.
    BlankLeadingDigit,
    /// Leading zeros are shown.
    LeadingZero,
    /// The segments are written in the other order.
    #[non_exhaustive]
    BitOrder {
        /// Which.
        order: BitOrder,
    },
    /// The bits mean the opposite.
    #[non_exhaustive]
    Polarity {
        /// Whether 0 stands for lit.
        active_low: bool,
    },
    /// The display is another device, or runs the other way.
    #[non_exhaustive]
    Device {
        /// What it is.
        device: Device,
        /// Which way it runs.
        direction: Direction,
    },
    /// Segments can be stuck lit after all.
    StuckLit,
    /// More than one of the above.
    #[non_exhaustive]
    Several {
        /// Each of them. Frames keep the numbers that they have in the log.
        changes: Vec<Change>,
    },
}

impl Change {
    pub(super) fn of_edit(edit: Edit, problem: &Problem<'_>) -> Self {
        let layout = &problem.setup.layout;
        match edit {
            Edit::Flip { frame, place } => Self::Flip { frame, segment: layout.number(place) },
            Edit::Shift { frame, steps: -1 }
                if problem.moment(frame) - problem.moment(frame - 1)
                    == problem.model.step as i64 =>
            {
                Self::Repeat { frame }
            }
            Edit::Shift { frame, steps } => Self::Skip { frame, steps },
            Edit::Drop { frame } => Self::DropFrame { frame },
            Edit::Ignore { place } => Self::IgnoreSegment { segment: layout.number(place) },
        }
    }

    /// The names and values for [`DiagnoseOptions::set`](crate::DiagnoseOptions::set) that make this change.
    pub(super) fn options(&self) -> Vec<(&'static str, String)> {
        let one = |name, value: &str| vec![(name, value.to_owned())];
        match self {
            Self::Font { font } => one("font", &font.to_string()),
            Self::TwelveHour => one("hours", "12"),
            Self::TwentyFourHour => one("hours", "24"),
            Self::BlinkingColon => one("colon", "blinking"),
            Self::BlankLeadingDigit => one("leading-zero", "no"),
            Self::LeadingZero => one("leading-zero", "yes"),
            Self::BitOrder { order } => one("order", order.name()),
            Self::Polarity { active_low } => {
                one("active", if *active_low { "low" } else { "high" })
            }
            Self::Device { device: Device::Number, .. } => one("device", "number"),
            Self::Device { device, direction } => {
                [one("device", device.name()), one("counter", direction.name())].concat()
            }
            Self::StuckLit => one("faults", "any"),
            Self::Several { changes } => changes.iter().flat_map(Self::options).collect(),
            _ => Vec::new(),
        }
    }

    /// What this change supposes, as a clause.
    pub(super) fn words(&self, problem: &Problem<'_>) -> String {
        let place = |segment| problem.setup.layout.places().nth(segment).expect("a segment");
        let name = |segment| problem.setup.segment_name(place(segment));
        match *self {
            Self::Flip { frame, segment } => {
                let place = place(segment);
                let lit = problem.log.frame(frame)[place.part].lit & place.mask() != 0;
                let read = if lit { "lit" } else { "dark" };
                format!("{} was misread as {read} in frame {frame}", name(segment))
            }
            Self::Skip { frame, steps } => {
                let how = if steps > 0 { "skips" } else { "goes back" };
                format!(
                    "the log {how} {} before frame {frame}",
                    problem.setup.span(steps.unsigned_abs())
                )
            }
            Self::Repeat { frame } => format!("frame {frame} repeats the one before"),
            Self::DropFrame { frame } => format!("frame {frame} is garbled"),
            Self::IgnoreSegment { segment } => format!("{} works only at times", name(segment)),
            Self::Keep { first, last } if first == last => format!("only frame {first} is right"),
            Self::Keep { first, last } => format!("only frames {first} to {last} are right"),
            Self::Font { font } => format!("the display has {}", font.describe()),
            Self::TwelveHour => "the clock has 12 hours".into(),
            Self::TwentyFourHour => "the clock has 24 hours".into(),
            Self::BlinkingColon => "the colon blinks".into(),
            Self::BlankLeadingDigit => "leading zeros are blank".into(),
            Self::LeadingZero => "leading zeros are shown".into(),
            Self::BitOrder { order } => format!("the bits are in the order {}", order.name()),
            Self::Polarity { active_low } => format!("{} means lit", u8::from(!active_low)),
            Self::Device { device: Device::Number, .. } => "it may show any value".into(),
            Self::Device { device, direction } => format!("it is {}", device.running(direction)),
            Self::StuckLit => "segments can be stuck lit".into(),
            Self::Several { ref changes } => {
                list(changes.iter().map(|one| one.words(problem)), "and")
            }
        }
    }
}
