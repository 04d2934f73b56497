//! Makes the samples that train the display reader, and pictures of print that it must not read.

use std::error::Error;
use std::io::{BufWriter, ErrorKind, Write};
use std::path::Path;
use std::{fs, io};

use certes_sim::scene::{Fonts, Sample, finder_sample, print_sample, reader_sample};

const USAGE: &str = "usage: simulate-scenes reader|finder FIRST_SEED FONT..., \
                     or print FOLDER COUNT FONT...";

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["reader", seed, files @ ..] => stream(reader_sample, &fonts(files)?, seed.parse()?),
        ["finder", seed, files @ ..] => stream(finder_sample, &fonts(files)?, seed.parse()?),
        ["print", folder, count, files @ ..] => {
            print(Path::new(folder), count.parse()?, &fonts(files)?)
        }
        _ => Err(USAGE.into()),
    }
}

fn fonts(files: &[&str]) -> Result<Fonts> {
    let files = files.iter().map(fs::read).collect::<io::Result<Vec<_>>>()?;
    Ok(Fonts::new(files).ok_or("none of the files is a font with Latin letters")?)
}

/// Writes samples until nobody reads them: each one's RGB bytes, then its little-endian answers.
fn stream(sample: fn(&Fonts, u64) -> Sample, fonts: &Fonts, first: u64) -> Result {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for seed in first.. {
        let Sample { picture, answers } = sample(fonts, seed);
        let mut bytes = picture.into_raw();
        bytes.extend(answers.iter().flat_map(|answer| answer.to_le_bytes()));
        match output.write_all(&bytes) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    Ok(())
}

fn print(folder: &Path, count: u64, fonts: &Fonts) -> Result {
    fs::create_dir_all(folder)?;
    for seed in 0..count {
        print_sample(fonts, seed).save(folder.join(format!("{seed}.png")))?;
    }
    Ok(())
}
