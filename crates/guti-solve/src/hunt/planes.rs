//! Planes: arrays with one bit for each position, in memory and in a table's parts.

use std::ops::{BitAndAssign, BitXor, BitXorAssign, Not};

use bytemuck::Pod;
use rayon::prelude::*;
use serde::Serialize;

use crate::error::Result;
use crate::store::{Blocks, Name};
use crate::work::Work;

/// The bytes in a block of wins.
const WINS_GRAIN: usize = 4096;
/// A block of distances has this many bytes from each of their planes, the lowest bit's first.
const DISTANCES_GRAIN: usize = 1024;

pub trait Word:
    Pod + Send + Sync + Not<Output = Self> + BitXor<Output = Self> + BitXorAssign + BitAndAssign
{
}

impl Word for u32 {}
impl Word for u64 {}

pub fn write_wins<W: Word>(work: &Work, name: Name, wins: &[W]) -> Result<()> {
    work.write_array(name, bytemuck::cast_slice(wins), WINS_GRAIN, &())
}

pub fn load_wins<W: Word>(work: &Work, name: Name, words: usize) -> Result<Vec<W>> {
    let mut wins = bytemuck::zeroed_vec(words);
    work.folder.open(name)?.load(bytemuck::cast_slice_mut(&mut wins), WINS_GRAIN)?;
    Ok(wins)
}

pub fn is_won(blocks: &Blocks, name: Name, bit: usize) -> Result<bool> {
    let byte = |block: &[u8]| block.get(bit / 8 % WINS_GRAIN).copied().unwrap_or(0);
    Ok(blocks.read(name, bit / 8 / WINS_GRAIN, byte)? >> (bit % 8) & 1 == 1)
}

pub fn distance(blocks: &Blocks, name: Name, bit: usize) -> Result<u32> {
    blocks.read(name, bit / 8 / DISTANCES_GRAIN, |block| {
        let bytes = block.iter().skip(bit / 8 % DISTANCES_GRAIN).step_by(DISTANCES_GRAIN);
        bytes.rev().fold(0, |distance, byte| distance << 1 | u32::from(byte >> (bit % 8) & 1))
    })
}

/// A counter for each position, as one plane for each of its bits.
#[derive(Default)]
pub struct Distances<W> {
    planes: Vec<Vec<W>>,
    rounds: u32,
}

impl<W: Word> Distances<W> {
    /// Adds one wherever `plane ^ flip` is set. Those counters have all been added to in every round,
    /// so they are equal, and the same bits change in each.
    pub fn count_round(&mut self, plane: &[W], flip: W) {
        let changing = self.rounds.trailing_ones() as usize + 1;
        self.rounds += 1;
        if self.planes.len() < changing {
            self.planes.push(bytemuck::zeroed_vec(plane.len()));
        }
        for bits in &mut self.planes[..changing] {
            bits.par_chunks_mut(1 << 14).zip(plane.par_chunks(1 << 14)).for_each(|(bits, plane)| {
                bits.iter_mut().zip(plane).for_each(|(bits, &word)| *bits ^= word ^ flip);
            });
        }
    }

    /// Writes the counters of the positions that are won, and 0 for the others.
    pub fn write(&self, work: &Work, name: Name, wins: &[W], note: &impl Serialize) -> Result<()> {
        let words = DISTANCES_GRAIN / size_of::<W>();
        let block = |number: usize| {
            let span = number * words..wins.len().min((number + 1) * words);
            let mut block: Vec<W> = bytemuck::zeroed_vec(self.planes.len() * words);
            for (out, plane) in block.chunks_mut(words).zip(&self.planes) {
                out[..span.len()].copy_from_slice(&plane[span.clone()]);
                out.iter_mut().zip(&wins[span.clone()]).for_each(|(out, &won)| *out &= won);
            }
            let bytes: &[u8] = bytemuck::cast_slice(&block);
            let used = bytes.chunks(DISTANCES_GRAIN).rposition(|plane| plane != [0; DISTANCES_GRAIN]);
            bytes[..used.map_or(0, |last| last + 1) * DISTANCES_GRAIN].to_vec()
        };
        work.write(name, wins.len().div_ceil(words), block, note)
    }
}
