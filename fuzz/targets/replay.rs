//! Minesweeper replays in any format.

#![no_main]

use certes::mines::{Effort, Recording, review};
use certes_fuzz::brief;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(recording) = Recording::from_bytes(bytes) {
        let _ = review(&recording, Effort::Quick, &brief());
    }
});
