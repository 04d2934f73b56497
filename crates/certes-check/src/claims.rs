//! Reading the claims, and finding them again.
//!
//! A claim says that a set of secrets, with so many guesses left and under such hints, has a total
//! of at least its bound. A line names its set by one move from the set of a line above.

use certes_core::text::{Line, Token};
use certes_core::{Budget, Error};
use hashbrown::HashTable;

use crate::counting::{IMPOSSIBLE, UNLIMITED};
use crate::fault::Fault;
use crate::game::{Hints, Secret, Table};
use crate::header::{self, Header, MAX_TURNS, index};

/// The most claims, and the most secrets in all their sets together: about 2 GB in all.
const MAX_CLAIMS: usize = 1 << 24;
const MAX_MEMBERS: usize = 1 << 29;

pub(crate) struct Claim {
    /// 0 on a line that only leads to others.
    pub bound: u64,
    pub left: u32,
    /// As given by the set's first secret.
    pub hints: Hints,
    /// 0 for the statement's own claim.
    pub line: u32,
    /// The claim whose set this one is a part of, and the guess that divides it.
    parent: u32,
    guess: u32,
    /// Where its secrets and the symmetries that it cites begin, and how many there are.
    starts: [u32; 2],
    lengths: [u16; 2],
}

pub(crate) struct Claims<'a> {
    /// The statement's own claim, and then one for each line.
    pub all: Vec<Claim>,
    members: Vec<Secret>,
    cited: Vec<u32>,
    /// Every claim with a bound but the first, which may hold only for a fixed opening.
    index: HashTable<u32>,
    symmetries: Vec<&'a [u32]>,
    mirror: Option<&'a [u32]>,
    /// A scrambled number for each secret, the same for its mirror image. It only says where to look.
    hashes: Vec<u64>,
}

