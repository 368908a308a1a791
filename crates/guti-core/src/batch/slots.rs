//! The games of a batch, each with as much history as the repetition rule needs.

use super::encoding::{Encoding, PartialMove, Row};
use super::interface::{Batch, Feature, Oracle, Stepped};
use super::visits::Visits;
use crate::base::{Outcome, Random, Side, members};
use crate::engine::Engine;
use crate::engine::bans::all_banned;
use crate::engine::family::Family;
use crate::engine::tier::{Tier, on_cpu};
use crate::simd::{Portable, prefetch};

pub struct Slots<C: Encoding> {
    shared: BatchRules<C>,
    slots: Vec<Slot<C>>,
    /// A row for each slot; all false once its game is over.
    masks: Vec<bool>,
}

/// What all the games share.
struct BatchRules<C: Encoding> {
    encoding: C,
    start: PartialMove<C>,
    actions: usize,
    features: usize,
    shortest_cycle: u32,
    move_limit: u32,
    auto_reset: bool,
}

struct Slot<C: Encoding> {
    now: PartialMove<C>,
    moves: u32,
    stage: u32,
    /// The actions taken in this stage, as bits. A game that is sown one way has at most 32 a side.
    taken: u64,
    /// Until those could close a cycle, `visits` is not kept. This is then the stage's first position, with the
    /// length of the history there.
    unlisted: Option<(PartialMove<C>, usize)>,
    visits: Visits,
    /// The actions of the last game to end here, and of this one.
    histories: [Vec<u16>; 2],
}

/// How an action has ended a game.
#[derive(Clone, Copy)]
enum End {
    ByRules(Outcome),
    ByLimit,
}

fn worth(winner: Option<Side>, side: Side) -> f32 {
    winner.map_or(0.0, |winner| if winner == side { 1.0 } else { -1.0 })
}

impl<C: Encoding> Slot<C> {
    #[inline(always)]
    fn open_stage(&mut self, stage: u32) {
        (self.stage, self.taken, self.unlisted) = (stage, 0, Some((self.now, self.histories[1].len())));
    }
}

impl<C: Encoding> BatchRules<C> {
    /// It runs once a game, so one copy serves every tier.
    #[inline(never)]
    fn begin(&self, slot: &mut Slot<C>, mask: &mut [bool]) {
        (slot.now, slot.moves) = (self.start, 0);
        slot.histories[1].clear();
        slot.open_stage(self.encoding.engine().stage(&self.start.position));
        mask.fill(false);
        self.arrive(Portable, slot, mask);
    }

    /// How often the position just reached has come up.
    #[inline(always)]
    fn visit(&self, cpu: impl Tier, slot: &mut Slot<C>, limit: u32) -> u32 {
        let engine = self.encoding.engine();
        let stage = engine.stage(&slot.now.position);
        if stage != slot.stage {
            slot.open_stage(stage);
        }
        // One more, since an observation looks an action ahead.
        if slot.taken.count_ones() + 1 < self.shortest_cycle {
            return 1;
        }
        if let Some((mut now, length)) = slot.unlisted.take() {
            slot.visits.forget();
            for &action in &slot.histories[1][length..] {
                if !engine.is_exempt(now.position) {
                    slot.visits.add(engine.key_on(cpu, &now.position), limit);
                }
                self.encoding.act(cpu, &mut now, action.into());
            }
        }
        match engine.is_exempt(slot.now.position) {
            true => slot.visits.times = 1,
            false => slot.visits.add(engine.key_on(cpu, &slot.now.position), limit),
        }
        slot.visits.times.into()
    }

    /// Marks the legal actions of a position just reached in a blank mask, or says how the game has ended there.
    #[inline(always)]
    fn arrive(&self, cpu: impl Tier, slot: &mut Slot<C>, mask: &mut [bool]) -> Option<End> {
        let engine = self.encoding.engine();
        if let Some(limit) = engine.repetition_limit().filter(|_| slot.now.begun.is_none())
            && self.visit(cpu, slot, limit) >= limit
        {
            return Some(End::ByRules(engine.repetition_outcome(&slot.now.position)));
        }
        let outcome = match self.encoding.mask(cpu, &slot.now, mask) {
            None if engine.bans_repetition() => self.strike_out_banned(slot, mask),
            outcome => outcome,
        };
        match outcome {
            None if slot.moves >= self.move_limit => {
                mask.fill(false);
                Some(End::ByLimit)
            }
            outcome => outcome.map(End::ByRules),
        }
    }

    /// Says how the game has ended, if that leaves no action.
    #[inline(never)]
    fn strike_out_banned(&self, slot: &Slot<C>, mask: &mut [bool]) -> Option<Outcome> {
        let engine = self.encoding.engine();
        let limit = engine.repetition_limit().filter(|_| slot.unlisted.is_none())?;
        for (action, is_legal) in mask.iter_mut().enumerate().filter(|(_, is_legal)| **is_legal) {
            *is_legal = !self.would_repeat(Portable, slot, action, limit);
        }
        (!mask.contains(&true)).then(|| all_banned(engine, &slot.now.position))
    }

