//! The board laid out for drawing.

use std::f64::consts::PI;

use super::{moves, prompt};
use crate::base::{Board, ByDirection, Hole, Side, SowingBoard, StorePlace, members};
use crate::sowing::geometry::{Layout, column, has, name, row};
use crate::sowing::wide::Wide;
use crate::sowing::wide::position::{Move, Position};

/// The sets of holes in each row, from the top.
pub fn rows(layout: Layout) -> impl Iterator<Item = u64> {
    (0..layout.rows).rev().map(move |row| layout.row_at(row))
}

fn by_direction(name_for: impl Fn(bool) -> String) -> ByDirection {
    ByDirection { clockwise: name_for(true), anticlockwise: name_for(false) }
}

/// Where a hole of a ring lies from its centre. The first half of the holes is the bottom half.
fn on_ring(layout: Layout, hole: u8) -> [f64; 2] {
    let step = 2.0 * PI / f64::from(layout.columns);
    let angle = 1.5 * PI + step * (f64::from(hole) - f64::from(layout.columns / 2 - 1) / 2.0);
    [angle.cos(), angle.sin()].map(|part| part / (2.0 * (step / 2.0).sin()))
}

fn place(layout: Layout, hole: u8) -> [f64; 2] {
    if !layout.is_ring() {
        return [f64::from(column(hole)), f64::from(row(hole)) / if layout.end_holes { 2.0 } else { 1.0 }];
    }
    let least =
        |axis: usize| members(layout.holes()).map(|each| on_ring(layout, each)[axis]).fold(0.0, f64::min);
    // Rounded, since machines differ in the last digits of a sine.
    [0, 1].map(|axis| ((on_ring(layout, hole)[axis] - least(axis)) * 1000.0).round() / 1000.0)
}

fn hole(wide: &Wide, position: &Position, hole: u8) -> Hole {
    let (rules, layout) = (&wide.rules, wide.rules.layout);
    let sower = position.side.other_if(!has(wide.track(position.side, false).holes, hole));
    let next = |clockwise: bool| wide.track(sower, clockwise != layout.clockwise).next[usize::from(hole)];
    // At the end of a row only the neighbour within it counts.
    let is_beside = |clockwise: bool| row(next(clockwise)) == row(hole) || layout.end_holes;
    let along = |clockwise: bool| place(layout, if is_beside(clockwise) { next(clockwise) } else { hole })[0];
    let is_directed = has(wide.directed, hole);
    Hole {
        name: name(hole),
        number: rules.board.is_numbered.then(|| layout.number(hole).into()),
        counters: position.at(hole).into(),
        owner: position.owner(hole),
        claimed: position.claimer(hole),
        closed: has(position.closed, hole),
        large: layout.end_holes && row(hole) == 1,
        house: rules.house.is_some_and(|house| has(house.hole.of_both() & !position.lifted, hole)),
        clockwise: (!is_directed).then_some(layout.clockwise == has(rules.direction.ways[0], hole)),
        at: place(layout, hole),
        next: by_direction(|clockwise| name(next(clockwise))),
        clockwise_runs_right: along(true) > along(false),
        directed_moves: is_directed
            .then(|| by_direction(|clockwise| moves::write(Move::directed(hole, clockwise)))),
    }
}

pub fn of(wide: &Wide, position: &Position) -> Board {
    let (rules, layout) = (&wide.rules, wide.rules.layout);
    // A store comes after its owner's row, in the usual direction of sowing.
    let store = |owner: Side| {
        let is_on_the_right = members(layout.row(owner)).all(|hole| layout.runs_rightward(hole));
        StorePlace { owner, at: [if is_on_the_right { f64::from(layout.columns) } else { -1.0 }, 0.5] }
    };
    Board::Sowing(SowingBoard {
        rows: rows(layout)
            .map(|holes| members(holes).map(|each| hole(wide, position, each)).collect())
            .collect(),
        captured: position.captured.map(u32::from),
        stores: rules.stores.exist,
        store_places: Side::BOTH.into_iter().filter(|_| rules.stores.exist).map(store).collect(),
        claims: rules.claims.is_some(),
        clockwise: layout.clockwise,
        reserve: rules.reserve.map(|_| position.reserve.map(u32::from)),
        round: rules.rounds().map(|_| position.round.into()),
        prompt: prompt::of(wide, position).map(|(_, text)| text),
    })
}
