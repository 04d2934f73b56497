//! A chosen move as a report: the cell, the reason in words, and the runners-up.

use std::cmp::Reverse;

use certes_core::text::plural;
use schemars::JsonSchema;
use serde::Serialize;

use super::choose::{Guess, OFFERED, Searched};
use super::features::Feature;
use super::odds::Odds;
use super::position::Position;
use super::rank::Rated;
use crate::{Cell, Probabilities};

/// A difference in risk below this is not worth a sentence.
const NOTICEABLE: f64 = 0.005;

/// Nor is a share of 50/50s below this. An untouched corner has about half as much.
const TWINS_WORTH_NOTING: f64 = 0.05;

/// The best move, why it was chosen, and what came next.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Advice {
    /// The cell to open.
    #[serde(flatten)]
    pub choice: Choice,
    /// How it was found.
    pub method: Method,
    /// Whether no other move can win more often. Otherwise the choice is a judgement.
    pub proved: bool,
    /// Why it was chosen, for people to read.
    pub reason: String,
    /// Up to three other cells, the best first.
    pub runners_up: Vec<Choice>,
}

/// A cell that could be opened, and what is known of its prospects.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    /// Where it is.
    pub cell: Cell,
    /// The chance that it is a mine.
    pub risk: f64,
    /// After looking ahead: the chance that, if it is safe, it proves a useful cell safe too.
    pub progress: Option<f64>,
    /// After an endgame search: the chance of winning from here. It is exact for perfect play if
    /// the advice is [`proved`](Advice::proved), and otherwise can at least be attained.
    pub win_chance: Option<f64>,
    /// Whether it was found to be dead: it can show only one number, so opening it tells nothing.
    pub dead: bool,
}

/// How a move was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// The cell is proved safe.
    Safe,
    /// The rest of the game was searched.
    Endgame,
    /// A group of cells that nothing outside can throw light on was searched.
    Pocket,
    /// The cell is either safe or part of a 50/50 that nothing can resolve.
    FiftyFifty,
    /// The candidates were scored by looking up to two moves ahead.
    LookAhead,
    /// The position is too tangled to look ahead, so the cell is the safest.
    Safest,
    /// The position could not be counted either, so the risks are estimates.
    Estimate,
}

impl Choice {
    pub(super) fn new(cell: Cell, risk: f64) -> Self {
        Self { cell, risk, progress: None, win_chance: None, dead: false }
    }
}

impl Advice {
    /// `choices` has the best first, and is not empty.
    fn new(method: Method, proved: bool, reason: String, choices: &[Choice]) -> Self {
        let runners_up = choices[1..choices.len().min(OFFERED)].to_vec();
        Self { choice: choices[0], method, proved, reason, runners_up }
    }

    /// Any safe cell is as good as another, but one with more unknown neighbours tells more.
    pub(super) fn of_safe(position: &Position, safe: &[Cell]) -> Option<Self> {
        let mut cells = safe.to_vec();
        cells.sort_by_key(|&cell| Reverse(position.unknown_count_around(position.spot(cell))));
        let reason = format!("{} is proved safe, so there is no need to guess.", cells.first()?);
        let choices: Vec<_> = cells.iter().take(OFFERED).map(|&c| Choice::new(c, 0.0)).collect();
        Some(Self::new(Method::Safe, true, reason, &choices))
    }

    pub(super) fn of_risks(method: Method, choices: Vec<Choice>) -> Self {
        let (cell, safety) = (choices[0].cell, percentage(1.0 - choices[0].risk));
        let reason = match method {
            Method::Safest => format!(
                "{cell} is the safest cell, at {safety}. The position is too tangled to look ahead."
            ),
            _ => format!(
                "{cell} seems the safest cell, at roughly {safety}. That is only an estimate, \
                 because the layouts could not be counted."
            ),
        };
        Self::new(method, false, reason, &choices)
    }

    pub(super) fn of_guess(
        position: &Position,
        odds: &Odds,
        chances: Option<&Probabilities>,
        guess: Guess,
    ) -> Self {
        let choice = |spot| {
            let cell = position.cell(spot);
            Choice::new(cell, chances.and_then(|all| all.get(cell)).unwrap_or(odds.risk(spot)))
        };
        let rated = |guess: &Rated| Choice {
            progress: Some((1.0 - f64::from(guess.features[Feature::Stuck])).clamp(0.0, 1.0)),
            dead: guess.dead,
            ..choice(guess.spot)
        };
        let searched = |search: &Searched, whole: bool| -> Vec<Choice> {
            let valued = |&(spot, wins): &(usize, usize)| Choice {
                win_chance: whole.then(|| wins as f64 / search.layouts as f64),
                dead: !search.living.contains(&spot),
                ..choice(spot)
            };
            search.wins.iter().map(valued).collect()
        };
        match guess {
            Guess::Endgame(search) => Self::of_endgame(&search, &searched(&search, true)),
            Guess::Pocket(search) => Self::of_pocket(&search, &searched(&search, false)),
            Guess::FiftyFifty(all) => Self::of_twins(&all.iter().map(rated).collect::<Vec<_>>()),
            Guess::LookAhead(all) => {
                Self::of_look_ahead(&all[0], &all.iter().map(rated).collect::<Vec<_>>())
            }
        }
    }