    /// Whether a legal action would end the game by repetition. The visits must have been listed.
    #[inline(always)]
    fn would_repeat(&self, cpu: impl Tier, slot: &Slot<C>, action: usize, limit: u32) -> bool {
        let mut next = slot.now;
        self.encoding.act(cpu, &mut next, action).is_some()
            && slot.visits.would_end(&self.encoding.engine().key_on(cpu, &next.position), limit)
    }

    #[inline(always)]
    fn act(&self, cpu: impl Tier, slot: &mut Slot<C>, mask: &mut [bool], action: usize) -> Option<End> {
        slot.histories[1].push(action as u16);
        slot.taken |= 1 << ((2 * action + self.encoding.engine().to_move(&slot.now.position).index()) % 64);
        slot.moves += u32::from(self.encoding.act(cpu, &mut slot.now, action).is_some());
        self.arrive(cpu, slot, mask)
    }

    /// Writes in a blank row.
    #[inline(always)]
    fn observe(&self, cpu: impl Tier, slot: &Slot<C>, mask: &[bool], side: Option<Side>, row: &mut [f32]) {
        let (engine, mut row) = (self.encoding.engine(), Row(row));
        let mover = engine.to_move(&slot.now.position);
        let side = side.unwrap_or(mover);
        self.encoding.observe(&slot.now, side, &mut row);
        row.take(2).copy_from_slice(&[side == Side::Two, side == mover].map(f32::from));
        let Some(limit) = engine.repetition_limit() else { return };
        row.push(if slot.now.begun.is_some() || slot.unlisted.is_some() { 1 } else { slot.visits.times });
        let repeats = row.take(self.actions);
        if slot.unlisted.is_some() || slot.visits.ending(limit).is_empty() {
            return;
        }
        for (chunk, mask) in mask.chunks(64).enumerate() {
            // As bits, since a branch on each action would be mispredicted.
            let legal = mask.iter().rev().fold(0u64, |bits, &is_legal| bits << 1 | u64::from(is_legal));
            for action in members(legal).map(|index| 64 * chunk + usize::from(index)) {
                if self.would_repeat(cpu, slot, action, limit) {
                    repeats[action] = 1.0;
                }
            }
        }
    }

    /// Appends the last observation of a game.
    #[inline(never)]
    fn observe_end(&self, slot: &Slot<C>, mask: &[bool], finals: &mut Vec<f32>) {
        let first = finals.len();
        finals.resize(first + self.features, 0.0);
        self.observe(Portable, slot, mask, None, &mut finals[first..]);
    }

    /// For `side`, with best play from here; NaN if it is not known.
    fn value(&self, now: &PartialMove<C>, side: Side, oracle: Oracle<'_>) -> f32 {
        let (engine, mut mask) = (self.encoding.engine(), vec![false; self.actions]);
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

    fn values(
        &self,
        now: &PartialMove<C>,
        mask: &[bool],
        oracle: Oracle<'_>,
    ) -> impl Iterator<Item = (usize, f32)> {
        (0..self.actions).filter(|&action| mask[action]).map(move |action| {
            let mut next = *now;
            self.encoding.act(Portable, &mut next, action);
            (action, self.value(&next, self.encoding.engine().to_move(&now.position), oracle))
        })
    }
}

impl<C: Encoding> Slots<C> {
    pub fn new(
        encoding: C,
        position: <C::Engine as Engine>::Position,
        games: usize,
        move_limit: u32,
        auto_reset: bool,
    ) -> Self {
        let (start, actions) = (PartialMove { position, begun: None }, encoding.actions(Side::One).len());
        let slot = |_| Slot {
            now: start,
            moves: 0,
            stage: 0,
            taken: 0,
            unlisted: None,
            visits: Visits::default(),
            histories: Default::default(),
        };
        let shortest_cycle = encoding.shortest_cycle();
        let shared =
            BatchRules { encoding, start, actions, features: 0, shortest_cycle, move_limit, auto_reset };
        let mut slots =
            Slots { shared, slots: (0..games).map(slot).collect(), masks: vec![false; games * actions] };
        slots.shared.features = slots.features().len();
        slots.reset();
        slots
    }

    fn mask(&self, game: usize) -> &[bool] {
        &self.masks[game * self.shared.actions..][..self.shared.actions]
    }
}

impl<C: Encoding> Batch for Slots<C> {
    fn actions(&self, side: Side) -> Vec<String> {
        self.shared.encoding.actions(side)
    }

