//! Time series from simulated recordings. No sample may be wrong.

use std::time::Duration;

use certes_core::{Budget, Error, Outcome};
use certes_readout::{Chart, Sample, SeriesOptions, read_series};
use certes_sim::display::{Level, bit_row};
use certes_vision::{Frame, Picture};

use crate::frames::{film, retouched};
use crate::video::video;

fn pictures(seed: u64, texts: &[&str]) -> Vec<Picture> {
    film(seed, Level::Easy, &texts.iter().map(|text| bit_row(text)).collect::<Vec<_>>())
}

fn series(
    frames: impl IntoIterator<Item = Picture>,
    gap: u64,
    options: &SeriesOptions,
) -> Vec<Sample> {
    let timed =
        (0..).zip(frames).map(|(at, it)| Ok(Frame::new(Duration::from_millis(gap * at), it)));
    read_series(timed, options, &Budget::new()).map(Result::unwrap).collect()
}

fn texts(samples: &[Sample]) -> Vec<&str> {
    samples.iter().map(|sample| sample.text.as_deref().unwrap_or("")).collect()
}

#[test]
fn a_sample_that_falls_on_a_change_takes_the_new_value() {
    let shown = ["  0.0", "  8.5", " 39.4", "272.9", " 26.0"];
    for seed in 0..2 {
        let frames = video(pictures(seed, &shown), 8, 32).frames().unwrap();
        let options = SeriesOptions::new().every(Duration::from_millis(250));
        let samples: Vec<_> =
            read_series(frames, &options, &Budget::new()).map(Result::unwrap).collect();
        assert_eq!(texts(&samples), shown.map(str::trim), "{samples:?}");
        assert_eq!((samples[3].frame, samples[3].time), (24, 0.75));
    }
}

#[test]
fn flicker_loses_no_digit() {
    let looks = pictures(0, &["328.5", " 28.5", "320.5", "3 8.5"]);
    let order = [0, 0, 0, 1, 0, 0, 2, 0, 3, 0, 0, 1, 1, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0];
    let samples = series(order.map(|it| looks[it].clone()), 33, &SeriesOptions::new());
    let read = texts(&samples);
    assert!(read.iter().all(|text| ["328.5", ""].contains(text)), "{read:?}");
    assert_eq!(read[..16], ["328.5"; 16]);

    let looks = pictures(0, &["328.5", " 28.5", "740.6"]);
    let samples =
        series([0, 0, 0, 0, 1, 2, 2, 2].map(|it| looks[it].clone()), 33, &SeriesOptions::new());
    assert_eq!(texts(&samples)[3..6], ["328.5", "", "740.6"]);
}

#[test]
fn a_value_in_every_frame_is_read_and_a_dark_frame_is_not() {
    let shown = ["2047", "2358", "9664", "    ", "7302", "5590"];
    for gap in [40, 1000] {
        let samples = series(pictures(3, &shown), gap, &SeriesOptions::new());
        assert_eq!(texts(&samples), shown.map(str::trim), "{gap}");
        assert!(samples[3].outcome == Outcome::NotFound && samples[3].reason.is_some());
    }
}

#[test]
fn the_recording_supplies_a_blinking_colon_and_doubts_a_lost_point() {
    let mut rows = ["20:34"; 6].map(bit_row);
    rows[4] = rows[4].replace(" 11 ", " 00 ");
    assert_eq!(
        texts(&series(film(0, Level::Easy, &rows), 500, &SeriesOptions::new())),
        ["20:34"; 6]
    );

    let mut rows = ["26.5"; 6].map(bit_row);
    rows[4] = rows[4].replace("10111111", "10111110");
    let samples = series(film(0, Level::Easy, &rows), 1000, &SeriesOptions::new());
    assert_eq!(texts(&samples), ["26.5", "26.5", "26.5", "26.5", "", "26.5"]);
}

#[test]
fn a_row_that_goes_dark_is_not_answered_for_by_its_neighbour() {
    let shown = ["2345", "2346", "2347", "2348", "    ", "2350"];
    let lower = pictures(2, &["8096"]).remove(0);
    let stack = |upper: Picture| {
        let (width, height) = (upper.grey().width(), upper.grey().height());
        let both = Picture::new(vec![0; 2 * width * height], width, 2 * height).unwrap();
        retouched(&both, |x, y, _| [&upper, &lower][y / height].grey().row(y % height)[x])
    };
    let samples = series(pictures(2, &shown).into_iter().map(stack), 1000, &SeriesOptions::new());
    assert_eq!(texts(&samples), shown.map(str::trim));
}

#[test]
fn samples_come_while_frames_do_and_a_stop_keeps_them() {
    let picture = pictures(0, &["472"]).remove(0);
    let endless = || {
        (0..).map(|at| match at {
            2 => Err(Error::invalid("damaged")),
            _ => Ok(Frame::new(Duration::from_secs(at), picture.clone())),
        })
    };
    let options = SeriesOptions::new().every(Duration::from_millis(500));
    let first: Vec<_> = read_series(endless(), &options, &Budget::new()).take(12).collect();
    assert_eq!(first.iter().filter(|sample| sample.is_err()).count(), 1);
    assert!(first.iter().flatten().zip(0..).all(|(it, n)| it.time == f64::from(n) / 2.0));

    let budget = Budget::new().step_limit(60);
    let stopped: Vec<_> =
        read_series(endless(), &SeriesOptions::new(), &budget).flatten().collect();
    let (last, read) = stopped.split_last().unwrap();
    assert_eq!(last.outcome, Outcome::Unfinished);
    assert!(!read.is_empty() && texts(read).iter().all(|&text| text == "472"));
}

#[test]
fn a_long_chart_is_small_and_keeps_its_spike() {
    let mut sample = series(pictures(0, &["472"]), 1000, &SeriesOptions::new()).remove(0);
    let mut chart = Chart::new();
    for second in 0..200_000 {
        let text = if second == 77_777 { "900" } else { "10.5" };
        (sample.time, sample.text) = (f64::from(second), (second != 5).then(|| text.into()));
        chart.add(&sample);
    }
    let svg = chart.to_svg();
    assert!(svg.len() < 100_000 && svg.contains(">800<") && svg.contains("199999 of 200000"));
    assert!(!Chart::new().to_svg().contains("NaN"));
}
