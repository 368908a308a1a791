//! Positions and moves as text, and the reason why a move is refused.

use super::choices::blocked;
use super::layout::{self, name};
use super::{Move, Position, SIDE_IDS, Sowing, player};
use crate::cpu::{Cpu, Holes, Portable, members};
use crate::family::{bad_position, fields};
use crate::words::{count, counters, quoted};
use crate::{Board, Error, Hole, Side, SowingBoard};

pub fn write_position(engine: &Sowing, position: &Position) -> String {
    let row = |side: Side| {
        let counts = members(engine.rules.layout.row(side)).map(|hole| position.holes.at(hole).to_string());
        counts.collect::<Vec<_>>().join(",")
    };
    let (side, [one, two]) = (SIDE_IDS[position.side.index()], position.captured);
    format!("{}/{} {side} {one}-{two} {}", row(Side::Two), row(Side::One), position.moves_played)
}

pub fn read_position(engine: &Sowing, text: &str) -> Result<Position, Error> {
    let form = "TOP/BOTTOM SIDE CAPTURED1-CAPTURED2 MOVES_PLAYED";
    parse(engine, text).map_err(|problem| bad_position(engine, form, &problem))
}

fn parse(engine: &Sowing, text: &str) -> Result<Position, String> {
    let (layout, fields) = (engine.rules.layout, fields(text, &[',', '/', '-']));
    let number =
        |text: &str| text.parse::<u32>().map_err(|_| format!("{} is not a usable count", quoted(text)));
    let [rows, side, captured, moves_played] = &fields[..] else {
        return Err(format!("it has {}, not 4", count(fields.len() as u64, "part", "parts")));
    };
    let [top, bottom] = rows.split('/').collect::<Vec<_>>()[..] else {
        return Err("it needs two rows with `/` between them".to_owned());
    };
    let mut counts = Vec::new();
    for (which, row) in [("bottom", bottom), ("top", top)] {
        let row = row.split(',').map(number).collect::<Result<Vec<_>, _>>()?;
        if row.len() != usize::from(layout.columns) {
            let holes = count(row.len() as u64, "hole", "holes");
            return Err(format!(
                "the {which} row has {holes}, but the board has {} in a row",
                layout.columns
            ));
        }
        counts.extend(row);
    }
    let index = SIDE_IDS.iter().position(|id| id == side);
    let side =
        Side::BOTH[index.ok_or_else(|| format!("the side to move is 1 or 2, not {}", quoted(side)))?];
    let (one, two) = captured.split_once('-').ok_or("the captures need two numbers with `-` between them")?;
    let captured = [number(one)?, number(two)?];
    let total: u64 = counts.iter().chain(&captured).map(|&counters| u64::from(counters)).sum();
    if total != u64::from(engine.rules.total) {
        return Err(format!(
            "board and captures total {}, but this game has {}",
            counters(total),
            engine.rules.total
        ));
    }
    let mut holes = Holes::default();
    for (hole, counters) in members(layout.holes()).zip(counts) {
        holes.0[usize::from(hole)] = counters as u8;
    }
    let captured = captured.map(|counters| counters as u8);
    Ok(Position { holes, captured, side, endless: false, moves_played: number(moves_played)? })
}

pub fn read_move(engine: &Sowing, position: &Position, text: &str) -> Result<Move, Error> {
    let (rules, seat, mover) = (&engine.rules, engine.seat(position), player(position.side));
    let occupied = Portable.occupied(&position.holes);
    let starts = engine.starts(Portable, position, occupied);
    let advice = match starts {
        0 => "The only move is `pass`.".to_owned(),
        _ => format!("Play {}.", layout::names(starts, "or")),
    };
    let refuse = |rule: &str, why: String| Err(Error::breaking(rule, format!("{why}. {advice}")));
    if text == "pass" {
        return if starts == 0 {
            Ok(Move::PASS)
        } else {
            refuse("stuck", format!("{mover} has a move, so may not pass"))
        };
    }
    let Some(hole) = rules.layout.hole_named(text) else {
        return refuse(
            "board",
            format!("{} is not a hole: the holes are {}", quoted(text), rules.layout.extent()),
        );
    };
    let within = |set: u32| set >> hole & 1 == 1;
    match rules.owner(hole) {
        _ if within(starts) => Ok(Move(hole)),
        None => refuse(
            "owners",
            format!("{text} belongs to nobody, and a turn must start from one of your own holes"),
        ),
        Some(owner) if owner != position.side => refuse(
            "owners",
            format!("{text} belongs to {}, and {mover} must start from their own holes", player(owner)),
        ),
        _ if !within(occupied) => refuse("direction", format!("{text} is empty, so there is nothing to sow")),
        _ if !within(seat.starts) => refuse(
            "opening",
            format!(
                "the opening move may not start from {text}, only from {}",
                layout::names(seat.starts, "or")
            ),
        ),
        _ if within(blocked(Portable, seat, &position.holes, occupied)) => {
            let last = name(seat.laps[usize::from(position.holes.at(hole))][usize::from(hole)].last);
            refuse(
                "first-lap",
                format!(
                    "the lap from {text} would end in {last}, and a first lap may not end in an occupied hole of your own"
                ),
            )
        }
        _ if rules.feeding == Some(true)
            && occupied & seat.theirs == 0
            && position.holes.at(hole) <= seat.short_of_feeding.at(hole) =>
        {
            refuse(
                "feeding",
                format!(
                    "the opponent has no counters and must be given some, but {text} does not reach them"
                ),
            )
        }
        _ => refuse(
            "grand-slam",
            format!("{text} would capture all of the opponent's counters, which is forbidden"),
        ),
    }
}

pub fn board(engine: &Sowing, position: &Position) -> Board {
    let rules = &engine.rules;
    let hole = |hole: u8| Hole {
        name: name(hole),
        counters: position.holes.at(hole).into(),
        owner: rules.owner(hole),
    };
    Board::Sowing(SowingBoard {
        rows: [Side::Two, Side::One].map(|side| members(rules.layout.row(side)).map(hole).collect()).into(),
        captured: position.captured.map(u32::from),
        stores: rules.stores.is_some(),
        clockwise: rules.layout.clockwise,
    })
}
