//! Depth-first proof-number search, for both sides' wins at once. The first costs come from the learned evaluation.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use guti_search::Network;

use super::costs::{CIRCLES, Costs, Estimates, NEVER, lesser};
use super::memo::{Entry, Known, Memo};
use super::space::Space;

/// A longer line counts as a circle, which bounds the recursion.
pub const LONGEST_LINE: usize = 1000;
/// A move is kept to until its costs are this many times over: the mover's, and the other side's. With less, the search
/// would switch to and fro.
const SLACK: [f32; 2] = [1.4, 1.3];
const NODES_BETWEEN_CHECKS: u64 = 1 << 12;

/// What the searches of one worker have in common.
pub struct Guide {
    pub network: Network,
    estimates: Estimates,
    passes: AtomicU32,
}

impl Guide {
    pub fn new(network: Network) -> Guide {
        Guide { estimates: Estimates::new(network.unit()), network, passes: AtomicU32::new(0) }
    }
}

#[derive(Clone, Copy)]
struct Child<N> {
    node: N,
    is_in_table: bool,
}

pub struct Search<'a, S: Space<WORDS>, const WORDS: usize> {
    pub space: &'a S,
    memo: &'a Memo<WORDS>,
    pub guide: &'a Guide,
    stop: &'a dyn Fn() -> bool,
    /// The children of every node on the line, one list after another, and what is known of each.
    children: Vec<Child<S::Node>>,
    known: Vec<Known>,
    line: Vec<Option<[u64; WORDS]>>,
    pass: u32,
    wins: u64,
    pub nodes: u64,
    budget: u64,
    next_check: u64,
}

impl<'a, S: Space<WORDS>, const WORDS: usize> Search<'a, S, WORDS> {
    pub fn new(space: &'a S, memo: &'a Memo<WORDS>, guide: &'a Guide, stop: &'a dyn Fn() -> bool) -> Self {
        let (children, known, line) = (Vec::new(), Vec::new(), Vec::new());
        Search {
            space,
            memo,
            guide,
            stop,
            children,
            known,
            line,
            pass: 0,
            wins: 0,
            nodes: 0,
            budget: 0,
            next_check: 0,
        }
    }

    /// Searches until the node is settled or these many more nodes are spent.
    pub fn run(&mut self, node: &S::Node, nodes: u64) -> Known {
        self.budget = self.nodes.saturating_add(nodes);
        if let Some(winner) = self.space.end(node) {
            return Costs::of_end(winner).into();
        }
        loop {
            self.children.clear();
            self.known.clear();
            // What a circle has spoilt may be won by another path, once more is proven.
            let wins = self.wins;
            self.pass = self.guide.passes.fetch_add(1, Relaxed);
            let known = self.visit(node, [NEVER; 2], 0);
            let is_spoilt = known.costs.winner().is_none() && known.costs.0.contains(&CIRCLES);
            if !is_spoilt || self.wins == wins || self.nodes >= self.budget {
                return known;
            }
        }
    }

    /// What the last run found of one of its node's children. The plain rules may list them in another order.
    pub fn found_of(&self, child: &S::Node, likely_place: usize) -> Known {
        let mut places = [likely_place].into_iter().chain(0..self.children.len());
        let place = places.find(|&place| self.children.get(place).is_some_and(|each| each.node == *child));
        place.map_or(Costs::UNKNOWN.into(), |place| self.known[place])
    }

    /// What the rules, a table or the memo says of a node, without any search.
    pub fn recall(&self, node: &S::Node) -> Option<Known> {
        self.look_up(&Child { node: *node, is_in_table: self.space.is_in_table(node) })
    }

    #[inline(always)]
    fn look_up(&self, Child { node, is_in_table }: &Child<S::Node>) -> Option<Known> {
        if *is_in_table {
            return Some(Costs::of_end(self.space.look_up(node)).into());
        }
        if let Some(key) = self.space.key(node)
            && let Some(entry) = self.memo.find(&key)
            && let Some(known) = entry.known(self.pass)
        {
            return Some(Known { costs: known.costs.seen_by(self.space.side(node)), ..known });
        }
        self.space.end(node).map(|winner| Costs::of_end(winner).into())
    }

