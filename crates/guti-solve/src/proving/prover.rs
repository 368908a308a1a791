//! Leads a proof: it hands out jobs, takes in their replies, and saves checkpoints.

use std::fs::File;
use std::sync::{Condvar, Mutex, PoisonError};

use guti_core::State;
use guti_search::Network;

use super::findings::{Findings, ProvenLine};
use super::job::{self, FORMAT, Found, Job, Reply, Task};
use super::tree::Tree;
use super::worker::Worker;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::resources;
use crate::store::{Folder, Part};
use crate::work::{Watcher, go_on};

/// A job may take this share of all the nodes so far, so that a wrong turn wastes little, within these limits.
const JOBS_A_DOUBLING: u64 = 64;
const JOB_NODES: [u64; 2] = [20_000, 10_000_000];
/// The threads stop for a checkpoint as the nodes double, and at least this often.
const MOST_UNSAVED: u64 = 1_000_000_000;
/// A shorter proof is quicker to make again than its memo is to write.
const FEWEST_FOR_A_MEMO: u64 = 20_000_000;

const BRANCHES_A_BLOCK: usize = 1024;

/// A proof of one position, as far as it has got.
pub struct Prover {
    state: State,
    folder: Folder,
    /// It keeps other solves and proofs of the game out.
    _lock: Option<File>,
    options: Options,
    worker: Worker,
    plan: Plan,
    has_loaded_memo: bool,
}

/// All that changes as jobs go out and come back.
struct Plan {
    subject: [String; 2],
    tree: Tree,
    /// Search jobs are given until the tree has this many nodes.
    budget: u64,
    /// Whether every first move is wanted, and not only the winner.
    wants_every_move: bool,
    /// The checks that have yet to go out, the next last.
    checks: Vec<(usize, Task)>,
    out: Vec<Job>,
}

impl Plan {
    fn next(&mut self) -> Option<Job> {
        let (root, spent) = (self.tree.root(), self.tree.root().nodes);
        let (branch, task) = self.checks.pop().or_else(|| {
            let promised = |job: &Job| if let Task::Search(nodes) = job.task { nodes } else { 0 };
            let left = self
                .budget
                .checked_sub(spent + self.out.iter().map(promised).sum::<u64>())
                .filter(|&left| left > 0)?;
            let leaf = match root.costs.is_settled() && self.wants_every_move {
                // The cheapest first, so that a budget proves as many as it can.
                true => {
                    let mut moves: Vec<usize> = root.children.clone().collect();
                    moves.sort_by_key(|&place| self.tree.0[place].nodes);
                    moves.into_iter().find_map(|place| self.tree.next_leaf(place))?
                }
                false => self.tree.next_leaf(0)?,
            };
            let nodes = (spent / JOBS_A_DOUBLING).clamp(JOB_NODES[0], JOB_NODES[1]).min(left);
            Some((leaf, Task::Search(nodes)))
        })?;
        self.tree.0[branch].is_out = true;
        let job = Job {
            format: FORMAT,
            subject: self.subject.clone(),
            branch,
            path: self.tree.path(branch),
            spent,
            task,
        };
        self.out.push(job.clone());
        Some(job)
    }

    /// Says whether the job was out.
    fn close(&mut self, job: &Job) -> bool {
        let Some(place) = self.out.iter().position(|each| each == job) else { return false };
        self.out.swap_remove(place);
        self.tree.0[job.branch].is_out = false;
        true
    }

    fn take_back(&mut self, job: &Job) {
        if self.close(job) && !matches!(job.task, Task::Search(_)) {
            self.checks.push((job.branch, job.task.clone()));
        }
    }

    fn receive(&mut self, Reply { job, nodes, found }: Reply) -> Result<()> {
        match found {
            _ if !self.close(&job) => return Err(job::foreign()),
            Found::Costs(costs, moves) => self.tree.learn(job.branch, nodes, costs, moves),
            Found::Holds(true) => self.tree.0[job.branch].walked = Some(nodes),
            Found::Holds(false) => {
                let after = if job.path.is_empty() {
                    String::new()
                } else {
                    format!(" after {}", job.path.join(" "))
                };
                let problem = format!(
                    "the winner's strategy fails against some reply{after}. Remove the game's table, and prove it again."
                );
                return Err(Error::new(ErrorKind::Damaged, problem));
            }
        }
        Ok(())
    }
}

