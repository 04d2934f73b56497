//! Healthy displays, logged and filmed in many ways, with nothing said about them.

use std::time::Duration;

use certes_core::Budget;
use certes_display::{Device, DiagnoseOptions, Diagnosis, Layout, Log, Sight, diagnose};
use fastrand::Rng;

use crate::healthy::{
    CLOCK, Healthy, Kind, change, diagnosed, diagnosed_text, options, row_of, stick,
};
use crate::traffic::{DRIVERS, traffic};

fn sights(row: &str) -> Vec<Sight> {
    let sight = |bit| [Sight::Dark, Sight::Lit, Sight::Unseen]["01?".find(bit).unwrap()];
    row.replace(' ', "").chars().map(sight).collect()
}

fn layout(row: &str) -> Layout {
    let part =
        |group: &str| ["8", "8.", ":"][[7, 8, 2].iter().position(|&it| it == group.len()).unwrap()];
    row.split(' ').map(part).collect::<String>().parse().unwrap()
}

/// The diagnosis of `rows` as pictures, `gap` milliseconds apart if that is known.
fn filmed(rows: &[String], gap: Option<f64>) -> Diagnosis {
    let mut log = Log::new(layout(&rows[0]));
    for (index, row) in rows.iter().enumerate() {
        match gap {
            Some(gap) => {
                log.push_at_time(Duration::from_secs_f64(gap * index as f64 / 1e3), &sights(row))
            }
            None => log.push(&sights(row)),
        }
        .unwrap();
    }
    diagnose(&log, &DiagnoseOptions::new(), &Budget::new()).unwrap()
}

/// `steps` taken `rate` times each, which need not be a whole number.
fn sampled(steps: &[String], rate: f64, phase: f64) -> Vec<String> {
    let step = |frame: usize| steps.get((phase + frame as f64 / rate) as usize).cloned();
    (0..).map_while(step).collect()
}

/// Catches some frames half changed, and some with a band of segments dark.
fn disturb(rows: &mut [String], rng: &mut Rng) {
    let segments = sights(&rows[0]).len();
    for index in (1..rows.len()).rev() {
        let mix = |(old, new)| if rng.bool() { old } else { new };
        rows[index] = rows[index - 1].chars().zip(rows[index].chars()).map(mix).collect();
        if rng.u8(..25) == 0 {
            let (first, end) = (rng.usize(..segments), rows.len().min(index + rng.usize(1..5)));
            for row in &mut rows[index..end] {
                (first..segments.min(first + 5)).for_each(|segment| change(row, segment, |_| '0'));
            }
        }
    }
}

fn any_display(rng: &mut Rng, kinds: &[Kind]) -> Healthy {
    let kind = kinds[rng.usize(..kinds.len())];
    let down = matches!(kind, Kind::Timer | Kind::Counter(_)) && rng.bool();
    Healthy { kind, down, blank: rng.bool(), hooked: rng.bool() }
}

fn any_steps(rng: &mut Rng) -> Vec<String> {
    let count = rng.u64(1..14);
    if rng.u8(..3) > 0 {
        let kinds = [
            Kind::Clock,
            Kind::TwelveHour,
            Kind::ClockWithSeconds,
            Kind::Timer,
            Kind::Counter(rng.u32(1..7)),
        ];
        let display = any_display(rng, &kinds);
        return display.rows(rng.u64(..display.cycle()), count);
    }
    let (mut value, swing) = (rng.i32(-400..4000), [0, 1, 90][rng.usize(..3)]);
    let scale = |_| {
        value += rng.i32(-swing..=swing);
        row_of(&format!("{:6.1}", f64::from(value) / 10.0))
    };
    (0..count).map(scale).collect()
}

