//! Recordings, against the truth of the simulator that made them.

use certes_core::{Budget, Outcome, Result};
use certes_readout::{Crop, FramesOptions, Recording, read_frames};
use certes_sim::camera::Shot;
use certes_sim::display::{Clock, Level, bit_row, record, through};
use certes_testkit::{cases, rounds};
use certes_vision::Picture;

pub(crate) fn decode(shot: &Shot) -> Picture {
    Picture::from_bytes(&shot.bytes).unwrap()
}

pub(crate) fn film(seed: u64, level: Level, rows: &[String]) -> Vec<Picture> {
    record(seed, level, rows).iter().map(decode).collect()
}

fn try_read(frames: &[Picture], options: &FramesOptions, budget: &Budget) -> Result<Recording> {
    let names: Vec<String> = (0..frames.len()).map(|index| format!("{index}.jpg")).collect();
    read_frames(&names, |index| Ok(frames[index].clone()), options, budget)
}

pub(crate) fn read(frames: &[Picture]) -> Recording {
    try_read(frames, &FramesOptions::new(), &Budget::new()).unwrap()
}

fn rows(recording: &Recording) -> Vec<String> {
    recording.log().unwrap_or_else(|| panic!("{:?}", recording.reason)).rows().collect()
}

/// Checks that nothing was misread, and counts what was left unseen.
fn unseen(read: &[String], truth: &[String], case: &str) -> usize {
    let (read, truth) = (read.join("\n"), truth.join("\n"));
    let agrees = |(read, truth)| read == truth || read == '?';
    assert!(
        read.len() == truth.len() && read.chars().zip(truth.chars()).all(agrees),
        "{case}:\n{read}\nfor\n{truth}"
    );
    read.matches('?').count()
}

/// A picture with `change(x, y, level)` in place of each pixel.
pub(crate) fn retouched(picture: &Picture, change: impl Fn(usize, usize, u8) -> u8) -> Picture {
    let (grey, change) = (picture.grey(), &change);
    let row = |y: usize| grey.row(y).iter().enumerate().map(move |(x, &level)| change(x, y, level));
    Picture::new((0..grey.height()).flat_map(row).collect(), grey.width(), grey.height()).unwrap()
}

fn healthy_clock() -> Vec<String> {
    (55..67).map(|minute| bit_row(&format!("{}:{:02}", 19 + minute / 60, minute % 60))).collect()
}

#[test]
fn simulated_clocks_are_never_misread() {
    for ((level, name), most_unseen) in Level::ALL.into_iter().zip([0.001, 0.005, 0.02]) {
        let (seeds, mut total) = (rounds(6).min(200), 0);
        for seed in 0..seeds as u64 {
            let truth = Clock::random(seed).rows();
            total +=
                unseen(&rows(&read(&film(seed, level, &truth))), &truth, &format!("{name} {seed}"));
        }
        assert!(total as f64 <= most_unseen * (600 * seeds) as f64, "{name}: {total} unseen");
    }
}

#[test]
fn a_dead_digit_does_not_shift_the_others() {
    for (seed, group) in [0, 1, 3, 4].into_iter().enumerate() {
        let mut conditions = ["WWWWWWW", "WWWWWWW", "WW", "WWWWWWW", "WWWWWWW"];
        conditions[group] = "BBBBBBB";
        let truth: Vec<_> =
            healthy_clock().iter().map(|row| through(row, &conditions.join(" "))).collect();
        assert_eq!(rows(&read(&film(seed as u64, Level::Easy, &truth))), truth);
    }
}

#[test]
fn other_layouts_are_recognised() {
    let texts: [fn(u32) -> String; 5] = [
        |step| format!("12:34:{}", 45 + step),
        |step| format!("{}", 23_995 + step),
        |step| format!("{}", (3 + step) % 10),
        |step| format!("{:.1}", f64::from(595 + step) / 10.0),
        |step| format!("{}", 902_345_678_995 + u64::from(step)),
    ];
    for (seed, text) in texts.into_iter().enumerate() {
        let truth: Vec<_> = (0..12).map(|step| bit_row(&text(step))).collect();
        assert_eq!(rows(&read(&film(seed as u64, Level::Medium, &truth))), truth, "{}", text(0));
    }
}

#[test]
fn a_given_layout_supplies_a_digit_that_never_lights() {
    let truth: Vec<_> = (95..107).map(|value| bit_row(&format!("{value:4}"))).collect();
    let options = FramesOptions::new().layout("8888".parse().unwrap());
    let recording = try_read(&film(1, Level::Easy, &truth), &options, &Budget::new()).unwrap();
    assert_eq!(rows(&recording), truth);
}

#[test]
fn a_covered_segment_is_unseen() {
    for (seed, shade) in [(0, 150), (1, 40)] {
        let truth = healthy_clock();
        let mut frames = film(seed, Level::Medium, &truth);
        frames[3] = retouched(
            &frames[3],
            |x, _, level| if (150..230).contains(&x) { shade } else { level },
        );
        let read = rows(&read(&frames));
        assert!(unseen(&read, &truth, "covered") >= 7);
        assert_eq!(read[4..], truth[4..]);
    }
}

