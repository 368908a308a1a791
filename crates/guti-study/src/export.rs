//! A report as JSON, as CSV, and as tables of text.

use std::io::Read;

use guti_core::Source;
use guti_core::words::capitalised;
use serde_json::{Value, json};

use crate::effects::{Effect, Shift};
use crate::measures::{Group, Measure};
use crate::played::Played;
use crate::report::Report;
use crate::stats::{Figure, rounded};
use crate::words::{Unit, grouped};

/// Of the JSON. Later releases only add keys.
const FORMAT: u32 = 1;
/// Of the CSV, after the reading and the answers.
const LAST_COLUMNS: &str =
    "fingerprint agent games distinct exact measure value low high shift shift_low shift_high clear";

/// A terminal has room for this many varied questions, side by side.
const MOST_COLUMNS: usize = 5;

/// An apostrophe keeps a spreadsheet from taking an id such as `-x` for a formula.
pub fn as_text(cell: &str) -> String {
    if cell.starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.to_owned() }
}

pub fn as_cells(figure: Figure) -> [String; 3] {
    [figure.value, figure.low, figure.high]
        .map(|end| if end.is_finite() { rounded(end).to_string() } else { String::new() })
}

impl Report {
    /// Everything, in the form that `docs/studies.md` gives.
    pub fn json(&self) -> Value {
        let source = |(_, source): &(String, Source)| json!({ "kind": source.kind.map(|kind| kind.id()), "cite": source.cite, "evidence": source.evidence, "reference": source.reference });
        json!({
            "format": FORMAT,
            "version": env!("CARGO_PKG_VERSION"),
            "game": self.file().id(),
            "first_round_only": self.file().about().first_round_only,
            "command": self.command(),
            "seed": self.design.seed,
            "move_limit": self.design.move_limit,
            "random_moves": self.design.random_moves,
            "position": self.design.position,
            "date": self.date,
            "sources": self.file().sources().iter().map(source).collect::<Value>(),
            "cite": self.citation(),
            "findings": self.findings(),
            "runs": self.runs.iter().map(|run| self.run_json(run)).collect::<Value>(),
            "comparisons": self.comparisons,
            "effects": self.effects.iter().map(|effect| self.effect_json(effect)).collect::<Value>(),
        })
    }

    fn reading(&self, run: &Played) -> &str {
        &self.grid.factors[0].levels[self.grid.variants[run.variant].levels[0]]
    }

    fn run_json(&self, run: &Played) -> Value {
        let (rules, results, skill) =
            (&self.grid.variants[run.variant].rules, &run.tally.results, &run.tally.against_weaker);
        let against = run.weaker.map(|weaker| {
            json!({
                "agent": weaker.to_string(),
                "won": skill.wins[0],
                "drawn": skill.draws,
                "lost": skill.wins[1],
                "unfinished": skill.unfinished,
                "distinct": skill.distinct.count,
            })
        });
        json!({
            "label": self.grid.variants[run.variant].id,
            "in_words": self.label(run),
            "reading": self.reading(run),
            "answers": rules.answers().iter().cloned().collect::<Value>(),
            "fingerprint": rules.fingerprint(),
            "agent": run.agent.to_string(),
            "nodes": run.agent.nodes,
            "games": results.games(),
            "distinct": results.distinct.count,
            "distinct_is_estimate": results.distinct.is_estimate,
            "wins": self.side_ids.into_iter().zip(results.wins).collect::<Value>(),
            "draws": results.draws,
            "unfinished": results.unfinished,
            "endings": run.tally.endings,
            "exact": run.exact.as_ref().map(|exact| exact.winner),
            "exact_margin": run.exact.as_ref().and_then(|exact| exact.margin),
            "against": against,
            "measures": run.measures.iter().map(|measure| (&*measure.id, json!(measure.figure))).collect::<Value>(),
        })
    }

    fn effect_json(&self, effect: &Effect) -> Value {
        let (factor, base) = (&self.grid.factors[effect.change.factor], &self.runs[effect.runs[0]]);
        let shift = |shift: &Shift| {
            let mut entry = json!(shift.by);
            entry["clear"] = shift.is_clear().into();
            entry["depends_on"] = shift.depends_on.iter().map(|condition| condition.id()).collect();
            (&*base.measures[shift.measure].id, entry)
        };
        json!({
            "question": factor.question.as_ref().map(|question| &question.id),
            "from": factor.levels[factor.base],
            "to": factor.levels[effect.change.level],
            "agent": base.agent.to_string(),
            "runs": effect.runs,
            "compared": effect.compared,
            "differs": effect.differs,
            "from_move": effect.from_move,
            "example": effect.example,
            "shifts": effect.shifts.iter().map(shift).collect::<Value>(),
        })
    }

