//! Alpha-beta search below the root.
//!
//! Anything that depends on the path or the horizon is a guess, and is counted, so that a result with no guess in it is
//! known to be exact.

use std::sync::atomic::Ordering::Relaxed;

use guti_core::engine::{Engine, Key, Sightings};
use guti_core::{Outcome, Side};

use crate::network::Network;
use crate::score::{INFINITY, TABLE_WIN, WIN, further};
use crate::tables::{Tables, key_in_tables};
use crate::team::Team;
use crate::transpositions::{Bound, Entry, Memory, SOLVED};

pub const DEEPEST: u8 = 200;

/// What a win by going round in a circle is taken to be worth, since the loser may have a way out.
const LIKELY_WIN: i32 = 5_000;
const NODES_BETWEEN_CHECKS: u64 = 1024;
/// A look into a table on disk takes about as long as this many positions.
const NODES_A_PROBE: u64 = 16;

/// Nearer the leaves, threads gain less by sharing out the moves than it costs.
const SHALLOWEST_SHARED: u8 = 6;

/// What all the threads of a search have in common.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub memory: Memory<'a>,
    pub tables: Option<&'a dyn Tables>,
    /// Without one, positions are judged by the engine's own formula.
    pub network: Option<&'a Network>,
    pub team: Option<&'a Team>,
    /// Whether moves that look poor are searched less deeply. It takes a network: by the formula it gains nothing.
    pub reduces: bool,
    /// For all the threads together.
    pub budget: u64,
}

/// The budget has run out or the caller has called a halt.
pub struct Stopped;

pub struct Search<'a, E: Engine> {
    engine: &'a E,
    pub setting: Setting<'a>,
    /// That of the root.
    stage: u32,
    history: Vec<Key>,
    /// The game so far, then the line being searched.
    sightings: Sightings,
    /// The line being searched, root first.
    path: Vec<Key>,
    listed: Vec<E::Move>,
    /// The moves of every position on the path, one list after another.
    candidates: Vec<Candidate<E::Move>>,
    /// For each sorted candidate, in the order of listing, the hash of the position after it.
    hashes: Vec<u64>,
    /// By ply, the last two moves that refuted a line.
    killers: Vec<[Option<E::Move>; 2]>,
    nodes: u64,
    /// Those of them that the team has been told of.
    shared_nodes: u64,
    pub guesses: u64,
    next_check: u64,
    between_checks: u64,
    stop: &'a dyn Fn() -> bool,
}

#[derive(Clone, Copy)]
struct Candidate<M> {
    chosen: M,
    index: u32,
    /// How good the position after it looks, once the moves are sorted.
    promise: i32,
    is_put_off: bool,
}

impl<'a, E: Engine> Search<'a, E> {
    /// The search ignores its limits until [`enforce_limits`](Self::enforce_limits).
    pub fn new(
        engine: &'a E,
        earlier: &[E::Position],
        root: &E::Position,
        setting: Setting<'a>,
        stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let history: Vec<Key> = earlier.iter().chain([root]).map(|position| engine.key(position)).collect();
        let mut sightings = Sightings::default();
        history.iter().for_each(|&key| _ = sightings.push(key));
        Search {
            engine,
            setting,
            stage: engine.stage(root),
            history,
            sightings,
            path: vec![engine.key(root)],
            listed: Vec::new(),
            candidates: Vec::new(),
            hashes: Vec::new(),
            killers: vec![[None; 2]; usize::from(DEEPEST) + 2],
            nodes: 0,
            shared_nodes: 0,
            guesses: 0,
            next_check: u64::MAX,
            between_checks: NODES_BETWEEN_CHECKS.div_ceil(engine.cost()),
            stop,
        }
    }

    pub fn enforce_limits(&mut self) {
        self.next_check = 0;
    }

    /// The positions that all the threads have looked at.
    pub fn nodes(&mut self) -> u64 {
        let Some(team) = self.setting.team else { return self.nodes };
        let new = self.nodes - std::mem::replace(&mut self.shared_nodes, self.nodes);
        team.nodes.fetch_add(new, Relaxed) + new
    }

    /// Whether the game has had this position, the root included.
    pub fn has_seen(&self, key: &Key) -> bool {
        self.history.contains(key)
    }

    /// What the table has of a position.
    #[inline(always)]
    pub fn recall(&self, position: &E::Position, key: &Key) -> Option<Entry> {
        self.setting.memory.find(key, self.engine.stage(position) == self.stage)
    }

    #[inline(always)]
    pub fn evaluate(&self, position: &E::Position) -> i32 {
        match self.setting.network {
            Some(network) => network.appraise(self.engine, position).score,
            None => self.engine.evaluate(position),
        }
    }

    /// The value of a move for the side that makes it. After `Stopped`, the search may not be used again.
    pub fn try_move(
        &mut self,
        position: &E::Position,
        chosen: E::Move,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let next = self.engine.play(position, chosen);
        if let Some(winner) = self.setting.tables.and_then(|tables| self.probe(tables, position, &next)) {
            return Ok(sign(winner, self.engine.to_move(position)) * TABLE_WIN);
        }
        // An extra move keeps the point of view.
        if self.engine.to_move(&next) == self.engine.to_move(position) {
            self.visit(&next, depth - 1, alpha, beta)
        } else {
            self.visit(&next, depth - 1, -beta, -alpha).map(|score| -score)
        }
    }

