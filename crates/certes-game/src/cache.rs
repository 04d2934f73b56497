//! What has been proved about positions, shared between threads.
//!
//! A key spells its position out: the gaps between its secrets' numbers, then hard mode's demands.
//! The hash only says where to look, and whole keys are compared, so a collision cannot mislead.
//!
//! A floor proved with some guesses left also holds with fewer. When memory runs out, the facts
//! about the smaller half of the positions are dropped, as they are the cheapest to prove again.

use std::hash::Hasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHasher;

use crate::bounds::{Cost, Left};

/// Enough that threads seldom meet, and that growing or thinning one shard is a short pause.
const SHARDS: usize = 64;

/// What is known about the least total of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Known {
    pub floor: Cost,
    /// Whether some strategy attains the floor.
    pub exact: bool,
}

/// A fact about one position, as kept in checkpoints.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    /// The position.
    pub key: Vec<u8>,
    /// The guesses left, or 255 for no limit.
    pub left: u8,
    /// A lower bound on its cost.
    pub floor: Cost,
    /// Whether some strategy attains that bound.
    pub exact: bool,
}

/// Sets `key` to `secrets`, which rise. Gaps are at least 1, so a zero ends the list.
pub(crate) fn spell(secrets: impl ExactSizeIterator<Item = u32>, key: &mut Vec<u8>) {
    /// The bytes that the largest gap takes, at seven bits each.
    const MAX_GAP_BYTES: usize = 5;
    key.resize(MAX_GAP_BYTES * secrets.len() + 1, 0);
    let (bytes, mut length, mut last) = (&mut key[..], 0, u32::MAX);
    for secret in secrets {
        let mut gap = secret.wrapping_sub(last);
        while gap >= 0x80 {
            bytes[length] = gap as u8 | 0x80;
            (length, gap) = (length + 1, gap >> 7);
        }
        bytes[length] = gap as u8;
        (length, last) = (length + 1, secret);
    }
    bytes[length] = 0;
    key.truncate(length + 1);
}

/// Sixteen bytes, so that four share a cache line.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The guesses left in the top byte, over [`HASH_BITS`] of the hash.
    tag: u32,
    /// Where the key begins.
    start: u32,
    /// From the top: the floor, whether it is exact, and 16 bits for the key's length, which is 0 in
    /// an empty slot. Of two slots with one key, the greater knows more.
    packed: u64,
}

const HASH_BITS: u32 = 24;
const HASH_MASK: u32 = (1 << HASH_BITS) - 1;

impl Slot {
    fn new(hash: u32, left: Left, length: u16, known: Known) -> Self {
        let packed = known.floor << 17 | u64::from(known.exact) << 16 | u64::from(length);
        Self { tag: u32::from(left.0) << HASH_BITS | hash, start: 0, packed }
    }

    fn hash(self) -> u32 {
        self.tag & HASH_MASK
    }

    fn left(self) -> Left {
        Left((self.tag >> HASH_BITS) as u8)
    }

    fn length(self) -> usize {
        usize::from(self.packed as u16)
    }

    fn known(self) -> Known {
        Known { floor: self.packed >> 17, exact: self.packed >> 16 & 1 == 1 }
    }
}

/// A hash table with linear probing, at most half full, whose keys lie end to end.
#[derive(Default)]
struct Shard {
    slots: Vec<Slot>,
    filled: usize,
    keys: Vec<u8>,
}

impl Shard {
    fn key(&self, slot: Slot) -> &[u8] {
        &self.keys[slot.start as usize..][..slot.length()]
    }

    fn filled(&self) -> impl Iterator<Item = Slot> {
        self.slots.iter().copied().filter(|slot| slot.length() > 0)
    }

    /// The places of the slots that hold `key`.
    fn find(&self, hash: u32, key: &[u8]) -> impl Iterator<Item = usize> {
        let mask = self.slots.len().wrapping_sub(1);
        (0..self.slots.len())
            .map(move |step| (hash as usize + step) & mask)
            .take_while(|&at| self.slots[at].length() > 0)
            .filter(move |&at| self.slots[at].hash() == hash && self.key(self.slots[at]) == key)
    }

    fn place(&mut self, slot: Slot) {
        let mask = self.slots.len() - 1;
        let mut at = slot.hash() as usize & mask;
        while self.slots[at].length() > 0 {
            at = (at + 1) & mask;
        }
        self.slots[at] = slot;
    }

