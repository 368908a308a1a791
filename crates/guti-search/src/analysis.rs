//! The value of every move in a position.

use guti_core::{Game, Random, Side, State};

use crate::root::{Root, Scored};
use crate::search::DEEPEST;

/// How far an analysis may go. It also ends once everything is proven.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    nodes: u64,
    seed: u64,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Limits<'a> {
    /// Look at about this many positions.
    pub fn nodes(nodes: u64) -> Self {
        Limits { nodes, seed: 0, stop: &|| false }
    }

    /// Also stop when this returns true. It is asked about every thousand positions.
    pub fn until(self, stop: &'a dyn Fn() -> bool) -> Self {
        Limits { stop, ..self }
    }

    /// The seed that orders equally good moves.
    pub fn seed(self, seed: u64) -> Self {
        Limits { seed, ..self }
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// Every legal move, best first. Empty if the game is over.
    pub moves: Vec<MoveValue>,
    /// The result with best play, if it is certain.
    pub proof: Option<Proof>,
    /// Every move was searched this many moves ahead, or to its end.
    pub depth: u32,
    /// Positions looked at.
    pub nodes: u64,
}

/// How good one move is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move in notation.
    pub name: String,
    /// The result of playing it, with best play after, if that is certain.
    pub proof: Option<Proof>,
    /// Otherwise a guess for the side that moves, where a capture is worth about 100.
    pub guess: Option<i32>,
}

/// A result that best play is certain to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// `None` is a draw.
    pub winner: Option<Side>,
    /// For a win, the most moves that it takes, counting both sides'.
    pub within: Option<u32>,
}

impl Proof {
    /// Such as "a win for tigers within 7 moves".
    pub fn in_words(self, game: &Game) -> String {
        match (self.winner.map(|winner| game.side_name(winner)), self.within) {
            (None, _) => "a draw".to_owned(),
            (Some(winner), Some(within @ 2..)) => format!("a win for {winner} within {within} moves"),
            (Some(winner), _) => format!("a win for {winner} at once"),
        }
    }
}

/// Searches every move of the current position.
pub fn analyse(state: &State, limits: Limits<'_>) -> Analysis {
    if let Some(outcome) = state.outcome() {
        let proof = Proof { winner: outcome.winner, within: outcome.winner.map(|_| 0) };
        return Analysis { moves: Vec::new(), proof: Some(proof), depth: 0, nodes: 0 };
    }
    let (mover, Limits { nodes, seed, stop }) = (state.to_move(), limits);
    let findings = state.run(Root {
        nodes,
        depth: DEEPEST,
        spare_nodes: 0,
        noise: 0,
        score_all: true,
        random: Random::new(seed, 0),
        stop,
    });
    let value = |scored: Scored<String>| {
        let proof = match scored.distance() {
            within @ Some(_) => {
                Some(Proof { winner: Some(if scored.score > 0 { mover } else { !mover }), within })
            }
            None => scored.solved.then_some(Proof { winner: None, within: None }),
        };
        MoveValue { name: scored.chosen, proof, guess: proof.is_none().then_some(scored.score) }
    };
    let moves: Vec<MoveValue> = findings.moves.into_iter().map(value).collect();
    // One winning move proves a win. Any other result needs every move to be proven.
    let all_proven = moves.iter().all(|value| value.proof.is_some());
    let proof =
        moves.first().and_then(|best| best.proof).filter(|proof| all_proven || proof.winner == Some(mover));
    Analysis { moves, proof, depth: findings.depth.into(), nodes: findings.nodes }
}
