//! Text to a puzzle.
//!
//! ```text
//! items a b c d            # optional; once there is one, any other name is a mistake
//! true is infected         # optional, as are `false is ...` and `density 5%`
//! pool 1: at least 1 of a b
//! exactly 2 in all
//! ```

use std::borrow::Cow;
use std::ops::RangeInclusive;

use certes_core::text::{Line, Token, lines, parse_chance};
use certes_core::{Error, Result};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::list::{self, Span, Word};
use crate::prose::{Doubts, is_among};
use crate::puzzle::{Constraint, MAX_ITEMS, MAX_MENTIONS, MAX_RULES, Puzzle};

const RULE: &str =
    "a rule that starts with `exactly`, `at least`, `at most`, `between`, `none` or `all`";
const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// The words of a line, between spaces and commas.
struct Words<'a> {
    line: Line<'a>,
    at: usize,
}

impl<'a> Iterator for Words<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let separates = |c: char| c.is_whitespace() || c == ',';
        let rest = self.line.text[self.at..].trim_start_matches(separates);
        let start = self.line.text.len() - rest.len();
        let text = rest.split(separates).next().filter(|text| !text.is_empty())?;
        self.at = start + text.len();
        Some(Token { text, start, line: self.line })
    }
}

impl<'a> Words<'a> {
    fn require(&mut self, what: &str) -> Result<Token<'a>> {
        self.next().ok_or_else(|| self.line.error_at_end(format!("expected {what}")))
    }

    /// The next word, which must be one of `keywords` in any case.
    fn keyword(&mut self, keywords: &[&'static str], what: &str) -> Result<&'static str> {
        let word = self.require(what)?;
        let found = keywords.iter().find(|keyword| word.text.eq_ignore_ascii_case(keyword));
        found.copied().ok_or_else(|| word.expected(what))
    }

    fn number(&mut self) -> Result<i32> {
        const WHAT: &str = "a whole number below a thousand million";
        let word = self.require(WHAT)?;
        let spelt = NUMBERS.iter().position(|number| word.text.eq_ignore_ascii_case(number));
        let number =
            spelt.or_else(|| word.text.parse().ok()).filter(|&number| number < 1_000_000_000);
        number.map(|number| number as i32).ok_or_else(|| word.expected(WHAT))
    }

    fn rest(&self) -> &'a str {
        self.line.text[self.at..].trim()
    }

    /// How many items a rule asks for; `None` for all of them.
    fn amount(&mut self) -> Result<Option<RangeInclusive<i32>>> {
        Ok(Some(match self.keyword(&["exactly", "at", "between", "none", "all"], RULE)? {
            "exactly" => self.number().map(|number| number..=number)?,
            "at" if self.keyword(&["least", "most"], "`least` or `most`")? == "least" => {
                self.number()?..=i32::MAX
            }
            "at" => 0..=self.number()?,
            "between" => {
                let start = self.at + 1;
                let least = self.number()?;
                self.keyword(&["and"], "`and`")?;
                let most = self.number()?;
                if least > most {
                    return Err(self
                        .line
                        .error(start..self.at, "expected the smaller number first"));
                }
                least..=most
            }
            "none" => 0..=0,
            _ => return Ok(None),
        }))
    }
}

struct Parser {
    puzzle: Puzzle,
    numbers: FxHashMap<String, u32>,
    /// Whether an `items` line has closed the list of names.
    declared: bool,
    /// For each item, the last line that mentioned it.
    mentioned: Vec<usize>,
    mentions: usize,
    /// Whether a word such as `a1-a4` is a range. It is not if others like it cannot be.
    dashes_span: bool,
    doubts: Doubts,
}

impl Puzzle {
    /// Reads a puzzle: one rule a line, such as `exactly 2 of a b c`.
    ///
    /// # Errors
    ///
    /// With the line and column, if the text is malformed or passes a limit.
    pub fn parse(text: &str) -> Result<Self> {
        let puzzle = Self {
            names: Vec::new(),
            constraints: Vec::new(),
            density: None,
            words: ["false", "true"].map(String::from),
            notes: Vec::new(),
        };
        let filled = lines(text).map(without_comment).filter(|line| !line.is_blank());
        let mut spans = filled
            .clone()
            .filter(|line| line.text.contains('-') || !line.text.is_ascii())
            .flat_map(|line| Words { line, at: line.text.find(':').map_or(0, |colon| colon + 1) })
            .filter_map(|word| Span::parse(word.text));
        let mut parser = Parser {
            puzzle,
            numbers: FxHashMap::default(),
            declared: false,
            mentioned: Vec::new(),
            mentions: 0,
            dashes_span: spans.all(|span| !span.dashed || span.is_range()),
            doubts: Doubts::default(),
        };
        // Declarations count wherever they stand.
        for names in filled.clone().filter_map(|line| after_heading(line, "items")) {
            parser.declare(names)?;
        }
        parser.declared = !parser.puzzle.names.is_empty();
        for line in filled.filter(|&line| after_heading(line, "items").is_none()) {
            if !parser.setting(line)? {
                parser.rule(line)?;
            }
        }
        parser.finish()
    }
}

