//! The value that tables give each move, and whether it stands in a game with this history.
//!
//! Tables know nothing of repetition. A winner who always shortens the distance meets no position
//! twice, so only a position that is already one visit from ending the game can spoil a win.

use std::collections::HashMap;

use guti_core::Side;
use guti_core::engine::{Engine, Job, Key};

use crate::tables::{Tables, Value, key_in_tables};

/// The positions to follow in looking for a way round repetition, before a win is left unproven.
const MOST_FOLLOWED: usize = 20_000;
/// The longest such way, in moves. It also bounds the recursion.
const LONGEST_WAY: u32 = 400;

/// A move that the tables have a value for.
pub struct Known {
    pub value: Value,
    /// Whether repetition cannot change it.
    pub is_sure: bool,
    pub begins_stage: bool,
    /// For a draw, the opponent's replies that lose.
    pub traps: u32,
}

/// Gives every legal move by its name, with what is known of it.
pub struct LookUp<'a>(pub &'a dyn Tables);

impl Job for LookUp<'_> {
    type Output = HashMap<String, Option<Known>>;

    fn run<E: Engine>(self, engine: &E, earlier: &[E::Position], now: &E::Position) -> Self::Output {
        let mut history = History::new(engine, self.0, earlier, now);
        let mut legal = Vec::new();
        engine.moves(now, &mut legal);
        let know = |made| (engine.move_name(made), history.know(now, &engine.play(now, made)));
        legal.into_iter().map(know).collect()
    }
}

struct History<'a, E: Engine> {
    engine: &'a E,
    tables: &'a dyn Tables,
    stage: u32,
    /// The positions of this stage that would end the game if they came up again.
    last_visits: HashMap<Key, LastVisit>,
    /// Positions followed so far, and whether the win stands there.
    followed: HashMap<Key, bool>,
}

struct LastVisit {
    /// Who would win by the repetition.
    winner: Option<Side>,
    in_tables: Option<Value>,
}

impl<'a, E: Engine> History<'a, E> {
    fn new(engine: &'a E, tables: &'a dyn Tables, earlier: &[E::Position], now: &E::Position) -> Self {
        let (stage, mut visits, mut last_visits) = (engine.stage(now), HashMap::new(), HashMap::new());
        for position in earlier.iter().chain([now]).rev().take_while(|each| engine.stage(each) == stage) {
            let key = engine.key(position);
            let times = visits.entry(key).and_modify(|times| *times += 1).or_insert(1);
            if engine.repetition_limit() == Some(*times + 1) && !engine.is_exempt(*position) {
                let winner = engine.repetition_outcome(position).winner;
                last_visits.insert(key, LastVisit { winner, in_tables: tables.value(&key) });
            }
        }
        History { engine, tables, stage, last_visits, followed: HashMap::new() }
    }

    fn value(&self, position: &E::Position) -> Option<Value> {
        self.tables.value(&key_in_tables(self.engine, position)?)
    }

    fn next(&self, position: &E::Position) -> impl Iterator<Item = E::Position> + use<'a, E> {
        let (engine, position, mut legal) = (self.engine, *position, Vec::new());
        engine.moves(&position, &mut legal);
        legal.into_iter().map(move |made| engine.play(&position, made))
    }

    fn know(&mut self, now: &E::Position, next: &E::Position) -> Option<Known> {
        let (mover, begins_stage) = (self.engine.to_move(now), self.engine.stage(next) != self.stage);
        if let Some(visit) = self.last_visits.get(&self.engine.key(next)) {
            let value = visit.winner.map_or(Value::DRAW, |winner| Value::outright(winner, 0));
            return Some(Known { value: value.of_move(mover, true), is_sure: true, begins_stage, traps: 0 });
        }
        let value = self.value(next)?;
        let (is_sure, traps) = match value.winner {
            Some(winner) => (self.stands(next, value, winner, 0), 0),
            None => {
                let only_draws = self.last_visits.values().all(|visit| visit.winner.is_none());
                (begins_stage || only_draws, self.traps(next, mover))
            }
        };
        // A loser's capture ends the stage but not the game: the resistance goes on in the next.
        let value = value.of_move(mover, begins_stage && value.winner == Some(mover));
        Some(Known { value, is_sure, begins_stage, traps })
    }

    /// Whether the winner can keep shortening the distance from here, and never be stopped by repetition.
    fn stands(&mut self, position: &E::Position, value: Value, winner: Side, moves: u32) -> bool {
        let (key, merit) = (self.engine.key(position), value.merit(winner));
        if let Some(visit) = self.last_visits.get(&key) {
            return visit.winner == Some(winner);
        }
        let is_ahead = |visit: &LastVisit| visit.in_tables.is_some_and(|value| value.merit(winner) >= merit);
        if self.engine.stage(position) != self.stage || !self.last_visits.values().any(is_ahead) {
            return true;
        }
        if let Some(&stands) = self.followed.get(&key) {
            return stands;
        }
        if self.followed.len() >= MOST_FOLLOWED || moves >= LONGEST_WAY {
            return false;
        }
        let (mover, mut all) = (self.engine.to_move(position), self.next(position).peekable());
        let is_choice = mover == winner && all.peek().is_some();
        let leads_on = |next: E::Position| {
            let begins_stage = self.engine.stage(&next) != self.stage;
            let keeps_pace = |value: &Value| value.of_move(mover, begins_stage).merit(winner) >= merit;
            self.value(&next)
                .filter(keeps_pace)
                .is_some_and(|value| self.stands(&next, value, winner, moves + 1))
        };
        let stands = if is_choice { all.any(leads_on) } else { all.all(leads_on) };
        self.followed.insert(key, stands);
        stands
    }

    /// The ways in which the opponent can lose a drawn position, once `setter` has finished moving.
    fn traps(&self, position: &E::Position, setter: Side) -> u32 {
        let winner = |next: &E::Position| self.tables.winner(&key_in_tables(self.engine, next)?);
        if self.engine.to_move(position) != setter {
            let loses = |next: &E::Position| {
                winner(next) == Some(Some(setter)) && !self.last_visits.contains_key(&self.engine.key(next))
            };
            return self.next(position).filter(loses).count() as u32;
        }
        // One extra move is looked through; a run of them could branch without end.
        let hands_over =
            |next: &E::Position| self.engine.to_move(next) != setter && winner(next) == Some(None);
        self.next(position).filter(hands_over).map(|next| self.traps(&next, setter)).max().unwrap_or(0)
    }
}
