//! Barcode widths, in the statement's format and bare.

#![no_main]

use certes::barcode::{Checks, DecodeOptions, Scan, Scans, Symbology, decode};
use certes_fuzz::shown;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let symbology = Symbology::ALL[bytes.len() % Symbology::ALL.len()];
    let lenient = DecodeOptions::new().symbology(symbology).checks(Checks::Auto);
    let bare = Scan::parse(&String::from_utf8_lossy(bytes));
    for scan in Scans::new(bytes).chain([bare]).flatten() {
        shown(decode(&scan, &DecodeOptions::new()));
        shown(decode(&scan, &lenient));
    }
});
