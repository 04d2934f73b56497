//! Uncertain tables against brute force over their specimens, straight from the definition.

use std::collections::{BTreeSet, HashMap};

use certes_core::{Budget, Outcome};
use certes_plan::{Node, Objective, ReadOptions, Report, SolveOptions, Table, distinguish, solve};
use certes_testkit::rounds;
use fastrand::Rng;

/// Every chance in these tables is a whole number of these parts.
const PARTS: u64 = 60;

#[derive(Clone, Debug)]
struct Row {
    name: u8,
    prior: u64,
    /// For each test, the parts of each outcome.
    cells: Vec<[u64; 3]>,
}

#[derive(Debug)]
struct Random {
    text: String,
    costs: Vec<u64>,
    rows: Vec<Row>,
}

#[derive(Clone)]
struct Specimen {
    name: u8,
    weight: u64,
    outcomes: Vec<usize>,
}

impl Random {
    fn new(rng: &mut Rng, rows: usize, tests: usize, chances: bool) -> Self {
        let (doubt, names) = (rng.f64() * 0.7, if rng.bool() { 0 } else { rng.u8(2..5) });
        let (cheapest, dearest) = [(1, 1), (0, 2), (1, 9)][rng.usize(..3)];
        let costs: Vec<u64> = (0..tests).map(|_| rng.u64(cheapest..=dearest)).collect();
        let row = |at: usize| Row {
            name: if names == 0 { at as u8 } else { rng.u8(..names) },
            prior: rng.u64(u64::from(at == 0 || chances)..4),
            cells: Vec::new(),
        };
        let mut rows: Vec<Row> = (0..rows).map(row).collect();
        let mut lines: Vec<String> =
            rows.iter().map(|row| format!("n{},{}", row.name, row.prior)).collect();
        for _ in 0..tests {
            let arity = rng.u8(2..4);
            // The outcomes as bits, or none for `?`.
            let mask =
                |_| if rng.f64() < doubt { rng.u8(..1 << arity) } else { 1 << rng.u8(..arity) };
            let masks: Vec<u8> = (0..rows.len()).map(mask).collect();
            let named = masks.iter().fold(0, |all, mask| all | mask).max(1);
            for ((row, line), mask) in rows.iter_mut().zip(&mut lines).zip(masks) {
                if chances {
                    let percent = [0, 5, 20, 50, 80, 95, 100][rng.usize(..7)];
                    row.cells.push([percent * PARTS / 100, PARTS - percent * PARTS / 100, 0]);
                    *line += &format!(",{percent}%");
                    continue;
                }
                let allowed = if mask == 0 { named } else { mask };
                row.cells.push([0, 1, 2].map(|bit| {
                    u64::from(allowed >> bit & 1) * PARTS / u64::from(allowed.count_ones())
                }));
                let outcomes: Vec<&str> =
                    (0..3).filter(|bit| mask >> bit & 1 == 1).map(|bit| OUTCOMES[bit]).collect();
                *line +=
                    &format!(",{}", if mask == 0 { "?".to_owned() } else { outcomes.join("|") });
            }
        }
        let header: String = (0..tests).map(|test| format!(",t{test}")).collect();
        let priced: String = costs.iter().map(|cost| format!(",{cost}")).collect();
        Self {
            text: format!("name,prior{header}\ncost,{priced}\n{}\n", lines.join("\n")),
            costs,
            rows,
        }
    }

    fn specimens(&self) -> Vec<Specimen> {
        let mut all = Vec::new();
        for row in &self.rows {
            let mut some =
                vec![Specimen { name: row.name, weight: row.prior, outcomes: Vec::new() }];
            for cell in &row.cells {
                let longer = |short: Specimen| {
                    (0..3).filter(|&outcome| cell[outcome] > 0).map(move |outcome| Specimen {
                        name: short.name,
                        weight: short.weight * cell[outcome],
                        outcomes: [&short.outcomes[..], &[outcome]].concat(),
                    })
                };
                some = some.into_iter().flat_map(longer).collect();
            }
            all.append(&mut some);
        }
        all
    }
}

const OUTCOMES: [&str; 3] = ["+", "-", "x"];

struct Reference<'a> {
    costs: &'a [u64],
    /// The tests that can be done.
    tests: Vec<usize>,
    /// In percent.
    confidence: Option<u64>,
    known: HashMap<Vec<Option<usize>>, Vec<(u64, u64)>>,
}

fn names<'a>(specimens: impl IntoIterator<Item = &'a Specimen>) -> BTreeSet<u8> {
    specimens.into_iter().map(|each| each.name).collect()
}

