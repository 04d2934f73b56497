//! Reviews of played games, against trying everything.

use certes_core::{Budget, Outcome};
use certes_guess::{Game, Position, WordList, review};
use certes_testkit::rounds;
use fastrand::Rng;

use crate::naive::{self, colours};

fn played(game: &Game, moves: &[&str]) -> Position {
    moves.iter().fold(Position::new(game), |position, text| position.after_move(text).unwrap())
}

#[test]
fn costs_match_exhaustive_search_and_add_up_with_luck_to_the_guesses_taken() {
    let (mut rng, mut costly) = (Rng::with_seed(1), 0);
    for _ in 0..rounds(1000) / 5 {
        let words = naive::words(&mut rng, 9);
        let most = if rng.bool() { 1 } else { 50 };
        let mut secrets: Vec<(&str, u64)> =
            words.iter().take(7).map(|word| (&word[..], rng.u64(1..=most))).collect();
        let guesses = WordList::parse(&words.join(" ")).unwrap();
        let game =
            Game::from_lists(&WordList::weighted(&secrets).unwrap(), Some(&guesses)).unwrap();
        let (secret, mut position) = (rng.choice(&secrets).unwrap().0, Position::new(&game));
        while position.moves().last().is_none_or(|(guess, _)| guess != secret) {
            let guess =
                if position.moves().len() > 4 { secret } else { rng.choice(&words).unwrap() };
            position = position.after(guess, &colours(guess, secret)).unwrap();
        }
        let review = review(&position, &Budget::new().threads(1));
        assert_eq!((review.outcome, review.won), (Outcome::Solved, true));
        let mut taken = review.moves[0].best_mean.unwrap();
        for made in &review.moves {
            let weight: u64 = secrets.iter().map(|secret| secret.1).sum();
            let least = naive::least(&secrets, &words);
            let total =
                |guess| naive::total_after(guess, &secrets, &words).unwrap_or(least + weight);
            assert_eq!(total(made.best.as_ref().unwrap()), least);
            assert!(
                (made.cost.unwrap() - (total(&made.guess) - least) as f64 / weight as f64).abs()
                    < 1e-9
            );
            assert_eq!(made.before, secrets.len());
            secrets.retain(|secret| colours(&made.guess, secret.0) == made.reply);
            assert_eq!(made.after, secrets.len());
            taken += made.cost.unwrap() - made.luck.unwrap();
            costly += usize::from(made.cost > Some(0.0));
        }
        assert!((taken - review.moves.len() as f64).abs() < 1e-9);
    }
    assert!(costly > 50);
}

#[test]
fn every_guess_has_its_row_however_odd_the_game() {
    let game = Game::wordle(&["bat", "cat", "hat"], &["rat", "zoo"]).unwrap();
    let odd = |game: &Game, moves: &[&str], budget: &Budget| {
        let review = review(&played(game, moves), budget);
        assert_eq!(review.moves.len(), moves.len());
        review
    };
    let budget = Budget::new();
    assert_eq!(odd(&game, &["bat=BGG", "cat=YYY"], &budget).outcome, Outcome::Contradiction);
    let wider = odd(&game, &["bat=BGG", "rat=GGG"], &budget);
    assert!(wider.won && wider.notes[0].contains("no listed answer fits"));
    assert_eq!(odd(&game, &["bat=GGG", "cat=BGG"], &budget).moves[1].best, None);
    let broken = odd(&game.clone().hard(), &["bat=BGG", "zoo=BBB"], &budget);
    assert_eq!(
        (broken.outcome, broken.moves[1].cost, broken.notes.len()),
        (Outcome::Solved, None, 1)
    );
    let stopped = odd(&game, &["bat=BGG"], &budget.step_limit(0));
    assert_eq!(
        (stopped.outcome, stopped.moves[0].after, stopped.moves[0].proved),
        (Outcome::Unfinished, 2, false)
    );
}
