//! What a move does: in words, step by step, and in short.

use guti_core::{Event, State};
use serde::Serialize;
use utoipa::ToSchema;

use crate::Error;
use crate::board::Board;

/// An endless relay has hundreds of thousands of steps, and nobody watches them all.
const MOST_STEPS: usize = 3000;

/// A sentence about something that happened.
#[derive(Serialize, ToSchema)]
pub struct Remark {
    pub text: String,
    /// The id of the rule behind it.
    pub rule: Option<String>,
}

pub fn remarks(remarks: Vec<guti_core::Remark>) -> Vec<Remark> {
    remarks.into_iter().map(|remark| Remark { text: remark.text, rule: remark.rule }).collect()
}

/// One thing that a move did.
#[derive(Serialize, ToSchema)]
pub struct Step {
    /// In sowing: `lift`, `drop`, `store`, `skip` or `capture`. In a hunt: `place`, `step` (from, to) or
    /// `hop` (from, over, to). Later releases may add kinds.
    kind: &'static str,
    /// The holes or points concerned.
    sites: Vec<String>,
    /// How many counters or pieces were lifted, dropped or captured.
    count: u32,
}

impl Step {
    fn of(event: Event) -> Step {
        let (kind, sites, count) = match event {
            Event::Lift { hole, counters, .. } => ("lift", vec![hole], counters),
            Event::Drop { hole, .. } => ("drop", vec![hole], 1),
            Event::Store => ("store", Vec::new(), 1),
            Event::Skip { hole, .. } => ("skip", vec![hole], 0),
            Event::Capture { holes, counters, .. } => ("capture", holes, counters),
            Event::Place { point, .. } => ("place", vec![point], 1),
            Event::Step { from, to, .. } => ("step", vec![from, to], 0),
            Event::Hop { from, over, to, .. } => ("hop", vec![from, over, to], 1),
            _ => unreachable!("every event has a step"),
        };
        Step { kind, sites, count }
    }
}

/// The last move, for animation.
#[derive(Serialize, ToSchema)]
pub struct LastMove {
    /// The board before it.
    before: Board,
    /// Its first 3,000 steps.
    steps: Vec<Step>,
    outline: Outline,
}

impl LastMove {
    pub fn of(before: &State, after: &State) -> LastMove {
        let steps = after.last_events().into_iter().take(MOST_STEPS).map(Step::of).collect();
        LastMove { before: Board::of(before), steps, outline: Outline::of_last(after) }
    }
}

/// A move in short.
#[derive(Default, Serialize, ToSchema)]
pub struct Outline {
    /// In notation.
    #[serde(rename = "move")]
    name: String,
    /// The holes or points that a player picks to make it, in order. A pass has none.
    path: Vec<String>,
    /// Where the piece or the last counter ends: a point, a hole or `store`.
    ends: Option<String>,
    /// The holes or points that it captures from.
    captures: Vec<String>,
    /// How many counters or pieces it captures.
    captured: u32,
    /// How many laps it sows.
    laps: u32,
    remarks: Vec<Remark>,
}

impl Outline {
    fn of_last(state: &State) -> Outline {
        let mut outline = Outline {
            name: state.last_move().unwrap_or_default(),
            remarks: remarks(state.explain_last_move()),
            ..Outline::default()
        };
        for Step { kind, sites, count } in state.last_events().into_iter().map(Step::of) {
            if outline.path.is_empty() {
                outline.path.extend(sites.first().cloned());
            }
            match kind {
                "lift" => outline.laps += 1,
                "store" => outline.ends = Some("store".to_owned()),
                "drop" | "place" | "step" | "hop" => outline.ends = sites.last().cloned(),
                _ => {}
            }
            if matches!(kind, "step" | "hop") {
                outline.path.extend(sites.last().cloned());
            }
            if matches!(kind, "capture" | "hop") {
                outline.captured += count;
                outline.captures.extend_from_slice(if kind == "hop" { &sites[1..2] } else { &sites });
            }
        }
        outline
    }

    /// Tries every legal move, and leaves the game as it was.
    pub fn of_legal(state: &mut State) -> Result<Vec<Outline>, Error> {
        const MOST: usize = 2000;
        let legal = state.legal_moves();
        if legal.len() > MOST {
            return Err(Error(
                "this position has over 2,000 moves, too many to show. Use `guti play`.".to_owned(),
            ));
        }
        let try_out = |name: &String| {
            state.play(name)?;
            let outline = Outline::of_last(state);
            state.undo();
            Ok(outline)
        };
        legal.iter().map(try_out).collect()
    }
}
