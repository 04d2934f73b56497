//! Times the reader on pixels already in memory, and makes simulated pictures. `bench/barcode.py`
//! drives it.
//!
//! - `time FOLDER` prints a JSON line for each picture in the folder's `truth.jsonl`.
//! - `simulate FOLDER SEED EACH NEGATIVES` writes pictures of every look, with a `truth.jsonl`.

use std::fs;
use std::path::Path;
use std::time::Instant;

use certes_barcode::{ReadOptions, Reading, Symbology, read};
use certes_core::Budget;
use certes_sim::barcode::{Look, negative, symbol, symbol_of};
use certes_vision::Picture;
use serde_json::json;

/// A picture is read again, and its least time taken, until this many runs or seconds have passed.
const RUNS: usize = 3;
const ENOUGH: f64 = 0.02;

/// What is simulated beside the two-width kinds that `symbol` draws.
const MODULAR: [Symbology; 8] = {
    use Symbology::{Code93, Code128, Ean8, Ean13, Upca, Upce};
    [Ean13, Code128, Upca, Code128, Ean13, Ean8, Upce, Code93]
};
const RARE: [Symbology; 4] =
    [Symbology::Industrial25, Symbology::Iata25, Symbology::Matrix25, Symbology::Plessey];

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let number = |word: &str| word.parse().expect("a whole number");
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["time", folder] => time(Path::new(folder)),
        ["simulate", folder, seed, each, negatives] => {
            simulate(Path::new(folder), number(seed), number(each), number(negatives));
        }
        _ => eprintln!("usage: time FOLDER | simulate FOLDER SEED EACH NEGATIVES"),
    }
}

fn time(folder: &Path) {
    for truth in certes_testkit::json_lines(folder.join("truth.jsonl")) {
        let file = truth["file"].as_str().expect("a file name");
        let bytes = fs::read(folder.join(file)).expect("a readable file");
        let picture = Picture::from_bytes(&bytes).expect("a picture");
        let (mut times, mut last) = (Vec::new(), None);
        while times.len() < RUNS && times.iter().sum::<f64>() < ENOUGH {
            let start = Instant::now();
            let reading = read(picture.grey(), &ReadOptions::new(), &Budget::new());
            times.push(start.elapsed().as_secs_f64());
            last = reading.ok();
        }
        let seconds = times.into_iter().fold(f64::INFINITY, f64::min);
        let Reading { symbols, reason, .. } = last.expect("valid options");
        println!(
            "{}",
            json!({ "file": file, "seconds": seconds, "symbols": symbols, "reason": reason })
        );
    }
}

fn simulate(folder: &Path, seed: u64, each: u64, negatives: u64) {
    let symbols = Look::ALL.into_iter().flat_map(|look| {
        // Of every eight, four are of the commoner two-width kinds, three modular and one rare.
        let case = move |seed: u64| match seed % 8 {
            0..4 => symbol(look, seed),
            4..7 => symbol_of(MODULAR[(seed + seed / 8) as usize % MODULAR.len()], look, seed),
            _ => symbol_of(RARE[seed as usize / 8 % RARE.len()], look, seed),
        };
        (seed..seed + each).map(move |seed| (format!("{look:?}").to_lowercase(), seed, case(seed)))
    });
    let negatives =
        (seed..seed + negatives).map(|seed| ("negative".to_owned(), seed, negative(seed)));
    fs::create_dir_all(folder).expect("a writable folder");
    let mut truths = String::new();
    for (tier, seed, case) in symbols.chain(negatives) {
        let file = format!("{tier}-{seed:04}.{}", case.shot.extension);
        fs::write(folder.join(&file), &case.shot.bytes).expect("a writable folder");
        let (symbology, encoded) = case.message.map(|it| (it.symbology, it.encoded)).unzip();
        let truth = json!({
            "file": file, "tier": tier, "symbology": symbology, "encoded": encoded, "recipe": case.recipe
        });
        truths += &format!("{truth}\n");
    }
    fs::write(folder.join("truth.jsonl"), truths).expect("a writable folder");
}
