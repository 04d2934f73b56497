//! The files in which games are recorded. The content tells the format, not the name.

mod avf;
mod bytes;
mod evf;
mod mvf;
mod rawvf;
mod rmv;

use certes_core::{Error, Result};

use super::events::Log;

/// The largest replay: an hour of an eager mouse, as text, is a quarter of this.
const MAX_BYTES: usize = 64 << 20;

/// A format's name, whether a file may be in it, and its parser.
type Format = (&'static str, fn(&[u8]) -> bool, fn(&[u8]) -> Result<Log>);

/// Most have no signature, so a file may resemble several. The surest come first.
const FORMATS: [Format; 5] = [
    ("rmv", rmv::resembles, rmv::parse),
    ("avf", avf::resembles, avf::parse),
    ("evf", evf::resembles, evf::parse),
    ("mvf", mvf::resembles, mvf::parse),
    ("rawvf", rawvf::resembles, rawvf::parse),
];

/// The name of the format, and what the file holds.
pub(super) fn parse(bytes: &[u8]) -> Result<(&'static str, Log)> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::limit(format!("a replay may have at most {} MiB", MAX_BYTES >> 20)));
    }
    let mut fault = None;
    for (name, _, parse) in FORMATS.into_iter().filter(|(_, resembles, _)| resembles(bytes)) {
        match parse(bytes) {
            Ok(log) => return Ok((name, log)),
            Err(error) if error.line().is_some() => _ = fault.get_or_insert(error),
            Err(error) => {
                let message =
                    format!("this seems to be a damaged .{name} replay: {}", error.message());
                fault.get_or_insert(Error::invalid(message));
            }
        }
    }
    Err(fault.unwrap_or_else(|| {
        Error::invalid("this is no replay, or only the start of one").help(
            "replays are .avf, .rmv, .evf, .mvf or .rawvf files; a position is for `mines solve`",
        )
    }))
}
