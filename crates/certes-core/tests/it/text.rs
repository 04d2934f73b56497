use std::io::{self, Read};

use certes_core::ErrorKind;
use certes_core::text::{self, Line, Lines};

/// Hands out one byte a read, as a slow pipe may.
struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn filled(source: impl Read) -> Vec<String> {
    let mut lines = Lines::new(source);
    std::iter::from_fn(|| lines.next_filled().unwrap().map(|line| line.text.to_owned())).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_lines() {
    let clean = ["café 1", "  naïve €2", "end"];
    for (name, bytes) in certes_testkit::variants(&(clean.join("\n") + "\n")) {
        assert_eq!(filled(&bytes[..]), clean, "{name}");
        assert_eq!(filled(Drip(&bytes)), clean, "{name}, dripped");
        let whole = text::decode(&bytes).unwrap();
        let lines = text::lines(&whole).filter(|line| !line.is_blank()).map(|line| line.text);
        assert!(lines.eq(clean), "{name}, whole");
    }
}

#[test]
fn legacy_encodings_are_told_apart() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};
    let texts = [
        (WINDOWS_1251, "неисправность,лампа,предохранитель\nнет,горит,цел\n"),
        (WINDOWS_1253, "βλάβη,λάμπα\nκαμία,ναι\n"),
        (SHIFT_JIS, "故障,ランプ\nなし,点灯\n"),
        (GBK, "故障,灯\n没有,亮\n保险丝,灭\n"),
        (WINDOWS_1252, "a,25°C\nb,5 µm\n"),
        (WINDOWS_1252, "señal,£5,±1\n"),
    ];
    for (encoding, clean) in texts {
        let bytes = encoding.encode(clean).0;
        assert_eq!(text::decode(&bytes).unwrap(), clean);
        assert!(filled(&bytes[..]).iter().eq(clean.lines()), "{clean}");
    }
    assert_eq!(text::decode(b"na\xc3\xafve\ncaf\xe9").unwrap(), "naïve\ncafé\n");
}

#[test]
fn every_ending_counts_as_one_line() {
    let source = "a\r\n\r\nb\rc\n\nd";
    let numbers = text::lines(source).filter(|line| !line.is_blank()).map(|line| line.number);
    assert!(numbers.eq([1, 3, 4, 6]));
    assert_eq!(Lines::new(Drip(source.as_bytes())).read_to_string().unwrap(), "a\n\nb\nc\n\nd\n");
}

#[test]
fn a_line_is_returned_without_waiting_for_the_next() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("read past the line")
        }
    }
    let mut lines = Lines::new(b"8\r".chain(Silent));
    assert_eq!(lines.next_line().unwrap().unwrap().text, "8");
    assert!(lines.is_drained());
}

#[test]
fn a_line_put_back_keeps_its_number() {
    let mut lines = Lines::new(&b"\n\nfirst\nsecond"[..]);
    lines.next_filled().unwrap();
    lines.put_back();
    assert_eq!(lines.read_to_string().unwrap(), "\n\nfirst\nsecond\n");
}

#[test]
fn an_endless_line_and_binary_data_are_refused() {
    let mut endless = Lines::new(io::repeat(b'1'));
    assert_eq!(endless.next_line().unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(endless.next_line(), Ok(None));
    let error = text::decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap_err();
    assert_eq!(error.message(), "expected text, found binary data");
}

#[test]
fn errors_count_columns_in_characters_and_quote_safely() {
    let line = Line::new(7, "é\u{a0}12\tx\x1b[2J");
    let tokens: Vec<_> = line.tokens().collect();
    assert_eq!(tokens[1].parse::<u8>("a number"), Ok(12));
    let error = tokens[2].parse::<u8>("a number").unwrap_err();
    assert_eq!(error.to_string(), r"line 7, column 6: expected a number, found `x\u{1b}[2J`");
    let excerpt = error.excerpt().unwrap();
    assert_eq!(&excerpt.text[excerpt.marked.clone()], r"x\u{1b}[2J");
}

#[test]
fn a_huge_word_makes_a_short_error() {
    let word = "é".repeat(100_000);
    let line = Line::new(1, &word);
    let error = line.tokens().next().unwrap().expected("less");
    assert!(error.message().len() < 2000 && error.excerpt().unwrap().text.len() < 200);
    assert_eq!(line.error(3..usize::MAX, "split and overshot").column(), Some(2));
}

#[test]
fn wording_and_escapes() {
    let nouns = ["mine", "guess", "reply", "day", "hypothesis"].map(|noun| text::plural(2, noun));
    assert_eq!(text::list(nouns, "or"), "2 mines, 2 guesses, 2 replies, 2 days or 2 hypotheses");
    assert_eq!(text::plural(1, "guess"), "1 guess");
    assert_eq!(text::xml_escape("<a b=\"&\">\u{7}"), r"&lt;a b=&quot;&amp;&quot;&gt;\u{7}");
}
