//! Counts the boards that each side wins.

use std::collections::BTreeMap;

use guti_core::Side;
use guti_core::solver_view::{HuntView, Pieces};
use guti_search::Value;

use super::layout::{Wins, sizes};
use super::symmetry;
use crate::Count;
use crate::sets::choose;

fn boards(view: &HuntView, prey: u32) -> u64 {
    let points = view.neighbours.len() as u32;
    choose(points, view.hunters).saturating_mul(choose(points - view.hunters, prey))
}

/// Counts the wins among positions shown to it one at a time.
#[derive(Default)]
pub struct Tally(BTreeMap<(u32, usize, usize), u64>);

impl Tally {
    /// Only boards with every hunter, nothing in hand and no stack are counted.
    pub fn add(&mut self, view: &HuntView, position: Pieces, value: Value) {
        let is_flat = position == Pieces::new(position.hunters, position.prey, 0, position.side);
        if let Some(winner) =
            value.winner.filter(|_| is_flat && position.hunters.count_ones() == view.hunters)
        {
            *self
                .0
                .entry((position.prey.count_ones(), position.side.index(), winner.index()))
                .or_default() += 1;
        }
    }

    pub fn counts(self, view: &HuntView, pieces: u32) -> Vec<Count> {
        let wins = self.0.into_iter().map(|((prey, to_move, winner), boards)| Wins {
            prey,
            to_move,
            winner,
            boards,
        });
        counts(view, pieces, &wins.collect::<Vec<_>>())
    }
}

pub fn counts(view: &HuntView, pieces: u32, wins: &[Wins]) -> Vec<Count> {
    let symmetries = symmetry::of_rules(view);
    let count = |(prey, to_move): (u32, Side)| {
        let mut won = [0; 2];
        let found = wins.iter().filter(|wins| (wins.prey, wins.to_move) == (prey, to_move.index()));
        found.for_each(|wins| won[wins.winner % 2] += wins.boards);
        let distinct = symmetry::distinct_boards(&symmetries, view.hunters, prey);
        Count::new(prey, to_move, won, boards(view, prey) - won[0] - won[1], 0, distinct)
    };
    sizes(view, pieces).flat_map(|prey| Side::BOTH.map(|side| (prey, side))).map(count).collect()
}
