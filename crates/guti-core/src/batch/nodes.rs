//! Games that never change. Each holds its position and the node before, so a step costs the same at any depth.

use std::any::Any;
use std::sync::Arc;

use super::encoding::{Encoding, PartialMove};
use super::interface::{Batch, Encoder, Feature, Node, Rows, Settings};
use super::mask::{is_marked, marked, write_flags};
use super::observer::{History, Observer, worth};
use super::slots::Slots;
use crate::base::{Error, Key, Outcome, Side};
use crate::engine::Engine;
use crate::engine::family::Family;
use crate::engine::tier::{Tier, on_cpu};
use crate::line::Line;
use crate::simd::Portable;
use crate::state::State;

type Move<C> = <<C as Encoding>::Engine as Engine>::Move;

pub struct Link<C: Encoding> {
    pub observer: Arc<Observer<C>>,
    parent: Option<Arc<Link<C>>>,
    pub now: PartialMove<C>,
    action: u16,
    /// The move that the action completed, if it did.
    made: Option<Move<C>>,
    digest: u64,
    /// The actions taken in this stage.
    length: u32,
    /// The key's spread, if this position counts for repetition.
    spread: Option<u64>,
    times: u8,
    /// The most that any position of this stage has come up.
    most_times: u8,
}

impl<C: Encoding> Drop for Link<C> {
    /// Left to itself, freeing a long game would recurse until the stack ran out.
    fn drop(&mut self) {
        let mut parent = self.parent.take();
        while let Some(mut link) = parent.and_then(Arc::into_inner) {
            parent = link.parent.take();
        }
    }
}

impl<C: Encoding> History for Link<C> {
    fn times(&self) -> u8 {
        self.times
    }

    fn may_end(&self, limit: u32) -> bool {
        let is_long = self.length + 1 >= self.observer.shortest_cycle;
        u32::from(self.most_times) + 1 >= limit && is_long
    }

    fn would_end(&self, key: &Key, limit: u32) -> bool {
        u32::from(self.times_of(key)) + 1 >= limit
    }
}

impl<C: Encoding> Link<C> {
    pub fn root(observer: &Arc<Observer<C>>, position: <C::Engine as Engine>::Position) -> Arc<Link<C>> {
        let engine = observer.encoding.engine();
        let spread = engine.key(&position).spread();
        Arc::new(Link {
            observer: observer.clone(),
            parent: None,
            now: PartialMove { position, begun: None },
            action: 0,
            made: None,
            digest: spread,
            length: 0,
            spread: (!engine.is_exempt(position)).then_some(spread),
            times: 1,
            most_times: 1,
        })
    }

    /// It must be of these rules.
    pub fn of(node: &dyn Node) -> &Link<C> {
        (node as &dyn Any).downcast_ref().expect("the same rules have the same engine")
    }

    fn engine(&self) -> &Arc<C::Engine> {
        self.observer.encoding.engine()
    }

    /// Itself, and then back to the start.
    pub fn line(&self) -> impl Iterator<Item = &Link<C>> {
        std::iter::successors(Some(self), |link| link.parent.as_deref())
    }

    pub fn first(&self) -> &Link<C> {
        self.line().last().unwrap_or(self)
    }

    /// The game before any chain that has been begun.
    fn whole(&self) -> &Link<C> {
        self.line().find(|link| link.now.begun.is_none()).unwrap_or(self)
    }

    /// How often a position has come up, this one included.
    fn times_of(&self, key: &Key) -> u8 {
        let mut of_stage = self.line().take(self.length as usize + 1);
        let spread = Some(key.spread());
        of_stage
            .find(|link| link.spread == spread && self.engine().key(&link.now.position) == *key)
            .map_or(0, |link| link.times)
    }

