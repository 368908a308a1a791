//! The symmetries of a board, found from its steps and hops and not from its drawing.
//!
//! Tables are laid out by these symmetries and their order, so the search may never change its results.

use std::collections::HashSet;

use guti_core::solver_view::{Hop, HuntView};

use crate::sets::members;

/// A board can have billions. Past this many, points are pinned until few enough are left.
const MOST: usize = 48;
const MOST_TRIES: u32 = 200_000;

/// For each symmetry, where it takes each point. They form a group, and the first moves nothing.
pub fn find(view: &HuntView) -> Vec<Vec<u8>> {
    let hops: HashSet<Hop> = view.hops.iter().copied().collect();
    let with_pins = |pinned: usize| {
        let start = (0..pinned as u8).collect();
        let mut search = Search { view, hops: &hops, images: start, found: Vec::new(), tries: 0 };
        search.extend().map(|()| search.found)
    };
    (0..=view.neighbours.len()).find_map(with_pins).expect("with every point pinned there is one symmetry")
}

/// Those of them that change nothing in how the game is played.
pub fn of_rules(view: &HuntView) -> Vec<Vec<u8>> {
    find(view).into_iter().filter(|images| keeps_the_rules(view, images)).collect()
}

/// Whether a symmetry of the lines is also one of the goals, the directions of steps and the like.
fn keeps_the_rules(view: &HuntView, images: &[u8]) -> bool {
    let image_of = |set: u64| members(set).fold(0u64, |image, point| image | 1 << images[point]);
    let keeps = |steps: &Vec<u64>| {
        steps.iter().zip(images).all(|(&to, &from)| image_of(to) == steps[usize::from(from)])
    };
    let keeps_runs = |runs: &Vec<(u8, u8, u64)>| {
        let image =
            |&(from, to, between)| (images[usize::from(from)], images[usize::from(to)], image_of(between));
        runs.iter().map(image).all(|run| runs.binary_search(&run).is_ok())
    };
    view.regions.iter().all(|&region| image_of(region) == region)
        && view.steps.iter().all(keeps)
        && view.runs.iter().all(keeps_runs)
}

struct Search<'a> {
    view: &'a HuntView,
    hops: &'a HashSet<Hop>,
    images: Vec<u8>,
    found: Vec<Vec<u8>>,
    tries: u32,
}

impl Search<'_> {
    /// Tries every image for the next point. `None` once there are too many symmetries or tries.
    fn extend(&mut self) -> Option<()> {
        let (neighbours, point) = (&self.view.neighbours, self.images.len());
        self.tries += 1;
        if point == neighbours.len() {
            self.found.push(self.images.clone());
            return (self.found.len() <= MOST).then_some(());
        }
        let image_of = |set: u64| members(set).fold(0u64, |image, point| image | 1 << self.images[point]);
        let (used, joined) = (image_of((1 << point) - 1), image_of(neighbours[point] & ((1 << point) - 1)));
        for (image, around) in neighbours.iter().enumerate().filter(|(image, _)| used >> image & 1 == 0) {
            if around & used == joined && around.count_ones() == neighbours[point].count_ones() {
                self.images.push(image as u8);
                if self.keeps_leaps(point as u8) {
                    self.extend()?;
                }
                self.images.pop();
            }
        }
        (self.tries <= MOST_TRIES).then_some(())
    }

    /// Whether the hops that end their numbering at this point are still hops.
    fn keeps_leaps(&self, last: u8) -> bool {
        let mut complete = self.view.hops.iter().filter(|hop| hop.from.max(hop.over).max(hop.to) == last);
        complete.all(|hop| {
            let [from, over, to] = [hop.from, hop.over, hop.to].map(|point| self.images[usize::from(point)]);
            self.hops.contains(&Hop { from, over, to })
        })
    }
}

/// The boards with this many hunters and prey, counting those that a symmetry makes alike as one.
/// By Burnside's lemma, that is the mean number that a symmetry leaves as they are.
pub fn distinct_boards(symmetries: &[Vec<u8>], hunters: u32, prey: u32) -> u64 {
    let (hunters, prey) = (hunters as usize, prey as usize);
    let unmoved = |images: &Vec<u8>| {
        let mut ways = vec![vec![0u128; prey + 1]; hunters + 1];
        ways[0][0] = 1;
        for first in 0..images.len() {
            let later = std::iter::successors(Some(first), |&point| Some(images[point].into())).skip(1);
            let cycle: Vec<usize> = later.take_while(|&point| point != first).collect();
            if cycle.iter().any(|&point| point < first) {
                continue;
            }
            // A cycle is all hunters, all prey or empty.
            let length = cycle.len() + 1;
            for (h, p) in (0..=hunters).rev().flat_map(|h| (0..=prey).rev().map(move |p| (h, p))) {
                ways[h][p] += h.checked_sub(length).map_or(0, |h| ways[h][p])
                    + p.checked_sub(length).map_or(0, |p| ways[h][p]);
            }
        }
        ways[hunters][prey]
    };
    (symmetries.iter().map(unmoved).sum::<u128>() / symmetries.len() as u128) as u64
}
