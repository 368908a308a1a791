//! The rules of a sowing game: the `[sowing]` table of a rule file, and the one list of its mechanisms.

pub mod circumstances;
pub mod ending;
mod goal;
pub mod hole_test;
pub mod key_shape;
mod mechanism;
pub mod needs;
pub mod places;
mod primer;
pub mod taking;
mod traits;

pub mod mechanisms {
    pub mod after_lap;
    mod after_lap_text;
    pub mod before_lap;
    pub mod board;
    pub mod capturing;
    pub mod circuit;
    pub mod claims;
    pub mod direction;
    pub mod empty_side;
    pub mod endless_relay;
    pub mod extra;
    pub mod feeding;
    pub mod few_left;
    pub mod first;
    pub mod first_counter;
    pub mod first_lap;
    pub mod grand_slam;
    pub mod handicaps;
    pub mod house;
    pub mod last_resort;
    pub mod leftovers;
    pub mod majority;
    pub mod opening;
    pub mod owners;
    pub mod passing;
    pub mod prizes;
    pub mod race;
    pub mod refill;
    mod repetition;
    pub mod reserve;
    pub mod reversing;
    pub mod rounds;
    pub mod route;
    pub mod scoring;
    pub mod series;
    pub mod set_moves;
    pub mod single_counters;
    pub mod skipping;
    pub mod start;
    pub mod starting;
    pub mod stopping;
    pub mod stores;
    pub mod stuck;
    pub mod target;
}

use ending::Ending;
use hole_test::Test;
use key_shape::KeyShape;
use mechanism::Mechanism;
use mechanisms::{
    after_lap, before_lap, board, capturing, circuit, claims, direction, empty_side, endless_relay, extra,
    feeding, few_left, first, first_counter, first_lap, grand_slam, handicaps, house, last_resort, leftovers,
    majority, opening, owners, passing, prizes, race, refill, reserve, reversing, rounds, route, scoring,
    series, set_moves, single_counters, skipping, start, starting, stopping, stores, stuck, target,
};
use needs::Needs;
use places::Places;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::{Outcome, Reason, Side};
use crate::document::{Fault, nothing_required};
use crate::mechanism::{Canonical, Features, Repeated, Repetition, Sentences};
use crate::sowing::geometry::Layout;

/// The rules of a sowing game.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "Sowing", transform = nothing_required)]
pub struct Format {
    pub board: board::Table,
    pub owners: Option<owners::Table>,
    pub route: Option<route::Table>,
    pub start: start::Table,
    pub reserve: Option<reserve::Table>,
    pub first: Option<first::Table>,
    pub race: Option<race::Table>,
    pub direction: direction::Table,
    pub reversing: Option<reversing::Table>,
    pub starting: Option<starting::Table>,
    pub single_counters: Option<single_counters::Table>,
    pub last_resort: Option<last_resort::Table>,
    pub first_counter: Option<first_counter::Table>,
    pub stores: Option<stores::Table>,
    pub circuit: Option<circuit::Table>,
    pub skipping: Option<skipping::Table>,
    pub set_moves: Option<set_moves::Table>,
    pub opening: Option<opening::Table>,
    pub first_lap: Option<first_lap::Table>,
    pub feeding: Option<feeding::Table>,
    pub passing: Option<passing::Table>,
    pub before_lap: Option<before_lap::Table>,
    /// After each lap, the first of these rules that fits applies. If none fits, the turn ends.
    #[serde(default)]
    pub after_lap: Vec<after_lap::Table>,
    pub capturing: Option<capturing::Table>,
    pub extra: Option<extra::Table>,
    pub stopping: Option<stopping::Table>,
    pub house: Option<house::Table>,
    pub claims: Option<claims::Table>,
    pub grand_slam: Option<grand_slam::Table>,
    pub refill: Option<refill::Table>,
    pub stuck: Option<stuck::Table>,
    pub empty_side: Option<empty_side::Table>,
    pub few_left: Option<few_left::Table>,
    pub prizes: Option<prizes::Table>,
    pub majority: Option<majority::Table>,
    pub target: Option<target::Table>,
    pub repetition: Option<Repetition>,
    pub scoring: Option<scoring::Table>,
    pub leftovers: Option<leftovers::Table>,
    pub rounds: Option<rounds::Table>,
    pub handicaps: Option<handicaps::Table>,
    pub r#match: Option<series::Table>,
}

