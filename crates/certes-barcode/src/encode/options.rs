//! How a label is to be drawn.

use std::fmt::Display;

use certes_core::{Error, Result};

use crate::check::Checks;
use crate::definitions;
use crate::symbology::Symbology;

/// The widest narrow bar, in pixels.
const MAX_MODULE: u32 = 50;
/// The most modules in a bar's height or in a quiet zone.
const MAX_MODULES: u32 = 1000;
pub(super) const MM_PER_INCH: f64 = 25.4;

/// How [`encode`](crate::encode) draws a message. The default is Code 11 with two checks and a caption.
#[derive(Clone, Debug)]
pub struct EncodeOptions {
    pub(super) symbology: Symbology,
    pub(super) checks: Checks,
    pub(super) full_ascii: bool,
    pub(super) three_widths: bool,
    ratio: Option<f64>,
    module: u32,
    module_mm: Option<f64>,
    dpi: Option<u32>,
    height: Option<u32>,
    height_mm: Option<f64>,
    pub(super) quiet_zone: u32,
    pub(super) caption: bool,
}

impl Default for EncodeOptions {
    fn default() -> Self {
        Self {
            symbology: Symbology::Code11,
            checks: Checks::Auto,
            ratio: None,
            module: 2,
            full_ascii: false,
            three_widths: false,
            module_mm: None,
            dpi: None,
            height: None,
            height_mm: None,
            quiet_zone: 12,
            caption: true,
        }
    }
}

impl EncodeOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes this symbology.
    #[must_use]
    pub fn symbology(self, symbology: Symbology) -> Self {
        Self { symbology, ..self }
    }

    /// Appends these checks. [`Checks::Auto`] is two for Code 11, one for MSI and otherwise none,
    /// or those that the symbology always has.
    #[must_use]
    pub fn checks(self, checks: Checks) -> Self {
        Self { checks, ..self }
    }

    /// Makes wide elements this many times as wide as narrow ones: 1.5 to 4, such that they are a
    /// whole number of pixels. The default is 3 for the 2 of 5 family and Plessey, and otherwise 2.
    #[must_use]
    pub fn ratio(self, ratio: f64) -> Self {
        Self { ratio: Some(ratio), ..self }
    }

    /// Makes a module, the width of a narrow bar, this many pixels: 1 to 50, by default 2.
    #[must_use]
    pub fn module(self, module: u32) -> Self {
        Self { module, ..self }
    }

    /// Makes the bars this many modules high: 1 to 1,000. The default is 40, or what the standard
    /// of EAN, UPC, Code 128 or Code 93 asks.
    #[must_use]
    pub fn height(self, height: u32) -> Self {
        Self { height: Some(height), ..self }
    }

    /// Makes a module this many millimetres wide: 0.05 to 5. With [`Self::dpi`] it becomes the
    /// nearest whole number of the printer's dots, so that equal bars print equal.
    #[must_use]
    pub fn module_mm(self, millimetres: f64) -> Self {
        Self { module_mm: Some(millimetres), ..self }
    }

    /// Makes the bars this many millimetres high. Needs [`Self::module_mm`] or [`Self::dpi`].
    #[must_use]
    pub fn height_mm(self, millimetres: f64) -> Self {
        Self { height_mm: Some(millimetres), ..self }
    }

    /// Takes a pixel for one dot of a printer with this many to the inch: 50 to 4,800.
    #[must_use]
    pub fn dpi(self, dpi: u32) -> Self {
        Self { dpi: Some(dpi), ..self }
    }

    /// Whether Code 39 writes the rest of ASCII, as pairs such as `+A` for `a`.
    #[must_use]
    pub fn full_ascii(self, full_ascii: bool) -> Self {
        Self { full_ascii, ..self }
    }

    /// Whether Code 11 keeps its characters one length, with a third width in 0, 9 and -.
    #[must_use]
    pub fn three_widths(self, three_widths: bool) -> Self {
        Self { three_widths, ..self }
    }

    /// Leaves this many blank modules at each end: 0 to 1,000, by default 12.
    #[must_use]
    pub fn quiet_zone(self, quiet_zone: u32) -> Self {
        Self { quiet_zone, ..self }
    }

    /// Whether the characters are printed beneath the bars.
    #[must_use]
    pub fn caption(self, caption: bool) -> Self {
        Self { caption, ..self }
    }

    /// Fails if [`encode`](crate::encode) would refuse these options, whatever the text.
    pub fn validate(&self) -> Result<()> {
        self.sizes()?;
        let table = definitions::table(self.symbology, self.three_widths)?;
        let symbology = self.symbology;
        if self.full_ascii && symbology != Symbology::Code39 {
            return Err(Error::invalid(format!(
                "Full ASCII is for Code 39, and this is {symbology}"
            )));
        }
        if self.checks == Checks::Count(0)
            && (table.checks.is_some() || symbology == Symbology::Code32)
        {
            return Err(Error::invalid(format!("{symbology} always has its check")));
        }
        self.checks.suits(symbology)
    }

    /// The sizes in pixels, once all are known to be in range.
    pub(super) fn sizes(&self) -> Result<Sizes> {
        let dot = self.dpi.map(|dpi| within("a DPI", dpi, 50, 4800)).transpose()?;
        let dot = dot.map(|dpi| MM_PER_INCH / f64::from(dpi));
        let module_mm =
            self.module_mm.map(|it| within("a module in mm", it, 0.05, 5.0)).transpose()?;
        let module = module_mm.zip(dot).map_or(self.module, |(mm, dot)| (mm / dot).round() as u32);
        within("a module", module, 1, MAX_MODULE)?;
        let pixel_mm = dot.or(module_mm.map(|mm| mm / f64::from(module)));
        let height = match (self.height_mm, pixel_mm) {
            (Some(mm), Some(pixel)) => {
                let tallest = (f64::from(MAX_MODULES * module) * pixel).floor();
                Some((within("a height in mm", mm, 1.0, tallest)? / pixel).round() as u32)
            }
            (Some(_), None) => {
                return Err(Error::invalid("a height in millimetres needs a scale")
                    .help("give the module in millimetres, or the DPI"));
            }
            (None, _) => self
                .height
                .map(|it| within("a height", it, 1, MAX_MODULES))
                .transpose()?
                .map(|it| it * module),
        };
        within("a quiet zone", self.quiet_zone, 0, MAX_MODULES)?;
        let wide = definitions::ratio(self.symbology, self.ratio)? * f64::from(module);
        if (wide - wide.round()).abs() > 1e-6 {
            return Err(Error::invalid(format!("a wide bar would be {wide:.2} pixels"))
                .help("choose a module and a ratio whose product is a whole number"));
        }
        Ok(Sizes { module, wide: wide.round() as u32, height, pixel_mm })
    }
}

/// Sizes in pixels, and the size of a pixel if one was stated.
pub(super) struct Sizes {
    pub module: u32,
    pub wide: u32,
    pub height: Option<u32>,
    pub pixel_mm: Option<f64>,
}

pub(super) fn within<T: PartialOrd + Display>(what: &str, size: T, low: T, high: T) -> Result<T> {
    if low <= size && size <= high {
        return Ok(size);
    }
    Err(Error::invalid(format!("expected {what} of {low} to {high}, found {size}")))
}
