//! A game's history, in one family's own types.

use std::ops::Range;
use std::sync::Arc;

use crate::base::{Error, Outcome, Random, Sightings};
use crate::engine::bans::{is_banned, legal_moves};
use crate::engine::family::Family;
use crate::engine::playout::Playouts;
use crate::engine::tally::Tally;
use crate::hunt::Hunt;
use crate::sowing::{Sowing, Wide};

/// The positions and moves of a game so far, in one family's types.
pub struct Line<F: Family> {
    pub engine: Arc<F>,
    pub earlier: Vec<F::Position>,
    pub now: F::Position,
    pub moves: Vec<F::Move>,
    sightings: Sightings,
    pub outcome: Option<Outcome>,
}

impl<F: Family> Line<F> {
    pub fn new(engine: &Arc<F>, start: F::Position) -> Self {
        let (mut sightings, outcome) = (Sightings::default(), engine.outcome_at_start(&start));
        sightings.push(engine.key(&start));
        Line {
            engine: engine.clone(),
            earlier: Vec::new(),
            now: start,
            moves: Vec::new(),
            sightings,
            outcome,
        }
    }

    /// A game whose later moves, and the positions after them, are known already.
    pub fn through(engine: &Arc<F>, start: F::Position, later: &[(F::Move, F::Position)]) -> Self {
        let mut line = Line::new(engine, start);
        for (index, &(made, position)) in later.iter().enumerate() {
            line.earlier.push(std::mem::replace(&mut line.now, position));
            line.moves.push(made);
            match index + 1 == later.len() {
                true => line.arrive(),
                false => _ = line.sightings.push(engine.key(&position)),
            }
        }
        line
    }

    fn arrive(&mut self) {
        let times = self.sightings.push(self.engine.key(&self.now));
        self.outcome = match self.engine.ends_by_repetition(&self.now, times) {
            true => Some(self.engine.repetition_outcome(&self.now)),
            false => legal_moves(&*self.engine, &self.now, &self.sightings, &mut Vec::new()),
        };
    }

    pub fn legal_moves(&self) -> Vec<String> {
        let mut moves = Vec::new();
        legal_moves(&*self.engine, &self.now, &self.sightings, &mut moves);
        moves.into_iter().map(|legal| self.engine.move_name(legal)).collect()
    }

    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        let chosen = self.engine.read_move(&self.now, text)?;
        if self.bans(chosen) {
            let why = format!("{} would repeat an earlier position", self.engine.move_name(chosen));
            let advice = format!("One legal move is `{}`.", self.legal_moves().swap_remove(0));
            return Err(Error::breaking("repetition", &why, &advice));
        }
        self.make(chosen);
        Ok(())
    }

    fn bans(&self, chosen: F::Move) -> bool {
        is_banned(&*self.engine, &self.now, chosen, &self.sightings)
    }

    fn make(&mut self, chosen: F::Move) {
        self.earlier.push(self.now);
        self.moves.push(chosen);
        self.now = self.engine.play(&self.now, chosen);
        self.arrive();
    }

    pub fn play_at_random(&mut self, random: &mut Random, move_limit: u32) {
        while self.outcome.is_none() && self.moves.len() < move_limit as usize {
            let chosen = self.engine.draw(&self.now, random);
            if !self.bans(chosen) {
                self.make(chosen);
            }
        }
    }

    /// One of the random games from here, played move by move. [`Playouts`] are quicker, but know of no bans.
    pub fn played_out(&self, seed: u64, game: u64, move_limit: u32) -> Self {
        let mut line = self.clone();
        line.play_at_random(&mut Random::new(seed, game), move_limit.saturating_add(self.moves.len() as u32));
        line
    }

    pub fn play_out(&self, seed: u64, games: Range<u64>, move_limit: u32) -> Tally {
        if !self.engine.bans_repetition() {
            return self.playouts(move_limit).run(seed, games);
        }
        let mut tally = Tally::default();
        for line in games.map(|game| self.played_out(seed, game, move_limit)) {
            tally.add_game((line.moves.len() - self.moves.len()) as u32, line.outcome);
        }
        tally
    }

    pub fn playouts(&self, move_limit: u32) -> Playouts<'_, F> {
        Playouts { engine: &*self.engine, from: self.now, earlier: &self.earlier, move_limit }
    }

    pub fn undo(&mut self) -> bool {
        let Some(before) = self.earlier.pop() else { return false };
        self.moves.pop();
        self.sightings.pop();
        (self.now, self.outcome) = (before, None);
        true
    }

    /// The position as people see it: once the game is over, with the leftovers shared out.
    /// `counted` is the outcome of a count that the players have agreed on.
    pub fn shown(&self, counted: Option<Outcome>) -> F::Position {
        self.outcome.or(counted).map_or(self.now, |outcome| self.engine.settle(&self.now, outcome))
    }
}

impl<F: Family> Clone for Line<F> {
    fn clone(&self) -> Self {
        Line {
            engine: self.engine.clone(),
            earlier: self.earlier.clone(),
            moves: self.moves.clone(),
            sightings: self.sightings.clone(),
            ..*self
        }
    }
}

#[derive(Clone)]
pub enum AnyLine {
    Sowing(Line<Sowing>),
    Wide(Box<Line<Wide>>),
    Hunt(Line<Hunt>),
}

impl From<Line<Sowing>> for AnyLine {
    fn from(line: Line<Sowing>) -> AnyLine {
        AnyLine::Sowing(line)
    }
}

impl From<Line<Wide>> for AnyLine {
    fn from(line: Line<Wide>) -> AnyLine {
        AnyLine::Wide(Box::new(line))
    }
}

impl From<Line<Hunt>> for AnyLine {
    fn from(line: Line<Hunt>) -> AnyLine {
        AnyLine::Hunt(line)
    }
}

impl Line<Sowing> {
    /// The same game, played by the wide engine.
    pub fn widened(&self) -> Line<Wide> {
        let engine = &self.engine;
        let mut line = Line::new(&engine.wide, engine.widen(self.earlier.first().unwrap_or(&self.now)));
        self.moves.iter().for_each(|&played| line.make(engine.widen_move(played)));
        line
    }
}

macro_rules! on_line {
    ($any:expr, |$line:ident| $body:expr) => {
        match $any {
            AnyLine::Sowing($line) => $body,
            AnyLine::Wide($line) => $body,
            AnyLine::Hunt($line) => $body,
        }
    };
}
pub(crate) use on_line;
