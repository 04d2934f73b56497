//! From a message to bars.

mod draw;
mod font;

use certes_core::text::plural;
use certes_core::{Error, Outcome, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::check::{Checks, Message};
use crate::symbology::{Element, Pattern, Symbology, Word, alphabet};

/// The most characters in a message. At this length a label is about a metre wide.
const LONGEST_MESSAGE: usize = 256;
/// The widest narrow bar, in pixels.
const WIDEST_MODULE: u32 = 50;
/// The most modules in a bar's height or in a quiet zone.
const MOST_MODULES: u32 = 1000;

/// How [`encode`] draws a message. The default is Code 11 with two checks and a caption.
#[derive(Clone, Debug)]
pub struct EncodeOptions {
    symbology: Symbology,
    checks: Checks,
    ratio: Option<f64>,
    module: u32,
    height: u32,
    quiet_zone: u32,
    caption: bool,
}

impl Default for EncodeOptions {
    fn default() -> Self {
        Self {
            symbology: Symbology::Code11,
            checks: Checks::Auto,
            ratio: None,
            module: 2,
            height: 40,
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

    /// Appends these checks. [`Checks::Auto`] is two for Code 11, one for MSI and otherwise none.
    #[must_use]
    pub fn checks(self, checks: Checks) -> Self {
        Self { checks, ..self }
    }

    /// Makes wide elements this many times as wide as narrow ones: 1.5 to 4, such that they are a
    /// whole number of pixels. The default is 3 for ITF and otherwise 2.
    #[must_use]
    pub fn ratio(self, ratio: f64) -> Self {
        Self { ratio: Some(ratio), ..self }
    }

    /// Makes a module, the width of a narrow bar, this many pixels: 1 to 50, by default 2.
    #[must_use]
    pub fn module(self, module: u32) -> Self {
        Self { module, ..self }
    }

    /// Makes the bars this many modules high: 1 to 1,000, by default 40.
    #[must_use]
    pub fn height(self, height: u32) -> Self {
        Self { height, ..self }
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

    /// Fails if [`encode`] would refuse these options, whatever the text.
    pub fn validate(&self) -> Result<()> {
        self.wide().and_then(|_| self.checks.suits(self.symbology))
    }

    /// The width of a wide element in pixels, once every size is known to be in range.
    fn wide(&self) -> Result<u32> {
        for (what, size, range) in [
            ("a module", self.module, 1..=WIDEST_MODULE),
            ("a height", self.height, 1..=MOST_MODULES),
            ("a quiet zone", self.quiet_zone, 0..=MOST_MODULES),
        ] {
            if !range.contains(&size) {
                let (low, high) = range.into_inner();
                return Err(Error::invalid(format!(
                    "expected {what} of {low} to {high}, found {size}"
                )));
            }
        }
        let wide = self.symbology.ratio(self.ratio)? * f64::from(self.module);
        if (wide - wide.round()).abs() > 1e-6 {
            return Err(Error::invalid(format!("a wide bar would be {wide:.2} pixels"))
                .help("choose a module and a ratio whose product is a whole number"));
        }
        Ok(wide.round() as u32)
    }
}

/// A barcode, ready to draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Label {
    /// Always `solved`.
    pub outcome: Outcome,
    /// What the bars say.
    #[serde(flatten)]
    pub message: Message,
    widths: Vec<u32>,
    module: u32,
    height: u32,
    quiet_zone: u32,
    caption: Option<String>,
}

impl Label {
    /// The widths in pixels of the bars and of the spaces between them, a bar first.
    pub fn widths(&self) -> &[u32] {
        &self.widths
    }

    /// The widths as a file that [`Scans`](crate::Scans) reads.
    pub fn to_widths(&self) -> String {
        let widths: Vec<_> = self.widths.iter().map(u32::to_string).collect();
        format!("{}\n{}\n", widths.len(), widths.join(" "))
    }
}

/// Encodes `text`. Codabar's may stand between its start and stop letters, which are otherwise `A`.
///
/// Fails if the symbology cannot hold the text exactly as given, or if an option is out of range.
///
/// ```
/// use certes_barcode::{EncodeOptions, encode};
///
/// let label = encode("123-45", &EncodeOptions::new())?;
/// assert_eq!(label.message.encoded, "123-4552");
/// assert!(label.to_svg().starts_with("<svg"));
/// # Ok::<(), certes_core::Error>(())
/// ```
pub fn encode(text: &str, options: &EncodeOptions) -> Result<Label> {
    let (symbology, table, wide) = (options.symbology, options.symbology.table(), options.wide()?);
    options.checks.suits(symbology)?;
    let (start, text, stop) = guards(symbology, text);
    check_text(symbology, text)?;

    let scheme = options.checks.schemes(symbology).next();
    let letters = format!("{}{}", start.text, stop.text);
    let checks = scheme.map(|scheme| scheme.compute(text, Some(&letters))).unwrap_or_default();
    let encoded = format!("{text}{checks}");
    let body = encoded.as_bytes().chunks(table.body[0].text.len()).map(|characters| {
        table.body.iter().find(|pattern| pattern.text.as_bytes() == characters).ok_or_else(|| {
            let found = plural(encoded.len(), "digit");
            Error::invalid(format!("ITF holds digits in pairs, and this makes {found}"))
                .help("put a 0 in front")
        })
    });
    let patterns = [Ok(start)].into_iter().chain(body).chain([Ok(stop)]).collect::<Result<_>>()?;
    let word = Word { symbology, patterns };

    let width = |element| if element == Element::Wide { wide } else { options.module };
    Ok(Label {
        outcome: Outcome::Solved,
        widths: word.elements().map(width).collect(),
        module: options.module,
        height: options.height * options.module,
        quiet_zone: options.quiet_zone * options.module,
        caption: options.caption.then(|| format!("{}{encoded}{}", start.text, stop.text)),
        message: Message {
            symbology,
            text: text.to_owned(),
            encoded,
            check_characters: checks.len(),
            check_scheme: scheme,
            checks_guessed: false,
            start_stop: word.start_stop(),
        },
    })
}

/// The start pattern, the message and the stop pattern that `text` asks for.
fn guards(symbology: Symbology, text: &str) -> (&'static Pattern, &str, &'static Pattern) {
    let table = symbology.table();
    let pairs =
        table.start.iter().flat_map(|start| table.stop.iter().map(move |stop| (start, stop)));
    pairs
        .filter_map(|(start, stop)| {
            Some((start, text.strip_prefix(&start.text)?.strip_suffix(&stop.text)?, stop))
        })
        .next()
        .unwrap_or((&table.start[0], text, &table.stop[0]))
}

fn check_text(symbology: Symbology, text: &str) -> Result<()> {
    let alphabet = alphabet(symbology);
    match text.chars().find(|&c| !alphabet.contains(c)) {
        Some(c) => Err(Error::invalid(format!("{symbology} cannot hold `{c}`"))
            .help(format!("its characters are `{alphabet}`"))),
        None if text.is_empty() => Err(Error::invalid("expected a message, found nothing")),
        None if text.len() > LONGEST_MESSAGE => {
            Err(Error::limit(format!("a message may have at most {LONGEST_MESSAGE} characters")))
        }
        None => Ok(()),
    }
}
