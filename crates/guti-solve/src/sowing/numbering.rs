//! Gives each board with the same number of counters its own number, from 0 up.

use guti_core::Side;
use guti_core::solver_view::{SowingView, Unscored};

use crate::sets::choose;

pub struct Numbering {
    pub view: SowingView,
    /// For each side, the holes as that side sees them.
    pub sites: [Vec<u8>; 2],
    /// 1 if a board with player 2 to move is the same board turned round, and otherwise 2.
    pub sides: u64,
    /// By hole and by the counters up to and in it: what that adds to the number. The rows are padded, since at a
    /// power of two apart they would share a few sets of the cache.
    weights: Vec<[u64; 264]>,
}

impl Numbering {
    pub fn new(view: &SowingView) -> Numbering {
        Numbering::of_sites(view, Side::BOTH.map(|side| view.sites(side)))
    }

    /// By these holes alone.
    pub fn of_sites(view: &SowingView, sites: [Vec<u8>; 2]) -> Numbering {
        let weights = |hole: u32| std::array::from_fn(|counters| choose(counters as u32 + hole, hole + 1));
        Numbering {
            view: view.clone(),
            sides: if view.is_symmetric() { 1 } else { 2 },
            weights: (0..sites[0].len() as u32).map(weights).collect(),
            sites,
        }
    }

    /// The ways to lay out these many counters.
    pub fn boards(&self, counters: u32) -> u64 {
        let holes = self.weights.len() as u32;
        choose(counters + holes - 1, holes - 1)
    }

    /// The numbers in use, or `u64::MAX` if there are more.
    pub fn length(&self, counters: u32) -> u64 {
        self.boards(counters).saturating_mul(self.sides)
    }

    /// It wraps where [`length`](Self::length) is `u64::MAX`.
    #[inline]
    pub fn number(&self, board: &Unscored) -> u64 {
        let (side, mut so_far, mut number) = (board.side().index(), 0u8, 0u64);
        for (&site, weights) in self.sites[side].iter().zip(&self.weights[..self.weights.len() - 1]) {
            so_far = so_far.wrapping_add(board.holes()[usize::from(site & 31)]);
            number = number.wrapping_add(weights[usize::from(so_far)]);
        }
        number.wrapping_mul(self.sides).wrapping_add(side as u64 & (self.sides - 1))
    }

    /// The board with this number, with player 1 to move where either could be.
    #[inline]
    pub fn unscored(&self, counters: u32, number: u64) -> Unscored {
        match self.sides {
            1 => self.board(counters, number, Side::One),
            _ => self.board(counters, number / 2, Side::BOTH[number as usize % 2]),
        }
    }

    /// One of the [`boards`](Self::boards), as this side sees it.
    #[inline]
    pub fn board(&self, counters: u32, mut number: u64, side: Side) -> Unscored {
        let (sites, mut holes, mut so_far) = (&self.sites[side.index()], [0; 32], counters as usize);
        for (&site, weights) in sites[1..].iter().zip(&self.weights).rev() {
            while weights[so_far] > number {
                so_far -= 1;
                holes[usize::from(site & 31)] += 1;
            }
            number -= weights[so_far];
        }
        holes[usize::from(sites[0])] = so_far as u8;
        self.view.unscored(holes, side)
    }
}
