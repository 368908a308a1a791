//! Studies, played here or sent out in parcels of shards.

use std::cell::{OnceCell, RefCell};
use std::num::NonZero;
use std::sync::Arc;

use guti_core::RuleFile;
use guti_core::batch::Node;
use guti_local::{LocalStudy, Machine};
use guti_solve::Watcher;
use guti_study::{Design, Report};
use pyo3::prelude::*;

use crate::errors::{of_studying, wrong};
use crate::game::{Game, rule_file};
use crate::state::State;
use crate::waiting::wait_for;

#[pyclass(frozen, module = "guti._native")]
pub struct Study {
    local: LocalStudy,
    /// All that a worker needs: the game's id, the text of its rule file, and the design.
    #[pyo3(get)]
    order: String,
}

/// The shards of one study that workers have sent back.
#[pyclass(module = "guti._native")]
pub struct ShardCollector {
    study: Py<Study>,
    /// `None` once it is closed.
    collector: Option<guti_study::ShardCollector>,
}

/// As JSON and as a page.
fn written(report: &Report) -> (String, String) {
    (report.json().to_string(), report.html())
}

impl Study {
    fn of(file: &RuleFile, local: LocalStudy) -> PyResult<Study> {
        let order = serde_json::to_string(&(file.id(), file.text(), local.design())).map_err(wrong)?;
        Ok(Study { local, order })
    }
}

#[pymethods]
impl Study {
    #[new]
    fn new(py: Python<'_>, game: &Game, design: &str) -> PyResult<Study> {
        let (file, design) =
            (game.game.rules().file(), serde_json::from_str::<Design>(design).map_err(wrong)?);
        wait_for(py, |_| {
            Study::of(file, LocalStudy::new(&Machine::find(), file, design).map_err(of_studying)?)
        })
    }

    #[staticmethod]
    fn from_order(py: Python<'_>, order: &str) -> PyResult<Study> {
        let (id, text, design): (String, String, Design) = serde_json::from_str(order)
            .map_err(|_| wrong("this worker cannot read the study. Give it the same release of Guti."))?;
        py.detach(|| {
            let file = rule_file(&id, Some(&text))?;
            Study::of(&file, LocalStudy::for_worker(&Machine::find(), &file, design).map_err(of_studying)?)
        })
    }

    fn run(&self, py: Python<'_>, threads: Option<NonZero<usize>>) -> PyResult<(String, String)> {
        wait_for(py, |watch| {
            self.local.run(threads, watch).map(|report| written(&report)).map_err(of_studying)
        })
    }

    /// `own` is called as the study's [`OwnAgents`](guti_study::OwnAgents) are, on the caller's own thread.
    fn play_parcel(&self, py: Python<'_>, first: u64, end: u64, own: Option<Py<PyAny>>) -> PyResult<String> {
        let study = self.local.study();
        let Some(own) = own else {
            return wait_for(py, |watch| {
                study.play_parcel(first..end, &|_, _| None, &|| watch.must_stop()).map_err(of_studying)
            });
        };
        py.detach(|| {
            let (raised, last) = (OnceCell::new(), RefCell::new(None));
            let choose = |agent: usize, states: &[&guti_core::State]| {
                let chosen = Python::attach(|py| {
                    let game = known_game(py, &mut last.borrow_mut(), states[0].game())?;
                    let states = states
                        .iter()
                        .map(|state| replayed(game.get(), state))
                        .collect::<PyResult<Vec<_>>>()?;
                    own.call1(py, (agent, game, states))?.extract(py)
                });
                chosen.map_err(|error| raised.set(error)).ok()
            };
            let stop = || {
                raised.get().is_some()
                    || Python::attach(|py| py.check_signals()).map_err(|error| raised.set(error)).is_err()
            };
            let played = study.play_parcel(first..end, &choose, &stop);
            raised.into_inner().map_or_else(|| played.map_err(of_studying), Err)
        })
    }
}

/// A game is slow to make, so the last is kept.
fn known_game(py: Python<'_>, last: &mut Option<Py<Game>>, game: &guti_core::Game) -> PyResult<Py<Game>> {
    let known = last.take().filter(|last| last.get().game.rules().answers() == game.rules().answers());
    Ok(last.insert(known.map_or_else(|| Py::new(py, Game::new(game.clone())), Ok)?).clone_ref(py))
}

fn replayed(game: &Game, state: &guti_core::State) -> PyResult<State> {
    let start = game.encoder.start(Some(&state.first_position())).map_err(wrong)?;
    let play = |node: Arc<dyn Node>, name: &String| {
        node.actions_of(name)?.into_iter().try_fold(node, |node, action| node.act(action.into()))
    };
    Ok(State(state.moves().iter().try_fold(start, play).expect("these moves have been played")))
}

impl ShardCollector {
    fn parts(&mut self) -> PyResult<(&mut guti_study::ShardCollector, &guti_study::Study)> {
        Ok((
            self.collector.as_mut().ok_or_else(|| wrong("this study is finished."))?,
            self.study.get().local.study(),
        ))
    }
}

#[pymethods]
impl ShardCollector {
    #[new]
    fn new(py: Python<'_>, study: Py<Study>) -> PyResult<ShardCollector> {
        let local = &study.get().local;
        let collector = wait_for(py, |watch| {
            Ok(guti_study::ShardCollector::open(local.study(), &local.options(None), watch))
        })?;
        Ok(ShardCollector { study, collector: Some(collector) })
    }

    /// The first shard and the end of the next parcel that is still wanted, from this shard on.
    fn parcel(&mut self, first: u64) -> PyResult<Option<(u64, u64)>> {
        let (collector, study) = self.parts()?;
        Ok(collector.parcel(study, first).map(|shards| (shards.start, shards.end)))
    }

    fn receive(&mut self, py: Python<'_>, played: &str) -> PyResult<()> {
        let (collector, study) = self.parts()?;
        wait_for(py, |watch| collector.receive(study, played, watch).map_err(of_studying))
    }

    fn save(&mut self, py: Python<'_>) -> PyResult<()> {
        let (collector, _) = self.parts()?;
        wait_for(py, |watch| {
            collector.save(watch);
            Ok(())
        })
    }

    fn close(&mut self, py: Python<'_>) -> PyResult<(String, String)> {
        let (collector, study) = (
            self.collector.take().ok_or_else(|| wrong("this study is finished."))?,
            self.study.get().local.study(),
        );
        wait_for(py, |_| collector.close(study).map(|report| written(&report)).map_err(of_studying))
    }
}

#[pyfunction]
pub fn share_interval(share: f64, games: u64) -> (f64, f64) {
    guti_study::share_interval(share, games)
}

/// `study` is a report's JSON.
#[pyfunction]
pub fn rank_by_wear(py: Python<'_>, study: &str, name: &str, sheet: &[u8]) -> PyResult<String> {
    let study = serde_json::from_str(study).map_err(wrong)?;
    let ranked = py.detach(|| guti_study::Wear::read(name, sheet)?.rank(&study)).map_err(of_studying)?;
    serde_json::to_string(&ranked).map_err(wrong)
}
