//! The engine against trying every start with every condition of every segment.

use std::collections::{BTreeSet, HashMap};

use certes_core::Budget;
use certes_display::{Action, Diagnosis, Log, diagnose};
use certes_testkit::rounds;
use fastrand::Rng;

use crate::healthy::{CLOCK, Healthy, Kind, change, flip, stick};

/// A display, and frames seen so many ticks after the first.
#[derive(Debug)]
struct Recording {
    display: Healthy,
    dead_only: bool,
    /// The ticks in a step; above 1 the ticks are the seconds of a clock that shows minutes.
    ticks: u64,
    frames: Vec<(u64, String)>,
}

/// A start in steps, its phase in ticks, and the conditions that fit each character of a row.
struct Explanation {
    start: u64,
    phase: u64,
    conditions: Vec<&'static [u8]>,
}

impl Explanation {
    fn faults(&self) -> usize {
        self.conditions.iter().filter(|fitting| fitting[0] != b'W').count()
    }
}

fn look(condition: u8, intended: u8) -> u8 {
    match condition {
        b'B' => b'0',
        b'I' => b'1',
        _ => intended,
    }
}

/// The characters on which all of `texts` agree, and `?` elsewhere.
fn agreed(texts: impl Iterator<Item = Vec<u8>>) -> String {
    let merge = |a: Vec<u8>, b: Vec<u8>| {
        a.iter().zip(b).map(|(&a, b)| if a == b { a } else { b'?' }).collect()
    };
    String::from_utf8(texts.reduce(merge).unwrap()).unwrap()
}

impl Recording {
    fn random(rng: &mut Rng, display: Healthy, ticks: u64) -> Self {
        // Most starts are near a carry, where the work is.
        let round = [1, 10, 60, 100, 600, 1000, display.cycle()][rng.usize(..7)];
        let start = rng.u64(..display.cycle()) / round * round + display.cycle() - rng.u64(..6);
        let longest_gap = [1, 1, 1, 3, 30, display.cycle()][rng.usize(..6)];
        let (mut moments, phase) = (vec![0], rng.u64(..ticks));
        for _ in 1..rng.usize(1..9) {
            let gap = if longest_gap * ticks == 1 { 1 } else { rng.u64(0..=longest_gap * ticks) };
            moments.push(moments[moments.len() - 1] + gap);
        }
        let value = |moment: &u64| display.after(start % display.cycle(), (phase + moment) / ticks);
        let mut rows: Vec<String> = moments.iter().map(|m| display.row(value(m))).collect();
        let segments = rows[0].replace(' ', "").len();
        for _ in 0..[0, 1, 3, segments, 4 * segments][rng.usize(..5)] {
            stick(&mut rows, rng.usize(..segments), ['0', '0', '1'][rng.usize(..3)]);
        }
        for _ in 0..[0, 0, 4, segments * rows.len()][rng.usize(..4)] {
            change(&mut rows[rng.usize(..moments.len())], rng.usize(..segments), |_| '?');
        }
        if rng.u8(..6) == 0 {
            flip(&mut rows[rng.usize(..moments.len())], rng.usize(..segments));
        }
        let frames = moments.into_iter().zip(rows).collect();
        Self { display, dead_only: rng.u8(..5) == 0, ticks, frames }
    }

    fn diagnosis(&self) -> Diagnosis {
        let unit = if self.ticks > 1 { "s" } else { "" };
        let lines = self.frames.iter().map(|(moment, row)| format!("@{moment}{unit} {row}\n"));
        let log = Log::parse(&lines.collect::<String>()).unwrap();
        let options = self.display.options().dead_only(self.dead_only);
        // No suggestions: only what is proved and presumed is compared.
        diagnose(&log, &options, &Budget::new().step_limit(0)).unwrap()
    }

    fn value(&self, start: u64, phase: u64, moment: u64) -> u64 {
        self.display.after(start, (phase + moment) / self.ticks)
    }

