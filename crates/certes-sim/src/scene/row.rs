//! A row of digits: what it shows, and where each cell stands on the face.

use super::dice::Dice;
use super::shape::{Point, Shape};
use super::typeface::Typeface;

/// Bit 0 is segment `a`, and bit 6 is `g`.
const DIGITS: [u8; 10] = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F];
const MINUS: u8 = 0x40;
#[rustfmt::skip]
const LETTERS: [(char, u8); 23] = [
    ('A', 0x77), ('b', 0x7C), ('C', 0x39), ('c', 0x58), ('d', 0x5E), ('E', 0x79), ('F', 0x71),
    ('H', 0x76), ('h', 0x74), ('i', 0x04), ('j', 0x10), ('I', 0x30), ('L', 0x38), ('n', 0x54),
    ('o', 0x5C), ('P', 0x73), ('r', 0x50), ('t', 0x78), ('U', 0x3E), ('u', 0x1C), ('°', 0x63),
    ('N', 0x37), ('-', MINUS),
];
/// In the letters above and digits: `j` is an `i` on the left.
const WORDS: [&str; 28] = [
    "Err", "Err", "Error", "Err#", "Er#", "E#", "E##", "E-##", "Hi", "Hj", "H1", "HI", "Lo", "Lo",
    "L0", "0L", "0.L", "0L.", "0FF", "oFF", "0n", "on", "End", "FULL", "----", "--.-", "##°C",
    "##°F",
];

/// One place in a row.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub(super) lit: u8,
    pub(super) point: bool,
    pub(super) colon: bool,
    /// Whether there is room for a colon after it, lit or not.
    has_colon: bool,
    /// The middle of the cell, and its height, in units of the row's height.
    pub(super) centre: Point,
    pub(super) size: f32,
    /// How wide it is beside a digit of its height. A sign may be narrower.
    pub(super) narrowing: f32,
    /// Whether it is a leading 1 with no other segments, so that anything may stand on its left.
    is_half: bool,
    /// The middle of the space after it.
    after: f32,
}

/// A row of cells, centred on `origin`.
#[derive(Clone)]
pub(super) struct Row {
    pub(super) typeface: Typeface,
    pub(super) cells: Vec<Cell>,
    pub(super) origin: Point,
    pub(super) height: f32,
    /// From the left of the first cell to the right of the last, in heights.
    length: f32,
}

impl Row {
    pub(super) fn random(typeface: Typeface, dice: &mut Dice) -> Self {
        let mut cells = cells(&text(dice), dice);
        let is_number = cells.iter().all(|cell| cell.lit != 0x50 && cell.lit != 0x38);
        let last_mark = cells.iter().rposition(|cell| cell.point);
        let small_from = last_mark
            .filter(|&mark| is_number && cells.len() - mark <= 4 && dice.chance(0.25))
            .map(|mark| mark + 1)
            .or_else(|| {
                (cells.len() > 3 && dice.chance(0.02)).then(|| cells.len() - dice.count(1, 2))
            })
            .unwrap_or(usize::MAX);
        let (small, is_raised) = (dice.uniform(0.45, 0.85), dice.chance(0.1));
        let room = if dice.chance(0.25) { dice.uniform(0.0, 0.2) } else { 0.0 };
        let mut x = 0.0;
        for (index, cell) in cells.iter_mut().enumerate() {
            cell.size = if index >= small_from { small } else { 1.0 };
            let is_sign = index == 0 && cell.lit == MINUS && dice.chance(0.5);
            cell.narrowing = if is_sign { dice.uniform(0.55, 1.0) } else { 1.0 };
            let width = typeface.width * cell.size * cell.narrowing;
            cell.is_half = index == 0 && cell.lit == DIGITS[1] && dice.chance(0.35);
            if cell.is_half {
                x -= width - typeface.stem;
            }
            let drop = (1.0 - cell.size) / 2.0 * if is_raised { -1.0 } else { 1.0 };
            cell.centre = [x + width / 2.0, drop];
            let mut space = typeface.spacing * cell.size + if cell.point { room } else { 0.0 };
            if cell.has_colon {
                space = space.max(typeface.stem + 0.08) + dice.skewed(0.0, 0.35);
            }
            cell.after = x + width + space / 2.0;
            x += width + space;
        }
        let length = x - typeface.spacing;
        for cell in &mut cells {
            cell.centre[0] -= length / 2.0;
            cell.after -= length / 2.0;
        }
        Self { typeface, cells, origin: [0.0; 2], height: 1.0, length }
    }

    /// Half its length on the face.
    pub(super) fn reach(&self) -> f32 {
        (self.length + self.typeface.slant) * self.height / 2.0
    }

