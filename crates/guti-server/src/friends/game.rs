//! One game between two devices: who holds the seats, and what each of them may do.

use axum::http::StatusCode;
use guti_api::{Api, Operation};
use guti_core::notation::is_forced;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use crate::Problem;

/// Moves, offers and all else. It bounds the game's file.
const MOST_CHANGES: u64 = 10_000;

/// What one player can propose. It lapses with the next move.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Proposal {
    Draw,
    /// To stop and count.
    Count,
    /// To go back to the proposer's last choice.
    TakeBack,
    /// Another game, with the seats swapped.
    Again,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// A move, as `/api/view` takes it.
    Play(String),
    Resign,
    /// If the other player has proposed the same, this accepts it.
    Propose(Proposal),
    /// Declines or withdraws what has been proposed.
    Decline,
}

/// All that changes in a game but its moves. A journal has it after every change.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
pub struct Standing {
    /// Counts every change.
    pub version: u64,
    /// Counts the changes to the game itself, so that an offer does not make the other's move stale.
    pub turn: u64,
    /// How many games these two have played before this one.
    pub played: u32,
    /// By side, the digest of its holder's secret.
    pub seats: [Option<String>; 2],
    /// With the proposer's seat.
    pub proposal: Option<(usize, Proposal)>,
    pub resigned: Option<String>,
    pub agreed: Option<String>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Course {
    pub standing: Standing,
    pub moves: Vec<String>,
}

/// The parts of a view that decide what may be done.
#[derive(Deserialize)]
struct Glance {
    saved: Played,
    refusal: Option<Refusal>,
    movers: Vec<String>,
    players: [Player; 2],
    to_move: String,
    result: Option<serde::de::IgnoredAny>,
    agreements: Vec<Proposal>,
}

#[derive(Deserialize)]
struct Played {
    moves: Vec<String>,
}

#[derive(Deserialize)]
struct Refusal {
    plain: String,
}

#[derive(Deserialize)]
struct Player {
    id: String,
}

/// A game as it stands. A change makes another.
pub struct FriendGame {
    pub course: Course,
    /// As `/api/view` gives it.
    pub view: Value,
    glance: Glance,
}

/// Checks moves by the same stateless call that any page makes.
pub struct Referee<'a> {
    pub api: &'a Api,
    /// A saved game with no moves.
    pub setup: &'a Map<String, Value>,
    pub stop: &'a dyn Fn() -> bool,
}

fn conflict(error: &str) -> Problem {
    Problem::new(StatusCode::CONFLICT, error)
}

impl Referee<'_> {
    /// The game, after one more move if `play` gives one.
    pub fn show(&self, mut course: Course, play: Option<&str>) -> Result<FriendGame, Problem> {
        let (mut saved, Standing { resigned, agreed, .. }) = (self.setup.clone(), &course.standing);
        saved.extend(
            [("moves", json!(course.moves)), ("resigned", json!(resigned)), ("agreed", json!(agreed))]
                .map(|(key, value)| (key.to_owned(), value)),
        );
        let request = json!({ "saved": saved, "play": play, "path": [] }).to_string();
        let view = self.api.call(Operation::View, request.as_bytes(), self.stop)?;
        let mut glance = Glance::deserialize(&view).map_err(Problem::failure)?;
        if let Some(refusal) = &glance.refusal {
            return Err(Problem::bad_request(&refusal.plain));
        }
        course.moves = std::mem::take(&mut glance.saved.moves);
        Ok(FriendGame { course, view, glance })
    }
}

impl FriendGame {
    pub fn side(&self, seat: usize) -> &str {
        &self.glance.players[seat].id
    }

    pub fn seat_of(&self, digest: &str) -> Option<usize> {
        self.course.standing.seats.iter().position(|holder| holder.as_deref() == Some(digest))
    }

    pub fn open_seat(&self) -> Option<usize> {
        self.course.standing.seats.iter().position(Option::is_none)
    }

