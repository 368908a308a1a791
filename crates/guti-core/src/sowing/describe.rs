//! The rules of a sowing game in plain English.

use super::Rules;
use super::after_lap::{AfterLap, Count, Test};
use super::format::{Emptied, EmptiedHole, LapEnds, Left, Related, Slam, Stuck, Tested, Then, Whose, Winner};
use super::layout::{Layout, names, opposite};
use crate::Side;
use crate::cpu::members;
use crate::words::{count, counters, list};

impl Rules {
    /// Each rule's id and text.
    pub fn describe(&self) -> Vec<(String, String)> {
        let (columns, extent) = (self.layout.columns, self.layout.extent());
        let way = match self.layout.clockwise {
            true => "clockwise (to the left along the bottom row)",
            false => "anticlockwise (to the right along the bottom row)",
        };
        let before_laps = [
            ("board", Some(format!("The board has two rows of {columns} holes, {extent}. Row 1 is at the bottom, nearest player 1, who moves first."))),
            ("owners", Some(self.owners())),
            ("start", Some(self.start())),
            ("direction", Some(format!("On your turn, lift all the counters from one of your own holes and sow them {way}, one to a hole. That is a lap. The turn then ends, unless a rule below says otherwise."))),
            ("stores", self.stores.map(|sown| match sown {
                true => "Player 1 has a store after the bottom row, and player 2 after the top row. A lap drops a counter in your own store, but not in your opponent's. Stored counters count as captures.",
                false => "Each player keeps their captures in a store. Laps drop nothing there.",
            }.to_owned())),
            ("circuit", Some(match self.emptied_hole {
                EmptiedHole::Sown => "A lap that comes all the way round sows the hole that it came from like any other.",
                EmptiedHole::Skipped => "A lap that comes all the way round passes over the hole that it came from.",
            }.to_owned())),
            ("opening", (self.opening.moves > 0).then(|| self.opening())),
            ("first-lap", self.first_lap.map(|ends| match ends {
                LapEnds::Anywhere => "A turn's first lap may end in any hole.",
                LapEnds::NotInOccupiedOwnHole => "You may not start from a hole if its lap would end in one of your own holes that holds counters at that moment. Later laps of the turn may end anywhere.",
            }.to_owned())),
            ("feeding", self.feeding.map(|required| match required {
                true => "If your opponent's holes are all empty, you must play a lap that reaches them.",
                false => "You need not give counters to an opponent who has none.",
            }.to_owned())),
        ];
        let laps = self.after_lap.iter().enumerate().map(|(index, rule)| {
            let start = match (index, rule.when.is_empty()) {
                (0, true) => "After every lap".to_owned(),
                (_, true) => "Otherwise".to_owned(),
                (0, false) => format!("After a lap, if {}", rule.condition(YOU)),
                (_, false) => format!("Otherwise, if {}", rule.condition(YOU)),
            };
            (rule.id(), format!("{start}, {}", rule.effect(self.layout)))
        });
        let present = |(id, text): (&str, Option<String>)| Some((id.to_owned(), text?));
        let endings = self.endings().into_iter().filter_map(present);
        before_laps.into_iter().filter_map(present).chain(laps).chain(endings).collect()
    }

    /// A turn's last counter stays in somebody's hole, unless one of these takes it.
    fn may_empty_both_sides(&self) -> bool {
        self.stores == Some(true)
            || self.owned[0] | self.owned[1] != self.layout.holes()
            || self.after_lap.iter().any(|rule| rule.may_take_last(self.layout))
    }

