//! Counts positions for the repetition rule.

use super::key::Key;

const BUCKETS: usize = 4096;

/// Counts how often each position has come up along one line of play.
///
/// It is a stack with a hash index, and allocates nothing once it has held its longest line.
#[derive(Clone, Debug)]
pub struct Sightings {
    /// For each bucket, one more than the index of its latest entry; 0 if it has none.
    latest: Box<[u32; BUCKETS]>,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    key: Key,
    bucket: u32,
    before: u32,
    times: u32,
}

impl Default for Sightings {
    fn default() -> Self {
        Sightings { latest: Box::new([0; BUCKETS]), entries: Vec::new() }
    }
}

impl Sightings {
    /// Adds a position to the line, and returns how often it is now there.
    #[inline(always)]
    pub fn push(&mut self, key: Key) -> u32 {
        let bucket = key.spread() as usize % BUCKETS;
        let before = self.latest[bucket];
        let (mut link, mut times) = (before, 1);
        while let Some(entry) = self.entries.get((link as usize).wrapping_sub(1)) {
            if entry.key == key {
                times = entry.times + 1;
                break;
            }
            link = entry.before;
        }
        self.entries.push(Entry { key, bucket: bucket as u32, before, times });
        self.latest[bucket] = self.entries.len() as u32;
        times
    }

    /// How often a position is in the line.
    pub fn times(&self, key: &Key) -> u32 {
        let entry = |link: u32| self.entries.get((link as usize).wrapping_sub(1));
        let latest = entry(self.latest[key.spread() as usize % BUCKETS]);
        std::iter::successors(latest, |later| entry(later.before))
            .find(|each| each.key == *key)
            .map_or(0, |each| each.times)
    }

    /// Takes back the last position.
    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(entry) = self.entries.pop() {
            self.latest[entry.bucket as usize % BUCKETS] = entry.before;
        }
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        for entry in self.entries.drain(..) {
            self.latest[entry.bucket as usize % BUCKETS] = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn counts_agree_with_a_plain_list() {
        let (mut sightings, mut plain) = (Sightings::default(), Vec::new());
        let mut random = Random::new(1, 0);
        for step in 0..30_000 {
            if step == 20_000 {
                sightings.clear();
                plain.clear();
            } else if random.below(3) == 0 {
                sightings.pop();
                plain.pop();
            } else {
                let number = u64::from(random.below(6000));
                plain.push(number);
                let times = plain.iter().filter(|&&seen| seen == number).count();
                assert_eq!(sightings.push(Key([0, number, 0, 0])) as usize, times);
                assert_eq!(sightings.times(&Key([0, number, 0, 0])) as usize, times);
                assert_eq!(sightings.times(&Key([1, number, 0, 0])), 0);
            }
        }
    }
}
