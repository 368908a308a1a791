//! The report as a page.

mod download;
mod heat;
mod node;
mod plot;
mod record;

use std::io::Read;

use guti_core::Board;
use guti_core::words::{capitalised, list};
use serde_json::Value;

use crate::effects::{Effect, Shift};
use crate::findings::reach;
use crate::measures::{ENDED_BY, Group, Measure, USES_OF};
use crate::played::Played;
use crate::report::Report;
use crate::words::{Unit, counted, grouped};
use download::{Interval, plot_links};
use heat::heat_map;
use node::{Node, element, text};
use plot::{Scale, figure_cell, row, table};

/// The style of a report, in the app and in a file.
pub const STYLE: &str = include_str!("report.css");
/// What a file needs of the app's own style.
const ALONE: &str = include_str!("alone.css");
/// How every report's file begins and ends. Earlier reports are known by these, so they must stay.
const HEAD: &str = r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">"#;
const FOOT: &str = "</section></div></main></body></html>\n";
/// A page shows this many runs and effects at most.
const MOST_SHOWN: usize = 120;
/// With more runs than this, only the base's own plots have files, which would otherwise double a long page.
const MOST_WITH_FILES: usize = 12;

fn headings<const N: usize>(names: [&str; N]) -> [Node; N] {
    names.map(|name| text("th", name))
}

fn section(title: &str, about: &str) -> Node {
    element("section").with([text("h2", title), text("p", about).class("quiet")])
}

/// A plot of rows that share one scale.
fn interval_plot(caption: &str, heading: &str, rows: &[Interval], has_files: bool) -> Node {
    let axis = rows.first().map(|first| first.scale.axis(first.unit));
    let line = |each: &Interval| {
        row(&each.label, [each.scale.strip(&[each.figure], ""), figure_cell(each.figure, each.unit)])
    };
    table(
        caption,
        [text("th", heading)].into_iter().chain(axis).chain([text("th", "Value")]),
        rows.iter().map(line),
    )
    .with(has_files.then(|| plot_links(caption, rows)))
}

fn details(summary: &str, is_open: bool) -> Node {
    let details = element("details").with([text("summary", summary)]);
    if is_open { details.set("open", "open") } else { details }
}

impl Report {
    /// One file that needs no other, no script and no network.
    pub fn html(&self) -> String {
        let name = format!("A study of {}", self.file().title());
        let mut html = String::new();
        text("title", &name).write_html(&mut html);
        html += &format!("\n<style>\n{ALONE}{STYLE}</style></head>\n<body>");
        element("main").with([text("h1", name), self.body()]).write_html(&mut html);
        html += "</body></html>\n";
        format!("{HEAD}{}{html}", checksum(&html))
    }

    /// Whether [`html`](Self::html) wrote this, and nobody has edited it. A page of format 1 has no checksum, so only
    /// its ends are looked at.
    #[doc(hidden)]
    pub fn is_html(file: &mut dyn Read) -> bool {
        let (mut head, mut rest) = (String::new(), String::new());
        let is_read = file.take(HEAD.len() as u64).read_to_string(&mut head).is_ok()
            && head == HEAD
            && file.read_to_string(&mut rest).is_ok();
        let Some(title) = rest.find("<title>A study of ").filter(|_| is_read) else { return false };
        let (tag, page) = rest.split_at(title);
        if tag.is_empty() { page.ends_with(FOOT) } else { tag == checksum(page) }
    }

    /// The body of the page, as a tree for the app.
    #[doc(hidden)]
    pub fn page(&self) -> Value {
        self.body().json()
    }

    fn body(&self) -> Node {
        let mut shown: Vec<usize> = (0..self.runs.len()).collect();
        let changes = |run: &usize| {
            let levels = self.grid.variants[self.runs[*run].variant].levels.iter();
            levels.zip(&self.grid.factors).filter(|(level, factor)| **level != factor.base).count()
        };
        shown.sort_by_key(changes);
        shown.truncate(MOST_SHOWN);
        shown.sort_unstable();
        let runs: Vec<&Played> = shown.into_iter().map(|run| &self.runs[run]).collect();

        let findings =
            element("ul").class("findings").with(self.findings().iter().map(|each| text("li", each)));
        let cut = format!(
            "This page shows the {MOST_SHOWN} runs nearest the base, of {}. The JSON and CSV have all.",
            self.runs.len()
        );
        let cut = (runs.len() < self.runs.len()).then(|| text("p", cut).class("quiet"));
        let mut sections = vec![element("section").with([text("h2", "Findings"), findings]).with(cut)];
        sections.extend(self.base_answers());
        sections.push(self.wins(&runs));
        sections.extend((!self.effects.is_empty()).then(|| self.questions()));
        sections.extend((runs.len() > 1).then(|| self.courses(&runs)));
        let about =
            "Counts are for one game, on average. Point at a hole, point or segment for its interval.";
        sections.push(
            section("The board and the rules in use", about).with(runs.iter().map(|run| self.one_run(run))),
        );
        sections.push(self.sources());
        sections.push(self.record(&runs));
        element("div").class("report").with(sections)
    }

