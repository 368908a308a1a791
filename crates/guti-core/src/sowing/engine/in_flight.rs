//! Plays many random games of relays at once.
//!
//! In one game each lap waits for the last, and the processor cannot foresee which lap ends the turn. Here every game
//! in flight sows one lap, with no branch, and only those whose relay has ended go on to their captures and next
//! move. Each game has its own random stream, so the results are those of playing them one by one.

use super::compiled::Sowing;
use super::legal::{Choices, draw};
use super::tables::{NO_RULE, SideTables};
use super::turn::Landing;
use crate::base::{Outcome, Random, members};
use crate::engine::tally::{Flown, RandomGames};
use crate::engine::tier::{Tier, on_cpu};
use crate::sowing::position::Position;
use crate::sowing::rules::mechanisms::endless_relay::LAP_LIMIT;

const LANES: usize = 32;
/// Repetition is looked for only at the end, so a longer game may be going round in a circle, and is played alone.
const LONGEST: u32 = 1024;

/// One game in flight.
struct Lane<'a> {
    position: Position,
    tables: &'a SideTables,
    /// The hole to lift next, and what it holds.
    from: u8,
    counters: u8,
    /// The hole that the last lap ended in, and the rules that fit there.
    last: u8,
    fitting: u16,
    gained: u8,
    /// Whether a turn has begun since the last look for endless relays.
    is_fresh: bool,
    moves: u32,
    game: u64,
    random: Random,
    /// Where the game has a rule of repetition: a hash of each position so far.
    hashes: Vec<u16>,
}

struct Flight<'a, C> {
    engine: &'a Sowing,
    cpu: C,
    /// Those that have yet to begin.
    games: RandomGames<'a, Position>,
    flown: Flown,
    /// All zeros between games.
    times: Vec<u8>,
}

impl Sowing {
    /// `None` unless the game gains by it.
    pub fn play_in_flight(&self, games: RandomGames<Position>) -> Option<Flown> {
        let Sowing { variant, tables, rules, .. } = self;
        if !variant.basic || tables.relays == 0 || !tables.more_probes.is_empty() {
            return None;
        }
        (games.numbers.end.saturating_sub(games.numbers.start) >= 4 * LANES as u64).then(|| {
            let times = vec![0; if rules.repetition.limit().is_some() { 1 << 16 } else { 0 }];
            on_cpu!(*variant, |cpu| {
                Flight { engine: self, cpu, games, flown: Flown::default(), times }.run()
            })
        })
    }
}

impl<'a, C: Tier> Flight<'a, C> {
    #[inline(always)]
    fn run(mut self) -> Flown {
        assert!(C::BASIC, "only the basic engine's laps are sown here");
        let (engine, mut lanes) = (self.engine, Vec::with_capacity(LANES));
        while lanes.len() < LANES {
            let mut lane = self.blank_lane();
            if !self.begin_game(&mut lane) || !self.begin_turn(&mut lane) {
                break;
            }
            lanes.push(lane);
        }
        while !lanes.is_empty() {
            lanes.iter_mut().for_each(|lane| lane.is_fresh = false);
            for _ in 0..LAP_LIMIT / 2 - 1 {
                // A set in a register: a list would be written at addresses that later loads have to wait for.
                let mut landed = 0u32;
                for lane in lanes.iter_mut().rev() {
                    landed = landed << 1 | u32::from(!lane.sow_lap(self.cpu, engine));
                }
                for index in members(landed) {
                    landed ^= u32::from(!lanes[usize::from(index)].end_lap(self.cpu, engine)) << index;
                }
                let mut idle = 0;
                for index in members(landed) {
                    idle |= u32::from(!self.begin_turn(&mut lanes[usize::from(index)])) << index;
                }
                if idle != 0 && Self::drop_lanes(&mut lanes, idle) {
                    break;
                }
            }
            // A turn that has gone on all this while may be an endless relay.
            let stuck = lanes.extract_if(.., |lane| !lane.is_fresh);
            self.flown.unsure.extend(stuck.map(|lane| lane.game));
        }
        self.flown.unsure.extend(self.games.numbers);
        self.flown
    }

    /// Says whether that was the last.
    #[cold]
    fn drop_lanes(lanes: &mut Vec<Lane>, set: u32) -> bool {
        (0..LANES)
            .rev()
            .filter(|index| set >> index & 1 == 1)
            .for_each(|index| drop(lanes.swap_remove(index)));
        lanes.is_empty()
    }