impl<'a> Claims<'a> {
    /// Reads the lines that follow `claims`.
    pub(crate) fn read<'t>(
        lines: &mut impl Iterator<Item = Line<'t>>,
        header: &'a Header,
        table: &Table,
        budget: &Budget,
    ) -> Result<Self, Fault> {
        let (mut claims, mut ticker) = (Self::new(header)?, budget.ticker());
        // The claims that lead to the latest, and the guesses between them.
        let (mut path, mut made) = (vec![0], Vec::new());
        while let Some(line) = lines.next() {
            let mut words = line.tokens();
            let Some(depth) = words.next() else { continue };
            if line.text == "end" {
                if let Some(extra) = lines.find(|line| !line.is_blank()) {
                    return Err(extra.blame(Error::invalid("nothing may follow `end`")).into());
                }
                return Ok(claims.indexed(budget)?);
            }
            let turns = index(depth, path.len().min(MAX_TURNS), "earlier moves")?;
            let mut next = |count, what| {
                index(
                    words.next().ok_or_else(|| line.error_at_end(format!("expected {what}")))?,
                    count,
                    what,
                )
            };
            let guess = next(header.game.codes.len(), "a guess")?;
            let secret = next(header.game.secrets, "a secret")?;
            path.truncate(turns + 1);
            made.truncate(turns);
            made.push(guess);

            let (label, start) = (table.labels(guess), claims.members.len());
            let (parent, reply) = (path[turns], label(secret as Secret));
            let Claim { starts: [from, _], lengths: [count, _], .. } = claims.all[parent as usize];
            ticker.spend(1 + u64::from(count) / 64)?;
            for at in from as usize..from as usize + usize::from(count) {
                let member = claims.members[at];
                claims.members.extend((label(member) == reply).then_some(member));
            }
            let set = &claims.members[start..];
            if !set.contains(&(secret as Secret)) {
                return Err(Fault::Unproved(format!(
                    "The secret on line {} is not in the set above it.",
                    line.number
                )));
            }
            if claims.all.len() == MAX_CLAIMS
                || claims.members.len().max(claims.cited.len()) > MAX_MEMBERS
            {
                return Err(line.blame(Error::limit("the certificate has too many claims")).into());
            }
            let left = claims.all[0].left;
            let left =
                if left == UNLIMITED { left } else { left.saturating_sub(made.len() as u32) };
            let claim = Claim {
                bound: words
                    .next()
                    .map(header::bound)
                    .transpose()?
                    .map_or(0, |bound| bound.map_or(IMPOSSIBLE, u64::from)),
                // With a guess for each secret the claim is read, and so checked, as having no limit.
                left: if left as usize >= set.len() { UNLIMITED } else { left },
                hints: header.game.hints(&made, set[0].into()),
                line: line.number as u32,
                parent,
                guess: guess as u32,
                starts: [start as u32, claims.cited.len() as u32],
                lengths: [set.len() as u16, 0],
            };
            let cite =
                |word: Token<'_>| Ok(index(word, header.symmetries.len(), "a symmetry")? as u32);
            path.push(claims.all.len() as u32);
            claims.push(claim, words.map(cite))?;
        }
        Err(Error::invalid("the certificate is cut short: it has no line `end`").into())
    }

    /// Only the statement's own claim.
    fn new(header: &'a Header) -> Result<Self, Fault> {
        let Header { statement, game, .. } = header;
        let symmetries = header.symmetries.iter().map(|images| images.as_deref());
        let symmetries: Vec<_> =
            symmetries.collect::<Result<_, _>>().map_err(|why| Fault::Unproved(why.clone()))?;
        let mirror = header.mirror.map(|number| symmetries[number]);
        if mirror.is_some_and(|images| {
            (0..).zip(images).any(|(guess, &image)| images[image as usize] != guess)
        }) {
            return Err(Fault::Unproved("The mirror does not undo itself.".to_owned()));
        }
        let scrambled = |secret: usize| {
            let lower = mirror.map_or(secret, |images| secret.min(images[secret] as usize));
            let mix = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            mix(mix(mix(lower as u64 + 1)))
        };
        let limit = statement.limit.unwrap_or(UNLIMITED);
        let (bound, left) = match statement.bound {
            Some(worst) if statement.is_worst => (IMPOSSIBLE, limit.min(worst.saturating_sub(1))),
            bound => (bound.map_or(IMPOSSIBLE, u64::from), limit),
        };
        let (hints, lengths) = (Hints::default(), [game.secrets as u16, 0]);
        let mut claims = Self {
            all: Vec::new(),
            members: (0..game.secrets as Secret).collect(),
            cited: Vec::new(),
            index: HashTable::new(),
            hashes: (0..game.secrets).map(scrambled).collect(),
            symmetries,
            mirror,
        };
        let whole =
            Claim { bound, left, hints, line: 0, parent: 0, guess: 0, starts: [0, 0], lengths };
        claims.push(whole, header.cited.iter().map(|&number| Ok(number)))?;
        Ok(claims)
    }

    fn push(
        &mut self,
        mut claim: Claim,
        cited: impl Iterator<Item = Result<u32, Error>>,
    ) -> Result<(), Error> {
        for number in cited {
            self.cited.push(number?);
            claim.lengths[1] = claim.lengths[1]
                .checked_add(1)
                .ok_or_else(|| Error::limit("a claim cites too many symmetries"))?;
        }
        self.all.push(claim);
        Ok(())
    }

    fn indexed(mut self, budget: &Budget) -> Result<Self, certes_core::Stopped> {
        let (mut index, mut ticker) = (HashTable::with_capacity(self.all.len()), budget.ticker());
        let hash = |&number: &u32| self.hash(self.set(&self.all[number as usize]));
        for number in
            (1..self.all.len() as u32).filter(|&number| self.all[number as usize].bound > 0)
        {
            ticker.tick()?;
            index.insert_unique(hash(&number), number, hash);
        }
        self.index = index;
        Ok(self)
    }

    fn hash(&self, set: &[Secret]) -> u64 {
        set.iter().fold(0, |sum, &secret| sum.wrapping_add(self.hashes[usize::from(secret)]))
    }

    /// The secrets of a claim, in rising order.
    pub(crate) fn set(&self, claim: &Claim) -> &[Secret] {
        &self.members[claim.starts[0] as usize..][..claim.lengths[0].into()]
    }

    /// The symmetries that a claim cites, each as the image of every guess.
    pub(crate) fn symmetries(&self, claim: &Claim) -> Vec<&[u32]> {
        let cited = &self.cited[claim.starts[1] as usize..][..claim.lengths[1].into()];
        cited.iter().map(|&number| self.symmetries[number as usize]).collect()
    }

    /// The guesses that lead to a claim, the last first.
    pub(crate) fn made(&self, claim: &Claim) -> Vec<usize> {
        let lineage =
            std::iter::successors(Some(claim), |claim| Some(&self.all[claim.parent as usize]));
        lineage.take_while(|claim| claim.line > 0).map(|claim| claim.guess as usize).collect()
    }

    /// The highest bound claimed for `set`, or its mirror image, with at least `left` guesses.
    pub(crate) fn bound(&self, set: &[Secret], hints: Hints, left: u32) -> u64 {
        let claims = self.index.iter_hash(self.hash(set)).map(|&number| &self.all[number as usize]);
        let is_about_it = |claim: &&Claim| {
            let own = self.set(claim);
            own == set || self.mirror.is_some_and(|images| maps_onto(images, own, set))
        };
        let applies =
            claims.filter(|claim| claim.left >= left && claim.hints == hints).filter(is_about_it);
        applies.map(|claim| claim.bound).max().unwrap_or(0)
    }
}

/// Whether a symmetry takes the secrets of `from` to exactly those of `to`.
pub(crate) fn maps_onto(images: &[u32], from: &[Secret], to: &[Secret]) -> bool {
    from.len() == to.len()
        && from
            .iter()
            .all(|&secret| to.binary_search(&(images[usize::from(secret)] as Secret)).is_ok())
}
