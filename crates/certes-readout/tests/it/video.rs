//! Simulated video, diagnosed without being told its pace.

use std::time::Duration;

use certes_core::{Budget, Outcome};
use certes_display::{DiagnoseOptions, Diagnosis, diagnose};
use certes_readout::{FramesOptions, read_frames, read_video};
use certes_sim::display::{Level, bit_row, through};
use certes_testkit::rounds;
use certes_vision::{Frame, Picture, Video};
use fastrand::Rng;

use crate::frames::film;

/// Each of `steps` for `repeats` frames of a video, the first of which is half the step before.
pub(crate) fn video(steps: Vec<Picture>, repeats: usize, rate: u32) -> Video {
    Video::new(move || {
        let steps = steps.clone();
        let frame = move |index: usize| {
            let (step, is_changing) =
                (index / repeats, repeats > 4 && index.is_multiple_of(repeats));
            let [now, before] = [step, step.saturating_sub(is_changing.into())]
                .map(|it| steps.get(it).map(Picture::grey));
            let (now, before) = now.zip(before)?;
            let mean = |(&a, &b): (&u8, &u8)| a.midpoint(b);
            let levels =
                (0..now.height()).flat_map(|y| now.row(y).iter().zip(before.row(y)).map(mean));
            let picture = Picture::new(levels.collect(), now.width(), now.height());
            Some(picture.map(|it| Frame::new(Duration::from_secs(index as u64) / rate, it)))
        };
        Ok((0..).map_while(frame))
    })
}

fn diagnosed(video: &Video) -> Option<Diagnosis> {
    let recording = read_video(video, &FramesOptions::new(), &Budget::new()).unwrap();
    Some(diagnose(recording.log()?, &DiagnoseOptions::new(), &Budget::new()).unwrap())
}

#[test]
fn a_video_shows_the_same_fault_at_any_rate() {
    let conditions = "WWWWWWW WWWWWWW WW WWWWWWW WWWWBWW";
    let rows: Vec<_> =
        (33..45).map(|minute| through(&bit_row(&format!("19:{minute}")), conditions)).collect();
    let steps = film(2, Level::Medium, &rows);
    for (repeats, rate) in [(1, 25), (3, 1), (9, 30)] {
        let diagnosis = diagnosed(&video(steps.clone(), repeats, rate)).unwrap();
        assert_eq!(
            (diagnosis.fewest.as_deref(), diagnosis.frame_count),
            (Some(conditions), 12 * repeats)
        );
    }
    let stopped =
        read_video(&video(steps, 3, 1), &FramesOptions::new(), &Budget::new().step_limit(5));
    assert_eq!(stopped.unwrap().outcome, Outcome::Unfinished);
}

/// What a healthy clock, counter or scale shows in six steps, with a cell for every digit.
fn healthy_rows(rng: &mut Rng) -> Vec<String> {
    let (kind, start, swing) = (rng.u8(..6), rng.u32(..1400), rng.u32(..40));
    let text = |step: u32| match (kind, start + step) {
        (0, at) => format!("{:02}:{:02}", at / 60, at % 60),
        (1, at) => format!("{:2}:{:02}", at / 60 % 12 + 1, at % 60),
        (2, at) => format!("{at:4}"),
        (3, _) => format!("{:.1}", f64::from(100 + start / 2) / 10.0),
        (4, _) => format!("{:02}:{:02}", (4000 + start - step) / 60, (4000 + start - step) % 60),
        _ => format!("{:5.1}", f64::from(start + step * step * swing % 97) / 10.0),
    };
    (0..6).map(|step| bit_row(&text(step))).collect()
}

/// The seeds of the healthy recordings that are proved faulty, and how many were diagnosed at all.
fn accused(seeds: std::ops::Range<u64>) -> (Vec<(u64, String)>, usize) {
    let (mut accused, mut solved) = (Vec::new(), 0);
    for seed in seeds {
        let steps = film(
            seed / 2,
            Level::ALL[seed as usize % 3].0,
            &healthy_rows(&mut Rng::with_seed(seed)),
        );
        let diagnosis = if seed % 2 == 0 {
            diagnosed(&video(steps, 5, 30))
        } else {
            let load = |index: usize| Ok(steps[index].clone());
            let recording =
                read_frames(&[""; 6], load, &FramesOptions::new(), &Budget::new()).unwrap();
            recording
                .log()
                .map(|log| diagnose(log, &DiagnoseOptions::new(), &Budget::new()).unwrap())
        };
        let Some(Diagnosis { strict: Some(strict), frames, .. }) = diagnosis else { continue };
        solved += 1;
        accused.extend(
            strict.contains(['B', 'I']).then(|| (seed, format!("{strict} from {}", frames[2]))),
        );
    }
    (accused, solved)
}

#[test]
fn no_healthy_recording_is_proved_faulty() {
    let count = rounds(12).min(2000);
    let (accused, solved) = accused(0..count as u64);
    println!("{solved} of {count} healthy recordings were diagnosed");
    assert!(accused.is_empty() && 4 * solved >= 3 * count, "{solved} solved: {accused:#?}");
}

/// In these the gap between two digits is taken for a clock's colon.
#[test]
fn a_misjudged_layout_accuses_no_one() {
    for seed in [55, 335, 521, 625, 801, 1262] {
        assert_eq!(accused(seed..seed + 1).0, []);
    }
}
