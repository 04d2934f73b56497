use std::io::Read;

use certes_core::ErrorKind;
use certes_mines::{Board, Boards, QuestionMark};
use certes_testkit::{rounds, variants};

const PLAIN: &str = "4x2\n01#F\n01##\n";

/// Each board as `WxHxM` text, or the line and column of its fault.
fn read(bytes: &[u8]) -> Vec<Result<String, (usize, usize)>> {
    let place = |error: certes_core::Error| (error.line().unwrap(), error.column().unwrap());
    Boards::new(bytes)
        .map(|read| read.map(|position| position.board.to_string()).map_err(place))
        .collect()
}

#[test]
fn every_notation_reads_alike_however_it_is_saved() {
    let notations = [
        (PLAIN, PLAIN),
        ("4x2x2\n01HO\n01IH\nMSG: well played\n", "4x2x2\n01#F\n01?#\n"),
        (".1x*\n.1xx\n", PLAIN),
        (".1?*\n.1??\n", PLAIN),
        ("4x2\n0 1 # F\n0 1 # #\n", PLAIN),
        ("0,1,x,*\n0,1,x,x\n", PLAIN),
        ("0\t1\t10\t11\n0\t1\t10\t10\n", PLAIN),
        ("[[0,1,10,11],[0,1,10,10]]\n", PLAIN),
        ("[[ 0  1 10 11]\n [ 0  1 10 10]]\n", PLAIN),
        ("['0', '1', '?', 'F']\n['0', '1', '?', '?']\n", PLAIN),
        ("{\"board\": [[1, 10], [10, 10]], \"mines\": 1}\n", "2x2x1\n1#\n##\n"),
        ("{\"board\": [[1], [null], [\"F\"]], \"minesLeft\": 1}\n", "1x3x2\n1\n#\nF\n"),
        ("{\n \"board\": [\"1x\",\n  \"xx\"],\n \"total_mines\": 1\n}\n", "2x2x1\n1#\n##\n"),
        ("1x2x1\nxx.xx\n", "5x2\n1#2#1\n##0##\n"),
        ("+----+\n| 1##|\n| 1##|\n+----+\n", "4x2\n01##\n01##\n"),
        ("{\"mines\": [], \"board\": \"4x2\\n01#F\\n01##\"}\n", PLAIN),
    ];
    for (text, board) in notations {
        for (form, bytes) in variants(text) {
            assert_eq!(read(&bytes), [Ok(board.to_owned())], "{text} as {form}");
        }
    }
}

#[test]
fn a_fault_has_a_place_and_costs_only_its_own_board() {
    let faults = [
        ("3x2x1\n###\n#9#\n", (3, 2)),
        ("3x2x1\n###\n#é#\n", (3, 2)),
        ("3x2x1\n####\n###\n", (2, 4)),
        ("3x2x1\n##\n###\n", (2, 3)),
        ("3x2x1\n###\n", (3, 1)),
        ("3x2x1\n###\n###\n###\n", (4, 1)),
        ("3x2x1\n1 #\n###\n", (2, 1)),
        ("3x2x1\n1##\n# # #\n", (3, 2)),
        ("3x2x1\n1,,#\n#,#,#\n", (2, 3)),
        ("3x2x1\n# 11 #\n# # #\n", (2, 3)),
        ("[[1,9],[10,10]]\n", (1, 5)),
        ("[[]]\n", (1, 1)),
        ("0x2x1\n", (1, 1)),
        ("3x2x-1\n###\n###\n", (1, 1)),
        ("3x2x\n###\n###\n", (1, 1)),
        ("+--+\n|#1|\n|#|\n+--+\n", (3, 3)),
        ("+--+\n|#1\n+--+\n", (2, 4)),
        ("+--+\n|#1|\n+---+\n", (3, 1)),
        ("+--+\n|#1|\n\n", (3, 1)),
        ("+--+\n+--+\n", (2, 1)),
        ("|#1|\n+--+\n", (1, 1)),
        ("{\"board\": 3}\n", (1, 11)),
        ("{\"name\": 3}\n", (1, 11)),
        ("{\"name\": 3, \"board\": \"1x1x0\\nZ\"}\n", (1, 13)),
    ];
    for (text, place) in faults {
        assert_eq!(read(text.as_bytes()), [Err(place)], "{text}");
        for next in ["+-+\n|#|\n+-+\n", "1x1\n#\n", "{\"board\": \"#\"}\n"] {
            let both = read(format!("{text}{next}").as_bytes());
            assert_eq!(both, [Err(place), Ok("1x1\n#\n".to_owned())], "{text}{next}");
        }
    }
}

