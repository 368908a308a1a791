//! A sowing game's rules as tables: each side's way round the board, and which rules fit which holes.

use std::sync::OnceLock;

use super::position::Position;
use crate::base::{Side, members};
use crate::sowing::geometry::{column, has, row, set_of, site};
use crate::sowing::inputs::HoleInputs;
use crate::sowing::rules::Rules;
use crate::sowing::rules::hole_test::{Related, Test};
use crate::sowing::rules::key_shape::KeyShape;
use crate::sowing::rules::mechanisms::after_lap::{AfterLap, Then};
use crate::sowing::rules::mechanisms::circuit::EmptiedHole;
use crate::sowing::rules::mechanisms::direction::Chosen;
use crate::sowing::rules::mechanisms::first_counter::Falls;
use crate::sowing::rules::mechanisms::first_lap::LapEnds;
use crate::sowing::rules::mechanisms::grand_slam::Slam;
use crate::sowing::rules::mechanisms::opening::Opening;
use crate::sowing::rules::mechanisms::rounds::Unfilled;
use crate::sowing::rules::mechanisms::starting::Starts;

/// Where a lap puts the counters of each side's store. Only boards of two rows have stores, so no hole is here.
pub const STORES: [u8; 2] = [62, 63];

pub struct Wide {
    pub rules: Rules,
    /// By side, then for the usual way and the other.
    pub tracks: [[Track; 2]; 2],
    /// The opponent's nearest and furthest holes in each hole's column.
    pub across: [[u8; 2]; 64],
    /// One for each related hole that an `after-lap` rule tests.
    pub probes: Vec<Probe>,
    /// Sets of `after-lap` rules: those for laps that end in a hole, outside the opening and in it.
    pub allowed: [u16; 2],
    /// The same for laps that end in the mover's store.
    pub in_store: [u16; 2],
    pub capturing: u16,
    /// By the counters that a lap sowed: the rules that still fit.
    pub by_length: [u16; 256],
    /// Whether a rule that the probes let through may still not fit, because of claims, owners, lifted holes or totals.
    pub has_changing_tests: bool,
    /// Whether any rule passes over the next hole.
    pub passes_over: bool,
    /// Each run of holes within one word of the board: its first site, and its length.
    pub stretches: Vec<(u8, u8)>,
    /// Whether a lap must look at each hole as it comes to it.
    pub looks_at_each_hole: bool,
    /// Whether a lap simply drops a counter in each hole that follows, unless some are closed or always skipped.
    pub is_plain: bool,
    /// Whether, after the opening, a player who has a hole of their own with enough counters has a move.
    pub has_plain_starts: bool,
    /// The holes whose moves say which way they go.
    pub directed: u64,
    pub remembered: u64,
    /// Houses and prizes: the holes whose capture is remembered.
    pub treasures: u64,
    /// Whether closed holes are left out in finding the next hole.
    pub closed_are_gone: bool,
    /// The most captures that do not yet win.
    pub short_of_winning: u8,
    pub shape: KeyShape,
    /// The opening rule outside the opening, and in it.
    pub openings: [Opening; 2],
    /// See [`Engine::cost`](crate::engine::Engine::cost).
    pub cost: OnceLock<u64>,
    pub inputs: HoleInputs,
}

/// One side's way round the board in one direction.
pub struct Track {
    /// In order, with any stores that are sown.
    pub sites: [u8; 64],
    pub length: usize,
    /// For each place on two circuits, the set of the sites that have come an odd number of times so far. Two of
    /// these differ by the sites between them.
    passed: [u64; 128],
    /// Each hole's index in `sites`.
    pub places: [u8; 64],
    /// The set of its holes.
    pub holes: u64,
    /// Stores aside, though a store leads to the hole after it. A hole that is off the track leads to itself.
    pub next: [u8; 64],
    pub previous: [u8; 64],
    /// The hole of the side's outer row in each hole's column, if that is on the track.
    pub behind: [u8; 64],
    pub clockwise: bool,
    /// For each probe, by where a lap ends: the hole that it looks at while none is closed.
    pub probed: Vec<[u8; 64]>,
    /// The set of holes where a lap can then end in a capture.
    pub capturing: u64,
}

