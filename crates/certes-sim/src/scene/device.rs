//! The face of an instrument: its window, the rows and legends in it, and how they give light.

use super::Scene;
use super::canvas::{Plane, cover};
use super::dice::Colour;
use super::print::{Line, UNITS, wording};
use super::row::Row;
use super::shape::{Point, Shape};
use super::typeface::Typeface;

/// Plain glass, and backlights.
#[rustfmt::skip]
const GLASS: [Colour; 12] = [
    [0.62, 0.66, 0.6], [0.6, 0.6, 0.6], [0.55, 0.62, 0.5], [0.6, 0.62, 0.48], [0.55, 0.62, 0.66],
    [0.8, 0.82, 0.8], [0.55, 0.85, 0.15], [0.2, 0.85, 0.3], [0.75, 0.85, 0.25], [1.0, 0.55, 0.08],
    [0.25, 0.55, 1.0], [0.85, 0.82, 1.0],
];
/// LEDs, and the blue-green of a vacuum fluorescent display.
#[rustfmt::skip]
const LAMPS: [Colour; 9] = [
    [1.0, 0.08, 0.06], [1.0, 0.15, 0.15], [1.0, 0.25, 0.08], [0.2, 1.0, 0.15], [0.6, 1.0, 0.1],
    [1.0, 0.65, 0.08], [0.12, 0.3, 1.0], [0.9, 0.95, 1.0], [0.3, 1.0, 0.85],
];

/// Left, top, right and bottom on the face.
type Sides = [f32; 4];

fn widened([left, top, right, bottom]: Sides, by: f32) -> Sides {
    [left - by, top - by, right + by, bottom + by]
}

/// The segments and legends of a window, as shares of full strength.
struct Ink {
    lit: Plane,
    unlit: Plane,
}

