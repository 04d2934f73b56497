//! Lists of widths, against a reference that follows the contest's wording step by step.

use certes_barcode::{Checks, DecodeOptions, Decoding, Scan, Scans, Symbology, Verdict, decode};
use certes_core::{ErrorKind, Outcome};
use certes_testkit::{cases, rounds, variants};
use fastrand::Rng;

use crate::{label, random_text};

/// Code 11's characters by weight, and then start/stop.
const TABLE: [u8; 12] = [1, 17, 9, 24, 5, 20, 12, 3, 18, 16, 4, 6];

fn weigh(values: &[usize], cycle: usize) -> usize {
    let n = values.len();
    (1..=n).map(|i| ((n - i) % cycle + 1) * values[i - 1]).sum::<usize>() % 11
}

fn reference(widths: &[u32]) -> String {
    let wide: Vec<bool> = widths.iter().map(|&width| 2 * width >= 3 * widths[0]).collect();
    let doubled =
        || widths.iter().zip(&wide).map(|(&width, &wide)| if wide { width } else { 2 * width });
    let spell = |wide: &[bool]| -> Option<Vec<usize>> {
        let character = |six: &[bool]| {
            let bits = six[..5].iter().fold(0, |bits, &wide| 2 * bits + u8::from(wide));
            TABLE.iter().position(|&own| own == bits).filter(|_| six.get(5) != Some(&true))
        };
        match &wide.chunks(6).map(character).collect::<Option<Vec<_>>>()?[..] {
            [11, body @ .., 11] if !body.contains(&11) => Some(body.to_vec()),
            _ => None,
        }
    };
    if widths.len() % 6 != 5
        || widths.len() < 29
        || 19 * doubled().max().unwrap() > 21 * doubled().min().unwrap()
    {
        return "bad code".into();
    }
    let backwards: Vec<bool> = wide.iter().rev().copied().collect();
    let Some(body) = spell(&wide).or(spell(&backwards)) else { return "bad code".into() };
    let n = body.len() - 2;
    match (weigh(&body[..n], 10) == body[n], weigh(&body[..=n], 9) == body[n + 1]) {
        (false, _) => "bad C".into(),
        (_, false) => "bad K".into(),
        _ => body[..n].iter().map(|&value| char::from(b"0123456789-"[value])).collect(),
    }
}

/// A scan that is often good and otherwise has some one thing wrong with it.
fn random_scan(rng: &mut Rng) -> Vec<u32> {
    let mut values: Vec<usize> = (0..rng.usize(0..14)).map(|_| rng.usize(..11)).collect();
    values.push(weigh(&values, 10));
    values.push(weigh(&values, 9));
    let mut values = [&[11], &values[..], &[11]].concat();
    if rng.u8(..3) == 0 {
        let place = rng.usize(..values.len());
        values[place] = rng.usize(..12);
    }
    let bits =
        values.iter().flat_map(|&value| (0..6).rev().map(move |bit| TABLE[value] << 1 >> bit & 1));
    let (module, error) = (1.0 + 90.0 * rng.f32(), 0.055 * rng.f32());
    let measure = |bit: u8| {
        (module * f32::from(bit + 1) * (1.0 + error * (2.0 * rng.f32() - 1.0))).round() as u32
    };
    let mut widths: Vec<u32> = bits.map(measure).collect();
    widths.pop();
    let place = rng.usize(..widths.len());
    match rng.u8(..12) {
        0 => widths[place] *= 2,
        1 => widths[place] = rng.u32(1..=200),
        2 => widths.truncate(place + 1),
        _ => {}
    }
    if rng.bool() {
        widths.reverse();
    }
    widths
}

fn decoded(widths: impl IntoIterator<Item = Option<u32>>, options: &DecodeOptions) -> Decoding {
    decode(&Scan::new(widths).unwrap(), options).unwrap()
}

fn strictly(widths: &[u32]) -> Decoding {
    decoded(widths.iter().copied().map(Some), &DecodeOptions::new())
}

fn sample() -> Vec<u32> {
    label("123-45", Symbology::Code11, Checks::Auto)
        .widths()
        .iter()
        .map(|width| 20 * width)
        .collect()
}

fn answers(file: &[u8]) -> Vec<String> {
    let answer = |scan: Scan| decode(&scan, &DecodeOptions::new()).unwrap().to_string();
    Scans::new(file).map(|scan| scan.map_or_else(|error| error.to_string(), answer)).collect()
}

fn file_of(widths: &[u32]) -> String {
    let lines = widths
        .chunks(20)
        .map(|line| line.iter().map(u32::to_string).collect::<Vec<_>>().join(" ") + "\n");
    format!("{}\n{}", widths.len(), lines.collect::<String>())
}

