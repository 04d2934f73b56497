//! Small random guessing games, and their optima by trying everything.

use std::collections::{BTreeMap, HashSet};

use certes_game::{Block, Cost, LANES, Mode, Orbits, Rules, Task, Tree};
use fastrand::Rng;
use rustc_hash::FxHashMap;

/// A game given by a table. In hard mode a guess is legal if, as a secret, it would have had no lower
/// reply to any guess so far than the true one.
#[derive(Debug)]
pub(crate) struct RandomGame {
    secrets: usize,
    /// By guess, and then by any guess as the secret.
    replies: Vec<Vec<u32>>,
    mode: Mode,
    labels: Option<usize>,
    /// Whether the game is the same under [`Self::image`].
    is_symmetric: bool,
    weights: Option<Vec<Cost>>,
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
        let labels = (rng.u8(..5) > 0).then_some((wrong * stride + 1) as usize);
        // Heavy weights are rounded in scans, and weights far apart are rounded to nothing.
        let weights = (rng.u8(..5) < 2).then(|| {
            let bits = [2, 5, 20, 34][rng.usize(..4)];
            let mut weight = || {
                let bits = if rng.bool() { bits } else { rng.u32(..=bits) };
                rng.u64(1..=1 << bits)
            };
            let mut weights: Vec<Cost> = (0..secrets).map(|_| weight()).collect();
            weights.sort_by(|a, b| b.cmp(a));
            weights
        });
        let mut game = Self {
            secrets,
            replies: vec![vec![0; guesses]; guesses],
            mode,
            labels,
            is_symmetric,
            weights,
        };
        for guess in 0..guesses as u32 {
            let used = rng.u32(1..=wrong);
            for secret in 0..guesses as u32 {
                let reply =
                    if guess == secret { wrong } else { rng.u32(..used).max(rng.u32(..used)) };
                for (guess, secret) in [(guess, secret), (game.image(guess), game.image(secret))] {
                    game.replies[guess as usize][secret as usize] = reply * stride;
                }
            }
        }
        game
    }

    /// In a symmetric game, secrets are paired from the two ends and other guesses with a neighbour.
    fn image(&self, guess: u32) -> u32 {
        match (self.is_symmetric, self.secrets as u32) {
            (false, _) => guess,
            (true, secrets) if guess < secrets => secrets - 1 - guess,
            (true, _) => guess ^ 1,
        }
    }

    pub(crate) fn weight(&self, secret: u32) -> Cost {
        self.weights.as_ref().map_or(1, |weights| weights[secret as usize])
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

    fn weights(&self) -> Option<&[Cost]> {
        self.weights.as_deref()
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
            table.extend(
                guesses
                    .iter()
                    .map(|block| Block(block.map(|guess| self.reply(guess, secret) as u8))),
            );
        }
    }

    fn legal(&self, made: &[u32], secret: u32) -> Vec<u32> {
        let is_legal =
            |&next: &u32| made.iter().all(|&old| self.reply(old, next) >= self.reply(old, secret));
        (0..self.replies.len() as u32).filter(is_legal).collect()
    }

    fn demands(&self, made: &[u32], secret: u32, key: &mut Vec<u8>) {
        key.extend(self.legal(made, secret).into_iter().map(|guess| guess as u8));
    }

    fn is_mirrored(&self) -> bool {
        self.is_symmetric
    }

    fn orbits(&self, _: &[u32], secrets: &[u32]) -> Option<Orbits<'_>> {
        let holds = secrets.iter().all(|&secret| secrets.contains(&self.image(secret)));
        let mut seen = HashSet::new();
        holds.then(|| {
            Box::new(move |guess: u32| seen.insert(guess.min(self.image(guess)))) as Orbits<'_>
        })
    }
}

/// More guesses than any of these games has secrets, and so no limit at all.
pub(crate) const LONGEST: u32 = 15;
const IMPOSSIBLE: Cost = 1 << 50;

/// The least total within 0, 1, 2... guesses.
type Totals = [Cost; LONGEST as usize + 1];

/// Tries every legal guess that changes the position, at every position. Sets are masks of bits.
pub(crate) struct Exhaustive<'a> {
    game: &'a RandomGame,
    /// For each guess and wrong reply, the secrets that give it and the guesses that it leaves legal.
    outcomes: Vec<Vec<(u32, u32)>>,
    known: FxHashMap<(u32, u32), Totals>,
}

fn mask(items: &[u32]) -> u32 {
    items.iter().fold(0, |mask, item| mask | 1 << item)
}

impl<'a> Exhaustive<'a> {
    pub(crate) fn new(game: &'a RandomGame) -> Self {
        let secrets: Vec<u32> = (0..game.secrets as u32).collect();
        let outcomes = |guess| {
            let outcome = |part: Vec<u32>| (mask(&part), mask(&game.allowed(&[guess], &part)));
            game.parts(guess, &secrets).into_values().map(outcome).collect()
        };
        Self {
            game,
            outcomes: (0..game.replies.len() as u32).map(outcomes).collect(),
            known: FxHashMap::default(),
        }
    }

    /// The least total for `task` within `left` guesses, beginning with `first` if that is given.
    pub(crate) fn total(&mut self, task: &Task, first: Option<u32>, left: u32) -> Option<Cost> {
        let (secrets, legal) =
            (mask(&task.secrets), mask(&self.game.allowed(&task.made, &task.secrets)));
        let totals = match first {
            Some(guess) => self.after(guess, secrets, legal),
            None => self.least(secrets, legal),
        };
        Some(totals[left as usize]).filter(|&total| total < IMPOSSIBLE)
    }

    fn least(&mut self, secrets: u32, legal: u32) -> Totals {
        if let Some(&known) = self.known.get(&(secrets, legal)) {
            return known;
        }
        // A guess that leads back to this very position finds this entry, and is no use.
        let mut least = [IMPOSSIBLE; _];
        self.known.insert((secrets, legal), least);
        for guess in (0..u32::BITS).filter(|guess| legal >> guess & 1 == 1) {
            let totals = self.after(guess, secrets, legal);
            least = std::array::from_fn(|left| least[left].min(totals[left]));
        }
        self.known.insert((secrets, legal), least);
        least
    }

    fn after(&mut self, guess: u32, secrets: u32, legal: u32) -> Totals {
        let members = (0..self.game.secrets).filter(|secret| secrets >> secret & 1 == 1);
        let mut totals = [members.map(|secret| self.game.weight(secret as u32)).sum(); _];
        totals[0] = IMPOSSIBLE;
        for index in 0..self.outcomes[guess as usize].len() {
            let (fitting, still_legal) = self.outcomes[guess as usize][index];
            if secrets & fitting != 0 {
                let rest = self.least(secrets & fitting, legal & still_legal);
                totals[1..].iter_mut().zip(rest).for_each(|(total, rest)| *total += rest);
            }
        }
        totals
    }
}
