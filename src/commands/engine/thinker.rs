//! The computer's settings, what it keeps from move to move, and one search.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use guti_core::{Game, State};
use guti_local::{GameTable, Machine, SearchThreads};
use guti_search::{Equipment, Level, Network, Opponent, Progress, Transpositions};

use super::request::Budget;
use crate::searching::{MOST_MEGABYTES, MOST_THREADS, own_network, transpositions};

#[derive(Clone)]
pub struct Thinker {
    pub level: Level,
    seed: u64,
    threads: u16,
    megabytes: u32,
    pub table: Arc<GameTable>,
    network: Arc<Option<Network>>,
    hash: Arc<RwLock<Transpositions>>,
}

impl Thinker {
    pub fn new(game: &Game, level: Level, seed: u64, threads: u16, megabytes: u32) -> Result<Thinker> {
        let (table, network) = (Arc::new(Machine::find().table(game)), Arc::new(own_network(game)));
        // They are read now, and not on the clock.
        Network::built_in(game);
        Ok(Thinker {
            level,
            seed,
            threads,
            megabytes,
            table,
            network,
            hash: Arc::new(transpositions(megabytes)?.into()),
        })
    }

    /// As `ugi` lists them.
    pub fn options(&self) -> [String; 4] {
        [
            format!("level type combo default {} var 1 var 2 var 3 var 4 var 5 var perfect", self.level),
            format!("seed type string default {}", self.seed),
            format!("hash type spin default {} min 1 max {MOST_MEGABYTES}", self.megabytes),
            format!("threads type spin default {} min 1 max {MOST_THREADS}", self.threads),
        ]
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match (name, value.parse::<Level>(), value.parse::<u64>()) {
            ("level", Ok(level), _) => {
                self.level = level;
                self.forget();
            }
            ("seed", _, Ok(seed)) => self.seed = seed,
            ("threads", _, Ok(threads @ 1..)) if threads <= MOST_THREADS as u64 => {
                self.threads = threads as u16
            }
            ("hash", _, Ok(megabytes @ 1..)) if megabytes <= MOST_MEGABYTES as u64 => {
                self.hash = Arc::new(transpositions(megabytes as u32)?.into());
                self.megabytes = megabytes as u32;
            }
            _ => bail!(
                "the options are level, from 1 to 5 or perfect, and seed, a whole number; also hash, from 1 to \
                 {MOST_MEGABYTES} MB, and threads, from 1 to {MOST_THREADS}"
            ),
        }
        Ok(())
    }

    /// Empties the hash table.
    pub fn forget(&self) {
        self.hash.write().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// `tell` is given a line of `info` after each depth.
    pub fn think(
        &self,
        state: &State,
        budget: &Budget,
        (started, time): (Instant, Option<Duration>),
        is_stopped: &dyn Fn() -> bool,
        tell: &dyn Fn(String),
    ) -> Option<String> {
        let is_limited = time.is_some() || budget.depth.is_some() || budget.infinite;
        let nodes = budget.nodes.or(is_limited.then_some(u64::MAX));
        let opponent = Opponent::new(self.level, self.seed)
            .with_tables(self.table.get())
            .with_network(Option::as_ref(&self.network))
            .with_nodes(nodes.unwrap_or(self.level.nodes()))
            .with_depth(budget.depth.map_or(u8::MAX, |depth| depth.try_into().unwrap_or(u8::MAX)));
        let (hash, threads) =
            (self.hash.read().unwrap_or_else(PoisonError::into_inner), SearchThreads(self.threads));
        let report = |progress: &Progress| tell(info(progress, started.elapsed()));
        // A bare `go` plays as the level does anywhere else, whatever was searched before.
        let equipment =
            Equipment { table: nodes.map(|_| &*hash), threads: threads.lend(), report: Some(&report) };
        opponent.choose_with(
            state,
            &|| is_stopped() || time.is_some_and(|time| started.elapsed() >= time),
            equipment,
        )
    }
}

fn info(Progress { depth, score, within, nodes, line }: &Progress, elapsed: Duration) -> String {
    // As in chess, a mate is counted in the winner's moves.
    let score = within
        .map_or(format!("cp {score}"), |moves| format!("mate {}", moves.div_ceil(2) as i32 * score.signum()));
    let (time, speed) = (elapsed.as_millis(), u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1));
    format!("info depth {depth} score {score} nodes {nodes} time {time} nps {speed} pv {}", line.join(" "))
}
