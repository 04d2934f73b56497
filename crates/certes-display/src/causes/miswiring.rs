//! The ways of miswiring a display that are worth solving for.
//!
//! Only a miswiring that touches a suspect segment can help. Once the quickest digit's start is
//! guessed, it is known what that digit was sent, which rules out most swaps and bridges at a glance.
//! It also leaves each segment only a line or two to follow, so that instead of all 5,040 orders of
//! the lines only the perfect matchings are tried.

use super::defect::Defect;
use super::order::{digit_orders, matching_order, matchings};
use super::touching::{self, Touch};
use crate::engine::{Model, Wiring};
use crate::layout::STROKES;
use crate::log::{Log, Notation, Observation};
use crate::options::Device;
use crate::problem::Problem;
use crate::setup::Setup;
use crate::wording::line_name;

const STRAIGHT: [u8; 7] = [0, 1, 2, 3, 4, 5, 6];
/// The most orders of the lines tried for each start of the quickest digit.
const MAX_MATCHINGS: usize = 12;

pub(super) struct Hypothesis {
    pub(super) defect: Option<Defect>,
    wiring: Wiring,
    digit_order: Vec<usize>,
    touch: Option<Touch>,
}

impl Hypothesis {
    pub(super) fn straight(setup: &Setup) -> Self {
        Self {
            defect: None,
            wiring: Wiring::Straight,
            digit_order: setup.digit_order.clone(),
            touch: None,
        }
    }

    pub(super) fn size(&self) -> u32 {
        self.defect.as_ref().map_or(0, Defect::size)
    }

    pub(super) fn model(&self, setup: &Setup, log: &Log) -> Model {
        let setup = Setup { digit_order: self.digit_order.clone(), ..setup.clone() };
        let mut model =
            Model::new(&setup, log, self.wiring).expect("the patterns fitted the straight wiring");
        self.touch.inspect(|touch| touch.apply(&mut model));
        model
    }

    /// What to send for each digit so that crossed lines show it rightly.
    pub(super) fn byte_table(&self, setup: &Setup) -> Option<[u8; 10]> {
        let Wiring::Routed(route) = self.wiring else { return None };
        Some(std::array::from_fn(|digit| {
            let glyph = setup.font.glyph(digit as u8);
            let byte = (0..7).fold(0, |byte, line| byte | (glyph >> route[line] & 1) << line);
            if setup.notation == Notation::Bytes {
                setup.order.encode(byte, setup.active_low)
            } else {
                byte
            }
        }))
    }
}

/// The hypotheses for `excerpt` that touch the `suspects` of each part. A cause may have `most`
/// defects.
pub(super) fn hypotheses(
    problem: &Problem<'_>,
    excerpt: &Log,
    suspects: &[u8],
    most: u32,
) -> Vec<Hypothesis> {
    let (setup, guesses) = (&problem.setup, guesses(problem, excerpt));
    let suspects: Vec<u8> = setup.layout.digit_parts().map(|part| suspects[part]).collect();
    let suspect_lines = suspects.iter().fold(0, |all, suspects| all | suspects);
    let wired =
        |defect, wiring| Hypothesis { defect: Some(defect), wiring, ..Hypothesis::straight(setup) };
    let mut hypotheses = Vec::new();
    let pairs = (0..7).flat_map(|a| (a + 1..7).map(move |b| (a, b)));
    for (a, b) in pairs.filter(|(a, b)| suspect_lines & (1 << a | 1 << b) != 0) {
        let (lines, mut route) = ([a, b].map(line_name), STRAIGHT);
        route.swap(a.into(), b.into());
        hypotheses.push(wired(Defect::Swapped { lines }, Wiring::Routed(route)));
        for lit_wins in [true, false] {
            let bridge = Wiring::Bridged { lines: 1 << a | 1 << b, lit_wins };
            hypotheses.push(wired(Defect::Bridged { lines, lit_wins }, bridge));
        }
    }
    if setup.device == Device::Number {
        return hypotheses;
    }
    hypotheses.retain(|hypothesis| {
        guesses.iter().any(|guess| strays(guess, |sent| hypothesis.wiring.show(sent)) == 0)
    });
    let mut orders = digit_orders(excerpt);
    orders.extend(matching_order(problem).filter(|order| !orders.contains(order)));
    for order in orders {
        if order.iter().zip(&setup.digit_order).any(|(&new, &old)| new != old && suspects[old] != 0)
        {
            let defect = Some(Defect::DigitOrder { order: order.clone() });
            hypotheses.push(Hypothesis {
                defect,
                digit_order: order,
                ..Hypothesis::straight(setup)
            });
        }
    }
    if setup.device == Device::Pattern {
        hypotheses.extend(touching::find(&problem.model, excerpt).into_iter().map(|touch| {
            let segments = touch.places.map(|place| setup.layout.number(place));
            let defect = Some(Defect::Touching { segments, lit_wins: touch.lit_wins });
            Hypothesis { defect, touch: Some(touch), ..Hypothesis::straight(setup) }
        }));
    }
    if most > 1 {
        hypotheses.extend(scrambles(&guesses).into_iter().map(|route| {
            wired(Defect::Scrambled { segments: route.map(line_name) }, Wiring::Routed(route))
        }));
    }
    hypotheses
}

