//! From the probabilities of segments and marks to a text, and how far to believe it.
//!
//! Each place is read as its likeliest pattern of segments, whether or not that is a character, so
//! a broken digit is never mended. The confidence is the product of the probabilities of all the
//! decisions that the text rests on, among them that there is nothing in the places left out. The
//! weakest of them is what the doubt names.

use super::reader::Character;

/// Why a row was not read.
pub(crate) type Doubt = String;

/// Bit 0 is segment `a`. The variants of 6, 7 and 9 are all in use, and `i` stands on either side.
#[rustfmt::skip]
const GLYPHS: [(u8, char); 36] = [
    (0x3F, '0'), (0x06, '1'), (0x5B, '2'), (0x4F, '3'), (0x66, '4'), (0x6D, '5'), (0x7D, '6'),
    (0x7C, '6'), (0x07, '7'), (0x27, '7'), (0x7F, '8'), (0x6F, '9'), (0x67, '9'), (0x40, '-'),
    (0x77, 'A'), (0x39, 'C'), (0x58, 'c'), (0x5E, 'd'), (0x79, 'E'), (0x71, 'F'), (0x76, 'H'),
    (0x74, 'h'), (0x04, 'i'), (0x10, 'i'), (0x30, 'I'), (0x38, 'L'), (0x37, 'N'), (0x54, 'n'),
    (0x5C, 'o'), (0x73, 'P'), (0x50, 'r'), (0x78, 't'), (0x3E, 'U'), (0x1C, 'u'), (0x63, '°'),
    (0x00, ' '),
];

/// What instruments say in place of a number, as shown and as written. Other letters are more
/// likely broken digits than words.
#[rustfmt::skip]
const WORDS: [(&str, &str); 15] = [
    ("Err", "Err"), ("Error", "Error"), ("Hi", "Hi"), ("H1", "HI"), ("HI", "HI"), ("Lo", "Lo"),
    ("L0", "LO"), ("0L", "OL"), ("0FF", "OFF"), ("oFF", "oFF"), ("0n", "On"), ("on", "on"),
    ("End", "End"), ("FULL", "FULL"), ("Er", "Er"),
];
/// What may come before the number of an error.
const ERROR_CODES: [&str; 4] = ["Err", "Er", "E-", "E"];

/// A row's likeliest text.
#[derive(Clone, Debug)]
pub(crate) struct Spelling {
    /// The text, or why no text would be right however clear the picture.
    pub(crate) text: Result<String, Doubt>,
    /// The probability that all of it is right, as the reader reckons it.
    pub(crate) confidence: f32,
    /// What is least sure about it.
    pub(crate) weakest: Doubt,
}

impl Character {
    pub(crate) fn is_present(&self) -> bool {
        self.presence > 0.5
    }

    /// The segments that are more likely lit than dark. Bit 0 is `a`.
    pub(crate) fn pattern(&self) -> u8 {
        (0..7).map(|segment| u8::from(self.segments[segment] > 0.5) << segment).sum()
    }

    /// The character that those segments make, if they make one.
    pub(crate) fn glyph(&self) -> Option<char> {
        GLYPHS.iter().find(|glyph| glyph.0 == self.pattern()).map(|glyph| glyph.1)
    }

    /// The probability that it shows this character, in any of its shapes.
    pub(crate) fn chance_of(&self, character: char) -> f32 {
        let chance = |pattern: u8| -> f32 {
            let agrees =
                |(at, lit): (usize, &f32)| if pattern >> at & 1 == 1 { *lit } else { 1.0 - lit };
            self.segments.iter().enumerate().map(agrees).product()
        };
        GLYPHS.iter().filter(|glyph| glyph.1 == character).map(|glyph| chance(glyph.0)).sum()
    }
}

/// The decisions made so far.
struct Decisions {
    confidence: f32,
    weakest: (f32, Doubt),
}

impl Decisions {
    fn rest_on(&mut self, probability: f32, doubt: impl FnOnce() -> Doubt) {
        self.confidence *= probability;
        if probability < self.weakest.0 {
            self.weakest = (probability, doubt());
        }
    }

    fn decide(&mut self, probability: f32, doubt: impl FnOnce() -> Doubt) -> bool {
        self.rest_on(probability.max(1.0 - probability), doubt);
        probability > 0.5
    }
}

/// Spells the characters of one row, of which at least one is present.
pub(super) fn spell(characters: &[Character]) -> Spelling {
    let mut decisions = Decisions { confidence: 1.0, weakest: (f32::MAX, Doubt::new()) };
    let present: Vec<Character> =
        characters.iter().copied().filter(Character::is_present).collect();
    let mut before = 0;
    for character in characters {
        before += usize::from(character.is_present());
        decisions.decide(character.presence, || match (character.is_present(), before) {
            (true, _) => format!("digit {before} is not clear"),
            (false, 0) => "there may be a sign or another digit before the first".into(),
            (false, _) if before == present.len() => {
                "there may be another digit after the last".into()
            }
            (false, _) => format!("a digit may be missing after digit {before}"),
        });
    }
    let print = present.iter().map(|it| it.print).sum::<f32>() / present.len() as f32;
    decisions.rest_on(1.0 - print, || "this may be print, and no display".into());
    let text = shown(&present, &mut decisions).and_then(|shown| meaning(&shown));
    Spelling { text, confidence: decisions.confidence, weakest: decisions.weakest.1 }
}

