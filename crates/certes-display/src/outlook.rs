//! The true value behind the faults, and the next frame as it will look.
//!
//! Solving for the value at some moment, and not at the start, puts that moment's digits on the
//! edges of the diagram, each beside the segments that are wrong if it is so.

use crate::engine::Solution;
use crate::layout::{POINT, Part, STROKES};
use crate::log::Observation;
use crate::options::{Device, Reading};
use crate::problem::Problem;
use crate::report::{Next, Readings};

pub(crate) fn both(text: impl Fn(Reading) -> String) -> Readings {
    Readings { strict: text(Reading::Strict), fewest: text(Reading::Fewest) }
}

/// The value at the moment that `solution` was solved for.
pub(crate) fn value(problem: &Problem<'_>, solution: &Solution) -> Readings {
    both(|reading| {
        let mut digits = vec![0; problem.model.fields.len()];
        solution.visit(reading, |_, edge, child| digits[child.places] |= 1 << edge.digit);
        let text = problem.setup.text_of(&problem.model, |place| digits[place]);
        with_points(problem, solution, &text, reading)
    })
}

/// A counter's `digits` with the points that should be lit, or are presumed to be.
pub(crate) fn with_points(
    problem: &Problem<'_>,
    solution: &Solution,
    digits: &str,
    reading: Reading,
) -> String {
    let setup = &problem.setup;
    if setup.device != Device::Counter {
        return digits.into();
    }
    let columns: Vec<usize> = setup.layout.digit_parts().collect();
    let mut text = String::new();
    for (digit, &shown_by) in digits.chars().zip(&setup.digit_order) {
        let part = columns[shown_by];
        let (expectation, seen) = (problem.model.expectations[part], solution.seen[part]);
        let presumed =
            if reading == Reading::Fewest { expectation.free & seen.lit & !seen.dark } else { 0 };
        text.push(digit);
        text.extend(((expectation.steady.lit | presumed) & POINT != 0).then_some('.'));
    }
    text
}

/// What `frame` of a display that may show any value means, without the blanks around it.
pub(crate) fn shown(
    problem: &Problem<'_>,
    solution: &Solution,
    frame: usize,
    reading: Reading,
) -> String {
    let (setup, frame) = (&problem.setup, problem.log.frame(frame));
    let columns: Vec<usize> = setup.layout.digit_parts().collect();
    let mut text = String::new();
    for (&place, part) in columns.iter().zip(setup.digit_order.iter().map(|&digit| columns[digit]))
    {
        text.push(solution.character(&problem.model, frame, part, reading));
        let is_believed = reading == Reading::Fewest || solution.seen[part].varied() & POINT != 0;
        text.extend((frame[part].lit & POINT != 0 && is_believed).then_some('.'));
        text.extend((setup.layout.parts().get(place + 1) == Some(&Part::Colon)).then_some(':'));
    }
    text.trim().into()
}

/// The frame at the moment that `solution` was solved for.
pub(crate) fn next(problem: &Problem<'_>, solution: &Solution) -> Next {
    let row = both(|reading| {
        let looks = looks(problem, solution, reading);
        problem.setup.layout.grouped(|place| looks[place.part].character(place.mask()))
    });
    Next { value: value(problem, solution), row }
}

/// For each part, the segments that may be lit and those that may be dark.
fn looks(problem: &Problem<'_>, solution: &Solution, reading: Reading) -> Vec<Observation> {
    let (model, seen) = (&problem.model, &solution.seen);
    let mut looks = vec![Observation::default(); seen.len()];
    let mut show = |part: usize, intended: Observation, wrong: u8| {
        let shown = intended.map(|bits| bits & !wrong) | seen[part].map(|bits| bits & wrong);
        looks[part] = looks[part] | shown;
    };
    solution.visit(reading, |node, edge, child| {
        let field = &model.fields[child.places];
        let is_blank = field.blanks && edge.digit == 0 && node.above == Some(0);
        let glyph = if is_blank { 0 } else { field.glyphs[edge.digit as usize] };
        let parts = [Some(field.ones), field.tens].into_iter().flatten();
        for (part, (lit, wrong)) in
            parts.zip(glyph.to_le_bytes().into_iter().zip(edge.wrong.to_le_bytes()))
        {
            show(part, Observation { lit, dark: !lit & STROKES }, wrong);
        }
    });
    for (part, expectation) in model.expectations.iter().enumerate() {
        let is_point = problem.setup.layout.parts()[part] == Part::DigitWithPoint;
        let free = match reading {
            Reading::Fewest if is_point => seen[part].map(|bits| bits & expectation.free),
            _ => Observation { lit: expectation.free, dark: expectation.free },
        };
        show(part, expectation.steady | free, solution.fixed.always[part]);
    }
    if reading == Reading::Strict {
        // A segment that has never been seen one way may be stuck the other way.
        for (look, seen) in looks.iter_mut().zip(seen) {
            look.dark |= !seen.lit;
            look.lit |= if model.dead_only { 0 } else { !seen.dark };
        }
    }
    looks
}