/// A comment starts at a word that starts with `//` or `#`, other than a number such as `#1`
/// within a line.
fn without_comment(line: Line) -> Line {
    if !line.text.contains('#') && !line.text.contains('/') {
        return line;
    }
    let comment = line.tokens().enumerate().find(|(index, word)| {
        let rest = word.text.strip_prefix('#');
        word.text.starts_with("//")
            || rest
                .is_some_and(|rest| *index == 0 || !rest.starts_with(|c: char| c.is_ascii_digit()))
    });
    comment.map_or(line, |(_, word)| Line::new(line.number, &line.text[..word.start]))
}

/// The words after `heading`, if the line starts with it, with or without a colon.
fn after_heading<'a>(line: Line<'a>, heading: &str) -> Option<Words<'a>> {
    let text = line.text.trim_start();
    let (first, rest) =
        text.split_at(text.find(|c: char| c.is_whitespace() || c == ':').unwrap_or(text.len()));
    let rest = rest.trim_start().strip_prefix(':').unwrap_or(rest);
    // With a later colon, the word is only the start of a rule's label.
    (first.eq_ignore_ascii_case(heading) && !rest.contains(':'))
        .then(|| Words { line, at: line.text.len() - rest.len() })
}

impl Parser {
    fn declare(&mut self, names: Words) -> Result<()> {
        let words = list::words(names.line, names.at, true)?;
        self.doubts.check_parts(&words, |_| false);
        for Word { token, quoted, .. } in words {
            let span = Span::parse(token.text).filter(|span| !quoted && span.is_range());
            let mut add = |name: &str| {
                let known = self.puzzle.names.len();
                match (self.item(token, name, false)? as usize) < known {
                    true => Err(token.error(format!("`{name}` is declared twice"))),
                    false => Ok(()),
                }
            };
            match span {
                Some(span) if !span.dashed => span.names().try_for_each(|name| add(&name))?,
                Some(_) => add(token.text).map(|()| self.doubts.note_unexpanded(token))?,
                None => add(token.text)?,
            }
        }
        Ok(())
    }

    /// The number of the item called `name`, which `word` stands for. A `bare` name might be prose.
    fn item(&mut self, word: Token, name: &str, bare: bool) -> Result<u32> {
        let name: Cow<str> = if name.is_ascii() { name.into() } else { name.nfc().collect() };
        if let Some(&number) = self.numbers.get(&*name) {
            return Ok(number);
        }
        if self.declared {
            return Err(word
                .error(format!("`{name}` is not one of the items"))
                .help("add it to an `items` line"));
        }
        if self.puzzle.names.len() == MAX_ITEMS {
            return Err(
                word.blame(Error::limit(format!("a puzzle may have at most {MAX_ITEMS} items")))
            );
        }
        if bare {
            self.doubts.check_name(word, &name)?;
        }
        let number = self.puzzle.names.len() as u32;
        self.numbers.insert(name.to_string(), number);
        self.puzzle.names.push(name.into_owned());
        self.mentioned.push(0);
        Ok(number)
    }

