//! A sheet of characters, with lines drawn between places on it.

use anstyle::Style;

use crate::colours::{FAINT, paint};

/// A column and a row.
pub type Spot = [usize; 2];

#[derive(Default)]
pub struct Canvas(Vec<Vec<(char, Style)>>);

impl Canvas {
    fn put(&mut self, [column, row]: Spot, letter: char, style: Style) {
        self.0.resize(self.0.len().max(row + 1), Vec::new());
        let row = &mut self.0[row];
        row.resize(row.len().max(column + 1), (' ', Style::new()));
        let crossing = matches!((row[column].0, letter), ('╲', '╱') | ('╱', '╲'));
        row[column] = (if crossing { '╳' } else { letter }, style);
    }

    /// Returns the spot after the text.
    pub fn write(&mut self, [column, row]: Spot, text: &str, style: Style) -> Spot {
        text.chars().zip(column..).for_each(|(letter, column)| self.put([column, row], letter, style));
        [column + text.chars().count(), row]
    }

    pub fn join(&mut self, from: Spot, to: Spot) {
        let [across, down] = [0, 1].map(|axis| to[axis] as f64 - from[axis] as f64);
        let (letter, steps) = match (across, down) {
            (_, 0.0) => ('─', across.abs()),
            _ if 2.0 * across.abs() <= down.abs() => ('│', down.abs()),
            _ => (if across * down > 0.0 { '╲' } else { '╱' }, down.abs()),
        };
        for step in 1..steps as usize {
            let along = |axis: usize, length: f64| {
                (from[axis] as f64 + length * step as f64 / steps).round() as usize
            };
            self.put([along(0, across), along(1, down)], letter, FAINT);
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let run = |run: &[(char, Style)]| paint(run[0].1, run.iter().map(|cell| cell.0).collect::<String>());
        self.0.iter().map(|row| row.chunk_by(|a, b| a.1 == b.1).map(run).collect()).collect()
    }
}
