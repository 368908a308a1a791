//! The computer's move, and the value of every move.

use guti_core::State;
use guti_search::{Analysis, Limits, MoveValue, Proof, analyse};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::saved::Table;
use crate::{Error, Stop, to_json};

/// The budget of an analysis, and the most that a game's `nodes` note can give the computer.
const MOST_NODES: u64 = 1_000_000;

#[derive(Serialize, ToSchema)]
pub struct Chosen {
    /// In notation.
    #[serde(rename = "move")]
    name: String,
}

pub fn choose(table: &Table, stop: Stop<'_>) -> Result<Chosen, Error> {
    let (mut seats, side) = (table.seats, table.state.to_move());
    seats.nodes = seats.nodes.map(|nodes| nodes.min(MOST_NODES));
    let computer = seats.computer(side).ok_or_else(|| {
        let id = table.game().side_id(side);
        Error(format!("a person is to move. Set the note `side-{id}` to a level, such as `level 3`."))
    })?;
    let name = computer.choose_until(&table.state, stop);
    Ok(Chosen { name: name.ok_or_else(|| Error("the game is over. Start another.".to_owned()))? })
}

#[derive(Serialize, ToSchema)]
#[schema(as = Analysis)]
pub struct AnalysisInJson {
    /// Null if the game is over.
    best: Option<String>,
    #[serde(flatten)]
    proof: Proven,
    /// Every legal move, best first.
    moves: Vec<ValuedMove>,
    /// Every move was searched this many moves ahead, or to its end.
    depth: u32,
    /// Positions looked at.
    nodes: u64,
}

#[derive(Serialize, ToSchema)]
pub struct Proven {
    /// The result with best play, a side or `draw`; null unless it is proven.
    winner: Option<&'static str>,
    /// For a proven win, the most moves that it takes, counting both sides'.
    within: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct ValuedMove {
    #[serde(rename = "move")]
    name: String,
    #[serde(flatten)]
    proof: Proven,
    /// Unless it is proven, a guess for the side that moves, where a capture is worth about 100.
    guess: Option<i32>,
}

pub fn value_moves(table: &Table, stop: Stop<'_>) -> Value {
    let limits = Limits::nodes(MOST_NODES).seed(table.seats.seed).until(stop);
    analysis_json(&table.state, &analyse(&table.state, limits))
}

/// An analysis of this position, as JSON.
pub fn analysis_json(state: &State, analysis: &Analysis) -> Value {
    let proven = |proof: Option<Proof>| Proven {
        winner: proof.map(|proof| state.game().winner_id(proof.winner)),
        within: proof.and_then(|proof| proof.within),
    };
    let valued = |value: &MoveValue| ValuedMove {
        name: value.name.clone(),
        proof: proven(value.proof),
        guess: value.guess,
    };
    to_json(AnalysisInJson {
        best: analysis.moves.first().map(|best| best.name.clone()),
        proof: proven(analysis.proof),
        moves: analysis.moves.iter().map(valued).collect(),
        depth: analysis.depth,
        nodes: analysis.nodes,
    })
}
