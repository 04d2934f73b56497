//! Several rows, colour, words, print, saved layouts and annotation.

use certes_core::{Budget, Outcome};
use certes_readout::{Crop, PhotoOptions, Readout, RowLayout, read_rows};
use certes_sim::display::{Level, bit_row, photograph};
use certes_vision::Picture;

use crate::frames::{decode, film};

fn read(picture: &Picture, options: &PhotoOptions) -> Readout {
    read_rows(picture.rgb(), options, &Budget::new()).unwrap()
}

fn texts(readout: &Readout) -> Vec<(usize, &str)> {
    readout.rows.iter().map(|row| (row.row, &*row.text)).collect()
}

/// Two displays of one make, one above the other.
fn panel(texts: [&str; 2]) -> Picture {
    let frames = film(3, Level::Easy, &texts.map(bit_row));
    let (upper, lower) = (&frames[0], &frames[1]);
    let rows = [upper.grey(), lower.grey()]
        .into_iter()
        .flat_map(|grey| (0..grey.height()).map(move |y| grey.row(y)));
    let pixels: Vec<u8> = rows.flatten().copied().collect();
    Picture::new(pixels, upper.grey().width(), 2 * upper.grey().height()).unwrap()
}

#[test]
fn every_row_is_reported_with_its_corners() {
    let picture = panel(["12.50", "36.78"]);
    let readout = read(&picture, &PhotoOptions::new());
    assert_eq!(texts(&readout), [(1, "12.50"), (2, "36.78")]);
    assert_eq!(readout.text.as_deref(), Some("12.50"));
    let (width, middle) = (picture.grey().width(), picture.grey().height() / 2);
    assert!(readout.rows[0].corners.iter().all(|&[_, y]| y < middle as i32));

    let cropped = read(&picture, &PhotoOptions::new().crop(Crop::new(0, middle, width, middle)));
    assert_eq!(texts(&cropped), [(1, "36.78")]);
    let pairs =
        cropped.rows[0].corners.as_flattened().iter().zip(readout.rows[1].corners.as_flattened());
    assert!(pairs.into_iter().all(|(a, b)| a.abs_diff(*b) <= 4), "{cropped:?} {readout:?}");
}

#[test]
fn an_unsure_main_row_is_not_answered_for_by_another() {
    let readout = read(&panel(["1-.50", "36.78"]), &PhotoOptions::new());
    assert_eq!((texts(&readout), readout.outcome), (vec![(2, "36.78")], Outcome::NotFound));
    assert_eq!((readout.text, readout.unsure_rows[0].row), (None, 1));
}

#[test]
fn digits_that_show_in_one_channel_only_are_read() {
    let grey = decode(&photograph(3, Level::Easy, "40.96"));
    let (width, height) = (grey.grey().width(), grey.grey().height());
    let levels = (0..height).flat_map(|y| grey.grey().row(y));
    let colours = levels.flat_map(|&level| [20, 20, level]);
    let picture = Picture::from_rgb(colours.collect(), width, height).unwrap();
    assert_eq!(read(&picture, &PhotoOptions::new()).text.as_deref(), Some("40.96"));
}

#[test]
fn the_words_of_instruments_are_read() {
    let words = [
        ("1001111 0000101 0000101", "Err"),
        ("0110111 0010000", "Hi"),
        ("0001110 0011101", "Lo"),
        ("11111101 0001110", "OL"),
        ("1001111 1101101", "E2"),
    ];
    for (seed, (bits, word)) in (0..).zip(words) {
        let picture = &film(seed, Level::Easy, &[bits.into()])[0];
        let readout = read(picture, &PhotoOptions::new());
        assert_eq!(readout.text.as_deref(), Some(word), "{readout:?}");
    }
}

#[test]
fn a_display_upside_down_is_turned() {
    let upright = decode(&photograph(3, Level::Easy, "347.25"));
    let grey = upright.grey();
    let pixels = (0..grey.height()).flat_map(|y| grey.row(y)).rev().copied().collect();
    let picture = Picture::new(pixels, grey.width(), grey.height()).unwrap();
    assert_eq!(read(&picture, &PhotoOptions::new()).text.as_deref(), Some("347.25"));
}

#[test]
fn print_is_no_display() {
    let files: [&[u8]; 2] = [
        include_bytes!("../fixtures/printed-digits.png"),
        include_bytes!("../fixtures/printed-word.png"),
    ];
    for file in files {
        let readout = read(&Picture::from_bytes(file).unwrap(), &PhotoOptions::new());
        assert_eq!((readout.text, readout.rows), (None, vec![]));
    }
}

#[test]
fn a_layout_keeps_the_order_and_the_numbers_of_its_rows() {
    let saved = include_str!("../fixtures/layout-1.json");
    let layout = RowLayout::parse(saved).unwrap();
    assert_eq!(layout.to_json(), saved);
    let options = PhotoOptions::new().layout(layout);
    assert_eq!(texts(&read(&panel(["12.50", "36.78"]), &options)), [(1, "36.78"), (2, "12.50")]);
    let dark = read(&panel(["98.04", "  .  "]), &options);
    assert_eq!((texts(&dark), dark.text.as_deref()), (vec![(2, "98.04")], None));

    let small = Picture::new(vec![0; 100], 10, 10).unwrap();
    let error = read_rows(small.rgb(), &options, &Budget::new()).unwrap_err();
    assert!(error.to_string().contains("the picture is 10x10"), "{error}");
}

#[test]
fn a_saved_layout_follows_a_row_that_grows() {
    let layout = read(&panel(["   7", "3678"]), &PhotoOptions::new()).layout().unwrap();
    let options = PhotoOptions::new().layout(RowLayout::parse(&layout.to_json()).unwrap());
    let later = read(&panel(["5207", "3679"]), &options);
    let mut read: Vec<_> = later.rows.iter().map(|row| &row.text).collect();
    read.sort();
    assert_eq!(read, ["3679", "5207"]);
}

#[test]
fn a_layout_that_cannot_be_used_is_refused_with_the_cause() {
    let with =
        |rows: &str| format!(r#"{{"version": 1, "width": 99, "height": 99, "rows": [{rows}]}}"#);
    let cases = [
        ("88:88".into(), "not a saved layout"),
        (r#"{"version": 2}"#.into(), "version 2"),
        (with(""), "this has 0"),
        (with(r#"{"corners": [[5, 5], [5, 5], [5, 5], [5, 5]]}"#), "row 1"),
        (with(r#"{"corners": [[9, 9], [9, 40], [80, 40], [80, 9]]}"#), "row 1"),
        (with(r#"{"corners": [[0, 0], [2000000000, 0], [2000000000, 20], [0, 20]]}"#), "row 1"),
    ];
    for (text, cause) in cases {
        let error = RowLayout::parse(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_annotation_marks_the_rows_and_nothing_else() {
    let picture = panel(["12.50", "36.78"]);
    let upper = PhotoOptions::new().crop(Crop::new(0, 0, 320, 144));
    let marked = Picture::from_bytes(&read(&picture, &upper).to_png(picture.rgb())).unwrap();
    let is_marked = |y: &usize| marked.rgb().row(*y).ne(picture.rgb().row(*y));
    let middle = picture.grey().height() / 2;
    assert!((0..middle).filter(is_marked).count() > middle / 3);
    assert_eq!((middle..2 * middle).filter(is_marked).count(), 0);
}