    /// The endings come in the order in which the engine tests them.
    fn endings(&self) -> [(&'static str, Option<String>); 9] {
        let scored = self.winner == Winner::MostCaptures;
        [
            ("grand-slam", self.grand_slam.map(|slam| match slam {
                Slam::Captures => "A capture may take all of your opponent's counters.",
                Slam::CapturesNothing => "A move that would capture all of your opponent's counters may be played, but captures nothing.",
                Slam::Forbidden => "A move that would capture all of your opponent's counters may not be played.",
            }.to_owned())),
            ("endless-relay", self.has_relays().then(|| "A turn that is still going after 10,000 laps ends the game as a draw.".to_owned())),
            ("repetition", Some(self.repetition.describe())),
            ("majority", self.majority.map(|wins| match wins {
                true => format!("A player who has captured {} or more wins at once.", counters(self.total / 2 + 1)),
                false => "Play goes on even when a player has captured more than half of the counters.".to_owned(),
            })),
            ("empty-side", self.empty_side.map(|(tested, then)| match (tested, then) {
                (Tested::AtOnce, Emptied::Lose) if self.may_empty_both_sides() => "As soon as a move leaves either player's holes all empty, that player loses. If it empties both, the player next to move loses.",
                (Tested::AtOnce, Emptied::Lose) => "As soon as a move leaves either player's holes all empty, that player loses.",
                (Tested::AtOnce, Emptied::End) => "As soon as a move leaves either player's holes all empty, the game ends.",
                (Tested::OnTurn, Emptied::Lose) => "If your holes are all empty when it is your move, you lose.",
                (Tested::OnTurn, Emptied::End) => "If your holes are all empty when it is your move, the game ends.",
            }.to_owned())),
            ("stuck", Some(format!("If the game goes on but you have no legal move, {}", match self.stuck {
                Stuck::Pass => "you pass. When neither player can move, the game ends.",
                Stuck::Lose => "you lose.",
                Stuck::End => "the game ends there.",
            }))),
            ("leftovers", scored.then(|| match self.leftovers {
                Left::ToOwner => "When the game ends, each player adds the counters in their own holes to their captures.",
                Left::Uncounted => "Counters left on the board when the game ends count for nobody.",
                Left::Draw => "If any counter is left on the board when the game ends, it is a draw, whatever the captures.",
            }.to_owned())),
            ("scoring", Some(match scored {
                true => "The player with more captures at the end wins. Equal captures are a draw.",
                false => "Captures do not score. A game that ends without a loser is a draw.",
            }.to_owned())),
            ("match", self.match_length.map(|wins| format!(
                "A match goes to the first player with {} in a row. The players take turns to start, and a draw breaks the run.",
                count(wins, "win", "wins"),
            ))),
        ]
    }

    fn owners(&self) -> String {
        if self.owned == Side::BOTH.map(|side| self.layout.row(side)) {
            return "Player 1 owns the bottom row and player 2 the top row.".to_owned();
        }
        let [one, two] = self.owned.map(|holes| names(holes, "and"));
        let owned = format!("Player 1 owns {one}. Player 2 owns {two}.");
        match self.layout.holes() & !self.owned[0] & !self.owned[1] {
            0 => owned,
            neutral => format!("{owned} Nobody owns {}.", names(neutral, "or")),
        }
    }

    fn start(&self) -> String {
        let total = counters(self.total);
        if members(self.layout.holes()).all(|hole| self.start.at(hole) == self.start.at(0)) {
            return format!("The game starts with {total}, {} in each hole.", self.start.at(0));
        }
        let [bottom, top] = [|hole| hole, opposite].map(|row: fn(u8) -> u8| {
            (0..self.layout.columns)
                .map(|column| self.start.at(row(column)).to_string())
                .collect::<Vec<_>>()
                .join(", ")
        });
        format!(
            "The game starts with {total}. From left to right, the bottom row holds {bottom} and the top row {top}."
        )
    }

    fn opening(&self) -> String {
        let opening = self.opening;
        let moves = match opening.moves {
            1 => "the first move of the game".to_owned(),
            moves => format!("each of the first {moves} moves of the game"),
        };
        if !opening.is_special() {
            return format!("No special rule applies to {moves}.");
        }
        let starts = opening.from.map(|from| {
            let sides = Side::BOTH.into_iter().filter(|side| from & self.owned[side.index()] != 0);
            let each = sides.map(|side| {
                format!("{} for {}", names(from & self.owned[side.index()], "or"), super::player(side))
            });
            format!("you must start from an opening hole ({})", each.collect::<Vec<_>>().join("; "))
        });
        let clauses = [
            starts,
            (opening.skip != 0).then(|| format!("no counter is dropped in {}", names(opening.skip, "or"))),
            opening.cross.then(|| "a last counter that would fall on your own side goes to your opponent's first hole instead".to_owned()),
            opening.one_lap.then(|| "the turn ends after one lap, with no capture".to_owned()),
        ];
        format!("In {moves}, {}.", clauses.into_iter().flatten().collect::<Vec<_>>().join("; "))
    }
}

/// The words for what is the mover's and what is the opponent's.
#[derive(Clone, Copy)]
pub struct Voice(pub &'static str, pub &'static str);

const YOU: Voice = Voice("your own", "your opponent's");

impl AfterLap {
    /// "the last counter falls in an empty hole on your own side and the hole opposite holds counters".
    pub fn condition(&self, voice: Voice) -> String {
        list(self.when.iter().map(|test| test.describe(voice)), "and")
    }

