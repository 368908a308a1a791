//! The computer's moves, and its analysis.

use std::time::{Duration, Instant};

use guti_local::{Machine, SearchThreads};
use guti_search::{Equipment, Limits, Tables};
use guti_solve::Watcher;
use pyo3::prelude::*;

use crate::errors::of_studying;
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

#[pymethods]
impl Agent {
    #[new]
    fn new(name: &str) -> PyResult<Agent> {
        guti_study::Agent::parse(name).map(Agent).map_err(of_studying)
    }

    fn is_perfect(&self) -> bool {
        self.0.is_perfect()
    }

    /// `None` if the game is over.
    fn choose(
        &self,
        py: Python<'_>,
        state: &State,
        seed: u64,
        table: Option<&Table>,
    ) -> PyResult<Option<String>> {
        // Starting a thread would take longer than the move.
        if self.0.nodes == 0 {
            return Ok(state.with(|state| self.0.choose(state, seed, None, &|| false)));
        }
        let state = state.with(Clone::clone);
        wait_for(py, |watch| {
            let chosen = self.0.choose(&state, seed, tables(table), &|| watch.must_stop());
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
    let (state, began) = (state.with(Clone::clone), Instant::now());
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
