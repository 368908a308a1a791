//! Retrograde analysis of one stage, position by position.
//!
//! Each position gets two scores: the most that its mover can force, and the most that the other side
//! can. Play that stays in the stage for ever forces nothing, so the two need not be opposites.

use std::collections::VecDeque;

use rayon::prelude::*;

use crate::error::{Error, ErrorKind, Result};
use crate::work::Work;

/// The score of a side that wins whatever the captures are, and of one that never does.
pub const ALWAYS: i8 = 127;
pub const NEVER: i8 = -127;

pub const MOST_POSITIONS: u64 = 1 << 31;
const CHUNK: usize = 1 << 12;

/// For the mover, then for the other side.
pub type Scores = [i8; 2];

pub struct Solved {
    pub scores: Vec<Scores>,
    /// The moves that each side makes, playing for its score, before the stage is left.
    pub distances: Vec<[u16; 2]>,
}

/// Takes down the moves of one position.
pub struct Node<'a> {
    exit: Option<Scores>,
    is_over: bool,
    steps: &'a mut Vec<u32>,
}

impl Node<'_> {
    /// The game is over, with these scores.
    pub fn end(&mut self, scores: Scores) {
        (self.exit, self.is_over) = (Some(scores), true);
    }

    /// A move leaves the stage, with these scores for this position's mover and the other side.
    #[inline]
    pub fn exit(&mut self, [own, other]: Scores) {
        self.exit = Some(self.exit.map_or([own, other], |[best, worst]| [best.max(own), worst.min(other)]));
    }

    /// A move leads to a position of the stage.
    #[inline]
    pub fn step(&mut self, to: usize, changes_side: bool) {
        self.steps.push((to as u32) << 1 | u32::from(changes_side));
    }
}

struct Chunk {
    /// For each position, its best way out, whether it is over, and how many steps it has.
    nodes: Vec<(Option<Scores>, bool, u16)>,
    steps: Vec<u32>,
}

/// The steps that lead to each position: where each is from, and whether the side changes.
struct Origins {
    starts: Vec<usize>,
    steps: Vec<u32>,
}

impl Origins {
    fn new(chunks: &[Chunk], positions: usize) -> Origins {
        let mut starts = vec![0; positions + 1];
        chunks.iter().flat_map(|chunk| &chunk.steps).for_each(|&step| starts[step as usize / 2] += 1);
        (1..=positions).for_each(|position| starts[position] += starts[position - 1]);
        let mut steps = vec![0; starts[positions]];
        for (chunk, first) in chunks.iter().zip((0u32..).step_by(CHUNK)) {
            let mut listed = chunk.steps.iter();
            for (&(_, _, count), from) in chunk.nodes.iter().zip(first..) {
                for &step in listed.by_ref().take(count.into()) {
                    let start = &mut starts[step as usize / 2];
                    *start -= 1;
                    steps[*start] = from << 1 | step & 1;
                }
            }
        }
        Origins { starts, steps }
    }

    fn of(&self, position: usize) -> &[u32] {
        &self.steps[self.starts[position]..self.starts[position + 1]]
    }
}

/// Solves the positions that `describe` tells of. No score ends up below `floor`.
pub fn solve(
    work: &Work,
    positions: usize,
    floor: i8,
    describe: impl Fn(usize, &mut Node) + Sync,
) -> Result<Solved> {
    let chunk = |first: usize| {
        let mut chunk = Chunk { nodes: Vec::with_capacity(CHUNK), steps: Vec::new() };
        for position in first..positions.min(first + CHUNK) {
            let before = chunk.steps.len();
            let mut node = Node { exit: None, is_over: false, steps: &mut chunk.steps };
            describe(position, &mut node);
            chunk.nodes.push((node.exit, node.is_over, (node.steps.len() - before) as u16));
        }
        chunk.steps.shrink_to_fit();
        work.go_on().map(|()| chunk)
    };
    let chunks: Vec<Chunk> =
        (0..positions).into_par_iter().step_by(CHUNK).map(chunk).collect::<Result<_>>()?;
    let origins = Origins::new(&chunks, positions);
    let (mut exits, mut is_over, mut waiting) = (Vec::new(), Vec::new(), Vec::new());
    for (exit, over, steps) in chunks.into_iter().flat_map(|chunk| chunk.nodes) {
        exits.push(exit.unwrap_or([NEVER; 2]));
        is_over.push(over);
        waiting.push(steps + u16::from(exit.is_some()));
    }
    let mut settling = Settling {
        solved: Solved { scores: vec![[floor; 2]; positions], distances: vec![[0; 2]; positions] },
        waiting,
        floor,
        queue: VecDeque::new(),
    };
    // The best scores are settled first, and within one score the nearest positions.
    for score in (floor + 1..=ALWAYS).rev().filter(|score| exits.as_flattened().contains(score)) {
        for (claim, _) in exits.as_flattened().iter().enumerate().filter(|&(_, &exit)| exit == score) {
            settling.offer(claim, score, 0, !is_over[claim / 2])?;
        }
        for count in 0u32.. {
            let Some(claim) = settling.queue.pop_front().map(|claim| claim as usize) else { break };
            let distance = settling.solved.distances.as_flattened()[claim];
            for &step in origins.of(claim / 2) {
                settling.offer(step as usize ^ claim & 1, score, distance, true)?;
            }
            if count % (1 << 16) == 0 {
                work.go_on()?;
            }
        }
    }
    Ok(settling.solved)
}

/// A claim is one side's score in one position: twice the position, plus one if that side is not to move.
struct Settling {
    solved: Solved,
    /// For each position, the moves by which its mover might still deny the other side the current score.
    waiting: Vec<u16>,
    floor: i8,
    /// Claims that are settled but not yet passed on, nearest first.
    queue: VecDeque<u32>,
}

impl Settling {
    /// Notes that a move from the claim's position reaches this score.
    #[inline]
    fn offer(&mut self, claim: usize, score: i8, distance: u16, takes_a_move: bool) -> Result<()> {
        let (held, is_mover) = (&mut self.solved.scores.as_flattened_mut()[claim], claim.is_multiple_of(2));
        if is_mover && *held != self.floor {
            return Ok(());
        }
        if !is_mover {
            self.waiting[claim / 2] -= 1;
            if self.waiting[claim / 2] > 0 {
                return Ok(());
            }
        }
        let is_further = is_mover && takes_a_move;
        let too_far = || Error::new(ErrorKind::TooLarge, "a win takes over 65,535 moves. Give fewer pieces.");
        *held = score;
        self.solved.distances.as_flattened_mut()[claim] =
            distance.checked_add(is_further.into()).ok_or_else(too_far)?;
        if is_further {
            self.queue.push_back(claim as u32)
        } else {
            self.queue.push_front(claim as u32)
        }
        Ok(())
    }
}
