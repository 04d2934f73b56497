//! From a picture to the symbols in it.
//!
//! [`locate`] finds patches of parallel lines, and [`frame`] follows each patch's bars and averages
//! along them into a [`profile`]. Its [`edges`] are decoded if they are clear. If they are not,
//! [`deduce`] searches over blurred [`templates`] and fits a [`model`] to the survivors. Either way
//! the result is only a [`claim`] until it has passed every test there.

mod claim;
mod deduce;
mod edges;
mod findings;
mod frame;
mod kernel;
mod line;
mod locate;
mod margin;
mod model;
mod numeric;
mod profile;
mod report;
mod scene;
mod search;
mod sensor;
mod templates;
mod window;

use certes_core::{Budget, Error, Result, text};
use certes_vision::{Grey, Picture, Tone, is_picture, load};

use self::findings::Findings;
pub use self::report::{Candidate, Guess, Method, Reading, Symbol, Trace};
pub use self::sensor::SensorLine;
use crate::check::Checks;
use crate::symbology::Symbology;

/// What [`read`] accepts and reports. The default is every symbology, with checks guessed.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    symbologies: Vec<Symbology>,
    checks: Checks,
    trace: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { symbologies: Symbology::ALL.to_vec(), checks: Checks::Auto, trace: false }
    }
}

impl ReadOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Accepts only these symbologies. The others still compete, so that one is never taken for
    /// another, and are reported as candidates.
    #[must_use]
    pub fn symbologies(self, symbologies: impl IntoIterator<Item = Symbology>) -> Self {
        Self { symbologies: symbologies.into_iter().collect(), ..self }
    }

    /// Accepts only symbols whose checks, if stated, verify.
    #[must_use]
    pub fn checks(self, checks: Checks) -> Self {
        Self { checks, ..self }
    }

    /// Whether each symbol and candidate carries its [`Trace`].
    #[must_use]
    pub fn trace(self, trace: bool) -> Self {
        Self { trace, ..self }
    }

    /// Fails if no symbol could satisfy these options, in which case [`read`] refuses them.
    pub fn validate(&self) -> Result<()> {
        let suited = self.symbologies.iter().map(|&symbology| self.checks.suits(symbology));
        suited
            .reduce(Result::or)
            .unwrap_or_else(|| Err(Error::invalid("expected a symbology, found none")))
    }
}

/// The contents of a file that may show barcodes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Source {
    /// A picture.
    Picture(Picture),
    /// A line of sensor readings.
    Line(SensorLine),
}

impl Source {
    /// Recognises a picture file by its first bytes, and takes anything else for sensor readings.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        // What is neither gets the picture loader's error, which lists the kinds that it knows.
        let text = (!is_picture(bytes)).then(|| text::decode(bytes).ok()).flatten();
        match text.filter(|text| !text.trim().is_empty()) {
            Some(text) => SensorLine::parse(&text).map(Self::Line),
            None => load(bytes, Tone::Grey).map(Self::Picture),
        }
    }

    /// Calls [`read`] or [`read_line`].
    pub fn read(&self, options: &ReadOptions, budget: &Budget) -> Result<Reading> {
        match self {
            Self::Picture(picture) => read(picture.grey(), options, budget),
            Self::Line(line) => read_line(line, options, budget),
        }
    }
}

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
    let mut findings = Findings::new(options);
    let progress = match SensorLine::of_strip(picture) {
        Some(line) => line.search(&mut findings, budget),
        None => scene::search(picture, &mut findings, budget),
    };
    Ok(findings.into_reading(progress))
}

/// Reads every barcode in a line of sensor readings, as if it were a picture one pixel high.
pub fn read_line(line: &SensorLine, options: &ReadOptions, budget: &Budget) -> Result<Reading> {
    options.validate()?;
    let mut findings = Findings::new(options);
    let progress = line.search(&mut findings, budget);
    Ok(findings.into_reading(progress))
}
