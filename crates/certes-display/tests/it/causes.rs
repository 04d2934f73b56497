//! Causes behind the faults.

use certes_display::{DiagnoseOptions, Font};
use serde_json::{Value, json};

use crate::healthy::{CLOCK, Healthy, Kind, diagnosed, options, stick};

/// The first segment of each digit of a clock.
const DIGITS: [usize; 4] = [0, 7, 16, 23];

fn simplest(rows: &[String]) -> Vec<Value> {
    diagnosed(rows, &DiagnoseOptions::new()).causes[0].defects.iter().map(|d| json!(d)).collect()
}

/// Seventy frames of a clock with `wire` applied to each digit's bits.
fn rewired(wire: impl Fn(&mut Vec<char>)) -> Vec<String> {
    let group = |group: &str| {
        let mut bits: Vec<char> = group.chars().collect();
        if bits.len() == 7 {
            wire(&mut bits);
        }
        bits.into_iter().collect::<String>()
    };
    let row = |row: &String| row.split(' ').map(group).collect::<Vec<_>>().join(" ");
    CLOCK.rows(1370, 75).iter().map(row).collect()
}

#[test]
fn a_healthy_display_has_no_causes_or_repairs() {
    let diagnosis = diagnosed(&CLOCK.rows(0, 3), &DiagnoseOptions::new());
    assert!(diagnosis.causes.is_empty() && diagnosis.repairs.is_empty());
}

#[test]
fn segments_stuck_together_are_one_defect() {
    assert_eq!(
        simplest(&rewired(|bits| bits[6] = '0')),
        [json!({"kind": "line_open", "line": 'g'})]
    );
    assert_eq!(
        simplest(&rewired(|bits| bits[4] = '1')),
        [json!({"kind": "line_held", "line": 'e'})]
    );
    let mut rows = rewired(|bits| bits[0] = '0');
    (0..7).for_each(|bit| stick(&mut rows, DIGITS[2] + bit, '0'));
    stick(&mut rows, 27, '1');
    let expected = [
        json!({"kind": "digit_dead", "digit": 2}),
        json!({"kind": "line_open", "line": 'a'}),
        json!({"kind": "stuck_lit", "segment": 27}),
    ];
    assert_eq!(simplest(&rows), expected);
}

#[test]
fn bridges_are_found_either_way() {
    for (lit_wins, winner) in [(true, '1'), (false, '0')] {
        let rows = rewired(|bits| {
            if bits[1] != bits[4] {
                (bits[1], bits[4]) = (winner, winner);
            }
        });
        assert_eq!(
            simplest(&rows),
            [json!({"kind": "bridged", "lines": ['b', 'e'], "lit_wins": lit_wins})]
        );
    }
}

#[test]
fn the_byte_table_undoes_crossed_lines() {
    let routes = [[0, 1, 2, 3, 4, 6, 5], [3, 0, 6, 1, 5, 2, 4]];
    let defects = [
        json!({"kind": "swapped", "lines": ['f', 'g']}),
        json!({"kind": "scrambled", "segments": ['d', 'a', 'g', 'b', 'f', 'c', 'e']}),
    ];
    for (route, defect) in routes.into_iter().zip(defects) {
        let rows = rewired(|bits| {
            let sent = bits.clone();
            (0..7).for_each(|line| bits[route[line]] = sent[line]);
        });
        let diagnosis = diagnosed(&rows, &DiagnoseOptions::new());
        assert_eq!((diagnosis.strict, simplest(&rows)), (None, vec![defect]));
        for (digit, byte) in (0..).zip(diagnosis.causes[0].byte_table.unwrap()) {
            let lit = (0..7).fold(0, |lit, line| lit | (byte >> line & 1) << route[line]);
            assert_eq!(lit, Font::STANDARD.glyph(digit));
        }
    }
}

#[test]
fn digits_out_of_order_are_found_and_can_be_declared() {
    let counter = Healthy { kind: Kind::Counter(6), ..CLOCK };
    let order = vec![2, 1, 0, 5, 4, 3];
    let shuffle =
        |row: &String| order.iter().map(|&at| &row[8 * at..][..7]).collect::<Vec<_>>().join(" ");
    let rows: Vec<String> = counter.rows(123_456, 600).iter().map(shuffle).collect();
    assert_eq!(simplest(&rows), [json!({"kind": "digit_order", "order": order})]);
    let declared = diagnosed(&rows, &options(&[("digit-order", "2,1,0,5,4,3")]));
    assert_eq!(declared.fewest_starts, ["123456"]);
}

#[test]
fn a_far_fetched_cause_is_not_offered_beside_a_plain_repair() {
    let blank = Healthy { blank: true, ..CLOCK };
    let diagnosis = diagnosed(&blank.rows(598, 4), &DiagnoseOptions::new());
    assert_eq!((diagnosis.causes.len(), diagnosis.repairs[0].min_faults), (0, 0));
}
