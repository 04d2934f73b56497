//! The saved state of a proof.
//!
//! The file is JSON: the problem, the best strategy, a floor for each opening, and what is known
//! about the larger positions further down, so that even a proof with one opening resumes near where
//! it stopped. The strategy is replayed on reading. Floors cannot be checked short of proving them
//! again, so a checksum guards them against damage; it does not guard against forgery.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use certes_core::{Budget, Error, Result};
use certes_game::{Cost, Fact, NEVER, Opening, Proof, Record};
use serde::{Deserialize, Serialize};

use super::problem::{Objective, Problem};
use super::solution::Solution;
use crate::fast::FastRules;
use crate::strategy::Strategy;
use crate::strategy::bounded::Bounded;
use crate::strategy::file::{Format, MAX_STEPS, Step, assemble, steps};
use crate::strategy::saved_game::SavedGame;
use crate::verify::verify;

/// Keys of facts spell sets of secrets by their numbers, so the version must change if those do.
const FORMAT: Format = Format {
    name: "certes-checkpoint",

    noun: "checkpoint",
    advice: "`certes guess solve GAME --checkpoint FILE` saves a checkpoint",
};
/// What stands for an impossible floor in version 1, where every true total is lower.
const NEVER_IN_VERSION_1: Cost = 1 << 30;
/// Bytes of facts in a checkpoint: the upper two or three levels of a proof that takes hours.
const ROOM_FOR_FACTS: usize = 4 << 20;
/// One for each guess of the largest game.
const MAX_OPENINGS: usize = 1 << 21;
/// More than fit in [`ROOM_FOR_FACTS`].
const MAX_FACTS: usize = 1 << 20;

/// All that a proof has established, from which it can be resumed or joined with other shards.
#[derive(Clone, PartialEq, Eq)]
pub struct Checkpoint {
    problem: Problem,
    record: Record,
}

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    format: String,
    version: u64,
    checksum: String,
    #[serde(borrow)]
    proof: SavedProof<'a>,
}

#[derive(Serialize, Deserialize)]
struct SavedProof<'a> {
    objective: Objective,
    limit: Option<u32>,
    first: Option<String>,
    game: SavedGame,
    /// The best strategy, if there is one.
    #[serde(borrow)]
    steps: Bounded<Step<'a>, MAX_STEPS>,
    /// The guess, its floor, and whether it is settled.
    openings: Bounded<(String, Cost, bool), MAX_OPENINGS>,
    /// The key in hexadecimal, the guesses left, the floor, and whether it is exact.
    facts: Bounded<(String, u8, Cost, bool), MAX_FACTS>,
}

impl Checkpoint {
    /// Facts are of no more use once the work asked for is done.
    pub(super) fn of(problem: &Problem, proof: &Proof<'_>) -> Self {
        let room = if proof.is_finished() { 0 } else { ROOM_FOR_FACTS };
        Self { problem: problem.clone(), record: proof.record(room) }
    }

    /// Tells `proof`, which is of `problem`, what this checkpoint holds.
    pub(super) fn restore(&self, problem: &Problem, proof: &Proof<'_>) -> Result<()> {
        if self.problem != *problem {
            let (ours, theirs) = (self.problem.to_string(), problem.to_string());
            let difference = if ours == theirs { "other word lists".to_owned() } else { ours };
            return Err(Error::invalid(format!(
                "the checkpoint is of another problem ({difference})"
            ))
            .help(format!("this one is {theirs}")));
        }
        if !proof.absorb(&self.record) {
            return Err(Error::invalid("the checkpoints list different openings")
                .help("run every shard with the same version of Certes"));
        }
        Ok(())
    }

