//! Every explanation of a consistent log, and the questions that can be put to them all.
//!
//! An explanation is a path through the diagram, which spells a start and names the segments that it
//! leaves wrong. Invariant: every edge lies on some path, so what holds on every edge holds in every
//! explanation. The fewest reading keeps to edges that attain their node's least number of faults.

use super::alphabet::stuck_sets;
use super::diagram::{Diagram, Edge, Node};
use super::model::{Field, Model};
use super::spans::Place;
use super::tally::Tally;
use crate::layout::{self, DOTS, Layout};
use crate::log::Observation;
use crate::options::Reading;

/// The segments of each part that some explanations leave wrong, and that all of them do.
#[derive(Clone, Debug)]
pub(crate) struct Blame {
    pub(crate) sometimes: Vec<u8>,
    pub(crate) always: Vec<u8>,
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    diagram: Diagram,
    /// The blame that does not depend on the start: colons, points and test patterns.
    pub(crate) fixed: Blame,
    /// If the display may show any value, the sets of stuck segments that explain each part,
    /// smallest first.
    stuck: Vec<Vec<u8>>,
    /// Everything seen of each part.
    pub(crate) seen: Vec<Observation>,
    /// The fewest faulty segments of any explanation.
    pub(crate) faults: u32,
}

impl Solution {
    /// `None` if nothing explains the tallied frames.
    pub(crate) fn find(model: &Model, tally: &mut Tally) -> Option<Self> {
        Self::excusing(model, tally, &vec![0; model.expectations.len()])
    }

    /// The same, with the segments `excused` of each part neither judged nor counted.
    pub(crate) fn excusing(model: &Model, tally: &mut Tally, excused: &[u8]) -> Option<Self> {
        tally.settle(model);
        let seen = &tally.seen;
        let sound =
            |part: usize| if model.dead_only { seen[part].lit } else { seen[part].varied() };
        let mut fixed = Blame { sometimes: Vec::new(), always: Vec::new() };
        let mut faults = 0;
        for (part, expectation) in model.expectations.iter().enumerate() {
            let unsteady =
                seen[part].lit & expectation.steady.dark | seen[part].dark & expectation.steady.lit;
            let wrong = (unsteady | tally.strayed[part]) & !excused[part];
            let (sometimes, always) = match (expectation.blinks, wrong & !sound(part)) {
                (false, stuck) if stuck == wrong => (wrong, wrong),
                // When the dots of a blinking colon differ, one stuck dot is enough.
                (true, _) if wrong != DOTS => (0, 0),
                (true, DOTS) => (DOTS, 0),
                (true, stuck) if stuck != 0 => (stuck, stuck),
                _ => return None,
            };
            faults += always.count_ones().max(u32::from(sometimes != 0));
            fixed.sometimes.push(sometimes);
            fixed.always.push(always);
        }
        let mut stuck = Vec::new();
        for (part, &sufficient) in tally.sufficient.iter().enumerate() {
            let sets = stuck_sets(sufficient, sound(part), excused[part]);
            faults += sets.first()?.count_ones();
            stuck.push(sets);
        }
        let place = |(field, tally): (&Field, _)| {
            let (sound, excused) = (field.gather(sound), field.gather(|part| excused[part]));
            Place { field, tally, highs: model.cycle / field.weight, sound, excused }.spans()
        };
        let places: Option<Vec<_>> = model.fields.iter().zip(&tally.fields).map(place).collect();
        let diagram = Diagram::build(model, &places?)?;
        faults += diagram.nodes.last()?.fewest;
        Some(Self { diagram, fixed, stuck, seen: seen.clone(), faults })
    }

    fn root(&self) -> &Node {
        self.diagram.nodes.last().expect("a diagram has a root")
    }

    /// The edges out of `node` that `reading` considers, each with the node that it leads to.
    fn choices(&self, node: &Node, reading: Reading) -> impl Iterator<Item = (&Edge, &Node)> {
        let fewest = node.fewest;
        let edges = self.diagram.edges[node.edges.clone()].iter();
        edges.map(|edge| (edge, &self.diagram.nodes[edge.child])).filter(move |(edge, child)| {
            reading == Reading::Strict || edge.wrong.count_ones() + child.fewest == fewest
        })
    }

    /// Visits every edge of some explanation under `reading`, with the nodes above and below it.
    pub(crate) fn visit(&self, reading: Reading, mut visit: impl FnMut(&Node, &Edge, &Node)) {
        let nodes = &self.diagram.nodes;
        let mut reached = vec![false; nodes.len()];
        reached[nodes.len() - 1] = true;
        for (index, node) in nodes.iter().enumerate().rev() {
            if reached[index] {
                for (edge, child) in self.choices(node, reading) {
                    reached[edge.child] = true;
                    visit(node, edge, child);
                }
            }
        }
    }

