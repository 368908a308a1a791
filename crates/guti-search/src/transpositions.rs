//! The transposition table.
//!
//! An entry is one word, found by a hash, so that threads share it without locks. That is enough for a guess. A proof
//! is believed only if it is also found under the position's whole key, since a collision could otherwise pass for one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Mutex, PoisonError};

use guti_core::engine::{Key, prefetch};

use crate::score::TABLE_WIN;

/// The depth of a result that rests on no guess, and so holds at every depth.
pub const SOLVED: u8 = u8::MAX;
/// A word has the hash from this bit up. Below are the age (4 bits), the best move (10), the bound (2), the depth (8)
/// and the score (16).
const HASH: u32 = 40;
const AGE: u32 = 36;
const BYTES_A_PAIR: u64 = 16 + size_of::<Mutex<(Key, u64)>>() as u64 / 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    Exact = 1,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// The index of the best move in the order in which the engine lists them.
    pub best: u32,
    pub score: i16,
    pub depth: u8,
    pub bound: Bound,
}

impl Entry {
    #[inline(always)]
    fn bits(self) -> u64 {
        let Entry { best, score, depth, bound } = self;
        u64::from(best.min(1023)) << 26
            | (bound as u64) << 24
            | u64::from(depth) << 16
            | u64::from(score as u16)
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Option<Entry> {
        let bound =
            [None, Some(Bound::Exact), Some(Bound::AtLeast), Some(Bound::AtMost)][(bits >> 24) as usize & 3]?;
        Some(Entry { best: (bits >> 26) as u32 & 1023, score: bits as i16, depth: (bits >> 16) as u8, bound })
    }

    #[inline(always)]
    fn is_proof(self) -> bool {
        self.depth == SOLVED || i32::from(self.score).abs() >= TABLE_WIN
    }
}

/// The deepest result and the latest.
#[derive(Default)]
#[repr(align(16))]
struct Pair([AtomicU64; 2]);

/// What searches of one game remember of its positions. It can be kept from move to move.
pub struct Transpositions {
    pairs: Vec<Pair>,
    /// In place of the hash, a word here has the number of the search, or 0 if no history had a say in it.
    proofs: Vec<Mutex<(Key, u64)>>,
    searches: AtomicU32,
    /// Whether any search has met a repetition.
    has_circled: AtomicBool,
}

fn filled<T: Default>(length: usize) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).ok()?;
    items.resize_with(length, T::default);
    Some(items)
}

impl Transpositions {
    /// The largest table within these many megabytes, or `None` if the memory cannot be had.
    pub fn new(megabytes: u32) -> Option<Transpositions> {
        let pairs = (u64::from(megabytes) << 20) / BYTES_A_PAIR;
        Transpositions::with_pairs(1usize.checked_shl(pairs.max(16).ilog2())?)
    }

    /// Sized for the budget, up to 21 MB.
    pub(crate) fn for_nodes(nodes: u64) -> Transpositions {
        let pairs = ((nodes / 8).clamp(16, 1 << 19) as usize).next_power_of_two();
        Transpositions::with_pairs(pairs).expect("there is memory for a search")
    }

    fn with_pairs(pairs: usize) -> Option<Transpositions> {
        let proofs = (pairs / 2).max((2 * pairs).min(4096));
        Some(Transpositions {
            pairs: filled(pairs)?,
            proofs: filled(proofs)?,
            searches: 0.into(),
            has_circled: false.into(),
        })
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.pairs.fill_with(Pair::default);
        self.proofs.fill_with(Mutex::default);
        (self.searches, self.has_circled) = Default::default();
    }

    /// The table as one more search sees it.
    pub(crate) fn begin(&self) -> Memory<'_> {
        let search = self.searches.fetch_add(1, Relaxed) % 0xff_ffff + 1;
        let (search, has_circled) = (u64::from(search), &self.has_circled);
        let salt = if has_circled.load(Relaxed) { search << HASH } else { 0 };
        Memory { pairs: &self.pairs, proofs: &self.proofs, search, has_circled, salt }
    }
}

#[derive(Clone, Copy)]
pub struct Memory<'a> {
    pairs: &'a [Pair],
    proofs: &'a [Mutex<(Key, u64)>],
    search: u64,
    has_circled: &'a AtomicBool,
    /// Once a game can circle, an earlier search's guesses would hide repetitions that have come nearer since. So where
    /// history has a say, this is mixed into the hash, and they are not found.
    salt: u64,
}

