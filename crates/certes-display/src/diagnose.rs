//! From a log to its diagnosis.

use certes_core::text::{list, plural};
use certes_core::{Budget, Outcome, Result};

use crate::causes::{self, Cause, Straight};
use crate::engine::Solution;
use crate::log::{Log, Notation};
use crate::options::{BitOrder, Device, DiagnoseOptions, Reading};
use crate::problem::Problem;
use crate::repair::{self, Clash};
use crate::report::{Certainty, Condition, Diagnosis, Readings, Segment, VERSION};
use crate::wording::{faults, sentence};
use crate::work::WorkLimit;
use crate::{checks, outlook};

/// Starts are listed in full up to this many, which covers every counter of four digits.
const LONGEST_LIST: u64 = 10_000;
/// How many are listed of more than that.
const SHORT_LIST: usize = 100;
/// The frames whose values are listed: a day of a clock.
const MAX_VALUES: usize = 1440;
/// Bytes are read in an unusual order or polarity only if that saves this many faults, and leaves
/// at most one segment in [`SELDOM`] faulty. A dead display must not pass for an inverted one.
const CLEAR_SAVING: u32 = 3;
const SELDOM: usize = 6;

/// Works out what `log` proves about its display.
///
/// The letters and starts take time in proportion to the log and are always complete. `budget`
/// bounds the search for causes and repairs. It is an error if `options` do not fit the log.
pub fn diagnose(log: &Log, options: &DiagnoseOptions, budget: &Budget) -> Result<Diagnosis> {
    let (options, rival) = complete(log, options);
    let problem = Problem::new(log, &options)?;
    let solution = problem.solve();
    let mut diagnosis = opening(&problem);
    if let Some(solution) = &solution {
        explain(&mut diagnosis, &problem, solution, !options.letters_only);
    }
    if let Some(rival) = rival {
        hedge(&mut diagnosis, &Problem::new(log, &rival)?, !options.letters_only);
    }
    diagnosis.segments = segments(&problem, &diagnosis);
    if !options.letters_only {
        if matches!(log.notation, Notation::Samples | Notation::Drawings) {
            diagnosis.frames = log.rows().collect();
        }

        suggest(&mut diagnosis, log, &options, &problem, solution.as_ref(), budget);
    }
    diagnosis.summary = summary(&problem, &diagnosis);
    Ok(diagnosis)
}

/// Fills in what only the frames can tell. If they leave the leading zero open, the second options
/// are the less likely choice.
fn complete(log: &Log, options: &DiagnoseOptions) -> (DiagnoseOptions, Option<DiagnoseOptions>) {
    let faults = |log: &Log, options: &DiagnoseOptions| {
        Some(Problem::new(log, options).ok()?.solve()?.faults)
    };
    if log.notation == Notation::Samples && options.leading_zero.is_none() {
        let [shown, blank] = [true, false].map(|shown| options.clone().leading_zero(shown));
        return match (faults(log, &shown), faults(log, &blank)) {
            (Some(with), Some(without)) if without < with => (blank, Some(shown)),
            (Some(_), Some(_)) => (shown, Some(blank)),
            (None, Some(_)) => (blank, None),
            (_, None) => (shown, None),
        };
    }
    if log.notation != Notation::Bytes {
        return (options.clone(), None);
    }
    let excerpt = log.excerpt(&[]);
    // Most modules are wired from the right. That is left for a cause to say, but must not hide the coding.
    let faults = |log: &Log, options: &DiagnoseOptions| {
        let problem = Problem::new(log, options).ok()?;
        let reversed = options.clone().digit_order(problem.setup.digit_order.iter().rev().copied());
        problem
            .solve()
            .map(|solution| solution.faults)
            .or_else(|| Some(faults(log, &reversed)? + 1))
    };
    let usual = faults(&excerpt, options).unwrap_or(u32::MAX);
    let others = [(BitOrder::Abcdefg, false), (BitOrder::Gfedcba, true), (BitOrder::Abcdefg, true)];
    let tried = others.into_iter().filter_map(|(order, active_low)| {
        let other = (options.clone().order(options.order.unwrap_or(order)))
            .active_low(options.active_low.unwrap_or(active_low));
        Some((faults(&excerpt, &other)?, other))
    });
    let best = tried.min_by_key(|&(faults, _)| faults).filter(|&(faults, _)| {
        faults + CLEAR_SAVING <= usual && faults as usize * SELDOM <= log.layout.segments()
    });
    (best.map_or_else(|| options.clone(), |(_, other)| other), None)
}

