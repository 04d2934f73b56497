//! Single photographs. Misses and wrong answers are counted apart.

use certes_core::Budget;
use certes_display::{DiagnoseOptions, SavedDiagnosis, diagnose};
use certes_readout::{PhotoOptions, Readout, read_photo};
use certes_sim::barcode;
use certes_sim::display::{Clock, Level, bit_row, photograph, random_text, through};
use certes_testkit::{cases, json_lines, rounds};
use certes_vision::Picture;

use crate::frames::{decode, film, read, retouched};

fn readout(picture: &Picture, options: &PhotoOptions) -> Readout {
    read_photo(picture.grey(), options, &Budget::new()).unwrap()
}

fn text(picture: &Picture) -> Option<String> {
    readout(picture, &PhotoOptions::new()).text
}

/// How many were read rightly, and those that were read wrongly.
fn tally(cases: impl Iterator<Item = (Picture, String)>) -> (usize, Vec<[String; 2]>) {
    let read = cases.filter_map(|(picture, truth)| Some([text(&picture)?, truth]));
    let (right, wrong): (Vec<_>, Vec<_>) = read.partition(|[text, truth]| text == truth);
    (right.len(), wrong)
}

#[test]
fn simulated_photographs_are_read_or_left_unsure() {
    for ((level, name), least_right) in Level::ALL.into_iter().zip([0.95, 0.9, 0.7]) {
        let count = rounds(30).min(1000);
        let texts = (0..count as u64).map(|seed| (seed, random_text(seed)));
        let (right, wrong) =
            tally(texts.map(|(seed, text)| (decode(&photograph(seed, level, &text)), text)));
        assert!(wrong.len() <= count / 100, "{name}: {wrong:?}");
        assert!(right as f64 >= least_right * count as f64, "{name}: {right} of {count}");
    }
}

#[test]
fn signs_points_and_colons_are_read() {
    for (seed, truth) in
        ["-0.5", "-17", "11:11", "12:34:56", "1.2.3", "7", "88888888"].into_iter().enumerate()
    {
        assert_eq!(
            text(&decode(&photograph(seed as u64, Level::Easy, truth))).as_deref(),
            Some(truth)
        );
    }
}

#[test]
fn a_row_on_its_side_is_read_only_if_one_way_up_makes_sense() {
    let turned = |picture: &Picture| {
        let grey = picture.grey();
        let column = |x| (0..grey.height()).rev().map(move |y| grey.row(y)[x]);
        Picture::new((0..grey.width()).flat_map(column).collect(), grey.height(), grey.width())
            .unwrap()
    };
    for (truth, expected) in [("2347", Some("2347")), ("6089", None)] {
        let right = turned(&decode(&photograph(1, Level::Easy, truth)));
        for picture in [turned(&turned(&right)), right] {
            assert_eq!(text(&picture).as_deref(), expected);
        }
    }
}

#[test]
fn a_broken_or_missing_digit_is_a_doubt() {
    let broken = |conditions| through(&bit_row("2345"), conditions);
    let rows = [
        broken("WWWWWWW WWWWWWB WWWWWWW WWWWWWW"),
        broken("WWWWWWW WWWWWWW BBBBBBB WWWWWWW"),
        broken("BBWWWWW WWWWWWW WWWWWWW WWWWWWW"),
        broken("WWWWWWW WWWWWWW WWWWWWW WWBBWWW"),
    ];
    for seed in 0..4 {
        for (row, picture) in rows.iter().zip(film(seed, Level::Easy, &rows)) {
            let readout = readout(&picture, &PhotoOptions::new());
            assert!(readout.text.is_none() && readout.reason.is_some(), "{row}: {readout:?}");
        }
    }
}

#[test]
fn patterns_and_noise_are_not_digits() {
    let blank = Picture::new(vec![0; 200 * 90], 200, 90).unwrap();
    let patterns: [fn(usize, usize) -> bool; 6] = [
        |_, _| false,
        |x, _| (95..105).contains(&x),
        |x, y| x % 30 < 8 && (10..80).contains(&y),
        |x, y| x % 36 < 8 || y % 36 < 8,
        |x, y| (x / 20 + y / 20) % 2 == 0,
        |x, y| fastrand::Rng::with_seed((x / 4 * 100 + y / 4) as u64).bool(),
    ];
    for (index, pattern) in patterns.into_iter().enumerate() {
        assert_eq!(
            text(&retouched(&blank, |x, y, _| if pattern(x, y) { 30 } else { 200 })),
            None,
            "pattern {index}"
        );
    }
    for (width, height) in [(1, 1), (1, 500), (500, 1), (14, 14), (7, 40)] {
        assert_eq!(text(&Picture::new(vec![9; width * height], width, height).unwrap()), None);
    }
}

#[test]
fn a_barcode_on_its_end_is_not_a_one() {
    for seed in 0..60 {
        let case = barcode::symbol(barcode::Look::Rotated, seed);
        assert_eq!(text(&decode(&case.shot)), None, "{}", case.recipe);
    }
}

#[test]
fn a_diagnosis_reads_through_its_faults() {
    let conditions = "WWWWWWW WWWWWWW WW BWWWWWW WBWWWWW";
    let clock = Clock { start: 9 * 60 + 52, leading_zero: true, conditions: conditions.into() };
    let recording = read(&film(6, Level::Medium, &clock.rows()));
    let diagnosis =
        diagnose(recording.log().unwrap(), &DiagnoseOptions::new(), &Budget::new()).unwrap();
    let options = PhotoOptions::new().diagnosis(SavedDiagnosis::try_from(&diagnosis).unwrap());
    let later = |row: String| readout(&film(6, Level::Medium, &[row])[0], &options);

    assert_eq!(later(through(&bit_row("23:34"), conditions)).text.as_deref(), Some("23:34"));
    let either = later(through(&bit_row("14:28"), conditions));
    assert_eq!(either.reason.as_deref(), Some("digit 4 could be 6 or 8"));
    let mended = later(bit_row("14:20"));
    assert_eq!(
        mended.reason.as_deref(),
        Some("the display does not show the faults in the diagnosis")
    );
}

#[test]
fn the_real_photographs_are_read_or_left_unsure() {
    let Some(cases) = cases("display") else { return };
    let truth = json_lines(cases.join("photos/truth.jsonl"));
    for (set, least_right) in [("rows/", 19), ("digits/", 196), ("scenes/", 3)] {
        let files =
            truth.iter().map(|case| ["file", "text"].map(|field| case[field].as_str().unwrap()));
        let load = |file| {
            Picture::from_bytes(&std::fs::read(cases.join("photos").join(file)).unwrap()).unwrap()
        };
        let (right, wrong) = tally(
            files
                .filter(|[file, _]| file.starts_with(set))
                .map(|[file, text]| (load(file), text.into())),
        );
        assert!(right >= least_right && wrong.is_empty(), "{set}: {right} right, wrong {wrong:?}");
    }
}
