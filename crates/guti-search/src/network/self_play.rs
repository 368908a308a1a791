//! Games of a network against itself, and what each position in them should have been worth: TD(λ).

use std::ops::Range;

use guti_core::engine::{Engine, Job, Sightings};
use guti_core::{Outcome, Random, Side};

use super::Network;

/// Each of the first moves is random half of the time. After them, one move in 4 to 23 is.
const OPENING: usize = 6;
/// The share of a position's lesson that comes from the rest of the game, and not from its best move's guess.
const LAMBDA: f32 = 0.7;
const LONGEST_GAME: usize = 400;
/// Chains of hops can run into thousands, and only this many are looked at.
const MOST_MOVES: usize = 64;
/// The logarithm of a proof's size is taken to be no more than this.
const LARGEST: f32 = 60.0;

#[derive(Default)]
pub struct Lessons {
    pub all: Vec<Lesson>,
    /// Those of every lesson, one list after another.
    pub inputs: Vec<u16>,
}

pub struct Lesson {
    pub inputs: Range<usize>,
    /// The part of the score that is not learned.
    pub known: i32,
    /// Of a win for the side to move, with a draw as half.
    pub chance: f32,
    /// The logarithm of the positions in a proof.
    pub size: f32,
}

/// The chance that has these odds, given as a logarithm.
#[inline(always)]
pub fn chance(odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-odds.clamp(-30.0, 30.0)))
}

pub struct SelfPlay<'a> {
    pub network: &'a Network,
    pub random: &'a mut Random,
    pub positions: usize,
    /// The moves that it looks ahead.
    pub depth: u8,
}

/// A position after a move, valued for the side that made the move.
#[derive(Clone, Copy)]
struct Child<P> {
    position: P,
    chance: f32,
    size: f32,
}

/// A move of a game, and what was thought of the best move there.
struct Step {
    side: Side,
    /// What the other moves add to the logarithm of the proof's size.
    growth: f32,
    was_best: bool,
}

struct Player<'a, E: Engine> {
    engine: &'a E,
    network: &'a Network,
    /// The moves of every position on the line being searched.
    moves: Vec<E::Move>,
    children: Vec<Child<E::Position>>,
}

fn points(outcome: Outcome, side: Side) -> f32 {
    outcome.winner.map_or(0.5, |winner| f32::from(u8::from(winner == side)))
}

impl<P> Child<P> {
    /// Likely wins come first, and then short ones.
    fn merit(&self) -> f32 {
        (self.chance - 0.5) * (1.0 - 0.006 * self.size)
    }
}

