//! `guti engine`

mod request;
mod thinker;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::time::Instant;

use anyhow::Result;
use clap::{Args, value_parser};
use guti_core::{Side, State};
use guti_search::Level;

use crate::game_args::PositionArgs;
use crate::output::plain;
use crate::searching::{MOST_MEGABYTES, MOST_THREADS};
use crate::tables::shortfall;
use request::{Budget, Request};
use thinker::Thinker;

#[derive(Args)]
pub struct Engine {
    #[command(flatten)]
    game: PositionArgs,
    /// The computer's level, from 1 to 5, or `perfect` after `guti solve`
    #[arg(long, default_value = "5")]
    level: Level,
    /// The seed that picks among equally good moves
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Threads for level 5 to search on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: u16,
    /// The most memory for positions already searched, which are kept from move to move
    #[arg(long, value_name = "MB", default_value_t = 32, value_parser = value_parser!(u32).range(1..=MOST_MEGABYTES))]
    hash: u32,
}

enum Event {
    Asked(Request),
    Info(String),
    Chosen(String),
    EndOfInput,
}

struct Search {
    stop: Arc<AtomicBool>,
    /// It gives no move until it is stopped.
    infinite: bool,
}

struct Player<'a> {
    start: State,
    /// `None` after a faulty position, so that no move is given for the one before it.
    state: Option<State>,
    thinker: Thinker,
    search: Option<Search>,
    /// What the search found, once it has ended.
    chosen: Option<String>,
    events: Sender<Event>,
    out: &'a mut dyn Write,
}

impl Engine {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let start = self.game.open()?.record.state;
        let (events, inbox) = channel();
        let reader = events.clone();
        std::thread::Builder::new().spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(request)) = request::read(&mut input)
                && reader.send(Event::Asked(request)).is_ok()
            {}
            reader.send(Event::EndOfInput).ok()
        })?;

        let mut player = Player {
            state: Some(start.clone()),
            thinker: Thinker::new(start.game(), self.level, self.seed, self.threads, self.hash)?,
            start,
            search: None,
            chosen: None,
            events,
            out,
        };
        let (mut waiting, mut is_open) = (VecDeque::new(), true);
        while is_open || player.search.is_some() {
            match inbox.recv()? {
                Event::Asked(request) => waiting.push_back(request),
                Event::Info(line) => writeln!(player.out, "{line}")?,
                Event::Chosen(chosen) => player.chosen = Some(chosen),
                Event::EndOfInput => is_open = false,
            }
            loop {
                if matches!(waiting.front(), Some(Request::Quit)) {
                    player.answer(Request::Stop)?;
                }
                player.finish_search(waiting.front().map_or(!is_open, |next| !is_urgent(next)))?;
                // Other requests wait for the search, so that a script can be piped in whole.
                match waiting.pop_front_if(|request| player.search.is_none() || is_urgent(request)) {
                    Some(Request::Quit) => return Ok(()),
                    Some(request) => player.answer(request)?,
                    None => break,
                }
            }
            player.out.flush()?;
        }
        Ok(())
    }
}

fn is_urgent(request: &Request) -> bool {
    matches!(request, Request::IsReady | Request::Stop)
}

