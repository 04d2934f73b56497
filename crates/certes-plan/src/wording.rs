//! Reports in sentences. They hold names from the table as written, and are not yet printable.

use certes_core::text::{list, plural};

use crate::fraction::Fraction;
use crate::names::{quoted, shown};
use crate::options::{Objective, Observation};
use crate::report::{Chance, Choice, Question, Report};
use crate::table::Reading;
use crate::tree::Node;

/// The most findings of one kind that are spelt out. The report's fields have them all.
const MAX_FINDINGS: usize = 12;
const MAX_LIKELIEST: usize = 4;

impl Report {
    /// What the plan costs and how far that is proved, or why there is no plan.
    pub fn verdict(&self) -> Vec<String> {
        let (Some(expected), Some(worst), Some(bound)) =
            (self.expected, self.worst, self.lower_bound)
        else {
            return self.clash();
        };
        let (name, cost) = match self.objective {
            Objective::Expected => ("expected", expected),
            Objective::Worst => ("worst-case", worst),
        };
        let proof = if self.proved {
            format!("Proved: no plan has a lower {name} cost.")
        } else if !self.complete {
            format!(
                "Not finished: the whole plan is too large, so rare answers end at a list of names. Its {name} cost would be at least {}.",
                bound.rounded_down()
            )
        } else {
            let gap = (1000.0 * (1.0 - bound.to_f64() / cost.to_f64())).ceil() / 10.0;
            format!(
                "Not proved: no plan's {name} cost is below {}, so at most {gap}% can be saved.",
                bound.rounded_down()
            )
        };
        let costs = format!("Expected cost {}, worst case {}.", exactly(expected), exactly(worst));
        let doubt = self.confidence.map(|confidence| {
            format!(
                "This plan gives no certainty: it stops once a name is {} likely, so it will sometimes end at a wrong one.",
                percent(confidence)
            )
        });
        [costs, proof].into_iter().chain(doubt).collect()
    }

    /// The hypotheses that no test separates, and the tests that are not needed.
    pub fn findings(&self) -> Vec<String> {
        let is_plain =
            self.reading.uncertain_cells == 0 && self.reading.rows == self.reading.hypotheses;
        let groups = self.inseparable.iter().map(|group| match quoted(group, "and") {
            names if is_plain => format!("No test separates {names}."),
            names => format!("For some specimens, no test separates {names}."),
        });
        let redundant = self.redundant_tests.iter().map(|each| match &each.covered_by {
            None => format!("`{}` is never needed: its outcome is always the same.", each.test),
            Some(other) => format!(
                "`{}` is never needed: `{other}` tells as much and costs no more.",
                each.test
            ),
        });
        let is_redundant =
            |test: &String| self.redundant_tests.iter().any(|each| each.test == *test);
        let unused: Vec<&String> =
            self.unused_tests.iter().filter(|test| !is_redundant(test)).collect();

        let mut findings = some_of(groups, "more group", "that no test separates");
        findings.extend(some_of(redundant, "more test", "never needed"));
        if !unused.is_empty() {
            findings.push(format!("This plan does not use {}.", quoted(unused, "or")));
        }
        findings
    }

    /// The hypotheses that remain, in one sentence.
    pub fn standing(&self) -> String {
        if let Some(confidence) = self.confidence.filter(|_| self.candidates.len() > 1) {
            return self.likeliest(confidence);
        }
        let fitting: Vec<&String> =
            self.candidates.iter().filter(|name| !self.if_mistaken.contains(name)).collect();
        if !self.if_mistaken.is_empty() {
            let others = quoted(&self.if_mistaken, "or");
            return match fitting[..] {
                [] => format!("An answer was mistaken. If only one was, it is {others}."),
                _ => format!(
                    "It is {} or, if an answer was mistaken, {others}.",
                    quoted(fitting, "or")
                ),
            };
        }
        match (&self.candidates[..], &self.next) {
            ([], _) => "No hypothesis fits.".to_owned(),
            ([only], _) => format!("It is `{only}`."),
            (several, None) => {
                format!("It is {}: no test that is left separates them.", quoted(several, "or"))
            }
            (several, Some(_)) => format!(
                "{} remain: {}.",
                plural(several.len(), "hypothesis"),
                quoted(several, "and")
            ),
        }
    }

