//! Test patterns.

use certes_display::{BitOrder, DiagnoseOptions, Font, Layout, PatternOptions, test_patterns};

use serde_json::json;

use crate::healthy::{diagnosed, stick};

fn rows(layout: &str, options: &PatternOptions) -> Vec<String> {
    let tests = test_patterns(&layout.parse::<Layout>().unwrap(), options);
    tests.patterns.into_iter().map(|pattern| pattern.row).collect()
}

/// Whether the first `segments` are each lit and dark, and each pair of them is driven apart.
fn exposes_all(rows: &[String], segments: usize) -> bool {
    let rows: Vec<Vec<u8>> = rows.iter().map(|row| row.replace(' ', "").into()).collect();
    let changes = |a: usize| rows.iter().any(|row| row[a] != rows[0][a]);
    (0..segments).all(|a| changes(a) && (0..a).all(|b| rows.iter().any(|row| row[a] != row[b])))
}

#[test]
fn the_patterns_are_enough_and_as_few_as_counting_allows() {
    let longest = "8.".repeat(18);
    for (layout, segments, count) in [
        ("8", 7, 4),
        ("88", 14, 4),
        ("8.8", 15, 5),
        ("88:88", 30, 5),
        ("88:88:88", 46, 6),
        (&longest, 144, 8),
    ] {
        let rows = rows(layout, &PatternOptions::new());
        assert!(rows.len() == count && exposes_all(&rows, segments), "{layout}");
    }
    let shared = rows(&longest, &PatternOptions::new().multiplexed(true));
    assert!(shared.len() == 4 && exposes_all(&shared, 8));
}

#[test]
fn numerals_are_enough_in_every_font() {
    for font in Font::all() {
        let rows = rows("8.", &PatternOptions::new().numerals(font));
        assert!(exposes_all(&rows, 8), "{font}");
        for spared in 0..rows.len() {
            assert!(!exposes_all(&[&rows[..spared], &rows[spared + 1..]].concat(), 7), "{font}");
        }
    }
}

#[test]
fn showing_the_patterns_proves_every_segment() {
    let intended = rows("88:88", &PatternOptions::new());
    let mut seen = intended.clone();
    stick(&mut seen, 1, '1');
    stick(&mut seen, 15, '0');
    let diagnosis = diagnosed(&seen, &DiagnoseOptions::new().patterns(intended));
    assert_eq!(diagnosis.strict.unwrap(), "WIWWWWW WWWWWWW WB WWWWWWW WWWWWWW");
}

#[test]
fn any_bridge_that_the_patterns_expose_is_among_the_causes() {
    let intended = rows("88:88", &PatternOptions::new());
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let (mut pair, lit_wins) = (rng.choose_multiple(0..30, 2), rng.bool());
        pair.sort_unstable();
        let bridged = |row: &String| {
            let mut bits = row.replace(' ', "").into_bytes();
            let (a, b) = (bits[pair[0]], bits[pair[1]]);
            pair.iter().for_each(|&at| bits[at] = if lit_wins { a.max(b) } else { a.min(b) });
            String::from_utf8(bits).unwrap()
        };
        let seen: Vec<String> = intended.iter().map(bridged).collect();
        let causes = diagnosed(&seen, &DiagnoseOptions::new().patterns(intended.clone())).causes;
        let truth = json!([{"kind": "touching", "segments": pair, "lit_wins": lit_wins}]);
        assert!(causes.iter().any(|cause| json!(cause.defects) == truth), "{truth}: {causes:?}");
    }
}

#[test]
fn a_colon_with_its_own_byte_is_tested_too() {
    let options = PatternOptions::new().order(BitOrder::Gfedcba);
    let tests = test_patterns(&"8.8.:8.8.".parse().unwrap(), &options);
    let lines = tests.patterns.iter().map(|pattern| {
        let bytes = pattern.bytes.iter().flatten().map(|byte| format!("{byte:02X} "));
        format!("{0}= {0}", bytes.collect::<String>())
    });
    let strict = diagnosed(&lines.collect::<Vec<_>>(), &DiagnoseOptions::new()).strict.unwrap();
    assert_eq!(strict, "WWWWWWWW WWWWWWWW WW WWWWWWWW WWWWWWWW");
}

#[test]
fn the_bytes_are_those_that_a_log_would_hold() {
    for order in [BitOrder::Gfedcba, BitOrder::Abcdefg] {
        let tests =
            test_patterns(&Layout::clock(), &PatternOptions::new().order(order).active_low(true));
        let lines = tests.patterns.iter().map(|pattern| {
            let bytes = pattern.bytes.iter().flatten().map(|byte| format!("{byte:02X} "));
            format!("{0}= {0}", bytes.collect::<String>())
        });
        let options = DiagnoseOptions::new().order(order).active_low(true);
        let strict = diagnosed(&lines.collect::<Vec<_>>(), &options).strict.unwrap();
        assert_eq!(strict, "WWWWWWW? WWWWWWWW WWWWWWW? WWWWWWW?");
    }
}
