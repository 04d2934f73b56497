//! Steps and findings in words.

use certes_core::Outcome;
use certes_core::text::{list, plural, shortened_list};
use certes_count::{Argument, Fact, Link};

use crate::model::Model;
use crate::puzzle::{Constraint, Puzzle};
use crate::report::Repair;
use crate::report::{Report, Step};

/// A rule with no label is quoted if it has at most this many characters, and named by its line if not.
const MAX_QUOTE: usize = 40;

pub(crate) struct Narrator<'a> {
    pub puzzle: &'a Puzzle,
    pub model: &'a Model<'a>,
}

impl Narrator<'_> {
    pub(crate) fn step(&self, step: &certes_count::Step) -> Step {
        let constraints = self.model.constraints(&step.rules, step.argument.uses_total());
        Step {
            item: self.name(step.fact.item).to_owned(),
            is: step.fact.value,
            rules: constraints.iter().map(|constraint| constraint.line).collect(),
            given: step.given.iter().map(|fact| self.name(fact.item).to_owned()).collect(),
            sentence: self.sentence(step, &constraints),
        }
    }

    fn sentence(&self, step: &certes_count::Step, constraints: &[&Constraint]) -> String {
        let Fact { item, value } = step.fact;
        let (name, is) = (self.name(item), self.puzzle.word_for(value));
        let reason = match &step.argument {
            Argument::Alone if value => {
                format!("{} needs every item that it has left", titles(constraints))
            }
            Argument::Alone if step.given.is_empty() => {
                format!("{} allows none", titles(constraints))
            }
            Argument::Alone => format!("{} allows no more", titles(constraints)),
            &Argument::Overlap { main, shared, needed } => {
                let main = self.model.rules[main as usize];
                let others: Vec<&Constraint> =
                    constraints.iter().copied().filter(|other| other.line != main.line).collect();
                let (main, others) = (title(main), titles(&others));
                match value {
                    true => format!(
                        "{main} needs {needed}, and gets at most {shared} from the items shared with {others}, so it takes all the rest"
                    ),
                    false => format!(
                        "{main} has room for {shared}, and gets that from the items shared with {others}"
                    ),
                }
            }
            Argument::Chain { links, broken, too_many } => {
                let links: Vec<String> = links.iter().map(|link| self.link(link)).collect();
                let (broken, fault) = (
                    title(self.model.rules[*broken as usize]),
                    if *too_many { "many" } else { "few" },
                );
                format!("otherwise {}; and {broken} would have too {fault}", links.join("; "))
            }
            Argument::Balance { more, fewer, sums, .. } => {
                let [more, fewer] =
                    [more, fewer].map(|rules| titles(&self.model.constraints(rules, false)));
                let [needed, allowed] = sums;
                format!(
                    "at least {needed} must be counted for {more} and at most {allowed} for {fewer}, and otherwise the first count could not lead by that much"
                )
            }
            Argument::Cases | Argument::Total(_) => {
                format!("otherwise {} could not hold together", titles(constraints))
            }
        };
        format!("{name} is {is}: {}{reason}.", self.given(&step.given))
    }

    /// "with a and b infected and c healthy, ", or nothing.
    fn given(&self, given: &[Fact]) -> String {
        let phrase = |value| {
            let items: Vec<u32> =
                given.iter().filter(|fact| fact.value == value).map(|fact| fact.item).collect();
            (!items.is_empty()).then(|| self.being(&items, value))
        };
        match list([true, false].into_iter().filter_map(phrase), "and") {
            phrases if phrases.is_empty() => phrases,
            phrases => format!("with {phrases}, "),
        }
    }

    fn link(&self, link: &Link) -> String {
        format!(
            "{} would make {}",
            title(self.model.rules[link.rule as usize]),
            self.being(&link.items, link.value)
        )
    }

    /// "a and b infected".
    fn being(&self, items: &[u32], value: bool) -> String {
        let names = shortened_list(items.iter().map(|&item| self.name(item)), "item");
        format!("{} {}", list(names, "and"), self.puzzle.word_for(value))
    }

    fn name(&self, item: u32) -> &str {
        &self.puzzle.names[item as usize]
    }

    pub(crate) fn prior(&self, density: Option<f64>) -> String {
        match density {
            Some(density) => format!(
                "each item started out {} with probability {density}",
                self.puzzle.word_for(true)
            ),
            None => "every solution is equally likely".to_owned(),
        }
    }

    pub(crate) fn summary(&self, report: &Report) -> String {
        if let Some(conflict) = &report.conflict {
            let lines = |lines: Vec<usize>, last| {
                let noun = if lines.len() == 1 || last == "or" { "line" } else { "lines" };
                format!("{noun} {}", list(shortened_list(lines.into_iter(), "line"), last))
            };
            let clash = format!(
                "No solution fits {}.",
                lines(conflict.rules.iter().map(|rule| rule.line).collect(), "and")
            );
            return match conflict.repairs.is_empty() {
                true => clash,
                false => {
                    let dropped = conflict.repairs.iter().map(|&Repair::Drop { line }| line);
                    format!("{clash} To mend it, drop {}.", lines(dropped.collect(), "or"))
                }
            };
        }
        let proved = |items: &[String], value| {
            format!("{} {}", plural(items.len(), "item"), self.puzzle.word_for(value))
        };
        let open = report.items.len() - report.certainly_true.len() - report.certainly_false.len();
        let caveat = match report.outcome {
            Outcome::Unfinished => " The work did not finish, so more may follow.",
            Outcome::NotFound => " The item to explain is not certain.",
            _ => "",
        };
        format!(
            "Proved: {} and {}; {open} open.{caveat}",
            proved(&report.certainly_true, true),
            proved(&report.certainly_false, false)
        )
    }
}

fn title(constraint: &Constraint) -> String {
    match &constraint.label {
        Some(label) => label.clone(),
        None if constraint.text.chars().count() <= MAX_QUOTE => format!("\"{}\"", constraint.text),
        None => format!("the rule on line {}", constraint.line),
    }
}

fn titles(constraints: &[&Constraint]) -> String {
    list(shortened_list(constraints.iter().map(|constraint| title(constraint)), "rule"), "and")
}
