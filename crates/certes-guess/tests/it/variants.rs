//! Mastermind as people own it, and several boards at once.

use certes_core::{Budget, Outcome};
use certes_guess::{
    Boards, Game, MastermindOptions, NextOptions, Position, SolveOptions, Strategy, next,
    next_on_boards, solve,
};

fn total(game: &Game) -> Option<u64> {
    let solution = solve(game, &SolveOptions::new(), &Budget::new().threads(1)).unwrap();
    assert_eq!(Strategy::parse(&solution.strategy.unwrap().to_json()).unwrap().game(), game);
    solution.total
}

#[test]
fn colours_may_be_letters() {
    let set = |letters| Game::mastermind_with(&MastermindOptions::new().pegs(3).letters(letters));
    let game = set("r,g,b,y").unwrap();
    assert_eq!(
        (total(&game), game.to_string()),
        (Some(206), "Mastermind, 3 pegs and 4 colours (BGRY)".into())
    );
    let position = Position::new(&game).after_move("rrg=BWW").unwrap();
    assert_eq!(
        next(&position, &NextOptions::new(), &Budget::new()).unwrap().candidates,
        ["GRR", "RGR"]
    );
    assert!(
        set("RGBB").is_err()
            && set("red, blue").is_err()
            && set("R=G").is_err()
            && set("").is_err()
    );
}

#[test]
fn without_repeats_the_codes_are_arrangements() {
    let set = |pegs, colours| {
        Game::mastermind_with(&MastermindOptions::new().pegs(pegs).colours(colours).no_repeats())
    };
    assert_eq!((set(4, 6).unwrap().secret_count(), total(&set(2, 2).unwrap())), (360, Some(3)));
    assert!(Position::new(&set(4, 6).unwrap()).after("1123", "0,0").is_err());
    assert!(set(5, 4).is_err() && set(10, 10).is_err());
}

#[test]
fn a_reply_for_each_peg_is_wordle_on_all_codes() {
    let game =
        Game::mastermind_with(&MastermindOptions::new().pegs(3).colours(5).per_peg()).unwrap();
    let codes: Vec<String> =
        (0..125).map(|code| format!("{}{}{}", code / 25, code / 5 % 5, code % 5)).collect();
    assert_eq!(total(&game), total(&Game::wordle(&codes, &codes).unwrap()));
    let position = Position::new(&game).after_move("123=BWW").unwrap();
    assert_eq!(next(&position, &NextOptions::new(), &Budget::new()).unwrap().candidates, ["132"]);
    assert!(
        position.after("123", "2 1 0").unwrap().moves().last()
            == Some(("123".into(), "BW-".into()))
    );
    assert!(position.after("123", "GYB").is_err() && position.after("123", "1,2").is_err());
}

#[test]
fn boards_are_played_until_each_is_solved() {
    let start =
        Position::new(&Game::wordle(&["bat", "cat", "cot", "dog", "hat"], &["rat"]).unwrap());
    let advice = |moves: &[&str]| {
        let boards = Boards::for_move(&start, moves[0])?;
        let boards = moves.iter().try_fold(boards, |boards, text| boards.after_move(text))?;
        Ok::<_, certes_core::Error>(next_on_boards(&boards, &Budget::new()))
    };
    let first = advice(&["cat=BGG,GBG"]).unwrap();
    assert_eq!(
        (first.best.as_deref(), first.proved, first.at_most),
        (Some("cot"), true, Some(2.5))
    );
    assert_eq!(first.standing(), ["Board 1: bat or hat.", "Board 2: cot."]);
    for last in ["hat=GGG", "hat=GGG/-", "hat=GGG/"] {
        assert!(advice(&["cat=BGG/GBG", "cot=BBG/GGG", last]).unwrap().won);
    }
    assert!(advice(&["cat=BGG/GBG", "cot=BBG"]).is_err());
    assert!(advice(&["cat=BGG/GGG", "hat=GGG/BGG"]).is_err());
    assert_eq!(advice(&["cat=BGG/GGB"]).unwrap().outcome, Outcome::Contradiction);
    let wider = advice(&["bat=BGG/BBB", "cat=BGG/BBB", "hat=BGG/BBB"]).unwrap();
    assert_eq!(wider.boards[0].candidates, ["rat"]);
    assert!(
        Boards::new(&start, 0).is_err()
            && Boards::new(&Position::new(&Game::chess960().consistent()), 2).is_err()
    );
}
