//! Display logs in every notation, and their diagnosis.

#![no_main]

use certes::display::{DiagnoseOptions, Log, SavedDiagnosis, diagnose};
use certes_fuzz::{brief, shown};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(log) = Log::parse(text) else { return };
    if let Some(diagnosis) = shown(diagnose(&log, &DiagnoseOptions::new(), &brief())) {
        let _ = (diagnosis.to_svg(), SavedDiagnosis::try_from(&diagnosis));
    }
});
