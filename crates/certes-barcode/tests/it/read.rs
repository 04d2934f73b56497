//! What the reader accepts, refuses and reports.

use certes_barcode::{
    Checks, EncodeOptions, ReadOptions, SensorLine, Source, Symbology, encode, read, read_line,
};
use certes_core::{Budget, ErrorKind, Outcome};
use certes_sim::barcode::{Look, symbol};
use certes_vision::{Grey, Picture};
use fastrand::Rng;

use crate::{encoded, label, random_text, reading};

fn picture(text: &str, symbology: Symbology) -> Picture {
    label(text, symbology, Checks::Auto).to_picture().unwrap()
}

/// Pictures in rows of `across`, each in a white cell of `cell` pixels.
fn sheet(pictures: &[Picture], across: usize, cell: [usize; 2]) -> Picture {
    let (width, height) = (across * cell[0], pictures.len().div_ceil(across) * cell[1]);
    let mut pixels = vec![255; width * height];
    for (i, picture) in pictures.iter().map(Picture::grey).enumerate() {
        for y in 0..picture.height() {
            let at = (i / across * cell[1] + y) * width + i % across * cell[0];
            pixels[at..][..picture.width()].copy_from_slice(picture.row(y));
        }
    }
    Picture::new(pixels, width, height).unwrap()
}

#[test]
fn every_symbol_of_a_sheet_is_read_in_order() {
    let rng = &mut Rng::with_seed(3);
    let kinds = Symbology::ALL[..5].iter().cycle().take(30);
    let labels: Vec<_> =
        kinds.map(|&kind| label(&random_text(rng, kind, 6), kind, Checks::Auto)).collect();
    let pictures: Vec<_> = labels.iter().map(|label| label.to_picture().unwrap()).collect();
    let expected: Vec<_> = labels.iter().map(|label| label.message.encoded.as_str()).collect();
    assert_eq!(encoded(&reading(sheet(&pictures, 3, [300, 115]).grey())), expected);
}

#[test]
fn symbols_that_nearly_touch_are_all_read() {
    for (module, across, count) in
        [(2, 1, 2), (2, 1, 3), (2, 1, 6), (3, 1, 4), (1, 3, 3), (1, 2, 4)]
    {
        let options = EncodeOptions::new().module(module).height(24).quiet_zone(5).caption(false);
        let texts = (0..count).map(|i| random_text(&mut Rng::with_seed(i), Symbology::Code11, 8));
        let labels: Vec<_> = texts.map(|text| encode(&text, &options).unwrap()).collect();
        let pictures: Vec<_> = labels.iter().map(|label| label.to_picture().unwrap()).collect();
        let width = pictures.iter().map(|picture| picture.grey().width()).max().unwrap();
        let found = reading(sheet(&pictures, across, [width, pictures[0].grey().height()]).grey());
        let expected: Vec<_> = labels.iter().map(|label| label.message.encoded.as_str()).collect();
        assert_eq!(encoded(&found), expected, "{module} {across} {count}");
    }
}

#[test]
fn blurred_and_sharp_symbols_are_read_side_by_side() {
    let cases = [Look::Clean, Look::Blur, Look::Blur, Look::Lowres, Look::Shake, Look::Inverted];
    let cases: Vec<_> =
        cases.into_iter().zip(20..).map(|(look, seed)| symbol(look, seed)).collect();
    let pictures: Vec<_> =
        cases.iter().map(|case| Picture::from_bytes(&case.shot.bytes).unwrap()).collect();
    let expected: Vec<_> =
        cases.iter().map(|case| case.message.as_ref().unwrap().encoded.as_str()).collect();
    assert_eq!(encoded(&reading(sheet(&pictures, 1, [1000, 320]).grey())), expected);
}

#[test]
fn symbols_of_any_size_are_read() {
    for (module, height, length) in
        [(1, 8, 6), (1, 40, 256), (2, 5, 12), (9, 30, 8), (40, 20, 3), (2, 400, 4)]
    {
        let text = random_text(&mut Rng::with_seed(4), Symbology::Code11, length);
        let label = encode(&text, &EncodeOptions::new().module(module).height(height)).unwrap();
        let found = reading(label.to_picture().unwrap().grey());
        assert_eq!(encoded(&found), [&label.message.encoded], "{module} {height}");
    }
}

