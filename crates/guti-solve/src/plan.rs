//! Choosing a method, and seeing that it fits.

use guti_core::solver_view::{Pieces, SolverView};
use guti_core::{Game, State};
use guti_search::state_key;

use crate::error::{Error, ErrorKind, Result};
use crate::options::{Options, state_at};
use crate::solution::{bytes_in_words, pieces_in_words, reach_in_words, time_in_words};
use crate::sowing::Endgames;
use crate::sowing::searching::Budget;
use crate::store::Folder;
use crate::{Estimate, Method, Solution, hunt, plain, resources, sowing};

/// A solve that is known to fit.
pub struct Plan {
    pub(crate) game: Game,
    pub(crate) view: SolverView,
    pub(crate) folder: Folder,
    pub(crate) options: Options,
    pub(crate) method: Method,
    pub(crate) pieces: u32,
    /// The start, or the position that was asked about.
    pub(crate) state: State,
    /// For a sowing game.
    pub(crate) budget: Option<Budget>,
    estimate: Estimate,
    /// The table on the disk, if it needs no more pieces and no more search from the start.
    pub(crate) finished: Option<Solution>,
}

/// The most pieces that a position can have.
fn all_pieces(solver_view: &SolverView) -> u32 {
    match solver_view {
        SolverView::Hunt(plan) => plan.prey,
        SolverView::Sowing(view) => view.total(),
    }
}

/// The pieces that a position has, or can come to have.
fn pieces_in(solver_view: &SolverView, state: &State) -> u32 {
    match solver_view {
        SolverView::Hunt(_) => state_key(state).map_or(u32::MAX, |key| {
            let pieces = Pieces::from_key(&key);
            pieces.prey.count_ones() + pieces.stacks.total() + u32::from(pieces.in_hand)
        }),
        SolverView::Sowing(view) => view.board_of(state).0.counters(),
    }
}

/// The methods that the options allow, the most fitting first.
fn methods(solver_view: &SolverView, pieces: u32, options: &Options) -> Vec<(Method, Estimate)> {
    let mut methods = match solver_view {
        SolverView::Hunt(plan) => {
            let mut methods = hunt::fast_methods(plan, pieces);
            methods.sort_by(|one, other| one.1.seconds.total_cmp(&other.1.seconds));
            methods.push((Method::Plain, plain::estimate(&hunt::positions(plan, pieces))));
            methods
        }
        SolverView::Sowing(view) => vec![(Method::Endgames, Endgames::new(view, pieces).estimate())],
    };
    methods.retain(|&(method, _)| options.method.is_none_or(|wanted| wanted == method));
    methods.iter_mut().for_each(|(_, estimate)| estimate.seconds /= (options.threads() as f64).powf(0.8));
    methods
}

/// Refuses a game that no table can hold.
fn solvable(game: &Game) -> Result<SolverView> {
    let obstacle = match game.solver_view() {
        Ok(SolverView::Hunt(plan)) if plan.bans_repetition => "a ban on repetition",
        Ok(SolverView::Hunt(plan)) if plan.has_move_limit => "a limit of moves",
        Ok(SolverView::Sowing(view)) if view.obstacle().is_some() => view.obstacle().unwrap_or_default(),
        Ok(view) => return Ok(view),
        Err(obstacle) => obstacle,
    };
    let problem = format!(
        "a table cannot hold a game with {obstacle}. Use `guti analyse`, which proves endings by search."
    );
    Err(Error::new(ErrorKind::Options, problem))
}

