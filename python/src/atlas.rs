//! Games side by side.

use guti_atlas::Atlas;
use guti_atlas::compare::compare;
use guti_core::RuleFile;
use guti_local::Machine;
use pyo3::prelude::*;
use serde_json::json;

use crate::game::Game;

/// The sound games in the user's folder.
pub fn own_games() -> Vec<RuleFile> {
    Machine::find().library().into_iter().flat_map(|library| library.own_games()).flatten().collect()
}

fn atlas() -> Atlas {
    Atlas::new(&own_games())
}

#[pyfunction]
pub fn compare_games(one: &Game, other: &Game) -> String {
    json!(compare([one.game.rules(), other.game.rules()])).to_string()
}

#[pyfunction]
pub fn relatives(py: Python<'_>, game: &Game, most: usize) -> String {
    py.detach(|| json!(atlas().relatives(game.game.rules(), most)).to_string())
}

#[pyfunction]
pub fn links(py: Python<'_>, game: &Game) -> String {
    py.detach(|| json!(atlas().links(game.game.rules())).to_string())
}

#[pyfunction]
pub fn advice(py: Python<'_>, game: &Game) -> String {
    py.detach(|| json!(atlas().advice(game.game.rules())).to_string())
}

#[pyfunction]
pub fn advice_score(py: Python<'_>) -> String {
    py.detach(|| json!(atlas().score()).to_string())
}

/// As JSON, SVG and CSV.
#[pyfunction]
pub fn tree(py: Python<'_>) -> (String, String, String) {
    let tree = py.detach(|| atlas().tree());
    (json!(tree).to_string(), tree.svg(), tree.csv())
}
