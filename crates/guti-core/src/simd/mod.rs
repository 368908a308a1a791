//! The few operations that gain from newer instructions, each with a portable twin. All of the crate's unsafe code is here.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg_attr(target_feature = "simd128", path = "wasm.rs")]
#[cfg_attr(not(target_feature = "simd128"), path = "scalar.rs")]
mod boards;
mod cpu;
#[cfg(neon)]
#[allow(unsafe_code)]
mod neon;
mod portable;
mod prefetch;
mod wide_board;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2 as Vectors;
pub use cpu::{Cpu, Holes};
#[cfg(neon)]
pub use neon::Neon as Vectors;
pub use portable::Portable;
pub use prefetch::prefetch;
pub use wide_board::{add_one, at_least};

/// The instruction set that an engine runs on.
#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    Portable,
    #[cfg(vectors)]
    Vectors(Vectors),
}

impl Instructions {
    pub fn best() -> Instructions {
        #[cfg(vectors)]
        if let Some(cpu) = Vectors::detect() {
            return Instructions::Vectors(cpu);
        }
        Instructions::Portable
    }

    pub fn name(self) -> &'static str {
        match self {
            Instructions::Portable => "portable",
            #[cfg(vectors)]
            Instructions::Vectors(_) => Vectors::NAME,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn set_of(test: impl Fn(usize) -> bool) -> u32 {
        (0..32).filter(|&hole| test(hole)).map(|hole| 1 << hole).sum()
    }

    fn check_holes(cpu: impl Cpu, counts: [u8; 32], other: [u8; 32], chosen: u32) {
        let (holes, is_chosen) = (Holes(counts), |hole: usize| chosen >> hole & 1 == 1);
        assert_eq!(cpu.occupied(&holes), set_of(|hole| counts[hole] > 0));
        assert_eq!(cpu.above(&holes, &Holes(other)), set_of(|hole| counts[hole] > other[hole]));
        let sum = cpu.add(&holes, &Holes(other));
        let (left, mut taken) = cpu.take(&holes, &Holes::mask(chosen));
        let ahead =
            cpu.ahead(&holes, &Holes(std::array::from_fn(|hole| if is_chosen(hole) { 1 } else { 255 })));
        for (hole, &count) in counts.iter().enumerate() {
            assert_eq!(sum.0[hole], count.wrapping_add(other[hole]));
            assert_eq!(left.0[hole], if is_chosen(hole) { 0 } else { count });
            taken = taken.wrapping_sub(count - left.0[hole]);
            let target =
                if is_chosen(hole) { hole + usize::from(count) } else { hole.wrapping_sub(count.into()) };
            if target / 16 == hole / 16 {
                assert_eq!(ahead.0[hole], counts[target]);
            }
        }
        assert_eq!(taken, 0);
    }

    fn check_sets(cpu: impl Cpu, set: u64, mask: u32) {
        for (member, n) in (0..64).filter(|bit| set >> bit & 1 == 1).zip(0..) {
            assert_eq!(cpu.nth(set, n), member);
        }
        let bits = (0..32).rev().filter(|bit| mask >> bit & 1 == 1).map(|bit| (set >> bit & 1) as usize);
        assert_eq!(cpu.pack(set, mask.into()), bits.fold(0, |packed, bit| 2 * packed + bit));
    }

    #[test]
    #[cfg(neon)]
    fn arm_runs_on_neon() {
        assert_eq!(Instructions::best().name(), "neon");
    }

    proptest! {
        #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn every_instruction_set_does_what_plain_loops_do(
            counts in prop::array::uniform32(prop_oneof![Just(0u8), 0..8u8, any::<u8>()]),
            other: [u8; 32],
            set: u64,
            chosen: u32,
        ) {
            check_holes(Portable, counts, other, chosen);
            check_sets(Portable, set, chosen);
            #[cfg(vectors)]
            if let Instructions::Vectors(cpu) = Instructions::best() {
                check_holes(cpu, counts, other, chosen);
                check_sets(cpu, set, chosen);
            }
        }
    }
}
