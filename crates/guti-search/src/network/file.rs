//! A file of weights. Format 1, with numbers in little-endian order:
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8, 4, 16 | `GUTIWGTS`, the format, the rules' rough fingerprint |
//! | 8, 8 | the seed, and the positions learned from |
//! | 128 each | 64 weights of 16 bits for each of the two outputs, and then for each input |
//! | 8 | the FNV-1a hash of all that |

use std::fmt;

use guti_core::Game;
use guti_core::engine::{Engine, Inputs, Job};

use super::{Network, Row, WIDTH, is_a_hunt};

const MAGIC: &[u8; 8] = b"GUTIWGTS";
const FORMAT: u32 = 1;

/// Why some bytes are not a game's weights. Its text completes "the file ...".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultyWeights(&'static str);

impl fmt::Display for FaultyWeights {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

impl std::error::Error for FaultyWeights {}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes()
}

/// The fingerprint that a file claims, without any test of it.
pub fn fingerprint_in(bytes: &[u8]) -> &[u8] {
    bytes.get(12..28).unwrap_or_default()
}

pub fn inputs_of(game: &Game) -> Inputs {
    struct InputsOf;
    impl Job for InputsOf {
        type Output = Inputs;

        fn run<E: Engine>(self, engine: &E, _: &[E::Position], _: &E::Position) -> Inputs {
            engine.inputs().clone()
        }
    }
    game.start().run(InputsOf)
}

impl Network {
    /// No game's file is larger.
    pub const MOST_BYTES: u64 = 4 << 20;

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = [self.seed, self.positions].map(u64::to_le_bytes).concat();
        let mut bytes = [MAGIC, &FORMAT.to_le_bytes()[..], self.fingerprint.as_bytes(), &numbers].concat();
        bytes.extend(self.outputs.iter().chain(&self.rows).flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// Reads a file, if it is sound and was trained for this game.
    pub fn read(bytes: &[u8], game: &Game) -> Result<Network, FaultyWeights> {
        let damaged = FaultyWeights("is damaged or cut short");
        let rest = bytes.strip_prefix(MAGIC).ok_or(FaultyWeights("holds no weights"))?;
        let (format, rest) = rest.split_first_chunk().ok_or(damaged.clone())?;
        if u32::from_le_bytes(*format) > FORMAT {
            return Err(FaultyWeights("was written by a later release"));
        }
        let (rest, sum) = rest.split_last_chunk().ok_or(damaged.clone())?;
        let (header, weights) = rest.split_first_chunk::<32>().ok_or(damaged.clone())?;
        if checksum(&bytes[..bytes.len() - 8]) != *sum {
            return Err(damaged);
        }
        let (fingerprint, inputs) = (game.rules().rough_fingerprint(), inputs_of(game));
        if fingerprint_in(bytes) != fingerprint.as_bytes()
            || weights.len() != 2 * WIDTH * (2 + inputs.count())
        {
            return Err(FaultyWeights("was trained for other rules"));
        }
        let row =
            |bytes: &[u8]| Row(std::array::from_fn(|lane| i16::from_le_bytes(bytes.as_chunks().0[lane])));
        let mut rows: Vec<Row> = weights.chunks(2 * WIDTH).map(row).collect();
        let outputs = [rows[0], rows[1]];
        rows.drain(..2);
        let [seed, positions] = [2, 3].map(|word| u64::from_le_bytes(header.as_chunks().0[word]));
        Ok(Network {
            fingerprint,
            seed,
            positions,
            unit: inputs.unit,
            is_a_hunt: is_a_hunt(game),
            outputs,
            rows,
        })
    }

    /// Whether it was trained for these rules, or for ones that differ only in how repetition, a majority, a grand
    /// slam, the opening or a full circuit is played.
    pub fn suits(&self, game: &Game) -> bool {
        self.fingerprint == game.rules().rough_fingerprint()
    }
}
