//! The reference cases.

use certes_display::{DiagnoseOptions, Diagnosis, Reading};
use certes_testkit::{cases, json_lines};
use serde_json::{Value, json};

use crate::healthy::{diagnosed_text, options};

/// Checks both plain outputs, and each of `fields` in the JSON.
fn check(case: &Value, options: &DiagnoseOptions, fields: &[&str]) -> Diagnosis {
    let diagnosis = diagnosed_text(case["input"].as_str().unwrap(), options);
    assert_eq!(diagnosis.plain(Reading::Strict), case["strict"], "{}", case["name"]);
    assert_eq!(diagnosis.plain(Reading::Fewest), case["fewest"], "{}", case["name"]);
    let found = json!(diagnosis);
    for field in fields {
        assert_eq!(found[field], case[field], "{field} of {}", case["name"]);
    }
    assert!(diagnosis.strict.is_some() || !diagnosis.repairs.is_empty(), "{}", case["name"]);
    diagnosis
}

#[test]
fn clocks() {
    let Some(folder) = cases("display") else { return };
    for case in json_lines(folder.join("clock.jsonl")) {
        let diagnosis =
            check(&case, &DiagnoseOptions::new(), &["starts", "fewest_starts", "min_faults"]);
        let repair = match case["name"].as_str().unwrap() {
            "blank_hour_tens_is_a_fault_here" => "blank_leading_digit",
            "seven_with_a_hook" => "font",
            "impossible_colon_blinks" => "blinking_colon",
            "impossible_runs_backwards" => "device",
            "impossible_minute_skipped" => "skip",
            "impossible_one_misread" => "flip",
            "impossible_twelve_hour_clock" => "twelve_hour",
            _ => continue,
        };
        assert_eq!(json!(diagnosis.repairs[0])["kind"], repair, "{:?}", diagnosis.repairs);
    }
}

#[test]
fn drawings() {
    let Some(folder) = cases("display") else { return };
    for case in json_lines(folder.join("icpc2016.jsonl")) {
        assert_eq!(
            check(&case, &DiagnoseOptions::new(), &["starts"]).usual_reading(),
            Reading::Strict
        );
    }
}

#[test]
fn counters() {
    let Some(folder) = cases("display") else { return };
    for case in json_lines(folder.join("counter.jsonl")) {
        let way = if case["step"] == 1 { "up" } else { "down" };
        let options = options(&[("counter", way)]).leading_zero(case["leading_zero"] == true);
        let diagnosis = check(&case, &options, &["fewest_starts"]);
        assert_eq!(diagnosis.start_count, case["start_count"], "{}", case["name"]);
    }
}

#[test]
fn countdowns_with_dead_segments() {
    let Some(folder) = cases("display") else { return };
    let options = options(&[("counter", "down"), ("faults", "dead")]);
    for set in ["sample", "set1", "set2"] {
        let read = |ending| {
            std::fs::read_to_string(folder.join(format!("kickstart2014/{set}.{ending}"))).unwrap()
        };
        let answer = |(case, line): (usize, &str)| {
            let next = diagnosed_text(&line.replace(' ', "\n"), &options).next;
            let row = next.map(|next| next.row.strict).filter(|row| !row.contains('?'));
            format!("Case #{case}: {}", row.as_deref().unwrap_or("ERROR!"))
        };
        let answers: Vec<String> = read("in").lines().enumerate().skip(1).map(answer).collect();
        assert_eq!(answers, read("ans").lines().collect::<Vec<_>>());
    }
}
