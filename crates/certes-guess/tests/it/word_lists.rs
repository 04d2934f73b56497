//! Word lists as people save them.

use certes_core::ErrorKind;
use certes_core::text::decode;
use certes_guess::WordList;
use certes_testkit::variants;

#[test]
fn every_way_of_saving_gives_the_same_list() {
    let forms = [
        "été\nmer\nsel\n",
        "SEL\nÉTÉ\nMer\nmer\n",
        "e\u{301}te\u{301}\nmer\nsel\nété\n",
        "# French\nété mer\tsel\n",
        "été,mer;sel,\n",
        "[\"été\", \"mer\", \"sel\"]\n",
    ];
    for form in forms {
        for (name, bytes) in variants(form) {
            let list = WordList::parse(&decode(&bytes).unwrap()).unwrap();
            assert_eq!(list.words(), ["mer", "sel", "été"], "{name} of {form}");
        }
    }
}

#[test]
fn a_word_that_does_not_belong_is_refused_with_its_place() {
    for (text, place) in
        [("crane\nslate,ox\n", (2, 7)), ("crane\nsl\u{1b}te\n", (2, 1)), ("\n#\n", (1, 1))]
    {
        let error = WordList::parse(text).unwrap_err();
        assert_eq!(error.line().zip(error.column()), Some(place), "{error}");
    }
    assert_eq!(WordList::parse(&"a".repeat(21)).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(WordList::parse(&"a ".repeat(600_000)).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn quotes_around_pasted_words_are_not_letters() {
    for text in ["['crane', 'slate']", r#"["crane","slate"]"#] {
        assert_eq!(WordList::parse(text).unwrap().words(), ["crane", "slate"]);
    }
}

#[test]
fn a_dictionary_gives_the_words_of_one_length() {
    let list = WordList::parse_dictionary("Ann's\ncrane\nox\nСЛОВО\n", 5).unwrap();
    assert_eq!(list.words(), ["crane", "слово"]);
    assert!(WordList::parse_dictionary("crane", 4).is_err());
}

#[test]
fn the_built_in_list_has_every_usual_length() {
    for word in ["ox", "crane", "strategy"] {
        assert!(WordList::english(word.len()).unwrap().words().contains(&word.to_owned()));
    }
    assert!(WordList::english(0).is_err() && WordList::english(99).is_err());
}
