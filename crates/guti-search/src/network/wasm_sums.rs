//! The twin of `sums.rs` in WebAssembly's vectors. The site is built for size, so its plain loops stay plain.

use std::arch::wasm32::{
    i16x8, i16x8_add, i16x8_max, i16x8_splat, i32x4_add, i32x4_dot_i16x8, i32x4_extract_lane, v128,
};

use super::WIDTH;

pub struct Sums([v128; WIDTH / 8]);

#[inline(always)]
fn vector(row: &[i16; WIDTH], part: usize) -> v128 {
    let at = 8 * part;
    i16x8(row[at], row[at + 1], row[at + 2], row[at + 3], row[at + 4], row[at + 5], row[at + 6], row[at + 7])
}

/// Written out, so that the sums stay in registers.
macro_rules! each_part {
    (|$part:ident| $body:expr) => {
        each_part!(@ $part, $body, 0 1 2 3 4 5 6 7)
    };
    (@ $part:ident, $body:expr, $($index:literal)*) => {
        [$({ let $part = $index; $body }),*]
    };
}

impl Sums {
    #[inline(always)]
    pub fn new() -> Sums {
        Sums([i16x8_splat(0); WIDTH / 8])
    }

    #[inline(always)]
    pub fn add(&mut self, row: &[i16; WIDTH]) {
        self.0 = each_part!(|part| i16x8_add(self.0[part], vector(row, part)));
    }

    #[inline(always)]
    pub fn weigh(&self, weights: &[i16; WIDTH]) -> i32 {
        let mut total = i16x8_splat(0);
        each_part!(|part| total = i32x4_add(
            total,
            i32x4_dot_i16x8(i16x8_max(self.0[part], i16x8_splat(0)), vector(weights, part))
        ));
        let low = i32x4_extract_lane::<0>(total).wrapping_add(i32x4_extract_lane::<1>(total));
        low.wrapping_add(i32x4_extract_lane::<2>(total)).wrapping_add(i32x4_extract_lane::<3>(total))
    }
}
