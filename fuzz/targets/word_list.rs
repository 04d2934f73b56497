//! Word lists, and the games made from them.

#![no_main]

use certes::guess::{Game, NextOptions, Position, WordList, next};
use certes_fuzz::{brief, shown};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for list in [WordList::parse(text), WordList::parse_dictionary(text, 4)].into_iter().flatten() {
        let Ok(game) = Game::from_lists(&list, Some(&list)) else { continue };
        shown(next(&Position::new(&game), &NextOptions::new().widen(), &brief()));
    }
});
