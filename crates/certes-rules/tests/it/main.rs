//! Puzzles as text, against brute force.

use certes_core::text::decode;
use certes_core::{Budget, ErrorKind, Outcome};
use certes_rules::{Puzzle, Report, SolveOptions, solve};
use certes_testkit::{root, rounds, variants};

fn solved(text: &str, options: &SolveOptions) -> Report {
    solve(&Puzzle::parse(text).unwrap(), options, &Budget::new()).unwrap()
}

/// A rule as text, and as its members (a bit mask) with the least and most that may be true.
fn random_rule(rng: &mut fastrand::Rng, items: u32) -> (String, (u32, u32, u32)) {
    let everything = (1 << items) - 1;
    let members = if rng.u8(..5) == 0 { everything } else { rng.u32(1..=everything) };
    let names = (0..items).filter(|item| members >> item & 1 == 1).map(|item| format!("i{item}"));
    let scope = if members == everything {
        "in all".to_owned()
    } else {
        format!("of {}", names.collect::<Vec<_>>().join(", "))
    };
    let (a, b) = (rng.u32(..=members.count_ones()), rng.u32(..3));
    let (count, least, most) = match rng.u8(..9) {
        0..=2 => (format!("exactly {a}"), a, a),
        3 | 4 => (format!("At Least {a}"), a, items),
        5 | 6 => (format!("at most {a}"), 0, a),
        7 => (format!("between {a} and {}", a + b), a, a + b),
        _ => ("none".to_owned(), 0, 0),
    };
    (format!("{count} {scope}\n"), (members, least, most))
}

#[test]
fn reports_match_brute_force() {
    for seed in 0..rounds(3000) {
        let mut rng = fastrand::Rng::with_seed(seed as u64);
        // Past twelve items an exact rule `in all` takes another path.
        let items = if seed % 16 == 0 { 13 } else { rng.u32(1..=8) };
        let (lines, rules): (Vec<_>, Vec<_>) =
            (0..rng.usize(1..5)).map(|_| random_rule(&mut rng, items)).unzip();
        let names: String = (0..items).map(|item| format!(" i{item}")).collect();
        let text = format!("{}items{names}", lines.concat());
        let solutions = |lines: &[usize]| -> Vec<u32> {
            let holds = |set: u32, (members, least, most): (u32, u32, u32)| {
                (least..=most).contains(&(set & members).count_ones())
            };
            (0..1 << items)
                .filter(|&set| lines.iter().all(|line| holds(set, rules[line - 1])))
                .collect()
        };
        let without = |lines: &[usize], line| {
            lines.iter().copied().filter(|&other| other != line).collect::<Vec<_>>()
        };
        let all_lines: Vec<usize> = (1..=rules.len()).collect();
        let all = solutions(&all_lines);

        let report = solved(&text, &SolveOptions::new().explain(true));
        assert_eq!(report.solutions, Some(all.len().to_string()), "{text}");
        if let Some(conflict) = report.conflict {
            let clash: Vec<usize> = conflict.rules.iter().map(|rule| rule.line).collect();
            assert!(solutions(&clash).is_empty(), "{text}");
            assert!(
                clash.iter().all(|&line| !solutions(&without(&clash, line)).is_empty()),
                "{text}"
            );
            let mends = |&line: &usize| !solutions(&without(&all_lines, line)).is_empty();
            let dropped = conflict.repairs.iter().map(|repair| match repair {
                certes_rules::Repair::Drop { line, .. } => *line,
                other => panic!("{other:?}"),
            });
            assert_eq!(
                dropped.collect::<Vec<_>>(),
                (1..=rules.len()).filter(mends).collect::<Vec<_>>(),
                "{text}"
            );
            continue;
        }
        for (bit, item) in report.items.iter().enumerate() {
            let held = all.iter().filter(|&&set| set >> bit & 1 == 1).count();
            assert_eq!(item.is, (held % all.len() == 0).then_some(held > 0), "{text}");
            assert!(
                (item.probability.unwrap() - held as f64 / all.len() as f64).abs() < 1e-14,
                "{text}"
            );
            let step = report.steps.iter().find(|step| step.item == item.name);
            assert_eq!(step.map(|step| step.is), item.is, "{text}");
        }
    }
}

#[test]
fn the_examples_read_alike_however_they_are_saved() {
    for name in ["pools", "hexagons", "rota"] {
        let text =
            std::fs::read_to_string(root().join(format!("examples/rules/{name}.txt"))).unwrap();
        let answer =
            |text: &str| serde_json::to_value(solved(text, &SolveOptions::new()).items).unwrap();
        for (form, bytes) in variants(&text) {
            assert_eq!(answer(&decode(&bytes).unwrap()), answer(&text), "{name} as {form}");
        }
    }
}

#[test]
fn wording_is_forgiving() {
    let report = solved(
        "Items: zoe\u{308}, c#, x # two\nitems in stock: ALL OF zoë\nexactly two of zoë c#",
        &SolveOptions::new(),
    );
    assert_eq!(report.certainly_true, ["zoë", "c#"]);
    assert_eq!(solved("exactly 3 of a b", &SolveOptions::new()).outcome, Outcome::Contradiction);
}

#[test]
fn lists_may_read_as_english() {
    let count = |text| solved(text, &SolveOptions::new()).solutions.unwrap();
    assert_eq!(count("pool #1: exactly 2 of a, b and c"), "3");
    assert_eq!(count("at least 1 of a OR b"), "3");
    assert_eq!(count("items and or No.\nexactly 1 of and or No."), "3");
}

