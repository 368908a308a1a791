//! A finished study.

use guti_core::RuleFile;

use crate::Design;
use crate::agent::Agent;
use crate::effects::Effect;
use crate::grid::Grid;
use crate::played::Played;

/// What a study found.
pub struct Report {
    pub(crate) design: Design,
    pub(crate) grid: Grid,
    pub(crate) agents: Vec<Agent>,
    pub(crate) runs: Vec<Played>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) comparisons: usize,
    pub(crate) side_ids: [&'static str; 2],
    /// "player 1", "the goats".
    pub(crate) parties: [String; 2],
    pub(crate) findings: Vec<String>,
    /// The day on which it was finished, in UTC: `2026-05-03`.
    pub(crate) date: String,
}

impl Report {
    /// The conclusions, as short paragraphs.
    pub fn findings(&self) -> &[String] {
        &self.findings
    }

    /// The command that repeats the study.
    pub fn command(&self) -> String {
        self.design.command(self.file())
    }

    /// How to cite the study.
    pub(crate) fn citation(&self) -> String {
        let (title, version, rules) =
            (self.file().title(), env!("CARGO_PKG_VERSION"), &self.grid.variants[self.grid.base].rules);
        format!(
            "A study of {title}. Computed with Guti {version} on {}, from rules with the fingerprint {}: {}",
            self.date,
            rules.fingerprint(),
            self.command()
        )
    }

    /// How to get exact values, if no run has one.
    #[doc(hidden)]
    pub fn unsolved_note(&self) -> Option<&'static str> {
        let note = "None of these rules has been solved here. Where `guti solve` proves a game under the same answers, a study shows its exact value too.";
        self.runs.iter().all(|run| run.exact.is_none()).then_some(note)
    }

    pub(crate) fn file(&self) -> &RuleFile {
        self.grid.variants[0].rules.file()
    }

    pub(crate) fn label(&self, run: &Played) -> &str {
        &self.grid.variants[run.variant].label
    }

    /// The runs under the answers that all others are compared with.
    pub(crate) fn base_runs(&self) -> impl Iterator<Item = &Played> {
        self.runs.iter().filter(|run| run.variant == self.grid.base)
    }
}