/// What all the rules ask of one related hole, as far as that never changes.
pub struct Probe {
    pub hole: Related,
    /// By the counters there: the rules that still fit.
    pub fits: [u16; 256],
    /// By the mover, then by which hole it is.
    pub placed: [[u16; 64]; 2],
}

fn rule_set(rules: &Rules, test: impl Fn(&AfterLap) -> bool) -> u16 {
    rules.after_lap.list.iter().enumerate().filter(|(_, rule)| test(rule)).map(|(index, _)| 1 << index).sum()
}

impl Track {
    fn new(rules: &Rules, side: Side, other_way: bool) -> Track {
        let mut holes = rules.route.holes[side.index()].clone();
        if rules.layout.clockwise {
            holes.reverse();
        }
        let mut sites = Vec::new();
        for (index, &hole) in holes.iter().enumerate() {
            sites.push(hole);
            let (owner, ends_row) =
                (usize::from(row(hole)), row(holes[(index + 1) % holes.len()]) != row(hole));
            if rules.stores.sown && ends_row && (rules.stores.both || owner == side.index()) {
                sites.push(STORES[owner]);
            }
        }
        if other_way {
            holes.reverse();
            sites.reverse();
        }
        let (itself, set) = (std::array::from_fn(|hole| hole as u8), set_of(holes.iter().copied()));
        let outer = |hole: u8| site(column(hole), (rules.layout.rows - 1) * side as u8);
        let mut track = Track {
            sites: std::array::from_fn(|place| sites[place % sites.len()]),
            length: sites.len(),
            passed: std::array::from_fn(|end| {
                (0..=end).fold(0, |set, place| set ^ 1 << sites[place % sites.len()])
            }),
            places: [0; 64],
            holes: set,
            next: itself,
            previous: itself,
            behind: itself.map(|hole| if has(set, outer(hole)) { outer(hole) } else { hole }),
            clockwise: rules.layout.clockwise != other_way,
            probed: Vec::new(),
            capturing: 0,
        };
        for (place, &site) in sites.iter().enumerate() {
            track.places[usize::from(site)] = place as u8;
        }
        for (&hole, &next) in holes.iter().zip(holes.iter().cycle().skip(1)) {
            (track.next[usize::from(hole)], track.previous[usize::from(next)]) = (next, hole);
        }
        for (&store, &next) in
            sites.iter().zip(sites.iter().cycle().skip(1)).filter(|(site, _)| !has(set, **site))
        {
            track.next[usize::from(store)] = next;
        }
        track
    }

    /// The place where a lap from `place` ends, and the set of sites that it sows, unless it comes all the way round.
    #[inline(always)]
    pub fn stretch(&self, place: usize, counters: u8, barred: u64) -> Option<(usize, u64)> {
        let mut end = place + usize::from(counters);
        while end <= place + self.length {
            let sites = self.passed[end & 127] ^ self.passed[place & 127];
            let short =
                if sites & barred == 0 { 0 } else { u32::from(counters) - (sites & !barred).count_ones() };
            if short == 0 {
                return Some((if end < self.length { end } else { end - self.length }, sites & !barred));
            }
            end += short as usize;
        }
        None
    }
}

impl Probe {
    fn new(rules: &Rules, hole: Related, owners_change: bool) -> Probe {
        let those =
            |passes: &dyn Fn(&Test) -> bool| rule_set(rules, |rule| rule.test(hole).is_none_or(passes));
        let placed = |side: Side, site: u8| {
            let is_owned = |test: &Test| owners_change || test.is_owned(rules.owner(site), side);
            if has(rules.layout.holes(), site) {
                those(&|test| test.is_located(site, side, rules.layout) && is_owned(test))
            } else {
                0
            }
        };
        Probe {
            hole,
            fits: std::array::from_fn(|counters| those(&|test| test.allows(counters as u8))),
            placed: Side::BOTH.map(|side| std::array::from_fn(|site| placed(side, site as u8))),
        }
    }
}

