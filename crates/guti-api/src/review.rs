//! Finding a game's turning points.

use guti_core::{Board, Side, State};
use guti_search::{Limits, MoveValue, analyse};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::Games;
use crate::saved::SavedGame;
use crate::tables::{Opened, Openers};
use crate::{Error, Stop};

/// A few at a time, so that a review shows progress and takes turns with other searches.
const MOVES_A_CALL: usize = 8;
const NODES_A_MOVE: u64 = 100_000;
/// The losses of standing that earn a mark. An even game thrown away outright loses 1.
const MISTAKE: f64 = 0.3;
const BLUNDER: f64 = 0.6;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewRequest {
    saved: SavedGame,
    /// How many moves have been judged already.
    #[serde(default)]
    after: usize,
}

#[derive(Serialize, ToSchema)]
pub struct Review {
    /// The next few moves; none once all have been judged.
    verdicts: Vec<Verdict>,
    /// What is wrong with the game's table, if it could not be used.
    trouble: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Verdict {
    /// The move's number, from 1.
    number: usize,
    /// How the game stands after it, from 1 (won for `1` or `h`) to -1 (won for the other side).
    standing: f64,
    /// How much standing the mover gave up, compared with the best move.
    loss: f64,
    best: String,
    /// `mistake`, `blunder` or null.
    mark: Option<&'static str>,
    /// Whether a table gave the value of every move. A blunder is then exactly a move that changes the result.
    exact: bool,
    /// Why it is marked.
    why: Option<String>,
}

pub fn review(
    games: &Games,
    openers: &Openers,
    request: ReviewRequest,
    stop: Stop<'_>,
) -> Result<Review, Error> {
    let mut state = request.saved.open(games, stop)?.state;
    let (moves, table) = (state.moves(), openers.open(state.game()));
    while state.move_count() > request.after && state.undo() {}
    let mut verdicts = Vec::new();
    for played in moves.iter().skip(request.after).take(MOVES_A_CALL) {
        verdicts.extend(judge(&state, played, &table, stop));
        state.play(played)?;
        if stop() {
            break;
        }
    }
    Ok(Review { verdicts, trouble: table.trouble() })
}

fn judge(state: &State, played: &str, table: &Opened, stop: Stop<'_>) -> Option<Verdict> {
    let limits = table.lend(Limits::nodes(NODES_A_MOVE).until(stop));
    let (mover, analysis) = (state.to_move(), analyse(state, limits));
    let (best, played) = (analysis.moves.first()?, analysis.moves.iter().find(|value| value.name == played)?);
    let scale = clear_lead(state);
    let standing = |value: &MoveValue| match value.proof {
        Some(proof) => proof.winner.map_or(0.0, |winner| if winner == mover { 1.0 } else { -1.0 }),
        None => (f64::from(value.guess.unwrap_or(0)) / scale).tanh(),
    };
    let loss = (standing(best) - standing(played)).max(0.0);
    let mark = [(BLUNDER, "blunder"), (MISTAKE, "mistake")].into_iter().find(|mark| loss >= mark.0);
    let leads_to = |value: &MoveValue| value.proof.map(|proof| proof.in_words(state.game()));
    let why = || match (leads_to(played), leads_to(best)) {
        (Some(got), Some(missed)) => {
            format!("With best play it leads to {got}, and {} to {missed}.", best.name)
        }
        (Some(got), None) => format!("With best play it leads to {got}; {} looks better.", best.name),
        (None, Some(missed)) => format!("It misses {}, which leads to {missed}.", best.name),
        (None, None) => format!("The search prefers {}.", best.name),
    };
    let rounded = |number: f64| (number * 1000.0).round() / 1000.0;
    Some(Verdict {
        number: state.move_count() + 1,
        standing: rounded(if mover == Side::One { standing(played) } else { -standing(played) }),
        loss: rounded(loss),
        best: best.name.clone(),
        mark: mark.map(|mark| mark.1),
        exact: analysis.from_tables,
        why: mark.map(|_| why()),
    })
}

/// The guess at which one side is clearly ahead: a sixth of the counters, or three prey.
fn clear_lead(state: &State) -> f64 {
    let Board::Sowing(board) = state.board() else { return 300.0 };
    let counters: u32 = board.rows.iter().flatten().map(|hole| hole.counters).chain(board.captured).sum();
    100.0 * f64::from(counters.max(6)) / 6.0
}
