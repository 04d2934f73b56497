//! Generated fields, replayed with the counting engine, which shares no code with the generator.

use certes_core::{Budget, Outcome};
use certes_mines::{
    Cell, ExplainOptions, Field, Game, GameState, GenerateOptions, Generated, Grade, Size, Square,
    Verdict, explain, generate,
};
use certes_testkit::rounds;

/// The hardest step on the easiest way to clear the field, or `None` if it takes a guess.
fn grade_of(made: &Generated) -> Option<Grade> {
    let mut game = Game::on(made.to_field().unwrap());
    game.reveal(made.first).unwrap();
    assert_eq!(game.view().get(made.first), Some(Square::Clue(0)));
    assert_eq!(made.board, Some(game.view().to_string()));
    let mut hardest = Grade::Easy;
    while game.state() == GameState::Playing {
        let steps = explain(game.view(), &ExplainOptions::new(), &Budget::new()).unwrap().steps;
        let first_safe = steps.iter().position(|step| step.is == Verdict::Safe)?;
        for step in &steps[..=first_safe] {
            hardest = hardest.max(match step.clues.len() {
                _ if step.uses_total => Grade::Counting,
                1 => Grade::Easy,
                2 => Grade::Medium,
                _ => Grade::Hard,
            });
        }
        game.reveal(steps[first_safe].cell).unwrap();
    }
    (game.state() == GameState::Won).then_some(hardest)
}

#[test]
fn each_field_needs_its_grade_and_no_guess() {
    let grades = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Counting];
    for number in 0..rounds(10_000) / 100 {
        // The last is so dense that its fields come from repairs.
        let size = ["9x9x10", "8x6x10", "12x9x22", "7x13x18", "10x10x33"][number % 5];
        let wanted = grades.get(number / 5 % 5).copied();
        let options = wanted.into_iter().fold(GenerateOptions::new(), GenerateOptions::grade);
        let made =
            generate(size.parse().unwrap(), number as u64, &options, &Budget::new()).unwrap();
        assert_eq!(made.outcome, Outcome::Solved, "{size} {number}");
        assert_eq!(grade_of(&made), made.grade, "{size} {number}");
        assert!(wanted.is_none_or(|wanted| Some(wanted) == made.grade));
        let field = made.to_field().unwrap();
        assert_eq!(Field::from_bytes(&field.to_bytes().unwrap()), Ok(field));
    }
}

#[test]
fn the_seed_and_the_number_choose_the_field() {
    let field = |seed, number| {
        let options = GenerateOptions::new().seed(seed);
        generate(Size::EXPERT, number, &options, &Budget::new()).unwrap().field
    };
    assert_eq!(field(1, 2), field(1, 2));
    assert!(field(1, 2) != field(2, 2) && field(1, 2) != field(1, 3));
}

#[test]
fn what_cannot_be_made_is_said() {
    let corner = GenerateOptions::new().first(Cell::new(0, 0));
    let made =
        |size: &str, options, budget: &Budget| generate(size.parse().unwrap(), 0, options, budget);
    assert!(made("3x3x6", &corner, &Budget::new()).is_err());
    assert_eq!(made("3x3x5", &corner, &Budget::new()).unwrap().game_id.unwrap(), "3x3n5:0,0,u278");
    let stopped = made("30x16x300", &corner, &Budget::new().step_limit(1000)).unwrap();
    assert_eq!((stopped.outcome, stopped.field), (Outcome::Unfinished, None));
}
