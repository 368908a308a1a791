//! Short forced wins, found by trying every line.

use guti_core::engine::{Engine, Job};
use guti_core::{Side, State};

/// Each legal move, with the fewest moves in which `side` can then be sure to win, if that is at most `most`. Only
/// its own moves count, this one included. Repetition is ignored, which is sound for a few moves from a new start.
pub fn forced_wins(state: &State, side: Side, most: u32) -> Vec<(String, Option<u32>)> {
    state.run(Forced { side, most })
}

struct Forced {
    side: Side,
    most: u32,
}

impl Forced {
    fn wins_by<E: Engine>(&self, engine: &E, position: &E::Position, chosen: E::Move, left: u32) -> bool {
        let Some(left) = left.checked_sub((engine.to_move(position) == self.side).into()) else {
            return false;
        };
        let (next, mut moves) = (engine.play(position, chosen), Vec::new());
        let wins = |&each: &E::Move| self.wins_by(engine, &next, each, left);
        match engine.moves(&next, &mut moves) {
            Some(outcome) => outcome.winner == Some(self.side),
            None if engine.to_move(&next) == self.side => moves.iter().any(wins),
            None => moves.iter().all(wins),
        }
    }
}

impl Job for Forced {
    type Output = Vec<(String, Option<u32>)>;

    fn run<E: Engine>(self, engine: &E, _: &[E::Position], now: &E::Position) -> Self::Output {
        let mut moves = Vec::new();
        engine.moves(now, &mut moves);
        let quickest = |chosen| (0..=self.most).find(|&left| self.wins_by(engine, now, chosen, left));
        moves.into_iter().map(|chosen| (engine.move_name(chosen), quickest(chosen))).collect()
    }
}