    /// A row for each measure of each run, with its shift from the base where there is one.
    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let mut write = |cells: Vec<String>| writer.write_record(cells).expect("the rows are of one length");
        let answers = self.file().questions().iter().map(|question| format!("answer.{}", question.id));
        write(
            ["reading".to_owned()]
                .into_iter()
                .chain(answers)
                .chain(LAST_COLUMNS.split(' ').map(str::to_owned))
                .collect(),
        );
        for (index, run) in self.runs.iter().enumerate() {
            let (rules, results) = (&self.grid.variants[run.variant].rules, &run.tally.results);
            let mut lead = vec![as_text(self.reading(run))];
            lead.extend(rules.answers().iter().map(|(_, answer)| as_text(answer)));
            lead.extend([rules.fingerprint(), run.agent.to_string()]);
            lead.extend([results.games(), results.distinct.count].map(|games| games.to_string()));
            lead.push(run.exact.as_ref().map_or("", |exact| exact.winner).to_owned());
            let effect = self.effects.iter().find(|effect| effect.runs[1] == index);
            for measure in &run.measures {
                let shift = effect.and_then(|effect| {
                    effect
                        .shifts
                        .iter()
                        .find(|shift| self.runs[effect.runs[0]].measures[shift.measure].id == measure.id)
                });
                let mut row = lead.clone();
                row.push(measure.id.clone());
                row.extend(as_cells(measure.figure));
                row.extend(shift.map(|shift| as_cells(shift.by)).unwrap_or_default());
                row.push(shift.map_or(String::new(), |shift| shift.is_clear().to_string()));
                write(row);
            }
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }

    /// Whether [`csv`](Self::csv) wrote this, in any release, and nobody has added columns or notes to it.
    #[doc(hidden)]
    pub fn is_csv(file: &mut dyn Read) -> bool {
        let mut start = Vec::new();
        if file.take(8).read_to_end(&mut start).is_err() || start != b"reading," {
            return false;
        }
        let mut reader = csv::Reader::from_reader(start.chain(file));
        let Ok(headings) = reader.headers().cloned() else { return false };
        let last = || headings.iter().skip(1).skip_while(|heading| heading.starts_with("answer."));
        let fingerprint = headings.len() - last().count();
        let is_measure = |row: csv::StringRecord| u64::from_str_radix(&row[fingerprint], 16).is_ok();
        last().eq(LAST_COLUMNS.split(' ')) && reader.records().all(|row| row.is_ok_and(is_measure))
    }

    /// Tables for a terminal, each with a title and a heading row: the base's measures, and who wins in every run.
    #[doc(hidden)]
    pub fn tables(&self) -> Vec<(String, Vec<Vec<String>>)> {
        let mut tables = Vec::new();
        for run in self.base_runs() {
            let mut rows = vec![vec!["Measure".into(), "Value".into(), "95% interval".into()]];
            rows.extend(run.measures.iter().filter(|measure| measure.group <= Group::Ending).map(
                |measure| {
                    [capitalised(&measure.name)]
                        .into_iter()
                        .chain(measure.unit().figure(measure.figure))
                        .collect()
                },
            ));
            rows.push(vec![
                "Distinct games".into(),
                grouped(run.tally.results.distinct.count),
                String::new(),
            ]);
            tables.push((format!("{}, {}", capitalised(&run.agent.in_words()), self.label(run)), rows));
        }
        for &agent in self.agents.iter().filter(|_| self.grid.variants.len() > 1) {
            let [one, two] =
                self.parties.each_ref().map(|party| capitalised(party.trim_start_matches("the ")));
            let varied =
                || self.grid.factors.iter().enumerate().filter(|(_, factor)| factor.levels.len() > 1);
            let is_wide = varied().count() > MOST_COLUMNS;
            let headings = varied().map(|(_, factor)| factor.id().to_owned());
            let mut rows = vec![if is_wide { vec!["Answers".to_owned()] } else { headings.collect() }];
            rows[0].extend([one, two, "Drawn".into(), "Unfinished".into(), "Moves".into()]);
            let any_exact = self.runs.iter().any(|run| run.exact.is_some());
            rows[0].extend(any_exact.then(|| "Best play".to_owned()));
            for run in self.runs.iter().filter(|run| run.agent == agent) {
                let levels = &self.grid.variants[run.variant].levels;
                let changed = varied().filter(|(index, factor)| levels[*index] != factor.base);
                let mut row: Vec<_> = match changed.collect::<Vec<_>>()[..] {
                    _ if !is_wide => {
                        varied().map(|(index, factor)| factor.titles[levels[index]].clone()).collect()
                    }
                    [] => vec!["the base".to_owned()],
                    [(index, factor)] => vec![factor.level_id(levels[index])],
                    _ => continue,
                };
                row.extend(run.shares().map(|share| Unit::Percent.estimate(share)));
                row.push(run.measure("length").map_or(String::new(), Measure::written));
                row.extend(any_exact.then(|| run.best_play().to_owned()));
                rows.push(row);
            }
            let what = if is_wide { "one change at a time; --csv has every run" } else { "run by run" };
            tables.push((format!("{}, {what}", capitalised(&agent.in_words())), rows));
        }
        tables
    }
}
