use std::time::Duration;

use certes_core::{Budget, Cancel, Stopped};

#[test]
fn cancelling_reaches_every_clone() {
    let cancel = Cancel::new();
    let budget = Budget::new().cancelled_by(&cancel).clone();
    assert_eq!(budget.check(), Ok(()));
    cancel.cancel();
    assert_eq!(budget.check(), Err(Stopped));
}

#[test]
fn a_later_time_limit_does_not_extend_an_earlier_one() {
    let budget = Budget::new().time_limit(Duration::ZERO).time_limit(Duration::MAX);
    assert_eq!(budget.check(), Err(Stopped));
}

#[test]
fn a_step_limit_stops_a_ticker_exactly_and_for_good() {
    let budget = Budget::new().step_limit(5);
    let mut ticker = budget.ticker();
    let passed: Vec<bool> = (0..8).map(|_| ticker.tick().is_ok()).collect();
    assert_eq!(passed, [true, true, true, true, true, false, false, false]);
}

#[test]
fn a_ticker_notices_a_cancellation() {
    let cancel = Cancel::new();
    let budget = Budget::new().cancelled_by(&cancel);
    let mut ticker = budget.ticker();
    assert_eq!(ticker.tick(), Ok(()));
    cancel.cancel();
    assert!((0..2000).any(|_| ticker.tick().is_err()));
    assert_eq!(ticker.spend(0), Err(Stopped));
}
