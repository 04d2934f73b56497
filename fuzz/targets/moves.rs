//! Guesses and replies as people type them, and the lines of the Chess960 judge.

#![no_main]

use std::sync::LazyLock;

use certes::guess::{Game, NextOptions, Position, Protocol, next};
use certes_fuzz::{brief, shown};

static GAMES: LazyLock<[Game; 3]> = LazyLock::new(|| {
    let words = ["crane", "light", "night", "naïve"];
    [
        Game::chess960(),
        Game::mastermind(3, 4).unwrap(),
        Game::wordle(&words, &words).unwrap().hard(),
    ]
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for game in &*GAMES {
        let start = Position::new(game).with_any_word();
        let position = text.lines().fold(start, |old, line| old.after_move(line).unwrap_or(old));
        if position.moves().len() > 0 {
            shown(next(&position, &NextOptions::new(), &brief()));
        }
    }
    let mut protocol = Protocol::new();
    for (number, line) in (1..).zip(text.lines()) {
        let _ = protocol.respond(number, line);
    }
});