    fn explanations(&self, rows: &[String]) -> Vec<Explanation> {
        let explain = |start: u64, phase: u64| {
            let fits = |at: usize, condition: u8| {
                self.frames.iter().all(|(moment, row)| {
                    let intended = rows[self.value(start, phase, *moment) as usize].as_bytes()[at];
                    [b'?', look(condition, intended)].contains(&row.as_bytes()[at])
                })
            };
            let fitting = |at: usize| -> Option<&'static [u8]> {
                const SETS: [&str; 8] = ["", "W", "B", "WB", "I", "WI", "BI", "WBI"];
                let each = [fits(at, b'W'), fits(at, b'B'), !self.dead_only && fits(at, b'I')];
                let set = each.iter().rev().fold(0, |set, &fits| 2 * set + usize::from(fits));
                (set > 0).then_some(SETS[set].as_bytes())
            };
            // From the right, where most starts fail.
            let mut conditions: Vec<_> =
                (0..rows[0].len()).rev().map(fitting).collect::<Option<_>>()?;
            conditions.reverse();
            Some(Explanation { start, phase, conditions })
        };
        let starts = 0..self.display.cycle();
        let all = starts.flat_map(|start| (0..self.ticks).map(move |phase| (start, phase)));
        all.filter_map(|(start, phase)| explain(start, phase)).collect()
    }

    /// Compares everything, and returns whether the log was possible.
    fn check(&self, rows: &[String]) -> bool {
        let (diagnosis, all) = (self.diagnosis(), self.explanations(rows));
        let least = all.iter().map(Explanation::faults).min();
        assert_eq!(diagnosis.min_faults, least.map(|faults| faults as u32), "{self:?}");
        if all.is_empty() {
            return false;
        }
        let fewest = all.iter().filter(|each| Some(each.faults()) == least).map(|each| {
            let conditions = each.conditions.iter().map(|fitting| &fitting[..1]).collect();
            Explanation { conditions, ..*each }
        });
        let (now, next) = (diagnosis.now.clone().unwrap(), diagnosis.next.clone().unwrap());
        let strict =
            [diagnosis.strict.clone().unwrap(), now.strict, next.value.strict, next.row.strict];
        assert_eq!(strict, self.texts(&all, rows), "{self:?}");
        let fewest: Vec<Explanation> = fewest.collect();
        let presumed =
            [diagnosis.fewest.clone().unwrap(), now.fewest, next.value.fewest, next.row.fewest];
        assert_eq!(presumed, self.texts(&fewest, rows), "{self:?}");
        self.check_starts(&all, diagnosis.start_count, &diagnosis.starts);
        self.check_starts(&fewest, diagnosis.fewest_start_count, &diagnosis.fewest_starts);
        self.check_waits(&diagnosis, &all, rows);
        true
    }

    /// The letters, the last value, the next value and the next row that `explanations` agree on.
    fn texts(&self, explanations: &[Explanation], rows: &[String]) -> [String; 4] {
        let last = self.frames[self.frames.len() - 1].0;
        let value = |each: &Explanation, moment| self.value(each.start, each.phase, moment);
        let text = |moment| {
            agreed(explanations.iter().map(|each| self.display.text(value(each, moment)).into()))
        };
        let row = |character: fn(u8, u8) -> u8| {
            agreed(explanations.iter().map(|each| {
                let intended = rows[value(each, last + self.ticks) as usize].bytes();
                let one = |(fitting, intended): (&&[u8], u8)| {
                    let first = character(fitting[0], intended);
                    let all_same = fitting.iter().all(|&kind| character(kind, intended) == first);
                    if intended == b' ' {
                        b' '
                    } else if all_same {
                        first
                    } else {
                        b'?'
                    }
                };
                each.conditions.iter().zip(intended).map(one).collect()
            }))
        };
        [row(|condition, _| condition), text(last), text(last + self.ticks), row(look)]
    }

    fn check_starts(&self, explanations: &[Explanation], count: u64, listed: &[String]) {
        let starts: BTreeSet<u64> = explanations.iter().map(|each| each.start).collect();
        assert_eq!(count, starts.len() as u64, "{self:?}");
        let shown = starts.iter().take(if count > 10_000 { 100 } else { usize::MAX });
        assert!(
            shown.map(|&start| self.display.text(start)).eq(listed.iter().cloned()),
            "{self:?}"
        );
    }

    /// Every promised wait is the longest that any start needs, and "never" means never.
    fn check_waits(&self, diagnosis: &Diagnosis, all: &[Explanation], rows: &[String]) {
        let last = self.frames[self.frames.len() - 1].0;
        let columns: Vec<usize> =
            (0..rows[0].len()).filter(|&at| &rows[0][at..=at] != " ").collect();
        for check in &diagnosis.checks {
            let at = columns[check.segments[0]];
            let seen = self.frames.iter().map(|(_, row)| row.as_bytes()[at]).find(|&b| b != b'?');
            let differs = |value: u64| Some(rows[value as usize].as_bytes()[at]) != seen;
            match check.action {
                Action::Look { after, within, .. } => {
                    assert!(all.len() > 1 || after == within, "{self:?}");

                    // Twice round the cycle, against time, gives the wait from every value.
                    let (cycle, mut waits, mut wait) = (rows.len() as u64, vec![0; rows.len()], 0);
                    for steps in (0..2 * cycle).rev() {
                        let value = self.display.after(0, steps);
                        waits[value as usize] = wait + 1;
                        wait = if differs(value) { 0 } else { wait + 1 };
                    }
                    let untested = all.iter().filter(|each| each.conditions[at][0] == b'W');
                    let now = untested.map(|each| self.value(each.start, each.phase, last));
                    assert_eq!(Some(within), now.map(|now| waits[now as usize]).max(), "{self:?}");
                }
                Action::Never => assert!(!(0..self.display.cycle()).any(differs), "{self:?}"),
                _ => assert_eq!(seen, None, "{self:?}"),
            }
        }
    }
}

