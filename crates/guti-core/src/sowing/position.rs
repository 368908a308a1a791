//! A position and a move of the compact engine.

use super::geometry::MOST_COLUMNS_WITH_CLAIMS;
use crate::base::{Side, members};
use crate::engine::tier::Tier;
use crate::simd::{Cpu, Holes, Portable};

// This order keeps `captured` off a word boundary. On one it is loaded as a whole word, just after narrower
// stores to it, which is a store-forwarding stall.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub holes: Holes,
    pub claims: Claims,
    pub moves_played: u32,
    pub side: Side,
    /// The side to move also sowed last. It is kept only where the leftovers go to the last mover.
    pub sowed_last: bool,
    /// Stores count as captures.
    pub captured: [u8; 2],
    /// The last turn never ended.
    pub endless: bool,
}

impl Position {
    /// With no claims, and nothing captured.
    #[inline(always)]
    pub fn new(holes: Holes, side: Side, moves_played: u32) -> Position {
        let claims = Claims::default();
        Position { holes, captured: [0; 2], claims, side, sowed_last: false, endless: false, moves_played }
    }

    #[inline(always)]
    pub fn claimed<C: Tier>(&self, _: C) -> u32 {
        if C::BASIC { 0 } else { self.claims.all() }
    }

    /// Empties a hole into a side's captures, and returns what it held.
    #[inline(always)]
    pub fn give(&mut self, hole: u8, side: Side) -> u8 {
        let counters = std::mem::take(&mut self.holes.0[usize::from(hole & 31)]);
        self.captured[side.index()] += counters;
        counters
    }

    /// Adds to the mover's captures.
    #[inline(always)]
    pub fn gain(&mut self, counters: u8) {
        // One sum on both scores, since indexing by the side would keep them out of registers.
        let gains = u16::from(counters) << (8 * self.side.index());
        self.captured = u16::from_le_bytes(self.captured).wrapping_add(gains).to_le_bytes();
    }

    #[inline(always)]
    pub fn hand_over(&mut self, change_side: bool) {
        self.side = self.side.other_if(change_side);
        self.moves_played = self.moves_played.saturating_add(1);
    }

    pub fn has_leftovers(&self) -> bool {
        Portable.occupied(&self.holes) & !self.claims.all() != 0
    }
}

/// The hole that a turn starts from, plus 32 if it goes the other way than usual; or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub u8);

impl Move {
    pub const PASS: Move = Move(u8::MAX);
    pub const OTHER_WAY: u8 = 32;

    #[inline(always)]
    pub fn hole(self) -> u8 {
        self.0 % Move::OTHER_WAY
    }

    #[inline(always)]
    pub fn goes_other_way(self) -> bool {
        self.0 >= Move::OTHER_WAY
    }

    /// The members of a set of moves, hole by hole.
    #[inline(always)]
    pub fn each(moves: u64) -> impl Iterator<Item = Move> {
        let both_ways =
            members(moves as u32 | (moves >> 32) as u32).flat_map(|hole| [hole, hole + Move::OTHER_WAY]);
        both_ways.filter(move |code| moves >> code & 1 == 1).map(Move)
    }
}

/// For each row, 12 bits for player 1 and then 12 for player 2, as the key holds them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Claims(pub [u32; 2]);

const ROW: u32 = (1 << MOST_COLUMNS_WITH_CLAIMS) - 1;

impl Claims {
    #[inline(always)]
    pub fn of(self, side: Side) -> u32 {
        let [bottom, top] = self.0.map(|row| row >> (MOST_COLUMNS_WITH_CLAIMS * side as u8) & ROW);
        bottom | top << 16
    }

    #[inline(always)]
    pub fn all(self) -> u32 {
        self.of(Side::One) | self.of(Side::Two)
    }

    pub fn claimer(self, hole: u8) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.of(side) >> hole & 1 == 1)
    }

    pub fn add(&mut self, side: Side, holes: u32) {
        for (row, holes) in self.0.iter_mut().zip([holes & ROW, holes >> 16]) {
            *row |= holes << (MOST_COLUMNS_WITH_CLAIMS * side as u8);
        }
    }
}
