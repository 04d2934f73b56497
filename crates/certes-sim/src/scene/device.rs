//! The face of an instrument: its case, its window and the rows in it.

use super::Scene;
use super::canvas::Plane;
use super::print::{Line, wording};
use super::row::Row;
use super::shape::Shape;
use super::typeface::Typeface;

/// Left, top, right and bottom on the face.
pub(super) type Sides = [f32; 4];

pub(super) fn widened([left, top, right, bottom]: Sides, by: f32) -> Sides {
    [left - by, top - by, right + by, bottom + by]
}

/// The segments and legends of a window, as shares of full strength.
pub(super) struct Ink {
    pub(super) lit: Plane,
    pub(super) unlit: Plane,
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
        let mut line = Line::new(self.fonts, &wording(&mut self.dice), 1.0, &mut self.dice);
        if self.dice.chance(0.15) {
            // The wheels of a mechanical counter stand well apart.
            line.spread(self.dice.uniform(8.0, 25.0));
        }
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
    fn window(&mut self, sides: Sides, mut ink: Ink) {
        let dice = &mut self.dice;
        let wide = if dice.chance(0.15) { 4.0 } else { 0.0 };
        let [left, right] = [1.6, 1.0].map(|most| dice.skewed(0.06, most) + wide);
        // Seen from above or below, the bezel of a deep window hides a part of the outer segments.
        let [top, bottom] = [(); 2].map(|()| match dice.chance(0.09) {
            true => dice.uniform(-0.035, 0.04),
            false => dice.skewed(0.06, 0.7) + wide,
        });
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
        for plane in [&mut ink.lit, &mut ink.unlit] {
            plane.combine(&pane, |ink, pane| ink * pane);
        }
        if self.dice.chance(0.68) {
            self.liquid_crystal(glass, &pane, ink);
        } else {
            self.lamps(&pane, ink);
        }
        self.walls(glass, sides);
        self.frames();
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

    /// Thin boxes: a printed one round the decimals, or the seams between blocks of LEDs.
    fn frames(&mut self) {
        let Some(row) = self.rows.first().filter(|_| self.dice.chance(0.08)) else { return };
        let (margin, rise) = (row.typeface.spacing / 2.0, self.dice.uniform(0.57, 0.8));
        let half = row.typeface.width / 2.0 + margin;
        let last = row.cells.len().saturating_sub(self.dice.pick(&[1, 2, 9]));
        let (colour, opacity) = (self.dice.colour(), self.dice.uniform(0.2, 0.8));
        let thickness = self.dice.uniform(0.01, 0.035).min(margin);
        for cell in &row.cells[last..] {
            let corners = [[-half, -rise], [half, -rise], [half, rise], [-half, rise]];
            let corners = corners.map(|[u, v]| row.on_face([cell.centre[0] + u * cell.size, v]));
            for side in 0..4 {
                let line = Shape::line(corners[side], corners[(side + 1) % 4], thickness);
                self.canvas.fill(&self.view.shape(&line), colour, opacity);
            }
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
}
