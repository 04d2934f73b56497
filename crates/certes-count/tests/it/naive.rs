//! Small random problems, and their solutions by trying every assignment.

use certes_count::{Fact, Problem};
use fastrand::Rng;

/// Sets of items are bit masks.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub items: u32,
    pub rules: Vec<(u32, i32, i32)>,
    pub total: Option<i64>,
}

impl Case {
    /// Most cases have a solution planted in them; the rest are off by a little.
    pub(crate) fn random(seed: usize) -> Self {
        let mut rng = Rng::with_seed(seed as u64);
        let items = rng.u32(0..=11);
        let truth = rng.u32(..1 << items);
        let slip = |rng: &mut Rng| if rng.u8(..24) == 0 { rng.i32(-2..=2) } else { 0 };
        let rule = |_| {
            let members = rng.u32(..1 << items) & if rng.bool() { rng.u32(..) } else { !0 };
            let sum = (members & truth).count_ones() as i32 + slip(&mut rng);
            let [below, above] = [(); 2].map(|()| [0, 0, 0, 0, 1, 20][rng.usize(..6)]);
            (members, sum - below, sum + above)
        };
        let rules = (0..seed % 9).map(rule).collect();
        let total = rng
            .bool()
            .then(|| i64::from(truth.count_ones() as i32 + slip(&mut rng) + slip(&mut rng)));
        Self { items, rules, total }
    }

    pub(crate) fn problem(&self) -> Problem {
        let mut problem = Problem::new(self.items as usize);
        for &(members, lo, hi) in &self.rules {
            problem.add_rule((0..self.items).filter(|item| members >> item & 1 == 1), lo..=hi);
        }
        problem.set_total(self.total);
        problem
    }

    pub(crate) fn all_rules(&self) -> Vec<u32> {
        (0..self.rules.len() as u32).collect()
    }

    pub(crate) fn solutions(&self) -> Vec<u32> {
        self.solutions_of(&self.all_rules(), &[], true).collect()
    }

    pub(crate) fn solutions_of(
        &self,
        rules: &[u32],
        facts: &[Fact],
        with_total: bool,
    ) -> impl Iterator<Item = u32> {
        (0..1u32 << self.items).filter(move |&set| {
            let mut rules = rules.iter().map(|&rule| self.rules[rule as usize]);
            facts.iter().all(|fact| (set >> fact.item & 1 == 1) == fact.value)
                && rules.all(|(members, lo, hi)| {
                    (lo..=hi).contains(&((set & members).count_ones() as i32))
                })
                && (!with_total
                    || self.total.is_none_or(|total| total == i64::from(set.count_ones())))
        })
    }

    /// The value that each item has in all of `solutions`, if there are any.
    pub(crate) fn certain(&self, solutions: &[u32]) -> Vec<Option<bool>> {
        let value = |item| match holding(solutions, item) {
            _ if solutions.is_empty() => None,
            0 => Some(false),
            count => (count == solutions.len()).then_some(true),
        };
        (0..self.items).map(value).collect()
    }
}

/// How many of `solutions` make `item` true.
pub(crate) fn holding(solutions: &[u32], item: u32) -> usize {
    solutions.iter().filter(|&&set| set >> item & 1 == 1).count()
}
