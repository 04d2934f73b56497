//! Any bytes as text: read whole and read a byte at a time, they must give the same lines.

#![no_main]

use std::io::Read;

use certes_core::text::{Lines, decode};

struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(whole) = decode(bytes) else { return };
    assert_eq!(Lines::new(Drip(bytes)).read_to_string().as_ref(), Ok(&whole));
    for token in certes_core::text::lines(&whole).flat_map(|line| line.tokens()).take(20) {
        assert!(!token.expected("nothing").to_string().contains(char::is_control));
    }
});
