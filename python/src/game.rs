//! A game under one set of answers.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use guti_core::batch::{Encoder, Feature, Node};
use guti_core::solver_view::SolverView;
use guti_core::{ErrorKind, RuleFile, Side};
use guti_library::records::Pick;
use guti_library::{Library, Source};
use guti_local::Machine;
use guti_records::Choice;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::arrays::Shape;
use crate::errors::wrong;
use crate::state::State;
use crate::waiting::warn;

pub type Answers = Vec<(String, String)>;

#[pyclass(frozen, module = "guti._native")]
pub struct Game {
    pub game: guti_core::Game,
    pub encoder: Box<dyn Encoder>,
    pub start: Arc<dyn Node>,
}

impl Game {
    pub fn new(game: guti_core::Game) -> Game {
        let encoder = game.encoder();
        Game { start: encoder.start(None).expect("every game has its usual start"), encoder, game }
    }

    pub fn shape(&self, repetition: bool) -> Shape {
        Shape {
            features: self.encoder.features(repetition).len(),
            actions: self.encoder.actions(Side::One).len(),
        }
    }
}

/// The headings of the built-in games and the user's own.
#[pyfunction]
pub fn list_games(py: Python<'_>) -> PyResult<String> {
    let own = Machine::find().library().map(Library::own_games).unwrap_or_default();
    let mut files = Vec::new();
    for file in own {
        match file {
            Ok(file) => files.push(file),
            Err(fault) => warn(py, fault)?,
        }
    }
    let built_in = guti_api::index::built_in_beside(&files).map(|game| json!(game.heading));
    let games: Vec<Value> = built_in.chain(files.iter().map(guti_api::game_json)).collect();
    Ok(Value::from(games).to_string())
}

/// A path that cannot be read is an `OSError` of the fitting kind.
fn unopened(game: &Path, error: &guti_core::Error) -> PyErr {
    let is_path =
        error.kind() == ErrorKind::File && (game.extension().is_some() || game.components().count() > 1);
    match game.metadata() {
        Err(cause) if is_path => io::Error::new(cause.kind(), error.to_string()).into(),
        Ok(found) if is_path && found.is_dir() => {
            io::Error::new(io::ErrorKind::IsADirectory, error.to_string()).into()
        }
        _ => wrong(error),
    }
}

/// A built-in game if there is no text.
pub fn rule_file(id: &str, text: Option<&str>) -> PyResult<RuleFile> {
    let parse = |text: &str| RuleFile::parse(&format!("{id}.toml"), text.as_bytes());
    text.map_or_else(|| RuleFile::built_in(id), parse).map_err(wrong)
}

fn compile(file: &RuleFile, reading: Option<&str>, answers: &Answers) -> PyResult<Game> {
    let answers: Vec<(&str, &str)> =
        answers.iter().map(|(question, answer)| (&**question, &**answer)).collect();
    Ok(Game::new(guti_core::Game::new(file.resolve(reading, &answers).map_err(wrong)?)))
}

#[pymethods]
impl Game {
    /// Also gives the answers that were asked for, which a saved game adds to, and a saved game's position.
    #[staticmethod]
    fn open(
        py: Python<'_>,
        game: PathBuf,
        reading: Option<&str>,
        answers: Answers,
    ) -> PyResult<(Game, Answers, Option<String>)> {
        let machine = Machine::find();
        let library = machine.library();
        if let Some(clash) = library.and_then(|library| library.clash(&game.to_string_lossy())) {
            warn(py, clash)?;
        }
        let choice = Choice { game: None, reading: reading.map(str::to_owned), answers: answers.clone() };
        let pick =
            Pick { choice, how_to_name: "Use `guti.records.load(file, game=...)`.", ..Pick::default() };
        py.detach(|| {
            match Source::open_picking(&game, library, pick).map_err(|error| unopened(&game, &error))? {
                Source::Rules(file) => Ok((compile(&file, reading, &answers)?, answers, None)),
                Source::Saved(..) if reading.is_some() || !answers.is_empty() => {
                    Err(wrong("a saved game has its own answers. Leave out the reading and the answers."))
                }
                Source::Saved(record, _) | Source::Recorded(record, _) => {
                    let game = record.state.game();
                    Ok((
                        Game::new(game.clone()),
                        game.rules().answers().to_vec(),
                        Some(record.state.position()),
                    ))
                }
            }
        })
    }

    #[staticmethod]
    fn rebuild(py: Python<'_>, id: &str, text: Option<&str>, answers: Answers) -> PyResult<Game> {
        py.detach(|| compile(&rule_file(id, text)?, None, &answers))
    }

    /// The text of its rule file, unless it is built in.
    fn own_text(&self) -> Option<&str> {
        let file = self.game.rules().file();
        (!file.is_built_in()).then(|| file.text())
    }

    fn rules(&self) -> String {
        guti_api::rules_json(self.game.rules()).to_string()
    }

    /// Each side's id and name.
    fn sides(&self) -> [(&'static str, String); 2] {
        Side::BOTH.map(|side| (self.game.side_id(side), self.game.side_name(side)))
    }

    fn start(&self, position: Option<&str>) -> PyResult<State> {
        position
            .map_or_else(|| Ok(self.start.clone()), |_| self.encoder.start(position))
            .map(State)
            .map_err(wrong)
    }

    fn actions(&self) -> [Vec<String>; 2] {
        Side::BOTH.map(|side| self.encoder.actions(side).to_vec())
    }

    fn features(&self, repetition: bool) -> Vec<Feature> {
        self.encoder.features(repetition).to_vec()
    }

    /// Of an observation, and of a mask.
    fn widths(&self, repetition: bool) -> (usize, usize) {
        let Shape { features, actions } = self.shape(repetition);
        (features, actions)
    }

    fn sites(&self) -> Vec<String> {
        self.encoder.sites()
    }

    fn adjacency(&self) -> Vec<bool> {
        self.encoder.adjacency()
    }

    /// For each symmetry but the one that moves nothing: where it takes each feature, each action and each site.
    fn symmetries(&self) -> Vec<[Vec<usize>; 3]> {
        let Ok(SolverView::Hunt(view)) = self.game.solver_view() else { return Vec::new() };
        let permuted = |sites: &Vec<u8>| {
            let [features, actions] = self.encoder.permutations(sites)?;
            Some([features, actions, sites.iter().map(|&site| site.into()).collect()])
        };
        guti_solve::symmetries(&view).iter().skip(1).filter_map(permuted).collect()
    }
}
