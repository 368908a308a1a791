//! The shape and size of a board, and which way up its players see it.

use guti_core::{Board, Game, HuntBoard, Side};

/// The side of the square grid that most hunts are played on.
const GRID: usize = 5;

/// The board's shape, such as `two rows`, and its size, such as `2 rows of 6`.
pub fn shape_and_size(board: &Board) -> (&'static str, String) {
    match board {
        Board::Sowing(board) => {
            let (rows, columns) = (board.rows.len(), board.rows.iter().map(Vec::len).max().unwrap_or(0));
            if board.rows.iter().any(|row| row.len() != columns) {
                return ("two rows", format!("{} holes", board.rows.iter().map(Vec::len).sum::<usize>()));
            }
            match rows {
                1 => ("ring", format!("{columns} holes")),
                2 => ("two rows", format!("2 rows of {columns}")),
                3 => ("three rows", format!("3 rows of {columns}")),
                _ => ("four rows", format!("{rows} rows of {columns}")),
            }
        }
        Board::Hunt(HuntBoard { squares: Some([files, ranks]), .. }) => {
            ("squares", format!("{files} by {ranks} squares"))
        }
        Board::Hunt(board) => {
            let points: Vec<[f64; 2]> = board.points.iter().map(|point| point.at).collect();
            (shape_of_points(&points), format!("{} points", points.len()))
        }
        _ => unreachable!("every family has a layout"),
    }
}

/// The side that starts well above the other, if one does.
pub fn side_at_top(game: &Game) -> Option<Side> {
    let Board::Hunt(board) = game.start().board() else { return Some(Side::Two) };
    let middle = board.points.iter().map(|point| point.at[1]).sum::<f64>() / board.points.len() as f64;
    let reach = board.points.iter().map(|point| (point.at[1] - middle).abs()).fold(0.0, f64::max);
    let pull = |side| {
        board.points.iter().filter(move |point| point.piece == Some(side)).map(|point| point.at[1] - middle)
    };
    let lead = pull(Side::One).sum::<f64>() - pull(Side::Two).sum::<f64>();
    // A piece or two off the middle make no top or bottom.
    (lead.abs() > 1.5 * reach).then_some(if lead > 0.0 { Side::One } else { Side::Two })
}

fn shape_of_points(points: &[[f64; 2]]) -> &'static str {
    let has = |x: f64, y: f64| points.contains(&[x, y]);
    let [xs, ys] = [0, 1].map(|axis| {
        let mut all: Vec<f64> = points.iter().map(|point| point[axis]).collect();
        all.sort_by(f64::total_cmp);
        all.dedup();
        all
    });
    let has_grid_from = |&[x, y]: &[f64; 2], step: f64| {
        (0..GRID * GRID).all(|n| has(x + step * (n % GRID) as f64, y + step * (n / GRID) as f64))
    };
    let has_grid =
        points.iter().any(|corner| xs.iter().any(|&x| x > corner[0] && has_grid_from(corner, x - corner[0])));
    // A cross has three or more whole columns, and as many whole rows.
    let whole_columns = xs.iter().filter(|&&x| ys.iter().all(|&y| has(x, y))).count();
    let whole_rows = ys.iter().filter(|&&y| xs.iter().all(|&x| has(x, y))).count();
    let in_cross = whole_columns * ys.len() + whole_rows * xs.len() - whole_columns * whole_rows;
    if points.len() == xs.len() * ys.len() {
        "grid"
    } else if whole_columns >= 3 && whole_columns == whole_rows && in_cross == points.len() {
        "cross"
    } else if has_grid {
        "grid with extensions"
    } else {
        "other lines"
    }
}

#[cfg(test)]
mod tests {
    use guti_core::{Game, RuleFile};

    #[test]
    fn boards_are_named_by_their_shapes() {
        for (id, shape, size) in [
            ("tapata", "two rows", "2 rows of 12"),
            ("o-an-quan", "two rows", "12 holes"),
            ("abalalae", "three rows", "3 rows of 6"),
            ("mweso", "four rows", "4 rows of 8"),
            ("sat-gol", "ring", "7 holes"),
            ("baghchal", "grid", "25 points"),
            ("adugo", "grid with extensions", "31 points"),
            ("diviyan-keliya", "grid with extensions", "49 points"),
            ("fox-and-geese", "cross", "33 points"),
            ("wolf-and-sheep", "squares", "8 by 8 squares"),
            ("kaooa", "other lines", "10 points"),
        ] {
            let game = Game::new(RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap());
            assert_eq!(super::shape_and_size(&game.start().board()), (shape, size.to_owned()), "{id}");
        }
    }
}
