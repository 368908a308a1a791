//! What a proof search remembers, under whole keys, shared by threads. When it is full, the least work is forgotten.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use guti_core::solver_view::prefetch;
use rayon::prelude::*;

use super::costs::{CIRCLES, Costs, NEVER};
use crate::resources::large_vec;

const SLOTS: usize = 5;
/// An entry has 13 bits for each cost, and then the logarithm of its work. A cost is the top of its float, or else one
/// of these. Beside `WINS` the other cost's place has the height of the proof.
const WINS: u32 = 8191;
const NEVER_WINS: u32 = 8190;
/// Plus the pass in which the circle was met, of which there are this many.
const FIRST_CIRCLE: u32 = 7168;
const PASSES: u32 = 1000;
const WORK: u32 = 26;

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Known {
    pub costs: Costs,
    /// For a win, the most moves from here to the end or to a table. Following it down never leads round a circle.
    pub height: u32,
}

impl From<Costs> for Known {
    #[inline(always)]
    fn from(costs: Costs) -> Known {
        Known { costs, height: 0 }
    }
}

/// An entry in 32 bits, or 0 for none.
#[derive(Clone, Copy)]
pub struct Entry(pub u32);

impl Entry {
    #[inline(always)]
    pub fn new(Known { costs, height }: Known, work: u64, pass: u32) -> Entry {
        let bits = |cost: f32| match cost {
            ..CIRCLES => (cost.to_bits() >> 17).saturating_sub(127 << 6),
            ..NEVER => FIRST_CIRCLE + pass % PASSES,
            _ => NEVER_WINS,
        };
        let (height, work) = (height.min(NEVER_WINS), 64 - work.max(1).leading_zeros());
        // A proof is worth more than a guess that took as long.
        let (first, second, work) = match costs.0 {
            [0.0, _] => (WINS, height, work + 1),
            [_, 0.0] => (height, WINS, work + 1),
            [first, second] => (bits(first), bits(second), work),
        };
        Entry(first | second << 13 | work.min(63) << WORK)
    }

    /// `None` if it rests on a circle that another pass met, since that depended on the path.
    #[inline(always)]
    pub fn known(self, pass: u32) -> Option<Known> {
        let cost = |bits: u32| match bits {
            ..FIRST_CIRCLE => Some(f32::from_bits((bits + (127 << 6)) << 17)),
            NEVER_WINS => Some(NEVER),
            _ => (bits - FIRST_CIRCLE == pass % PASSES).then_some(CIRCLES),
        };
        Some(match [self.0 & 8191, self.0 >> 13 & 8191] {
            [WINS, height] => Known { costs: Costs([0.0, NEVER]), height },
            [height, WINS] => Known { costs: Costs([NEVER, 0.0]), height },
            [first, second] => Costs([cost(first)?, cost(second)?]).into(),
        })
    }

    #[inline(always)]
    pub fn work(self) -> u32 {
        self.0 >> WORK
    }

    pub fn has_circle(self) -> bool {
        self.known(0).is_none() || self.known(1).is_none()
    }

    #[inline(always)]
    fn is_win(self) -> bool {
        self.0 & 8191 == WINS || self.0 >> 13 & 8191 == WINS
    }
}

/// One cache line, for keys of one word.
#[repr(C, align(64))]
struct Bucket<const WORDS: usize> {
    /// Odd while a thread writes. A reader that sees it change tries again.
    version: AtomicU32,
    entries: [AtomicU32; SLOTS],
    keys: [[AtomicU64; WORDS]; SLOTS],
}

impl<const WORDS: usize> Bucket<WORDS> {
    fn empty() -> Self {
        let keys = std::array::from_fn(|_| std::array::from_fn(|_| AtomicU64::new(u64::MAX)));
        Bucket { version: AtomicU32::new(0), entries: Default::default(), keys }
    }

    #[inline(always)]
    fn key(&self, slot: usize) -> [u64; WORDS] {
        std::array::from_fn(|word| self.keys[slot][word].load(Relaxed))
    }

    #[inline(always)]
    fn entry(&self, slot: usize) -> Entry {
        Entry(self.entries[slot].load(Relaxed))
    }

    #[inline(always)]
    fn slot_of(&self, key: &[u64; WORDS]) -> Option<usize> {
        let matches = (0..SLOTS).fold(0u32, |set, slot| set | u32::from(self.key(slot) == *key) << slot);
        (matches != 0).then(|| matches.trailing_zeros() as usize % SLOTS)
    }
}

pub struct Memo<const WORDS: usize>(Vec<Bucket<WORDS>>);

impl<const WORDS: usize> Memo<WORDS> {
    pub const BYTES_AN_ENTRY: u64 = size_of::<Bucket<WORDS>>().div_ceil(SLOTS) as u64;

