//! Reservoir sampling among many thousands, without drawing every number.
//!
//! The sampler takes item `n` in place of its choice if `below(n)` is 0. Seeded games must keep that choice, and leave the
//! generator where it would be. But only the last item taken matters, so this leaps to the end and looks backwards.

use std::sync::LazyLock;

use super::random::Random;

/// The draws that one leap passes over.
const LEAP: u32 = 512;
/// Stretches of that length are looked through this many at a time, in the lanes of a vector.
const LANES: usize = 4;

type State = [u64; 4];

/// The generator's step is linear, so a leap is the XOR of the leaps of each four bits of the state.
static LEAPS: LazyLock<Vec<[State; 16]>> = LazyLock::new(|| {
    let leap = |nibble: usize, value: usize| {
        let mut state = [[0]; 4];
        state[nibble / 16] = [(value as u64) << (nibble % 16 * 4)];
        (0..LEAP).for_each(|_| _ = step(&mut state));
        state.map(|[word]| word)
    };
    (0..64).map(|nibble| std::array::from_fn(|value| leap(nibble, value))).collect()
});

/// One step of xoshiro256++ in each lane.
#[inline(always)]
fn step<const N: usize>([a, b, c, d]: &mut [[u64; N]; 4]) -> [u64; N] {
    let mut numbers = [0; N];
    for lane in 0..N {
        numbers[lane] = a[lane].wrapping_add(d[lane]).rotate_left(23).wrapping_add(a[lane]);
        let (third, fourth) = (c[lane] ^ a[lane], d[lane] ^ b[lane]);
        (a[lane], b[lane], c[lane], d[lane]) =
            (a[lane] ^ fourth, b[lane] ^ third, third ^ b[lane] << 17, fourth.rotate_left(45));
    }
    numbers
}

#[inline(always)]
fn leap(state: State) -> State {
    let mut after = [0; 4];
    for (word, leaps) in state.into_iter().zip(LEAPS.as_chunks::<16>().0) {
        for (nibble, leaps) in leaps.iter().enumerate() {
            let part = &leaps[(word >> (4 * nibble)) as usize & 15];
            after = [after[0] ^ part[0], after[1] ^ part[1], after[2] ^ part[2], after[3] ^ part[3]];
        }
    }
    after
}

impl Random {
    /// The last item after the first `passed`, and up to `count`, that the sampler takes.
    #[inline(always)]
    fn last_taken(&mut self, passed: u32, count: u32) -> Option<u32> {
        let mut taken = None;
        for item in passed..count {
            if self.below(item + 1) == 0 {
                taken = Some(item);
            }
        }
        taken
    }

    /// The item that reservoir sampling picks among this many, counted from 0.
    #[inline(always)]
    pub(crate) fn reservoir(&mut self, count: u32) -> u32 {
        if count < LEAP * LANES as u32 {
            return self.last_taken(0, count).unwrap_or(0);
        }
        let (mut starts, mut state) = (Vec::with_capacity((count / LEAP) as usize), self.state());
        for _ in 0..count / LEAP {
            starts.push(state);
            state = leap(state);
        }
        *self = Random::from_state(state);
        let mut taken = self.last_taken(count / LEAP * LEAP, count);
        while taken.is_none() && !starts.is_empty() {
            let first = starts.len().saturating_sub(LANES);
            let mut lanes = [0, 1, 2, 3].map(|word| {
                std::array::from_fn::<_, LANES, _>(|lane| {
                    starts.get(first + lane).map_or(1, |start| start[word])
                })
            });
            // An item is taken only for a number below 2^64 over its place, and so with this many leading zeros.
            let (shift, mut may_take) = (64 - (first as u32 * LEAP).max(2).ilog2(), [0u64; LANES]);
            for _ in 0..LEAP {
                let numbers = step(&mut lanes);
                (0..LANES).for_each(|lane| may_take[lane] |= (numbers[lane] >> shift).wrapping_sub(1));
            }
            for stretch in (first..starts.len()).rev().filter(|stretch| may_take[stretch - first] >> 63 == 1)
            {
                let passed = stretch as u32 * LEAP;
                taken =
                    taken.or_else(|| Random::from_state(starts[stretch]).last_taken(passed, passed + LEAP));
            }
            starts.truncate(first);
        }
        taken.unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_picks_as_the_plain_sampler_does_and_leaves_the_same_stream() {
        for seed in 0..1500 {
            let count = Random::new(seed, 1).below([10, 3000, 9000, 60_000][seed as usize % 4]);
            let (mut quick, mut plain) = (Random::new(seed, 0), Random::new(seed, 0));
            let picked = (1..=count).filter(|&seen| plain.below(seen) == 0).fold(0, |_, seen| seen - 1);
            assert_eq!((quick.reservoir(count), quick.state()), (picked, plain.state()), "{seed}");
        }
    }
}
