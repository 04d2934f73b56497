//! Check characters.
//!
//! The bars never say how many characters are checks. So a caller states the count or the scheme,
//! which must then verify, or leaves it to a guess, which the report marks as one.

use std::fmt;
use std::str::FromStr;

use certes_core::text::{list, plural};
use certes_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::symbology::{Symbology, Word, alphabet, value};

/// A way to compute check characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scheme {
    /// Code 11: C alone.
    C,
    /// Code 11: C, then K.
    Ck,
    /// Code 11: C, then K taken modulo 9, as a few makers do.
    Ck9,
    /// MSI: one Luhn digit.
    Mod10,
    /// MSI: two Luhn digits.
    Mod1010,
    /// MSI: modulo 11 with IBM's weights, 2 to 7. A result of ten is written `10`.
    Mod11,
    /// MSI: [`Self::Mod11`], then a Luhn digit.
    Mod1110,
    /// MSI: modulo 11 with NCR's weights, 2 to 9. A result of ten is written `10`.
    Ncr11,
    /// MSI: [`Self::Ncr11`], then a Luhn digit.
    Ncr1110,
    /// Code 39: the sum modulo 43.
    Mod43,
    /// Codabar: modulo 16, start and stop letters included.
    Mod16,
    /// ITF: the digit that GS1 uses, with weights 3 and 1.
    Gs1,
}

/// One check character's arithmetic. Weights count from the right.
#[derive(Clone, Copy)]
enum Sum {
    /// The remainder of the sum weighted 1 to `top`.
    Remainder {
        top: usize,
        modulus: usize,
    },
    /// What the sum weighted 2 to `top` lacks of a multiple of 11.
    Eleven {
        top: usize,
    },
    Luhn,
    Sixteen,
    Gs1,
}

const C: Sum = Sum::Remainder { top: 10, modulus: 11 };
const IBM: Sum = Sum::Eleven { top: 7 };
const NCR: Sum = Sum::Eleven { top: 9 };

/// In the order of [`Scheme`]'s variants, which puts each symbology's usual schemes first.
const SCHEMES: [(Scheme, &str, Symbology, &[Sum]); 12] = [
    (Scheme::C, "c", Symbology::Code11, &[C]),
    (Scheme::Ck, "ck", Symbology::Code11, &[C, Sum::Remainder { top: 9, modulus: 11 }]),
    (Scheme::Ck9, "ck9", Symbology::Code11, &[C, Sum::Remainder { top: 9, modulus: 9 }]),
    (Scheme::Mod10, "mod10", Symbology::Msi, &[Sum::Luhn]),
    (Scheme::Mod1010, "mod1010", Symbology::Msi, &[Sum::Luhn, Sum::Luhn]),
    (Scheme::Mod11, "mod11", Symbology::Msi, &[IBM]),
    (Scheme::Mod1110, "mod1110", Symbology::Msi, &[IBM, Sum::Luhn]),
    (Scheme::Ncr11, "ncr11", Symbology::Msi, &[NCR]),
    (Scheme::Ncr1110, "ncr1110", Symbology::Msi, &[NCR, Sum::Luhn]),
    (Scheme::Mod43, "mod43", Symbology::Code39, &[Sum::Remainder { top: 1, modulus: 43 }]),
    (Scheme::Mod16, "mod16", Symbology::Codabar, &[Sum::Sixteen]),
    (Scheme::Gs1, "gs1", Symbology::Itf, &[Sum::Gs1]),
];

