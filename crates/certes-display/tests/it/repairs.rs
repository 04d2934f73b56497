//! Conflicts and repairs.

use certes_core::{Budget, Outcome};
use certes_display::{Change, DiagnoseOptions, Diagnosis, Log, diagnose};
use certes_testkit::rounds;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::healthy::{CLOCK, Healthy, Kind, change, diagnosed, flip, options, stick};

/// Twenty frames of a clock with up to three stuck segments, and the bit that was then flipped.
fn with_a_flip(rng: &mut Rng) -> (Vec<String>, Value) {
    let mut rows = CLOCK.rows(rng.u64(..1440), 20);
    for _ in 0..rng.usize(..4) {
        stick(&mut rows, rng.usize(..30), if rng.bool() { '0' } else { '1' });
    }
    let (frame, segment) = (rng.usize(..20), rng.usize(..30));
    flip(&mut rows[frame], segment);
    (rows, json!({"kind": "flip", "frame": frame, "segment": segment}))
}

fn letters(rows: &[String]) -> Diagnosis {
    diagnosed(rows, &DiagnoseOptions::new().letters_only(true))
}

fn best(rows: &[String], options: &DiagnoseOptions) -> Value {
    json!(diagnosed(rows, options).repairs[0].change)
}

#[test]
fn one_flipped_bit_is_located() {
    let (mut rng, trials) = (Rng::with_seed(1), 1000);
    let is_located = |_: &usize| {
        let (rows, flipped) = with_a_flip(&mut rng);
        diagnosed(&rows, &DiagnoseOptions::new())
            .repairs
            .first()
            .is_some_and(|r| json!(r.change) == flipped)
    };
    let located = (0..trials).filter(is_located).count();
    assert!(located * 100 >= trials * 99, "{located} of {trials}");
}

#[test]
fn the_flips_offered_are_those_that_trying_every_bit_finds() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(3000) / 100 {
        let (mut rows, _) = with_a_flip(&mut rng);
        let diagnosis = diagnosed(&rows, &DiagnoseOptions::new());
        let mut working = Vec::new();
        for (frame, segment) in (0..600).map(|bit| (bit / 30, bit % 30)) {
            flip(&mut rows[frame], segment);
            working.extend(
                letters(&rows)
                    .fewest
                    .map(|f| (json!({"kind": "flip", "frame": frame, "segment": segment}), f)),
            );
            flip(&mut rows[frame], segment);
        }
        let offered = diagnosis.repairs.iter().filter(|r| json!(r)["kind"] == "flip");
        let offered: Vec<_> = offered.map(|r| (json!(r.change), r.fewest.clone())).collect();
        assert!(offered.iter().all(|repair| working.contains(repair)), "{rows:?}");
        assert!(diagnosis.strict.is_some() || offered.len() == working.len(), "{rows:?}");
    }
}

#[test]
fn a_conflict_clashes_and_cannot_spare_a_sighting() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        let (mut rows, _) = with_a_flip(&mut rng);
        rows.remove(rng.usize(..20));
        let conflict = diagnosed(&rows, &DiagnoseOptions::new()).conflict;
        for spared in (0..=conflict.len()).filter(|_| !conflict.is_empty()) {
            let mut only = vec![rows[0].replace(['0', '1'], "?"); rows.len()];
            for (_, seen) in conflict.iter().enumerate().filter(|&(index, _)| index != spared) {
                change(&mut only[seen.frame], seen.segment, |_| if seen.lit { '1' } else { '0' });
            }
            assert_eq!(letters(&only).strict.is_none(), spared == conflict.len(), "{rows:?}");
        }
    }
}

#[test]
fn skips_repeats_and_jumps_are_found() {
    let rows = CLOCK.rows(750, 80);
    let joined = |first: usize, then: usize| [&rows[..first], &rows[then..]].concat();
    let options = DiagnoseOptions::new();
    assert_eq!(best(&joined(7, 8), &options), json!({"kind": "skip", "frame": 7, "steps": "1"}));
    assert_eq!(best(&joined(8, 7), &options), json!({"kind": "repeat", "frame": 8}));
    assert_eq!(best(&joined(7, 44), &options), json!({"kind": "skip", "frame": 7, "steps": "37"}));
    assert_eq!(
        best(&joined(70, 10), &options),
        json!({"kind": "skip", "frame": 70, "steps": "-60"})
    );
}

#[test]
fn several_slips_are_mended_together() {
    let mut rows = CLOCK.rows(590, 60);
    stick(&mut rows, 25, '0');
    flip(&mut rows[5], 3);
    flip(&mut rows[41], 18);
    rows.remove(20);
    let changes = vec![
        json!({"kind": "flip", "frame": 5, "segment": 3}),
        json!({"kind": "flip", "frame": 40, "segment": 18}),
        json!({"kind": "skip", "frame": 20, "steps": "1"}),
    ];
    assert_eq!(
        best(&rows, &DiagnoseOptions::new()),
        json!({"kind": "several", "changes": changes})
    );
}

