//! `guti compare`, `relatives`, `advise` and `tree`

pub mod advise;
pub mod compare;
pub mod relatives;
pub mod tree;

use std::io::{self, Write};

use guti_atlas::relatives::DrawnLink;
use guti_atlas::{Atlas, Cited};

use crate::game_args::own_games;
use crate::output::{BOLD, grouped, paint, paragraph};

fn atlas() -> Atlas {
    Atlas::new(&own_games())
}

fn print_json(out: &mut dyn Write, value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string_pretty(value)?)?)
}

/// "distance 0.12, 250 km away".
fn how_far(distance: f64, kilometres: Option<u32>) -> String {
    let away = kilometres.map(|kilometres| format!(", {} km away", grouped(kilometres.into())));
    format!("distance {distance:.2}{}", away.unwrap_or_default())
}

fn cited(source: &Cited) -> String {
    format!("{}{}", source.cite, source.evidence.as_ref().map_or(String::new(), |id| format!(" ({id})")))
}

fn print_links(out: &mut dyn Write, links: &[DrawnLink]) -> io::Result<()> {
    if !links.is_empty() {
        writeln!(out, "\n{}", paint(BOLD, "Links that a source draws"))?;
    }
    for DrawnLink { from_title, to, called, why, source, distance, .. } in links {
        let ours = to
            .as_ref()
            .zip(*distance)
            .map_or("not in Guti".to_owned(), |(id, distance)| format!("{id}, {}", how_far(distance, None)));
        let source = source.as_ref().map(cited).unwrap_or_default();
        paragraph(
            out,
            "  - ",
            &format!("{source}, on {from_title}: {called} ({ours}). {}", why.as_deref().unwrap_or_default()),
        )?;
    }
    Ok(())
}
