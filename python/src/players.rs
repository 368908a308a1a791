//! The computer's moves, and its analysis.

use std::sync::Arc;
use std::time::{Duration, Instant};

use guti_core::Random;
use guti_core::batch::Node;
use guti_local::{Machine, SearchThreads};
use guti_search::{Equipment, Limits, Tables};
use guti_solve::Watcher;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::errors::{of_disk, of_studying};
use crate::state::State;
use crate::table::Table;
use crate::waiting::{Watch, wait_for};

#[pyclass(frozen, module = "guti._native")]
pub struct Agent(guti_study::Agent);

fn tables(table: Option<&Table>) -> Option<&dyn Tables> {
    table.map(|table| &table.table as _)
}

fn trouble(table: Option<&Table>, watch: &Watch) -> Option<String> {
    tables(table)?.trouble().inspect(|trouble| watch.warning(trouble))
}

impl Agent {
    /// Its move, and the next action of it. Where a chain has been begun, it is the best move that goes on from there.
    fn choose_one(
        &self,
        node: &dyn Node,
        seed: u64,
        table: Option<&Table>,
        stop: &dyn Fn() -> bool,
    ) -> Option<(String, u16)> {
        let (state, begun) = (node.state(), node.hops().len());
        let taken = if begun == 0 { Vec::new() } else { node.actions() };
        let with_action = |name: String| {
            let actions = node
                .actions_of(&name)
                .filter(|actions| actions.starts_with(&taken[taken.len() - begun..]))?;
            Some((name, *actions.get(begun)?))
        };
        let moves = match (begun, self.0.nodes) {
            (0, _) => Vec::from_iter(self.0.choose(&state, seed, tables(table), stop)),
            (_, 0) => {
                let mut moves = state.legal_moves();
                Random::new(seed, 0).shuffle(&mut moves);
                moves
            }
            (_, nodes) => {
                let limits = Limits::nodes(nodes).seed(seed).tables(tables(table)).until(stop);
                guti_search::analyse(&state, limits).moves.into_iter().map(|each| each.name).collect()
            }
        };
        moves.into_iter().find_map(with_action)
    }
}

#[pymethods]
impl Agent {
    #[new]
    fn new(name: &str) -> PyResult<Agent> {
        guti_study::Agent::parse(name).map(Agent).map_err(of_studying)
    }

    fn is_random(&self) -> bool {
        self.0.nodes == 0
    }

    fn is_perfect(&self) -> bool {
        self.0.is_perfect()
    }

    /// For each game and its seed, a move and its next action; `None` if the game is over.
    fn choose(
        &self,
        py: Python<'_>,
        games: Vec<(Py<State>, u64)>,
        table: Option<&Table>,
    ) -> PyResult<Vec<Option<(String, u16)>>> {
        let games: Vec<(Arc<dyn Node>, u64)> =
            games.iter().map(|(state, seed)| (state.get().0.clone(), *seed)).collect();
        // Starting a thread would take longer than the moves.
        if self.0.nodes == 0 {
            return Ok(games
                .iter()
                .map(|(node, seed)| self.choose_one(&**node, *seed, None, &|| false))
                .collect());
        }
        wait_for(py, |watch| {
            let choose = |(node, seed): &(Arc<dyn Node>, u64)| {
                self.choose_one(&**node, *seed, table, &|| watch.must_stop())
            };
            let chosen = match &games[..] {
                [game] => vec![choose(game)],
                // A pool of its own, since one that outlived the call would not survive a fork.
                games => {
                    let pool =
                        rayon::ThreadPoolBuilder::new().stack_size(8 << 20).build().map_err(of_disk)?;
                    pool.install(|| games.par_iter().map(choose).collect())
                }
            };
            trouble(table, watch);
            Ok(chosen)
        })
    }
}

#[pyfunction]
pub fn analyse(
    py: Python<'_>,
    state: &State,
    nodes: Option<u64>,
    time_ms: Option<u64>,
    seed: u64,
    threads: u16,
    table: Option<&Table>,
) -> PyResult<String> {
    let (state, began) = (state.0.state(), Instant::now());
    wait_for(py, |watch| {
        let stop = || {
            watch.must_stop() || time_ms.is_some_and(|time| began.elapsed() >= Duration::from_millis(time))
        };
        let limits = Limits::nodes(nodes.unwrap_or(u64::MAX)).seed(seed).tables(tables(table)).until(&stop);
        let network = Machine::find()
            .network(state.game())
            .inspect_err(|trouble| watch.warning(trouble))
            .ok()
            .flatten();
        let threads = SearchThreads(threads);
        let limits = limits
            .network(network.as_ref())
            .equipment(Equipment { threads: threads.lend(), ..Equipment::default() });
        let mut analysis = guti_search::analyse(&state, limits);
        analysis.follow_tables(&state, limits);
        Ok(guti_api::analysis_json(&state, &analysis, trouble(table, watch)).to_string())
    })
}
