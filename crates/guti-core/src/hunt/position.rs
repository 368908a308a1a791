//! A position and a move of a hunt.

use super::sides::{HUNTERS, PREY};
use crate::base::{Key, Side};
use crate::engine::tier::Tier;

/// A hunt's position. Each set has one bit for each point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pieces {
    /// Where the hunters stand.
    pub hunters: u64,
    /// Where the prey stand, one or more.
    pub prey: u64,
    /// The prey beneath those.
    pub stacks: Stacks,
    /// Counted only under a limit of moves.
    pub moves: u16,
    /// Prey not yet placed.
    pub in_hand: u8,
    /// Hunters not yet placed.
    pub hunters_in_hand: u8,
    /// The last placement has just blocked the hunters, in a game where that does not count.
    pub spared: bool,
    /// Whose move it is.
    pub side: Side,
}

/// For each point that takes a stack, lowest first, five bits: how many prey lie beneath the top one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stacks(u32);

impl Stacks {
    /// The most points that can take a stack.
    pub const MOST: usize = 6;
    /// The most prey in a game with stacks.
    pub const TALLEST: u32 = 32;

    #[inline(always)]
    fn shift(stack_points: u64, point: u8) -> u32 {
        5 * (stack_points & ((1 << (point & 63)) - 1)).count_ones()
    }

    /// How many lie beneath the top one on any point.
    #[inline(always)]
    pub fn beneath(self, stack_points: u64, point: u8) -> u32 {
        if stack_points >> (point & 63) & 1 == 0 {
            0
        } else {
            self.0 >> Stacks::shift(stack_points, point) & 31
        }
    }

    /// Puts more beneath one of the `stack_points`, or takes some away.
    #[inline(always)]
    pub fn add(&mut self, stack_points: u64, point: u8, prey: i32) {
        self.0 = self.0.wrapping_add_signed(prey << Stacks::shift(stack_points, point));
    }

    /// All the counts at once.
    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    /// How many lie beneath others.
    #[inline(always)]
    pub fn total(self) -> u32 {
        (0..Stacks::MOST).map(|stack| self.0 >> (5 * stack) & 31).sum()
    }
}

impl Pieces {
    /// With no stacks and no hunters in hand.
    pub fn new(hunters: u64, prey: u64, in_hand: u8, side: Side) -> Pieces {
        Pieces {
            hunters,
            prey,
            stacks: Stacks(0),
            moves: 0,
            in_hand,
            hunters_in_hand: 0,
            spared: false,
            side,
        }
    }

    /// The position's key. It leaves out the count of moves.
    #[inline(always)]
    pub fn key(&self) -> Key {
        let rare =
            u64::from(self.hunters_in_hand) | u64::from(self.spared) << 8 | u64::from(self.stacks.0) << 16;
        Key([self.hunters, self.prey, self.in_hand.into(), self.side as u64 | rare << 8])
    }

    /// The position with this key.
    pub fn from_key(key: &Key) -> Pieces {
        let [hunters, prey, in_hand, rest] = key.0;
        Pieces {
            hunters_in_hand: (rest >> 8) as u8,
            spared: rest >> 16 & 1 == 1,
            stacks: Stacks((rest >> 24) as u32),
            ..Pieces::new(hunters, prey, in_hand as u8, Side::One.other_if(rest & 1 == 1))
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, side: Side) -> u64 {
        if side == HUNTERS { self.hunters } else { self.prey }
    }

    #[inline(always)]
    pub(crate) fn hand(&self, side: Side) -> u8 {
        if side == HUNTERS { self.hunters_in_hand } else { self.in_hand }
    }

    /// Whether the side to move must place a piece.
    #[inline(always)]
    pub(crate) fn is_placing<C: Tier>(&self, _: C) -> bool {
        if C::BASIC { self.side == PREY && self.in_hand > 0 } else { self.hand(self.side) > 0 }
    }

    /// On the board and in hand.
    #[inline(always)]
    pub(crate) fn prey_left<C: Tier>(&self, _: C) -> u32 {
        let beneath = if C::BASIC || self.stacks.0 == 0 { 0 } else { self.stacks.total() };
        self.prey.count_ones() + u32::from(self.in_hand) + beneath
    }

    /// Takes the top prey off a point, given as a set. The empty set changes nothing.
    #[inline(always)]
    pub(crate) fn lift_prey<C: Tier>(&mut self, _: C, stack_points: u64, point: u64) {
        let index = point.trailing_zeros() as u8;
        if !C::BASIC && point & stack_points != 0 && self.stacks.beneath(stack_points, index) > 0 {
            self.stacks.add(stack_points, index, -1);
        } else {
            self.prey &= !point;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Pass,
    /// While the hunters clear prey away, this removes the one on that point.
    Place(u8),
    /// A long move too. While the hunters clear prey away, this moves one of those.
    Step {
        from: u8,
        to: u8,
    },
    Hops {
        from: u8,
        route: Route,
    },
    RowHop {
        from: u8,
        to: u8,
    },
}

/// One hop or a chain of them. Each is four bits: one more than its index among the hops from its
/// point, with the first hop lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed(8))]
pub struct Route(pub u128);

impl Route {
    pub const LONGEST: u8 = 32;

    #[inline(always)]
    pub fn then(self, hops_so_far: u32, index: usize) -> Route {
        Route(self.0 | (index as u128 + 1) << (4 * hops_so_far))
    }

    #[inline(always)]
    pub fn indices(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let index = (rest as usize & 15).checked_sub(1);
            rest >>= 4;
            index
        })
    }
}
