//! True certificates are accepted, and forged ones are not.

use certes_core::{Budget, Outcome};
use certes_guess::{
    Check, Game, MastermindOptions, Objective, SolveOptions, WordList, certify, check, solve,
};
use certes_testkit::rounds;
use fastrand::Rng;

use crate::naive;

fn budget() -> Budget {
    Budget::new().threads(1)
}

/// Proves, certifies and checks, and gives the certificate.
fn certificate(game: &Game, options: &SolveOptions) -> String {
    let solution = solve(game, options, &budget()).unwrap();
    let text = certify(&solution, &budget()).unwrap().unwrap();
    let checked = check(&text, Some(game), &budget()).unwrap();
    assert_eq!(checked.reason, None, "{game} {options:?}");
    assert_eq!(
        (checked.total, checked.worst, checked.lower_bound, checked.proved),
        (solution.total, solution.worst, solution.lower_bound, true)
    );
    text
}

fn refusal(text: &str) -> String {
    let Check { outcome, reason, total, lower_bound, proved, .. } =
        check(text, None, &budget()).unwrap();
    assert_eq!((outcome, total, lower_bound, proved), (Outcome::Contradiction, None, None, false));
    reason.unwrap()
}

/// `text` with each line that begins with one of `keywords` left out.
fn without(text: &str, keywords: &[&str]) -> String {
    text.split_inclusive('\n')
        .filter(|line| !keywords.iter().any(|keyword| line.starts_with(keyword)))
        .collect()
}

fn random_problem(rng: &mut Rng) -> (Game, SolveOptions) {
    let (game, first) = if rng.bool() {
        let count = rng.usize(1..70);
        let words = naive::words(rng, count);
        let game = Game::wordle(&words[..rng.usize(1..=words.len().min(40))], &words).unwrap();
        (if rng.bool() { game.hard() } else { game }, words[0].clone())
    } else {
        let (pegs, colours) =
            [(1, 5), (2, 6), (3, 3), (3, 5), (4, 3), (4, 4), (5, 2)][rng.usize(..7)];
        let options = MastermindOptions::new().pegs(pegs).colours(colours);
        let options = if rng.u8(..5) == 0 { options.per_peg() } else { options };
        match pegs <= colours && rng.u8(..3) == 0 {
            true => {
                (Game::mastermind_with(&options.no_repeats()).unwrap(), "1234"[..pegs].to_owned())
            }
            false => (Game::mastermind_with(&options).unwrap(), "11211"[..pegs].to_owned()),
        }
    };
    let mut options = SolveOptions::new();
    if rng.u8(..3) == 0 {
        options = options.limit(rng.u32(1..7));
    }
    if rng.u8(..4) == 0 {
        options = options.first(first);
    }
    if rng.u8(..4) == 0 {
        options = options.objective(Objective::Worst);
    }
    (if rng.u8(..5) == 0 { game.consistent() } else { game }, options)
}

/// Whatever is done to the evidence, a bound above the optimum must never pass.
#[test]
fn random_proofs_are_accepted_and_no_tampering_proves_more() {
    let (mut rng, mut unproved) = (Rng::with_seed(1), 0);
    for _ in 0..rounds(1500) / 5 {
        let (game, options) = random_problem(&mut rng);
        let text = without(&certificate(&game, &options), &["total ", "worst ", "play "]);
        let Some(bound) = check(&text, None, &budget()).unwrap().lower_bound else { continue };
        let text = text.replace(&format!("\nbound {bound}\n"), &format!("\nbound {}\n", bound + 1));
        for share in [0, 30, 255] {
            let tamper = |line: &str| {
                let mut words: Vec<String> = line.split(' ').map(str::to_owned).collect();
                if words[0].parse::<u8>().is_ok()
                    && rng.u8(..255) < share
                    && let Some(floor) = words.get_mut(3)
                {
                    *floor =
                        floor.parse::<u32>().map_or("inf".into(), |floor| (floor + 1).to_string());
                }
                words.join(" ") + "\n"
            };
            unproved += usize::from(
                refusal(&text.lines().map(tamper).collect::<String>()).contains("not proved"),
            );
        }
    }
    assert!(unproved > 300);
}

