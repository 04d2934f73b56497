//! Scenes as the two networks see them, with the answers that they should give.
//!
//! The sizes and the order of the channels are shared with `training/networks.py` and with
//! `certes-readout`. An answer that is not a number is not asked for.

use image::RgbImage;

use super::canvas::{Canvas, Size};
use super::dice::Dice;
use super::row::{Cell, Row};
use super::shape::{Point, View};
use super::typeface::Typeface;
use super::{Fonts, Scene};

const STRIP: Size = [160, 40];
/// The height of the digits in a strip, in pixels.
const STRIP_DIGIT: f32 = 28.0;
const STRIP_STRIDE: usize = 4;
const READER_CHANNELS: usize = 18;

const TILE: Size = [112, 80];
/// The height of digit that the finder knows best, in pixels. It answers for an octave about that.
const TILE_DIGIT: f32 = 20.0;
const TILE_STRIDE: usize = 8;
const FINDER_CHANNELS: usize = 4;

/// A picture, and the answers for each place in it, one channel after another.
pub struct Sample {
    /// What the network is shown.
    pub picture: RgbImage,
    /// What it should say.
    pub answers: Vec<f32>,
}

/// A cell as the picture shows it, in pixels.
struct Seen {
    cell: Cell,
    centre: Point,
    height: f32,
    width: f32,
    slant: f32,
    pitch: f32,
    has_point_before: bool,
}

fn seen(row: &Row, view: &View) -> Vec<Seen> {
    let see = |(index, &cell): (usize, &Cell)| {
        let [x, y] = cell.centre;
        let pixel =
            |u: f32, v: f32| view.pixel(row.on_face([x + u * cell.size, y + v * cell.size]));
        let (top, bottom) = (pixel(0.0, -0.5), pixel(0.0, 0.5));
        let (left, right) = (pixel(-0.5, 0.0), pixel(0.5, 0.0));
        let unit = (right[0] - left[0]).hypot(right[1] - left[1]);
        let width = unit * row.typeface.width * cell.narrowing;
        Seen {
            cell,
            centre: pixel(0.0, 0.0),
            height: (bottom[1] - top[1]) / view.tilt.cos(),
            width,
            slant: (top[0] - bottom[0]) / (bottom[1] - top[1]),
            pitch: width + unit * row.typeface.spacing.min(0.3),
            has_point_before: index > 0 && row.cells[index - 1].point,
        }
    };
    row.cells.iter().enumerate().filter(|(_, cell)| cell.lit != 0).map(see).collect()
}

impl<'a> Scene<'a> {
    fn new(mut dice: Dice, fonts: &'a Fonts, size: Size, view: View, row: Option<Row>) -> Self {
        let canvas = Canvas::new(size, dice.colour());
        let (rows, frame) = (row.into_iter().collect(), [0, 0, size[0], size[1]]);
        Self { dice, fonts, canvas, view, rows, print: None, level: 0.5, frame }
    }

    /// Paints everything. A scene without a row has print in its place with this probability.
    fn paint(&mut self, things: usize, print: f32) -> RgbImage {
        if !self.rows.is_empty() {
            self.clutter(things);
            self.device();
            if self.dice.chance(if self.rows[0].cells.len() == 1 { 0.5 } else { 0.24 }) {
                self.crop();
            }
        } else if self.dice.chance(print) {
            self.clutter(things);
            self.label();
        } else {
            self.clutter(3 * things);
            let colour = self.dice.colour();
            match self.dice.count(0, 9) {
                0..4 => self.grid([0.0; 2], colour),
                4 => self.stripes([0.0; 2], colour),
                _ => {}
            }
        }
        self.wear();
        self.photograph()
    }

    /// Brings the edges of the picture close to the main row, and now and then into it.
    fn crop(&mut self) {
        let cells = seen(&self.rows[0], &self.view);
        let (size, unit) = (self.canvas.size(), self.view.scale);
        let is_tight = self.dice.chance(0.5);
        for (side, outward) in [-1.0, -1.0, 1.0, 1.0].into_iter().enumerate() {
            let axis = side % 2;
            let edge =
                |cell: &Seen| outward * cell.centre[axis] + [cell.width, cell.height][axis] / 2.0;
            let deepest = if axis == 0 && self.dice.chance(0.25) { -0.45 } else { -0.05 };
            let margin = self.dice.uniform(deepest, 0.22) * unit;
            if let Some(edge) = cells.iter().map(edge).reduce(f32::max)
                && (is_tight || self.dice.chance(0.35))
            {
                self.frame[side] = ((outward * (edge + margin)) as usize).min(size[axis]);
            }
        }
        if self.frame[0] + 8 > self.frame[2] || self.frame[1] + 8 > self.frame[3] {
            self.frame = [0, 0, size[0], size[1]];
        }
    }
}

