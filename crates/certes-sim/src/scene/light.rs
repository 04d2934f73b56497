//! How a display gives light: liquid crystal before a reflector or a backlight, or lamps.

use super::Scene;
use super::canvas::{Plane, cover};
use super::device::{Ink, Sides};
use super::dice::Colour;
use super::shape::Shape;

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

impl Scene<'_> {
    pub(super) fn liquid_crystal(
        &mut self,
        glass: Sides,
        pane: &Plane,
        Ink { mut lit, unlit }: Ink,
    ) {
        let (dice, unit) = (&mut self.dice, self.view.scale);
        let is_dim = dice.chance(0.24);
        let brightness = if is_dim { dice.log_uniform(0.12, 0.5) } else { dice.uniform(0.5, 1.35) };
        let colour =
            dice.near(if is_dim { &GLASS[..6] } else { &GLASS }).map(|part| part * brightness);
        self.canvas.coat(pane, colour);
        if !is_dim && dice.chance(0.3) {
            // A backlight shines from an edge or from a few lamps, and may burn out the sensor.
            let grain = [dice.log_uniform(0.7, 8.0) * unit, dice.log_uniform(1.0, 6.0) * unit];
            let mut glow = Plane::clouds(pane.size, grain, dice);
            let (strength, white) = (dice.skewed(0.3, 1.8), dice.skewed(0.0, 0.5));
            glow.combine(pane, |glow, pane| {
                pane * strength * (glow * glow - 0.25).max(-0.3 / strength)
            });
            self.canvas.shine(&glow, colour.map(|part| part + white * brightness));
        }
        if dice.chance(0.35) {
            let ghost = dice.skewed(0.03, 0.36);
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
        // The crystal lets a part of the backlight's own colour through.
        let dark =
            if dice.chance(0.4) { colour.map(|part| 1.3 * part * depth) } else { dice.tint(depth) };
        self.canvas.coat(&lit, dark);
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
    pub(super) fn lamps(&mut self, pane: &Plane, Ink { mut lit, unlit }: Ink) {
        let (dice, unit) = (&mut self.dice, self.view.scale);
        let colour = dice.near(&LAMPS);
        let darkness = dice.skewed(0.01, 0.45);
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
            // A rolling shutter catches lamps that take turns as bands.
            let grain = [1000.0, dice.log_uniform(0.1, 1.0) * unit];
            let (bands, depth) = (Plane::clouds(pane.size, grain, dice), dice.uniform(0.3, 0.7));
            lit.combine(&bands, |lit, band| lit * (1.0 - depth * band));
        }
        if dice.chance(0.1) {
            let (mesh, depth) =
                (Plane::clouds(pane.size, [1.3, 1.3], dice), dice.uniform(0.2, 0.6));
            lit.combine(&mesh, |lit, mesh| lit * (1.0 - depth * mesh));
        }
        // A sensor's filters leak, so that a strong lamp has a white core in a halo of its colour.
        let least = if power > 3.0 { 0.2 } else { 0.0 };
        let leak = dice.uniform(least, least + 0.2) * (power - 1.0).clamp(0.0, 1.0);
        let core = lit.blurred(0.3 + dice.skewed(0.0, 0.045) * unit);
        self.canvas.shine(&core, colour.map(|part| (part + leak) * power));
        if dice.chance(0.75) {
            let halo = lit.blurred(dice.uniform(0.04, 0.18) * unit);
            let strength = dice.uniform(0.05, 0.6) * power.min(if leak > 0.08 { 6.0 } else { 2.0 });
            let lowest = colour.into_iter().fold(1.0, f32::min);
            self.canvas.shine(&halo, colour.map(|part| part * strength.min(0.7 / lowest)));
        }
    }
}
