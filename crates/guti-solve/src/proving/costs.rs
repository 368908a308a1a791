//! Proof numbers: for each side, a guess at what it would cost to prove that it wins.

use std::f32::consts::LOG2_E;

use guti_core::Side;
use guti_search::Appraisal;
use serde::{Deserialize, Serialize};

/// The side is proven not to win.
pub const NEVER: f32 = 1e30;
/// No win was found for the side but by going round in a circle. That is no proof of anything.
pub const CIRCLES: f32 = 1e24;
/// Sums of guesses stop here.
const MOST: f32 = 1e22;

/// The proofs after different moves overlap, so all but the largest count for this share.
const OTHER_MOVES: f32 = 0.67;

/// By [`Side::index`]. A side whose cost is 0 is proven to win.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Costs(pub [f32; 2]);

/// The move to work on next.
pub struct Choice {
    pub place: usize,
    /// The mover's cost by the next best move.
    pub second: f32,
}

impl Costs {
    pub const UNKNOWN: Costs = Costs([1.0; 2]);
    pub const CIRCLING: Costs = Costs([CIRCLES; 2]);

    #[inline(always)]
    pub fn of_end(winner: Option<Side>) -> Costs {
        Costs(Side::BOTH.map(|side| if winner == Some(side) { 0.0 } else { NEVER }))
    }

    /// From the mover's cost and then the other side's, or the other way round.
    #[inline(always)]
    pub fn seen_by(self, mover: Side) -> Costs {
        if mover == Side::One { self } else { Costs([self.0[1], self.0[0]]) }
    }

    pub fn winner(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.0[side.index()] == 0.0)
    }

    /// Whether more search could change nothing.
    #[inline(always)]
    pub fn is_settled(self) -> bool {
        let least = self.0[0].min(self.0[1]);
        least == 0.0 || least >= CIRCLES
    }

    /// The mover needs one of its moves, and the other side all of them.
    #[inline(always)]
    pub fn of_moves(mover: Side, moves: impl Iterator<Item = Costs>) -> (Costs, Choice) {
        let (mut least, mut sum, mut greatest) = (NEVER, 0f32, 0f32);
        let (mut choice, mut chosen) = (Choice { place: 0, second: f32::MAX }, f32::MAX);
        for (place, costs) in moves.enumerate() {
            let [own, other] = costs.seen_by(mover).0;
            (least, sum, greatest) =
                (lesser(least, own), sum + other, if other > greatest { other } else { greatest });
            if other == 0.0 || (own >= CIRCLES && other >= CIRCLES) {
                continue;
            }
            choice.second = lesser(choice.second, if own < chosen { chosen } else { own });
            if own < chosen {
                (choice.place, chosen) = (place, own);
            }
        }
        let other = if greatest >= CIRCLES {
            greatest
        } else {
            lesser(greatest + OTHER_MOVES * (sum - greatest), MOST)
        };
        (Costs([least, other]).seen_by(mover), choice)
    }
}

/// Unlike `f32::min`, it is one instruction.
#[inline(always)]
pub fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// Turns what a network makes of a position into its first costs.
pub struct Estimates {
    /// By the logarithm of a side's odds, in steps of 1/16 from -16: what doubt adds to its cost's binary logarithm.
    by_odds: Box<[f32; 513]>,
    /// In 65,536ths.
    steps_a_point: i64,
}

impl Estimates {
    pub fn new(unit: i32) -> Estimates {
        // The figures were tuned on Tapata. Levelling off matters most: a side that looks lost then sets no tight limits.
        let at = |step: i32| {
            let odds = step as f32 / 16.0;
            let surprise = libm::logf(1.0 + libm::expf(-odds));
            LOG2_E * (2.45 * surprise.min(4.4) + 0.78 * (8.6 - odds).clamp(0.0, 4.6))
        };
        Estimates {
            by_odds: Box::new(std::array::from_fn(|step| at(step as i32 - 256))),
            steps_a_point: (16 << 16) / i64::from(unit),
        }
    }

    #[inline(always)]
    pub fn costs(&self, mover: Side, Appraisal { odds, size, .. }: Appraisal) -> Costs {
        let step = ((i64::from(odds) * self.steps_a_point) >> 16).clamp(-256, 256);
        let by_size = 0.46 * LOG2_E / 256.0 * size as f32;
        let cost = |step: i64| {
            let doubt = self.by_odds[(256 + step) as usize];
            // A float's bits rise in step with its logarithm, near enough.
            f32::from_bits(((127.0 + lesser(doubt + by_size, 66.0)) * 8_388_608.0) as i32 as u32)
        };
        Costs([cost(step), cost(-step)]).seen_by(mover)
    }
}