    fn add(&mut self, slot: Slot, key: &[u8]) {
        if 2 * self.filled >= self.slots.len() {
            let larger = vec![Slot::default(); (2 * self.slots.len()).max(16)];
            let old = std::mem::replace(&mut self.slots, larger);
            old.into_iter().filter(|slot| slot.length() > 0).for_each(|slot| self.place(slot));
        }
        self.place(Slot { start: self.keys.len() as u32, ..slot });
        self.keys.extend_from_slice(key);
        self.filled += 1;
    }

    /// The memory that may be taken once both buffers have doubled.
    fn bytes(&self) -> usize {
        2 * self.keys.len() + 4 * self.filled * size_of::<Slot>()
    }

    fn evict_smaller_half(&mut self) {
        let old = std::mem::take(self);
        let mut slots: Vec<Slot> = old.filled().collect();
        slots.sort_unstable_by_key(|slot| std::cmp::Reverse(slot.length()));
        for &slot in &slots[..slots.len() / 2] {
            self.add(slot, old.key(slot));
        }
    }
}

pub(crate) struct Cache {
    shards: Vec<Mutex<Shard>>,
    room_per_shard: usize,
}

impl Cache {
    /// An empty cache that will keep to about `room` bytes.
    pub(crate) fn new(room: usize) -> Self {
        let room_per_shard = (room / SHARDS).min(u32::MAX as usize / 2);
        Self { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), room_per_shard }
    }

    fn shard(&self, key: &[u8]) -> (MutexGuard<'_, Shard>, u32) {
        let mut hasher = FxHasher::default();
        hasher.write(key);
        let hash = hasher.finish();
        (lock(&self.shards[(hash >> 32) as usize % SHARDS]), hash as u32 & HASH_MASK)
    }

    pub(crate) fn get(&self, key: &[u8], left: Left) -> Option<Known> {
        let (shard, hash) = self.shard(key);
        let slots = shard.find(hash, key).map(|at| shard.slots[at]);
        let known =
            |slot: Slot| Known { exact: slot.known().exact && slot.left() == left, ..slot.known() };
        slots
            .filter(|slot| slot.left() >= left)
            .map(known)
            .max_by_key(|known| (known.floor, known.exact))
    }

    pub(crate) fn put(&self, key: &[u8], left: Left, known: Known) {
        let Ok(length @ 1..) = u16::try_from(key.len()) else { return };
        let (mut shard, hash) = self.shard(key);
        let found = shard.find(hash, key).find(|&at| shard.slots[at].left() == left);
        let new = Slot::new(hash, left, length, known);
        if let Some(at) = found {
            let slot = &mut shard.slots[at];
            slot.packed = slot.packed.max(new.packed);
            return;
        }
        if shard.bytes() > self.room_per_shard {
            shard.evict_smaller_half();
        }
        shard.add(new, key);
    }

    /// The facts about the largest positions, whose keys together take about `room` bytes.
    pub(crate) fn largest(&self, room: usize) -> Vec<Fact> {
        let mut bytes_by_length = vec![0; usize::from(u16::MAX) + 1];
        for shard in &self.shards {
            for slot in lock(shard).filled() {
                bytes_by_length[slot.length()] += slot.length() + size_of::<Slot>();
            }
        }
        let mut taken = 0;
        let too_short = bytes_by_length.iter().rposition(|bytes| {
            taken += bytes;
            taken > room
        });
        let mut facts = Vec::new();
        for shard in &self.shards {
            let shard = lock(shard);
            let kept = shard.filled().filter(|slot| Some(slot.length()) > too_short);
            facts.extend(kept.map(|slot| {
                let (Left(left), Known { floor, exact }) = (slot.left(), slot.known());
                Fact { key: shard.key(slot).to_vec(), left, floor, exact }
            }));
        }
        facts
    }
}

/// Locks data that is sound between any two statements, whatever became of another thread.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_with_one_hash_are_told_apart() {
        let mut shard = Shard::default();
        for byte in 1..=40 {
            shard.add(
                Slot::new(7, Left(3), 2, Known { floor: byte.into(), exact: false }),
                &[byte, 0],
            );
        }
        let floors =
            |key: &[u8]| Vec::from_iter(shard.find(7, key).map(|at| shard.slots[at].known().floor));
        assert_eq!(floors(&[23, 0]), [23]);
        assert!(floors(&[41, 0]).is_empty());
    }

    #[test]
    fn a_full_cache_keeps_to_its_room() {
        let cache = Cache::new(1 << 18);
        for number in 0..100_000_u64 {
            cache.put(&number.to_le_bytes(), Left(3), Known { floor: number, exact: true });
        }
        let facts = cache.largest(usize::MAX);
        assert!((1000..5000).contains(&facts.len()), "{}", facts.len());
        assert!(facts.iter().all(|fact| fact.key == fact.floor.to_le_bytes()));
    }
}