impl Memory<'_> {
    #[inline(always)]
    fn pair(&self, hash: u64) -> &[AtomicU64; 2] {
        &self.pairs[hash as usize & (self.pairs.len() - 1)].0
    }

    fn with_proof<T>(&self, hash: u64, visit: impl FnOnce(&mut (Key, u64)) -> T) -> T {
        let slot = &self.proofs[(hash >> 8) as usize & (self.proofs.len() - 1)];
        visit(&mut slot.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn note_repetition(&self) {
        if !self.has_circled.load(Relaxed) {
            self.has_circled.store(true, Relaxed);
        }
    }

    #[inline(always)]
    fn hash(&self, key: &Key, has_history: bool) -> u64 {
        key.spread() ^ if has_history { self.salt } else { 0 }
    }

    /// The table is far larger than the cache, so a look-up that is not announced waits for memory.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.pair(hash));
    }

    /// `has_history` says whether a position from earlier in the game could still come up again. A proof is then good
    /// only for the search that made it. One that cannot be believed keeps its move, and has a depth of 0.
    #[inline(always)]
    pub fn find(&self, key: &Key, has_history: bool) -> Option<Entry> {
        let hash = self.hash(key, has_history);
        let mut words = self.pair(hash).iter().map(|word| word.load(Relaxed));
        let entry = Entry::from_bits(words.find(|word| word >> HASH == hash >> HASH)?)?;
        if !entry.is_proof() {
            return Some(entry);
        }
        let (whole, word) = self.with_proof(hash, |proof| *proof);
        let is_good = whole == *key && word >> HASH == self.search * u64::from(has_history);
        Entry::from_bits(word).filter(|_| is_good).or(Some(Entry { depth: 0, score: 0, ..entry }))
    }

    #[inline(always)]
    pub fn store(&self, key: &Key, has_history: bool, entry: Entry) {
        let (hash, age) = (self.hash(key, has_history), self.search & 15);
        if entry.is_proof() {
            let word = (self.search * u64::from(has_history)) << HASH | entry.bits();
            self.with_proof(hash, |proof| *proof = (*key, word));
        }
        let (word, [deepest, latest]) = (hash >> HASH << HASH | age << AGE | entry.bits(), self.pair(hash));
        let old = deepest.load(Relaxed);
        let held = match (old >> 16) as u8 {
            _ if old >> AGE & 15 != age => 0,
            // A solved ending is cheap to find again, and must not hold its place for ever.
            SOLVED => 2,
            depth => depth,
        };
        if old >> HASH == hash >> HASH {
            deepest.store(word, Relaxed);
        } else if entry.depth >= held {
            latest.store(old, Relaxed);
            deepest.store(word, Relaxed);
        } else {
            latest.store(word, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use guti_core::{Game, RuleFile};

    use super::*;
    use crate::score::WIN;

    fn key() -> Key {
        let game = Game::new(RuleFile::built_in("oware").unwrap().resolve(None, &[]).unwrap());
        crate::state_key(&game.start()).unwrap()
    }

    const GUESS: Entry = Entry { best: 5, score: -40, depth: 7, bound: Bound::AtMost };
    const PROOF: Entry = Entry { score: WIN as i16 - 9, bound: Bound::AtLeast, ..GUESS };

    #[test]
    fn a_proof_is_not_believed_for_another_position_with_the_same_hash() {
        let table = Transpositions::for_nodes(0);
        let memory = table.begin();
        memory.store(&key(), false, PROOF);
        assert_eq!(memory.find(&key(), false), Some(PROOF));
        memory.with_proof(key().spread(), |proof| proof.0 = Key::default());
        assert_eq!(memory.find(&key(), false), Some(Entry { depth: 0, score: 0, ..PROOF }));
    }

    #[test]
    fn after_a_repetition_only_guesses_with_no_history_are_kept() {
        for has_history in [false, true] {
            let table = Transpositions::for_nodes(0);
            let first = table.begin();
            first.store(&key(), has_history, GUESS);
            first.note_repetition();
            assert_eq!(table.begin().find(&key(), has_history), (!has_history).then_some(GUESS));
        }
    }

    #[test]
    fn a_later_search_keeps_guesses_but_no_proof_that_history_could_spoil() {
        for (entry, had_history, has_history, depth) in [
            (GUESS, true, true, 7),
            (PROOF, false, false, 7),
            (PROOF, false, true, 0),
            (PROOF, true, true, 0),
            (PROOF, true, false, 0),
        ] {
            let table = Transpositions::for_nodes(0);
            table.begin().store(&key(), had_history, entry);
            assert_eq!(table.begin().find(&key(), has_history).unwrap().depth, depth);
        }
    }
}
