//! What learning programs are offered, whatever the game's family.

use std::any::Any;
use std::sync::Arc;

use crate::base::{Error, Key, Outcome, Random, Side};
use crate::game::Game;
use crate::state::State;

/// Gives the winner of a position with best play, if it is known. The inner `None` is a draw.
pub type Oracle<'a> = &'a dyn Fn(&Key) -> Option<Option<Side>>;

/// One number of an observation: its name, and the most that it can be. The least is 0.
pub type Feature = (String, u32);

/// Where observations are written. Each slice has a row or an entry for each game.
pub struct Rows<'a> {
    pub observations: &'a mut [f32],
    pub masks: &'a mut [bool],
    pub to_move: &'a mut [i8],
}

/// The same, for the games that have ended, in order. A game that was cut off has its legal actions in its mask.
#[derive(Default)]
pub struct Finals {
    pub observations: Vec<f32>,
    pub masks: Vec<bool>,
    pub to_move: Vec<i8>,
}

/// Where [`Batch::step`] writes. Each slice has one entry for each game that is stepped.
pub struct Stepped<'a> {
    /// For the side that acted: 1 if the game has ended in its win, -1 in its loss, and otherwise 0.
    pub rewards: &'a mut [f32],
    /// The rules have ended the game.
    pub terminated: &'a mut [bool],
    /// The limit of moves has.
    pub truncated: &'a mut [bool],
    pub finals: &'a mut Finals,
}

/// How a batch is played.
#[derive(Clone, Copy)]
pub struct Settings {
    pub games: usize,
    pub move_limit: u32,
    /// Whether a game that ends begins again at once.
    pub auto_reset: bool,
    /// Whether observations have the columns about repetition.
    pub repetition: bool,
}

/// One game's actions and observations.
pub trait Encoder: Send + Sync {
    /// What each action is when this side takes it.
    fn actions(&self, side: Side) -> &[String];

    /// What an observation holds, with or without the columns about repetition, which come last.
    fn features(&self, repetition: bool) -> &[Feature];

    /// The holes or points, in the order of an observation's first columns, as the first side names them.
    fn sites(&self) -> Vec<String>;

    /// Row by row, whether two of those are neighbours.
    fn adjacency(&self) -> Vec<bool>;

    /// Given where a symmetry takes each site: where it takes each feature, and each action.
    fn permutations(&self, sites: &[u8]) -> Option<[Vec<usize>; 2]>;

    /// A game that begins at this position, or at the usual start.
    fn start(&self, position: Option<&str>) -> Result<Arc<dyn Node>, Error>;
}

/// A game so far, as its last action and the node before. It never changes, so a search tree shares its past.
pub trait Node: Any + Send + Sync {
    fn game(&self) -> &Game;

    /// That of its rules.
    fn fingerprint(&self) -> &str;

    /// What tells it from other games of those rules, but for a rare collision.
    fn digest(&self) -> u64;

    /// Whether the rules, the first position and the actions are the same.
    fn is_same(&self, other: &dyn Node) -> bool;

    fn to_move(&self) -> Side;

    /// The actions that led here.
    fn actions(&self) -> Vec<u16>;

    fn legal_actions(&self) -> Vec<u16>;

    /// `None` if the action is illegal.
    fn act(self: Arc<Self>, action: usize) -> Option<Arc<dyn Node>>;

    /// Writes one row of each, as seen by the side to move. If the game is over, it gives its result for that side.
    fn observe(&self, repetition: bool, rows: Rows<'_>) -> Option<f32>;

    /// The hops of any chain that has been begun, in notation. All that follows is of the game before that chain.
    fn hops(&self) -> Vec<String>;

    /// The game before that chain.
    fn before_chain(self: Arc<Self>) -> Arc<dyn Node>;

    /// The actions that make up a legal move.
    fn actions_of(&self, name: &str) -> Option<Vec<u16>>;

    /// As [`State::play`].
    fn play(self: Arc<Self>, text: &str) -> Result<Arc<dyn Node>, Error>;

    /// The game before the last move.
    fn previous(self: Arc<Self>) -> Option<Arc<dyn Node>>;

    fn first_position(&self) -> String;

    fn position(&self) -> String;

    fn moves(&self) -> Vec<String>;

    fn legal_moves(&self) -> Vec<String>;

    fn outcome(&self) -> Option<Outcome>;

    /// It takes time in step with the length of the game.
    fn state(&self) -> State;

    /// Many games that begin at this position, which must not be over. The history is left behind.
    fn batch(&self, settings: Settings) -> Box<dyn Batch>;
}

/// Many games, played side by side. Where a method takes `games`, they are distinct places in it.
pub trait Batch: Send + Sync {
    fn reset(&mut self, games: &[usize]);

    /// Takes one action in each game that is not over. If any is illegal it takes none, and gives its index in `games`.
    /// With no actions, it only tells how the games stand.
    fn step(&mut self, games: &[usize], actions: Option<&[i64]>, stepped: Stepped<'_>) -> Result<(), usize>;

    /// As seen by `side`, or else by whoever is to move there. A game that is over has no action in its mask.
    fn observe(&self, games: &[usize], side: Option<Side>, rows: Rows<'_>);

    /// Draws a legal action for each game; -1 where there is none.
    fn draw(&self, games: &[usize], random: &mut Random, actions: &mut [i64]);

    /// The result of each action in one game for the side that takes it: 1, 0 or -1. It is NaN for an illegal action
    /// or an unknown result. The game's history has no say.
    fn values(&self, game: usize, oracle: Oracle<'_>, values: &mut [f32]);

    /// The game in a place, or else the last to have ended there. `None` if none has.
    fn node(&self, game: usize, finished: bool) -> Option<Arc<dyn Node>>;

    /// The moves of a game that count towards the limit.
    fn moves_counted(&self, game: usize) -> u32;

    /// Puts a game of the same rules in a place: as the one being played, of which `counted` moves count towards the
    /// limit, or else as the last to have ended.
    fn set(&mut self, game: usize, node: &dyn Node, counted: Option<u32>);

    /// Each source is read before any target is written. A source may come more than once.
    fn copy(&mut self, sources: &[usize], targets: &[usize]);
}
