//! The lines of UGI that a tournament runner sends.

use std::io::{self, BufRead, Read};
use std::time::Duration;

/// Room for a position and over 100,000 moves.
const LONGEST_LINE: u64 = 1_000_000;
/// Kept back from the clock, for the answer to reach the runner.
const MARGIN_MS: u64 = 50;
/// Of the time for one move, a tenth is kept back, within these limits.
const MOVE_MARGIN_MS: [u64; 2] = [1, 20];

pub enum Request {
    Hello,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// From the usual start, unless a position is given.
    Position {
        start: Option<String>,
        moves: Vec<String>,
    },
    Query(String),
    Go(Budget),
    Stop,
    Quit,
    /// A line that cannot be used: its first word, and why.
    Faulty {
        command: String,
        problem: String,
    },
}

/// What `go` allows. Whichever runs out first ends the search.
#[derive(Default)]
pub struct Budget {
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub infinite: bool,
    move_time: Option<u64>,
    /// The first player's, then the second's.
    clocks: [Option<u64>; 2],
    increments: [Option<u64>; 2],
    moves_to_go: Option<u64>,
}

impl Budget {
    fn parse(words: &[&str]) -> Result<Budget, String> {
        let (mut budget, mut words) = (Budget::default(), words.iter());
        while let Some(&word) = words.next() {
            let limit = match word {
                "nodes" => &mut budget.nodes,
                "depth" => &mut budget.depth,
                "movetime" => &mut budget.move_time,
                "p1time" => &mut budget.clocks[0],
                "p2time" => &mut budget.clocks[1],
                "p1inc" => &mut budget.increments[0],
                "p2inc" => &mut budget.increments[1],
                "movestogo" => &mut budget.moves_to_go,
                "infinite" => {
                    budget.infinite = true;
                    continue;
                }
                _ => return Err(
                    "`go` takes nodes, depth, movetime, p1time, p2time, p1inc, p2inc, movestogo or infinite"
                        .into(),
                ),
            };
            // A clock that has run over is sent as a negative number.
            let number = words.next().and_then(|number| number.parse::<i64>().ok());
            *limit =
                Some(number.ok_or(format!("`{word}` needs a whole number after it"))?.max(0).unsigned_abs());
        }
        Ok(budget)
    }

    /// How long a player (0 or 1) may think.
    pub fn time(&self, player: usize) -> Option<Duration> {
        let share = self.clocks[player].map(|left| {
            let left = left.saturating_sub(MARGIN_MS);
            (left / self.moves_to_go.unwrap_or(30).max(1) + self.increments[player].unwrap_or(0) / 2)
                .min(left)
        });
        let [least, most] = MOVE_MARGIN_MS;
        let fixed = self.move_time.map(|time| time.saturating_sub((time / 10).clamp(least, most)));
        share.into_iter().chain(fixed).min().map(Duration::from_millis)
    }
}

/// The next request, or `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Request>> {
    loop {
        let mut bytes = Vec::new();
        if input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&bytes);
        let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        let request = match words[..] {
            _ if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                Err("a line may have 1 MB at most".to_owned())
            }
            [] => continue,
            _ => parse(&words),
        };
        let command = words.first().copied().unwrap_or_default().to_owned();
        return Ok(Some(request.unwrap_or_else(|problem| Request::Faulty { command, problem })));
    }
}

fn parse(words: &[&str]) -> Result<Request, String> {
    Ok(match words {
        ["ugi"] => Request::Hello,
        ["isready"] => Request::IsReady,
        ["uginewgame"] => Request::NewGame,
        ["stop"] => Request::Stop,
        ["quit"] => Request::Quit,
        ["query", question] => Request::Query((*question).to_owned()),
        ["go", limits @ ..] => Request::Go(Budget::parse(limits)?),
        ["setoption", "name", name, "value", value] => {
            Request::SetOption { name: name.to_lowercase(), value: (*value).to_owned() }
        }
        ["position", rest @ ..] => {
            let (start, moves) = rest.split_at(rest.iter().position(|&word| word == "moves").unwrap_or(rest.len()));
            let start = match start {
                ["startpos"] => None,
                ["fen", position @ ..] => Some(position.join(" ")),
                _ => return Err("write `position startpos` or `position fen POSITION`, then any `moves`".into()),
            };
            Request::Position { start, moves: moves.iter().skip(1).map(|&word| word.to_owned()).collect() }
        }
        _ => return Err("the commands are ugi, isready, uginewgame, setoption name NAME value VALUE, position, query QUESTION, go, stop and quit".into()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_player_spends_a_share_of_their_own_clock_and_never_all_of_it() {
        let times = |line: &str| {
            let budget = Budget::parse(&line.split(' ').collect::<Vec<_>>()).unwrap();
            [0, 1].map(|player| budget.time(player).map(|time| time.as_millis()))
        };
        assert_eq!(times("p1time 3050 p2time 60050 p1inc 100"), [Some(150), Some(2000)]);
        assert_eq!(times("p1time 80 p2time -5 p1inc 1000 movestogo 0"), [Some(30), Some(0)]);
        assert_eq!(times("p2time 350 movetime 70"), [Some(63), Some(10)]);
        assert_eq!([times("movetime 30")[0], times("movetime 5000")[0]], [Some(27), Some(4980)]);
        assert_eq!(times("nodes 5"), [None, None]);
    }
}