    /// How many moves came before a player's last choice.
    fn before_choice(&self, seat: usize) -> Option<usize> {
        (self.glance.movers.iter().zip(&self.course.moves))
            .rposition(|(mover, name)| mover == self.side(seat) && !is_forced(name))
    }

    /// What a player could propose now.
    pub fn proposals(&self, seat: usize) -> Vec<Proposal> {
        match self.glance.result {
            _ if self.open_seat().is_some() => Vec::new(),
            Some(_) => vec![Proposal::Again],
            None => self
                .glance
                .agreements
                .iter()
                .copied()
                .chain(self.before_choice(seat).map(|_| Proposal::TakeBack))
                .collect(),
        }
    }

    fn next_course(&self) -> Result<Course, Problem> {
        let mut course = self.course.clone();
        course.standing.version += 1;
        let is_worn = course.standing.version > MOST_CHANGES;
        if is_worn {
            Err(Problem::bad_request(
                "this link has had its limit of 10,000 moves and offers. Start a new game.",
            ))
        } else {
            Ok(course)
        }
    }

    /// The game with its open seat taken. `None` if the holder of this secret has a seat already.
    pub fn join(&self, digest: &str, referee: &Referee) -> Result<Option<FriendGame>, Problem> {
        if self.seat_of(digest).is_some() {
            return Ok(None);
        }
        let (seat, mut course) = (
            self.open_seat().ok_or_else(|| conflict("both seats are taken. You can watch."))?,
            self.next_course()?,
        );
        course.standing.seats[seat] = Some(digest.to_owned());
        referee.show(course, None).map(Some)
    }

    /// `turn` is that of the game which the player saw. `None` if nothing changes.
    pub fn act(
        &self,
        digest: &str,
        turn: u64,
        action: &Action,
        referee: &Referee,
    ) -> Result<Option<FriendGame>, Problem> {
        let seat = self
            .seat_of(digest)
            .ok_or_else(|| Problem::forbidden("only the two players can do that. You are watching."))?;
        if turn != self.course.standing.turn {
            return Err(conflict("the game has moved on since you last saw it. Look at it again."));
        }
        let (mut course, mut play, proposed) = (self.next_course()?, None, self.course.standing.proposal);
        course.standing.proposal = None;
        match *action {
            Action::Decline if proposed.is_none() => return Ok(None),
            Action::Decline => return referee.show(course, None).map(Some),
            Action::Propose(proposal) if proposed == Some((1 - seat, proposal)) => {
                self.carry_out(proposal, 1 - seat, &mut course)
            }
            Action::Propose(proposal) if proposed == Some((seat, proposal)) => return Ok(None),
            Action::Propose(proposal) if self.proposals(seat).contains(&proposal) => {
                course.standing.proposal = Some((seat, proposal));
                return referee.show(course, None).map(Some);
            }
            Action::Propose(_) => return Err(conflict("that cannot be proposed just now.")),
            _ if self.glance.result.is_some() => return Err(conflict("the game is over.")),
            Action::Resign => course.standing.resigned = Some(self.side(seat).to_owned()),
            Action::Play(_) if self.glance.to_move != self.side(seat) => {
                return Err(Problem::forbidden("it is not your move. Wait for your friend's."));
            }
            Action::Play(ref typed) => play = Some(&**typed),
        }
        course.standing.turn += 1;
        referee.show(course, play).map(Some)
    }

    fn carry_out(&self, proposal: Proposal, proposer: usize, Course { standing, moves }: &mut Course) {
        match proposal {
            Proposal::Draw => standing.agreed = Some("draw".to_owned()),
            Proposal::Count => standing.agreed = Some("count".to_owned()),
            Proposal::TakeBack => moves.truncate(self.before_choice(proposer).unwrap_or(moves.len())),
            Proposal::Again => {
                moves.clear();
                standing.seats.reverse();
                (standing.played, standing.resigned, standing.agreed) = (standing.played + 1, None, None);
            }
        }
    }
}
