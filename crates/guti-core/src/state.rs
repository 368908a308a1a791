//! One game in progress: its history, and moves as text.

use std::ops::Range;

use crate::base::words::{capitalised, quoted};
use crate::base::{Agreement, Board, Error, ErrorKind, Event, Outcome, Random, Reason, Remark, Setup, Side};
use crate::engine::family::Family;
use crate::engine::perft::{Perft, PerftByMove};
use crate::engine::tally::Tally;
use crate::engine::{Engine, Job};
use crate::game::{AnyEngine, Game, on_engine};
use crate::line::{AnyLine, Line, on_line};
use crate::players_notation::{Played, PlayersNotation};

/// A game in progress, with its history.
#[derive(Clone)]
pub struct State {
    game: Game,
    pub(crate) line: AnyLine,
    stop: Option<Stop>,
}

/// An end that the players have brought about, and not the rules.
#[derive(Clone, Copy)]
enum Stop {
    Resigned(Side),
    Drawn,
    Counted(Outcome),
}

impl Game {
    /// A new game from the usual start.
    pub fn start(&self) -> State {
        let line = on_engine!(&self.engine, |engine| Line::new(engine, engine.start()).into());
        State::new(self.clone(), line)
    }

    /// A new game from a position in notation, or as Aalina, PlayStrategy or Bagh-chal's programs write it.
    pub fn start_from(&self, position: &str) -> Result<State, Error> {
        let line =
            on_engine!(&self.engine, |engine| Line::new(engine, self.read_position(&**engine, position)?)
                .into());
        Ok(State::new(self.clone(), line))
    }
}

impl State {
    pub(crate) fn new(game: Game, line: AnyLine) -> State {
        State { game, line, stop: None }
    }

    /// The game being played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The position in notation. Once the game is over, leftovers that count are in the captures.
    pub fn position(&self) -> String {
        on_line!(&self.line, |line| line.engine.position_name(&line.shown(self.counted())))
    }

    /// The position from which this game began.
    pub fn first_position(&self) -> String {
        on_line!(&self.line, |line| line.engine.position_name(line.earlier.first().unwrap_or(&line.now)))
    }

    /// The position laid out for drawing.
    pub fn board(&self) -> Board {
        on_line!(&self.line, |line| line.engine.board(&line.shown(self.counted())))
    }

    /// Whose move it is, or would be if the game were not over.
    pub fn to_move(&self) -> Side {
        on_line!(&self.line, |line| line.engine.to_move(&line.now))
    }

    /// The moves played so far.
    pub fn moves(&self) -> Vec<String> {
        on_line!(&self.line, |line| line.moves.iter().map(|&played| line.engine.move_name(played)).collect())
    }

    /// The move that led here, if any.
    pub fn last_move(&self) -> Option<String> {
        on_line!(&self.line, |line| line.moves.last().map(|&played| line.engine.move_name(played)))
    }

    /// How many moves have been played since the first position.
    pub fn move_count(&self) -> usize {
        on_line!(&self.line, |line| line.moves.len())
    }

    /// The legal moves. There are none exactly when the game is over.
    pub fn legal_moves(&self) -> Vec<String> {
        if self.outcome().is_some() { Vec::new() } else { on_line!(&self.line, |line| line.legal_moves()) }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.stop {
            Some(Stop::Resigned(side)) => Some(Outcome::win(!side, Reason::Resignation)),
            Some(Stop::Drawn) => Some(Outcome::draw(Reason::Agreement)),
            Some(Stop::Counted(outcome)) => Some(outcome),
            None => on_line!(&self.line, |line| line.outcome),
        }
    }

    fn counted(&self) -> Option<Outcome> {
        if let Some(Stop::Counted(outcome)) = self.stop { Some(outcome) } else { None }
    }

    /// What [`position`](Self::position) is written from.
    #[doc(hidden)]
    pub fn setup(&self) -> Setup {
        on_line!(&self.line, |line| line.engine.setup(&line.shown(self.counted())))
    }

