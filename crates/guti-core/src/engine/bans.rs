//! The legal moves where the rules ban repeating a position.

use super::interface::Engine;
use crate::base::{Outcome, Reason, Sightings};

/// Whether the rules ban this move. `sightings` has the game so far, this position included.
pub fn is_banned<E: Engine>(
    engine: &E,
    position: &E::Position,
    chosen: E::Move,
    sightings: &Sightings,
) -> bool {
    engine.bans_repetition() && {
        let next = engine.play(position, chosen);
        engine.ends_by_repetition(&next, sightings.times(&engine.key(&next)) + 1)
    }
}

/// As [`Engine::moves`], less any that the rules ban. `sightings` has the game so far, this position included.
pub fn legal_moves<E: Engine>(
    engine: &E,
    position: &E::Position,
    sightings: &Sightings,
    moves: &mut Vec<E::Move>,
) -> Option<Outcome> {
    let (first, outcome) = (moves.len(), engine.moves(position, moves));
    if outcome.is_some() || !engine.bans_repetition() {
        return outcome;
    }
    moves.extract_if(first.., |&mut chosen| is_banned(engine, position, chosen, sightings)).for_each(drop);
    (moves.len() == first).then(|| all_banned(engine, position))
}

/// The outcome where every move is banned.
pub fn all_banned<E: Engine>(engine: &E, position: &E::Position) -> Outcome {
    Outcome::win(!engine.to_move(position), Reason::Repetition)
}
