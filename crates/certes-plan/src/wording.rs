//! Reports in sentences. They hold names from the table as written, and are not yet printable.

use certes_core::text::{list, plural};

use crate::names::{quoted, shown};
use crate::{Choice, Fraction, Objective, Observation, Question, Report};

/// The most findings of one kind that are spelt out. The report's fields have them all.
const MAX_FINDINGS: usize = 12;

impl Report {
    /// What the plan costs and how far that is proved, or why there is no plan.
    pub fn verdict(&self) -> Vec<String> {
        let (Some(expected), Some(worst), Some(bound)) =
            (self.expected, self.worst, self.lower_bound)
        else {
            return self.contradiction();
        };
        let (name, cost) = match self.objective {
            Objective::Expected => ("expected", expected),
            Objective::Worst => ("worst-case", worst),
        };
        let proof = if self.proved {
            format!("Proved: no plan has a lower {name} cost.")
        } else {
            let gap = (1000.0 * (1.0 - bound.to_f64() / cost.to_f64())).ceil() / 10.0;
            format!(
                "Not proved: no plan's {name} cost is below {}, so at most {gap}% can be saved.",
                bound.rounded_down()
            )
        };
        vec![format!("Expected cost {}, worst case {}.", exactly(expected), exactly(worst)), proof]
    }

    /// The hypotheses that no test separates, and the tests that are not needed.
    pub fn findings(&self) -> Vec<String> {
        let groups = self
            .inseparable
            .iter()
            .map(|group| format!("No test separates {}.", quoted(group, "and")));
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

    fn contradiction(&self) -> Vec<String> {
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
