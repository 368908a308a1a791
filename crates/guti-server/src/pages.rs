//! The app's files, and the one page that all its addresses share.

use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

use crate::Problem;

#[derive(Embed)]
#[folder = "web"]
#[exclude = "*.d.ts"]
struct Web;

pub async fn serve(method: Method, uri: Uri, headers: HeaderMap) -> Response {
    let parts: Vec<&str> = uri.path().split('/').filter(|part| !part.is_empty()).collect();
    let missing =
        || Problem::new(StatusCode::NOT_FOUND, "there is nothing here. /api/openapi.json lists the API.");
    let (status, name) = match parts[..] {
        ["api", ..] => return missing().into_response(),
        _ if method != Method::GET && method != Method::HEAD => {
            return Problem::wrong_method().into_response();
        }
        ["app", "style", "report.css"] => {
            return ([(header::CONTENT_TYPE, "text/css; charset=utf-8")], guti_study::STYLE).into_response();
        }
        ["app", ..] => (StatusCode::OK, parts[1..].join("/")),
        []
        | ["games" | "play" | "print" | "study", _]
        | ["evidence"]
        | ["evidence", "record" | "game" | "region"] => (StatusCode::OK, "index.html".to_owned()),
        _ => (StatusCode::NOT_FOUND, "index.html".to_owned()),
    };
    let Some(file) = Web::get(&name) else { return missing().into_response() };

    // Weak, since the same file may be sent compressed or not.
    let digits: String = file.metadata.sha256_hash()[..12].iter().map(|byte| format!("{byte:02x}")).collect();
    let tag = format!("W/\"{digits}\"");
    if status == StatusCode::OK && headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return (StatusCode::NOT_MODIFIED, [(header::ETAG, tag)]).into_response();
    }
    let kind = file.metadata.mimetype();
    let kind = format!("{kind}{}", if kind.starts_with("text/") { "; charset=utf-8" } else { "" });
    (status, [(header::CONTENT_TYPE, kind), (header::ETAG, tag)], file.data).into_response()
}