    fn of_endgame(search: &Searched, choices: &[Choice]) -> Self {
        let (Choice { cell, dead, .. }, layouts) = (choices[0], search.layouts);
        let share = |wins: usize| format!("{wins} of the {layouts} layouts that remain");
        let (wins, chance) = (search.wins[0].1, search.wins[0].1 as f64 / layouts as f64);
        let mut reason = match (dead, search.exact) {
            (true, true) => format!(
                "No cell can tell anything about another, so the rest is luck: {cell}, like any \
                 other guess, wins {}",
                share(wins)
            ),
            (false, true) => format!("With perfect play, {cell} wins {}", share(wins)),
            (_, false) => format!("{cell} wins at least {}", share(wins)),
        };
        reason += &format!(" ({})", percentage(chance));
        reason += match (dead, search.exact) {
            (true, true) => ".",
            (false, true) => ", and no move wins more.",
            (_, false) => ", the most that a search of the likeliest lines found.",
        };
        if let Some(safer) = safer(choices).filter(|safer| safer.win_chance < Some(chance)) {
            let only = if search.exact { "wins only" } else { "was found to win only" };
            let chance = percentage(safer.win_chance.unwrap_or(0.0));
            reason += &format!(" {} but {only} {chance}.", is_safer(safer));
        }
        Self::new(Method::Endgame, search.exact, reason, choices)
    }

    fn of_pocket(search: &Searched, choices: &[Choice]) -> Self {
        let (cell, (_, wins), layouts) = (choices[0].cell, search.wins[0], search.layouts);
        let start = match layouts {
            2 => format!("{cell} is part of a 50/50 that nothing can resolve"),
            _ => format!(
                "{cell} is in a pocket that nothing outside can throw light on. Starting there \
                 clears {wins} of its {}, and no start clears more",
                plural(layouts, "layout")
            ),
        };
        let reason = format!("{start}. The guess cannot be avoided, so it may as well come now.");
        Self::new(Method::Pocket, true, reason, choices)
    }

    fn of_twins(choices: &[Choice]) -> Self {
        let Choice { cell, risk, .. } = choices[0];
        let is = if risk > 0.5 - 1e-9 { "is" } else { "is either safe or" };
        let reason = format!(
            "{cell} {is} part of a 50/50 that no number can resolve. That guess cannot be \
             avoided, and made now it may help with the rest."
        );
        Self::new(Method::FiftyFifty, false, reason, choices)
    }

    fn of_look_ahead(best: &Rated, choices: &[Choice]) -> Self {
        let Choice { cell, risk, progress, dead, .. } = choices[0];
        let mut reason = format!("{cell} is {} safe", percentage(1.0 - risk));
        reason += &match progress.unwrap_or(0.0) {
            _ if dead => ". It can show only one number, but no better cell was found.".to_owned(),
            ..0.0005 => ". It frees no other cell, but sets up the best next guess.".to_owned(),
            0.9995.. => ", and then all but surely frees another cell.".to_owned(),
            some => format!(", and then frees another cell {} of the time.", percentage(some)),
        };
        if f64::from(best.features[Feature::InTwins] + best.features[Feature::InFence])
            > TWINS_WORTH_NOTING
        {
            reason += " It also heads off a 50/50 that may form there.";
        }
        if let Some(safer) = safer(choices) {
            let but = if safer.dead { "would tell nothing" } else { "leaves worse prospects" };
            reason += &format!(" {} but {but}.", is_safer(safer));
        }
        Self::new(Method::LookAhead, false, reason, choices)
    }

    /// Says that the figures rest on a density that the user did not give.
    pub(super) fn assuming(mut self, density: f64) -> Self {
        self.reason += &format!(
            " The number of mines is not known, so this assumes a mine in {:.0}% of all cells.",
            100.0 * density
        );
        self
    }
}

/// The safest of the other choices, if it is noticeably safer than the first.
fn safer(choices: &[Choice]) -> Option<&Choice> {
    let safest = choices.iter().min_by(|a, b| a.risk.total_cmp(&b.risk))?;
    (safest.risk < choices[0].risk - NOTICEABLE).then_some(safest)
}

fn is_safer(choice: &Choice) -> String {
    let dead = if choice.dead { ", a dead cell," } else { "" };
    format!("{}{dead} is safer ({})", choice.cell, percentage(1.0 - choice.risk))
}

/// The chance of something uncertain, to a tenth of a per cent. It never looks certain.
pub fn percentage(chance: f64) -> String {
    match 100.0 * chance {
        99.95.. => "over 99.9%".to_owned(),
        ..0.05 => "under 0.1%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}
