//! The operations in WebAssembly's 128-bit vectors. A module cannot ask what its host has, so the choice is made
//! when it is compiled, and these take the place of the portable ones.

use std::arch::wasm32::{
    u8x16, u8x16_add, u8x16_bitmask, u8x16_eq, u8x16_extract_lane, u8x16_gt, u8x16_splat, u8x16_sub,
    u8x16_swizzle, u64x2, u64x2_extract_lane, u64x2_shr, v128, v128_and, v128_andnot, v128_bitselect,
};

use super::cpu::Holes;

#[inline(always)]
fn rows(holes: &Holes) -> [v128; 2] {
    let word = |index: usize| u64::from_le_bytes(holes.0.as_chunks().0[index]);
    [u64x2(word(0), word(1)), u64x2(word(2), word(3))]
}

#[inline(always)]
fn board([low, high]: [v128; 2]) -> Holes {
    let mut holes = Holes::default();
    let words = holes.0.as_chunks_mut().0;
    words[0] = u64x2_extract_lane::<0>(low).to_le_bytes();
    words[1] = u64x2_extract_lane::<1>(low).to_le_bytes();
    words[2] = u64x2_extract_lane::<0>(high).to_le_bytes();
    words[3] = u64x2_extract_lane::<1>(high).to_le_bytes();
    holes
}

#[inline(always)]
fn each(holes: &Holes, other: &Holes, operation: impl Fn(v128, v128) -> v128) -> [v128; 2] {
    let ([a, b], [c, d]) = (rows(holes), rows(other));
    [operation(a, c), operation(b, d)]
}

#[inline(always)]
pub fn add(holes: &Holes, change: &Holes) -> Holes {
    board(each(holes, change, |a, b| u8x16_add(a, b)))
}

#[inline(always)]
pub fn occupied(holes: &Holes) -> u32 {
    above(holes, &Holes::default())
}

#[inline(always)]
pub fn above(holes: &Holes, limits: &Holes) -> u32 {
    let [low, high] = each(holes, limits, |a, b| u8x16_gt(a, b));
    u32::from(u8x16_bitmask(low)) | u32::from(u8x16_bitmask(high)) << 16
}

#[inline(always)]
pub fn ahead(holes: &Holes, steps: &Holes) -> Holes {
    let columns = u8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    board(each(holes, steps, |row, steps| {
        let rightward = u8x16_eq(steps, u8x16_splat(1));
        u8x16_swizzle(row, v128_bitselect(u8x16_add(columns, row), u8x16_sub(columns, row), rightward))
    }))
}

#[inline(always)]
pub fn take(holes: &Holes, mask: &Holes) -> (Holes, u8) {
    let [low, high] = each(holes, mask, |a, b| v128_and(a, b));
    let mut sum = u8x16_add(low, high);
    sum = u8x16_add(sum, u64x2_shr(sum, 32));
    sum = u8x16_add(sum, u64x2_shr(sum, 16));
    sum = u8x16_add(sum, u64x2_shr(sum, 8));
    let taken = u8x16_extract_lane::<0>(sum).wrapping_add(u8x16_extract_lane::<8>(sum));
    (board(each(holes, mask, |a, b| v128_andnot(a, b))), taken)
}
