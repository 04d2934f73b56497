//! A plan as a tree, and the forms in which people take it away. Nothing here recurses.

use std::collections::BTreeMap;

use certes_core::export::{Outline, Step};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::couplets::{ANY_OTHER, Couplets};
use crate::fraction::Fraction;
use crate::intervals::sort_if_intervals;
use crate::names::shown;

/// The most outcomes that are spelt out on the widest branch of a question.
const MAX_SPELT_OUT: usize = 4;
/// What Mermaid draws unless its `maxTextSize` and `maxEdges` are raised.
const MAX_MERMAID_CHARS: usize = 50_000;
const MAX_MERMAID_EDGES: usize = 500;

/// One step of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Node {
    /// Do a test.
    #[non_exhaustive]
    Ask {
        /// The test's name.
        test: String,
        /// Its cost.
        cost: Fraction,
        /// The number by which other places refer to this one, if any do.
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<usize>,
        /// What follows each outcome that can occur here.
        branches: BTreeMap<String, Node>,
    },
    /// Stop.
    #[non_exhaustive]
    Found {
        /// The hypothesis that is left, or several that no test separates.
        hypotheses: Vec<String>,
        /// More tests would narrow these down, but the plan was too large to finish.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        unfinished: bool,
        /// To narrow these down, go on at the test with this `id`. Only a tree that would have more
        /// than 250,000 nodes refers to its parts instead of repeating them.
        #[serde(skip_serializing_if = "Option::is_none")]
        same_as: Option<usize>,
    },
}

impl Node {
    /// The plan as a numbered key for printing.
    pub fn to_key(&self) -> String {
        self.outline().key()
    }

    /// The plan as a key of numbered pairs of leads, as floras print it.
    pub fn to_dichotomous_key(&self) -> String {
        Couplets::new(self.steps(false)).text()
    }

    /// The dichotomous key as a web page to print, with a paragraph below it for each remark.
    pub fn to_html(&self, title: &str, remarks: &[String]) -> String {
        Couplets::new(self.steps(false)).html(title, remarks)
    }

    /// The plan as a picture, in SVG. It shows the first 500 answers.
    pub fn to_svg(&self) -> String {
        self.outline().svg()
    }

    /// The plan in Graphviz's DOT language.
    pub fn to_graphviz(&self) -> String {
        self.outline().graphviz()
    }

    /// The plan as a Mermaid flowchart.
    pub fn to_mermaid(&self) -> String {
        self.outline().mermaid()
    }

    /// What to tell people if [`Self::to_mermaid`] is more than Mermaid draws by default.
    pub fn mermaid_warning(&self) -> Option<String> {
        let chart = self.to_mermaid();
        let (chars, edges) = (chart.encode_utf16().count(), chart.matches(" -->|").count());
        (chars > MAX_MERMAID_CHARS || edges > MAX_MERMAID_EDGES).then(|| {
            format!(
                "the chart has {chars} characters and {edges} edges, and Mermaid refuses more than 50,000 \
                 characters or {MAX_MERMAID_EDGES} edges unless its `maxTextSize` and `maxEdges` are raised; Graphviz has no such limit"
            )
        })
    }

    fn outline(&self) -> Outline {
        let mut steps = self.steps(true);
        Outline::shared(steps.len() - 1, |at| {
            std::mem::replace(&mut steps[at], Step::End(Vec::new()))
        })
    }

    /// The distinct parts of the tree, each after all that it leads to.
    fn steps(&self, show_costs: bool) -> Vec<Step<usize>> {
        let (mut by_id, mut priced, mut waiting) = (FxHashMap::default(), false, vec![self]);
        while let Some(node) = waiting.pop() {
            if let Self::Ask { cost, id, branches, .. } = node {
                priced |= show_costs && *cost != Fraction::ONE;
                by_id.extend(id.map(|id| (id, node)));
                waiting.extend(branches.values());
            }
        }
        let resolve = |node| match node {
            &Self::Found { same_as: Some(id), .. } => by_id.get(&id).copied().unwrap_or(node),
            _ => node,
        };

        let (mut steps, mut index) = (Vec::new(), FxHashMap::default());
        let mut places: FxHashMap<*const Self, usize> = FxHashMap::default();
        let (mut entered, mut waiting) = (rustc_hash::FxHashSet::default(), vec![(self, false)]);
        while let Some((node, is_ready)) = waiting.pop() {
            let step = match node {
                _ if !is_ready && !entered.insert(std::ptr::from_ref(node)) => continue,
                Self::Found { hypotheses, unfinished, .. } => {
                    let more =
                        unfinished.then(|| "(more tests would narrow these down)".to_owned());
                    Step::End(hypotheses.iter().cloned().chain(more).collect())
                }
                Self::Ask { branches, .. } if !is_ready => {
                    waiting.push((node, true));
                    waiting.extend(branches.values().map(|next| (resolve(next), false)));
                    continue;
                }
                Self::Ask { test, cost, branches, .. } => {
                    let place = |next| places.get(&std::ptr::from_ref(resolve(next))).copied();
                    let branches = branches
                        .iter()
                        .filter_map(|(outcome, next)| Some((shown(outcome), place(next)?)));
                    let question = if priced {
                        format!("{test} (cost {})", cost.rounded())
                    } else {
                        test.clone()
                    };
                    Step::Ask(question, gathered(branches.collect()))
                }
            };
            let place = *index.entry(step).or_insert_with_key(|step: &Step<usize>| {
                steps.push(step.clone());
                steps.len() - 1
            });
            places.insert(node, place);
        }
        steps
    }
}

/// One branch for all the outcomes that lead to the same place.
fn gathered(mut branches: Vec<(&str, usize)>) -> Vec<(String, usize)> {
    sort_if_intervals(&mut branches);
    let (mut groups, mut index): (Vec<(Vec<&str>, usize)>, _) = (Vec::new(), FxHashMap::default());
    for (outcome, next) in branches {
        let at = *index.entry(next).or_insert(groups.len());
        groups.resize(groups.len().max(at + 1), (Vec::new(), next));
        groups[at].0.push(outcome);
    }
    let widest = (0..groups.len()).max_by_key(|&at| groups[at].0.len());
    if let Some(at) = widest.filter(|&at| groups[at].0.len() > MAX_SPELT_OUT) {
        let (_, next) = groups.remove(at);
        groups.push((vec![ANY_OTHER], next));
    }
    groups.into_iter().map(|(outcomes, next)| (outcomes.join(" or "), next)).collect()
}
