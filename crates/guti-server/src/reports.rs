//! The routes that list, give and delete the reports of finished studies.

use std::sync::Arc;

use axum::body::Body;
use axum::http::Uri;
use axum::routing::{get, post};
use axum::{Json, Router};
use guti_study::{Wear, WearRanking};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::games::read_request;
use crate::report_folder::{KeptReport, ReportList};
use crate::studying::require_studies;
use crate::{Problem, Shared, State, body};

#[derive(Deserialize, IntoParams, ToSchema)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ReportId {
    /// As `/api/reports` gives it.
    id: String,
}

pub fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/reports", get(list))
        .route("/api/report", get(report))
        .route("/api/report/delete", post(delete))
        .route("/api/report/wear", post(wear))
}

/// List the reports of finished studies
#[utoipa::path(get, path = "/api/reports", tag = "studies", operation_id = "reports",
    responses((status = 200, description = "The reports", body = ReportList)))]
pub async fn list(shared: State) -> Result<Json<ReportList>, Problem> {
    require_studies(&shared)?;
    shared.run(&shared.workers.quick, |shared| Ok(shared.reports.list())).await.map(Json)
}

/// Give one report
#[utoipa::path(get, path = "/api/report", tag = "studies", params(ReportId),
    responses((status = 200, description = "The report", body = KeptReport)))]
pub async fn report(shared: State, uri: Uri) -> Result<Json<KeptReport>, Problem> {
    require_studies(&shared)?;
    let ReportId { id } = body::query(&uri)?;
    shared.run(&shared.workers.quick, move |shared| shared.reports.get(&id)).await.map(Json)
}

/// Delete a report
#[utoipa::path(post, path = "/api/report/delete", tag = "studies", operation_id = "delete_report", request_body = ReportId,
    responses((status = 200, description = "The reports that are left", body = ReportList)))]
pub async fn delete(shared: State, body: Body) -> Result<Json<ReportList>, Problem> {
    require_studies(&shared)?;
    let ReportId { id } = guti_api::read(&read_request(body).await?).map_err(Problem::bad_request)?;
    shared
        .run(&shared.workers.quick, move |shared| shared.reports.delete(&id).map(|()| shared.reports.list()))
        .await
        .map(Json)
}

/// Rank a report's runs against the wear on a found board
#[utoipa::path(post, path = "/api/report/wear", tag = "studies", params(ReportId),
    request_body(description = "CSV with the columns `segment` and `wear`", content_type = "application/octet-stream"),
    responses((status = 200, description = "The runs, the best fit first", body = WearRanking)))]
pub async fn wear(shared: State, uri: Uri, body: Body) -> Result<Json<WearRanking>, Problem> {
    require_studies(&shared)?;
    let (ReportId { id }, bytes) =
        (body::query(&uri)?, body::read(body, 2, "A sheet of wear may have 1 MB.").await?);
    let rank = move |shared: &Arc<Shared>| {
        let study =
            serde_json::from_str(&shared.reports.get(&id)?.contents.files.json).map_err(Problem::failure)?;
        Wear::read("the sheet", &bytes).and_then(|wear| wear.rank(&study)).map_err(Problem::bad_request)
    };
    shared.run(&shared.workers.estimates, rank).await.map(Json)
}
