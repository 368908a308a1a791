//! The routes of games between two devices.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use guti_core::Side;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::game::{Action, Course, FriendGame, Proposal, Referee};
use super::invitation::Invitation;
use super::lobby::OpenGame;
use crate::workers::THINK_TIME;
use crate::{Problem, Shared, State, body};

/// Shorter than the time after which proxies and phones give a connection up.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
const MOST_RULE_BYTES: usize = 100_000;
/// 80 bits.
const ID_DIGITS: usize = 20;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FriendBeginning {
    /// Up to 100 KB.
    #[schema(schema_with = rule_choice)]
    rules: Value,
    /// The first position, unless it is the usual one.
    start: Option<String>,
    /// The side that the caller takes.
    side: String,
    /// From 32 to 128 random characters, made up by the caller. Whoever has them holds the seat.
    secret: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FriendCall {
    id: String,
    /// The caller's. `/api/friend/join` takes a new one, and a watcher needs none.
    secret: Option<String>,
    /// For `/api/friend/news`: wait up to 25 seconds for another `version` than this.
    seen: Option<u64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FriendAction {
    id: String,
    secret: String,
    /// That of the game which the caller saw. If the game has moved on, nothing is done, and the status is 409.
    turn: u64,
    action: Action,
}

/// A game between two devices, as one caller sees it.
#[derive(Serialize, ToSchema)]
pub struct FriendNews<'a> {
    id: &'a str,
    /// It rises with every change.
    version: u64,
    /// It rises with every change to the game itself.
    turn: u64,
    /// How many games the two have played before this one.
    played: u32,
    /// The caller's side; null for a watcher.
    you: Option<&'a str>,
    /// The side that nobody has taken yet.
    open_seat: Option<&'a str>,
    /// What has been proposed, and is waiting for an answer.
    proposal: Option<Proposal>,
    /// The side that proposed it.
    proposer: Option<&'a str>,
    /// What the caller could propose.
    proposals: Vec<Proposal>,
    #[schema(schema_with = view)]
    view: &'a Value,
}

fn rule_choice() -> utoipa::openapi::Ref {
    utoipa::openapi::Ref::from_schema_name("RuleChoice")
}

fn view() -> utoipa::openapi::Ref {
    utoipa::openapi::Ref::from_schema_name("View")
}

pub fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/friend/begin", post(begin))
        .route("/api/friend/join", post(join))
        .route("/api/friend/news", post(news))
        .route("/api/friend/act", post(act))
        .route("/api/friend/invitation", post(invitation))
}

async fn read<T: DeserializeOwned>(shared: &Shared, body: Body) -> Result<T, Problem> {
    if shared.options.kiosk {
        return Err(Problem::forbidden(
            "a kiosk keeps no games between two devices. Play on its own screen.",
        ));
    }
    Ok(guti_api::read(&body::read(body, 1, "A rule file for such a game may have 100 KB.").await?)?)
}

/// Only this is kept, so the folder gives nobody a seat.
fn digest(secret: &str) -> Result<String, Problem> {
    if !(32..=128).contains(&secret.len()) {
        return Err(Problem::bad_request(
            "`secret` must have from 32 to 128 characters. Make them up at random.",
        ));
    }
    Ok(Sha256::digest(secret).iter().map(|byte| format!("{byte:02x}")).collect())
}

fn tell(id: &str, game: &FriendGame, digest: Option<&str>) -> Response {
    let (standing, seat) = (&game.course.standing, digest.and_then(|digest| game.seat_of(digest)));
    let news = FriendNews {
        id,
        version: standing.version,
        turn: standing.turn,
        played: standing.played,
        you: seat.map(|seat| game.side(seat)),
        open_seat: game.open_seat().map(|seat| game.side(seat)),
        proposal: standing.proposal.map(|(_, proposal)| proposal),
        proposer: standing.proposal.map(|(seat, _)| game.side(seat)),
        proposals: seat.map(|seat| game.proposals(seat)).unwrap_or_default(),
        view: &game.view,
    };
    Json(news).into_response()
}

/// Does some work on a game, off the request threads.
async fn with_game<T: Send + 'static>(
    shared: &Arc<Shared>,
    id: &str,
    work: impl FnOnce(Arc<OpenGame>, &Shared, &dyn Fn() -> bool) -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    let (ours, id) = (shared.clone(), id.to_owned());
    shared
        .workers
        .quick
        .run(THINK_TIME, move |stop| work(ours.lobby.find(&id, &ours.api, stop)?, &ours, stop))
        .await
}

/// Begin a game between two devices, and take a seat
#[utoipa::path(post, path = "/api/friend/begin", operation_id = "friend-begin", tag = "friends", request_body = FriendBeginning,
    responses((status = 200, description = "The game. The same secret always gives the same one", body = FriendNews)))]
