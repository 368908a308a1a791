//! A board of points and lines, of any shape.

use anstyle::Style;
use guti_core::{Game, HuntBoard, Point, Side};

use crate::output::{FAINT, capitalised, paint, side_style};

/// The most columns and rows that a drawing may take.
const LARGEST: [f64; 2] = [100.0, 50.0];

type Spot = [usize; 2];

struct Canvas(Vec<Vec<(char, Style)>>);

impl Canvas {
    fn put(&mut self, [column, row]: Spot, letter: char, style: Style) {
        self.0.resize(self.0.len().max(row + 1), Vec::new());
        let row = &mut self.0[row];
        row.resize(row.len().max(column + 1), (' ', Style::new()));
        let crossing = matches!((row[column].0, letter), ('╲', '╱') | ('╱', '╲'));
        row[column] = (if crossing { '╳' } else { letter }, style);
    }

    fn write(&mut self, [column, row]: Spot, text: &str, style: Style) {
        text.chars().zip(column..).for_each(|(letter, column)| self.put([column, row], letter, style));
    }

    fn join(&mut self, from: Spot, to: Spot) {
        let [across, down] = [0, 1].map(|axis| to[axis] as f64 - from[axis] as f64);
        let (letter, steps) = match (across, down) {
            (_, 0.0) => ('─', across.abs()),
            (0.0, _) => ('│', down.abs()),
            _ => (if across * down > 0.0 { '╲' } else { '╱' }, down.abs()),
        };
        for step in 1..steps as usize {
            let along = |axis: usize, length: f64| {
                (from[axis] as f64 + length * step as f64 / steps).round() as usize
            };
            self.put([along(0, across), along(1, down)], letter, FAINT);
        }
    }

    fn lines(&self) -> Vec<String> {
        let run = |run: &[(char, Style)]| paint(run[0].1, run.iter().map(|cell| cell.0).collect::<String>());
        self.0.iter().map(|row| row.chunk_by(|a, b| a.1 == b.1).map(run).collect()).collect()
    }
}

/// Whether a point such as `c4` is drawn in the third file and the fourth rank.
fn is_on_grid(point: &Point) -> bool {
    let file = point.name.bytes().next().map(|letter| f64::from(letter - b'a'));
    file == Some(point.at[0]) && point.name[1..].parse() == Ok(point.at[1] + 1.0)
}

/// Scales each axis so that the nearest points are `gap` characters apart, as far as there is room.
fn spots(points: &[Point], gap: [f64; 2]) -> Vec<Spot> {
    let [across, down] = [0, 1].map(|axis| {
        let along = |point: &Point| if axis == 0 { point.at[0] } else { -point.at[1] };
        let mut sorted: Vec<f64> = points.iter().map(along).collect();
        sorted.sort_by(f64::total_cmp);
        let nearest =
            sorted.array_windows().map(|[a, b]| b - a).filter(|&step| step > 0.001).fold(f64::MAX, f64::min);
        let (low, high) = (sorted[0], sorted[sorted.len() - 1]);
        let scale = (gap[axis] / nearest).min(LARGEST[axis] / (high - low));
        points.iter().map(|point| ((along(point) - low) * scale).round() as usize).collect::<Vec<_>>()
    });
    across.into_iter().zip(down).map(|(column, row)| [column + 4, row]).collect()
}

/// A capital for hunters and a small letter for prey.
fn letter(game: &Game, side: Side) -> char {
    let initial = game.side_name(side).chars().next().filter(char::is_ascii_alphabetic);
    match side {
        Side::One => initial.unwrap_or('h').to_ascii_uppercase(),
        Side::Two => initial.unwrap_or('p').to_ascii_lowercase(),
    }
}

pub fn draw(game: &Game, board: &HuntBoard) -> Vec<String> {
    // Off a grid the margins cannot name the points, so each carries its own name.
    let on_grid = board.points.iter().all(is_on_grid);
    let spots = spots(&board.points, if on_grid { [4.0, 2.0] } else { [6.0, 2.0] });
    let mut canvas = Canvas(Vec::new());
    for &[from, to] in board.lines.iter().flat_map(|line| line.array_windows()) {
        canvas.join(spots[from], spots[to]);
    }
    let foot = spots.iter().map(|spot| spot[1]).max().unwrap_or(0) + 1;
    for (point, &[column, row]) in board.points.iter().zip(&spots) {
        let (mark, style) =
            point.piece.map_or(('·', Style::new()), |side| (letter(game, side), side_style(side)));
        canvas.put([column, row], mark, style);
        if on_grid {
            canvas.write([0, row], &format!("{:>2}", &point.name[1..]), Style::new());
            canvas.write([column, foot], &point.name[..1], Style::new());
        } else {
            canvas.write([column + 1, row], &format!(":{}", point.name), Style::new());
        }
    }

    let key = |side: Side| {
        format!("{} {}", paint(side_style(side), letter(game, side)), capitalised(&game.side_name(side)))
    };
    let in_hand = if board.in_hand > 0 { format!("{} in hand, ", board.in_hand) } else { String::new() };
    let mut lines = canvas.lines();
    lines.push(format!(
        "{}   {}: {in_hand}{} captured of the {} needed",
        key(Side::One),
        key(Side::Two),
        board.captured,
        board.captures_to_win
    ));
    lines
}
