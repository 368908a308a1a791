//! The operations on boards, a byte or a word at a time.

use super::cpu::Holes;

#[inline(always)]
pub fn add(holes: &Holes, change: &Holes) -> Holes {
    Holes(std::array::from_fn(|hole| holes.0[hole].wrapping_add(change.0[hole])))
}

#[inline(always)]
pub fn occupied(holes: &Holes) -> u32 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let mut set = 0;
    for (index, &bytes) in holes.0.as_chunks::<8>().0.iter().enumerate() {
        let word = u64::from_le_bytes(bytes);
        let top_bits = (((word & LOW) + LOW) | word) & !LOW;
        // The product gathers the eight top bits in the highest byte.
        set |= ((top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32) << (8 * index);
    }
    set
}

#[inline(always)]
pub fn above(holes: &Holes, limits: &Holes) -> u32 {
    occupied(&Holes(std::array::from_fn(|hole| holes.0[hole].saturating_sub(limits.0[hole]))))
}

#[inline(always)]
pub fn ahead(holes: &Holes, steps: &Holes) -> Holes {
    let along = |hole: u8| hole.wrapping_add(holes.at(hole).wrapping_mul(steps.at(hole)));
    Holes(std::array::from_fn(|hole| holes.at(along(hole as u8))))
}

#[inline(always)]
pub fn take(holes: &Holes, mask: &Holes) -> (Holes, u8) {
    let taken = (0..32).fold(0u8, |sum, hole| sum.wrapping_add(holes.0[hole] & mask.0[hole]));
    (Holes(std::array::from_fn(|hole| holes.0[hole] & !mask.0[hole])), taken)
}
