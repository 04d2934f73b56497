//! The values of flags: sizes, cells, layouts, chances, display options and barcode texts.

#![no_main]

use certes::barcode::{Checks, EncodeOptions, Symbology, encode};
use certes::display::{Crop, DiagnoseOptions, Layout, Log, diagnose};
use certes::mines::{Cell, Size};
use certes_fuzz::{brief, shown};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (text.parse::<Cell>(), Size::parse(text), text.parse::<Crop>(), text.parse::<Layout>());
    let _ =
        (text.parse::<Checks>(), text.parse::<Symbology>(), certes_core::text::parse_chance(text));
    for &symbology in Symbology::ALL {
        let _ =
            encode(text, &EncodeOptions::new().symbology(symbology)).map(|label| label.to_svg());
    }
    let mut settings = text.lines().filter_map(|line| line.split_once('=')).peekable();
    if settings.peek().is_some()
        && let Ok(options) = settings.try_fold(DiagnoseOptions::new(), |o, (k, v)| o.set(k, v))
    {
        let log = Log::parse("06 DB 4F 66\n06 DB 4F 6D").expect("a good log");
        shown(diagnose(&log, &options, &brief()));
    }
});
