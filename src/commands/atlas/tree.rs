//! `guti tree`

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, ValueEnum};
use guti_atlas::tree::Tree;

use super::{atlas, print_json};
use crate::output::{FAINT, paint, paragraph};

/// The columns from a distance of 1 to a distance of 0.
const WIDTH: usize = 36;

#[derive(Args)]
#[command(after_help = "Example: guti tree --format svg > tree.svg")]
pub struct ShowTree {
    /// How to print it
    #[arg(long, default_value = "text")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Svg,
}

impl ShowTree {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let tree = atlas().tree();
        match if self.json { Format::Json } else { self.format } {
            Format::Text => in_text(out, &tree)?,
            Format::Json => print_json(out, &tree)?,
            Format::Csv => write!(out, "{}", tree.csv())?,
            Format::Svg => write!(out, "{}", tree.svg())?,
        }
        Ok(())
    }
}

fn in_text(out: &mut dyn Write, tree: &Tree) -> io::Result<()> {
    let mut lines = vec![[' '; WIDTH + 2]; tree.games.len()];
    lines[0].fill('─');
    for join in &tree.joins {
        let (column, [top, bottom]) = (((1.0 - join.distance) * WIDTH as f64).round() as usize, join.first);
        for cell in &mut lines[bottom][column..] {
            *cell = if *cell == ' ' { '─' } else { *cell };
        }
        // Nearer joins come first, and may have the same column.
        lines[bottom][column] = if lines[bottom][column] == '┬' { '├' } else { '└' };
        lines[top][column] = '┬';
        for line in &mut lines[top + 1..bottom] {
            line[column] = if matches!(line[column], ' ' | '│') { '│' } else { '├' };
        }
    }
    paragraph(out, "", tree.caution)?;
    writeln!(out, "\n1{:^1$}0 distance", "0.5", WIDTH - 1)?;
    for (line, game) in lines.iter().zip(&tree.games) {
        writeln!(
            out,
            "{} {} {}",
            line.iter().collect::<String>(),
            game.id,
            paint(FAINT, format_args!("({})", game.kind))
        )?;
    }
    Ok(())
}
