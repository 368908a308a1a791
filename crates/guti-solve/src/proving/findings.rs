//! What a proof has shown so far.

use guti_core::{Game, Side};
use guti_search::{Lead, Leads, MoveLead};
use serde_json::{Value, json};

use super::costs::{Costs, NEVER};
use super::tree::Tree;

/// What is proven of a position and of the lines from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    /// Whether it began at the game's start.
    pub is_start: bool,
    /// The position itself.
    pub root: ProvenLine,
    /// The most counters on a board of the table of win, draw and loss, if one was used in this run.
    pub table_counters: Option<u32>,
    /// The positions that the check walked, once it has passed.
    pub walked: Option<u64>,
    pub(super) mover: Side,
}

/// What is proven after some moves.
#[derive(Clone, Debug, PartialEq)]
pub struct ProvenLine {
    /// The last of them.
    pub name: String,
    /// The positions that were searched here and below.
    pub nodes: u64,
    /// The moves that follow, for two moves from the root.
    pub moves: Vec<ProvenLine>,
    costs: Costs,
}

impl ProvenLine {
    pub(super) fn of(tree: &Tree, place: usize, depth: u32) -> ProvenLine {
        let branch = &tree.0[place];
        let moves =
            branch.children.clone().filter(|_| depth > 0).map(|child| ProvenLine::of(tree, child, depth - 1));
        ProvenLine {
            name: branch.name.clone(),
            nodes: branch.nodes,
            moves: moves.collect(),
            costs: branch.costs,
        }
    }

    /// The result, if it is proven. The inner `None` is a draw.
    pub fn winner(&self) -> Option<Option<Side>> {
        self.costs.winner().map(Some).or((self.costs.0 == [NEVER; 2]).then_some(None))
    }

    /// The side that is proven not to win, where the result is still open.
    pub fn cannot_win(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.costs.0[side.index()] == NEVER && self.winner().is_none())
    }

    /// Whether more search could prove more.
    pub fn is_open(&self) -> bool {
        !self.costs.is_settled()
    }

    /// Such as "a win for player 2", or "not proven".
    pub fn in_words(&self, game: &Game) -> String {
        match (self.winner(), self.cannot_win()) {
            (Some(Some(winner)), _) => format!("a win for {}", game.side_name(winner)),
            (Some(None), _) => "a draw".to_owned(),
            (None, Some(side)) => format!("a draw at best for {}", game.side_name(side)),
            (None, None) => "not proven".to_owned(),
        }
    }

    fn lead(&self, mover: Side) -> Lead {
        let [own, other] = self.costs.seen_by(mover).0;
        let bound = |own: f32, other: f32| {
            if own == 0.0 {
                1
            } else if other == NEVER {
                0
            } else {
                -Lead::OUTRIGHT
            }
        };
        Lead { least: bound(own, other), most: -bound(other, own) }
    }

    fn json(&self, game: &Game) -> Value {
        let named = |line: &ProvenLine| {
            let mut json = json!({ "move": line.name });
            json.as_object_mut()
                .into_iter()
                .zip(line.json(game).as_object_mut())
                .for_each(|(all, rest)| all.append(rest));
            json
        };
        json!({
            "winner": self.winner().map(|winner| game.winner_id(winner)),
            "cannot_win": self.cannot_win().map(|side| game.side_id(side)),
            "nodes": self.nodes,
            "moves": self.moves.iter().map(named).collect::<Value>(),
        })
    }
}

impl Findings {
    /// As `guti prove --json` prints it.
    pub fn json(&self, game: &Game) -> Value {
        let mut json = self.root.json(game);
        json["open"] = self.root.is_open().into();
        json["table_counters"] = self.table_counters.into();
        json["walked"] = self.walked.into();
        json["fingerprint"] = game.rules().fingerprint().into();
        json
    }

    pub(crate) fn leads(&self) -> Leads {
        let lead = self.root.lead(self.mover);
        let each = |line: &ProvenLine| {
            let own = line.lead(self.mover);
            MoveLead {
                name: line.name.clone(),
                lead: Lead { most: own.most.min(lead.most), ..own },
                guess: 0,
            }
        };
        let moves = self.root.moves.iter().map(each).collect();
        let mut leads = Leads { mover: self.mover.index(), has_margins: false, lead, moves, nodes: 0 };
        leads.sort();
        leads
    }
}
