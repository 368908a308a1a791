//! A game's positions as the prover sees them.
//!
//! Any game can be searched by its engine's positions. A sowing game whose captures do not score is searched by its
//! boards, which have a number of one word, and a table.

use guti_core::Side;
use guti_core::engine::{Engine, Key};
use guti_core::solver_view::{PlainRules, SowingView, key_bytes};
use guti_search::{Appraisal, Network};

use super::outcomes::{Board, Outcomes, winner_of};

/// The winner of a finished game, or `None` for a draw.
pub type Winner = Option<Side>;

/// Each move and the node after it, or how the game has ended.
type Moves<M, N> = Result<Vec<(M, N)>, Winner>;

pub trait Space<const WORDS: usize> {
    type Node: Copy + PartialEq;
    type Move: Copy;

    fn side(&self, node: &Self::Node) -> Side;
    /// It falls with every move that cannot be undone.
    fn stage(&self, node: &Self::Node) -> u32;
    /// Nodes with one key have one result for the side to move. The opening has none.
    fn key(&self, node: &Self::Node) -> Option<[u64; WORDS]>;
    /// Shows `visit` the node after each move, in a game that is not over.
    fn children(&self, node: &Self::Node, visit: impl FnMut(Self::Node));
    fn end(&self, node: &Self::Node) -> Option<Winner>;
    /// Whether a table has it, and so it needs no search. It may begin to fetch the value.
    fn is_in_table(&self, _: &Self::Node) -> bool {
        false
    }
    fn look_up(&self, _: &Self::Node) -> Winner {
        None
    }
    fn appraise(&self, network: &Network, node: &Self::Node) -> Appraisal;

    /// For the check: the moves by the plainest rules that there are.
    fn plain_moves(&self, node: &Self::Node) -> Moves<Self::Move, Self::Node>;
    /// For the check: the whole position.
    fn whole_key(&self, node: &Self::Node) -> Option<[u64; 4]>;
    fn move_name(&self, chosen: Self::Move) -> String;
}

fn words(key: Key) -> [u64; 4] {
    bytemuck::cast(key_bytes(&key))
}

/// Whether only a win outright decides the game, so that its boards can have a table of win, draw and loss.
pub fn is_won_outright(view: &SowingView) -> bool {
    !view.keeps_score() && !view.majority_wins() && view.can_be_lost_outright() && view.obstacle().is_none()
}

pub struct Boards {
    pub view: SowingView,
    pub plain: PlainRules,
    pub outcomes: Outcomes,
}

impl Boards {
    pub fn new(view: &SowingView) -> Option<Boards> {
        let outcomes = is_won_outright(view).then(|| Outcomes::new(view))??;
        Some(Boards { view: view.clone(), plain: view.plain(), outcomes })
    }

    #[inline(always)]
    fn is_numbered(&self, board: &Board) -> bool {
        !self.view.in_opening(&board.unscored) && !board.unscored.is_endless()
    }
}

impl Space<1> for Boards {
    type Node = Board;
    type Move = u8;

    #[inline(always)]
    fn side(&self, board: &Board) -> Side {
        board.unscored.side()
    }

    #[inline(always)]
    fn stage(&self, board: &Board) -> u32 {
        board.counters
    }

    #[inline(always)]
    fn key(&self, board: &Board) -> Option<[u64; 1]> {
        self.is_numbered(board).then_some([board.index])
    }

    #[inline(always)]
    fn children(&self, board: &Board, mut visit: impl FnMut(Board)) {
        self.view.turns(&board.unscored, |turn| {
            visit(self.outcomes.board(turn.next, board.counters - u32::from(turn.gains[0] + turn.gains[1])))
        });
    }

    #[inline(always)]
    fn end(&self, board: &Board) -> Option<Winner> {
        let (engine, position) = self.view.position(&board.unscored);
        engine.outcome(&position).map(|outcome| outcome.winner)
    }

    #[inline(always)]
    fn is_in_table(&self, board: &Board) -> bool {
        let is_in_table = board.counters < self.outcomes.reach && self.is_numbered(board);
        if is_in_table {
            self.outcomes.prefetch(board.index);
        }
        is_in_table
    }

    #[inline(always)]
    fn look_up(&self, board: &Board) -> Winner {
        self.outcomes.winner(board)
    }

    #[inline(always)]
    fn appraise(&self, network: &Network, board: &Board) -> Appraisal {
        let (engine, position) = self.view.position(&board.unscored);
        network.appraise(engine, &position)
    }

    fn plain_moves(&self, board: &Board) -> Moves<u8, Board> {
        let play = |code: u8| {
            let next = self.plain.play(&board.unscored, code).next;
            (code, self.outcomes.board(next, next.counters()))
        };
        Ok(self.plain.moves(&board.unscored).map_err(winner_of)?.into_iter().map(play).collect())
    }

    fn whole_key(&self, board: &Board) -> Option<[u64; 4]> {
        self.is_numbered(board).then(|| words(self.view.key(&board.unscored, [0; 2])))
    }

    fn move_name(&self, code: u8) -> String {
        self.view.move_name(code)
    }
}

pub struct Positions<'a, E>(pub &'a E);

impl<E: Engine> Space<4> for Positions<'_, E> {
    type Node = E::Position;
    type Move = E::Move;

    fn side(&self, position: &E::Position) -> Side {
        self.0.to_move(position)
    }

    fn stage(&self, position: &E::Position) -> u32 {
        self.0.stage(position)
    }

    fn key(&self, position: &E::Position) -> Option<[u64; 4]> {
        guti_search::key_in_tables(self.0, position).map(words)
    }

    fn children(&self, position: &E::Position, mut visit: impl FnMut(E::Position)) {
        let mut moves = Vec::with_capacity(32);
        self.0.moves(position, &mut moves);
        moves.into_iter().for_each(|chosen| visit(self.0.play(position, chosen)));
    }

    fn end(&self, position: &E::Position) -> Option<Winner> {
        self.0.outcome(position).map(|outcome| outcome.winner)
    }

    fn appraise(&self, network: &Network, position: &E::Position) -> Appraisal {
        network.appraise(self.0, position)
    }

    fn plain_moves(&self, position: &E::Position) -> Moves<E::Move, E::Position> {
        let mut moves = Vec::new();
        match self.0.moves(position, &mut moves) {
            Some(outcome) => Err(outcome.winner),
            None => Ok(moves.into_iter().map(|chosen| (chosen, self.0.play(position, chosen))).collect()),
        }
    }

    fn whole_key(&self, position: &E::Position) -> Option<[u64; 4]> {
        self.key(position)
    }

    fn move_name(&self, chosen: E::Move) -> String {
        self.0.move_name(chosen)
    }
}
