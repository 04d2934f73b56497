//! What a log's stamps count, and the moments that follow.

use std::str::FromStr;

use certes_core::text::list;
use certes_core::{Error, Result};

/// The latest moment of a frame. It leaves room to add a display's whole cycle within 63 bits.
pub(crate) const LATEST: u64 = 1_000_000_000_000_000_000;

/// Numbers in stamps are kept in billionths.
pub(crate) const BILLION: u128 = 1_000_000_000;

/// What the moments of a log count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// So many ticks make one step of the display.
    Ticks(u64),
    /// Real time, which becomes ticks once the display's pace is known.
    Milliseconds,
}

impl Scale {
    pub(crate) fn is_steps(self) -> bool {
        self == Self::Ticks(1)
    }
}

/// One way to read the stamps as they were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stamps {
    Steps,
    Seconds,
    Milliseconds,
    Microseconds,
    Minutes,
    Days,
    TwelveHour,
    TwentyFourHour,
    MonthFirst,
    DayFirst,
}

/// In the order of the variants: the value of the option, and words.
const NAMES: [(Stamps, &str, &str); 10] = [
    (Stamps::Steps, "steps", "steps"),
    (Stamps::Seconds, "seconds", "seconds"),
    (Stamps::Milliseconds, "milliseconds", "milliseconds"),
    (Stamps::Microseconds, "microseconds", "microseconds"),
    (Stamps::Minutes, "minutes", "minutes"),
    (Stamps::Days, "days", "a spreadsheet's days"),
    (Stamps::TwelveHour, "12-hour", "times on a 12-hour clock"),
    (Stamps::TwentyFourHour, "24-hour", "times on a 24-hour clock"),
    (Stamps::MonthFirst, "month-first", "dates with the month first"),
    (Stamps::DayFirst, "day-first", "dates with the day first"),
];

impl Stamps {
    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub(crate) fn words(self) -> &'static str {
        NAMES[self as usize].2
    }

    /// The length of a unit of time.
    pub(crate) fn microseconds(self) -> Option<u128> {
        Some(match self {
            Self::Microseconds => 1,
            Self::Milliseconds => 1000,
            Self::Seconds => 1_000_000,
            Self::Minutes => 60_000_000,
            Self::Days => 86_400_000_000,
            _ => return None,
        })
    }

    pub(crate) fn is_number(self) -> bool {
        self == Self::Steps || self.microseconds().is_some()
    }

    /// The moment that a number of `billionths` means, if it can mean one.
    pub(super) fn moment(self, billionths: u128) -> Option<u64> {
        let moment = match self.microseconds() {
            // A spreadsheet keeps whole seconds, but a fraction of a day cannot hold them exactly.
            Some(_) if self == Self::Days => (billionths * 86_400 + BILLION / 2) / BILLION * 1000,
            Some(unit) => billionths.checked_mul(unit)? / (1000 * BILLION),
            None => Some(billionths / BILLION).filter(|steps| steps * BILLION == billionths)?,
        };
        u64::try_from(moment).ok().filter(|&moment| moment <= LATEST)
    }
}

impl FromStr for Stamps {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = NAMES.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(text));
        found.map(|&(stamps, ..)| stamps).ok_or_else(|| {
            let names = list(NAMES.iter().map(|(_, name, _)| name), "or");
            Error::invalid(format!("`stamps` must be {names}, not `{text}`"))
        })
    }
}

pub(crate) fn too_late() -> Error {
    Error::limit(format!("a time stamp may be at most {LATEST}"))
}

pub(crate) fn out_of_order() -> Error {
    Error::invalid("this frame is stamped earlier than the one before it")
}
