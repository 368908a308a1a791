//! The best line of play, as a search remembers it.

use guti_core::engine::Engine;

use crate::search::Search;
use crate::transpositions::Bound;

/// `first`, and then the table's best moves, up to `length` moves in all. It stops short of any repetition.
pub fn best_line<E: Engine>(
    engine: &E,
    search: &Search<E>,
    now: &E::Position,
    first: E::Move,
    length: u8,
) -> Vec<String> {
    let (mut line, mut seen) = (vec![first], Vec::new());
    let (mut position, mut moves) = (engine.play(now, first), Vec::new());
    while line.len() < length.into() && engine.moves(&position, &mut moves).is_none() {
        let (key, side) = (engine.key(&position), engine.to_move(&position));
        if search.has_seen(&key) || seen.contains(&key) {
            break;
        }
        seen.push(key);
        // The last ply and the opening are not stored, so there the move that looks best stands in.
        let looks = |&chosen: &E::Move| {
            let next = engine.play(&position, chosen);
            let score = engine
                .outcome(&next)
                .map_or_else(|| search.evaluate(&next), |end| search.final_score(&next, end));
            let score = search.recall(&next, &engine.key(&next)).map_or(score, |entry| entry.score.into());
            if engine.to_move(&next) == side { score } else { -score }
        };
        let is_stored = !engine.in_opening(&position) && line.len() + 1 < length.into();
        let best = match search.recall(&position, &key).filter(|entry| entry.bound != Bound::AtMost) {
            Some(entry) => moves.get(entry.best as usize).copied(),
            None if is_stored && moves.len() > 1 => None,
            None => moves.iter().copied().max_by_key(looks),
        };
        let Some(best) = best else { break };
        line.push(best);
        position = engine.play(&position, best);
        moves.clear();
    }
    line.into_iter().map(|chosen| engine.move_name(chosen)).collect()
}
