//! `guti prove`

use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use guti_core::Game;
use guti_local::Machine;
use guti_solve::{ErrorKind, Findings, Options, ProvenLine, Prover};

use crate::game_args::PositionArgs;
use crate::output::{grouped, paragraph, title};
use crate::progress::Progress;
use crate::searching::{MOST_THREADS, own_network};

/// Chains of hops can run into thousands.
const MOST_SHOWN: usize = 64;

#[derive(Args)]
pub struct Prove {
    #[command(flatten)]
    game: PositionArgs,
    /// The most positions to search in this run; the next run goes on from there
    #[arg(long, value_name = "N", default_value_t = Prover::USUAL_NODES)]
    nodes: u64,
    /// Once the winner is known, go on to prove every first move
    #[arg(long)]
    every_move: bool,
    /// Check a win by playing its strategy against every reply
    #[arg(long)]
    verify: bool,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Use no more memory than this [default: up to 5,000]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    memory: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Prove {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let (state, mut options) = (self.game.open()?.record.state, Options::default());
        options.position = Some(state.position());
        options.threads = self.threads.and_then(|threads| usize::from(threads).try_into().ok());
        options.memory = self.memory.map(|megabytes| u64::from(megabytes) * 1_000_000);
        let (game, network, progress) =
            (state.game(), own_network(state.game()), Progress::new().until_interrupted()?);
        let mut prover = Machine::find().shelf()?.prover(game, &options, network.as_ref(), &progress)?;
        prover.plan_search(self.nodes, self.every_move);
        let mut result = prover.run(&progress);
        if self.verify && result.is_ok() {
            prover.plan_check();
            result = prover.run(&progress);
        }
        drop(progress);
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Stopped) {
            bail!("the proof was stopped, and is saved. The same command goes on from there.");
        }
        result?;
        match self.json {
            true => Ok(writeln!(out, "{}", prover.findings().json(game))?),
            false => Ok(in_words(out, game, &prover.findings())?),
        }
    }
}

fn in_words(out: &mut dyn Write, game: &Game, findings: &Findings) -> io::Result<()> {
    let Findings { root, is_start, walked, .. } = findings;
    let (subject, result) = (if *is_start { "the start" } else { "this position" }, root.in_words(game));
    let verdict = match root.winner() {
        Some(_) => format!("With best play {subject} is {result}."),
        None if root.is_open() => {
            format!("So far {subject} is {result}. The same command goes on from here.")
        }
        None => format!(
            "No win could be forced from {subject}, since play can go round in a circle. It is {result}."
        ),
    };
    writeln!(out, "{}\n", title(game.rules()))?;
    paragraph(out, "", &format!("{verdict} The search has taken {} positions.\n", grouped(root.nodes)))?;
    let shown = &root.moves[..root.moves.len().min(MOST_SHOWN)];
    let width = shown.iter().map(|line| line.name.len()).max().unwrap_or(0);
    for line in shown {
        writeln!(out, "  {:width$}  {}", line.name, line.in_words(game))?;
        let is_proven = |reply: &&ProvenLine| line.winner().is_none() && reply.winner().is_some();
        for reply in line.moves.iter().filter(is_proven).take(MOST_SHOWN) {
            writeln!(out, "  {:width$}    then {} is {}", "", reply.name, reply.in_words(game))?;
        }
    }
    if shown.len() < root.moves.len() {
        writeln!(out, "  and more; --json lists them all")?;
    }
    match walked {
        Some(walked) => writeln!(
            out,
            "\nVerified: the strategy holds against every reply, in {} positions.",
            grouped(*walked)
        ),
        None => Ok(()),
    }
}