impl Wide {
    pub fn new(rules: &Rules) -> Wide {
        let unfilled = rules.rounds().map(|rounds| rounds.unfilled);
        let owners_change = unfilled == Some(Unfilled::Won);
        let mut probed: Vec<Related> = rules.after_lap.tests().map(|test| test.hole).collect();
        probed.sort_by_key(|&hole| hole as u8);
        probed.dedup();
        let openings = [Opening::default(), rules.opening];

        let allowed = |for_store: bool| {
            [false, true].map(|is_opening| {
                rule_set(rules, |rule| {
                    openings[usize::from(is_opening)].allows(rule)
                        && rule.circumstances.suits(is_opening)
                        && rule.is_for_store() == for_store
                })
            })
        };
        let holes: Vec<u8> = members(rules.layout.holes()).collect();
        let mut across = [[0; 2]; 64];
        members(rules.layout.holes()).for_each(|hole| across[usize::from(hole)] = rules.layout.across(hole));
        let reversible = rules.reversing.as_ref().map_or([0; 2], |reversing| reversing.from.holes);
        let winning =
            [rules.majority.wins.then_some(rules.majority.counters), rules.target.map(|target| target.0)];
        let mut wide = Wide {
            tracks: Side::BOTH.map(|side| [false, true].map(|other_way| Track::new(rules, side, other_way))),
            across,
            probes: probed.into_iter().map(|hole| Probe::new(rules, hole, owners_change)).collect(),
            allowed: allowed(false),
            in_store: allowed(true),
            by_length: std::array::from_fn(|counters| {
                rule_set(rules, |rule| rule.lap_of.as_ref().is_none_or(|test| test.allows(counters as u8)))
            }),
            capturing: rule_set(rules, AfterLap::captures),
            has_changing_tests: rules.claims.is_some()
                || rules.after_lap.list.iter().any(|rule| rule.circumstances.counts_counters())
                || rules.after_lap.tests().any(|test| {
                    test.claimed.is_some() || test.lifted.is_some() || (owners_change && test.whose.is_some())
                }),
            passes_over: rules.after_lap.list.iter().any(|rule| rule.then == Then::PassOver),
            stretches: holes
                .chunk_by(|one, next| one + 1 == *next && next % 8 != 0)
                .map(|run| (run[0], run.len() as u8))
                .collect(),
            looks_at_each_hole: rules.skipping.is_some() || rules.opening.cross,
            is_plain: rules.skipping.is_none()
                && !rules.opening.cross
                && !rules.stores.sown
                && rules.circuit == EmptiedHole::Sown
                && rules.first_counter.is_none_or(|falls| falls == Falls::NextHole),
            has_plain_starts: rules.starting.from == Starts::Own
                && rules.direction.chosen == Chosen::EveryTurn
                && rules.single_counters.is_none_or(|singles| !singles.into_empty)
                && rules.first_lap.is_none_or(|ends| ends == LapEnds::Anywhere)
                && !rules.feeding.required
                && rules.grand_slam != Some(Slam::Forbidden),
            directed: rules.direction.ways[0] & rules.direction.ways[1] | reversible[0] | reversible[1],
            remembered: rules.remembered_holes(),
            treasures: rules.treasures(),
            closed_are_gone: unfilled == Some(Unfilled::Closed),
            short_of_winning: winning.into_iter().flatten().min().map_or(u8::MAX, |wins| wins - 1),
            shape: KeyShape::of(rules),
            openings,
            cost: OnceLock::new(),
            inputs: HoleInputs::new(rules),
            rules: rules.clone(),
        };
        for (side, way) in Side::BOTH.into_iter().flat_map(|side| [(side, 0), (side, 1)]) {
            let (blank, track) = (wide.blank(side), &wide.tracks[side.index()][way]);
            let sites = |probe: &Probe| {
                std::array::from_fn(|last| wide.related(&blank, track, last as u8, probe.hole))
            };
            let probed: Vec<[u8; 64]> = wide.probes.iter().map(sites).collect();
            let placed = |last: u8| {
                let each = wide.probes.iter().zip(&probed);
                each.fold(wide.capturing, |rules, (probe, sites)| {
                    rules & probe.placed[side.index()][usize::from(sites[usize::from(last)])]
                })
            };
            let capturing = set_of(members(track.holes).filter(|&last| placed(last) != 0));
            let track = &mut wide.tracks[side.index()][way];
            (track.probed, track.capturing) = (probed, capturing);
        }
        wide
    }

