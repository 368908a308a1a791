//! A position as a key, and back. [`KeyShape`] says which parts a game has.

use super::compiled::Wide;
use super::position::{Phase, Position, Relay, Standing};
use crate::base::{Key, Side, members};
use crate::sowing::rules::key_shape::KeyShape;

/// A key while it is written or read, from its lowest bit.
#[derive(Default)]
struct Bits {
    /// The last is room to spill into, and stays 0.
    words: [u64; 5],
    at: u32,
}

impl Bits {
    #[inline(always)]
    fn put(&mut self, value: u64, bits: u32) {
        let (word, spread) = ((self.at / 64 % 4) as usize, u128::from(value) << (self.at % 64));
        self.words[word] |= spread as u64;
        self.words[word + 1] |= (spread >> 64) as u64;
        self.at += bits;
    }

    /// Writes up to eight counts, one to a byte, in unary: a 0 for each counter, and then a 1.
    #[inline(always)]
    fn put_counts(&mut self, counts: u64, length: u32) {
        const ONES: u64 = u64::MAX / 255;
        // The running totals, all at once. None can overflow, since a game has fewer than 248 counters.
        let ends = (counts + (ONES << 8)).wrapping_mul(ONES).to_le_bytes();
        let bits = u32::from(ends[7]) - 7 + length;
        if ends[7] < 64 {
            let word = ends.iter().fold(0u64, |word, &end| word | 1 << (end & 63));
            return self.put(word & (u64::MAX >> (64 - bits)), bits);
        }
        for &count in &counts.to_le_bytes()[..length as usize] {
            self.at += u32::from(count);
            self.put(1, 1);
        }
    }

    fn take(&mut self, bits: u32) -> u64 {
        let word = (self.at / 64 % 4) as usize;
        let value = (u128::from(self.words[word]) | u128::from(self.words[word + 1]) << 64) >> (self.at % 64);
        self.at += bits;
        value as u64 & ((1 << bits) - 1)
    }

    fn take_count(&mut self) -> u8 {
        (0..u8::MAX).take_while(|_| self.take(1) == 0).count() as u8
    }
}

fn side_of(bit: u64) -> Side {
    Side::One.other_if(bit & 1 == 1)
}

impl Phase {
    #[inline(always)]
    pub fn bits(self) -> u64 {
        let of = |standing: Standing| standing.loser as u8 | (standing.next as u8) << 1;
        let (kind, detail) = match self {
            Phase::Play => (0, 0),
            Phase::Relay(relay) => {
                (1, relay.hole << 2 | u8::from(relay.other_way) << 1 | u8::from(relay.quiet))
            }
            Phase::Extra(left) => (2, left),
            Phase::Arranging => (3, 0),
            Phase::Between(standing) => (4, of(standing)),
            Phase::SettingOut(standing) => (5, of(standing)),
            Phase::Claiming(begins) => (6, begins as u8),
        };
        kind | u64::from(detail) << 3
    }

    fn from_bits(bits: u64) -> Phase {
        let detail = bits >> 3;
        let standing = Standing { loser: side_of(detail), next: side_of(detail >> 1) };
        match bits & 7 {
            1 => Phase::Relay(Relay {
                hole: (detail >> 2) as u8,
                other_way: detail & 2 != 0,
                quiet: detail & 1 != 0,
            }),
            2 => Phase::Extra(detail as u8),
            3 => Phase::Arranging,
            4 => Phase::Between(standing),
            5 => Phase::SettingOut(standing),
            6 => Phase::Claiming(side_of(detail)),
            _ => Phase::Play,
        }
    }
}

impl Position {
    /// See [`Family::digest`](crate::engine::family::Family::digest). Few holes hold 16, so two share a byte.
    #[inline(always)]
    pub fn digest(&self) -> Key {
        let word = |index: usize| u64::from_le_bytes(self.holes.as_chunks().0[index]);
        let row = |row: usize| word(2 * row).wrapping_add(word(2 * row + 1).rotate_left(4));
        let rest = u64::from(u16::from_le_bytes(self.captured))
            | u64::from(self.round) << 16
            | (self.side as u64) << 32;
        Key([row(0) ^ rest.rotate_left(28), row(1), row(2), row(3)])
    }
}

