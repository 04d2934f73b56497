//! A labelled question tree as a numbered key, a picture, a Graphviz graph or a Mermaid flowchart.
//!
//! Labels come from users' files. Each format escapes them so that they are shown as written and
//! can never be read as markup, and none holds a control character.

mod svg;

use std::collections::{HashMap, VecDeque};

use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// The dots that lead from an answer to its sequel line up as far as this column.
const WIDEST_LEADER: usize = 40;

/// What stands at one place in a tree.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Step<N> {
    /// A question, and where each answer leads.
    Ask(String, Vec<(String, N)>),
    /// The end: the names of whatever is left.
    End(Vec<String>),
}

/// A tree laid out level by level, the root first.
pub struct Outline(Vec<Step<usize>>);

impl Outline {
    /// Lays out the tree whose places `describe` explains, without recursion.
    pub fn new<N>(root: N, describe: impl FnMut(N) -> Step<N>) -> Self {
        Self::lay_out(root, describe, |_, next| next)
    }

    /// Like [`Self::new`] for numbered places, of which each appears once however many answers lead to it.
    pub fn shared(root: usize, describe: impl FnMut(usize) -> Step<usize>) -> Self {
        let mut places = HashMap::new();
        Self::lay_out(root, describe, |&node, next| *places.entry(node).or_insert(next))
    }

    /// `place_of` is given a node and the next free place, and says where the node goes.
    fn lay_out<N>(
        root: N,
        mut describe: impl FnMut(N) -> Step<N>,
        mut place_of: impl FnMut(&N, usize) -> usize,
    ) -> Self {
        let (mut steps, mut waiting, mut placed) = (Vec::new(), VecDeque::from([root]), 0);
        while let Some(node) = waiting.pop_front() {
            steps.push(match describe(node) {
                Step::End(names) => Step::End(names),
                Step::Ask(question, branches) => {
                    let place = |(answer, node)| {
                        let place = place_of(&node, placed + 1);
                        if place > placed {
                            waiting.push_back(node);
                            placed = place;
                        }
                        (answer, place)
                    };
                    Step::Ask(question, branches.into_iter().map(place).collect())
                }
            });
        }
        Self(steps)
    }

    /// A key like those in field guides: each answer leads to another number or to a name.
    pub fn key(&self) -> String {
        let (questions, numbers) = self.questions_depth_first();
        let sequel = |place: usize| match &self.0[place] {
            Step::Ask(..) => format!("go to {}", numbers[place]),
            Step::End(names) => format!("=> {}", printable(&names.join(" | "))),
        };
        if questions.is_empty() {
            return sequel(0) + "\n";
        }
        let margin = questions.len().to_string().len();
        let mut key = String::new();
        for (index, (question, branches)) in questions.into_iter().enumerate() {
            key += &format!("{:>margin$}. {}\n", index + 1, printable(question));
            let widths = branches.iter().map(|(answer, _)| printable(answer).width());
            let column = widths.clone().max().unwrap_or(0).min(WIDEST_LEADER);
            for ((answer, next), width) in branches.iter().zip(widths) {
                let dots = ".".repeat(3 + column.saturating_sub(width));
                key +=
                    &format!("{:margin$}    {} {dots} {}\n", "", printable(answer), sequel(*next));
            }
        }
        key
    }

    /// The questions in the order that keeps each branch together, and the number of each place.
    fn questions_depth_first(&self) -> (Vec<Question<'_>>, Vec<usize>) {
        let (mut questions, mut numbers, mut stack) = (Vec::new(), vec![0; self.0.len()], vec![0]);
        while let Some(place) = stack.pop() {
            if let Step::Ask(question, branches) = &self.0[place]
                && numbers[place] == 0
            {
                questions.push((question.as_str(), branches.as_slice()));
                numbers[place] = questions.len();
                stack.extend(branches.iter().rev().map(|&(_, next)| next));
            }
        }
        (questions, numbers)
    }

