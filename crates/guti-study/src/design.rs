//! What a study plays.

use guti_core::RuleFile;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

const MOST_GAMES: u64 = 10_000_000_000;
/// With it, no count of one game can pass 32 bits.
const MOST_MOVES: u32 = 100_000;

/// What a study plays. The fields mean what the options of `guti study` do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Design {
    /// The readings to compare, or `all`. None means `evidence`.
    pub readings: Vec<String>,
    /// Answers that hold under every reading.
    pub answers: Vec<(String, String)>,
    /// Questions to answer in every combination: `hops`, `hops=single,chain`, `tigers-win=1..12` or `all`.
    pub vary: Vec<String>,
    /// `random`, `1` to `5`, `mcts` or `perfect`, with any budget after a colon: `mcts:2000`. None means `random`.
    pub agents: Vec<String>,
    /// For each agent under each set of answers. `None` is 10,000 for `random`, and 200 for the others.
    pub games: Option<u64>,
    /// Every game's own seed comes from it.
    pub seed: u64,
    /// A game is left unfinished after this many moves.
    pub move_limit: u32,
    /// This many moves at the start of each game are chosen at random.
    pub random_moves: u32,
    /// Where the games begin, if not at the usual start.
    pub position: Option<String>,
    /// Whether the game is in the user's games folder, so that the report's command names it by its id.
    #[serde(default)]
    pub in_games_folder: bool,
    /// The names of agents that the Python package supplies.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own_agents: Vec<String>,
}

impl Default for Design {
    fn default() -> Design {
        Design {
            readings: Vec::new(),
            answers: Vec::new(),
            vary: Vec::new(),
            agents: Vec::new(),
            games: None,
            seed: 0,
            move_limit: 2500,
            random_moves: 4,
            position: None,
            in_games_folder: false,
            own_agents: Vec::new(),
        }
    }
}

impl Design {
    pub(crate) fn check_limits(&self) -> Result<()> {
        if self.games.is_some_and(|games| !(1..=MOST_GAMES).contains(&games)) {
            return Err(Error::design("the number of games must be from 1 to 10,000,000,000."));
        }
        if !(1..=MOST_MOVES).contains(&self.move_limit) {
            return Err(Error::design("the move limit must be from 1 to 100,000."));
        }
        Ok(())
    }

    /// The command that runs this study.
    pub(crate) fn command(&self, file: &RuleFile) -> String {
        let game = if file.is_built_in() || self.in_games_folder {
            file.id().to_owned()
        } else {
            format!("./{}.toml", file.id())
        };
        let mut words = vec!["guti".to_owned(), "study".to_owned(), game];
        let mut add =
            |flag: &str, value: &dyn ToString| words.extend([format!("--{flag}"), value.to_string()]);
        self.readings.iter().for_each(|reading| add("reading", reading));
        self.answers.iter().for_each(|(question, answer)| add("set", &format!("{question}={answer}")));
        self.vary.iter().for_each(|question| add("vary", question));
        self.agents.iter().for_each(|agent| add("agent", agent));
        self.position.iter().for_each(|position| add("position", position));
        self.games.iter().for_each(|games| add("games", games));
        add("seed", &self.seed);
        add("move-limit", &self.move_limit);
        add("random-moves", &self.random_moves);
        // `shlex` would also quote `=` and `,`, which mean nothing inside an argument.
        let is_plain = |word: &str| {
            word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-=,.:/".contains(letter))
        };
        let quoted = |word: &String| match shlex::try_quote(word) {
            Ok(quoted) if !is_plain(word) => quoted.into_owned(),
            _ => word.clone(),
        };
        let own = (!self.own_agents.is_empty())
            .then(|| format!("# and, from Python alone: {}", self.own_agents.join(", ")));
        words.iter().map(quoted).chain(own).collect::<Vec<_>>().join(" ")
    }
}
