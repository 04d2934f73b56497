//! The shape of a proof, for a subject to put into words.

use std::collections::BTreeMap;

use certes_core::{Budget, Stopped};
use rustc_hash::{FxHashMap, FxHashSet};

use super::proof::Proof;
use crate::problem::{Bounds, Fact, Problem};
use crate::propagate::Rest;
use crate::solve::{Nearest, nearest_totals};

/// An argument is sought among at most this many rules; nobody reads a longer sentence.
const MAX_RULES: usize = 12;

/// How a person can see that a step holds. Rules' numbers are net of the step's given facts.
#[derive(Clone, Debug)]
pub enum Argument {
    /// The one rule already has all the true items that it allows, or needs all that are left.
    Alone,
    /// The other rules each overlap `main`, and not one another there. For a false item, they put
    /// at least `shared` true items in it, which fills it. For a true item, they allow at most
    /// `shared`, so to reach `needed` it takes all its other members.
    Overlap {
        /// The rule that holds the item.
        main: u32,
        /// The bound that the others set on the overlap.
        shared: i32,
        /// The least that `main` asks for.
        needed: i32,
    },
    /// Suppose the opposite; then single rules force one thing after another, until one breaks.
    Chain {
        /// What is forced, in order.
        links: Vec<Link>,
        /// The rule that breaks.
        broken: u32,
        /// Whether it has too many true items, rather than too few.
        too_many: bool,
    },
    /// The rules fall into two sides. One needs more true items than the other allows, by as many
    /// as the items that it sees more often can supply. So those are all true, and
    /// those that the other side sees more often are all false.
    Balance {
        /// The side that needs more.
        more: Vec<u32>,
        /// The other side.
        fewer: Vec<u32>,
        /// What the first side needs, and what the other allows.
        sums: [i32; 2],
        /// The items that make up the difference, each as often as it counts.
        excess: Vec<u32>,
    },
    /// Suppose the opposite; then every way to satisfy the rules fails.
    Cases,
    /// Suppose the opposite; then the rules allow only other totals, of which these are the nearest.
    Total(Nearest),
}

/// A rule forces `value` on `items`.
#[derive(Clone, Debug)]
pub struct Link {
    /// The rule.
    pub rule: u32,
    /// Those of the forced items that another rule of the step sees.
    pub items: Vec<u32>,
    /// Their value.
    pub value: bool,
}

/// A few rules and the values supposed for some of their members.
#[derive(Clone)]
struct Sketch<'a> {
    problem: &'a Problem,
    rules: &'a [u32],
    values: FxHashMap<u32, bool>,
}

impl Argument {
    pub(super) fn find(
        problem: &Problem,
        proof: &Proof,
        given: &[Fact],
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        if proof.uses_total {
            let supposed = [given, &[proof.fact.opposite()]].concat();
            let part = problem.restricted(&proof.rules, &supposed, true);
            let Nearest { below, above } = nearest_totals(&part, budget)?;
            let found = supposed.iter().filter(|fact| fact.value).count() as i64;
            let [below, above] = [below, above].map(|total| total.map(|total| total + found));
            return Ok(Self::Total(Nearest { below, above }));
        }
        Ok(match proof.rules.len() {
            1 => Self::Alone,
            ..=MAX_RULES => {
                let values = given.iter().map(|fact| (fact.item, fact.value)).collect();
                let sketch = Sketch { problem, rules: &proof.rules, values };
                let overlap = proof.rules.iter().find_map(|&main| sketch.overlap(main, proof.fact));
                let balance = || sketch.balance(proof.fact);
                let chain = || sketch.clone().chain(proof.fact.opposite());
                overlap.or_else(chain).or_else(balance).unwrap_or(Self::Cases)
            }
            _ => Self::Cases,
        })
    }

    /// Whether the step needs the total.
    pub fn uses_total(&self) -> bool {
        matches!(self, Self::Total(_))
    }
}

