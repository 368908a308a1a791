//! Does a proof's jobs. It grows its memo, its table and its network as the proof turns out to need them.

use std::sync::{OnceLock, PoisonError, RwLock};

use guti_core::engine::{Engine, Job as EngineJob};
use guti_core::solver_view::SolverView;
use guti_core::{Side, State};
use guti_search::{Network, Training};
use rayon::prelude::*;

use super::check::Check;
use super::job::{self, FORMAT, Found, Job, Reply, Task};
use super::memo::{Entry, Memo};
use super::outcomes::Outcomes;
use super::search::{Guide, Search};
use super::space::{Boards, Positions, Space};
use crate::error::{ErrorKind, Result};
use crate::options::Options;
use crate::store::{Folder, Part};
use crate::work::{Watcher, go_on, stopped};

const MEMO: &str = "memo.proof";
/// A checkpoint keeps this many of the memo's entries, by the work that they took.
const MOST_SAVED: usize = 10_000_000;
const ENTRIES_A_BLOCK: usize = 1 << 14;
/// The positions that a network is trained on, where the game has none, as the proof passes twice as many nodes.
const TRAININGS: [u64; 4] = [100_000, 1_000_000, 8_000_000, 60_000_000];
/// A board of the table takes about half as long as a node, so the table never takes longer than the search has.
const BOARDS_A_NODE: u64 = 2;
/// Reading a board takes this many times less.
const QUICKER_TO_READ: u64 = 500;

/// Does the jobs of one proof, on any number of threads at once.
pub struct Worker {
    state: State,
    /// Where tables are read from and saved.
    folder: Option<Folder>,
    memory: u64,
    /// The table has at least the boards with up to this many counters.
    least_counters: u32,
    has_given_network: bool,
    tools: RwLock<Tools>,
    shown: OnceLock<Memo<4>>,
}

struct Tools {
    guide: Guide,
    kind: Kind,
}

enum Kind {
    Boards(Box<Boards>, Memo<1>),
    Positions(Memo<4>),
}

macro_rules! on_memo {
    ($kind:expr, |$memo:ident| $body:expr) => {
        match $kind {
            Kind::Boards(_, $memo) => $body,
            Kind::Positions($memo) => $body,
        }
    };
}

impl Worker {
    /// A worker that keeps nothing on the disk. Without a network it uses the built-in one, or else trains its own.
    pub fn new(state: &State, network: Option<&Network>, memory: u64) -> Worker {
        Worker::with_folder(state, network, memory, None, 0)
    }

    pub(super) fn with_folder(
        state: &State,
        network: Option<&Network>,
        memory: u64,
        folder: Option<Folder>,
        least_counters: u32,
    ) -> Worker {
        let (game, network) = (state.game(), Network::for_game(state.game(), network));
        let boards = match game.solver_view() {
            Ok(SolverView::Sowing(view)) => Boards::new(&view),
            _ => None,
        };
        let kind = boards.map_or_else(
            || Kind::Positions(Memo::new(0)),
            |boards| Kind::Boards(boards.into(), Memo::new(0)),
        );
        let guide = Guide::new(network.cloned().unwrap_or_else(|| Training::new(game, 0, 0).network()));
        let (tools, has_given_network) = (RwLock::new(Tools { guide, kind }), network.is_some());
        Worker {
            state: state.clone(),
            folder,
            memory,
            least_counters,
            has_given_network,
            tools,
            shown: OnceLock::new(),
        }
    }

    /// Does a job that [`Prover::next_job`](super::Prover::next_job) gave, on one thread, and gives the reply.
    pub fn answer(&self, job: &str, watcher: &dyn Watcher) -> Result<String> {
        let job: Job = job::from_json(job)?;
        Options { threads: Some(std::num::NonZero::<usize>::MIN), ..Options::default() }.on_threads(|| {
            self.prepare(job.spent, watcher)?;
            Ok(job::to_json(&self.run(job, watcher)?))
        })
    }

    fn positions_to_train_on(&self, tools: &Tools, spent: u64) -> Option<u64> {
        let due = TRAININGS.into_iter().rfind(|&positions| 2 * positions <= spent).unwrap_or(TRAININGS[0]);
        (!self.has_given_network && tools.guide.network.positions() < due).then_some(due)
    }

    /// Whether the table should have one more counter. It takes a quarter of the memory at most.
    fn table_is_short(&self, outcomes: &Outcomes, spent: u64) -> bool {
        let is_saved = self.folder.as_ref().is_some_and(|folder| Outcomes::is_saved(folder, outcomes.reach));
        let worth =
            (spent + 20_000).saturating_mul(BOARDS_A_NODE * if is_saved { QUICKER_TO_READ } else { 1 });
        let is_wanted =
            |boards: u64| outcomes.reach <= self.least_counters || boards <= worth.min(self.memory);
        outcomes.boards(outcomes.reach + 1).is_some_and(is_wanted)
    }