    /// Takes `line` if it is a setting, and says whether it was.
    fn setting(&mut self, line: Line) -> Result<bool> {
        if let Some(words) = after_heading(line, "density") {
            let range = line.text.len() - words.rest().len()..line.text.len();
            let density =
                parse_chance(words.rest()).map_err(|error| line.error(range, error.message()))?;
            self.puzzle.density = Some(density);
            return Ok(true);
        }
        for (heading, word) in ["false", "true"].into_iter().zip(&mut self.puzzle.words) {
            if let Some(mut words) = after_heading(line, heading) {
                words.keyword(&["is"], "`is`")?;
                let first = words.require("a word such as `infected`")?;
                line.text[first.start..].clone_into(word);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn rule(&mut self, line: Line) -> Result<()> {
        if self.puzzle.constraints.len() == MAX_RULES {
            return Err(
                line.blame(Error::limit(format!("a puzzle may have at most {MAX_RULES} rules")))
            );
        }
        let colon = line.text.find(':');
        let label = colon.map(|colon| line.text[..colon].trim()).filter(|label| !label.is_empty());
        let mut words = Words { line, at: colon.map_or(0, |colon| colon + 1) };
        let text = words.rest().to_owned();
        let count = words.amount()?;
        let scopes: &[&str] = if count.is_some() { &["of", "in"] } else { &["of"] };
        let members = if words.keyword(scopes, "`of` and some items, or `in all`")? == "of" {
            self.members(&words, count.as_ref())?
        } else {
            words.keyword(&["all"], "`all`")?;
            words.next().map_or(Ok(Vec::new()), |word| Err(word.expected("the end of the rule")))?
        };
        let count = count.unwrap_or(members.len() as i32..=members.len() as i32);
        self.puzzle.constraints.push(Constraint {
            line: line.number,
            label: label.map(str::to_owned),
            text,
            members,
            count,
        });
        Ok(())
    }

    /// The items of a rule that asks for `count` of them, or for all.
    fn members(&mut self, words: &Words, count: Option<&RangeInclusive<i32>>) -> Result<Vec<u32>> {
        let line = words.line;
        let words = list::words(line, words.at, !self.numbers.contains_key(words.rest()))?;
        let is_name = |word: &Word| word.quoted || self.numbers.contains_key(word.token.text);
        let joins = |word: &Word| {
            let text = word.token.text;
            (is_among(text, &["and", "or", "&"])
                || count == Some(&(0..=0)) && is_among(text, &["nor"]))
                && !is_name(word)
        };
        let (conjunctions, names): (Vec<Word>, Vec<Word>) = words.iter().copied().partition(joins);
        if !self.declared {
            let is_conjunction = |word: &Word| {
                conjunctions.binary_search_by_key(&word.token.start, |it| it.token.start).is_ok()
            };
            self.doubts.check_parts(&words, is_conjunction);
        }
        let is_or = |word: &&Word| is_among(word.token.text, &["or"]);
        if let Some(or) = conjunctions.iter().find(is_or)
            && (count.is_none()
                || conjunctions.iter().any(|word| is_among(word.token.text, &["and", "&"])))
        {
            let doubt =
                "`and` and `or` are read as commas; for a choice, write a rule `at least 1 of`";
            self.doubts.note(or.token, doubt.to_owned());
        }
        let mut members = Vec::new();
        for word in names {
            self.mention(word, &mut members)?;
        }
        self.mentions += members.len();
        check_mentions(self.mentions, line.number)?;
        if members.is_empty() { Err(line.error_at_end("expected an item")) } else { Ok(members) }
    }

    /// Adds the item that `word` names, or those of its range.
    fn mention(&mut self, Word { token, quoted, .. }: Word, members: &mut Vec<u32>) -> Result<()> {
        let span = Span::parse(token.text).filter(|span| {
            !quoted
                && span.is_range()
                && (self.dashes_span || !span.dashed)
                && !self.numbers.contains_key(token.text)
        });
        if span.as_ref().is_some_and(|span| span.dashed) && !self.declared {
            let doubt = format!(
                "`{}` is read as a range of items; write it with `..` to say so, or put it in quotes if it is one name",
                token.text
            );
            self.doubts.note(token, doubt);
        }
        let mut add = |name: &str| {
            let item = self.item(token, name, !quoted)?;
            let line = token.line.number;
            if std::mem::replace(&mut self.mentioned[item as usize], line) == line {
                return Err(token
                    .error(format!("`{name}` is in this rule twice"))
                    .help("put a name with spaces in quotes"));
            }
            members.push(item);
            Ok(())
        };
        match span {
            Some(span) => span.names().try_for_each(|name| add(&name)),
            None => add(token.text),
        }
    }

    /// Gives the rules `in all`, which have no members so far, every item.
    fn finish(mut self) -> Result<Puzzle> {
        let items = self.puzzle.names.len();
        if items == 0 {
            let error = Error::invalid("expected a rule about some items, found none").at(1, 1);
            return Err(error.help("a rule reads like `exactly 2 of a b c`"));
        }
        for constraint in
            self.puzzle.constraints.iter_mut().filter(|constraint| constraint.members.is_empty())
        {
            self.mentions += items;
            check_mentions(self.mentions, constraint.line)?;
            constraint.members.extend(0..items as u32);
        }
        self.puzzle.notes = self.doubts.finish();
        Ok(self.puzzle)
    }
}

fn check_mentions(mentions: usize, line: usize) -> Result<()> {
    if mentions <= MAX_MENTIONS {
        return Ok(());
    }
    Err(Error::limit(format!("the rules may mention at most {MAX_MENTIONS} items in all"))
        .at(line, 1))
}
