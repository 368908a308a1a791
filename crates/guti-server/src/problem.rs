//! Why a request was refused.

use std::fmt::Display;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

/// The body of every refusal.
#[derive(Debug, Serialize, ToSchema)]
pub struct Problem {
    #[serde(skip)]
    pub status: StatusCode,
    /// The cause and the fix.
    error: String,
    /// Other words for someone at a board, where `error` speaks of notation or quotes a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    plain: Option<String>,
}

impl Problem {
    pub fn new(status: StatusCode, error: impl Display) -> Problem {
        Problem { status, error: error.to_string(), plain: None }
    }

    pub fn bad_request(error: impl Display) -> Problem {
        Problem::new(StatusCode::BAD_REQUEST, error)
    }

    pub fn forbidden(error: impl Display) -> Problem {
        Problem::new(StatusCode::FORBIDDEN, error)
    }

    pub fn failure(error: impl Display) -> Problem {
        Problem::new(StatusCode::INTERNAL_SERVER_ERROR, error)
    }

    pub fn wrong_method() -> Problem {
        let error = "this address does not take that method. /api/openapi.json says which it takes.";
        Problem::new(StatusCode::METHOD_NOT_ALLOWED, error)
    }
}

impl From<guti_api::Error> for Problem {
    fn from(error: guti_api::Error) -> Problem {
        Problem { plain: error.plain().map(str::to_owned), ..Problem::bad_request(error) }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let retry = (self.status == StatusCode::SERVICE_UNAVAILABLE).then_some([(header::RETRY_AFTER, "2")]);
        (self.status, retry, Json(self)).into_response()
    }
}