    /// "“The hole beyond”, level 3", or as much of it as tells the runs apart.
    fn run_name(&self, run: &Played) -> String {
        match (self.grid.variants.len(), self.agents.len()) {
            (_, 1) => self.label(run).to_owned(),
            (1, _) => run.agent.in_words(),
            _ => format!("{}, {}", self.label(run), run.agent.in_words()),
        }
    }

    fn wins(&self, runs: &[&Played]) -> Node {
        let any_exact = runs.iter().any(|run| run.exact.is_some());
        let one_table = |agent: &crate::agent::Agent| {
            let sides =
                self.parties.iter().zip([("one", "● "), ("two", "■ ")]).map(|(party, (class, mark))| {
                    let mark = text("span", mark).class(class).set("aria-hidden", true);
                    element("th").with([mark]).say(capitalised(party.trim_start_matches("the ")))
                });
            let head = [text("th", "Answers"), Scale::SHARES.axis(Unit::Percent)].into_iter().chain(sides);
            let head = head
                .chain(headings(["Drawn", "Unfinished", "Distinct games"]))
                .chain(any_exact.then(|| text("th", "Best play")));
            let rows = runs.iter().filter(|run| run.agent == *agent).map(|run| {
                let (shares, distinct) = (run.shares(), &run.tally.results.distinct);
                let distinct =
                    format!("{}{}", if distinct.is_estimate { "≈ " } else { "" }, grouped(distinct.count));
                row(self.label(run), [Scale::SHARES.strip(&shares[..2], "")])
                    .with(shares.map(|share| figure_cell(share, Unit::Percent)))
                    .with([text("td", distinct)])
                    .with(any_exact.then(|| text("td", run.best_play())))
            });
            let games =
                self.runs.iter().find(|run| run.agent == *agent).map_or(0, |run| run.tally.results.games());
            let caption = format!("{}, {} a row", capitalised(&agent.in_words()), counted(games, "game"));
            let both_sides = |run: &&Played| {
                [0, 1].map(|ink| Interval {
                    label: format!("{}: {}", self.label(run), self.parties[ink]),
                    figure: run.shares()[ink],
                    scale: Scale::SHARES,
                    unit: Unit::Percent,
                    ink,
                })
            };
            let plotted: Vec<_> =
                runs.iter().filter(|run| run.agent == *agent).flat_map(both_sides).collect();
            table(&caption, head, rows).with([plot_links(&format!("Who wins. {caption}"), &plotted)])
        };
        let limit = counted(self.design.move_limit.into(), "move");
        let about = format!(
            "Shares of all games, each with its 95% interval. A game still going after {limit} is unfinished, and is no draw."
        );
        let unsolved = self.unsolved_note().map(|note| text("p", note.replace('`', "")).class("quiet"));
        section("Who wins", &about).with(self.agents.iter().map(one_table)).with(unsolved)
    }

    fn questions(&self) -> Node {
        let about = format!(
            "Each answer is set against the base. These intervals allow for all {} together, so a clear shift is seldom chance. Each row has its own scale, and a share shifts by percentage points.",
            counted(self.comparisons as u64, "comparison"),
        );
        let effects = &self.effects[..self.effects.len().min(MOST_SHOWN)];
        let factors =
            effects.chunk_by(|one, other| one.change.factor == other.change.factor).flat_map(|effects| {
                let question = self.grid.factors[effects[0].change.factor].question.as_ref();
                let title = text("h3", question.map_or("The readings", |question| &question.ask));
                [title]
                    .into_iter()
                    .chain(effects.iter().map(|effect| self.effect(effect, self.effects.len() <= 3)))
            });
        section("What each answer changes", &about).with(factors)
    }

