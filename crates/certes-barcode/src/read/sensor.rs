//! One line of raw readings, as from a linear sensor.

use certes_core::text::{Token, lines};
use certes_core::{Budget, Error, Result, Stopped};
use certes_vision::{Grey, Point};

use super::add_on;
use super::deduce::Effort;
use super::findings::{Finding, Findings};
use super::line::{Unspelt, by_any_edges, by_deduction, by_modules};
use super::numeric::{Linear, interpolate, mean, quantile};
use super::outline::Outline;
use super::profile::{MIN_CONTRAST, Profile, step_for, turning_points};

/// The most readings in a line: six times what the longest line-scan sensors give.
const MAX_READINGS: usize = 100_000;
/// The most rows in a picture that is read as a line.
const MAX_STRIP_HEIGHT: usize = 6;
/// Stretches of the line that may be examined, each being what the last symbol found left over.
const MAX_STRETCHES: usize = 64;

/// The brightness that each cell of a linear sensor saw, in any unit and either polarity.
#[derive(Clone, Debug, PartialEq)]
pub struct SensorLine {
    /// From 0 to 255.
    levels: Vec<f32>,
}

impl SensorLine {
    /// Takes from 2 to 100,000 finite readings.
    pub fn new(readings: &[f32]) -> Result<Self> {
        if readings.len() > MAX_READINGS {
            return Err(Error::limit(format!("a line may have at most {MAX_READINGS} readings")));
        }
        if readings.len() < 2 || !readings.iter().all(|reading| reading.is_finite()) {
            return Err(Error::invalid("expected at least two readings, all finite"));
        }
        let readings = || readings.iter().map(|&reading| f64::from(reading));
        let (least, light) =
            (readings().fold(f64::MAX, f64::min), readings().fold(f64::MIN, f64::max));
        // Zero is taken for black, unless the readings plainly ride on an offset.
        let dark = least.min(0.0).max(least - 2.0 * (light - least));
        let scale = 255.0 / (light - dark).max(f64::from(f32::MIN_POSITIVE));
        Ok(Self { levels: readings().map(|reading| ((reading - dark) * scale) as f32).collect() })
    }

    /// Reads numbers between white space, commas or semicolons, or one unbroken run of 0s and 1s.
    pub fn parse(text: &str) -> Result<Self> {
        let words = || lines(text).flat_map(|line| line.tokens());
        if let (Some(only), None) = (words().next(), words().nth(1))
            && only.text.bytes().all(|byte| matches!(byte, b'0' | b'1'))
        {
            let bits = only.text.bytes().take(MAX_READINGS + 1);
            return Self::new(&bits.map(|bit| f32::from(bit - b'0')).collect::<Vec<_>>());
        }
        // Where semicolons part the numbers, a comma is a decimal mark.
        let separator = if text.contains(';') { ';' } else { ',' };
        let readings =
            words().flat_map(|word| pieces(word, separator)).take(MAX_READINGS + 1).map(|piece| {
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
        (picture.height() <= MAX_STRIP_HEIGHT && picture.width() <= MAX_READINGS)
            .then(|| Self { levels: (0..picture.width()).map(column).collect() })
    }

    /// Finds the most promising symbol, then does the same on either side of it.
    pub(super) fn search(
        &self,
        findings: &mut Findings<'_>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let mut stretches = vec![[0.0, (self.levels.len() - 1) as f32]];
        for _ in 0..MAX_STRETCHES {
            budget.check()?;
            let Some([from, to]) = stretches.pop() else { break };
            let Some(profile) = self.profile(from, to) else { continue };
            let found = match by_any_edges(&profile) {
                Ok(finding) => vec![finding],
                Err(unspelt) => Self::deduce(&profile, unspelt, budget)?,
            };
            for finding in &found {
                let outline = |[first, last]: [f32; 2]| {
                    let up = 0.5f32.copysign(last - first);
                    let corners = [(first, -up), (last, -up), (last, up), (first, up)];
                    Outline(corners.map(|(x, y)| Point::new(x, y)))
                };
                let add_on = finding.retail().and_then(|claim| {
                    let found = add_on::find(
                        &profile,
                        add_on::origin(claim, &profile),
                        finding.span.inverted,
                    )?;
                    Some((outline(found.ends), found))
                });
                let own = outline(finding.ends().map(|end| profile.axis.at(end)));
                findings.add(finding, &profile, own, add_on.map(|it| (it.1, it.0)));
            }
            if let Some([a, b]) = found.iter().find(|it| it.is_sure()).map(Finding::ends) {
                let clear = (b - a).abs() / 50.0;
                stretches.extend([
                    [from, profile.axis.at(a.min(b) - clear)],
                    [profile.axis.at(a.max(b) + clear), to],
                ]);
            }
        }
        findings.gave_up = !stretches.is_empty();
        Ok(())
    }

    fn deduce(
        profile: &Profile,
        unspelt: Unspelt,
        budget: &Budget,
    ) -> Result<Vec<Finding>, Stopped> {
        for span in &unspelt.apart {
            if let Some(finding) = by_modules(profile, span, 0.0, budget)? {
                return Ok(vec![finding]);
            }
        }
        unspelt
            .likeliest
            .into_iter()
            .map(|it| by_deduction(profile, it, Effort::FULL, budget))
            .collect()
    }

    /// The line between two positions. Bars may fill any share of it and be of any width, so both
    /// the contrast and the step are taken from its larger swings.
    fn profile(&self, from: f32, to: f32) -> Option<Profile> {
        let own = self.levels.get(from as usize..=to as usize)?;
        let [dark, light] = [0.0, 1.0].map(|share| quantile(own.iter().copied(), share));
        let points = turning_points(own, 0.25 * (light - dark));
        let contrast =
            quantile(points.windows(2).map(|pair| (own[pair[1]] - own[pair[0]]).abs()), 0.8);
        let step =
            step_for(quantile(points.windows(2).map(|pair| (pair[1] - pair[0]) as f32), 0.4));

        let (axis, run) = (Linear { offset: from, slope: step }, step.ceil());
        let level = |i: usize| {
            let first = axis.at(i as f32) - (run - 1.0) / 2.0;
            mean((0..run as usize).map(|offset| interpolate(&self.levels, first + offset as f32)))
        };
        let levels: Vec<f32> = (0..=((to - from) / step) as usize).map(level).collect();
        let (core, cropped) = (0..levels.len(), [true; 2]);
        (contrast >= MIN_CONTRAST).then(|| Profile {
            levels,
            core,
            contrast,
            cropped,
            axis,
            pixels: Vec::new(),
        })
    }
}

fn pieces(word: Token<'_>, separator: char) -> impl Iterator<Item = Token<'_>> {
    let pieces = word.text.split(separator).scan(word.start, move |start, text| {
        *start += text.len() + 1;
        Some(Token { text, start: *start - text.len() - 1, ..word })
    });
    pieces.filter(|piece| !piece.text.is_empty())
}
