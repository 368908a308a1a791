//! What a move does: in words, step by step, and in short.

use guti_core::notation::{Branch, branches, hole_of};
use guti_core::{Event, Side, State};
use indexmap::IndexMap;
use serde::Serialize;
use utoipa::ToSchema;

use crate::Error;
use crate::board::Board;

/// An endless relay has hundreds of thousands of steps, and nobody watches them all.
const MOST_STEPS: usize = 3000;
/// Chains of hops run into tens of thousands. A list of more moves than this is cut down.
pub const MOST_LISTED: usize = 2000;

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
    /// In sowing: `lift`, `drop`, `store`, `skip`, `capture`, `claim`, `release`, `shift` (from, to), `toll` (a capture of
    /// only `count`), `seize` (captures go into the hand), `resow` (a lap of those begins), `put` (they all go in one
    /// hole), `enter` (from the reserve), `fill` (from the captures), `give` (captures to the other side), `end-round`,
    /// `remove` (out of the game) or `close`. In a hunt: `place`, `step` (from, to), `hop` (from, over, to), `huff`,
    /// `take` (one of the other side's pieces is captured there) or `carry` (from, to: the hunters move one of the
    /// prey). Later releases may add kinds.
    kind: &'static str,
    /// The holes or points concerned.
    sites: Vec<String>,
    /// How many counters or pieces were lifted, dropped, shifted, captured or huffed.
    count: u32,
    /// Who gets a capture, a claim or a stored counter, or whose counters are entered, filled in or given. In any other
    /// step, the mover.
    side: &'static str,
}

impl Step {
    fn of(event: Event, state: &State, mover: Side) -> Step {
        let side = match event {
            Event::Capture { side, .. }
            | Event::Toll { side, .. }
            | Event::Claim { side, .. }
            | Event::Add { side, .. }
            | Event::Give { side, .. } => side,
            Event::OpponentStore => !mover,
            _ => mover,
        };
        let (kind, sites, count) = match event {
            Event::Lift { hole, counters, .. } => ("lift", vec![hole], counters),
            Event::Drop { hole, .. } => ("drop", vec![hole], 1),
            Event::Store | Event::OpponentStore => ("store", Vec::new(), 1),
            Event::Skip { hole, .. } => ("skip", vec![hole], 0),
            Event::Capture { holes, counters, .. } => ("capture", holes, counters),
            Event::Toll { hole, counters, .. } => ("toll", vec![hole], counters),
            Event::Seize { hole, counters, .. } => ("seize", vec![hole], counters),
            Event::Resow { counters, .. } => ("resow", Vec::new(), counters),
            Event::Put { hole, counters, .. } => ("put", vec![hole], counters),
            Event::Add { hole, counters, from_reserve, .. } => {
                (if from_reserve { "enter" } else { "fill" }, vec![hole], counters)
            }
            Event::Give { counters, .. } => ("give", Vec::new(), counters),
            Event::EndRound => ("end-round", Vec::new(), 0),
            Event::Remove { holes, counters, .. } => ("remove", holes, counters),
            Event::Close { holes, .. } => ("close", holes, 0),
            Event::Claim { holes, .. } => ("claim", holes, 0),
            Event::Release { hole, .. } => ("release", vec![hole], 0),
            Event::Shift { from, to, counters, .. } => ("shift", vec![from, to], counters),
            Event::Place { point, .. } => ("place", vec![point], 1),
            Event::Step { from, to, .. } => ("step", vec![from, to], 0),
            Event::Hop { from, over, to, .. } => ("hop", vec![from, over, to], 1),
            Event::Huff { point, .. } => ("huff", vec![point], 1),
            Event::Take { point, .. } => ("take", vec![point], 1),
            Event::Carry { from, to, .. } => ("carry", vec![from, to], 0),
            _ => unreachable!("every event has a step"),
        };
        Step { kind, sites, count, side: state.game().side_id(side) }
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
        let mover = before.to_move();
        let events = after.last_events().into_iter().take(MOST_STEPS);
        let steps = events.map(|event| Step::of(event, after, mover)).collect();
        LastMove { before: Board::of(before), steps, outline: Outline::of_last(after, mover) }
    }
}

