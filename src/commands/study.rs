//! `guti study`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueHint, value_parser};
use guti_library::Source;
use guti_local::{LocalStudy, Machine};
use guti_study::{Design, ErrorKind, Report};

use crate::files::ReportFile;
use crate::game_args::{question_and_answer, source};
use crate::output::{BOLD, FAINT, columns, complain, inform, paint, paragraph};
use crate::progress::Progress;
use crate::{WrongCall, files};

#[derive(Args)]
#[command(after_help = "Example: guti study kanji-guti --vary capture --agent random,3 --html report.html")]
pub struct Study {
    /// An id from `guti list`, or the path of a rule file or saved game
    #[arg(value_hint = ValueHint::FilePath)]
    game: PathBuf,
    /// Play this reading; name several, or `all`, to compare them with the first [default: evidence]
    #[arg(long = "reading", value_name = "NAME")]
    readings: Vec<String>,
    /// Answer one question under every reading; may be repeated
    #[arg(long = "set", value_name = "QUESTION=ANSWER", value_parser = question_and_answer)]
    answers: Vec<(String, String)>,
    /// Play every answer to a question, those listed (tigers-win=1..5,all), or `all`; repeat it for every combination
    #[arg(long, value_name = "QUESTION[=ANSWERS]")]
    vary: Vec<String>,
    /// random, a level from 1 to 5, mcts or perfect, with any node budget after a colon; may be repeated [default: random]
    #[arg(long = "agent", value_name = "AGENT[:NODES]")]
    agents: Vec<String>,
    /// Games for each agent under each set of answers [default: 10000 for random, 200 for the others]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Leave a game unfinished after this many moves
    #[arg(long, value_name = "N", default_value_t = Design::default().move_limit)]
    move_limit: u32,
    /// Begin each game with this many random moves, so that the games differ
    #[arg(long, value_name = "N", default_value_t = Design::default().random_moves)]
    random_moves: u32,
    /// Start from this position, written as `guti replay` prints it
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
    /// The seed from which each game has its own
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Do not ask before a study of over ten minutes
    #[arg(long, short)]
    yes: bool,
    /// Say how long the study would take, and stop
    #[arg(long)]
    estimate: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write every measure to this file as CSV; without a name, print it
    #[arg(long, value_name = "FILE", num_args = 0..=1, value_hint = ValueHint::FilePath)]
    csv: Option<Option<PathBuf>>,
    /// Write a report with plots and heat maps to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    html: Option<PathBuf>,
    /// Let --csv and --html replace a file that is not an earlier report
    #[arg(long)]
    force: bool,
}

/// One of the forms of a report.
type Text = fn(&Report) -> String;

struct Outputs<'a> {
    /// What is printed in place of the findings and tables.
    printed: Option<Text>,
    written: Vec<(ReportFile<'a>, Text)>,
}

