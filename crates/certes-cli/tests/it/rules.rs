//! `certes rules`, end to end.

use serde_json::json;

use crate::program::certes;

#[test]
fn json_has_certainties_counts_and_fractions() {
    let ran =
        certes(&["rules", "solve", "--json", "--exact"], "exactly 2 of a b c\nat most 1 of a b");
    let report = ran.json();
    assert_eq!(
        (ran.status, &report["true"], &report["solutions"]),
        (0, &json!(["c"]), &json!("2"))
    );
    assert_eq!(
        report["items"][0],
        json!({"name": "a", "is": null, "probability": 0.5, "fraction": "1/2"})
    );
}

#[test]
fn exit_statuses_tell_a_clash_from_a_fault() {
    assert_eq!(certes(&["rules", "solve"], "all of a\nnone of a").status, 1);
    assert_eq!(certes(&["rules", "solve", "--item", "a"], "exactly 1 of a b").status, 1);
    assert_eq!(certes(&["rules", "solve", "--item", "z"], "exactly 1 of a b").status, 2);
    let ran = certes(&["rules", "solve"], "all of a\nsome of a");
    assert!(ran.status == 2 && ran.stderr.contains("<stdin>:2:1"), "{ran:?}");
}

#[test]
fn names_cannot_act_on_the_terminal() {
    for format in ["plain", "report", "json"] {
        for puzzle in ["true is \x1b[1m\nx\x1b: all of \x1b[2J]", "x\x1b: exactly 2 of \x1b[2J]"] {
            let ran = certes(&["rules", "solve", "--explain", "--format", format], puzzle);
            assert!(ran.stdout.contains("[2J") && !(ran.stdout + &ran.stderr).contains('\x1b'));
        }
    }
}