    /// Tables are asked only as a stage begins, since no earlier position can then be repeated.
    #[inline(never)]
    fn probe(&mut self, tables: &dyn Tables, from: &E::Position, to: &E::Position) -> Option<Option<Side>> {
        let engine = self.engine;
        if engine.stage(to) == engine.stage(from) || engine.outcome(to).is_some() {
            return None;
        }
        tables.winner(&key_in_tables(engine, to)?).inspect(|_| self.nodes += NODES_A_PROBE)
    }

    fn visit(&mut self, position: &E::Position, depth: u8, alpha: i32, beta: i32) -> Result<i32, Stopped> {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            let left = self.setting.budget.saturating_sub(self.nodes());
            if left == 0 || (self.stop)() {
                return Err(Stopped);
            }
            self.next_check = self.nodes + left.min(self.between_checks);
        }
        let key = self.engine.key(position);
        let times = self.sightings.push(key);
        let score = match self.repeated(position, &key, times) {
            Some(score) => score,
            None if depth == 0 => self.leaf(position),
            None => self.expand(position, key, depth, alpha, beta)?,
        };
        self.sightings.pop();
        Ok(score)
    }

    fn ply(&self) -> i32 {
        self.path.len() as i32
    }

    pub fn final_score(&self, position: &E::Position, outcome: Outcome) -> i32 {
        sign(outcome.winner, self.engine.to_move(position)) * (WIN - self.ply())
    }

    fn repeated(&mut self, position: &E::Position, key: &Key, times: u32) -> Option<i32> {
        if times == 1 || self.engine.is_exempt(*position) {
            return None;
        }
        self.setting.memory.note_repetition();
        let limit = self.engine.repetition_limit();
        if self.path.contains(key) {
            // Whoever gains by the circle can go round again. That depends on the path, so it is a guess.
            self.guesses += 1;
            let winner = limit.and_then(|_| self.engine.repetition_outcome(position).winner);
            return Some(sign(winner, self.engine.to_move(position)) * LIKELY_WIN);
        }
        (times >= limit?).then(|| self.final_score(position, self.engine.repetition_outcome(position)))
    }

    fn leaf(&mut self, position: &E::Position) -> i32 {
        if let Some(outcome) = self.engine.outcome(position) {
            return self.final_score(position, outcome);
        }
        self.guesses += 1;
        self.evaluate(position)
    }

    fn expand(
        &mut self,
        position: &E::Position,
        key: Key,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        // 1. Use what is remembered. Keys leave out the opening, so it is never stored; and
        // the last ply is quicker to search than to fetch from memory.
        let (ply, storable) = (self.ply(), depth > 1 && !self.engine.in_opening(position));
        let known = if storable { self.recall(position, &key) } else { None };
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            let score = further(entry.score.into(), ply);
            if entry.bound == Bound::Exact
                || if entry.bound == Bound::AtLeast { score >= beta } else { score <= alpha }
            {
                self.guesses += u64::from(entry.depth != SOLVED);
                return Ok(score);
            }
        }

        // 2. List the moves, the most promising first.
        self.listed.clear();
        if let Some(outcome) = self.engine.moves(position, &mut self.listed) {
            return Ok(self.final_score(position, outcome));
        }
        // Listing thousands of chains is work too.
        self.nodes += self.listed.len() as u64 / 64;
        let first = self.candidates.len();
        let unsorted = self.order(depth, known.map(|entry| entry.best));

        // 3. Search them.
        let guesses_before = self.guesses;
        self.path.push(key);
        let (best_score, best) = self.try_moves(position, first, unsorted, depth, [alpha, beta])?;
        self.path.pop();
        self.candidates.truncate(first);

        // 4. Remember the result, with wins counted from this position.
        if storable {
            let bound = match best_score {
                score if score >= beta => Bound::AtLeast,
                score if score <= alpha => Bound::AtMost,
                _ => Bound::Exact,
            };
            let depth = if self.guesses == guesses_before { SOLVED } else { depth };
            let entry = Entry { best, score: further(best_score, -ply) as i16, depth, bound };
            self.setting.memory.store(&key, self.engine.stage(position) == self.stage, entry);
        }
        Ok(best_score)
    }

    /// Searches the first of the last candidates in full, and the others only to see whether they are better. Gives the
    /// best score and its move.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: &E::Position,
        first: usize,
        mut unsorted: usize,
        depth: u8,
        [alpha, beta]: [i32; 2],
    ) -> Result<(i32, u32), Stopped> {
        let (ply, team) = (self.path.len() - 1, self.setting.team.filter(|_| depth >= SHALLOWEST_SHARED));
        let (mut best_score, mut best, mut place, mut is_sorted) = (-INFINITY, 0, first, false);
        while let Some(&Candidate { chosen, index, promise, is_put_off }) = self.candidates.get(place) {
            if place == unsorted {
                self.sort(position, first, place, self.killers[ply][0]);
                (unsorted, is_sorted) = (usize::MAX, true);
                continue;
            }
            let shared =
                team.filter(|_| place > first).map(|team| (team, self.hashes[first + index as usize]));
            if !is_put_off && shared.is_some_and(|(team, hash)| team.is_busy(hash)) {
                self.candidates[place].is_put_off = true;
                self.candidates[place..].rotate_left(1);
                continue;
            }
            if is_sorted {
                self.prefetch(first, place + 1);
            }
            shared.inspect(|(team, hash)| team.set_busy(*hash, true));
            let floor = alpha.max(best_score);
            let ceiling = if place == first || depth == 1 { beta } else { floor + 1 };
            let less = if is_sorted && place > first { self.reduction(depth, floor, promise) } else { 0 };
            let mut score = self.try_move(position, chosen, depth - less, floor, ceiling)?;
            if less > 0 && score > floor {
                score = self.try_move(position, chosen, depth, floor, ceiling)?;
            }
            if (ceiling..beta).contains(&score) {
                score = self.try_move(position, chosen, depth, floor, beta)?;
            }
            shared.inspect(|(team, hash)| team.set_busy(*hash, false));
            if score > best_score {
                (best_score, best) = (score, index);
            }
            if score >= beta {
                let killers = &mut self.killers[ply];
                if killers[0] != Some(chosen) {
                    *killers = [Some(chosen), killers[0]];
                }
                break;
            }
            place += 1;
        }
        Ok((best_score, best))
    }

    /// The moves by which a late move's search is cut short: the more, the further it looks from being good enough.
    #[inline(always)]
    fn reduction(&self, depth: u8, floor: i32, promise: i32) -> u8 {
        let Some(network) = self.setting.network.filter(|_| self.setting.reduces && floor.abs() < TABLE_WIN)
        else {
            return 0;
        };
        // In 256ths of a move: one move, two more for each unit of odds that it is short by, and a sixth of the depth.
        let (depth, shortfall) = (i32::from(depth), (floor - promise) * 512 / network.unit());
        ((256 + 40 * depth + shortfall.max(-512)) / 256).clamp(0, (depth - 1).min(3 + depth / 3)) as u8
    }

    /// Adds the listed moves to the candidates, with the table's move and the killers in front. Returns the place from
    /// which they are still to be sorted: the table's move often makes the others needless.
    fn order(&mut self, depth: u8, best: Option<u32>) -> usize {
        let first = self.candidates.len();
        let listed = self.listed.iter().zip(0..);
        self.candidates.extend(listed.map(|(&chosen, index)| Candidate {
            chosen,
            index,
            promise: 0,
            is_put_off: false,
        }));
        let candidates = &mut self.candidates[first..];
        let best = best.map(|index| index as usize).filter(|&index| index < candidates.len());
        // Looking one move ahead costs more than it saves near the leaves.
        if depth >= 3 - u8::from(self.setting.reduces) && candidates.len() > 1 {
            candidates.swap(0, best.unwrap_or(0));
            return first + usize::from(best.is_some());
        }
        let (killers, from_table) = (self.killers[self.path.len()], best.map(|index| self.listed[index]));
        for favourite in [killers[1], killers[0], from_table].into_iter().flatten() {
            if let Some(place) = candidates.iter().position(|candidate| candidate.chosen == favourite) {
                candidates[..=place].rotate_right(1);
            }
        }
        usize::MAX
    }

    /// Sorts the last candidates by how good the position after each looks, and notes its hash.
    #[inline(never)]
    fn sort(&mut self, position: &E::Position, first: usize, from: usize, killer: Option<E::Move>) {
        let engine = self.engine;
        self.hashes.resize(self.candidates.len(), 0);
        for place in from..self.candidates.len() {
            let Candidate { chosen, index, .. } = self.candidates[place];
            let next = engine.play(position, chosen);
            self.hashes[first + index as usize] = engine.key(&next).spread();
            // A network knows what an extra move is worth.
            let extra_move = if self.setting.network.is_some() { 0 } else { 100 };
            let again = engine.to_move(&next) == engine.to_move(position);
            let guess = if again { self.evaluate(&next) + extra_move } else { -self.evaluate(&next) };
            self.candidates[place].promise = guess + if killer == Some(chosen) { 30 } else { 0 };
        }
        self.candidates[from..].sort_unstable_by_key(|candidate| (-candidate.promise, candidate.index));
        self.prefetch(first, from);
    }

    /// Only the next move's entry is fetched. Fetching them all would miss the TLB for moves that are never searched.
    fn prefetch(&self, first: usize, place: usize) {
        if let Some(candidate) = self.candidates.get(place) {
            self.setting.memory.prefetch(self.hashes[first + candidate.index as usize]);
        }
    }
}

fn sign(winner: Option<Side>, side: Side) -> i32 {
    winner.map_or(0, |winner| if winner == side { 1 } else { -1 })
}
