//! The sizes past which a table is refused.

use certes_core::Error;

/// Ten times the largest tables in ordinary use. The search numbers hypotheses in 16 bits.
pub(crate) const MAX_HYPOTHESES: usize = 60_000;
/// No plan is deeper than its table is wide, so this also bounds every recursion over a plan.
pub(crate) const MAX_TESTS: usize = 3_000;
pub(crate) const MAX_CELLS: usize = 20_000_000;
/// Over all cells, the outcomes that each allows.
pub(crate) const MAX_ALLOWED_OUTCOMES: usize = 100_000_000;
/// In bytes. Graphviz refuses strings past 16,384, and escapes can make text five times as long.
pub(crate) const MAX_CELL_LEN: usize = 2_000;

pub(crate) fn past_limit(limit: usize, things: &str) -> Error {
    Error::limit(format!("the table has more than {limit} {things}"))
}
