//! Answers with weights: the lists, the optima, and the saved forms.

use certes_core::text::decode;
use certes_core::{Budget, Outcome};
use certes_guess::{
    Checkpoint, Game, NextOptions, Position, SolveOptions, Strategy, WordList, next, solve, verify,
};
use certes_testkit::{rounds, variants};
use fastrand::Rng;

use crate::naive;

fn weights(text: &str) -> Option<Vec<u64>> {
    WordList::parse(text).unwrap().weights().map(<[u64]>::to_vec)
}

#[test]
fn weighted_lists_open_in_the_usual_shapes() {
    let forms = [
        "crane,25\nmoose,5\nslate,70\n",
        "word,count\nslate,70\ncrane,25\nmoose,5\n",
        "Word\tFrequency\nSLATE\t0.7\nCrane\t.25\nmoose\t5e-2\n",
        "slate 70%\ncrane 25%\nmoose 5.0%\n",
        "wort;gewicht\nslate;0,70\ncrane;0,25\nmoose;0,05\n",
        "     70 slate\n     25 crane\n      5 moose\n",
        "\"slate\",\"70\"\n\"crane\",\"25\"\n\"moose\",\"5\"\n",
        "slate: 70\ncrane: 20\nmoose: 5\nCrane: 5\n",
        "{\"slate\": 0.7, \"crane\": 0.25, \"moose\": 0.05}\n",
        "{\n  \"slate\": 70,\n  \"crane\": 25,\n  \"moose\": 5\n}\n",
        "[[\"slate\",70],[\"crane\",25],[\"moose\",5]]\n",
        "rank,word,count\n1,slate,70\n2,crane,25\n3,moose,5\n",
        ",word,weight\n0,slate,70\n1,crane,25\n2,moose,5\n",
        "word,pos,freq\nslate,n,70\ncrane,v,25\nmoose,n,5\n",
    ];
    for form in forms {
        for (name, bytes) in variants(form) {
            let list = WordList::parse(&decode(&bytes).unwrap())
                .unwrap_or_else(|error| panic!("{form}: {error}"));
            assert_eq!(list.words(), ["crane", "moose", "slate"], "{name} of {form}");
            assert_eq!(list.weights(), Some(&[25, 5, 70][..]), "{name} of {form}");
        }
    }
    assert_eq!(weights("crane\t1,234,567\nslate\t12\n"), Some(vec![1_234_567, 12]));
    assert_eq!(
        weights(include_str!("../fixtures/header-and-counts.csv")),
        Some(vec![12345, 23456, 44444])
    );
    let dictionary = WordList::parse_dictionary("the 99\ncrane 5\n2nd 4\nslate 7\n", 5).unwrap();
    assert_eq!(dictionary.weights(), Some(&[5, 7][..]));
}

#[test]
fn numbers_that_are_not_weights_are_named() {
    let note = |text| WordList::parse(text).unwrap().notes().join("; ");
    assert_eq!((weights("10007\n10009\n"), weights("1+2=3\n1+1=2\n")), (None, None));
    for text in [
        "1,crane\n2,slate\n3,moose\n",
        "1. crane\n2. slate\n3. moose\n",
        "word,rank\ncrane,7\nslate,3\n",
    ] {
        assert!(weights(text).is_none() && note(text).contains("numbering"), "{text}");
    }
    assert_eq!(weights("word,weight\ncrane,1\nmoose,2\nslate,3\n"), Some(vec![1, 2, 3]));
    assert!(note("crane\nslate\nmoose,0.001\n").contains("`0.001` is read as a word"));
    assert!(note("crane 0.12345678901234567\nslate 1e-300\n").contains("rounded"));
    for (text, line) in [
        ("crane,5\nslate\n", 2),
        ("crane\nslate,5\n", 1),
        ("crane,-2.5\n", 1),
        ("1,crane,5\n", 1),
        ("word,zipf\ncrane,3.5\n", 2),
        ("crane,5\nslate,many\n", 2),
    ] {
        assert_eq!(WordList::parse(text).unwrap_err().line(), Some(line), "{text}");
    }
}

#[test]
fn the_likely_word_is_tried_first() {
    let best = |list: &WordList, moves: &[&str]| {
        let start = Position::new(&Game::from_lists(list, None).unwrap());
        let position =
            moves.iter().fold(start, |position, text| position.after_move(text).unwrap());
        next(&position, &NextOptions::new(), &Budget::new()).unwrap()
    };
    let advice = best(&WordList::parse(include_str!("../fixtures/weights.csv")).unwrap(), &[]);
    assert_eq!(
        (advice.best.as_deref(), advice.at_most, &advice.chances[..]),
        (Some("cloth"), Some(1.101), &[0.9, 0.099, 0.001][..])
    );
    let advice =
        best(&WordList::english(5).unwrap().by_commonness(), &["cleft=GGBBG", "droit=BBGBG"]);
    assert!(advice.proved && advice.candidates.contains(&"cloot".into()));
    assert_eq!(advice.best.unwrap(), "clout");
    assert_eq!(best(&WordList::parse("bat,0\ncat,1\n").unwrap(), &["bat=BGG"]).candidates, ["cat"]);
}

#[test]
fn weighted_optima_match_exhaustive_search() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..rounds(1500) / 5 {
        let words = naive::words(&mut rng, 9);
        let most = [3, 1000, 1 << 34][rng.usize(..3)];
        let secrets: Vec<(&str, u64)> =
            words.iter().take(rng.usize(2..9)).map(|word| (&word[..], rng.u64(1..=most))).collect();
        let guesses = WordList::parse(&words.join(" ")).unwrap();
        let game =
            Game::from_lists(&WordList::weighted(&secrets).unwrap(), Some(&guesses)).unwrap();
        let solution = solve(&game, &SolveOptions::new(), &Budget::new().threads(1)).unwrap();
        // Weights that are all equal are dropped.
        let scale = if game.is_weighted() { 1 } else { secrets[0].1 };
        assert_eq!(
            (solution.total.map(|total| total * scale), solution.proved),
            (Some(naive::least(&secrets, &words)), true)
        );
        let saved = Strategy::parse(&solution.strategy.unwrap().to_json()).unwrap();
        assert_eq!((saved.game(), verify(&saved).total), (&game, solution.total));
    }
}

#[test]
fn files_of_version_2_open() {
    let strategy = Strategy::parse(include_str!("../fixtures/strategy-v2.json")).unwrap();
    assert_eq!((verify(&strategy).total, verify(&strategy).weight), (Some(1101), Some(1000)));
    let checkpoint = Checkpoint::parse(include_str!("../fixtures/checkpoint-2.json")).unwrap();
    assert_eq!(checkpoint.solution().outcome, Outcome::Solved);
    assert_eq!(
        checkpoint.solution().game,
        "Mastermind, 2 pegs and 3 colours (BGR), no repeats, a reply for each peg"
    );
}