    /// Plays a move, given in any letter case, or in the [notation of the game's players](Game::players_notation).
    /// An illegal move changes nothing.
    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        self.play_in(self.game.players_notation(), text)
    }

    /// As [`play`](Self::play), with another notation besides Guti's own.
    #[doc(hidden)]
    pub fn play_in(&mut self, notation: Option<PlayersNotation>, text: &str) -> Result<(), Error> {
        if self.outcome().is_some() {
            let end: Vec<String> = self.explain_end().into_iter().map(|remark| remark.text).collect();
            let message = format!("{} comes after the end of the game. {}", quoted(text), end.join(" "));
            return Err(Error::new(ErrorKind::Move, message));
        }
        let text: String = text.split_whitespace().collect();
        let grid = notation.and_then(|notation| self.game.grid_for(notation));
        let Some(written) = grid.and_then(|grid| grid.read_move(&text, self.to_move())).transpose()? else {
            return on_line!(&mut self.line, |line| line.play(&text.to_lowercase()));
        };
        on_line!(&mut self.line, |line| line.play(&written.name))?;
        self.last_played()
            .map_or(Ok(()), |played| written.check(&text, &played))
            .inspect_err(|_| _ = self.undo())
    }

    /// What the players' notations tell of the last move.
    pub(crate) fn last_played(&self) -> Option<Played> {
        on_line!(&self.line, |line| {
            let (engine, before, &played) = (&line.engine, line.earlier.last()?, line.moves.last()?);
            let mover = engine.to_move(before);
            let captures = |position| engine.setup(position).off_board[mover.index()];
            Some(Played {
                name: engine.move_name(played),
                mover,
                events: engine.events(before, played),
                before: engine.setup(before),
                totals: [before, &line.now, &line.shown(None)].map(captures),
            })
        })
    }

    /// Puts a move into notation that was given as its points alone, such as `c5 c3`. An illegal one
    /// becomes the move that it most resembles, so that [`play`](Self::play) refuses it aptly.
    pub fn in_notation(&self, typed: &str) -> String {
        match self.board() {
            Board::Hunt(board) => {
                crate::hunt::in_notation(&typed.to_lowercase(), &self.legal_moves(), &board)
            }
            Board::Sowing(_) => typed.to_owned(),
        }
    }

    /// Ends the game as a loss for `side`, unless it is already over.
    pub fn resign(&mut self, side: Side) {
        if self.outcome().is_none() {
            self.stop = Some(Stop::Resigned(side));
        }
    }

    /// The side that ended the game by resigning, if one did.
    pub fn resigned(&self) -> Option<Side> {
        if let Some(Stop::Resigned(side)) = self.stop { Some(side) } else { None }
    }

    fn stop_for(&self, agreement: Agreement) -> Option<Stop> {
        match agreement {
            _ if self.outcome().is_some() => None,
            Agreement::Draw => Some(Stop::Drawn),
            Agreement::Count => {
                on_line!(&self.line, |line| line.engine.count_by_agreement(&line.now)).map(Stop::Counted)
            }
        }
    }

    /// The ways in which the players could now agree to end the game.
    pub fn agreements(&self) -> Vec<Agreement> {
        Agreement::ALL.iter().copied().filter(|&each| self.stop_for(each).is_some()).collect()
    }

    /// Ends the game by agreement. Only a game of one round that is won by counting can end with a count.
    pub fn agree(&mut self, agreement: Agreement) -> Result<(), Error> {
        let problem = match self.outcome() {
            Some(_) => "the game is already over, so there is nothing to agree on.",
            None => "this game cannot end with a count. The players can agree on a draw.",
        };
        self.stop = Some(self.stop_for(agreement).ok_or_else(|| Error::new(ErrorKind::Move, problem))?);
        Ok(())
    }

    /// How the players agreed to end the game, if they did.
    pub fn agreed(&self) -> Option<Agreement> {
        match self.stop? {
            Stop::Resigned(_) => None,
            Stop::Drawn => Some(Agreement::Draw),
            Stop::Counted(_) => Some(Agreement::Count),
        }
    }

    /// Takes back a resignation or an agreement. Returns false if there is none.
    #[doc(hidden)]
    pub fn resume(&mut self) -> bool {
        self.stop.take().is_some()
    }

    /// The game after each number of its moves in turn, from none to all.
    #[doc(hidden)]
    pub fn retrace<E>(&self, mut visit: impl FnMut(&State) -> Result<(), E>) -> Result<(), E> {
        let mut state = self.clone();
        while state.undo() {}
        for played in self.moves() {
            visit(&state)?;
            state.play(&played).expect("it was legal when it was first played");
        }
        visit(self)
    }

    /// Takes back a resignation or an agreement, or else the last move. Returns false if there is nothing to take back.
    pub fn undo(&mut self) -> bool {
        self.resume() || on_line!(&mut self.line, |line| line.undo())
    }

    /// What the last move did.
    pub fn explain_last_move(&self) -> Vec<Remark> {
        on_line!(&self.line, |line| match (line.earlier.last(), line.moves.last()) {
            (Some(before), Some(&played)) => line.engine.narrate(before, played),
            _ => Vec::new(),
        })
    }

    /// The steps of the last move, in order. A pass has none.
    pub fn last_events(&self) -> Vec<Event> {
        on_line!(&self.line, |line| match (line.earlier.last(), line.moves.last()) {
            (Some(before), Some(&played)) => line.engine.events(before, played),
            _ => Vec::new(),
        })
    }

    /// Why the game ended and who won; nothing while it goes on.
    pub fn explain_end(&self) -> Vec<Remark> {
        if let Some(side) = self.resigned() {
            let [loser, winner] = [side, !side].map(|side| self.game.side_name(side));
            let text = format!("{} resigned: a win for {winner}.", capitalised(&loser));
            return vec![Remark { text, rule: None }];
        }
        if self.agreed() == Some(Agreement::Draw) {
            return vec![Remark { text: "The players have agreed on a draw.".to_owned(), rule: None }];
        }
        on_line!(&self.line, |line| self.outcome().map(|outcome| line.engine.explain_end(&line.now, outcome)))
            .unwrap_or_default()
    }

    /// Runs a job on this game's engine, from the current position. A resignation or an agreement is ignored.
    pub fn run<J: Job>(&self, job: J) -> J::Output {
        on_line!(&self.line, |line| job.run(&*line.engine, &line.earlier, &line.now))
    }

    /// The number of move sequences of exactly `depth` moves from here.
    pub fn perft(&self, depth: u8) -> u64 {
        self.run(Perft(depth))
    }

    /// [`perft`](Self::perft) after each of the legal moves whose places `next` gives, until it gives one past the last.
    #[doc(hidden)]
    pub fn perft_by_move(&self, depth: u8, next: &dyn Fn() -> usize) -> Vec<(usize, u64)> {
        if self.outcome().is_some() { Vec::new() } else { self.run(PerftByMove { depth, next }) }
    }

    /// Plays on from here with uniformly random moves, once for each number in `games`, and gives
    /// up on a game after `move_limit` moves. A game depends only on the seed and its number.
    pub fn play_out(&self, seed: u64, games: Range<u64>, move_limit: u32) -> Tally {
        on_line!(&self.line, |line| line.play_out(seed, games, move_limit))
    }

    /// Plays as [`play_out`](Self::play_out) does with this stream, until the game has `move_limit` moves.
    #[doc(hidden)]
    pub fn play_at_random(&mut self, random: &mut Random, move_limit: u32) {
        on_line!(&mut self.line, |line| line.play_at_random(random, move_limit))
    }
}

impl std::fmt::Debug for State {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "State({:?}, {})", self.game, self.position())
    }
}
