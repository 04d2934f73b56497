//! A display that may show any value.
//!
//! Frames then say nothing of each other, nor digits, so each digit is a problem of its own: which
//! sets of its segments, if stuck, leave every frame looking like some character? There are 128
//! sets, so the answer is one 128-bit mask, and a frame narrows it with an AND. A set that holds a
//! sufficient set is sufficient too.

use super::wiring::Wiring;
use crate::font::Font;
use crate::layout::{Layout, STROKES};
use crate::log::Observation;

/// Sets of one digit's segments: bit `s` stands for the set whose mask is `s`.
pub(super) type Sets = u128;

/// For each set, the sets that hold it.
static SUPERSETS: [Sets; 128] = {
    let (mut table, mut pair) = ([0; 128], 0);
    while pair < 128 * 128 {
        let (inner, outer) = (pair / 128, pair % 128);
        table[inner] |= ((outer & inner == inner) as Sets) << outer;
        pair += 1;
    }
    table
};

/// The shapes of the letters in [`WORDS`]. `O` and `S` are digits, and so is an `I` on the right.
#[rustfmt::skip]
const LETTERS: [(char, u8); 21] = [
    ('A', 0x77), ('C', 0x39), ('C', 0x58), ('D', 0x5e), ('E', 0x79), ('F', 0x71), ('H', 0x76),
    ('H', 0x74), ('I', 0x30), ('I', 0x10), ('I', 0x04), ('L', 0x38), ('N', 0x54), ('N', 0x37),
    ('O', 0x5c), ('P', 0x73), ('R', 0x50), ('T', 0x78), ('U', 0x3e), ('U', 0x1c), ('°', 0x63),
];

/// What instruments show beside or instead of a number, without the characters that are digits:
/// `0L` and `L0` are both `L`, and `OFF` is `FF`.
const WORDS: [&str; 27] = [
    "ERR", "ERROR", "ERRR", "ER", "E", "EEE", "EEEE", "H", "HI", "L", "LO", "OL", "FF", "OFF", "N",
    "ON", "CAL", "FULL", "TARE", "HOLD", "HLD", "C", "F", "°", "°C", "°F", "P",
];

/// The characters that any digit may show.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    glyphs: Vec<(char, u8)>,
    /// The parts that are digits.
    digits: Vec<usize>,
}

impl Alphabet {
    /// A blank, a minus sign and the digits of `font`, or of every font if none is known.
    pub(super) fn new(layout: &Layout, font: Option<Font>, wiring: Wiring) -> Self {
        let fonts = Font::all().filter(|&other| font.is_none_or(|font| font == other));
        let of_font =
            |font: Font| " -0123456789".chars().filter_map(move |c| Some((c, font.character(c)?)));
        let mut glyphs: Vec<_> = fonts
            .flat_map(of_font)
            .map(|(character, glyph)| (character, wiring.show(glyph)))
            .collect();
        // A 1 may stand on the left of its cell, or be taken to by a camera.
        glyphs.extend(font.is_none().then(|| ('1', wiring.show(0x30))));
        glyphs.sort_unstable();
        glyphs.dedup();
        Self { glyphs, digits: layout.digit_parts().collect() }
    }

    /// Each character, with the segments that must be stuck if it is what was `seen`.
    fn misfits(&self, seen: Observation) -> impl Iterator<Item = (char, u8)> {
        self.glyphs
            .iter()
            .map(move |&(character, glyph)| (character, seen.against(glyph) & STROKES))
    }

    /// The letters that `seen` may be, unless it may be a character of a number.
    fn letters(&self, seen: Observation) -> Option<impl Iterator<Item = char>> {
        let fits = move |letter: &&(char, u8)| seen.against(letter.1) & STROKES == 0;
        (self.misfits(seen).all(|(_, stuck)| stuck != 0))
            .then(|| LETTERS.iter().filter(fits).map(|letter| letter.0))
    }

    /// Whether the digits of `frame` that are no characters of a number spell a word.
    fn is_word(&self, frame: &[Observation]) -> bool {
        let odd = || self.digits.iter().filter_map(|&part| self.letters(frame[part]));
        let count = odd().count();
        let spells = |word: &&str| {
            word.chars().count() == count
                && word
                    .chars()
                    .zip(odd())
                    .all(|(letter, mut fitting)| fitting.any(|it| it == letter))
        };
        WORDS.iter().any(spells)
    }

    /// Keeps, of each part's `sufficient` sets, those that explain `frame`.
    pub(super) fn narrow(&self, frame: &[Observation], sufficient: &mut [Sets]) {
        let mut is_word = None;
        for &part in &self.digits {
            let explaining = self
                .misfits(frame[part])
                .fold(0, |all, (_, stuck)| all | SUPERSETS[usize::from(stuck)]);
            if sufficient[part] & !explaining != 0
                && !*is_word.get_or_insert_with(|| self.is_word(frame))
            {
                sufficient[part] &= explaining;
            }
        }
    }

    /// What digit `part` of `frame` means if its faults are one of the sets `stuck`; `?` if that
    /// is in doubt.
    pub(super) fn character(&self, frame: &[Observation], part: usize, stuck: &[u8]) -> char {
        let is_possible = |&(_, needed): &(char, u8)| stuck.iter().any(|set| needed & !set == 0);
        let mut possible =
            self.misfits(frame[part]).filter(is_possible).map(|(character, _)| character);
        let first = possible.next().filter(|&first| possible.all(|other| other == first));
        let is_letter = self.letters(frame[part]).is_some() && self.is_word(frame);
        first.filter(|_| !is_letter).unwrap_or('?')
    }
}

/// The `sufficient` sets that leave the `sound` segments alone, smallest first. `excused`
/// segments may be stuck without being counted.
pub(super) fn stuck_sets(sufficient: Sets, sound: u8, excused: u8) -> Vec<u8> {
    let suffices = |&set: &u8| sufficient >> (set | excused & STROKES) & 1 == 1;
    let mut sets: Vec<u8> =
        (0..=STROKES).filter(|set| set & (sound | excused) == 0).filter(suffices).collect();
    sets.sort_by_key(|set| set.count_ones());
    sets
}
