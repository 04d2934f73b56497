//! What comes between a display and its picture: reflections, dirt, shadows and glare.

use std::f32::consts::TAU;

use super::Scene;
use super::canvas::Plane;
use super::shape::Shape;

impl Scene<'_> {
    /// The mean brightness of the pixels under a mask.
    fn brightness(&self, mask: &Plane) -> f32 {
        let under = |plane: &Plane| -> f32 {
            plane.values.iter().zip(&mask.values).step_by(7).map(|(a, b)| a.min(1.0) * b).sum()
        };
        let area: f32 = mask.values.iter().step_by(7).sum();
        self.canvas.0.iter().map(under).sum::<f32>() / (3.0 * area + 1e-3)
    }

    /// A shape with straight edges somewhere in the picture, in pixels.
    fn patch(&mut self) -> Shape {
        let [x, y] = self.anywhere();
        let [u, v] = [(); 2].map(|()| self.dice.log_uniform(0.08, 2.5));
        let turn = if self.dice.chance(0.5) {
            self.dice.normal(0.15)
        } else {
            self.dice.uniform(0.0, TAU)
        };
        let (sin, cos) = turn.sin_cos();
        let shape = Shape::chamfered([-u, -v, u, v], self.dice.skewed(0.0, 1.0));
        self.view.shape(&shape.map(|[u, v]| [x + cos * u - sin * v, y + sin * u + cos * v]))
    }

    /// The room, as the glass reflects it.
    pub(super) fn reflections(&mut self, pane: &Plane) {
        let (level, unit) = (self.brightness(pane), self.view.scale);
        self.level = level;
        for _ in 0..self.dice.pick(&[0, 0, 1, 1, 1, 2, 3]) {
            let mut mask = Plane::new(pane.size, 0.0);
            if self.dice.chance(0.35) {
                let grain = [(); 2].map(|()| self.dice.log_uniform(0.15, 3.0) * unit);
                let floor = self.dice.uniform(0.0, 0.6);
                mask = Plane::clouds(pane.size, grain, &mut self.dice);
                mask.change(|value| (value - floor).max(0.0) / (1.0 - floor));
            } else {
                for _ in 0..self.dice.count(1, 4) {
                    let softness = 1.0 + self.dice.skewed(0.0, 0.6) * unit;
                    mask.add(&self.patch(), softness, self.dice.uniform(0.3, 1.0));
                }
            }
            mask.combine(pane, |mask, pane| mask * pane);
            let strength = self.dice.skewed(0.15, 1.2) * level.min(0.27);
            let colour = match self.dice.chance(0.3) {
                true => [(); 3].map(|()| self.dice.skewed(0.0, 2.0) * strength),
                false => self.dice.tint(strength),
            };
            self.canvas.shine(&mask, colour);
        }
    }

    /// Dust, specks, scratches, shadows and glare.
    pub(super) fn wear(&mut self) {
        let (size, unit) = (self.canvas.size(), self.view.scale);
        if self.dice.chance(0.3) {
            let grain = self.dice.log_uniform(1.2, 12.0);
            let mut dust = Plane::clouds(size, [grain; 2], &mut self.dice);
            let patches = Plane::clouds(size, [2.0 * unit, unit], &mut self.dice);
            let (veil, mottle) = (self.dice.skewed(0.0, 0.5), self.dice.skewed(0.03, 0.4));
            dust.combine(&patches, |dust, patch| patch * (veil + mottle * dust));
            let brightness = (self.level * self.dice.uniform(0.6, 2.0)).min(0.9);
            self.canvas.coat(&dust, self.dice.tint(brightness));
        }
        if self.dice.chance(0.2) {
            self.stain();
        }
        for _ in 0..self.dice.pick(&[0, 0, 0, 0, 0, 2, 6, 25]) {
            let (from, brightness) = (self.anywhere(), self.level * self.dice.uniform(0.1, 2.0));
            let mark = if self.dice.chance(0.75) {
                let radius = self.dice.skewed(0.015, 0.06);
                Shape::regular(from, radius, self.dice.count(3, 6), from[0] * 99.0)
            } else {
                let to = from.map(|along| along + self.dice.normal(0.7));
                Shape::line(from, to, self.dice.skewed(0.005, 0.04))
            };
            let (colour, opacity) = (self.dice.tint(brightness), self.dice.uniform(0.15, 0.8));
            self.canvas.fill(&self.view.shape(&mark), colour, opacity);
        }
        let grain = [(); 2].map(|()| self.dice.uniform(1.5, 7.0) * unit);
        let (mut shade, depth) =
            (Plane::clouds(size, grain, &mut self.dice), self.dice.skewed(0.05, 0.8));
        shade.change(|value| depth * (value - 0.3));
        if self.dice.chance(0.25) {
            let softness = 1.0 + self.dice.skewed(0.0, 1.0) * unit;
            shade.add(&self.patch(), softness, self.dice.uniform(0.15, 0.55));
            shade.change(|value| value.min(0.8));
        }
        self.canvas.shade(&shade);
        for _ in 0..self.dice.pick(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2]) {
            self.glare();
        }
    }

    /// Smears, dried drops, or foliage in the glass: ragged at every scale.
    fn stain(&mut self) {
        let size = self.canvas.size();
        let grain = [(); 2].map(|()| self.dice.log_uniform(0.3, 2.0) * self.view.scale);
        let mut stain = Plane::clouds(size, grain, &mut self.dice);
        for (fineness, weight) in [(2.7, 0.55), (7.0, 0.3)] {
            let finer = Plane::clouds(size, grain.map(|side| side / fineness), &mut self.dice);
            stain.combine(&finer, |stain, finer| stain + weight * (finer - 0.5));
        }
        let (floor, edge) = (self.dice.uniform(0.4, 0.85), self.dice.log_uniform(2.0, 15.0));
        let opacity = self.dice.skewed(0.1, 0.55);
        stain.change(|value| opacity * ((value - floor) * edge).clamp(0.0, 1.0));
        let brightness = (self.level * self.dice.log_uniform(0.3, 2.2)).min(1.0);
        self.canvas.coat(&stain, self.dice.tint(brightness));
    }

    fn glare(&mut self) {
        let (centre, size) = (self.anywhere(), self.canvas.size());
        let [x, y] = self.view.pixel(centre);
        let radius = self.dice.log_uniform(0.05, 0.6) * self.view.scale;
        let [u, v] = [(); 2].map(|()| radius * self.dice.normal(0.4).exp());
        let mut glow = Plane::new(size, 0.0);
        for (row, values) in glow.values.chunks_mut(size[0]).enumerate() {
            for (column, value) in values.iter_mut().enumerate() {
                let distance = ((column as f32 - x) / u).powi(2) + ((row as f32 - y) / v).powi(2);
                *value = 1.0 / (1.0 + distance * (1.0 + 0.2 * distance));
            }
        }
        let strength = self.dice.log_uniform(0.2, 2.0);
        self.canvas.shine(&glow, [(); 3].map(|()| strength * self.dice.uniform(0.85, 1.1)));
    }
}
