//! The symbols that pass before a camera, each once.

use std::collections::HashMap;

use certes_core::{Budget, Outcome, Result};
use certes_vision::Video;

use super::options::ReadOptions;
use super::picture::read;
use super::report::{Reading, Symbol};

/// Reads every frame of `video`, and gives each symbol once, with the time of its first sight.
///
/// Two labels that say the same are one symbol here, since frames cannot tell them apart. Fails on
/// impossible options, and if a frame cannot be decoded.
///
/// ```
/// use std::time::Duration;
///
/// use certes_barcode::{EncodeOptions, ReadOptions, encode, read_video};
/// use certes_core::Budget;
/// use certes_vision::{Frame, Video};
///
/// let frame = |(second, text)| {
///     Ok(Frame::new(Duration::from_secs(second), encode(text, &EncodeOptions::new())?.to_picture()?))
/// };
/// let video = Video::new(move || Ok([(0, "4711"), (1, "4711"), (2, "4712")].into_iter().map(frame)));
/// let reading = read_video(&video, &ReadOptions::new(), &Budget::new())?;
/// assert_eq!(Vec::from_iter(reading.symbols.iter().map(|it| it.time)), [Some(0.0), Some(2.0)]);
/// # Ok::<(), certes_core::Error>(())
/// ```
pub fn read_video(video: &Video, options: &ReadOptions, budget: &Budget) -> Result<Reading> {
    options.validate()?;
    let mut all = Reading { pages: 1, ..Reading::empty() };
    // Where the symbols of each text are in the reading.
    let mut seen: HashMap<_, Vec<usize>> = HashMap::new();
    for frame in video.frames()? {
        let frame = frame?;
        let mut found = read(frame.picture.grey(), options, budget)?;
        for symbol in std::mem::take(&mut found.symbols) {
            let message = &symbol.message;
            let alike = seen.entry((message.symbology, message.encoded.clone())).or_default();
            // An add-on may be readable in only some of the frames that show its symbol.
            let agrees = |&index: &usize| {
                let add_ons =
                    all.symbols[index].message.add_on.as_ref().zip(message.add_on.as_ref());
                add_ons.is_none_or(|(known, own)| known == own)
            };
            match alike.iter().copied().find(agrees) {
                Some(index) if message.add_on.is_some() => {
                    all.symbols[index].message = symbol.message
                }
                Some(_) => {}
                None => {
                    alike.push(all.symbols.len());
                    all.symbols.push(Symbol { time: Some(frame.time.as_secs_f64()), ..symbol });
                }
            }
        }
        // Bars that one frame leaves unread are mostly read in the next, so they are not listed.
        found.candidates.clear();
        all.absorb(found);
        if all.outcome == Outcome::Unfinished || budget.check().is_err() {
            all.stop();
            break;
        }
    }
    Ok(all)
}