#[test]
fn no_crop_of_a_symbol_reads_as_another() {
    // These digits hold the start and stop patterns many times over.
    for (text, symbology) in [
        ("900900904400", Symbology::Itf),
        ("18181080", Symbology::Msi),
        ("6-6606", Symbology::Code11),
    ] {
        let picture = picture(text, symbology);
        let (grey, whole) = (picture.grey(), label(text, symbology, Checks::Auto).message.encoded);
        for cut in (1..grey.width() - 30).step_by(3) {
            for left in [0, cut] {
                let found = reading(grey.crop(left, 0, grey.width() - cut, grey.height()).unwrap());
                assert!(encoded(&found).iter().all(|it| *it == whole), "{symbology} {left} {cut}");
            }
        }
    }
}

#[test]
fn stated_checks_and_symbologies_must_hold() {
    let picture = picture("99", Symbology::Code11);
    let with = |options: ReadOptions| read(picture.grey(), &options, &Budget::new()).unwrap();
    for (checks, text) in
        [(Checks::Auto, "99"), (Checks::Count(1), "995"), (Checks::Count(0), "9956")]
    {
        let message = &with(ReadOptions::new().checks(checks)).symbols[0].message;
        assert_eq!((message.text.as_str(), message.checks_guessed), (text, checks == Checks::Auto));
    }
    for (options, reason) in [
        (
            ReadOptions::new().symbologies([Symbology::Msi]),
            "it is Code 11, which was not asked for",
        ),
        (
            ReadOptions::new().checks("ck9".parse().unwrap()),
            "the second check character is `6`, and should be `5`",
        ),
    ] {
        let found = with(options);
        assert_eq!((found.outcome, found.reason.as_deref()), (Outcome::NotFound, Some(reason)));
        assert_eq!(found.candidates[0].guesses[0].encoded, "9956");
    }
}

#[test]
fn a_trace_has_its_bars_where_it_is_dark() {
    for seed in 0..6 {
        let picture = Picture::from_bytes(&symbol(Look::Rotated, seed).shot.bytes).unwrap();
        let found = read(picture.grey(), &ReadOptions::new().trace(true), &Budget::new()).unwrap();
        let trace = found.symbols[0].trace.as_ref().unwrap();
        let level = |from: f32, to: f32| trace.levels[((from + to) / 2.0).round() as usize];
        for pair in trace.bars.windows(2) {
            assert!(level(pair[0][0], pair[0][1]) + 20.0 < level(pair[0][1], pair[1][0]));
        }
    }
}

#[test]
fn a_stopped_search_gives_only_true_symbols() {
    let case = symbol(Look::Blur, 1);
    let pictures =
        [picture("123-45", Symbology::Code11), Picture::from_bytes(&case.shot.bytes).unwrap()];
    let (sheet, truth) = (sheet(&pictures, 1, [1000, 320]), case.message.unwrap().encoded);
    let counts = [0, 1, 2, 4, 8, 16, 32, 64, 10_000].map(|steps| {
        let found =
            read(sheet.grey(), &ReadOptions::new(), &Budget::new().step_limit(steps)).unwrap();
        assert!(encoded(&found).iter().all(|it| ["123-4552", &truth].contains(it)));
        assert!(found.symbols.len() == 2 || found.outcome == Outcome::Unfinished);
        found.symbols.len()
    });
    assert!(counts[0] == 0 && counts.contains(&1) && counts[8] == 2, "{counts:?}");
}

