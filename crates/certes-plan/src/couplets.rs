//! A dichotomous key: numbered couplets, each a choice between two leads.
//!
//! A test with more outcomes takes several couplets, each of which halves those that are left.

use certes_core::export::Step;
use certes_core::text::{printable, xml_escape};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use crate::intervals::join_answers;

/// The answer that stands for all that are not spelt out. It is the last of its question.
pub(crate) const ANY_OTHER: &str = "(any other)";
/// The dots that lead to a lead's end line up as far as this column.
const MAX_LEADER_COLUMN: usize = 60;

const STYLE: &str = "\
body { font: 11pt/1.4 Georgia, serif; max-width: 45em; margin: 2em auto; padding: 0 1em }
section { break-inside: avoid; margin: 0.7em 0 }
section:target { background: #fff3c4 }
p { display: flex; gap: 0.5em; margin: 0; align-items: last baseline }
p > b { flex: 0 0 5.5em; align-self: start }
small { font-weight: normal }
p > s { flex: 1 0 2em; border-bottom: 1px dotted }
p > i { text-align: right }
footer { font-size: 9pt }
a { color: inherit }";

enum Target {
    Couplet(usize),
    Names(String),
}

struct Couplet {
    /// The couplet that first leads here.
    from: Option<usize>,
    leads: Vec<(String, Target)>,
}

pub(crate) struct Couplets {
    couplets: Vec<Couplet>,
    /// The names, if there is nothing to ask.
    only: Option<String>,
}

impl Couplets {
    /// `steps` ends with the first.
    pub(crate) fn new(steps: Vec<Step<usize>>) -> Self {
        /// Some of the branches of a step, as the range from the second number to the third.
        type Part = (usize, usize, usize);
        let whole = |at: usize| match &steps[at] {
            Step::Ask(_, branches) => Ok((at, 0, branches.len())),
            Step::End(names) => Err(names.join(" | ")),
        };
        let halves = |(at, start, end): Part| {
            let Step::Ask(question, branches) = &steps[at] else { return Vec::new() };
            let middle = (start + end).div_ceil(2);
            let lead = |(start, end): (usize, usize)| {
                let answers: Vec<&str> =
                    branches[start..end].iter().map(|branch| branch.0.as_str()).collect();
                let answer = if answers.contains(&ANY_OTHER) {
                    ANY_OTHER.to_owned()
                } else {
                    join_answers(&answers)
                };
                let next =
                    if end - start == 1 { whole(branches[start].1) } else { Ok((at, start, end)) };
                (format!("{question}: {answer}"), next)
            };
            [(start, middle), (middle, end)]
                .into_iter()
                .filter(|(start, end)| start < end)
                .map(lead)
                .collect()
        };
        let root = match whole(steps.len() - 1) {
            Ok(root) => root,
            Err(names) => return Self { couplets: Vec::new(), only: Some(names) },
        };
        let (mut numbers, mut found, mut waiting) =
            (FxHashMap::default(), Vec::new(), vec![(root, None)]);
        while let Some((part, from)) = waiting.pop() {
            if *numbers.entry(part).or_insert(found.len() + 1) > found.len() {
                let leads = halves(part);
                let onward = leads.iter().rev().filter_map(|(_, next)| next.as_ref().ok());
                waiting.extend(onward.map(|&next| (next, Some(found.len() + 1))));
                found.push((from, leads));
            }
        }
        let target = |next: Result<Part, String>| {
            next.map_or_else(Target::Names, |part| Target::Couplet(numbers[&part]))
        };
        let couplets = found.into_iter().map(|(from, leads)| Couplet {
            from,
            leads: leads.into_iter().map(|(lead, next)| (lead, target(next))).collect(),
        });
        Self { couplets: couplets.collect(), only: None }
    }

    pub(crate) fn text(&self) -> String {
        if let Some(names) = &self.only {
            return format!("=> {}\n", printable(names));
        }
        let leads = self.couplets.iter().flat_map(|couplet| &couplet.leads);
        let column = leads
            .map(|(lead, _)| printable(lead).width())
            .max()
            .unwrap_or(0)
            .min(MAX_LEADER_COLUMN);
        let digits = self.couplets.len().to_string().len();
        let mut key = String::new();
        for (number, couplet) in (1..).zip(&self.couplets) {
            key += if number > 1 { "\n" } else { "" };
            for (letter, (lead, target)) in ['a', 'b'].into_iter().zip(&couplet.leads) {
                let from = couplet
                    .from
                    .filter(|_| letter == 'a')
                    .map_or(String::new(), |from| format!("({from})"));
                let (lead, margin) = (printable(lead), digits + 2);
                let dots = ".".repeat(3 + column.saturating_sub(lead.width()));
                let end = match target {
                    Target::Couplet(next) => next.to_string(),
                    Target::Names(names) => format!("=> {}", printable(names)),
                };
                key += &format!("{number:>digits$}{letter} {from:margin$} {lead} {dots} {end}\n");
            }
        }
        key
    }

    pub(crate) fn html(&self, title: &str, remarks: &[String]) -> String {
        let title = xml_escape(title);
        let mut page = format!(
            "<!doctype html>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>\n{STYLE}\n</style>\n<h1>{title}</h1>\n"
        );
        if let Some(names) = &self.only {
            page += &format!("<p><i>{}</i></p>\n", xml_escape(names));
        }
        let link = |number: usize| format!("<a href=\"#c{number}\">{number}</a>");
        for (number, couplet) in (1..).zip(&self.couplets) {
            page += &format!("<section id=\"c{number}\">\n");
            for (letter, (lead, target)) in ['a', 'b'].into_iter().zip(&couplet.leads) {
                let from = couplet.from.filter(|_| letter == 'a');
                let from =
                    from.map_or(String::new(), |from| format!(" <small>({})</small>", link(from)));
                let end = match target {
                    Target::Couplet(next) => link(*next),
                    Target::Names(names) => format!("<i>{}</i>", xml_escape(names)),
                };
                page += &format!(
                    "<p><b>{number}{letter}{from}</b><span>{}</span><s></s>{end}</p>\n",
                    xml_escape(lead)
                );
            }
            page += "</section>\n";
        }
        remarks
            .iter()
            .fold(page, |page, remark| page + &format!("<footer>{}</footer>\n", xml_escape(remark)))
    }
}