fn main_row(dice: &mut Dice, probability: f32) -> Option<Row> {
    dice.chance(probability).then(|| Row::random(Typeface::random(dice), dice))
}

/// Seen from well above or below, digits look wide, and from the side narrow.
fn stretch(dice: &mut Dice) -> f32 {
    if dice.chance(0.16) { dice.log_uniform(0.72, 1.6) } else { 1.0 }
}

/// A strip along a row, cut out about as well as the finder or an earlier reading would.
///
/// For every fourth column: whether a character stands there; its segments `a` to `g`; a point
/// after it, a colon after it, a point before it; whether it is a small one; whether there is print
/// instead; then how far right and down its centre is, the logarithms of its height and width, and
/// its slant.
pub fn reader_sample(fonts: &Fonts, seed: u64) -> Sample {
    let mut dice = Dice::new(seed);
    let (row, stretch) = (main_row(&mut dice, 0.8), stretch(&mut dice));
    let error = if dice.chance(0.65) { 0.4 } else { 1.0 };
    // The upper halves of 9773 make a flawless 0777, which must not be read.
    let is_half = dice.chance(0.015);
    let scale = STRIP_DIGIT * dice.normal(0.12 * error).exp() * if is_half { 1.85 } else { 1.0 };
    let reach = row.as_ref().map_or(1.5, Row::reach) * scale * stretch;
    let slack = (STRIP[0] as f32 / 2.0 - reach - 0.6 * scale).abs() + 4.0;
    let drop = dice.normal(2.6 * error) + if is_half { dice.sign() * 0.24 * scale } else { 0.0 };
    let view = View {
        centre: [STRIP[0] as f32 / 2.0 + dice.uniform(-slack, slack), STRIP[1] as f32 / 2.0 + drop],
        scale,
        tilt: dice.normal(0.03 * error),
        shear: dice.normal(0.08),
        stretch,
        recession: [dice.normal(0.022 * error), dice.normal(0.025)],
    };
    let mut scene = Scene::new(dice, fonts, STRIP, view, row);
    let picture = scene.paint(3, 0.72);
    let cells = scene.rows.first().filter(|_| !is_half).map_or(Vec::new(), |row| seen(row, &view));
    let columns = STRIP[0] / STRIP_STRIDE;
    let mut answers = vec![f32::NAN; READER_CHANNELS * columns];
    for column in 0..columns {
        let x = (column as f32 + 0.5) * STRIP_STRIDE as f32;
        let mut say = |channel: usize, value: f32| answers[channel * columns + column] = value;
        let is_print =
            scene.print.is_some_and(|reach| (x - view.centre[0]).abs() < reach * scale * stretch);
        say(12, is_print.into());
        say(0, 0.0);
        let distance = |cell: &&Seen| (cell.centre[0] - x).abs() / cell.pitch;
        let Some(near) = cells.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
            continue;
        };
        let (offset, half) = (near.centre[0] - x, near.width / 2.0);
        let core = (0.2 * near.pitch).max(2.3);
        let [left, _, right, _] = scene.frame.map(|side| side as f32);
        // Of a 1 only the right side shows.
        let ink = near.centre[0] + if near.cell.lit == 0x06 { 0.6 * half } else { -half };
        let is_lost = near.centre[0] + half < left + 1.0 || ink > right - 1.0;
        if offset.abs() > (0.4 * near.pitch).max(core + 1.5) || is_lost {
            continue;
        }
        let is_cut = near.centre[0] - half < 0.0 || near.centre[0] + half > STRIP[0] as f32;
        say(0, if offset.abs() <= core && !is_cut { 1.0 } else { f32::NAN });
        if is_cut {
            continue;
        }
        (0..7).for_each(|segment| say(1 + segment, f32::from(near.cell.lit >> segment & 1)));
        let flags = [near.cell.point, near.cell.colon, near.has_point_before, near.cell.size < 1.0];
        flags.into_iter().zip(8..).for_each(|(flag, channel)| say(channel, flag.into()));
        say(13, offset / STRIP_STRIDE as f32);
        say(14, (near.centre[1] - STRIP[1] as f32 / 2.0) / STRIP_STRIDE as f32);
        say(15, 5.0 * (near.height / STRIP_DIGIT).ln());
        say(16, 3.0 * (2.0 * near.width / STRIP_DIGIT).ln());
        say(17, 5.0 * near.slant);
    }
    Sample { picture, answers }
}

