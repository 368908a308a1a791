//! Sets of actions as bits, 64 to a word. Only what leaves the batch is a row of flags.

use crate::base::{Random, members};
use crate::simd::Cpu;

const FLAGS: [[bool; 8]; 256] = {
    let (mut flags, mut bit) = ([[false; 8]; 256], 0);
    while bit < 8 * 256 {
        flags[bit / 8][bit % 8] = (bit / 8) >> (bit % 8) & 1 == 1;
        bit += 1;
    }
    flags
};

#[inline(always)]
pub fn mark(mask: &mut [u64], action: impl Into<usize>) {
    let action = action.into();
    mask[action / 64] |= 1 << (action % 64);
}

#[inline(always)]
pub fn is_marked(mask: &[u64], action: usize) -> bool {
    mask.get(action / 64).is_some_and(|word| word >> (action % 64) & 1 == 1)
}

#[inline(always)]
pub fn marked(mask: &[u64]) -> impl Iterator<Item = usize> {
    let of_word = |(index, &word): (usize, &u64)| members(word).map(move |bit| 64 * index + usize::from(bit));
    mask.iter().enumerate().flat_map(of_word)
}

pub fn retain(mask: &mut [u64], keep: impl Fn(usize) -> bool) {
    for (index, word) in mask.iter_mut().enumerate() {
        *word = members(*word).filter(|&bit| keep(64 * index + usize::from(bit))).map(|bit| 1 << bit).sum();
    }
}

/// One of the marked actions, each as likely as the others.
#[inline(always)]
pub fn draw(cpu: impl Cpu, mask: &[u64], random: &mut Random) -> Option<usize> {
    let mut wanted = random.below(mask.iter().map(|word| word.count_ones()).sum());
    for (index, &word) in mask.iter().enumerate() {
        match wanted.checked_sub(word.count_ones()) {
            Some(rest) => wanted = rest,
            None => return Some(64 * index + usize::from(cpu.nth(word, wanted))),
        }
    }
    None
}

/// Writes a flag for each action, eight at a time where there is room. So up to seven more are cleared.
#[inline(always)]
pub fn write_flags(mask: &[u64], actions: usize, flags: &mut [bool]) {
    for byte in 0..actions.div_ceil(8) {
        let eight = FLAGS[usize::from((mask[byte / 8] >> (byte % 8 * 8)) as u8)];
        let rest = &mut flags[8 * byte..];
        match rest.first_chunk_mut() {
            Some(room) => *room = eight,
            None => rest.copy_from_slice(&eight[..rest.len()]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Portable;

    #[test]
    fn a_mask_agrees_with_a_plain_list() {
        let mut random = Random::new(1, 0);
        for (actions, rarity) in (1..200_usize).flat_map(|actions| [(actions, 2), (actions, 50)]) {
            let plain: Vec<usize> = (0..actions).filter(|_| random.below(rarity) == 0).collect();
            let mut mask = vec![0; actions.div_ceil(64)];
            plain.iter().for_each(|&action| mark(&mut mask, action));
            assert_eq!(marked(&mask).collect::<Vec<_>>(), plain);
            assert!((0..300).all(|action| is_marked(&mask, action) == plain.contains(&action)));

            let mut flags = vec![true; actions + random.below(12) as usize];
            write_flags(&mask, actions, &mut flags);
            assert!((0..actions).all(|action| flags[action] == plain.contains(&action)));

            let index = Random::new(actions as u64, 0).below(plain.len() as u32) as usize;
            assert_eq!(draw(Portable, &mask, &mut Random::new(actions as u64, 0)), plain.get(index).copied());

            retain(&mut mask, |action| action % 3 != 0);
            assert!(marked(&mask).eq(plain.into_iter().filter(|action| action % 3 != 0)));
        }
    }
}
