//! The games of a batch, each with as much history as the repetition rule needs.

use std::collections::HashSet;
use std::sync::Arc;

use super::encoding::{Encoding, PartialMove};
use super::interface::{Batch, Finals, Node, Oracle, Rows, Settings, Stepped};
use super::mask::{self, is_marked, write_flags};
use super::nodes::Link;
use super::observer::{History, Observer, worth};
use super::visits::Visits;
use crate::base::{Key, Outcome, Random, Side};
use crate::engine::Engine;
use crate::engine::family::Family;
use crate::engine::tier::{Tier, on_cpu};
use crate::simd::{Portable, prefetch};

pub struct Slots<C: Encoding> {
    shared: Shared<C>,
    slots: Vec<Slot<C>>,
    /// For each slot, the last game to have ended there.
    finished: Vec<Course<C>>,
    /// A row for each slot. A game that has been cut off keeps its legal actions.
    masks: Vec<u64>,
}

/// What all the games share.
struct Shared<C: Encoding> {
    observer: Arc<Observer<C>>,
    start: Arc<Link<C>>,
    settings: Settings,
    features: usize,
}

/// A game as its actions.
struct Course<C: Encoding> {
    /// Where it began, unless that is where the batch's games do.
    start: Option<Arc<Link<C>>>,
    actions: Vec<u16>,
}

struct Slot<C: Encoding> {
    now: PartialMove<C>,
    /// Those that count towards the limit.
    moves: u32,
    stage: u32,
    /// The actions taken in this stage, as bits. A game that is sown one way has at most 32 a side.
    taken: u64,
    /// Until those could close a cycle, `visits` is not kept. This is then the stage's first position, with the
    /// number of actions before it.
    unlisted: Option<(PartialMove<C>, usize)>,
    visits: Visits,
    course: Course<C>,
    end: Option<End>,
}

#[derive(Clone, Copy)]
enum End {
    ByRules(Outcome),
    ByLimit,
}

impl<C: Encoding> Course<C> {
    const NONE: Self = Course { start: None, actions: Vec::new() };
}

impl<C: Encoding> History for Slot<C> {
    #[inline(always)]
    fn times(&self) -> u8 {
        if self.now.begun.is_some() || self.unlisted.is_some() { 1 } else { self.visits.times }
    }

    #[inline(always)]
    fn may_end(&self, limit: u32) -> bool {
        self.unlisted.is_none() && !self.visits.ending(limit).is_empty()
    }

    #[inline(always)]
    fn would_end(&self, key: &Key, limit: u32) -> bool {
        self.visits.would_end(key, limit)
    }
}

impl<C: Encoding> Slot<C> {
    fn blank(now: PartialMove<C>) -> Slot<C> {
        Slot {
            now,
            moves: 0,
            stage: 0,
            taken: 0,
            unlisted: None,
            visits: Visits::default(),
            course: Course::NONE,
            end: None,
        }
    }

    /// It keeps its own lists, so that copying seldom allocates.
    fn copy(&mut self, other: &Slot<C>) {
        let (mut visits, mut actions) =
            (std::mem::take(&mut self.visits), std::mem::take(&mut self.course.actions));
        if other.unlisted.is_none() {
            visits.copy(&other.visits);
        }
        actions.clone_from(&other.course.actions);
        *self = Slot { visits, course: Course { start: other.course.start.clone(), actions }, ..*other };
    }

    #[inline(always)]
    fn open_stage(&mut self, stage: u32) {
        (self.stage, self.taken, self.unlisted) = (stage, 0, Some((self.now, self.course.actions.len())));
    }
}

impl<C: Encoding> Shared<C> {
    #[inline(always)]
    fn engine(&self) -> &C::Engine {
        self.observer.encoding.engine()
    }

    /// It runs once a game, so one copy serves every tier.
    #[inline(never)]
    fn begin(&self, slot: &mut Slot<C>, mask: &mut [u64], start: Option<Arc<Link<C>>>) {
        (slot.now, slot.moves) = (start.as_ref().unwrap_or(&self.start).now, 0);
        slot.course.start = start;
        slot.course.actions.clear();
        slot.open_stage(self.engine().stage(&slot.now.position));
        self.arrive(Portable, slot, mask);
    }

    /// Counts the position just reached.
    #[inline(always)]
    fn visit(&self, cpu: impl Tier, slot: &mut Slot<C>, limit: u32) {
        let (engine, stage) = (self.engine(), self.engine().stage(&slot.now.position));
        if stage != slot.stage {
            slot.open_stage(stage);
        }
        // Where the first repetition ends the game, an observation must see it an action ahead.
        if slot.taken.count_ones() + u32::from(limit == 2) < self.observer.shortest_cycle {
            return;
        }
        if let Some((mut now, length)) = slot.unlisted.take() {
            slot.visits.forget();
            for &action in &slot.course.actions[length..] {
                if !engine.is_exempt(now.position) {
                    slot.visits.add(engine.key_on(cpu, &now.position), limit);
                }
                self.observer.encoding.act(cpu, &mut now, action.into());
            }
        }
        match engine.is_exempt(slot.now.position) {
            true => slot.visits.times = 1,
            false => slot.visits.add(engine.key_on(cpu, &slot.now.position), limit),
        }
    }

