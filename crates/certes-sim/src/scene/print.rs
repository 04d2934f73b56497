//! Ordinary print, from font files: labels, units, and numbers that are no display.

use ab_glyph::{Font, FontRef, PxScale};

use super::canvas::{Plane, Size, mix};
use super::dice::Dice;
use super::shape::{Point, View};

/// The height of a capital in the stored glyphs, in pixels.
const CAPITAL: f32 = 30.0;
#[rustfmt::skip]
pub(super) const UNITS: [&str; 42] = [
    "kWh", "kW h", "kWh", "kg", "g", "lb", "°C", "°F", "°C", "%", "V", "mV", "A", "mA", "Hz", "kVAh",
    "mmHg", "/min", "L", "$", "W", "kW", "AM", "PM", "m3", "rpm", "psi", "mg/dL", "DC", "MD",
    "kW", "KWH", "kvarh", "tot", "T1", "SYS", "DIA", "PUL", "Cum", "PF", "oz", "km/h",
];
/// Words that a reader of segments could take for its own.
const LOOKALIKES: [&str; 16] = [
    "BOSS", "SOS", "ISO", "OIL", "HI", "LO", "OL", "Err", "OFF", "ON", "III", "Hi", "Lo", "FULL",
    "E1", "End",
];

struct Glyph {
    ink: Plane,
    /// From the pen, on the baseline, to the top left of `ink`.
    offset: Point,
    advance: f32,
}

/// The printable ASCII characters and `°` of some fonts.
pub struct Fonts(Vec<Vec<Glyph>>);

impl Fonts {
    /// Takes those of the files that are fonts with Latin letters; `None` if there is none.
    pub fn new(files: impl IntoIterator<Item = Vec<u8>>) -> Option<Self> {
        let fonts: Vec<_> = files.into_iter().filter_map(|file| glyphs(&file)).collect();
        (!fonts.is_empty()).then_some(Self(fonts))
    }
}

fn glyphs(file: &[u8]) -> Option<Vec<Glyph>> {
    let font = FontRef::try_from_slice(file).ok()?;
    let factor = CAPITAL / font.outline(font.glyph_id('H'))?.bounds.height().abs();
    let scale = PxScale::from(factor * font.height_unscaled());
    let glyph = |character| {
        let id = Some(font.glyph_id(character)).filter(|id| id.0 != 0)?;
        let advance = factor * font.h_advance_unscaled(id);
        let Some(outline) = font.outline_glyph(id.with_scale(scale)) else {
            return Some(Glyph { ink: Plane::new([2, 2], 0.0), offset: [0.0; 2], advance });
        };
        let bounds = outline.px_bounds();
        let size = [bounds.width(), bounds.height()].map(|side| side as usize + 4);
        let mut ink = Plane::new(size, 0.0);
        outline.draw(|x, y, share| {
            ink.values[(y as usize + 2) * size[0] + x as usize + 2] = share.min(1.0);
        });
        Some(Glyph { ink, offset: [bounds.min.x - 2.0, bounds.min.y - 2.0], advance })
    };
    (' '..='~').chain(['°']).map(glyph).collect()
}

/// A line of print.
pub(super) struct Line<'a> {
    glyphs: Vec<&'a Glyph>,
    /// The height of its capitals on the face.
    height: f32,
    stretch: f32,
    tracking: f32,
}

impl<'a> Line<'a> {
    pub(super) fn new(fonts: &'a Fonts, text: &str, height: f32, dice: &mut Dice) -> Self {
        let font = &fonts.0[dice.count(0, fonts.0.len() - 1)];
        let glyph = |character| &font[(character as usize - ' ' as usize).min(font.len() - 1)];
        let (stretch, tracking) = (dice.normal(0.15).exp() * 0.95, dice.skewed(-1.0, 7.0));
        Self { glyphs: text.chars().map(glyph).collect(), height, stretch, tracking }
    }