/// Checks `count` recordings of the `kinds`, most of which must be possible and some not.
fn compare(seed: u64, count: usize, kinds: &[Kind], ticks: u64) {
    let mut rng = Rng::with_seed(seed);
    let mut tables: HashMap<_, Vec<String>> = HashMap::new();
    let mut possible = 0;
    for _ in 0..count {
        let kind = rng.usize(..kinds.len());
        let (down, blank, hooked) = (rng.bool(), rng.bool(), rng.bool());
        let display = Healthy { kind: kinds[kind], down, blank, hooked };
        let rows = tables.entry((kind, blank, hooked));
        let rows =
            rows.or_insert_with(|| Healthy { down: false, ..display }.rows(0, display.cycle()));
        possible += usize::from(Recording::random(&mut rng, display, ticks).check(rows));
    }
    assert!(count < 100 || (count / 2..count).contains(&possible), "{possible} of {count}");
}

#[test]
fn short_counters_agree_with_the_reference() {
    compare(1, rounds(6000), &[Kind::Counter(1), Kind::Counter(2)], 1);
}

#[test]
fn long_counters_agree_with_the_reference() {
    compare(2, rounds(6000) / 6, &[Kind::Counter(3)], 1);
    compare(3, rounds(6000) / 60, &[Kind::Counter(4)], 1);
}

#[test]
fn clocks_and_timers_agree_with_the_reference() {
    compare(4, rounds(6000) / 20, &[CLOCK.kind, Kind::TwelveHour], 1);
    compare(5, rounds(6000) / 100, &[Kind::Timer], 1);
    compare(6, rounds(6000) / 1000, &[Kind::ClockWithSeconds], 1);
}

#[test]
fn stamps_between_steps_leave_the_phase_open() {
    compare(7, rounds(6000) / 500, &[Kind::TwelveHour], 60);
}

/// Too many starts to try, so this checks that the one true explanation is never ruled out.
#[test]
fn nothing_false_is_proved_of_an_eighteen_digit_counter() {
    let mut rng = Rng::with_seed(8);
    let allows = |found: &str, truth: &str| {
        found.chars().zip(truth.chars()).all(|(found, truth)| found == '?' || found == truth)
    };
    for _ in 0..rounds(6000) / 20 {
        let display =
            Healthy { kind: Kind::Counter(18), down: rng.bool(), blank: rng.bool(), ..CLOCK };
        let start = rng.u64(..10) * 10_u64.pow(rng.u32(..18)) + display.cycle() - rng.u64(..50);
        let (start, stride) = (start % display.cycle(), 10_u64.pow(rng.u32(..3) * rng.u32(..8)));
        let steps: Vec<u64> = (0..rng.u64(1..100)).map(|frame| frame * stride).collect();
        let mut rows: Vec<_> =
            steps.iter().map(|&step| display.row(display.after(start, step))).collect();
        let mut truth = rows[0].replace(['0', '1'], "W");
        for _ in 0..rng.usize(..60) {
            let (segment, (bit, letter)) =
                (rng.usize(..126), [('0', 'B'), ('1', 'I')][rng.usize(..2)]);
            stick(&mut rows, segment, bit);
            change(&mut truth, segment, |_| letter);
        }
        let frames = steps.into_iter().zip(rows).collect();
        let recording = Recording { display, dead_only: false, ticks: 1, frames };
        let diagnosis = recording.diagnosis();
        assert!(allows(&diagnosis.strict.unwrap(), &truth), "{recording:?}");
        assert!(allows(&diagnosis.first.unwrap().strict, &display.text(start)), "{recording:?}");
        assert!(diagnosis.min_faults.unwrap() as usize <= truth.matches(['B', 'I']).count());
    }
}
