//! The rules of a hunt in plain English.

use super::format::Blocked;
use super::{HUNTERS, PREY, Rules};
use crate::Side;
use crate::words::{capitalised, list};

impl Rules {
    /// Each rule's id and text.
    pub fn describe(&self) -> Vec<(String, String)> {
        let (hunter, prey) = (self.piece(HUNTERS), self.piece(PREY));
        let goal = match self.captures_to_win {
            all if all == self.prey && all > 1 => format!("all {}", self.pieces(PREY, all)),
            some => self.pieces(PREY, some),
        };
        let rules = [
            ("board", Some(self.lines())),
            ("start", Some(self.start())),
            ("first", Some(format!("{} first.", self.side_does(self.start.side, "goes", "go")))),
            ("placing", (self.start.in_hand > 0).then(|| self.placing())),
            (
                "steps",
                Some(
                    "On your turn, move one of your pieces along a line to an empty neighbouring point."
                        .to_owned(),
                ),
            ),
            (
                "capture",
                Some(format!(
                    "Instead, a {hunter} may hop along one line over a neighbouring {prey} to the empty point just behind it. That captures the {prey}."
                )),
            ),
            (
                "hops",
                Some(match self.chain {
                    true => format!("After a hop, the same {hunter} may hop again, along any line, or stop."),
                    false => "A turn has one hop at most.".to_owned(),
                }),
            ),
            (
                "hopping",
                Some(match self.compulsory {
                    true => format!("While a hop is possible, no {hunter} may step instead."),
                    false => format!("A {hunter} that can hop does not have to."),
                }),
            ),
            ("hunters-win", Some(format!("{} on capturing {goal}.", self.side_does(HUNTERS, "wins", "win")))),
            ("stuck-hunters", Some(self.stuck(HUNTERS))),
            ("stuck-prey", Some(self.stuck(PREY))),
            ("repetition", Some(self.repetition.describe())),
        ];
        rules.into_iter().filter_map(|(id, text)| Some((id.to_owned(), capitalised(&text?)))).collect()
    }

    fn lines(&self) -> String {
        let board = &self.board;
        let ends = |line: &Vec<u8>| format!("{}-{}", board.name(line[0]), board.name(line[line.len() - 1]));
        let lines = list(board.lines.iter().map(ends), "and");
        format!("Pieces stand on the {} points of the board. Its lines run {lines}.", board.names.len())
    }

    fn start(&self) -> String {
        let stand = |side: Side, points: u64| {
            (points != 0).then(|| {
                format!("{} on {}", self.pieces(side, points.count_ones()), self.board.list(points, "and"))
            })
        };
        let in_hand =
            (self.start.in_hand > 0).then(|| format!("{} in hand", self.pieces(PREY, self.start.in_hand)));
        let parts = [stand(HUNTERS, self.start.hunters), stand(PREY, self.start.prey), in_hand];
        format!("The game starts with {}.", parts.into_iter().flatten().collect::<Vec<_>>().join(", and "))
    }

    fn placing(&self) -> String {
        let (prey, side) = (self.piece(PREY), self.side_name(PREY));
        let at_first = match self.placed_at_first {
            1 => String::new(),
            several => format!(" On their first turn the {side} place {several}, one after another."),
        };
        format!(
            "While any {prey} is in hand, a turn for the {side} is to place one on an empty point; no {prey} may move until all are placed.{at_first}"
        )
    }

    fn stuck(&self, side: Side) -> String {
        let then = match self.stuck {
            [Blocked::Pass, Blocked::Pass] => {
                "that side passes. If neither side can move, the game is a draw".to_owned()
            }
            stuck if stuck[side.index()] == Blocked::Pass => "that side passes".to_owned(),
            _ => self.side_does(!side, "wins", "win"),
        };
        format!("If {} to move and cannot, {then}.", self.side_does(side, "is", "are"))
    }
}
