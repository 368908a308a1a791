//! "Win in N" positions. `examples/find_puzzles.rs` finds them, and a test proves each.

use guti_core::words::suggest;
use guti_search::forced_wins;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Error;
use crate::games::{Choice, Games};

/// A link names a puzzle by its place among its game's lines, so lines are only ever added at the end.
const PUZZLES: &str = include_str!("puzzles.tsv");
/// Far more than any solution has.
const MOST_MOVES: usize = 20;

/// A position under a game's default answers, in which only one move wins in time.
#[derive(Serialize, ToSchema)]
pub struct Puzzle {
    game: &'static str,
    /// From 1 in each game.
    number: usize,
    /// The side to move can force a win in this many moves of its own, and in no fewer.
    win_in: u32,
    /// In notation.
    start: &'static str,
}

#[derive(Serialize, ToSchema)]
pub struct Puzzles {
    puzzles: Vec<Puzzle>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    game: String,
    number: usize,
    /// Both sides' moves so far.
    #[serde(default)]
    moves: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Judgement {
    /// Whether the solver has won in time, or still can whatever the defence.
    on_track: bool,
    /// The quickest win if the solver is to move, and otherwise the longest defence. Null once the game is over or
    /// the solver has gone wrong.
    next: Option<String>,
    /// The moves that the solver still has.
    left: u32,
}

pub fn all() -> Puzzles {
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for line in PUZZLES.lines() {
        let [game, win_in, start] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
        let number = 1 + puzzles.iter().filter(|earlier| earlier.game == game).count();
        puzzles.extend(win_in.parse().map(|win_in| Puzzle { game, number, win_in, start }));
    }
    Puzzles { puzzles }
}

/// The starts of a game's puzzles that take one move.
pub fn wins_at_once(game: &str) -> impl Iterator<Item = &'static str> {
    all()
        .puzzles
        .into_iter()
        .filter(move |puzzle| puzzle.game == game && puzzle.win_in == 1)
        .map(|puzzle| puzzle.start)
}

pub fn judge(games: &Games, Attempt { game, number, moves }: Attempt) -> Result<Judgement, Error> {
    let Puzzles { puzzles } = all();
    let Some(puzzle) = puzzles.iter().find(|puzzle| puzzle.game == game && puzzle.number == number) else {
        return Err(Error::new(match puzzles.iter().filter(|puzzle| puzzle.game == game).count() {
            0 => {
                let known = puzzles.iter().filter(|puzzle| puzzle.number == 1).map(|puzzle| puzzle.game);
                format!("this game has no puzzles. {}", suggest(&game, known))
            }
            last => format!("there is no puzzle {number}. Choose one from 1 to {last}."),
        }));
    };
    if moves.len() > MOST_MOVES {
        return Err(Error::new(format!("an attempt may have {MOST_MOVES} moves at most. Begin again.")));
    }
    let mut state = games.get(&Choice { game, ..Choice::default() })?.start_from(puzzle.start)?;
    let (solver, mut used) = (state.to_move(), 0);
    for played in &moves {
        used += u32::from(state.to_move() == solver);
        state.play(played)?;
    }
    let (left, is_in_time) = (puzzle.win_in.saturating_sub(used), used <= puzzle.win_in);
    if let Some(outcome) = state.outcome() {
        return Ok(Judgement { on_track: is_in_time && outcome.winner == Some(solver), next: None, left });
    }
    let lengths = forced_wins(&state, solver, left)
        .into_iter()
        .map(|(name, length)| (length.unwrap_or(u32::MAX), name));
    let best = if state.to_move() == solver { lengths.min() } else { lengths.max() };
    let next = best.filter(|best| is_in_time && best.0 <= left).map(|best| best.1);
    Ok(Judgement { on_track: next.is_some(), next, left })
}