    fn likeliest(&self, confidence: f64) -> String {
        let with_chance = |each: &Chance| {
            format!("`{}` ({})", each.hypothesis, percent(each.probability.to_f64()))
        };
        let leaders = list(self.chances.iter().take(MAX_LIKELIEST).map(with_chance), "and");
        match (&self.next, &self.tree, self.chances.first()) {
            (None, Some(Node::Found { hypotheses, .. }), Some(first)) if hypotheses.len() == 1 => {
                format!("It is probably {}, which is not certain.", with_chance(first))
            }
            (None, ..) => {
                format!("No name reaches {}. The likeliest are {leaders}.", percent(confidence))
            }
            (Some(_), ..) => format!("The likeliest are {leaders}."),
        }
    }

    fn clash(&self) -> Vec<String> {
        let outcomes = |seen: &[Observation]| {
            list(
                seen.iter().map(|each| format!("`{}` = `{}`", each.test, shown(&each.outcome))),
                "and",
            )
        };
        let mut sentences = vec![format!("No hypothesis has {}.", outcomes(&self.conflict))];
        for repair in &self.repairs {
            sentences.push(format!(
                "`{}` would fit with {}.",
                repair.hypothesis,
                outcomes(&repair.changes)
            ));
        }
        sentences
    }
}

impl Reading {
    /// The names, tests, costs, priors, uncertain cells and what was left out, in a few sentences.
    pub fn sentences(&self) -> Vec<String> {
        let rows = if self.rows > self.hypotheses {
            format!(" in {} rows", self.rows)
        } else {
            String::new()
        };
        let heading =
            if self.names.is_empty() { String::new() } else { format!(" under `{}`", self.names) };
        let uncertain = match self.uncertain_cells {
            0 => String::new(),
            cells => format!(", with {}", plural(cells, "uncertain cell")),
        };
        let (names, tests) = (plural(self.hypotheses, "hypothesis"), plural(self.tests, "test"));
        let costs = self
            .costs
            .as_ref()
            .map_or("Every test costs 1".to_owned(), |label| format!("Costs are from `{label}`"));
        let priors =
            self.priors.as_ref().map_or("all rows are equally likely".to_owned(), |label| {
                format!("priors are from `{label}`")
            });
        let left_out = (!self.left_out.is_empty())
            .then(|| format!("Left out {}.", quoted(&self.left_out, "and")));
        [
            format!("Read {names}{rows}{heading} and {tests}{uncertain}."),
            format!("{costs}, and {priors}."),
        ]
        .into_iter()
        .chain(left_out)
        .collect()
    }
}

impl Question {
    /// The test and its cost, as an instruction.
    pub fn sentence(&self) -> String {
        format!("Test `{}` (cost {}).", self.test, self.cost.rounded())
    }
}

impl Choice {
    /// The outcome as it is shown and typed: an empty one is `(empty)`.
    pub fn label(&self) -> &str {
        shown(&self.outcome)
    }
}

/// A chance to one decimal place, which is 100% only if it is certain.
fn percent(chance: f64) -> String {
    format!(
        "{}%",
        (1000.0 * chance + 1e-9).floor().min(if chance < 1.0 { 999.0 } else { 1000.0 }) / 10.0
    )
}

/// A rounded value, with the exact one beside it if that is short and says more.
fn exactly(value: Fraction) -> String {
    let rounded = value.rounded();
    if rounded.parse() == Ok(value.to_f64()) {
        rounded
    } else if value.denominator < 1_000_000 {
        format!("{rounded} ({value})")
    } else {
        format!("about {rounded}")
    }
}

fn some_of(mut sentences: impl Iterator<Item = String>, noun: &str, rest: &str) -> Vec<String> {
    let mut some: Vec<String> = sentences.by_ref().take(MAX_FINDINGS).collect();
    match sentences.count() {
        0 => {}
        more => some.push(format!("And {} {rest}.", plural(more, noun))),
    }
    some
}