/// A tile of one level of a picture's pyramid.
///
/// For every eighth pixel each way: whether the middle line of a row passes there; then how far
/// below that line is, the logarithm of the row's height, and its tilt.
pub fn finder_sample(fonts: &Fonts, seed: u64) -> Sample {
    let mut dice = Dice::new(seed);
    let (row, stretch) = (main_row(&mut dice, 0.75), stretch(&mut dice));
    let view = View {
        centre: TILE.map(|side| side as f32 * dice.uniform(0.2, 0.8)),
        scale: if dice.chance(0.85) {
            dice.log_uniform(13.0, 31.0)
        } else {
            dice.log_uniform(9.0, 75.0)
        },
        tilt: if dice.chance(0.75) { dice.normal(0.06) } else { dice.uniform(-0.55, 0.55) },
        shear: dice.normal(0.08),
        stretch,
        recession: [dice.normal(0.025), dice.normal(0.025)],
    };
    let mut scene = Scene::new(dice, fonts, TILE, view, row);
    let picture = scene.paint(7, 0.6);
    let [columns, rows] = TILE.map(|side| side / TILE_STRIDE);
    let mut answers = vec![f32::NAN; FINDER_CHANNELS * columns * rows];
    answers[..columns * rows].fill(0.0);
    let (sin, cos) = view.tilt.sin_cos();
    let [left, top, right, bottom] = scene.frame.map(|side| side as f32);
    for cell in scene.rows.iter().flat_map(|row| seen(row, &view)) {
        let size = (cell.height / TILE_DIGIT).ln();
        let is_whole = (left + 2.0..right - 2.0).contains(&cell.centre[0])
            && (top + 0.35 * cell.height..bottom - 0.35 * cell.height).contains(&cell.centre[1]);
        for place in (0..columns * rows).filter(|_| size.abs() < 0.68) {
            let [x, y] =
                [place % columns, place / columns].map(|at| (at as f32 + 0.5) * TILE_STRIDE as f32);
            let (dx, dy) = (cell.centre[0] - x, cell.centre[1] - y);
            let (along, below) = ((cos * dx + sin * dy).abs(), cos * dy - sin * dx);
            let band = (0.2 * cell.height).max(4.2);
            if along > cell.pitch / 2.0 + 5.0 || below.abs() > band + 3.0 || answers[place] == 1.0 {
                continue;
            }
            let is_core = along < (0.55 * cell.pitch).max(4.2) && below.abs() < band;
            let is_plain = is_whole && cell.cell.size == 1.0 && cell.cell.lit.count_ones() > 1;
            answers[place] = if is_core && is_plain && size.abs() < 0.44 { 1.0 } else { f32::NAN };
            if is_plain {
                for (channel, value) in (1..).zip([below / 4.0, 5.0 * size, 6.0 * view.tilt]) {
                    answers[channel * columns * rows + place] = value;
                }
            }
        }
    }
    Sample { picture, answers }
}

/// A whole picture with print and clutter in it, and no display.
pub fn print_sample(fonts: &Fonts, seed: u64) -> RgbImage {
    let mut dice = Dice::new(seed);
    let view = View {
        centre: [160.0, 100.0],
        scale: dice.log_uniform(18.0, 60.0),
        tilt: dice.normal(0.06),
        shear: dice.normal(0.04),
        stretch: 1.0,
        recession: [dice.normal(0.02), dice.normal(0.02)],
    };
    Scene::new(dice, fonts, [320, 200], view, None).paint(7, 1.0)
}
