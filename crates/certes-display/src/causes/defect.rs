//! The kinds of defect, and their words.

use certes_core::text::list;
use schemars::JsonSchema;
use serde::Serialize;

use crate::setup::Setup;

/// One thing wrong with a display. A line is the wire for one segment, `a` to `g`, of every digit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Defect {
    /// One segment is always dark.
    #[non_exhaustive]
    Dead {
        /// Its index in the row, spaces not counted.
        segment: usize,
    },
    /// One segment is always lit.
    #[non_exhaustive]
    StuckLit {
        /// Its index in the row, spaces not counted.
        segment: usize,
    },
    /// A segment is dark on every digit.
    #[non_exhaustive]
    LineOpen {
        /// Which.
        line: char,
    },
    /// A segment is lit on every digit.
    #[non_exhaustive]
    LineHeld {
        /// Which.
        line: char,
    },
    /// A whole digit is dark.
    #[non_exhaustive]
    DigitDead {
        /// Which, from the left.
        digit: usize,
    },
    /// A digit always shows 8.
    #[non_exhaustive]
    DigitHeld {
        /// Which, from the left.
        digit: usize,
    },
    /// The colon is dark.
    ColonDead,
    /// Everything is dark.
    DisplayDead,
    /// Two lines have changed places.
    #[non_exhaustive]
    Swapped {
        /// Which.
        lines: [char; 2],
    },
    /// Two lines touch, so that their segments follow each other.
    #[non_exhaustive]
    Bridged {
        /// Which.
        lines: [char; 2],
        /// Whether both are lit when only one is driven, or both dark.
        lit_wins: bool,
    },
    /// Two single segments are bridged. Only test patterns are searched for this.
    #[non_exhaustive]
    Touching {
        /// Their indices in the row, spaces not counted.
        segments: [usize; 2],
        /// Whether both are lit when only one is driven, or both dark.
        lit_wins: bool,
    },
    /// More than two lines are out of order.
    #[non_exhaustive]
    Scrambled {
        /// The segments that the lines `a` to `g` light.
        segments: [char; 7],
    },
    /// The digits are out of order.
    #[non_exhaustive]
    DigitOrder {
        /// For each digit of the value from the left, which digit shows it.
        order: Vec<usize>,
    },
}

impl Defect {
    /// How many defects it counts for. There are so many scrambles that one fits by chance.
    pub(super) fn size(&self) -> u32 {
        if matches!(self, Self::Scrambled { .. }) { 2 } else { 1 }
    }

    /// Whether it supposes more than one stuck segment.
    pub(super) fn is_wide(&self) -> bool {
        !matches!(self, Self::Dead { .. } | Self::StuckLit { .. })
    }

    /// A wide defect as a clause. Single segments are named together, by their cause.
    pub(super) fn words(&self, setup: &Setup) -> String {
        let effect = |lit_wins| if lit_wins { "either lights both" } else { "either darkens both" };
        match self {
            Self::Dead { .. } | Self::StuckLit { .. } => String::new(),
            Self::LineOpen { line } => format!("line {line} is open on every digit"),
            Self::LineHeld { line } => format!("line {line} is held lit on every digit"),
            Self::DigitDead { digit } => format!("all of {} is dead", setup.digit_name(*digit)),
            Self::DigitHeld { digit } => format!("all of {} is held lit", setup.digit_name(*digit)),
            Self::ColonDead => "the colon is dead".into(),
            Self::DisplayDead => "the whole display is dead".into(),
            Self::Swapped { lines: [a, b] } => format!("lines {a} and {b} are swapped"),
            Self::Bridged { lines: [a, b], lit_wins } => {
                format!("lines {a} and {b} are bridged ({})", effect(*lit_wins))
            }
            Self::Touching { segments, lit_wins } => {
                let places = segments.iter().filter_map(|&index| setup.layout.places().nth(index));
                let names = list(places.map(|place| setup.segment_name(place)), "and");
                format!("{names} are bridged ({})", effect(*lit_wins))
            }
            Self::Scrambled { segments } => {
                format!("lines a to g light segments {}", list(segments, "and"))
            }
            Self::DigitOrder { order } => {
                let order: Vec<String> = order.iter().map(usize::to_string).collect();
                format!("the digits are out of order (--digit-order {})", order.join(","))
            }
        }
    }
}
