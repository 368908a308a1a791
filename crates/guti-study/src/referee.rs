//! Plays a study's games.

use guti_core::{Random, State};
use guti_search::{Limits, Tables, analyse};

use crate::agent::Agent;
use crate::{Design, Stop};

/// Gives a legal move in each game, for the design's own agent with this index; `None` if it has failed.
pub type OwnAgents<'a> = &'a dyn Fn(usize, &[&State]) -> Option<Vec<String>>;

/// What all games under one set of answers share.
pub struct Referee<'a> {
    pub start: &'a State,
    pub design: &'a Design,
    pub tables: Option<&'a dyn Tables>,
    pub stop: Stop<'a>,
}

/// A game that is being played.
struct Playing {
    state: State,
    seats: [Agent; 2],
    random: Random,
    seed: u64,
    played: u32,
}

impl Referee<'_> {
    /// Plays the game with this number, between the built-in agents of the two sides. If it is stopped, the game is
    /// not the one that it would have been.
    pub fn play(&self, seats: [Agent; 2], number: u64) -> State {
        let mut game = self.begin(seats, number);
        self.play_on(&mut game);
        game.state
    }

    /// The same for any agents. The games keep in step, so that an own agent moves in many at once.
    pub fn play_all(
        &self,
        games: Vec<([Agent; 2], u64)>,
        own: OwnAgents<'_>,
    ) -> Option<Box<dyn Iterator<Item = State> + '_>> {
        if self.design.own_agents.is_empty() {
            // One at a time, since a thousand long games would fill much memory.
            return Some(Box::new(games.into_iter().map(|(seats, number)| self.play(seats, number))));
        }
        let mut games: Vec<Playing> =
            games.into_iter().map(|(seats, number)| self.begin(seats, number)).collect();
        loop {
            let awaited: Vec<Option<usize>> = games.iter_mut().map(|game| self.play_on(game)).collect();
            let Some(&agent) = awaited.iter().flatten().next() else {
                return Some(Box::new(games.into_iter().map(|game| game.state)));
            };
            let waiting = games.iter_mut().zip(awaited).filter(|(_, awaited)| *awaited == Some(agent));
            let waiting: Vec<&mut Playing> = waiting.map(|(game, _)| game).collect();
            let chosen = own(agent, &waiting.iter().map(|game| &game.state).collect::<Vec<_>>())?;
            for (game, chosen) in waiting.into_iter().zip(chosen) {
                game.state.play(&chosen).ok()?;
                game.played += 1;
            }
        }
    }

    fn begin(&self, seats: [Agent; 2], number: u64) -> Playing {
        let (random, seed) = (
            Random::new(self.design.seed, number),
            Random::new(!self.design.seed, number).below(u32::MAX).into(),
        );
        Playing { state: self.start.clone(), seats, random, seed, played: 0 }
    }

    /// Plays to the end, or until an own agent must move. It then gives that agent's index.
    fn play_on(&self, Playing { state, seats, random, seed, played }: &mut Playing) -> Option<usize> {
        while *played < self.design.move_limit && state.outcome().is_none() && !(self.stop)() {
            let (agent, is_early) = (seats[state.to_move().index()], *played < self.design.random_moves);
            let chosen = match is_early {
                true if agent.is_perfect() => self.any_sound_move(state, random),
                false if agent.own_index().is_some() => return agent.own_index(),
                false if agent != Agent::RANDOM => agent.choose(state, *seed, self.tables, self.stop),
                _ => None,
            };
            *played += 1;
            match chosen {
                Some(chosen) => state.play(&chosen).expect("agents choose legal moves"),
                None => state.play_at_random(random, *played),
            }
        }
        None
    }

    /// One of the moves that keep the position's value.
    fn any_sound_move(&self, state: &State, random: &mut Random) -> Option<String> {
        let mut moves = analyse(state, Limits::nodes(10_000).by_formula().tables(self.tables)).moves;
        let best = moves.first()?.proof.map(|proof| proof.winner);
        moves.retain(|each| each.proof.map(|proof| proof.winner) == best);
        Some(moves.swap_remove(random.below(moves.len() as u32) as usize).name)
    }
}
