//! Endgame tables for sowing games.
//!
//! A board is stored once for all captures. Each side's score there is the most that it can force the
//! rest of the game to add to its lead, so it wins exactly if its lead and its score come to more than 0.
//! Endless play and endless relays win for nobody.

use guti_core::Side;
use guti_core::engine::Key;
use guti_core::solver_view::{End, SowingView, Turn, Unscored};
use guti_search::Value;

use super::numbering::Numbering;
use super::values;
use crate::error::Result;
use crate::graph::{self, ALWAYS, MOST_POSITIONS, NEVER, Node, Scores};
use crate::group::Group;
use crate::proving::is_won_outright;
use crate::reader::Reader;
use crate::store::{Blocks, Layer, Name};
use crate::work::Work;
use crate::{Count, Estimate, Method};

/// Scores must fit in a byte.
const MOST_COUNTERS: u32 = 120;
/// Unless told otherwise, a table has about this many boards at most.
const USUAL_BOARDS: u64 = 40_000_000;
/// Sinks soon hold more counters than any such table reaches, and the search makes one that leaves them out. The
/// prover makes its own too, so one position of a game that is won outright needs no more.
const USUAL_BOARDS_WITH_SINKS: u64 = 1_000_000;
const BOARDS_A_BLOCK: usize = 1024;

pub struct Endgames {
    pub(super) numbering: Numbering,
    pieces: u32,
}

fn name(layer: Layer, counters: u32) -> Name {
    Name { method: Method::Endgames, layer, stage: [counters, 0] }
}

pub fn usual_pieces(view: &SowingView, is_for_a_position: bool) -> u32 {
    let numbering = Numbering::new(view);
    let boards = (0..=view.total().min(MOST_COUNTERS)).scan(0u64, |sum, counters| {
        *sum = sum.saturating_add(numbering.length(counters));
        Some(*sum)
    });
    let within = |most: u64| boards.clone().take_while(|&boards| boards <= most).count() as u32 - 1;
    match within(USUAL_BOARDS) {
        pieces if pieces < view.total() && view.sinks().all != 0 => within(USUAL_BOARDS_WITH_SINKS),
        pieces if pieces < view.total() && is_for_a_position && is_won_outright(view) => {
            within(USUAL_BOARDS_WITH_SINKS)
        }
        pieces => pieces,
    }
}

/// Every board, with level captures and, where captures count, with each side as far ahead as matters.
pub fn positions(view: &SowingView, pieces: u32) -> Vec<Group> {
    let group = |counters: u32| {
        let (numbering, rest) = (Numbering::new(view), view.total() - counters);
        let most = if view.majority_wins() { view.total() / 2 } else { view.total() / 2 + 1 }.min(rest);
        let mut splits = vec![rest / 2];
        splits.extend([most, rest - most].iter().filter(|&&one| view.keeps_score() && one != rest / 2));
        let variants = 2 * splits.len() as u64;
        Group::new(numbering.boards(counters).saturating_mul(variants), move |index| {
            let (side, one) = (Side::BOTH[index as usize % 2], splits[(index % variants) as usize / 2]);
            numbering
                .view
                .key(&numbering.board(counters, index / variants, side), [one as u8, (rest - one) as u8])
        })
    };
    (0..=pieces).map(group).collect()
}

/// A score, seen from before a move that added this to the same side's lead.
#[inline]
fn before(score: i8, gain: i32) -> i8 {
    if score == ALWAYS || score == NEVER { score } else { score + gain as i8 }
}

impl Endgames {
    pub fn new(view: &SowingView, pieces: u32) -> Endgames {
        Endgames { numbering: Numbering::new(view), pieces }
    }

    pub fn boards(&self) -> f64 {
        (0..=self.pieces).map(|counters| self.numbering.length(counters) as f64).sum()
    }