#[test]
fn forged_certificates_of_mastermind_are_refused() {
    let text = certificate(&Game::mastermind(4, 6).unwrap(), &SolveOptions::new());
    assert!(
        refusal(&text.replace("bound 5625", "bound 5626"))
            .contains("The lower bound is not proved")
    );
    assert!(refusal(&text.replace("total 5625", "total 5624")).contains("a total of 5625"));
    assert!(
        refusal(&text.replace("objective total", "objective total\nlimit 5"))
            .contains("breaks the limit")
    );
    assert!(refusal(&text.replace("mode normal", "mode consistent")).contains("do not allow"));

    // A player who peeks at the secret, and one who gives up on a secret.
    let play =
        text.lines().find(|line| line.starts_with("play ") && line.ends_with("6666")).unwrap();
    assert!(refusal(&text.replace(play, "play 6666")).contains("same replies"));
    assert!(refusal(&without(&text, &[play])).contains("finding 6666"));

    // All that is said of the opening 1234, which is guess 51, goes missing.
    let mut is_dropped = false;
    let is_kept = |line: &&str| {
        is_dropped = if line.starts_with("0 ") || *line == "end\n" {
            line.starts_with("0 51 ")
        } else {
            is_dropped
        };
        !is_dropped
    };
    assert!(
        refusal(&text.split_inclusive('\n').filter(is_kept).collect::<String>())
            .contains("the guess 1234")
    );

    let symmetry = text.lines().find(|line| line.starts_with("symmetry ")).unwrap();
    for map in ["symmetry 12 11 0 1 2 3", "symmetry 1 1 0 0 2 3", "symmetry 17 71 0 1 2 3"] {
        assert!(refusal(&text.replace(symmetry, map)).contains("no symmetry of the game"));
    }
    let cited = text.lines().find(|line| line.starts_with("claims")).unwrap();
    assert!(refusal(&text.replace(cited, "claims")).contains("not proved"));
    assert!(
        check(&text[..text.len() - 4], None, &budget())
            .unwrap_err()
            .message()
            .contains("cut short")
    );
    assert_eq!(
        check(&text, None, &budget().step_limit(2000)).unwrap().outcome,
        Outcome::Unfinished
    );
}

/// Two pegs and two colours take 8 guesses. Each text tries for 9 by a trick.
#[test]
fn circular_claims_and_false_symmetries_prove_nothing() {
    let game = "certes-certificate 1\ngame pegs\nlength 2\ncolours 12\nrepeats yes\nreplies counts\nmode normal\nobjective total\n";
    let forged = |rest: &str| refusal(&format!("{game}{rest}end\n"));
    assert_eq!(
        check(&format!("{game}bound 8\nclaims\nend\n"), None, &budget()).unwrap().lower_bound,
        Some(8)
    );
    // After 11, the guess 22 leaves both 12 and 21, so the second claim is about the first one's set.
    assert!(forged("bound 8\nclaims\n0 0 1 4\n1 3 1 4\n").contains("line 11 is not proved"));
    assert!(forged("bound 8\nsymmetry 12 21 0 1\nclaims\n0 0 3 1 0\n").contains("does not keep"));
    assert!(forged("first 11\nbound 9\nsymmetry 12 21 0 1\nclaims 0\n").contains("not proved"));
    assert!(forged("bound 8\nclaims\n0 0 1\n1 1 3 1\n").contains("not in the set above"));
}

#[test]
fn a_certificate_is_about_its_own_word_lists() {
    let answers = ["bat", "cat", "hat", "mat", "rat", "vat"];
    let (game, other) =
        (Game::wordle(&answers, &["zoo"]).unwrap(), Game::wordle(&answers, &["chm"]).unwrap());
    let text = certificate(&game, &SolveOptions::new());
    assert!(
        check(&text, Some(&other), &budget()).unwrap().reason.unwrap().contains("other word lists")
    );
    assert!(refusal(&text.replace("zoo", "chm")).contains("not proved"));
    assert!(refusal(&text.replace(" vat\nguesses", " vat pat\nguesses")).contains("finding pat"));
    assert!(
        Game::from_lists(&WordList::parse("bat,1\ncat,5\n").unwrap(), None)
            .unwrap()
            .check_certifiable()
            .is_err()
    );
}

#[test]
fn a_certificate_of_version_1_is_accepted_however_it_is_saved() {
    for (name, bytes) in certes_testkit::variants(include_str!("../fixtures/certificate-1.txt")) {
        let checked = check(&certes_core::text::decode(&bytes).unwrap(), None, &budget()).unwrap();
        assert_eq!((checked.lower_bound, checked.proved), (Some(206), true), "{name}");
    }
}

#[test]
fn chess960_is_certified_with_its_mirror() {
    let text = certificate(&Game::chess960(), &SolveOptions::new().first("BRNQNBKR"));
    assert!(text.contains("\nmirror 0\n") && text.contains("\nbound 4607\n"));
}