    fn effect(&self, layout: Layout) -> String {
        let gap = self.test(Related::Next).is_some_and(|test| test.holds == [Count::Exactly(0)]);
        let hole = |hole: Related| match hole {
            Related::Beyond if gap => "the hole beyond that empty one",
            Related::OppositeNext if gap => "the hole opposite that empty one",
            other => other.describe(),
        };
        let unless_empty = if self.surely_lifts() { "" } else { "; if it is empty, the turn ends" };
        let then = match self.then {
            Then::EndTurn => "the turn ends".to_owned(),
            Then::MoveAgain => "you move again".to_owned(),
            Then::LiftLast => format!("lift the last hole and sow another lap{unless_empty}"),
            Then::LiftNext => format!("lift the next hole and sow another lap{unless_empty}"),
        };
        if self.take.is_empty() {
            return format!("{then}.");
        }
        let holes = list(self.take.iter().map(|&taken| hole(taken)), "and");
        let chain = self.test(Related::Last).filter(|_| self.chain).map_or(String::new(), |test| {
            format!(", and then in each hole before the last for as long as it {}", test.state(YOU))
        });
        let stays = self.test(Related::Last).is_some() && !self.may_take_last(layout);
        let stays = if stays { "; the last counter stays" } else { "" };
        format!("capture any counters in {holes}{chain}{stays}. Then {then}.")
    }
}

impl Related {
    fn describe(self) -> &'static str {
        match self {
            Related::Last => "the last hole",
            Related::Next => "the next hole",
            Related::Beyond => "the hole beyond the next one",
            Related::Previous => "the hole before the last",
            Related::Opposite => "the hole opposite",
            Related::OppositeNext => "the hole opposite the next one",
            Related::OppositeBeyond => "the hole opposite the one beyond the next",
        }
    }
}

impl Test {
    fn numbers(&self) -> String {
        let number = |count: &Count| match count {
            Count::Exactly(number) => number.to_string(),
            Count::AtLeast(number) => format!("{number} or more"),
            Count::Even => "an even number".to_owned(),
            Count::Odd => "an odd number".to_owned(),
        };
        list(self.holds.iter().map(number), "or")
    }

    fn place(&self, Voice(own, opponents): Voice) -> Option<String> {
        self.whose.map(|whose| match whose {
            Whose::Own => format!("on {own} side"),
            Whose::Opponent => format!("on {opponents} side"),
            Whose::Nobody => "owned by nobody".to_owned(),
            Whose::Store => format!("{own} store"),
        })
    }

    /// "is on your opponent's side and holds 2 or 3".
    fn state(&self, voice: Voice) -> String {
        let holds = match self.holds[..] {
            [] => None,
            [Count::Exactly(0)] => Some("is empty".to_owned()),
            [Count::AtLeast(1)] => Some("holds counters".to_owned()),
            _ => Some(format!("holds {}", self.numbers())),
        };
        list(self.place(voice).map(|place| format!("is {place}")).into_iter().chain(holds), "and")
    }

    fn describe(&self, voice: Voice) -> String {
        let place = self.place(voice).map_or(String::new(), |place| format!(" {place}"));
        match self.holds[..] {
            _ if self.hole != Related::Last => format!("{} {}", self.hole.describe(), self.state(voice)),
            _ if self.whose == Some(Whose::Store) => format!("the last counter falls in{place}"),
            [] => format!("the last counter falls in a hole{place}"),
            [Count::Exactly(1)] => format!("the last counter falls in an empty hole{place}"),
            [Count::AtLeast(2)] => format!("the last counter falls in an occupied hole{place}"),
            _ => format!("the last counter makes {} in a hole{place}", self.numbers()),
        }
    }
}