    fn blank_lane(&self) -> Lane<'a> {
        let (position, tables) = (self.games.from, &self.engine.tables.sides[0]);
        let (random, hashes) = (Random::new(0, 0), Vec::new());
        #[rustfmt::skip]
        let lane = Lane {
            position, tables, random, hashes,
            from: 0, counters: 0, last: 0, fitting: 0, gained: 0, is_fresh: true, moves: 0, game: 0,
        };
        lane
    }

    /// Says whether there was another game.
    #[inline(always)]
    fn begin_game(&mut self, lane: &mut Lane) -> bool {
        let Some(game) = self.games.numbers.next() else { return false };
        (lane.position, lane.random, lane.game, lane.moves) =
            (self.games.from, Random::new(self.games.seed, game), game, 0);
        lane.hashes.clear();
        for position in self.games.earlier {
            lane.hashes.push(self.hash(position));
        }
        true
    }

    #[inline(always)]
    fn hash(&self, position: &Position) -> u16 {
        self.engine.pack(self.cpu, position).spread() as u16
    }

    /// Draws the lane's next move that sows, in this game or a later one. Says whether there was any.
    #[inline(always)]
    fn begin_turn(&mut self, lane: &mut Lane<'a>) -> bool {
        let (engine, may_repeat) = (self.engine, !self.times.is_empty());
        let limit = if may_repeat { self.games.move_limit.min(LONGEST) } else { self.games.move_limit };
        loop {
            if may_repeat {
                lane.hashes.push(self.hash(&lane.position));
            }
            let outcome = match engine.choices(self.cpu, &lane.position) {
                Choices::Over(outcome) => Some(outcome),
                _ if lane.moves == limit => None,
                Choices::Pass => {
                    engine.pass(self.cpu, &mut lane.position);
                    lane.moves += 1;
                    continue;
                }
                Choices::Moves(moves) => {
                    lane.from = draw(self.cpu, moves, &mut lane.random).hole();
                    (lane.counters, lane.tables) =
                        (lane.position.holes.at(lane.from), engine.side_tables(&lane.position));
                    (lane.gained, lane.is_fresh, lane.moves) = (0, true, lane.moves + 1);
                    return true;
                }
            };
            self.end_game(lane, outcome);
            if !self.begin_game(lane) {
                return false;
            }
        }
    }

    #[inline(never)]
    fn end_game(&mut self, lane: &Lane, outcome: Option<Outcome>) {
        let mut is_sure = outcome.is_some() || lane.moves == self.games.move_limit;
        if let (Some(limit), Ok(times)) =
            (self.engine.rules.repetition.limit(), <&mut [u8; 1 << 16]>::try_from(&mut *self.times))
        {
            let mut most = 0;
            for &hash in &lane.hashes {
                let times = &mut times[usize::from(hash)];
                *times = times.saturating_add(1);
                most = most.max(*times);
            }
            lane.hashes.iter().for_each(|&hash| times[usize::from(hash)] = 0);
            is_sure &= u32::from(most) < limit.min(u8::MAX.into());
        }
        if is_sure {
            self.flown.tally.add_game(lane.moves, outcome)
        } else {
            self.flown.unsure.push(lane.game)
        }
    }
}

impl Lane<'_> {
    /// Sows a lap as [`Sowing::sow`] does, and says whether a plain relay follows.
    #[inline(always)]
    fn sow_lap(&mut self, cpu: impl Tier, engine: &Sowing) -> bool {
        let (row, column, holes) =
            (usize::from(self.counters), usize::from(self.from & 31), &mut self.position.holes);
        let (lap, [first, second]) = (self.tables.laps[row][column], &engine.tables.probes);
        let probed = [0, 1].map(|index| holes.at(lap.probed[index]).wrapping_add(lap.changes[index]));
        *holes = cpu.add(holes, &self.tables.change[row][column]);
        let fitting = lap.rules & first.fits[usize::from(probed[0])] & second.fits[usize::from(probed[1])];
        (self.last, self.fitting) = (lap.last, fitting);
        (self.from, self.counters) = (lap.probed[0], probed[0]);
        self.gained = self.gained.wrapping_add(lap.stored);
        fitting & fitting.wrapping_neg() & engine.tables.relays != 0
    }

    /// Applies the rule that follows the lap, and says whether the turn is over.
    #[inline(always)]
    fn end_lap(&mut self, cpu: impl Tier, engine: &Sowing) -> bool {
        let (own_tables, position) = (self.tables, &mut self.position);
        let rule = u32::from(self.fitting).trailing_zeros() as usize & NO_RULE;
        let action = &own_tables.actions[rule][usize::from(self.last & 31)];
        // No basic rule asks where the lap began.
        let landing = Landing { tables: &engine.tables, own_tables, action, rule, from: 0, last: self.last };
        let (holes, taken) = engine.capture(cpu, position, position.holes, &landing, &mut ());
        (position.holes, self.gained) = (holes, self.gained.wrapping_add(taken));
        if action.lift != 0 && action.lift & cpu.occupied(&holes) != 0 {
            self.from = action.lift.trailing_zeros() as u8;
            self.counters = holes.at(self.from);
            return false;
        }
        position.gain(self.gained);
        position.hand_over(!action.again);
        true
    }
}
