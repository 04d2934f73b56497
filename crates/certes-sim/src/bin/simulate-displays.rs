//! Writes simulated pictures of displays, with the truth about them.

use std::error::Error;
use std::fs;
use std::path::Path;

use certes_sim::display::{Clock, Level, bit_row, photograph, random_text, record, through};
use serde_json::json;

const USAGE: &str = "usage: simulate-displays recordings|photos FOLDER COUNT, or examples FOLDER";

type Result = std::result::Result<(), Box<dyn Error>>;

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["recordings", folder, count] => recordings(Path::new(folder), count.parse()?),
        ["photos", folder, count] => photos(Path::new(folder), count.parse()?),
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

/// The pictures in `examples/display`.
fn examples(folder: &Path) -> Result {
    let conditions = "WWWWWWW WWWWWWW WW WWWWWWB WWWWIWW";
    let clock = Clock { start: 9 * 60 + 54, leading_zero: true, conditions: conditions.into() };
    write_frames(&folder.join("clock-frames"), 5, Level::Easy, &clock.rows()[..12])?;
    let later = record(5, Level::Easy, &[through(&bit_row("16:47"), conditions)]).remove(0);
    fs::write(folder.join("clock-later.jpg"), later.bytes)?;
    Ok(fs::write(folder.join("meter.jpg"), photograph(2, Level::Medium, "-12.75").bytes)?)
}
