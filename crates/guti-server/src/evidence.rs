//! The routes of the catalogue.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use guti_core::RuleFile;
use guti_evidence::overview::{Export, Filter, ImportReport, NO_SUCH_RECORD, RecordPage, Selection};
use guti_evidence::{Batch, Catalogue, Import};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::games::read_request;
use crate::{Problem, Shared, State, body};

pub const MOST_MEGABYTES: usize = 64;

pub fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/evidence", get(search))
        .route("/api/evidence/record", get(record))
        .route("/api/evidence/export/{format}", get(export))
        .route("/api/evidence/import", post(import))
        .route("/api/evidence/imports", get(imports))
        .route("/api/evidence/undo", post(undo))
}

/// Opens the catalogue afresh for each request, so that imports by other programs show at once.
async fn consult<T: Send + 'static>(
    shared: State,
    job: impl FnOnce(&Catalogue, &[RuleFile]) -> Result<T, guti_evidence::Error> + Send + 'static,
) -> Result<T, Problem> {
    let all = shared.0.clone();
    let work = move |_: &dyn Fn() -> bool| {
        let own = all.own_games();
        let catalogue =
            Catalogue::open(&all.options.catalogue).and_then(|opened| opened.with_own_games(own.clone()));
        job(&catalogue.map_err(Problem::failure)?, &own).map_err(Problem::bad_request)
    };
    shared.workers.catalogue.run(Duration::MAX, work).await
}

/// Search the catalogue
#[utoipa::path(get, path = "/api/evidence", tag = "evidence", params(Filter),
    responses((status = 200, description = "A page of records, and an overview of them all", body = Selection)))]
pub async fn search(shared: State, uri: Uri) -> Result<Json<Selection>, Problem> {
    let filter: Filter = body::query(&uri)?;
    consult(shared, move |catalogue, _| Selection::of(catalogue, &filter)).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Id {
    /// The record's id. For the Digital Ludeme Project's, the number will do.
    id: String,
}

/// Show one record
#[utoipa::path(get, path = "/api/evidence/record", tag = "evidence", params(Id),
    responses((status = 200, description = "The record, and the games that it leads to", body = RecordPage)))]
pub async fn record(shared: State, uri: Uri) -> Result<Json<RecordPage>, Problem> {
    let Id { id } = body::query(&uri)?;
    let page =
        consult(shared, move |catalogue, own| Ok(RecordPage::of(&id, catalogue.get(&id)?, own))).await?;
    page.map(Json).ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, NO_SUCH_RECORD))
}

/// Export every record that a search finds
#[utoipa::path(get, path = "/api/evidence/export/{format}", tag = "evidence",
    params(("format" = String, Path, description = "`json`, `csv`, `geojson` or `bib`; or `map.svg` or `map.csv`, which have the games too"), Filter),
    responses((status = 200, description = "A file, as `guti evidence search` writes it")))]
pub async fn export(shared: State, uri: Uri) -> Result<Response, Problem> {
    let format = uri.path().rsplit('/').next().unwrap_or_default();
    let export = Export::named(format).map_err(Problem::bad_request)?;
    let (kind, filter) = (export.media_type, body::query::<Filter>(&uri)?);
    let file = consult(shared, move |catalogue, _| export.write(catalogue, &filter)).await?;
    let name = format!("attachment; filename=\"evidence.{format}\"");
    Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &name)], file).into_response())
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Upload {
    /// The file's name, which its records keep.
    name: String,
    /// Whether only to say what the import would do.
    preview: Option<bool>,
    /// The import that this file is a new version of. Otherwise it replaces a sheet of the same name whose
    /// rows are much like its own.
    replace: Option<u32>,
    /// Whether to replace nothing.
    keep_both: Option<bool>,
}

fn require_own_machine(shared: &Shared, command: &str) -> Result<(), Problem> {
    let refusal = format!("this server is read-only. On its own machine, use `guti evidence {command}`.");
    if shared.options.is_read_only() { Err(Problem::forbidden(refusal)) } else { Ok(()) }
}

