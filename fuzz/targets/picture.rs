//! Picture files and lines of sensor readings, and the readers behind them.

#![no_main]

use certes::barcode::{ReadOptions, Source};
use certes::display::{PhotoOptions, read_photo};
use certes_fuzz::{brief, shown};

/// Larger pictures reach no other code, only more slowly.
const MAX_PIXELS: usize = 100_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::from_bytes(bytes) else { return };
    if let Source::Picture(picture) = &source {
        if picture.grey().width() * picture.grey().height() > MAX_PIXELS {
            return;
        }
        shown(read_photo(picture.grey(), &PhotoOptions::new(), &brief()));
    }
    shown(source.read(&ReadOptions::new().trace(true), &brief()));
});