    /// How many starts there are under `reading`.
    pub(crate) fn count(&self, model: &Model, reading: Reading) -> u64 {
        match reading {
            // Paths that differ only in phase are one start. Only clocks and timers have a phase.
            _ if model.step > 1 => self.values(model, reading, usize::MAX).len() as u64,
            Reading::Strict => self.root().paths,
            Reading::Fewest => self.root().fewest_paths,
        }
    }

    /// The `most` least starts under `reading`, in ticks, one for each step.
    pub(crate) fn values(&self, model: &Model, reading: Reading, most: usize) -> Vec<u64> {
        let mut values: Vec<u64> = Vec::new();
        let mut stack = vec![(self.root(), 0)];
        while let Some((node, above)) = stack.pop().filter(|_| values.len() < most) {
            if let Some(field) = model.fields[..node.places].last() {
                let first = stack.len();
                let choices = self.choices(node, reading);
                stack.extend(
                    choices.map(|(edge, child)| (child, above + edge.digit * field.weight)),
                );
                stack[first..].reverse();
            } else if values.last().is_none_or(|&last| last < above) {
                values.push(above + node.least);
            }
        }
        values
    }

    /// The least start with the fewest faults, in ticks, and the faulty segments of each part.
    pub(crate) fn likeliest(&self, model: &Model) -> (u64, Vec<u8>) {
        let fixed = self.fixed.always.iter().zip(&self.fixed.sometimes);
        let first_dot = |(&always, &sometimes): (&u8, &u8)| always | sometimes & 1;
        let mut wrong: Vec<u8> = fixed.map(first_dot).collect();
        wrong.iter_mut().zip(&self.stuck).for_each(|(wrong, sets)| *wrong |= sets[0]);
        let (mut node, mut value) = (self.root(), 0);
        while let Some((edge, child)) = self.choices(node, Reading::Fewest).next() {
            let field = &model.fields[child.places];
            field.scatter(edge.wrong, &mut wrong);
            (node, value) = (child, value + edge.digit * field.weight);
        }
        (value + node.least, wrong)
    }

    fn blame(&self, model: &Model, reading: Reading) -> Blame {
        let mut by_field = vec![(0, u16::MAX); model.fields.len()];
        self.visit(reading, |_, edge, child| {
            let (sometimes, always) = &mut by_field[child.places];
            (*sometimes, *always) = (*sometimes | edge.wrong, *always & edge.wrong);
        });
        let mut blame = self.fixed.clone();
        for (field, (sometimes, always)) in model.fields.iter().zip(by_field) {
            field.scatter(sometimes, &mut blame.sometimes);
            field.scatter(always, &mut blame.always);
        }
        for part in 0..self.stuck.len() {
            let sets = self.stuck(part, reading);
            blame.sometimes[part] |= sets.iter().fold(0, |all, set| all | set);
            blame.always[part] |= sets.iter().fold(u8::MAX, |all, set| all & set);
        }
        blame
    }

    fn stuck(&self, part: usize, reading: Reading) -> &[u8] {
        let sets = &self.stuck[part];
        let is_fewest = |set: &u8| set.count_ones() == sets[0].count_ones();
        &sets[..sets.partition_point(|set| reading == Reading::Strict || is_fewest(set))]
    }

    /// What digit `part` of `frame` means under `reading`, on a display that may show any value.
    pub(crate) fn character(
        &self,
        model: &Model,
        frame: &[Observation],
        part: usize,
        reading: Reading,
    ) -> char {
        let alphabet = model.alphabet.as_ref();
        alphabet.map_or('?', |alphabet| alphabet.character(frame, part, self.stuck(part, reading)))
    }

    /// `W`, `B` or `I` for each segment on which the explanations under `reading` agree, else `?`.
    pub(crate) fn letters(&self, model: &Model, layout: &Layout, reading: Reading) -> String {
        let blame = self.blame(model, reading);
        layout.grouped(|place: layout::Place| {
            let seen = self.seen[place.part];
            let (lit, dark) = (seen.lit & place.mask() != 0, seen.dark & place.mask() != 0);
            if place.is_in(&blame.always) {
                if lit { 'I' } else { 'B' }
            } else if lit && (dark || model.dead_only)
                || reading == Reading::Fewest && !place.is_in(&blame.sometimes)
            {
                'W'
            } else {
                '?'
            }
        })
    }
}
