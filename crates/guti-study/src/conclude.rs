//! Turns a study's tallies into its report.

use std::collections::BTreeSet;
use std::time::SystemTime;

use guti_core::Side;

use crate::effects::effects;
use crate::findings;
use crate::measures::measures;
use crate::played::{Exact, Played};
use crate::report::Report;
use crate::study::Study;
use crate::tally::Tally;
use crate::words::party;

impl Report {
    pub(crate) fn new(study: &Study, tallies: Vec<Tally>) -> Report {
        let endings: Vec<String> = tallies.iter().flat_map(|tally| tally.endings.keys().cloned()).collect();
        let (endings, mut kept): (BTreeSet<&String>, _) = (endings.iter().collect(), None);
        let mut runs: Vec<Played> = Vec::new();
        for (run, tally) in study.runs.iter().zip(tallies) {
            let start = &study.prepare(&mut kept, run.variant).start;
            let exact = match runs.last().filter(|last| last.variant == run.variant) {
                Some(last) => last.exact.clone(),
                None => study.exact(start).map(|mut proof| {
                    (proof.distance, proof.within) = (None, None);
                    Exact {
                        winner: start.game().winner_id(proof.winner),
                        margin: proof.margin,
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
            (effects(study, &runs), study.prepare(&mut kept, study.grid.base).start.game());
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
            date: humantime::format_rfc3339(SystemTime::now()).to_string()[.."2026-05-03".len()].to_owned(),
        };
        report.findings = findings::findings(&report);
        report
    }
}
