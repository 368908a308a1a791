//! Rows of holes, with their owners, the direction of sowing and the stores.

use guti_core::{Game, Hole, SowingBoard};

use crate::WIDTH;
use crate::canvas::Canvas;
use crate::colours::{FAINT, paint, side_style};
use crate::sowing_legend::{legend, mark};

/// The width of a hole with one of its walls.
const HOLE: usize = 5;
const STORE: usize = 7;

pub fn draw(game: &Game, board: &SowingBoard) -> Vec<String> {
    let (ends, rows): (Vec<&[Hole]>, Vec<&[Hole]>) =
        board.rows.iter().map(Vec::as_slice).partition(|row| row[0].large);
    let width = rows[0].len() * HOLE + 1;
    let mut lines = match rows[..] {
        [holes] => ring(holes),
        [top, bottom] if width <= WIDTH || !ends.is_empty() => boxed(game, top, bottom),
        _ => grid(game, &rows),
    };
    let draws_stores = board.stores && width + board.store_places.len() * STORE <= WIDTH;
    let stores = board.store_places.iter().filter(|_| draws_stores).map(|place| {
        let label = paint(side_style(place.owner), format_args!("store {}", game.side_id(place.owner)));
        (
            place.at[0],
            label,
            paint(side_style(place.owner), format_args!("{:^5}", board.captured[place.owner.index()])),
        )
    });
    let ends = ends
        .concat()
        .into_iter()
        .map(|hole| (hole.at[0] - 1.0, format!("{:^STORE$}", hole.name), cell(&hole, 3) + " "));
    for (x, label, count) in stores.chain(ends) {
        let parts = large_hole(&label, &count, lines.len());
        lines
            .iter_mut()
            .zip(parts)
            .for_each(|(line, part)| line.insert_str(if x < 0.0 { 0 } else { line.len() }, &part));
    }
    lines.extend(legend(game, board, draws_stores));
    lines
}

fn wall(left: &str, fills: impl Iterator<Item = String>, joint: &str, right: &str) -> String {
    paint(FAINT, format_args!("{left}{}{right}", fills.collect::<Vec<_>>().join(joint)))
}

/// Two rows in a box. A row's names, owners and arrows go on its outer side.
fn boxed(game: &Game, top: &[Hole], bottom: &[Hole]) -> Vec<String> {
    let arrows = |hole: &Hole| arrow(hole, 4);
    vec![
        owners(game, top),
        names(top),
        wall("┌", top.iter().map(arrows), "┬", "┐"),
        counts(top, 3),
        wall("├", top.iter().map(|_| "─".repeat(4)), "┼", "┤"),
        counts(bottom, 3),
        wall("└", bottom.iter().map(arrows), "┴", "┘"),
        names(bottom),
        owners(game, bottom),
    ]
}

/// Any number of rows, with letters and numbers in the margins. Arrows lie on a row's outer side.
fn grid(game: &Game, rows: &[&[Hole]]) -> Vec<String> {
    let is_small = rows.iter().copied().flatten().all(|hole| hole.counters < 100);
    let digits = if rows[0].len() > 12 && is_small { 2 } else { 3 };
    let arrows =
        |row: &[Hole]| row.iter().map(|hole| arrow(hole, digits + 1)).collect::<Vec<_>>().into_iter();
    let letters = rows[0].iter().map(|hole| format!("{:>1$} ", &hole.name[..1], digits + 1));
    let mut lines = vec![format!("  {}", letters.collect::<String>())];
    for (index, row) in rows.iter().enumerate() {
        let above = match (2 * index).cmp(&(rows.len() + rows.len() % 2)) {
            _ if index == 0 => wall("┌", arrows(row), "┬", "┐"),
            std::cmp::Ordering::Less => wall("├", arrows(row), "┼", "┤"),
            std::cmp::Ordering::Equal => wall("├", row.iter().map(|_| "─".repeat(digits + 1)), "┼", "┤"),
            std::cmp::Ordering::Greater => wall("├", arrows(rows[index - 1]), "┼", "┤"),
        };
        let owner = row[0].owner.filter(|&owner| row.iter().all(|hole| hole.owner == Some(owner)));
        let owner = owner.map_or(String::new(), |owner| paint(side_style(owner), game.side_name(owner)));
        lines
            .extend([format!("  {above}"), format!("{} {} {owner}", &row[0].name[1..], counts(row, digits))]);
    }
    lines.extend([format!("  {}", wall("└", arrows(rows[rows.len() - 1]), "┴", "┘")), lines[0].clone()]);
    lines
}

