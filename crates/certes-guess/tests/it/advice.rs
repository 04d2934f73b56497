//! Advice, compared with a player that tries everything.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use certes_core::{Budget, Cancel, Outcome};
use certes_guess::{Advice, Game, NextOptions, Position, Strategy, next};
use certes_testkit::rounds;
use fastrand::Rng;

use crate::naive::colours;

fn advice(
    start: &Position,
    moves: &[impl AsRef<str>],
    options: &NextOptions,
    budget: &Budget,
) -> Advice {
    let play = |position: Position, text: &_| position.after_move(AsRef::as_ref(text)).unwrap();
    next(&moves.iter().fold(start.clone(), play), options, budget).unwrap()
}

fn plain_advice(game: &Game, moves: &[&str]) -> Advice {
    advice(&Position::new(game), moves, &NextOptions::new(), &Budget::new())
}

/// The least total for `secrets` if `guess` is made now, or `None` if it tells nothing.
fn total_after(guess: &str, secrets: &[&str], guesses: &[&str]) -> Option<usize> {
    let mut parts: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for secret in secrets.iter().filter(|&&secret| secret != guess) {
        parts.entry(colours(guess, secret)).or_default().push(secret);
    }
    let useful = parts.values().all(|part| part.len() < secrets.len());
    useful.then(|| secrets.len() + parts.values().map(|part| least(part, guesses)).sum::<usize>())
}

fn least(secrets: &[&str], guesses: &[&str]) -> usize {
    guesses.iter().filter_map(|guess| total_after(guess, secrets, guesses)).min().unwrap()
}

#[test]
fn advice_matches_exhaustive_search_whenever_it_is_stopped() {
    let mut rng = Rng::with_seed(1);
    let mut outcomes = BTreeMap::new();
    for _ in 0..rounds(1_500) {
        let words: BTreeSet<String> =
            (0..9).map(|_| (0..3).map(|_| rng.char('a'..='e')).collect()).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let answers = &words[..rng.usize(1..=words.len())];
        let played: Vec<(&str, String)> = (0..rng.usize(..4).saturating_sub(1))
            .map(|_| (words[rng.usize(..words.len())], answers[rng.usize(..answers.len())]))
            .map(|(guess, secret)| (guess, colours(guess, secret)))
            .collect();
        let moves: Vec<String> =
            played.iter().map(|(guess, reply)| format!("{guess}={reply}")).collect();
        let budget =
            if rng.bool() { Budget::new() } else { Budget::new().step_limit(rng.u64(..8)) };
        let start = Position::new(&Game::wordle(answers, &words).unwrap());
        let advice = advice(&start, &moves, &NextOptions::new(), &budget.threads(1));

        let fitting = |skipped: usize| -> Vec<&str> {
            let kept = || played.iter().enumerate().filter(|&(index, _)| index != skipped);
            let fits =
                |secret: &&str| kept().all(|(_, (guess, reply))| colours(guess, secret) == *reply);
            answers.iter().copied().filter(fits).collect()
        };
        let secrets = fitting(usize::MAX);
        assert_eq!(advice.candidates, secrets);
        if secrets.is_empty() {
            assert!(
                (0..played.len()).filter(|&index| !fitting(index).is_empty()).eq(advice.suspects)
            );
        } else if advice.proved && !advice.won {
            assert_eq!(
                total_after(&advice.best.unwrap(), &secrets, &words),
                Some(least(&secrets, &words))
            );
        }
        for choice in advice.choices.iter().filter(|choice| choice.total.is_some()) {
            assert_eq!(
                choice.total.map(|total| total as usize),
                total_after(&choice.guess, &secrets, &words)
            );
        }
        *outcomes.entry(format!("{:?}", advice.outcome)).or_insert(0) += 1;
    }
    assert!(outcomes.len() == 3 && outcomes.values().all(|&count| count > 20), "{outcomes:?}");
}

#[test]
fn the_likeliest_slip_comes_first() {
    let advice =
        plain_advice(&Game::mastermind(4, 6).unwrap(), &["1123=1,1", "1245=0,2", "3456=4,0"]);
    assert_eq!((advice.outcome, &advice.conflict), (Outcome::Contradiction, &vec![0, 2]));
    assert_eq!(
        advice.verdict()[1],
        "Probably move 3 (3456=4,0) should be 3456=3,0, which leaves 2 secrets."
    );
    assert_eq!(plain_advice(&Game::chess960(), &["0=2", "518=7"]).suspects, [1]);
}

#[test]
fn a_secret_that_is_not_among_the_answers_is_suggested() {
    let advice =
        plain_advice(&Game::wordle(&["bat", "cat"], &["hat"]).unwrap(), &["bat=BGG", "cat=BGG"]);
    assert_eq!((advice.may_be_unlisted, &advice.unlisted), (true, &vec!["hat".to_owned()]));
    assert!(advice.verdict()[1].contains("missing from the list"));
}