/// An `Option` is `None` where the file has no such rule, so that nothing is said about it.
#[derive(Clone, Debug)]
pub struct Rules {
    pub layout: Layout,
    pub board: board::Rows,
    pub owners: owners::Owners,
    pub start: start::Start,
    pub first: Option<first::First>,
    pub direction: direction::Direction,
    pub starting: starting::Starting,
    pub single_counters: Option<single_counters::Table>,
    pub first_counter: Option<first_counter::Falls>,
    pub stores: stores::Stores,
    pub circuit: circuit::EmptiedHole,
    pub opening: opening::Opening,
    pub first_lap: Option<first_lap::LapEnds>,
    pub feeding: feeding::Feeding,
    pub passing: Option<passing::Passing>,
    pub after_lap: after_lap::AfterLaps,
    pub claims: Option<claims::Claiming>,
    pub grand_slam: Option<grand_slam::Slam>,
    pub endless_relay: Option<endless_relay::EndlessRelay>,
    pub repetition: Repetition,
    pub majority: majority::Majority,
    pub target: Option<target::Target>,
    pub empty_side: Option<empty_side::EmptySide>,
    pub stuck: stuck::Stuck,
    pub reprieve: Option<stuck::Reprieve>,
    pub saving: Option<stuck::Saving>,
    pub leftovers: leftovers::Leftovers,
    pub scoring: scoring::Winner,
    pub series: Option<series::Series>,
    pub route: route::Route,
    pub reserve: Option<reserve::Reserve>,
    pub race: Option<race::Raced>,
    pub reversing: Option<reversing::Reversing>,
    pub last_resort: Option<last_resort::LastResort>,
    pub skipping: Option<skipping::Skipping>,
    pub set_moves: Option<set_moves::SetMoves>,
    pub before_lap: Option<before_lap::BeforeLap>,
    pub capturing: Option<capturing::Table>,
    pub extra: Option<extra::Extra>,
    pub stopping: Option<stopping::Stopping>,
    pub house: Option<house::House>,
    pub refill: Option<refill::Refill>,
    pub few_left: Option<few_left::FewLeft>,
    pub prizes: Option<prizes::Prizes>,
    pub length: Option<rounds::Length>,
    pub handicaps: Option<handicaps::Handicaps>,
}

