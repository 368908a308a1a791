//! The rules of a hunt: the `[hunt]` table of a rule file, and the one list of its mechanisms.

pub mod ending;
mod mechanism;
pub mod needs;
mod primer;
mod traits;

pub mod mechanisms {
    pub mod barred;
    pub mod board;
    pub mod capture;
    pub mod clearing;
    pub mod enclosing;
    pub mod getting_past;
    pub mod goals;
    pub mod hopping;
    pub mod hops;
    pub mod huffing;
    pub mod hunters_win;
    pub mod long_moves;
    pub mod move_limit;
    pub mod placing;
    pub mod repetition;
    pub mod row_hops;
    pub mod stacks;
    pub mod start;
    pub mod steps;
    pub mod stuck;
    pub mod trap;
}

use mechanism::Mechanism;
use mechanisms::{
    barred, board, capture, clearing, enclosing, getting_past, goals, hopping, hops, huffing, hunters_win,
    long_moves, move_limit, placing, repetition, row_hops, stacks, start, steps, stuck, trap,
};
use needs::Needs;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::document::{Fault, nothing_required};
use crate::hunt::geometry::Lines;
use crate::hunt::position::Pieces as Position;
use crate::hunt::sides::{HUNTERS, Names, PREY, Sides};
use crate::mechanism::{Canonical, Features, Sentences};
use crate::simd::Portable;

/// The rules of a hunt.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "Hunt", transform = nothing_required)]
pub struct Format {
    pub names: Option<Names>,
    pub board: board::Table,
    pub start: start::Table,
    pub first: start::FirstTable,
    /// How prey in hand are placed.
    pub placing: Option<placing::Table>,
    /// How hunters in hand are placed.
    pub placing_hunters: Option<placing::Table>,
    pub clearing: Option<clearing::Table>,
    pub steps: Option<steps::Table>,
    /// Limits the hunters' steps. Hops go in any direction.
    pub hunter_steps: Option<steps::Heading>,
    /// Limits the prey's steps.
    pub prey_steps: Option<steps::Heading>,
    pub long_moves: Option<long_moves::Table>,
    pub barred: Option<barred::Table>,
    pub stacks: Option<stacks::Table>,
    pub capture: Option<capture::Table>,
    pub row_hops: Option<row_hops::Table>,
    pub hops: Option<hops::Table>,
    pub hopping: Option<hopping::Table>,
    pub huffing: Option<huffing::Table>,
    pub enclosing: Option<enclosing::Table>,
    pub hunters_win: Option<hunters_win::Table>,
    pub hunters_goal: Option<goals::HuntersTable>,
    pub prey_goal: Option<goals::PreyTable>,
    pub getting_past: Option<getting_past::Table>,
    pub trap: Option<trap::Table>,
    pub stuck_hunters: Option<stuck::HuntersTable>,
    pub stuck_prey: Option<stuck::PreyTable>,
    pub move_limit: Option<move_limit::Table>,
    pub repetition: Option<repetition::Table>,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub sides: Sides,
    /// It has only the hops that the other rules allow.
    pub board: Lines,
    pub start: start::Start,
    /// By side.
    pub placing: [placing::Placing; 2],
    pub clearing: clearing::Clearing,
    pub steps: steps::Steps,
    pub long_moves: long_moves::LongMoves,
    pub barred: barred::Barred,
    pub stacks: stacks::Stacking,
    pub capture: capture::Capture,
    pub row_hops: row_hops::RowHops,
    pub hops: hops::Hops,
    pub hopping: hopping::Hopping,
    pub huffing: huffing::Huffing,
    pub enclosing: enclosing::Enclosing,
    pub hunters_win: hunters_win::HuntersWin,
    pub goals: goals::Goals,
    pub getting_past: getting_past::GettingPast,
    pub trap: trap::Trap,
    pub stuck: stuck::Stuck,
    pub move_limit: move_limit::MoveLimit,
    pub repetition: repetition::Repeating,
}