impl Wide {
    #[inline(never)]
    pub fn pack(&self, position: &Position) -> Key {
        let (shape, layout, mut key) = (&self.shape, self.rules.layout, Bits::default());
        let (mut numbers, mut bits) = (position.side as u64, KeyShape::TURN);
        numbers |= u64::from(position.sowed_last) << 1 | u64::from(position.endless) << 2;
        let way = |way: Option<bool>| way.map_or(0, |other| 2 | u64::from(other));
        for (number, width) in [
            (position.phase.bits(), shape.phase),
            (u64::from(position.round - 1), shape.round),
            (way(position.ways[0]) | way(position.ways[1]) << 2, 2 * shape.way),
            (u16::from_le_bytes(position.spare).into(), 2 * shape.spare),
            (position.ended_at.map_or(0, |hole| 64 | u64::from(hole)), shape.ended_at),
            (position.passed.into(), shape.passed),
        ] {
            (numbers, bits) = (numbers | number << bits, bits + width);
        }
        key.put(numbers, bits);
        let mut put_set = |set: u64, width: u32| {
            if width > 0 {
                let rows =
                    (0..u32::from(layout.rows)).map(|row| (set >> (16 * row) & 0xffff) << (row * width));
                key.put(rows.sum(), width * u32::from(layout.rows));
            }
        };
        put_set(position.closed, shape.closed);
        put_set(position.lifted, shape.lifted);
        for side in 0..2 {
            put_set(position.owned[side], shape.owned);
            put_set(position.claims[side], shape.claims);
        }
        let words = position.holes.as_chunks().0;
        for &(first, length) in &self.stretches {
            let word = u64::from_le_bytes(words[usize::from(first / 8 % 8)]) >> (8 * (first % 8));
            key.put_counts(word & (u64::MAX >> (64 - 8 * length)), length.into());
        }
        let aside = u32::from_le_bytes([
            position.captured[0],
            position.captured[1],
            position.reserve[0],
            position.reserve[1],
        ]);
        key.put_counts(aside.into(), if shape.has_reserve { 4 } else { 2 });
        let [a, b, c, d, _] = key.words;
        Key([a, b, c, d])
    }

    pub fn unpack(&self, &Key([a, b, c, d]): &Key) -> Position {
        let (shape, layout, mut key) =
            (&self.shape, self.rules.layout, Bits { words: [a, b, c, d, 0], at: 0 });
        let mut position = self.blank(side_of(key.take(1)));
        (position.sowed_last, position.endless) = (key.take(1) == 1, key.take(1) == 1);
        position.phase = Phase::from_bits(key.take(shape.phase));
        position.round = key.take(shape.round) as u16 + 1;
        position.ways =
            [(); 2].map(|()| Some(key.take(shape.way)).filter(|&way| way != 0).map(|way| way == 3));
        position.spare = [(); 2].map(|()| key.take(shape.spare) as u8);
        position.ended_at =
            Some(key.take(shape.ended_at) as u8).filter(|&hole| hole != 0).map(|hole| hole & 63);
        position.passed = key.take(shape.passed) == 1;
        let mut take_set = |set: &mut u64, width: u32| {
            if width > 0 {
                *set = (0..layout.rows).map(|row| key.take(width) << (16 * row)).sum();
            }
        };
        take_set(&mut position.closed, shape.closed);
        take_set(&mut position.lifted, shape.lifted);
        for side in 0..2 {
            take_set(&mut position.owned[side], shape.owned);
            take_set(&mut position.claims[side], shape.claims);
        }
        members(layout.holes()).for_each(|hole| *position.at_mut(hole) = key.take_count());
        position.captured = [(); 2].map(|()| key.take_count());
        position.reserve = [(); 2].map(|()| if shape.has_reserve { key.take_count() } else { 0 });
        let counted = position.holes.iter().chain(&position.captured).chain(&position.reserve);
        position.out = counted.fold(self.rules.start.total, |rest, &counters| rest.wrapping_sub(counters));
        position.moves_played = self.rules.opening_moves();
        position
    }

    /// See [`Engine::stage`](crate::engine::Engine::stage). A round counts for more than all that happens in it.
    #[inline(always)]
    pub fn stage_of(&self, position: &Position) -> u32 {
        let [captured, reserve] =
            [position.captured, position.reserve].map(|pair| u32::from(pair[0]) + u32::from(pair[1]));
        let within_round = match position.phase {
            Phase::SettingOut(_) => 1025 + captured,
            Phase::Claiming(_) => 1024,
            Phase::Between(_) => 0,
            // Captures that can be put back are no step that cannot be undone.
            _ if self.rules.refill.is_some() => 1 + reserve,
            _ => 256 - captured + reserve,
        };
        u32::from(u16::MAX - position.round) * 2048 + within_round
    }
}