pub async fn begin(shared: State, body: Body) -> Result<Response, Problem> {
    let FriendBeginning { rules, start, side, secret } = read(&shared, body).await?;
    let (digest, rules, ours) = (digest(&secret)?, rules.to_string(), shared.0.clone());
    let work = move |stop: &dyn Fn() -> bool| {
        let game = ours.api.game(rules.as_bytes())?;
        let (rules, file) = (game.rules(), game.rules().file());
        if file.text().len() > MOST_RULE_BYTES {
            return Err(Problem::bad_request(
                "this rule file is over the limit of 100 KB for a game between two devices. Shorten it.",
            ));
        }
        let start = start.map(|start| game.start_from(&start).map(|state| state.first_position()));
        let people: Value =
            Side::BOTH.iter().map(|&side| (format!("side-{}", game.side_id(side)), "person")).collect();
        let setup = Map::from_iter(
            [
                ("game", json!(file.id())),
                ("rule_file", json!((!file.is_built_in()).then(|| file.text()))),
                ("answers", rules.answers().iter().cloned().collect()),
                ("fingerprint", json!(rules.fingerprint())),
                ("start", json!(start.transpose().map_err(Problem::bad_request)?)),
                ("notes", people),
            ]
            .map(|(key, value)| (key.to_owned(), value)),
        );
        let (id, mut course) = (&digest[..ID_DIGITS], Course::default());
        course.standing.seats[game.side(&side).map_err(Problem::bad_request)?.index()] = Some(digest.clone());
        let begun = ours.lobby.begin(id, &Referee { api: &ours.api, setup: &setup, stop }, course)?;
        Ok(tell(id, &begun.now.borrow().clone(), Some(&digest)))
    };
    shared.workers.quick.run(THINK_TIME, work).await
}

/// Take the seat that is open
#[utoipa::path(post, path = "/api/friend/join", operation_id = "friend-join", tag = "friends", request_body = FriendCall,
    responses((status = 200, description = "The game", body = FriendNews)))]
pub async fn join(shared: State, body: Body) -> Result<Response, Problem> {
    let FriendCall { id, secret, .. } = read(&shared, body).await?;
    let digest = digest(&secret.unwrap_or_default())?;
    let joiner = digest.clone();
    let game = with_game(&shared, &id, move |game, shared, stop| {
        game.change(&shared.api, stop, |game, referee| game.join(&joiner, referee))
    });
    Ok(tell(&id, &*game.await?, Some(&digest)))
}

/// Move, resign, or make or answer a proposal
#[utoipa::path(post, path = "/api/friend/act", operation_id = "friend-act", tag = "friends", request_body = FriendAction,
    responses((status = 200, description = "The game afterwards", body = FriendNews)))]
pub async fn act(shared: State, body: Body) -> Result<Response, Problem> {
    let FriendAction { id, secret, turn, action } = read(&shared, body).await?;
    let digest = digest(&secret)?;
    let player = digest.clone();
    let game = with_game(&shared, &id, move |game, shared, stop| {
        game.change(&shared.api, stop, |game, referee| game.act(&player, turn, &action, referee))
    });
    Ok(tell(&id, &*game.await?, Some(&digest)))
}

/// Show a game, at once or when it next changes
#[utoipa::path(post, path = "/api/friend/news", operation_id = "friend-news", tag = "friends", request_body = FriendCall,
    responses((status = 200, description = "The game", body = FriendNews)))]
pub async fn news(shared: State, body: Body) -> Result<Response, Problem> {
    let FriendCall { id, secret, seen } = read(&shared, body).await?;
    let digest = secret.as_deref().map(digest).transpose()?;
    let game = match shared.lobby.at_hand(&id).filter(|_| seen.is_some()) {
        Some(game) => game,
        None => with_game(&shared, &id, |game, _, _| Ok(game)).await?,
    };
    let mut changes = game.now.subscribe();
    let now = changes.borrow_and_update().clone();
    if seen == Some(now.course.standing.version) {
        let is_player = digest.as_deref().is_some_and(|digest| now.seat_of(digest).is_some());
        let busy = |_| {
            Problem::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "too many devices are waiting for news. Ask again in a moment.",
            )
        };
        let _place = if is_player { &shared.lobby.players } else { &shared.lobby.watchers }
            .try_acquire()
            .map_err(busy)?;
        _ = tokio::time::timeout(LONGEST_WAIT, changes.changed()).await;
    }
    let now = changes.borrow().clone();
    Ok(tell(&id, &now, digest.as_deref()))
}

/// Give a game's link for another device, and its QR code
#[utoipa::path(post, path = "/api/friend/invitation", operation_id = "friend-invitation", tag = "friends", request_body = FriendCall,
    responses((status = 200, description = "The link", body = Invitation)))]
pub async fn invitation(shared: State, headers: HeaderMap, body: Body) -> Result<Json<Invitation>, Problem> {
    let FriendCall { id, .. } = read(&shared, body).await?;
    let linked = id.clone();
    with_game(&shared, &id, move |_, shared, _| Invitation::new(&shared.options, &headers, &linked))
        .await
        .map(Json)
}