#[test]
fn a_black_frame_is_unseen_and_a_knocked_camera_is_followed() {
    for seed in 0..4 {
        let truth = healthy_clock();
        let mut frames = film(seed, Level::Medium, &truth);
        frames[3] = retouched(&frames[3], |_, _, _| 0);
        for frame in &mut frames[8..] {
            let grey = frame.grey();
            *frame =
                retouched(frame, |x, y, _| grey.row(y.saturating_sub(4))[x.saturating_sub(12)]);
        }
        assert!((30..40).contains(&unseen(&rows(&read(&frames)), &truth, "knocked")), "{seed}");
    }
}

/// In these simulated recordings the first digit's place is hard to fix, with a dead digit or a
/// bezel beside it.
#[test]
fn a_probe_that_misses_its_segment_sees_nothing() {
    for name in ["perspective", "bezel"] {
        let folder = certes_testkit::root().join("crates/certes-readout/tests/fixtures").join(name);
        let load = |index| std::fs::read(folder.join(format!("0{index}.jpg"))).unwrap();
        let frames: Vec<_> =
            (0..4).map(|index| Picture::from_bytes(&load(index)).unwrap()).collect();
        let truth = std::fs::read_to_string(folder.join("truth.txt")).unwrap();
        let truth: Vec<String> = truth.lines().map(str::to_owned).collect();
        assert!(unseen(&rows(&read(&frames)), &truth, name) < 30, "{name}");
    }
}

#[test]
fn a_still_picture_needs_whole_digits() {
    for name in ["labels.jpg", "blurred.png"] {
        let bytes = std::fs::read(certes_testkit::root().join("examples/barcode").join(name));
        let picture = Picture::from_bytes(&bytes.unwrap()).unwrap();
        assert_eq!(read(&[picture.clone(), picture]).outcome, Outcome::NotFound, "{name}");
    }
    let stopped = vec![bit_row("19:57"); 3];
    assert_eq!(rows(&read(&film(0, Level::Medium, &stopped))), stopped);
}

#[test]
fn a_crop_chooses_between_two_displays() {
    let truths = [healthy_clock(), Clock::random(3).rows()[..12].to_vec()];
    let [upper, lower] = truths.each_ref().map(|truth| film(2, Level::Easy, truth));
    let (width, height) = (upper[0].grey().width(), upper[0].grey().height());
    let stack = |pair: (&Picture, &Picture)| {
        let rows = [pair.0, pair.1].map(|picture| (0..height).flat_map(|y| picture.grey().row(y)));
        Picture::new(rows.into_iter().flatten().copied().collect(), width, 2 * height).unwrap()
    };
    let frames: Vec<_> = upper.iter().zip(&lower).map(stack).collect();
    for (index, truth) in truths.iter().enumerate() {
        let options = FramesOptions::new().crop(Crop::new(0, index * height, width, height));
        assert_eq!(&rows(&try_read(&frames, &options, &Budget::new()).unwrap()), truth);
    }
}

#[test]
fn frames_of_any_size_without_a_display_are_not_found() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (width, height) in [(1, 1), (1, 300), (300, 1), (13, 13), (17, 90), (160, 120)] {
        for spread in [0, 255] {
            let noise = |_| {
                Picture::new(
                    (0..width * height).map(|_| rng.u8(..=spread)).collect(),
                    width,
                    height,
                )
                .unwrap()
            };
            let recording = read(&(0..4).map(noise).collect::<Vec<_>>());
            assert_eq!(recording.outcome, Outcome::NotFound, "{width}x{height}");
            assert!(Picture::from_bytes(&recording.to_png()).is_ok());
        }
    }
}

#[test]
fn a_frame_of_another_size_is_named() {
    let mut frames = film(0, Level::Easy, &healthy_clock()[..4]);
    frames[3] = Picture::new(vec![0; 6], 3, 2).unwrap();
    let error = try_read(&frames, &FramesOptions::new(), &Budget::new()).unwrap_err();
    assert!(error.message().starts_with("3.jpg is 3x2 pixels, but 0.jpg is"), "{error}");
}

#[test]
fn a_stopped_reading_gives_only_true_frames() {
    let truth = healthy_clock();
    let frames = film(4, Level::Medium, &truth);
    let mut partial = 0;
    for steps in (0..24).step_by(3) {
        let recording =
            try_read(&frames, &FramesOptions::new(), &Budget::new().step_limit(steps)).unwrap();
        assert_eq!(recording.outcome, Outcome::Unfinished);
        if let Some(log) = recording.log() {
            unseen(&rows(&recording), &truth[..log.len()], "stopped");
            partial += 1;
        }
    }
    assert!(partial > 0);
}

#[test]
fn the_reference_recordings_are_read_in_full() {
    let Some(cases) = cases("display") else { return };
    for folder in cases.join("frames").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let load = |name: &str| std::fs::read(folder.join(name)).unwrap();
        let truth: serde_json::Value = serde_json::from_slice(&load("truth.json")).unwrap();
        let field = |name| {
            truth["frames"]
                .as_array()
                .unwrap()
                .iter()
                .map(move |frame| frame[name].as_str().unwrap())
        };
        let frames: Vec<_> =
            field("file").map(|name| Picture::from_bytes(&load(name)).unwrap()).collect();
        assert_eq!(rows(&read(&frames)), field("lit").collect::<Vec<_>>(), "{}", folder.display());
    }
}