impl Sum {
    /// The check value of `values`. `guards` is the worth of Codabar's start and stop letters.
    fn of(self, values: &[usize], guards: usize) -> usize {
        let weighted = |first: usize, top: usize| -> usize {
            let add = |(sum, weight), value: &usize| {
                (sum + value * weight, if weight == top { first } else { weight + 1 })
            };
            values.iter().rev().fold((0, first), add).0
        };
        let alternate = |last: fn(usize) -> usize| -> usize {
            let term = |(i, &value)| if i % 2 == 0 { last(value) } else { value };
            values.iter().rev().enumerate().map(term).sum()
        };
        let lack = |sum: usize, modulus: usize| (modulus - sum % modulus) % modulus;
        match self {
            Self::Remainder { top, modulus } => weighted(1, top) % modulus,
            Self::Eleven { top } => lack(weighted(2, top), 11),
            Self::Luhn => lack(alternate(|digit| 2 * digit % 10 + digit / 5), 10),
            Self::Sixteen => lack(weighted(1, 1) + guards, 16),
            Self::Gs1 => lack(alternate(|digit| 3 * digit), 10),
        }
    }
}

impl Scheme {
    /// The name used in JSON and on the command line, such as `mod10`.
    pub fn name(self) -> &'static str {
        SCHEMES[self as usize].1
    }

    /// The symbology that uses it.
    pub fn symbology(self) -> Symbology {
        SCHEMES[self as usize].2
    }

    fn sums(self) -> &'static [Sum] {
        SCHEMES[self as usize].3
    }

    /// The check characters of `message`, whose characters must all be the symbology's.
    pub(crate) fn compute(self, message: &str, start_stop: Option<&str>) -> String {
        let alphabet = alphabet(self.symbology()).as_bytes();
        let guards =
            start_stop.unwrap_or("").bytes().map(|letter| usize::from(letter - b'A')).sum();
        let mut values = Vec::with_capacity(message.len() + 3);
        values.extend(message.bytes().map(|character| value(self.symbology(), character)));
        for sum in self.sums() {
            match sum.of(&values, guards) {
                value if value < alphabet.len() => values.push(value),
                _ => values.extend([1, 0]),
            }
        }
        values[message.len()..].iter().map(|&value| char::from(alphabet[value])).collect()
    }

    /// The length of the message, if `encoded` is a message followed by this scheme's checks.
    fn verify(self, encoded: &str, start_stop: Option<&str>) -> Option<usize> {
        let (count, tens) = (self.sums().len(), matches!(self.sums()[0], Sum::Eleven { .. }));
        (count..=count + usize::from(tens))
            .filter_map(|checks| encoded.len().checked_sub(checks).filter(|&length| length > 0))
            .find(|&length| self.compute(&encoded[..length], start_stop) == encoded[length..])
    }
}

/// Which of a symbol's last characters are checks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Checks {
    /// Guess: in Code 11 as many as verify, in MSI one Luhn digit if it verifies, elsewhere none.
    #[default]
    Auto,
    /// This many, from 0 to 2, by any of the symbology's usual schemes.
    Count(u8),
    /// Those of this scheme.
    Scheme(Scheme),
}

impl Checks {
    /// The schemes to try, in order.
    pub(crate) fn schemes(self, symbology: Symbology) -> impl Iterator<Item = Scheme> {
        let guesses: &[_] = match self {
            Self::Auto => &[Scheme::Ck, Scheme::C, Scheme::Mod10],
            _ => &[],
        };
        let stated = SCHEMES.iter().map(|row| row.0).filter(move |&scheme| match self {
            Self::Auto => false,
            Self::Count(count) => {
                scheme.sums().len() == usize::from(count) && scheme != Scheme::Ck9
            }
            Self::Scheme(named) => scheme == named,
        });
        guesses.iter().copied().chain(stated).filter(move |scheme| scheme.symbology() == symbology)
    }

    /// Whether a symbol may have no checks at all.
    fn allows_none(self) -> bool {
        matches!(self, Self::Auto | Self::Count(0))
    }

    /// Fails unless a symbol of `symbology` can have these checks.
    pub(crate) fn suits(self, symbology: Symbology) -> Result<()> {
        if self.allows_none() || self.schemes(symbology).next().is_some() {
            return Ok(());
        }
        let own = SCHEMES.iter().filter(|row| row.2 == symbology).map(|row| row.1);
        Err(Error::invalid(format!("{symbology} has no scheme of {self}"))
            .help(format!("it can use {}", list(own, "or"))))
    }