    /// The first round, with nothing on the board or off it.
    pub fn blank(&self, side: Side) -> Position {
        Position::blank(self.rules.owners.holes, side)
    }

    #[inline(always)]
    pub fn is_opening(&self, position: &Position) -> bool {
        position.moves_played < self.rules.opening.moves
    }

    /// The opening rule, if it applies here.
    #[inline(always)]
    pub fn opening(&self, position: &Position) -> &Opening {
        &self.openings[usize::from(self.is_opening(position))]
    }

    #[inline(always)]
    pub fn track(&self, side: Side, other_way: bool) -> &Track {
        &self.tracks[side.index()][usize::from(other_way)]
    }

    /// One hole on, by `track.next` or `track.previous`.
    #[inline(always)]
    pub fn step(&self, position: &Position, steps: &[u8; 64], from: u8) -> u8 {
        let mut hole = steps[usize::from(from & 63)];
        while self.closed_are_gone && has(position.closed, hole) && hole != from {
            hole = steps[usize::from(hole & 63)];
        }
        hole
    }

    #[inline(always)]
    pub fn related(&self, position: &Position, track: &Track, last: u8, which: Related) -> u8 {
        if which == Related::Last {
            return last;
        }
        if which == Related::Behind {
            return track.behind[usize::from(last & 63)];
        }
        let along = match which.steps() {
            0 => last,
            1 => self.step(position, &track.next, last),
            2 => self.step(position, &track.next, self.step(position, &track.next, last)),
            _ => self.step(position, &track.previous, last),
        };
        match which.is_across() {
            true => self.across[usize::from(along & 63)][usize::from(which == Related::OppositeOuter)],
            false => along,
        }
    }

    #[inline(always)]
    pub fn related_set(&self, position: &Position, track: &Track, last: u8, which: &[Related]) -> u64 {
        which.iter().fold(0, |set, &which| set | 1 << self.related(position, track, last, which))
    }

    /// Whether a hole passes a test for the side to move.
    #[inline(always)]
    pub fn passes(&self, position: &Position, test: &Test, hole: u8) -> bool {
        test.allows(position.at(hole))
            && test.is_located(hole, position.side, self.rules.layout)
            && self.passes_changing(position, test, hole)
    }

    /// The same, whatever the test asks about claims.
    pub fn passes_unclaimed(&self, position: &Position, test: &Test, hole: u8) -> bool {
        test.allows(position.at(hole))
            && test.is_located(hole, position.side, self.rules.layout)
            && test.is_owned(position.owner(hole), position.side)
            && test.lifted.is_none_or(|asked| asked == has(position.lifted, hole))
    }

    /// The parts of a test that depend on more than the board.
    #[inline(always)]
    pub fn passes_changing(&self, position: &Position, test: &Test, hole: u8) -> bool {
        (test.whose.is_none() || test.is_owned(position.owner(hole), position.side))
            && test.claimed.is_none_or(|asked| asked.fits(position.claimer(hole), position.side))
            && test.lifted.is_none_or(|asked| asked == has(position.lifted, hole))
    }

    #[inline(always)]
    pub fn passes_all(&self, position: &Position, track: &Track, tests: &[Test], last: u8) -> bool {
        tests.iter().all(|test| self.passes(position, test, self.related(position, track, last, test.hole)))
    }
}
