//! `guti evidence show`

use std::io::Write;

use anyhow::Result;
use clap::Args;
use guti_core::RuleFile;
use guti_evidence::{Point, Record, Region};
use guti_library::Home;

use crate::output::{BOLD, FAINT, paint, paragraph, plain};

#[derive(Args)]
pub struct Show {
    /// The records' ids; for the Digital Ludeme Project's, the number will do
    #[arg(value_name = "ID", required = true)]
    ids: Vec<String>,
    /// Print a JSON array, as `search` does
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let records = super::records(&super::catalogue()?, &self.ids)?;
        if self.json {
            return Ok(guti_evidence::write_json(out, &records)?);
        }
        let mut games = RuleFile::built_in_ids().map(RuleFile::built_in).collect::<Result<Vec<_>, _>>()?;
        games.extend(Home::find()?.library().own_games().into_iter().flatten());
        for (index, record) in records.iter().enumerate() {
            writeln!(out, "{}{}", if index == 0 { "" } else { "\n" }, paint(BOLD, plain(&record.id)))?;
            for (label, text) in fields(record).into_iter().chain(leads(record, &games)) {
                for (index, line) in text.lines().filter(|line| !line.trim().is_empty()).enumerate() {
                    let label = paint(FAINT, format_args!("{:15}", if index == 0 { label } else { "" }));
                    paragraph(out, &label, &plain(line))?;
                }
            }
        }
        Ok(())
    }
}

pub fn year(year: i32) -> String {
    if year < 0 { format!("{} BCE", year.unsigned_abs()) } else { year.to_string() }
}

fn span(from: Option<String>, to: Option<String>) -> String {
    match (from, to) {
        (Some(from), Some(to)) if from != to => format!("{from} to {to}"),
        (Some(only), Some(_)) => only,
        (Some(from), None) => format!("from {from}"),
        (None, to) => to.map_or(String::new(), |to| format!("by {to}")),
    }
}

pub fn years(record: &Record) -> String {
    span(record.date_from.map(|date| year(date.year)), record.date_to.map(|date| year(date.year)))
}

fn degrees(point: Point, decimals: usize) -> String {
    let [north, east] = [(point.latitude, ['N', 'S']), (point.longitude, ['E', 'W'])]
        .map(|(angle, sides)| format!("{:.decimals$}°{}", angle.abs(), sides[usize::from(angle < 0.0)]));
    format!("{north} {east}")
}

pub fn place_in_short(record: &Record) -> String {
    record
        .regions
        .iter()
        .cloned()
        .chain(record.points.iter().map(|&point| degrees(point, 2)))
        .collect::<Vec<_>>()
        .join("; ")
}

fn fields(record: &Record) -> Vec<(&'static str, String)> {
    let text = |text: &Option<String>| text.clone().unwrap_or_default();
    let region = |name: &String| {
        Region::named(name).map_or(name.clone(), |region| {
            format!("{name} (approximate: centred on {})", degrees(region.centre(), 2))
        })
    };
    let places: Vec<String> = record
        .points
        .iter()
        .map(|&point| degrees(point, 5))
        .chain(record.regions.iter().map(region))
        .collect();
    let as_written = |original: &Option<String>| {
        original.as_ref().map_or(String::new(), |original| format!("\nwritten as: {original}"))
    };
    let spelling = record.location_text.clone().filter(|text| *text != record.regions.join("; "));
    let dates =
        span(record.date_from.map(|date| date.to_string()), record.date_to.map(|date| date.to_string()));
    let prose = |name: &str, prose: &Option<String>| match record.own_words.iter().any(|own| own == name) {
        true => format!("[Guti's own summary] {}", text(prose)),
        false => text(prose),
    };
    vec![
        ("Game", text(&record.game)),
        ("Ruleset", text(&record.ruleset)),
        ("Type", text(&record.kind)),
        ("Place", places.join("\n") + &as_written(&spelling)),
        ("Country today", record.countries().join("; ")),
        (
            "Date",
            dates.clone()
                + &as_written(&record.date_text.clone().filter(|text| text.replace(" - ", " to ") != dates)),
        ),
        ("Rules", prose("rules", &record.rules)),
        ("Content", prose("content", &record.content)),
        ("Confidence", record.confidence.map(|number| number.to_string()).unwrap_or_default()),
        ("Ages", record.ages.join(", ")),
        ("Social status", record.social_status.join(", ")),
        ("Spaces", record.spaces.join(", ")),
        ("Genders", record.genders.join(", ")),
        ("Source", record.sources.join("\n")),
        (
            "Other columns",
            record.other_columns.iter().map(|(heading, cell)| format!("{heading}: {cell}\n")).collect(),
        ),
        (
            "From",
            record.file.clone().unwrap_or(
                "Built in, from the Digital Ludeme Project. Import the record's page or the database for its full text.".to_owned(),
            ),
        ),
    ]
}

/// The playable game that the record is about, and any other whose rules rest on it.
fn leads(record: &Record, games: &[RuleFile]) -> Vec<(&'static str, String)> {
    let lead = |game: &RuleFile| {
        let id = game.id();
        let caveat =
            if game.about().first_round_only { format!("  # {}", game.title()) } else { String::new() };
        match record.game.as_ref().is_some_and(|name| game.is_called(name)) {
            true => Some(("Play it", format!("guti play {id}{caveat}\nguti rules {id}"))),
            false => game.source_in(&record.id).map(|_| ("Cited by", format!("guti rules {id}{caveat}"))),
        }
    };
    games.iter().filter_map(lead).collect()
}
