//! One line of raw readings, as from a linear sensor.

use certes_core::text::{Token, lines};
use certes_core::{Budget, Error, Result, Stopped};
use certes_vision::{Grey, Point};

use super::deduce::Effort;
use super::findings::{Finding, Findings, Outline};
use super::line::{by_any_edges, by_deduction};
use super::numeric::{Linear, interpolate, mean};
use super::profile::Profile;

/// The most readings in a line: six times what the longest line-scan sensors give.
const MOST_READINGS: usize = 100_000;
/// The most rows in a picture that is read as a line.
const HIGHEST_STRIP: usize = 6;
/// Samples to a reading, which is how finely pictures are sampled.
const FINENESS: f32 = 2.0;
/// Stretches of the line that may be examined, each being what the last symbol found left over.
const MOST_STRETCHES: usize = 64;

/// The brightness that each cell of a linear sensor saw, in any unit and either polarity.
#[derive(Clone, Debug, PartialEq)]
pub struct SensorLine {
    /// From 0 to 255.
    levels: Vec<f32>,
}

impl SensorLine {
    /// Takes from 2 to 100,000 finite readings.
    pub fn new(readings: &[f32]) -> Result<Self> {
        if readings.len() > MOST_READINGS {
            return Err(Error::limit(format!("a line may have at most {MOST_READINGS} readings")));
        }
        if readings.len() < 2 || !readings.iter().all(|reading| reading.is_finite()) {
            return Err(Error::invalid("expected at least two readings, all finite"));
        }
        let readings = || readings.iter().map(|&reading| f64::from(reading));
        let (dark, light) = (readings().fold(0.0, f64::min), readings().fold(f64::MIN, f64::max));
        let scale = 255.0 / (light - dark).max(f64::from(f32::MIN_POSITIVE));
        Ok(Self { levels: readings().map(|reading| ((reading - dark) * scale) as f32).collect() })
    }

    /// Reads numbers between white space, commas or semicolons, or one unbroken run of 0s and 1s.
    pub fn parse(text: &str) -> Result<Self> {
        let words = || lines(text).flat_map(|line| line.tokens());
        if let (Some(only), None) = (words().next(), words().nth(1))
            && only.text.bytes().all(|byte| matches!(byte, b'0' | b'1'))
        {
            let bits = only.text.bytes().take(MOST_READINGS + 1);
            return Self::new(&bits.map(|bit| f32::from(bit - b'0')).collect::<Vec<_>>());
        }
        // Where semicolons part the numbers, a comma is a decimal mark.
        let separator = if text.contains(';') { ';' } else { ',' };
        let readings =
            words().flat_map(|word| pieces(word, separator)).take(MOST_READINGS + 1).map(|piece| {
                let reading =
                    piece.text.replace(',', ".").parse().ok().filter(|it: &f32| it.is_finite());
                reading
                    .ok_or_else(|| piece.expected("a picture, or a sensor's readings as numbers"))
            });
        Self::new(&readings.collect::<Result<Vec<_>>>()?)
    }

    /// The mean of the rows of a picture that is too low to show which way its bars lean.
    pub(super) fn of_strip(picture: Grey<'_>) -> Option<Self> {
        let column = |x: usize| mean((0..picture.height()).map(|y| f32::from(picture.row(y)[x])));
        (picture.height() <= HIGHEST_STRIP && picture.width() <= MOST_READINGS)
            .then(|| Self { levels: (0..picture.width()).map(column).collect() })
    }

    /// Finds the most promising symbol, then does the same on either side of it.
    pub(super) fn search(
        &self,
        findings: &mut Findings<'_>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let mut stretches = vec![[0.0, (self.levels.len() - 1) as f32]];
        for _ in 0..MOST_STRETCHES {
            budget.check()?;
            let Some([from, to]) = stretches.pop() else { break };
            let Some(profile) = self.profile(from, to) else { continue };
            let found = match by_any_edges(&profile) {
                Ok(finding) => vec![finding],
                Err(spans) => {
                    (spans.into_iter().map(|it| by_deduction(&profile, it, Effort::FULL, budget)))
                        .collect::<Result<_, _>>()?
                }
            };
            for finding in &found {
                let [first, last] = finding.ends().map(|end| profile.axis.at(end));
                let up = 0.5f32.copysign(last - first);
                let corners = [(first, -up), (last, -up), (last, up), (first, up)];
                findings.add(finding, &profile, Outline(corners.map(|(x, y)| Point::new(x, y))));
            }
            if let Some([a, b]) = found.iter().find(|it| it.is_sure()).map(Finding::ends) {
                let clear = (b - a).abs() / 50.0;
                stretches.extend([
                    [from, profile.axis.at(a.min(b) - clear)],
                    [profile.axis.at(a.max(b) + clear), to],
                ]);
            }
        }
        Ok(())
    }

    fn profile(&self, from: f32, to: f32) -> Option<Profile> {
        let (axis, count) =
            (Linear { offset: from, slope: 1.0 / FINENESS }, ((to - from) * FINENESS) as usize + 1);
        let levels = (0..count).map(|i| interpolate(&self.levels, axis.at(i as f32))).collect();
        Profile::new(levels, 0..count, [true; 2], axis)
    }
}

fn pieces(word: Token<'_>, separator: char) -> impl Iterator<Item = Token<'_>> {
    let pieces = word.text.split(separator).scan(word.start, move |start, text| {
        *start += text.len() + 1;
        Some(Token { text, start: *start - text.len() - 1, ..word })
    });
    pieces.filter(|piece| !piece.text.is_empty())
}
