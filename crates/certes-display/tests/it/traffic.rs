//! Bytes as drivers send them to their chips.

use certes_display::{Defect, Device, DiagnoseOptions};

use crate::healthy::{CLOCK, diagnosed_text, fixture, options, row_of, stick};
use crate::logs::bytes;

#[test]
fn the_traffic_of_healthy_displays_needs_no_fault() {
    let logs = [
        ("ht16k33-counter", "ht16k33", "1234"),
        ("ht16k33-address", "ht16k33", "12:54"),
        ("ht16k33-words", "ht16k33", "12:54"),
        ("tm1637-address", "tm1637", "12:54"),
        ("max7219-registers", "max7219", "12:54"),
        ("max7219-binary", "max7219", "1234"),
    ];
    for (name, chip, start) in logs {
        let counter = if start == "1234" { "up" } else { "" };
        for (chip, counter) in [(chip, counter), (chip, ""), ("", counter)] {
            if chip.is_empty() && name == "max7219-binary" {
                continue;
            }
            let diagnosis = fixture(name, &[("order", chip), ("counter", counter)]).unwrap();
            assert_eq!(diagnosis.min_faults, Some(0), "{name} {chip} {counter}");
            assert_eq!(diagnosis.fewest_starts, [start], "{name} {chip} {counter}");
        }
    }
}

#[test]
fn code_b_is_named() {
    for chip in ["max7219", ""] {
        let error = fixture("max7219-code-b", &[("order", chip)]).unwrap_err();
        assert!(error.message().contains("Code B"), "{error}");
    }
    assert!(fixture("max7219-code-b", &[("order", "abcdefg")]).is_ok());
}

/// A chip, what its driver sends first, and what it sends to show four bytes after four others.
pub(crate) type Driver = (&'static str, &'static str, fn([u8; 4], [u8; 4]) -> String);

const MAX7219_START: &str =
    "0F 00\n0B 07\n09 00\n01 00\n02 00\n03 00\n04 00\n05 00\n06 00\n07 00\n08 00\n0C 01\n0A 08\n";

pub(crate) const DRIVERS: [Driver; 13] = [
    ("tm1637", "", |[a, b, c, d], _| format!("40 C0 {a:02X} {b:02X} {c:02X} {d:02X} 8F")),
    ("tm1637", "40\nC0 00 00 00 00\n8F\n", |[a, b, c, d], _| {
        format!("40\nC0 {a:X} {b:X} {c:X} {d:X}\n8F")
    }),
    ("tm1637", "", |[a, b, c, d], _| format!("44 C0 {a:02X} C1 {b:02X} C2 {c:02X} C3 {d:02X} 8A")),
    ("tm1637", "", |[a, b, c, d], _| {
        format!("44\nC0 {a:02X}\nC1 {b:02X}\nC2 {c:02X}\nC3 {d:02X}\n8A")
    }),
    ("tm1637", "", |[a, b, c, d], _| format!("40 C0 {a:02X} {b:02X} 8F\n40 C2 {c:02X} {d:02X} 8F")),
    ("tm1637", "", |[a, b, c, d], _| format!("C0 {a:02X} {b:02X} {c:02X} {d:02X} 00 00")),
    ("ht16k33", "21\n81\nEF\n", |[a, b, c, d], _| {
        format!(
            "00 {a:02X} 00 {:02X} 00 {:02X} 00 {c:02X} 00 {d:02X} 00 00 00 00 00 00 00",
            b & 0x7f,
            b >> 7 << 1
        )
    }),
    ("ht16k33", "", |[a, b, c, d], _| {
        format!("0x70 0x00 {a:#04x} 0 {:#04x} 0 {} 0 {c:#04x} 0 {d:#04x} 0", b & 0x7f, b >> 7 << 1)
    }),
    ("ht16k33", "E0 21\n", |[a, b, c, d], _| {
        format!(
            "E0 00 {a:02X}\nE0 02 {:02X}\nE0 04 {:02X}\nE0 06 {c:02X}\nE0 08 {d:02X}",
            b & 0x7f,
            b >> 7 << 1
        )
    }),
    ("max7219", MAX7219_START, |[a, b, c, d], _| {
        format!("04 {a:02X}\n03 {b:02X}\n02 {c:02X}\n01 {d:02X}")
    }),
    ("max7219", "", |[a, b, c, d], _| format!("05{a:02X}\n06{b:02X}\n07{c:02X}\n08{d:02X}")),
    ("max7219", "", |[a, b, c, d], _| format!("0A 08 08 {a:02X} 07 {b:02X} 06 {c:02X} 05 {d:02X}")),
    ("max7219", "0C 01\n", |now, before| {
        let changed = (0..4).filter(|&at| now[at] != before[at]);
        changed.map(|at| format!("0{} {:02X}\n", at + 1, now[at])).collect()
    }),
];

