//! Messages and batches to encode. Whatever is written must decode to what it was meant to say.

#![no_main]

use certes::barcode::{
    BatchOptions, DecodeOptions, EncodeOptions, Scan, Symbology, decode, encode, encode_batch,
};
use certes_fuzz::shown;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&kind, rest)) = bytes.split_first() else { return };
    let symbology = Symbology::ALL[usize::from(kind) % Symbology::ALL.len()];
    let (text, options) =
        (String::from_utf8_lossy(rest), EncodeOptions::new().symbology(symbology));
    shown(encode_batch(&text, &options, &BatchOptions::new()));
    let Ok(label) = encode(&text, &options.module(1)) else { return };
    label.to_picture().unwrap();
    let scan = Scan::new(label.widths().iter().copied().map(Some)).unwrap();
    let found = decode(&scan, &DecodeOptions::new().symbology(symbology)).unwrap();
    assert_eq!(found.encoded, Some(label.message.encoded));
});