    pub fn estimate(&self) -> Estimate {
        let largest = self.numbering.length(self.pieces);
        let is_beyond = largest > MOST_POSITIONS || self.pieces > MOST_COUNTERS;
        let memory = if is_beyond { f64::INFINITY } else { 44.0 * largest as f64 + 2.0 * self.boards() };
        Estimate::new(self.boards() * 8e-7, memory, self.boards() * 2.5)
    }

    /// The bytes that a solve holds while it searches. A race's search needs no scores.
    pub fn memory_beside_a_search(&self) -> u64 {
        let scores = if self.numbering.view.is_a_race() { 0.0 } else { 2.0 * self.boards() };
        Estimate::new(0.0, scores, 0.0).memory as u64
    }

    /// Gives the counts, and every board's scores by its counters and its number.
    pub fn solve(&self, work: &Work) -> Result<(Vec<Count>, Vec<Vec<Scores>>)> {
        let (mut counts, mut solved) = (Vec::new(), Vec::new());
        let step = |counters| {
            (counters, self.numbering.length(counters) as f64, format!("Boards with {counters} counters"))
        };
        for (counters, _) in work.steps((0..=self.pieces).map(step).collect()) {
            let [scores_name, distances_name] =
                [Layer::Scores, Layer::Distances].map(|layer| name(layer, counters));
            let scores = if work.has(&[scores_name, distances_name])? {
                let mut scores = vec![Scores::default(); self.numbering.length(counters) as usize];
                work.folder
                    .open(scores_name)?
                    .load(bytemuck::cast_slice_mut(&mut scores), 2 * BOARDS_A_BLOCK)?;
                scores
            } else {
                let level = self.solve_level(work, counters, &solved)?;
                work.write_array(
                    distances_name,
                    bytemuck::cast_slice(&level.distances),
                    4 * BOARDS_A_BLOCK,
                    &(),
                )?;
                work.write_array(scores_name, bytemuck::cast_slice(&level.scores), 2 * BOARDS_A_BLOCK, &())?;
                level.scores
            };
            counts.extend(
                Side::BOTH.iter().filter(|_| counters > 0).map(|&side| self.count(counters, side, &scores)),
            );
            solved.push(scores);
        }
        Ok((counts, solved))
    }

    /// The least and the most that a score can be. Under the majority rule, a lead of more than the
    /// counters left has already won.
    fn limits(&self, counters: u32) -> (i8, i8) {
        if self.numbering.view.majority_wins() {
            (-(counters as i8), counters as i8 + 1)
        } else {
            (NEVER, ALWAYS)
        }
    }

    fn solve_level(&self, work: &Work, counters: u32, below: &[Vec<Scores>]) -> Result<graph::Solved> {
        let (numbering, (floor, ceiling)) = (&self.numbering, self.limits(counters));
        let describe = |number: usize, node: &mut Node| {
            let board = numbering.unscored(counters, number as u64);
            let end = numbering.view.turns(&board, |Turn { next, gains: [own, other], .. }| {
                let (number, changes_side) = (numbering.number(&next) as usize, next.side() != board.side());
                if next.is_endless() {
                    node.exit([NEVER; 2]);
                } else if own + other == 0 {
                    node.step(number, changes_side);
                } else {
                    let scores = below[(counters - u32::from(own + other)) as usize][number];
                    let (gain, turn) = (i32::from(own) - i32::from(other), usize::from(changes_side));
                    node.exit([before(scores[turn], gain), before(scores[1 - turn], -gain)]);
                }
            });
            let outright = |winner, side| if winner == Some(side) { ceiling } else { floor };
            match end {
                Some(End::Counted(lead)) => node.end([lead as i8, -lead as i8]),
                Some(End::Outright(winner)) => {
                    node.end([board.side(), !board.side()].map(|side| outright(winner, side)))
                }
                None => {}
            }
        };
        graph::solve(work, numbering.length(counters) as usize, floor, describe)
    }

