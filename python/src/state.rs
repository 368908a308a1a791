//! States that never change, and their observations.

use std::sync::Arc;

use guti_core::batch::Node;
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::arrays::{Sight, rows, slice};
use crate::errors::wrong;
use crate::game::Game;

#[pyclass(frozen, module = "guti._native")]
pub struct State(pub Arc<dyn Node>);

/// The games of these states, which must be played by the game's rules.
pub fn nodes_of(game: &Game, states: &[Py<State>]) -> PyResult<Vec<Arc<dyn Node>>> {
    let fingerprint = game.start.fingerprint();
    match states.iter().position(|state| state.get().0.fingerprint() != fingerprint) {
        Some(index) => Err(wrong(format!(
            "state {index} is played by other rules. Give states of one game, under the same answers."
        ))),
        None => Ok(states.iter().map(|state| state.get().0.clone()).collect()),
    }
}

/// Why an action is illegal, in the words of the rule that it breaks. `place` says in which game.
pub fn refusal(node: &dyn Node, action: i64, place: &str) -> PyErr {
    let (encoder, mut state) = (node.game().encoder(), node.state());
    let names = encoder.actions(node.to_move());
    let Some(name) = usize::try_from(action).ok().and_then(|action| names.get(action)) else {
        let comma = if place.is_empty() { "" } else { "," };
        return wrong(format!(
            "there is no action {action}{comma}{place}. The actions are 0 to {}.",
            names.len() - 1
        ));
    };
    let why = match state.play(name) {
        _ if !node.hops().is_empty() => "a chain of hops has begun. Hop on, or stop.".to_owned(),
        Err(_) if name == "stop" => "no chain of hops has begun.".to_owned(),
        Err(error) => error.to_string(),
        Ok(()) => "the action mask does not have it.".to_owned(),
    };
    wrong(format!("action {action} ({name}) is illegal{place}: {why}"))
}

/// `values` is NaN for each game that goes on.
#[pyfunction]
pub fn encode(
    py: Python<'_>,
    game: &Game,
    states: Vec<Py<State>>,
    repetition: bool,
    mut sight: Sight<'_>,
    mut values: PyReadwriteArray1<'_, f32>,
) -> PyResult<()> {
    let (nodes, shape) = (nodes_of(game, &states)?, game.shape(repetition));
    let (mut rows, values) = (rows(&mut sight, nodes.len(), shape)?, slice(&mut values, nodes.len())?);
    py.detach(|| {
        for (index, (node, value)) in nodes.iter().zip(values).enumerate() {
            *value = node.observe(repetition, shape.row(&mut rows, index)).unwrap_or(f32::NAN);
        }
    });
    Ok(())
}

#[pymethods]
impl State {
    fn position(&self) -> String {
        self.0.position()
    }

    fn first_position(&self) -> String {
        self.0.first_position()
    }

    fn to_move(&self) -> &'static str {
        self.0.game().side_id(self.0.to_move())
    }

    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    fn legal_actions(&self) -> Vec<u16> {
        self.0.legal_actions()
    }

    /// The winner and the reason.
    fn result(&self) -> Option<(&'static str, &'static str)> {
        self.0.outcome().map(|outcome| (self.0.game().winner_id(outcome.winner), outcome.reason.id()))
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    fn move_count(&self) -> usize {
        self.0.moves().len()
    }

    fn actions(&self) -> Vec<u16> {
        self.0.actions()
    }

    fn hops(&self) -> Vec<String> {
        self.0.hops()
    }

    fn before_chain(&self) -> State {
        State(self.0.clone().before_chain())
    }

    fn play(&self, text: &str) -> PyResult<State> {
        self.0.clone().play(text).map(State).map_err(wrong)
    }

    fn act(&self, action: i64) -> PyResult<State> {
        let next = usize::try_from(action).ok().and_then(|action| self.0.clone().act(action));
        next.map(State).ok_or_else(|| refusal(&*self.0, action, ""))
    }

    fn previous(&self) -> Option<State> {
        self.0.clone().previous().map(State)
    }

    fn explain(&self) -> Vec<String> {
        let state = self.0.state();
        [state.explain_last_move(), state.explain_end()]
            .concat()
            .into_iter()
            .map(|remark| remark.text)
            .collect()
    }

    fn board(&self) -> String {
        guti_api::board_json(&self.0.state()).to_string()
    }

    fn drawing(&self) -> String {
        anstream::adapter::strip_str(&guti_draw::board(&self.0.state())).to_string()
    }

    fn digest(&self) -> u64 {
        self.0.digest()
    }

    fn is_same(&self, other: &State) -> bool {
        self.0.is_same(&*other.0)
    }
}