/// Opens the catalogue for a change to this import, if there is one.
fn open_with(path: &Path, import: Option<u32>) -> Result<Catalogue, Problem> {
    let catalogue = Catalogue::open(path).map_err(Problem::failure)?;
    let Some(number) = import else { return Ok(catalogue) };
    match catalogue.imports().map_err(Problem::failure)?.iter().find(|import| import.number == number) {
        None => Err(Problem::new(
            StatusCode::NOT_FOUND,
            format!("there is no import {number}. It may have been undone."),
        )),
        Some(Import { followed_by: Some(later), .. }) => Err(Problem::new(
            StatusCode::CONFLICT,
            format!("the file of import {number} was imported again. Choose import {later}."),
        )),
        Some(_) => Ok(catalogue),
    }
}

/// Import a file, unless the server is read-only
#[utoipa::path(post, path = "/api/evidence/import", tag = "evidence", params(Upload),
    request_body(description = "Up to 64 MB in any format that `guti evidence import` reads", content_type = "application/octet-stream"),
    responses((status = 200, description = "What was added, changed and doubted", body = ImportReport)))]
pub async fn import(shared: State, uri: Uri, body: Body) -> Result<Json<ImportReport>, Problem> {
    require_own_machine(&shared, "import")?;
    let Upload { name, preview, replace, keep_both } = body::query(&uri)?;
    let keep_both = keep_both.unwrap_or_default();
    if keep_both && replace.is_some() {
        return Err(Problem::bad_request("`replace` and `keep_both` contradict each other. Give one."));
    }
    let name: String = name.replace(char::is_control, " ").trim().chars().take(255).collect();
    if name.is_empty() {
        return Err(Problem::bad_request("`name` is empty. Give the file's name."));
    }
    let bytes = body::read(body, MOST_MEGABYTES, "Import the file with `guti evidence import`.").await?;
    let path = shared.options.catalogue.clone();
    let work = move |_: &dyn Fn() -> bool| {
        let batch = Batch::read(&name, &bytes).map_err(Problem::bad_request)?;
        let batch = if keep_both || replace.is_some() { batch.replacing(replace) } else { batch };
        let act = if preview == Some(true) { Catalogue::preview } else { Catalogue::import };
        let report = act(&mut open_with(&path, replace)?, &[batch]);
        Ok(Json(ImportReport::of(report.map_err(Problem::failure)?)))
    };
    shared.workers.imports.run(Duration::MAX, work).await
}

/// List the imports, unless the server is read-only
#[utoipa::path(get, path = "/api/evidence/imports", tag = "evidence",
    responses((status = 200, description = "Every import that has not been undone, the earliest first", body = Vec<Import>)))]
pub async fn imports(shared: State) -> Result<Json<Vec<Import>>, Problem> {
    // The list shows the user's folders.
    require_own_machine(&shared, "imports")?;
    consult(shared, |catalogue, _| catalogue.imports()).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Undoing {
    /// The import's number.
    import: u32,
    /// Whether only to say what undoing it would do.
    #[serde(default)]
    preview: bool,
}

/// Undo an import, unless the server is read-only
#[utoipa::path(post, path = "/api/evidence/undo", tag = "evidence", request_body = Undoing,
    responses((status = 200, description = "What was removed, changed and brought back", body = ImportReport)))]
pub async fn undo(shared: State, body: Body) -> Result<Json<ImportReport>, Problem> {
    require_own_machine(&shared, "undo")?;
    let Undoing { import, preview } =
        guti_api::read(&read_request(body).await?).map_err(Problem::bad_request)?;
    let path = shared.options.catalogue.clone();
    let work = move |_: &dyn Fn() -> bool| {
        let act = if preview { Catalogue::preview_undo } else { Catalogue::undo };
        let report = act(&mut open_with(&path, Some(import))?, &[import]);
        Ok(Json(ImportReport::of(report.map_err(Problem::failure)?)))
    };
    shared.workers.imports.run(Duration::MAX, work).await
}
