//! Files damaged at random are refused or read truly, and never cause a panic.

use certes_core::{Budget, Outcome};
use certes_guess::{Game, WordList, check};
use certes_testkit::rounds;
use fastrand::Rng;

/// `text` with a few of its words or signs replaced, repeated or left out.
fn damaged(text: &str, signs: &[&str], rng: &mut Rng) -> String {
    let mut pieces: Vec<&str> = text.split_inclusive([' ', '\n', ',']).collect();
    for _ in 0..rng.usize(1..4) {
        // The two ends of a file hold most of its structure.
        let reach = if rng.bool() { 30 } else { 200 };
        let near = rng.usize(..pieces.len().min(reach));
        let at = if rng.bool() { near } else { pieces.len() - 1 - near };
        match rng.u8(..4) {
            0 => drop(pieces.remove(at)),
            1 => pieces[at] = pieces[rng.usize(..pieces.len())],
            2 => pieces[at] = rng.choice(signs).unwrap(),
            _ => pieces.insert(at, rng.choice(signs).unwrap()),
        }
    }
    pieces.concat()
}

#[test]
fn a_damaged_certificate_proves_nothing_false() {
    let signs = [
        "0 ",
        "0\n",
        "1 ",
        "63 ",
        "207\n",
        "inf ",
        "inf\n",
        "4294967295\n",
        "-",
        "é",
        "\n",
        "limit 0\n",
        "mirror 0\n",
        "no\n",
    ];
    let (mut rng, mut outcomes) = (Rng::with_seed(1), [0; 3]);
    let budget = Budget::new().threads(1);
    for _ in 0..rounds(3000) {
        let text = damaged(include_str!("../fixtures/certificate-1.txt"), &signs, &mut rng);
        let Ok(report) = check(&text, None, &budget.clone().step_limit(5000)) else {
            outcomes[0] += 1;
            continue;
        };
        assert!(!report.sentences().is_empty());
        outcomes[1 + usize::from(report.outcome == Outcome::Solved)] += 1;
        if report.outcome == Outcome::Solved {
            assert!(
                report.lower_bound.is_some_and(|bound| bound <= 206) && report.total == Some(206),
                "{text}"
            );
        }
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}

#[test]
fn a_damaged_list_that_opens_has_a_weight_for_each_word() {
    let lists = [
        "rank,word,count\n1,slate,70\n2,crane,25\n3,moose,5\n",
        "slate; 0,7\ncrane; 1,250\nmoose; 5e-2\n",
        "{\"slate\": 0.7, \"crane\": 25, \"moose\": 0}",
    ];
    let signs = [
        "0",
        ",",
        "\n",
        " ",
        "e",
        "1e-32768 ",
        "9e32767\n",
        "%",
        "-",
        ".",
        "é",
        "'",
        "99999999999999999999999999999999999999999",
    ];
    let (mut rng, mut weighted) = (Rng::with_seed(2), 0);
    for round in 0..rounds(3000) * 5 {
        let Ok(list) = WordList::parse(&damaged(lists[round % 3], &signs, &mut rng)) else {
            continue;
        };
        if let Some(weights) = list.weights() {
            assert!(weights.len() == list.words().len() && weights.iter().sum::<u64>() <= 1 << 38);
            assert_eq!(
                Game::from_lists(&list, None).is_ok(),
                weights.iter().any(|&weight| weight > 0)
            );
            weighted += 1;
        }
    }
    assert!(weighted > 100);
}
