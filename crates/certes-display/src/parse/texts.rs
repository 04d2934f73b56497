//! Logs in which both what was seen and what was sent are typed as text: `321654 = 123456`.

use certes_core::Result;
use certes_core::text::Line;

use crate::font::{Font, GLYPH_VARIANTS};
use crate::intended;
use crate::layout::{Layout, Part};
use crate::log::{Log, Notation, Observation};

/// What was seen and what was sent, if they are texts of as many characters. One or two
/// characters would also be a byte, and seven of `0` and `1` a digit's bits.
fn sides(line: Line<'_>) -> Option<[&str; 2]> {
    let (seen, sent) = line.text.split_once('=')?;
    let [seen, sent] = [seen.trim(), sent.trim()];
    let is_bits = seen.len() >= 7 && seen.bytes().all(|c| matches!(c, b'0' | b'1' | b'?'));
    let is_text = |text: &str| {
        characters(text).all(|c| c == '?' || c != ' ' && Font::STANDARD.character(c).is_some())
    };
    let are_alike = characters(seen).count() == characters(sent).count();
    (seen.len() > 2 && !is_bits && is_text(seen) && is_text(sent) && are_alike)
        .then_some([seen, sent])
}

fn characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !matches!(c, '.' | ':'))
}

/// Whether every line is of this form.
pub(super) fn fit<'a>(mut body: impl Iterator<Item = Line<'a>>) -> bool {
    body.all(|line| sides(line).is_some())
}

pub(super) fn parse<'a>(body: impl Iterator<Item = Line<'a>> + Clone) -> Result<Log> {
    let rows = || body.clone().filter_map(|line| Some((line, sides(line)?)));
    let mut log = Log { notation: Notation::Bits, ..Log::new(Layout::clock()) };
    // Whether a point, and whether a colon, ever follows each digit.
    let mut marks: Vec<[bool; 2]> = Vec::new();
    for (line, texts) in rows() {
        for text in texts {
            let mut digits: usize = 0;
            for character in text.chars() {
                match (['.', ':'].iter().position(|&mark| mark == character), digits.checked_sub(1))
                {
                    (Some(mark), Some(digit)) => marks[digit][mark] = true,
                    (Some(_), None) => {}
                    (None, _) => digits += 1,
                }
                marks.resize(marks.len().max(digits), [false; 2]);
            }
        }
        let parts = marks.iter().flat_map(|&[point, colon]| {
            [
                Some(if point { Part::DigitWithPoint } else { Part::Digit }),
                colon.then_some(Part::Colon),
            ]
        });
        log.layout = Layout::new(parts.flatten()).map_err(|error| line.blame(error))?;
    }
    for (line, [seen, sent]) in rows() {
        let lit = |text: &str| {
            intended::segments(text, &log.layout, Font::STANDARD, None).map_err(|it| line.blame(it))
        };
        lit(sent)?;
        let mut typed = characters(seen);
        let observation = |(lit, part): (u8, &Part)| {
            // A typed 6, 7 or 9 does not say which of its shapes was seen.
            let unsaid = match part.is_digit().then(|| typed.next()).flatten() {
                Some('?') => u8::MAX,
                Some(character) => (GLYPH_VARIANTS.iter())
                    .find(|variant| character.to_digit(10) == Some(variant.1.into()))
                    .map_or(0, |variant| variant.2),
                None => 0,
            };
            Observation { lit, dark: !lit }.map(|bits| bits & part.mask() & !unsaid)
        };
        let shown = lit(&seen.replace('?', "_"))?.into_iter().zip(log.layout.parts());
        let frame: Vec<Observation> = shown.map(observation).collect();
        log.intended.push(log.len() as u32);
        log.patterns.push(sent.into());
        log.append(log.len() as u64, &frame).map_err(|error| line.blame(error))?;
    }
    Ok(log)
}
