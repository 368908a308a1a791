//! Positions and moves as text, and the reason why a move is refused.

use super::{HUNTERS, Hunt, Move, PREY, Position, Route, SIDE_IDS};
use crate::cpu::{Portable, members};
use crate::engine::Engine;
use crate::family::{bad_position, fields};
use crate::words::{count, quoted};
use crate::{Board, Error, HuntBoard, Point, Side};

pub fn write_position(engine: &Hunt, position: &Position) -> String {
    let points = |set: u64| if set == 0 { "-".to_owned() } else { engine.rules.board.join_names(set) };
    let side = SIDE_IDS[position.side.index()];
    format!("{}/{} {side} {}", points(position.hunters), points(position.prey), position.in_hand)
}

pub fn read_position(engine: &Hunt, text: &str) -> Result<Position, Error> {
    parse(engine, text).map_err(|problem| bad_position(engine, "HUNTERS/PREY SIDE PREY_IN_HAND", &problem))
}

fn parse(engine: &Hunt, text: &str) -> Result<Position, String> {
    let (rules, fields) = (&engine.rules, fields(text, &[',', '/']));
    let [pieces, side, in_hand] = &fields[..] else {
        return Err(format!("it has {}, not 3", count(fields.len() as u64, "part", "parts")));
    };
    let lists = pieces.split_once('/').ok_or("it needs two lists of points with `/` between them")?;
    let mut sets = [0u64; 2];
    for (index, list) in [lists.0, lists.1].into_iter().enumerate().filter(|(_, list)| *list != "-") {
        for name in list.split(',') {
            let point = rules
                .board
                .point_named(name)
                .ok_or_else(|| format!("the board has no point {}", quoted(name)))?;
            if (sets[0] | sets[1]) >> point & 1 == 1 {
                return Err(format!("two pieces stand on {name}"));
            }
            sets[index] |= 1 << point;
        }
    }
    let [hunters, prey] = sets;
    let index = SIDE_IDS.iter().position(|id| id == side);
    let side =
        Side::BOTH[index.ok_or_else(|| format!("the side to move is h or p, not {}", quoted(side)))?];
    let in_hand: u32 = in_hand.parse().map_err(|_| format!("{} is not a usable count", quoted(in_hand)))?;
    let (start, total) = (rules.start, u64::from(prey.count_ones()) + u64::from(in_hand));
    if hunters.count_ones() != start.hunters.count_ones() {
        let found = rules.pieces(HUNTERS, hunters.count_ones());
        return Err(format!("it has {found}, but this game has {}", start.hunters.count_ones()));
    }
    if total > rules.prey.into() {
        return Err(format!(
            "board and hand total {}, but this game has {}",
            rules.pieces(PREY, total),
            rules.prey
        ));
    }
    if in_hand > start.in_hand.into() {
        return Err(format!(
            "it has {} in hand, but this game starts with {}",
            rules.pieces(PREY, in_hand),
            start.in_hand
        ));
    }
    Ok(Position { hunters, prey, in_hand: in_hand as u8, side })
}

pub fn write_move(engine: &Hunt, chosen: Move) -> String {
    let name = |point: u8| engine.rules.board.name(point);
    match chosen {
        Move::Pass => "pass".to_owned(),
        Move::Place(point) => name(point).to_owned(),
        Move::Step { from, to } => format!("{}-{}", name(from), name(to)),
        Move::Hops { from, route } => {
            engine.hops_along(from, route).fold(name(from).to_owned(), |text, hop| text + "x" + name(hop.to))
        }
    }
}

