//! What the fuzz targets share. Each checks that whatever parses is safe to solve and to show.

use certes::Budget;

/// Enough work to reach every stage of a solver, and little enough to try many inputs.
pub fn brief() -> Budget {
    Budget::new().threads(1).memory_limit(64 << 20).step_limit(300)
}

/// The report, once it has been written as JSON.
pub fn shown<R: serde::Serialize>(report: certes::Result<R>) -> Option<R> {
    report.ok().inspect(|report| {
        serde_json::to_vec(report).expect("every report can be written");
    })
}
