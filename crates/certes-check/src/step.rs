//! Checking one claim from claims about smaller sets.
//!
//! A strategy for n secrets begins with some legal guess, and costs n plus the totals of the parts
//! that the guess leaves. So a claim holds if, for every guess, n and the floors of the parts reach
//! its bound. A guess that leaves the whole set is never needed, and of the guesses that the set's
//! symmetries exchange, one will do.
//!
//! Invariant: a claim leans only on claims about strictly smaller sets, so none supports itself and
//! they may be checked in any order. The one exception, a wasted fixed opening, is in the
//! statement's own claim, on which nothing leans.

use certes_core::{Budget, Ticker};

use crate::claims::{Claim, Claims, maps_onto};
use crate::counting::{Branching, UNLIMITED};
use crate::fault::Fault;
use crate::game::{Game, MAX_REPLIES, Mode, Secret, Table};
use crate::header::Header;
use crate::sieve::{MAX_SIEVED, Sieve};

pub(crate) struct Checker<'a> {
    game: &'a Game,
    first: Option<usize>,
    table: &'a Table,
    claims: &'a Claims<'a>,
    ticker: Ticker<'a>,
    sieve: Sieve,
    /// By label, the part of the guess in hand. All are empty between guesses.
    parts: Vec<Vec<Secret>>,
    /// The labels whose parts are not empty.
    used: Vec<usize>,
}