impl Prover {
    /// Goes on from the checkpoint of this position, if there is a sound one.
    pub(crate) fn open(
        state: &State,
        folder: Folder,
        lock: Option<File>,
        options: &Options,
        network: Option<&Network>,
        watcher: &dyn Watcher,
    ) -> Result<Prover> {
        let subject = [folder.fingerprint.clone(), state.position()];
        let name = tree_file(&subject[1]);
        let saved = folder.path.join(&name).exists().then(|| read_tree(&folder.open(&name)?));
        let tree = match saved {
            Some(Ok((position, tree))) if position == subject[1] => tree,
            Some(Err(error)) if error.kind() != ErrorKind::Damaged => return Err(error),
            other => {
                if matches!(other, Some(Err(_))) {
                    watcher.warning("the proof's checkpoint is unsound, so it begins again.");
                }
                Tree::new(state.to_move())
            }
        };
        let memory = options.memory.unwrap_or(Prover::USUAL_MEMORY).min(resources::memory() / 10 * 9);
        let worker = Worker::with_folder(
            state,
            network,
            memory,
            Some(folder.clone()),
            options.max_pieces.unwrap_or(0),
        );
        let plan =
            Plan { subject, tree, budget: 0, wants_every_move: false, checks: Vec::new(), out: Vec::new() };
        Ok(Prover {
            state: state.clone(),
            folder,
            _lock: lock,
            options: options.clone(),
            worker,
            plan,
            has_loaded_memo: false,
        })
    }

    /// The most bytes that it takes unless it is told otherwise.
    pub const USUAL_MEMORY: u64 = 5_000_000_000;
    /// The positions that one run searches unless it is told otherwise.
    pub const USUAL_NODES: u64 = 1_000_000_000;

    /// From now on, jobs search up to this many more positions: for the winner, and then perhaps for every first move.
    pub fn plan_search(&mut self, nodes: u64, every_move: bool) {
        (self.plan.budget, self.plan.wants_every_move) =
            (self.plan.tree.root().nodes.saturating_add(nodes), every_move);
    }

    /// From now on, jobs check the win, if there is one. A check that was stopped goes on.
    pub fn plan_check(&mut self) {
        let (tree, mut checks) = (&mut self.plan.tree, Vec::new());
        if tree.checks().iter().all(|(place, _)| tree.0[*place].walked.is_some()) {
            tree.0.iter_mut().for_each(|branch| branch.walked = None);
        }
        checks.extend(tree.checks().into_iter().filter(|(place, _)| tree.0[*place].walked.is_none()));
        (self.plan.budget, self.plan.checks) = (0, checks);
    }

    /// A job for [`Worker::answer`]. There may be more once others have been answered.
    pub fn next_job(&mut self) -> Option<String> {
        self.plan.next().map(|job| job::to_json(&job))
    }

    /// Takes in a worker's reply.
    pub fn receive(&mut self, reply: &str) -> Result<()> {
        self.plan.receive(job::from_json(reply)?)
    }

    /// Takes back a job whose worker was lost, so that it can go out again.
    pub fn take_back(&mut self, job: &str) -> Result<()> {
        job::from_json(job).map(|job| self.plan.take_back(&job))
    }

    /// Does the planned jobs on this machine's threads. It saves what it has, even if it is stopped.
    pub fn run(&mut self, watcher: &dyn Watcher) -> Result<()> {
        let (budget, first, options) = (self.plan.budget, self.plan.tree.root().nodes, self.options.clone());
        let result = options.on_threads(|| {
            loop {
                self.plan.budget = budget;
                let Some(job) = self.plan.next() else { return Ok(()) };
                self.plan.take_back(&job);
                self.worker.prepare(job.spent, watcher)?;
                self.load_memo_once(watcher)?;
                self.plan.budget = budget.min(job.spent + job.spent.clamp(2 * JOB_NODES[0], MOST_UNSAVED));
                let result = self.do_jobs([first, budget], watcher);
                if self.plan.tree.root().nodes >= FEWEST_FOR_A_MEMO {
                    // The proofs of all a game's positions share one memo, so the others' entries must be kept.
                    self.load_memo_once(watcher)?;
                    self.worker.save_memo(&self.folder).and_then(|()| self.save())?;
                }
                result?;
            }
        });
        self.save().and(result)
    }

