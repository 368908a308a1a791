//! A learned evaluation: a small neural network in 16-bit integers, so that it gives the same answer on every machine.
//!
//! Each input that a position turns on picks a row of weights. The rows are added up, sums below 0 are dropped, and
//! two outputs are read from what is left. No proof rests on either.

mod built_in;
mod file;
mod learning;
mod self_play;
#[cfg_attr(target_feature = "simd128", path = "wasm_sums.rs")]
mod sums;
mod trial;

use guti_core::Game;
use guti_core::engine::Engine;
use multiversion::multiversion;

pub use file::FaultyWeights;
pub use learning::Training;
use sums::Sums;

const WIDTH: usize = 64;
/// What 1 becomes in an input's row, and in an output's.
const INPUT_SCALE: i32 = 256;
const OUTPUT_SCALE: i32 = 1024;
/// The second output is the logarithm of a proof's size over this, so that the two are of one magnitude.
const SIZE_SCALE: i32 = 8;
const MOST_SCORE: i32 = 20_000;

#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

/// The weights that one game's self-play has taught.
#[derive(Clone, PartialEq)]
pub struct Network {
    /// The [rough fingerprint](guti_core::Rules::rough_fingerprint) of the rules.
    fingerprint: String,
    seed: u64,
    /// The positions that it has learned from.
    positions: u64,
    /// See [`Inputs::unit`](guti_core::engine::Inputs::unit).
    unit: i32,
    is_a_hunt: bool,
    outputs: [Row; 2],
    rows: Vec<Row>,
}

/// What a network makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appraisal {
    /// For the side to move, where a capture is worth about 100. In a hunt it is half way between the odds and the
    /// formula: most hunts are drawn, so the odds alone see little reason to keep a goat.
    pub score: i32,
    /// The natural logarithm of the mover's odds of winning, times the [unit](Network::unit).
    pub odds: i32,
    /// The natural logarithm of the positions in a proof of the result, in 256ths.
    pub size: i32,
}

fn is_a_hunt(game: &Game) -> bool {
    game.rules().file().family() == "hunt"
}

impl Network {
    /// The positions that it has learned from.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// What stands for odds of e to 1.
    pub fn unit(&self) -> i32 {
        self.unit
    }

    /// The engine must be that of a game which the network suits.
    #[inline(always)]
    pub fn appraise<E: Engine>(&self, engine: &E, position: &E::Position) -> Appraisal {
        appraise(self, engine, position)
    }

    #[inline(always)]
    fn read_out(&self, sums: &Sums, known: i32) -> Appraisal {
        let outputs = [sums.weigh(&self.outputs[0].0), sums.weigh(&self.outputs[1].0)];
        let learned = outputs[0] / OUTPUT_SCALE * self.unit / INPUT_SCALE;
        Appraisal {
            score: (known + (learned >> u8::from(self.is_a_hunt))).clamp(-MOST_SCORE, MOST_SCORE),
            odds: known + learned,
            size: (outputs[1] / (OUTPUT_SCALE / SIZE_SCALE)).max(0),
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn appraise<E: Engine>(network: &Network, engine: &E, position: &E::Position) -> Appraisal {
    let mut sums = Sums::new();
    let known = engine.encode(
        position,
        #[inline(always)]
        |input| sums.add(&network.rows[input].0),
    );
    network.read_out(&sums, known)
}

#[cfg(test)]
mod tests {
    use guti_core::engine::Job;
    use guti_core::{Random, RuleFile};

    use super::*;

    /// Compares the network with sums that are made one weight at a time, in wide integers.
    struct Compare<'a>(&'a Network);

    impl Job for Compare<'_> {
        type Output = ();

        fn run<E: Engine>(self, engine: &E, earlier: &[E::Position], _: &E::Position) {
            for position in earlier {
                let (network, mut inputs) = (self.0, Vec::new());
                let known = engine.encode(position, |input| inputs.push(input));
                let sum = |lane: usize| {
                    inputs.iter().map(|&input| i64::from(network.rows[input].0[lane])).sum::<i64>()
                };
                let output =
                    |row: &Row| (0..WIDTH).map(|lane| sum(lane).max(0) * i64::from(row.0[lane])).sum::<i64>();
                let [odds, size] = network.outputs.each_ref().map(output);
                let found = network.appraise(engine, position);
                assert_eq!(i64::from(found.odds - known), odds / 1024 * i64::from(network.unit) / 256);
                assert_eq!(i64::from(found.size), (size / 128).max(0));
                inputs.sort_unstable();
                assert!(inputs.is_sorted_by(|one, next| one < next), "an input is on twice in {position:?}");
            }
        }
    }

    #[test]
    fn every_game_has_inputs_and_the_vector_sums_are_the_plain_ones() {
        for id in RuleFile::built_in_ids() {
            let game = Game::new(RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap());
            let (mut training, mut state) = (Training::new(&game, 1, 1), game.start());
            while training.step().is_some() {}
            state.play_at_random(&mut Random::new(1, 0), 150);
            let trained = training.network();
            assert!(trained.to_bytes().len() as u64 <= Network::MOST_BYTES && trained.rows.len() <= 1 << 16);
            state.run(Compare(Network::built_in(&game).unwrap_or(&trained)));
        }
    }
}
