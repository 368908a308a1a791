//! Counts move sequences, to compare move generators.

use super::bans::legal_moves;
use super::interface::{Engine, Job};
use crate::base::Sightings;

/// Counts the sequences of exactly this many moves.
pub struct Perft(pub u8);

impl Job for Perft {
    type Output = u64;

    fn run<E: Engine>(self, engine: &E, earlier: &[E::Position], now: &E::Position) -> u64 {
        Walk::after(engine, earlier).count(now, self.0)
    }
}

/// Counts the sequences of this many moves that follow each legal move. `next` hands out the moves by their place
/// in the list, so that threads can share them.
pub struct PerftByMove<'a> {
    pub depth: u8,
    pub next: &'a dyn Fn() -> usize,
}

impl Job for PerftByMove<'_> {
    type Output = Vec<(usize, u64)>;

    fn run<E: Engine>(self, engine: &E, earlier: &[E::Position], now: &E::Position) -> Vec<(usize, u64)> {
        let (mut walk, mut moves) = (Walk::after(engine, earlier.iter().chain([now])), Vec::new());
        legal_moves(engine, now, &walk.sightings, &mut moves);
        let places = std::iter::repeat_with(self.next).take_while(|&place| place < moves.len());
        places.map(|place| (place, walk.count(&engine.play(now, moves[place]), self.depth))).collect()
    }
}

struct Walk<'a, E: Engine> {
    engine: &'a E,
    /// The moves of every position on the current line, one list after another.
    moves: Vec<E::Move>,
    sightings: Sightings,
}

impl<'a, E: Engine> Walk<'a, E> {
    fn after(engine: &'a E, line: impl IntoIterator<Item = &'a E::Position>) -> Self {
        let mut sightings = Sightings::default();
        for position in line {
            sightings.push(engine.key(position));
        }
        Walk { engine, moves: Vec::new(), sightings }
    }

    fn count(&mut self, position: &E::Position, depth: u8) -> u64 {
        if depth == 0 {
            return 1;
        }
        if self.engine.repetition_limit().is_none() {
            return self.expand(position, depth);
        }
        let over = self.engine.ends_by_repetition(position, self.sightings.push(self.engine.key(position)));
        let total = if over { 0 } else { self.expand(position, depth) };
        self.sightings.pop();
        total
    }

    fn expand(&mut self, position: &E::Position, depth: u8) -> u64 {
        let first = self.moves.len();
        legal_moves(self.engine, position, &self.sightings, &mut self.moves);
        let listed = first..self.moves.len();
        let total = match depth {
            1 => listed.len() as u64,
            _ => listed
                .map(|index| self.count(&self.engine.play(position, self.moves[index]), depth - 1))
                .sum(),
        };
        self.moves.truncate(first);
        total
    }
}