    /// Calls `then` with a proof that knows all that this checkpoint does.
    fn with_proof<T>(&self, then: impl FnOnce(&Proof<'_>) -> T) -> T {
        let rules = FastRules::new(&self.problem.game);
        let proof = Proof::new(&rules, self.problem.task(&rules), &Budget::new());
        let absorbed = proof.absorb(&self.record);
        debug_assert!(absorbed, "a new proof has no openings to disagree with");
        then(&proof)
    }

    /// What this checkpoint and `other` prove between them.
    ///
    /// # Errors
    ///
    /// If they differ in their game, objective, limit or opening.
    pub fn merge(&self, other: &Self) -> Result<Self> {
        self.with_proof(|proof| {
            other.restore(&self.problem, proof)?;
            Ok(Self::of(&self.problem, proof))
        })
    }

    /// What it proves as it stands.
    pub fn solution(&self) -> Solution {
        self.with_proof(|proof| {
            Solution::new(&self.problem, proof.verdict(), None, proof.is_finished())
        })
    }

    /// The checkpoint with its game, word lists included, as a file that later versions will read.
    pub fn to_json(&self) -> String {
        let (Problem { game, objective, limit, first }, record) = (&self.problem, &self.record);
        let saved_game = SavedGame::of(game);
        let (version, never) = (saved_game.version(), never_in(saved_game.version()));
        let opening = |opening: &Opening| {
            (game.name(opening.guess), opening.floor.min(never), opening.settled)
        };
        let fact = |fact: &Fact| (to_hex(&fact.key), fact.left, fact.floor.min(never), fact.exact);
        let proof = SavedProof {
            objective: *objective,
            limit: *limit,
            first: first.map(|first| game.name(first)),
            game: saved_game,
            steps: Bounded(record.best.as_ref().map(|tree| steps(game, tree)).unwrap_or_default()),
            openings: Bounded(record.openings.iter().map(opening).collect()),
            facts: Bounded(record.facts.iter().map(fact).collect()),
        };
        let (format, checksum) = (FORMAT.name.to_owned(), checksum(&proof));
        let saved = Saved { format, version, checksum, proof };
        serde_json::to_string_pretty(&saved).expect("names and numbers") + "\n"
    }

    /// Reads what [`Self::to_json`] wrote.
    ///
    /// # Errors
    ///
    /// If the text is not a checkpoint of a known version, or has been changed.
    pub fn parse(text: &str) -> Result<Self> {
        let Saved { checksum: claimed, proof: saved, version, .. } = FORMAT.read(text)?;
        FORMAT.check_version(&saved.game, version)?;
        // A fuzzer cannot mend a checksum, and would never reach what follows.
        if claimed != checksum(&saved) && !cfg!(fuzzing) {
            return Err(damaged("its checksum does not match"));
        }
        let game = saved.game.build()?;
        let widen = |floor: Cost| match floor.cmp(&never_in(version)) {
            Ordering::Less => Ok(floor),
            Ordering::Equal => Ok(NEVER),
            Ordering::Greater => Err(damaged("a floor is out of range")),
        };
        let problem = Problem::new(&game, saved.objective, saved.limit, saved.first.as_deref())?;
        let opening = |(name, floor, settled): (String, Cost, bool)| {
            Ok(Opening { guess: game.find(&name)?, floor: widen(floor)?, settled })
        };
        let fact = |(key, left, floor, exact): (String, u8, Cost, bool)| {
            Ok(Fact {
                key: from_hex(&key).ok_or_else(|| damaged("a key is not hexadecimal"))?,
                left,
                floor: widen(floor)?,
                exact,
            })
        };
        let record = Record {
            best: (!saved.steps.0.is_empty())
                .then(|| assemble(&game, &saved.steps.0).map(Arc::new))
                .transpose()?,
            openings: saved.openings.0.into_iter().map(opening).collect::<Result<_>>()?,
            facts: saved.facts.0.into_iter().map(fact).collect::<Result<_>>()?,
        };
        Self { problem, record }.checked()
    }

    fn checked(self) -> Result<Self> {
        if let Some(tree) = &self.record.best {
            let replayed = verify(&Strategy::new(self.problem.game.clone(), tree.clone()));
            if replayed.reason.is_some()
                || self.problem.first.is_some_and(|first| first != tree.guess)
            {
                return Err(damaged("its strategy does not solve its problem"));
            }
        }
        Ok(self)
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Checkpoint({})", self.problem)
    }
}

fn never_in(version: u64) -> Cost {
    if version == 1 { NEVER_IN_VERSION_1 } else { NEVER }
}

fn damaged(how: &str) -> Error {
    Error::invalid(format!("the checkpoint is damaged: {how}"))
        .help("restore it from a copy, or delete it to begin again")
}

/// FNV-1a over the compact JSON, so that layout and line ends do not count.
fn checksum(proof: &SavedProof<'_>) -> String {
    let bytes = serde_json::to_vec(proof).expect("names and numbers");
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, step))
}

fn to_hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}

fn from_hex(text: &str) -> Option<Vec<u8>> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let (pairs, []) = text.as_bytes().as_chunks() else { return None };
    pairs.iter().map(|&[high, low]| Some((digit(high)? << 4 | digit(low)?) as u8)).collect()
}
