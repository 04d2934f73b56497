//! Saved diagnoses.

use certes_display::{Condition, DiagnoseOptions, SavedDiagnosis};

use crate::healthy::{CLOCK, diagnosed, stick};

/// Written by the first release. It must stay readable, and must not be regenerated.
const VERSION_1: &str = include_str!("../fixtures/diagnosis-1.json");

#[test]
fn the_first_version_is_read() {
    let saved = SavedDiagnosis::parse(VERSION_1).unwrap();
    assert_eq!(saved.layout().to_string(), "88:88");
    let faulty =
        saved.conditions().iter().enumerate().filter(|(_, c)| **c != Some(Condition::Working));
    assert_eq!(
        faulty.collect::<Vec<_>>(),
        [(22, &Some(Condition::StuckLit)), (27, &Some(Condition::Dead))]
    );
}

#[test]
fn a_diagnosis_survives_saving() {
    let mut rows = CLOCK.rows(750, 3);
    stick(&mut rows, 17, '0');
    let diagnosis = diagnosed(&rows, &DiagnoseOptions::new().font("tailless-9".parse().unwrap()));
    let saved = SavedDiagnosis::parse(&serde_json::to_string(&diagnosis).unwrap());
    assert_eq!(saved.unwrap(), SavedDiagnosis::try_from(&diagnosis).unwrap());
}

#[test]
fn anything_else_is_refused_with_the_cause() {
    let refusals = [
        (VERSION_1.replace("\"version\":1", "\"version\":2"), "version 2"),
        (VERSION_1.replace("88:88", "888"), "do not fit"),
        (VERSION_1[..200].to_owned(), "not a saved diagnosis"),
        (format!("{{\"a\":{}", "[".repeat(100_000)), "not a saved diagnosis"),
    ];
    for (text, words) in refusals {
        assert!(SavedDiagnosis::parse(&text).unwrap_err().message().contains(words));
    }
}