    /// Who wins with these scores when the mover has this lead: 0 is the mover and 1 the other side.
    /// The inner `None` is a draw, and the outer one a result that hangs on where the game circles.
    fn winner(&self, scores: Scores, lead: i32) -> Option<Option<usize>> {
        let ends_on = |role: usize| match scores[role] {
            ALWAYS => 1,
            NEVER => -1,
            score => i32::from(score) + [lead, -lead][role],
        };
        let winner = (0..2).find(|&role| ends_on(role) > 0);
        let is_level = ends_on(0) == 0 && ends_on(1) == 0 && values::level_scores_draw(&self.numbering.view);
        (winner.is_some() || is_level || !self.numbering.view.circles_are_scored()).then_some(winner)
    }

    /// Two bytes of a board's entry in a layer.
    fn two_bytes(&self, blocks: &Blocks, board: &Unscored, layer: Layer, role: usize) -> Result<[u8; 2]> {
        let number = self.numbering.number(board) as usize;
        let at = number % BOARDS_A_BLOCK * if layer == Layer::Scores { 2 } else { 4 } + 2 * role;
        let read = |block: &[u8]| [at, at + 1].map(|at| block.get(at).copied().unwrap_or(0));
        blocks.read(name(layer, board.counters()), number / BOARDS_A_BLOCK, read)
    }

    /// How good a move is for the side that makes it, if the table has its board. Greater is better.
    pub(super) fn merit(&self, blocks: &Blocks, mover: Side, turn: &Turn) -> Result<Option<(i8, i32)>> {
        let (next, role) = (&turn.next, usize::from(turn.next.side() != mover));
        if next.is_endless() || next.counters() > self.pieces || self.numbering.view.in_opening(next) {
            return Ok(None);
        }
        let score = self.two_bytes(blocks, next, Layer::Scores, 0)?[role] as i8;
        let distance = u16::from_le_bytes(self.two_bytes(blocks, next, Layer::Distances, role)?);
        Ok(Some((before(score, turn.gain()), if turn.gains == [0; 2] { -i32::from(distance) } else { 0 })))
    }

    /// Counts the boards as if the captures were level.
    fn count(&self, counters: u32, to_move: Side, scores: &[Scores]) -> Count {
        let (sides, mut wins, mut draws, mut open) = (self.numbering.sides as usize, [0; 2], 0, 0);
        for &scores in scores.iter().skip(to_move.index() % sides).step_by(sides) {
            match self.winner(scores, 0) {
                Some(Some(role)) => wins[to_move.index() ^ role] += 1,
                Some(None) => draws += 1,
                None => open += 1,
            }
        }
        Count::new(counters, to_move, wins, draws, open, self.numbering.boards(counters))
    }
}

impl Reader for Endgames {
    fn read(&self, blocks: &Blocks, key: &Key, in_full: bool) -> Result<Option<Value>> {
        let (board, captured) = self.numbering.view.split(key);
        let (counters, mover) = (board.counters(), board.side());
        if board.is_endless() || counters > self.pieces {
            return Ok(board.is_endless().then_some(Value::DRAW));
        }
        let scores = self.two_bytes(blocks, &board, Layer::Scores, 0)?.map(|byte| byte as i8);
        let lead = i32::from(captured[mover.index()]) - i32::from(captured[(!mover).index()]);
        let Some(winner) = self.winner(scores, lead) else { return Ok(None) };
        let Some(role) = winner else { return Ok(Some(Value::DRAW)) };
        let distance = if in_full { self.two_bytes(blocks, &board, Layer::Distances, role)? } else { [0; 2] };
        Ok(Some(Value {
            winner: Some([mover, !mover][role]),
            lead: if scores[role] == ALWAYS {
                Value::OUTRIGHT
            } else {
                i32::from(scores[role]) + [lead, -lead][role]
            },
            distance: u16::from_le_bytes(distance).into(),
        }))
    }

    fn has_margins(&self) -> bool {
        let view = &self.numbering.view;
        !view.majority_wins() && !view.circles_are_scored()
    }

    fn can_leave_open(&self) -> bool {
        self.numbering.view.circles_are_scored()
    }
}
