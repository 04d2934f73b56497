//! One secret's replies to 64 guesses at a time, in vector instructions chosen at run time.
//!
//! Guesses are first turned into planes: one vector for each place, holding that place's symbol in
//! every guess. A reply is then a few comparisons of planes with the secret's symbols.

use certes_game::{Block, LANES};
use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::game::pegs::MAX_COLOURS;
use crate::game::words::MAX_LENGTH;
use crate::game::{Game, Scoring, Symbol};

/// The longest word whose 3^n replies fit in a byte.
pub(super) const MAX_NARROW_LENGTH: usize = 5;

/// Appends the labels of each of `secrets` under all `guesses`.
pub(super) fn fill(game: &Game, guesses: &[[u32; LANES]], secrets: &[u32], table: &mut Vec<Block>) {
    let planes = planes(game, guesses);
    let secrets = secrets.iter().map(|&secret| game.code(secret));
    dispatch!(Level::new(), simd => match (game.scoring(), game.length()) {
        (Scoring::Matches, _) => fill_squares(simd, &planes, secrets, table),
        (Scoring::Counts, _) => fill_pegs(simd, game, &planes, secrets, table),
        // Knowing the usual length lets the compiler unroll the loops over letters.
        (Scoring::Marks, MAX_NARROW_LENGTH) => fill_words(simd, MAX_NARROW_LENGTH, &planes, secrets, table),
        (Scoring::Marks, length) => fill_words(simd, length, &planes, secrets, table),
    });
}

/// For each block of guesses, the plane of each place.
fn planes(game: &Game, guesses: &[[u32; LANES]]) -> Vec<Block> {
    let mut planes = vec![Block([0; LANES]); guesses.len() * game.length()];
    for (planes, guesses) in planes.chunks_mut(game.length()).zip(guesses) {
        for (lane, &guess) in guesses.iter().enumerate() {
            for (plane, &symbol) in planes.iter_mut().zip(game.code(guess)) {
                plane.0[lane] = symbol as u8;
            }
        }
    }
    planes
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> u8x64<S> {
    u8x64::load_array_ref(simd, &block.0)
}

/// 255, which is minus one, in the lanes that are equal, and 0 in the others.
#[inline(always)]
fn equal<S: Simd>(a: u8x64<S>, b: u8x64<S>) -> u8x64<S> {
    a.simd_eq(b).to_vector().cast_unsigned()
}

#[inline(always)]
fn matches<S: Simd>(simd: S, planes: &[Block], secret: &[Symbol]) -> u8x64<S> {
    let mut count = u8x64::splat(simd, 0);
    for (plane, &symbol) in planes.iter().zip(secret) {
        count -= equal(load(simd, plane), u8x64::splat(simd, symbol as u8));
    }
    count
}

/// Seven squares cannot match, so that label is used for eight.
#[inline(always)]
fn fill_squares<'a, S: Simd>(
    simd: S,
    planes: &[Block],
    secrets: impl Iterator<Item = &'a [Symbol]>,
    table: &mut Vec<Block>,
) {
    for secret in secrets {
        for planes in planes.as_chunks::<8>().0 {
            table.push(Block(matches(simd, planes, secret).min(7).to_array()));
        }
    }
}

