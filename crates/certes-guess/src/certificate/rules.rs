//! A game in the checker's terms.

use certes_check::Rules;

use crate::game::{Game, Kind, Mode, Scoring};

/// The rules, and the name of the mode.
pub(super) fn of(game: &Game) -> (Rules, &'static str) {
    let names = |from: usize, to: usize| (from..to).map(|word| game.name(word as u32)).collect();
    let rules = match game.kind() {
        Kind::Chess960 => Rules::Chess960,
        Kind::Mastermind | Kind::BullsAndCows => Rules::Pegs {
            pegs: game.length(),
            colours: game.alphabet().iter().collect(),
            distinct: game.is_distinct(),
            per_peg: game.scoring() == Scoring::Marks,
        },
        Kind::Wordle => Rules::Words {
            answers: names(0, game.secret_count()),
            guesses: names(game.secret_count(), game.guess_count()),
        },
    };
    let mode = match game.mode() {
        Mode::Free => "normal",
        Mode::Hard => "hard",
        Mode::Consistent => "consistent",
    };
    (rules, mode)
}
