//! Trains a network by gradient descent on its own games.
//!
//! The weights are kept as floats and rounded after each round. Every sum is made in a fixed order, and `libm` gives
//! the exponentials, so a seed gives the same weights on every machine.

use guti_core::engine::Inputs;
use guti_core::{Game, Random};
use multiversion::multiversion;

use super::file::inputs_of;
use super::self_play::{Lessons, SelfPlay, chance};
use super::{INPUT_SCALE, Network, OUTPUT_SCALE, Row, SIZE_SCALE, WIDTH, is_a_hunt};

/// A round plays this many positions with the network as it stands, and then learns from them.
const ROUND: u64 = 8192;

/// The rate of learning falls from this to nearly 0. It is shared among a position's inputs.
const FIRST_RATE: f32 = 0.3;
/// Every position moves the outputs' weights, so they take smaller steps.
const OUTPUTS_PACE: f32 = 0.05;

type Floats = [f32; WIDTH];

/// A network in the making.
pub struct Training {
    game: Game,
    goal: u64,
    network: Network,
    outputs: [Floats; 2],
    rows: Vec<Floats>,
}

/// Neighbouring counts begin alike, so that rare ones have something to go on.
fn first_rows(inputs: &Inputs, draw: &mut impl FnMut() -> f32) -> Vec<Floats> {
    let mut rows = Vec::new();
    for &[firsts, seconds] in &inputs.groups {
        let mut slopes =
            |values: usize| -> Floats { std::array::from_fn(|_| 0.5 * draw() / (values as f32).sqrt()) };
        let (one, other) = (slopes(firsts), slopes(seconds));
        for input in 0..firsts * seconds {
            let [first, second] = [input / seconds, input % seconds].map(|count| (count as f32).sqrt());
            rows.push(std::array::from_fn(|lane| {
                first * one[lane] + second * other[lane] + 0.03 * draw() + 0.01
            }));
        }
    }
    rows
}

impl Training {
    /// Begins to learn a game from about this many positions.
    pub fn new(game: &Game, seed: u64, positions: u64) -> Training {
        let (inputs, mut random) = (inputs_of(game), Random::new(seed, u64::MAX));
        let mut draw = || random.below(2001) as f32 / 1000.0 - 1.0;
        let rows = first_rows(&inputs, &mut draw);
        let outputs = [std::array::from_fn(|_| 0.3 * draw()), std::array::from_fn(|_| 0.2 * draw() + 0.05)];
        let network = Network {
            fingerprint: game.rules().rough_fingerprint(),
            seed,
            positions: 0,
            unit: inputs.unit,
            is_a_hunt: is_a_hunt(game),
            outputs: [Row([0; WIDTH]); 2],
            rows: vec![Row([0; WIDTH]); rows.len()],
        };
        Training { game: game.clone(), goal: positions, network, outputs, rows }
    }

    /// Plays and learns for a moment. It gives how far on it is, from 0 to 1, or `None` once it has finished.
    pub fn step(&mut self) -> Option<f64> {
        let (done, goal) = (self.network.positions, self.goal);
        let positions = goal.checked_sub(done).filter(|&left| left > 0)?.min(ROUND) as usize;
        let (mut random, progress) = (Random::new(self.network.seed, done), done as f32 / goal as f32);
        // A hunt must look at the reply, to see a hop coming. In sowing games, more positions teach more than depth.
        let depth = 1 + u8::from(self.network.is_a_hunt);
        let mut lessons =
            self.game.start().run(SelfPlay { network: &self.network, random: &mut random, positions, depth });
        random.shuffle(&mut lessons.all);
        learn(self, &lessons, FIRST_RATE * (1.01 - progress));
        self.network.positions += positions as u64;
        Some(self.network.positions as f64 / goal as f64)
    }

    /// The network as it stands.
    pub fn network(self) -> Network {
        self.network
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn learn(training: &mut Training, lessons: &Lessons, rate: f32) {
    let Training { outputs, rows, network, .. } = training;
    for lesson in &lessons.all {
        let (inputs, mut sums) = (&lessons.inputs[lesson.inputs.clone()], [0f32; WIDTH]);
        for &input in inputs {
            let row = &rows[usize::from(input)];
            (0..WIDTH).for_each(|lane| sums[lane] += row[lane]);
        }
        sums.iter_mut().for_each(|sum| *sum = if *sum > 0.0 { *sum } else { 0.0 });
        let odds = lesson.known as f32 / network.unit as f32 + dot(&sums, &outputs[0]);
        let size_error = lesson.size / SIZE_SCALE as f32 - dot(&sums, &outputs[1]);
        let rate = rate / inputs.len().max(12) as f32;
        let steps = [rate * 2.0 * (lesson.chance - chance(odds)), rate * 0.5 * size_error.clamp(-1.0, 1.0)];
        let mut changes = [0f32; WIDTH];
        for lane in 0..WIDTH {
            let change = steps[0] * outputs[0][lane] + steps[1] * outputs[1][lane];
            changes[lane] = if sums[lane] > 0.0 { change } else { 0.0 };
        }
        for (output, step) in outputs.iter_mut().zip(steps) {
            let step = OUTPUTS_PACE * step;
            (0..WIDTH).for_each(|lane| output[lane] += step * sums[lane]);
        }
        for &input in inputs {
            let row = &mut rows[usize::from(input)];
            (0..WIDTH).for_each(|lane| row[lane] += changes[lane]);
        }
    }
    round(&mut network.outputs, outputs, OUTPUT_SCALE);
    round(&mut network.rows, rows, INPUT_SCALE);
}

/// In eight running sums, which vectors can keep in the same order as plain code.
#[inline(always)]
fn dot(one: &Floats, other: &Floats) -> f32 {
    let mut parts = [0f32; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        (0..8).for_each(|lane| parts[lane] += one[lane] * other[lane]);
    }
    parts.iter().sum()
}

#[inline(always)]
fn round(rounded: &mut [Row], rows: &[Floats], scale: i32) {
    for (rounded, row) in rounded.iter_mut().zip(rows) {
        for (rounded, weight) in rounded.0.iter_mut().zip(row) {
            // Past 2^23 a float has no fraction, so its low bits are the nearest integer.
            *rounded = ((weight * scale as f32).clamp(-32_000.0, 32_000.0) + 12_582_912.0).to_bits() as i16;
        }
    }
}