    fn features(&self) -> Vec<Feature> {
        let mut features = self.shared.encoding.features();
        features.extend([("second side".to_owned(), 1), ("own turn".to_owned(), 1)]);
        if let Some(limit) = self.shared.encoding.engine().repetition_limit() {
            features.push(("times seen".to_owned(), limit));
            features.extend(
                (0..self.shared.actions).map(|action| (format!("action {action} ends by repetition"), 1)),
            );
        }
        features
    }

    fn reset(&mut self) {
        for (slot, mask) in self.slots.iter_mut().zip(self.masks.chunks_exact_mut(self.shared.actions)) {
            slot.histories[0].clear();
            self.shared.begin(slot, mask);
        }
    }

    fn step(&mut self, actions: &[i64], stepped: Stepped<'_>) -> Result<(), usize> {
        let is_legal = |game: &usize| {
            usize::try_from(actions[*game]).is_ok_and(|action| self.mask(*game).get(action) == Some(&true))
        };
        if let Some(game) = (0..self.slots.len()).find(|game| !is_legal(game)) {
            return Err(game);
        }
        self.masks.fill(false);
        let (shared, Stepped { rewards, terminated, truncated, finals }) = (&self.shared, stepped);
        let (slots, masks) = (&mut self.slots, self.masks.chunks_exact_mut(shared.actions));
        on_cpu!(shared.encoding.engine().variant(), |cpu| for (game, mask) in masks.enumerate() {
            // Each game's lists lie apart from the others', and thousands of them outgrow the cache.
            if let Some(later) = slots.get(game + 4) {
                if shared.shortest_cycle == 0 {
                    later.visits.prefetch();
                }
                prefetch(later.histories[1].as_ptr_range().end);
            }
            let slot = &mut slots[game];
            let mover = shared.encoding.engine().to_move(&slot.now.position);
            let end = shared.act(cpu, slot, mask, actions[game] as usize);
            (rewards[game], terminated[game], truncated[game]) = match end {
                Some(End::ByRules(outcome)) => (worth(outcome.winner, mover), true, false),
                end => (0.0, false, end.is_some()),
            };
            if end.is_some() {
                shared.observe_end(slot, mask, finals);
                if shared.auto_reset {
                    slot.histories.swap(0, 1);
                    shared.begin(slot, mask);
                }
            }
        });
        Ok(())
    }

    fn observe(&self, side: Option<Side>, observations: &mut [f32], masks: &mut [bool], to_move: &mut [i8]) {
        let shared = &self.shared;
        observations.fill(0.0);
        masks.copy_from_slice(&self.masks);
        let rows = observations.chunks_exact_mut(shared.features).zip(masks.chunks_exact_mut(shared.actions));
        let games = self.slots.iter().zip(rows).zip(to_move);
        on_cpu!(shared.encoding.engine().variant(), |cpu| for ((slot, (row, mask)), to_move) in games {
            let mover = shared.encoding.engine().to_move(&slot.now.position);
            shared.observe(cpu, slot, mask, side, row);
            *to_move = mover as i8;
            if side == Some(!mover) {
                mask.fill(false);
            }
        });
    }

    fn draw(&self, random: &mut Random, actions: &mut [i64]) {
        for (mask, action) in self.masks.chunks_exact(self.shared.actions).zip(actions) {
            let legal: u32 = mask.iter().map(|&is_legal| u32::from(is_legal)).sum();
            // Counted without a branch, since any would be mispredicted.
            let (wanted, mut seen, mut before) = (random.below(legal), 0, 0);
            for &is_legal in mask {
                seen += u32::from(is_legal);
                before += i64::from(seen <= wanted);
            }
            *action = if legal == 0 { -1 } else { before };
        }
    }

    fn values(&self, game: usize, oracle: Oracle<'_>, values: &mut [f32]) {
        values.fill(f32::NAN);
        for (action, value) in self.shared.values(&self.slots[game].now, self.mask(game), oracle) {
            values[action] = value;
        }
    }

    fn histories(&self, game: usize) -> [&[u16]; 2] {
        self.slots[game].histories.each_ref().map(Vec::as_slice)
    }

    fn restore(&mut self, game: usize, histories: [&[u16]; 2]) -> bool {
        let (shared, slot) = (&self.shared, &mut self.slots[game]);
        let mask = &mut self.masks[game * shared.actions..][..shared.actions];
        histories.into_iter().all(|history| {
            slot.histories.swap(0, 1);
            shared.begin(slot, mask);
            history.iter().all(|&action| {
                let is_legal = mask.get(usize::from(action)) == Some(&true);
                mask.fill(false);
                is_legal.then(|| shared.act(Portable, slot, mask, action.into())).is_some()
            })
        })
    }

    fn moves(&self, history: &[u16]) -> Vec<String> {
        let (encoding, mut now) = (&self.shared.encoding, self.shared.start);
        let moves = history.iter().filter_map(|&action| encoding.act(Portable, &mut now, action.into()));
        moves.map(|made| encoding.engine().move_name(made)).collect()
    }
}
