//! Saved diagnoses.

#![no_main]

use certes::display::SavedDiagnosis;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = SavedDiagnosis::parse(text);
});
