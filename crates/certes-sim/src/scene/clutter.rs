//! What is no display: surfaces, buttons, grilles, wires and print.

use std::f32::consts::TAU;

use super::Scene;
use super::canvas::Plane;
use super::dice::Colour;
use super::print::{Line, wording};
use super::shape::{Point, Shape};

impl Scene<'_> {
    /// A point of the face that is in the picture, or nearly.
    pub(super) fn anywhere(&mut self) -> Point {
        let size = self.canvas.size();
        [0, 1].map(|axis| {
            let pixel = self.dice.uniform(-0.05, 1.05) * size[axis] as f32;
            (pixel - self.view.centre[axis]) / self.view.scale
        })
    }

    pub(super) fn fill(&mut self, shape: &Shape, colour: Colour) {
        self.canvas.fill(&self.view.shape(shape), colour, 1.0);
    }

    pub(super) fn write(&mut self, line: &Line, start: Point, colour: Colour) {
        let canvas = &mut self.canvas;
        line.cover(canvas.size(), &self.view, start, |pixel, share| {
            canvas.dab(pixel, colour, share)
        });
    }

    /// Mottles the whole picture, and strews up to `most` things over it.
    pub(super) fn clutter(&mut self, most: usize) {
        for _ in 0..self.dice.count(0, 2) {
            let grain = [(); 2].map(|()| self.dice.log_uniform(2.0, 80.0));
            let mut mask = Plane::clouds(self.canvas.size(), grain, &mut self.dice);
            let (gain, floor) = (self.dice.log_uniform(0.15, 5.0), self.dice.uniform(0.0, 0.7));
            mask.change(|value| (value - floor) * gain);
            self.canvas.coat(&mask, self.dice.colour());
        }
        for _ in 0..self.dice.count(0, most) {
            self.thing();
        }
    }

    fn thing(&mut self) {
        let ([x, y], colour) = (self.anywhere(), self.dice.colour());
        let [width, height] = [(); 2].map(|()| self.dice.log_uniform(0.15, 2.5));
        let sides = [x - width, y - height, x + width, y + height];
        let thickness = self.dice.log_uniform(0.03, 0.25);
        match self.dice.count(0, 10) {
            0 => self.fill(&Shape::rectangle(sides), colour),
            1 => {
                let round = Shape::regular([x, y], width / 2.0, self.dice.pick(&[3, 4, 12, 12]), x);
                self.fill(&round, colour);
            }
            2 => {
                let other = self.anywhere();
                self.fill(&Shape::line([x, y], other, thickness), colour);
            }
            9 => self.stripes([x, y], colour),
            3 => self.wire([x, y], thickness, colour),
            4 | 5 => self.grid([x, y], colour),
            _ => {
                let height = self.dice.log_uniform(0.2, 1.4);
                let line = Line::new(self.fonts, &wording(&mut self.dice), height, &mut self.dice);
                self.write(&line, [x - line.length() / 2.0, y], colour);
            }
        }
    }

    fn wire(&mut self, mut from: Point, thickness: f32, colour: Colour) {
        let (mut heading, bend) = (self.dice.uniform(0.0, TAU), self.dice.normal(0.4));
        let step = self.dice.uniform(0.15, 0.6);
        for _ in 0..12 {
            let to = [from[0] + step * heading.cos(), from[1] + step * heading.sin()];
            self.fill(&Shape::line(from, to, thickness), colour);
            (from, heading) = (to, heading + bend + self.dice.normal(0.2));
        }
    }

    /// A barcode on its end, or a ribbon of vents, which from afar has the stems of a 1.
    pub(super) fn stripes(&mut self, [x, y]: Point, colour: Colour) {
        let (half, reach) = (self.dice.log_uniform(0.04, 0.4), self.dice.uniform(0.4, 0.8));
        let (module, mut top) = (self.dice.log_uniform(0.008, 0.05), y - reach);
        while top < y + reach {
            let [bar, space] = [(); 2].map(|()| module * self.dice.count(1, 3) as f32);
            self.fill(&Shape::rectangle([x - half, top, x + half, top + bar]), colour);
            top += bar + space;
        }
    }

    /// Keys, vents, pins, panes or the bars of a barcode: things as regular as digits.
    pub(super) fn grid(&mut self, [x, y]: Point, colour: Colour) {
        let (width, height) = (self.dice.log_uniform(0.05, 0.9), self.dice.log_uniform(0.12, 1.3));
        let pitch = [width, height].map(|side| side + self.dice.log_uniform(0.04, 0.6));
        let (columns, rows) = (self.dice.count(1, 9), self.dice.pick(&[1, 1, 1, 2, 2, 3, 4]));
        let (cut, unevenness) = (self.dice.skewed(0.0, 0.3), self.dice.pick(&[0.0, 0.0, 0.7]));
        let inside =
            self.dice.chance(0.4).then(|| (self.dice.colour(), self.dice.uniform(0.03, 0.15)));
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)))
        {
            let x = x + pitch[0] * (column as f32 - (columns - 1) as f32 / 2.0);
            let y = y + pitch[1] * (row as f32 - (rows - 1) as f32 / 2.0);
            let (u, v) =
                (width / 2.0 * (1.0 + unevenness * self.dice.uniform(-1.0, 1.0)), height / 2.0);
            self.fill(&Shape::chamfered([x - u, y - v, x + u, y + v], cut), colour);
            if let Some((colour, rim)) = inside.filter(|&(_, rim)| rim < u.min(v)) {
                let sides = [x - u + rim, y - v + rim, x + u - rim, y + v - rim];
                self.fill(&Shape::chamfered(sides, cut), colour);
            }
        }
    }
}
