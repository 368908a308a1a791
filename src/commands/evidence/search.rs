//! `guti evidence search`, `for` and `in`

use std::io::{self, BufWriter, Write};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use guti_evidence::{Facet, Query, Record};
use textwrap::core::display_width;

use super::count;
use super::filters::{Filters, second_thoughts};
use super::show::{place_in_short, years};
use crate::WrongCall;
use crate::output::{BOLD, paint, plain};

/// The rows of a table, unless `--limit` says otherwise.
const TABLE_ROWS: u32 = 50;
const WIDEST_CELL: usize = 32;

#[derive(Args)]
pub struct Search {
    /// Whole words that must all occur, in any script; case and accents are ignored
    words: Vec<String>,
    #[command(flatten)]
    listing: Listing,
}

#[derive(Args)]
pub struct Named {
    /// Its name; case, accents and hyphens are ignored
    #[arg(required = true)]
    name: Vec<String>,
    #[command(flatten)]
    listing: Listing,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
    Geojson,
    Bibtex,
}

#[derive(Args)]
struct Listing {
    #[command(flatten)]
    filters: Filters,
    /// The most records to print [default: 50 in a table, otherwise all]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// How to print them
    #[arg(long, default_value = "table")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// With --format csv: start with a byte-order mark, without which Excel misreads accents
    #[arg(long)]
    bom: bool,
}

impl Search {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        self.listing.run(out, self.listing.filters.query(&self.words, None)?)
    }
}

impl Named {
    pub fn run(self, out: &mut dyn Write, facets: &[Facet]) -> Result<()> {
        self.listing.run(out, self.listing.filters.query(&[], Some((facets, self.name.join(" "))))?)
    }
}

impl Listing {
    fn run(&self, out: &mut dyn Write, mut query: Query) -> Result<()> {
        let format = if self.json { Format::Json } else { self.format };
        if self.bom && format != Format::Csv {
            bail!(WrongCall("--bom is for CSV. Add --format csv.".to_owned()));
        }
        query.limit = self.limit.or((format == Format::Table).then_some(TABLE_ROWS));
        let catalogue = super::catalogue()?;
        let records = catalogue.search(&query)?;
        second_thoughts(&catalogue, &query, records.is_empty(), format == Format::Table)?;
        let out = &mut BufWriter::new(out);
        write!(out, "{}", if self.bom { "\u{feff}" } else { "" })?;
        match format {
            Format::Table => table(out, &records, catalogue.count(&query)? as usize)?,
            Format::Json => guti_evidence::write_json(out, &records)?,
            Format::Csv => guti_evidence::write_csv(out, &records)?,
            Format::Geojson => guti_evidence::write_geojson(out, &records)?,
            Format::Bibtex => guti_evidence::write_bibtex(out, &records)?,
        }
        Ok(out.flush()?)
    }
}

fn shortened(text: &str) -> String {
    let text = plain(text);
    if text.chars().count() <= WIDEST_CELL {
        text
    } else {
        text.chars().take(WIDEST_CELL - 1).chain(['…']).collect()
    }
}

fn table(out: &mut dyn Write, records: &[Record], matches: usize) -> io::Result<()> {
    if matches == 0 {
        return writeln!(out, "No records match.");
    }
    let row = |record: &Record| {
        let [game, kind] =
            [&record.game, &record.kind].map(|text| shortened(text.as_deref().unwrap_or_default()));
        [plain(&record.id), game, years(record), shortened(&place_in_short(record)), kind]
    };
    let rows: Vec<[String; 5]> = [["Id", "Game", "Date", "Place", "Type"].map(|name| paint(BOLD, name))]
        .into_iter()
        .chain(records.iter().map(row))
        .collect();
    let widths: [usize; 5] =
        std::array::from_fn(|column| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0));
    for row in &rows {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - display_width(cell))));
        writeln!(out, "{}", cells.collect::<String>().trim_end())?;
    }
    let more = if records.len() < matches {
        format!("; the first {} are shown, and --limit shows more", records.len())
    } else {
        String::new()
    };
    writeln!(out, "\n{}{more}. To read one: guti evidence show ID", count(matches))
}
