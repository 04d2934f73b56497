//! Times reading and diagnosing each log that is named, for `bench/display.py`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use certes_core::Budget;
use certes_display::{DiagnoseOptions, Log, diagnose};

/// The quickest of as many runs as fit in a moment, and of at least three, in seconds.
fn quickest(text: &str, options: &DiagnoseOptions) -> f64 {
    let (begun, budget) = (Instant::now(), Budget::new());
    let runs = (0..).take_while(|&run| run < 3 || begun.elapsed() < Duration::from_millis(200));
    let time = |_| {
        let start = Instant::now();
        let log = Log::parse(black_box(text)).expect("a log");
        black_box(diagnose(&log, options, &budget).expect("the usual options fit"));
        start.elapsed().as_secs_f64()
    };
    runs.map(time).fold(f64::INFINITY, f64::min)
}

fn main() {
    for path in std::env::args().skip(1).filter(|word| !word.starts_with("--")) {
        let text = std::fs::read_to_string(path).expect("a readable log");
        let letters = quickest(&text, &DiagnoseOptions::new().letters_only(true));
        let everything = quickest(&text, &DiagnoseOptions::new());
        println!("{}", serde_json::json!({ "letters": letters, "everything": everything }));
    }
}