    /// Sets the space between its characters, in thirtieths of a capital's height.
    pub(super) fn spread(&mut self, tracking: f32) {
        self.tracking = tracking;
    }

    pub(super) fn length(&self) -> f32 {
        let pixels: f32 = self.glyphs.iter().map(|glyph| glyph.advance + self.tracking).sum();
        pixels * self.stretch * self.height / CAPITAL
    }

    /// Calls `paint` with each pixel and its share of ink, when the line begins at `start`, on its
    /// baseline.
    pub(super) fn cover(
        &self,
        size: Size,
        view: &View,
        start: Point,
        mut paint: impl FnMut(usize, f32),
    ) {
        let unit = [self.stretch, 1.0].map(|stretch| stretch * self.height / CAPITAL);
        let mut pen = 0.0;
        for glyph in &self.glyphs {
            let [width, height] = glyph.ink.size.map(|side| side as f32);
            let pixel = |[x, y]: Point| {
                let [x, y] = [pen + glyph.offset[0] + x, glyph.offset[1] + y];
                view.pixel([start[0] + x * unit[0], start[1] + y * unit[1]])
            };
            let corners = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]].map(pixel);
            pen += glyph.advance + self.tracking;
            let [origin, right, below, _] = corners;
            let across = [0, 1].map(|axis| (right[axis] - origin[axis]) / width);
            let down = [0, 1].map(|axis| (below[axis] - origin[axis]) / height);
            let area = across[0] * down[1] - across[1] * down[0];
            let span = |axis: usize| {
                let along = corners.map(|corner| corner[axis]).into_iter();
                let high = along.clone().fold(f32::MIN, f32::max).ceil() as usize;
                along.fold(f32::MAX, f32::min) as usize..high.min(size[axis])
            };
            // Small print needs more than one sample to the pixel.
            let samples: &[Point] = if area < 0.4 {
                &[[0.3, 0.2], [0.8, 0.3], [0.7, 0.8], [0.2, 0.7]]
            } else {
                &[[0.5; 2]]
            };
            let columns = span(0);
            for (x, y) in span(1).flat_map(|y| columns.clone().map(move |x| (x, y))) {
                let sample = |&[dx, dy]: &Point| {
                    let (x, y) = (x as f32 + dx - origin[0], y as f32 + dy - origin[1]);
                    let u = (x * down[1] - y * down[0]) / area;
                    ink_at(&glyph.ink, u - 0.5, (y * across[0] - x * across[1]) / area - 0.5)
                };
                let share = samples.iter().map(sample).sum::<f32>() / samples.len() as f32;
                if share > 0.0 {
                    paint(y * size[0] + x, share);
                }
            }
        }
    }
}

fn ink_at(ink: &Plane, x: f32, y: f32) -> f32 {
    let (column, row) = (x as usize, y as usize);
    if !(x >= 0.0 && y >= 0.0) || column >= ink.size[0] - 1 || row >= ink.size[1] - 1 {
        return 0.0;
    }
    let along = |row: usize| {
        let at = row * ink.size[0] + column;
        mix(ink.values[at], ink.values[at + 1], x - column as f32)
    };
    mix(along(row), along(row + 1), y - row as f32)
}

/// Something that might be printed on a device or near one.
pub(super) fn wording(dice: &mut Dice) -> String {
    let alphabet: &[u8] = match dice.count(0, 11) {
        0 => return dice.pick(&UNITS).into(),
        1 => return dice.pick(&LOOKALIKES).into(),
        2..=5 => b"01234567890123456789018.:-",
        6 => b"0011178",
        7 => b"BOSIDELHZGUCPF0158",
        8 | 9 => b"ABCDEEFGHIIJKLMNOOPQRSSTTUVWXYZ  ",
        10 => b"aabcdeeefghiijkllmnnoopqrrssttuvwxyz    ",
        _ => b"ABEHLMNSTXabdehklnorst0123456789/()#%+=[]|_ ",
    };
    (0..dice.count(1, 9)).map(|_| char::from(dice.pick(alphabet))).collect()
}
