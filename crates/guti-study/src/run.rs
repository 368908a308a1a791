//! Runs a study on threads, and says beforehand how long that will take.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use guti_solve::Watcher;

use crate::agent::Agent;
use crate::error::{Error, ErrorKind, Result};
use crate::progress::{Checkpoint, Progress};
use crate::shard_collector::ShardCollector;
use crate::study::Run;
use crate::words::counted;
use crate::{Report, Study};

/// How long each agent plays for an estimate. Random games are so quick that a tenth of it will do.
const TRIAL: Duration = Duration::from_millis(200);

/// How to run a study. Its results do not depend on these.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// `None` is one for each core.
    pub threads: Option<NonZero<usize>>,
    /// Where an unfinished study is kept, so that it can resume. `None` keeps nothing.
    pub folder: Option<PathBuf>,
}

/// What is left of a study.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// Not counting those against a weaker agent.
    pub games: u64,
    /// Roughly, from a short trial.
    pub seconds: f64,
}

impl Estimate {
    /// Whether it is over ten minutes, so that the user should be asked first.
    pub fn is_long(&self) -> bool {
        self.seconds > 600.0
    }

    /// Such as "20,000 games take about 7 minutes."
    pub fn in_words(&self) -> String {
        let verb = if self.games == 1 { "takes" } else { "take" };
        format!("{} {verb} {}.", counted(self.games, "game"), guti_solve::time_in_words(self.seconds))
    }
}

impl Options {
    fn threads(&self) -> usize {
        self.threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }
}

impl Study {
    pub(crate) fn checkpoint(&self, options: &Options) -> Option<Checkpoint> {
        // A caller's agent may have learnt since, under the same name.
        options
            .folder
            .as_ref()
            .filter(|_| self.design.own_agents.is_empty())
            .map(|folder| Checkpoint::new(folder, self))
    }

    /// Plays a few games with each agent, to judge how long the rest will take.
    pub fn estimate(&self, options: &Options) -> Result<Estimate> {
        let earlier = self.checkpoint(options).and_then(|checkpoint| checkpoint.read().ok()?);
        let (progress, mut estimate) =
            (earlier.unwrap_or_else(|| Progress::new(self)), Estimate { games: 0, seconds: 0.0 });
        for &agent in &self.agents {
            let runs = || self.runs.iter().zip(&progress.tallies).filter(|(run, _)| run.agent == agent);
            let left: u64 = runs().map(|(run, tally)| run.games - tally.results.games()).sum();
            let Some((run, _)) = runs().min_by_key(|(run, _)| run.variant != self.grid.base) else {
                continue;
            };
            estimate.games += left;
            estimate.seconds += left as f64 * self.seconds_a_game(run)? / options.threads() as f64;
        }
        Ok(estimate)
    }

    fn seconds_a_game(&self, run: &Run) -> Result<f64> {
        let (mut kept, limit) = (None, self.design.move_limit);
        let prepared = self.prepare(&mut kept, run.variant);
        let (began, mut games, mut moves) = (Instant::now(), 0, 0);
        while games == 0 || (games < run.games && began.elapsed() < TRIAL / 10) {
            prepared.start.observe_play_out(0, games..games + 1, limit, &mut |game| moves += game.moves);
            games += 1;
        }
        if run.agent == Agent::RANDOM {
            return Ok(began.elapsed().as_secs_f64() / games as f64);
        }
        // If no game ends in time, games are taken to be as long as random ones.
        let (mut length, began) = (moves as f64 / games as f64, Instant::now());
        let stop = || began.elapsed() >= TRIAL;
        let (referee, mut moves) = (self.referee(run, prepared, &stop)?, 0);
        for number in (0..run.games).take_while(|_| !stop()) {
            moves += referee.play([run.agent; 2], number).move_count();
            length = if stop() { length } else { moves as f64 / (number + 1) as f64 };
        }
        let searched = if length > moves as f64 {
            moves.saturating_sub(self.design.random_moves as usize)
        } else {
            moves
        };
        // The agent has half of the moves in its games against the weaker one.
        Ok(1.5 * length * began.elapsed().as_secs_f64() / searched.max(1) as f64)
    }

    /// Plays the games, going on from any checkpoint.
    pub fn run(&self, options: &Options, watcher: &dyn Watcher) -> Result<Report> {
        let collector = ShardCollector::open(self, options, watcher);
        let (next, done) = (AtomicU64::new(collector.progress.next), collector.progress.later.clone());
        let (shared, has_failed) = (Mutex::new(collector), AtomicBool::new(false));
        let work = || {
            let (stop, mut kept) = (|| has_failed.load(Ordering::Relaxed) || watcher.must_stop(), None);
            let shards = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for shard in
                shards.take_while(|&shard| shard < self.shards()).filter(|shard| !done.contains(shard))
            {
                let played = self.play_shard(shard, &mut kept, &|_, _| None, &stop);
                let played = played.inspect_err(|_| has_failed.store(true, Ordering::Relaxed))?;
                shared.lock().unwrap_or_else(PoisonError::into_inner).add(self, shard, &played, watcher);
            }
            Ok(())
        };
        let errors: Vec<Error> = std::thread::scope(|scope| {
            // A thread that the system refuses only makes the study slower.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..options.threads()).filter_map(spawn).collect();
            let joined = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            [work()].into_iter().chain(joined).filter_map(Result::err).collect()
        });

        let mut collector = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(error) = errors.into_iter().min_by_key(|error| error.kind() == ErrorKind::Stopped) {
            collector.save(watcher);
            return Err(error);
        }
        collector.close(self)
    }
}