    fn effect(&self, effect: &Effect, is_open: bool) -> Node {
        let (factor, base) = (&self.grid.factors[effect.change.factor], &self.runs[effect.runs[0]]);
        let [from, to] = [factor.base, effect.change.level].map(|level| factor.label(level));
        let example = effect.example.iter().flat_map(|example| {
            let when = match example.moves.len() {
                0 => "The earliest difference is at the start: ".to_owned(),
                moves => {
                    format!("The earliest difference comes after {}, at ", counted(moves as u64, "move"))
                }
            };
            let sides =
                [text("dt", &from), text("dd", &example.from), text("dt", &to), text("dd", &example.to)];
            [text("p", when).with([text("code", &example.position)]), element("dl").with(sides)]
        });
        let is_shown = |shift: &&Shift| match base.measures[shift.measure].group {
            Group::Result | Group::Course => true,
            Group::Ending | Group::Rule => shift.is_clear(),
            Group::Site | Group::Segment => false,
        };
        let rows = effect.shifts.iter().filter(is_shown).map(|shift| {
            let (measure, class) =
                (&base.measures[shift.measure], if shift.is_clear() { "clear" } else { "unclear" });
            let conditions = list(shift.depends_on.iter().map(|condition| condition.in_words()), "and");
            let verdict = if shift.is_clear() { "Clear" } else { "Not clear" };
            let verdict = if conditions.is_empty() {
                verdict.to_owned()
            } else {
                format!("{verdict}; depends on {conditions}")
            };
            let values = [measure.figure, shift.to].map(|figure| text("td", measure.unit().estimate(figure)));
            row(capitalised(&measure.name), values).with([
                Scale::around_zero(shift.by).strip(&[shift.by], class),
                figure_cell(shift.by, measure.unit()),
                text("td", verdict).class(&format!("verdict {class}")),
            ])
        });
        let axis = element("div").class("axis").with(["less", "0", "more"].map(|mark| text("span", mark)));
        let head = headings(["Measure", "Base", "This answer"]).into_iter();
        let head =
            head.chain([element("th").class("strip").with([axis])]).chain(headings(["Shift", "Verdict"]));
        let summary = format!("{to}, with {}, {}", base.agent.in_words(), reach(effect));
        let plotted = effect.shifts.iter().filter(is_shown).map(|shift| {
            let (measure, scale) = (&base.measures[shift.measure], Scale::around_zero(shift.by));
            Interval {
                label: capitalised(&measure.name),
                figure: shift.by,
                scale,
                unit: measure.unit(),
                ink: 0,
            }
        });
        let title = format!("{}How far each measure moves, from {from} to {to}", factor.asking());
        let plot = table("How far each measure moves", head, rows)
            .with([plot_links(&title, &plotted.collect::<Vec<_>>())]);
        details(&summary, is_open).with(example).with([plot])
    }

    /// A plot for each measure of the course of a game.
    fn courses(&self, runs: &[&Played]) -> Node {
        let mut measures: Vec<&Measure> = Vec::new();
        for measure in
            runs.iter().flat_map(|run| &run.measures).filter(|measure| measure.group == Group::Course)
        {
            if measure.figure.value > 0.0 && measures.iter().all(|known| known.id != measure.id) {
                measures.push(measure);
            }
        }
        let plot = |first: &&Measure| {
            let figures = || runs.iter().filter_map(|run| Some((run, run.measure(&first.id)?.figure)));
            let (scale, unit) = (Scale::from_zero(figures().map(|(_, figure)| figure)), first.unit());
            let rows = figures().map(|(run, figure)| Interval {
                label: self.run_name(run),
                figure,
                scale,
                unit,
                ink: 0,
            });
            interval_plot(&capitalised(&first.name), "Run", &rows.collect::<Vec<_>>(), true)
        };
        let plots = element("div").class("plots").with(measures.iter().map(plot));
        let plots = if runs.len() > 12 {
            details(&counted(measures.len() as u64, "plot"), false).with([plots])
        } else {
            plots
        };
        section(
            "How the games go",
            "Each value has its 95% interval. A measure that is 0 in every run is left out.",
        )
        .with([plots])
    }

    fn one_run(&self, run: &Played) -> Node {
        let used = match run.board {
            Board::Hunt(_) => "Arrivals at each point; each segment is as thick as it is used",
            _ => "Turns begun from each hole",
        };
        let any_captures = run.tally.captures.total > 0;
        let has_files = self.runs.len() <= MOST_WITH_FILES || run.variant == self.grid.base;
        let maps = [heat_map(run, "use", used, has_files)]
            .into_iter()
            .chain(any_captures.then(|| heat_map(run, "capture", "Captures made at each place", has_files)));
        let plot = |group: Group, caption: &str, heading: &str| {
            let measures = || run.measures.iter().filter(|measure| measure.group == group);
            let (scale, unit) =
                (Scale::from_zero(measures().map(|measure| measure.figure)), measures().next()?.unit());
            let rows = measures().map(|measure| {
                let label =
                    capitalised(measure.name.trim_start_matches(USES_OF).trim_start_matches(ENDED_BY));
                Interval { label, figure: measure.figure, scale, unit, ink: 0 }
            });
            Some(interval_plot(caption, heading, &rows.collect::<Vec<_>>(), has_files))
        };
        let course = (self.runs.len() == 1).then(|| {
            let measures = run.measures.iter().filter(|measure| measure.group == Group::Course);
            let rows = measures.map(|measure| {
                row(capitalised(&measure.name), [figure_cell(measure.figure, measure.unit())])
            });
            table("How the games go", headings(["Measure", "Value"]), rows)
        });
        let plots = [
            course,
            plot(Group::Ending, "Why games ended", "Reason"),
            plot(Group::Rule, "How often each rule fires", "Rule"),
        ];
        let is_open = run.variant == self.grid.base && run.agent == self.agents[0];
        details(&self.run_name(run), is_open)
            .with([element("div").class("plots").with(maps).with(plots.into_iter().flatten())])
    }
}

/// The tag by which a page that somebody has annotated is told from one that may be written again.
fn checksum(page: &str) -> String {
    format!("<meta name=\"guti-crc32\" content=\"{:08x}\">", crc32fast::hash(page.as_bytes()))
}
