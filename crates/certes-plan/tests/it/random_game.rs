//! Small random guessing games, and their optima by trying everything.

use std::collections::{BTreeMap, HashMap};

use certes_plan::game::{Block, LANES, Mode, Orbits, Rules, Tree};
use fastrand::Rng;

/// A game given by a table. In hard mode a guess is legal if, as a secret, it would have had no lower
/// reply to any guess so far than the true one.
#[derive(Debug)]
pub(crate) struct RandomGame {
    secrets: usize,
    /// By guess, and then by any guess as the secret.
    replies: Vec<Vec<u32>>,
    mode: Mode,
    labels: Option<usize>,
    /// If the game is symmetric, the image of each secret. Guesses 2i and 2i + 1 are images.
    mirror: Option<Vec<u32>>,
}

impl RandomGame {
    pub(crate) fn new(rng: &mut Rng, most_secrets: usize) -> Self {
        let mode = [Mode::Free, Mode::Free, Mode::Hard, Mode::Consistent][rng.usize(..4)];
        let is_symmetric = mode != Mode::Hard && rng.u8(..3) == 0;
        let even = |count: usize| if is_symmetric { count.next_multiple_of(2) } else { count };
        let secrets = even(rng.usize(1..=most_secrets));
        let guesses = secrets + even(rng.usize(..8));
        let wrong = rng.u32(1..=4);
        // Kernels are chosen by the number of labels, so these few are spread over a wider range.
        let stride = [1, 1, 5, 60][rng.usize(..4)];
        let mut replies = vec![vec![0; guesses]; guesses];
        for guess in 0..guesses {
            let used = rng.u32(1..=wrong);
            for secret in 0..guesses {
                let reply = if guess == secret { wrong } else { rng.u32(..used).max(rng.u32(..used)) };
                replies[guess][secret] = reply * stride;
                if is_symmetric {
                    replies[guess ^ 1][secret ^ 1] = reply * stride;
                }
            }
        }
        let labels = (rng.u8(..5) > 0).then_some((wrong * stride + 1) as usize);
        let mirror = is_symmetric.then(|| (0..secrets as u32).map(|secret| secret ^ 1).collect());
        Self { secrets, replies, mode, labels, mirror }
    }

    /// The guesses that may follow `made` when `secrets` remain.
    pub(crate) fn allowed(&self, made: &[u32], secrets: &[u32]) -> Vec<u32> {
        match self.mode {
            Mode::Free => (0..self.replies.len() as u32).collect(),
            Mode::Hard => self.legal(made, secrets[0]),
            Mode::Consistent => secrets.to_vec(),
        }
    }

    /// The secrets that each wrong reply to `guess` leaves.
    pub(crate) fn parts(&self, guess: u32, secrets: &[u32]) -> BTreeMap<u32, Vec<u32>> {
        let mut parts: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
        for &secret in secrets.iter().filter(|&&secret| secret != guess) {
            parts.entry(self.reply(guess, secret)).or_default().push(secret);
        }
        parts
    }

    /// Checks that `tree` is legal and finds each of `secrets`, and nothing else.
    pub(crate) fn replay(&self, tree: &Tree, made: &[u32], secrets: &[u32]) {
        assert!(self.allowed(made, secrets).contains(&tree.guess));
        assert_eq!(tree.wins, secrets.contains(&tree.guess));
        let parts = self.parts(tree.guess, secrets);
        assert!(parts.keys().eq(tree.branches.iter().map(|(reply, _)| reply)));
        for (part, (_, next)) in parts.values().zip(&tree.branches) {
            self.replay(next, &[made, &[tree.guess]].concat(), part);
        }
    }
}

impl Rules for RandomGame {
    fn secret_count(&self) -> usize {
        self.secrets
    }

    fn guess_count(&self) -> usize {
        self.replies.len()
    }

    fn mode(&self) -> Mode {
        self.mode
    }

    fn reply(&self, guess: u32, secret: u32) -> u32 {
        self.replies[guess as usize][secret as usize]
    }

    fn labels(&self) -> Option<usize> {
        self.labels
    }

    fn fill(&self, guesses: &[[u32; LANES]], secrets: &[u32], table: &mut Vec<Block>) {
        for &secret in secrets {
            table.extend(guesses.iter().map(|block| Block(block.map(|guess| self.reply(guess, secret) as u8))));
        }
    }

    fn legal(&self, made: &[u32], secret: u32) -> Vec<u32> {
        let is_legal = |&next: &u32| made.iter().all(|&old| self.reply(old, next) >= self.reply(old, secret));
        (0..self.replies.len() as u32).filter(is_legal).collect()
    }

    fn demands(&self, made: &[u32], secret: u32, key: &mut Vec<u8>) {
        key.extend(self.legal(made, secret).into_iter().map(|guess| guess as u8));
    }

    fn mirror(&self) -> Option<&[u32]> {
        self.mirror.as_deref()
    }

    fn orbits(&self, _: &[u32], secrets: &[u32]) -> Option<Orbits<'_>> {
        let holds = self.mirror.is_some() && secrets.iter().all(|secret| secrets.contains(&(secret ^ 1)));
        holds.then(|| Box::new(|guess: u32| u128::from(guess / 2)) as Orbits<'_>)
    }
}

/// Tries every legal guess, useless ones too, at every position.
pub(crate) struct Exhaustive<'a> {
    game: &'a RandomGame,
    known: HashMap<(u64, u64, u32), Option<u32>>,
}

impl<'a> Exhaustive<'a> {
    pub(crate) fn new(game: &'a RandomGame) -> Self {
        Self { game, known: HashMap::new() }
    }

    /// The least total within `left` guesses, beginning with `first` if that is given.
    pub(crate) fn total(&mut self, made: &[u32], secrets: &[u32], first: Option<u32>, left: u32) -> Option<u32> {
        let next = left.checked_sub(1)?;
        let guesses = first.map_or_else(|| self.game.allowed(made, secrets), |first| vec![first]);
        let Some(first) = first else {
            let bits = |items: &[u32]| items.iter().fold(0, |bits, item| bits | 1 << item);
            let key = (bits(secrets), bits(&guesses), left);
            if let Some(&known) = self.known.get(&key) {
                return known;
            }
            let least = guesses.iter().filter_map(|&guess| self.total(made, secrets, Some(guess), left)).min();
            self.known.insert(key, least);
            return least;
        };
        let made = [made, &[first]].concat();
        let parts = self.game.parts(first, secrets);
        let rest: Option<u32> = parts.values().map(|part| self.total(&made, part, None, next)).sum();
        Some(secrets.len() as u32 + rest?)
    }
}
