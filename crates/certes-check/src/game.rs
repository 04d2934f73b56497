//! The rules of the games, written for plainness.
//!
//! A game is a list of codes of one length. The secrets come first, and guess `i` wins against
//! secret `i`. Only which secrets share a reply matters here, never what the reply is called.

use std::collections::HashMap;

use certes_core::{Budget, Error, Result};

use crate::fault::Fault;

/// The most secrets times guesses: 256 MB of replies. So a secret's number fits in 16 bits.
pub const MAX_TABLE: usize = 1 << 28;
/// The most different replies that one guess may get.
pub const MAX_REPLIES: usize = 256;
/// The longest code. Its 3^20 replies fit in 32 bits.
pub(crate) const MAX_LENGTH: usize = 20;
/// The guesses in a block of the table.
pub(crate) const LANES: usize = 64;

pub(crate) type Code = Vec<char>;
pub(crate) type Secret = u16;

/// What a reply tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// How many places match.
    Matches,
    /// That, and how many other symbols are in the wrong place.
    Counts,
    /// For each place: right, misplaced or absent.
    Marks,
}

/// Which guesses may be made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Normal,
    Hard,
    Consistent,
}

/// What hard mode demands, as masks over the places of one secret that is still possible: the
/// places shown green, and those whose letters were coloured at all. Of several copies of a letter,
/// the first ones count as coloured.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Hints {
    green: u32,
    coloured: u32,
}

pub(crate) struct Game {
    pub codes: Vec<Code>,
    pub secrets: usize,
    pub scoring: Scoring,
    pub mode: Mode,
    numbers: HashMap<Code, usize>,
}

impl Game {
    pub(crate) fn new(codes: Vec<Code>, secrets: usize, scoring: Scoring) -> Result<Self> {
        if secrets.saturating_mul(codes.len()) > MAX_TABLE {
            return Err(too_large());
        }
        let length = codes.first().map_or(0, Vec::len);
        let numbers: HashMap<Code, usize> = codes.iter().cloned().zip(0..).collect();
        if secrets == 0
            || !(1..=MAX_LENGTH).contains(&length)
            || codes.iter().any(|code| code.len() != length)
            || numbers.len() < codes.len()
        {
            return Err(Error::invalid(format!(
                "a game needs a secret, and different codes of one length from 1 to {MAX_LENGTH}"
            )));
        }
        Ok(Self { codes, secrets, scoring, mode: Mode::Normal, numbers })
    }

    pub(crate) fn number(&self, code: &[char]) -> Option<usize> {
        self.numbers.get(code).copied()
    }

    pub(crate) fn name(&self, guess: usize) -> String {
        self.codes[guess].iter().collect()
    }

    /// A number that two secrets share exactly when they give `guess` the same reply.
    pub(crate) fn reply(&self, guess: usize, secret: usize) -> u32 {
        let (guess, secret) = (&self.codes[guess], &self.codes[secret]);
        let places = 0..guess.len();
        // The places of the secret that are right, or already account for a misplaced symbol.
        let mut used =
            places.clone().fold(0_u32, |used, at| used | u32::from(guess[at] == secret[at]) << at);
        let (right, mut marks) = (used.count_ones(), 0);
        for at in places.clone() {
            marks *= 3;
            if guess[at] == secret[at] {
                marks += 2;
            } else if let Some(other) =
                places.clone().find(|&other| secret[other] == guess[at] && used >> other & 1 == 0)
            {
                used |= 1 << other;
                marks += 1;
            }
        }
        match self.scoring {
            Scoring::Matches => right,
            Scoring::Counts => right << 8 | used.count_ones(),
            Scoring::Marks => marks,
        }
    }

    /// The hints that `secret` gave to the guesses `made`. There are none outside hard mode.
    pub(crate) fn hints(&self, made: &[usize], secret: usize) -> Hints {
        let (secret, mut hints) = (&self.codes[secret], Hints::default());
        for guess in
            made.iter().filter(|_| self.mode == Mode::Hard).map(|&guess| &self.codes[guess])
        {
            for at in 0..secret.len() {
                hints.green |= u32::from(guess[at] == secret[at]) << at;
                hints.coloured |= u32::from(has_copy(guess, secret, at)) << at;
            }
        }
        hints
    }

