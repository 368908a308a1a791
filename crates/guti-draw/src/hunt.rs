//! A board of points and lines, of any shape.

use anstyle::Style;
use guti_core::{Game, HuntBoard, Point, Side};
use textwrap::core::display_width;

use crate::WIDTH;
use crate::canvas::{Canvas, Spot};
use crate::colours::{paint, side_style};
use guti_core::words::capitalised;

/// The columns left of the first point, for the ranks.
const MARGIN: usize = 4;
/// A drawing is flattened to this many rows, if its points still stay apart.
const TALL: f64 = 22.0;
/// The most rows that a drawing may take.
const TALLEST: f64 = 50.0;

/// What goes round a point that is the hunters' goal, the prey's, or both.
fn brackets(goal: [bool; 2]) -> [&'static str; 2] {
    match goal {
        [false, false] => ["", ""],
        [true, false] => ["(", ")"],
        [false, true] => ["[", "]"],
        [true, true] => ["{", "}"],
    }
}

/// The mark of a point with no piece on it.
fn vacant(point: &Point) -> char {
    match point {
        Point { trap: true, .. } => '○',
        Point { barred: [false, false], .. } => '·',
        _ => '-',
    }
}

/// The most columns that a point's mark and name can take. It does not change during a game.
fn room(point: &Point, on_grid: bool) -> usize {
    let name = if on_grid { 0 } else { 1 + point.name.len() };
    brackets(point.goal).concat().len() + if point.takes_stack { "g×10".chars().count() } else { 1 } + name
}

/// The columns and rows for each unit of the points' places. A character is twice as high as it is wide.
fn scales(points: &[Point], on_grid: bool, [width, height]: [f64; 2]) -> [f64; 2] {
    let room = points.iter().map(|point| room(point, on_grid)).max().unwrap_or(0) as f64;
    let gaps = || {
        let pairs = points.iter().flat_map(|a| points.iter().map(move |b| (a.at, b.at)));
        pairs.map(|(a, b)| [(a[0] - b[0]).abs(), (a[1] - b[1]).abs()]).filter(|gap| gap[0] + gap[1] > 0.001)
    };
    let [across, down] = if on_grid {
        if room > 4.0 { [8.0, 2.0] } else { [4.0, 2.0] }
    } else {
        // Every two points are side by side with a bit of line between them, or two rows apart.
        let apart = gaps().map(|[across, down]| ((room + 3.0) / across).min(4.0 / down)).fold(0.0, f64::max);
        let steep = gaps().filter(|[across, _]| across * apart < room + 2.0);
        let rank = steep.map(|[_, down]| down).fold(height.max(1.0), f64::min);
        // A whole number of rows from rank to rank keeps the ranks evenly spaced.
        let rows = (apart / 2.0 * rank).ceil().min((TALL / height * rank).floor()).max(2.0);
        [apart.max(2.0 * rows / rank), rows / rank]
    };
    [across.min(((WIDTH - MARGIN) as f64 - room) / width), down.min(TALLEST / height)]
}

fn spots(points: &[Point], on_grid: bool) -> Vec<Spot> {
    let [[left, right], [low, high]] = [0, 1].map(|axis| {
        let along = || points.iter().map(|point| point.at[axis]);
        [along().fold(f64::MAX, f64::min), along().fold(f64::MIN, f64::max)]
    });
    let [across, down] = scales(points, on_grid, [right - left, high - low]);
    let spot = |&Point { at: [x, y], .. }: &Point| {
        [MARGIN + ((x - left) * across).round() as usize, ((high - y) * down).round() as usize]
    };
    points.iter().map(spot).collect()
}

/// A capital for the hunters, and a different small letter for the prey.
fn letters(game: &Game) -> [char; 2] {
    let [hunters, prey] = Side::BOTH.map(|side| game.side_name(side).to_ascii_lowercase());
    let hunter = hunters.chars().next().filter(char::is_ascii_alphabetic).unwrap_or('h');
    let spelt = prey.chars().take_while(char::is_ascii_alphabetic);
    let prey = spelt.chain(['p']).find(|&letter| letter != hunter).unwrap_or('o');
    [hunter.to_ascii_uppercase(), prey]
}

