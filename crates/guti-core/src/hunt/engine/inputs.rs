//! A hunt's position as the inputs of a learned evaluation.

use crate::base::members;
use crate::engine::Inputs;
use crate::hunt::position::Pieces;
use crate::hunt::rules::Rules;
use crate::simd::Portable;

/// Three points share a group. By a set of them: the number that has a 1 for each, in base 3.
const TERNARY: [u8; 8] = [0, 1, 3, 4, 9, 10, 12, 13];
/// Taller stacks are not told apart.
const BENEATH: usize = 8;

pub struct PointInputs {
    pub all: Inputs,
    triples: usize,
    /// Where the inputs begin when each side is to move. The rest count from there.
    first: [usize; 2],
    prey: usize,
    hand: usize,
    hunters_hand: usize,
    stacks: usize,
}

impl PointInputs {
    pub fn new(rules: &Rules) -> PointInputs {
        let (mut all, triples) = (Inputs::new(100), rules.board.names.len().div_ceil(3));
        all.add(triples, [9, 3]);
        let [prey, hand, hunters_hand] = [rules.sides.prey, rules.sides.prey, rules.sides.hunters]
            .map(|most| all.add(1, [usize::from(most) + 1, 1]));
        let stacks = all.add(rules.stacks.points.count_ones() as usize, [BENEATH, 1]);
        PointInputs { first: all.for_each_side(), all, triples, prey, hand, hunters_hand, stacks }
    }

    #[inline(always)]
    pub fn show(&self, rules: &Rules, position: &Pieces, mut visit: impl FnMut(usize)) {
        let first = self.first[position.side.index()];
        for triple in 0..self.triples {
            let digits = |pieces: u64| usize::from(TERNARY[(pieces >> (3 * triple)) as usize & 7]);
            visit(first + 27 * triple + digits(position.prey) + 2 * digits(position.hunters));
        }
        visit(first + self.prey + position.prey_left(Portable) as usize);
        visit(first + self.hand + usize::from(position.in_hand));
        if position.hunters_in_hand > 0 {
            visit(first + self.hunters_hand + usize::from(position.hunters_in_hand));
        }
        for (place, point) in members(rules.stacks.points).enumerate() {
            let beneath = position.stacks.beneath(rules.stacks.points, point) as usize;
            visit(first + self.stacks + place * BENEATH + beneath.min(BENEATH - 1));
        }
    }
}