impl Rules {
    pub fn new(file: Format) -> Result<Rules, Fault> {
        let layout = file.board.layout(file.direction.way == direction::Way::Clockwise)?;
        let route = route::Route::new(file.route.as_ref(), layout)?;
        let reserve = reserve::Reserve::new(file.reserve, layout)?;
        let start = start::Start::new(&file.start, reserve.map_or(0, |reserve| reserve.counters), layout)?;
        let stores = stores::Stores::new(file.stores, layout.rows == 2 && route.is_usual())?;
        let owners = owners::Owners::new(file.owners.as_ref(), layout, file.rounds.is_some())?;
        let mut after_lap = after_lap::AfterLaps::new(&file.after_lap, stores.sown, layout)?;
        let first = file.first.map(first::First::new).transpose()?;
        let starting = starting::Starting::new(file.starting, owners, layout)?;
        let direction = direction::Direction::new(
            &file.direction,
            layout,
            starting.from,
            after_lap.has_relays(),
            file.opening.as_ref().is_some_and(|opening| opening.one_way),
        )?;
        let passing = file
            .passing
            .map(|table| passing::Passing::new(table, !after_lap.list.is_empty(), layout))
            .transpose()?;
        let target = file.target.map(|table| target::Target::new(table, start.total)).transpose()?;
        let repetition = file.repetition.unwrap_or_default().validate()?;
        let series = file.r#match.map(series::Series::new).transpose()?;
        let (first_side, has_extra_moves) = (
            first.map_or(Side::One, |first| first.0),
            after_lap.has_extra_moves() || passing.as_ref().is_some_and(passing::Passing::earns_a_move),
        );
        let has_own_rules =
            after_lap.list.iter().any(|rule| rule.circumstances.during != circumstances::During::Always);
        let opening = file.opening.map(|table| {
            opening::Opening::new(table, layout, starting.holes, first_side, has_extra_moves, has_own_rules)
        });
        let opening = opening.transpose()?.unwrap_or_default();
        let set_moves = set_moves::SetMoves::new(file.set_moves, &start, layout)?;
        let has_opening = opening.is_special() || set_moves.is_some();
        let basis = rounds::Basis { layout, start: &start, owners, route: &route.holes[0], has_opening };
        let length = file.rounds.map(|table| rounds::Length::new(table, &basis)).transpose()?;
        let rounds = length.as_ref().and_then(rounds::Length::rounds);
        let handicaps = handicaps::Handicaps::new(file.handicaps, rounds, layout)?;
        let by_handicap = handicaps.is_some_and(handicaps::Handicaps::claim_holes);
        let claims =
            claims::Claiming::new(file.claims, &after_lap.list, by_handicap, rounds.is_some(), layout)?;
        after_lap.others = after_lap::OtherRules {
            has_claims: claims.is_some(),
            claims_are_limited: claims.is_some_and(|claims| claims.most.is_some() || claims.distinct_numbers),
            passing_takes_last: passing.as_ref().is_some_and(|passing| passing.last),
        };
        let takes_extra = after_lap.list.iter().find(|rule| rule.then == after_lap::Then::TakeExtra);

        // A turn's last counter stays in somebody's hole, unless one of these takes it.
        let may_empty_both = stores.sown
            || owners.neutral(layout) != 0
            || passing.is_some()
            || claims.is_some()
            || file.few_left.as_ref().is_some_and(|few| few.with_last_capture)
            || after_lap.list.iter().any(|rule| rule.may_take_last(layout));
        // A chain that comes round, an extra hole or a capture before a lift can reach it too.
        let may_empty_board = may_empty_both
            || takes_extra.is_some()
            || file.before_lap.is_some()
            || after_lap.list.iter().any(|rule| rule.taking.repeat.is_some());
        let holes_are_won = rounds.is_some_and(|rounds| rounds.unfilled == rounds::Unfilled::Won);
        let differs_from_own = |among: &Places| holes_are_won || among.holes != owners.holes;
        let empty_side = file
            .empty_side
            .map(|table| empty_side::EmptySide::new(table, claims.is_some(), may_empty_both, layout))
            .transpose()?;
        let empty_side = empty_side.map(|rule| rule.with_among(rule.among.filter(differs_from_own)));
        let reprieve = file
            .stuck
            .as_ref()
            .filter(|table| table.reprieve && table.then != stuck::Stuck::Pass)
            .map(|_| stuck::Reprieve);
        let saving = stuck::Saving::new(file.stuck.as_ref(), start.total)?;
        let stuck = file.stuck.map_or(stuck::Stuck::Pass, |table| table.then);
        let may_end_after_a_pass = stuck == stuck::Stuck::Pass
            && empty_side.is_some_and(|rule| rule.tested == empty_side::Tested::OnTurn);
        let majority = majority::Majority::new(file.majority, start.total);
        let winning_scores = [majority.wins.then_some(majority.counters), target.map(|target| target.0)];
        let left = file.leftovers.as_ref().map_or(leftovers::Left::Uncounted, |table| table.then);
        let left_among =
            file.leftovers.and_then(|table| table.among).filter(|_| left == leftovers::Left::ToOwner);
        let left_among = Places::optional("leftovers.among", left_among.as_ref(), layout)?;
        if left_among.is_some_and(|among| among.holes[0] & among.holes[1] != 0) {
            let fix = "List only holes on player 1's half of the board.";
            return Err(Fault::new("leftovers.among", "both players would take from the same hole", fix));
        }
        let counts_captures = majority.wins || target.is_some() || left != leftovers::Left::Uncounted;
        let scoring = scoring::Winner::new(file.scoring, counts_captures)?;
        let rules = Rules {
            layout,
            board: board::Rows {
                is_numbered: after_lap.tests().any(|test| test.numbers.is_some())
                    || claims.is_some_and(|claims| claims.distinct_numbers),
                is_first_given: first.is_some(),
                route: route.implied_text(layout),
                feature: board::Rows::feature_of(layout),
            },
            route,
            reserve,
            race: file.race.map(|table| table.played),
            reversing: reversing::Reversing::new(file.reversing, direction.has_two_ways(), layout)?,
            last_resort: last_resort::LastResort::new(file.last_resort, layout)?,
            skipping: skipping::Skipping::new(file.skipping, layout)?,
            set_moves,
            before_lap: file.before_lap.map(|table| before_lap::BeforeLap::new(table, layout)).transpose()?,
            capturing: file.capturing,
            extra: extra::Extra::new(
                file.extra,
                takes_extra.map(|rule| format!("{}.then", rule.path)),
                layout,
            )?,
            stopping: stopping::Stopping::new(file.stopping, layout)?,
            house: house::House::new(file.house, layout)?,
            refill: refill::Refill::new(file.refill)?,
            few_left: few_left::FewLeft::new(file.few_left, start.total)?,
            prizes: prizes::Prizes::new(file.prizes, layout)?,
            length,
            handicaps,
            owners,
            start,
            first,
            direction,
            starting,
            single_counters: file.single_counters,
            first_counter: file.first_counter.map(|table| table.falls),
            stores,
            circuit: file.circuit.map_or(circuit::EmptiedHole::Sown, |table| table.emptied_hole),
            opening,
            first_lap: file.first_lap.map(|table| table.ends),
            feeding: feeding::Feeding::new(file.feeding, starting.least),
            passing,
            endless_relay: after_lap.has_relays().then_some(endless_relay::EndlessRelay),
            after_lap,
            claims,
            grand_slam: file.grand_slam.map(|table| table.then),
            repetition,
            majority,
            target,
            empty_side,
            stuck,
            reprieve,
            saving,
            leftovers: leftovers::Leftovers {
                then: left,
                among: left_among.filter(differs_from_own),
                is_scored: scoring == scoring::Winner::MostCaptures,
                has_claims: claims.is_some(),
                may_have_sown_last: has_extra_moves || may_end_after_a_pass,
                may_empty_board,
                outright: leftovers::Outright {
                    captures: winning_scores.into_iter().flatten().min(),
                    empty_side: empty_side.is_some_and(|rule| rule.then != empty_side::Emptied::End),
                    stuck: stuck == stuck::Stuck::Lose,
                },
            },
            scoring,
            series,
        };
        rules.check_together()?;
        Ok(rules)
    }