impl Study {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        self.study(out).map_err(|error| match error.downcast_ref::<guti_study::Error>() {
            Some(wrong) if wrong.kind() == ErrorKind::Design => WrongCall(wrong.to_string()).into(),
            _ => error,
        })
    }

    fn design(&self) -> Design {
        let mut design = Design::default();
        (design.readings, design.answers) = (self.readings.clone(), self.answers.clone());
        (design.vary, design.agents, design.position) =
            (self.vary.clone(), self.agents.clone(), self.position.clone());
        (design.games, design.seed) = (self.games, self.seed);
        (design.move_limit, design.random_moves) = (self.move_limit, self.random_moves);
        design
    }

    fn study(&self, out: &mut dyn Write) -> Result<()> {
        let (mut design, Outputs { printed, written }) = (self.design(), self.outputs()?);
        let has_choices = !self.readings.is_empty() || !self.answers.is_empty() || self.position.is_some();
        let file = match source(&self.game, has_choices)? {
            Source::Rules(file) => file,
            Source::Saved(record, _) | Source::Recorded(record, _) => {
                let rules = record.state.game().rules();
                (design.answers, design.position) = (rules.answers().to_vec(), Some(record.state.position()));
                rules.file().clone()
            }
        };
        let study = LocalStudy::new(&Machine::find(), &file, design)?;
        let threads = self.threads.and_then(|threads| usize::from(threads).try_into().ok());
        if self.estimate {
            let estimate = study.estimate(threads)?;
            let json = serde_json::json!({ "estimate": { "games": estimate.games, "seconds": estimate.seconds.ceil() } });
            return Ok(writeln!(out, "{}", if self.json { json.to_string() } else { estimate.in_words() })?);
        }
        // The output paths are checked first, so that no long study is lost to a mistyped folder.
        written.iter().try_for_each(|(file, _)| file.check())?;
        if !self.yes {
            ask_if_long(study.estimate(threads)?)?;
        }

        let report = study.run(threads, &Progress::new())?;
        let mut failures: Vec<_> =
            written.iter().filter_map(|(file, text)| file.write(&text(&report)).err()).collect();
        let shown = match printed {
            Some(text) => write!(out, "{}", text(&report)),
            None => in_words(out, &file.title(), &report),
        };
        let last = failures.pop();
        failures.iter().for_each(|failure| complain(format_args!("{failure:#}")));
        last.map_or_else(|| Ok(shown?), Err)
    }

    fn outputs(&self) -> Result<Outputs<'_>> {
        let file = |path, kind, is_report| ReportFile { path, kind, is_report, force: self.force };
        let csv =
            self.csv.iter().flatten().map(|path| (file(path, "CSV", Report::is_csv), Report::csv as Text));
        let html = self.html.iter().map(|path| (file(path, "HTML", Report::is_html), Report::html as Text));
        let (to_print, written): (Vec<_>, Vec<_>) = csv.chain(html).partition(|(file, _)| file.is_printed());

        let mut printed: Vec<(&str, Text)> = Vec::new();
        printed.extend(self.json.then_some(("JSON", (|report| format!("{}\n", report.json())) as Text)));
        printed.extend((self.csv == Some(None)).then_some(("CSV", Report::csv as Text)));
        printed.extend(to_print.iter().map(|(file, text)| (file.kind, *text)));
        if let [(one, _), (other, _), ..] = printed[..] {
            let flag = other.to_lowercase();
            bail!(WrongCall(format!("{one} and {other} cannot both be printed. Give --{flag} a file.")));
        }
        if let [(csv, _), (html, _)] = &written[..]
            && files::is_same(csv.path, html.path)
        {
            bail!(WrongCall("--csv and --html name the same file. Give each its own.".to_owned()));
        }
        if self.force
            && self.game.is_file()
            && written.iter().any(|(file, _)| files::is_same(file.path, &self.game))
        {
            let game = self.game.display();
            bail!(WrongCall(format!("{game} is the game being studied. Give the report another name.")));
        }
        Ok(Outputs { printed: printed.pop().map(|(_, text)| text), written })
    }
}

fn ask_if_long(estimate: guti_study::Estimate) -> Result<()> {
    let needs = format!("{} If it is stopped, the same command resumes it.", estimate.in_words());
    if estimate.is_long() && !io::stdin().is_terminal() {
        bail!(WrongCall(format!(
            "this study is long: {} Add --yes to run it, or play fewer games.",
            estimate.in_words()
        )));
    } else if estimate.is_long() {
        write!(io::stderr(), "{needs} Go on? [y/N] ")?;
        let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
        if !["y", "yes"].contains(&&*answer.trim().to_lowercase()) {
            bail!("the study was not run. Play fewer games, or vary less.");
        }
    } else if estimate.seconds >= 10.0 {
        inform(needs);
    }
    Ok(())
}

fn in_words(out: &mut dyn Write, name: &str, report: &Report) -> io::Result<()> {
    writeln!(out, "{}\n", paint(BOLD, name))?;
    report.findings().iter().try_for_each(|finding| paragraph(out, "- ", finding))?;
    for (title, table) in report.tables() {
        writeln!(out)?;
        paragraph(out, "", &title)?;
        let is_number = |column: usize| table[1][column].starts_with(|first: char| first.is_ascii_digit());
        columns(out, &table, is_number)?;
    }
    writeln!(out)?;
    report.unsolved_note().iter().try_for_each(|note| paragraph(out, "", &paint(FAINT, note)))?;
    writeln!(
        out,
        "{}",
        paint(FAINT, "For rules, heat maps and every interval, add --html FILE, --csv FILE or --json.")
    )
}
