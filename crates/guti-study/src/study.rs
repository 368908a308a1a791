//! A study's runs, and the shards that they are cut into.

use std::ops::Range;
use std::sync::OnceLock;

use guti_core::{Game, RuleFile, Side, State};
use guti_search::{Limits, Proof, Tables, analyse};
use guti_solve::{Shelf, Table};

use crate::agent::Agent;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::referee::{OwnAgents, Referee};
use crate::tally::Tally;
use crate::{Design, Stop};

/// The base's first games are followed under each other answer, up to this many.
pub const GAMES_COMPARED: u64 = 2000;
/// Random games are played this many at a time, between looks at the stop signal.
const BATCH: u64 = 64;

/// A design that is known to be sound, ready to run.
pub struct Study {
    pub(crate) design: Design,
    pub(crate) grid: Grid,
    pub(crate) agents: Vec<Agent>,
    /// By variant, then by agent.
    pub(crate) runs: Vec<Run>,
    shelf: Option<Shelf>,
    /// The starts of the variants that differ from the base in one factor.
    others: OnceLock<Vec<State>>,
}

/// One agent's games under one set of answers.
pub struct Run {
    pub variant: usize,
    pub agent: Agent,
    /// The agent that it also plays against, to show what skill is worth.
    pub weaker: Option<Agent>,
    pub games: u64,
    pub shards: Range<u64>,
}

/// What it takes to play under one variant. Making it costs more than a shard may, so workers keep theirs.
pub struct Prepared {
    variant: usize,
    pub start: State,
    table: OnceLock<Option<Table>>,
}

fn games_a_shard(agent: Agent) -> u64 {
    match agent.own_index() {
        Some(_) => 256,
        None if agent == Agent::RANDOM => 1024,
        None => (16_000 / agent.nodes).clamp(1, 16),
    }
}

impl Study {
    /// Checks the design against the rule file. The shelf's tables give exact values and the perfect agent.
    pub fn new(file: &RuleFile, design: Design, shelf: Option<Shelf>) -> Result<Study> {
        design.check_limits()?;
        let (grid, agents) = (Grid::new(file, &design)?, Agent::list(&design)?);
        let mut study = Study { design, grid, agents, runs: Vec::new(), shelf, others: OnceLock::new() };
        let wants_tables = study.agents.iter().any(|agent| agent.is_perfect());
        let mut runs: Vec<Run> = Vec::new();
        for variant in 0..study.grid.variants.len() {
            let mut is_solved = false;
            if wants_tables || study.design.position.is_some() {
                let start = study.try_start(variant)?;
                is_solved = wants_tables
                    && study
                        .table(start.game())?
                        .is_some_and(|table| table.solution().allows_perfect_play(start.game()));
            }
            let mut weaker = Agent::RANDOM;
            for &agent in study.agents.iter().filter(|agent| is_solved || !agent.is_perfect()) {
                let games = study.design.games.unwrap_or(if agent == Agent::RANDOM { 10_000 } else { 200 });
                let first = runs.last().map_or(0, |run| run.shards.end);
                let shards = first..first + games.div_ceil(games_a_shard(agent));
                runs.push(Run { variant, agent, weaker: (agent != weaker).then_some(weaker), games, shards });
                weaker = agent;
            }
        }
        if wants_tables && !runs.iter().any(|run| run.agent.is_perfect()) {
            return Err(Error::design(
                "the perfect agent needs a solved game, and these rules are not solved here. Use `guti solve`, or leave that agent out.",
            ));
        }
        study.runs = runs;
        Ok(study)
    }

    fn try_start(&self, variant: usize) -> Result<State> {
        let game = Game::new(self.grid.variants[variant].rules.clone());
        Ok(self
            .design
            .position
            .as_ref()
            .map_or_else(|| Ok(game.start()), |position| game.start_from(position))?)
    }

    pub(crate) fn start(&self, variant: usize) -> State {
        self.try_start(variant).expect("the position was tried under every variant")
    }

    fn table(&self, game: &Game) -> Result<Option<Table>> {
        match self.shelf.as_ref().map_or(Ok(None), |shelf| shelf.open(game)) {
            Err(error) if error.kind() == guti_solve::ErrorKind::Unfinished => Ok(None),
            table => table.map_err(Error::failure),
        }
    }

    /// The value of the first position, if a sound table proves it.
    pub(crate) fn exact(&self, start: &State) -> Option<Proof> {
        let table = self.table(start.game()).ok()??;
        match self.design.position {
            None => table.solution().start(),
            Some(_) => analyse(start, Limits::nodes(100_000).tables(Some(&table))).proof,
        }
    }