fn any_healthy(rng: &mut Rng, way: u64) -> Diagnosis {
    match way {
        0 => filmed(&any_steps(rng), None),
        1 => filmed(&sampled(&any_steps(rng), 1.0 + 9.0 * rng.f64(), 0.5 * rng.f64()), None),
        2 => {
            let (gap, rate) =
                ([1000.0, 100.0, 33.4][rng.usize(..3)], 0.4 + 30.0 * rng.f64().powi(2));
            let mut rows = sampled(&any_steps(rng), rate, 0.5 * rng.f64());
            if gap < 50.0 && rate > 10.0 {
                disturb(&mut rows, rng);
            }
            filmed(&rows, Some(gap))
        }
        3 => {
            let display =
                any_display(rng, &[Kind::Clock, Kind::TwelveHour, Kind::Timer, Kind::Counter(4)]);
            let mut rows = display.rows(rng.u64(..display.cycle()), rng.u64(2..30));
            let blinks = rng.bool();
            for row in rows.iter_mut().filter(|_| blinks && rng.bool()) {
                *row = row.replace(" 11 ", " 00 ");
            }
            let driver = DRIVERS[rng.usize(..DRIVERS.len())];
            diagnosed_text(&traffic(driver, &rows), &options(&[("order", driver.0)]))
        }
        _ => {
            let (start, form, mut minute) = (rng.u64(..1440), rng.usize(..7), rng.u64(..1440));
            let stamped = |_| {
                minute += rng.u64(1..9);
                let (day, hour, past) = (1 + minute / 1440, minute / 60 % 24, minute % 60);
                let stamps = [
                    format!("{}:{past:02}", (hour + 11) % 12 + 1),
                    format!("{hour}:{past:02}:07"),
                    format!("{day}/3/2024 {hour}:{past:02}"),
                    format!("2024-03-0{day}T{hour:02}:{past:02}:00-0500"),
                    format!("@{}", 2_000_000_000 + minute),
                    format!("{}", 60 * minute),
                    format!("{}", 60_000 * minute + rng.u64(..20)),
                ];
                format!("{} {}", stamps[form], CLOCK.row((start + minute) % 1440))
            };
            diagnosed(&(0..2 + way).map(stamped).collect::<Vec<_>>(), &DiagnoseOptions::new())
        }
    }
}

#[test]
fn no_healthy_display_is_found_faulty() {
    let (rounds, mut accused, mut unexplained) =
        (certes_testkit::rounds(2000) as u64, Vec::new(), Vec::new());
    // The last is a flickering counter whose hooked 7 could pass for a segment stuck lit.
    for seed in (0..rounds).chain([11_402]) {
        let diagnosis = any_healthy(&mut Rng::with_seed(seed), seed % 5);
        match diagnosis.min_faults {
            Some(0) => assert!(!diagnosis.strict.unwrap().contains(['B', 'I'])),
            Some(_) => accused.push((seed, diagnosis.strict)),
            None => unexplained.push((seed, diagnosis.last_frame)),
        }
    }
    assert!(accused.is_empty() && unexplained.is_empty(), "{accused:?} {unexplained:?}");
}

#[test]
fn a_fault_is_found_in_a_video_at_any_rate() {
    let mut rng = Rng::with_seed(3);
    // Without its e, the last digit shows 5 and 6 alike, and 8 and 9.
    let mut steps = CLOCK.rows(772, 20);
    stick(&mut steps, 27, '0');
    for (rate, gap, is_disturbed) in [
        (1.0, 40.0, false),
        (1.0, 6e4, false),
        (0.5, 12e4, false),
        (6.0, 1e4, false),
        (7.3, 40.0, false),
        (29.97, 33.4, true),
    ] {
        let mut rows = sampled(&steps, rate, 0.3);
        if is_disturbed {
            disturb(&mut rows, &mut rng);
        }
        let diagnosis = filmed(&rows, Some(gap));
        assert_eq!(diagnosis.display.device, Device::Clock, "{rate}");
        assert_eq!(diagnosis.fewest.unwrap(), "WWWWWWW WWWWWWW WW WWWWWWW WWWWBWW", "{rate}");
        assert_eq!(&diagnosis.strict.unwrap()[31..32], "B", "{rate}");
    }
    let mut countdown = Healthy { kind: Kind::Timer, down: true, ..CLOCK }.rows(2710, 20);
    stick(&mut countdown, 26, '0');
    let diagnosis = filmed(&sampled(&countdown, 25.0, 0.0), Some(40.0));
    assert_eq!((diagnosis.display.device, diagnosis.min_faults), (Device::Timer, Some(1)));
}

#[test]
fn a_gap_that_was_taken_for_a_colon_is_not_proved_dead() {
    for first in ["0000000", "0000110"] {
        let row = |value: u32| format!("{first} 0000000 00 {}", row_of(&value.to_string()));
        assert_eq!(filmed(&[58, 59, 60, 61, 62, 63].map(row), None).min_faults, Some(0));
    }
}

#[test]
fn nor_is_one_beside_a_stray_mark() {
    let row = |value: u32| format!("0000100 0000000 00 {}", row_of(&value.to_string()));
    let steps = [18, 19, 20, 21, 22, 23].map(row);
    for diagnosis in [filmed(&steps, None), filmed(&sampled(&steps, 5.0, 0.0), Some(200.0))] {
        assert!(!diagnosis.strict.unwrap().contains(['B', 'I']));
    }
}
