//! The fast replies, legal lists and symmetries, against the plain rules.

use std::collections::HashMap;

use certes_core::Budget;
use certes_game::{Cuts, Move, Proof, Task};
use certes_testkit::rounds;
use fastrand::Rng;

use super::*;
use crate::game::MastermindOptions;

fn random_words(rng: &mut Rng) -> Game {
    let (length, letters) = (rng.usize(1..=8), [2, 3, 5, 400][rng.usize(..4)]);
    let mut list = |count| -> Vec<String> {
        let letter = |rng: &mut Rng| char::from_u32(0x4e00 + rng.u32(..letters)).unwrap();
        (0..count).map(|_| (0..length).map(|_| letter(rng)).collect()).collect()
    };
    Game::wordle(&list(40), &list(100)).unwrap()
}

fn random_pegs(rng: &mut Rng) -> Game {
    let (pegs, colours) = [(1, 6), (2, 7), (3, 4), (3, 6), (4, 4), (5, 3), (7, 2)][rng.usize(..7)];
    if pegs < colours && rng.bool() {
        return Game::of_pegs(Kind::BullsAndCows, pegs, ('0'..).take(colours).collect(), true);
    }
    let options = MastermindOptions::new().pegs(pegs).colours(colours);
    Game::mastermind_with(&if rng.u8(..4) == 0 { options.per_peg() } else { options }).unwrap()
}

/// Up to `most` random moves against a random secret, as a task.
fn random_position(rng: &mut Rng, rules: &FastRules<'_>, most: usize) -> (Vec<Move>, Task) {
    let (game, secret) = (rules.game, rng.u32(..rules.secret_count() as u32));
    let mut made: Vec<u32> =
        (0..rng.usize(..=most)).map(|_| rng.u32(..game.guess_count() as u32)).collect();
    made.retain(|&guess| guess != secret);
    let moves: Vec<Move> =
        made.iter().map(|&guess| Move { guess, reply: game.reply(guess, secret) }).collect();
    let task = Task { made, secrets: game.remaining(&moves), ..Task::new(rules) };
    (moves, task)
}

fn least_total(rules: &FastRules<'_>, task: Task) -> Cost {
    let budget = Budget::new().threads(1);
    let proof = Proof::new(rules, task, &budget);
    proof.run(&budget).unwrap();
    proof.verdict().floor
}

#[test]
fn vector_replies_agree_with_the_rules() {
    let mut rng = Rng::with_seed(1);
    let large = [
        Game::chess960(),
        Game::bulls_and_cows(),
        Game::mastermind(14, 2).unwrap(),
        Game::mastermind(3, 35).unwrap(),
    ];
    let small: Vec<Game> = (0..rounds(200).min(10_000))
        .map(|round| [random_words, random_pegs][round % 2](&mut rng))
        .collect();
    for game in large.iter().chain(&small) {
        let rules = FastRules::new(game);
        let guesses = [(); LANES].map(|()| rng.u32(..game.guess_count() as u32));
        let secrets: Vec<u32> = (0..game.secret_count() as u32).collect();
        let (mut narrow, mut rows) = (Vec::new(), Vec::new());
        if let Some(labels) = rules.labels() {
            rules.fill(&[guesses], &secrets, &mut narrow);
            rows.extend(narrow.iter().map(|block| block.0.map(u32::from)));
            assert!(rows.as_flattened().iter().all(|&label| (label as usize) < labels));
        } else {
            rules.fill_wide(&guesses, &secrets, &mut rows);
        }
        assert_eq!(rows.len(), secrets.len());
        let (mut reply_of, mut label_of) = (HashMap::new(), HashMap::new());
        for (&secret, row) in secrets.iter().zip(&rows) {
            for (&guess, &label) in guesses.iter().zip(row) {
                let reply = game.reply(guess, secret);
                assert_eq!(*reply_of.entry(label).or_insert(reply), reply, "{game}");
                assert_eq!(*label_of.entry(reply).or_insert(label), label, "{game}");
            }
        }
    }
}

#[test]
fn hard_mode_lists_the_legal_guesses_and_its_key_determines_them() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(200).min(10_000) {
        let game = random_words(&mut rng).hard();
        let (rules, mut lists) = (FastRules::new(&game), HashMap::new());
        for _ in 0..30 {
            let (moves, task) = random_position(&mut rng, &rules, 3);
            let legal: Vec<u32> = (0..game.guess_count() as u32)
                .filter(|&guess| game.allows(&moves, guess))
                .collect();
            for &secret in &task.secrets {
                assert_eq!(rules.legal(&task.made, secret), legal);
                let mut key = Vec::new();
                rules.demands(&task.made, secret, &mut key);
                assert_eq!(*lists.entry((secret, key)).or_insert_with(|| legal.clone()), legal);
            }
        }
    }
}

#[test]
fn guesses_in_one_orbit_have_one_cost() {
    let (mut rng, mut compared) = (Rng::with_seed(3), 0);
    for _ in 0..rounds(150).min(10_000) {
        let game = random_pegs(&mut rng);
        let rules = FastRules::new(&game);
        let (_, task) = random_position(&mut rng, &rules, 3);
        let orbits = || rules.orbits(&task.made, &task.secrets);
        if task.secrets.len() >= 50 || orbits().is_none() {
            continue;
        }
        let cuts = Cuts { symmetry: false, ..Cuts::ALL };
        let cost = |guess| least_total(&rules, Task { first: Some(guess), cuts, ..task.clone() });
        for first in [(); 3].map(|()| rng.u32(..game.guess_count() as u32)) {
            let is_image = |&other: &u32| {
                orbits().is_some_and(|mut is_first| is_first(first) && !is_first(other))
            };
            let expected = cost(first);
            for image in (0..game.guess_count() as u32).filter(is_image) {
                assert_eq!(cost(image), expected, "{game} {task:?}");
                compared += usize::from(image != first);
            }
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn the_first_guess_has_as_many_orbits_as_there_are_patterns() {
    let orbits = |game: Game| {
        let (rules, secrets) = (FastRules::new(&game), game.remaining(&[]));
        let mut is_first = rules.orbits(&[], &secrets).unwrap();
        secrets.iter().filter(|&&guess| is_first(guess)).count()
    };
    assert_eq!(orbits(Game::mastermind(5, 5).unwrap()), 7);
    assert_eq!(orbits(Game::bulls_and_cows()), 1);
    assert_eq!(orbits(Game::chess960()), 480);
}

#[test]
fn real_games_have_one_optimum_with_each_cut_off_in_turn() {
    let mut rng = Rng::with_seed(4);
    for round in 0..rounds(120).min(10_000) {
        let game = match round % 4 {
            0 => Game::chess960(),
            1 => random_pegs(&mut rng),
            2 => random_words(&mut rng),
            _ => random_words(&mut rng).hard(),
        };
        let rules = FastRules::new(&game);
        let positions = std::iter::repeat_with(|| random_position(&mut rng, &rules, 4).1);
        // In some games no four guesses leave so few.
        let Some(task) = positions.take(1000).find(|task| task.secrets.len() <= 12) else {
            continue;
        };
        let expected = least_total(&rules, task.clone());
        for cuts in Cuts::VARIANTS {
            // Without these two bounds, every guess is tried at every level.
            if (cuts.look_ahead && cuts.closing) || task.secrets.len() <= 5 {
                assert_eq!(
                    least_total(&rules, Task { cuts, ..task.clone() }),
                    expected,
                    "{game} {cuts:?}"
                );
            }
        }
    }
}