/// A move in short.
#[derive(Default, Serialize, ToSchema)]
pub struct Outline {
    /// In notation.
    #[serde(rename = "move")]
    name: String,
    /// The holes or points that a player picks to make it, in order. `pass`, `stop` and `deal` have none.
    pub path: Vec<String>,
    /// Where the piece or the last counter ends: a point, a hole, `store` or `opponent-store`.
    ends: Option<String>,
    /// Whether its first lap goes clockwise; null unless it sows.
    clockwise: Option<bool>,
    /// The holes or points that it captures from, for either side. A chain has one for each hop.
    pub captures: Vec<String>,
    /// How many counters or pieces the mover captures.
    pub captured: u32,
    /// How many counters the other side captures.
    pub conceded: u32,
    /// The holes that it claims.
    pub claims: Vec<String>,
    /// Where it leaves the hunters that are then removed for not hopping.
    huffs: Vec<String>,
    /// How many laps it sows.
    pub laps: u32,
    /// Whether it ends a round. What is then cleared from the board is not among its captures.
    pub ends_round: bool,
    pub remarks: Vec<Remark>,
}

impl Outline {
    /// Tries a move, and leaves the game as it was.
    pub fn preview(state: &mut State, name: &str) -> Result<Outline, Error> {
        let mover = state.to_move();
        state.play(name)?;
        let outline = Outline::of_last(state, mover);
        state.undo();
        Ok(outline)
    }

    pub fn of_last(state: &State, mover: Side) -> Outline {
        let mut outline = Outline {
            name: state.last_move().unwrap_or_default(),
            remarks: remarks(state.explain_last_move()),
            ..Outline::default()
        };
        for event in state.last_events() {
            if let Event::Lift { clockwise, .. } | Event::Resow { clockwise, .. } = event {
                outline.clockwise.get_or_insert(clockwise);
            }
            outline.ends_round |= event == Event::EndRound;
            if !outline.ends_round {
                outline.add(Step::of(event, state, mover), state.game().side_id(mover));
            }
        }
        if state.game().rules().file().family() == "sowing" {
            outline.path = hole_of(&outline.name).map(str::to_owned).into_iter().collect();
        }
        outline
    }

    fn add(&mut self, Step { kind, sites, count, side }: Step, mover: &str) {
        if self.path.is_empty() {
            self.path.extend(sites.first().cloned());
        }
        if matches!(kind, "drop" | "place" | "step" | "hop" | "carry") {
            self.ends = sites.last().cloned();
        }
        if matches!(kind, "step" | "hop" | "carry") {
            self.path.extend(sites.last().cloned());
        }
        match kind {
            "lift" | "resow" => self.laps += 1,
            "store" => self.ends = Some(if side == mover { "store" } else { "opponent-store" }.to_owned()),
            "claim" => self.claims.extend(sites),
            "huff" => self.huffs.extend(sites),
            "capture" | "toll" | "seize" | "hop" | "take" => {
                *if side == mover { &mut self.captured } else { &mut self.conceded } += count;
                self.captures.extend_from_slice(if kind == "hop" { &sites[1..2] } else { &sites });
            }
            _ => {}
        }
    }
}

/// The moves on offer.
#[derive(Serialize, ToSchema)]
pub struct Offer {
    /// Empty once the game is over. If the request has a `path`, or there are over 2,000, only those that begin
    /// with the path and go at most one hop further.
    legal: Vec<Outline>,
    /// How many legal moves there are in all.
    legal_count: usize,
    /// The moves in `legal` that longer chains begin with, and how many do. Empty if all the moves are listed.
    longer: IndexMap<String, usize>,
}

impl Offer {
    /// Tries each move that it lists, and leaves the game as it was.
    pub fn of(state: &mut State, path: Option<&[String]>) -> Result<Offer, Error> {
        let all = state.legal_moves();
        let listed = match path {
            None if all.len() <= MOST_LISTED => {
                all.iter().map(|name| Branch { name, longer: 0, ends_at_path: false }).collect()
            }
            _ => branches(&all, path.unwrap_or_default()),
        };
        if listed.is_empty() && path.is_some_and(|path| !path.is_empty()) {
            return Err(Error::new(
                "no legal move begins with `path`. Take it from a move in `legal`.".to_owned(),
            ));
        }
        let legal =
            listed.iter().map(|branch| Outline::preview(state, branch.name)).collect::<Result<_, Error>>()?;
        let longer = listed.iter().filter(|branch| branch.longer > 0);
        let longer = longer.map(|branch| (branch.name.to_owned(), branch.longer)).collect();
        Ok(Offer { legal, legal_count: all.len(), longer })
    }
}
