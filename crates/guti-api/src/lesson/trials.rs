//! Trial games, which choose a newcomer's side and give each step its example. They depend on the rules alone.

use guti_core::{Event, Game, Shown, Side, State, Topic};
use guti_search::{Level, Opponent};

use crate::turn::Outline;
use crate::{Stop, puzzle};

/// A trial game is given up after this many moves.
const LONGEST: usize = 240;
/// The moves that may be spent on finding examples, once each side of a hunt has had its games.
const MOVES: usize = 1200;
/// A move of more steps than this is too long to watch.
const MOST_EVENTS: usize = 150;
const GAMES_A_SIDE: u64 = 3;

/// A position, and a move there that shows a topic.
pub struct Found {
    pub before: State,
    pub played: String,
    /// The lower, the easier to follow.
    cost: usize,
}

pub struct Trials<'a> {
    game: &'a Game,
    topics: &'a [Topic],
    stop: Stop<'a>,
    moves: usize,
    /// By topic.
    pub found: Vec<Option<Found>>,
}

/// Whether the last move, which `mover` made, is an example of the topic.
pub fn shows(topic: &Topic, after: &State, mover: Side, outline: &Outline) -> bool {
    let cites = |rule: &Option<String>| rule.as_ref().is_some_and(|rule| topic.rules.contains(rule));
    let is_told = outline.remarks.iter().any(|remark| cites(&remark.rule));
    match topic.shown {
        _ if topic.side.is_some_and(|side| side != mover) || outline.path.is_empty() => false,
        Shown::ByTheBoard => false,
        Shown::ByAMove => is_told && after.outcome().is_none() && !outline.ends_round,
        Shown::ByAGain => {
            is_told
                && !outline.ends_round
                && (outline.captured + outline.conceded > 0 || !outline.claims.is_empty())
        }
        Shown::ByAWin => match (after.outcome(), after.board()) {
            (Some(outcome), _) => {
                outcome.winner == Some(mover)
                    && outcome.reason != guti_core::Reason::Repetition
                    && after.explain_end().iter().any(|remark| cites(&remark.rule))
            }
            (None, guti_core::Board::Sowing(board)) => {
                outline.ends_round && board.captured[mover.index()] > board.captured[(!mover).index()]
            }
            _ => false,
        },
    }
}

