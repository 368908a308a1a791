//! The computer's move, a hint, and the value of every move.

use std::collections::HashSet;

use guti_core::State;
use guti_core::notation::first_hops;
use guti_search::{Analysis, MoveValue, Proof, analyse};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::session::{ANALYSIS_NODES, Session};
use crate::tables::Opened;
use crate::turn::{MOST_LISTED, Outline};
use crate::{Error, Stop, to_json};

/// Of moves that are too many to list, an analysis keeps this many of the best.
const BEST_KEPT: usize = 100;

#[derive(Serialize, ToSchema)]
pub struct Chosen {
    /// In notation.
    #[serde(rename = "move")]
    name: String,
    /// What is wrong with the game's table, if the perfect level could not use it.
    trouble: Option<String>,
}

pub fn choose(session: &Session, table: &Opened, stop: Stop<'_>) -> Result<Chosen, Error> {
    let (mut seats, side) = (session.seats, session.state.to_move());
    // A saved game's `nodes` note must not buy more of a shared server than an analysis does.
    seats.nodes = seats.nodes.map(|nodes| nodes.min(ANALYSIS_NODES));
    let computer = seats.computer(side).ok_or_else(|| {
        let id = session.game().side_id(side);
        Error::new(format!("a person is to move. Set the note `side-{id}` to a level, such as `level 3`."))
    })?;
    let name =
        computer.with_tables(table.tables()).with_network(table.network()).choose_until(&session.state, stop);
    let name = name.ok_or_else(game_over)?;
    Ok(Chosen { name, trouble: table.trouble() })
}

fn game_over() -> Error {
    Error::new("the game is over. Start another.".to_owned())
}

/// A good move for the side to move.
#[derive(Serialize, ToSchema)]
#[schema(as = Hint)]
pub struct HintInJson {
    /// In notation.
    #[serde(rename = "move")]
    name: String,
    /// The holes or points that a player picks to make it, in order. A pass has none.
    path: Vec<String>,
    /// Such as `Try c1. It captures 4 counters. With best play it is a draw.`
    text: String,
    /// The part of `text` that gives the reason.
    why: String,
    /// What is wrong with the game's table, if it could not be used.
    trouble: Option<String>,
}

pub fn hint(mut session: Session, table: &Opened, stop: Stop<'_>) -> Result<HintInJson, Error> {
    let hint = session.hint_within(table.lend(session.limits(stop))).ok_or_else(game_over)?;
    let path = Outline::preview(&mut session.state, &hint.name)?.path;
    let text = hint.in_words(str::to_owned);
    Ok(HintInJson { text, why: hint.why, name: hint.name, path, trouble: table.trouble() })
}

#[derive(Serialize, ToSchema)]
#[schema(as = Analysis)]
pub struct AnalysisInJson {
    /// Null if the game is over.
    best: Option<String>,
    /// The best move, and the best play after it as far as it is known.
    line: Vec<String>,
    #[serde(flatten)]
    proof: Proven,
    /// Every legal move, best first. Of over 2,000, the server gives the best 100, the best chain for each
    /// first hop, and the steps.
    moves: Vec<ValuedMove>,
    /// Whether a table gave the value of every move. Otherwise they come from a search.
    from_tables: bool,
    /// What is wrong with the game's table, if it could not be used.
    trouble: Option<String>,
    /// Every move was searched this many moves ahead, or to its end.
    depth: u32,
    /// Positions looked at.
    nodes: u64,
}

#[derive(Serialize, ToSchema)]
pub struct Proven {
    /// The result with best play, a side or `draw`; null unless it is proven.
    winner: Option<&'static str>,
    /// For a win that a search has seen to its end, the most moves that it takes, counting both sides'.
    within: Option<u32>,
    /// For a win in a table, the most moves that the winner makes up to the next capture or placement, or the end.
    distance: Option<u32>,
    /// For a win by counting, the most that the winner can be sure to win by.
    margin: Option<u32>,
    /// For such a win whose margin is not proven, the margin that it is proven to reach.
    margin_at_least: Option<u32>,
    /// The result in words, such as `a win for tigers within 7 moves`.
    words: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ValuedMove {
    #[serde(rename = "move")]
    name: String,
    #[serde(flatten)]
    proof: Proven,
    /// Unless it is proven, a guess for the side that moves, where a capture is worth about 100.
    guess: Option<i32>,
    /// For a draw in a table, how many of the opponent's replies lose.
    traps: Option<u32>,
}

pub fn value_moves(session: &Session, table: &Opened, stop: Stop<'_>) -> Value {
    let limits = table.lend(session.limits(stop));
    let mut analysis = analyse(&session.state, limits);
    analysis.follow_tables(&session.state, limits);
    if analysis.moves.len() > MOST_LISTED {
        let (mut seen, mut rank) = (HashSet::new(), 0);
        analysis.moves.retain(|value| {
            rank += 1;
            seen.insert(first_hops(&value.name, 1).to_owned()) || rank <= BEST_KEPT
        });
    }
    analysis_json(&session.state, &analysis, table.trouble())
}

/// An analysis of this position as JSON, with what was wrong with the game's table, if anything.
pub fn analysis_json(state: &State, analysis: &Analysis, trouble: Option<String>) -> Value {
    let proven = |proof: Option<Proof>| Proven {
        winner: proof.map(|proof| state.game().winner_id(proof.winner)),
        within: proof.and_then(|proof| proof.within),
        distance: proof.and_then(|proof| proof.distance),
        margin: proof.and_then(|proof| proof.margin),
        margin_at_least: proof.and_then(|proof| proof.margin_at_least),
        words: proof.map(|proof| proof.in_words(state.game())),
    };
    let valued = |value: &MoveValue| ValuedMove {
        name: value.name.clone(),
        proof: proven(value.proof),
        guess: value.guess,
        traps: value.traps,
    };
    to_json(AnalysisInJson {
        best: analysis.moves.first().map(|best| best.name.clone()),
        line: analysis.line.clone(),
        proof: proven(analysis.proof),
        moves: analysis.moves.iter().map(valued).collect(),
        from_tables: analysis.from_tables,
        trouble,
        depth: analysis.depth,
        nodes: analysis.nodes,
    })
}
