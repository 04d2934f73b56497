//! Widths, in modules, of true symbols and of impostors.

use std::ops::Range;

use certes_barcode::{Checks, EncodeOptions, Message, Symbology, encode};
use fastrand::Rng;

use crate::camera::between;

pub(super) struct Bars {
    /// Dark first.
    pub widths: Vec<f32>,
    pub recipe: String,
}

/// A random symbol of Code 11, MSI, Code 39, Codabar or ITF. With `whole` its widths are whole modules.
pub(super) fn symbol(rng: &mut Rng, whole: bool) -> (Message, Bars) {
    let (symbology, alphabet, length, checks, period) = match rng.u8(..6) {
        0 | 1 => (Symbology::Code11, "0123456789-", rng.usize(4..=16), rng.u8(0..=2), 6),
        2 => (Symbology::Msi, "0123456789", rng.usize(5..=11), 1, 0),
        3 => (
            Symbology::Code39,
            "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-. $/+%",
            rng.usize(4..=11),
            0,
            10,
        ),
        4 => (Symbology::Codabar, "01234567890123456789-$:/.+", rng.usize(5..=14), 0, 8),
        _ => (Symbology::Itf, "0123456789", 2 * rng.usize(3..=8), 0, 0),
    };
    // Serial numbers are often padded, and a run of one character is the hardest thing to count.
    let zeros = Some(rng.clone().usize(..16))
        .filter(|zeros| (2..6).contains(zeros))
        .unwrap_or(0)
        .min(length - 3);
    let mut letter = |from: &str| char::from(from.as_bytes()[rng.usize(..from.len())]);
    let mut text: String = (0..length).map(|_| letter(alphabet)).collect();
    text.replace_range(..zeros, &"0".repeat(zeros));
    if symbology == Symbology::Codabar {
        text = format!("{}{text}{}", letter("ABCD"), letter("ABCD"));
    }
    let options = EncodeOptions::new().symbology(symbology).checks(Checks::Count(checks)).module(1);
    let label = encode(&text, &options).expect("a message from the symbology's own alphabet");

    let ratio = match rng.u8(..if whole { 2 } else { 3 }) {
        2 => between(rng, 2.0, 3.0),
        step => 2.0 + f32::from(step),
    };
    let gap = if whole || rng.bool() { 1.0 } else { between(rng, 1.0, 2.0) };
    let width = |(index, &width): (usize, &u32)| match width {
        1 if period > 0 && (index + 1) % period == 0 => gap,
        1 => 1.0,
        _ => ratio,
    };
    let widths = label.widths().iter().enumerate().map(width).collect();
    let recipe = format!("{symbology} {} ratio {ratio:.2} gap {gap:.2}", label.message.encoded);
    (label.message, Bars { widths, recipe })
}

/// A random symbol of any symbology whose characters include the digits, at its usual ratio.
pub(super) fn symbol_of(symbology: Symbology, rng: &mut Rng) -> (Message, Bars) {
    const DIGITS: &str = "0123456789";
    let (prefix, alphabet, length) = match symbology {
        Symbology::Ean13 => (["3", "40", "50", "87", "978"][rng.usize(..5)], DIGITS, 12),
        Symbology::Upca => ("", DIGITS, 11),
        Symbology::Ean8 => ("", DIGITS, 7),
        Symbology::Upce => ("0", DIGITS, 7),
        Symbology::Code128 if rng.bool() => ("", DIGITS, rng.usize(6..=20)),
        Symbology::Code128 => ("", "0123456789ABCDEFGHKLMNPRSTXabcdexyz-/", rng.usize(4..=12)),
        Symbology::Code93 => ("", "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-.", rng.usize(4..=12)),
        _ => ("", DIGITS, 2 * rng.usize(3..=5)),
    };
    let letters = (prefix.len()..length)
        .map(|_| char::from(alphabet.as_bytes()[rng.usize(..alphabet.len())]));
    let text: String = prefix.chars().chain(letters).collect();
    let options = EncodeOptions::new().symbology(symbology).module(1);
    let label = encode(&text, &options).expect("a message from the symbology's own alphabet");
    let widths = label.widths().iter().map(|&width| width as f32).collect();
    let recipe = format!("{symbology} {}", label.message.encoded);
    (label.message, Bars { widths, recipe })
}

