//! Checks a table against the ordinary move generator.
//!
//! If every value follows from those that its moves lead to, then all are right: distances count down
//! to real ends, so no circle of wins can vouch for itself.

use std::sync::atomic::{AtomicU64, Ordering};

use guti_core::Random;
use guti_core::engine::{Engine, Job, Key};
use guti_core::solver_view::{End, SolverView};
use guti_search::Value;
use rayon::prelude::*;

use crate::error::{Error, ErrorKind, Result};
use crate::group::Group;
use crate::options::state_at;
use crate::proving::is_won_outright;
use crate::sowing::searching::Budget;
use crate::sowing::{Endgames, strategy};
use crate::work::{Watcher, Work, go_on};
use crate::{Findings, Options, Prover, Solution, Table, positions, resources};

const CHUNK: u64 = 1024;

/// Which positions to verify.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// All of them.
    Full,
    /// About this many, shared equally among the stages and drawn with this seed.
    Sample {
        /// How many.
        positions: u64,
        /// The seed.
        seed: u64,
    },
}

impl Table {
    /// Tests every checksum, then works out values again from those that their moves lead to.
    /// It gives the number of positions checked.
    pub fn verify(&self, extent: Extent, options: &Options, watcher: &dyn Watcher) -> Result<u64> {
        options.on_threads(|| {
            watcher.progress(0.0, "Testing checksums");
            let check = |name| go_on(watcher).and_then(|()| self.blocks.folder().open(name)?.check());
            self.parts.par_iter().try_for_each(check)?;
            self.blocks.folder().check_search()?;
            self.game.start().run(Verify { table: self, extent, watcher })
        })
    }

    /// Plays the strategy behind a sowing game's `solution` against every reply, by the plain rules. It gives the
    /// number of positions walked, or `None` if no search proved a win, nor a draw in a game that must end.
    pub fn verify_strategy(
        &self,
        solution: &Solution,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Option<u64>> {
        let (SolverView::Sowing(view), Some(leads)) = (self.view.clone(), &solution.leads) else {
            return Ok(None);
        };
        let state = solution
            .position
            .as_ref()
            .map_or_else(|| Ok(self.game.start()), |text| state_at(&self.game, text))?;
        if is_won_outright(&view) {
            let (folder, options) = (self.blocks.folder(), Options { max_pieces: None, ..options.clone() });
            let mut prover =
                Prover::open(&state, folder.clone(), Some(folder.lock()?), &options, None, watcher)?;
            let Some(winner) = leads.proof(leads.lead).and_then(|proof| proof.winner) else {
                return Ok(None);
            };
            // An earlier release kept the result, but not its proof.
            prover.plan_search(Prover::USUAL_NODES, false);
            prover.run(watcher)?;
            prover.plan_check();
            prover.run(watcher)?;
            let Findings { root, walked, .. } = prover.findings();
            let problem =
                "the proof does not give the table's winner. Remove the table, and solve the game again.";
            return if root.winner() == Some(Some(winner)) {
                Ok(walked)
            } else {
                Err(Error::new(ErrorKind::Damaged, problem))
            };
        }
        let (endgames, work) =
            (Endgames::new(&view, solution.pieces), Work::new(self.blocks.folder(), watcher));
        let budget = Budget::new(&view, None, false, resources::memory(), options.memory);
        options.on_threads(|| strategy::walk(&endgames, &self.blocks, &state, leads.lead, budget, &work))
    }
}

struct Verify<'a> {
    table: &'a Table,
    extent: Extent,
    watcher: &'a dyn Watcher,
}

impl Job for Verify<'_> {
    type Output = Result<u64>;

    fn run<E: Engine>(self, engine: &E, _: &[E::Position], _: &E::Position) -> Result<u64> {
        let groups = positions::up_to(&self.table.view, self.table.solution().pieces);
        let (share, seed) = match self.extent {
            Extent::Full => (u64::MAX, 0),
            Extent::Sample { positions, seed } => (positions.div_ceil(groups.len() as u64), seed),
        };
        let (whole, done) =
            (groups.iter().map(|group| group.length.min(share)).sum::<u64>(), AtomicU64::new(0));
        for (group, number) in groups.iter().zip(0u64..) {
            let wanted = group.length.min(share);
            (0..wanted.div_ceil(CHUNK)).into_par_iter().try_for_each(|chunk| {
                let mut random = Random::new(seed, number << 48 ^ chunk);
                let indices = chunk * CHUNK..wanted.min((chunk + 1) * CHUNK);
                for index in indices.clone() {
                    let index = if wanted == group.length { index } else { any_of(group, &mut random) };
                    self.check(engine, &group.key(index))?;
                }
                let done = done.fetch_add(indices.end - indices.start, Ordering::Relaxed);
                self.watcher.progress(done as f64 / whole as f64, "Verifying");
                go_on(self.watcher)
            })?;
        }
        Ok(whole)
    }
}