/// Each hole is written as its name and its count.
fn ring(holes: &[Hole]) -> Vec<String> {
    let (mut canvas, top) = (Canvas::default(), holes.iter().map(|hole| hole.at[1]).fold(0.0, f64::max));
    for hole in holes {
        let spot = [hole.at[0] * 10.0, (top - hole.at[1]) * 3.0].map(|place| place.round() as usize);
        let count = if hole.closed { "×".to_owned() } else { hole.counters.to_string() };
        let next = canvas.write(spot, &format!("{}:", hole.name), FAINT);
        canvas.write(
            next,
            &(count + mark(hole)),
            hole.claimed.or(hole.owner).map(side_style).unwrap_or_default(),
        );
    }
    canvas.lines()
}

/// The way that a turn from the hole goes, in a wall of this width.
fn arrow(hole: &Hole, width: usize) -> String {
    let arrow = match hole.clockwise {
        None => "←→",
        Some(clockwise) if clockwise == hole.clockwise_runs_right => "→",
        Some(_) => "←",
    };
    format!("{arrow:─>0$}─", width - 1)
}

fn names(row: &[Hole]) -> String {
    row.iter().map(|hole| format!("{:>4} ", hole.name)).collect::<String>() + " "
}

/// A hole's count, and the mark that follows it.
fn cell(hole: &Hole, digits: usize) -> String {
    let style = hole.claimed.or(hole.owner).map(side_style).unwrap_or_default();
    let count = match hole.counters {
        0 => paint(FAINT, format_args!("{:>digits$}", if hole.closed { "×" } else { "·" })),
        counters => paint(style, format_args!("{counters:>digits$}")),
    };
    count + &if mark(hole).is_empty() { " ".to_owned() } else { paint(style, mark(hole)) }
}

fn counts(row: &[Hole], digits: usize) -> String {
    let wall = paint(FAINT, "│");
    row.iter().map(|hole| format!("{wall}{}", cell(hole, digits))).collect::<String>() + &wall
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

/// A store or an end hole that is this many lines high, with its label and its margins.
fn large_hole(label: &str, count: &str, height: usize) -> Vec<String> {
    let wall = paint(FAINT, "│");
    let (lid, floor) = (2, height.saturating_sub(3).max(4));
    let line = |line: usize| match line {
        1 => label.to_owned(),
        _ if line == lid => paint(FAINT, "┌─────┐"),
        _ if line == (lid + floor) / 2 => format!("{wall}{count}{wall}"),
        _ if line == floor => paint(FAINT, "└─────┘"),
        _ if (lid..floor).contains(&line) => paint(FAINT, "│     │"),
        _ => " ".repeat(STORE),
    };
    (0..height).map(line).collect()
}

#[cfg(test)]
mod tests {
    use guti_core::{Board, RuleFile};

    use super::*;

    #[test]
    fn every_hole_and_store_of_every_game_is_drawn_once_and_fits_the_screen() {
        for file in RuleFile::built_in_ids().map(|id| RuleFile::built_in(id).unwrap()) {
            let game = Game::new(file.resolve(None, &[]).unwrap());
            let Board::Sowing(mut board) = game.start().board() else { continue };
            (board.captured, board.reserve) = ([98, 99], None);
            board.rows.iter_mut().flatten().zip(20..).for_each(|(hole, counters)| hole.counters = counters);
            let text = anstream::adapter::strip_str(&draw(&game, &board).join("\n")).to_string();
            for number in board.rows.iter().flatten().map(|hole| hole.counters).chain(board.captured) {
                assert_eq!(text.matches(&number.to_string()).count(), 1, "{number} in\n{text}");
            }
            assert!(text.lines().all(|line| line.chars().count() <= WIDTH), "{text}");
        }
    }
}