#[test]
fn a_secret_that_is_not_among_the_answers_is_no_dead_end() {
    let (options, budget) = (NextOptions::new().widen(), Budget::new());
    let start = Position::new(&Game::wordle(&["bat", "cat"], &["hat", "qat", "zoo"]).unwrap());
    let wider = advice(&start, &["bat=BGG", "cat=BGG"], &options, &budget);
    assert_eq!(
        (wider.outcome, wider.widened, wider.best.as_deref()),
        (Outcome::Solved, true, Some("hat"))
    );
    assert_eq!(wider.candidates, ["hat", "qat"]);
    assert!(wider.notes[0].contains("no listed answer fits") && !wider.repairs.is_empty());
    assert!(advice(&start, &["bat=BGG", "hat=GGG"], &options, &budget).won);
    assert!(!advice(&start, &["bat=BGG"], &options, &budget).widened);

    let moves = ["bat=BGG", "cat=BGG", "hat=BGG", "qat=BGG"];
    assert_eq!(advice(&start, &moves, &options, &budget).outcome, Outcome::Contradiction);
    assert!(
        advice(&start.with_any_word(), &moves, &options, &budget)
            .candidates
            .contains(&"rat".into())
    );
}

#[test]
fn hard_mode_limits_the_advice() {
    let game = Game::wordle(&["bat", "cat", "hat", "mat", "rat", "vat"], &["chm"]).unwrap();
    assert_eq!(plain_advice(&game, &["bat=BGG"]).best.unwrap(), "chm");
    let game = game.hard();
    assert!(plain_advice(&game, &["bat=BGG"]).choices.iter().all(|choice| choice.may_win));
    assert!(plain_advice(&game, &["bat=BGG", "chm=BBB"]).notes[0].contains("move 2 (chm) breaks"));
}

#[test]
fn an_unlisted_word_is_played_only_by_leave() {
    let start = Position::new(&Game::wordle(&["bat", "cat", "hat"], &["zoo"]).unwrap());
    assert!(start.after("arc", "YBY").is_err());
    let start = start.with_any_word();
    assert!(start.after("arcs", "YBY").is_err() && start.after("a1c", "YBY").is_err());
    let position = start.after("zoo", "BBB").unwrap().after("ARC", "yby").unwrap();
    assert!(position.moves().map(|(guess, _)| guess).eq(["zoo", "arc"]));
    assert_eq!(next(&position, &NextOptions::new(), &Budget::new()).unwrap().candidates, ["cat"]);
}

#[test]
fn a_move_may_be_written_in_several_ways() {
    let pegs = Position::new(&Game::mastermind(4, 6).unwrap());
    for text in ["1123=1,2", "1123 1 2", " 1123 = 1, 2 ", "1123= 1,2", "1123=1 2", "1123=1, 2"] {
        assert!(
            pegs.after_move(text).unwrap().moves().eq([("1123".into(), "1,2".into())]),
            "{text}"
        );
    }
    let sums = Position::new(&Game::wordle(&["1+2=3"], &["1+1=2"]).unwrap());
    assert!(sums.after_move("1+1=2=GGBGY").is_ok() && sums.after_move("1+1=2 GGBGY").is_ok());
}

#[test]
fn a_strategy_is_followed_until_the_moves_leave_it() {
    let strategy = Strategy::parse(include_str!("../fixtures/strategy-v1.json")).unwrap();
    let (start, options) = (Position::new(strategy.game()), NextOptions::new().strategy(&strategy));
    let following = advice(&start, &["bat=BGG"], &options, &Budget::new());
    assert_eq!(
        (following.from_strategy, following.proved, following.best.unwrap()),
        (true, false, "cat".into())
    );
    let astray = advice(&start, &["cat=BGG"], &options, &Budget::new());
    assert_eq!((astray.from_strategy, astray.proved), (false, true));
}

/// The limit is too short to score every guess. The search is stopped once it has a strategy.
#[test]
fn a_game_too_large_to_prove_gets_a_whole_strategy_and_a_bracket() {
    let cancel = Cancel::new();
    let budget = Budget::new().threads(1).time_limit(Duration::from_secs(60)).cancelled_by(&cancel);
    let budget = budget.on_progress(move |progress| {
        if progress.stage.contains("best") {
            cancel.cancel();
        }
    });
    let advice =
        next(&Position::new(&Game::mastermind(7, 5).unwrap()), &NextOptions::new(), &budget)
            .unwrap();
    let (least, most) = advice.at_least.zip(advice.at_most).unwrap();
    assert!(!advice.proved && 4.0 < least && least < most && most < 6.0, "{advice:?}");
}
