//! The validated rules of a hunt.

use super::format::{Blocked, Format, Names, Party};
use super::lines::Lines;
use super::{HUNTERS, PREY, Position, Route};
use crate::Side;
use crate::cpu::members;
use crate::repetition::{Repeated, Repetition};
use crate::rule_file::{Fault, Scalar, spelling, within};

pub const MOST_HUNTERS: usize = 16;

#[derive(Clone, Debug)]
pub struct Rules {
    /// For each side, the word for one piece and the word for many.
    pub(super) names: [[String; 2]; 2],
    pub(super) board: Lines,
    pub(super) start: Position,
    /// All prey, on the board and in hand.
    pub(super) prey: u8,
    pub(super) placed_at_first: u8,
    pub(super) chain: bool,
    pub(super) compulsory: bool,
    pub(super) captures_to_win: u8,
    pub(super) stuck: [Blocked; 2],
    pub(super) repetition: Repetition,
}

impl Rules {
    pub fn new(file: Format) -> Result<Rules, Fault> {
        let board = Lines::new(&file.board)?;
        let hunters = stand(&board, "start.hunters", &file.start.hunters, 0)?;
        let on_board = stand(&board, "start.prey", &file.start.prey, hunters)?;
        if !(1..=MOST_HUNTERS).contains(&file.start.hunters.len()) {
            let problem = format!("there are {} hunters", file.start.hunters.len());
            return Err(Fault::new("start.hunters", problem, format!("List 1 to {MOST_HUNTERS}.")));
        }
        let room = (board.all() & !hunters & !on_board).count_ones();
        let in_hand = within("start.prey-in-hand", file.start.prey_in_hand, 0..=room)? as u8;
        let prey = on_board.count_ones() as u8 + in_hand;
        if prey == 0 {
            return Err(Fault::new("start", "there are no prey", "Add `prey` or `prey-in-hand`."));
        }
        let chain = file.hops.is_some_and(|hops| hops.chain);
        if chain && prey > Route::LONGEST {
            let fix = format!("With chains the limit is {} prey.", Route::LONGEST);
            return Err(Fault::new("hops.chain", format!("a chain could take {prey} prey"), fix));
        }
        let at_first = file.placing.and_then(|placing| placing.at_first).unwrap_or(1);
        let captures_to_win = match file.hunters_win.map(|win| win.captures) {
            None => prey,
            Some(Scalar::Word(word)) if word == "all" => prey,
            Some(Scalar::Number(number @ 1..)) => number.min(prey.into()) as u8,
            _ => {
                return Err(Fault::new(
                    "hunters-win.captures",
                    "this is not a goal",
                    "Write \"all\", or a number from 1 up.",
                ));
            }
        };
        let repetition = file.repetition.unwrap_or_default().validate()?;
        if repetition.then == Repeated::End {
            return Err(Fault::new(
                "repetition.then",
                "a hunt has no score to end on",
                "Write \"draw\" or \"play-on\".",
            ));
        }
        let side = if file.first.side == Party::Hunters { HUNTERS } else { PREY };
        Ok(Rules {
            names: names(file.names)?,
            board,
            start: Position { hunters, prey: on_board, in_hand, side },
            prey,
            placed_at_first: within("placing.at-first", at_first, 1..=in_hand.max(1).into())? as u8,
            chain,
            compulsory: file.hopping.is_some_and(|hopping| hopping.compulsory),
            captures_to_win,
            stuck: [
                file.stuck_hunters.map_or(Blocked::Lose, |stuck| stuck.then),
                file.stuck_prey.map_or(Blocked::Pass, |stuck| stuck.then),
            ],
            repetition,
        })
    }

    /// "tiger".
    pub fn piece(&self, side: Side) -> &str {
        &self.names[side.index()][0]
    }

    /// "1 goat", "20 goats".
    pub(super) fn pieces(&self, side: Side, number: impl Into<u64>) -> String {
        crate::words::count(number, self.piece(side), &self.names[side.index()][1])
    }

    fn is_alone(&self, side: Side) -> bool {
        if side == HUNTERS { self.start.hunters.count_ones() == 1 } else { self.prey == 1 }
    }

    /// "tigers", or "tiger" if the game has only one.
    pub fn side_name(&self, side: Side) -> &str {
        &self.names[side.index()][usize::from(!self.is_alone(side))]
    }

    /// "the tigers win", or "the tiger wins".
    pub(super) fn side_does(&self, side: Side, one: &str, many: &str) -> String {
        format!("the {} {}", self.side_name(side), if self.is_alone(side) { one } else { many })
    }

    /// The text that the fingerprint is made from. Saved games depend on it: never change a line.
    /// A new mechanism adds a line only where it is in use.
    pub fn canonical(&self) -> Vec<String> {
        let (board, start) = (&self.board, self.start);
        let mut lines = vec!["hunt".to_owned()];
        for from in members(board.all()) {
            let hops = board.hops[usize::from(from)].iter();
            let hops: Vec<String> =
                hops.map(|hop| format!("{}>{}", board.name(hop.over), board.name(hop.to))).collect();
            let steps = board.join_names(board.neighbours[usize::from(from)]);
            lines.push(format!("{} steps {steps} hops {}", board.name(from), hops.join(",")));
        }
        let (hunters, prey) = (board.join_names(start.hunters), board.join_names(start.prey));
        lines.extend([
            format!("start {hunters}/{prey} {} {}", super::SIDE_IDS[start.side.index()], start.in_hand),
            format!("placed at first {}", self.placed_at_first),
            format!("captures to win {}", self.captures_to_win),
            format!("stuck {}", spelling(self.stuck)),
            self.repetition.canonical(),
        ]);
        lines.extend(self.chain.then(|| "chain".to_owned()));
        lines.extend(self.compulsory.then(|| "compulsory".to_owned()));
        lines
    }
}

/// The set of the named points, which must not be among those `taken`.
fn stand(board: &Lines, path: &str, names: &[String], taken: u64) -> Result<u64, Fault> {
    names.iter().enumerate().try_fold(0, |set, (index, name)| {
        let path = format!("{path}.{index}");
        let point = board.known_point(&path, name)?;
        match (set | taken) >> point & 1 {
            0 => Ok(set | 1 << point),
            _ => Err(Fault::new(
                path,
                format!("two pieces stand on {}", board.name(point)),
                "Move one of them.",
            )),
        }
    })
}

fn names(table: Option<Names>) -> Result<[[String; 2]; 2], Fault> {
    let Some(Names { hunters, prey }) = table else {
        return Ok([["hunter", "hunters"], ["prey", "prey"]].map(|words| words.map(str::to_owned)));
    };
    let usable = |word: &String| {
        !word.trim().is_empty() && word.chars().count() <= 30 && !word.contains(char::is_control)
    };
    if !hunters.iter().chain(&prey).all(usable) || hunters.iter().any(|word| prey.contains(word)) {
        return Err(Fault::new(
            "names",
            "these names will not do",
            "Give each side its own words, of 1 to 30 letters.",
        ));
    }
    Ok([hunters, prey])
}
