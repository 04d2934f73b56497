//! Certificates: whatever is accepted must agree with the search.

#![no_main]

use certes::guess::{Game, Objective, check};
use certes::{Budget, Outcome};
use certes_fuzz::shown;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = Budget::new().threads(1).step_limit(20_000);
    let Some(report) = shown(check(text, None, &budget)) else { return };
    let _ = report.sentences();
    // The seed's game takes 206 guesses at best, and no certificate may say that it takes more.
    let is_seed = Game::mastermind(3, 4).is_ok_and(|game| report.game == game.to_string());
    let is_plain =
        report.objective == Objective::Total && report.limit.is_none() && report.first.is_none();
    if is_seed && is_plain && report.outcome == Outcome::Solved {
        assert!(report.lower_bound.is_some_and(|bound| bound <= 206));
        assert!(report.total.is_none_or(|total| total >= 206));
    }
});
