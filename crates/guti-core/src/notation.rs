//! What the front ends need of notation, so that none of them parses or writes it.

use indexmap::IndexMap;

pub use crate::base::{Contents, Setup};
use crate::engine::family::Family;
use crate::game::{AnyEngine, Game, on_engine};
use crate::players_notation::PlayersNotation;
pub use crate::players_notation::split_letters;
pub use crate::sowing::{ANTICLOCKWISE, CLOCKWISE};
use crate::state::State;

const HOP: char = 'x';
/// What may stand between the parts of a move.
const JOINS: [char; 3] = ['-', HOP, 'X'];

impl State {
    /// The last move in a players' notation, or else in Guti's own.
    #[doc(hidden)]
    pub fn last_move_in(&self, notation: Option<PlayersNotation>) -> Option<String> {
        match notation.and_then(|notation| self.game().grid_for(notation)) {
            Some(grid) => self.last_played().map(|played| grid.write_move(&played)),
            None => self.last_move(),
        }
    }

    /// The position in the form that goes with a players' notation. Where that cannot hold it, it is in Guti's own.
    #[doc(hidden)]
    pub fn position_in(&self, notation: Option<PlayersNotation>) -> String {
        let (game, setup) = (self.game(), self.setup());
        let holds_it = |text: &String| {
            let read =
                game.start_from(text).map(|read| Setup { moves_played: setup.moves_played, ..read.setup() });
            read.is_ok_and(|read| read == setup)
        };
        let theirs = notation
            .and_then(|notation| game.grid_for(notation))
            .map(|grid| grid.write_position(&setup, &game.start().setup()));
        theirs.filter(holds_it).unwrap_or_else(|| self.position())
    }
}

impl Game {
    /// The notation of a setup. [`start_from`](Self::start_from) says whether it is possible.
    #[doc(hidden)]
    pub fn write_setup(&self, setup: &Setup) -> String {
        on_engine!(&self.engine, |engine| engine.write_setup(setup))
    }

    /// Whether a notation can name this board's holes or points.
    #[doc(hidden)]
    pub fn fits(&self, notation: PlayersNotation) -> bool {
        self.grid_for(notation).is_some()
    }

    /// What the game's players call a hole or a point, and what a sentence must say for it.
    #[doc(hidden)]
    pub fn players_label(&self, site: &str) -> Option<[String; 2]> {
        let notation = self.players_notation()?;
        let label = self.grid_for(notation)?.label(site)?;
        let noun = match notation {
            PlayersNotation::Numbers | PlayersNotation::Letters => "hole ",
            PlayersNotation::FromTo | PlayersNotation::Points => "",
        };
        Some([label.clone(), format!("{noun}{label}")])
    }

    /// As [`split_moves`], and it also parts the players' letters where they are run together.
    #[doc(hidden)]
    pub fn split_moves(&self, text: &str) -> Vec<String> {
        match self.players_notation() {
            Some(PlayersNotation::Letters) => {
                split_moves(text).iter().flat_map(|word| split_letters(word)).map(str::to_owned).collect()
            }
            _ => split_moves(text),
        }
    }
}

/// The moves in some typed text. A move may have spaces round its `-` or `x`.
pub fn split_moves(text: &str) -> Vec<String> {
    let mut moves: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match moves.last_mut() {
            Some(last) if last.ends_with(JOINS) || word.starts_with(JOINS) => last.push_str(word),
            _ => moves.push(word.to_owned()),
        }
    }
    moves
}

/// The path of a move, or of the beginning of one, typed in notation or with spaces between its points.
pub fn typed_path(text: &str) -> Vec<String> {
    let parts = text.split(JOINS).flat_map(|part| part.split([' ', '\t']));
    parts.filter(|part| !part.is_empty()).map(str::to_lowercase).collect()
}

/// The hole that a sowing move names. A word such as `pass` names none.
pub fn hole_of(name: &str) -> Option<&str> {
    name.split('-').next().filter(|hole| hole.ends_with(|last: char| last.is_ascii_digit()))
}

/// Whether a move is one that is only ever played for want of any other.
pub fn is_forced(name: &str) -> bool {
    matches!(name, "pass" | "deal")
}

/// A chain as far as its first `hops` hops. Any other kind of move stays whole.
pub fn first_hops(name: &str, hops: usize) -> &str {
    name.match_indices(HOP).nth(hops).map_or(name, |(end, _)| &name[..end])
}

/// A legal move that stands for all the chains that begin with it.
pub struct Branch<'a> {
    pub name: &'a str,
    /// How many longer chains begin with it.
    pub longer: usize,
    /// Whether it is the chain that stops where the path does.
    pub ends_at_path: bool,
}

/// The moves that begin with the points of `path` and go at most one hop further. A chain may stop anywhere, so
/// every one of them is legal.
pub fn branches<'a>(legal: &'a [String], path: &[String]) -> Vec<Branch<'a>> {
    let follows_path = |name: &&String| {
        let mut points = name.split(JOINS);
        path.iter().all(|picked| points.next().is_some_and(|point| point.eq_ignore_ascii_case(picked)))
    };
    let (mut longer_by_name, mut all) = (IndexMap::new(), 0);
    for name in legal.iter().filter(follows_path) {
        let branch = first_hops(name, path.len().max(1));
        *longer_by_name.entry(branch).or_insert(0) += usize::from(branch != name);
        all += 1;
    }
    let branch = |(name, longer): (&'a str, usize)| {
        let ends_at_path = path.len() > 1 && name.split(HOP).count() == path.len();
        // The chain that stops at the end of the path is the beginning of all the others.
        Branch { name, longer: if ends_at_path { all - 1 } else { longer }, ends_at_path }
    };
    longer_by_name.into_iter().map(branch).collect()
}
