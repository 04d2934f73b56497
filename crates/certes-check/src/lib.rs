//! Checks that a strategy for a guessing game costs what it says, and that none costs less than a
//! stated bound. It has its own rules for the games and no search. `docs/certificates.md` defines
//! the format and proves the rules of inference.
//!
//! In reading order: `game` has the rules, `header` reads what is claimed, `strategy` replays the
//! upper bound, `claims` reads the evidence for the lower bound, and `step` checks each claim from
//! the others, by way of `counting` and `sieve`.
//!
//! This crate is an implementation detail. Depend on `certes`.

mod claims;
mod counting;
mod fault;
mod game;
mod header;
mod sieve;
mod step;
mod strategy;

use certes_core::parallel::for_each_in_order;
use certes_core::text::lines;
use certes_core::{Budget, Progress};

use claims::Claims;
pub use fault::Fault;
use game::Table;
pub use game::{MAX_REPLIES, MAX_TABLE};
use header::Header;
pub use header::{Rules, Statement};
use step::Checker;

/// Claims that a thread takes at a time: a few milliseconds of work.
const BATCH: usize = 1024;

/// What the certificate says, before anything is checked.
pub fn statement(text: &str) -> certes_core::Result<Statement> {
    Ok(Header::read(&mut lines(text))?.statement)
}

/// Checks all that [`statement`] returns. On success, gives the number of claims that it took.
pub fn check(text: &str, budget: &Budget) -> Result<usize, Fault> {
    let mut lines = lines(text);
    let header = Header::read(&mut lines)?;
    strategy::replay(&header, budget)?;
    let table = Table::new(&header.game, budget)?;
    let claims = Claims::read(&mut lines, &header, &table, budget)?;
    let batches: Vec<usize> = (0..claims.all.len()).step_by(BATCH).collect();
    let check_batch = |&start: &usize| {
        let mut checker = Checker::new(&header, &table, &claims, budget);
        claims.all[start..].iter().take(BATCH).try_for_each(|claim| checker.check(claim))
    };
    for_each_in_order(&batches, budget.thread_count(), check_batch, |&done, checked| {
        budget.report(|| Progress::new("claims checked", done as u64, claims.all.len() as u64));
        checked
    })?;
    Ok(claims.all.iter().filter(|claim| claim.bound > 0).count())
}
