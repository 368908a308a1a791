//! `guti evidence`

mod filters;
mod import;
mod map;
mod report;
mod search;
mod show;
mod stats;
mod undo;

use std::io::Write;

use anyhow::{Result, bail};
use clap::Subcommand;
use guti_evidence::{Catalogue, Facet, Record};

use crate::game_args::own_games;
use crate::output::{inform, plain};
use crate::{WrongCall, files};

#[derive(Subcommand)]
pub enum Evidence {
    /// Add saved pages, a database dump, JSON, CSV, xlsx or ods to the catalogue
    Import(import::Import),
    /// List the imports
    Imports(undo::Imports),
    /// Take back an import
    Undo(undo::Undo),
    /// Find records by words, game, place, date and more, or export them with --format
    Search(search::Search),
    /// The evidence for a game, as in: guti evidence for Tapata
    For(search::Named),
    /// The evidence in a region, a country or a part of the world, as in: guti evidence in Ethiopia
    In(search::Named),
    /// The games and records that a search selects, as a list or a map
    Map(map::ShowMap),
    /// Show whole records
    Show(show::Show),
    /// Count what is in the catalogue
    Stats(stats::ShowStats),
    /// Remove records from the catalogue
    Remove(undo::Remove),
    /// People look for it, and would otherwise be offered `import`.
    #[command(hide = true, disable_help_flag = true)]
    Export {
        #[arg(allow_hyphen_values = true)]
        anything: Vec<String>,
    },
    /// People look for it, and could mean either of two commands.
    #[command(hide = true, disable_help_flag = true, alias = "ls")]
    List {
        #[arg(allow_hyphen_values = true)]
        anything: Vec<String>,
    },
}

impl Evidence {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        match self {
            Evidence::Import(command) => command.run(out),
            Evidence::Imports(command) => command.run(out),
            Evidence::Undo(command) => command.run(out),
            Evidence::Search(command) => command.run(out),
            Evidence::For(command) => command.run(out, &[Facet::Game]),
            Evidence::In(command) => command.run(out, &[Facet::Region, Facet::Country, Facet::Part]),
            Evidence::Map(command) => command.run(out),
            Evidence::Show(command) => command.run(out),
            Evidence::Stats(command) => command.run(out),
            Evidence::Remove(command) => command.run(out),
            Evidence::Export { .. } => bail!(WrongCall(
                "to export, search with a --format of csv, json, geojson or bibtex, as in: guti evidence search --format csv > evidence.csv".to_owned()
            )),
            Evidence::List { .. } => bail!(WrongCall(
                "`guti evidence search` lists the records, and `guti evidence imports` the files that you imported.".to_owned()
            )),
        }
    }
}

fn catalogue() -> Result<Catalogue> {
    Ok(Catalogue::open_telling(&files::catalogue()?, |message| inform(message))?
        .with_own_games(own_games())?)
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
