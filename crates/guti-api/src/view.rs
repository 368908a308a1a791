//! Everything that a page shows of a game in progress.

use guti_core::{Agreement, Side, State};
use guti_records::GameRecord;
use guti_search::Seat;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::board::{Board, NamedSide, sides};
use crate::games::Games;
use crate::saved::{SavedGame, require_room};
use crate::session::Session;
use crate::shape::side_at_top;
use crate::turn::{LastMove, Offer, Remark, remarks};
use crate::written::{Annotations, TheirNotation};
use crate::{Error, Stop};

/// Enough for a player to read their own move and the reply, even with an extra move between.
const TOLD: usize = 4;
const LONGEST_NAME: usize = 40;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ViewRequest {
    saved: SavedGame,
    /// Show the game as it stood after this many moves. The default is all of them.
    at: Option<usize>,
    /// A move to play there, in place of any that followed: in notation, or as its points with spaces between.
    play: Option<String>,
    /// The points picked so far for the next move, if any. Chains of hops are then listed one hop at a time.
    path: Option<Vec<String>>,
}

#[derive(Serialize, ToSchema)]
pub struct View {
    /// The whole game, to send with the next request.
    saved: SavedGame,
    /// Why `play` was refused. The game is then unchanged.
    refusal: Option<Refusal>,
    /// The side that made each of the game's moves.
    movers: Vec<&'static str>,
    /// How many moves led to the position shown.
    at: usize,
    /// The position in notation.
    position: String,
    /// The count of moves in `position`; null where its notation has none.
    moves_played: Option<u32>,
    /// The words that end `position`, such as `again`.
    flags: Vec<&'static str>,
    /// Further parts of `position` that the board does not give, such as `lifted:e2`. A choice that is waiting in the
    /// middle of a turn or between rounds is left out.
    details: Vec<String>,
    board: Board,
    players: [Player; 2],
    to_move: &'static str,
    #[serde(flatten)]
    offer: Offer,
    last: Option<LastMove>,
    /// What the last few moves did, the latest first.
    told: Vec<Told>,
    result: Option<Ending>,
    #[serde(rename = "match")]
    score: Option<MatchScore>,
    /// To undo from the position shown, keep this many moves and drop any resignation or agreement. That takes
    /// those back, or else goes back to a person's last choice. Null if there is nothing to take back.
    undo_to: Option<usize>,
    /// What the game's `agreed` could be at the position shown: `draw`, and in some games `count`.
    agreements: Vec<&'static str>,
    /// Null unless the game's players have a notation of their own.
    notation: Option<TheirNotation>,
    /// Null unless the game came from another program's record.
    record: Option<Annotations>,
}

#[derive(Serialize, ToSchema)]
pub struct Refusal {
    #[serde(flatten)]
    remark: Remark,
    /// The cause alone, for someone who plays at a board and so types no notation.
    plain: String,
}

