//! Finds every explanation of a log without trying the starts one by one.
//!
//! An explanation is a start and a condition for each segment. Once the start is fixed the segments
//! are independent: one that never disagrees with the intended digit may work, one that disagrees
//! must be stuck, and that is possible only if it never changed. So all that matters about a start
//! is its set of *wrong* segments.
//!
//! [`model`] writes the value in mixed radix. [`tally`] boils the frames down to the few that bear
//! on each place. [`spans`] turns those into ranges of the lower places with the same carries, and
//! so the same wrong segments. [`diagram`] joins the ranges into a graph with a path for each
//! consistent start, over which [`solution`] counts, minimises and compares. The work is linear in
//! the frames and in the digits, and all of it is in integers. A display that does not count has no
//! places, and is solved by [`alphabet`].

mod alphabet;
mod diagram;
mod model;
mod solution;
mod spans;
mod tally;
mod wiring;

pub(crate) use model::{Field, Model};
pub(crate) use solution::Solution;
pub(crate) use tally::{Frame, Tally};
pub(crate) use wiring::Wiring;
