//! Reads a move, or gives the reason why it is refused.

use super::notation::write_move;
use super::rare::{Refusal, check_barred, read_clearing, read_long_move, read_row_hop};
use crate::base::words::{a, quoted};
use crate::base::{Error, HuntBoard};
use crate::engine::Engine;
use crate::hunt::engine::Hunt;
use crate::hunt::position::{Move, Pieces as Position, Route};
use crate::hunt::rules::mechanisms::placing::placing_rule;
use crate::hunt::rules::mechanisms::steps::heading_rule;
use crate::hunt::rules::mechanisms::stuck::stuck_rule;
use crate::hunt::sides::{HUNTERS, PREY};
use crate::simd::Portable;

pub fn read_move(engine: &Hunt, position: &Position, text: &str) -> Result<Move, Error> {
    let mut legal = Vec::new();
    engine.moves(position, &mut legal);
    let example = legal.first().map_or(String::new(), |&first| write_move(engine, first));
    let advice = if legal.len() == 1 { "The only move is" } else { "One legal move is" };
    let refuse = |(rule, why): Refusal| Error::breaking(rule, &why, &format!("{advice} `{example}`."));
    match understand(engine, position, text).map_err(refuse)? {
        chosen if legal.contains(&chosen) => Ok(chosen),
        Move::Pass => {
            let rule = stuck_rule(position.side);
            Err(refuse((
                rule,
                format!("{} a move, so may not pass", engine.rules.sides.does(position.side, "has", "have")),
            )))
        }
        _ => {
            debug_assert!(engine.rules.hopping.compulsory, "every other fault is found by `understand`");
            Err(refuse(("hopping", "a hop is possible, and hopping is compulsory".to_owned())))
        }
    }
}

/// People need not know `-` from `x`: `c5 c3` and `c5c3` find the one legal move through those points.
/// Otherwise the points are joined as the move that they most resemble, so that its refusal fits.
pub fn in_notation(typed: &str, legal: &[String], board: &HuntBoard) -> String {
    let bare = |text: &str| text.replace(['-', 'x', ' ', '\t'], "");
    let wanted = bare(typed);
    if let [only] = legal.iter().filter(|legal| bare(legal) == wanted).collect::<Vec<_>>()[..] {
        return only.clone();
    }
    let points: Vec<&str> = typed.split(['-', ' ', '\t']).filter(|point| !point.is_empty()).collect();
    let is_hop = |&[a, _, b]: &[usize; 3]| {
        [[a, b], [b, a]].iter().any(|ends| points == ends.map(|end| &*board.points[end].name))
    };
    match points.len() {
        _ if typed.contains('x') => typed.to_owned(),
        3.. => points.join("x"),
        _ => points.join(if board.lines.iter().flat_map(|line| line.array_windows()).any(is_hop) {
            "x"
        } else {
            "-"
        }),
    }
}