#[derive(Serialize, ToSchema)]
pub struct Player {
    #[serde(flatten)]
    side: NamedSide,
    /// Such as `you`, `computer, level 3` or a name from a record; null where the side's name says it all.
    holder: Option<String>,
    /// The computer's level, `1` to `5` or `perfect`; null for a person.
    level: Option<String>,
    /// What it is trying to do, such as `Capture all 12 goats.`
    goal: String,
    /// Where the counters on the board decide the game, and captures do not: its holes that count.
    deciding_holes: Vec<String>,
    /// Whether its holes or its first pieces are at the top, so that the board must be turned for whoever plays it.
    at_top: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Told {
    /// From 1.
    number: usize,
    side: &'static str,
    remarks: Vec<Remark>,
}

#[derive(Serialize, ToSchema)]
pub struct Ending {
    /// A side, or `draw`.
    winner: &'static str,
    /// Such as `empty-side` or `repetition`.
    reason: &'static str,
    remarks: Vec<Remark>,
}

/// How a match stands, with this game counted if it is over.
#[derive(Serialize, ToSchema)]
pub struct MatchScore {
    /// The number of this game, from 1.
    game: u32,
    /// The side, in this game, of whoever has won the latest games.
    leader: Option<&'static str>,
    /// The leader's wins in a row.
    wins: u32,
    /// The wins in a row that take the match.
    needed: u32,
}

pub fn view(games: &Games, request: ViewRequest, stop: Stop<'_>) -> Result<View, Error> {
    let mut movers = Vec::new();
    let mut session = request.saved.open_watching(games, stop, |state| movers.push(state.to_move()))?;
    let mut shown = session.state.clone();
    match request.at {
        Some(at) if at > shown.move_count() => {
            return Err(Error::new(format!(
                "`at` is past the end of the game. Give {} at most.",
                shown.move_count()
            )));
        }
        Some(at) => while shown.move_count() > at && shown.undo() {},
        None => {}
    }

    let mut refusal = None;
    if let Some(typed) = request.play {
        require_room(shown.move_count() + 1)?;
        let mover = shown.to_move();
        // Finding the notation names every legal move, which is slow where there are very many.
        match shown.play(&typed).or_else(|_| shown.play(&shown.in_notation(&typed))) {
            Ok(()) => {
                movers.truncate(shown.move_count() - 1);
                movers.push(mover);
                session.state = shown.clone();
            }
            Err(error) => {
                let (text, rule) = (error.to_string(), error.rule().map(str::to_owned));
                // Every other refusal has its plain words.
                let plain = error.plain().unwrap_or("the game is over.").to_owned();
                refusal = Some(Refusal { remark: Remark { text, rule }, plain });
            }
        }
    }

    let game = session.game();
    let (told, last) = look_back(&shown);
    let setup = shown.setup();
    let record =
        GameRecord::is_in(&session.notes).then(|| GameRecord::from_saved(&session.state, &session.notes));
    Ok(View {
        saved: SavedGame::of(&session),
        refusal,
        movers: movers.into_iter().map(|side| game.side_id(side)).collect(),
        at: shown.move_count(),
        position: shown.position(),
        moves_played: setup.moves_played,
        flags: setup.set_flags().collect(),
        details: setup.details,
        board: Board::of(&shown),
        players: players(&session, record.as_ref()),
        to_move: game.side_id(shown.to_move()),
        offer: Offer::of(&mut shown, request.path.as_deref())?,
        last,
        told,
        result: shown.outcome().map(|outcome| Ending {
            winner: game.winner_id(outcome.winner),
            reason: outcome.reason.id(),
            remarks: remarks(shown.explain_end()),
        }),
        score: score(&session),
        agreements: shown.agreements().into_iter().map(Agreement::id).collect(),
        notation: TheirNotation::of(&session.state, &shown),
        record: record.map(Annotations::of),
        undo_to: Session { state: shown, seats: session.seats, notes: Vec::new() }
            .state_after_undo()
            .as_ref()
            .map(State::move_count),
    })
}

fn look_back(shown: &State) -> (Vec<Told>, Option<LastMove>) {
    let (mut told, mut last, mut earlier) = (Vec::new(), None, shown.clone());
    while told.len() < TOLD && earlier.move_count() > 0 {
        let (number, said) = (earlier.move_count(), earlier.explain_last_move());
        // The first undo may take back only a resignation or an agreement.
        while earlier.move_count() == number && earlier.undo() {}
        last.get_or_insert_with(|| LastMove::of(&earlier, shown));
        told.push(Told { number, side: shown.game().side_id(earlier.to_move()), remarks: remarks(said) });
    }
    (told, last)
}

fn players(session: &Session, record: Option<&GameRecord>) -> [Player; 2] {
    let (game, top) = (session.game(), side_at_top(session.game()));
    let player = |side: Side, named| Player {
        side: named,
        goal: game.rules().goal(side).text,
        deciding_holes: game.rules().goal(side).holes,
        at_top: top == Some(side),
        holder: session
            .seats
            .holder(side)
            .or_else(|| Some(record?.player(side)?.chars().take(LONGEST_NAME).collect())),
        level: match session.seats.players[side.index()] {
            Seat::Computer(level) => Some(level.to_string()),
            _ => None,
        },
    };
    let [one, two] = sides(session.game());
    [player(Side::One, one), player(Side::Two, two)]
}

fn score(session: &Session) -> Option<MatchScore> {
    let (before, now) = (session.seats.run?, session.seats.run_after(&session.state)?);
    Some(MatchScore {
        game: before.games_played.saturating_add(1),
        leader: now.leader.map(|side| session.game().side_id(side)),
        wins: now.wins,
        needed: session.game().rules().match_length()?,
    })
}
