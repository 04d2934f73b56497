//! The wires between a driver and its display.

use crate::layout::POINT;

/// How the driver's seven segment lines reach the segments of every digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wiring {
    Straight,
    /// Line `i` lights segment `route[i]`.
    Routed([u8; 7]),
    /// Both of `lines` are lit when either is driven, or else only when both are.
    Bridged {
        lines: u8,
        lit_wins: bool,
    },
}

impl Wiring {
    /// What is lit when `driven` is sent.
    pub(crate) fn show(self, driven: u8) -> u8 {
        match self {
            Self::Straight => driven,
            Self::Routed(route) => {
                (0..7).fold(driven & POINT, |lit, line| lit | (driven >> line & 1) << route[line])
            }
            Self::Bridged { lines, lit_wins: true } if driven & lines != 0 => driven | lines,
            Self::Bridged { lines, .. } if driven & lines != lines => driven & !lines,
            Self::Bridged { .. } => driven,
        }
    }
}
