//! The sum of some rows, in plain loops that the compiler turns into AVX2 or NEON.

use super::WIDTH;

pub struct Sums([i16; WIDTH]);

impl Sums {
    #[inline(always)]
    pub fn new() -> Sums {
        Sums([0; WIDTH])
    }

    #[inline(always)]
    pub fn add(&mut self, row: &[i16; WIDTH]) {
        for (sum, &weight) in self.0.iter_mut().zip(row) {
            *sum = sum.wrapping_add(weight);
        }
    }

    /// The sums that are above 0, each times its weight.
    #[inline(always)]
    pub fn weigh(&self, weights: &[i16; WIDTH]) -> i32 {
        let mut total = 0i32;
        for (&sum, &weight) in self.0.iter().zip(weights) {
            total = total.wrapping_add(i32::from(sum.max(0)) * i32::from(weight));
        }
        total
    }
}
