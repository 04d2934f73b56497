//! Fields, games and self-play.

use certes_core::{Budget, ErrorKind, Outcome};
use certes_mines::{
    Board, Cell, Effort, Field, Game, GameState, PlayOptions, Score, Size, SolveOptions, Square,
    Start, play, play_field, solve,
};

fn series(size: &str, options: PlayOptions) -> Score {
    play(size.parse().unwrap(), &options, &Budget::new()).unwrap()
}

fn field(size: Size, start: Start, seed: u64, first: Cell) -> Field {
    let mut game = Game::new(size, start, seed).unwrap();
    game.reveal(first).unwrap();
    game.field().unwrap().clone()
}

#[test]
fn a_seed_gives_the_same_field_for_ever() {
    let field = field(Size::new(6, 3, 4).unwrap(), Start::Corner, 1, Cell::new(0, 0));
    assert_eq!(field.solution().to_string(), "6x3x4\n001110\n112?31\n?12?3?\n");
}

#[test]
fn fields_keep_their_promise_and_are_otherwise_even() {
    let (size, first) = (Size::new(5, 4, 4).unwrap(), Cell::new(1, 1));
    for (start, free) in [(Start::Corner, 19.0), (Start::Opening, 11.0)] {
        let mut mined = [0.0; 20];
        for seed in 0..4000 {
            let field = field(size, start, seed, first);
            assert!(start == Start::Corner || field.solution().get(first) == Some(Square::Clue(0)));
            for (count, &square) in mined.iter_mut().zip(field.solution().squares()) {
                *count += f64::from(square == Square::Mine) / 4000.0;
            }
        }
        assert_eq!(mined[6], 0.0);
        assert_eq!(
            mined.iter().filter(|&&share| (share - 4.0 / free).abs() < 0.03).count() as f64,
            free
        );
    }
}

#[test]
fn a_game_spreads_zeros_and_ends_once() {
    let mut game = Game::on(Field::from_bytes(&[5, 1, 0, 1, 3, 0]).unwrap());
    assert!(game.reveal(Cell::new(1, 0)).is_err());
    assert_eq!(game.reveal(Cell::new(0, 0)).unwrap(), GameState::Playing);
    assert_eq!(game.view().to_string(), "5x1x1\n001##\n");
    let mut lost = game.clone();
    assert_eq!(lost.reveal(Cell::new(0, 3)).unwrap(), GameState::Lost);
    assert_eq!(lost.reveal(Cell::new(0, 4)).unwrap(), GameState::Lost);
    assert_eq!(lost.view().to_string(), "5x1x1\n001?#\n");
    assert_eq!(game.reveal(Cell::new(0, 4)).unwrap(), GameState::Won);
    assert_eq!(game.reveal(Cell::new(0, 3)).unwrap(), GameState::Won);
}