#[test]
fn a_fault_has_a_place() {
    let faults = [
        ("", (1, 1)),
        ("exactly 1 in all", (1, 1)),
        ("about 2 of a b", (1, 1)),
        ("exactly -1 of a", (1, 9)),
        ("exactly 99999999999 of a", (1, 9)),
        ("at best 1 of a", (1, 4)),
        ("between 3 and 1 of a", (1, 9)),
        ("exactly 1 a b", (1, 11)),
        ("none of a\nexactly 1 of", (2, 13)),
        ("exactly 1 of a b a", (1, 18)),
        ("exactly 1 in all a", (1, 18)),
        ("none of a c\nitems a b", (1, 11)),
        ("exactly 1 of a b; exactly 1 of c d", (1, 16)),
        ("exactly 1 of a b exactly 1 of c d", (1, 18)),
        ("exactly 1 of a b.", (1, 16)),
        ("exactly 1 of sample #1 sample #2", (1, 24)),
        ("items a a", (1, 9)),
        ("density 120%", (1, 9)),
        ("true is", (1, 8)),
    ];
    for (text, (line, column)) in faults {
        let error = Puzzle::parse(text).unwrap_err();
        assert_eq!((error.line(), error.column()), (Some(line), Some(column)), "{text}: {error}");
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let items = |count| (0..count).fold("items".to_owned(), |line, item| format!("{line} i{item}"));
    let rules = |count| "\nat most 9 in all".repeat(count);
    for text in [items(20_001), items(1) + &rules(100_001), items(1000) + &rules(2001)] {
        assert_eq!(Puzzle::parse(&text).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn prose_is_read_as_meant() {
    let cases = [
        ("exactly 1 of (a b c)\nall of a", "a b c"),
        ("exactly 1 of {a, b}\nall of [a]", "a b"),
        ("exactly 1 of a & b // not c", "a b"),
        ("none of a nor b", "a b"),
        ("exactly 1 of a1..a3 x(1) O'Neil Mary-Jane", "a1 a2 a3 x(1) O'Neil Mary-Jane"),
        ("items w08..w10\nexactly 1 of w08-w10", "w08 w09 w10"),
        ("exactly 1 of \"Ann Lee\", “a1-a4”, \"not\"", "Ann Lee a1-a4 not"),
        ("items a A\nexactly 1 of a and A", "a A"),
        ("exactly 1 of Ann Bob Cy\nat most 1 of a b or c", "Ann Bob Cy a b c"),
    ];
    for (text, names) in cases {
        let report = solved(text, &SolveOptions::new());
        let read: Vec<&str> = report.items.iter().map(|item| &*item.name).collect();
        assert_eq!((&*read.join(" "), &*report.notes), (names, &[][..]), "{text}");
    }
}

#[test]
fn a_doubtful_reading_is_named() {
    let cases = [
        ("exactly 1 of a1-a4", "`a1-a4` is read as a range", 4),
        ("exactly 1 of v1-v2 v1-v3", "`v1-v2` is read as the name", 2),
        ("items a1-a4\nall of a1-a4", "`a1-a4` is read as the name", 1),
        ("exactly 1 of a-d", "`a-d`", 1),
        ("exactly 1 of a1-4", "`a1-4`", 1),
        ("exactly 1 of a1 to a4", "`to`", 3),
        ("exactly 1 of Ann Lee, Bob Ray, Cy", "\"Ann Lee\"", 5),
        ("exactly 1 of Ann Lee or Cy", "\"Ann Lee\"", 3),
        ("all of sample 7", "\"sample 7\"", 2),
        ("exactly 1 of ann bob\nall of Ann", "line 2: `Ann` and `ann`", 3),
        ("exactly 1 of a !b", "`!b`", 2),
        ("exactly 1 of a&b c", "`a&b`", 2),
        ("exactly 1 of a b (optional)", "`(optional)`", 3),
        ("all of a or b", "`or`", 2),
    ];
    for (text, doubt, items) in cases {
        let report = solved(text, &SolveOptions::new());
        assert!(
            report.notes.first().is_some_and(|note| note.contains(doubt)),
            "{text}: {report:?}"
        );
        assert_eq!(report.items.len(), items, "{text}");
    }
    let refused =
        ["a b but not c", "a nor b", "(a b) c", "a b are true", "a1 ... a4", "a -- note", "\"a b"];
    for list in refused {
        assert!(Puzzle::parse(&format!("exactly 1 of {list}")).is_err(), "{list}");
    }
    assert_eq!(Puzzle::parse("all of a1..a4000000000").unwrap_err().kind(), ErrorKind::Limit);
}

/// Groups this large take their binomials from factorials. By symmetry, half of the subsets of an
/// odd number of items hold most of them.
#[test]
fn large_groups_are_counted_exactly() {
    let count = |text: &str| solved(text, &SolveOptions::new()).solutions.unwrap();
    assert_eq!(count("at least 1001 of a1..a2001"), count("at least 0 of a1..a2000"));
    let overlapping = "at least 301 of a1..a601\nat least 1 of a201..a601";
    assert_eq!(count(overlapping), count("at least 0 of a1..a600"));
    let text =
        "items a1..a900\nexactly 300 in all\nat most 300 of a1..a400\nat least 1 of a1..a700";
    let report = solved(text, &SolveOptions::new().exact(true));
    assert_eq!(report.solutions.unwrap(), count("exactly 300 of a1..a900"));
    assert!(report.items.iter().all(|item| item.fraction.as_deref() == Some("1/3")));
}
