//! Seeded randomness that is the same on every machine.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A seeded random number generator.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// One of the independent streams of a seed. Giving each game its own stream makes results
    /// independent of how the games are shared among threads.
    #[inline]
    pub fn new(seed: u64, stream: u64) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(scramble(scramble(seed) ^ stream)))
    }

    /// A number from 0 up to, but not including, `bound`; 0 if `bound` is 0.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        // The bias is at most bound / 2^64, far below what any study could see.
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    pub(super) fn state(&self) -> [u64; 4] {
        let bytes = self.0.state();
        std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word]))
    }

    pub(super) fn from_state(state: [u64; 4]) -> Random {
        Random(Xoshiro256PlusPlus::from_seed(std::array::from_fn(|byte| {
            state[byte / 8].to_le_bytes()[byte % 8]
        })))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[inline]
fn scramble(number: u64) -> u64 {
    rand_xoshiro::SplitMix64::seed_from_u64(number).next_u64()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A dependency that changed its output would silently change every seeded result.
    #[test]
    fn the_stream_is_pinned() {
        let mut random = Random::new(1, 2);
        assert_eq!([(); 4].map(|()| random.below(1_000_000)), [731_954, 759_495, 370_159, 336_051]);
    }
}
