//! `guti advise`

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use guti_atlas::advice::{Advice, Poll, VOTERS};
use guti_atlas::score::{Guesses, Score};
use guti_core::words::{count, list};

use super::{atlas, cited, how_far, print_json};
use crate::game_args::GameArgs;
use crate::output::{BOLD, FAINT, columns, grouped, paint, paragraph, title};

#[derive(Args)]
#[command(override_usage = "guti advise [OPTIONS] <GAME>\n       guti advise --score [--json]")]
pub struct Advise {
    #[command(flatten)]
    game: Option<GameArgs>,
    /// Measure such advice: hide each stated rule of every game in turn, and guess it
    #[arg(long, conflicts_with = "GameArgs")]
    score: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Advise {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let Some(game) = self.game else {
            let score = atlas().score();
            return if self.json { print_json(out, &score) } else { Ok(print_score(out, &score)?) };
        };
        let state = game.open()?.record.state;
        let advice = atlas().advice(state.game().rules());
        if self.json {
            return print_json(out, &advice);
        }
        writeln!(out, "{}", title(state.game().rules()))?;
        let method = format!(
            "On each doubt, the {VOTERS} nearest games whose reports state a rule have a vote each. This is advice, and changes no rule."
        );
        paragraph(
            out,
            "",
            if advice.is_empty() { "It has no open question, and no rule without a basis." } else { &method },
        )?;
        Ok(advice.iter().try_for_each(|advice| print_advice(out, advice))?)
    }
}

fn print_advice(out: &mut dyn Write, Advice { question, ask, points }: &Advice) -> io::Result<()> {
    writeln!(out)?;
    paragraph(out, &format!("{}: ", paint(BOLD, question.as_deref().unwrap_or("Not in the file"))), ask)?;
    if points.is_empty() {
        paragraph(out, "  ", "Its answers differ in a finer way than games are compared.")?;
    }
    for Poll { label, now, counts, everywhere, .. } in points {
        paragraph(
            out,
            "  ",
            &format!(
                "{label}. Here: {now}.{}",
                if counts.is_empty() { " No other report states it." } else { "" }
            ),
        )?;
        for each in counts {
            let answers = match list(&each.answers, "or") {
                answers if answers.is_empty() => answers,
                answers => format!(" (the answer {answers})"),
            };
            paragraph(
                out,
                "    ",
                &format!("{}: {}{answers}", count(each.votes.len() as u64, "vote", "votes"), each.value),
            )?;
            for voter in &each.votes {
                let text = format!(
                    "{}, {}. {}",
                    voter.title,
                    how_far(voter.distance, voter.kilometres),
                    cited(&voter.report)
                );
                paragraph(out, "      - ", &paint(FAINT, text))?;
            }
        }
        if everywhere.iter().map(|total| total.votes).sum::<usize>() > VOTERS {
            let totals: Vec<String> =
                everywhere.iter().map(|total| format!("{} ({})", total.value, total.votes)).collect();
            paragraph(out, "    ", &format!("In all reports: {}.", totals.join("; ")))?;
        }
    }
    Ok(())
}

fn print_score(out: &mut dyn Write, Score { all, only, points }: &Score) -> io::Result<()> {
    let row = |family: &str, label: &str, Guesses { hidden, relatives, commonest }: Guesses| {
        let [relatives, commonest] = [relatives, commonest]
            .map(|right| format!("{:.0}%", 100.0 * f64::from(right) / f64::from(hidden)));
        vec![family.to_owned(), label.to_owned(), grouped(hidden.into()), relatives, commonest]
    };
    let mut rows = vec![["Family", "Point", "Hidden", "Relatives", "Commonest"].map(str::to_owned).to_vec()];
    rows.extend(points.iter().map(|each| row(each.family, each.label, each.guesses)));
    rows.push(row("both", "Every point", *all));
    columns(out, &rows, |column| column > 1)?;
    writeln!(
        out,
        "\nThe relatives alone guess {} values, and the commonest value alone {}.",
        only[0], only[1]
    )
}
