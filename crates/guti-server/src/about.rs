//! What the server says about itself: its settings, and its OpenAPI description.

use std::sync::Arc;

use axum::routing::get;
use axum::{Json, Router};
use guti_api::{Api, Operation};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::{IntoParams, OpenApi, ToSchema};

use crate::{Problem, Shared, State, atlas, evidence, friends, games, reports, running, solving, studying};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Guti",
        description = "Traditional board games and their evidence. Later releases may add keys."
    ),
    paths(
        settings,
        running::jobs,
        solving::table,
        solving::solve,
        solving::cancel,
        studying::study,
        studying::start,
        studying::cancel,
        studying::files,
        reports::list,
        reports::report,
        reports::delete,
        reports::wear,
        friends::routes::begin,
        friends::routes::join,
        friends::routes::news,
        friends::routes::act,
        friends::routes::invitation,
        atlas::relatives,
        atlas::compare,
        atlas::tree,
        evidence::search,
        evidence::record,
        evidence::export,
        evidence::imports,
        evidence::undo,
        evidence::import
    ),
    components(schemas(Problem))
)]
struct Description;

#[derive(Serialize, ToSchema)]
struct Settings {
    version: &'static str,
    /// Whether imports, solves and studies are refused.
    read_only: bool,
    /// Whether the app hides outside links and resets when idle.
    kiosk: bool,
    /// How long a kiosk waits for its visitor.
    idle_seconds: u64,
    /// What the app calls itself, in place of "Guti".
    title: Option<String>,
    /// The ids of the only games that the app shows, in order. If there are none, it shows them all.
    games: Vec<String>,
    /// The largest file that can be imported.
    import_megabytes: usize,
}

pub fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/settings", get(settings))
        .route("/api/openapi.json", get(async || Json(openapi())))
}

/// Say how the server was started
#[utoipa::path(get, path = "/api/settings", tag = "server", responses((status = 200, description = "The settings", body = Settings)))]
async fn settings(shared: State) -> Json<Settings> {
    Json(Settings {
        version: env!("CARGO_PKG_VERSION"),
        read_only: shared.options.is_read_only(),
        kiosk: shared.options.kiosk,
        idle_seconds: shared.options.idle.as_secs(),
        title: shared.options.title.clone(),
        games: shared.options.shown.clone(),
        import_megabytes: evidence::MOST_MEGABYTES,
    })
}

fn openapi() -> Value {
    let (mut whole, mut games) = (json!(Description::openapi()), Api::openapi());
    for search in Operation::ALL.iter().filter(|operation| operation.searches()) {
        games["paths"][search.path()]["post"]["parameters"] = json!(games::TimeLimit::into_params(|| None));
    }
    for part in ["/paths", "/components/schemas"] {
        if let (Some(Value::Object(ours)), Some(Value::Object(theirs))) =
            (whole.pointer_mut(part), games.pointer_mut(part))
        {
            ours.append(theirs);
        }
    }
    let refusal = json!({
        "description": "A refusal: 400 for a faulty request, 403 for one that is not allowed, 404 for an unknown record, study or game between friends, 409 while another solve or study is running or when such a game has moved on, 413 for one too large, 429 when there are too many such games, and 503 while the server is busy",
        "content": { "application/json": { "schema": { "$ref": "#/components/schemas/Problem" } } },
    });
    let items = whole["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
    for operation in items.filter_map(Value::as_object_mut).flat_map(|item| item.values_mut()) {
        operation["responses"]["default"] = refusal.clone();
    }
    whole
}