impl Plan {
    pub(crate) fn new(game: &Game, folder: Folder, options: &Options) -> Result<Plan> {
        let (solver_view, mut options) = (solvable(game)?, options.clone());
        let (fewest, usual) = match &solver_view {
            SolverView::Hunt(plan) => (plan.beaten_at + 1, plan.prey),
            SolverView::Sowing(view) => (0, sowing::usual_pieces(view, options.position.is_some())),
        };
        let state =
            options.position.as_ref().map_or_else(|| Ok(game.start()), |text| state_at(game, text))?;
        let usual = options
            .position
            .as_ref()
            .map_or(usual, |_| usual.min(pieces_in(&solver_view, &state).max(fewest)));
        let mut pieces = options.max_pieces.unwrap_or(usual).min(all_pieces(&solver_view));
        if pieces < fewest {
            let problem =
                format!("the game is never played on with {} left", pieces_in_words(game, fewest - 1));
            return Err(Error::new(
                ErrorKind::Options,
                format!("{problem}. Give --max-pieces {fewest} or more."),
            ));
        }
        let earlier = match folder.about() {
            Err(error) if error.kind() != ErrorKind::Damaged => return Err(error),
            about => about.ok().flatten().and_then(|about| about.solution),
        };
        // A table is never given up for a smaller one.
        let earlier = earlier.filter(|earlier| earlier.pieces >= pieces);
        if let Some(earlier) = &earlier {
            (pieces, options.method) = (earlier.pieces, options.method.or(Some(earlier.method)));
        }
        let methods = methods(&solver_view, pieces, &options);
        if methods.is_empty() {
            return Err(Error::new(
                ErrorKind::Options,
                "that method cannot solve this game. Leave out --method.",
            ));
        }
        let (memory, disk) =
            (options.memory.unwrap_or_else(resources::memory), resources::disk(&folder) as f64);
        let budget = match &solver_view {
            SolverView::Hunt(_) => None,
            SolverView::Sowing(view) => {
                let left = memory.saturating_sub(Endgames::new(view, pieces).memory_beside_a_search());
                Some(Budget::new(
                    view,
                    options.nodes,
                    options.position.is_none(),
                    left,
                    options.memory.map(|_| left),
                ))
            }
        };
        let can_gain = |earlier: &Solution| {
            budget.is_some_and(|budget| earlier.can_gain_from(budget.after(earlier.start.is_some())))
        };
        let finished = earlier.filter(|earlier| {
            earlier.method == methods[0].0 && (options.position.is_some() || !can_gain(earlier))
        });
        let memory = memory as f64;
        let fits = |(_, estimate): &(Method, Estimate)| estimate.memory <= memory && estimate.disk <= disk;
        let Some(&(method, mut estimate)) = methods.iter().find(|method| finished.is_some() || fits(method))
        else {
            let least = methods
                .iter()
                .map(|method| method.1)
                .min_by(|one, other| one.memory.total_cmp(&other.memory));
            let least = least.expect("every game has a method");
            let (what, needed, free) = match least.memory > memory {
                true => ("memory", least.memory, memory),
                false => ("disk", least.disk, disk),
            };
            let fewer = (fewest..pieces)
                .take_while(|&fewer| self::methods(&solver_view, fewer, &options).iter().any(fits));
            let fix = fewer
                .last()
                .map_or(String::new(), |most| format!(" With --max-pieces {most}, `guti solve` would fit."));
            let [needed, free] = [needed, free].map(bytes_in_words);
            let size = pieces_in_words(game, pieces);
            let problem = format!(
                "solving up to {size} needs {needed} of {what}, and {free} is {}.{fix}",
                if what == "memory" && options.memory.is_some() { "allowed" } else { "free" }
            );
            return Err(Error::new(ErrorKind::TooLarge, problem));
        };
        if let (SolverView::Sowing(view), Some(budget)) = (&solver_view, budget) {
            let beside = Endgames::new(view, pieces).memory_beside_a_search();
            estimate.memory = estimate.memory.max((budget.memory + beside) as f64);
        }
        Ok(Plan {
            game: game.clone(),
            view: solver_view,
            folder,
            options,
            method,
            pieces,
            state,
            budget,
            estimate,
            finished,
        })
    }

    /// What the solve needs, from the beginning; `None` if its table is already made. The time leaves out a sowing
    /// game's search, which nobody can foretell.
    pub fn estimate(&self) -> Option<Estimate> {
        (self.finished.is_none() || (self.options.position.is_some() && self.budget.is_some()))
            .then_some(self.estimate)
    }

    /// The seconds after which a sowing game's search gives up.
    #[doc(hidden)]
    pub fn search_seconds(&self) -> Option<f64> {
        let SolverView::Sowing(view) = self.view.clone() else { return None };
        Some(self.budget?.seconds(&view, self.options.threads()))
    }

    /// The estimate as a sentence, with how much is to be solved.
    pub fn needs_in_words(&self) -> Option<String> {
        let (needs, reach) = (self.estimate()?, reach_in_words(&self.game, self.pieces, self.is_whole()));
        let (SolverView::Sowing(view), Some(budget)) = (self.view.clone(), self.budget) else {
            return Some(format!("Solving {reach} takes {}.", needs.in_words()));
        };
        let from = if self.options.position.is_some() { "this position" } else { "the start" };
        let seconds = budget.seconds(&view, self.options.threads());
        let limit = time_in_words(seconds);
        Some(match seconds {
            10.0.. if view.is_a_race() && needs.seconds < 3.0 => format!(
                "A search from {from} stops when it has its proof, or gives up after {limit}. It takes up to {} of memory.",
                bytes_in_words(needs.memory)
            ),
            10.0.. => format!(
                "Solving {reach} takes {}. A search from {from} follows, and gives up after {limit}.",
                needs.in_words()
            ),
            _ => format!("Solving {reach} takes {}.", needs.in_words()),
        })
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.pieces == all_pieces(&self.view)
    }
}
