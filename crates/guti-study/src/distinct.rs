//! Counts different games in bounded memory, by keeping the smallest digests.

use serde::{Deserialize, Serialize};

/// Up to this many games the count is exact. Past it, the standard error is 0.4%.
const KEPT: usize = 1 << 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Distinct {
    /// In no order, and with repeats, until they are tidied.
    digests: Vec<u64>,
    /// No digest above it can be among the smallest.
    ceiling: Option<u64>,
    /// Set by [`close`](Self::close).
    pub count: u64,
    pub is_estimate: bool,
}

impl Distinct {
    #[inline]
    pub fn add(&mut self, digest: u64) {
        if self.ceiling.is_none_or(|ceiling| digest <= ceiling) {
            self.digests.push(digest);
            if self.digests.len() >= 2 * KEPT {
                self.tidy();
            }
        }
    }

    pub fn merge(&mut self, other: &Distinct) {
        other.digests.iter().for_each(|&digest| self.add(digest));
    }

    /// One more than [`KEPT`] stays, to show that there were more.
    fn tidy(&mut self) {
        self.digests.sort_unstable();
        self.digests.dedup();
        self.digests.truncate(KEPT + 1);
        self.ceiling = self.digests.get(KEPT).copied();
    }

    /// Counts, now that all these games are in, and frees the digests.
    pub fn close(&mut self, games: u64) {
        self.tidy();
        let count = self.ceiling.map_or(self.digests.len() as u64, |ceiling| {
            let estimate = ((KEPT as u128) << 64) / u128::from(ceiling);
            // Within three standard errors of all the games, there is no sign of a repeat.
            if estimate * 1000 >= u128::from(games) * 988 {
                games
            } else {
                (estimate as u64).max(KEPT as u64 + 1)
            }
        });
        *self = Distinct { count, is_estimate: self.ceiling.is_some(), ..Distinct::default() };
    }
}

#[cfg(test)]
mod tests {
    use guti_core::Random;

    use super::*;

    /// Each of `kinds` games three times, in shards of this size.
    fn counted(kinds: u64, shard: usize) -> Distinct {
        let digest = |game: u64| {
            let mut random = Random::new(1, game % kinds);
            u64::from(random.below(u32::MAX)) << 32 | u64::from(random.below(u32::MAX))
        };
        let mut whole = Distinct::default();
        for digests in (0..3 * kinds).map(digest).collect::<Vec<_>>().chunks(shard) {
            let mut part = Distinct::default();
            digests.iter().for_each(|&digest| part.add(digest));
            whole.merge(&part);
            assert!(whole.digests.len() < 2 * KEPT);
        }
        whole.close(3 * kinds);
        whole
    }

    #[test]
    fn the_count_is_exact_and_then_close_however_the_games_are_cut() {
        for kinds in [1, 1000, KEPT as u64] {
            assert_eq!(counted(kinds, 700), Distinct { count: kinds, ..Distinct::default() });
        }
        let many = counted(300_000, 700);
        assert!(many.is_estimate && many.count.abs_diff(300_000) < 4000, "{many:?}");
        assert_eq!(counted(300_000, 400_000), many);
    }
}