    /// Marks the legal actions of the position just reached, and notes whether the game has ended there.
    #[inline(always)]
    fn arrive(&self, cpu: impl Tier, slot: &mut Slot<C>, mask: &mut [u64]) {
        if let Some(limit) = self.engine().repetition_limit().filter(|_| slot.now.begun.is_none()) {
            self.visit(cpu, slot, limit);
        }
        mask.fill(0);
        slot.end = match self.observer.mask(cpu, &slot.now, slot, mask) {
            None => (slot.moves >= self.settings.move_limit).then_some(End::ByLimit),
            outcome => outcome.map(End::ByRules),
        };
    }

    #[inline(always)]
    fn act(&self, cpu: impl Tier, slot: &mut Slot<C>, mask: &mut [u64], action: usize) {
        slot.course.actions.push(action as u16);
        slot.taken |= 1 << ((2 * action + self.engine().to_move(&slot.now.position).index()) % 64);
        slot.moves += u32::from(self.observer.encoding.act(cpu, &mut slot.now, action).is_some());
        self.arrive(cpu, slot, mask);
    }

    /// Appends the last sight of a game.
    #[inline(never)]
    fn observe_end(&self, slot: &Slot<C>, mask: &[u64], finals: &mut Finals) {
        let (first, mover) = (finals.observations.len(), self.engine().to_move(&slot.now.position));
        finals.observations.resize(first + self.features, 0.0);
        self.observer.observe(Portable, &slot.now, slot, mask, mover, &mut finals.observations[first..]);
        finals.masks.extend((0..self.observer.actions).map(|action| is_marked(mask, action)));
        finals.to_move.push(mover as i8);
    }

    /// Keeps the game that has just ended, and begins the next if that is wanted.
    #[inline(never)]
    fn finish(&self, slot: &mut Slot<C>, mask: &mut [u64], finished: &mut Course<C>) {
        finished.start.clone_from(&slot.course.start);
        finished.actions.clone_from(&slot.course.actions);
        if self.settings.auto_reset {
            self.begin(slot, mask, None);
        }
    }

    fn course(&self, link: &Link<C>) -> Course<C> {
        let first = link.first().now.position;
        Course {
            start: (first != self.start.now.position).then(|| Link::root(&self.observer, first)),
            actions: link.actions(),
        }
    }
}

impl<C: Encoding> Slots<C> {
    pub fn new(start: Arc<Link<C>>, settings: Settings) -> Self {
        let (observer, games) = (start.observer.clone(), 0..settings.games);
        let mut slots = Slots {
            slots: games.clone().map(|_| Slot::blank(start.now)).collect(),
            finished: games.clone().map(|_| Course::NONE).collect(),
            masks: vec![0; settings.games * observer.words()],
            shared: Shared {
                features: observer.features(settings.repetition).len(),
                observer,
                start,
                settings,
            },
        };
        slots.reset(&games.collect::<Vec<_>>());
        slots
    }

    #[inline(always)]
    fn row(&self, game: usize) -> std::ops::Range<usize> {
        let words = self.shared.observer.words();
        game * words..game * words + words
    }

    #[inline(always)]
    fn mask(&self, game: usize) -> &[u64] {
        &self.masks[self.row(game)]
    }
}

impl<C: Encoding> Batch for Slots<C> {
    fn reset(&mut self, games: &[usize]) {
        for &game in games {
            let row = self.row(game);
            self.finished[game].actions.clear();
            self.shared.begin(&mut self.slots[game], &mut self.masks[row], None);
        }
    }

    fn step(&mut self, games: &[usize], actions: Option<&[i64]>, stepped: Stepped<'_>) -> Result<(), usize> {
        let actions = actions.unwrap_or_default();
        let is_illegal = |(&game, &action): (&usize, &i64)| {
            !usize::try_from(action).is_ok_and(|action| is_marked(self.mask(game), action))
                && self.slots[game].end.is_none()
        };
        if let Some(index) = games.iter().zip(actions).position(is_illegal) {
            return Err(index);
        }
        let Stepped { rewards, terminated, truncated, finals } = stepped;
        rewards.fill(0.0);
        terminated.fill(false);
        truncated.fill(false);
        let Slots { shared, slots, finished, masks } = self;
        let (shared, slots, masks) = (&*shared, &mut slots[..], &mut masks[..]);
        let always_visits = shared.observer.shortest_cycle == 0;
        on_cpu!(shared.engine().variant(), |cpu| for (index, &game) in games.iter().enumerate() {
            // Each game's lists lie apart from the others', and thousands of them outgrow the cache.
            if let Some(later) = slots.get(game + 4) {
                if always_visits {
                    later.visits.prefetch();
                }
                prefetch(later.course.actions.as_ptr_range().end);
            }
            let words = shared.observer.words();
            let (slot, mask) = (&mut slots[game], &mut masks[game * words..][..words]);
            let (mover, action) = (
                shared.engine().to_move(&slot.now.position),
                actions.get(index).filter(|_| slot.end.is_none()),
            );
            if let Some(&action) = action {
                shared.act(cpu, slot, mask, action as usize);
            }
            let Some(end) = slot.end else { continue };
            match end {
                End::ByRules(outcome) => {
                    (rewards[index], terminated[index]) =
                        (action.map_or(0.0, |_| worth(outcome.winner, mover)), true);
                }
                End::ByLimit => truncated[index] = true,
            }
            shared.observe_end(slot, mask, finals);
            if action.is_some() {
                shared.finish(slot, mask, &mut finished[game]);
            }
        });
        Ok(())
    }