/// Something that is not a whole symbol.
pub(super) fn impostor(rng: &mut Rng) -> Bars {
    let (ratio, count) = (between(rng, 2.0, 3.0), 2 * rng.usize(15..50) + 1);
    let (name, widths) = match rng.u8(..11) {
        0 => ("print", Vec::new()),
        1 => ("grating", (0..count).map(|i| if i % 2 == 0 { 1.5 } else { ratio }).collect()),
        2 => ("stripes", (0..count).map(|_| between(rng, 1.0, 4.0)).collect()),
        3 | 4 => (
            "two-width stripes",
            (0..count).map(|_| if rng.u8(..5) < 2 { ratio } else { 1.0 }).collect(),
        ),
        5 => ("EAN-13", ean13(rng)),
        6 => return misprint(Symbology::Code128, 6..12, rng),
        7 => return misprint(Symbology::Ean13, 32..36, rng),
        8 => {
            let kinds =
                [Symbology::Ean13, Symbology::Code128, Symbology::Code93, Symbology::Matrix25];
            let (_, Bars { mut widths, recipe }) = symbol_of(kinds[rng.usize(..4)], rng);
            // More than a guard is lost, and what is left of an EAN-13 is too long for a UPC-E.
            widths.truncate(widths.len() - 2 * rng.usize(3..widths.len() / 5));
            return Bars { widths, recipe: format!("the end cut from {recipe}") };
        }
        _ => return cut_off(rng),
    };
    Bars { widths, recipe: format!("{name} ratio {ratio:.2}") }
}

/// A symbol with the character at these `elements` taken from another, so that its check fails.
fn misprint(symbology: Symbology, elements: Range<usize>, rng: &mut Rng) -> Bars {
    let (_, Bars { mut widths, recipe }) = symbol_of(symbology, rng);
    let mut others =
        std::iter::repeat_with(|| symbol_of(symbology, rng).1.widths[elements.clone()].to_vec());
    let other = others.find(|other| *other != widths[elements.clone()]).unwrap_or_default();
    widths[elements].copy_from_slice(&other);
    Bars { widths, recipe: format!("one character wrong in {recipe}") }
}

/// So many `elements` of 1 to 4 modules that add up to `modules`.
fn partition(rng: &mut Rng, elements: usize, modules: usize) -> Vec<f32> {
    let mut widths = vec![1.0; elements];
    while widths.iter().sum::<f32>() < modules as f32 {
        let width = &mut widths[rng.usize(..elements)];
        *width = f32::min(*width + 1.0, 4.0);
    }
    widths
}

/// The shape of EAN-13 round random digits, with a form on the right that only the left may have.
fn ean13(rng: &mut Rng) -> Vec<f32> {
    let mut half = || (0..6).flat_map(|_| partition(rng, 4, 7)).collect::<Vec<_>>();
    [
        vec![1.0; 3],
        half(),
        vec![1.0; 5],
        vec![1.0, 1.0, 2.0, 3.0],
        half()[4..].to_vec(),
        vec![1.0; 3],
    ]
    .concat()
}

/// A symbol with one end gone. Some parts of an MSI or ITF symbol are whole symbols, which no reader
/// could tell apart, so those two are cut only where what is left has the wrong number of bars.
fn cut_off(rng: &mut Rng) -> Bars {
    let (message, Bars { mut widths, recipe }) = symbol(rng, false);
    let mut lost = rng.usize(1..widths.len() / 4);
    let period = match message.symbology {
        Symbology::Msi => 4,
        Symbology::Itf => 5,
        _ => usize::MAX,
    };
    lost += usize::from(lost.is_multiple_of(period));
    if rng.bool() {
        widths.reverse();
    }
    widths.truncate(widths.len() - 2 * lost);
    Bars { widths, recipe: format!("{lost} bars cut from {recipe}") }
}
