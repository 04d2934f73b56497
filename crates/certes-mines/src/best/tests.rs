//! The diagram, the odds and the previews, against a list of every layout.

use certes_core::Budget;

use super::position::{Position, Prior, State};
use super::preview::Preview;
use super::survey::{Finding, Survey, survey};
use super::twins;

/// A small position, and all its layouts as sets of spots with their chances.
struct Case {
    position: Position,
    layouts: Vec<(u64, f64)>,
}

impl Case {
    fn random(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (width, height) = (rng.usize(1..=6), rng.usize(1..=4));
        let spots: Vec<_> = Position::new(width, height, Prior::Left(0)).unknown().collect();
        let mines = spots.iter().fold(0u64, |set, spot| set | u64::from(rng.f64() < 0.3) << spot);
        let total = mines.count_ones() as usize;
        let prior = if rng.f64() < 0.8 { Prior::Left(total) } else { Prior::Density(0.25) };
        let mut position = Position::new(width, height, prior);
        let mut clues = Vec::new();
        for &spot in &spots {
            let wanted = position.unknown_count() > 11 || rng.f64() < 0.1;
            if mines >> spot & 1 == 0 && wanted && rng.bool() {
                clues.push(spot);
                position.open(spot, number(&position, mines, spot) as u8);
            }
        }
        let hidden: Vec<_> = position.unknown().collect();
        if hidden.len() > 13 {
            return Self::random(rng.u64(..));
        }
        let spread =
            |bits: u64| (0..).zip(&hidden).fold(0, |set, (i, s)| set | (bits >> i & 1) << s);
        let weight = |layout: u64| match prior {
            Prior::Left(_) => f64::from(layout.count_ones() as usize == total),
            Prior::Density(density) => (density / (1.0 - density)).powi(layout.count_ones() as i32),
        };
        let fits = |&layout: &u64| {
            let agrees = |&clue| number(&position, layout, clue) == number(&position, mines, clue);
            weight(layout) > 0.0 && clues.iter().all(agrees)
        };
        let layouts: Vec<u64> = (0..1 << hidden.len()).map(spread).filter(fits).collect();
        let sum: f64 = layouts.iter().map(|&layout| weight(layout)).sum();
        Self { layouts: layouts.iter().map(|&l| (l, weight(l) / sum)).collect(), position }
    }

    fn chance(&self, event: impl Fn(u64) -> bool) -> f64 {
        self.layouts.iter().filter(|(layout, _)| event(*layout)).map(|(_, chance)| chance).sum()
    }

    /// Deduces everything without opening anything.
    fn survey(&mut self) -> Option<Survey> {
        loop {
            match survey(&mut self.position, usize::MAX, &Budget::new()) {
                Finding::Safe(_) => {}
                Finding::Stuck(survey) => return Some(*survey),
                Finding::Cleared => return None,
                Finding::Tangled => panic!("a small position is never tangled"),
            }
        }
    }
}

fn number(position: &Position, layout: u64, spot: usize) -> usize {
    position.around(spot).iter().filter(|&&other| layout >> other & 1 == 1).count()
}

fn cases(usual: usize) -> impl Iterator<Item = Case> {
    (0..certes_testkit::rounds(usual) as u64).map(Case::random)
}

#[test]
fn deductions_and_risks_match_brute_force() {
    for mut case in cases(3000) {
        let hidden: Vec<_> = case.position.unknown().collect();
        let survey = case.survey();
        for spot in hidden {
            let mined = case.layouts.iter().filter(|(layout, _)| layout >> spot & 1 == 1).count();
            let expected = match mined {
                0 => State::Safe,
                _ if mined == case.layouts.len() => State::Mine,
                _ => State::Unknown,
            };
            assert_eq!(case.position.state(spot), expected);
            if expected == State::Unknown {
                let risk = survey.as_ref().unwrap().odds.risk(spot);
                assert!((risk - case.chance(|layout| layout >> spot & 1 == 1)).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn previews_match_brute_force() {
    let mut preview = Preview::default();
    for mut case in cases(500) {
        let Some(Survey { odds, .. }) = case.survey() else { continue };
        let position = &case.position;
        let unknown = position.unknown().fold(0, |set, spot| set | 1 << spot);
        let safe = (0..position.spots()).filter(|&spot| position.state(spot) == State::Safe);
        for spot in position.unknown().chain(safe) {
            preview.open(position, &odds, spot);
            let safety = case.chance(|layout| layout >> spot & 1 == 0);
            let mut sum = 0.0;
            for (shown, chance) in preview.numbers() {
                let shows = |layout: u64| {
                    layout >> spot & 1 == 0
                        && number(position, layout & unknown, spot).min(7) == shown
                };
                let both = case.chance(shows);
                assert!((f64::from(chance) - both / safety).abs() < 1e-4);
                for other in position.unknown() {
                    let risk = case.chance(|l| shows(l) && l >> other & 1 == 1) / both;
                    let found = preview.risk(position, &odds, other, shown);
                    assert!((f64::from(found) - risk).abs() < 1e-4, "{found} for {risk}");
                }
                sum += chance;
            }
            assert!((sum - 1.0).abs() < 1e-4);
        }
    }
}

#[test]
fn twins_look_the_same_from_every_other_safe_cell() {
    let mut found = 0;
    for mut case in cases(2000) {
        let Some(Survey { odds, .. }) = case.survey() else { continue };
        let position = &case.position;
        // Twins are sought only when every safe cell has been opened.
        if (0..position.spots()).any(|spot| position.state(spot) == State::Safe) {
            continue;
        }
        for twins in twins::find(position, &odds, &Budget::new()) {
            let swap = twins.cells.iter().fold(0, |set, (spot, _)| set | 1 << spot);
            let is_first = |layout: u64| {
                let is = |spot: usize, mine| (layout >> spot & 1 == 1) == mine;
                twins.cells.iter().all(|&(s, mine)| is(s, mine))
                    && twins.fence.iter().all(|&s| is(s, true))
            };
            assert!((twins.chance - case.chance(is_first)).abs() < 1e-9);
            assert!((twins.chance - case.chance(|layout| is_first(layout ^ swap))).abs() < 1e-9);
            for &(layout, _) in case.layouts.iter().filter(|(layout, _)| is_first(*layout)) {
                for spot in position.unknown().filter(|spot| (layout | swap) >> spot & 1 == 0) {
                    assert_eq!(
                        number(position, layout, spot),
                        number(position, layout ^ swap, spot)
                    );
                }
            }
            found += 1;
        }
    }
    assert!(found > certes_testkit::rounds(2000) / 10, "only {found} twins");
}
