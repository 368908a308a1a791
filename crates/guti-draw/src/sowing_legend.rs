//! What is written under a sowing board: the scores, and what its marks mean.

use guti_core::{ByDirection, Game, Hole, Side, SowingBoard};

use crate::colours::{paint, side_style};
use guti_core::words::capitalised;

/// What follows the count of a hole that player 1 or player 2 has claimed.
const CLAIMS: [&str; 2] = ["¹", "²"];
const HOUSE: &str = "*";

/// What follows a hole's count, if anything.
pub fn mark(hole: &Hole) -> &'static str {
    match hole.claimed {
        Some(side) => CLAIMS[side.index()],
        None if hole.closed && hole.counters > 0 => "×",
        None if hole.house => HOUSE,
        None => "",
    }
}

pub fn legend(game: &Game, board: &SowingBoard, draws_stores: bool) -> Vec<String> {
    let holes = || board.rows.iter().rev().flatten();
    let named = |test: &dyn Fn(&Hole) -> bool| {
        let names: Vec<&str> = holes().filter(|hole| test(hole)).map(|hole| hole.name.as_str()).collect();
        (!names.is_empty()).then(|| names.join(" "))
    };
    let held =
        |side: Side| holes().filter(|hole| hole.claimed == Some(side)).map(|hole| hole.counters).sum::<u32>();
    let tally = |title: &str, link: &str, numbers: [u32; 2]| {
        let each = Side::BOTH.map(|side| {
            format!("{} {link} {}", paint(side_style(side), numbers[side.index()]), game.side_name(side))
        });
        format!("{title}: {}", each.join(", "))
    };
    let scores = Side::BOTH.map(|side| board.captured[side.index()] + held(side));
    let mut lines = Vec::from_iter(board.round.map(|round| format!("Round {round}")));
    lines.extend(match board.stores {
        _ if scores != board.captured => Some(tally("Score", "for", scores)),
        true => (!draws_stores).then(|| tally("In store", "for", scores)),
        false if board.claims => Some(tally("Score", "for", scores)),
        // Where captures are sown again, nobody ever has any.
        false if scores == [0; 2] && board.rows.len() == 4 => None,
        false => Some(tally("Captured", "by", scores)),
    });
    lines.extend(
        board.reserve.filter(|&reserve| reserve != [0; 2]).map(|reserve| tally("In reserve", "for", reserve)),
    );
    for side in Side::BOTH {
        let (mark, name) = (paint(side_style(side), CLAIMS[side.index()]), game.side_name(side));
        lines.extend(
            named(&|hole| hole.claimed == Some(side))
                .map(|holes| format!("{mark} Claimed by {name}: {holes}")),
        );
        // Only a box of two rows shows who owns each part of a row.
        for row in board
            .rows
            .iter()
            .filter(|row| board.rows.len() != 2 && row.iter().any(|hole| hole.owner != row[0].owner))
        {
            let owned = named(&|hole| hole.owner == Some(side) && row.contains(hole));
            lines.extend(owned.map(|holes| {
                format!(
                    "{} {} {holes}",
                    capitalised(&name),
                    if board.rows.len() == 1 { "owns" } else { "also owns" }
                )
            }));
        }
    }
    lines.extend(named(&|hole| hole.closed).map(|holes| format!("× Closed: {holes}")));
    lines.extend(
        named(&|hole| mark(hole) == HOUSE).map(|holes| format!("{HOUSE} A house that stands: {holes}")),
    );
    if board.rows.len() == 1 {
        lines.push(format!("Sowing goes {}.", if board.clockwise { "clockwise" } else { "anticlockwise" }));
    } else if holes().any(|hole| hole.clockwise != Some(board.clockwise)) {
        lines.push("A turn goes the way of the arrow at its first hole.".to_owned());
    }
    if let Some(ByDirection { clockwise, anticlockwise, .. }) =
        holes().find_map(|hole| hole.directed_moves.as_ref())
    {
        lines.push(format!("At ←→ you choose: {clockwise} is clockwise, and {anticlockwise} anticlockwise."));
    }
    lines
}