/// Reads a move and checks it on its own, without looking at what else could be played.
fn understand(engine: &Hunt, position: &Position, text: &str) -> Result<Move, Refusal> {
    let (rules, board, side) = (&engine.rules, &engine.rules.board, position.side);
    if text == "pass" {
        return Ok(Move::Pass);
    }
    let point = |name: &str| {
        let forms = "a move is a point to place on, a step such as a1-a2, or a hop such as a1xa3";
        board
            .point_named(name)
            .ok_or_else(|| ("board", format!("{} is not a point of this board; {forms}", quoted(name))))
    };
    let points = text.split(['-', 'x']).map(point).collect::<Result<Vec<_>, _>>()?;
    let (from, piece) = (points[0], rules.sides.piece(side));
    let is_empty = |point: u8| engine.empty(position) >> point & 1 == 1;
    let (placing, placing_rule) = (position.is_placing(Portable), placing_rule(side));
    if rules.clearing.is_due(position) {
        return read_clearing(engine, position, text, &points);
    }
    let entered = if placing { &points[..1] } else { &points[1..] };
    entered.iter().try_for_each(|&point| check_barred(engine, position, point))?;
    match points[1..] {
        [] if placing && engine.places(Portable, position) >> from & 1 == 1 => Ok(Move::Place(from)),
        [] if placing && is_empty(from) => {
            let allowed = board.list(rules.placing[side.index()].on, "or");
            Err((placing_rule, format!("{} may only be placed on {allowed}", a(piece))))
        }
        [] if placing => {
            Err((placing_rule, format!("{text} is occupied, and {} is placed on an empty point", a(piece))))
        }
        [] => Err((
            "steps",
            format!("{text} alone is not a move: name where the {piece} starts and where it ends"),
        )),
        _ if placing => {
            let in_hand = rules.sides.pieces(side, position.hand(side));
            Err((placing_rule, format!("with {in_hand} still in hand, no {piece} may move yet")))
        }
        _ if position.of(side) >> from & 1 == 0 => Err((
            "steps",
            format!(
                "{} to move, and there is no {piece} on {}",
                rules.sides.does(side, "is", "are"),
                board.name(from)
            ),
        )),
        [to] if text.contains('-') => {
            let (start, end) = (board.name(from), board.name(to));
            if board.neighbours[usize::from(from)] >> to & 1 == 0 {
                let could_hop = side == HUNTERS
                    && engine.tables.over[usize::from(from)][usize::from(to)] & position.prey != 0;
                if side == HUNTERS && !could_hop && !rules.long_moves.runs.is_empty() {
                    return read_long_move(engine, position, from, to);
                }
                let hint =
                    if could_hop { format!("; a hop is written {start}x{end}") } else { String::new() };
                return Err(("steps", format!("{start} and {end} are not neighbours on a line{hint}")));
            }
            if side == HUNTERS && rules.steps.is_prey_only(from, to) {
                return Err(("steps", format!("{} may not step between {start} and {end}", a(piece))));
            }
            if rules.steps.to[side.index()][usize::from(from)] >> to & 1 == 0 {
                return Err((
                    heading_rule(side),
                    format!("{} may not step in the direction from {start} to {end}", a(piece)),
                ));
            }
            if engine.steps(Portable, position, from) >> to & 1 == 1 {
                Ok(Move::Step { from, to })
            } else {
                Err(("steps", format!("{end} is occupied")))
            }
        }
        _ if text.contains('-') => {
            Err(("steps", "a step goes to one neighbour and ends the turn".to_owned()))
        }
        _ if side == PREY || !rules.capture.by_hopping => {
            Err(("capture", format!("{} never hops; a step is written with `-`", a(piece))))
        }
        [to] if !rules.row_hops.runs.is_empty()
            && engine.tables.over[usize::from(from)][usize::from(to)] == 0 =>
        {
            read_row_hop(engine, position, from, to)
        }
        [_, _, ..] if rules.hops.extra_move => Err(("hops", "each hop is a move of its own".to_owned())),
        [_, _, ..] if !rules.hops.chain => Err(("hops", "a turn has one hop at most".to_owned())),
        _ => follow_hops(engine, *position, &points).map(|route| Move::Hops { from, route }),
    }
}

fn follow_hops(engine: &Hunt, mut position: Position, points: &[u8]) -> Result<Route, Refusal> {
    let (board, mut route) = (&engine.rules.board, Route(0));
    for (hops_so_far, &[from, to]) in points.array_windows().enumerate() {
        let (start, end, hops) = (board.name(from), board.name(to), &board.hops[usize::from(from)]);
        let Some(index) = hops.iter().position(|hop| hop.to == to) else {
            return Err((
                "capture",
                format!("a hop goes two points along one line, and {start} to {end} does not"),
            ));
        };
        if position.prey >> hops[index].over & 1 == 0 {
            let (prey, over) = (engine.rules.sides.piece(PREY), board.name(hops[index].over));
            return Err(("capture", format!("there is no {prey} on {over} to hop over")));
        }
        if engine.empty(&position) >> to & 1 == 0 {
            return Err(("capture", format!("a hop must land on an empty point, and {end} is occupied")));
        }
        if engine.rules.hops.never_back && hops_so_far > 0 && points[hops_so_far - 1] == to {
            return Err(("hops", format!("a chain may not hop straight back from {start} to {end}")));
        }
        engine.move_hunter(Portable, &mut position, from, to, &mut ());
        route = route.then(hops_so_far as u32, index);
    }
    Ok(route)
}