impl Reference<'_> {
    /// The names that doing every test on `specimen` would leave.
    fn last_names(&self, specimen: &Specimen, all: &[&Specimen]) -> BTreeSet<u8> {
        names(all.iter().copied().filter(|other| {
            self.tests.iter().all(|&test| other.outcomes[test] == specimen.outcomes[test])
        }))
    }

    fn may_stop(&self, left: &[&Specimen]) -> bool {
        let fitting = names(left.iter().copied());
        let Some(confidence) = self.confidence else {
            return left.iter().all(|specimen| self.last_names(specimen, left) == fitting);
        };
        let weight = |name: Option<u8>| {
            left.iter()
                .filter(|each| name.is_none_or(|name| each.name == name))
                .map(|each| each.weight)
                .sum::<u64>()
        };
        fitting.iter().any(|&name| 100 * weight(Some(name)) >= confidence * weight(None))
    }

    /// The (weighted, worst) costs of every plan that no other beats in both.
    fn frontier(
        &mut self,
        left: &[&Specimen],
        answers: &mut Vec<Option<usize>>,
        rows: &[Row],
    ) -> Vec<(u64, u64)> {
        if let Some(known) = self.known.get(answers) {
            return known.clone();
        }
        let fits = |row: &&Row| {
            answers
                .iter()
                .zip(&row.cells)
                .all(|(answer, cell)| answer.is_none_or(|answer| cell[answer] > 0))
        };
        let cells = |test: usize| {
            rows.iter().filter(fits).map(|row| row.cells[test]).collect::<BTreeSet<_>>()
        };
        let open: Vec<usize> =
            self.tests.iter().copied().filter(|&test| answers[test].is_none()).collect();
        let is_exhausted =
            self.confidence.is_some() && open.iter().all(|&test| cells(test).len() == 1);
        if is_exhausted || self.may_stop(left) {
            return vec![(0, 0)];
        }
        let (weight, mut all): (u64, _) = (left.iter().map(|each| each.weight).sum(), Vec::new());
        for test in open {
            let mut plans = vec![(0, 0)];
            for outcome in 0..3 {
                let part: Vec<&Specimen> =
                    left.iter().copied().filter(|each| each.outcomes[test] == outcome).collect();
                if !part.is_empty() {
                    answers[test] = Some(outcome);
                    let below = self.frontier(&part, answers, rows);
                    plans = plans
                        .iter()
                        .flat_map(|a| below.iter().map(|b| (a.0 + b.0, b.1.max(a.1))))
                        .collect();
                }
            }
            answers[test] = None;
            all.extend(
                plans
                    .iter()
                    .map(|plan| (plan.0 + self.costs[test] * weight, plan.1 + self.costs[test])),
            );
        }
        all.sort_unstable();
        all.dedup_by(|later, kept| later.1 >= kept.1);
        self.known.insert(answers.clone(), all.clone());
        all
    }
}

/// The names at the leaf that a specimen reaches, and what it pays.
fn walk(report: &Report, outcomes: &[usize], costs: &[u64]) -> (BTreeSet<u8>, u64) {
    let (mut node, mut paid) = (report.tree.as_ref().unwrap(), 0);
    while let Node::Ask { test, branches, .. } = node {
        let test: usize = test[1..].parse().unwrap();
        (node, paid) = (&branches[OUTCOMES[outcomes[test]]], paid + costs[test]);
    }
    let Node::Found { hypotheses, .. } = node else { panic!("an unknown kind of node") };
    (hypotheses.iter().map(|name| name[1..].parse().unwrap()).collect(), paid)
}

/// Whether `value` is exactly `above / below`.
fn is(value: Option<certes_plan::Fraction>, above: u64, below: u64) -> bool {
    let text = value.unwrap().to_string();
    let (top, bottom) = text.split_once('/').unwrap_or((&text, "1"));
    top.parse::<u128>().unwrap() * u128::from(below)
        == bottom.parse::<u128>().unwrap() * u128::from(above)
}

