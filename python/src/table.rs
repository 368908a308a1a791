//! Tables of exact values.

use std::num::NonZero;

use guti_local::{GameTable, Machine, Solve};
use guti_search::{Proof, Tables, Wanted, state_key};
use guti_solve::{Options, Watcher};
use pyo3::prelude::*;

use crate::errors::{of_disk, of_solving, wrong};
use crate::game::Game;
use crate::state::State;
use crate::waiting::{Watch, wait_for};

#[pyclass(frozen, module = "guti._native")]
pub struct Table {
    pub table: guti_solve::Table,
    game: guti_core::Game,
}

/// What a solve's search may spend on a position that the table lacks.
const PROBE_NODES: u64 = 100_000;

/// The winner, the distance and the margin.
type Probed = (&'static str, Option<u32>, Option<u32>);

impl Table {
    pub fn require_made_for(&self, game: &guti_core::Game) -> PyResult<()> {
        match game.rules().fingerprint() == self.table.fingerprint() {
            true => Ok(()),
            false => {
                Err(wrong("this table was made for other rules. Use the table of the same game and answers."))
            }
        }
    }

    pub fn require_sound(&self) -> PyResult<()> {
        self.table.trouble().map_or(Ok(()), |trouble| Err(of_disk(trouble)))
    }
}

#[pymethods]
impl Table {
    /// The table, if a solve of these rules has finished; or else a warning, if one was left unfinished.
    #[staticmethod]
    fn open(py: Python<'_>, game: &Game) -> PyResult<(Option<Table>, Option<String>)> {
        match py.detach(|| Machine::find().table(&game.game)) {
            GameTable::Ready(table) => Ok((Some(Table { table: *table, game: game.game.clone() }), None)),
            GameTable::Unusable(error) => Err(of_solving(error)),
            absent => Ok((None, absent.trouble())),
        }
    }

    #[staticmethod]
    fn solve(
        py: Python<'_>,
        game: &Game,
        max_pieces: Option<u32>,
        nodes: Option<u64>,
        threads: Option<NonZero<usize>>,
    ) -> PyResult<Table> {
        let (machine, mut options) = (Machine::find(), Options::default());
        let shelf = machine.shelf().map_err(of_disk)?;
        (options.max_pieces, options.nodes, options.threads) = (max_pieces, nodes, threads);
        wait_for(py, |watch| {
            Solve::plan(shelf, &game.game, options).and_then(|solve| solve.run(watch)).map_err(of_solving)
        })?;
        Table::open(py, game)?
            .0
            .ok_or_else(|| of_disk("the table was removed as soon as it was made. Solve again."))
    }

    fn solution(&self) -> String {
        self.table.solution().json(&self.game, None).to_string()
    }

    fn sample(&self, py: Python<'_>, size: usize, seed: u64) -> PyResult<Vec<String>> {
        let positions = wait_for(py, |watch| Ok(self.table.sample(size, seed, &|| watch.must_stop())))?;
        self.require_sound()?;
        match positions.len() == size {
            true => Ok(positions),
            false => Err(wrong(
                "this table has no unfinished positions to draw. Solve with a larger `max_pieces`.",
            )),
        }
    }

    fn probe(&self, py: Python<'_>, state: &State) -> PyResult<Option<Probed>> {
        self.require_made_for(state.0.game())?;
        let state = state.0.state();
        let (outcome, key) = (state.outcome(), state_key(&state));
        let value = py.detach(|| self.table.value(&key?));
        let mut stored = value.map(|value| Proof::from_value(value, self.table.has_margins()));
        if stored.is_none() && outcome.is_none() {
            let prove = |watch: &Watch| {
                Ok(self.table.prove(&state, Wanted::BestMove, PROBE_NODES, &|| watch.must_stop()))
            };
            stored = wait_for(py, prove)?.and_then(|leads| leads.proof(leads.lead));
        }
        self.require_sound()?;
        // A game that repetition has ended has that result, whatever its board is worth.
        let proof = match outcome {
            Some(outcome) if stored.is_none_or(|stored| stored.winner != outcome.winner) => {
                Some(Proof::of(outcome.winner))
            }
            _ => stored,
        };
        Ok(proof.map(|proof| (self.game.winner_id(proof.winner), proof.distance, proof.margin)))
    }
}
