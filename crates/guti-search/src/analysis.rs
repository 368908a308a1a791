//! The value of every move in a position.

use std::cmp::Reverse;

use guti_core::{Random, Side, State};

use crate::exact::{Known, LookUp};
use crate::leads::{Leads, MoveLead};
use crate::network::Network;
use crate::root::{Plan, Root, Scored};
use crate::search::DEEPEST;
use crate::tables::{Wanted, suiting};
use crate::{Equipment, Proof, Tables};

/// Where tables have every move, a search only times the quick wins and orders equal moves.
const NODES_BESIDE_TABLES: u64 = 30_000;
const NODES_ALONG_A_LINE: u64 = 3_000;
/// The moves of a line that tables give, and of one for which a solve's search must prove each.
const LINE_LENGTHS: [usize; 2] = [10, 5];

/// How far an analysis may go. It also ends once everything is proven.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    nodes: u64,
    seed: u64,
    wanted: Wanted,
    tables: Option<&'a dyn Tables>,
    network: Option<&'a Network>,
    is_by_formula: bool,
    equipment: Equipment<'a>,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Limits<'a> {
    /// Look at about this many positions.
    pub fn nodes(nodes: u64) -> Self {
        Limits {
            nodes,
            seed: 0,
            wanted: Wanted::EveryMove,
            tables: None,
            network: None,
            is_by_formula: false,
            equipment: Equipment::default(),
            stop: &|| false,
        }
    }

    /// Also stop when this returns true. It is asked about every thousand positions.
    pub fn until(self, stop: &'a dyn Fn() -> bool) -> Self {
        Limits { stop, ..self }
    }

    /// The seed that orders equally good moves.
    pub fn seed(self, seed: u64) -> Self {
        Limits { seed, ..self }
    }

    /// Where a solve's search is used, prove no more than the best move.
    #[doc(hidden)]
    pub fn best_move_only(self) -> Self {
        Limits { wanted: Wanted::BestMove, ..self }
    }

    /// Use these weights in place of the built-in ones, if there are any and they suit the game.
    #[doc(hidden)]
    pub fn network(self, network: Option<&'a Network>) -> Self {
        Limits { network, ..self }
    }

    /// Use no weights, so that the result does not change when they are trained anew.
    #[doc(hidden)]
    pub fn by_formula(self) -> Self {
        Limits { is_by_formula: true, ..self }
    }

    /// Lend the search a table or threads.
    #[doc(hidden)]
    pub fn equipment(self, equipment: Equipment<'a>) -> Self {
        Limits { equipment, ..self }
    }

    /// Use these tables, if there are any and they were made for the game's rules.
    pub fn tables(self, tables: Option<&'a dyn Tables>) -> Self {
        Limits { tables, ..self }
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// Every legal move, best first. Empty if the game is over.
    pub moves: Vec<MoveValue>,
    /// The best move, and the best play after it as far as the search knows it.
    pub line: Vec<String>,
    /// The result with best play, if it is certain.
    pub proof: Option<Proof>,
    /// Whether a table, or the search that a solve saved with it, gave the result of every move.
    pub from_tables: bool,
    /// Every move was searched this many moves ahead, or to its end. It is 0 for a solve's search, which has no depth.
    pub depth: u32,
    /// Positions looked at.
    pub nodes: u64,
}

/// How good one move is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move in notation.
    pub name: String,
    /// The result of playing it, with best play after, if that is certain.
    pub proof: Option<Proof>,
    /// Otherwise a guess for the side that moves, where a capture is worth about 100.
    pub guess: Option<i32>,
    /// For a draw in a table, how many of the opponent's replies lose.
    pub traps: Option<u32>,
}

