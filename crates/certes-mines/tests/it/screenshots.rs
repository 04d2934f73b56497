//! Simulated screenshots, made by `bench/mines_screens.py`, and pictures that are cut from them.

use certes_core::Budget;
use certes_mines::{Board, Cell, Screenshot, SolveOptions, Square, solve};
use certes_testkit::{json_lines, root};
use certes_vision::{Annotation, Ink, Picture, Point, Rgb, Tone, load};

/// The cells of the example: their side, and where they start.
const SIDE: usize = 24;
const LEFT: usize = 18;
const TOP: usize = 70;

fn example() -> Vec<u8> {
    std::fs::read(root().join("examples/mines/screenshot.png")).unwrap()
}

fn picture(bytes: &[u8]) -> Picture {
    load(bytes, Tone::Colour).unwrap()
}

fn read(picture: Rgb) -> certes_core::Result<Screenshot> {
    Screenshot::from_bytes(&Annotation::over(picture).to_png())
}

#[test]
fn every_skin_is_read_exactly() {
    all_are_read_exactly("screenshots");
}

#[test]
fn a_board_gains_no_frame_and_loses_no_rows_of_zeros() {
    all_are_read_exactly("screenshots/edges");
}

#[test]
fn a_number_too_faint_to_see_is_in_doubt() {
    let path = root().join("crates/certes-mines/tests/screenshots/faint-five.jpg");
    let screenshot = Screenshot::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(screenshot.doubtful(), [Cell { row: 11, column: 6 }]);
}

fn all_are_read_exactly(folder: &str) {
    let folder = root().join("crates/certes-mines/tests").join(folder);
    for case in json_lines(folder.join("truth.jsonl")) {
        let rows: Vec<String> = serde_json::from_value(case["board"].clone()).unwrap();
        let text =
            format!("{}x{}x{}\n{}", rows[0].len(), rows.len(), case["mines"], rows.join("\n"));
        let bytes = std::fs::read(folder.join(case["file"].as_str().unwrap())).unwrap();
        let screenshot = Screenshot::from_bytes(&bytes).unwrap();
        assert_eq!(screenshot.board(), &Board::parse(&text).unwrap(), "{}", case["skin"]);
        assert_eq!(
            (screenshot.doubtful(), screenshot.notes()),
            (&[][..], &[][..]),
            "{}",
            case["skin"]
        );
    }
}

#[test]
fn a_cropped_board_proves_nothing_false() {
    let (whole, picture) = (Screenshot::from_bytes(&example()).unwrap(), picture(&example()));
    let truth = solve(whole.board(), &SolveOptions::new(), &Budget::new()).unwrap();
    // Each width cuts through the middle of a column.
    for width in [SIDE * 11 / 2, SIDE * 13 / 2, SIDE * 15 / 2] {
        let rgb = picture.rgb();
        let part = read(rgb.crop(0, 0, LEFT + width, rgb.height()).unwrap()).unwrap();
        assert!(part.notes()[0].contains("cropped") && part.board().total().is_none(), "{width}");
        let found = solve(part.board(), &SolveOptions::new(), &Budget::new()).unwrap();
        let is_open = |cell| matches!(whole.board().get(cell), Some(Square::Clue(_)));
        assert!(
            found.safe.iter().all(|&cell| truth.safe.contains(&cell) || is_open(cell)),
            "{width}"
        );
        assert!(found.mines.iter().all(|cell| truth.mines.contains(cell)), "{width}");
    }
}

#[test]
fn a_covered_number_is_in_doubt() {
    let whole = Screenshot::from_bytes(&example()).unwrap();
    let at = whole.board().squares().iter().rposition(|&square| square == Square::Clue(2)).unwrap();
    let cell = Cell::new(at / whole.board().width(), at % whole.board().width());
    let [x, y] =
        [LEFT + cell.column * SIDE, TOP + cell.row * SIDE].map(|at| (at + SIDE / 2) as f32);
    let mut covered = Annotation::over(picture(&example()).rgb());
    covered.dot(Point::new(x, y), SIDE as f32 / 3.0, Ink::Black);
    let screenshot = Screenshot::from_bytes(&covered.to_png()).unwrap();
    assert_eq!(
        (screenshot.doubtful(), screenshot.board().get(cell)),
        (&[cell][..], Some(Square::Hidden))
    );
}

#[test]
fn two_boards_or_none_are_said() {
    let one = picture(&example());
    let one = one.rgb();
    let row = |y| one.row(y).chain(one.row(y));
    let both: Vec<u8> = (0..one.height()).flat_map(row).flatten().collect();
    let screenshot = read(Rgb::new(&both, 2 * one.width(), one.height()).unwrap()).unwrap();
    assert!(screenshot.notes()[0].contains("two boards"), "{:?}", screenshot.notes());

    for name in ["barcode/labels.jpg", "display/meter.jpg"] {
        let error =
            Screenshot::from_bytes(&std::fs::read(root().join("examples").join(name)).unwrap())
                .unwrap_err();
        assert!(error.message().starts_with("no Minesweeper board"), "{name}");
    }
    for [width, height] in [[1, 1], [7, 300], [300, 40]] {
        assert!(read(Rgb::new(&vec![9; 3 * width * height], width, height).unwrap()).is_err());
    }
}

#[test]
fn each_safe_cell_is_marked_on_the_picture() {
    let screenshot = Screenshot::from_bytes(&example()).unwrap();
    let analysis = solve(screenshot.board(), &SolveOptions::new(), &Budget::new()).unwrap();
    let marked = picture(&screenshot.annotate(&analysis));
    assert!(!analysis.safe.is_empty());
    for cell in analysis.safe {
        let (x, y) = (LEFT + cell.column * SIDE + SIDE / 2, TOP + cell.row * SIDE + SIDE / 4);
        assert_eq!(marked.rgb().row(y).nth(x), Some([0, 158, 115]), "{cell}");
    }
}
