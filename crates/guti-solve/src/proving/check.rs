//! Checks a win by playing the winner's strategy against every reply, to the end of the game.
//!
//! The search and the tables only suggest the winner's moves, so a fault in them makes the check fail and never pass.
//! It remembers whole positions, and not their numbers.

use guti_core::Side;

use super::costs::Costs;
use super::memo::{Entry, Memo};
use super::search::{LONGEST_LINE, Search};
use super::space::Space;

/// A part of the proof that has been forgotten is proven again, with up to this many nodes.
const MOST_NODES: u64 = 20_000_000_000;

pub struct Check<'a, S: Space<WORDS>, const WORDS: usize> {
    pub search: Search<'a, S, WORDS>,
    pub winner: Side,
    /// The positions with the loser to move at which every reply has been followed.
    pub shown: &'a Memo<4>,
    pub line: Vec<Option<[u64; 4]>>,
    pub walked: u64,
    pub stop: &'a dyn Fn() -> bool,
}

impl<S: Space<WORDS>, const WORDS: usize> Check<'_, S, WORDS> {
    fn was_shown(&self, node: &S::Node) -> bool {
        let space = self.search.space;
        space.side(node) != self.winner
            && space.whole_key(node).is_some_and(|key| self.shown.find(&key).is_some())
    }

    /// `None` if it was stopped.
    pub fn holds(&mut self, node: &S::Node) -> Option<bool> {
        let (space, before) = (self.search.space, self.walked);
        let key = space.whole_key(node);
        if self.was_shown(node) {
            return Some(true);
        } else if self.line.len() > 2 * LONGEST_LINE || (key.is_some() && self.line.contains(&key)) {
            return Some(false);
        }
        self.walked += 1;
        if self.walked.is_multiple_of(1024) && (self.stop)() {
            return None;
        }
        let children: Vec<S::Node> = match space.plain_moves(node) {
            Ok(moves) => moves.into_iter().map(|(_, child)| child).collect(),
            Err(winner) => return Some(winner == Some(self.winner)),
        };
        self.line.push(key);
        let is_winners_turn = space.side(node) == self.winner;
        let mut holds = !is_winners_turn;
        for child in if is_winners_turn { self.suggestions(node, children)? } else { children } {
            if self.holds(&child)? == is_winners_turn {
                holds = is_winners_turn;
                break;
            }
        }
        self.line.pop();
        if let Some(key) = key.filter(|_| holds && !is_winners_turn) {
            self.shown.store(&key, Entry::new(Costs::UNKNOWN.into(), self.walked - before, 0));
        }
        Some(holds)
    }

    /// The children that are said to be won, with the quickest to check first.
    fn suggestions(&mut self, node: &S::Node, children: Vec<S::Node>) -> Option<Vec<S::Node>> {
        let (space, winner) = (self.search.space, Some(self.winner));
        let mut known: Vec<_> = children.iter().map(|child| self.search.recall(child)).collect();
        if children.len() > 1 && !known.iter().flatten().any(|known| known.costs.winner() == winner) {
            self.search.run(node, MOST_NODES);
            known = children
                .iter()
                .zip(0..)
                .map(|(child, place)| Some(self.search.found_of(child, place)))
                .collect();
            if (self.stop)() {
                return None;
            }
        }
        let is_only_move = children.len() == 1;
        let won = children.into_iter().zip(known).filter_map(|(child, known)| {
            let height = known.filter(|known| known.costs.winner() == winner).map(|known| known.height);
            let size = || space.appraise(&self.search.guide.network, &child).size;
            Some((
                (
                    !self.was_shown(&child),
                    height.or(is_only_move.then_some(0))?,
                    space.end(&child).is_none(),
                    size(),
                ),
                child,
            ))
        });
        let mut won: Vec<_> = won.collect();
        won.sort_by_key(|&(rank, _)| rank);
        Some(won.into_iter().map(|(_, child)| child).collect())
    }
}
