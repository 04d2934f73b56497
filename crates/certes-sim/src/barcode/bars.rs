//! Widths, in modules, of true symbols and of impostors.

use certes_barcode::{Checks, EncodeOptions, Message, Symbology, encode};
use fastrand::Rng;

use crate::camera::between;

/// The digits of the "2 of 5" family, as five bits of which the two set are wide.
const TWO_OF_FIVE: [u8; 10] = [6, 17, 9, 24, 5, 20, 12, 3, 18, 10];

pub(super) struct Bars {
    /// Dark first.
    pub widths: Vec<f32>,
    pub recipe: String,
}

/// A random symbol. With `whole` its widths are whole modules.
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

/// Something that is not a whole symbol of the five kinds.
pub(super) fn impostor(rng: &mut Rng) -> Bars {
    let (ratio, digits, count) =
        (between(rng, 2.0, 3.0), rng.usize(5..14), 2 * rng.usize(15..50) + 1);
    let (name, widths) = match rng.u8(..11) {
        0 => ("print", Vec::new()),
        1 => ("grating", (0..count).map(|i| if i % 2 == 0 { 1.5 } else { ratio }).collect()),
        2 => ("stripes", (0..count).map(|_| between(rng, 1.0, 4.0)).collect()),
        3 | 4 => (
            "two-width stripes",
            (0..count).map(|_| if rng.u8(..5) < 2 { ratio } else { 1.0 }).collect(),
        ),
        5 => ("EAN-13", ean13(rng)),
        6 if rng.bool() => {
            ("Code 128", modular(rng, digits, 11, [2, 1, 1, 2, 1, 4], &[2, 3, 3, 1, 1, 1, 2]))
        }
        6 => ("Code 93", modular(rng, digits, 9, [1, 1, 1, 1, 4, 1], &[1, 1, 1, 1, 4, 1, 1])),
        7 => {
            let guard = [ratio + 1.0, 1.0, 1.0, 1.0, 1.0, 1.0];
            let body = (0..digits).flat_map(|_| two_of_five(rng, ratio).into_iter().chain([1.0]));
            ("Matrix 2 of 5", [&guard, &body.collect::<Vec<_>>()[..], &guard[..5]].concat())
        }
        8 => {
            let body = (0..digits).flat_map(|_| two_of_five(rng, ratio));
            let bars = [ratio, ratio, 1.0].into_iter().chain(body).chain([ratio, 1.0, ratio]);
            ("Industrial 2 of 5", bars.flat_map(|bar| [1.0, bar]).skip(1).collect())
        }
        _ => return cut_off(rng),
    };
    Bars { widths, recipe: format!("{name} ratio {ratio:.2}") }
}

fn two_of_five(rng: &mut Rng, ratio: f32) -> [f32; 5] {
    let bits = TWO_OF_FIVE[rng.usize(..10)];
    [4, 3, 2, 1, 0].map(|bit| if bits >> bit & 1 == 1 { ratio } else { 1.0 })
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

/// The shape of Code 128 or Code 93: their guards round random characters of the right size.
fn modular(rng: &mut Rng, length: usize, modules: usize, start: [u8; 6], stop: &[u8]) -> Vec<f32> {
    let body = (0..length).flat_map(|_| partition(rng, 6, modules));
    start
        .into_iter()
        .map(f32::from)
        .chain(body)
        .chain(stop.iter().copied().map(f32::from))
        .collect()
}

fn ean13(rng: &mut Rng) -> Vec<f32> {
    let mut half = || (0..6).flat_map(|_| partition(rng, 4, 7)).collect::<Vec<_>>();
    [vec![1.0; 3], half(), vec![1.0; 5], half(), vec![1.0; 3]].concat()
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