/// The traffic that shows the bit `rows` of a clock.
pub(crate) fn traffic((chip, start, send): Driver, rows: &[String]) -> String {
    let (mut text, mut before) = (start.to_owned(), None);
    for row in rows {
        let mut now: [u8; 4] = bytes(row, chip == "max7219").try_into().unwrap();
        now[1] |= u8::from(row.contains(" 11 ")) << 7;
        text += &(send(now, before.unwrap_or(now.map(|byte| !byte))) + "\n");
        before = Some(now);
    }
    text
}

#[test]
fn every_drivers_traffic_shows_the_same_fault() {
    let mut rows = CLOCK.rows(778, 12);
    stick(&mut rows, 26, '0');
    let expected = diagnosed_text(&rows.join("\n"), &DiagnoseOptions::new());
    for driver in DRIVERS {
        let text = traffic(driver, &rows);
        for chip in [driver.0, ""] {
            let found = diagnosed_text(&text, &options(&[("order", chip)]));
            assert_eq!(
                (&found.strict, found.frame_count),
                (&expected.strict, 12),
                "{chip}\n{text}"
            );
        }
    }
}

#[test]
fn blank_digits_show_which_way_a_driver_writes() {
    let rows = ["   8", "   9", "  10"].map(row_of);
    let diagnosis = diagnosed_text(&traffic(DRIVERS[12], &rows), &options(&[("order", "max7219")]));
    assert_eq!(diagnosis.fewest_starts, ["0008"]);
}

#[test]
fn an_active_low_zero_is_no_address() {
    let diagnosis =
        diagnosed_text("C0 F9 A4 B0 99\nC0 F9 A4 B0 92\nC0 F9 A4 B0 82", &DiagnoseOptions::new());
    assert_eq!(diagnosis.fewest_starts, ["01234"]);
}

#[test]
fn a_refresh_is_no_step() {
    let rows: Vec<String> =
        CLOCK.rows(778, 6).iter().flat_map(|row| vec![row.clone(); 5]).collect();
    let diagnosis = diagnosed_text(&traffic(DRIVERS[0], &rows), &options(&[("order", "tm1637")]));
    assert_eq!((diagnosis.min_faults, diagnosis.display.device), (Some(0), Device::Clock));
    assert!(diagnosis.notes[0].contains("--stamps steps"));
}

#[test]
fn digits_in_the_wrong_order_are_the_first_cause() {
    let typed = |text| diagnosed_text(text, &DiagnoseOptions::new());
    let cases = [
        (fixture("digit-order", &[]).unwrap(), vec![2, 1, 0, 5, 4, 3]),
        (typed("321654 = 123456"), vec![2, 1, 0, 5, 4, 3]),
        (typed("31846275 = 12345678"), vec![1, 5, 0, 3, 7, 4, 6, 2]),
    ];
    for (diagnosis, expected) in cases {
        let cause = &diagnosis.causes[0];
        assert!(
            matches!(&cause.defects[..], [Defect::DigitOrder { order, .. }] if *order == expected)
        );
        assert!(!diagnosis.strict.unwrap().contains(['B', 'I']));
    }
    assert_eq!(
        fixture("digit-order", &[("digit-order", "2,1,0,5,4,3")]).unwrap().min_faults,
        Some(0)
    );
    assert_eq!(typed("12:3? = 12:34\n88:98 = 88:88").strict.unwrap().matches('B').count(), 1);
}
