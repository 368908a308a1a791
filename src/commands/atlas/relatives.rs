//! `guti relatives`

use std::io::Write;

use anyhow::Result;
use clap::Args;

use super::{atlas, how_far, print_json, print_links};
use crate::game_args::GameArgs;
use crate::output::{BOLD, FAINT, paint, paragraph, title};

#[derive(Args)]
pub struct Relatives {
    #[command(flatten)]
    game: GameArgs,
    /// How many to show
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,
    /// Show only the links that sources draw
    #[arg(long, conflicts_with = "limit")]
    links: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Relatives {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let (state, atlas) = (self.game.open()?.record.state, atlas());
        let rules = state.game().rules();
        let (links, relatives) = (atlas.links(rules), atlas.relatives(rules, self.limit));
        if self.json {
            return if self.links { print_json(out, &links) } else { print_json(out, &relatives) };
        }
        writeln!(out, "{}", title(rules))?;
        print_links(out, &links)?;
        if self.links {
            return Ok(write!(
                out,
                "{}",
                if links.is_empty() { "No source links it to another game.\n" } else { "" }
            )?);
        }
        writeln!(
            out,
            "\n{} (0 is alike on every point, and 1 on none)",
            paint(BOLD, "The nearest games by their rules")
        )?;
        for (relative, number) in relatives.iter().zip(1..) {
            let (name, how_far) =
                (paint(BOLD, &relative.title), how_far(relative.distance, relative.kilometres));
            let place = relative.place.as_ref().map_or(String::new(), |place| format!(", {place}"));
            let linked = if relative.linked { " A source links them." } else { "" };
            paragraph(
                out,
                &format!("{number:>3}. "),
                &format!("{name} ({}){place}: {how_far}.{linked}", relative.id),
            )?;
            for (lead, points) in [("     Alike:  ", &relative.alike), ("     Unlike: ", &relative.unlike)] {
                if !points.is_empty() {
                    paragraph(out, lead, &paint(FAINT, points.join(". ") + "."))?;
                }
            }
        }
        let game = self.game.name();
        writeln!(
            out,
            "\nLikeness is not descent. For every point and its source: guti compare {game} OTHER"
        )?;
        Ok(writeln!(out, "For what the relatives say of its doubts: guti advise {game}")?)
    }
}
