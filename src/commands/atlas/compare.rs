//! `guti compare`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use guti_atlas::compare::{ComparedPoint, Settled, Support, compare};

use super::{how_far, print_json, print_links};
use crate::game_args::{GameArgs, question_and_answer};
use crate::output::{BOLD, FAINT, paint, paragraph, title};

#[derive(Args)]
#[command(
    after_help = "Examples: guti compare tapata gamacha\n          guti compare kanji-guti --other-reading das-gupta"
)]
pub struct Compare {
    #[command(flatten)]
    game: GameArgs,
    /// The game to set beside it [default: the same game]
    #[arg(value_hint = ValueHint::FilePath, required_unless_present_any = ["reading", "answers", "other_reading", "other_answers"])]
    other: Option<PathBuf>,
    /// As --reading, for the other game
    #[arg(long, value_name = "NAME")]
    other_reading: Option<String>,
    /// As --set, for the other game
    #[arg(long = "other-set", value_name = "QUESTION=ANSWER", value_parser = question_and_answer)]
    other_answers: Vec<(String, String)>,
    /// Print JSON, with each point's rules in full
    #[arg(long)]
    json: bool,
}

impl Compare {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let other = self.game.another(self.other, self.other_reading, self.other_answers);
        let states = [self.game.open()?.record.state, other.open()?.record.state];
        let comparison = compare(states.each_ref().map(|state| state.game().rules()));
        if self.json {
            return print_json(out, &comparison);
        }
        for (letter, game) in LETTERS.iter().zip(states.iter().map(|state| state.game())) {
            writeln!(out, "{letter}: {}\n{}", title(game.rules()), guti_draw::board(&game.start()))?;
        }
        let (same, different) = (&comparison.same, &comparison.different);
        let how_far =
            how_far(comparison.distance, comparison.kilometres.filter(|&kilometres| kilometres > 0));
        writeln!(out, "They agree on {} of {} points: {how_far}.", same.len(), same.len() + different.len())?;
        print_links(out, &comparison.links)?;
        print_points(out, "What differs", different, false)?;
        Ok(print_points(out, "What is the same", same, true)?)
    }
}

const LETTERS: [&str; 2] = ["A", "B"];

fn print_points(
    out: &mut dyn Write,
    heading: &str,
    points: &[ComparedPoint],
    are_same: bool,
) -> io::Result<()> {
    if !points.is_empty() {
        writeln!(out, "\n{}", paint(BOLD, heading))?;
    }
    for ComparedPoint { label, sides, .. } in points {
        if let ([Some(one), Some(other)], true) = (sides, are_same) {
            paragraph(out, "  ", &format!("{label}: {}", one.value))?;
            let sources = LETTERS.iter().zip([one, other]).filter(|(_, side)| !side.grounds.is_empty());
            let sources: Vec<String> =
                sources.map(|(letter, side)| format!("{letter} {}", grounds(side))).collect();
            sources.chunks(2).try_for_each(|both| paragraph(out, "      ", &both.join("  ")))?;
            continue;
        }
        paragraph(out, "  ", label)?;
        for (letter, side) in LETTERS.iter().zip(sides) {
            let text = side
                .as_ref()
                .map_or("(does not arise)".to_owned(), |side| format!("{} {}", side.value, grounds(side)));
            paragraph(out, &format!("    {letter}: "), text.trim_end())?;
        }
    }
    Ok(())
}

fn grounds(side: &Settled) -> String {
    let ground = |Support { basis, source }: &Support| {
        source.as_ref().map_or(basis.to_string(), |source| format!("{basis}: {}", source.cite))
    };
    let grounds: Vec<String> = side.grounds.iter().map(ground).collect();
    if grounds.is_empty() { String::new() } else { paint(FAINT, format_args!("[{}]", grounds.join("; "))) }
}
