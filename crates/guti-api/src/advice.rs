//! Why a hint's move is good, in words that a child can check on the board.

use guti_core::words::{count, counters};
use guti_core::{Board, Side, State};
use guti_search::Analysis;

use crate::turn::Outline;

/// Threats are looked for only among this many moves.
const MOST_TRIED: usize = 200;

/// The reason for the analysis's first move.
pub fn why(state: &State, analysis: &Analysis) -> Option<String> {
    let (best, others) = analysis.moves.split_first()?;
    let (mover, mut after) = (state.to_move(), state.clone());
    let outline = Outline::preview(&mut after, &best.name).ok()?;
    after.play(&best.name).ok()?;
    let loses =
        |value: &guti_search::MoveValue| value.proof.is_some_and(|proof| proof.winner == Some(!mover));
    let threat_after = |name: &str| {
        let mut other = state.clone();
        other.play(name).map_or(0, |()| greatest_capture(&mut other, !mover))
    };
    let worst_threat = || others.iter().take(MOST_TRIED / 10).map(|other| threat_after(&other.name)).max();
    let gain = outline.captured.saturating_sub(outline.conceded);
    let again =
        after.outcome().is_none() && after.to_move() == mover && outline.laps > 0 && !outline.ends_round;
    Some(match () {
        () if after.outcome().is_some_and(|outcome| outcome.winner == Some(mover)) => {
            "It wins the game.".to_owned()
        }
        () if others.is_empty() => "It is the only move.".to_owned(),
        () if !loses(best) && others.iter().all(loses) => "Every other move loses.".to_owned(),
        () if gain > 0 => {
            let more = if again { ", and you move again" } else { "" };
            format!(
                "It {} {}{more}.",
                if outline.captures.is_empty() { "gains" } else { "captures" },
                prizes(state, gain)
            )
        }
        () if !outline.claims.is_empty() => "It claims a hole for you.".to_owned(),
        () if again => "You get to move again.".to_owned(),
        () if worst_threat() > Some(0) && threat_after(&best.name) == 0 => {
            "After it your opponent cannot capture, as they could after some other moves.".to_owned()
        }
        () if sets_up_capture(&mut after, mover) => {
            "Whatever the reply, you can capture next turn.".to_owned()
        }
        () if mover == Side::Two && hunter_moves(&after) < hunter_moves(state) => {
            format!("It leaves the {} fewer moves.", state.game().side_name(Side::One))
        }
        () if loses(best) => "Nothing saves the game against best play, and this holds out well.".to_owned(),
        () if analysis.depth == 0 => "No other move is proven to do better.".to_owned(),
        () => format!(
            "It gains nothing at once, but looks best {} ahead.",
            count(analysis.depth, "move", "moves")
        ),
    })
}

fn prizes(state: &State, number: u32) -> String {
    let (game, other) = (state.game(), !state.to_move());
    match state.board() {
        Board::Hunt(_) => count(number, &game.piece_name(other), &game.side_name(other)),
        _ => counters(number),
    }
}

fn hunter_moves(state: &State) -> u32 {
    if let Board::Hunt(board) = state.board() { board.hunter_moves } else { 0 }
}

/// The most that one move takes from the board, if `side` is to move.
fn greatest_capture(state: &mut State, side: Side) -> u32 {
    let moves = if state.to_move() == side { state.legal_moves() } else { Vec::new() };
    let outlines = moves.iter().take(MOST_TRIED).filter_map(|name| Outline::preview(state, name).ok());
    outlines.filter(|outline| !outline.captures.is_empty()).map(|outline| outline.captured).max().unwrap_or(0)
}

fn sets_up_capture(after: &mut State, mover: Side) -> bool {
    let replies = after.legal_moves();
    let allows = |reply: &String| {
        let mut next = after.clone();
        next.play(reply).is_ok() && greatest_capture(&mut next, mover) > 0
    };
    after.to_move() != mover && (1..=MOST_TRIED).contains(&replies.len()) && replies.iter().all(allows)
}