    /// Whether `guess` uses the `hints` that `secret` gave.
    pub(crate) fn uses(&self, guess: usize, hints: Hints, secret: usize) -> bool {
        let (guess, secret) = (&self.codes[guess], &self.codes[secret]);
        (0..secret.len()).all(|at| {
            (hints.green >> at & 1 == 0 || guess[at] == secret[at])
                && (hints.coloured >> at & 1 == 0 || has_copy(guess, secret, at))
        })
    }
}

/// Whether `guess` has the symbol at `at` of `secret` as often as `secret` has it up to there.
fn has_copy(guess: &[char], secret: &[char], at: usize) -> bool {
    let copies = |code: &[char]| code.iter().filter(|&&symbol| symbol == secret[at]).count();
    copies(guess) >= copies(&secret[..=at])
}

fn too_large() -> Error {
    Error::limit(format!("a certificate's game may have at most {MAX_TABLE} secrets times guesses"))
}

/// In the order of `symbols`, every code of `length` of them, all of whose beginnings pass `keep`.
pub(crate) fn codes(
    symbols: &[char],
    length: usize,
    keep: impl Fn(&[char]) -> bool,
) -> Result<Vec<Code>> {
    let mut codes = vec![Code::new()];
    for _ in 0..length.min(MAX_LENGTH + 1) {
        let longer = codes
            .iter()
            .flat_map(|code| symbols.iter().map(move |&next| [&code[..], &[next]].concat()));
        codes = longer.filter(|code| keep(code)).take(MAX_TABLE.isqrt() + 1).collect();
        if codes.len() > MAX_TABLE.isqrt() {
            return Err(too_large());
        }
    }
    Ok(codes)
}

/// The back ranks with the bishops on opposite colours and the king between the rooks.
pub(crate) fn chess960() -> Result<Vec<Code>> {
    let places =
        |rank: &[char], piece| Vec::from_iter((0..rank.len()).filter(|&at| rank[at] == piece));
    let fits = |rank: &[char]| {
        [('B', 2), ('K', 1), ('N', 2), ('Q', 1), ('R', 2)]
            .iter()
            .all(|&(piece, most)| places(rank, piece).len() <= most)
    };
    let mut ranks = codes(&['B', 'K', 'N', 'Q', 'R'], 8, fits)?;
    ranks.retain(|rank| {
        let (bishops, king, rooks) = (places(rank, 'B'), places(rank, 'K')[0], places(rank, 'R'));
        bishops[0] % 2 != bishops[1] % 2 && rooks[0] < king && king < rooks[1]
    });
    Ok(ranks)
}

/// For each secret and guess a byte, which two secrets share exactly when they share the reply.
pub(crate) struct Table {
    /// By block of guesses, and then by secret.
    blocks: Vec<Vec<[u8; LANES]>>,
}

impl Table {
    pub(crate) fn new(game: &Game, budget: &Budget) -> Result<Self, Fault> {
        let mut blocks = Vec::new();
        for first in (0..game.codes.len()).step_by(LANES) {
            let mut block = vec![[0; LANES]; game.secrets];
            for (lane, guess) in (first..game.codes.len()).take(LANES).enumerate() {
                budget.check()?;
                let mut seen = Vec::new();
                for (secret, row) in block.iter_mut().enumerate() {
                    let reply = game.reply(guess, secret);
                    let label =
                        seen.iter().position(|&other| other == reply).unwrap_or_else(|| {
                            seen.push(reply);
                            seen.len() - 1
                        });
                    row[lane] = u8::try_from(label).map_err(|_| {
                        Error::limit(format!("a guess may have at most {MAX_REPLIES} replies"))
                    })?;
                }
            }
            blocks.push(block);
        }
        Ok(Self { blocks })
    }

    pub(crate) fn blocks(&self) -> &[Vec<[u8; LANES]>] {
        &self.blocks
    }

    /// Gives each secret's label under `guess`.
    pub(crate) fn labels(&self, guess: usize) -> impl Fn(Secret) -> usize {
        let block = &self.blocks[guess / LANES];
        move |secret| block[usize::from(secret)][guess % LANES].into()
    }
}
