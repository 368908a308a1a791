//! The positions that one game has been through, as far as the repetition rule cares.

use crate::base::Key;
use crate::simd::prefetch;

/// The positions since the last capture or placement, which are the only ones that can come up again.
/// [`Sightings`](crate::engine::Sightings) would cost each of thousands of games a table.
#[derive(Default)]
pub struct Visits {
    /// How often the present position has come up.
    pub times: u8,
    /// A Bloom filter of `all`, which spares most new positions a search of it.
    filter: [u64; 8],
    all: Vec<Key>,
    /// Those that have come up again, and would end the game if they did so once more.
    last: Vec<Key>,
}

/// A key's word in the filter, and its bits there.
#[inline(always)]
fn place(key: &Key) -> (usize, u64) {
    let spread = key.spread();
    ((spread >> 61) as usize, 1 << (spread & 63) | 1 << (spread >> 6 & 63) | 1 << (spread >> 12 & 63))
}

impl Visits {
    #[inline(always)]
    pub fn add(&mut self, key: Key, limit: u32) {
        let (word, bits) = place(&key);
        self.times = 1;
        if self.filter[word] & bits == bits {
            self.times += self.all.iter().filter(|known| **known == key).count() as u8;
            if self.times > 1 && u32::from(self.times) + 1 == limit {
                self.last.push(key);
            }
        }
        self.filter[word] |= bits;
        self.all.push(key);
    }

    /// As `clone_from`, which a derived `Clone` would do by allocating.
    pub fn copy(&mut self, other: &Visits) {
        (self.times, self.filter) = (other.times, other.filter);
        self.all.clone_from(&other.all);
        self.last.clone_from(&other.last);
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(self.all.as_ptr_range().end);
    }

    #[inline(always)]
    pub fn forget(&mut self) {
        self.filter = [0; 8];
        self.all.clear();
        self.last.clear();
    }

    /// The positions that would end the game if they came up again.
    #[inline(always)]
    pub fn ending(&self, limit: u32) -> &[Key] {
        if limit == 2 { &self.all } else { &self.last }
    }

    #[inline(always)]
    pub fn would_end(&self, key: &Key, limit: u32) -> bool {
        let (word, bits) = place(key);
        self.filter[word] & bits == bits && self.ending(limit).contains(key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn counts_agree_with_a_plain_list() {
        let mut random = Random::new(1, 0);
        for (limit, positions) in (2..=9).flat_map(|limit| [(limit, 20), (limit, 3000)]) {
            let (mut visits, mut plain) = (Visits::default(), Vec::new());
            for _ in 0..2000 {
                let [key, other] = [(); 2].map(|()| Key([0, random.below(positions).into(), 0, 0]));
                plain.push(key);
                visits.add(key, limit);
                let times = |key: Key| plain.iter().filter(|&&seen| seen == key).count() as u32;
                assert_eq!(u32::from(visits.times), times(key));
                if times(key) == limit || random.below(500) == 0 {
                    visits.forget();
                    plain.clear();
                } else {
                    assert_eq!(visits.would_end(&other, limit), times(other) + 1 == limit);
                }
            }
        }
    }
}
