//! `guti evidence map`

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, ValueEnum};
use guti_core::words;
use guti_evidence::overview::Map;

use super::count;
use super::filters::{Filters, second_thoughts};
use super::show::year;
use crate::output::{columns, paragraph, plain};

#[derive(Args)]
#[command(
    after_help = "Example: guti evidence map --part \"East Africa\" --colour capture-what --format svg > map.svg"
)]
pub struct ShowMap {
    /// Words that must all occur
    words: Vec<String>,
    #[command(flatten)]
    filters: Filters,
    /// Colour by `family`, a mechanism such as relays, or a point that `guti compare --json` names
    #[arg(long, alias = "color", value_name = "WHAT")]
    colour: Option<String>,
    /// The table and the JSON list the games; the CSV and the SVG have the records too
    #[arg(long, default_value = "table")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
    Svg,
}

impl ShowMap {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let (query, catalogue) = (self.filters.query(&self.words, None)?, super::catalogue()?);
        let (map, format) = (
            Map::of(&catalogue, &query, self.colour.as_deref())?,
            if self.json { Format::Json } else { self.format },
        );
        second_thoughts(
            &catalogue,
            &query,
            map.games.is_empty() && map.records.is_empty(),
            format == Format::Table,
        )?;
        match format {
            Format::Table => table(out, &map)?,
            Format::Json => writeln!(out, "{}", serde_json::to_string_pretty(&map.games)?)?,
            Format::Csv => write!(out, "{}", map.csv())?,
            Format::Svg => write!(out, "{}", map.svg())?,
        }
        Ok(())
    }
}

fn table(out: &mut dyn Write, Map { games, records, legend, .. }: &Map) -> io::Result<()> {
    let last = legend.as_ref().map_or("Family", |legend| &legend.label);
    let mut rows = vec![["Game", "Date", "Country", last].map(str::to_owned).to_vec()];
    for game in games {
        let date = game.year_from.or(game.year_to).map(year).unwrap_or_default();
        let countries = match &game.countries[..] {
            [first, _, _, ..] => format!("{first} and others"),
            few => few.join(", "),
        };
        let value = if legend.is_some() { game.value.as_deref().unwrap_or("-") } else { game.family };
        rows.push(vec![game.id.clone(), date, plain(&countries), value.to_owned()]);
    }
    if !games.is_empty() {
        columns(out, &rows, |_| false)?;
        writeln!(out)?;
    }
    let (games, records) = (words::count(games.len() as u64, "game", "games"), count(records.len()));
    paragraph(out, "", &format!("{games} and {records}. For the map itself, add --format svg > map.svg"))
}