fn check(rng: &mut Rng, random: &Random, confidence: Option<u64>) {
    let table = Table::read(random.text.as_bytes(), &ReadOptions::new().chances(true)).unwrap();
    let objective = [Objective::Expected, Objective::Worst][rng.usize(..2)];
    let (mut options, mut specimens) =
        (SolveOptions::new().objective(objective), random.specimens());
    let mut tests: Vec<usize> = (0..random.costs.len()).collect();
    if let Some(confidence) = confidence {
        options = options.confidence(confidence as f64 / 100.0);
    } else if rng.u8(..4) == 0 {
        let test = tests.remove(rng.usize(..tests.len()));
        let seen = [(); 2].map(|()| specimens[rng.usize(..specimens.len())].outcomes[test]);
        if rng.bool() && specimens.iter().any(|each| each.outcomes[test] > 0) {
            options =
                options.given(format!("t{test}"), seen.map(|each| OUTCOMES[each]).join(" or "));
            specimens.retain(|each| seen.contains(&each.outcomes[test]));
        } else {
            options = options.without(format!("t{test}"));
        }
    }
    let stops = rng.u8(..8) == 0;
    let budget = if stops { Budget::new().step_limit(rng.u64(..10)) } else { Budget::new() };
    let report = solve(&table, &options, &budget).unwrap();

    let all: Vec<&Specimen> = specimens.iter().collect();
    let mut reference =
        Reference { costs: &random.costs, tests, confidence, known: HashMap::new() };
    let frontier = reference.frontier(&all, &mut vec![None; random.costs.len()], &random.rows);
    let (mut weighted, mut worst, mut whole) = (0, 0, 0);
    for specimen in &specimens {
        let (found, paid) = walk(&report, &specimen.outcomes, &random.costs);
        assert!(
            confidence.is_some() || found == reference.last_names(specimen, &all),
            "{}",
            random.text
        );
        (weighted, worst, whole) =
            (weighted + paid * specimen.weight, worst.max(paid), whole + specimen.weight);
    }
    if whole == 0 {
        // Only rows of prior 0 are left, and they were planned for as equally likely.
        return;
    }
    let context = || format!("{options:?}\n{}", random.text);
    assert!(is(report.expected, weighted, whole) && is(report.worst, worst, 1), "{}", context());
    let (best, least, below) = match objective {
        Objective::Expected => (frontier[0], frontier[0].0, whole),
        _ => (frontier[frontier.len() - 1], frontier[frontier.len() - 1].1, 1),
    };
    assert!(stops || (report.proved && report.tie_broken), "{}", context());
    assert!(!report.tie_broken || (weighted, worst) == best, "{}", context());
    assert!(!report.proved || is(report.lower_bound, least, below), "{}", context());
    assert!(
        report.lower_bound.unwrap().to_f64() <= least as f64 / below as f64 + 1e-9,
        "{}",
        context()
    );
}

#[test]
fn small_uncertain_tables_match_brute_force_over_specimens() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..rounds(8_000) {
        let (rows, tests) = (rng.usize(1..7), rng.usize(1..5));
        let random = Random::new(&mut rng, rows, tests, false);
        check(&mut rng, &random, None);
    }
}

#[test]
fn deeper_uncertain_tables_match_brute_force_over_specimens() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(8_000) / 100 {
        let random = Random::new(&mut rng, 14, 6, false);
        check(&mut rng, &random, None);
    }
}

#[test]
fn plans_to_a_confidence_match_brute_force_over_specimens() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..rounds(8_000) / 8 {
        let (rows, tests, chances) = (rng.usize(1..6), rng.usize(1..5), rng.bool());
        let random = Random::new(&mut rng, rows, tests, chances);
        if random.rows.iter().all(|row| row.prior > 0) {
            let confidence = [60, 80, 95, 100][rng.usize(..4)];
            check(&mut rng, &random, Some(confidence));
        }
    }
}

#[test]
fn one_mistaken_answer_never_loses_the_name() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..rounds(8_000) / 20 {
        let random = Random::new(&mut rng, 4, 5, false);
        let (table, specimens) = (Table::parse(&random.text).unwrap(), random.specimens());
        let report =
            solve(&table, &SolveOptions::new().allow_mistake(true), &Budget::new()).unwrap();
        let (mut told, test) =
            (specimens[rng.usize(..specimens.len())].outcomes.clone(), rng.usize(..5));
        told[test] = specimens[rng.usize(..specimens.len())].outcomes[test];
        let is_near =
            |each: &&Specimen| each.outcomes.iter().zip(&told).filter(|(a, b)| a != b).count() <= 1;
        let near = names(specimens.iter().filter(is_near));
        assert_eq!(walk(&report, &told, &random.costs).0, near, "{told:?}\n{}", random.text);

        // The same names are left when the answers are given one by one.
        let known = (0..5).filter(|&test| specimens.iter().any(|each| each.outcomes[test] > 0));
        let options = known.fold(SolveOptions::new().allow_mistake(true), |options, test| {
            options.given(format!("t{test}"), OUTCOMES[told[test]])
        });
        let left = solve(&table, &options, &Budget::new()).unwrap().candidates;
        assert_eq!(
            left.iter().map(|name| name[1..].parse().unwrap()).collect::<BTreeSet<u8>>(),
            near
        );
    }
}

