//! Several boards at once, against trying every guess on every combination of secrets.

use std::collections::{BTreeMap, HashMap};

use certes_core::Budget;
use certes_game::{Mode, Rules, advise_boards};
use certes_testkit::rounds;
use fastrand::Rng;

use crate::random_game::RandomGame;

/// The secrets not yet guessed, by board, and the chance of that combination.
type World = (Vec<Option<u32>>, f64);
type Known = HashMap<Vec<Vec<Option<u32>>>, f64>;

fn least(game: &RandomGame, worlds: &[World], known: &mut Known) -> f64 {
    if worlds[0].0.iter().all(Option::is_none) {
        return 0.0;
    }
    let (key, chance): (Vec<_>, f64) = (
        worlds.iter().map(|world| world.0.clone()).collect(),
        worlds.iter().map(|world| world.1).sum(),
    );
    if !known.contains_key(&key) {
        // A guess that changes nothing finds this entry.
        known.insert(key.clone(), f64::INFINITY);
        let sums = (0..game.guess_count() as u32).map(|guess| after(game, guess, worlds, known));
        let mean = sums.fold(f64::INFINITY, f64::min) / chance;
        known.insert(key.clone(), mean);
    }
    known[&key] * chance
}

fn after(game: &RandomGame, guess: u32, worlds: &[World], known: &mut Known) -> f64 {
    let mut parts: BTreeMap<Vec<Option<u32>>, Vec<World>> = BTreeMap::new();
    for (secrets, chance) in worlds {
        let replies = secrets.iter().map(|secret| secret.map(|secret| game.reply(guess, secret)));
        let left = secrets.iter().map(|secret| secret.filter(|&secret| secret != guess));
        parts.entry(replies.collect()).or_default().push((left.collect(), *chance));
    }
    worlds.iter().map(|world| world.1).sum::<f64>()
        + parts.values().map(|part| least(game, part, known)).sum::<f64>()
}

#[test]
fn advice_on_boards_is_exact_when_finished_and_brackets_the_mean_when_stopped() {
    let (mut rng, mut stopped) = (Rng::with_seed(1), 0);
    for _ in 0..rounds(3000) / 10 {
        let game = std::iter::repeat_with(|| RandomGame::new(&mut rng, 5))
            .find(|game| game.mode() == Mode::Free)
            .unwrap();
        let all = Vec::from_iter(0..game.secret_count() as u32);
        let mut parts =
            Vec::from_iter(game.parts(rng.u32(..game.guess_count() as u32), &all).into_values());
        if parts.is_empty() || rng.u8(..4) == 0 {
            parts = vec![all];
        }
        let boards: Vec<Vec<u32>> =
            (0..rng.usize(1..=3)).map(|_| rng.choice(&parts).unwrap().clone()).collect();
        let mut worlds: Vec<World> = vec![(Vec::new(), 1.0)];
        for board in &boards {
            let sum: u64 = board.iter().map(|&secret| game.weight(secret)).sum();
            let with = |(secrets, chance): &World, secret| {
                (
                    [secrets, &[Some(secret)][..]].concat(),
                    chance * game.weight(secret) as f64 / sum as f64,
                )
            };
            worlds = worlds
                .iter()
                .flat_map(|world| board.iter().map(move |&secret| with(world, secret)))
                .collect();
        }
        let stop = rng.bool().then(|| rng.u64(..30));
        let advice = advise_boards(
            &game,
            &boards,
            2,
            &stop.into_iter().fold(Budget::new(), Budget::step_limit),
        );
        let known = &mut Known::new();
        let best = least(&game, &worlds, known);
        let advised = after(&game, advice.guesses[0], &worlds, known);
        assert!(
            advice.at_least <= best + 1e-9 && advised <= advice.at_most.unwrap() + 1e-9,
            "{advice:?} {best}"
        );
        assert!(!advice.proved || advised <= best + 1e-9);
        assert!(stop.is_some() || (advice.proved && advice.at_most == Some(advice.at_least)));
        stopped += usize::from(!advice.proved);
    }
    assert!(stopped > 10);
}
