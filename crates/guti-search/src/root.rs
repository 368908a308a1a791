//! Iterative deepening over the moves of the position at hand.

use std::sync::atomic::Ordering::Relaxed;

use guti_core::Random;
use guti_core::engine::{Engine, Job, Sightings, legal_moves};

use crate::Tables;
use crate::equipment::{Equipment, Progress};
use crate::line::best_line;
use crate::network::Network;
use crate::score::{INFINITY, PROVEN, TABLE_WIN, WIN};
use crate::search::{DEEPEST, Search, Setting, Stopped};
use crate::team::Team;
use crate::transpositions::Transpositions;

#[derive(Clone)]
pub struct Root<'a> {
    pub plan: Plan,
    pub nodes: u64,
    /// Whether moves that look poor are searched less deeply.
    pub reduces: bool,
    pub random: Random,
    pub tables: Option<&'a dyn Tables>,
    /// It must suit the game.
    pub network: Option<&'a Network>,
    pub equipment: Equipment<'a>,
    pub stop: &'a dyn Fn() -> bool,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub depth: u8,
    /// The search goes past `depth` while it has looked at fewer positions than this.
    pub spare_nodes: u64,
    /// The largest error added to a move's score, which is how the lower levels make mistakes.
    pub noise: u32,
    /// Whether every move gets its true score, and not only the best.
    pub score_all: bool,
}

/// The moves, best first, with the depth completed and the nodes spent.
pub struct Findings {
    pub moves: Vec<Scored<String>>,
    /// Where every move is scored: the first of them, and the best play after it.
    pub line: Vec<String>,
    pub depth: u8,
    pub nodes: u64,
}

#[derive(Clone)]
pub struct Scored<M> {
    pub chosen: M,
    pub score: i32,
    /// No guess went into the score.
    pub solved: bool,
    error: i32,
}

impl<M> Scored<M> {
    /// The moves to a forced end, this one included.
    pub fn distance(&self) -> Option<u32> {
        (self.score.abs() >= PROVEN).then(|| (WIN - self.score.abs()) as u32)
    }

    /// The moves of its line, after a search to this depth.
    fn length(&self, depth: u8) -> u8 {
        self.distance().map_or(depth, |distance| distance.min(DEEPEST.into()) as u8)
    }

    /// Whether it wins or loses by force.
    pub fn is_forced(&self) -> bool {
        self.score.abs() >= TABLE_WIN
    }

    /// The score as the player sees it. Nobody misjudges a forced end.
    fn seen(&self) -> i32 {
        self.score + if self.is_forced() { 0 } else { self.error }
    }

    /// Whether it wins or loses by force, and searching deeper than `depth` could not shorten that.
    fn is_decided(&self, depth: u8) -> bool {
        self.is_forced() && self.distance().is_none_or(|distance| distance <= depth.into())
    }

    /// Whether searching deeper than `depth` could change nothing.
    fn is_settled(&self, depth: u8) -> bool {
        self.solved || self.is_decided(depth)
    }
}

impl Job for Root<'_> {
    type Output = Findings;

    fn run<E: Engine>(mut self, engine: &E, earlier: &[E::Position], now: &E::Position) -> Findings {
        let mut legal = first_moves(engine, earlier, now);
        // The first of equal moves is played, so the shuffle is what varies the games.
        self.random.shuffle(&mut legal);
        let plan = self.plan;
        let unscored = |chosen| Scored {
            chosen,
            score: 0,
            solved: false,
            error: self.random.below(plan.noise + 1) as i32,
        };
        let mut moves: Vec<Scored<E::Move>> = legal.into_iter().map(unscored).collect();

        let (Equipment { table, threads, report }, budget) = (self.equipment, self.nodes / engine.cost());
        let (own_table, team) =
            (table.is_none().then(|| Transpositions::for_nodes(budget)), threads.map(|_| Team::new()));
        let memory = table.or(own_table.as_ref()).expect("one of them is there").begin();
        let (tables, network, team) = (self.tables, self.network, team.as_ref());
        let reduces = self.reduces && network.is_some();
        let setting = Setting { memory, tables, network, team, reduces, budget };
        let (mut search, mut depth) = (Search::new(engine, earlier, now, setting, self.stop), 0);
        let mut tell = |search: &mut Search<E>, best: &Scored<E::Move>, depth: u8| {
            let Some(report) = report else { return };
            let (line, within) =
                (best_line(engine, search, now, best.chosen, best.length(depth)), best.distance());
            report(&Progress { depth: depth.into(), score: best.score, within, nodes: search.nodes(), line });
        };
        if let Some((threads, team)) = threads.zip(team) {
            let unsearched = moves.clone();
            let help = |number: usize| {
                let (stop, mut moves) = (|| team.is_done.load(Relaxed), unsearched.clone());
                let mut search = Search::new(engine, earlier, now, setting, &stop);
                search.enforce_limits();
                plan.deepen(&mut search, now, &mut moves, number % 2 == 1, &mut |_, _, _| ());
            };
            threads.run(&help, &mut || {
                depth = plan.deepen(&mut search, now, &mut moves, false, &mut tell);
                team.is_done.store(true, Relaxed);
            });
        } else {
            depth = plan.deepen(&mut search, now, &mut moves, false, &mut tell);
        }

        let best = moves.first().filter(|_| plan.score_all);
        let line =
            best.map_or(Vec::new(), |best| best_line(engine, &search, now, best.chosen, best.length(depth)));
        let named = |Scored { chosen, score, solved, error }| Scored {
            chosen: engine.move_name(chosen),
            score,
            solved,
            error,
        };
        Findings { moves: moves.into_iter().map(named).collect(), line, depth, nodes: search.nodes() }
    }
}

