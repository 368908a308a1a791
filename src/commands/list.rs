//! `guti list`

use std::io::Write;

use anyhow::Result;
use clap::Args;
use guti_core::RuleFile;
use serde_json::Value;

use crate::output::{BOLD, paint};

#[derive(Args)]
pub struct List {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let files = RuleFile::built_in_ids().map(RuleFile::built_in).collect::<Result<Vec<_>, _>>()?;
        if self.json {
            return Ok(writeln!(out, "{:#}", files.iter().map(guti_api::game_json).collect::<Value>())?);
        }
        let widest = |text: fn(&RuleFile) -> &str| {
            files.iter().map(|file| text(file).chars().count()).max().unwrap_or(0)
        };
        let (id_width, name_width) = (widest(RuleFile::id), widest(RuleFile::name));
        for file in &files {
            let id = paint(BOLD, format_args!("{:id_width$}", file.id()));
            let place = file.about().place.as_deref().unwrap_or_default();
            writeln!(out, "{id}  {:name_width$}  {:6}  {place}", file.name(), file.family())?;
        }
        Ok(())
    }
}