/// The characters and marks as they stand.
fn shown(row: &[Character], decisions: &mut Decisions) -> Result<String, Doubt> {
    let mut text = String::new();
    if decisions
        .decide(row[0].point_before, || "there may be a point before the first digit".into())
    {
        text.push('.');
    }
    let step = |pair: &[Character]| (pair[1].centre - pair[0].centre).length() / pair[0].height;
    let is_even = |pair: &&[Character]| pair[0].glyph() != Some('-') && pair[1].small < 0.5;
    let widest = row.iter().map(|it| it.width / it.height).fold(0.0, f32::max);
    let pitch = row.windows(2).filter(is_even).map(step).fold(widest + 0.4, f32::min);
    for (index, character) in row.iter().enumerate() {
        let place = index + 1;
        let glyph =
            character.glyph().filter(|&glyph| glyph != ' ').ok_or_else(|| no_digit(place))?;
        decisions.rest_on(character.chance_of(glyph), || rival(character, glyph, place));
        text.push(glyph);
        let Some(next) = row.get(place) else { break };
        let colon = decisions
            .decide(character.colon_after, || format!("there may be a colon after digit {place}"));
        // The digits on both sides of a point have a view of it.
        let point = (character.point_after + next.point_before) / 2.0;
        let point = !colon
            && decisions.decide(point, || format!("there may be a point after digit {place}"));
        text.extend(colon.then_some(':').or(point.then_some('.')));
        let is_sign = index == 0 && glyph == '-';
        if !colon && !is_sign && step(&row[index..]) > 1.72 * pitch {
            return Err(format!("a digit may be missing after digit {place}"));
        }
        if next.small > 0.5 && character.small < 0.5 && !text.contains('.') && !colon {
            // The small digits of a clock are its seconds. Those of a meter are decimals, or not.
            if text.contains(':') {
                break;
            }
            return Err(format!(
                "the small digits after digit {place} may be decimals, but no point is seen"
            ));
        }
    }
    Ok(text)
}

fn no_digit(place: usize) -> Doubt {
    format!("the segments in place {place} make no digit; one may be faulty")
}

fn rival(character: &Character, glyph: char, place: usize) -> Doubt {
    let others =
        ('0'..='9').filter(|&other| other != glyph).map(|it| (character.chance_of(it), it));
    match others.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((chance, other)) if chance > 0.3 * (1.0 - character.chance_of(glyph)) => {
            format!("digit {place} could be {glyph} or {other}")
        }
        _ => format!("digit {place} is not clear"),
    }
}

/// A number without its unit, or one of the words that instruments show.
fn meaning(shown: &str) -> Result<String, Doubt> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let letters = shown.replace(['.', ':'], "");
    if let Some((_, word)) = WORDS.iter().find(|word| word.0 == letters) {
        return Ok((*word).into());
    }
    let is_code =
        |code| letters.strip_prefix(code).is_some_and(|it| it.len() <= 2 && is_digits(it));
    if letters == shown && ERROR_CODES.into_iter().any(is_code) {
        return Ok(letters);
    }
    let number = ["°C", "°F"].iter().find_map(|unit| shown.strip_suffix(unit)).unwrap_or(shown);
    let digits = number.strip_prefix('-').unwrap_or(number).replace(['.', ':'], "");
    let mut fields = number.split(':').skip(1).filter_map(|field| field.split('.').next());
    if is_digits(&digits) && fields.any(|field| field.len() > 2) {
        return Err("more than two digits follow the colon, so two rows may run together".into());
    }
    if is_digits(&digits) {
        return Ok(number.trim_end_matches('.').into());
    }
    let is_stray = |(at, it): (usize, char)| !(it.is_ascii_digit() || at == 0 && it == '-');
    match letters.chars().enumerate().position(is_stray) {
        Some(index) if letters.contains(|it| it != '-') => Err(no_digit(index + 1)),
        _ => Err("the display shows only dashes".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::meaning;

    #[test]
    fn only_numbers_and_known_words_have_a_meaning() {
        let read =
            [("-1.5", "-1.5"), ("0.L", "OL"), ("25.°C", "25"), ("E-01", "E-01"), ("H1", "HI")];
        for (shown, text) in read {
            assert_eq!(meaning(shown).as_deref(), Ok(text));
        }
        for shown in ["1E4", "E.5", "E123", "12C", "1-2", "-", "--.-", "°C", "P0", "12:4047"] {
            assert!(meaning(shown).is_err(), "{shown}");
        }
    }
}
