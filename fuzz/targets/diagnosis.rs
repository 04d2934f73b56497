//! Saved diagnoses.

#![no_main]

use certes::display::Saved;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = Saved::parse(text);
});