impl Player<'_> {
    /// Gives the search's move if it is due. An infinite search is stopped once something waits for it.
    fn finish_search(&mut self, is_awaited: bool) -> io::Result<()> {
        if let Some(search) = self.search.as_ref().filter(|search| search.infinite && is_awaited) {
            search.stop.store(true, Ordering::Relaxed);
        }
        let is_due = |search: &Search| !search.infinite || search.stop.load(Ordering::Relaxed);
        let Some(chosen) = self.chosen.take_if(|_| self.search.as_ref().is_some_and(is_due)) else {
            return Ok(());
        };
        self.search = None;
        if self.thinker.level == Level::PERFECT {
            let table = &self.thinker.table;
            let notices = [table.trouble(), shortfall(table, self.start.game())];
            notices
                .iter()
                .flatten()
                .try_for_each(|notice| writeln!(self.out, "info string {}", plain(notice)))?;
        }
        writeln!(self.out, "bestmove {chosen}")
    }

    fn complain(&mut self, problem: &str) -> io::Result<()> {
        writeln!(self.out, "info string error: {}", plain(problem))
    }

    fn answer(&mut self, request: Request) -> io::Result<()> {
        match request {
            Request::Hello => {
                writeln!(self.out, "id name Guti {}\nid author the Guti project", env!("CARGO_PKG_VERSION"))?;
                self.thinker
                    .options()
                    .iter()
                    .try_for_each(|option| writeln!(self.out, "option name {option}"))?;
                writeln!(self.out, "ugiok")?;
            }
            Request::IsReady => writeln!(self.out, "readyok")?,
            Request::NewGame => {
                self.state = Some(self.start.clone());
                self.thinker.forget();
            }
            Request::SetOption { name, value } => {
                if let Err(error) = self.thinker.set(&name, &value) {
                    self.complain(&error.to_string())?;
                }
            }
            Request::Position { start, moves } => {
                let start = start
                    .map_or_else(|| Ok(self.start.clone()), |start| self.start.game().start_from(&start));
                let state = start
                    .and_then(|mut state| moves.iter().try_for_each(|each| state.play(each)).map(|()| state));
                if let Err(error) = &state {
                    self.complain(&error.to_string())?;
                }
                self.state = state.ok();
            }
            Request::Query(question) => {
                let response = self.respond(&question);
                response.err().map_or(Ok(()), |problem| self.complain(problem))?;
                writeln!(self.out, "response {}", response.unwrap_or("unknown"))?;
            }
            Request::Go(budget) => self.go(budget)?,
            Request::Stop => self.search.iter().for_each(|search| search.stop.store(true, Ordering::Relaxed)),
            Request::Faulty { command, problem } => {
                self.complain(&problem)?;
                // The runner is waiting for an answer to some commands, even faulty ones.
                match command.as_str() {
                    "position" => self.state = None,
                    "go" => writeln!(self.out, "bestmove none")?,
                    "query" => writeln!(self.out, "response unknown")?,
                    _ => {}
                }
            }
            Request::Quit => {}
        }
        Ok(())
    }

    /// UGI's first player is whoever opens the game: the goats, where they are placed first.
    fn is_first(&self, side: Side) -> bool {
        side == self.start.game().start().to_move()
    }

    fn respond(&self, question: &str) -> Result<&'static str, &'static str> {
        let state = self.state.as_ref().ok_or("the last position was faulty; send another")?;
        let truth = |is_so: bool| if is_so { "true" } else { "false" };
        Ok(match (question, state.outcome().map(|outcome| outcome.winner)) {
            ("p1turn", _) => truth(self.is_first(state.to_move())),
            ("gameover", outcome) => truth(outcome.is_some()),
            ("result", None) => "none",
            ("result", Some(None)) => "draw",
            ("result", Some(Some(winner))) if self.is_first(winner) => "p1win",
            ("result", _) => "p2win",
            _ => return Err("the questions are p1turn, gameover and result"),
        })
    }

    fn go(&mut self, budget: Budget) -> io::Result<()> {
        let started = Instant::now();
        let Some(state) = self.state.clone() else { return writeln!(self.out, "bestmove none") };
        let time = budget.time(usize::from(!self.is_first(state.to_move())));
        let (stop, events, thinker) =
            (Arc::new(AtomicBool::new(false)), self.events.clone(), self.thinker.clone());
        self.search = Some(Search { stop: stop.clone(), infinite: budget.infinite });
        let think = move || {
            let tell = |line| drop(events.send(Event::Info(line)));
            let chosen =
                thinker.think(&state, &budget, (started, time), &|| stop.load(Ordering::Relaxed), &tell);
            events.send(Event::Chosen(chosen.unwrap_or("none".into()))).ok()
        };
        std::thread::Builder::new().spawn(think).map(drop)
    }
}
