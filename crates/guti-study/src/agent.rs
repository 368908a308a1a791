//! The players of a study's games.

use std::fmt;

use guti_core::words::quoted;
use guti_core::{Random, State};
use guti_search::{Level, Mcts, Opponent, Tables};

use crate::error::{Error, Result};
use crate::{Design, Stop};

const MOST_AGENTS: usize = 16;
const MOST_NODES: u64 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Random,
    Mcts,
    Level(Level),
    /// The index and name of one that the caller supplies.
    Own(usize, &'static str),
}

/// A player: random, MCTS, a level or the caller's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Agent {
    kind: Kind,
    /// The positions that it looks at for a move.
    pub nodes: u64,
}

impl Kind {
    fn usual_nodes(self) -> u64 {
        match self {
            Kind::Random | Kind::Own(..) => 0,
            Kind::Mcts => Mcts::NODES,
            Kind::Level(level) => level.nodes(),
        }
    }
}

impl Agent {
    pub(crate) const RANDOM: Agent = Agent { kind: Kind::Random, nodes: 0 };

    /// Reads `random`, `3`, `mcts:2000` or `perfect`.
    pub fn parse(text: &str) -> Result<Agent> {
        let lower = text.to_lowercase();
        let (name, nodes) =
            lower.split_once(':').map_or((&*lower, None), |(name, nodes)| (name, Some(nodes)));
        let kind = match name.trim() {
            "random" => Some(Kind::Random),
            "mcts" => Some(Kind::Mcts),
            name => name.trim_start_matches("level").trim_start_matches('-').parse().ok().map(Kind::Level),
        };
        let Some(kind) = kind else {
            let choice = "The agents are random, the levels 1 to 5, mcts and perfect.";
            return Err(Error::design(format!("there is no agent {}. {choice}", quoted(text))));
        };
        match nodes.map(|nodes| nodes.trim().parse()) {
            None => Ok(Agent { kind, nodes: kind.usual_nodes() }),
            Some(Ok(nodes @ 1..=MOST_NODES)) if kind != Kind::Random => Ok(Agent { kind, nodes }),
            Some(_) => Err(Error::design(format!(
                "{} has no such budget. Any agent but random takes 1 to 1,000,000,000 positions, as in mcts:2000.",
                quoted(text)
            ))),
        }
    }

    /// The design's agents, the weakest first. MCTS is taken to lie between levels 2 and 3, and the caller's own above 5.
    pub(crate) fn list(design: &Design) -> Result<Vec<Agent>> {
        let names = design.agents.iter().flat_map(|names| names.split(','));
        let mut agents = names.map(Agent::parse).collect::<Result<Vec<_>>>()?;
        // The few bytes of a name are never freed, so that an agent can be copied.
        let own =
            |(index, name): (usize, &String)| Agent { kind: Kind::Own(index, name.clone().leak()), nodes: 0 };
        agents.extend(design.own_agents.iter().enumerate().map(own));
        agents.extend(agents.is_empty().then_some(Agent::RANDOM));
        agents.sort_by_key(|agent| match agent.kind {
            Kind::Random => (None, false, 0),
            Kind::Mcts => (Level::new(2), true, agent.nodes),
            Kind::Own(..) => (Level::new(5), true, 0),
            Kind::Level(level) => (Some(level), false, agent.nodes),
        });
        agents.dedup();
        if agents.len() > MOST_AGENTS {
            return Err(Error::design(format!("a study may have {MOST_AGENTS} agents at most.")));
        }
        Ok(agents)
    }

    /// Its move, or `None` if the game is over.
    pub fn choose(
        self,
        state: &State,
        seed: u64,
        tables: Option<&dyn Tables>,
        stop: Stop<'_>,
    ) -> Option<String> {
        match self.kind {
            Kind::Level(level) => Opponent::new(level, seed)
                .with_nodes(self.nodes)
                .with_tables(tables)
                .choose_until(state, stop),
            Kind::Mcts => Mcts::new(seed).with_nodes(self.nodes).choose_until(state, stop),
            Kind::Own(..) => None,
            Kind::Random => {
                let legal = state.legal_moves();
                legal.get(Random::new(seed, 0).below(legal.len() as u32) as usize).cloned()
            }
        }
    }

    pub(crate) fn own_index(self) -> Option<usize> {
        if let Kind::Own(index, _) = self.kind { Some(index) } else { None }
    }

    /// Whether it plays from a table.
    pub fn is_perfect(self) -> bool {
        self.kind == Kind::Level(Level::PERFECT)
    }

    /// "random play", "level 3", "MCTS on 2,000 positions".
    pub fn in_words(self) -> String {
        let name = match self.kind {
            Kind::Random => "random play".to_owned(),
            Kind::Own(_, name) => format!("the agent {name}"),
            Kind::Mcts => "MCTS".to_owned(),
            Kind::Level(Level::PERFECT) => "perfect play".to_owned(),
            Kind::Level(level) => format!("level {level}"),
        };
        let is_usual = self.nodes == self.kind.usual_nodes();
        if is_usual { name } else { format!("{name} on {} positions", crate::words::grouped(self.nodes)) }
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Random => formatter.write_str("random"),
            Kind::Own(_, name) => formatter.write_str(name),
            Kind::Mcts => formatter.write_str("mcts"),
            Kind::Level(level) => write!(formatter, "{level}"),
        }?;
        if self.nodes == self.kind.usual_nodes() { Ok(()) } else { write!(formatter, ":{}", self.nodes) }
    }
}
