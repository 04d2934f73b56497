//! Time stamps as loggers write them.

use certes_display::{DiagnoseOptions, Log};

use crate::healthy::{CLOCK, Healthy, Kind, diagnosed, fixture, options};
use crate::logs::assert_same;

#[test]
fn the_stamped_logs_of_healthy_clocks_need_no_fault() {
    for name in ["past-noon", "large-steps", "seconds-header", "zone", "us-date"] {
        let diagnosis = fixture(&format!("stamps-{name}"), &[]).unwrap();
        assert_eq!((diagnosis.min_faults, diagnosis.fewest_starts.len()), (Some(0), 1), "{name}");
        assert_eq!(diagnosis.notes.is_empty(), name != "past-noon", "{:?}", diagnosis.notes);
    }
}

#[test]
fn dates_are_read_in_any_usual_form() {
    let forms = [
        "17.05.2024 10:MM",
        "17.5.24 10:MM:07",
        "17/05/2024 10:MM",
        "5/17/24, 9:MM:07 PM",
        "05-17-2024 9:MMpm",
        "17-May-2024 10:MM:07",
        "17 May 2024 10:MM",
        "May 17 10:MM:07",
        "17-OCT-24 10:MM",
        "Fri May 17 10:MM:07 CEST 2024",
        "Fri, 17 May 2024 10:MM:07 +0200",
        "May 17, 2024 9:MM a.m.",
        "[17/May/2024:10:MM:07 -0500]",
        "2024-05-17 10:MM:07 UTC",
        "2024-05-17T10:MM:07.123456789+02",
        "2024-05-17T10:MM:07,123+02:00",
        "20240517T10MM07Z",
        "2024-05-17_10:MM:07",
        "2024.05.17 10:MM",
        "10:MM:07:250",
        "10:MM:07+02:00",
    ];
    for form in forms {
        assert_same(&[&|n, row| format!("{} {row}", form.replace("MM", &format!("{n:02}")))]);
    }
    let midnight = |before: &str, after: &str, n: usize| match n {
        0 => format!("{before} 23:59"),
        _ => format!("{after} 0:{:02}", n - 1),
    };
    assert_same(&[
        &|n, row| format!("{} {row}", midnight("12/5/2024", "13/5/2024", n)),
        &|n, row| format!("{} {row}", midnight("12/31/2024", "1/1/2025", n)),
    ]);
    assert!(Log::parse("2023-02-29 10:00 1111110\n2023-02-29 10:01 0110000").is_err());
}

#[test]
fn a_number_counts_what_its_header_or_suffix_says() {
    let headed = |header: &str, n: usize, stamp: usize, row: &str| {
        format!("{}{stamp},{row}", if n == 0 { header } else { "" })
    };
    assert_same(&[
        &|n, row| headed("time_ms,frame\n", n, 60_000 * n, row),
        &|n, row| headed("Time (s),frame\n", n, 60 * n, row),
        &|n, row| headed("minutes,frame\n", n, n, row),
        &|n, row| format!("{} ms {row}", 60_000 * n),
        &|n, row| format!("{} {row}", 1_700_000_000_000_000 + 60_000_000 * n),
    ]);
}

#[test]
fn a_bare_number_counts_what_fits_and_a_note_says_so() {
    let stamps: [(&str, &dyn Fn(usize) -> String); 4] = [
        ("seconds", &|n| (60 * n).to_string()),
        ("seconds", &|n| format!("@{}", 1_700_000_000 + 60 * n)),
        ("milliseconds", &|n| (1234 + 60_002 * n).to_string()),
        ("days", &|n| format!("{:.6}", 45429.5 + n as f64 / 1440.0)),
    ];
    for (unit, stamp) in stamps {
        assert_same(&[&|n, row| format!("{} {row}", stamp(n))]);
        let rows = CLOCK.rows(778, 12).into_iter().enumerate();
        let rows: Vec<_> = rows.map(|(n, row)| format!("{} {row}", stamp(n))).collect();
        let notes = diagnosed(&rows, &DiagnoseOptions::new()).notes;
        assert!(notes[0].contains(&format!("`--stamps {unit}`), not")), "{notes:?}");
        let told = diagnosed(&rows, &options(&[("stamps", unit)]));
        assert_eq!((told.min_faults, told.notes.len()), (Some(0), 0));
    }
}

#[test]
fn a_gap_that_is_only_assumed_proves_nothing() {
    // The display goes from 12:59 to 01:00, which is right twelve hours later.
    let rows =
        [("12:59", 779), ("1:00", 60)].map(|(at, value)| format!("{at} {}", CLOCK.row(value)));
    let open = diagnosed(&rows, &DiagnoseOptions::new());
    assert_eq!(open.min_faults, Some(0));
    assert!(open.notes[0].contains("24-hour"), "{:?}", open.notes);
    assert!(
        fixture("stamps-past-noon", &[("stamps", "24-hour")])
            .unwrap()
            .strict
            .unwrap()
            .contains('B')
    );
}

#[test]
fn a_counter_need_not_keep_time() {
    let counter = Healthy { kind: Kind::Counter(3), ..CLOCK };
    for gap in [1.003, 7.0, 0.25] {
        let rows = counter.rows(95, 400).into_iter().enumerate();
        let rows: Vec<_> = rows.map(|(n, row)| format!("{:.3}s {row}", gap * n as f64)).collect();
        let diagnosis = diagnosed(&rows, &DiagnoseOptions::new());
        assert_eq!((diagnosis.min_faults, diagnosis.notes.len()), (Some(0), 1), "{gap}");
    }
}
