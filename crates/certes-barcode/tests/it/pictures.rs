//! Misses and wrong reads, counted apart, on simulated and on real pictures.

use certes_barcode::Symbology;
use certes_sim::barcode::{Case, Look, negative, symbol, symbol_of};
use certes_testkit::{cases, json_lines};
use certes_vision::Picture;

use crate::{encoded, reading};

/// Whether the symbol of `case` is read. Anything else that is read fails the test.
fn is_read(case: &Case) -> bool {
    let found = reading(Picture::from_bytes(&case.shot.bytes).unwrap().grey());
    let Some(first) = found.symbols.first() else { return false };
    let truth =
        case.message.as_ref().map(|it| (it.symbology, vec![it.encoded.as_str()], &it.start_stop));
    assert_eq!(
        Some((first.message.symbology, encoded(&found), &first.message.start_stop)),
        truth,
        "{}",
        case.recipe
    );
    true
}

fn simulate(seeds: u64, negatives: u64) {
    for look in Look::ALL {
        // A glare may hide bars outright, and a scene is slow to draw.
        let (seeds, percent) = match look {
            Look::Glare => (seeds, 45),
            Look::Mixed => (seeds, 85),
            Look::Shake => (seeds, 97),
            Look::Scene => (seeds / 5, 97),
            _ => (seeds, 99),
        };
        let read = (0..seeds).filter(|&seed| is_read(&symbol(look, seed))).count() as u64;
        assert!(100 * read >= percent * seeds, "{look:?}: read {read} of {seeds}");
    }
    assert!(!(0..negatives).any(|seed| is_read(&negative(seed))));
}

#[test]
fn simulated_pictures_are_read_and_never_misread() {
    simulate(15, 50);
}

#[test]
fn near_misses_are_not_read() {
    for (seed, what) in [
        (703_208, "a cut ITF with room for a start bar"),
        (705_481, "an EAN with a foreign pattern"),
        (707_243, "a cut Code 11 under glare"),
        (900_617, "a cut Code 93 whose last character is like a stop"),
        (902_167, "a cut Code 11 with noise like a bar"),
        (904_450, "a misprinted EAN-13 that begins like a UPC-E"),
        (3_002_176, "a grating like an MSI of two characters"),
    ] {
        assert!(!is_read(&negative(seed)), "{what}");
    }
}

#[test]
fn narrow_bars_blurred_to_grey_are_no_quiet_zone() {
    assert!(is_read(&symbol_of(Symbology::Industrial25, Look::Mixed, 2_001_383)));
}

#[test]
fn every_other_symbology_is_read_under_every_look() {
    use Symbology::*;
    let kinds = [Ean13, Ean8, Upca, Upce, Code128, Code93, Industrial25, Iata25, Matrix25, Plessey];
    for look in Look::ALL.into_iter().filter(|&look| look != Look::Scene) {
        let read = kinds.into_iter().filter(|&kind| is_read(&symbol_of(kind, look, 0))).count();
        assert!(read >= if look == Look::Glare { 7 } else { 9 }, "{look:?}: read {read}");
    }
}

#[test]
#[ignore = "takes about ten minutes"]
fn many_simulated_pictures_are_read_and_never_misread() {
    simulate(1000, 5000);
}

/// Each of these was once read as a shorter MSI symbol. They may be read whole, or not at all.
#[test]
fn glare_does_not_make_a_fragment_look_whole() {
    for seed in [55, 71, 157, 339, 363] {
        is_read(&symbol(Look::Glare, seed));
    }
}

/// Simulated labels that begin `948-` and are cut off there.
#[test]
fn a_dash_at_a_cut_is_not_a_stop_pattern() {
    let files: [&[u8]; 2] = [
        include_bytes!("../fixtures/cut-after-dash-1.png"),
        include_bytes!("../fixtures/cut-after-dash-2.png"),
    ];
    for bytes in files {
        assert!(reading(Picture::from_bytes(bytes).unwrap().grey()).symbols.is_empty());
    }
}

#[test]
fn corners_follow_the_symbol_round() {
    for (look, seed) in [Look::Rotated, Look::Mixed]
        .into_iter()
        .flat_map(|look| (0..8).map(move |seed| (look, seed)))
    {
        let case = symbol(look, seed);
        let found = reading(Picture::from_bytes(&case.shot.bytes).unwrap().grey());
        for (ours, truth) in found.symbols[0].corners.iter().zip(case.corners) {
            let distance = (ours[0] - truth[0]).hypot(ours[1] - truth[1]);
            assert!(distance < 2.0 * found.symbols[0].module, "{ours:?} {truth:?} {}", case.recipe);
        }
    }
}

#[test]
fn the_reference_pictures_are_all_read() {
    let Some(folder) = cases("barcode") else { return };
    for folder in ["photos", "images"].map(|name| folder.join(name)) {
        for truth in json_lines(folder.join("truth.jsonl")) {
            let bytes = std::fs::read(folder.join(truth["file"].as_str().unwrap())).unwrap();
            let mut symbols = reading(Picture::from_bytes(&bytes).unwrap().grey()).symbols;
            // Some of the negatives are whole symbols of other kinds, and say which.
            let kind = truth["params"]["kind"].as_str().unwrap_or("").parse().ok();
            symbols.retain(|it| {
                Some(it.message.symbology) != kind
                    && (kind, it.message.symbology) != (Some(Symbology::Ean13), Symbology::Upca)
            });
            let found = serde_json::to_value(symbols).unwrap();
            for field in ["symbology", "text", "encoded", "check_characters"] {
                assert_eq!(found[0][field], truth[field], "{field} of {}", truth["file"]);
            }
            assert!(found[1].is_null(), "{}", truth["file"]);
        }
    }
}

#[test]
fn most_retail_photographs_are_read_and_none_wrongly() {
    let Some(folder) = cases("barcode").map(|folder| folder.join("retail")) else { return };
    let truths = json_lines(folder.join("truth.jsonl"));
    // Japanese books have two symbols, of which the truth gives one.
    let pair = ["9784872348880", "1920081045006"];
    let is_read = |truth: &&serde_json::Value| {
        let bytes = std::fs::read(folder.join(truth["file"].as_str().unwrap())).unwrap();
        let (found, text) =
            (reading(Picture::from_bytes(&bytes).unwrap().grey()), truth["text"].as_str().unwrap());
        let texts = encoded(&found);
        assert!(
            texts.is_empty()
                || texts == [text]
                || pair.contains(&text) && texts.iter().all(|it| pair.contains(it)),
            "{truth} {texts:?}"
        );
        texts.contains(&text)
    };
    assert!(100 * truths.iter().filter(is_read).count() >= 92 * truths.len());
}
