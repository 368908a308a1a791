//! The `guti` command.

mod commands;
mod files;
mod game_args;
mod mistyped;
mod move_list;
mod names;
mod output;
mod progress;
mod searching;
mod tables;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

/// Traditional board games, played from rule files in which every rule is sourced.
#[derive(Parser)]
#[command(version, after_help = "To begin: guti serve, or in the terminal: guti play tapata")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Arguments that parse but do not make sense. Like clap's own errors, it exits with status 2.
#[derive(Debug)]
struct WrongCall(String);

impl std::fmt::Display for WrongCall {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

fn main() -> ExitCode {
    let mut out = anstream::stdout().lock();
    let cli = Cli::try_parse().map_err(mistyped::refused);
    let Err(error) = cli.and_then(|cli| cli.command.run(&mut out)).and_then(|()| Ok(out.flush()?)) else {
        return ExitCode::SUCCESS;
    };
    let error = mistyped::failed(error);
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    output::complain(format_args!("{error:#}"));
    let from_arguments = |error: &guti_core::Error| error.kind() != guti_core::ErrorKind::File;
    ExitCode::from(if error.is::<WrongCall>() || error.downcast_ref().is_some_and(from_arguments) {
        2
    } else {
        1
    })
}
