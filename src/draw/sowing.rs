//! Two rows of holes, with their owners, the direction of sowing and the stores.

use guti_core::{Game, Hole, Side, SowingBoard};

use crate::output::{FAINT, paint, side_style};

/// The width of a hole with one of its walls.
const HOLE: usize = 5;

pub fn draw(game: &Game, board: &SowingBoard) -> Vec<String> {
    let [top, bottom] = &board.rows[..] else { return Vec::new() };
    let wall = |left: &str, fill: &str, joint: &str, right: &str| {
        paint(FAINT, format_args!("{left}{}{right}", vec![fill; top.len()].join(joint)))
    };
    let (along_top, along_bottom) =
        if board.clockwise { ("──→─", "──←─") } else { ("──←─", "──→─") };
    let mut lines = vec![
        owners(game, top),
        names(top),
        wall("┌", along_top, "┬", "┐"),
        counts(top),
        wall("├", "────", "┼", "┤"),
        counts(bottom),
        wall("└", along_bottom, "┴", "┘"),
        names(bottom),
        owners(game, bottom),
    ];
    if board.stores {
        let [left, right] = if board.clockwise { Side::BOTH } else { [Side::Two, Side::One] }
            .map(|side| store(game, board, side));
        for ((line, left), right) in lines.iter_mut().zip(left).zip(right) {
            *line = format!("{left}{line}{right}");
        }
    } else {
        let taken = Side::BOTH.map(|side| {
            format!("{} by {}", paint(side_style(side), board.captured[side.index()]), game.side_name(side))
        });
        lines.push(format!("Captured: {}", taken.join(", ")));
    }
    lines
}

fn names(row: &[Hole]) -> String {
    row.iter().map(|hole| format!("{:>4} ", hole.name)).collect::<String>() + " "
}

fn counts(row: &[Hole]) -> String {
    let wall = paint(FAINT, "│");
    let count = |hole: &Hole| match hole.counters {
        0 => paint(FAINT, "  ·"),
        counters => paint(hole.owner.map(side_style).unwrap_or_default(), format_args!("{counters:>3}")),
    };
    row.iter().map(|hole| format!("{wall}{} ", count(hole))).collect::<String>() + &wall
}

/// A labelled bar over each run of holes with the same owner.
fn owners(game: &Game, row: &[Hole]) -> String {
    let bar = |run: &[Hole]| {
        let width = run.len() * HOLE - 1;
        let Some(owner) = run[0].owner else { return " ".repeat(width + 1) };
        let label = if run.len() > 2 { game.side_name(owner) } else { game.side_id(owner).to_owned() };
        format!(" {}", paint(side_style(owner), format_args!("{:╌^width$}", format!(" {label} "))))
    };
    row.chunk_by(|a, b| a.owner == b.owner).map(bar).collect::<String>() + " "
}

fn store(game: &Game, board: &SowingBoard, side: Side) -> [String; 9] {
    let (blank, inside, wall) = (" ".repeat(7), paint(FAINT, "│     │"), paint(FAINT, "│"));
    let count = paint(side_style(side), format_args!("{:^5}", board.captured[side.index()]));
    [
        blank.clone(),
        paint(side_style(side), format_args!("store {}", game.side_id(side))),
        paint(FAINT, "┌─────┐"),
        inside.clone(),
        format!("{wall}{count}{wall}"),
        inside,
        paint(FAINT, "└─────┘"),
        blank.clone(),
        blank,
    ]
}