/// The diagnosis of a log that nothing explains, before any suggestion.
fn opening(problem: &Problem<'_>) -> Diagnosis {
    let (setup, log) = (&problem.setup, &problem.log);
    let stuck = if setup.dead_only { "or is dead" } else { "is dead or is stuck lit" };
    let mut assumptions = vec![setup.describe()];
    if log.notation == Notation::Bytes || setup.order != BitOrder::Abcdefg || setup.active_low {
        assumptions.push(format!("The log is {}.", setup.coding()));
    }
    if log.moments[log.len() - 1] - log.moments[0] != log.len() as u64 - 1 || problem.model.step > 1
    {
        let pace = if setup.steps_by_minutes() { "minute" } else { "second" };
        assumptions.push(format!(
            "Stamps are exact: bare numbers count steps, and times a {pace} a step."
        ));
    }
    assumptions.push(format!(
        "Each segment works, {stuck} throughout; no frame is misread and no wires are crossed."
    ));

    Diagnosis {
        version: VERSION,
        outcome: Outcome::Contradiction,
        summary: String::new(),
        display: setup.clone(),
        assumptions,
        frame_count: log.len(),
        strict: None,
        fewest: None,
        min_faults: None,
        segments: Vec::new(),
        start_count: 0,
        starts: Vec::new(),
        fewest_start_count: 0,
        fewest_starts: Vec::new(),
        first: None,
        now: None,
        values: Vec::new(),
        next: None,
        checks: Vec::new(),
        causes: Vec::new(),
        conflict: Vec::new(),
        repairs: Vec::new(),
        last_frame: log.row(log.len() - 1),
        frames: Vec::new(),
    }
}

fn explain(diagnosis: &mut Diagnosis, problem: &Problem<'_>, solution: &Solution, in_full: bool) {
    let (setup, model) = (&problem.setup, &problem.model);
    let strict = solution.letters(model, &setup.layout, Reading::Strict);
    diagnosis.outcome = Outcome::Solved;
    diagnosis.strict = Some(strict.clone());
    diagnosis.fewest = Some(solution.letters(model, &setup.layout, Reading::Fewest));
    diagnosis.min_faults = Some(solution.faults);
    diagnosis.start_count = solution.count(model, Reading::Strict);
    diagnosis.fewest_start_count = solution.count(model, Reading::Fewest);
    if !in_full {
        return;
    }
    if setup.device == Device::Pattern {
        diagnosis.checks = checks::checks(problem, &strict, solution, 0);
        return;
    }
    let listed = |reading, count| {
        let most = if count <= LONGEST_LIST { usize::MAX } else { SHORT_LIST };
        let values = solution.values(model, reading, most).into_iter();
        values.map(|value| setup.value_text(model, value)).collect()
    };
    diagnosis.starts = listed(Reading::Strict, diagnosis.start_count);
    diagnosis.fewest_starts = listed(Reading::Fewest, diagnosis.fewest_start_count);

    let (start, _) = solution.likeliest(model);
    let presumed_at = |moment| model.after(start, moment - problem.moment(0));
    if diagnosis.fewest_start_count == 1 {
        let value = |frame| {
            let digits = setup.value_text(model, presumed_at(problem.moment(frame)));
            outlook::with_points(problem, solution, &digits, Reading::Fewest)
        };
        diagnosis.values = (0..problem.log.len().min(MAX_VALUES)).map(value).collect();
    }
    let solved_at = |moment| problem.solve_at(moment).expect("the origin changes no explanation");
    diagnosis.first = Some(outlook::value(problem, solution));
    diagnosis.now = Some(outlook::value(problem, &solved_at(problem.last_moment())));
    let next = problem.last_moment() + model.step as i64;
    let ahead = solved_at(next);
    diagnosis.next = Some(outlook::next(problem, &ahead));
    diagnosis.checks = checks::checks(problem, &strict, &ahead, presumed_at(next));
}

/// Withdraws whatever would not hold if the leading zero were as `rival` has it.
fn hedge(diagnosis: &mut Diagnosis, rival: &Problem<'_>, in_full: bool) {
    let Some(solution) = rival.solve().filter(|_| rival.setup.device != Device::Pattern) else {
        return;
    };
    let mut other = opening(rival);
    explain(&mut other, rival, &solution, in_full);
    let is_tied = other.min_faults == diagnosis.min_faults;
    let keep_agreed = |ours: &mut String, theirs: &str| {
        *ours =
            ours.chars().zip(theirs.chars()).map(|(a, b)| if a == b { a } else { '?' }).collect();
    };
    let before = diagnosis.strict.clone().unwrap_or_default();
    for ([strict, fewest], theirs) in claims(diagnosis).into_iter().zip(claims(&mut other)) {
        keep_agreed(strict, theirs[0]);
        if is_tied {
            keep_agreed(fewest, theirs[1]);
        }
    }
    if let Some(after) = diagnosis.strict.as_ref().filter(|_| in_full) {
        diagnosis.checks.splice(..0, checks::leading_zero(&rival.setup, &before, after));
    }
    let open = "The frames do not settle the leading zero. The letters hold either way.";
    diagnosis.assumptions.push(open.into());
}

