//! `guti evidence import`

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use guti_evidence::{Batch, Change, Doubt, MAX_BYTES};
use serde_json::json;

use super::count;
use crate::output::{plain, warn};

/// The most lines of each kind in a report in words.
const SHOWN: usize = 20;

#[derive(Args)]
pub struct Import {
    /// Files in any supported format, which is recognised from the content; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// List every addition, change and doubt, and not only the first few
    #[arg(long)]
    verbose: bool,
    /// Print the whole report as JSON
    #[arg(long)]
    json: bool,
}

fn read(path: &Path) -> Result<Batch> {
    let unreadable = || format!("cannot read {}", path.display());
    let (name, source): (String, Box<dyn Read>) = if path == Path::new("-") {
        ("standard input".to_owned(), Box::new(io::stdin()))
    } else {
        let file = File::open(path).with_context(unreadable)?;
        if file.metadata().with_context(unreadable)?.len() > MAX_BYTES {
            bail!(
                "{} is larger than the limit of 1 GB. Import a part of it, or only the evidence tables.",
                path.display()
            );
        }
        // Exports get passed on, so a record keeps its file's name and not the user's folders.
        (plain(&path.file_name().unwrap_or_default().to_string_lossy()), Box::new(file))
    };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).with_context(unreadable)?;
    Ok(Batch::read(&name, &bytes)?)
}

impl Import {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let batches = self
            .files
            .iter()
            .map(|path| read(path))
            .collect::<Result<Vec<_>>>()
            .context("nothing was imported")?;
        let report = super::catalogue()?.import(&batches)?;
        let shown = if self.verbose { usize::MAX } else { SHOWN };
        for Doubt { file, line, id, message, .. } in report.doubts.iter().take(shown) {
            let id = id.as_ref().map_or(String::new(), |id| format!("{id}: "));
            warn(plain(&format!("{file}:{line}: {id}{message}.")));
        }
        if report.doubts.len() > shown {
            warn(format_args!("and {} more; --verbose lists them all.", report.doubts.len() - shown));
        }
        if self.json {
            return Ok(writeln!(out, "{}", json!(report))?);
        }
        for (verb, changes) in [("added", &report.added), ("changed", &report.changed)] {
            for Change { id, file, line, fields, .. } in changes.iter().take(shown) {
                let fields =
                    if fields.is_empty() { String::new() } else { format!(" ({})", fields.join(", ")) };
                writeln!(out, "{}", plain(&format!("{file}:{line}: {verb} {id}{fields}")))?;
            }
            if changes.len() > shown {
                writeln!(out, "and {} more {verb}; --verbose lists them all.", changes.len() - shown)?;
            }
        }
        let (added, changed, unchanged) = (report.added.len(), report.changed.len(), report.unchanged);
        let total = count(added + changed + unchanged);
        Ok(writeln!(
            out,
            "Read {total}: {added} added, {changed} changed, {unchanged} unchanged. Doubts: {}.",
            report.doubts.len()
        )?)
    }
}