/// The bytes that one digit may have been sent, each with all that was seen of it at those times.
type Guess = Vec<(u8, Observation)>;

/// A guess for each start of the quickest digit, or what the busiest digit was sent as a pattern.
fn guesses(problem: &Problem<'_>, excerpt: &Log) -> Vec<Guess> {
    let model = Hypothesis::straight(&problem.setup).model(&problem.setup, excerpt);
    if problem.setup.device == Device::Number {
        return Vec::new();
    }
    let Some(field) = model.fields.first() else {
        let of_digit = |part: usize| -> Guess {
            let sent = |frame: usize| model.patterns[excerpt.intended[frame] as usize][part];
            (0..excerpt.len()).map(|frame| (sent(frame), excerpt.frame(frame)[part])).collect()
        };
        let digits = excerpt.layout.digit_parts().map(of_digit);
        return digits.max_by_key(|guess| varied(guess).count_ones()).into_iter().collect();
    };
    let mut seen_after = vec![Observation::default(); field.glyphs.len()];
    for (frame, moment) in excerpt.moments.iter().enumerate() {
        let offset = model.advance((moment - excerpt.moments[0]) as i64);
        if offset.is_multiple_of(model.step) {
            let seen = &mut seen_after[field.digit_of(offset) as usize];
            *seen = *seen | excerpt.frame(frame)[field.ones];
        }
    }
    let from = |start| {
        let sent = field.glyphs.iter().cycle().skip(start).map(|&glyph| glyph as u8);
        sent.zip(seen_after.iter().copied()).collect()
    };
    (0..field.glyphs.len()).map(from).collect()
}

fn varied(guess: &Guess) -> u8 {
    guess.iter().fold(Observation::default(), |all, &(_, seen)| all | seen).varied() & STROKES
}

/// The segments that cannot be stuck, and do not look as `shown` says that they should.
fn strays(guess: &Guess, shown: impl Fn(u8) -> u8) -> u8 {
    guess.iter().fold(0, |all, &(sent, seen)| all | seen.against(shown(sent))) & varied(guess)
}

/// The routes of the lines that move more than two, and fit one of `guesses`.
fn scrambles(guesses: &[Guess]) -> Vec<[u8; 7]> {
    let mut routes = Vec::new();
    for guess in guesses {
        let may_light = |line: u8| !strays(guess, |sent| STROKES * (sent >> line & 1));
        let mut found = Vec::new();
        matchings(&STRAIGHT.map(may_light), &mut Vec::new(), &mut found, MAX_MATCHINGS);
        routes.extend(found.into_iter().filter_map(|route| <[u8; 7]>::try_from(route).ok()));
    }
    routes.retain(|route| route.iter().zip(STRAIGHT).filter(|&(&to, line)| to != line).count() > 2);
    routes.sort_unstable();
    routes.dedup();
    routes
}