    pub fn new(bytes: u64) -> Self {
        let length = (bytes as usize / size_of::<Bucket<WORDS>>()).max(64);
        let mut buckets = large_vec(length);
        buckets.par_extend((0..length).into_par_iter().map(|_| Bucket::empty()));
        Memo(buckets)
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }

    /// Moves everything into a larger one.
    pub fn grow(&mut self, bytes: u64) {
        let larger = Memo::new(bytes);
        self.entries().for_each(|(key, entry)| larger.store(&key, entry));
        *self = larger;
    }

    /// No thread may be storing meanwhile.
    pub fn entries(&self) -> impl ParallelIterator<Item = ([u64; WORDS], Entry)> {
        let slots = self
            .0
            .par_iter()
            .flat_map_iter(|bucket| (0..SLOTS).map(|slot| (bucket.key(slot), bucket.entry(slot))));
        slots.filter(|(_, entry)| entry.0 != 0)
    }

    #[inline(always)]
    fn bucket(&self, key: &[u64; WORDS]) -> &Bucket<WORDS> {
        let mix = |hash: u64, word: &u64| {
            (hash.rotate_left(29) ^ word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        &self.0[((u128::from(key.iter().fold(0, mix)) * self.0.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &[u64; WORDS]) {
        let bucket = std::ptr::from_ref(self.bucket(key));
        (0..size_of::<Bucket<WORDS>>() / 64).for_each(|line| prefetch(bucket.wrapping_byte_add(64 * line)));
    }

    #[inline(always)]
    pub fn find(&self, key: &[u64; WORDS]) -> Option<Entry> {
        let bucket = self.bucket(key);
        loop {
            let version = bucket.version.load(Acquire);
            let entry = bucket.entry(bucket.slot_of(key)?);
            fence(Acquire);
            if version.is_multiple_of(2) && bucket.version.load(Relaxed) == version {
                return (entry.0 != 0).then_some(entry);
            }
            std::thread::yield_now();
        }
    }

    /// A win that is already there stays.
    #[inline(always)]
    pub fn store(&self, key: &[u64; WORDS], entry: Entry) {
        let bucket = self.bucket(key);
        let mut version = bucket.version.fetch_or(1, Acquire);
        while version % 2 == 1 {
            std::thread::yield_now();
            version = bucket.version.fetch_or(1, Acquire);
        }
        fence(Release);
        if let Some(slot) = bucket.slot_of(key) {
            let old = bucket.entry(slot);
            let work = old.work().max(entry.work()) << WORK;
            bucket.entries[slot]
                .store(if old.is_win() { old.0 } else { entry.0 & ((1 << WORK) - 1) | work }, Relaxed);
        } else {
            let slot = (0..SLOTS).map(|slot| bucket.entry(slot).work() << 3 | slot as u32).min().unwrap_or(0)
                as usize
                & 7;
            bucket.keys[slot].iter().zip(key).for_each(|(stored, &word)| stored.store(word, Relaxed));
            bucket.entries[slot].store(entry.0, Relaxed);
        }
        bucket.version.store(version.wrapping_add(2), Release);
    }
}

#[cfg(test)]
mod tests {
    use guti_core::Random;

    use super::*;

    #[test]
    fn an_entry_keeps_proofs_exactly_and_guesses_nearly() {
        let again = |costs: [f32; 2], height, pass| {
            Entry::new(Known { costs: Costs(costs), height }, 9, 3).known(pass)
        };
        for (costs, height) in
            [([0.0, NEVER], 0), ([NEVER, 0.0], 77), ([NEVER, NEVER], 0), ([1.0, CIRCLES], 0)]
        {
            assert_eq!(again(costs, height, 3), Some(Known { costs: Costs(costs), height }));
        }
        assert_eq!(again([1.0, CIRCLES], 0, 4), None);
        for cost in [1.0, 1.5, 777.7, 1e22] {
            let kept = again([cost, NEVER], 0, 3).unwrap().costs.0[0];
            assert!(kept <= cost && kept > 0.98 * cost);
        }
    }

    /// Each key has one right entry, so a reader that saw half of a write would be caught.
    #[test]
    fn threads_never_read_one_keys_entry_under_another() {
        let (memo, found) = (Memo::<4>::new(0), AtomicU64::new(0));
        let entry =
            |number: u64| Entry::new(Known { costs: Costs([0.0, NEVER]), height: number as u32 }, 1, 0);
        (0..4).into_par_iter().for_each(|thread| {
            let mut random = Random::new(1, thread);
            for _ in 0..300_000 {
                let [stored, asked] = [(); 2].map(|()| u64::from(random.below(1000)));
                memo.store(&[stored; 4], entry(stored));
                if let Some(kept) = memo.find(&[asked; 4]) {
                    assert_eq!(kept.0, entry(asked).0);
                    found.fetch_add(1, Relaxed);
                }
            }
        });
        assert!(found.into_inner() > 100_000);
    }
}