    /// Where a point of the unslanted row lies on the face.
    pub(super) fn on_face(&self, [x, y]: Point) -> Point {
        let x = x - self.typeface.slant * y;
        [self.origin[0] + self.height * x, self.origin[1] + self.height * y]
    }

    /// Calls `draw` with each part of each segment and mark, the index of its cell, and whether it
    /// is lit.
    pub(super) fn parts(&self, mut draw: impl FnMut(Shape, usize, bool)) {
        for (index, cell) in self.cells.iter().enumerate() {
            let [x, y] = cell.centre;
            for (segment, parts) in self.typeface.segments.iter().enumerate() {
                let is_lit = cell.lit >> segment & 1 == 1;
                let place = |[u, v]: Point| {
                    self.on_face([x + u * cell.size * cell.narrowing, y + v * cell.size])
                };
                for part in
                    parts.iter().filter(|_| is_lit || cell.narrowing == 1.0 && !cell.is_half)
                {
                    draw(part.map(place), index, is_lit);
                }
            }
            let place = |[u, v]: Point| self.on_face([cell.after + u, v]);
            if cell.has_colon {
                self.typeface.colon.iter().for_each(|dot| draw(dot.map(place), index, cell.colon));
            } else {
                self.typeface.point.iter().for_each(|dot| draw(dot.map(place), index, cell.point));
            }
        }
    }
}

/// What a row shows. `#` is any digit, `?` any letter, and `;` a colon that is dark.
fn text(dice: &mut Dice) -> String {
    let kind = dice.uniform(0.0, 1.0);
    let blanks = " ".repeat(if dice.chance(0.35) { dice.count(1, 3) } else { 0 });
    if kind < 0.07 {
        return blanks + dice.pick(&WORDS);
    }
    if kind < 0.09 {
        return (0..dice.count(2, 5)).map(|_| dice.pick(&['?', '?', '#'])).collect();
    }
    if kind < 0.105 {
        // A display that is dark may still show the ghosts of 8s.
        return dice.pick(&[" ", "8", "1"]).repeat(dice.count(2, 8));
    }
    if kind < 0.2 {
        return dice.pick(&["##:##", "##:##", " #:##", "1#:##", "##:##:##", "##;##"]).into();
    }
    if kind < 0.24 {
        // Dates and versions have several points.
        return dice.pick(&["#.#.#", "##.##.##", "#.#.#.#", "#.#.##", "##.#.#", "#.##.#"]).into();
    }
    let length = dice.pick(&[1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6, 7, 7, 8]);
    let zeros = if dice.chance(0.25) { dice.count(0, length) } else { 0 };
    let mut number = "0".repeat(zeros) + &"#".repeat(length - zeros);
    if length > 1 && dice.chance(0.65) {
        number.insert(length - dice.pick(&[1, 1, 1, 2, 2, 3]).min(length - 1), '.');
    } else if dice.chance(0.08) {
        number = if dice.chance(0.5) { number + "." } else { format!(" .{number}") };
    }
    match (dice.chance(0.1), dice.chance(0.75)) {
        (false, _) => blanks + &number,
        (true, true) => blanks + "-" + &number,
        (true, false) => format!("-{blanks}{number}"),
    }
}

fn cells(text: &str, dice: &mut Dice) -> Vec<Cell> {
    let mut digits = DIGITS;
    for (digit, variant, chance) in [(6, 0x7C, 0.08), (7, 0x27, 0.35), (9, 0x67, 0.2)] {
        if dice.chance(chance) {
            digits[digit] = variant;
        }
    }
    // Broken digits are shown as they are, or the reader would learn to mend them.
    let is_faulty = dice.chance(0.05);
    let mut cells: Vec<Cell> = Vec::new();
    for character in text.chars() {
        let lit = match (character, cells.last_mut()) {
            ('.', Some(last)) => {
                last.point = true;
                continue;
            }
            (':' | ';', Some(last)) => {
                (last.has_colon, last.colon) = (true, character == ':');
                continue;
            }
            ('#', _) => {
                digits
                    [dice.pick(&[0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1])]
            }
            ('?', _) => dice.pick(&LETTERS).1,
            ('0'..='9', _) => digits[character as usize - '0' as usize],
            _ => LETTERS.iter().find(|letter| letter.0 == character).map_or(0, |letter| letter.1),
        };
        let fault = u8::from(is_faulty && lit != 0 && dice.chance(0.45)) << dice.count(0, 6);
        cells.push(Cell { lit: lit ^ fault, ..Cell::default() });
    }
    cells
}
