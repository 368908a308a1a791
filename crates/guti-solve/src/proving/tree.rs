//! The top of a proof. Its leaves are jobs, and a leaf that a job does not settle is given its moves as new leaves.

use std::ops::Range;

use guti_core::Side;
use serde::{Deserialize, Serialize};

use super::costs::Costs;
use super::job::Task;

#[derive(Clone, Serialize, Deserialize)]
pub struct Branch {
    /// The move that leads here.
    pub name: String,
    parent: usize,
    pub children: Range<usize>,
    /// The index of the side to move.
    mover: usize,
    pub costs: Costs,
    /// Those that the jobs here and below have taken.
    pub nodes: u64,
    /// The positions that its part of a check has walked.
    pub walked: Option<u64>,
    /// A worker has it.
    #[serde(skip)]
    pub is_out: bool,
}

/// The root comes first, and every branch after its parent.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tree(pub Vec<Branch>);

impl Branch {
    fn new(name: String, parent: usize, mover: usize, costs: Costs) -> Branch {
        Branch { name, parent, children: 0..0, mover, costs, nodes: 0, walked: None, is_out: false }
    }

    fn mover(&self) -> Side {
        Side::BOTH[self.mover % 2]
    }
}

impl Tree {
    pub fn new(mover: Side) -> Tree {
        Tree(vec![Branch::new(String::new(), 0, mover.index(), Costs::UNKNOWN)])
    }

    pub fn root(&self) -> &Branch {
        &self.0[0]
    }

    /// The branch and those above it, up to the root.
    fn upwards(&self, place: usize) -> Vec<usize> {
        std::iter::successors(Some(place), |&place| (place > 0).then(|| self.0[place].parent)).collect()
    }

    pub fn path(&self, place: usize) -> Vec<String> {
        self.upwards(place).into_iter().rev().skip(1).map(|place| self.0[place].name.clone()).collect()
    }

    /// The leaf that would do most to settle a branch. Each job that is out is taken to end as it looks likely to, so
    /// that workers are given parts of the same proof.
    pub fn next_leaf(&self, mut place: usize) -> Option<usize> {
        let mut costs: Vec<Costs> = self.0.iter().map(|branch| branch.costs).collect();
        for out in (0..self.0.len()).filter(|&place| self.0[place].is_out) {
            costs[out] = Costs::of_end(Some(Side::BOTH[usize::from(costs[out].0[1] < costs[out].0[0])]));
            for above in self.upwards(out).into_iter().skip(1) {
                let branch = &self.0[above];
                costs[above] =
                    Costs::of_moves(branch.mover(), costs[branch.children.clone()].iter().copied()).0;
            }
        }
        while !costs[place].is_settled() && !self.0[place].costs.is_settled() {
            let branch = &self.0[place];
            if branch.children.is_empty() {
                return Some(place);
            }
            let moves = costs[branch.children.clone()].iter().copied();
            place = branch.children.start + Costs::of_moves(branch.mover(), moves).1.place;
        }
        None
    }

    /// Takes in what a job found at a leaf. Only near the root are the moves of a settled leaf worth keeping.
    pub fn learn(&mut self, place: usize, nodes: u64, costs: Costs, moves: Vec<(String, usize, Costs)>) {
        let (first, upwards) = (self.0.len(), self.upwards(place));
        if !costs.is_settled() || upwards.len() <= 2 {
            self.0
                .extend(moves.into_iter().map(|(name, mover, costs)| Branch::new(name, place, mover, costs)));
        }
        (self.0[place].children, self.0[place].costs) = (first..self.0.len(), costs);
        for place in upwards {
            let branch = &self.0[place];
            if !branch.children.is_empty() {
                let moves = self.0[branch.children.clone()].iter().map(|child| child.costs);
                self.0[place].costs = Costs::of_moves(branch.mover(), moves).0;
            }
            self.0[place].nodes += nodes;
        }
    }

    /// The jobs that together check the root's win, each with its branch.
    pub fn checks(&self) -> Vec<(usize, Task)> {
        let Some(winner) = self.root().costs.winner() else { return Vec::new() };
        let (mut checks, mut waiting) = (Vec::new(), vec![0]);
        while let Some(place) = waiting.pop() {
            let Branch { children, mover, .. } = &self.0[place];
            let won = children.clone().filter(|&child| self.0[child].costs.winner() == Some(winner));
            let needed: Vec<usize> = match *mover == winner.index() {
                true => won.take(1).collect(),
                false => children.clone().collect(),
            };
            let names = children.clone().map(|child| self.0[child].name.clone()).collect();
            checks.push((
                place,
                if needed.is_empty() {
                    Task::CheckWin(winner.index())
                } else {
                    Task::CheckMoves(*mover, names)
                },
            ));
            waiting.extend(needed);
        }
        checks
    }
}