#[test]
fn verdicts_match_the_reference() {
    let mut seen = Vec::new();
    for seed in 0..rounds(20_000) {
        let widths = random_scan(&mut Rng::with_seed(seed as u64));
        let found = strictly(&widths);
        assert_eq!(found.to_string(), format!("Case 1: {}", reference(&widths)), "{widths:?}");
        assert_eq!(found.fault.is_some(), found.verdict != Verdict::Ok);
        if !seen.contains(&found.verdict) {
            seen.push(found.verdict);
        }
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn unmeasured_regions_match_trying_every_width() {
    for seed in 0..rounds(3_000) {
        let rng = &mut Rng::with_seed(seed as u64);
        let text = random_text(rng, Symbology::Code11, 1 + seed % 6);
        let mut widths = label(&text, Symbology::Code11, Checks::Auto).widths().to_vec();
        let (spoilt, first) = (rng.usize(..widths.len()), rng.usize(..widths.len() - 12));
        widths[spoilt] = if seed % 4 == 0 { 4 } else { widths[spoilt] };
        let mut hidden: Vec<usize> =
            (0..rng.usize(1..6)).map(|_| first + rng.usize(..13)).collect();
        hidden.sort();
        hidden.dedup();
        let scan: Vec<_> =
            (0..widths.len()).map(|i| (!hidden.contains(&i)).then_some(widths[i])).collect();

        let mut possible = Vec::new();
        for choice in 0..1 << hidden.len() {
            hidden.iter().enumerate().for_each(|(bit, &i)| widths[i] = 2 << (choice >> bit & 1));
            possible.extend(Some(reference(&widths)).filter(|answer| !answer.starts_with("bad")));
        }
        let found = decoded(scan, &DecodeOptions::new());
        assert_eq!(
            found.text.as_ref(),
            possible.first().filter(|_| possible.len() == 1),
            "seed {seed}"
        );
        assert_eq!(found.verdict == Verdict::Ambiguous, possible.len() > 1, "seed {seed}");
    }
}

#[test]
fn the_range_given_for_a_bad_width_is_exactly_the_one_that_mends_it() {
    let mut widths = sample();
    (widths[3], widths[8]) = (82, 47);
    let fault = strictly(&widths).fault.unwrap();
    assert_eq!((fault.regions, fault.needed), (Some([8, 8]), Some([37.1, 44.21])));
    for width in 30..50 {
        widths[8] = width;
        assert_eq!(strictly(&widths).verdict == Verdict::Ok, (38..=44).contains(&width));
    }
}

#[test]
fn a_bad_check_names_the_character_expected_and_its_regions() {
    let widths = label("123-4553", Symbology::Code11, Checks::Count(0)).widths().to_vec();
    let found = strictly(&widths);
    let fault = found.fault.unwrap();
    assert_eq!(
        (found.verdict, fault.expected, fault.regions),
        (Verdict::BadK, Some('2'), Some([48, 53]))
    );
}

#[test]
fn a_wide_tolerance_reads_every_symbology_or_calls_it_ambiguous() {
    let mut read = 0;
    for seed in 0..500 {
        let (rng, symbology) = (&mut Rng::with_seed(seed), Symbology::ALL[seed as usize % 5]);
        let label = label(&random_text(rng, symbology, 5), symbology, Checks::Auto);
        let mut measure =
            |&width: &u32| Some(if width == 2 { 100 } else { 250 } * rng.u32(76..=124) / 100);
        let widths: Vec<_> = label.widths().iter().rev().map(&mut measure).collect();
        let found =
            decoded(widths, &DecodeOptions::new().symbology(symbology).ratio(2.5).tolerance(25.0));
        match found.verdict {
            Verdict::Ok => {
                assert_eq!((found.encoded, found.reversed), (Some(label.message.encoded), true))
            }
            verdict => assert_eq!(verdict, Verdict::Ambiguous),
        }
        read += usize::from(found.verdict == Verdict::Ok);
    }
    assert!(read > 490);
}

#[test]
fn a_scan_with_little_measured_is_ambiguous() {
    let widths = label(&"1".repeat(200), Symbology::Code11, Checks::Auto).widths().to_vec();
    for period in [1, 2, 4] {
        let scan = widths.iter().enumerate().map(|(i, &width)| (i % period != 0).then_some(width));
        assert_eq!(decoded(scan, &DecodeOptions::new()).outcome, Outcome::NotFound);
    }
}

#[test]
fn the_reference_files_are_answered_exactly() {
    let Some(folder) = cases("barcode") else { return };
    for name in ["sample", "widths"] {
        let read =
            |ending| std::fs::read_to_string(folder.join(name).with_extension(ending)).unwrap();
        assert_eq!(answers(read("in").as_bytes()), read("out").lines().collect::<Vec<_>>());
    }
}

#[test]
fn files_read_alike_however_they_are_saved_or_wrapped() {
    let text = format!("{0}{0}0\n", file_of(&sample()));
    let layouts = [
        ("one line", text.replace('\n', " ").into()),
        ("one column", text.replace(' ', "\n").into()),
    ];
    for (name, bytes) in variants(&text).into_iter().chain(layouts) {
        assert_eq!(answers(&bytes), ["Case 1: 123-45", "Case 2: 123-45"], "{name}");
    }
}

#[test]
fn a_bad_scan_does_not_lose_the_others() {
    let good = file_of(&sample());
    let text =
        [&good.replacen("80", "8O", 1), &good, &good.replacen("59", "x", 1), &good, "5\n1 2"]
            .concat();
    let expected = [
        "line 2, column 7: expected a width (a whole number from 1, or `?`), found `8O`",
        "Case 2: 123-45",
        "line 9, column 1: expected the number of regions, found `x`",
        "Case 4: 123-45",
        "line 18, column 4: expected 5 widths, but the input ends after 2 (each scan begins with its number of regions)",
    ];
    assert_eq!(answers(text.as_bytes()), expected);
}

#[test]
fn a_scan_that_is_short_of_widths_does_not_swallow_the_next() {
    let good = file_of(&sample());
    for left in 47..59 {
        let short = file_of(&sample()[..left]).replacen(&left.to_string(), "59", 1);
        let refusal =
            format!("line 1, column 1: expected 59 widths, found {left} before the next count");
        let found = answers(format!("{short}{good}{good}0\n").as_bytes());
        assert_eq!(found, [&refusal, "Case 2: 123-45", "Case 3: 123-45"]);
    }
}

#[test]
fn a_scan_with_widths_to_spare_does_not_derail_the_next() {
    let good = file_of(&sample());
    for count in 50..59 {
        let long = good.replacen("59", &count.to_string(), 1);
        let refusal =
            format!("line 1, column 1: expected {count} widths, found 59 before the next count");
        let found = answers(format!("{long}{good}{good}0\n").as_bytes());
        assert_eq!(found, [&refusal, "Case 2: 123-45", "Case 3: 123-45"]);
        assert_eq!(answers(format!("{long}0").as_bytes()), [refusal]);
    }
    let shared_line = format!("{} 3 10 20 10\n0\n", good.trim_end());
    assert_eq!(answers(shared_line.as_bytes()), ["Case 1: 123-45", "Case 2: bad code"]);
}

#[test]
fn a_scan_that_ends_on_a_lone_width_is_not_blamed_for_the_next() {
    let text = file_of(&sample());
    let (most, last) = text.rsplit_once(' ').unwrap();
    let found = answers(format!("{most}\n{last}59\n0\n").as_bytes());
    assert_eq!(found[0], "Case 1: 123-45");
    assert!(found[1].starts_with("line 7, column 1: expected a width"), "{found:?}");
}

#[test]
fn a_file_broken_into_lines_at_random_is_never_refused() {
    for seed in 0..rounds(3000) {
        let rng = &mut Rng::with_seed(seed as u64);
        let (odd, rarity) =
            (sample().iter().map(|width| width + 1).collect::<Vec<_>>(), rng.u8(2..20));
        let mut gap = || if rng.u8(..rarity) == 0 { '\n' } else { ' ' };
        let text = file_of(&odd).repeat(3);
        let text: String = text.split_whitespace().map(|word| format!("{word}{}", gap())).collect();
        assert_eq!(answers(text.as_bytes()).last().unwrap(), "Case 3: 123-45", "{text}");
    }
}

#[test]
fn a_lone_width_between_lines_of_one_length_is_no_count() {
    let odd: Vec<_> = sample().iter().map(|width| width + 1).collect();
    let text = file_of(&odd).repeat(3);
    let mut words = text.split_whitespace();
    let mut line = |length| words.by_ref().take(length).collect::<Vec<_>>().join(" ") + "\n";
    let text = [1, 33, 24, 1, 33, 10, 3, 75].map(&mut line).concat();
    assert_eq!(answers(text.as_bytes()), [1, 2, 3].map(|case| format!("Case {case}: 123-45")));
}

#[test]
fn a_width_of_zero_or_past_the_largest_is_refused() {
    for width in ["0", "00", "4294967296", "4294967336", "-40", "4.0"] {
        let found = answers(format!("3\n40 {width} 40\n").as_bytes());
        assert!(found[0].starts_with("line 2, column 4: expected a width"), "{found:?}");
    }
}

#[test]
fn sizes_and_options_past_their_limits_are_refused() {
    let error = Scans::new(&b"4000000000\n1 2 3"[..]).next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_eq!(Scan::new(std::iter::repeat(Some(1))).unwrap_err().kind(), ErrorKind::Limit);
    let options = DecodeOptions::new;
    let itf = options().symbology(Symbology::Itf);
    for bad in [options().ratio(f64::NAN), options().tolerance(-1.0), itf.checks(Checks::Count(2))]
    {
        assert!(bad.validate().is_err());
    }
    let huge = sample().into_iter().map(|width| Some(u32::MAX / 80 * width));
    assert_eq!(decoded(huge, &options().ratio(2.0).tolerance(50.0)).case, 1);
}