/// The legal moves at the root. Further on, a banned move is searched as a loss.
fn first_moves<E: Engine>(engine: &E, earlier: &[E::Position], now: &E::Position) -> Vec<E::Move> {
    let (mut legal, mut sightings) = (Vec::new(), Sightings::default());
    for position in earlier.iter().chain([now]).filter(|_| engine.bans_repetition()) {
        sightings.push(engine.key(position));
    }
    legal_moves(engine, now, &sightings, &mut legal);
    legal
}

/// Is shown the best move after each depth.
type Listener<'a, E> = &'a mut dyn FnMut(&mut Search<E>, &Scored<<E as Engine>::Move>, u8);

impl Plan {
    /// Gives the depth that it completed. A helper may score the moves `backwards`, to meet the leader half way.
    fn deepen<E: Engine>(
        self,
        search: &mut Search<E>,
        now: &E::Position,
        moves: &mut [Scored<E::Move>],
        backwards: bool,
        tell: Listener<E>,
    ) -> u8 {
        let mut depth = 0;
        // An only move needs no search, but one ply gives it a score.
        while (depth < self.depth || (depth < DEEPEST && search.nodes() < self.spare_nodes))
            && (self.score_all || moves.len() > 1 || (depth == 0 && moves.len() == 1))
        {
            if self.score_all && backwards {
                moves.reverse();
            }
            let (pass, was_best) = (if self.score_all { score_all } else { find_best }, moves[0].chosen);
            if pass(search, now, moves, depth + 1).is_err() {
                if moves[0].chosen != was_best {
                    tell(search, &moves[0], depth + 1);
                }
                break;
            }
            depth += 1;
            tell(search, &moves[0], depth);
            // One ply is always finished, so that there is a move to give.
            search.enforce_limits();
            let decided = !self.score_all && moves[0].is_decided(depth);
            if decided || moves.iter().all(|scored| scored.is_settled(depth)) {
                break;
            }
        }
        depth
    }
}

/// Brings the best move to the front. If it is stopped, the front move is still the best known.
fn find_best<E: Engine>(
    search: &mut Search<E>,
    now: &E::Position,
    moves: &mut [Scored<E::Move>],
    depth: u8,
) -> Result<(), Stopped> {
    let mut best = -INFINITY;
    for place in 0..moves.len() {
        let (scored, guesses) = (&mut moves[place], search.guesses);
        let floor = if best.abs() >= PROVEN { best } else { best - scored.error };
        // A null window is quicker, and few of the later moves get past it.
        let ceiling = if place > 0 && search.setting.reduces { floor + 1 } else { INFINITY };
        let mut score = search.try_move(now, scored.chosen, depth, floor, ceiling)?;
        if score >= ceiling {
            score = search.try_move(now, scored.chosen, depth, floor, INFINITY)?;
        }
        scored.score = score;
        scored.solved = search.guesses == guesses;
        if scored.score > floor && scored.seen() > best {
            best = scored.seen();
            moves[..=place].rotate_right(1);
        }
    }
    Ok(())
}

/// Scores and sorts every move. If it is stopped, it keeps only new proofs, since guesses from
/// different depths cannot be compared.
fn score_all<E: Engine>(
    search: &mut Search<E>,
    now: &E::Position,
    moves: &mut [Scored<E::Move>],
    depth: u8,
) -> Result<(), Stopped> {
    let mut found = Vec::new();
    let pass = moves.iter().try_for_each(|scored| {
        let guesses = search.guesses;
        let mut deeper = Scored { ..*scored };
        if !scored.is_settled(depth - 1) {
            deeper.score = search.try_move(now, scored.chosen, depth, -INFINITY, INFINITY)?;
            deeper.solved = search.guesses == guesses;
        }
        found.push(deeper);
        Ok(())
    });
    for (scored, deeper) in moves.iter_mut().zip(found) {
        let proven = |scored: &Scored<E::Move>| scored.solved || scored.is_forced();
        if proven(&deeper) || (pass.is_ok() && !proven(scored)) {
            *scored = deeper;
        }
    }
    moves.sort_by_key(|scored| -scored.score);
    pass
}

#[cfg(test)]
mod tests {
    use guti_core::{Game, RuleFile};

    use super::*;
    use crate::Mcts;

    /// The nodes and the best move of a search to this depth, then the move that MCTS picks.
    fn signature(id: &str, moves: u32, depth: u8, is_strongest: bool) -> String {
        let mut state = Game::new(RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap()).start();
        state.play_at_random(&mut Random::new(1, 0), moves);
        let root = Root {
            plan: Plan { depth, spare_nodes: 0, noise: 0, score_all: false },
            nodes: 2_000_000,
            reduces: is_strongest,
            random: Random::new(1, 1),
            tables: None,
            network: Network::built_in(state.game()).filter(|_| is_strongest),
            equipment: Equipment::default(),
            stop: &|| false,
        };
        let Findings { moves, nodes, .. } = state.run(root);
        let sampled = Mcts::new(1).with_nodes(20_000).choose_until(&state, &|| false).unwrap();
        format!("{nodes} {} {} {sampled}", moves[0].chosen, moves[0].score)
    }

    /// A speed-up keeps every line. A change of strength renews them, and its commit gives the match result.
    #[test]
    fn the_search_keeps_its_signature() {
        let mut changed = String::new();
        for line in include_str!("../tests/signature.txt").lines().filter(|line| !line.starts_with('#')) {
            let (search, pinned) = line.split_once(": ").unwrap();
            let [id, moves, depth, ref learned @ ..] = search.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let found = signature(id, moves.parse().unwrap(), depth.parse().unwrap(), learned == ["learned"]);
            if found != pinned {
                changed += &format!("{search}: {found}\n");
            }
        }
        assert!(changed.is_empty(), "these have changed:\n{changed}");
    }
}
