//! The operations in AVX2 and BMI2.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::cpu::{Cpu, Holes};

/// Proof that the processor has AVX2, BMI1, BMI2 and POPCNT: only `detect` makes one.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub const NAME: &str = "avx2";

    pub fn detect() -> Option<Avx2> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Avx2(()))
    }
}

#[inline(always)]
fn vector(holes: &Holes) -> __m256i {
    // SAFETY: both types are 32 bytes, and any bytes are valid in both.
    unsafe { transmute(*holes) }
}

#[inline(always)]
fn bytes(vector: __m256i) -> Holes {
    // SAFETY: as in `vector`.
    unsafe { transmute(vector) }
}

impl Cpu for Avx2 {
    #[inline(always)]
    fn call<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that the features are there.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn add(self, holes: &Holes, change: &Holes) -> Holes {
        // SAFETY: `self` proves AVX2.
        bytes(unsafe { _mm256_add_epi8(vector(holes), vector(change)) })
    }

    #[inline(always)]
    fn occupied(self, holes: &Holes) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe { !_mm256_movemask_epi8(_mm256_cmpeq_epi8(vector(holes), _mm256_setzero_si256())) as u32 }
    }

    #[inline(always)]
    fn above(self, holes: &Holes, limits: &Holes) -> u32 {
        // SAFETY: `self` proves AVX2.
        self.occupied(&bytes(unsafe { _mm256_subs_epu8(vector(holes), vector(limits)) }))
    }

    #[inline(always)]
    fn ahead(self, holes: &Holes, steps: &Holes) -> Holes {
        let own_places = Holes(std::array::from_fn(|hole| hole as u8));
        // SAFETY: `self` proves AVX2.
        unsafe {
            let places = _mm256_add_epi8(vector(&own_places), _mm256_sign_epi8(vector(holes), vector(steps)));
            bytes(_mm256_shuffle_epi8(vector(holes), places))
        }
    }

    #[inline(always)]
    fn take(self, holes: &Holes, mask: &Holes) -> (Holes, u8) {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let taken = _mm256_and_si256(vector(holes), vector(mask));
            let folded = _mm_add_epi8(_mm256_castsi256_si128(taken), _mm256_extracti128_si256::<1>(taken));
            let folded = _mm_add_epi8(folded, _mm_unpackhi_epi64(folded, folded));
            let sum = _mm_cvtsi128_si32(_mm_sad_epu8(folded, _mm_setzero_si128()));
            (bytes(_mm256_andnot_si256(vector(mask), vector(holes))), sum as u8)
        }
    }

    #[inline(always)]
    fn nth(self, set: u64, n: u32) -> u8 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pdep_u64(1u64.wrapping_shl(n), set).trailing_zeros() as u8 }
    }

    #[inline(always)]
    fn pack(self, set: u64, mask: u64) -> usize {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u64(set, mask) as usize }
    }
}
