//! Logs as people write them.

use certes_core::text::decode;
use certes_core::{Budget, ErrorKind};
use certes_display::{Action, Device, DiagnoseOptions, Layout, Log, Sight, diagnose};
use certes_testkit::{root, variants};
use fastrand::Rng;

use crate::healthy::{CLOCK, Healthy, Kind, diagnosed, diagnosed_text, options, stick};

/// 12:58 to 13:09 with a dead segment.
fn faulty_clock() -> Vec<String> {
    let mut rows = CLOCK.rows(778, 12);
    stick(&mut rows, 26, '0');
    rows
}

type Writer<'a> = &'a dyn Fn(usize, &str) -> String;

/// Checks that each way to write the frames of [`faulty_clock`] gives its letters.
pub(crate) fn assert_same(writers: &[Writer<'_>]) {
    let rows = faulty_clock();
    let expected = diagnosed(&rows, &DiagnoseOptions::new());
    for write in writers {
        let lines: Vec<String> = rows.iter().enumerate().map(|(n, row)| write(n, row)).collect();
        let found = diagnosed(&lines, &DiagnoseOptions::new());
        assert_eq!(
            (found.strict, found.starts),
            (expected.strict.clone(), expected.starts.clone()),
            "{}",
            lines[0]
        );
    }
}

/// The four digits of a clock's row, with `a` in bit 0 or, if `reversed`, in bit 6.
pub(crate) fn bytes(row: &str, reversed: bool) -> Vec<u8> {
    let digits = row.split(' ').filter(|group| group.len() == 7);
    let bytes = digits.map(|group| u8::from_str_radix(group, 2).unwrap());
    bytes.map(|byte| if reversed { byte } else { byte.reverse_bits() >> 1 }).collect()
}

#[test]
fn bit_rows_may_be_punctuated_and_stamped() {
    assert_same(&[
        &|_, row| row.replace(' ', ""),
        &|_, row| row.replace(' ', ",") + " # a remark",
        &|n, row| format!("{}\t{row}", n + 95),
        &|n, row| format!("{}: {row}", n + 1),
        &|n, row| format!("{}s {row}", 60 * n),
        &|n, row| format!("{},{row}", 1_700_000_000 + 60 * n),
        &|n, row| format!("[{}.5] {row}", 60 * n),
        &|n, row| format!("{:02}:{:02} {row}", (1435 + n) / 60 % 24, (1435 + n) % 60),
        &|n, row| format!("08:{n:02}:30.250 -> {row}"),
        &|n, row| format!("2024-05-17 10:{n:02}:07 {row}"),
        &|n, row| format!("2024/05/17 10:{n:02}:07,123 {row}"),
        &|n, row| match n {
            0 => format!("11:59 AM {row}"),
            _ => format!("12:{:02} pm {row}", n - 1),
        },
        &|n, row| {
            format!("{}10:{n:02},{row}", if n == 0 { "time,h1,h2,colon,m1,m2\n" } else { "" })
        },
        &|n, row| match n {
            0 => format!("2024-02-29T23:59:00Z {row}"),
            _ => format!("2024-03-01T01:{:02}:00+01:00 {row}", n - 1),
        },
    ]);
}

#[test]
fn bytes_of_every_driver_are_recognised() {
    let module = |row: &str, reversed| {
        let mut bytes = bytes(row, reversed);
        bytes[1] |= 0x80;
        bytes
    };
    let board = |row: &str| [&bytes(row, false)[..2], &[0x02], &bytes(row, false)[2..]].concat();
    let each = |bytes: Vec<u8>, write: &dyn Fn(usize, u8) -> String| {
        bytes.into_iter().enumerate().map(|(at, byte)| write(at, byte)).collect::<String>()
    };
    assert_same(&[
        &|_, row| each(module(row, false), &|_, byte| format!("{byte:02X} ")),
        &|_, row| each(module(row, false), &|_, byte| format!("{byte:x} ")),
        &|_, row| each(module(row, false), &|_, byte| format!("{byte:02x}")),
        &|_, row| each(module(row, false), &|_, byte| format!("{:#04x}, ", !byte)),
        &|_, row| each(module(row, false), &|_, byte| format!("{byte:#010b} ")),
        &|n, row| format!("{n} {}", each(module(row, false), &|_, byte| format!("{byte:02X} "))),
        &|_, row| each(module(row, true), &|_, byte| format!("{byte:02X} ")),
        &|_, row| each(module(row, true), &|_, byte| format!("{:02X} ", !byte)),
        &|_, row| each(module(row, true), &|at, byte| format!("0{}{byte:02X} ", at + 1)),
        &|_, row| each(board(row), &|_, byte| format!("{byte:02X} ")),
        &|_, row| each(board(row), &|_, byte| format!("{byte:02X} 00 ")),
        &|_, row| each(board(row), &|_, byte| format!("{byte:04X} ")),
    ]);
}

#[test]
fn a_max7219_need_not_carry_the_colon_or_be_wired_from_the_left() {
    let written = |arrange: fn(&mut [u8])| {
        let row = |row: &String| {
            let mut bytes = bytes(row, true);
            arrange(&mut bytes);
            bytes.iter().map(|byte| format!("{byte:02X} ")).collect::<String>()
        };
        diagnosed(&CLOCK.rows(778, 12).iter().map(row).collect::<Vec<_>>(), &DiagnoseOptions::new())
    };
    let straight = written(|_| ());
    assert_eq!((straight.min_faults, &straight.strict.unwrap()[16..18]), (Some(0), "??"));
    let cause = &written(<[u8]>::reverse).causes[0];
    assert!(cause.sentence.contains("--digit-order 3,2,1,0"), "{cause:?}");
}

#[test]
fn a_dead_display_is_not_taken_for_an_inverted_one() {
    let diagnosis = diagnosed_text(&"00 00 00 00\n".repeat(3), &DiagnoseOptions::new());
    assert_eq!(diagnosis.strict.unwrap(), "?B????? ??????? BB ??????? BBBB??B");
}

#[test]
fn points_are_judged_only_when_they_are_declared() {
    let log = "06 DB 4F\n06 DB 66\n06 DB 6D";
    let free = diagnosed_text(log, &DiagnoseOptions::new());
    assert_eq!((free.min_faults, free.now.unwrap().fewest.as_str()), (Some(0), "12.5"));
    let declared = diagnosed_text(log, &options(&[("points", "0")]));
    assert_eq!(declared.strict.unwrap(), "???????B ???????I WW?W?W??");
}

#[test]
fn the_dots_of_a_blinking_colon_go_together() {
    let colon = |dots: [&str; 2]| {
        let rows = CLOCK.rows(0, 2).into_iter().zip(dots);
        let rows: Vec<_> =
            rows.map(|(row, dots)| row.replace(" 11 ", &format!(" {dots} "))).collect();
        let diagnosis = diagnosed(&rows, &options(&[("colon", "blinking")]));
        diagnosis
            .strict
            .zip(diagnosis.fewest)
            .map(|(s, f)| format!("{} {}", &s[16..18], &f[16..18]))
    };
    assert_eq!(colon(["11", "00"]).unwrap(), "WW WW");
    assert_eq!(colon(["10", "00"]).unwrap(), "WB WB");
    assert_eq!(colon(["11", "01"]).unwrap(), "WI WI");
    assert_eq!(colon(["00", "00"]).unwrap(), "?? WW");
    assert_eq!(colon(["10", "10"]).unwrap(), "?? ??");
    assert_eq!(colon(["10", "01"]), None);
}

#[test]
fn patterns_may_be_text_or_bits() {
    let beside = "1111111 0111111 = 88\n0000001 0000001 = -_";
    let diagnosis = diagnosed_text(beside, &DiagnoseOptions::new());
    assert_eq!(diagnosis.display.device, Device::Pattern);
    assert_eq!(diagnosis.strict.as_deref(), Some("WWWWWW? BWWWWWI"));
    let listed = options(&[("pattern", "88, 0000001 0000000")]);
    assert_eq!(
        diagnosed_text("1111111 0111111\n0000001 0000001", &listed).strict,
        diagnosis.strict
    );
}

#[test]
fn frames_given_one_by_one_prove_nothing_that_rests_on_the_leading_zero() {
    let diagnosed = |rows: &[String], options: DiagnoseOptions| {
        let mut log = Log::new(Layout::clock());
        for row in rows {
            let sight = |bit| if bit == '1' { Sight::Lit } else { Sight::Dark };
            log.push(&row.replace(' ', "").chars().map(sight).collect::<Vec<_>>()).unwrap();
        }
        diagnose(&log, &options, &Budget::new()).unwrap()
    };
    let rows = Healthy { blank: true, ..CLOCK }.rows(130, 100);
    let blank = diagnosed(&rows, DiagnoseOptions::new());
    assert_eq!(
        (blank.min_faults, blank.display.leading_zero, blank.frames),
        (Some(0), false, rows)
    );

    let mut rows = CLOCK.rows(130, 100);
    stick(&mut rows, 1, '0');
    let told = diagnosed(&rows, DiagnoseOptions::new().leading_zero(true));
    assert!(told.strict.unwrap().starts_with("?B????? "));
    let open = diagnosed(&rows, DiagnoseOptions::new());
    assert!(open.strict.unwrap().starts_with("??????? ") && open.fewest == told.fewest);
    assert_eq!(
        (&open.checks[0].action, &open.checks[0].segments),
        (&Action::StateLeadingZero, &vec![1])
    );
}

#[test]
fn a_count_that_looks_like_bits_is_still_a_count() {
    let log = Log::parse(&format!("1000000\n{}", "1111110\n".repeat(1_000_000))).unwrap();
    assert_eq!(log.len(), 1_000_000);
    assert_eq!(Log::parse("1000000\n1111110\n").unwrap().len(), 2);
    assert!(Log::parse(&format!("1000000\n{}\n", CLOCK.row(0))).is_err());
}

#[test]
fn counts_past_two_to_the_53_are_strings() {
    let counter = Healthy { kind: Kind::Counter(18), ..CLOCK };
    let diagnosis = diagnosed(&counter.rows(5, 3), &DiagnoseOptions::new());
    assert_eq!(serde_json::json!(diagnosis)["start_count"], "100000000000000000");
    assert_eq!((diagnosis.starts.len(), diagnosis.fewest_starts), (100, vec![counter.text(5)]));
}

#[test]
fn slips_are_pointed_at() {
    let slips = [
        ("", 1, 1, "found none"),
        ("3\n1111110\n0110000", 1, 1, "says 3 frames, but the log has 2"),
        ("1111110 0110000\n1111110 01x0000", 2, 11, "found `x`"),
        ("1111110 0110000\n1111110 011000", 2, 9, "expected 7 bits"),
        ("011000 0110000\n0110000 0110000\n0110000 0110000", 1, 1, "7 bits for a digit"),
        ("1111110 0110000\n1111110", 2, 8, "expected 2 groups"),
        ("3F 06\n3F 06 5B", 2, 1, "expected 2 bytes"),
        ("3F 0G", 1, 4, "found `0G`"),
        ("5 1111110\n4 0110000", 2, 1, "stamped earlier"),
        ("12:00 1111110\n12:61 0110000", 2, 1, "a time stamp"),
        ("1111110 = 0\n0110000", 2, 8, "every frame names its pattern"),
        ("1111110 = 12", 1, 11, "does not fit"),
        (".XX...XX.....XX...XX.", 1, 22, "expected 7 rows"),
        (".X....XX.....XX...XX.", 1, 3, "halves"),
    ];
    for (text, line, column, words) in slips {
        let error = Log::parse(text).unwrap_err();
        assert_eq!((error.line(), error.column()), (Some(line), Some(column)), "{error}");
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn sizes_are_limited() {
    for text in ["99999999999999999999999\n1111110 0110000".into(), "1111110 ".repeat(19)] {
        assert_eq!(Log::parse(&text).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn blank_digits_may_change_only_so_often() {
    let mut log = Log::new("8".repeat(18).parse().unwrap());
    (0..200_000)
        .for_each(|frame| log.push_at(frame * 4_000_000_000_000, &[Sight::Dark; 126]).unwrap());
    let blank = DiagnoseOptions::new().leading_zero(false);
    assert_eq!(diagnose(&log, &blank, &Budget::new()).unwrap_err().kind(), ErrorKind::Limit);
}

fn examples() -> Vec<String> {
    texts_in("examples/display")
}

fn texts_in(folder: &str) -> Vec<String> {
    let files = root().join(folder).read_dir().unwrap().map(|file| file.unwrap().path());
    let mut logs: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|e| e == "txt")).collect();
    logs.sort();
    logs.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn examples_read_alike_however_they_are_saved() {
    for text in examples() {
        for (name, bytes) in variants(&text) {
            assert_eq!(
                Log::parse(&decode(&bytes).unwrap()).unwrap(),
                Log::parse(&text).unwrap(),
                "{name}"
            );
        }
    }
}

#[test]
fn whatever_parses_can_be_diagnosed() {
    let (mut rng, mut examples) = (Rng::with_seed(1), examples());
    examples.extend(texts_in("crates/certes-display/tests/fixtures/healthy"));
    let alphabet: Vec<char> = "0011??  \n\n:.=#-,8F9é/T+@C".chars().collect();
    let settings = [
        ("counter", "down"),
        ("device", "timer"),
        ("hours", "12"),
        ("leading-zero", "no"),
        ("faults", "dead"),
        ("colon", "blinking"),
        ("points", "1"),
        ("device", "number"),
        ("order", "max7219"),
        ("stamps", "seconds"),
    ];
    let mut diagnosed = 0;
    for _ in 0..certes_testkit::rounds(1500) {
        let mut text: Vec<char> = examples[rng.usize(..examples.len())].chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            text.splice(
                at..at + rng.usize(..2),
                rng.bool().then(|| alphabet[rng.usize(..alphabet.len())]),
            );
        }
        let chosen: Vec<_> = settings.into_iter().filter(|_| rng.u8(..6) == 0).collect();
        let Ok(log) = Log::parse(&text.iter().collect::<String>()) else { continue };
        if let Ok(diagnosis) = diagnose(&log, &options(&chosen), &Budget::new().step_limit(400)) {
            diagnosed += usize::from(diagnosis.to_svg().ends_with("</svg>\n"));
        }
    }
    assert!(diagnosed > 100, "{diagnosed}");
}