/// Values every move of the current position, from tables where it can and otherwise by search.
pub fn analyse(state: &State, limits: Limits<'_>) -> Analysis {
    if let Some(outcome) = state.outcome() {
        let proof = Proof { within: outcome.winner.map(|_| 0), ..Proof::of(outcome.winner) };
        return Analysis {
            moves: Vec::new(),
            line: Vec::new(),
            proof: Some(proof),
            from_tables: false,
            depth: 0,
            nodes: 0,
        };
    }
    let (mover, tables) = (state.to_move(), suiting(limits.tables, state.game()));
    let mut known = tables.map(|tables| state.run(LookUp(tables))).unwrap_or_default();
    let from_tables =
        tables.is_some() && known.values().all(|known| known.as_ref().is_some_and(|known| known.is_sure));
    let prove = |tables: &dyn Tables| tables.prove(state, limits.wanted, limits.nodes, limits.stop);
    if let Some(leads) = tables.filter(|_| !from_tables).and_then(prove) {
        return from_leads(&leads.ranked(limits.seed));
    }
    let findings = state.run(Root {
        nodes: if from_tables { limits.nodes.min(NODES_BESIDE_TABLES) } else { limits.nodes },
        plan: Plan { depth: DEEPEST, spare_nodes: 0, noise: 0, score_all: true },
        reduces: false,
        network: Network::for_game(state.game(), limits.network).filter(|_| !limits.is_by_formula),
        equipment: limits.equipment,
        random: Random::new(limits.seed, 0),
        tables: tables.filter(|_| !from_tables),
        stop: limits.stop,
    });
    let value = |scored: Scored<String>| {
        let known = known.remove(&scored.chosen).flatten();
        let value = move_value(&scored, known.as_ref(), mover, tables.is_some_and(Tables::has_margins));
        (rank(&value, known.as_ref(), mover), value)
    };
    // The sort is stable, so the search's order stands among equals.
    let mut ranked: Vec<_> = findings.moves.into_iter().map(value).collect();
    ranked.sort_by_key(|&(rank, _)| Reverse(rank));
    let moves: Vec<MoveValue> = ranked.into_iter().map(|(_, value)| value).collect();
    // One winning move proves a win. Any other result needs every move to be proven.
    let all_proven = moves.iter().all(|value| value.proof.is_some());
    let proof =
        moves.first().and_then(|best| best.proof).filter(|proof| all_proven || proof.winner == Some(mover));
    // A move that the tables lack might win by more, or lose by less.
    let proof = proof.map(|proof| Proof { margin: proof.margin.filter(|_| from_tables), ..proof });
    // A search that the tables overrule, or that was not shown them, may not know what follows.
    let is_searched = !from_tables && findings.line.first() == moves.first().map(|best| &best.name);
    let line = if is_searched { findings.line } else { first_of(&moves) };
    Analysis { moves, line, proof, from_tables, depth: findings.depth.into(), nodes: findings.nodes }
}

fn first_of(moves: &[MoveValue]) -> Vec<String> {
    moves.iter().take(1).map(|best| best.name.clone()).collect()
}

impl Analysis {
    /// Carries on a line that tables or a solve have left at one move, for as long as they give each move.
    #[doc(hidden)]
    pub fn follow_tables(&mut self, state: &State, limits: Limits<'_>) {
        let (mut state, mut is_known) = (state.clone(), self.from_tables && self.line.len() == 1);
        let limits = Limits {
            nodes: NODES_ALONG_A_LINE,
            wanted: Wanted::BestMove,
            equipment: Equipment::default(),
            ..limits
        };
        while is_known
            && self.line.len() < LINE_LENGTHS[usize::from(self.depth == 0)]
            && self.line.last().is_some_and(|last| state.play(last).is_ok())
        {
            let next = analyse(&state, limits);
            is_known = next.proof.is_some() && !next.line.is_empty();
            self.line.extend(next.line.into_iter().take(is_known.into()));
        }
    }
}

fn from_leads(leads: &Leads) -> Analysis {
    let value = |each: &MoveLead| {
        let proof = leads.proof(each.lead);
        MoveValue {
            name: each.name.clone(),
            proof,
            guess: proof.is_none().then_some(each.likely()),
            traps: None,
        }
    };
    let moves: Vec<MoveValue> = leads.moves.iter().map(value).collect();
    // A search that was cut short may have the result, but not yet a move that keeps it.
    let is_kept = leads.moves.first().is_some_and(|best| best.lead.result() == leads.lead.result());
    let (proof, from_tables) = (leads.proof(leads.lead), moves.iter().all(|value| value.proof.is_some()));
    Analysis {
        line: first_of(&moves),
        moves,
        proof: proof.filter(|_| is_kept),
        from_tables,
        depth: 0,
        nodes: leads.nodes,
    }
}

fn move_value(scored: &Scored<String>, known: Option<&Known>, mover: Side, has_margins: bool) -> MoveValue {
    let (within, sure) = (scored.distance(), known.filter(|known| known.is_sure));
    let proof = match sure {
        Some(known) => Some(Proof { within, ..Proof::from_value(known.value, has_margins) }),
        None if scored.is_forced() => {
            Some(Proof { within, ..Proof::of(Some(if scored.score > 0 { mover } else { !mover })) })
        }
        None => scored.solved.then_some(Proof::of(None)),
    };
    MoveValue {
        name: scored.chosen.clone(),
        proof,
        guess: proof.is_none().then_some(scored.score),
        traps: sure.filter(|known| known.value.winner.is_none()).map(|known| known.traps),
    }
}

/// Greater is better. A result that repetition may yet spoil lies between a sure one and a draw.
fn rank(value: &MoveValue, known: Option<&Known>, mover: Side) -> (i8, (i64, i64)) {
    let sign = |winner: Option<Side>| winner.map_or(0, |winner| if winner == mover { 1 } else { -1 });
    let known = known.filter(|known| known.is_sure || value.proof.is_none());
    match (value.proof.and_then(|proof| proof.winner), known.filter(|known| known.value.winner.is_some())) {
        (_, Some(known)) => {
            (sign(known.value.winner) * (1 + i8::from(known.is_sure)), known.value.merit(mover))
        }
        (winner @ Some(_), None) => (2 * sign(winner), (i64::MIN, 0)),
        (None, None) => (0, (value.guess.unwrap_or(0).into(), value.traps.unwrap_or(0).into())),
    }
}
