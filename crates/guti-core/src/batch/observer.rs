//! Masks and observations, given a position and what is known of its past. Batches and nodes both use it.

use std::collections::HashMap;

use super::encoding::{Encoding, PartialMove, Row};
use super::interface::{Feature, Oracle};
use super::mask::{marked, retain};
use crate::base::{Board, Key, Outcome, Side};
use crate::engine::Engine;
use crate::engine::bans::all_banned;
use crate::engine::family::Family;
use crate::engine::tier::Tier;
use crate::game::Game;
use crate::simd::Portable;

pub struct Observer<C: Encoding> {
    pub game: Game,
    pub fingerprint: String,
    pub encoding: C,
    /// By side.
    pub names: [Vec<String>; 2],
    pub numbers: [HashMap<String, u16>; 2],
    pub actions: usize,
    features: Vec<Feature>,
    /// How many of those are not about repetition.
    plain_features: usize,
    pub shortest_cycle: u32,
}

/// The past of a game, as far as the repetition rule cares. `limit` is that rule's.
pub trait History {
    /// How often the present position has come up.
    fn times(&self) -> u8;

    /// It is false only if no action can end the game by repetition.
    fn may_end(&self, limit: u32) -> bool;

    /// Whether this position would end it, if it came up next.
    fn would_end(&self, key: &Key, limit: u32) -> bool;
}

pub fn worth(winner: Option<Side>, side: Side) -> f32 {
    winner.map_or(0.0, |winner| if winner == side { 1.0 } else { -1.0 })
}

impl<C: Encoding> Observer<C> {
    pub fn new(game: &Game, encoding: C) -> Observer<C> {
        let (names, mut features) = (Side::BOTH.map(|side| encoding.actions(side)), encoding.features());
        features.extend([("second side".to_owned(), 1), ("own turn".to_owned(), 1)]);
        let (actions, plain_features) = (names[0].len(), features.len());
        if let Some(limit) = encoding.engine().repetition_limit() {
            features.push(("times seen".to_owned(), limit));
            features.extend((0..actions).map(|action| (format!("action {action} ends by repetition"), 1)));
        }
        Observer {
            game: game.clone(),
            fingerprint: game.rules().fingerprint(),
            numbers: names.each_ref().map(|names| names.iter().cloned().zip(0..).collect()),
            names,
            actions,
            features,
            plain_features,
            shortest_cycle: encoding.shortest_cycle(),
            encoding,
        }
    }

    #[inline(always)]
    pub fn features(&self, repetition: bool) -> &[Feature] {
        if repetition { &self.features } else { &self.features[..self.plain_features] }
    }

    /// The length of a mask.
    #[inline(always)]
    pub fn words(&self) -> usize {
        if C::HAS_FEW_ACTIONS { 1 } else { self.actions.div_ceil(64) }
    }

    /// Marks the legal actions in a blank mask, or says how the game has ended.
    #[inline(always)]
    pub fn mask(
        &self,
        cpu: impl Tier,
        now: &PartialMove<C>,
        history: &impl History,
        mask: &mut [u64],
    ) -> Option<Outcome> {
        let engine = self.encoding.engine();
        if engine.repetition_limit().is_some_and(|limit| u32::from(history.times()) >= limit) {
            return Some(engine.repetition_outcome(&now.position));
        }
        match self.encoding.mask(cpu, now, mask) {
            None if engine.bans_repetition() => self.strike_out_banned(now, history, mask),
            outcome => outcome,
        }
    }

    /// Says how the game has ended, if that leaves no action.
    #[inline(never)]
    fn strike_out_banned(
        &self,
        now: &PartialMove<C>,
        history: &impl History,
        mask: &mut [u64],
    ) -> Option<Outcome> {
        let engine = self.encoding.engine();
        let limit = engine.repetition_limit().filter(|&limit| history.may_end(limit))?;
        retain(mask, |action| !self.would_repeat(Portable, now, history, action, limit));
        mask.iter().all(|&word| word == 0).then(|| all_banned(&**engine, &now.position))
    }

    /// Whether a legal action would end the game by repetition.
    #[inline(always)]
    fn would_repeat(
        &self,
        cpu: impl Tier,
        now: &PartialMove<C>,
        history: &impl History,
        action: usize,
        limit: u32,
    ) -> bool {
        let mut next = *now;
        self.encoding.act(cpu, &mut next, action).is_some()
            && history.would_end(&self.encoding.engine().key_on(cpu, &next.position), limit)
    }