#[test]
fn malformed_fields_and_sizes_are_refused_with_their_cause() {
    let fields: [(&[u8], &str); 7] = [
        (&[], "shorter"),
        (&[3, 3, 255, 255, 0, 0], "calls for 131074 bytes, not 6"),
        (&[0, 3, 0, 0], "at least one row"),
        (&[1, 1, 0, 1, 0, 0], "a safe cell"),
        (&[3, 2, 0, 1, 0, 2], "(2,0) at byte 4 is off the field"),
        (&[3, 2, 0, 2, 1, 1, 1, 1], "(1,1) at byte 6 is listed twice"),
        (b"3x1x1\n#1#\n", "not an .mbf field"),
    ];
    for (bytes, cause) in fields {
        let error = Field::from_bytes(bytes).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
    for size in ["", "9x9", "9x9x81", "0x9x1", "9x9x-1", "99999x99999x1"] {
        assert!(size.parse::<Size>().is_err(), "{size}");
    }
    let too_many = play(Size::EXPERT, &PlayOptions::new().games(100_000_001), &Budget::new());
    assert_eq!(too_many.unwrap_err().kind(), ErrorKind::Limit);
    assert!(Game::new("4x4x8".parse().unwrap(), Start::Opening, 0).is_err());
}

#[test]
fn the_score_is_the_same_at_any_thread_count() {
    let options = PlayOptions::new().games(150).seed(3);
    let with =
        |threads| play(Size::INTERMEDIATE, &options, &Budget::new().threads(threads)).unwrap();
    assert_eq!(with(1), with(3));
}

#[test]
fn a_stopped_series_reports_its_first_games() {
    let options = PlayOptions::new().games(10_000);
    for (steps, threads) in [(0, 1), (700, 1), (2500, 3)] {
        let budget = Budget::new().step_limit(steps).threads(threads);
        let stopped = play(Size::BEGINNER, &options, &budget).unwrap();
        assert_eq!(stopped.outcome, Outcome::Unfinished);
        if stopped.games == 0 {
            assert_eq!((stopped.win_rate, stopped.interval), (None, [0.0, 1.0]));
        } else {
            let whole = series("beginner", options.clone().games(stopped.games));
            assert_eq!((stopped.wins, stopped.guesses), (whole.wins, whole.guesses));
        }
    }
}

/// After the first click on 2x2 with one mine, all three cells are dead: one layout in three wins.
#[test]
fn the_player_cannot_see_the_mines() {
    let score = series("2x2x1", PlayOptions::new().games(20_000));
    let [low, high] = score.interval;
    assert!(low < 1.0 / 3.0 && 1.0 / 3.0 < high && high - low < 0.014, "{score:?}");
}

#[test]
fn odd_sizes_are_played_out() {
    for (size, wins) in [("1x1x0", 5), ("40x1x0", 5), ("3x3x8", 5), ("8x8x62", 0), ("70x70x300", 5)]
    {
        let score = series(size, PlayOptions::new().games(5).start(Start::Corner));
        assert!(score.games == 5 && score.wins.abs_diff(wins) <= 1, "{score:?}");
    }
}

/// The floors are three standard errors below the best published rates.
#[test]
fn win_rates_are_those_of_a_strong_player() {
    assert!(series("beginner", PlayOptions::new().games(3000)).wins > 2705);
    assert!(series("expert", PlayOptions::new().games(500)).wins > 172);
}

#[test]
fn self_play_guesses_as_solve_does() {
    let mut guesses = 0;
    for seed in 0..40 {
        let field = field(Size::EXPERT, Start::Corner, seed, Cell::new(0, 0));
        let score = play_field(&field, &PlayOptions::new(), &Budget::new());
        let replay = score.replay.unwrap();
        let (mut game, mut advised) = (Game::on(field), Vec::new());
        game.reveal(replay.first).unwrap();
        while game.state() == GameState::Playing {
            let options = SolveOptions::new().best(Effort::Quick);
            let analysis = solve(game.view(), &options, &Budget::new()).unwrap();
            let guess = analysis.best.filter(|_| analysis.safe.is_empty());
            advised.extend(guess);
            for &cell in analysis.safe.iter().chain(&guess) {
                game.reveal(cell).unwrap();
            }
        }
        let played: Vec<_> = replay.guesses.iter().map(|guess| guess.choice.cell).collect();
        assert_eq!(played, advised);
        assert_eq!(score.wins == 1, game.state() == GameState::Won);
        assert_eq!(&Board::parse(&replay.board).unwrap(), game.view());
        guesses += played.len();
    }
    assert!(guesses > 80);
}

#[test]
fn a_given_field_is_started_where_its_promise_holds() {
    let field = Field::from_bytes(&[6, 1, 0, 2, 0, 0, 3, 0]).unwrap();
    let first = |start| {
        play_field(&field, &PlayOptions::new().start(start), &Budget::new()).replay.unwrap().first
    };
    assert_eq!(first(Start::Corner), Cell::new(0, 1));
    assert_eq!(first(Start::Opening), Cell::new(0, 5));
}
