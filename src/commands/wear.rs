//! `guti wear`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use guti_study::Wear;

use crate::output::{columns, paragraph, plain};

/// The rows of the table. The JSON has every run.
const SHOWN: usize = 15;

#[derive(Args)]
#[command(
    after_help = "Example: guti study orissa-one-tiger --vary all --json > study.json\n         guti wear study.json wear.csv"
)]
pub struct RankByWear {
    /// A study of a hunt, as `guti study --json` prints it
    #[arg(value_hint = ValueHint::FilePath)]
    study: PathBuf,
    /// CSV with the columns `segment` and `wear`, and rows such as a1-b1,3.5
    #[arg(value_hint = ValueHint::FilePath)]
    wear: PathBuf,
    /// Print JSON, with every run
    #[arg(long)]
    json: bool,
}

fn read_study(path: &Path) -> Result<serde_json::Value> {
    let name = path.display();
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
    serde_json::from_str(&guti_core::Text::of(&bytes).text)
        .with_context(|| format!("{name} is not a study's JSON. Make it with `guti study GAME --json > study.json`, and name it before the wear"))
}

impl RankByWear {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let (study, name) = (read_study(&self.study)?, self.wear.display().to_string());
        let sheet = guti_library::read(&self.wear).with_context(|| format!("cannot read {name}"))?;
        let ranked = Wear::read(&name, &sheet)?.rank(&study)?;
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(&ranked)?)?);
        }
        ranked.findings.iter().try_for_each(|finding| paragraph(out, "- ", &plain(finding)))?;
        let (segments, ways, runs) = (ranked.segments, ranked.symmetries, ranked.ranking.len());
        writeln!(
            out,
            "\nThe best {} of {runs} runs, on {segments} segments, with the board laid in {ways} ways",
            runs.min(SHOWN)
        )?;
        let mut rows = vec![["Fit", "By chance", "Agent", "Answers"].map(str::to_owned).to_vec()];
        for each in ranked.ranking.iter().take(SHOWN) {
            rows.push(vec![
                format!("{:.3}", each.fit),
                format!("{:.3}", each.by_chance),
                plain(&each.agent),
                plain(&each.label),
            ]);
        }
        Ok(columns(out, &rows, |column| column < 2)?)
    }
}