    /// The action must be legal.
    #[inline(always)]
    pub fn after(self: Arc<Self>, cpu: impl Tier, action: u16) -> Arc<Link<C>> {
        let (engine, mut now) = (self.engine(), self.now);
        let made = self.observer.encoding.act(cpu, &mut now, action.into());
        let counts =
            engine.repetition_limit().is_some() && now.begun.is_none() && !engine.is_exempt(now.position);
        let key = counts.then(|| engine.key_on(cpu, &now.position));
        let (mut length, mut times, mut most_times) = (0, 1, 1);
        if engine.stage(&now.position) == engine.stage(&self.now.position) {
            length = self.length + 1;
            times += key.map_or(0, |key| self.times_of(&key));
            most_times = self.most_times.max(times);
        }
        let digest =
            (self.digest.rotate_left(29) ^ (u64::from(action) + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (observer, spread) = (self.observer.clone(), key.map(|key| key.spread()));
        Arc::new(Link {
            observer,
            parent: Some(self),
            now,
            action,
            made,
            digest,
            length,
            spread,
            times,
            most_times,
        })
    }

    /// Marks the legal actions in a blank mask, or says how the game has ended.
    #[inline(always)]
    fn mask(&self, cpu: impl Tier, mask: &mut [u64]) -> Option<Outcome> {
        let outcome = self.observer.mask(cpu, &self.now, self, mask)?;
        // A position that is given may have been cleared by the final count.
        Some(self.parent.as_ref().map_or_else(
            || self.engine().outcome_at_start(&self.now.position).unwrap_or(outcome),
            |_| outcome,
        ))
    }

    fn with_mask<T>(&self, work: impl FnOnce(&[u64], Option<Outcome>) -> T) -> T {
        let mut mask = vec![0; self.observer.words()];
        let outcome = on_cpu!(self.engine().variant(), |cpu| self.mask(cpu, &mut mask));
        work(&mask, outcome)
    }

    fn try_action(self: &Arc<Self>, action: usize) -> Option<Arc<Link<C>>> {
        let is_legal = self.with_mask(|mask, _| is_marked(mask, action));
        is_legal.then(|| on_cpu!(self.engine().variant(), |cpu| self.clone().after(cpu, action as u16)))
    }

    fn without_chain(mut self: Arc<Self>) -> Arc<Link<C>> {
        while let (Some(_), Some(parent)) = (self.now.begun, &self.parent) {
            self = parent.clone();
        }
        self
    }

    fn number(&self, name: &str) -> Option<u16> {
        self.observer.numbers[self.to_move().index()].get(name).copied()
    }
}

impl<C: Encoding> Node for Link<C> {
    fn game(&self) -> &crate::game::Game {
        &self.observer.game
    }

    fn fingerprint(&self) -> &str {
        &self.observer.fingerprint
    }

    fn digest(&self) -> u64 {
        self.digest
    }

    fn is_same(&self, other: &dyn Node) -> bool {
        if (self.digest, self.fingerprint()) != (other.digest(), other.fingerprint()) {
            return false;
        }
        let mut pairs = self
            .line()
            .zip(Link::<C>::of(other).line())
            .take_while(|(one, other)| !std::ptr::eq(*one, *other));
        pairs.all(|(one, other)| match (&one.parent, &other.parent) {
            (None, None) => one.now.position == other.now.position,
            (ours, theirs) => ours.is_some() && theirs.is_some() && one.action == other.action,
        })
    }

    fn to_move(&self) -> Side {
        self.engine().to_move(&self.now.position)
    }

    fn actions(&self) -> Vec<u16> {
        let mut actions: Vec<u16> =
            self.line().filter(|link| link.parent.is_some()).map(|link| link.action).collect();
        actions.reverse();
        actions
    }

    fn legal_actions(&self) -> Vec<u16> {
        self.with_mask(|mask, _| marked(mask).map(|action| action as u16).collect())
    }

    fn act(self: Arc<Self>, action: usize) -> Option<Arc<dyn Node>> {
        Some(self.try_action(action)?)
    }

    fn observe(&self, repetition: bool, Rows { observations, masks, to_move }: Rows<'_>) -> Option<f32> {
        debug_assert_eq!(observations.len(), self.observer.features(repetition).len());
        let mover = self.to_move();
        observations.fill(0.0);
        to_move[0] = mover as i8;
        self.with_mask(|mask, outcome| {
            write_flags(mask, self.observer.actions, masks);
            on_cpu!(self.engine().variant(), |cpu| {
                self.observer.observe(cpu, &self.now, self, mask, mover, observations)
            });
            outcome.map(|outcome| worth(outcome.winner, mover))
        })
    }

    fn hops(&self) -> Vec<String> {
        let begun = self.line().take_while(|link| link.now.begun.is_some());
        let mut hops: Vec<String> =
            begun.map(|link| self.observer.names[0][usize::from(link.action)].clone()).collect();
        hops.reverse();
        hops
    }

    fn before_chain(self: Arc<Self>) -> Arc<dyn Node> {
        self.without_chain()
    }

    fn actions_of(&self, name: &str) -> Option<Vec<u16>> {
        let (whole, mut now) = (self.whole(), self.whole().now);
        let mut actions = match whole.number(name) {
            Some(action) => vec![action],
            None => self
                .observer
                .encoding
                .hops_of(name)
                .iter()
                .map(|hop| whole.number(hop))
                .collect::<Option<_>>()?,
        };
        actions.iter().for_each(|&action| _ = self.observer.encoding.act(Portable, &mut now, action.into()));
        actions.extend(now.begun.and_then(|_| whole.number("stop")));
        Some(actions)
    }

    fn play(self: Arc<Self>, text: &str) -> Result<Arc<dyn Node>, Error> {
        let link = self.without_chain();
        if !link.observer.encoding.has_chains()
            && let Some(next) = link.number(text).and_then(|action| link.try_action(action.into()))
        {
            return Ok(next);
        }
        let mut state = link.state();
        state.play(text)?;
        let actions = state
            .last_move()
            .and_then(|name| link.actions_of(&name))
            .expect("every legal move is made of actions");
        let after: Arc<Self> = actions.into_iter().fold(link, |link, action| link.after(Portable, action));
        Ok(after)
    }

    fn previous(self: Arc<Self>) -> Option<Arc<dyn Node>> {
        Some(self.without_chain().parent.clone()?.without_chain())
    }

    fn first_position(&self) -> String {
        self.engine().position_name(&self.first().now.position)
    }

    fn position(&self) -> String {
        let (engine, whole) = (self.engine(), self.whole());
        let settled =
            whole.with_mask(|_, outcome| outcome.map(|outcome| engine.settle(&whole.now.position, outcome)));
        engine.position_name(&settled.unwrap_or(whole.now.position))
    }

    fn moves(&self) -> Vec<String> {
        let mut moves: Vec<String> =
            self.line().filter_map(|link| link.made).map(|made| self.engine().move_name(made)).collect();
        moves.reverse();
        moves
    }

    fn legal_moves(&self) -> Vec<String> {
        let (engine, whole, mut moves) = (self.engine(), self.whole(), Vec::new());
        if engine.bans_repetition() {
            return whole.state().legal_moves();
        }
        if whole.with_mask(|_, outcome| outcome.is_none()) {
            engine.moves(&whole.now.position, &mut moves);
        }
        moves.into_iter().map(|legal| engine.move_name(legal)).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        let whole = self.whole();
        // Only a list of moves can find that there are too many chains.
        let too_many = || {
            self.observer
                .encoding
                .has_chains()
                .then(|| self.engine().moves(&whole.now.position, &mut Vec::new()))?
        };
        whole.with_mask(|_, outcome| outcome).or_else(too_many)
    }

    fn state(&self) -> State {
        let mut later: Vec<_> =
            self.line().filter_map(|link| Some((link.made?, link.now.position))).collect();
        later.reverse();
        State::new(
            self.game().clone(),
            C::any_line(Line::through(self.engine(), self.first().now.position, &later)),
        )
    }

    fn batch(&self, settings: Settings) -> Box<dyn Batch> {
        Box::new(Slots::new(Link::root(&self.observer, self.whole().now.position), settings))
    }
}

impl<C: Encoding> Encoder for Arc<Observer<C>> {
    fn actions(&self, side: Side) -> &[String] {
        &self.names[side.index()]
    }

    fn features(&self, repetition: bool) -> &[Feature] {
        Observer::features(self, repetition)
    }

    fn sites(&self) -> Vec<String> {
        self.encoding.sites()
    }

    fn adjacency(&self) -> Vec<bool> {
        Observer::adjacency(self)
    }

    fn permutations(&self, sites: &[u8]) -> Option<[Vec<usize>; 2]> {
        Observer::permutations(self, sites)
    }

    fn start(&self, position: Option<&str>) -> Result<Arc<dyn Node>, Error> {
        let engine = &**self.encoding.engine();
        Ok(Link::root(
            self,
            position.map_or_else(|| Ok(engine.start()), |text| self.game.read_position(engine, text))?,
        ))
    }
}
