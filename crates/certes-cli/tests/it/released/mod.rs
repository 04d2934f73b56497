//! Holds the released program still.
//!
//! Each guard describes one side of the program as a set of one-line facts. The release's facts are
//! kept in `tests/released/`, and every one must still be true; new facts are welcome. To record a
//! release, name its build in `CERTES_RECORD` and run these tests.

mod answers;
mod flags;
mod schemas;

use std::collections::BTreeSet;
use std::path::PathBuf;

type Facts = BTreeSet<String>;

fn kept(name: &str) -> PathBuf {
    certes_testkit::root().join("crates/certes-cli/tests/released").join(name)
}

/// Fails if a fact in the file `name` is not among `facts`.
fn hold(name: &str, facts: &Facts) {
    if crate::program::recorded_release().is_some() {
        let text: String = facts.iter().map(|fact| format!("{fact}\n")).collect();
        return std::fs::write(kept(name), text).unwrap();
    }
    let released = std::fs::read_to_string(kept(name)).unwrap();
    assert!(released.lines().count() > 100, "{name} has been emptied");
    let lost: Vec<&str> = released.lines().filter(|fact| !facts.contains(*fact)).collect();
    assert!(lost.is_empty(), "released, and no longer true:\n{}", lost.join("\n"));
}
