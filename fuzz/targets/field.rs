//! Whole minefields in the `.mbf` format.

#![no_main]

use certes::mines::{Field, PlayOptions, play_field};
use certes_fuzz::brief;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(field) = Field::from_bytes(bytes) {
        let _ = play_field(&field, &PlayOptions::new(), &brief());
    }
});
