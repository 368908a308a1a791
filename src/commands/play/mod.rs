//! `guti play`

mod input;
mod rewrite;
mod saving;
mod session;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Args, value_parser};
use guti_api::Session;
use guti_core::{Side, State};
use guti_local::Machine;
use guti_search::{Level, Run, Seat, Seats};

use crate::WrongCall;
use crate::game_args::{Opened, PlayedArgs};
use saving::Saving;
use session::TerminalSession;

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    game: PlayedArgs,
    /// The side that you play (1, 2, tigers, goats), `both` for two people, or `none` to watch
    /// two computers [default: the side to move]
    #[arg(long = "as", value_name = "SIDE")]
    person: Option<String>,
    /// The computer's level, from 1 (a child can beat it) to 5, or `perfect` after `guti solve`; for two
    /// computers, one for each side, as in 2,4 [default: 3]
    #[arg(long, value_delimiter = ',')]
    level: Vec<Level>,
    /// Positions that the computer may look at for each move, in place of its level's budget
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The same seed makes the computer play the same way [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// Play a whole match, in a game that has one: in Tapata, five wins in a row
    #[arg(long = "match")]
    in_match: bool,
    /// Save the game to this file after every move; as a record, if its name ends in .pgn or .ogn
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Leave a game between two computers unfinished after this many moves
    #[arg(long, value_name = "N", default_value_t = 2500)]
    move_limit: usize,
}

impl Play {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let (Opened { record, saved_in }, names) = self.game.open()?;
        let any_seed = RandomState::new().hash_one(0) % 1_000_000;
        let mut saving =
            saved_in.map(|(file, bytes)| Saving::resumed(file, bytes, &record)).unwrap_or_default();
        let mut session =
            Session::from_record(record, any_seed).context("the saved game's [notes] are damaged")?;
        session.seats = self.seats(&session.state, session.seats)?;
        if let Some(file) = self.save {
            saving.every_move(file, session.record())?;
        }
        let table = Machine::find().table(session.game());
        let network = crate::searching::own_network(session.game());
        TerminalSession {
            session,
            names,
            table,
            network,
            has_warned: false,
            saving,
            move_limit: self.move_limit,
            out,
        }
        .run()
    }

    /// The seats of a new or saved game, changed as the arguments ask.
    fn seats(&self, state: &State, mut seats: Seats) -> Result<Seats> {
        let game = state.game();
        let people = match self.person.as_deref().map(str::to_lowercase).as_deref() {
            None => seats.players.map(|seat| seat == Seat::Person),
            Some("both") => [true, true],
            Some("none") => [false, false],
            Some(side) => {
                let person = game
                    .side(side)
                    .map_err(|error| WrongCall(format!("{error} Or give `both` or `none`.")))?;
                Side::BOTH.map(|side| side == person)
            }
        };
        let usual = seats.players.into_iter().find(|&seat| seat != Seat::Person).unwrap_or(Seat::USUAL);
        let computers = match self.level[..] {
            [] => seats.players.map(|seat| if seat == Seat::Person { usual } else { seat }),
            [level] => [Seat::Computer(level); 2],
            [one, two] if people == [false, false] => [one, two].map(Seat::Computer),
            _ => bail!(WrongCall("give one level, or two together with `--as none`.".to_owned())),
        };
        seats.players =
            std::array::from_fn(|index| if people[index] { Seat::Person } else { computers[index] });
        seats.seed = self.seed.unwrap_or(seats.seed);
        seats.nodes = self.nodes.or(seats.nodes);
        if self.in_match && seats.run.is_none() {
            if game.rules().match_length().is_none() {
                bail!(WrongCall(format!(
                    "{} is not played in matches. Leave out --match.",
                    game.rules().file().name()
                )));
            }
            seats.run = Some(Run::default());
        }
        Ok(seats)
    }
}