#[test]
fn pictures_of_any_shape_and_content_are_safe() {
    let rng = &mut Rng::with_seed(5);
    for round in 0..400 {
        let mut side = || rng.usize(1..=[2, 9, 40, 300][round % 4]);
        let (width, height) = if round % 8 < 4 { (300, side()) } else { (side(), side()) };
        let (run, slope, levels) = (rng.usize(1..6), rng.usize(..3), [2, 3, 256][round % 3]);
        let stripes: Vec<u8> =
            (0..1000).map(|_| (rng.u32(..levels) * 255 / (levels - 1)) as u8).collect();
        let pixels: Vec<u8> =
            (0..width * height).map(|i| stripes[(i % width + i / width * slope) / run]).collect();
        assert_eq!(
            reading(Grey::new(&pixels, width, height).unwrap()).symbols,
            [],
            "round {round}"
        );
        let line: Vec<f32> =
            stripes.iter().take(width + 1).map(|&level| f32::from(level)).collect();
        let found =
            read_line(&SensorLine::new(&line).unwrap(), &ReadOptions::new(), &Budget::new());
        assert_eq!(found.unwrap().symbols, [], "round {round}");
    }
}

#[test]
fn a_line_of_readings_is_read_in_any_unit_and_notation() {
    let pictures = [picture("123-45", Symbology::Code11), picture("4711", Symbology::Code39)];
    let row: Vec<u8> =
        pictures.iter().flat_map(|picture| picture.grey().row(20)).copied().collect();
    let written = |each: fn(u8) -> String| row.iter().map(|&level| each(level)).collect::<String>();
    for text in [
        written(|level| format!("{} ", 300 + 12 * u32::from(level))),
        written(|level| format!("{}\n", -f32::from(level) / 100.0)),
        written(|level| format!("{level},")),
        written(|level| format!("0,{level:03};")),
        written(|level| (level / 255).to_string()),
    ] {
        for (name, bytes) in certes_testkit::variants(&text) {
            let found = Source::from_bytes(&bytes)
                .unwrap()
                .read(&ReadOptions::new(), &Budget::new())
                .unwrap();
            assert_eq!(encoded(&found), ["123-4552", "4711"], "{name} {}", &text[..12]);
        }
    }
}

#[test]
fn a_symbol_may_take_any_share_of_a_noisy_line() {
    let (picture, rng) = (picture("123-45", Symbology::Code11), &mut Rng::with_seed(6));
    for (stretch, blank) in [(1, 20_000), (3, 500), (60, 0)] {
        let bars = picture.grey().row(20).iter().flat_map(|&level| vec![level; stretch]);
        let row = [vec![255; blank], bars.collect(), vec![255; 100]].concat();
        let readings: Vec<f32> =
            row.iter().map(|&level| 30_000.0 + f32::from(level) + 20.0 * rng.f32()).collect();
        let found =
            read_line(&SensorLine::new(&readings).unwrap(), &ReadOptions::new(), &Budget::new());
        assert_eq!(encoded(&found.unwrap()), ["123-4552"], "{stretch}");
    }
}

#[test]
fn a_picture_one_pixel_high_is_a_line() {
    let picture = picture("123-45", Symbology::Code11);
    let row = picture.grey().row(20);
    assert_eq!(encoded(&reading(Grey::new(row, row.len(), 1).unwrap())), ["123-4552"]);
}

#[test]
fn a_blurred_line_of_readings_is_deduced() {
    for case in (0..10).map(|seed| symbol(Look::Blur, seed)) {
        let picture = Picture::from_bytes(&case.shot.bytes).unwrap();
        let row = picture.grey().row(picture.grey().height() / 2);
        let line = SensorLine::new(&row.iter().map(|&level| f32::from(level)).collect::<Vec<_>>())
            .unwrap();
        let found = read_line(&line, &ReadOptions::new(), &Budget::new()).unwrap();
        assert_eq!(encoded(&found), [&case.message.unwrap().encoded], "{}", case.recipe);
    }
}

#[test]
fn bad_readings_are_refused_with_their_place() {
    assert_eq!(SensorLine::parse("1, 2\n3,nan,5").unwrap_err().column(), Some(3));
    assert_eq!(SensorLine::parse(&"7 ".repeat(100_001)).unwrap_err().kind(), ErrorKind::Limit);
    assert!(Source::from_bytes(b"").is_err() && Source::from_bytes(b"\x89PNG\r\n\x1a\n").is_err());
}
