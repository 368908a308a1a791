//! Monte Carlo tree search: UCT with random rollouts. It has no evaluation, so it brings no idea of
//! good play to a game.

use guti_core::engine::{Engine, Job, Sightings, legal_moves};
use guti_core::{Outcome, Random, Side, State};

/// A rollout that is still going after this many moves counts as half a win.
const LONGEST_ROLLOUT: u32 = 1000;
/// Past this size the tree stops growing, and rollouts begin at its leaves.
const MOST_BRANCHES: usize = 1 << 21;

/// A player that picks moves by Monte Carlo tree search. Its move depends only on its settings and the
/// game so far.
#[derive(Clone, Copy, Debug)]
pub struct Mcts {
    seed: u64,
    nodes: u64,
}

impl Mcts {
    /// The usual budget of positions for each move, those of the rollouts included.
    pub const NODES: u64 = 50_000;

    /// A player whose rollouts follow this seed.
    pub fn new(seed: u64) -> Mcts {
        Mcts { seed, nodes: Mcts::NODES }
    }

    /// Replaces the budget.
    pub fn with_nodes(self, nodes: u64) -> Mcts {
        Mcts { nodes, ..self }
    }

    /// The move to play, or `None` if the game is over. It gives its best so far once `stop` returns true.
    pub fn choose_until(&self, state: &State, stop: &dyn Fn() -> bool) -> Option<String> {
        let random = Random::new(self.seed, state.move_count() as u64);
        state.outcome().is_none().then(|| state.run(Grow { nodes: self.nodes, random, stop }))?
    }
}

struct Grow<'a> {
    nodes: u64,
    random: Random,
    stop: &'a dyn Fn() -> bool,
}

/// A move in the tree. The moves after it lie together, and there are none until its second visit.
struct Branch<M> {
    chosen: M,
    mover: Side,
    visits: u64,
    /// The mover's: two for a win, and one for a draw.
    points: u64,
    next: std::ops::Range<usize>,
}

impl<M> Branch<M> {
    /// UCB1. The logarithm is `libm`'s, since each system's own rounds differently.
    fn promise(&self, log_of_all: f64) -> f64 {
        let visits = self.visits as f64;
        if self.visits == 0 {
            f64::MAX
        } else {
            self.points as f64 / (2.0 * visits) + (2.0 * log_of_all / visits).sqrt()
        }
    }
}

impl Grow<'_> {
    /// Adds the moves of a position in a random order, or says how the game has ended there.
    fn expand<E: Engine>(
        &mut self,
        engine: &E,
        position: &E::Position,
        sightings: &Sightings,
        tree: &mut Vec<Branch<E::Move>>,
    ) -> Option<Outcome> {
        let (mut legal, mover) = (Vec::new(), engine.to_move(position));
        let outcome = legal_moves(engine, position, sightings, &mut legal);
        self.random.shuffle(&mut legal);
        tree.extend(legal.into_iter().map(|chosen| Branch {
            chosen,
            mover,
            visits: 0,
            points: 0,
            next: 0..0,
        }));
        outcome
    }
}

impl Job for Grow<'_> {
    type Output = Option<String>;

    fn run<E: Engine>(mut self, engine: &E, earlier: &[E::Position], now: &E::Position) -> Option<String> {
        let (mut tree, mut path, mut sightings) = (Vec::new(), Vec::new(), Sightings::default());
        for position in earlier.iter().chain([now]) {
            sightings.push(engine.key(position));
        }
        self.expand(engine, now, &sightings, &mut tree);
        let (first, mut spent, mut rounds) = (0..tree.len(), 0, 0);
        let budget = self.nodes.div_ceil(engine.cost());
        while first.len() > 1 && spent < budget && !(rounds % 16 == 0 && (self.stop)()) {
            rounds += 1;
            let (mut position, mut among, mut visits) = (*now, first.clone(), rounds);
            let outcome = loop {
                let log = libm::log(visits as f64);
                let best = among
                    .max_by(|&one, &other| tree[one].promise(log).total_cmp(&tree[other].promise(log)))?;
                path.push(best);
                position = engine.play(&position, tree[best].chosen);
                let times = sightings.push(engine.key(&position));
                if engine.ends_by_repetition(&position, times) {
                    break Some(engine.repetition_outcome(&position));
                }
                if tree[best].next.is_empty() {
                    let size = tree.len();
                    if tree[best].visits == 0 || size >= MOST_BRANCHES {
                        let (outcome, moves) = engine.roll_out(&position, &mut self.random, LONGEST_ROLLOUT);
                        spent += u64::from(moves);
                        break outcome;
                    }
                    if let Some(outcome) = self.expand(engine, &position, &sightings, &mut tree) {
                        break Some(outcome);
                    }
                    tree[best].next = size..tree.len();
                }
                (among, visits) = (tree[best].next.clone(), tree[best].visits);
            };
            spent += path.len() as u64;
            for index in path.drain(..) {
                let (branch, winner) = (&mut tree[index], outcome.and_then(|outcome| outcome.winner));
                branch.visits += 1;
                branch.points += winner.map_or(1, |winner| 2 * u64::from(winner == branch.mover));
                sightings.pop();
            }
        }
        let best = tree[first].iter().max_by_key(|branch| (branch.visits, branch.points))?;
        Some(engine.move_name(best.chosen))
    }
}
