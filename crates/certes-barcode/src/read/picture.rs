//! Reading one picture, or one line of sensor readings.

use certes_core::{Budget, Result};
use certes_vision::Grey;

use super::findings::Findings;
use super::options::ReadOptions;
use super::report::Reading;
use super::scene;
use super::sensor::SensorLine;

/// Reads every barcode in `picture`, on the calling thread. Fails only on impossible options.
///
/// ```
/// use certes_barcode::{EncodeOptions, ReadOptions, encode, read};
/// use certes_core::Budget;
///
/// let picture = encode("123-45", &EncodeOptions::new())?.to_picture()?;
/// let reading = read(picture.grey(), &ReadOptions::new(), &Budget::new())?;
/// assert_eq!(reading.symbols[0].message.text, "123-45");
/// # Ok::<(), certes_core::Error>(())
/// ```
pub fn read(picture: Grey<'_>, options: &ReadOptions, budget: &Budget) -> Result<Reading> {
    options.validate()?;
    let mut findings = Findings::new(options, Some(picture));
    let progress = match SensorLine::of_strip(picture) {
        Some(line) => line.search(&mut findings, budget),
        None => scene::search(picture, &mut findings, budget),
    };
    Ok(findings.into_reading(progress))
}

/// Reads every barcode in a line of sensor readings, as if it were a picture one pixel high.
pub fn read_line(line: &SensorLine, options: &ReadOptions, budget: &Budget) -> Result<Reading> {
    options.validate()?;
    let mut findings = Findings::new(options, None);
    let progress = line.search(&mut findings, budget);
    Ok(findings.into_reading(progress))
}