    /// Parts the message of `word` from its checks.
    pub(crate) fn apply(self, word: &Word) -> Result<Message, Mismatch> {
        let (symbology, encoded, start_stop) = (word.symbology, word.encoded(), word.start_stop());
        let letters = start_stop.as_deref();
        let verified = (self.schemes(symbology))
            .find_map(|scheme| Some((Some(scheme), scheme.verify(&encoded, letters)?)))
            .or(self.allows_none().then_some((None, encoded.len())));
        let Some((check_scheme, length)) = verified else {
            return Err(Mismatch::of(self.schemes(symbology).next(), &encoded, letters));
        };
        Ok(Message {
            symbology,
            text: encoded[..length].to_owned(),
            check_characters: encoded.len() - length,
            check_scheme,
            checks_guessed: self == Self::Auto,
            encoded,
            start_stop,
        })
    }
}

/// A phrase such as "2 check characters".
impl fmt::Display for Checks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("any check characters"),
            Self::Count(count) => f.write_str(&plural(count, "check character")),
            Self::Scheme(scheme) => write!(f, "{} checks", scheme.name()),
        }
    }
}

/// Reads `auto`, `0`, `1`, `2` or the name of a [`Scheme`].
impl FromStr for Checks {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let plain = word.to_lowercase();
        match (plain.parse(), SCHEMES.iter().find(|row| row.1 == plain)) {
            _ if plain == "auto" => Ok(Self::Auto),
            (Ok(count @ 0..=2), _) => Ok(Self::Count(count)),
            (_, Some(row)) => Ok(Self::Scheme(row.0)),
            _ => Err(Error::invalid(format!("expected auto, 0, 1, 2 or a scheme, found `{word}`"))
                .help(format!("the schemes are {}", list(SCHEMES.map(|row| row.1), "and")))),
        }
    }
}

/// What a symbol says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Message {
    /// The kind of barcode.
    pub symbology: Symbology,
    /// The characters, without checks and without Codabar's start and stop letters.
    pub text: String,
    /// The characters with their checks. Unlike `text`, this never rests on a guess.
    pub encoded: String,
    /// How many of the last characters of `encoded` are checks.
    pub check_characters: usize,
    /// How the checks were computed, if there are any.
    pub check_scheme: Option<Scheme>,
    /// Whether the number of checks was guessed and not stated.
    pub checks_guessed: bool,
    /// Codabar's start and stop letters, such as `AB`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_stop: Option<String>,
}

/// Why the stated checks do not verify.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mismatch {
    /// The symbology has no such checks, or they would leave no message.
    Impossible,
    /// The first wrong one: check `index`, which is character `place` of those encoded.
    Wrong { index: usize, place: usize, expected: char, found: char },
}

impl Mismatch {
    fn of(usual: Option<Scheme>, encoded: &str, start_stop: Option<&str>) -> Self {
        let wrong = |scheme: Scheme| {
            let length = encoded.len().checked_sub(scheme.sums().len()).filter(|&n| n > 0)?;
            let expected = scheme.compute(&encoded[..length], start_stop);
            let mut pairs = expected.chars().zip(encoded[length..].chars()).enumerate();
            let (index, (expected, found)) = pairs.find(|(_, pair)| pair.0 != pair.1)?;
            Some(Self::Wrong { index, place: length + index, expected, found })
        };
        usual.and_then(wrong).unwrap_or(Self::Impossible)
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Impossible => {
                f.write_str("the symbol cannot hold a message and the stated checks")
            }
            Self::Wrong { index, expected, found, .. } => {
                let which = if index == 0 { "first" } else { "second" };
                write!(f, "the {which} check character is `{found}`, and should be `{expected}`")
            }
        }
    }
}