impl Sketch<'_> {
    fn open(&self, rule: u32) -> impl Iterator<Item = u32> {
        self.problem
            .members(rule as usize)
            .iter()
            .copied()
            .filter(|item| !self.values.contains_key(item))
    }

    fn rest(&self, rule: u32) -> Rest {
        let members = self.problem.members(rule as usize).iter();
        let found = members.filter(|item| self.values.get(item) == Some(&true)).count();
        Rest {
            bounds: self.problem.bounds[rule as usize].less(found as u32),
            open: self.open(rule).count() as u32,
        }
    }

    fn overlap(&self, main: u32, fact: Fact) -> Option<Argument> {
        let inside: FxHashSet<u32> = self.open(main).collect();
        let mut unshared = inside.clone();
        let (mut fewest, mut most) = (0, 0);
        for &other in self.rules.iter().filter(|&&other| other != main) {
            let mut shared = 0;
            for item in self.open(other).filter(|item| inside.contains(item)) {
                shared += unshared.remove(&item).then_some(1)?;
            }
            let Rest { bounds, open } = self.rest(other);
            fewest += (bounds.lo - (open as i32 - shared)).max(0);
            most += bounds.hi.min(shared);
        }
        let Bounds { lo: needed, hi } = self.rest(main).bounds;
        let (shared, forced) = if fact.value {
            (most, most + unshared.len() as i32 == needed)
        } else {
            (fewest, fewest == hi)
        };
        (forced && unshared.contains(&fact.item)).then_some(Argument::Overlap {
            main,
            shared,
            needed,
        })
    }

    fn balance(&self, fact: Fact) -> Option<Argument> {
        // A set of the step's rules is a bit mask.
        let mut seen_by: BTreeMap<u32, u32> = BTreeMap::new();
        for (bit, &rule) in self.rules.iter().enumerate() {
            self.open(rule).for_each(|item| *seen_by.entry(item).or_default() |= 1 << bit);
        }
        let bounds: Vec<Bounds> = self.rules.iter().map(|&rule| self.rest(rule).bounds).collect();
        let mut kinds: BTreeMap<u32, i32> = BTreeMap::new();
        seen_by.values().for_each(|&bits| *kinds.entry(bits).or_default() += 1);
        let target = *seen_by.get(&fact.item)?;
        (1..(1u32 << self.rules.len()) - 1).find_map(|side| {
            let weight =
                |bits: u32| (bits & side).count_ones() as i32 - (bits & !side).count_ones() as i32;
            if weight(target).signum() != if fact.value { 1 } else { -1 } {
                return None;
            }
            let (more, fewer): (Vec<usize>, _) =
                (0..self.rules.len()).partition(|bit| side >> bit & 1 == 1);
            let sums = [
                more.iter().map(|&bit| bounds[bit].lo).sum(),
                fewer.iter().map(|&bit| bounds[bit].hi).sum(),
            ];
            let excess =
                seen_by.iter().flat_map(|(&item, &bits)| (0..weight(bits)).map(move |_| item));
            let supply: i32 = kinds.iter().map(|(&bits, items)| weight(bits).max(0) * items).sum();
            (sums[0] - sums[1] == supply).then(|| {
                let [more, fewer] =
                    [more, fewer].map(|bits| bits.iter().map(|&bit| self.rules[bit]).collect());
                Argument::Balance { more, fewer, sums, excess: excess.collect() }
            })
        })
    }

    fn chain(mut self, supposed: Fact) -> Option<Argument> {
        self.values.insert(supposed.item, supposed.value);
        let mut links = Vec::new();
        loop {
            if let Some(&broken) =
                self.rules.iter().find(|&&rule| self.rest(rule).forces().is_err())
            {
                return Some(Argument::Chain {
                    links,
                    broken,
                    too_many: self.rest(broken).bounds.hi < 0,
                });
            }
            let (rule, value) = self
                .rules
                .iter()
                .find_map(|&rule| Some((rule, self.rest(rule).forces().ok()??)))?;
            let mut items: Vec<u32> = self.open(rule).collect();
            self.values.extend(items.iter().map(|&item| (item, value)));
            let others = self.rules.iter().filter(|&&other| other != rule);
            let seen: FxHashSet<&u32> =
                others.flat_map(|&other| self.problem.members(other as usize)).collect();
            items.retain(|item| seen.contains(item));
            links.push(Link { rule, items, value });
        }
    }
}
