//! Writes simulated pictures of displays, with the truth about them.

use std::error::Error;
use std::fs;
use std::path::Path;

use certes_sim::display::{Clock, Level, bit_row, photograph, random_text, record, through};
use serde_json::json;

const USAGE: &str =
    "usage: simulate-displays recordings|photos|scales FOLDER COUNT, or examples FOLDER";

type Result = std::result::Result<(), Box<dyn Error>>;

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["recordings", folder, count] => recordings(Path::new(folder), count.parse()?),
        ["photos", folder, count] => photos(Path::new(folder), count.parse()?),
        ["scales", folder, count] => scales(Path::new(folder), count.parse()?),
        ["examples", folder] => examples(Path::new(folder)),
        _ => Err(USAGE.into()),
    }
}

fn write_frames(folder: &Path, seed: u64, level: Level, rows: &[String]) -> Result {
    fs::create_dir_all(folder)?;
    for (index, shot) in record(seed, level, rows).iter().enumerate() {
        fs::write(folder.join(format!("{}.{}", index + 1, shot.extension)), &shot.bytes)?;
    }
    Ok(())
}

/// `count` folders of frames at each level, each with a `truth.json`.
fn recordings(folder: &Path, count: u64) -> Result {
    for (level, name) in Level::ALL {
        for seed in (0..count).map(|index| index + 1_000_000 * level as u64) {
            let (clock, folder) = (Clock::random(seed), folder.join(format!("{name}-{seed}")));
            write_frames(&folder, seed, level, &clock.rows())?;
            let truth = json!({
                "level": name,
                "leading_zero": clock.leading_zero,
                "conditions": clock.conditions,
                "frames": clock.rows().iter().map(|row| json!({ "lit": row })).collect::<Vec<_>>(),
            });
            fs::write(folder.join("truth.json"), truth.to_string())?;
        }
    }
    Ok(())
}

/// A folder of `count` photographs for each level, and one `truth.jsonl`.
fn photos(folder: &Path, count: u64) -> Result {
    let mut truth = String::new();
    for (level, name) in Level::ALL {
        fs::create_dir_all(folder.join(name))?;
        for seed in (0..count).map(|index| index + 1_000_000 * level as u64) {
            let text = random_text(seed);
            let shot = photograph(seed, level, &text);
            let file = format!("{name}/{seed}.{}", shot.extension);
            fs::write(folder.join(&file), shot.bytes)?;
            truth += &format!("{}\n", json!({ "file": file, "text": text }));
        }
    }
    Ok(fs::write(folder.join("truth.jsonl"), truth)?)
}

/// `count` folders at each level, each with a frame for 20 values of a scale and a `truth.json`.
fn scales(folder: &Path, count: u64) -> Result {
    for (level, name) in Level::ALL {
        for seed in (0..count).map(|index| index + 1_000_000 * level as u64) {
            let (mut rng, folder) =
                (fastrand::Rng::with_seed(!seed), folder.join(format!("{name}-{seed}")));
            let (mut tenths, swing) = (rng.i32(0..1200), [4, 300][rng.usize(..2)]);
            let weigh = |_| {
                tenths = (tenths + rng.i32(-swing..=swing)).abs();
                format!("{:5.1}", f64::from(tenths) / 10.0)
            };
            let texts: Vec<String> = (0..20).map(weigh).collect();
            write_frames(
                &folder,
                seed,
                level,
                &texts.iter().map(|it| bit_row(it)).collect::<Vec<_>>(),
            )?;
            let texts: Vec<&str> = texts.iter().map(|text| text.trim()).collect();
            fs::write(
                folder.join("truth.json"),
                json!({ "level": name, "texts": texts }).to_string(),
            )?;
        }
    }
    Ok(())
}

/// The pictures in `examples/display`.
fn examples(folder: &Path) -> Result {
    let conditions = "WWWWWWW WWWWWWW WW WWWWWWB WWWWIWW";
    let clock = Clock { start: 9 * 60 + 54, leading_zero: true, conditions: conditions.into() };
    write_frames(&folder.join("clock-frames"), 5, Level::Easy, &clock.rows()[..12])?;
    let weights = [" 0.0", " 8.5", "39.4", "72.9", "72.6", "72.6"].map(bit_row);
    write_frames(&folder.join("scale-frames"), 3, Level::Easy, &weights)?;
    let later = record(5, Level::Easy, &[through(&bit_row("16:47"), conditions)]).remove(0);
    fs::write(folder.join("clock-later.jpg"), later.bytes)?;
    Ok(fs::write(folder.join("meter.jpg"), photograph(2, Level::Medium, "-12.75").bytes)?)
}