    fn observe(&self, games: &[usize], side: Option<Side>, Rows { observations, masks, to_move }: Rows<'_>) {
        let (observer, engine) = (&*self.shared.observer, self.shared.engine());
        observations.fill(0.0);
        let rows = observations.chunks_exact_mut(self.shared.features).zip(to_move);
        on_cpu!(engine.variant(), |cpu| for (index, (&game, (row, to_move))) in
            games.iter().zip(rows).enumerate()
        {
            let (slot, mask) = (&self.slots[game], self.mask(game));
            let mover = engine.to_move(&slot.now.position);
            observer.observe(cpu, &slot.now, slot, mask, side.unwrap_or(mover), row);
            *to_move = mover as i8;
            let flags = &mut masks[index * observer.actions..];
            match side == Some(!mover) || slot.end.is_some() {
                true => flags[..observer.actions].fill(false),
                false => write_flags(mask, observer.actions, flags),
            }
        });
    }

    fn draw(&self, games: &[usize], random: &mut Random, actions: &mut [i64]) {
        on_cpu!(self.shared.engine().variant(), |cpu| for (&game, action) in games.iter().zip(actions) {
            let drawn = mask::draw(cpu, self.mask(game), random).filter(|_| self.slots[game].end.is_none());
            *action = drawn.map_or(-1, |action| action as i64);
        });
    }

    fn values(&self, game: usize, oracle: Oracle<'_>, values: &mut [f32]) {
        values.fill(f32::NAN);
        if self.slots[game].end.is_none() {
            for (action, value) in self.shared.observer.values(&self.slots[game].now, self.mask(game), oracle)
            {
                values[action] = value;
            }
        }
    }

    fn node(&self, game: usize, finished: bool) -> Option<Arc<dyn Node>> {
        let Course { start, actions } =
            if finished { &self.finished[game] } else { &self.slots[game].course };
        let start = start.as_ref().unwrap_or(&self.shared.start).clone();
        (!finished || !actions.is_empty())
            .then(|| actions.iter().fold(start, |link, &action| link.after(Portable, action)) as _)
    }

    fn moves_counted(&self, game: usize) -> u32 {
        self.slots[game].moves
    }

    fn set(&mut self, game: usize, node: &dyn Node, counted: Option<u32>) {
        let (course, row) = (self.shared.course(Link::of(node)), self.row(game));
        let Some(counted) = counted else { return self.finished[game] = course };
        let (shared, slot, mask) = (&self.shared, &mut self.slots[game], &mut self.masks[row]);
        shared.begin(slot, mask, course.start);
        course.actions.iter().for_each(|&action| shared.act(Portable, slot, mask, action.into()));
        slot.moves = counted;
        if !matches!(slot.end, Some(End::ByRules(_))) {
            slot.end = (counted >= shared.settings.move_limit).then_some(End::ByLimit);
        }
    }

    fn copy(&mut self, sources: &[usize], targets: &[usize]) {
        let ([least, most], width) =
            ([targets.iter().min(), targets.iter().max()], self.shared.observer.words());
        let may_overlap = sources.iter().any(|source| (least..=most).contains(&Some(source)));
        let written: HashSet<&usize> = targets.iter().filter(|_| may_overlap).collect();
        if may_overlap && sources.iter().any(|source| written.contains(source)) {
            let read = |&source: &usize| {
                let mut slot = Slot::blank(self.shared.start.now);
                slot.copy(&self.slots[source]);
                (slot, self.mask(source).to_vec())
            };
            for (&target, (slot, mask)) in targets.iter().zip(sources.iter().map(read).collect::<Vec<_>>()) {
                self.slots[target] = slot;
                self.masks[target * width..][..width].copy_from_slice(&mask);
            }
            return;
        }
        for (&source, &target) in sources.iter().zip(targets) {
            let [from, to] = self.slots.get_disjoint_mut([source, target]).expect("no source is a target");
            to.copy(from);
            self.masks.copy_within(source * width..(source + 1) * width, target * width);
        }
    }
}