/// Every text that is given under both readings, the strict first.
fn claims(diagnosis: &mut Diagnosis) -> Vec<[&mut String; 2]> {
    let Diagnosis { strict, fewest, first, now, next, .. } = diagnosis;
    let ahead = next.iter_mut().flat_map(|next| [&mut next.value, &mut next.row]);
    let texts = first
        .iter_mut()
        .chain(now)
        .chain(ahead)
        .map(|Readings { strict, fewest }| [strict, fewest]);
    texts.chain(strict.as_mut().zip(fewest.as_mut()).map(<[_; 2]>::from)).collect()
}

fn suggest(
    diagnosis: &mut Diagnosis,
    log: &Log,
    options: &DiagnoseOptions,
    problem: &Problem<'_>,
    solution: Option<&Solution>,
    budget: &Budget,
) {
    let mut work = WorkLimit::new(budget);
    match solution {
        Some(solution) if solution.faults == 0 => {}
        Some(solution) => {
            diagnosis.causes = causes::find(problem, Straight::Explains(solution), &mut work);
            let simplest = diagnosis.causes.first().map_or(solution.faults, Cause::size);
            diagnosis.repairs =
                repair::simplify(log, options, problem, solution, simplest, &mut work);
        }
        None => {
            if let Ok(Some(clash)) = Clash::first(problem, &mut work) {
                diagnosis.conflict = clash.sightings(problem);
                let (repairs, cost) = repair::mend(log, options, problem, &clash, &mut work);
                diagnosis.repairs = repairs;
                diagnosis.causes =
                    causes::find(problem, Straight::Clashes(&clash, cost), &mut work);
            }
        }
    }
    if work.stopped {
        diagnosis.outcome = Outcome::Unfinished;
    }
}

fn segments(problem: &Problem<'_>, diagnosis: &Diagnosis) -> Vec<Segment> {
    let [mut strict, mut fewest] = [&diagnosis.strict, &diagnosis.fewest].map(|letters| {
        let letters = letters.iter().flat_map(|letters| letters.chars());
        letters.filter(|&letter| letter != ' ').map(Condition::of_letter)
    });
    let segment = |place| {
        let name = problem.setup.segment_name(place);
        let (certainty, condition, how) = match (strict.next().flatten(), fewest.next().flatten()) {
            (Some(proved), _) => (Certainty::Proved, Some(proved), "proved "),
            (None, Some(presumed)) => (Certainty::Presumed, Some(presumed), "presumed "),
            (None, None) => (Certainty::Unknown, None, "unknown"),
        };
        let words = format!("{name}: {how}{}", condition.map_or("", Condition::words));
        Segment { name, condition, certainty, sentence: sentence(&words) }
    };
    problem.setup.layout.places().map(segment).collect()
}

fn summary(problem: &Problem<'_>, diagnosis: &Diagnosis) -> String {
    let frames = plural(diagnosis.frame_count, "frame");
    let Some(fewest) = diagnosis.min_faults else {
        let device = problem.setup.device.running(problem.setup.direction);
        return format!(
            "Impossible: no stuck segments can make {device} look like these {frames}."
        );
    };
    let count = |certainty, working: bool| {
        let counted = |segment: &&Segment| {
            segment.certainty == certainty
                && (segment.condition == Some(Condition::Working)) == working
        };
        diagnosis.segments.iter().filter(counted).count()
    };
    let kinds = [
        (count(Certainty::Proved, false), "proved faulty"),
        (count(Certainty::Presumed, false), "presumed faulty"),
        (count(Certainty::Proved, true), "proved working"),
        (count(Certainty::Presumed, true), "presumed working"),
        (count(Certainty::Unknown, false), "unknown"),
    ];
    let counts =
        kinds.iter().filter(|(count, _)| *count > 0).map(|(n, kind)| format!("{n} {kind}"));
    let least = if fewest == 0 { "" } else { "at least " };
    let (needed, total) = (faults(fewest), diagnosis.segments.len());
    format!(
        "Explaining {frames} takes {least}{needed}. Of {total} segments: {}.",
        list(counts, "and")
    )
}