    pub(crate) fn shards(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.shards.end)
    }

    pub(crate) fn run_of(&self, shard: u64) -> usize {
        self.runs.partition_point(|run| run.shards.end <= shard)
    }

    /// All that the results depend on. Agents may play differently in another release.
    pub(crate) fn identity(&self) -> String {
        let Design { seed, move_limit, random_moves, position, .. } = &self.design;
        let run = |run: &Run| {
            let variant = &self.grid.variants[run.variant];
            format!("{} {:?} {} {}", variant.rules.fingerprint(), variant.levels, run.agent, run.games)
        };
        let (version, runs) =
            (env!("CARGO_PKG_VERSION"), self.runs.iter().map(run).collect::<Vec<_>>().join(";"));
        // Totals that were kept without the segments must not be added to those that have them.
        let counts = if self.grid.variants[0].rules.file().family() == "hunt" { " segments" } else { "" };
        format!("{version} {seed} {move_limit} {random_moves} {position:?} {} {runs}{counts}", self.grid.base)
    }

    pub(crate) fn prepare<'a>(&self, kept: &'a mut Option<Prepared>, variant: usize) -> &'a Prepared {
        kept.take_if(|prepared| prepared.variant != variant);
        kept.get_or_insert_with(|| Prepared { variant, start: self.start(variant), table: OnceLock::new() })
    }

    pub(crate) fn referee<'a>(
        &'a self,
        run: &Run,
        prepared: &'a Prepared,
        stop: Stop<'a>,
    ) -> Result<Referee<'a>> {
        let mut tables = None;
        if run.agent.is_perfect() {
            let table = prepared.table.get_or_init(|| self.table(prepared.start.game()).ok().flatten());
            let gone =
                || Error::failure("the perfect agent's table has gone. Make it again with `guti solve`.");
            tables = Some(table.as_ref().ok_or_else(gone)? as &dyn Tables);
        }
        Ok(Referee { start: &prepared.start, design: &self.design, tables, stop })
    }

    pub(crate) fn play_shard(
        &self,
        shard: u64,
        kept: &mut Option<Prepared>,
        own: OwnAgents<'_>,
        stop: Stop<'_>,
    ) -> Result<Tally> {
        let run = &self.runs[self.run_of(shard)];
        let (referee, size) =
            (self.referee(run, self.prepare(kept, run.variant), stop)?, games_a_shard(run.agent));
        let first = (shard - run.shards.start) * size;
        let tally = self.play(run, &referee, first..run.games.min(first + size), own);
        match referee.tables.and_then(Tables::trouble) {
            _ if stop() => Err(Error::stopped()),
            Some(trouble) => Err(Error::failure(trouble)),
            None => tally.ok_or_else(Error::stopped),
        }
    }

    fn play(&self, run: &Run, referee: &Referee, games: Range<u64>, own: OwnAgents<'_>) -> Option<Tally> {
        let (Design { seed, move_limit, .. }, grid) = (&self.design, &self.grid);
        let (counted, mut tally) = (referee.start.game().counted(), Tally::default());
        let others: &[State] = match run.variant == grid.base {
            true => self.others.get_or_init(|| {
                grid.changes.iter().map(|&change| self.start(grid.changed(grid.base, change))).collect()
            }),
            false => &[],
        };
        tally.divergences.resize(others.len(), Default::default());
        let compared = if others.is_empty() { 0 } else { GAMES_COMPARED };
        // Random games need no record of their moves, unless they are to be compared.
        let quick =
            if run.agent == Agent::RANDOM { compared.clamp(games.start, games.end) } else { games.end };

        let side = |number: u64| Side::BOTH[number as usize % 2];
        let alone = (games.start..quick).map(|number| ([run.agent; 2], number));
        for (game, number) in referee.play_all(alone.collect(), own)?.zip(games.start..) {
            tally.add(&game.observe(), &counted);
            for (divergences, other) in tally.divergences.iter_mut().zip(others).filter(|_| number < compared)
            {
                divergences.add(&game, number, other);
            }
        }
        if let Some(weaker) = run.weaker {
            let seats = |number| Side::BOTH.map(|each| if each == side(number) { run.agent } else { weaker });
            let against = (games.start..quick).map(|number| (seats(number), !number));
            for (game, side) in referee.play_all(against.collect(), own)?.zip((games.start..).map(side)) {
                tally.against_weaker.add(game.outcome(), side, game.observe().digest ^ side.index() as u64);
            }
        }
        for first in (quick..games.end).step_by(BATCH as usize).take_while(|_| !(referee.stop)()) {
            let batch = first..games.end.min(first + BATCH);
            referee.start.observe_play_out(*seed, batch, *move_limit, &mut |game| tally.add(game, &counted));
        }
        Some(tally)
    }
}