    /// It grows in steps of four up to three fifths of the memory, and holds the old one as it does so.
    fn memo_to_grow_to<const WORDS: usize>(&self, memo: &Memo<WORDS>, spent: u64) -> Option<u64> {
        let wanted = (spent + 100_000).saturating_mul(Memo::<WORDS>::BYTES_AN_ENTRY * 3 / 2);
        let sizes = std::iter::successors(Some(self.memory / 5 * 3), |&bytes| {
            (bytes / 4 >= wanted).then_some(bytes / 4)
        });
        sizes.last().filter(|&bytes| bytes > 2 * memo.bytes())
    }

    /// Gets ready for a proof that has taken these many nodes. It waits for the jobs that are running.
    pub(super) fn prepare(&self, spent: u64, watcher: &dyn Watcher) -> Result<()> {
        let is_due = |tools: &Tools| {
            self.positions_to_train_on(tools, spent).is_some()
                || on_memo!(&tools.kind, |memo| self.memo_to_grow_to(memo, spent).is_some())
                || matches!(&tools.kind, Kind::Boards(boards, _) if self.table_is_short(&boards.outcomes, spent))
        };
        if !is_due(&self.tools.read().unwrap_or_else(PoisonError::into_inner)) {
            return Ok(());
        }
        let tools = &mut *self.tools.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(positions) = self.positions_to_train_on(tools, spent) {
            let mut training = Training::new(self.state.game(), 0, positions);
            while let Some(fraction) = training.step() {
                watcher.progress(fraction, "Learning the game by self-play");
                go_on(watcher)?;
            }
            tools.guide = Guide::new(training.network());
        }
        if let Kind::Boards(boards, _) = &mut tools.kind {
            while self.table_is_short(&boards.outcomes, spent) {
                self.extend(&mut boards.outcomes, watcher)?;
            }
        }
        on_memo!(&mut tools.kind, |memo| self
            .memo_to_grow_to(memo, spent)
            .into_iter()
            .for_each(|bytes| memo.grow(bytes)));
        Ok(())
    }

    fn extend(&self, outcomes: &mut Outcomes, watcher: &dyn Watcher) -> Result<()> {
        if let Some(folder) = self.folder.as_ref().filter(|folder| Outcomes::is_saved(folder, outcomes.reach))
        {
            match outcomes.load(folder) {
                Err(error) if error.kind() == ErrorKind::Damaged => {
                    watcher.warning(&format!(
                        "the outcomes of boards with {} counters are unsound, and are being made again.",
                        outcomes.reach
                    ));
                }
                loaded => return loaded,
            }
        }
        let step = format!("Boards with {} counters", outcomes.reach);
        outcomes.extend(&|fraction| {
            watcher.progress(fraction, &step);
            go_on(watcher)
        })?;
        // A smaller one is quicker to make than to write.
        let folder = self.folder.as_ref().filter(|_| outcomes.boards(outcomes.reach) > Some(100_000));
        folder.map_or(Ok(()), |folder| outcomes.save(folder))
    }

    /// The most counters on a board of its table, if it has one.
    pub(super) fn table_counters(&self) -> Option<u32> {
        match &self.tools.read().unwrap_or_else(PoisonError::into_inner).kind {
            Kind::Boards(boards, _) => boards.outcomes.reach.checked_sub(1),
            Kind::Positions(_) => None,
        }
    }

    pub(super) fn run(&self, job: Job, watcher: &dyn Watcher) -> Result<Reply> {
        if job.format != FORMAT
            || job.subject != [self.state.game().rules().fingerprint(), self.state.position()]
        {
            return Err(job::foreign());
        }
        let tools = self.tools.read().unwrap_or_else(PoisonError::into_inner);
        let errand = Errand { worker: self, guide: &tools.guide, job, watcher };
        match &tools.kind {
            Kind::Boards(boards, memo) => {
                let unscored = boards.view.board_of(&self.state).0;
                errand.run(&**boards, memo, boards.outcomes.board(unscored, unscored.counters()))
            }
            Kind::Positions(memo) => self.state.run(OnEngine(errand, memo)),
        }
    }

    /// Writes the entries that took most work. No job may be running.
    pub(super) fn save_memo(&self, folder: &Folder) -> Result<()> {
        let tools = self.tools.read().unwrap_or_else(PoisonError::into_inner);
        on_memo!(&tools.kind, |memo| save(memo, folder))
    }