    /// Refuses rules that are each sound, but cannot be played together.
    fn check_together(&self) -> Result<(), Fault> {
        self.route.check_holds("starting.from", self.starting.holes)?;
        if let Some(rounds) = self.rounds() {
            if self.scoring == scoring::Winner::Nobody || self.leftovers.then == leftovers::Left::Draw {
                let fix =
                    "Let captures decide a round, by `scoring` and `leftovers`, or play only the first.";
                return Err(Fault::new(
                    "rounds",
                    "a round that nobody can win leaves nothing to set out from",
                    fix,
                ));
            }
            if rounds.unfilled == rounds::Unfilled::Won {
                self.route
                    .check_holds("rounds.unfilled", [self.owners.holes[0] | self.owners.holes[1]; 2])?;
            }
            if self.reserve.is_some_and(|reserve| !reserve.is_arranged()) {
                let fix = "Change `reserve.enter`, or play only the first round.";
                return Err(Fault::new("rounds", "nothing says what a later round's reserve is", fix));
            }
        }
        if self.set_moves.is_some() && self.reserve.is_some() {
            return Err(Fault::new(
                "set-moves",
                "set moves cannot be played with a reserve",
                "Remove one of the two.",
            ));
        }
        let room = self.needs().wide_engine.map_or(usize::MAX, |_| KeyShape::of(self).room_for_counters());
        if usize::from(self.start.total) > room {
            let problem =
                format!("a game with this board and these rules cannot have {} counters", self.start.total);
            return Err(Fault::new("start", problem, format!("The limit is {room}.")));
        }
        Ok(())
    }

    /// The rule on later rounds, if they are played.
    #[inline(always)]
    pub fn rounds(&self) -> Option<&rounds::Rounds> {
        self.length.as_ref().and_then(rounds::Length::rounds)
    }

    /// How many of the first moves have rules of their own.
    #[inline(always)]
    pub fn opening_moves(&self) -> u32 {
        self.opening.moves.max(if self.set_moves.is_some() { set_moves::SetMoves::TURNS } else { 0 })
    }

    #[inline(always)]
    pub fn plays_singles_last(&self) -> bool {
        self.single_counters.is_some_and(|rule| rule.played == single_counters::Played::Last)
    }

    pub fn first_side(&self) -> Side {
        self.first.map_or(Side::One, |first| first.0)
    }

    /// Whether a player can have to choose between one lap and the next.
    #[inline(always)]
    pub fn has_relay_choices(&self) -> bool {
        self.stopping.is_some()
            || self.house.is_some()
            || self.reversing.as_ref().is_some_and(|rule| rule.relays)
    }

    /// The set of houses and prizes.
    pub fn treasures(&self) -> u64 {
        self.house.map_or(0, |house| house.hole.of_both()) | self.prizes.map_or(0, |prizes| prizes.0)
    }

    /// The set of holes of which a position must say whether they have been lifted.
    pub fn remembered_holes(&self) -> u64 {
        let rules = self.after_lap.list.iter().chain(self.before_lap.as_ref().map(|before| &before.rule));
        let tests = rules.flat_map(|rule| {
            rule.when.iter().chain(rule.taking.repeat.as_ref().and_then(|repeat| repeat.test.as_ref()))
        });
        let asking = tests
            .chain(self.reversing.iter().flat_map(|rule| &rule.when))
            .chain(self.last_resort.iter().map(|rule| &rule.0))
            .chain(self.passing.iter().flat_map(|rule| &rule.if_last))
            .filter(|test| test.lifted.is_some());
        asking
            .fold(self.treasures(), |set, test| set | test.among.map_or(self.layout.holes(), Places::of_both))
    }

