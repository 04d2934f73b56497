//! Misses and wrong reads, counted apart, on simulated and on real pictures.

use certes_sim::barcode::{Case, Look, negative, symbol};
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
#[ignore = "takes about ten minutes"]
fn many_simulated_pictures_are_read_and_never_misread() {
    simulate(1000, 5000);
}

/// Each of these was once read as a shorter MSI symbol.
#[test]
fn glare_does_not_make_a_fragment_look_whole() {
    for seed in [55, 71, 157, 339, 363] {
        assert!(!is_read(&symbol(Look::Glare, seed)));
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
            let found =
                serde_json::to_value(reading(Picture::from_bytes(&bytes).unwrap().grey()).symbols)
                    .unwrap();
            for field in ["symbology", "text", "encoded", "check_characters"] {
                assert_eq!(found[0][field], truth[field], "{field} of {}", truth["file"]);
            }
            assert!(found[1].is_null(), "{}", truth["file"]);
        }
    }
}