impl Rules {
    pub fn new(file: Format) -> Result<Rules, Fault> {
        let mut board = Lines::new(&file.board)?;
        let start = start::Start::new(&file.start, file.first, &board)?;
        let (position, headings) = (start.position, [file.hunter_steps, file.prey_steps]);
        let (hunters, prey) = (
            position.hunters.count_ones() as u8 + position.hunters_in_hand,
            position.prey_left(Portable) as u8,
        );
        let barred = barred::Barred::new(file.barred, &board)?;
        let steps = steps::Steps::new(file.steps, headings, &board, barred)?;
        let long_moves = long_moves::LongMoves::new(file.long_moves, &board, &steps)?;
        let enclosing = enclosing::Enclosing::new(file.enclosing, &board)?;
        let follows_steps = headings.iter().all(Option::is_none)
            && start.stack_points == 0
            && long_moves.runs.is_empty()
            && steps.prey_only.is_empty()
            && !barred.is_on();
        let capture = capture::Capture::new(file.capture, &enclosing, follows_steps);
        for hops in &mut board.hops {
            hops.retain(|hop| capture.by_hopping && !barred.bars(HUNTERS, hop.to));
        }
        let hunters_win = hunters_win::HuntersWin::new(file.hunters_win, capture, prey)?;
        let placing = [
            placing::Placing::new(file.placing_hunters, HUNTERS, position.hunters_in_hand, &board, barred)?,
            placing::Placing::new(file.placing, PREY, position.in_hand, &board, barred)?,
        ];
        let mut rules = Rules {
            hops: hops::Hops::new(file.hops, capture, prey, start.stack_points != 0)?,
            repetition: repetition::Repeating::new(file.repetition)?,
            sides: Sides::new(file.names, hunters, prey)?,
            clearing: clearing::Clearing::new(
                file.clearing,
                &start,
                &placing[0],
                capture,
                hunters_win.captures,
            )?,
            stacks: stacks::Stacking::new(file.stacks, &start, capture.by_hopping),
            row_hops: row_hops::RowHops::new(file.row_hops, capture, &board, barred)?,
            hopping: hopping::Hopping::new(file.hopping, capture),
            huffing: huffing::Huffing::new(file.huffing, capture),
            goals: goals::Goals::new(file.hunters_goal, file.prey_goal, &board, &position)?,
            getting_past: getting_past::GettingPast::new(file.getting_past, headings[1], &board, &position)?,
            trap: trap::Trap::new(file.trap, &board, &position)?,
            stuck: stuck::Stuck::new(file.stuck_hunters, file.stuck_prey, position.in_hand),
            move_limit: move_limit::MoveLimit::new(file.move_limit)?,
            board,
            start,
            placing,
            steps,
            long_moves,
            barred,
            capture,
            enclosing,
            hunters_win,
        };
        // Hunters who also clear prey do more than set out their pieces beforehand.
        if rules.clearing.prey == 0 {
            rules.start.placed_first = rules.placing[position.side.index()].at_first;
        }
        rules.refuse_clashes()?;
        Ok(rules)
    }

    /// Pairs of rules that no known game has, and that could be joined in more than one way.
    fn refuse_clashes(&self) -> Result<(), Fault> {
        let has_rows = !self.row_hops.runs.is_empty();
        let clashes = [
            (has_rows && (self.hops.chain || self.hops.extra_move), "row-hops.over", "hops"),
            (has_rows && self.huffing.is_on(), "row-hops.over", "huffing"),
            (self.enclosing.is_on() && self.huffing.is_on(), "enclosing.by", "huffing"),
        ];
        clashes.into_iter().find(|clash| clash.0).map_or(Ok(()), |(_, path, other)| {
            let problem = format!("Guti cannot play this together with `{other}`");
            Err(Fault::new(path, problem, "Turn one of the two off."))
        })
    }

    /// In the order in which a newcomer needs them, with the endings as the engine tests them.
    // No `..` here, so that a mechanism that is left out does not compile.
    #[deny(unused_variables)]
    #[rustfmt::skip]
    fn mechanisms(&self) -> Vec<&dyn Mechanism> {
        let Rules {
            sides: _, board, start, placing: [placing_hunters, placing_prey], clearing, steps, long_moves,
            barred, stacks, capture, row_hops, hops, hopping, huffing, enclosing, hunters_win, goals,
            getting_past, trap, stuck, move_limit, repetition,
        } = self;
        vec![
            board, start, placing_hunters, placing_prey, clearing, steps, long_moves,
            barred, stacks, capture, row_hops, hops, hopping, huffing, enclosing, hunters_win, goals,
            getting_past, trap, stuck, move_limit, repetition,
        ]
    }

    /// Each rule's id and text.
    pub fn describe(&self) -> Vec<(String, String)> {
        let mut sentences = Sentences::default();
        self.mechanisms().iter().for_each(|rule| rule.describe(&self.board, &self.sides, &mut sentences));
        sentences.0
    }

    /// A rule's id and a warning, for each thing that it says and that never happens.
    pub fn contradictions(&self) -> Vec<(String, String)> {
        let mut found = Sentences::default();
        if self.hopping.compulsory && self.huffing.is_on() {
            found.add(
                "huffing",
                "It punishes a declined hop, but hops are compulsory. Turn one of the two off.",
            );
        }
        found.0
    }

    pub fn canonical(&self) -> Vec<String> {
        let mut lines = Canonical::default();
        self.mechanisms().iter().for_each(|rule| rule.canonical(&self.board, &mut lines));
        lines.into_list()
    }

    pub fn features(&self) -> Vec<&'static str> {
        let mut features = Features::default();
        self.mechanisms().iter().for_each(|rule| rule.features(&mut features));
        features.into_list()
    }

    pub fn needs(&self) -> Needs {
        self.mechanisms().iter().map(|rule| rule.needs(&self.board)).fold(Needs::NOTHING, Needs::and)
    }

    /// Whether hunters can be huffed or captured.
    pub fn loses_hunters(&self) -> bool {
        self.huffing.is_on() || self.enclosing.by[PREY.index()]
    }

    /// The hunters that have been huffed or captured. No game has both.
    #[inline(always)]
    pub fn hunters_lost(&self, position: &Position) -> u32 {
        u32::from(self.sides.hunters - position.hunters_in_hand) - position.hunters.count_ones()
    }

    /// How many pieces stand on a point.
    pub fn height(&self, position: &Position, point: u8) -> u32 {
        ((position.hunters | position.prey) >> point & 1) as u32
            + position.stacks.beneath(self.stacks.points, point)
    }
}