impl<'a> Trials<'a> {
    pub fn new(game: &'a Game, topics: &'a [Topic], stop: Stop<'a>) -> Trials<'a> {
        Trials { game, topics, stop, moves: 0, found: topics.iter().map(|_| None).collect() }
    }

    /// Finds the examples, and gives the side for a first game.
    pub fn run(&mut self) -> Side {
        let first = self.game.start().to_move();
        let side = if self.game.rules().file().family() == "hunt" { self.better_side(first) } else { first };
        self.moves = 0;
        self.try_puzzles();
        for seed in 0.. {
            let mut pairs = self.topics.iter().zip(&self.found);
            let lacking = pairs.find(|(topic, found)| found.is_none() && topic.shown != Shown::ByTheBoard);
            if self.moves >= MOVES || (self.stop)() || (lacking.is_none() && self.moves >= MOVES / 4) {
                break;
            }
            let strong = lacking.and_then(|(topic, _)| topic.side).unwrap_or(side);
            self.play(strong, [[2, 1], [1, 1], [4, 1]][seed as usize % 3], Some(side), GAMES_A_SIDE + seed);
        }
        side
    }

    /// Some wins take more skill than a trial game has.
    fn try_puzzles(&mut self) {
        for start in
            puzzle::wins_at_once(self.game.rules().file().id()).flat_map(|start| self.game.start_from(start))
        {
            for played in start.legal_moves() {
                let mut after = start.clone();
                if after.play(&played).is_ok() && self.game.rules().file().family() == "hunt" {
                    self.consider(&after, start.to_move(), &played, |topic| topic.shown == Shown::ByAWin);
                }
            }
        }
    }

    /// The side with which a casual player more often beats the gentlest level, or else a practised one does.
    fn better_side(&mut self, first: Side) -> Side {
        if let Some(hopeless) =
            Side::BOTH.into_iter().find(|&side| self.game.rules().goal(side).rules.is_empty())
        {
            return !hopeless;
        }
        let mut lead = |level: u8| -> i32 {
            let games =
                Side::BOTH.into_iter().flat_map(|side| (0..GAMES_A_SIDE).map(move |seed| (side, seed)));
            let won = games.filter(|&(side, seed)| self.play(side, [level, 1], None, seed) == Some(side));
            won.map(|(side, _)| if side == first { 1 } else { -1 }).sum()
        };
        let lead = match lead(2) {
            0 => lead(3),
            clear => clear,
        };
        if lead < 0 { !first } else { first }
    }

    /// Plays a game, or its first round, with `strong` at the first level. Gives the winner.
    fn play(&mut self, strong: Side, levels: [u8; 2], learner: Option<Side>, seed: u64) -> Option<Side> {
        let mut state = self.game.start();
        self.moves += 1;
        while state.move_count() < LONGEST && !(self.stop)() {
            let mover = state.to_move();
            let level = Level::new(levels[usize::from(mover != strong)])?;
            let Some(chosen) = Opponent::new(level, seed).with_nodes(1500).choose(&state) else { break };
            state.play(&chosen).ok()?;
            // An endless relay costs as much as a whole game.
            self.moves +=
                1 + if state.outcome().is_some() { state.last_events().len() / MOST_EVENTS } else { 0 };
            // In a sowing game the learner keeps one seat throughout.
            let is_wanted = self.game.rules().file().family() == "hunt" || learner == Some(mover);
            if is_wanted {
                self.consider(&state, mover, &chosen, |_| true);
            }
            if chosen == "deal" {
                break;
            }
        }
        state.outcome()?.winner
    }

    fn consider(&mut self, after: &State, mover: Side, played: &str, is_open: fn(&Topic) -> bool) {
        let events = after.last_events();
        if events.len() > MOST_EVENTS {
            return;
        }
        let outline = Outline::of_last(after, mover);
        let drops = events.iter().filter(|event| matches!(event, Event::Drop { .. })).count();
        for (place, topic) in self.topics.iter().enumerate().filter(|(_, topic)| is_open(topic)) {
            let uses = |later: &&Topic| {
                later.shown != Shown::ByAWin
                    && outline
                        .remarks
                        .iter()
                        .any(|remark| remark.rule.as_ref().is_some_and(|rule| later.rules.contains(rule)))
            };
            // The best example uses no later step, has enough counters to show sowing, and comes early in a game.
            let too_few =
                if outline.laps > 0 { (2 + outline.laps as usize).saturating_sub(drops) } else { 0 };
            let cost = 1000 * self.topics[place + 1..].iter().filter(uses).count()
                + 200 * too_few
                + 40 * outline.remarks.len()
                + 20 * events.len()
                + after.move_count();
            if self.found[place].as_ref().is_none_or(|found| cost < found.cost)
                && shows(topic, after, mover, &outline)
                && let Some(before) = self.afresh(topic, after, played)
            {
                self.found[place] = Some(Found { before, played: played.to_owned(), cost });
            }
        }
    }

    /// The position before the move, as the start of a game, if the move still shows the topic there.
    fn afresh(&self, topic: &Topic, after: &State, played: &str) -> Option<State> {
        let mut earlier = after.clone();
        earlier.undo();
        let before = self.game.start_from(&earlier.position()).ok()?;
        // A position in the middle of a turn would need explaining itself.
        let is_mid_turn =
            !before.setup().choice.is_empty() && !topic.rules.iter().any(|rule| rule == "extra");
        (!is_mid_turn && is_example(topic, &before, played)).then_some(before)
    }
}

pub fn is_example(topic: &Topic, before: &State, name: &str) -> bool {
    let (mut after, mover) = (before.clone(), before.to_move());
    after.play(name).is_ok() && shows(topic, &after, mover, &Outline::of_last(&after, mover))
}
