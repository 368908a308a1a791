//! `guti evidence`

mod import;
mod search;
mod show;
mod stats;

use std::io::Write;

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use guti_evidence::{Catalogue, Facet, Query, Record};

use crate::output::plain;
use crate::{WrongCall, files};

#[derive(Subcommand)]
pub enum Evidence {
    /// Add saved pages, a database dump, JSON or CSV to the catalogue
    Import(import::Import),
    /// Find records by words, game, place, date and more
    Search(search::Search),
    /// The evidence for a game, as in: guti evidence for Tapata
    For(search::Named),
    /// The evidence in a region, as in: guti evidence in Orissa
    In(search::Named),
    /// Show whole records
    Show(show::Show),
    /// Count what is in the catalogue
    Stats(stats::ShowStats),
    /// Remove records from the catalogue
    Remove(Remove),
}

impl Evidence {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        match self {
            Evidence::Import(command) => command.run(out),
            Evidence::Search(command) => command.run(out),
            Evidence::For(command) => command.run(out, Facet::Game),
            Evidence::In(command) => command.run(out, Facet::Region),
            Evidence::Show(command) => command.run(out),
            Evidence::Stats(command) => command.run(out),
            Evidence::Remove(command) => command.run(out),
        }
    }
}

fn catalogue() -> Result<Catalogue> {
    Ok(Catalogue::open(&files::catalogue()?)?)
}

fn records(catalogue: &Catalogue, ids: &[String]) -> Result<Vec<Record>> {
    let advice = "Find ids with `guti evidence search`, or add records with `guti evidence import`.";
    let missing = |id: &str| WrongCall(format!("the catalogue has no record `{}`. {advice}", plain(id)));
    ids.iter().map(|id| Ok(catalogue.get(id)?.ok_or_else(|| missing(id))?)).collect()
}

/// "1 record", "2 records".
fn count(records: usize) -> String {
    format!("{records} record{}", if records == 1 { "" } else { "s" })
}

#[derive(Args)]
#[group(required = true)]
pub struct Remove {
    /// The records' ids
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Every record that this file was the last to add to, by the name that `guti evidence stats` shows
    #[arg(long, value_name = "NAME")]
    file: Option<String>,
}

impl Remove {
    fn run(self, out: &mut dyn Write) -> Result<()> {
        let mut catalogue = catalogue()?;
        let mut doomed = records(&catalogue, &self.ids)?;
        if let Some(file) = self.file {
            let mut query = Query::default();
            query.facets.push((Facet::File, file.clone()));
            doomed = catalogue.search(&query)?;
            if doomed.is_empty() {
                bail!(WrongCall(format!(
                    "no record came from `{}`. `guti evidence stats` lists the files.",
                    plain(&file)
                )));
            }
        }
        let mut ids: Vec<String> = doomed.into_iter().map(|record| record.id).collect();
        ids.sort();
        ids.dedup();
        catalogue.remove(&ids)?;
        let mut removed = ids.len();
        for id in &ids {
            if catalogue.get(id)?.is_some_and(|record| record.id == *id) {
                writeln!(out, "{id} is built in, so it stays, as Guti's own summary.")?;
                removed -= 1;
            }
        }
        Ok(writeln!(out, "Removed {}.", count(removed))?)
    }
}
