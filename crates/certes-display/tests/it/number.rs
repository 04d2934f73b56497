//! Displays that may show any value.

use certes_display::{Device, DiagnoseOptions, SavedDiagnosis};
use fastrand::Rng;

use crate::healthy::{DIGITS, diagnosed, options, row_of, stick};

/// The strict and fewest letters of one digit, by trying all 2,187 conditions of its segments.
fn by_brute_force(frames: &[String]) -> Option<[String; 2]> {
    let condition = |code: usize, segment: usize| b"WBI"[code / 3_usize.pow(segment as u32) % 3];
    let explains = |&code: &usize| {
        let shows = |glyph: &str, frame: &str| {
            (glyph.bytes().zip(frame.bytes()).enumerate()).all(|(segment, (sent, seen))| {
                let shown = match condition(code, segment) {
                    b'W' => sent,
                    stuck => b'0' + u8::from(stuck == b'I'),
                };
                seen == b'?' || seen == shown
            })
        };
        let glyphs = || DIGITS.into_iter().chain(["0000000", "0000001"]);
        frames.iter().all(|frame| glyphs().any(|glyph| shows(glyph, frame)))
    };
    let all: Vec<usize> = (0..2187).filter(explains).collect();
    let faults = |code: usize| (0..7).filter(|&segment| condition(code, segment) != b'W').count();
    let least = all.iter().map(|&code| faults(code)).min()?;
    let fewest = all.iter().copied().filter(|&code| faults(code) == least).collect();
    Some([all, fewest].map(|codes: Vec<usize>| {
        let letter = |segment| {
            let first = condition(codes[0], segment);
            if codes.iter().all(|&code| condition(code, segment) == first) {
                first as char
            } else {
                '?'
            }
        };
        (0..7).map(letter).collect()
    }))
}

#[test]
fn letters_agree_with_brute_force() {
    let (mut rng, mut proofs) = (Rng::with_seed(7), 0);
    for _ in 0..certes_testkit::rounds(400) {
        let mut frames: Vec<String> =
            (0..rng.usize(1..12)).map(|_| DIGITS[rng.usize(..10)].into()).collect();
        for _ in 0..rng.usize(..4) {
            let (from, bit) = (
                if rng.u8(..4) == 0 { frames.len() / 2 } else { 0 },
                ['0', '1', '?'][rng.usize(..3)],
            );
            stick(&mut frames[from..], rng.usize(..7), bit);
        }
        // A second digit that is no character keeps the frames from spelling a word.
        let rows: Vec<String> = frames.iter().map(|frame| format!("{frame} 1001001")).collect();
        let found = diagnosed(&rows, &options(&[("device", "number"), ("font", "standard")]));
        let letters =
            found.strict.zip(found.fewest).map(|(a, b)| [a[..7].to_owned(), b[..7].to_owned()]);
        assert_eq!(letters, by_brute_force(&frames), "{frames:?}");
        proofs += usize::from(letters.is_some_and(|[strict, _]| strict.contains(['B', 'I'])));
    }
    assert!(proofs > 50, "{proofs}");
}

#[test]
fn a_steady_scale_is_not_assumed_to_count() {
    let rows = vec![row_of(" 72.4"); 10];
    let open = diagnosed(&rows, &DiagnoseOptions::new());
    assert_eq!((open.display.device, open.min_faults), (Device::Number, Some(0)));
    assert_eq!(open.now.as_ref().unwrap().fewest, "72.4");
    assert!(
        open.notes[0].contains("--device number") && open.notes[0].contains("--device counter")
    );
    assert!(SavedDiagnosis::parse(&serde_json::to_string(&open).unwrap()).is_ok());
    assert!(diagnosed(&rows, &options(&[("counter", "up")])).strict.unwrap().contains('B'));
}

#[test]
fn words_and_signs_are_no_faults_but_a_broken_digit_is() {
    let words = ["1001111 0000101 0000101", "0000000 0001110 0011101", "1101101 1100011 1001110"];
    let mut rows: Vec<String> = words.map(String::from).into();
    rows.extend(["-12", "---", "  0"].map(row_of));
    assert_eq!(diagnosed(&rows, &options(&[("device", "number")])).min_faults, Some(0));

    let mut rows: Vec<String> =
        [0, 31, 472, 83, 914, 5, 26, 7, 58].map(|it| row_of(&format!("{it:3}"))).into();
    stick(&mut rows, 17, '0');
    let diagnosis = diagnosed(&rows, &options(&[("device", "number")]));
    assert_eq!(diagnosis.strict.unwrap().replace(['W', '?'], "."), "....... ....... ...B...");
    assert_eq!(diagnosis.values[2], "472");
    assert!(diagnosed(&rows, &DiagnoseOptions::new()).repairs[0].options["device"] == "number");
}
