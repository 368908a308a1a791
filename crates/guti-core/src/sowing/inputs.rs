//! A sowing position as the inputs of a learned evaluation, seen from the side to move.

use super::rules::Rules;
use super::rules::mechanisms::scoring::Winner;
use crate::base::{Side, members};
use crate::engine::Inputs;

/// The counts that are told apart in a hole that shares its inputs with a neighbour.
const IN_A_PAIR: usize = 12;
const IN_RESERVE: usize = 33;
const PHASES: usize = 8;

/// What can be true of a hole, apart from its count.
#[derive(Clone, Copy)]
pub enum Mark {
    OwnClaim,
    TheirClaim,
    Closed,
    /// It has changed hands since the first round.
    Won,
}

pub struct HoleInputs {
    pub all: Inputs,
    /// By the side to move: the two sites of each group of holes. A lone hole is given twice.
    sites: [Vec<[u8; 2]>; 2],
    /// By the side to move: each site's place among the holes.
    places: [[u8; 64]; 2],
    holes: usize,
    size: [usize; 2],
    /// The captures that are told apart; 0 where they do not score.
    scores: usize,
    /// Where each side's inputs begin. The rest count from there.
    first: [usize; 2],
    captures: usize,
    marks: usize,
    reserves: usize,
    phases: usize,
}

impl HoleInputs {
    pub fn new(rules: &Rules) -> HoleInputs {
        let (needs, total) = (rules.needs(), usize::from(rules.start.total));
        let is_wide = needs.wide_engine.is_some();
        let seen_by = |side: Side| -> Vec<u8> {
            let turned = |site| if side == Side::One { site } else { rules.layout.turned(site) };
            members(rules.layout.holes()).map(turned).collect()
        };
        let seen = Side::BOTH.map(seen_by);
        let holes = seen[0].len();
        // Where holes hold few counters, two neighbours can share a group, which halves the work and shows more.
        let (together, size) = match total <= 2 * holes {
            true => (2, [IN_A_PAIR; 2]),
            false => (1, [(4 * total / holes + 12).min(total + 1).min(64), 1]),
        };
        let scores = if rules.scoring == Winner::Nobody { 0 } else { total / 2 + 2 };
        let marks = if is_wide { 4 } else { 2 * usize::from(rules.claims.is_some()) };

        let mut all = Inputs::new(40 * total.isqrt().max(3) as i32);
        all.add(holes.div_ceil(together), size);
        let captures = all.add(2, [scores, 1]);
        let marks = all.add(marks * holes, [1, 1]);
        let reserves = all.add(2 * usize::from(is_wide), [IN_RESERVE, 1]);
        let phases = all.add(if is_wide { PHASES } else { 1 }, [1, 1]);
        let first = if needs.asymmetric { all.for_each_side() } else { [0; 2] };
        let places = seen.each_ref().map(|sites| {
            std::array::from_fn(|site| {
                sites.iter().position(|&each| usize::from(each) == site).unwrap_or(0) as u8
            })
        });
        let sites = seen
            .map(|sites| sites.chunks(together).map(|group| [group[0], group[group.len() - 1]]).collect());
        HoleInputs { all, sites, places, holes, size, scores, first, captures, marks, reserves, phases }
    }

    /// The counters in the holes, and the captures. It returns the worth of the mover's lead.
    #[inline(always)]
    pub fn counts<const SITES: usize>(
        &self,
        side: Side,
        holes: &[u8; SITES],
        captured: [u8; 2],
        visit: &mut impl FnMut(usize),
    ) -> i32 {
        let (first, [one, other]) = (self.first[side.index()], self.size);
        let held = |site: u8, size: usize| usize::from(holes[usize::from(site) % SITES]).min(size - 1);
        let mut group = first;
        for sites in &self.sites[side.index()] {
            visit(group + held(sites[0], one) * other + held(sites[1], other));
            group += one * other;
        }
        if self.scores == 0 {
            return 0;
        }
        let [own, theirs] = if side == Side::One { captured } else { [captured[1], captured[0]] };
        visit(first + self.captures + usize::from(own).min(self.scores - 1));
        visit(first + self.captures + self.scores + usize::from(theirs).min(self.scores - 1));
        100 * (i32::from(own) - i32::from(theirs))
    }

    #[inline(always)]
    pub fn marks(&self, side: Side, mark: Mark, holes: u64, visit: &mut impl FnMut(usize)) {
        let first = self.first[side.index()] + self.marks + mark as usize * self.holes;
        for site in members(holes) {
            visit(first + usize::from(self.places[side.index()][usize::from(site & 63)]));
        }
    }

    /// Only the wide engine has these.
    #[inline(always)]
    pub fn reserves(&self, side: Side, reserve: [u8; 2], visit: &mut impl FnMut(usize)) {
        for (place, owner) in [side, !side].into_iter().enumerate() {
            let held = usize::from(reserve[owner.index()]).min(IN_RESERVE - 1);
            visit(self.first[side.index()] + self.reserves + place * IN_RESERVE + held);
        }
    }

    /// Phase 0 is the opening, and only the wide engine has others.
    #[inline(always)]
    pub fn phase(&self, side: Side, phase: usize) -> usize {
        self.first[side.index()] + self.phases + phase
    }
}
