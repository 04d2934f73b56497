//! Check characters.
//!
//! Where checks are optional, the bars never say how many characters are checks. So a caller states
//! the count or the scheme, which must then verify, or leaves it to a guess, which the report marks
//! as one. The other symbologies always have their checks, and their tables verify them.

use std::fmt;
use std::str::FromStr;

use certes_core::text::{list, plural};
use certes_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::symbology::Symbology::{self, *};

pub(crate) const DIGITS: &str = "0123456789";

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
    /// MSI, and the Codabar of libraries: one Luhn digit.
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
    /// The 2 of 5 family, EAN and UPC: the digit that GS1 uses, with weights 3 and 1.
    Gs1,
    /// Code 128: the weighted sum modulo 103.
    Mod103,
    /// Code 93: two weighted sums modulo 47.
    Mod47,
    /// Plessey: a cyclic redundancy check of eight bits.
    Crc8,
    /// Code 32: the last digit of the Luhn sum.
    Aic,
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
    LuhnRemainder,
    Sixteen,
    Gs1,
}

const C: Sum = Sum::Remainder { top: 10, modulus: 11 };
const IBM: Sum = Sum::Eleven { top: 7 };
const NCR: Sum = Sum::Eleven { top: 9 };

/// In the order of [`Scheme`]'s variants, which puts each symbology's usual schemes first.
const SCHEMES: [(Scheme, &str, &[Symbology], &[Sum]); 16] = [
    (Scheme::C, "c", &[Code11], &[C]),
    (Scheme::Ck, "ck", &[Code11], &[C, Sum::Remainder { top: 9, modulus: 11 }]),
    (Scheme::Ck9, "ck9", &[Code11], &[C, Sum::Remainder { top: 9, modulus: 9 }]),
    (Scheme::Mod10, "mod10", &[Msi, Codabar], &[Sum::Luhn]),
    (Scheme::Mod1010, "mod1010", &[Msi], &[Sum::Luhn, Sum::Luhn]),
    (Scheme::Mod11, "mod11", &[Msi], &[IBM]),
    (Scheme::Mod1110, "mod1110", &[Msi], &[IBM, Sum::Luhn]),
    (Scheme::Ncr11, "ncr11", &[Msi], &[NCR]),
    (Scheme::Ncr1110, "ncr1110", &[Msi], &[NCR, Sum::Luhn]),
    (Scheme::Mod43, "mod43", &[Code39], &[Sum::Remainder { top: 1, modulus: 43 }]),
    (Scheme::Mod16, "mod16", &[Codabar], &[Sum::Sixteen]),
    (Scheme::Gs1, "gs1", GS1_USERS, &[Sum::Gs1]),
    (Scheme::Mod103, "mod103", &[Code128, Gs1128], &[]),
    (Scheme::Mod47, "mod47", &[Code93], &[]),
    (Scheme::Crc8, "crc8", &[Plessey], &[]),
    (Scheme::Aic, "aic", &[Code32], &[Sum::LuhnRemainder]),
];
const GS1_USERS: &[Symbology] =
    &[Itf, Industrial25, Iata25, Matrix25, Ean13, Ean8, Upca, Upce, Isbn];
/// The symbologies whose checks are optional.
const OPTIONAL: &[Symbology] = &[Code11, Msi, Code39, Codabar, Itf, Industrial25, Iata25, Matrix25];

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
            Self::LuhnRemainder => lack(Self::Luhn.of(values, guards), 10),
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

    /// The symbology that uses it, or the first of several.
    pub fn symbology(self) -> Symbology {
        SCHEMES[self as usize].2[0]
    }

    fn is_used_by(self, symbology: Symbology) -> bool {
        SCHEMES[self as usize].2.contains(&symbology)
    }

    /// The fewest characters that its checks take.
    pub(crate) fn count(self) -> usize {
        self.sums().len()
    }

    fn sums(self) -> &'static [Sum] {
        SCHEMES[self as usize].3
    }

    /// The check digit of a string of digits.
    pub(crate) fn digit(self, digits: &str) -> String {
        self.compute(digits, DIGITS, None)
    }

    /// The check characters of `message`. `alphabet` lists all of its characters by their values.
    pub(crate) fn compute(self, message: &str, alphabet: &str, start_stop: Option<&str>) -> String {
        let alphabet = alphabet.as_bytes();
        let guards =
            start_stop.unwrap_or("").bytes().map(|letter| usize::from(letter - b'A')).sum();
        let value = |character: u8| match character {
            b'0'..=b'9' => usize::from(character - b'0'),
            _ => alphabet.iter().take_while(|&&own| own != character).count(),
        };
        let mut values = Vec::with_capacity(message.len() + 3);
        values.extend(message.bytes().map(value));
        for sum in self.sums() {
            match sum.of(&values, guards) {
                value if value < alphabet.len() => values.push(value),
                _ => values.extend([1, 0]),
            }
        }
        values[message.len()..].iter().map(|&value| char::from(alphabet[value])).collect()
    }

    /// The lengths at which `encoded` parts into a message and this scheme's checks, the longer
    /// first. There are two when a check of ten, written `10`, also verifies as a check of `0`.
    pub(crate) fn verify(
        self,
        encoded: &str,
        alphabet: &str,
        start_stop: Option<&str>,
    ) -> impl Iterator<Item = usize> {
        let (count, tens) = (self.count(), matches!(self.sums()[0], Sum::Eleven { .. }));
        let applies = self != Self::Mod10 || encoded.bytes().all(|it| it.is_ascii_digit());
        (count..=count + usize::from(tens))
            .filter_map(|checks| encoded.len().checked_sub(checks).filter(|&length| length > 0))
            .filter(move |&length| {
                applies
                    && self.compute(&encoded[..length], alphabet, start_stop) == encoded[length..]
            })
    }
}

/// Which of a symbol's last characters are checks. Where a symbology always has its checks, as EAN
/// and Code 128 do, they are verified whatever the count.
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
                count > 0 && scheme.count() == usize::from(count) && scheme != Scheme::Ck9
            }
            Self::Scheme(named) => scheme == named,
        });
        // Codabar takes a Luhn digit only by name.
        let named = matches!(self, Self::Scheme(_));
        guesses.iter().copied().chain(stated).filter(move |&scheme| {
            scheme.is_used_by(symbology)
                && (named || (scheme, symbology) != (Scheme::Mod10, Codabar))
        })
    }

    /// Whether a symbol may have no checks at all.
    pub(crate) fn allows_none(self) -> bool {
        matches!(self, Self::Auto | Self::Count(0))
    }

    /// Fails unless a symbol of `symbology` can have these checks.
    pub(crate) fn suits(self, symbology: Symbology) -> Result<()> {
        let built_in = matches!(self, Self::Count(_)) && !OPTIONAL.contains(&symbology);
        if self.allows_none() || built_in || self.schemes(symbology).next().is_some() {
            return Ok(());
        }
        let own = SCHEMES.iter().filter(|row| row.0.is_used_by(symbology)).map(|row| row.1);
        Err(Error::invalid(format!("{symbology} has no scheme of {self}"))
            .help(format!("it can use {}", list(own, "or"))))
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
