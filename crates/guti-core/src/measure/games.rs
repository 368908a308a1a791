//! Measures a game that has been played, or random games as they are played.

use std::ops::Range;

use super::observed::{Measure, Observed};
use crate::base::{Random, Sightings};
use crate::engine::legal_moves;
use crate::engine::playout::Playouts;
use crate::engine::tier::on_cpu;
use crate::line::Line;

impl<F: Measure> Line<F> {
    /// Measures the moves after the first `skipped`.
    pub(super) fn observe(&self, skipped: usize) -> Observed {
        let (engine, mut seen, mut legal) = (&*self.engine, Observed::BLANK, Vec::new());
        let mut sightings = Sightings::default();
        self.earlier[..skipped].iter().for_each(|position| _ = sightings.push(engine.key(position)));
        for (position, &chosen) in self.earlier.iter().zip(&self.moves).skip(skipped) {
            sightings.push(engine.key(position));
            legal.clear();
            legal_moves(engine, position, &sightings, &mut legal);
            seen.choices += legal.len() as u64;
            engine.count_move(position, chosen, &mut seen);
            seen.arrive(engine.key(&engine.play(position, chosen)).spread());
        }
        seen.end(engine, &self.now, self.outcome);
        seen
    }
}

impl<F: Measure> Playouts<'_, F> {
    /// Plays the games that [`run`](Self::run) would, and shows each to `see`.
    pub(super) fn observe(&self, seed: u64, games: Range<u64>, see: &mut dyn FnMut(&Observed)) {
        let (engine, mut seen, mut sightings) = (self.engine, Observed::BLANK, Sightings::default());
        let limit = engine.repetition_limit();
        on_cpu!(engine.variant(), |cpu| for game in games {
            let (mut position, mut random) = (self.from, Random::new(seed, game));
            seen.clear(engine.slots());
            self.remember(&mut sightings);
            let outcome = loop {
                if limit.is_some_and(|limit| sightings.push(engine.key_on(cpu, &position)) >= limit)
                    && !engine.is_exempt(position)
                {
                    break Some(engine.repetition_outcome(&{ position }));
                }
                if seen.moves == u64::from(self.move_limit) {
                    break engine.moves(&{ position }, &mut Vec::new());
                }
                if let Some(outcome) = engine.step_counting(cpu, &mut position, &mut random, &mut seen) {
                    break Some(outcome);
                }
                seen.arrive(engine.key_on(cpu, &position).spread());
            };
            seen.end(engine, &{ position }, outcome);
            see(&seen);
        })
    }
}