impl<E: Engine> Player<'_, E> {
    /// The logarithm of the odds for `side`, by alpha-beta search.
    fn search(&mut self, position: &E::Position, side: Side, depth: u8, mut alpha: f32, beta: f32) -> f32 {
        if self.engine.to_move(position) != side {
            return -self.search(position, !side, depth, -beta, -alpha);
        }
        let first = self.moves.len();
        let end = if depth == 0 {
            self.engine.outcome(position)
        } else {
            self.engine.moves(position, &mut self.moves)
        };
        if let Some(outcome) = end {
            return 60.0 * (points(outcome, side) - 0.5);
        } else if depth == 0 {
            return self.network.appraise(self.engine, position).odds as f32 / self.network.unit as f32;
        }
        for place in first..self.moves.len().min(first + MOST_MOVES) {
            let next = self.engine.play(position, self.moves[place]);
            alpha = alpha.max(self.search(&next, side, depth - 1, alpha, beta));
            if alpha >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        alpha
    }

    /// Fills `children`, with the best first, or says how the game has ended.
    fn look_ahead(&mut self, position: &E::Position, depth: u8, random: &mut Random) -> Option<Outcome> {
        let (engine, side) = (self.engine, self.engine.to_move(position));
        self.children.clear();
        if let Some(outcome) = engine.moves(position, &mut self.moves) {
            return Some(outcome);
        }
        if self.moves.len() > MOST_MOVES {
            random.shuffle(&mut self.moves);
        }
        for chosen in self.moves.drain(..).take(MOST_MOVES) {
            let position = engine.play(position, chosen);
            let (chance, size) = match engine.outcome(&position) {
                Some(outcome) => (points(outcome, side), 0.0),
                None => {
                    let appraisal = self.network.appraise(engine, &position);
                    let sign = if engine.to_move(&position) == side { 1.0 } else { -1.0 };
                    let odds = sign * appraisal.odds as f32 / self.network.unit as f32;
                    (chance(odds), (appraisal.size as f32 / 256.0).min(LARGEST))
                }
            };
            self.children.push(Child { position, chance, size });
        }
        let best = (0..self.children.len())
            .max_by(|&a, &b| self.children[a].merit().total_cmp(&self.children[b].merit()));
        self.children.swap(0, best.unwrap_or(0));
        if depth > 1 {
            let mut alpha = -31.0;
            for place in 0..self.children.len() {
                let odds = self.search(&{ self.children[place].position }, side, depth - 1, alpha, 31.0);
                if odds > alpha {
                    (alpha, self.children[place].chance) = (odds, chance(odds));
                    self.children.swap(0, place);
                }
            }
        }
        None
    }

    /// A winner's proof needs the best move alone, and a loser's needs every move.
    fn growth(&self) -> f32 {
        let best = self.children[0];
        let share = |size: f32| libm::expf((size - best.size).min(3.0));
        let (itself, all) = (share(0.0), self.children.iter().map(|child| share(child.size)).sum::<f32>());
        best.chance * libm::logf(1.0 + itself) + (1.0 - best.chance) * libm::logf(all + itself)
    }
}

impl Job for SelfPlay<'_> {
    type Output = Lessons;

    fn run<E: Engine>(self, engine: &E, _: &[E::Position], start: &E::Position) -> Lessons {
        let SelfPlay { network, random, positions, depth } = self;
        let mut player = Player { engine, network, moves: Vec::new(), children: Vec::new() };
        let (mut lessons, mut steps, mut sightings) = (Lessons::default(), Vec::new(), Sightings::default());
        while lessons.all.len() < positions {
            let (mut position, random_one_in, mut circled) = (*start, 4 + random.below(20), None);
            while steps.len() < LONGEST_GAME && player.look_ahead(&position, depth, random).is_none() {
                let (first, best) = (lessons.inputs.len(), player.children[0]);
                let known = engine.encode(&position, |input| lessons.inputs.push(input as u16));
                lessons.all.push(Lesson {
                    inputs: first..lessons.inputs.len(),
                    known,
                    chance: best.chance,
                    size: best.size,
                });
                let is_random = random.below(if steps.len() < OPENING { 2 } else { random_one_in }) == 0;
                let place = if is_random { random.below(player.children.len() as u32) as usize } else { 0 };
                steps.push(Step {
                    side: engine.to_move(&position),
                    growth: player.growth(),
                    was_best: place == 0,
                });
                position = player.children[place].position;
                if sightings.push(engine.key(&position)) >= engine.repetition_limit().unwrap_or(3) {
                    circled = Some(engine.repetition_outcome(&position));
                    break;
                }
            }
            if steps.is_empty() {
                break;
            }
            steps.iter().for_each(|_| sightings.pop());
            look_back(&mut lessons.all, &mut steps, circled);
        }
        lessons
    }
}

/// Mixes into each lesson of the last game what followed it, as far as the best moves were played.
fn look_back(lessons: &mut [Lesson], steps: &mut Vec<Step>, circled: Option<Outcome>) {
    let mut later = circled.map(|outcome| (Side::One, points(outcome, Side::One), None));
    for (lesson, step) in lessons.iter_mut().rev().zip(steps.drain(..).rev()) {
        if let Some((side, chance, size)) = later.filter(|_| step.was_best) {
            lesson.chance += LAMBDA * (if side == step.side { chance } else { 1.0 - chance } - lesson.chance);
            lesson.size += LAMBDA * (size.unwrap_or(lesson.size) - lesson.size);
        }
        lesson.size = (lesson.size + step.growth).min(LARGEST);
        later = Some((step.side, lesson.chance, Some(lesson.size)));
    }
}
