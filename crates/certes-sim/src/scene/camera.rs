//! The lens, the sensor, and what programs do to a picture afterwards.

use std::f32::consts::TAU;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbImage};

use super::Scene;
use super::canvas::{Plane, mix};
use super::shape::Shape;

impl Scene<'_> {
    /// Takes the picture.
    pub(super) fn photograph(&mut self) -> RgbImage {
        let (dice, planes) = (&mut self.dice, &mut self.canvas.0);
        let [width, height] = planes[0].size;
        let softness = (self.view.scale / 28.0).clamp(0.4, 1.2);
        let blur = if dice.chance(0.27) { dice.skewed(0.7, 2.0) } else { dice.uniform(0.2, 0.75) }
            * softness;
        let shake = dice.chance(0.1).then(|| {
            let (length, turn) = (dice.uniform(1.0, 2.5) * softness, dice.uniform(0.0, TAU));
            [-1.0, -0.5, 0.0, 0.5, 1.0].map(|along: f32| {
                ([turn.cos(), turn.sin()].map(|part| (part * along * length).round() as isize), 0.2)
            })
        });
        let sharpening = dice.chance(0.2).then(|| dice.uniform(0.3, 1.5));
        let gain = if self.level > 0.25 && dice.chance(0.1) {
            dice.log_uniform(0.25, 0.8)
        } else {
            dice.uniform(0.8, 1.2)
        };
        let (black, curve) =
            (dice.skewed(-0.01, 0.2) * gain * self.level.min(0.5) * 2.0, dice.normal(0.3));
        let noise = dice.log_uniform(0.004, 0.06) * (self.level * gain).clamp(0.12, 0.7);
        let coarseness = dice.skewed(1.0, 3.0);
        let mut grain = Plane::clouds([width, height], [coarseness; 2], dice);
        grain.change(|value| (value - 0.5) * 4.0 * noise);
        let (tinge, colouring) = (dice.skewed(0.0, 3.0) * noise, dice.uniform(1.5, 8.0));
        for plane in planes.iter_mut() {
            plane.change(|value| value.min(1.5));
            if blur > 0.3 {
                *plane = plane.blurred(blur);
            }
            if let Some(taps) = &shake {
                *plane = plane.filtered(taps);
            }
            let gain = gain * (1.0 + dice.normal(0.05));
            plane.combine(&grain, |value, grain| {
                let value = (value * gain + black).clamp(0.0, 1.0);
                value + curve * value * (1.0 - value) + grain
            });
            let blotches = Plane::clouds([width, height], [colouring; 2], dice);
            plane.combine(&blotches, |value, blotch| value + tinge * (blotch - 0.5));
            if let Some(amount) = sharpening {
                let soft = plane.blurred(1.2);
                plane.combine(&soft, |value, soft| mix(value, soft, -amount));
            }
        }
        let is_bright = self.level * gain > 0.2;
        self.retouch(is_bright);
        let (dice, planes) = (&mut self.dice, &self.canvas.0);
        let is_grey = dice.chance(0.1);
        let [left, top, right, bottom] = self.frame;
        let picture = RgbImage::from_fn(width as u32, height as u32, |x, y| {
            // Beyond the edge of a picture, the reader repeats its last pixels.
            let at =
                (y as usize).clamp(top, bottom - 1) * width + (x as usize).clamp(left, right - 1);
            let [r, g, b] =
                [0, 1, 2].map(|channel| planes[channel].values[at].min(1.0) * 255.0 + 0.5);
            let colour = if is_grey { [0.299 * r + 0.587 * g + 0.114 * b; 3] } else { [r, g, b] };
            colour.map(|value| value as u8).into()
        });
        if is_bright && dice.chance(0.15) {
            compressed(&picture, dice.count(20, 80) as u8)
        } else {
            picture
        }
    }

    /// What people and programs do to a picture: make it small, turn up its contrast, draw on it.
    fn retouch(&mut self, is_bright: bool) {
        let (dice, unit) = (&mut self.dice, self.view.scale);
        if unit > 20.0 && dice.chance(0.18) {
            let coarseness = unit / dice.uniform(11.0, 20.0);
            self.canvas.0.iter_mut().for_each(|plane| *plane = plane.coarsened(coarseness));
        }
        if is_bright && dice.chance(0.05) {
            let (gain, reach) = (dice.log_uniform(2.0, 12.0), dice.uniform(0.12, 0.3) * unit);
            let mut grey = self.canvas.0[1].clone();
            grey.combine(&grey.blurred(reach), |value, mean| 0.7 + gain * (value - mean));
            grey.change(|value| value.clamp(0.0, 1.0));
            self.canvas.0 = [grey.clone(), grey.clone(), grey];
        }
        if dice.chance(0.12) {
            // A poor white balance, an infrared lamp, or a program that takes RGB for BGR.
            let [a, b] = dice.pick(&[[0, 2], [0, 2], [0, 1], [1, 2]]);
            self.canvas.0.swap(a, b);
            for plane in &mut self.canvas.0 {
                let gain = dice.uniform(0.55, 1.25);
                plane.change(|value| value * gain);
            }
        }
        if is_bright && dice.chance(0.04) {
            self.canvas.0.iter_mut().for_each(|plane| plane.change(|value| 1.0 - value.min(1.0)));
        }
        for _ in 0..if dice.chance(0.04) { dice.count(1, 4) } else { 0 } {
            let [x, y] = self.anywhere();
            let [u, v] = self.dice.pick(&[[0.0, 3.0], [9.0, 0.0]]);
            let line = Shape::line([x - u, y - v], [x + u, y + v], self.dice.uniform(0.01, 0.04));
            let colour = [(); 3].map(|()| self.dice.pick(&[0.0, 1.0]));
            self.fill(&line, colour);
        }
    }
}

fn compressed(picture: &RgbImage, quality: u8) -> RgbImage {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, quality)
        .encode_image(picture)
        .expect("writes to memory");
    image::load_from_memory_with_format(&bytes, ImageFormat::Jpeg)
        .expect("just written")
        .into_rgb8()
}