#[test]
fn what_follows_a_board_is_never_taken_for_part_of_another() {
    let after = |text: &str| read(format!("{PLAIN}\n{text}").as_bytes())[1..].to_vec();
    for header in ["3x2x1 second", "3x2x", "3 2 1"] {
        assert_eq!(after(&format!("{header}\n###\n121\n")), [Err((5, 1))], "{header}");
    }
    assert_eq!(after("...\n111\nxxx\n"), [Ok("3x3\n000\n111\n###\n".to_owned())]);
    assert_eq!(after("11x\nxxx\n"), [Ok("3x2\n11#\n###\n".to_owned())]);
    assert_eq!(read(b"x\n{\"board\": \"#\"}\n").len(), 2);
}

#[test]
fn a_fault_is_told_without_waiting_for_more_input() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("this would have waited");
        }
    }
    for line in ["not json\n", "+x\n", "3x1x1\n#!#\n"] {
        assert!(Boards::new(line.as_bytes().chain(Silent)).next().unwrap().is_err(), "{line}");
    }
}

#[test]
fn sizes_past_the_limits_are_refused_from_the_header() {
    for header in ["10001x1x0", "5000x5000x0", "99999999999999999999x2x0"] {
        assert_eq!(Board::parse(header).unwrap_err().kind(), ErrorKind::Limit, "{header}");
    }
}

#[test]
fn any_jumble_of_lines_ends_and_what_parses_reads_back() {
    let pieces = [
        "+--+", "+-+", "|#1|", "|", "2x2x1", "2x1", "#1", "1x", "..", "", "{", "é", "MSG: a", "+",
        "1x1x1", "xx.xx", "[[", "]", "1 #", ",", "[[1,10]]", "?",
    ];
    for seed in 0..rounds(5000) {
        let mut rng = fastrand::Rng::with_seed(seed as u64);
        let lines: Vec<&str> =
            (0..rng.usize(..9)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let text = lines.join("\n");
        let items: Vec<_> = Boards::new(text.as_bytes()).take(20).collect();
        assert!(items.len() <= lines.len(), "{text}");
        for position in items.into_iter().flatten() {
            assert_eq!(Board::parse(&position.board.to_string()), Ok(position.board), "{text}");
        }
    }
}

#[test]
fn a_doubtful_reading_is_named() {
    let doubts = [
        ("3x2\n1?#\n###", "--question-mark hidden"),
        ("{\"board\": \"3x2\\n1?#\\n###\"}", "--question-mark hidden"),
        ("{\"board\": \"2x1x1\\n##\", \"total\": 2}", "`total` makes it 2"),
        ("{\"board\": \"##\", \"mine_prob\": 0.2}", "`mine_prob` is not used"),
        ("[[1, 12, 10]]", "12"),
        ("3 2 1\n1 # #\n# # #", "heading"),
        ("1 # #\n2 # #\n3 # #", "heading"),
    ];
    for (text, doubt) in doubts {
        let notes = Boards::new(text.as_bytes()).next().unwrap().unwrap().notes;
        assert!(notes.len() == 1 && notes[0].contains(doubt), "{text}: {notes:?}");
    }
    for (meaning, board) in [(QuestionMark::Hidden, "2x1\n1#\n"), (QuestionMark::Mine, "2x1\n1?\n")]
    {
        for text in ["2x1\n1?", "1 ?", "{\"board\": \"2x1\\n1?\"}"] {
            let entry =
                Boards::new(text.as_bytes()).question_mark(meaning).next().unwrap().unwrap();
            assert_eq!((&*entry.board.to_string(), entry.notes.len()), (board, 0), "{text}");
        }
    }
}