/// With s colours shared and b pegs black, the label is s (s + 1) / 2 + b. All pegs but one cannot be
/// black when all colours are shared, so the winning reply takes that label.
#[inline(always)]
fn fill_pegs<'a, S: Simd>(
    simd: S,
    game: &Game,
    planes: &[Block],
    secrets: impl Iterator<Item = &'a [Symbol]>,
    table: &mut Vec<Block>,
) {
    let (pegs, colours) = (game.length(), game.alphabet().len());
    let last_label = ((pegs + 1) * (pegs + 2) / 2 - 2) as u8;
    let mut counts = Vec::with_capacity(planes.len() / pegs * colours);
    for planes in planes.chunks(pegs) {
        for colour in 0..colours as Symbol {
            counts.push(Block(matches(simd, planes, &[colour; MAX_LENGTH]).to_array()));
        }
    }
    for secret in secrets {
        // Each peg of the secret is shared if the guess has more of its colour than came before it.
        let (mut seen, mut before) = ([0_u8; MAX_COLOURS], [0_u8; MAX_LENGTH]);
        for (before, &colour) in before.iter_mut().zip(secret) {
            *before = seen[usize::from(colour)];
            seen[usize::from(colour)] += 1;
        }
        for (planes, counts) in planes.chunks_exact(pegs).zip(counts.chunks_exact(colours)) {
            let (mut label, mut shared) = (matches(simd, planes, secret), u8x64::splat(simd, 0));
            for (&colour, &before) in secret.iter().zip(&before) {
                let count = load(simd, &counts[usize::from(colour)]);
                let is_shared =
                    count.cast_signed().simd_gt(before as i8).to_vector().cast_unsigned();
                shared -= is_shared;
                label += shared & is_shared;
            }
            table.push(Block(label.min(last_label).to_array()));
        }
    }
}

#[inline(always)]
fn fill_words<'a, S: Simd>(
    simd: S,
    length: usize,
    planes: &[Block],
    secrets: impl Iterator<Item = &'a [Symbol]>,
    table: &mut Vec<Block>,
) {
    let zero = u8x64::splat(simd, 0);
    for secret in secrets {
        for planes in planes.chunks_exact(length) {
            let mut label = zero;
            for mark in &marks::<S, MAX_NARROW_LENGTH>(simd, planes, &secret[..length])[..length] {
                label = label + label + label + *mark;
            }
            table.push(Block(label.to_array()));
        }
    }
}

/// Appends the replies of each of `secrets` to `guesses`, for words too long for labels.
pub(super) fn fill_long_words(
    game: &Game,
    guesses: &[u32; LANES],
    secrets: &[u32],
    table: &mut Vec<[u32; LANES]>,
) {
    let planes = planes(game, std::slice::from_ref(guesses));
    dispatch!(Level::new(), simd => for &secret in secrets {
        let mut replies = [0; LANES];
        for mark in &marks::<_, MAX_LENGTH>(simd, &planes, game.code(secret))[..planes.len()] {
            for (reply, &mark) in replies.iter_mut().zip(mark.as_array()) {
                *reply = 3 * *reply + u32::from(mark);
            }
        }
        table.push(replies);
    });
}

/// The mark of each letter: 0 for grey, 1 for yellow and 2 for green.
///
/// Green letters are hidden from both words, by making them 255. Another letter is then yellow if the
/// secret has more copies of it than the guess has before it.
#[inline(always)]
fn marks<S: Simd, const MAX: usize>(
    simd: S,
    planes: &[Block],
    secret: &[Symbol],
) -> [u8x64<S>; MAX] {
    let zero = u8x64::splat(simd, 0);
    let (mut marks, mut guessed, mut hidden) = ([zero; MAX], [zero; MAX], [zero; MAX]);
    for (place, (plane, &letter)) in planes.iter().zip(secret).enumerate() {
        let (plane, letter) = (load(simd, plane), u8x64::splat(simd, letter as u8));
        let green = equal(plane, letter);
        (marks[place], guessed[place], hidden[place]) = (green & 2, plane | green, letter | green);
    }
    for (place, plane) in planes.iter().enumerate() {
        let (letter, mut spare) = (load(simd, plane), zero);
        for &hidden in &hidden[..planes.len()] {
            spare -= equal(letter, hidden);
        }
        for &earlier in &guessed[..place] {
            spare += equal(letter, earlier);
        }
        let yellow = spare.cast_signed().simd_gt(0).to_vector().cast_unsigned();
        marks[place] = marks[place].max(yellow & 1);
    }
    marks
}