#[test]
fn each_name_gets_the_fewest_tests_that_tell_it_from_the_others() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..rounds(8_000) / 20 {
        let random = Random::new(&mut rng, 14, 7, false);
        let found = distinguish(&Table::parse(&random.text).unwrap(), &Budget::new());
        assert_eq!(found.outcome, Outcome::Solved);
        for each in &found.distinctions {
            let (own, others): (Vec<&Row>, Vec<&Row>) =
                random.rows.iter().partition(|row| format!("n{}", row.name) == each.hypothesis);
            let telling = |a: &Row, b: &Row| {
                (0..7)
                    .filter(|&test| (0..3).all(|at| a.cells[test][at] * b.cells[test][at] == 0))
                    .map(|test| 1 << test)
                    .sum::<u32>()
            };
            let pairs: Vec<(u32, u8)> =
                own.iter().flat_map(|a| others.iter().map(|b| (telling(a, b), b.name))).collect();
            let suffices = |tests: &u32| {
                pairs.iter().all(|&(telling, _)| telling == 0 || telling & tests != 0)
            };
            let chosen: u32 =
                each.tests.iter().map(|seen| 1 << seen.test[1..].parse::<u32>().unwrap()).sum();
            assert!(suffices(&chosen), "{}", random.text);
            assert_eq!(
                Some(chosen.count_ones()),
                (0..128).filter(suffices).map(u32::count_ones).min()
            );
            let overlaps: BTreeSet<String> = pairs
                .iter()
                .filter(|pair| pair.0 == 0)
                .map(|pair| format!("n{}", pair.1))
                .collect();
            assert_eq!(BTreeSet::from_iter(each.overlaps.clone()), overlaps);
        }
    }
}

/// Two rows that agree on a choice in each of `tests` columns, and may differ in any.
fn twins(tests: usize, cells: [&str; 2]) -> Table {
    let header: String = (0..tests).map(|test| format!(",t{test}")).collect();
    let [a, b] = cells.map(|cell| format!(",{cell}").repeat(tests));
    Table::parse(&format!("name{header}\nn0{a}\nn1{b}\n")).unwrap()
}

#[test]
fn a_tree_too_large_to_spell_out_refers_to_its_parts() {
    let report =
        solve(&twins(40, ["+|-", "+|-|x"]), &SolveOptions::new(), &Budget::new().step_limit(0))
            .unwrap();
    assert!(report.complete);
    assert_eq!(report.worst.unwrap().to_string(), "40");
    let json = serde_json::to_string(&report).unwrap();
    assert_eq!((json.matches("\"same_as\"").count(), json.matches("\"id\"").count()), (39, 39));
    let key = report.tree.unwrap().to_key();
    assert_eq!(key.lines().count(), 3 * 40);
    assert!(key.ends_with("+ or - ... => n0 | n1\n      x ........ => n1\n"), "{key}");
}

#[test]
fn chances_too_fine_for_256_bits_are_rounded_the_safe_way() {
    let report =
        solve(&twins(400, ["+", "+|-|x"]), &SolveOptions::new(), &Budget::new().step_limit(50))
            .unwrap();
    // Half the specimens take every test, and the others one and a half.
    let expected = report.expected.unwrap().to_f64();
    assert!((expected - 200.75).abs() < 1e-9 && report.lower_bound.unwrap().to_f64() <= expected);
    assert!(!report.proved && report.notes.iter().any(|note| note.contains("rounded up")));
}

#[test]
fn a_plan_too_large_to_finish_still_loses_no_name() {
    let mut rng = Rng::with_seed(6);
    let cell = |_| ["?", "?", "?", "+", "-"][rng.usize(..5)];
    let rows: Vec<Vec<&str>> =
        (0..120 * 30).map(cell).collect::<Vec<_>>().chunks(30).map(<[_]>::to_vec).collect();
    let mut text = format!("name{}\n", (0..30).map(|test| format!(",t{test}")).collect::<String>());
    rows.iter().enumerate().for_each(|(name, row)| text += &format!("n{name},{}\n", row.join(",")));
    let report =
        solve(&Table::parse(&text).unwrap(), &SolveOptions::new(), &Budget::new().step_limit(0))
            .unwrap();
    assert_eq!(
        (report.outcome, report.complete, report.next.is_some()),
        (Outcome::Unfinished, false, true)
    );
    for (name, row) in rows.iter().enumerate().cycle().take(4_000) {
        let outcome = |&cell: &&str| {
            OUTCOMES.iter().position(|&each| each == cell).unwrap_or_else(|| rng.usize(..2))
        };
        let outcomes: Vec<usize> = row.iter().map(outcome).collect();
        assert!(walk(&report, &outcomes, &[1; 30]).0.contains(&(name as u8)));
    }
}
