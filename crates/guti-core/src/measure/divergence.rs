//! Finds where other rules would first have changed a game.

use crate::base::Sightings;
use crate::engine::family::Family;
use crate::engine::{Engine, legal_moves};
use crate::line::Line;

impl<F: Family> Line<F> {
    /// The moves after which other rules, playing from `position`, first give other legal moves, another
    /// result, or another position for the next move played.
    pub(super) fn first_divergence(&self, other: &F, mut position: F::Position) -> Option<usize> {
        let (engine, mut sightings) = (&*self.engine, Sightings::default());
        let (mut ours, mut theirs, mut our_sightings) = (Vec::new(), Vec::new(), Sightings::default());
        // Where the boards are laid out differently, only names can be compared.
        let is_same = |here: &F::Position, there: &F::Position| {
            here == there || engine.position_name(here) == other.position_name(there)
        };
        for (played, here) in self.earlier.iter().chain([&self.now]).enumerate() {
            if !is_same(here, &position) {
                return Some(played.saturating_sub(1));
            }
            ours.clear();
            theirs.clear();
            let times = sightings.push(other.key(&position));
            our_sightings.push(engine.key(here));
            let their_end = match other.ends_by_repetition(&position, times) {
                true => Some(other.repetition_outcome(&position)),
                false => legal_moves(other, &position, &sightings, &mut theirs),
            };
            let our_end = self.outcome.filter(|_| played == self.moves.len());
            if our_end.is_some() || their_end.is_some() {
                return (our_end.map(|end| end.winner) != their_end.map(|end| end.winner)).then_some(played);
            }
            legal_moves(engine, here, &our_sightings, &mut ours);
            if ours != theirs && sorted_names(engine, &ours) != sorted_names(other, &theirs) {
                return Some(played);
            }
            let chosen = *self.moves.get(played)?;
            let is_chosen = |&each: &F::Move| other.move_name(each) == engine.move_name(chosen);
            let chosen = if ours == theirs { chosen } else { theirs.iter().copied().find(is_chosen)? };
            position = other.play(&position, chosen);
        }
        None
    }
}

fn sorted_names<E: Engine>(engine: &E, moves: &[E::Move]) -> Vec<String> {
    let mut names: Vec<String> = moves.iter().map(|&each| engine.move_name(each)).collect();
    names.sort_unstable();
    names
}
