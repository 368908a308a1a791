//! Turns a run's totals into named measures. `docs/studies.md` defines each.

use std::collections::BTreeSet;

use guti_core::measure::Counted;
use guti_core::{Board, Side, State};

use crate::stats::{Figure, MISS, Sample};
use crate::tally::Tally;
use crate::words::{Unit, party};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Result,
    Course,
    Ending,
    Rule,
    Site,
    Segment,
}

pub struct Measure {
    pub id: String,
    /// It fits before "from 3 to 4".
    pub name: String,
    pub group: Group,
    pub sample: Sample,
    /// With its 95% interval.
    pub figure: Figure,
}

impl Measure {
    pub fn unit(&self) -> Unit {
        if self.sample.is_share() { Unit::Percent } else { Unit::Number }
    }

    /// Its value, as every part of a report writes it.
    pub fn written(&self) -> String {
        self.unit().estimate(self.figure)
    }

    /// Segments only divide up the lines, and to compare them too would widen every other shift's interval.
    pub fn is_compared(&self) -> bool {
        self.group != Group::Segment
    }
}

/// How the name of a rule's measure begins, and of an ending's.
pub const USES_OF: &str = "uses of the rule ";
pub const ENDED_BY: &str = "games ended by ";

/// A reason's id in words.
fn ending(reason: &str) -> &str {
    match reason {
        "empty-side" => "an empty side",
        "stuck" => "a side with no move",
        "both-stuck" => "neither side having a move",
        "majority" => "a majority of the counters",
        "endless-relay" => "an endless relay",
        "too-many-chains" => "too many chains of hops",
        "target" => "the target score",
        "goal" => "a goal",
        "huffed" => "the loss of every hunter",
        "move-limit" => "the rules' limit of moves",
        "few-left" => "too few counters",
        "prizes" => "the capture of the prize holes",
        "cannot-fill" => "a player who cannot set out a round",
        "round-limit" => "the limit of rounds",
        other => other,
    }
}

/// "a1-b2-c3".
pub fn path_name(board: &Board, points: &[usize]) -> String {
    let names = board.site_names();
    points.iter().map(|&point| names[point]).collect::<Vec<_>>().join("-")
}

/// The points of each line. A sowing board has none.
pub fn lines(board: &Board) -> &[Vec<usize>] {
    if let Board::Hunt(board) = board { &board.lines } else { &[] }
}

/// The measures that the games give a value for. `endings` are the reasons seen anywhere in the study.
pub fn measures(tally: &Tally, start: &State, endings: &BTreeSet<&String>) -> Vec<Measure> {
    let (game, board, results, skill) = (start.game(), start.board(), &tally.results, &tally.against_weaker);
    let (games, weight, is_sowing) = (results.games(), results.weight(), matches!(board, Board::Sowing(_)));
    let share = |part: u64| Sample::share(part as f64, games, weight);
    let mean = |sum| Sample::mean(sum, games, weight);
    let mut measures = Vec::new();
    let mut add = |group: Group, id: &str, name: &str, sample: Option<Sample>| {
        let (id, name) = (id.to_owned(), name.to_owned());
        measures.extend(sample.map(|sample| Measure {
            id,
            name,
            group,
            sample,
            figure: sample.figure(MISS),
        }));
    };

    for side in Side::BOTH {
        let (id, name) = (format!("wins.{}", game.side_id(side)), format!("wins for {}", party(game, side)));
        add(Group::Result, &id, &name, share(results.wins[side.index()]));
    }
    add(Group::Result, "draws", "draws", share(results.draws));
    add(Group::Result, "unfinished", "unfinished games", share(results.unfinished));
    add(
        Group::Course,
        "balance",
        "the weaker side's share of wins",
        Sample::smaller_share(results.wins, weight),
    );
    add(
        Group::Course,
        "length",
        "moves in a finished game",
        Sample::mean(tally.length, results.finished(), weight),
    );
    add(Group::Course, "branching", "choices a move", Sample::ratio(tally.branching, games, weight));
    add(Group::Course, "captures", "captures a game", mean(tally.captures));
    add(Group::Course, "laps", "laps a turn", Sample::ratio(tally.laps, games, weight).filter(|_| is_sowing));
    add(Group::Course, "passes", "passes a game", mean(tally.passes));
    add(Group::Course, "lead-changes", "lead changes a game", mean(tally.lead_changes));
    let points = skill.wins[0] as f64 + skill.draws as f64 / 2.0;
    add(
        Group::Course,
        "skill",
        "the score against a weaker agent",
        Sample::share(points, skill.finished(), skill.weight()),
    );
    for &reason in endings {
        let ended = tally.endings.get(reason).copied().unwrap_or(0);
        add(Group::Ending, &format!("end.{reason}"), &format!("{ENDED_BY}{}", ending(reason)), share(ended));
    }
    let statements = game.rules().statements();
    for ((_, counted), &sum) in game.counted().into_iter().zip(&tally.counts) {
        let (group, kind, thing, name) = match counted {
            Counted::Rule(rule) => {
                let text = statements.iter().find(|each| each.id == rule).map_or(&*rule, |each| &each.text);
                let name =
                    format!("{USES_OF}“{}”", text.split(". ").next().unwrap_or(text).trim_end_matches('.'));
                add(Group::Rule, &format!("rule.{rule}"), &name, mean(sum));
                continue;
            }
            Counted::Use(site) => {
                (Group::Site, "use", site, if is_sowing { "turns from" } else { "arrivals at" })
            }
            Counted::Capture(site) => (Group::Site, "capture", site, "captures at"),
            Counted::Line(line) => {
                (Group::Site, "line", path_name(&board, &lines(&board)[line]), "moves along")
            }
            Counted::Segment(ends) => (Group::Segment, "segment", path_name(&board, &ends), "moves along"),
        };
        add(group, &format!("{kind}.{thing}"), &format!("{name} {thing}"), mean(sum));
    }
    measures
}