    /// A graph in the DOT language.
    pub fn graphviz(&self) -> String {
        let mut dot = String::from("digraph {\n  rankdir=LR;\n  node [shape=box];\n");
        for (place, step) in self.0.iter().enumerate() {
            match step {
                Step::End(names) => {
                    // One string for each name, because Graphviz limits the length of a string.
                    let lines: Vec<String> = names.iter().map(|name| dot_text(name)).collect();
                    let label = lines.join("\\n\" + \"");
                    dot += &format!("  n{place} [label=\"{label}\", style=\"rounded,filled\"];\n");
                }
                Step::Ask(question, branches) => {
                    dot += &format!("  n{place} [label=\"{}\"];\n", dot_text(question));
                    for (answer, next) in branches {
                        dot +=
                            &format!("  n{place} -> n{next} [label=\"{}\"];\n", dot_text(answer));
                    }
                }
            }
        }
        dot + "}\n"
    }

    /// A Mermaid flowchart.
    pub fn mermaid(&self) -> String {
        let mut chart = String::from("flowchart LR\n");
        for (place, step) in self.0.iter().enumerate() {
            match step {
                Step::End(names) => {
                    let lines: Vec<String> = names.iter().map(|name| mermaid_text(name)).collect();
                    chart += &format!("  n{place}([\"{}\"])\n", lines.join("<br>"));
                }
                Step::Ask(question, branches) => {
                    chart += &format!("  n{place}[\"{}\"]\n", mermaid_text(question));
                    for (answer, next) in branches {
                        chart += &format!("  n{place} -->|\"{}\"| n{next}\n", mermaid_text(answer));
                    }
                }
            }
        }
        chart
    }
}

type Question<'a> = (&'a str, &'a [(String, usize)]);

/// Graphviz expands backslash sequences and HTML entities even inside quotes.
fn dot_text(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// Mermaid reads HTML, Markdown, formulas, icons and directives inside quotes, so all punctuation
/// but the most harmless becomes a character code. So does what would begin a Markdown list.
fn mermaid_text(text: &str) -> String {
    let text = printable(text);
    let marker = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let list = ["- ", ". ", ") ", "--"].iter().any(|start| marker.starts_with(start));
    let harmless = if list { ",(/?'" } else { ",.()/?'-" };
    let mut escaped = String::new();
    for c in text.chars() {
        if c.is_ascii_punctuation() && !harmless.contains(c) {
            escaped += &format!("#{};", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(name: &str) -> Outline {
        Outline::new(0, |node| match node {
            0 => Step::Ask("lamp".into(), vec![("off".into(), 1), ("on".into(), 2)]),
            1 => Step::Ask("fuse".into(), vec![("ok".into(), 3), ("open".into(), 4)]),
            2 => Step::End(vec![name.into()]),
            3 => Step::End(vec!["bulb".into(), "wire".into()]),
            _ => Step::End(vec!["2".into()]),
        })
    }

    #[test]
    fn a_key_tells_names_from_numbers() {
        let key = "1. lamp\n     off ... go to 2\n     on .... => fine\n\
                   2. fuse\n     ok ..... => bulb | wire\n     open ... => 2\n";
        assert_eq!(sample("fine").key(), key);
    }

    #[test]
    fn names_stay_text() {
        let outline = sample("\"]; <b>&amp;\\N`\u{1b}");
        assert!(outline.graphviz().contains(r#"[label="\"]; <b>&amp;amp;\\N`\\u{1b}","#));
        let mermaid = r##"n2(["#34;#93;#59; #60;b#62;#38;amp#59;#92;N#96;#92;u#123;1b#125;"])"##;
        assert!(outline.mermaid().contains(mermaid));
        assert!(
            outline.svg().contains("]; &lt;b&gt;&amp;amp;") && !outline.svg().contains('\u{1b}')
        );
        assert!(!outline.key().contains('\u{1b}'));
        assert_eq!(mermaid_text("1. a-b"), "1#46; a#45;b");
    }
}
