//! One module for each command.

mod analyse;
mod atlas;
mod bench;
mod check;
mod engine;
mod evidence;
mod list;
mod new;
mod perft;
mod play;
mod prove;
mod records;
mod replay;
mod rules;
mod serve;
mod solve;
mod study;
mod tables;
mod train;
mod wear;

use std::io::Write;

use anyhow::Result;
use clap::{CommandFactory, Subcommand};
use guti_core::RuleFile;

#[derive(Subcommand)]
pub enum Command {
    /// Open the browser app: play, read the rules, explore the evidence
    Serve(serve::Serve),
    /// List or search the games: those built in, and your own
    List(list::List),
    /// Show a game's rules, each with its basis and source, and its open questions
    Rules(rules::ShowRules),
    /// Play against the computer or a friend, or resume a saved game
    Play(play::Play),
    /// Play through a list of moves, a saved game or a record, showing every position
    Replay(replay::Replay),
    /// List, check or convert the games in a PGN or OGN file
    Records(records::Records),
    /// Say how good each move is, from a table or by search
    #[command(alias = "analyze")]
    Analyse(analyse::Analyse),
    /// Play many games to see which open questions change the game
    Study(study::Study),
    /// Rank a study's rule sets by how well they match the wear on a found board
    Wear(wear::RankByWear),
    /// Set two games or readings side by side, with the source of each point
    Compare(atlas::compare::Compare),
    /// List the games whose rules are nearest to a game's
    Relatives(atlas::relatives::Relatives),
    /// Show how a game's relatives settle its open questions and missing rules
    Advise(atlas::advise::Advise),
    /// Draw all the games as a tree of likeness
    Tree(atlas::tree::ShowTree),
    /// Start a rule file of your own, as a copy of a game
    New(new::New),
    /// Look for faults and gaps in a rule file
    Check(check::Check),
    /// Find the exact value of every position, and keep it in a table
    Solve(solve::Solve),
    /// Prove who wins a game or a position, by a search that can be stopped and resumed
    Prove(prove::Prove),
    /// Teach the computer a game by self-play
    Train(train::Train),
    /// List or remove the tables that `solve` and `prove` have made
    Tables(tables::Tables),
    /// Import, search and export the evidence for games
    #[command(subcommand)]
    Evidence(Box<evidence::Evidence>),
    /// Play for a tournament runner, speaking UGI on standard input and output
    Engine(engine::Engine),
    /// Count the move sequences of a given length
    Perft(perft::Perft),
    /// Measure the engine's speed on whole games of random moves
    Bench(bench::Bench),
    /// Print the JSON Schema of rule files, for editors
    Schema,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        match self {
            Command::Serve(command) => command.run(out),
            Command::List(command) => command.run(out),
            Command::Rules(command) => command.run(out),
            Command::Play(command) => command.run(out),
            Command::Replay(command) => command.run(out),
            Command::Records(command) => command.run(out),
            Command::Analyse(command) => command.run(out),
            Command::Study(command) => command.run(out),
            Command::Wear(command) => command.run(out),
            Command::Compare(command) => command.run(out),
            Command::Relatives(command) => command.run(out),
            Command::Advise(command) => command.run(out),
            Command::Tree(command) => command.run(out),
            Command::New(command) => command.run(out),
            Command::Check(command) => command.run(out),
            Command::Solve(command) => command.run(out),
            Command::Prove(command) => command.run(out),
            Command::Train(command) => command.run(out),
            Command::Tables(command) => command.run(out),
            Command::Evidence(command) => command.run(out),
            Command::Engine(command) => command.run(out),
            Command::Perft(command) => command.run(out),
            Command::Bench(command) => command.run(out),
            Command::Schema => Ok(writeln!(out, "{}", RuleFile::schema())?),
            Command::Completions { shell } => Ok(out.write_all(&completions(shell))?),
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    // Only here is GAME limited to the built-in ids, so that the shell offers them.
    let offer_ids = |argument: clap::Arg| match argument.get_id().as_str() {
        "game" | "other" if argument.is_positional() || argument.get_long() == Some("from") => {
            argument.value_parser(RuleFile::built_in_ids().collect::<Vec<_>>())
        }
        _ => argument,
    };
    let mut command = crate::Cli::command().mut_subcommands(|command| command.mut_args(offer_ids));
    // `generate` would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "guti", &mut script);
    script
}

/// Runs `work` on this many threads, and gathers what each returns.
fn on_threads<T: Send>(threads: u16, work: impl Fn() -> T + Sync) -> Result<Vec<T>> {
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &work);
        let helpers = (1..threads).map(spawn).collect::<Result<Vec<_>, _>>()?;
        let own = work();
        let join = |helper: std::thread::ScopedJoinHandle<T>| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        Ok(helpers.into_iter().map(join).chain([own]).collect())
    })
}
