//! What shares the glass with the digits: units, words, icons, pointers and rules.

use std::f32::consts::FRAC_PI_2;

use super::Scene;
use super::canvas::Plane;
use super::device::{Sides, widened};
use super::print::{Line, UNITS, wording};
use super::shape::{Point, Shape};
use super::typeface::Typeface;

impl Scene<'_> {
    /// Adds units, icons and small words wherever there is no row.
    pub(super) fn legends(&mut self, ink: &mut Plane, sides: &mut Sides) {
        self.rules(ink, *sides);
        let size = ink.size;
        for (side, chance) in [(2, 0.5), (0, 0.25)] {
            if !self.dice.chance(chance) {
                continue;
            }
            let (gap, height) = (self.dice.skewed(0.05, 0.5), self.dice.uniform(0.18, 0.75));
            if side == 2 && !self.rows.is_empty() && self.dice.chance(0.14) {
                let (typeface, height) = (self.rows[0].typeface.clone(), height.max(0.35));
                let y = self.dice.pick(&[1.0, 1.0, -1.0]) * (0.5 - height / 2.0);
                self.degrees(ink, &typeface, [sides[2] + gap + 0.3 * height, y], height);
                sides[2] += gap + 0.7 * height;
                continue;
            }
            let feet = match height < 0.45 && self.dice.chance(0.4) {
                true => vec![0.5, self.dice.uniform(height - 0.55, 0.45 - height)],
                false => vec![self.dice.pick(&[0.5, 0.5, height - 0.5, height / 2.0])],
            };
            let start =
                |length: f32| if side == 2 { sides[2] + gap } else { sides[0] - gap - length };
            let mut length = height;
            for foot in feet {
                if self.dice.chance(0.35) {
                    self.icon(ink, [start(height) + height / 2.0, foot - height / 2.0], height);
                    continue;
                }
                let line = Line::new(self.fonts, self.dice.pick(&UNITS), height, &mut self.dice);
                let start = [start(line.length()), foot];
                line.cover(size, &self.view, start, |pixel, share| ink.values[pixel] += share);
                length = length.max(line.length());
            }
            sides[side] += (gap + length) * if side == 2 { 1.0 } else { -1.0 };
        }
        for (side, outward) in [(1, -1.0), (3, 1.0)] {
            if !self.dice.chance(0.3) {
                continue;
            }
            let (gap, height) = (self.dice.skewed(0.04, 0.3), self.dice.uniform(0.12, 0.45));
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

    /// Lines along the row, and pointers or the marks of a scale close above or below it.
    fn rules(&mut self, ink: &mut Plane, [left, _, right, _]: Sides) {
        let dice = &mut self.dice;
        let mut draw = |shape: Shape| ink.add(&self.view.shape(&shape), 1.0, 1.0);
        if dice.chance(0.12) {
            let (y, from) = (dice.sign() * dice.skewed(0.58, 0.8), dice.skewed(left - 0.5, right));
            draw(Shape::line([from, y], [right + 0.3, y], dice.uniform(0.015, 0.08)));
        }
        if dice.chance(0.1) {
            let (side, size) = (dice.pick(&[1.0, 1.0, -1.0]), dice.uniform(0.05, 0.12));
            let (y, pitch) = (side * (dice.skewed(0.58, 0.8) + size), dice.log_uniform(0.15, 1.2));
            let (corners, shown) = (dice.pick(&[3, 3, 4]), dice.pick(&[0.4, 1.0]));
            let mut x = left + dice.uniform(0.0, pitch);
            while x < right {
                if dice.chance(shown) {
                    draw(Shape::regular([x, y], size, corners, side * FRAC_PI_2));
                }
                x += pitch;
            }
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
                let typeface = Typeface::random(&mut self.dice);
                self.degrees(ink, &typeface, [x, y], size);
            }
        }
    }

    /// `°C` or `°F`, made of segments.
    fn degrees(&mut self, ink: &mut Plane, typeface: &Typeface, [x, y]: Point, size: f32) {
        let dice = &mut self.dice;
        let mut draw = |shape: Shape| ink.add(&self.view.shape(&shape), 1.0, 1.0);
        let lit = dice.pick(&[0x39, 0x39, 0x71]);
        for part in (0..7).filter(|at| lit >> at & 1 == 1).flat_map(|at| &typeface.segments[at]) {
            draw(part.map(|[u, v]| [x + (u + 0.05 - typeface.slant * v) * size, y + v * size]));
        }
        let degree = [x - dice.uniform(0.1, 0.45) * size, y - dice.uniform(0.4, 0.8) * size];
        draw(Shape::disc(degree, dice.uniform(0.05, 0.125) * size));
    }
}
