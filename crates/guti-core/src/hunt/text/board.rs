//! The board laid out for drawing.

use crate::base::{Board, HuntBoard, Point, Side, members};
use crate::hunt::engine::Hunt;
use crate::hunt::position::Pieces as Position;
use crate::hunt::sides::HUNTERS;
use crate::simd::Portable;

fn hunter_moves(engine: &Hunt, position: &Position) -> u32 {
    let theirs = Position { side: HUNTERS, ..*position };
    let near =
        members(theirs.hunters).map(|from| engine.targets(Portable, &theirs, from, false).count_ones());
    // Hunters with no step or plain hop may still have a rarer move.
    near.sum::<u32>().max(engine.has_move(Portable, &theirs).into())
}

pub fn of(engine: &Hunt, position: &Position) -> Board {
    let (rules, board) = (&engine.rules, &engine.rules.board);
    let point = |point: u8| Point {
        name: board.name(point).to_owned(),
        at: board.places[usize::from(point)],
        piece: Side::BOTH.into_iter().find(|&side| position.of(side) >> point & 1 == 1),
        height: rules.height(position, point),
        takes_stack: rules.stacks.points >> point & 1 == 1,
        goal: rules.goals.points.map(|goal| goal >> point & 1 == 1),
        barred: Side::BOTH.map(|side| rules.barred.bars(side, point)),
        trap: rules.trap.points >> point & 1 == 1,
    };
    let (lost, is_huffed) = (rules.hunters_lost(position), rules.huffing.is_on());
    Board::Hunt(HuntBoard {
        points: members(board.all()).map(point).collect(),
        lines: board.lines.iter().map(|line| line.iter().map(|&point| point.into()).collect()).collect(),
        in_hand: position.in_hand.into(),
        captured: u32::from(rules.sides.prey) - position.prey_left(Portable),
        captures_to_win: if rules.capture.takes_prey { rules.hunters_win.captures.into() } else { 0 },
        hunters_in_hand: position.hunters_in_hand.into(),
        huffed: if is_huffed { lost } else { 0 },
        hunters_captured: if is_huffed { 0 } else { lost },
        to_clear: if rules.clearing.is_due(position) { rules.clearing.left(position) } else { 0 },
        hunter_moves: hunter_moves(engine, position),
        squares: board.squares.map(|squares| [squares.files, squares.ranks]),
        moves_left: rules.move_limit.0.map(|(limit, _)| limit.saturating_sub(position.moves).into()),
    })
}
