//! The search that follows a sowing game's table: which kind it is, what it may spend, and what it finds.

use guti_core::State;
use guti_core::solver_view::SowingView;
use guti_search::{Leads, Wanted};

use super::deepening::{self, Deepening};
use super::endgames::Endgames;
use super::race::solving::{self, Solving};
use super::race::{self, Probing};
use super::values::{Goal, Values, has_margins};
use crate::error::Result;
use crate::graph::Scores;
use crate::proving::{Prover, is_won_outright};
use crate::work::Work;

const GOALS: [Goal; 5] = [Goal::Winner, Goal::GoodMove, Goal::Margin, Goal::EveryWinner, Goal::EveryMargin];

/// The positions that a search may have looked at, in all, before it gives up.
#[derive(Clone, Copy)]
pub struct Budget {
    /// On the winner, and on a move that keeps that result.
    pub winner: u64,
    pub margin: u64,
    /// On the other moves.
    pub details: u64,
    pub memory: u64,
}

impl Budget {
    /// Only a race is likely to repay many nodes at the start of a game.
    pub fn new(
        view: &SowingView,
        nodes: Option<u64>,
        is_start: bool,
        free: u64,
        given: Option<u64>,
    ) -> Budget {
        let [winner, margin, details] = match nodes {
            Some(nodes) => [nodes; 3],
            None if view.is_a_race() => [2_000_000_000, 250_000_000, 150_000_000],
            None if is_won_outright(view) => [if is_start { 20_000_000 } else { 500_000_000 }, 0, 1_000_000],
            None => [if is_start { 5_000_000 } else { 100_000_000 }; 3],
        };
        let memory = match view.is_a_race() {
            true => solving::memory(view, winner, free, given),
            false if is_won_outright(view) => {
                winner.saturating_mul(40).clamp(1 << 24, Prover::USUAL_MEMORY).min(given.unwrap_or(free))
            }
            false => deepening::memory(winner).min(given.unwrap_or(free)),
        };
        Budget { winner, margin, details, memory }
    }

    /// How long it may take on this many threads.
    pub fn seconds(&self, view: &SowingView, threads: usize) -> f64 {
        self.winner as f64 * 2.5e-7
            / if view.is_a_race() || is_won_outright(view) { (threads as f64).powf(0.8) } else { 1.0 }
    }

    /// The limit that counts, given whether the winner is proven.
    pub fn after(&self, has_winner: bool) -> u64 {
        if has_winner { self.details } else { self.winner }
    }

    fn of(&self, goal: Goal) -> u64 {
        match goal {
            Goal::Winner | Goal::GoodMove => self.winner,
            Goal::Margin => self.margin,
            Goal::EveryWinner | Goal::EveryMargin => self.details,
        }
    }
}

pub fn search(
    endgames: &Endgames,
    scores: Vec<Vec<Scores>>,
    state: &State,
    budget: Budget,
    work: &Work,
) -> Result<Leads> {
    let view = &endgames.numbering.view;
    let mut values = Values::new(view, state);
    if view.is_a_race() {
        values.look_up(|board| {
            let scores = scores
                .get(board.counters() as usize)
                .filter(|_| has_margins(view) && !view.in_opening(board))?;
            Some(scores[endgames.numbering.number(board) as usize][0].into())
        });
        drop(scores);
        let starts = [&state.game().start(), state].map(|state| view.board_of(state).0);
        let mut search = Solving::new(view, starts, budget.memory, work)?;
        let searched = GOALS.into_iter().try_for_each(|goal| {
            (search.aim, search.budget) = (goal.in_words(), budget.of(goal));
            values.reach(goal, &mut search, budget.of(goal))
        });
        // A search that was stopped is saved too.
        search.save().and(searched)?;
    } else {
        let mut search = Deepening::new(endgames, &scores, budget.memory, work);
        GOALS.into_iter().try_for_each(|goal| values.reach(goal, &mut search, budget.of(goal)))?;
    }
    Ok(values.leads(0))
}

/// Searches during play. Once the start is solved, each goal gets some nodes of its own, however few were asked for.
pub fn probe(
    prover: &race::Prover,
    state: &State,
    wanted: Wanted,
    is_solved: bool,
    nodes: u64,
    stop: &dyn Fn() -> bool,
) -> Leads {
    const MILLION: u64 = 1_000_000;
    let every = u64::from(wanted == Wanted::EveryMove);
    let goals = [
        (Goal::Winner, 40 * MILLION),
        (Goal::GoodMove, 40 * MILLION),
        (Goal::EveryWinner, every * 6 * MILLION),
        (Goal::Margin, (1 + 2 * every) * MILLION),
        (Goal::EveryMargin, every * 8 * nodes.min(MILLION)),
    ];
    let (mut values, mut search) =
        (Values::new(prover.view(), state), Probing { prover, must_stop: stop, spent: 0 });
    let goals = goals.into_iter().filter(|&(_, own)| own > 0);
    // A first, short pass gathers what is proven already, in case a hard goal then takes all the time.
    let gathering = goals.clone().filter(|_| is_solved).map(|(goal, _)| (goal, 0, 30_000));
    for (goal, nodes, own) in gathering.chain(goals.map(|(goal, own)| (goal, nodes, own))) {
        let budget = nodes.max(if is_solved { search.spent + own } else { 0 });
        if values.reach(goal, &mut search, budget).is_err() {
            break;
        }
    }
    values.guess(&search);
    values.leads(search.spent)
}
