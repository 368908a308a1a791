//! What each family says about its actions and observations.

use std::sync::Arc;

use super::interface::Feature;
use crate::base::{Outcome, Side};
use crate::engine::Engine;
use crate::engine::family::Family;
use crate::engine::tier::Tier;
use crate::line::{AnyLine, Line};

/// A position, with any move that has been begun there.
pub struct PartialMove<C: Encoding + ?Sized> {
    pub position: <C::Engine as Engine>::Position,
    pub begun: Option<C::Begun>,
}

impl<C: Encoding> Clone for PartialMove<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: Encoding> Copy for PartialMove<C> {}

/// A family's numbering of its actions, and the layout of its observations.
pub trait Encoding: Send + Sync + 'static {
    type Engine: Family;
    type Begun: Copy + Send + Sync;

    /// There are never more than 64 actions, so loops over a mask compile away.
    const HAS_FEW_ACTIONS: bool = false;

    fn engine(&self) -> &Arc<Self::Engine>;

    fn any_line(line: Line<Self::Engine>) -> AnyLine;

    /// In the order of an observation's first columns.
    fn sites(&self) -> Vec<String>;

    /// Where a symmetry that takes the sites to these takes each action.
    fn permuted_actions(&self, _images: &[u8]) -> Option<Vec<usize>> {
        None
    }

    fn has_chains(&self) -> bool {
        false
    }

    /// The name of each hop of a chain.
    fn hops_of(&self, _chain: &str) -> Vec<String> {
        Vec::new()
    }

    fn actions(&self, side: Side) -> Vec<String>;

    fn features(&self) -> Vec<Feature>;

    /// No position comes up again in fewer different actions than this, counting each side's apart.
    fn shortest_cycle(&self) -> u32 {
        0
    }

    /// Marks the legal actions in a blank mask, or says how the game has ended.
    fn mask(&self, cpu: impl Tier, now: &PartialMove<Self>, mask: &mut [u64]) -> Option<Outcome>;

    /// Takes a legal action, and gives the move if that completes one.
    fn act(
        &self,
        cpu: impl Tier,
        now: &mut PartialMove<Self>,
        action: usize,
    ) -> Option<<Self::Engine as Engine>::Move>;

    /// Writes in a blank row.
    fn observe(&self, now: &PartialMove<Self>, side: Side, row: &mut Row<'_>);
}

/// The part of an observation that is still to be written.
pub struct Row<'a>(pub &'a mut [f32]);

impl<'a> Row<'a> {
    #[inline(always)]
    pub fn take(&mut self, length: usize) -> &'a mut [f32] {
        self.0.split_off_mut(..length).expect("an observation has the length of its features")
    }

    /// Writes the first `length` bytes, eight at a time where there is room. The others must be 0.
    #[inline(always)]
    pub fn push_bytes(&mut self, bytes: &[u8; 16], length: usize) {
        for (index, eight) in bytes.as_chunks::<8>().0.iter().take(length.div_ceil(8)).enumerate() {
            let (rest, values) = (&mut self.0[8 * index..], eight.map(f32::from));
            match rest.first_chunk_mut() {
                Some(room) => *room = values,
                None => rest.copy_from_slice(&values[..rest.len()]),
            }
        }
        self.take(length);
    }

    #[inline(always)]
    pub fn push(&mut self, value: impl Into<f32>) {
        self.take(1)[0] = value.into();
    }
}
