//! Works on all 64 holes of a wide board at once.

/// Adds 1 to each byte in a set.
#[inline(always)]
pub fn add_one(bytes: &mut [u8; 64], set: u64) {
    #[cfg(target_arch = "x86_64")]
    return add_in_sse2(bytes, set);
    #[cfg(neon)]
    return super::neon::add_one(bytes, set);
    #[cfg(not(vectors))]
    crate::base::members(set).for_each(|index| bytes[usize::from(index)] += 1);
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
fn add_in_sse2(bytes: &mut [u8; 64], set: u64) {
    use std::arch::x86_64::*;

    // SAFETY: every x86-64 processor has SSE2, and each load and store is of 16 bytes of the array.
    unsafe {
        let (set, bits) = (_mm_cvtsi64_si128(set as i64), _mm_set1_epi64x(0x8040_2010_0804_0201_u64 as i64));
        // Each byte of the set is doubled three times, so that every hole has a copy of the one with its bit.
        let twice = _mm_unpacklo_epi8(set, set);
        let [low, high] = [_mm_unpacklo_epi16(twice, twice), _mm_unpackhi_epi16(twice, twice)];
        let copies = [
            _mm_unpacklo_epi32(low, low),
            _mm_unpackhi_epi32(low, low),
            _mm_unpacklo_epi32(high, high),
            _mm_unpackhi_epi32(high, high),
        ];
        for (row, copies) in bytes.as_chunks_mut::<16>().0.iter_mut().zip(copies) {
            let minus_ones = _mm_cmpeq_epi8(_mm_and_si128(copies, bits), bits);
            _mm_storeu_si128(
                row.as_mut_ptr().cast(),
                _mm_sub_epi8(_mm_loadu_si128(row.as_ptr().cast()), minus_ones),
            );
        }
    }
}

/// The set of the bytes that are at least `least`.
#[inline(always)]
pub fn at_least(bytes: &[u8; 64], least: u8) -> u64 {
    #[cfg(target_arch = "x86_64")]
    return in_sse2(bytes, least);
    #[cfg(neon)]
    return super::neon::at_least(bytes, least);
    #[cfg(not(vectors))]
    in_words(bytes, least)
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
fn in_sse2(bytes: &[u8; 64], least: u8) -> u64 {
    use std::arch::x86_64::*;

    // SAFETY: every x86-64 processor has SSE2, and each load is of 16 bytes of the array.
    let bits = |row: &[u8; 16]| unsafe {
        let row = _mm_loadu_si128(row.as_ptr().cast());
        _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_max_epu8(row, _mm_set1_epi8(least as i8)), row)) as u64
    };
    let rows = bytes.as_chunks().0;
    bits(&rows[0]) | bits(&rows[1]) << 16 | bits(&rows[2]) << 32 | bits(&rows[3]) << 48
}

#[cfg(any(test, not(vectors)))]
#[inline(always)]
fn in_words(bytes: &[u8; 64], least: u8) -> u64 {
    const ONES: u64 = u64::MAX / 255;
    // Eight bytes at a time: the sum sets a byte's top bit if its low bits are enough, and the product gathers those bits.
    let bits = |word: u64| {
        let sum = (word & (127 * ONES)) + u64::from(128 - least % 128) * ONES;
        let tops = if least < 128 { sum | word } else { sum & word } & (128 * ONES);
        tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
    };
    bytes.as_chunks().0.iter().rev().fold(0, |set, &eight| set << 8 | bits(u64::from_le_bytes(eight)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn both_ways_agree_with_a_plain_loop() {
        let mut random = Random::new(1, 0);
        for least in (0..=u8::MAX).cycle().take(2000) {
            let bytes: [u8; 64] = std::array::from_fn(|hole| random.below([3, 256][hole % 2]) as u8);
            let plain = (0..64).filter(|&hole| bytes[hole] >= least).map(|hole| 1 << hole).sum::<u64>();
            assert_eq!([at_least(&bytes, least), in_words(&bytes, least)], [plain; 2]);
            let (fewer, mut more) = (bytes.map(|byte| byte / 2), bytes.map(|byte| byte / 2));
            add_one(&mut more, plain);
            assert_eq!(more, std::array::from_fn(|hole| fewer[hole] + u8::from(bytes[hole] >= least)));
        }
    }
}
