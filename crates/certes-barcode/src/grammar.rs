//! Between patterns and messages: what a symbology must define, and the grammar that most share.
//!
//! In the *plain* grammar each pattern spells its own characters, the last of which may be checks.

use std::sync::LazyLock;

use certes_core::text::{list, plural, printable};
use certes_core::{Error, Result};

use crate::check::{Checks, Scheme};
use crate::message::{Message, Mismatch};
use crate::symbology::Symbology;
use crate::table::{Table, Word};

/// What the bars do not say about their message, and a user may.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Convention {
    pub checks: Checks,
    /// The number of characters in the text.
    pub length: Option<usize>,
    /// Whether pairs in Code 39 stand for the rest of ASCII.
    pub full_ascii: bool,
}

/// A symbology.
pub(crate) struct Definition {
    pub symbology: Symbology,
    pub table: &'static LazyLock<Table>,
    /// The characters that patterns spell, in the order of their values in a check sum.
    pub alphabet: &'static str,
    /// The customary ratio of wide to narrow.
    pub ratio: f64,
    /// What a word says. The checks of its table are no concern of this.
    pub read: fn(&Self, &Word, Convention) -> Result<Message, Mismatch>,
    /// The symbol that says a text exactly as it is given.
    pub write: fn(&Self, &str, Convention) -> Result<Written>,
}

/// A message as patterns.
pub(crate) struct Written {
    pub word: Word,
    pub add_on: Option<Word>,
    pub message: Message,
    /// What is printed for people.
    pub caption: String,
}

impl Definition {
    /// A symbology with the plain grammar.
    pub(crate) const fn plain(
        symbology: Symbology,
        table: &'static LazyLock<Table>,
        alphabet: &'static str,
        ratio: f64,
    ) -> Self {
        Self { symbology, table, alphabet, ratio, read: Self::read_plain, write: Self::write_plain }
    }

    /// Parts the message of `word` from its checks.
    pub(crate) fn read_plain(
        &self,
        word: &Word,
        convention: Convention,
    ) -> Result<Message, Mismatch> {
        let (checks, encoded, start_stop) = (convention.checks, word.spelt(), word.start_stop());
        let letters = start_stop.as_deref();
        // Ways to part them. Only stated checks can leave a doubt: a guess is marked as one anyway.
        let (mut first, mut alternatives) = (None, Vec::new());
        for scheme in checks.schemes(self.symbology) {
            for length in scheme.verify(&encoded, self.alphabet, letters) {
                match first {
                    _ if convention.length.is_some_and(|stated| stated != length) => {}
                    None => first = Some((Some(scheme), length)),
                    Some((_, own)) if own != length => {
                        alternatives = vec![encoded[..length].to_owned()]
                    }
                    Some(_) => {}
                }
            }
            if first.is_some() && checks == Checks::Auto {
                break;
            }
        }
        let Some((scheme, length)) =
            first.or(checks.allows_none().then_some((None, encoded.len())))
        else {
            return Err(self.mismatch(checks.schemes(self.symbology).next(), &encoded, letters));
        };
        let text = encoded[..length].to_owned();
        let note = (!alternatives.is_empty()).then(|| {
            let readings = list([&text].into_iter().chain(&alternatives), "or");
            format!("the checks verify for {readings} alike; --length settles it")
        });
        Ok(Message {
            text,
            check_characters: encoded.len() - length,
            checks_guessed: checks == Checks::Auto || note.is_some(),
            start_stop,
            alternatives,
            note,
            ..Message::without_text(self.symbology, encoded, scheme)
        })
    }

    /// The first check character of `encoded` that the `usual` scheme finds wrong.
    fn mismatch(&self, usual: Option<Scheme>, encoded: &str, start_stop: Option<&str>) -> Mismatch {
        let wrong = |scheme: Scheme| {
            let length = encoded.len().checked_sub(scheme.count()).filter(|&n| n > 0)?;
            let expected = scheme.compute(&encoded[..length], self.alphabet, start_stop);
            let mut pairs = expected.chars().zip(encoded[length..].chars()).enumerate();
            let (index, (expected, found)) = pairs.find(|(_, pair)| pair.0 != pair.1)?;
            Some(Mismatch::Wrong { index, place: length + index, expected, found })
        };
        usual.and_then(wrong).unwrap_or(Mismatch::Impossible)
    }

