//! Carrying out a plan, and storing what it finds.

use guti_core::State;
use guti_core::engine::Key;
use guti_core::solver_view::{Pieces, SolverView};
use guti_search::{Lead, Leads, Limits, MoveLead, MoveValue, Proof, Tables, analyse, state_key};

use crate::error::Result;
use crate::provers::Provers;
use crate::proving::is_won_outright;
use crate::solution::Start;
use crate::sowing::searching::Budget;
use crate::sowing::{Endgames, searching};
use crate::store::{About, SEARCH_PROOFS};
use crate::work::{Watcher, Work};
use crate::{Count, Findings, Method, Options, Plan, Prover, Solution, Table, hunt, plain};

impl Plan {
    /// Whether nothing that the search from the start saved is damaged or missing.
    fn search_is_sound(&self, solution: &Solution) -> bool {
        self.folder.check_search().is_ok()
            && (!solution.searches_in_play(&self.game) || self.folder.path.join(SEARCH_PROOFS).exists())
    }

    /// Solves, going on from whatever an earlier solve left, and mending any part that is damaged.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Solution> {
        let folder = &self.folder;
        let earlier = folder.about().ok().flatten();
        if let Some((solution, about)) = self.finished.as_ref().zip(earlier.as_ref())
            && self.options.position.is_none()
            && about.parts.iter().all(|(name, _)| folder.open(name).and_then(|part| part.check()).is_ok())
            && self.search_is_sound(solution)
        {
            return Ok(solution.clone());
        }
        let _lock = folder.lock()?;
        let mut about = About::new(&self.game);
        // A smaller table stays in use until this one is finished.
        if earlier.is_none() {
            folder.write_about(&about)?;
        }
        let work = Work::new(folder, watcher);
        let (counts, leads) = self.options.on_threads(|| self.solve(&work))?;
        about.parts = work.parts();
        let (method, pieces, is_whole) = (self.method, self.pieces, self.is_whole());
        let blank =
            Solution { method, pieces, is_whole, counts, start: None, nodes: 0, leads: None, position: None };
        let table = Table::new(
            &self.game,
            self.view.clone(),
            folder.clone(),
            &about,
            blank.clone(),
            Provers::default(),
        );
        let found = self.with_result(&table, leads)?;
        let old = earlier
            .and_then(|about| about.solution)
            .filter(|old| old.start.is_some() || self.finished.is_some());
        let kept = |old: Solution| Solution {
            start: old.start,
            nodes: old.nodes,
            leads: old.leads,
            ..blank.clone()
        };
        let stored = match (old, &self.options.position) {
            // A search with fewer nodes than the last one must not undo what that proved.
            (Some(old), None) if found.spent_budget().is_some_and(|nodes| !old.can_gain_from(nodes)) => {
                kept(old)
            }
            (Some(old), None) if exactness(&old) > exactness(&found) => kept(old),
            (_, None) => found.clone(),
            (Some(old), Some(_)) => kept(old),
            (None, Some(_)) => Solution { start: start_in(&table, &self.game.start())?, ..blank },
        };
        about.solution = Some(stored.clone());
        folder.write_about(&about)?;
        folder.tidy(&about)?;
        Ok(if self.options.position.is_some() { found } else { stored })
    }

    /// The table's solution, with what the search or else the table says of the start or the position.
    fn with_result(&self, table: &Table, leads: Option<Leads>) -> Result<Solution> {
        let position = self.options.position.as_ref().map(|_| self.state.position());
        let leads = leads.or_else(|| position.as_ref().map(|_| leads_in(table, &self.state)));
        let proven = leads.as_ref().and_then(|leads| leads.proof(leads.lead));
        let start =
            proven.map_or_else(|| start_in(table, &self.state), |proof| Ok(Some(Start::new(proof))))?;
        let is_news = |leads: &Leads| {
            let mut all = leads.moves.iter().map(|each| each.lead).chain([leads.lead]);
            all.any(|lead| lead.result().is_some() || leads.cannot_win(lead).is_some())
        };
        let nodes = self.budget.map_or(0, |budget| budget.after(start.is_some()));
        Ok(Solution { start, nodes, leads: leads.filter(is_news), position, ..table.solution().clone() })
    }

    /// The other first moves get only the budget for details, whatever the winner took.
    fn prove(&self, budget: Budget, work: &Work) -> Result<Leads> {
        let options =
            Options { max_pieces: Some(self.pieces), memory: Some(budget.memory), ..self.options.clone() };
        let mut prover = Prover::open(&self.state, self.folder.clone(), None, &options, None, work.watcher)?;
        for (nodes, every_move) in [(budget.winner, false), (budget.details, true)] {
            let Findings { root, .. } = prover.findings();
            let left = if every_move && self.options.nodes.is_none() {
                nodes
            } else {
                nodes.saturating_sub(root.nodes)
            };
            prover.plan_search(if every_move && root.is_open() { 0 } else { left }, every_move);
            prover.run(work.watcher)?;
        }
        Ok(prover.findings().leads())
    }

    fn solve(&self, work: &Work) -> Result<(Vec<Count>, Option<Leads>)> {
        let pieces = self.pieces;
        Ok(match (self.view.clone(), self.method) {
            (SolverView::Hunt(plan), Method::Plain) => {
                let mut wins = hunt::Tally::default();
                let see = |key: &Key, value| wins.add(&plan, Pieces::from_key(key), value);
                self.game.start().run(plain::Solve {
                    work,
                    groups: hunt::positions(&plan, pieces),
                    pieces,
                    see,
                })?;
                (wins.counts(&plan, pieces), None)
            }
            (SolverView::Hunt(plan), method) => (hunt::Fast::new(&plan, method, pieces).solve(work)?, None),
            (SolverView::Sowing(view), _) => {
                let endgames = Endgames::new(&view, pieces);
                let (counts, scores) = endgames.solve(work)?;
                let search = |budget| match is_won_outright(&view) {
                    true => self.prove(budget, work),
                    false => searching::search(&endgames, scores, &self.state, budget, work),
                };
                (counts, self.budget.map(search).transpose()?)
            }
        })
    }
}

/// Greater where more is proven of the start.
fn exactness(solution: &Solution) -> Option<bool> {
    solution.start().map(|proof| proof.margin.is_some())
}

/// The table's own value of a position.
fn start_in(table: &Table, state: &State) -> Result<Option<Start>> {
    let Some(key) = state_key(state) else { return Ok(None) };
    let value = table.reader.read(&table.blocks, &key, true)?;
    Ok(value.map(|value| Start::new(Proof::from_value(value, table.has_margins()))))
}

/// What a hunt's table says of a position and its moves.
fn leads_in(table: &Table, state: &State) -> Leads {
    let (mover, analysis) = (state.to_move(), analyse(state, Limits::nodes(100_000).tables(Some(table))));
    let outright = |winner| if winner == mover { Lead::OUTRIGHT } else { -Lead::OUTRIGHT };
    let lead = |proof: Option<Proof>| {
        proof.map_or(Lead::UNKNOWN, |proof| Lead::exactly(proof.winner.map_or(0, outright)))
    };
    let each = |value: MoveValue| MoveLead { name: value.name, lead: lead(value.proof), guess: 0 };
    let moves = analysis.moves.into_iter().map(each).collect();
    Leads { mover: mover.index(), has_margins: false, lead: lead(analysis.proof), moves, nodes: 0 }
}