/// A claim, with what is known of its set.
struct Position<'a> {
    claim: &'a Claim,
    set: &'a [Secret],
    made: Vec<usize>,
    /// By the size of a part, its counting bound.
    floors: Vec<u64>,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(
        header: &'a Header,
        table: &'a Table,
        claims: &'a Claims<'a>,
        budget: &'a Budget,
    ) -> Self {
        let (game, first, ticker) = (&header.game, header.first, budget.ticker());
        let parts = vec![Vec::new(); MAX_REPLIES];
        Self {
            game,
            first,
            table,
            claims,
            ticker,
            sieve: Sieve::default(),
            parts,
            used: Vec::new(),
        }
    }

    pub(crate) fn check(&mut self, claim: &'a Claim) -> Result<(), Fault> {
        let (set, mut symmetries) = (self.claims.set(claim), self.claims.symmetries(claim));
        if claim.line == 0 && self.first.is_some() {
            // No other guess can stand in for a fixed opening.
            symmetries.clear();
        }
        let name = || match claim.line {
            0 => "The lower bound".to_owned(),
            line => format!("The claim on line {line}"),
        };
        if !symmetries.iter().all(|images| maps_onto(images, set, set)) {
            return Err(Fault::Unproved(format!(
                "{} cites a symmetry that does not keep its secrets.",
                name()
            )));
        }
        if claim.bound == 0 {
            return Ok(());
        }
        // Narrowed to the open guesses that no chain of symmetries takes to one that is not open.
        let mut lost = self.open_guesses(claim, set)?;
        loop {
            self.ticker.spend((lost.len() * symmetries.len()) as u64)?;
            let stays = |&&guess: &&usize| {
                symmetries
                    .iter()
                    .all(|images| lost.binary_search(&(images[guess] as usize)).is_ok())
            };
            let fewer: Vec<usize> = lost.iter().filter(stays).copied().collect();
            if fewer.len() == lost.len() {
                break;
            }
            lost = fewer;
        }
        lost.first().map_or(Ok(()), |&guess| {
            let guess = self.game.name(guess);
            Err(Fault::Unproved(format!(
                "{} is not proved: nothing shows that the guess {guess} does no better.",
                name()
            )))
        })
    }

    /// In rising order, the legal guesses that are not shown to cost the claim's bound.
    fn open_guesses(&mut self, claim: &'a Claim, set: &'a [Secret]) -> Result<Vec<usize>, Fault> {
        let (game, size) = (self.game, set.len() as u64);
        let is_member =
            |guess: usize| guess < game.secrets && set.binary_search(&(guess as Secret)).is_ok();
        let is_legal = |guess: usize| match game.mode {
            Mode::Normal => true,
            Mode::Hard => game.uses(guess, claim.hints, set[0].into()),
            Mode::Consistent => is_member(guess),
        };
        let mut repeats = self.repeats(set)?;
        let member = size
            - u64::from(set.iter().map(|&secret| repeats[usize::from(secret)]).min().unwrap_or(0));
        let mut others = repeats.clone();
        set.iter().for_each(|&secret| others[usize::from(secret)] = size as u16);
        if game.mode != Mode::Normal {
            (0..others.len())
                .filter(|&guess| !is_legal(guess))
                .for_each(|guess| others[guess] = size as u16);
        }
        let branching =
            Branching { member, other: size - u64::from(others.into_iter().min().unwrap_or(0)) };
        if branching.floor(size, claim.left) >= claim.bound {
            return Ok(Vec::new());
        }

        let left = if claim.left == UNLIMITED { UNLIMITED } else { claim.left - 1 };
        let floors = (0..=size).map(|size| branching.floor(size, left)).collect();
        let mut position = Position { claim, set, made: self.claims.made(claim), floors };
        if let Some(first) = self.first.filter(|_| claim.line == 0) {
            let is_open = is_legal(first) && !self.reaches_bound(&mut position, first, left);
            return Ok(Vec::from_iter(is_open.then_some(first)));
        }

        // Each guess costs at least 2n, less one if it may win, and the secrets beyond each knee.
        for knee in branching
            .knees()
            .into_iter()
            .skip(1)
            .filter(|&knee| knee < size && set.len() <= MAX_SIEVED)
        {
            repeats
                .iter_mut()
                .zip(self.sieve.beyond(knee))
                .for_each(|(sum, &more)| *sum += u16::from(more));
        }
        let enough = (claim.bound + 1).saturating_sub(2 * size).min(u16::MAX.into()) as u16;
        let mut open = Vec::new();
        for (guess, &extra) in repeats.iter().enumerate().filter(|&(_, &extra)| extra < enough) {
            let floor = 2 * size + u64::from(extra) - u64::from(is_member(guess));
            if floor < claim.bound && is_legal(guess) {
                self.ticker.spend(1 + size / 16)?;
                let label = self.table.labels(guess);
                let is_wasted =
                    !is_member(guess) && set.iter().all(|&secret| label(secret) == label(set[0]));
                open.extend(
                    (!is_wasted && !self.reaches_bound(&mut position, guess, left))
                        .then_some(guess),
                );
            }
        }
        Ok(open)
    }

    /// For each guess, the size of `set` less its number of replies.
    fn repeats(&mut self, set: &[Secret]) -> Result<Vec<u16>, Fault> {
        let guesses = self.game.codes.len();
        if set.len() <= MAX_SIEVED {
            self.ticker.spend((set.len() * guesses / 1024) as u64 + 1)?;
            self.sieve.rank(self.table, set);
            return Ok(self.sieve.beyond(1)[..guesses].iter().map(|&count| count.into()).collect());
        }
        let count = |guess| {
            self.ticker.spend(set.len() as u64 / 64)?;
            Ok(repeats_of(self.table, guess, set) as u16)
        };
        (0..guesses).map(count).collect()
    }

    /// Whether `guess` is shown to cost the bound, when `left` guesses may follow it.
    fn reaches_bound(&mut self, position: &mut Position<'_>, guess: usize, left: u32) -> bool {
        let Position { claim, set, made, floors } = position;
        let label = self.table.labels(guess);
        for &secret in set.iter().filter(|&&secret| usize::from(secret) != guess) {
            let part = &mut self.parts[label(secret)];
            self.used.extend(part.is_empty().then(|| label(secret)));
            part.push(secret);
        }
        let parts = || self.used.iter().map(|&label| &self.parts[label][..]);
        let mut total = set.len() as u64 + parts().map(|part| floors[part.len()]).sum::<u64>();
        made.push(guess);
        for part in parts().filter(|part| part.len() > 2) {
            if total >= claim.bound {
                break;
            }
            let (counted, twice) = (floors[part.len()], 2 * part.len() as u64);
            let mut floor =
                counted.max(self.claims.bound(part, self.game.hints(made, part[0].into()), left));
            // A total of 2n - 1 needs a member that tells all the others apart.
            if floor < twice
                && part.iter().all(|&member| repeats_of(self.table, member.into(), part) > 0)
            {
                floor = twice;
            }
            total += floor - counted;
        }
        made.pop();
        self.used.drain(..).for_each(|label| self.parts[label].clear());
        total >= claim.bound
    }
}

/// How many secrets of `set` give `guess` the same reply as an earlier one.
fn repeats_of(table: &Table, guess: usize, set: &[Secret]) -> usize {
    let (label, mut seen) = (table.labels(guess), [false; MAX_REPLIES]);
    set.iter().filter(|&&secret| std::mem::replace(&mut seen[label(secret)], true)).count()
}
