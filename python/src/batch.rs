//! Many games, stepped at once.

use std::borrow::Cow;

use guti_core::batch::{self, Finals, Settings, Stepped};
use guti_core::{Random, Side};
use guti_search::Tables;
use guti_solve::Watcher;
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::arrays::{Shape, Sight, rows, slice};
use crate::errors::wrong;
use crate::game::Game;
use crate::state::{State, nodes_of, refusal};
use crate::table::Table;
use crate::waiting::wait_for;

#[pyclass(module = "guti._native")]
pub struct Batch {
    batch: Box<dyn batch::Batch>,
    game: Py<Game>,
    places: Places,
    shape: Shape,
}

/// The number of every game, in order.
struct Places(Vec<usize>);

/// Some games of a batch, or else all. As in a list, -1 is the last.
type Chosen<'py> = Option<PyReadonlyArray1<'py, i64>>;

type Flat<'py, T> = Bound<'py, PyArray1<T>>;

impl Places {
    fn one(&self, game: i64) -> PyResult<usize> {
        let place = usize::try_from(if game < 0 { game + self.0.len() as i64 } else { game }).ok();
        let problem = || format!("there is no game {game}: this batch has 0 to {}.", self.0.len() - 1);
        place.filter(|&place| place < self.0.len()).ok_or_else(|| PyIndexError::new_err(problem()))
    }

    fn any(&self, games: Chosen<'_>) -> PyResult<Cow<'_, [usize]>> {
        games.map_or(Ok(Cow::Borrowed(&self.0)), |games| {
            games.as_slice()?.iter().map(|&game| self.one(game)).collect()
        })
    }

    /// For games that are to be changed.
    fn distinct(&self, games: Chosen<'_>) -> PyResult<Cow<'_, [usize]>> {
        let games = self.any(games)?;
        if matches!(games, Cow::Owned(_)) && !games.is_sorted_by(|one, next| one < next) {
            let mut sorted = games.to_vec();
            sorted.sort_unstable();
            if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(wrong(format!("game {} is named twice. Name each game once.", pair[0])));
            }
        }
        Ok(games)
    }
}

fn require_one_each(given: usize, what: &str, games: usize) -> PyResult<()> {
    if given == games {
        Ok(())
    } else {
        Err(wrong(format!("there are {given} {what} for {games} games. Give one for each.")))
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        py: Python<'_>,
        game: Py<Game>,
        start: &State,
        games: usize,
        move_limit: u32,
        auto_reset: bool,
        repetition: bool,
    ) -> Batch {
        let batch = py.detach(|| start.0.batch(Settings { games, move_limit, auto_reset, repetition }));
        Batch { batch, shape: game.get().shape(repetition), game, places: Places((0..games).collect()) }
    }

    fn reset(&mut self, py: Python<'_>, games: Chosen<'_>) -> PyResult<()> {
        let games = self.places.distinct(games)?;
        py.detach(|| self.batch.reset(&games));
        Ok(())
    }

    /// Gives the last observations, masks and movers of the games that have ended, one after another.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        games: Chosen<'_>,
        actions: Option<PyReadonlyArray1<'_, i64>>,
        mut rewards: PyReadwriteArray1<'_, f32>,
        mut terminated: PyReadwriteArray1<'_, bool>,
        mut truncated: PyReadwriteArray1<'_, bool>,
    ) -> PyResult<(Flat<'py, f32>, Flat<'py, bool>, Flat<'py, i8>)> {
        // A copy, since another thread could change the caller's array between checking an action and playing it.
        let (actions, mut finals) =
            (actions.map(|actions| actions.as_slice().map(<[i64]>::to_vec)).transpose()?, Finals::default());
        let games = if actions.is_some() { self.places.distinct(games) } else { self.places.any(games) }?;
        require_one_each(actions.as_ref().map_or(games.len(), Vec::len), "actions", games.len())?;
        let stepped = Stepped {
            rewards: slice(&mut rewards, games.len())?,
            terminated: slice(&mut terminated, games.len())?,
            truncated: slice(&mut truncated, games.len())?,
            finals: &mut finals,
        };
        if let Err(index) = py.detach(|| self.batch.step(&games, actions.as_deref(), stepped)) {
            let node = self.batch.node(games[index], false).expect("every place has a game");
            return Err(refusal(
                &*node,
                actions.unwrap_or_default()[index],
                &format!(" in game {}", games[index]),
            ));
        }
        Ok((
            PyArray1::from_vec(py, finals.observations),
            PyArray1::from_vec(py, finals.masks),
            PyArray1::from_vec(py, finals.to_move),
        ))
    }

    fn observe(
        &self,
        py: Python<'_>,
        games: Chosen<'_>,
        side: Option<usize>,
        mut sight: Sight<'_>,
    ) -> PyResult<()> {
        let games = self.places.any(games)?;
        let rows = rows(&mut sight, games.len(), self.shape)?;
        py.detach(|| self.batch.observe(&games, side.map(|side| Side::BOTH[side % 2]), rows));
        Ok(())
    }

    fn draw(
        &self,
        py: Python<'_>,
        games: Chosen<'_>,
        seed: u64,
        stream: u64,
        mut actions: PyReadwriteArray1<'_, i64>,
    ) -> PyResult<()> {
        let games = self.places.any(games)?;
        let actions = slice(&mut actions, games.len())?;
        py.detach(|| self.batch.draw(&games, &mut Random::new(seed, stream), actions));
        Ok(())
    }

    fn values(&self, py: Python<'_>, table: &Table, mut values: PyReadwriteArray1<'_, f32>) -> PyResult<()> {
        table.require_made_for(&self.game.get().game)?;
        let rows = slice(&mut values, self.places.0.len() * self.shape.actions)?
            .chunks_exact_mut(self.shape.actions);
        wait_for(py, |watch| {
            for (game, row) in rows.enumerate().take_while(|_| !watch.must_stop()) {
                self.batch.values(game, &|key| table.table.winner(key), row);
            }
            table.require_sound()
        })
    }

    /// The games being played, or else the last to have ended in those places.
    fn states(&self, py: Python<'_>, games: Chosen<'_>, finished: bool) -> PyResult<Vec<Option<State>>> {
        let games = self.places.any(games)?;
        Ok(py.detach(|| games.iter().map(|&game| self.batch.node(game, finished).map(State)).collect()))
    }

    fn moves_counted(&self) -> Vec<u32> {
        self.places.0.iter().map(|&game| self.batch.moves_counted(game)).collect()
    }

    /// Without `counted`, the states become the last to have ended in those places.
    fn set(
        &mut self,
        py: Python<'_>,
        games: Chosen<'_>,
        states: Vec<Py<State>>,
        counted: Option<Vec<u32>>,
    ) -> PyResult<()> {
        let (games, nodes) = (self.places.distinct(games)?, nodes_of(self.game.get(), &states)?);
        require_one_each(nodes.len(), "states", games.len())?;
        let counted = |index: usize| counted.as_ref()?.get(index).copied();
        py.detach(|| {
            games
                .iter()
                .zip(nodes)
                .enumerate()
                .for_each(|(index, (&game, node))| self.batch.set(game, &*node, counted(index)))
        });
        Ok(())
    }

    fn copy(&mut self, py: Python<'_>, sources: Chosen<'_>, targets: Chosen<'_>) -> PyResult<()> {
        let (sources, targets) = (self.places.any(sources)?, self.places.distinct(targets)?);
        require_one_each(sources.len(), "sources", targets.len())?;
        py.detach(|| self.batch.copy(&sources, &targets));
        Ok(())
    }
}
