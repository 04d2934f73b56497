//! From a log to its diagnosis.

use certes_core::text::{list, plural};
use certes_core::{Budget, Outcome, Result};

use crate::causes::{self, Cause, Straight};
use crate::engine::Solution;
use crate::interpret::{self, Framed, Interpretation, Rival};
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

/// Works out what `log` proves about its display.
///
/// The letters and starts take time in proportion to the log and are always complete. `budget`
/// bounds the search for causes and repairs. It is an error if `options` do not fit the log.
///
/// What `options` leave unsaid is chosen so as to blame no healthy display, and
/// [`Diagnosis::notes`] names each such choice.
pub fn diagnose(log: &Log, options: &DiagnoseOptions, budget: &Budget) -> Result<Diagnosis> {
    let framed = Framed::new(log, options)?;
    let usual = interpret::likeliest(&framed);
    let solved = solve(&usual);
    let needs = solved.as_ref().ok().and_then(|(_, solution)| Some(solution.as_ref()?.faults));
    match (needs != Some(0)).then(|| interpret::simpler(&framed, &usual, needs)).flatten() {
        Some(simpler) => Ok(conclude(&simpler, solve(&simpler)?, budget)),
        None => Ok(conclude(&usual, solved?, budget)),
    }
}

fn solve<'a>(taken: &'a Interpretation<'_>) -> Result<(Problem<'a>, Option<Solution>)> {
    let problem = Problem::new(&taken.log, &taken.options)?;
    let solution = problem.solve();
    Ok((problem, solution))
}

fn conclude(
    taken: &Interpretation<'_>,
    (problem, solution): (Problem<'_>, Option<Solution>),
    budget: &Budget,
) -> Diagnosis {
    let (log, options, in_full) = (&*taken.log, &taken.options, !taken.options.letters_only);
    let mut diagnosis = opening(&problem);
    diagnosis.notes.clone_from(&taken.notes);
    if let Some(solution) = &solution {
        explain(&mut diagnosis, &problem, solution, in_full);
        let reordered = (solution.faults > 0).then(|| reordered(&problem, options)).flatten();
        for rival in taken.rivals.iter().chain(&reordered) {
            if let Ok(other) = Problem::new(rival.log.as_deref().unwrap_or(log), &rival.options) {
                hedge(&mut diagnosis, &other, rival.note.as_ref(), in_full);
            }
        }
    }
    diagnosis.segments = segments(&problem, &diagnosis);
    if in_full {
        if matches!(log.notation, Notation::Samples | Notation::Drawings) {
            diagnosis.frames = log.rows().collect();
        }
        suggest(&mut diagnosis, log, options, &problem, solution.as_ref(), budget);
    }
    diagnosis.summary = summary(&problem, &diagnosis);
    diagnosis
}

/// If every test pattern is right but for the order of its digits, no segment is proved faulty.
fn reordered(problem: &Problem<'_>, options: &DiagnoseOptions) -> Option<Rival<'static>> {
    let order = causes::matching_order(problem).filter(|it| *it != problem.setup.digit_order)?;
    let flag: Vec<String> = order.iter().map(usize::to_string).collect();
    let note = format!(
        "no segment is faulty if the digits are out of order (`--digit-order {}`)",
        flag.join(",")
    );
    Some(Rival { log: None, options: options.clone().digit_order(order), note: Some(note) })
}

/// The diagnosis of a log that nothing explains, before any suggestion.
fn opening(problem: &Problem<'_>) -> Diagnosis {
    let (setup, log) = (&problem.setup, &problem.log);
    let stuck = if setup.dead_only { "or is dead" } else { "is dead or is stuck lit" };
    let mut assumptions = vec![setup.describe()];
    if log.notation == Notation::Bytes || setup.order != BitOrder::Abcdefg || setup.active_low {
        assumptions.push(format!("The log is {}.", setup.coding()));
    }
    let has_gaps = log.moments[log.len() - 1] - log.moments[0] != log.len() as u64 - 1;
    if let Some(pace) = log.pace.filter(|_| setup.device.counts()) {
        assumptions.push(sentence(pace));
    } else if (has_gaps || problem.model.step > 1) && setup.device != Device::Number {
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
        notes: Vec::new(),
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
    if setup.device == Device::Number {
        let shown = |frame, reading| outlook::shown(problem, solution, frame, reading);
        let frames = 0..problem.log.len();
        diagnosis.values =
            frames.clone().take(MAX_VALUES).map(|it| shown(it, Reading::Fewest)).collect();
        let is_seen = |&frame: &usize| problem.log.frame(frame).iter().any(|it| it.seen() != 0);
        let [first, last] = [frames.clone().find(is_seen), frames.rev().find(is_seen)]
            .map(|frame| frame.map(|frame| outlook::both(|reading| shown(frame, reading))));
        (diagnosis.first, diagnosis.now) = (first, last);
    }
    if !setup.device.counts() {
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

/// Withdraws whatever would not hold under `rival`, and if that is anything adds the `note`. A rival
/// without one differs in the leading zero.
fn hedge(diagnosis: &mut Diagnosis, rival: &Problem<'_>, note: Option<&String>, in_full: bool) {
    let Some(solution) = rival.solve().filter(|_| note.is_some() || rival.setup.device.counts())
    else {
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
    if let Some(note) = note {
        let is_changed = diagnosis.strict.as_ref() != Some(&before);
        diagnosis
            .notes
            .extend((is_changed && !diagnosis.notes.contains(note)).then(|| note.clone()));
        return;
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