    /// Writes in a blank row, whose length says whether the columns about repetition are wanted.
    #[inline(always)]
    pub fn observe(
        &self,
        cpu: impl Tier,
        now: &PartialMove<C>,
        history: &impl History,
        mask: &[u64],
        side: Side,
        row: &mut [f32],
    ) {
        let (engine, mut row) = (self.encoding.engine(), Row(row));
        self.encoding.observe(now, side, &mut row);
        row.take(2)
            .copy_from_slice(&[side == Side::Two, side == engine.to_move(&now.position)].map(f32::from));
        let Some(limit) = engine.repetition_limit().filter(|_| !row.0.is_empty()) else { return };
        row.push(history.times());
        let repeats = row.take(self.actions);
        if !history.may_end(limit) {
            return;
        }
        for action in marked(mask) {
            if self.would_repeat(cpu, now, history, action, limit) {
                repeats[action] = 1.0;
            }
        }
    }

    /// For `side`, with best play from here; NaN if it is not known.
    fn value(&self, now: &PartialMove<C>, side: Side, oracle: Oracle<'_>) -> f32 {
        let (engine, mut mask) = (self.encoding.engine(), vec![0; self.words()]);
        if let Some(outcome) = self.encoding.mask(Portable, now, &mut mask) {
            return worth(outcome.winner, side);
        }
        if now.begun.is_none() {
            let is_in_tables = !engine.in_opening(&now.position);
            let winner = is_in_tables.then(|| oracle(&engine.key(&now.position))).flatten();
            return winner.map_or(f32::NAN, |winner| worth(winner, side));
        }
        // In the middle of a chain the same side goes on.
        let mut best = -1.0;
        for value in self.values(now, &mask, oracle).map(|(_, value)| value) {
            best = if value > best || value.is_nan() { value } else { best };
            if value == 1.0 {
                return value;
            }
        }
        best
    }

    pub fn values(
        &self,
        now: &PartialMove<C>,
        mask: &[u64],
        oracle: Oracle<'_>,
    ) -> impl Iterator<Item = (usize, f32)> {
        marked(mask).map(move |action| {
            let mut next = *now;
            self.encoding.act(Portable, &mut next, action);
            (action, self.value(&next, self.encoding.engine().to_move(&now.position), oracle))
        })
    }

    pub fn adjacency(&self) -> Vec<bool> {
        let (sites, board) = (self.encoding.sites(), self.game.start().board());
        let pairs: Vec<[&str; 2]> = match &board {
            Board::Sowing(board) => {
                let holes = board.rows.iter().flatten();
                holes
                    .flat_map(|hole| {
                        [&hole.next.clockwise, &hole.next.anticlockwise].map(|next| [&*hole.name, next])
                    })
                    .collect()
            }
            Board::Hunt(board) => {
                let ends = board.lines.iter().flat_map(|line| line.windows(2));
                ends.map(|ends| [0, 1].map(|end| &*board.points[ends[end]].name)).collect()
            }
        };
        let mut joined = vec![false; sites.len().pow(2)];
        for pair in pairs.into_iter().filter(|[one, other]| one != other) {
            if let [Some(one), Some(other)] = pair.map(|name| sites.iter().position(|site| site == name)) {
                (joined[one * sites.len() + other], joined[other * sites.len() + one]) = (true, true);
            }
        }
        joined
    }

    /// The columns that are about sites come first, a whole board at a time.
    pub fn permutations(&self, images: &[u8]) -> Option<[Vec<usize>; 2]> {
        let (actions, sites) = (self.encoding.permuted_actions(images)?, self.encoding.sites());
        let is_plane = |plane: &&[Feature]| {
            plane.iter().zip(&sites).all(|((name, _), site)| name.split(' ').next() == Some(site))
        };
        let of_sites = self.features.chunks_exact(sites.len()).take_while(is_plane).count() * sites.len();
        let image = |feature: usize| match feature.checked_sub(self.plain_features + 1) {
            _ if feature < of_sites => {
                feature - feature % sites.len() + usize::from(images[feature % sites.len()])
            }
            Some(action) => feature - action + actions[action],
            None => feature,
        };
        Some([(0..self.features.len()).map(image).collect(), actions])
    }
}