    pub(super) fn load_memo(&self, folder: &Folder) -> Result<()> {
        let mut tools = self.tools.write().unwrap_or_else(PoisonError::into_inner);
        if folder.path.join(MEMO).exists() {
            on_memo!(&mut tools.kind, |memo| load(memo, folder))
        } else {
            Ok(())
        }
    }
}

/// Each entry is its key, and then its 32 bits in a word.
fn save<const WORDS: usize>(memo: &Memo<WORDS>, folder: &Folder) -> Result<()> {
    let add = |mut counts: [usize; 64], (_, entry): ([u64; WORDS], Entry)| {
        counts[entry.work() as usize] += 1;
        counts
    };
    let counts = memo
        .entries()
        .fold(|| [0; 64], add)
        .reduce(|| [0; 64], |one, other| std::array::from_fn(|work| one[work] + other[work]));
    let least =
        (6..64).find(|&least| counts[least..].iter().sum::<usize>() <= MOST_SAVED).unwrap_or(64) as u32;
    let kept = memo.entries().filter(|(_, entry)| entry.work() >= least && !entry.has_circle());
    let words: Vec<u64> =
        kept.flat_map_iter(|(key, entry)| key.into_iter().chain([entry.0.into()])).collect();
    let blocks: Vec<&[u64]> = words.chunks(ENTRIES_A_BLOCK * (WORDS + 1)).collect();
    let block = |number: usize| bytemuck::cast_slice(blocks[number]).to_vec();
    Part::write(&folder.path.join(MEMO), &folder.fingerprint, blocks.len(), block, &(), || Ok(()))
}

fn load<const WORDS: usize>(memo: &Memo<WORDS>, folder: &Folder) -> Result<()> {
    let part = folder.open(MEMO)?;
    (0..part.blocks()).into_par_iter().try_for_each(|number| {
        let words: Vec<u64> = bytemuck::pod_collect_to_vec(&part.block(number)?);
        for entry in words.chunks_exact(WORDS + 1) {
            memo.store(&std::array::from_fn(|word| entry[word]), Entry(entry[WORDS] as u32));
        }
        Ok(())
    })
}

/// One job, with all that it needs but the game's space.
struct Errand<'a> {
    worker: &'a Worker,
    guide: &'a Guide,
    job: Job,
    watcher: &'a dyn Watcher,
}

struct OnEngine<'a>(Errand<'a>, &'a Memo<4>);

impl EngineJob for OnEngine<'_> {
    type Output = Result<Reply>;

    fn run<E: Engine>(self, engine: &E, _: &[E::Position], now: &E::Position) -> Result<Reply> {
        self.0.run(&Positions(engine), self.1, *now)
    }
}

impl Errand<'_> {
    fn run<S: Space<WORDS>, const WORDS: usize>(
        self,
        space: &S,
        memo: &Memo<WORDS>,
        mut node: S::Node,
    ) -> Result<Reply> {
        let Errand { worker, guide, job, watcher } = self;
        let named = |node: &S::Node| -> Vec<(String, S::Node)> {
            space
                .plain_moves(node)
                .into_iter()
                .flatten()
                .map(|(chosen, next)| (space.move_name(chosen), next))
                .collect()
        };
        for played in &job.path {
            node = named(&node).into_iter().find(|(name, _)| name == played).ok_or_else(job::foreign)?.1;
        }
        let stop = || watcher.must_stop();
        let mut search = Search::new(space, memo, guide, &stop);
        let (nodes, found) = match &job.task {
            Task::Search(nodes) => {
                let known = search.run(&node, *nodes);
                let with_costs = |((name, next), place): ((String, S::Node), usize)| {
                    (name, space.side(&next).index(), search.found_of(&next, place).costs)
                };
                let moves = named(&node).into_iter().zip(0..).map(with_costs).collect();
                (search.nodes, Found::Costs(known.costs, moves))
            }
            Task::CheckMoves(mover, names) => {
                let holds = space.side(&node).index() == *mover
                    && named(&node).iter().map(|(name, _)| name).eq(names);
                (1, Found::Holds(holds))
            }
            Task::CheckWin(winner) => {
                let bytes =
                    (job.spent + 100_000).saturating_mul(Memo::<4>::BYTES_AN_ENTRY).min(worker.memory / 7);
                let (winner, shown) = (Side::BOTH[winner % 2], worker.shown.get_or_init(|| Memo::new(bytes)));
                let mut check = Check { search, winner, shown, line: Vec::new(), walked: 0, stop: &stop };
                let holds = check.holds(&node).ok_or_else(stopped)?;
                (check.walked, Found::Holds(holds))
            }
        };
        Ok(Reply { job, nodes, found })
    }
}
