//! The routes that pass requests on to [`guti_api`].

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::{StatusCode, Uri};
use axum::routing::{get, post};
use axum::{Json, Router};
use guti_api::Operation;
use serde::Deserialize;
use serde_json::Value;
use utoipa::IntoParams;

use crate::workers::THINK_TIME;
use crate::{Problem, Shared, State, body, searching};

/// Twice the largest saved game, to allow for JSON's escapes.
pub const MOST_MEGABYTES: usize = 2;
const RECORDS_MEGABYTES: usize = 20;
/// Enough for any game to be replayed before the search begins.
const LEAST_TIME: Duration = Duration::from_millis(50);

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct TimeLimit {
    /// Stop after this many milliseconds, from 50 to 5,000, even with nodes to spare. The default is 5,000.
    time_ms: Option<u64>,
}

pub fn routes() -> Router<Arc<Shared>> {
    Operation::ALL.iter().fold(Router::new(), |router, &operation| {
        let handler = move |shared, uri, body| call(operation, shared, uri, body);
        router.route(&operation.path(), if operation.has_request() { post(handler) } else { get(handler) })
    })
}

pub async fn read_request(body: Body) -> Result<Bytes, Problem> {
    body::read(body, MOST_MEGABYTES, "A saved game or rule file may have 1 MB.").await
}

async fn call(operation: Operation, shared: State, uri: Uri, body: Body) -> Result<Json<Value>, Problem> {
    if operation == Operation::Records {
        return list_records(shared, body).await.map(Json);
    }
    let request = read_request(body).await?;
    if operation.searches() {
        return searching::search(&shared, operation, request, think_time(&uri)?).await.map(Json);
    }
    let ours = shared.0.clone();
    let work = move |stop: &dyn Fn() -> bool| ours.api.call(operation, &request, stop).map_err(Problem::from);
    shared.workers.quick.run(THINK_TIME, work).await.map(Json)
}

/// These files are large, so only a few are taken in at once.
async fn list_records(shared: State, body: Body) -> Result<Value, Problem> {
    let busy = |_| {
        Problem::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "the server is busy with other files. Try again in a moment.",
        )
    };
    let _place = shared.workers.uploads.try_acquire().map_err(busy)?;
    let file = body::read(body, RECORDS_MEGABYTES, "Split the file, or use `guti records`.").await?;
    shared
        .run(&shared.workers.records, move |shared| {
            Ok(shared.api.call(Operation::Records, &file, &|| false)?)
        })
        .await
}

fn think_time(uri: &Uri) -> Result<Duration, Problem> {
    let time = body::query::<TimeLimit>(uri)?.time_ms.map_or(THINK_TIME, Duration::from_millis);
    if !(LEAST_TIME..=THINK_TIME).contains(&time) {
        let (least, most) = (LEAST_TIME.as_millis(), THINK_TIME.as_millis());
        let error = format!("`time_ms` must be from {least} to {most}. For longer, use `guti analyse`.");
        return Err(Problem::bad_request(error));
    }
    Ok(time)
}
