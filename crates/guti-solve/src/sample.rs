//! Positions drawn at random from a table.

use guti_core::Random;
use guti_core::engine::{Engine, Job};
use guti_search::Tables;

use crate::{Table, positions};

/// A draw is made again if it is over, or is no position of the game. Past so many in a row, none is left to find.
const MOST_TRIES: usize = 100_000;

struct Sample<'a> {
    table: &'a Table,
    size: usize,
    random: Random,
    stop: &'a dyn Fn() -> bool,
}

impl Job for Sample<'_> {
    type Output = Vec<String>;

    fn run<E: Engine>(mut self, engine: &E, _: &[E::Position], _: &E::Position) -> Vec<String> {
        let (table, groups) = (self.table, positions::up_to(&self.table.view, self.table.solution().pieces));
        let all: u128 = groups.iter().map(|group| u128::from(group.length)).sum();
        let mut draw = || {
            let bits = (0..4).fold(0, |bits, _| bits << 31 | u128::from(self.random.below(1 << 31)));
            let mut index = bits.checked_rem(all)?;
            let group = groups
                .iter()
                .find(|group| index.checked_sub(group.length.into()).map(|rest| index = rest).is_none())?;
            let key = group.key(index as u64);
            let name = table.winner(&key).map(|_| engine.position_name(&engine.position(&key)))?;
            table.game.start_from(&name).is_ok_and(|state| state.outcome().is_none()).then_some(name)
        };
        (0..self.size)
            .map_while(|_| (0..MOST_TRIES).take_while(|_| !(self.stop)()).find_map(|_| draw()))
            .collect()
    }
}

impl Table {
    /// Unfinished positions in notation, each drawn uniformly. There are fewer only if it is stopped, or finds none.
    #[doc(hidden)]
    pub fn sample(&self, size: usize, seed: u64, stop: &dyn Fn() -> bool) -> Vec<String> {
        self.game.start().run(Sample { table: self, size, random: Random::new(seed, 0), stop })
    }
}