#[test]
fn several_settings_are_changed_together_and_their_options_work() {
    let display = Healthy { kind: Kind::TwelveHour, blank: true, hooked: true, ..CLOCK };
    let mut rows = display.rows(30, 100);
    rows.iter_mut().step_by(2).for_each(|row| *row = row.replace(" 11 ", " 00 "));
    let repair = diagnosed(&rows, &DiagnoseOptions::new()).repairs.remove(0);
    let expected =
        json!({"colon": "blinking", "font": "hooked-7", "hours": "12", "leading-zero": "no"});
    assert_eq!(json!(repair.options), expected);
    let settings: Vec<_> = repair.options.iter().map(|(name, value)| (&**name, &**value)).collect();
    assert_eq!(diagnosed(&rows, &options(&settings)).fewest, Some(repair.fewest));
}

#[test]
fn a_setting_and_a_slip_are_mended_together() {
    let mut rows = Healthy { hooked: true, ..CLOCK }.rows(600, 50);
    flip(&mut rows[2], 9);
    let font = json!({"kind": "font", "font": "hooked-7"});
    let changes = vec![font, json!({"kind": "flip", "frame": 2, "segment": 9})];
    assert_eq!(
        best(&rows, &DiagnoseOptions::new()),
        json!({"kind": "several", "changes": changes})
    );
}

#[test]
fn a_segment_that_fails_midway_is_named() {
    let mut rows = CLOCK.rows(0, 5000);
    stick(&mut rows[3000..], 24, '0');
    assert_eq!(
        best(&rows, &DiagnoseOptions::new()),
        json!({"kind": "ignore_segment", "segment": 24})
    );
}

#[test]
fn a_flip_that_leaves_the_log_possible_is_still_suggested() {
    let mut rows = CLOCK.rows(749, 12);
    // The minute tens show 2 only in the first frame.
    flip(&mut rows[0], 20);
    let diagnosis = diagnosed(&rows, &DiagnoseOptions::new());
    assert_eq!((diagnosis.outcome, diagnosis.min_faults), (Outcome::Solved, Some(1)));
    assert_eq!(
        json!(diagnosis.repairs[0].change),
        json!({"kind": "flip", "frame": 0, "segment": 20})
    );
}

#[test]
fn a_flip_is_found_in_a_long_log_and_on_a_long_counter() {
    let mut rows = CLOCK.rows(77, 50_000);
    flip(&mut rows[43_210], 2);
    assert_eq!(
        best(&rows, &DiagnoseOptions::new()),
        json!({"kind": "flip", "frame": 43_210, "segment": 2})
    );
    let counter = Healthy { kind: Kind::Counter(18), blank: true, ..CLOCK };
    let mut rows = counter.rows(999_999_999_950, 100);
    flip(&mut rows[60], 40);
    assert_eq!(
        best(&rows, &counter.options()),
        json!({"kind": "flip", "frame": 60, "segment": 40})
    );
}

#[test]
fn noise_still_gets_a_repair() {
    let mut rng = Rng::with_seed(4);
    for frames in [2, 5, 300] {
        let mut rows = CLOCK.rows(0, frames);
        for _ in 0..30 * frames {
            flip(&mut rows[rng.usize(..frames as usize)], rng.usize(..30));
        }
        let diagnosis = diagnosed(&rows, &DiagnoseOptions::new());
        assert!(diagnosis.outcome == Outcome::Contradiction && !diagnosis.repairs.is_empty());
    }
}

#[test]
fn a_stopped_search_says_only_true_things() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..200 {
        let (mut rows, _) = with_a_flip(&mut rng);
        rows.truncate(rng.usize(5..=20));
        let whole = diagnosed(&rows, &DiagnoseOptions::new());
        let (log, budget) =
            (Log::parse(&rows.join("\n")), Budget::new().step_limit(rng.u64(..200)));
        let part = diagnose(&log.unwrap(), &DiagnoseOptions::new(), &budget).unwrap();
        assert!(part.outcome == Outcome::Unfinished || part == whole);
        assert_eq!((&part.strict, &part.starts), (&whole.strict, &whole.starts));
        assert!(part.conflict.is_empty() || part.conflict == whole.conflict);
        for repair in part.repairs {
            if let Change::Flip { frame, segment, .. } = repair.change {
                let mut rows = rows.clone();
                flip(&mut rows[frame], segment);
                assert_eq!(letters(&rows).fewest, Some(repair.fewest));
            }
        }
    }
}
