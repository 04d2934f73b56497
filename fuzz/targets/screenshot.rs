//! Screenshots of Minesweeper.

#![no_main]

use certes::mines::Screenshot;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Screenshot::from_bytes(bytes);
});
