//! The copies of an engine: one for each instruction set, with and without the rarer mechanisms.
//!
//! Engine code is generic over [`Tier`] and always inlined, so that [`on_cpu!`] compiles it once for each
//! [`Variant`] and picks between them at run time.

use crate::simd::{Cpu, Holes, Instructions, Portable};

/// An instruction set, with the mechanisms that a copy of the engine plays.
pub trait Tier: Cpu {
    /// Whether it leaves out the rarer mechanisms: see [`Basic`].
    const BASIC: bool;
}

impl Tier for Portable {
    const BASIC: bool = false;
}

#[cfg(vectors)]
impl Tier for crate::simd::Vectors {
    const BASIC: bool = false;
}

/// The same instructions, for a game that has none of its family's rarer mechanisms. Their code is compiled
/// away, so that most games pay nothing for it.
#[derive(Clone, Copy, Debug)]
pub struct Basic<C>(pub C);

impl<C: Cpu> Tier for Basic<C> {
    const BASIC: bool = true;
}

macro_rules! delegate {
    ($($name:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $output {
            self.0.$name($($argument),*)
        }
    )*};
}

impl<C: Cpu> Cpu for Basic<C> {
    #[inline(always)]
    fn call<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.call(work)
    }

    delegate! {
        add(holes: &Holes, change: &Holes) -> Holes;
        occupied(holes: &Holes) -> u32;
        above(holes: &Holes, limits: &Holes) -> u32;
        ahead(holes: &Holes, steps: &Holes) -> Holes;
        take(holes: &Holes, mask: &Holes) -> (Holes, u8);
        nth(set: u64, n: u32) -> u8;
        pack(set: u64, mask: u64) -> usize;
    }
}

/// Which copy of the engine's code a game runs.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub instructions: Instructions,
    pub basic: bool,
}

/// Evaluates an expression with `cpu` bound to the [`Tier`] of the given [`Variant`].
macro_rules! on_cpu {
    (@ $cpu:ident = $value:expr, $body:expr) => {{
        let $cpu = $value;
        // The closure goes straight to `call`. One wrapped round it would not be inlined, and lose the instructions.
        $crate::simd::Cpu::call(
            $cpu,
            #[inline(always)]
            || $body,
        )
    }};
    ($variant:expr, |$cpu:ident| $body:expr) => {{
        use $crate::engine::tier::{Basic, Variant, on_cpu};
        use $crate::simd::{Instructions, Portable};
        match $variant {
            #[cfg(vectors)]
            Variant { instructions: Instructions::Vectors(vectors), basic: true } => on_cpu!(@ $cpu = Basic(vectors), $body),
            #[cfg(vectors)]
            Variant { instructions: Instructions::Vectors(vectors), basic: false } => on_cpu!(@ $cpu = vectors, $body),
            Variant { instructions: Instructions::Portable, basic: true } => on_cpu!(@ $cpu = Basic(Portable), $body),
            Variant { instructions: Instructions::Portable, basic: false } => on_cpu!(@ $cpu = Portable, $body),
        }
    }};
}
pub(crate) use on_cpu;

/// Evaluates a rarely needed expression in a function of its own, without losing the instructions of `cpu` as
/// `#[inline(never)]` would. Its code is then compiled once for each tier, and not into every loop that needs it.
/// It takes its variables by value, so that a caller's position can stay in registers.
macro_rules! out_of_line {
    ($cpu:expr, $body:expr) => {
        $crate::simd::Cpu::call(
            $cpu,
            #[inline(always)]
            move || $body,
        )
    };
}
pub(crate) use out_of_line;
