//! `guti bench`

use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use guti_core::{Game, Side, Tally};
use serde_json::json;

use crate::WrongCall;
use crate::game_args::PositionArgs;
use crate::output::title;

const MOVE_LIMIT: u32 = 2500;
/// Batches of games grow until they take this long, so that the clock costs nothing but is read often.
const BATCH_TIME: Duration = Duration::from_millis(2);

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    game: PositionArgs,
    /// How long to play
    #[arg(long, default_value = "2", value_parser = seconds)]
    seconds: Duration,
    /// Play exactly this many games instead; the totals then depend only on the seed
    #[arg(long, conflicts_with = "seconds", value_parser = value_parser!(u64).range(1..=1 << 48))]
    games: Option<u64>,
    /// The seed of the random moves
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Threads to play on
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Use the portable fallback, whatever this processor offers
    #[arg(long)]
    portable: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds > 0.0 && *seconds <= 86_400.0);
    seconds.map(Duration::from_secs_f64).ok_or("give a number above 0 and up to 86400, such as 0.5")
}

impl Bench {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let mut state = self.game.open()?.record.state;
        if state.outcome().is_some() {
            bail!(WrongCall(
                "this game is already over. Give a position in which there is a move.".to_owned()
            ));
        }
        if self.portable {
            let moves = state.moves();
            state = Game::portable(state.game().rules().clone()).start_from(&state.first_position())?;
            moves.iter().try_for_each(|played| state.play(played))?;
        }

        let (started, taken, end) = (Instant::now(), AtomicU64::new(0), self.games.unwrap_or(u64::MAX));
        let play = || {
            let (mut tally, mut batch) = (Tally::default(), 1);
            loop {
                let (first, batch_started) = (taken.fetch_add(batch, Ordering::Relaxed), Instant::now());
                tally += state.play_out(self.seed, first..end.min(first + batch), MOVE_LIMIT);
                if first + batch >= end || (self.games.is_none() && started.elapsed() >= self.seconds) {
                    return tally;
                }
                batch *= if batch_started.elapsed() < BATCH_TIME { 2 } else { 1 };
            }
        };
        let mut total = Tally::default();
        super::on_threads(self.threads, play)?.into_iter().for_each(|tally| total += tally);
        self.report(out, state.game(), total, started.elapsed().as_secs_f64())
    }

    fn report(&self, out: &mut dyn Write, game: &Game, total: Tally, seconds: f64) -> Result<()> {
        let Tally { games, moves, wins, draws, unfinished, .. } = total;
        if self.json {
            let wins: serde_json::Value =
                Side::BOTH.into_iter().map(|side| (game.side_id(side), wins[side.index()])).collect();
            let report = json!({
                "games": games,
                "moves": moves,
                "seconds": seconds,
                "wins": wins,
                "draws": draws,
                "unfinished": unfinished,
                "threads": self.threads,
                "instructions": game.instructions(),
            });
            return Ok(writeln!(out, "{report}")?);
        }
        let share = |part: u64| format!("{:.1}%", 100.0 * part as f64 / games as f64);
        let [one, two] =
            Side::BOTH.map(|side| format!("{} {}", game.side_name(side), share(wins[side.index()])));
        writeln!(out, "{}", title(game.rules()))?;
        let speed = moves as f64 / seconds / 1e6;
        writeln!(
            out,
            "{speed:.1} million moves a second (threads: {}, instructions: {})",
            self.threads,
            game.instructions()
        )?;
        writeln!(
            out,
            "{games} random games in {seconds:.2} s, {:.1} moves a game",
            moves as f64 / games as f64
        )?;
        Ok(writeln!(out, "Wins: {one}, {two}. Draws: {}. Unfinished: {}.", share(draws), share(unfinished))?)
    }
}
