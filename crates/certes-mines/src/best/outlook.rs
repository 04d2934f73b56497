//! How good things look once a guess has survived and shown one particular number.
//!
//! What matters most is whether the player can go on without another guess, for how long, and how
//! risky the next guess would be. Dead cells, whose numbers are known in advance, count for nothing.

use super::features::{Feature, Features};
use super::odds::Odds;
use super::position::Position;
use super::preview::{NEGLIGIBLE, Preview};

/// More safe cells than this are no better: the player is moving again.
const PLENTY: usize = 6;

/// No guess is taken to be worse than the toss of a coin.
const WORST_RISK: f32 = 0.5;

/// The position after `preview`'s cell has shown `number`.
pub(super) struct Outlook<'a> {
    pub(super) position: &'a Position,
    pub(super) odds: &'a Odds,
    pub(super) preview: &'a Preview,
    pub(super) number: usize,
}

/// What the next move could be.
#[derive(Clone, Copy)]
pub(super) struct Prospects {
    /// How many living cells would be safe, up to [`PLENTY`].
    pub(super) safe: usize,
    /// The risks of the three safest living cells that would not be.
    pub(super) risks: [f32; 3],
    /// Roughly, the chance that no safe cell shows a number that settles all its neighbours.
    stall: f32,
    /// How many cells in doubt surround the last safe cell found.
    doubts: usize,
    mines: usize,
    /// The change in the sum of the cells' entropies, and the sum of squared changes in risk.
    entropy: f32,
    stir: f32,
}

impl Outlook<'_> {
    /// `waiting` are the cells that were already proved safe and have not been opened.
    pub(super) fn prospects(&self, waiting: &[usize]) -> Prospects {
        let (position, odds, opened) = (self.position, self.odds, self.preview.spot);
        let mut prospects = Prospects {
            safe: 0,
            risks: [WORST_RISK; 3],
            stall: 1.0,
            doubts: 0,
            mines: 0,
            entropy: 0.0,
            stir: 0.0,
        };
        match self.preview.far_interior_risk(self.number) {
            Some(risk) if risk < NEGLIGIBLE => (prospects.safe, prospects.stall) = (PLENTY, 0.0),
            Some(risk) => prospects.risks = [risk.min(WORST_RISK); 3],
            None => {}
        }
        for &spot in waiting.iter().filter(|&&spot| spot != opened) {
            self.note_safe(spot, &mut prospects);
        }
        let near_interior = position.unknown_around(opened).filter(|&spot| odds.in_interior(spot));
        let mut any_doubt = prospects.risks[0] < WORST_RISK;
        for spot in odds.diagram.cells.iter().copied().chain(near_interior) {
            let (before, risk) = (odds.risk(spot) as f32, self.risk(spot));
            prospects.entropy += entropy(risk) - entropy(before);
            prospects.stir += (risk - before).powi(2);
            if is_doubt(risk) {
                any_doubt = true;
                if risk < prospects.risks[2] && !self.is_dead(spot) {
                    prospects.risks[2] = risk;
                    prospects.risks.sort_unstable_by(f32::total_cmp);
                }
            } else if risk > 0.5 {
                prospects.mines += 1;
            } else if spot != opened {
                self.note_safe(spot, &mut prospects);
            }
        }
        if !any_doubt {
            prospects.risks = [0.0; 3];
        }
        prospects
    }

    fn note_safe(&self, spot: usize, prospects: &mut Prospects) {
        if prospects.safe == PLENTY || self.is_dead(spot) {
            return;
        }
        let (mut none, mut all, mut doubts) = (1.0, 1.0, 0);
        for risk in self.doubts_around(spot).map(|other| self.risk(other)) {
            (none, all, doubts) = (none * (1.0 - risk), all * risk, doubts + 1);
        }
        prospects.safe += 1;
        prospects.stall *= f32::max(1.0 - none - all, 0.0);
        prospects.doubts = doubts;
    }

    fn risk(&self, spot: usize) -> f32 {
        self.preview.risk(self.position, self.odds, spot, self.number)
    }

    fn doubts_around(&self, spot: usize) -> impl Iterator<Item = usize> {
        self.position.unknown_around(spot).filter(|&other| is_doubt(self.risk(other)))
    }

    /// Whether the doubtful neighbours of `spot` are made up of whole clues, which fix its number.
    /// This misses some dead cells, but is far quicker than a preview of each.
    fn is_dead(&self, spot: usize) -> bool {
        let (position, opened) = (self.position, self.preview.spot);
        let (mut covered, mut count) = ([0; 8], 0);
        let unseen = |cell| self.odds.in_interior(cell) && !position.near(cell, opened);
        if position.unknown_around(spot).any(|cell| unseen(cell) && is_doubt(self.risk(cell))) {
            return false;
        }
        for cell in self.doubts_around(spot) {
            if covered[..count].contains(&cell) {
                continue;
            }
            let fits = |other| position.near(other, spot) && !covered[..count].contains(&other);
            let new_clue = position.near(opened, cell).then_some(opened);
            let mut clues = position.open_around(cell).chain(new_clue);
            let Some(clue) = clues.find(|&clue| self.doubts_around(clue).all(fits)) else {
                return false;
            };
            for other in self.doubts_around(clue).filter(|&other| other != spot) {
                covered[count] = other;
                count += 1;
            }
        }
        true
    }
}

impl Prospects {
    /// Adds this outcome, which has the given chance, to a guess's features.
    pub(super) fn add_to(&self, features: &mut Features, chance: f32) {
        let [risk, second, third] = self.risks;
        let mut add = |name: Feature, value: f32| features[name] += chance * value;
        match self.safe {
            0 => {
                add(Feature::Stuck, 1.0);
                add(Feature::RiskIfStuck, risk);
                add(Feature::SpareRiskIfStuck, f32::midpoint(second, third));
            }
            1 => {
                add(Feature::RiskIfOneSafe, risk);
                add(Feature::DoubtsIfOneSafe, self.doubts as f32);
            }
            2 => {}
            _ => add(Feature::RiskIfManySafe, risk),
        }
        if self.safe > 0 {
            add(Feature::Stall, self.stall);
            add(Feature::RiskIfStalled, self.stall * risk);
        }
        // The caps keep one great cascade from outweighing everything else.
        add(Feature::MinesFound, self.mines.min(4) as f32);
        add(Feature::Entropy, self.entropy.max(-8.0));
        add(Feature::Stir, self.stir.min(4.0));
    }
}

fn is_doubt(risk: f32) -> bool {
    // Single precision is coarser near 1 than near 0.
    (NEGLIGIBLE..1.0 - 10.0 * NEGLIGIBLE).contains(&risk)
}

/// Within 0.02 of the entropy in bits, and needs no logarithm.
fn entropy(risk: f32) -> f32 {
    let root = (4.0 * risk * (1.0 - risk)).max(0.0).sqrt();
    root * root.sqrt()
}