pub fn draw(game: &Game, board: &HuntBoard) -> Vec<String> {
    // Off a grid the margins cannot name the points, so each carries its own name.
    let on_grid = board.points.iter().all(|point| point.file_and_rank().is_some());
    let (spots, letters, plain) = (spots(&board.points, on_grid), letters(game), Style::new());
    let mut canvas = Canvas::default();
    for &[from, to] in
        board.lines.iter().filter(|_| board.squares.is_none()).flat_map(|line| line.array_windows())
    {
        canvas.join(spots[from], spots[to]);
    }
    let foot = spots.iter().map(|spot| spot[1]).max().unwrap_or(0) + 1;
    for (point, &[column, row]) in board.points.iter().zip(&spots) {
        let (letter, style) =
            point.piece.map_or((vacant(point), plain), |side| (letters[side.index()], side_style(side)));
        let height = if point.height > 1 { format!("×{}", point.height) } else { String::new() };
        let [open, close] = brackets(point.goal);
        let next = canvas.write([column - open.len(), row], open, plain);
        let next = canvas.write(next, &format!("{letter}{height}"), style);
        let next = canvas.write(next, close, plain);
        if let Some([file, rank]) = point.file_and_rank().filter(|_| on_grid) {
            canvas.write([0, row], &format!("{rank:>2}"), plain);
            canvas.write([column, foot], file, plain);
        } else {
            canvas.write(next, &format!(":{}", point.name), plain);
        }
    }
    [canvas.lines(), holdings(game, board), legend(game, board)].concat()
}

/// Each side's letter, with what it has off the board.
fn holdings(game: &Game, board: &HuntBoard) -> Vec<String> {
    let some = |number: u32, words: &str| (number > 0).then(|| format!("{number} {words}"));
    let tally = format!("{} captured of the {} needed", board.captured, board.captures_to_win);
    let facts = [
        [
            some(board.hunters_in_hand, "in hand"),
            some(board.huffed, "removed for not hopping").or(some(board.hunters_captured, "captured")),
        ],
        [some(board.in_hand, "in hand"), (board.captures_to_win > 0).then_some(tally)],
    ];
    let keys = Side::BOTH.map(|side| {
        let facts: Vec<&str> = facts[side.index()].iter().flatten().map(String::as_str).collect();
        let letter = paint(side_style(side), letters(game)[side.index()]);
        let colon = if facts.is_empty() { "" } else { ": " };
        format!("{letter} {}{colon}{}", capitalised(&game.side_name(side)), facts.join(", "))
    });
    let together = keys.join("   ");
    if display_width(&together) <= WIDTH { vec![together] } else { keys.into() }
}

fn legend(game: &Game, board: &HuntBoard) -> Vec<String> {
    let stack = board.points.iter().find(|point| point.height > 1).map(|Point { height, .. }| {
        format!("{}×{height} is a stack of {height}.", letters(game)[Side::Two.index()])
    });
    let goal = |side: Side, task: &str| {
        let goals = board.points.iter().map(|point| point.goal).filter(|goal| goal[side.index()]);
        let mut marks: Vec<String> = goals.map(|goal| brackets(goal).join(" ")).collect();
        marks.sort();
        marks.dedup();
        let name = game.side_name(side);
        (!marks.is_empty()).then(|| format!("Goal of the {name}: {task} marked {}.", marks.join(" or ")))
    };
    let moves_left = board.moves_left.map(|moves| format!("Moves left: {moves}"));
    let named = |test: &dyn Fn(&Point) -> bool| {
        let names: Vec<&str> =
            board.points.iter().filter(|point| test(point)).map(|point| &*point.name).collect();
        (!names.is_empty()).then(|| names.join(" "))
    };
    let barred = |side: Side| {
        named(&|point| point.barred[side.index()])
            .map(|points| format!("- Barred to the {}: {points}", game.side_name(side)))
    };
    let traps = named(&|point| point.trap)
        .map(|points| format!("○ Traps for the {}: {points}", game.side_name(Side::One)));
    [
        stack,
        goal(Side::One, "reach a point"),
        goal(Side::Two, "fill every point"),
        barred(Side::One),
        barred(Side::Two),
        traps,
        moves_left,
    ]
    .into_iter()
    .flatten()
    .collect()
}