fn any_of(group: &Group, random: &mut Random) -> u64 {
    (u64::from(random.below(u32::MAX)) << 32 | u64::from(random.below(u32::MAX))) % group.length
}

impl Verify<'_> {
    /// Whether the value of a finished game has nothing left to play for.
    fn is_final(&self, stored: Value, key: &Key) -> bool {
        if stored.winner.is_none() || stored.lead == Value::OUTRIGHT {
            return stored.distance == 0;
        }
        // A majority ends a game that its board alone would play on.
        if !self.table.reader.has_margins() {
            return true;
        }
        let SolverView::Sowing(view) = &self.table.view else { return false };
        let (board, captured) = view.split(key);
        let Some(End::Counted(leftovers)) = view.turns(&board, |_| ()) else { return false };
        let [mover, other] = [board.side(), !board.side()].map(|side| i32::from(captured[side.index()]));
        (stored.distance, stored.lead) == (0, (mover - other + leftovers).abs())
    }

    fn check<E: Engine>(&self, engine: &E, key: &Key) -> Result<()> {
        let (table, position, mut moves) = (self.table, engine.position(key), Vec::new());
        let (mover, stored) = (engine.to_move(&position), table.reader.read(&table.blocks, key, true)?);
        let is_right = if let Some(outcome) = engine.moves(&position, &mut moves) {
            stored.map_or(table.reader.can_leave_open(), |stored| {
                stored.winner == outcome.winner && self.is_final(stored, key)
            })
        } else {
            let (mut values, mut any_open) = (Vec::new(), false);
            for next in moves.into_iter().map(|made| engine.play(&position, made)) {
                let value = table.reader.read(&table.blocks, &engine.key(&next), true)?;
                values.extend(
                    value.map(|value| value.of_move(mover, engine.stage(&next) != engine.stage(&position))),
                );
                any_open |= value.is_none();
            }
            let best: Option<Value> = values.into_iter().max_by_key(|value| value.merit(mover));
            match best.and_then(|best| best.winner) {
                _ if (any_open || stored.is_none()) && !table.reader.can_leave_open() => false,
                Some(winner) if winner == mover || !any_open => stored == best,
                Some(_) => stored.is_none(),
                None => stored == best || stored.is_none(),
            }
        };
        if is_right {
            return Ok(());
        }
        let problem = format!(
            "the table's value of {} does not follow from its moves",
            engine.position_name(&position)
        );
        Err(Error::new(ErrorKind::Damaged, format!("{problem}. Remove the table, and solve the game again.")))
    }
}

#[cfg(test)]
mod tests {
    use guti_core::{Game, RuleFile};

    use super::*;
    use crate::Shelf;
    use crate::reader::Reader;
    use crate::store::Blocks;

    /// A sound table with one value changed, as no checksum would notice.
    struct Liar(Box<dyn Reader>, Key, fn(Value) -> Option<Value>);

    impl Reader for Liar {
        fn read(&self, blocks: &Blocks, key: &Key, in_full: bool) -> Result<Option<Value>> {
            let value = self.0.read(blocks, key, in_full)?;
            Ok(if *key == self.1 { value.and_then(self.2) } else { value })
        }

        fn has_margins(&self) -> bool {
            self.0.has_margins()
        }
    }

    #[test]
    fn one_wrong_value_is_found() {
        let (folder, mut options) = (tempfile::tempdir().unwrap(), Options::default());
        let game = Game::new(RuleFile::built_in("kalah").unwrap().resolve(None, &[]).unwrap());
        let shelf = Shelf::new(folder.path().into());
        (options.max_pieces, options.nodes) = (Some(3), Some(0));
        shelf.plan(&game, &options).unwrap().run(&()).unwrap();
        let lies: [fn(Value) -> Option<Value>; 5] = [
            |_| None,
            |_| Some(Value::DRAW),
            |value| Some(Value { winner: value.winner.map(|side| !side), ..value }),
            |value| Some(Value { distance: value.distance + 1, ..value }),
            |value| Some(Value { lead: value.lead + 2, ..value }),
        ];
        let group = &positions::up_to(&game.solver_view().unwrap(), 3)[3];
        let keys = [4, 604, 1204, 1804].map(|index| group.key(index));
        for (key, lie) in keys.into_iter().flat_map(|key| lies.map(|lie| (key, lie))) {
            let mut table = shelf.open(&game).unwrap().unwrap();
            assert!(table.verify(Extent::Full, &options, &()).is_ok());
            table.reader = Box::new(Liar(table.reader, key, lie));
            let error = table.verify(Extent::Full, &options, &()).unwrap_err();
            assert!(error.to_string().contains("does not follow from its moves"));
        }
    }
}
