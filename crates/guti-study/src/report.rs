//! A finished study.

use std::collections::BTreeSet;

use guti_core::{Board, RuleFile, Side};

use crate::agent::Agent;
use crate::effects::{Effect, effects};
use crate::grid::Grid;
use crate::measures::{Measure, measures};
use crate::stats::Figure;
use crate::study::Study;
use crate::tally::Tally;
use crate::words::party;
use crate::{Design, findings};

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
    findings: Vec<String>,
}

/// A run, with all that its games showed.
pub struct Played {
    pub variant: usize,
    pub agent: Agent,
    pub weaker: Option<Agent>,
    pub tally: Tally,
    pub measures: Vec<Measure>,
    pub board: Board,
    pub exact: Option<Exact>,
}

/// The proven value of the first position.
#[derive(Clone)]
pub struct Exact {
    /// A side, or `draw`.
    pub winner: &'static str,
    /// "a win for goats".
    pub words: String,
}

impl Played {
    pub fn measure(&self, id: &str) -> Option<&Measure> {
        self.measures.iter().find(|measure| measure.id == id)
    }

    /// The shares of games won by each side, drawn and unfinished. Every run has them, and first.
    pub fn shares(&self) -> [Figure; 4] {
        std::array::from_fn(|index| self.measures[index].figure)
    }

    pub fn unfinished_share(&self) -> f64 {
        self.shares()[3].value
    }
}

impl Report {
    pub(crate) fn new(study: &Study, tallies: Vec<Tally>) -> Report {
        let endings: Vec<String> = tallies.iter().flat_map(|tally| tally.endings.keys().cloned()).collect();
        let (endings, mut kept): (BTreeSet<&String>, _) = (endings.iter().collect(), None);
        let mut runs: Vec<Played> = Vec::new();
        for (run, tally) in study.runs.iter().zip(tallies) {
            let start = &study.pitch(&mut kept, run.variant).start;
            let exact = match runs.last().filter(|last| last.variant == run.variant) {
                Some(last) => last.exact.clone(),
                None => study.exact(start).map(|mut proof| {
                    (proof.distance, proof.within) = (None, None);
                    Exact {
                        winner: start.game().winner_id(proof.winner),
                        words: proof.in_words(start.game()),
                    }
                }),
            };
            let (measures, board) = (measures(&tally, start, &endings), start.board());
            runs.push(Played {
                variant: run.variant,
                agent: run.agent,
                weaker: run.weaker,
                tally,
                measures,
                board,
                exact,
            });
        }
        let ((effects, comparisons), game) =
            (effects(study, &runs), study.pitch(&mut kept, study.grid.base).start.game());
        let mut report = Report {
            design: study.design.clone(),
            grid: study.grid.clone(),
            agents: study.agents.clone(),
            runs,
            effects,
            comparisons,
            side_ids: Side::BOTH.map(|side| game.side_id(side)),
            parties: Side::BOTH.map(|side| party(game, side)),
            findings: Vec::new(),
        };
        report.findings = findings::findings(&report);
        report
    }

    /// The conclusions, as short paragraphs.
    pub fn findings(&self) -> &[String] {
        &self.findings
    }

    /// The command that repeats the study.
    pub fn command(&self) -> String {
        self.design.command(self.file())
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