impl Scene<'_> {
    /// Paints a device around `self.rows[0]`, and may add rows.
    pub(super) fn device(&mut self) {
        let mut ink = self.blank_ink();
        let reach = self.rows[0].reach();
        let mut sides = [-reach, -0.5, reach, 0.5];
        self.neighbours(&mut sides);
        self.legends(&mut ink.lit, &mut sides);
        self.segments(&mut ink);
        self.window(sides, ink);
    }

    /// Paints print where a display might have been: on a label, or in a window.
    pub(super) fn label(&mut self) {
        let mut ink = self.blank_ink();
        let line = Line::new(self.fonts, &wording(&mut self.dice), 1.0, &mut self.dice);
        let reach = line.length() / 2.0;
        let size = self.canvas.size();
        line.cover(size, &self.view, [-reach, 0.5], |pixel, share| ink.lit.values[pixel] += share);
        self.print = Some(reach);
        let mut sides = [-reach, -0.5, reach, 0.5];
        self.legends(&mut ink.lit, &mut sides);
        self.window(sides, ink);
    }

    fn blank_ink(&self) -> Ink {
        let blank = Plane::new(self.canvas.size(), 0.0);
        Ink { lit: blank.clone(), unlit: blank }
    }

    /// Adds rows above, below and beside the main one.
    fn neighbours(&mut self, sides: &mut Sides) {
        let reach = sides[2];
        for [x, y] in [[0.0, -1.0], [0.0, 1.0], [-1.0, 0.0], [1.0, 0.0]] {
            if !self.dice.chance(if x == 0.0 { 0.22 } else { 0.06 }) {
                continue;
            }
            let dice = &mut self.dice;
            let typeface = if dice.chance(0.7) {
                self.rows[0].typeface.clone()
            } else {
                Typeface::random(dice)
            };
            let mut row = Row::random(typeface, dice);
            if x == 0.0 {
                row.height = if dice.chance(0.4) { 1.0 } else { dice.log_uniform(0.4, 1.5) };
                let y = y * (0.5 + row.height / 2.0 + dice.skewed(0.04, 0.7));
                row.origin = [reach - row.reach() + dice.pick(&[0.0, 1.0]) * dice.normal(0.6), y];
            } else {
                // Small digits close on the right would be decimals of this row.
                let is_large = x > 0.0 && dice.chance(0.6);
                row.height =
                    if is_large { dice.uniform(1.55, 2.2) } else { dice.uniform(0.35, 0.65) };
                let gap = dice.uniform(0.15, 0.7) + if x > 0.0 && !is_large { 0.7 } else { 0.0 };
                let drop = dice.pick(&[1.0, 1.0, -1.0, 0.0]) * (1.0 - row.height) / 2.0;
                row.origin = [x * (reach + gap + row.reach()), drop];
                if is_large && self.rows.len() > 1 {
                    continue;
                }
            }
            let ([x, y], u, v) = (row.origin, row.reach(), row.height / 2.0);
            *sides = [
                sides[0].min(x - u),
                sides[1].min(y - v),
                sides[2].max(x + u),
                sides[3].max(y + v),
            ];
            self.rows.push(row);
        }
    }

    /// Adds units, icons and small words wherever there is no row.
    fn legends(&mut self, ink: &mut Plane, sides: &mut Sides) {
        let size = ink.size;
        for (side, chance) in [(2, 0.45), (0, 0.2)] {
            if !self.dice.chance(chance) {
                continue;
            }
            let (gap, height) = (self.dice.skewed(0.05, 0.5), self.dice.uniform(0.2, 0.72));
            let foot = self.dice.pick(&[0.5, 0.5, height - 0.5, height / 2.0]);
            let start =
                |length: f32| if side == 2 { sides[2] + gap } else { sides[0] - gap - length };
            let length = if self.dice.chance(0.62) {
                let line = Line::new(self.fonts, self.dice.pick(&UNITS), height, &mut self.dice);
                let start = [start(line.length()), foot];
                line.cover(size, &self.view, start, |pixel, share| ink.values[pixel] += share);
                line.length()
            } else {
                self.icon(ink, [start(height) + height / 2.0, foot - height / 2.0], height);
                height
            };
            sides[side] += (gap + length) * if side == 2 { 1.0 } else { -1.0 };
        }
        for (side, outward) in [(1, -1.0), (3, 1.0)] {
            if !self.dice.chance(0.3) {
                continue;
            }
            let (gap, height) = (self.dice.skewed(0.06, 0.3), self.dice.uniform(0.14, 0.4));
            let y = sides[side] + outward * (gap + height / 2.0);
            let mut x = sides[0] + self.dice.uniform(0.0, 1.0);
            while x < sides[2] - height {
                let text = wording(&mut self.dice);
                let line = Line::new(self.fonts, &text, height, &mut self.dice);
                if self.dice.chance(0.6) && x + line.length() < sides[2] {
                    let start = [x, y + height / 2.0];
                    line.cover(size, &self.view, start, |pixel, share| ink.values[pixel] += share);
                    x += line.length();
                } else {
                    self.icon(ink, [x + height / 2.0, y], height);
                }
                x += height + self.dice.uniform(0.1, 1.5);
            }
            sides[side] += outward * (gap + height);
        }
    }

    /// An arrow, a lamp, a battery, a bar graph, or a unit made of segments.
    fn icon(&mut self, ink: &mut Plane, [x, y]: Point, size: f32) {
        let half = size / 2.0;
        let mut draw = |shape: Shape, amount| ink.add(&self.view.shape(&shape), 1.0, amount);
        match self.dice.count(0, if size > 0.4 { 8 } else { 4 }) {
            0 => {
                draw(Shape::regular([x, y], half, 3, self.dice.pick(&[0.0, 1.57, -1.57, 3.1])), 1.0)
            }
            1 => draw(Shape::disc([x, y], half * 0.8), 1.0),
            2 => {
                let sides = [x - half, y - 0.6 * half, x + half, y + 0.6 * half];
                draw(Shape::rectangle(sides), 1.0);
                draw(Shape::rectangle(widened(sides, -0.2 * half)), -1.0);
                draw(Shape::rectangle(widened(sides, -0.35 * half)), 1.0);
            }
            3 => {
                for step in [0.0, 1.0, 2.0] {
                    let (x, top) = (x - half + step * 0.7 * half, y - (step - 1.0) * 0.8 * half);
                    draw(
                        Shape::rectangle([x, top.min(y + 0.6 * half), x + 0.45 * half, y + half]),
                        1.0,
                    );
                }
            }
            _ => {
                let (typeface, lit) =
                    (Typeface::random(&mut self.dice), self.dice.pick(&[0x39, 0x39, 0x71]));
                let parts =
                    (0..7).filter(|at| lit >> at & 1 == 1).flat_map(|at| &typeface.segments[at]);
                for part in parts {
                    draw(
                        part.map(|[u, v]| {
                            [x + (u + 0.05 - typeface.slant * v) * size, y + v * size]
                        }),
                        1.0,
                    );
                }
                let degree = [
                    x - self.dice.uniform(0.5, 0.9) * half,
                    y - self.dice.uniform(0.8, 1.5) * half,
                ];
                draw(Shape::disc(degree, self.dice.uniform(0.1, 0.25) * half), 1.0);
            }
        }
    }

    fn segments(&mut self, ink: &mut Ink) {
        let unevenness = self.dice.pick(&[0.03, 0.03, 0.1, 0.2, 0.45]);
        // A multiplexed display, or one that is changing, has some digits fainter than others.
        let flicker = self.dice.pick(&[0.0, 0.0, 0.0, 0.0, 0.1, 0.2, 0.55]);
        for row in &self.rows {
            let levels: Vec<f32> =
                row.cells.iter().map(|_| self.dice.skewed(1.0, 1.0 - flicker)).collect();
            row.parts(|shape, cell, is_lit| {
                let (plane, amount) = match is_lit {
                    true => (&mut ink.lit, levels[cell] * self.dice.skewed(1.0, 1.0 - unevenness)),
                    false => (&mut ink.unlit, 1.0),
                };
                plane.add(&self.view.shape(&shape), 1.0, amount);
            });
        }
        ink.lit.change(|value| value.min(1.0));
    }

    /// Paints the case, the bezel and the glass around `sides`, and the ink within.
    fn window(&mut self, sides: Sides, ink: Ink) {
        let dice = &mut self.dice;
        let wide = if dice.chance(0.15) { 4.0 } else { 0.0 };
        let [left, right] = [1.6, 1.0].map(|most| dice.skewed(0.06, most) + wide);
        let [top, bottom] = [(); 2].map(|()| dice.skewed(0.06, 0.7) + wide);
        let glass = [sides[0] - left, sides[1] - top, sides[2] + right, sides[3] + bottom];
        let round = dice.skewed(0.0, 0.15);
        if self.dice.chance(0.7) {
            let (case, colour) = (widened(glass, self.dice.uniform(0.4, 3.0)), self.dice.colour());
            self.fill(&Shape::chamfered(case, 0.3), colour);
            self.inscribe(glass);
        }
        let mut rim = self.dice.skewed(0.05, 0.5);
        for _ in 0..self.dice.count(0, 3) {
            let (shift, colour) = (self.dice.normal(0.3) * rim, self.dice.colour());
            let [left, top, right, bottom] = widened(glass, rim);
            self.fill(&Shape::chamfered([left + shift, top, right + shift, bottom], round), colour);
            rim *= self.dice.uniform(0.3, 0.85);
        }
        let mut pane = Plane::new(self.canvas.size(), 0.0);
        pane.add(&self.view.shape(&Shape::chamfered(glass, round)), 1.0, 1.0);
        if self.dice.chance(0.68) {
            self.liquid_crystal(glass, &pane, ink);
        } else {
            self.lamps(&pane, ink);
        }
        self.walls(glass, sides);
        self.reflections(&pane);
    }

    /// The sides of a deep window, and the edge of the panel within it, which can pass for a 1.
    fn walls(&mut self, glass: Sides, sides: Sides) {
        for end in [0, 2, 0, 2] {
            let room = glass[end] - sides[end];
            if room.abs() < 0.15 || !self.dice.chance(0.22) {
                continue;
            }
            let x = sides[end] + room.signum() * self.dice.uniform(0.13, room.abs().min(1.2));
            let (lean, thickness) = (self.dice.normal(0.04), self.dice.uniform(0.03, 0.16));
            let wall = Shape::line([x + lean, glass[1]], [x - lean, glass[3]], thickness);
            let (brightness, opacity) =
                (self.dice.pick(&[0.02, 0.02, 0.05, 0.5]), self.dice.uniform(0.3, 0.9));
            self.canvas.fill(&self.view.shape(&wall), self.dice.tint(brightness), opacity);
        }
    }

    /// Prints on the case, around the glass.
    fn inscribe(&mut self, glass: Sides) {
        for _ in 0..self.dice.count(0, 4) {
            let (height, gap) = (self.dice.log_uniform(0.2, 1.1), self.dice.uniform(0.1, 0.6));
            let line = Line::new(self.fonts, &wording(&mut self.dice), height, &mut self.dice);
            let x = self.dice.uniform(glass[0], glass[2]) - line.length() / 2.0;
            let y = self.dice.normal(0.2) + height / 2.0;
            let start = self.dice.pick(&[
                [x, glass[1] - gap],
                [x, glass[3] + gap + height],
                [glass[0] - gap - line.length(), y],
                [glass[2] + gap, y],
            ]);
            let colour = self.dice.colour();
            self.write(&line, start, colour);
        }
    }

    fn liquid_crystal(&mut self, glass: Sides, pane: &Plane, Ink { mut lit, unlit }: Ink) {
        let (dice, unit) = (&mut self.dice, self.view.scale);
        let is_dim = dice.chance(0.24);
        let brightness = if is_dim { dice.log_uniform(0.12, 0.5) } else { dice.uniform(0.5, 1.35) };
        let colour =
            dice.near(if is_dim { &GLASS[..6] } else { &GLASS }).map(|part| part * brightness);
        self.canvas.coat(pane, colour);
        if dice.chance(0.35) {
            let ghost = dice.skewed(0.03, 0.3);
            lit.combine(&unlit, |lit, unlit| lit + ghost * unlit);
        }
        let contrast = dice.skewed(0.97, 0.3);
        if dice.chance(0.4) {
            // The segments cast a shadow on the reflector behind them.
            let offset = [(); 2].map(|()| (dice.normal(0.045) * unit).round() as isize);
            let shadow = lit.filtered(&[(offset, contrast * dice.uniform(0.1, 0.5))]);
            self.canvas.shade(&shadow.blurred(dice.uniform(0.4, 1.2)));
        }
        let grain = [dice.uniform(1.0, 6.0) * unit, dice.uniform(0.7, 4.0) * unit];
        let fading = dice.skewed(0.0, 0.5);
        let clouds = Plane::clouds(pane.size, grain, dice);
        lit.combine(&clouds, |lit, cloud| lit * contrast * (1.0 - fading * cloud));
        let depth = dice.skewed(0.02, 0.25) * brightness;
        self.canvas.coat(&lit, dice.tint(depth));
        if dice.chance(0.6) {
            // The bezel shades the edge of the glass.
            let (mut shade, depth) = (pane.clone(), dice.uniform(0.2, 0.8));
            let [x, y] = [dice.normal(0.2), dice.normal(0.15) + 0.05];
            let sunny = Shape::rectangle([glass[0] + x, glass[1] + y, glass[2] + x, glass[3] + y]);
            let softness = 1.0 + dice.skewed(0.0, 0.7) * unit;
            cover(pane.size, &self.view.shape(&sunny), softness, |pixel, share| {
                shade.values[pixel] *= 1.0 - share;
            });
            shade.change(|value| value * depth);
            self.canvas.shade(&shade);
        }
    }

    /// LEDs, a vacuum fluorescent display, or a liquid crystal that is lit in negative.
    fn lamps(&mut self, pane: &Plane, Ink { mut lit, unlit }: Ink) {
        let (dice, unit) = (&mut self.dice, self.view.scale);
        let colour = dice.near(&LAMPS);
        let darkness = dice.skewed(0.01, 0.4);
        let filter = if dice.chance(0.4) {
            dice.near(&LAMPS).map(|part| part * darkness)
        } else {
            dice.tint(darkness)
        };
        self.canvas
            .coat(pane, if dice.chance(0.07) { dice.near(&[[0.1, 0.2, 0.85]]) } else { filter });
        let power =
            if dice.chance(0.55) { dice.uniform(0.4, 1.2) } else { dice.log_uniform(1.2, 8.0) };
        if dice.chance(0.5) {
            // Unlit segments are pale plastic, and catch some of their neighbours' light.
            let paleness = dice.skewed(0.03, 0.45) * power.min(1.0);
            let own = dice.uniform(0.0, 1.0) * if power > 2.0 { 1.0 } else { 0.5 };
            let pale =
                colour.map(|part| paleness * (1.0 - own + own * part * power.clamp(0.7, 1.6)));
            self.canvas.shine(&unlit, pale.map(|part| part * if power < 1.2 { 0.7 } else { 1.0 }));
        }
        if power > 3.0 && dice.chance(0.5) {
            // Beside segments that are burnt out to white, unlit ones can be very bright.
            let (own, white) = (dice.uniform(0.1, 0.6), dice.uniform(0.1, 0.4));
            self.canvas.shine(&unlit, colour.map(|part| white + own * part));
        }
        if dice.chance(0.1) {
            let (mesh, depth) =
                (Plane::clouds(pane.size, [1.3, 1.3], dice), dice.uniform(0.2, 0.6));
            lit.combine(&mesh, |lit, mesh| lit * (1.0 - depth * mesh));
        }
        // A sensor's filters leak, so that a strong lamp has a white core in a halo of its colour.
        let least = if power > 3.0 { 0.2 } else { 0.0 };
        let leak = dice.uniform(least, least + 0.2) * (power - 1.0).clamp(0.0, 1.0);
        let core = lit.blurred(0.3 + dice.skewed(0.0, 0.03) * unit);
        self.canvas.shine(&core, colour.map(|part| (part + leak) * power));
        if dice.chance(0.75) {
            let halo = lit.blurred(dice.uniform(0.04, 0.18) * unit);
            let strength = dice.uniform(0.05, 0.6) * power.min(if leak > 0.08 { 6.0 } else { 2.0 });
            let lowest = colour.into_iter().fold(1.0, f32::min);
            self.canvas.shine(&halo, colour.map(|part| part * strength.min(0.7 / lowest)));
        }
    }
}