    /// Appends the checks. `text` may stand between the letters of a start and a stop pattern.
    pub(crate) fn write_plain(&self, text: &str, convention: Convention) -> Result<Written> {
        let table: &'static Table = self.table;
        let mut guards = table
            .start()
            .iter()
            .flat_map(|start| table.stop().iter().map(move |stop| (start, stop)));
        let (start, text, stop) = guards
            .find_map(|(start, stop)| {
                Some((start, text.strip_prefix(&start.text)?.strip_suffix(&stop.text)?, stop))
            })
            .unwrap_or((&table.start()[0], text, &table.stop()[0]));
        self.check_alphabet(text)?;

        let scheme = convention.checks.schemes(self.symbology).next();
        if scheme == Some(Scheme::Mod10) && !text.bytes().all(|it| it.is_ascii_digit()) {
            return Err(Error::invalid("a mod10 check needs a message of digits alone"));
        }
        let letters = format!("{}{}", start.text, stop.text);
        let checks = scheme.map(|it| it.compute(text, self.alphabet, Some(&letters)));
        let encoded = format!("{text}{}", checks.unwrap_or_default());
        let body = encoded.as_bytes().chunks(table.body()[0].text.len()).map(|characters| {
            table.body().iter().find(|it| it.text.as_bytes() == characters).ok_or_else(|| {
                let (symbology, found) = (self.symbology, plural(encoded.len(), "digit"));
                Error::invalid(format!("{symbology} holds digits in pairs, and this makes {found}"))
                    .help("put a 0 in front")
            })
        });
        let patterns =
            [Ok(start)].into_iter().chain(body).chain([Ok(stop)]).collect::<Result<_>>()?;
        let word = Word { table, patterns };
        Ok(Written {
            caption: format!("{}{encoded}{}", start.text, stop.text),
            message: Message {
                text: text.to_owned(),
                check_characters: encoded.len() - text.len(),
                start_stop: word.start_stop(),
                ..Message::without_text(self.symbology, encoded, scheme)
            },
            add_on: None,
            word,
        })
    }

    /// The symbol of the patterns with these values, captioned with what it says.
    pub(crate) fn written(&self, values: &[usize]) -> Result<Written> {
        let word = self.table.word(values);
        let message = (self.read)(self, &word, Convention::default())
            .map_err(|mismatch| Error::invalid(mismatch.to_string()))?;
        Ok(Written { caption: message.text.clone(), word, add_on: None, message })
    }

    /// Fails unless `text` is a message of the symbology's own characters.
    pub(crate) fn check_alphabet(&self, text: &str) -> Result<()> {
        let help = format!("its characters are `{}`", self.alphabet);
        self.check_characters(text, |c| self.alphabet.contains(c), &help)
    }

    /// Fails, with this `help`, unless `text` has characters and they all `fit`.
    pub(crate) fn check_characters(
        &self,
        text: &str,
        fit: impl Fn(char) -> bool,
        help: &str,
    ) -> Result<()> {
        match text.chars().find(|&c| !fit(c)).map(String::from) {
            Some(c) => {
                let message = format!("{} cannot hold `{}`", self.symbology, printable(&c));
                Err(Error::invalid(message).help(help))
            }
            None if text.is_empty() => Err(Error::invalid("expected a message, found nothing")),
            None => Ok(()),
        }
    }

    /// `digits` with a check digit, to make `length`: the one that `check` computes from the others,
    /// which is added if it is missing and must be right if it is not.
    pub(crate) fn complete(
        &self,
        digits: &str,
        length: usize,
        check: impl Fn(&str) -> String,
    ) -> Result<String> {
        self.check_characters(digits, |c| c.is_ascii_digit(), "it holds digits")?;
        if !(length - 1..=length).contains(&digits.len()) {
            let (symbology, found) = (self.symbology, digits.len());
            return Err(Error::invalid(format!(
                "{symbology} has {length} digits, or {} without its check; found {found}",
                length - 1
            )));
        }
        let (number, given) = digits.split_at(length - 1);
        match check(number) {
            expected if given.is_empty() || given == expected => Ok(format!("{number}{expected}")),
            expected => {
                Err(Error::invalid(format!("the check digit is {given}, and should be {expected}")))
            }
        }
    }
}