    /// Appends the children. Those of the line from `may_recur` on could come up again.
    #[inline(always)]
    fn expand(&mut self, node: &S::Node, may_recur: usize) {
        let (space, memo, first, children) = (self.space, self.memo, self.children.len(), &mut self.children);
        space.children(node, |node| children.push(Child { node, is_in_table: false }));
        // Fetched together, the entries wait for their addresses to be translated at the same time.
        for child in &mut children[first..] {
            child.is_in_table = space.is_in_table(&child.node);
            if let Some(key) = space.key(&child.node).filter(|_| !child.is_in_table) {
                memo.prefetch(&key);
            }
        }
        let Guide { network, estimates, .. } = self.guide;
        for child in &self.children[first..] {
            let guess =
                || estimates.costs(space.side(&child.node), space.appraise(network, &child.node)).into();
            let mut known = self.look_up(child).unwrap_or_else(guess);
            let key = space.key(&child.node);
            let recurs = key.is_some()
                && space.stage(&child.node) == space.stage(node)
                && self.line[may_recur..].contains(&key);
            if (recurs || self.line.len() > LONGEST_LINE) && !known.costs.is_settled() {
                known = Costs::CIRCLING.into();
            }
            self.known.push(known);
        }
    }

    /// Searches until a cost passes its limit. It leaves the node's children at the end of the lists.
    fn visit(&mut self, node: &S::Node, limits: [f32; 2], may_recur: usize) -> Known {
        let (space, before, first) = (self.space, self.nodes, self.children.len());
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.next_check = self.nodes + NODES_BETWEEN_CHECKS;
            self.budget *= u64::from(!(self.stop)());
        }
        let (key, mover) = (space.key(node), space.side(node));
        self.line.push(key);
        self.expand(node, may_recur);
        // Listing thousands of chains is work too.
        self.nodes += (self.children.len() - first) as u64 / 64 * 8;
        let (end, [own_limit, other_limit]) = (self.children.len(), Costs(limits).seen_by(mover).0);
        let costs = loop {
            let (costs, choice) = Costs::of_moves(mover, self.known[first..].iter().map(|known| known.costs));
            // Only a turn with too many chains to list has no move, and it is a draw.
            let costs = if end == first { Costs::of_end(None) } else { costs };
            let [own, other] = costs.seen_by(mover).0;
            if costs.is_settled() || own > own_limit || other > other_limit || self.nodes >= self.budget {
                break costs;
            }
            let (child, known) = (self.children[first + choice.place].node, self.known[first + choice.place]);
            let [child_own, child_other] = known.costs.seen_by(mover).0;
            // A cost that has no hope left sets no limit, or the other could never be searched.
            let limits = [
                if child_own >= CIRCLES { NEVER } else { lesser(own_limit, choice.second * SLACK[0]) },
                if other >= CIRCLES || other_limit >= CIRCLES {
                    NEVER
                } else {
                    (other_limit - other + child_other) * SLACK[1]
                },
            ];
            let may_recur =
                if space.stage(&child) == space.stage(node) { may_recur } else { self.line.len() };
            self.known[first + choice.place] = self.visit(&child, Costs(limits).seen_by(mover).0, may_recur);
            self.children.truncate(end);
            self.known.truncate(end);
        };
        self.line.pop();

        let won = |side: usize| {
            self.known[first..]
                .iter()
                .filter(move |known| known.costs.0[side] == 0.0)
                .map(|known| known.height + 1)
        };
        let height = match costs.winner() {
            Some(winner) if winner == mover => won(winner.index()).min(),
            Some(winner) => won(winner.index()).max(),
            None => None,
        };
        self.wins += u64::from(height.is_some());
        let known = Known { costs, height: height.unwrap_or(0) };
        if let Some(key) = key {
            self.memo.store(
                &key,
                Entry::new(Known { costs: costs.seen_by(mover), ..known }, self.nodes - before, self.pass),
            );
        }
        known
    }
}