    fn load_memo_once(&mut self, watcher: &dyn Watcher) -> Result<()> {
        if self.plan.tree.root().nodes >= FEWEST_FOR_A_MEMO
            && !std::mem::replace(&mut self.has_loaded_memo, true)
        {
            match self.worker.load_memo(&self.folder) {
                Err(error) if error.kind() == ErrorKind::Damaged => {
                    watcher.warning("the proof's memo is unsound, so parts will be searched again.")
                }
                loaded => loaded?,
            }
        }
        Ok(())
    }

    /// Each thread takes jobs until there is none, and none is out.
    fn do_jobs(&mut self, [first, last]: [u64; 2], watcher: &dyn Watcher) -> Result<()> {
        let checks = self.plan.checks.len();
        let (shared, changed, worker) = (Mutex::new((&mut self.plan, Ok(()))), Condvar::new(), &self.worker);
        rayon::broadcast(|_| {
            let mut guard = shared.lock().unwrap_or_else(PoisonError::into_inner);
            while guard.1.is_ok() {
                let Some(job) = guard.0.next() else {
                    if guard.0.out.is_empty() {
                        return;
                    }
                    guard = changed.wait(guard).unwrap_or_else(PoisonError::into_inner);
                    continue;
                };
                if checks > 0 {
                    watcher.progress(
                        1.0 - guard.0.checks.len() as f64 / checks as f64,
                        "Playing the strategy against every reply",
                    );
                } else {
                    let step = format!("Searching, {} million positions", job.spent / 1_000_000);
                    watcher.progress((job.spent - first) as f64 / (last - first) as f64, &step);
                }
                drop(guard);
                let reply = worker.run(job.clone(), watcher);
                guard = shared.lock().unwrap_or_else(PoisonError::into_inner);
                if let Err(error) =
                    reply.and_then(|reply| guard.0.receive(reply)).and_then(|()| go_on(watcher))
                {
                    guard.0.take_back(&job);
                    guard.1 = guard.1.clone().and(Err(error));
                }
                changed.notify_all();
            }
        });
        shared.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }

    /// Writes the checkpoint.
    pub fn save(&self) -> Result<()> {
        let (position, blocks) =
            (&self.plan.subject[1], self.plan.tree.0.chunks(BRANCHES_A_BLOCK).collect::<Vec<_>>());
        let (path, block) = (self.folder.path.join(tree_file(position)), |number: usize| {
            job::to_json(&blocks[number]).into_bytes()
        });
        self.folder.write_proof_about(self.state.game())?;
        Part::write(&path, &self.folder.fingerprint, blocks.len(), block, position, || Ok(()))
    }

    /// What is proven so far.
    pub fn findings(&self) -> Findings {
        let (tree, checks) = (&self.plan.tree, self.plan.tree.checks());
        Findings {
            is_start: self.plan.subject[1] == self.state.game().start().position(),
            root: ProvenLine::of(tree, 0, 2),
            table_counters: self.worker.table_counters(),
            walked: checks
                .iter()
                .map(|(place, _)| tree.0[*place].walked)
                .sum::<Option<u64>>()
                .filter(|_| !checks.is_empty()),
            mover: self.state.to_move(),
        }
    }
}

/// The position, which is the note, and the tree, whose branches are in the blocks as JSON.
fn read_tree(part: &Part) -> Result<(String, Tree)> {
    let blocks: Result<Vec<Vec<_>>> = (0..part.blocks())
        .map(|number| job::from_json(&String::from_utf8_lossy(&part.block(number)?)))
        .collect();
    Ok((part.note()?, Tree(blocks?.concat())))
}

fn tree_file(position: &str) -> String {
    format!("tree-{:08x}.proof", crc32fast::hash(position.as_bytes()))
}
