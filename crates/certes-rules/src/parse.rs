//! Text to a puzzle.
//!
//! ```text
//! items a b c d            # optional; once there is one, any other name is a mistake
//! true is infected         # optional, as are `false is ...` and `density 5%`
//! pool 1: at least 1 of a b
//! exactly 2 in all
//! ```

use std::collections::HashMap;
use std::ops::RangeInclusive;

use certes_core::text::{Line, Token, lines, parse_chance};
use certes_core::{Error, Result};
use unicode_normalization::UnicodeNormalization;

use crate::puzzle::{Constraint, MAX_ITEMS, MAX_MENTIONS, MAX_RULES, Puzzle};

const RULE: &str =
    "a rule that starts with `exactly`, `at least`, `at most`, `between`, `none` or `all`";
/// Among names, these show that a second rule has begun.
const KEYWORDS: [&str; 5] = ["exactly", "least", "most", "between", "of"];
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
    numbers: HashMap<String, u32>,
    /// Whether an `items` line has closed the list of names.
    declared: bool,
    /// For each item, the last line that mentioned it.
    mentioned: Vec<usize>,
    mentions: usize,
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
        };
        let mut parser = Parser {
            puzzle,
            numbers: HashMap::new(),
            declared: false,
            mentioned: Vec::new(),
            mentions: 0,
        };
        let filled = lines(text).map(without_comment).filter(|line| !line.is_blank());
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

/// A comment starts at a `#` that starts a word, other than a number such as `#1` within a line.
fn without_comment(line: Line) -> Line {
    let comment = line.tokens().enumerate().find(|(index, word)| {
        let rest = word.text.strip_prefix('#');
        rest.is_some_and(|rest| *index == 0 || !rest.starts_with(|c: char| c.is_ascii_digit()))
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
        for word in names {
            let known = self.puzzle.names.len();
            if (self.item(word)? as usize) < known {
                return Err(word.error(format!("`{}` is declared twice", word.text)));
            }
        }
        Ok(())
    }

    /// The number of the item that `word` names.
    fn item(&mut self, word: Token) -> Result<u32> {
        let name: String = word.text.nfc().collect();
        if let Some(&number) = self.numbers.get(&name) {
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
        let number = self.puzzle.names.len() as u32;
        self.numbers.insert(name.clone(), number);
        self.puzzle.names.push(name);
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
            self.members(words)?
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

    fn members(&mut self, words: Words) -> Result<Vec<u32>> {
        let line = words.line;
        let mut members = Vec::new();
        for word in words {
            if !self.numbers.contains_key(word.text) {
                let is_among =
                    |list: &[&str]| list.iter().any(|it| word.text.eq_ignore_ascii_case(it));
                if is_among(&["and", "or"]) {
                    continue;
                }
                if !self.declared && (is_among(&KEYWORDS) || word.text.ends_with(['.', ';'])) {
                    let advice =
                        "write one rule a line, unpunctuated; an `items` line allows any name";
                    return Err(word.expected("the name of an item").help(advice));
                }
            }
            let item = self.item(word)?;
            if std::mem::replace(&mut self.mentioned[item as usize], line.number) == line.number {
                return Err(word.error(format!("`{}` is in this rule twice", word.text)));
            }
            members.push(item);
        }
        self.mentions += members.len();
        check_mentions(self.mentions, line.number)?;
        if members.is_empty() { Err(line.error_at_end("expected an item")) } else { Ok(members) }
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
