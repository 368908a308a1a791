//! The operations in NEON, which every 64-bit Arm processor has. A board is two vectors, one for each row.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::cpu::{Cpu, Holes};
use super::portable::Portable;

/// Each byte's bit within its half of a vector.
const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
const COLUMNS: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub const NAME: &str = "neon";

    pub fn detect() -> Option<Neon> {
        Some(Neon(()))
    }
}

#[inline(always)]
fn vector(bytes: [u8; 16]) -> uint8x16_t {
    // SAFETY: both types are 16 bytes, and any bytes are valid in both.
    unsafe { transmute(bytes) }
}

#[inline(always)]
fn each(
    holes: &Holes,
    other: &Holes,
    operation: impl Fn(uint8x16_t, uint8x16_t) -> uint8x16_t,
) -> [uint8x16_t; 2] {
    let [own, other] = [holes, other].map(|holes| holes.0.as_chunks().0);
    [operation(vector(own[0]), vector(other[0])), operation(vector(own[1]), vector(other[1]))]
}

#[inline(always)]
fn board(rows: [uint8x16_t; 2]) -> Holes {
    // SAFETY: both types are 32 bytes, and any bytes are valid in both.
    Holes(unsafe { transmute::<[uint8x16_t; 2], [u8; 32]>(rows) })
}

/// The set of the bytes that are 255, where the others are 0. NEON has no one instruction for it.
#[inline(always)]
fn set_of(rows: [uint8x16_t; 4]) -> u64 {
    // SAFETY: this file is compiled only where NEON is enabled.
    unsafe {
        let [a, b, c, d] = rows.map(|row| vandq_u8(row, vector(BITS)));
        let fours = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
        vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
    }
}

impl Cpu for Neon {
    #[inline(never)]
    fn call<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn add(self, holes: &Holes, change: &Holes) -> Holes {
        // SAFETY: as in `set_of`.
        board(each(holes, change, |row, change| unsafe { vaddq_u8(row, change) }))
    }

    #[inline(always)]
    fn occupied(self, holes: &Holes) -> u32 {
        self.above(holes, &Holes::default())
    }

    #[inline(always)]
    fn above(self, holes: &Holes, limits: &Holes) -> u32 {
        // SAFETY: as in `set_of`.
        let [low, high] = each(holes, limits, |row, limits| unsafe { vcgtq_u8(row, limits) });
        set_of([low, high, low, high]) as u32
    }

    #[inline(always)]
    fn ahead(self, holes: &Holes, steps: &Holes) -> Holes {
        // SAFETY: as in `set_of`.
        board(each(holes, steps, |row, steps| unsafe {
            vqtbl1q_u8(row, vmlaq_u8(vector(COLUMNS), row, steps))
        }))
    }

    #[inline(always)]
    fn take(self, holes: &Holes, mask: &Holes) -> (Holes, u8) {
        // SAFETY: as in `set_of`.
        unsafe {
            let [low, high] = each(holes, mask, |row, mask| vandq_u8(row, mask));
            (board(each(holes, mask, |row, mask| vbicq_u8(row, mask))), vaddvq_u8(vaddq_u8(low, high)))
        }
    }

    #[inline(always)]
    fn nth(self, set: u64, n: u32) -> u8 {
        Portable.nth(set, n)
    }

    #[inline(always)]
    fn pack(self, set: u64, mask: u64) -> usize {
        Portable.pack(set, mask)
    }
}

/// See [`super::add_one`].
#[inline(always)]
pub fn add_one(bytes: &mut [u8; 64], set: u64) {
    for (index, row) in bytes.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let [low, high] = ((set >> (16 * index)) as u16).to_le_bytes();
        // SAFETY: as in `set_of`, and the store is of the row's 16 bytes.
        unsafe {
            let minus_ones = vtstq_u8(vcombine_u8(vdup_n_u8(low), vdup_n_u8(high)), vector(BITS));
            vst1q_u8(row.as_mut_ptr(), vsubq_u8(vector(*row), minus_ones));
        }
    }
}

/// See [`super::at_least`].
#[inline(always)]
pub fn at_least(bytes: &[u8; 64], least: u8) -> u64 {
    // SAFETY: as in `set_of`.
    set_of(std::array::from_fn(|row| unsafe {
        vcgeq_u8(vector(bytes.as_chunks().0[row]), vdupq_n_u8(least))
    }))
}
