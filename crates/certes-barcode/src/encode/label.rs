//! A message as bars of stated sizes.

use certes_core::{Error, Outcome, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::options::{EncodeOptions, Sizes};
use crate::definitions::{self, definition};
use crate::grammar::{Convention, Written};
use crate::message::Message;
use crate::symbology::Symbology;
use crate::table::Element;

/// The most characters in a message. At this length a label is about a metre wide.
const MAX_MESSAGE: usize = 256;
/// The usual height of bars, in modules.
const HEIGHT: u32 = 40;

/// A barcode, ready to draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Label {
    /// Always `solved`.
    pub outcome: Outcome,
    /// What the bars say.
    #[serde(flatten)]
    pub message: Message,
    pub(super) widths: Vec<u32>,
    pub(super) module: u32,
    pub(super) height: u32,
    pub(super) quiet_zone: u32,
    pub(super) caption: Option<String>,
    /// The size of a pixel in nanometres, if one was stated.
    #[serde(skip)]
    pub(super) pixel: Option<u32>,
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

    pub(super) fn pixel_mm(&self) -> Option<f64> {
        self.pixel.map(|nanometres| f64::from(nanometres) / 1e6)
    }
}

/// Encodes `text`.
///
/// - Codabar's may stand between its start and stop letters, which are otherwise `A`.
/// - EAN, UPC and Code 32 take their number with or without its check digit, and an add-on after a `+`.
/// - GS1-128 takes fields such as `(01)09501101530003(10)AB12`.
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
    options.validate()?;
    let EncodeOptions { symbology, checks, full_ascii, .. } = *options;
    let Sizes { module, wide, height, pixel_mm } = options.sizes()?;
    let lettered = symbology == Symbology::Codabar && text.starts_with(char::is_alphabetic);
    if text.chars().count() > MAX_MESSAGE + 2 * usize::from(lettered) {
        return Err(Error::limit(format!("a message may have at most {MAX_MESSAGE} characters")));
    }
    let definition = definition(symbology);
    let Written { mut word, add_on, message, caption } =
        (definition.write)(definition, text, Convention { checks, length: None, full_ascii })?;
    if options.three_widths {
        let values: Vec<_> = word.patterns.iter().map(|pattern| pattern.value).collect();
        word = definitions::table(symbology, true)?.word(&values);
    }

    let width = |element: Element| {
        let [narrow, wides, gaps] = element.parts().map(i32::from);
        ((narrow + gaps) * module as i32 + wides * wide as i32) as u32
    };
    let mut widths: Vec<u32> = word.elements().map(width).collect();
    let usual = match symbology {
        Symbology::Ean8 => 55,
        _ if word.table.fixed_places().is_some() => 69,
        _ if word.table.modular => HEIGHT.max(widths.iter().sum::<u32>() / module * 15 / 100),
        _ => HEIGHT,
    };
    if let Some(add_on) = add_on {
        widths.push(module * if symbology == Symbology::Upca { 9 } else { 7 });
        widths.extend(add_on.elements().map(width));
    }
    Ok(Label {
        outcome: Outcome::Solved,
        message,
        widths,
        module,
        height: height.unwrap_or(usual * module),
        quiet_zone: options.quiet_zone * module,
        caption: options.caption.then(|| caption.replace(char::is_control, " ")),
        pixel: pixel_mm.map(|mm| (mm * 1e6).round() as u32),
    })
}