pub fn read_move(engine: &Hunt, position: &Position, text: &str) -> Result<Move, Error> {
    let mut legal = Vec::new();
    engine.moves(position, &mut legal);
    let example = legal.first().map_or(String::new(), |&first| write_move(engine, first));
    let advice = if legal.len() == 1 { "The only move is" } else { "One legal move is" };
    let refuse = |(rule, why): Refusal| Error::breaking(rule, format!("{why}. {advice} `{example}`."));
    match understand(engine, position, text).map_err(refuse)? {
        chosen if legal.contains(&chosen) => Ok(chosen),
        Move::Pass => {
            let rule = super::narrate::stuck_rule(position.side);
            Err(refuse((
                rule,
                format!("{} a move, so may not pass", engine.rules.side_does(position.side, "has", "have")),
            )))
        }
        _ => {
            debug_assert!(engine.can_hop(Portable, position), "every other fault is found by `understand`");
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

/// The id of a rule, and how a move breaks it.
type Refusal = (&'static str, String);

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
    let (from, piece) = (points[0], rules.piece(side));
    let is_empty = |point: u8| engine.empty(position) >> point & 1 == 1;
    let placing = side == PREY && position.in_hand > 0;
    match points[1..] {
        [] if placing && is_empty(from) => Ok(Move::Place(from)),
        [] if placing => {
            Err(("placing", format!("{text} is occupied, and a {piece} is placed on an empty point")))
        }
        [] => Err((
            "steps",
            format!("{text} alone is not a move: name where the {piece} starts and where it ends"),
        )),
        _ if placing => {
            let in_hand = rules.pieces(PREY, position.in_hand);
            Err(("placing", format!("with {in_hand} still in hand, no {piece} may move yet")))
        }
        _ if [position.hunters, position.prey][side.index()] >> from & 1 == 0 => Err((
            "steps",
            format!(
                "{} to move, and there is no {piece} on {}",
                rules.side_does(side, "is", "are"),
                board.name(from)
            ),
        )),
        [to] if text.contains('-') => {
            let (start, end) = (board.name(from), board.name(to));
            if board.neighbours[usize::from(from)] >> to & 1 == 0 {
                let could_hop = side == HUNTERS
                    && engine.tables.over[usize::from(from)][usize::from(to)] & position.prey != 0;
                let hint =
                    if could_hop { format!("; a hop is written {start}x{end}") } else { String::new() };
                return Err(("steps", format!("{start} and {end} are not neighbours on a line{hint}")));
            }
            if is_empty(to) {
                Ok(Move::Step { from, to })
            } else {
                Err(("steps", format!("{end} is occupied")))
            }
        }
        _ if text.contains('-') => {
            Err(("steps", "a step goes to one neighbour and ends the turn".to_owned()))
        }
        _ if side == PREY => Err(("capture", format!("a {piece} never hops; a step is written with `-`"))),
        [_, _, ..] if !rules.chain => Err(("hops", "a turn has one hop at most".to_owned())),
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
            let (prey, over) = (engine.rules.piece(PREY), board.name(hops[index].over));
            return Err(("capture", format!("there is no {prey} on {over} to hop over")));
        }
        if engine.empty(&position) >> to & 1 == 0 {
            return Err(("capture", format!("a hop must land on an empty point, and {end} is occupied")));
        }
        position = engine.play(&position, Move::Hops { from, route: Route(0).then(0, index) });
        route = route.then(hops_so_far as u32, index);
    }
    Ok(route)
}

pub fn board(engine: &Hunt, position: &Position) -> Board {
    let (rules, board) = (&engine.rules, &engine.rules.board);
    let point = |point: u8| Point {
        name: board.name(point).to_owned(),
        at: board.places[usize::from(point)],
        piece: Side::BOTH
            .into_iter()
            .find(|side| [position.hunters, position.prey][side.index()] >> point & 1 == 1),
    };
    Board::Hunt(HuntBoard {
        points: members(board.all()).map(point).collect(),
        lines: board.lines.iter().map(|line| line.iter().map(|&point| point.into()).collect()).collect(),
        in_hand: position.in_hand.into(),
        captured: u32::from(rules.prey) - engine.prey_left(position),
        captures_to_win: rules.captures_to_win.into(),
    })
}
