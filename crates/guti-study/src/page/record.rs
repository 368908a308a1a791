//! What a reader needs in order to trust a study, to cite it and to repeat it.

use guti_core::{Source, SourceKind};

use super::node::{Node, element, text};
use super::plot::{row, table};
use super::{headings, section};
use crate::played::Played;
use crate::report::Report;

impl Report {
    /// The answers that every run is compared with.
    pub(super) fn base_answers(&self) -> Option<Node> {
        let varied =
            self.grid.factors.iter().filter(|factor| factor.levels.len() > 1 && factor.question.is_some());
        let answers: Vec<Node> =
            varied.map(|factor| text("li", factor.asking() + &factor.label(factor.base))).collect();
        let reading = &self.grid.factors[0];
        let about = format!(
            "Other answers are compared with these, under the reading {}.",
            reading.label(reading.base)
        );
        (!answers.is_empty()).then(|| {
            section("The base answers", &about).with([element("ul").class("findings").with(answers)])
        })
    }

    pub(super) fn sources(&self) -> Node {
        let source = |(_, Source { kind, cite, evidence, reference, .. }): &(String, Source)| {
            let kind = match kind {
                Some(SourceKind::Report) => "Witness's report: ",
                Some(SourceKind::Rulebook) => "Rulebook: ",
                Some(SourceKind::Summary) => "Editor's summary: ",
                Some(SourceKind::Program) => "Program's behaviour: ",
                _ => "",
            };
            let record = evidence.as_ref().map_or(String::new(), |id| format!(" ({id})"));
            text("li", kind)
                .with([text("strong", cite)])
                .say(format!("{record}. {}", reference.as_deref().unwrap_or_default()))
        };
        let sources = self.file().sources();
        let about = if sources.is_empty() {
            "The rule file names no source."
        } else {
            "The rules rest on these. Cite them as well as the study."
        };
        section("Sources, and how to cite this study", about)
            .with([element("ul").class("findings").with(sources.iter().map(source))])
            .with([text("p", "Cite it as: ").with([text("cite", self.citation())])])
    }

    pub(super) fn record(&self, runs: &[&Played]) -> Node {
        let mut variants: Vec<usize> = runs.iter().map(|run| run.variant).collect();
        variants.dedup();
        let rows = variants.into_iter().map(|variant| &self.grid.variants[variant]).map(|variant| {
            let answers =
                variant.rules.answers().iter().map(|(question, answer)| format!("{question}={answer}"));
            let fingerprint = element("td").with([text("code", variant.rules.fingerprint())]);
            row(
                &variant.label,
                [fingerprint, text("td", answers.collect::<Vec<_>>().join(", ")).class("verdict")],
            )
        });
        let about = format!(
            "Made by Guti {} on {}, with seed {}, from which each game has its own. This command gives the same numbers on any machine:",
            env!("CARGO_PKG_VERSION"),
            self.date,
            self.design.seed,
        );
        let rules = table("The rules that were played", headings(["Run", "Fingerprint", "Answers"]), rows);
        section("To repeat this study", &about)
            .with([element("p").with([text("code", self.command())]), rules])
    }
}
