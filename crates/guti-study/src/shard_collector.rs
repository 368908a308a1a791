//! Gathers a study's shards, from threads or from other machines.

use std::ops::Range;
use std::time::{Duration, Instant};

use guti_solve::Watcher;

use crate::error::{Error, Result};
use crate::progress::{Checkpoint, Progress};
use crate::tally::Tally;
use crate::words::{counted, grouped};
use crate::{Options, OwnAgents, Report, Study};

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(3);
const BETWEEN_REPORTS: Duration = Duration::from_millis(50);
/// A study is sent out in about this many parcels, unless each would then have more shards than the most.
const PARCELS: u64 = 256;
const MOST_IN_A_PARCEL: u64 = 64;

/// The shards of a study that are in. Every method must be given that same study.
pub struct ShardCollector {
    pub(crate) progress: Progress,
    checkpoint: Option<Checkpoint>,
    saved: Instant,
    reported: Instant,
}

impl ShardCollector {
    /// Goes on from any checkpoint.
    pub fn open(study: &Study, options: &Options, watcher: &dyn Watcher) -> ShardCollector {
        let checkpoint = study.checkpoint(options);
        let earlier = checkpoint.as_ref().and_then(|checkpoint| {
            let warn = |error| {
                watcher.warning(&format!(
                    "cannot resume from {}: {error}. The study begins again.",
                    checkpoint.path.display()
                ))
            };
            checkpoint.read().map_err(warn).ok()?
        });
        let (progress, now) = (earlier.unwrap_or_else(|| Progress::new(study)), Instant::now());
        let mut collector = ShardCollector { progress, checkpoint, saved: now, reported: now };
        collector.report(study, watcher);
        collector
    }

    pub(crate) fn add(&mut self, study: &Study, shard: u64, played: &Tally, watcher: &dyn Watcher) {
        self.progress.add(study, shard, played);
        if self.saved.elapsed() >= BETWEEN_CHECKPOINTS {
            self.save(watcher);
        }
        if self.reported.elapsed() >= BETWEEN_REPORTS {
            self.report(study, watcher);
        }
    }

    /// The next shards to send out together, from this one on; `None` if all of those are in.
    pub fn parcel(&self, study: &Study, from: u64) -> Option<Range<u64>> {
        let is_wanted = |shard: &u64| !self.progress.later.contains(shard);
        let first = (from.max(self.progress.next)..study.shards()).find(is_wanted)?;
        let size = (study.shards() / PARCELS).clamp(1, MOST_IN_A_PARCEL);
        Some(first..(first..study.shards().min(first + size)).take_while(is_wanted).last()? + 1)
    }

    /// Takes in what [`Study::play_parcel`] gave. A parcel that comes twice counts once.
    pub fn receive(&mut self, study: &Study, played: &str, watcher: &dyn Watcher) -> Result<()> {
        let shards = serde_json::from_str::<(String, Vec<(u64, Tally)>)>(played).ok();
        let Some((_, shards)) = shards.filter(|(seal, _)| *seal == study.seal()) else {
            return Err(Error::failure(
                "a worker played another study than this one. Give every worker this release of Guti, and the tables that the perfect agent needs.",
            ));
        };
        shards.iter().for_each(|(shard, tally)| self.add(study, *shard, tally, watcher));
        Ok(())
    }

    /// Writes the checkpoint.
    pub fn save(&mut self, watcher: &dyn Watcher) {
        if let Some(Err(error)) = self.checkpoint.as_ref().map(|checkpoint| checkpoint.write(&self.progress))
        {
            let path = self.checkpoint.take().map(|checkpoint| checkpoint.path).unwrap_or_default();
            watcher.warning(&format!(
                "cannot write {}: {error}. The study goes on, but cannot resume.",
                path.display()
            ));
        }
        self.saved = Instant::now();
    }

    fn report(&mut self, study: &Study, watcher: &dyn Watcher) {
        let all = study.runs.iter().map(|run| run.games).sum();
        let step = format!("{} of {}", grouped(self.progress.games()), counted(all, "game"));
        watcher.progress(self.progress.shards() as f64 / study.shards() as f64, &step);
        self.reported = Instant::now();
    }

    /// The report, once every shard is in. It removes the checkpoint.
    pub fn close(self, study: &Study) -> Result<Report> {
        if self.progress.shards() < study.shards() {
            return Err(Error::stopped());
        }
        let report = Report::new(study, self.progress.tallies);
        self.checkpoint.iter().for_each(|checkpoint| drop(std::fs::remove_file(&checkpoint.path)));
        Ok(report)
    }
}

impl Study {
    /// Plays some shards for a [`ShardCollector`] that may be on another machine.
    #[doc(hidden)]
    pub fn play_parcel(
        &self,
        shards: Range<u64>,
        own: OwnAgents<'_>,
        stop: &dyn Fn() -> bool,
    ) -> Result<String> {
        let mut kept = None;
        let play = |shard| Ok((shard, self.play_shard(shard, &mut kept, own, stop)?));
        let played = (shards.start..shards.end.min(self.shards())).map(play).collect::<Result<Vec<_>>>()?;
        serde_json::to_string(&(self.seal(), played)).map_err(Error::failure)
    }

    fn seal(&self) -> String {
        format!("{:08x}", crc32fast::hash(self.identity().as_bytes()))
    }
}
