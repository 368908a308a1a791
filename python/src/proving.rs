//! Proofs, on this machine's threads or as jobs for other workers.

use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, PoisonError};

use guti_local::Machine;
use guti_search::Network;
use guti_solve::{Options, Watcher};
use pyo3::prelude::*;

use crate::errors::{of_disk, of_solving, wrong};
use crate::state::State;
use crate::waiting::wait_for;

/// It holds the game's lock until it is closed.
#[pyclass(frozen, module = "guti._native")]
pub struct Prover {
    prover: Mutex<Option<Box<guti_solve::Prover>>>,
    game: guti_core::Game,
    /// The file of the user's own weights, for workers that lack it.
    #[pyo3(get)]
    weights: Option<Vec<u8>>,
}

impl Prover {
    fn lock(&self) -> MutexGuard<'_, Option<Box<guti_solve::Prover>>> {
        self.prover.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with<T>(
        &self,
        work: impl FnOnce(&mut guti_solve::Prover) -> Result<T, guti_solve::Error>,
    ) -> PyResult<T> {
        work(self.lock().as_mut().ok_or_else(|| wrong("this proof is closed."))?).map_err(of_solving)
    }
}

#[pymethods]
impl Prover {
    #[new]
    fn new(
        py: Python<'_>,
        state: &State,
        threads: Option<NonZero<usize>>,
        memory: Option<u64>,
    ) -> PyResult<Prover> {
        let (machine, mut options, game) = (Machine::find(), Options::default(), state.0.game().clone());
        (options.position, options.threads, options.memory) = (Some(state.0.position()), threads, memory);
        wait_for(py, |watch| {
            let network = machine.network(&game).inspect_err(|trouble| watch.warning(trouble)).ok().flatten();
            let prover = machine
                .shelf()
                .map_err(of_disk)?
                .prover(&game, &options, network.as_ref(), watch)
                .map_err(of_solving)?;
            Ok(Prover {
                prover: Mutex::new(Some(prover.into())),
                game: game.clone(),
                weights: network.map(|network| network.to_bytes()),
            })
        })
    }

    fn plan_search(&self, nodes: Option<u64>, every_move: bool) -> PyResult<()> {
        self.with(|prover| {
            prover.plan_search(nodes.unwrap_or(guti_solve::Prover::USUAL_NODES), every_move);
            Ok(())
        })
    }

    fn plan_check(&self) -> PyResult<()> {
        self.with(|prover| {
            prover.plan_check();
            Ok(())
        })
    }

    fn run(&self, py: Python<'_>) -> PyResult<()> {
        wait_for(py, |watch| self.with(|prover| prover.run(watch)))
    }

    fn next_job(&self) -> PyResult<Option<String>> {
        self.with(|prover| Ok(prover.next_job()))
    }

    fn receive(&self, reply: &str) -> PyResult<()> {
        self.with(|prover| prover.receive(reply))
    }

    fn take_back(&self, job: &str) -> PyResult<()> {
        self.with(|prover| prover.take_back(job))
    }

    fn save(&self) -> PyResult<()> {
        self.with(|prover| prover.save())
    }

    fn findings(&self) -> PyResult<String> {
        self.with(|prover| Ok(prover.findings().json(&self.game).to_string()))
    }

    fn close(&self) {
        *self.lock() = None;
    }
}

#[pyclass(frozen, module = "guti._native")]
pub struct ProofWorker(Box<guti_solve::Worker>);

#[pymethods]
impl ProofWorker {
    #[new]
    fn new(state: &State, weights: Option<&[u8]>, memory: u64) -> PyResult<ProofWorker> {
        let state = state.0.game().start_from(&state.0.position()).map_err(wrong)?;
        let network = weights.map(|file| Network::read(file, state.game())).transpose();
        let network = network.map_err(|fault| {
            wrong(format!("the file of weights {fault}. Install the same release of Guti everywhere."))
        })?;
        Ok(ProofWorker(guti_solve::Worker::new(&state, network.as_ref(), memory).into()))
    }

    fn answer(&self, py: Python<'_>, job: &str) -> PyResult<String> {
        wait_for(py, |watch| self.0.answer(job, watch).map_err(of_solving))
    }
}
