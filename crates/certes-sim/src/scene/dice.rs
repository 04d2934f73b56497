//! The distributions that scenes are drawn from.

use fastrand::Rng;

/// Red, green and blue, where 1 is white. Light may exceed it until the sensor clips.
pub(super) type Colour = [f32; 3];

/// A seeded source of random numbers.
pub(super) struct Dice(Rng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        // Neighbouring seeds must not give related streams.
        Self(Rng::with_seed(Rng::with_seed(seed).u64(..)))
    }

    pub(super) fn chance(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    pub(super) fn uniform(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    pub(super) fn log_uniform(&mut self, low: f32, high: f32) -> f32 {
        self.uniform(low.ln(), high.ln()).exp()
    }

    /// Between the two, and mostly near `usual`.
    pub(super) fn skewed(&mut self, usual: f32, rare: f32) -> f32 {
        usual + (rare - usual) * self.0.f32().powi(2)
    }

    /// Nearly normal, with mean 0: the sum of four uniform numbers.
    pub(super) fn normal(&mut self, deviation: f32) -> f32 {
        let bits = self.0.u64(..);
        let sum: u32 = (0..4).map(|part| u32::from((bits >> (16 * part)) as u16)).sum();
        (sum as f32 / 65536.0 - 2.0) * 1.732 * deviation
    }

    pub(super) fn sign(&mut self) -> f32 {
        if self.0.bool() { 1.0 } else { -1.0 }
    }

    /// From `low` to `high`, both included.
    pub(super) fn count(&mut self, low: usize, high: usize) -> usize {
        self.0.usize(low..=high)
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    /// A colour of about this brightness, usually not far from grey.
    pub(super) fn tint(&mut self, brightness: f32) -> Colour {
        let saturation = self.skewed(0.02, 0.45);
        [(); 3].map(|()| brightness * (1.0 + self.normal(saturation)).max(0.05))
    }

    pub(super) fn colour(&mut self) -> Colour {
        let brightness = self.uniform(0.03, 0.95);
        self.tint(brightness)
    }

    /// A colour near one of these.
    pub(super) fn near(&mut self, colours: &[Colour]) -> Colour {
        self.pick(colours).map(|channel| (channel + self.normal(0.05)).max(0.01))
    }
}
