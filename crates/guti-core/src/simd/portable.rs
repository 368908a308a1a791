//! The operations that need no test of the processor.

use super::boards;
use super::cpu::{Cpu, Holes};
use crate::base::members;

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    // Inlined, the work's stack frame would be set up by callers that go on to use other instructions.
    #[inline(never)]
    fn call<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn add(self, holes: &Holes, change: &Holes) -> Holes {
        boards::add(holes, change)
    }

    #[inline(always)]
    fn occupied(self, holes: &Holes) -> u32 {
        boards::occupied(holes)
    }

    #[inline(always)]
    fn above(self, holes: &Holes, limits: &Holes) -> u32 {
        boards::above(holes, limits)
    }

    #[inline(always)]
    fn ahead(self, holes: &Holes, steps: &Holes) -> Holes {
        boards::ahead(holes, steps)
    }

    #[inline(always)]
    fn take(self, holes: &Holes, mask: &Holes) -> (Holes, u8) {
        boards::take(holes, mask)
    }

    #[inline(always)]
    fn nth(self, set: u64, n: u32) -> u8 {
        (0..n).fold(set, |rest, _| rest & rest.wrapping_sub(1)).trailing_zeros() as u8
    }

    #[inline(always)]
    fn pack(self, set: u64, mask: u64) -> usize {
        members(mask)
            .enumerate()
            .fold(0, |packed, (place, bit)| packed | ((set >> bit & 1) as usize) << place)
    }
}
