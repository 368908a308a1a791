//! `guti analyse`

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Args, value_parser};
use guti_core::{Record, State};
use guti_local::{GameTable, Machine, SearchThreads};
use guti_records::GameRecord;
use guti_search::{Analysis, Equipment, Limits, analyse};

use crate::game_args::{Opened, PlayedArgs};
use crate::names::Names;
use crate::output::{BOLD, grouped, paint, paragraph, sentences, title, warn};
use crate::searching::{MOST_MEGABYTES, MOST_THREADS, own_network, transpositions};
use crate::tables::NO_TABLE;

/// Chains of hops can run into thousands.
const MOST_SHOWN: usize = 64;

#[derive(Args)]
pub struct Analyse {
    #[command(flatten)]
    game: PlayedArgs,
    /// How long to search [default: 1000, unless --nodes is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(0..=86_400_000))]
    time_ms: Option<u64>,
    /// How many positions to search; unlike time, this gives the same answer on every machine
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The seed that orders equally good moves
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Threads to search on; with more than one, the answer varies from run to run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: u16,
    /// The most memory for positions already searched; a long search gains from more [default: up to 21]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..=MOST_MEGABYTES))]
    hash: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Analyse {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let (Opened { record: Record { mut state, notes, .. }, .. }, names) = self.game.open()?;
        // Most records stop with a resignation, and what is wanted is whether that was right.
        if GameRecord::is_in(&notes) {
            state.resume();
        }
        let time = self.time_ms.or(self.nodes.is_none().then_some(1000)).map(Duration::from_millis);
        let table = Machine::find().table(state.game());
        let (network, threads) = (own_network(state.game()), SearchThreads(self.threads));
        let hash = self.hash.map(transpositions).transpose()?;
        let equipment = Equipment { table: hash.as_ref(), threads: threads.lend(), report: None };
        let started = Instant::now();
        let out_of_time = || time.is_some_and(|time| started.elapsed() >= time);
        let limits = Limits::nodes(self.nodes.unwrap_or(u64::MAX)).seed(self.seed).tables(table.get());
        let limits = limits.network(network.as_ref()).equipment(equipment).until(&out_of_time);
        let mut analysis = analyse(&state, limits);
        analysis.follow_tables(&state, limits);
        table.trouble().iter().for_each(warn);
        if self.json {
            writeln!(out, "{}", guti_api::analysis_json(&state, &analysis, table.trouble()))?
        } else {
            in_words(out, &state, &analysis, &table, &names)?
        }
        Ok(())
    }
}

fn in_words(
    out: &mut dyn Write,
    state: &State,
    analysis: &Analysis,
    table: &GameTable,
    names: &Names,
) -> io::Result<()> {
    let (game, mover) = (state.game(), state.game().side_name(state.to_move()));
    writeln!(out, "{}\n\n{}", title(game.rules()), names.board(state))?;
    let Some(best) = analysis.moves.first() else {
        return paragraph(out, "", &sentences(&state.explain_end()));
    };
    let verdict = analysis.proof.map_or("The result is not proven.".to_owned(), |proof| {
        format!("With best play it is {}.", proof.in_words(game))
    });
    writeln!(out, "Best for {mover}: {}. {verdict}", paint(BOLD, names.moves(&best.name)))?;
    if analysis.line.len() > 1 {
        paragraph(out, "", &format!("Best line: {}", names.moves(&analysis.line.join(" "))))?;
    }
    writeln!(out)?;
    let (shown, rest) = analysis.moves.split_at(analysis.moves.len().min(MOST_SHOWN));
    let width = shown.iter().map(|value| names.moves(&value.name).len()).max().unwrap_or(0);
    for value in shown {
        let guess = format!("{:+.2}", f64::from(value.guess.unwrap_or(0)) / 100.0);
        let traps = match value.traps {
            Some(1) => ", and 1 reply loses".to_owned(),
            Some(traps @ 2..) => format!(", and {traps} replies lose"),
            _ => String::new(),
        };
        let worth = value.proof.map_or(guess, |proof| proof.in_words(game));
        writeln!(out, "  {:width$}  {worth}{traps}", names.moves(&value.name))?;
    }
    if !rest.is_empty() {
        writeln!(
            out,
            "  and {} more, none of them better; --json lists them all",
            grouped(rest.len() as u64)
        )?;
    }
    writeln!(out)?;
    let (nodes, depth) = (analysis.nodes, analysis.depth);
    let legend = format!("Words are proven; numbers are guesses in favour of {mover}, roughly in captures.");
    match (analysis.from_tables, depth) {
        (true, 0) => {
            return paragraph(out, "", "Every result is proven, by the search that `guti solve` saved.");
        }
        (true, _) => {
            return paragraph(
                out,
                "",
                "Every value is exact, from the table. Turns are the winner's own moves.",
            );
        }
        (false, 0) => {
            return paragraph(
                out,
                "",
                &format!("Searched {nodes} positions, going on from the solve. {legend}"),
            );
        }
        (false, _) => {}
    }
    let source = match (table.get(), table.trouble()) {
        (None, None) => NO_TABLE,
        (Some(_), None) => "The table does not settle this position, but the search used it.",
        (_, Some(_)) => "The table could not be used in full.",
    };
    paragraph(out, "", &format!("Searched to depth {depth}, {nodes} positions. {legend} {source}"))
}