    /// The end of a game in which somebody has captured enough.
    #[cold]
    pub fn by_score(&self, [one, two]: [u8; 2]) -> Outcome {
        let is_majority = self.majority.wins && one.max(two) > self.start.total / 2;
        Outcome {
            winner: (one != two).then_some(Side::One.other_if(two > one)),
            reason: if is_majority { Reason::Majority } else { Reason::Target },
        }
    }

    /// In the order in which a newcomer needs them, with the endings as the engine tests them.
    // No `..` here, so that a mechanism that is left out does not compile.
    #[deny(unused_variables)]
    #[rustfmt::skip]
    fn mechanisms(&self) -> Vec<&dyn Mechanism> {
        let Rules {
            layout: _,
            board, route, owners, start, reserve, first, race, direction, reversing, starting, single_counters,
            last_resort, first_counter, stores, circuit, skipping, set_moves, opening, first_lap, feeding, passing,
            before_lap, after_lap, capturing, extra, stopping, house, claims, grand_slam, refill, endless_relay,
            repetition, majority, target, empty_side, few_left, prizes, stuck, reprieve, saving, leftovers, scoring, length,
            handicaps, series,
        } = self;
        vec![
            board, route, owners, start, reserve, first, race, direction, reversing, starting, single_counters,
            last_resort, first_counter, stores, circuit, skipping, set_moves, opening, first_lap, feeding, passing,
            before_lap, after_lap, capturing, extra, stopping, house, claims, grand_slam, refill, endless_relay,
            repetition, majority, target, empty_side, few_left, prizes, stuck, reprieve, saving, leftovers, scoring, length,
            handicaps, series,
        ]
    }

    /// Each rule's id and text.
    pub fn describe(&self) -> Vec<(String, String)> {
        let mut sentences = Sentences::default();
        self.mechanisms().iter().for_each(|rule| rule.describe(self.layout, &mut sentences));
        if self.rounds().is_some() {
            sentences.0.iter_mut().for_each(|(id, text)| rounds::reword(id, text));
        }
        sentences.0
    }

    /// A rule's id and a warning, for each thing that it says and that never happens.
    pub fn contradictions(&self) -> Vec<(String, String)> {
        let mut found = Sentences::default();
        self.mechanisms().iter().for_each(|rule| rule.contradictions(&mut found));
        found.0
    }

    pub fn canonical(&self) -> Vec<String> {
        let mut lines = Canonical::default();
        self.mechanisms().iter().for_each(|rule| rule.canonical(self.layout, &mut lines));
        lines.into_list()
    }

    pub fn features(&self) -> Vec<&'static str> {
        let mut features = Features::default();
        self.mechanisms().iter().for_each(|rule| rule.features(&mut features));
        features.into_list()
    }

    pub fn needs(&self) -> Needs {
        self.mechanisms().iter().map(|rule| rule.needs(self.layout)).fold(Needs::NOTHING, Needs::and)
    }

    pub fn owner(&self, hole: u8) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.owners.holes[side.index()] >> hole & 1 == 1)
    }

    /// Whether a hole is where a test wants it in the first round, whatever it holds and whoever has claimed it.
    #[inline(always)]
    pub fn is_placed(&self, test: &Test, hole: u8, mover: Side) -> bool {
        test.is_owned(self.owner(hole), mover) && test.is_located(hole, mover, self.layout)
    }

    /// The holes that a side may start from, outside the opening.
    pub fn starts(&self, side: Side) -> u64 {
        self.starting.holes[side.index()]
    }

    /// The same rules, seen by the turns that go the other way round.
    pub fn other_way(&self) -> Rules {
        let mut rules = Rules { layout: self.layout.other_way(), ..self.clone() };
        rules.direction.ways.reverse();
        rules
    }

    /// Whether a game that ends for this reason is scored by counting.
    pub fn is_counted(&self, reason: Reason) -> bool {
        match Ending::of(reason) {
            Ending::EmptySide => self.empty_side.is_some_and(|rule| rule.then == empty_side::Emptied::End),
            Ending::Stuck => self.stuck == stuck::Stuck::End,
            Ending::Repetition => self.repetition.then == Repeated::End,
            Ending::BothStuck => self.saving != Some(stuck::Saving::BothStuck),
            Ending::FewLeft | Ending::Prizes | Ending::Agreement => true,
            Ending::EndlessRelay
            | Ending::Majority
            | Ending::Target
            | Ending::CannotFill
            | Ending::RoundLimit => false,
        }
    }
}
