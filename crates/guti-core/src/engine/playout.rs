//! Whole games of uniformly random moves.

use std::ops::Range;

use super::family::Family;
use super::tally::{Flown, RandomGames, Tally};
use super::tier::{Tier, on_cpu};
use crate::base::{Key, Outcome, Random, Sightings};

/// This many games at most are played side by side in one go, which bounds the list of the unsure ones.
const AT_A_TIME: u64 = 1 << 16;

/// Random games that all begin at one position.
pub struct Playouts<'a, F: Family> {
    pub engine: &'a F,
    pub from: F::Position,
    /// The line that led to `from`, without it.
    pub earlier: &'a [F::Position],
    pub move_limit: u32,
}

impl<F: Family> Playouts<'_, F> {
    pub fn run(&self, seed: u64, mut games: Range<u64>) -> Tally {
        let (&Playouts { engine, from, earlier, move_limit }, mut all) = (self, Tally::default());
        loop {
            let end = games.end.min(games.start.saturating_add(AT_A_TIME));
            let wanted = RandomGames { from, earlier, move_limit, seed, numbers: games.start..end };
            let Some(Flown { tally, unsure }) = engine.fly(wanted) else { break };
            all += tally;
            all += self.one_by_one(seed, &mut unsure.into_iter());
            games.start = end;
        }
        all += self.one_by_one(seed, &mut games);
        all
    }

    pub fn one_by_one(&self, seed: u64, games: &mut dyn Iterator<Item = u64>) -> Tally {
        let variant = self.engine.variant();
        match self.engine.repetition_limit() {
            None => on_cpu!(variant, |cpu| self.play::<false>(cpu, seed, games, 0)),
            Some(limit) => on_cpu!(variant, |cpu| self.play::<true>(cpu, seed, games, limit)),
        }
    }

    /// Leaves in `sightings` only the line that led to the games' first position.
    #[inline(always)]
    pub fn remember(&self, sightings: &mut Sightings) {
        sightings.clear();
        for position in self.earlier {
            sightings.push(self.engine.key(position));
        }
    }

    #[inline(always)]
    fn play<const REPETITION: bool>(
        &self,
        cpu: impl Tier,
        seed: u64,
        games: &mut dyn Iterator<Item = u64>,
        limit: u32,
    ) -> Tally {
        let (engine, mut tally, mut sightings) = (self.engine, Tally::default(), Sightings::default());
        let mut digested = Digested::default();
        for game in games {
            let (mut position, mut random, mut moves) = (self.from, Random::new(seed, game), 0);
            if REPETITION && engine.digest(&position).is_some() {
                digested.begin(engine, self.earlier, &mut sightings);
            } else if REPETITION {
                self.remember(&mut sightings);
            }
            let outcome = loop {
                if REPETITION
                    && match engine.digest(&position) {
                        None => sightings.push(engine.key_on(cpu, &position)) >= limit,
                        Some(digest) => digested.push(engine, &position, digest, &mut sightings, limit),
                    }
                    && !engine.is_exempt(position)
                {
                    break Some(engine.repetition_outcome(&{ position }));
                }
                // At the limit the step only finds out whether the game has just ended.
                let outcome = engine.step_at_random(cpu, &mut position, &mut random);
                if outcome.is_some() || moves == self.move_limit {
                    break outcome;
                }
                moves += 1;
            };
            tally.add_game(moves, outcome);
        }
        tally
    }
}

/// A line of play that is counted by [`Family::digest`]. Keys are made only to confirm a repetition.
struct Digested<F: Family>(Vec<F::Position>);

impl<F: Family> Default for Digested<F> {
    fn default() -> Self {
        Digested(Vec::new())
    }
}

impl<F: Family> Digested<F> {
    /// A longer line is dropped once it can no longer recur, so that it stays in the processor's cache.
    const SHORT: usize = 96;

    fn begin(&mut self, engine: &F, earlier: &[F::Position], sightings: &mut Sightings) {
        self.0.clear();
        self.0.extend(earlier);
        sightings.clear();
        for digest in earlier.iter().filter_map(|position| engine.digest(position)) {
            sightings.push(digest);
        }
    }

    /// Adds a position, and says whether the line now has it `limit` times.
    #[inline(always)]
    fn push(
        &mut self,
        engine: &F,
        position: &F::Position,
        digest: Key,
        sightings: &mut Sightings,
        limit: u32,
    ) -> bool {
        if self.0.len() >= Self::SHORT
            && self.0.last().is_some_and(|last| engine.stage(position) < engine.stage(last))
        {
            self.begin(engine, &[], sightings);
        }
        self.0.push(*position);
        sightings.push(digest) >= limit && self.times(engine, position) >= limit as usize
    }

    #[cold]
    fn times(&self, engine: &F, position: &F::Position) -> usize {
        let (digest, key) = (engine.digest(position), engine.key(position));
        self.0.iter().filter(|each| engine.digest(each) == digest && engine.key(each) == key).count()
    }
}

pub fn roll_out<F: Family>(
    engine: &F,
    mut position: F::Position,
    random: &mut Random,
    move_limit: u32,
) -> (Option<Outcome>, u32) {
    on_cpu!(engine.variant(), |cpu| {
        for moves in 0..move_limit {
            if let Some(outcome) = engine.step_at_random(cpu, &mut position, random) {
                return (Some(outcome), moves);
            }
        }
        (None, move_limit)
    })
}
