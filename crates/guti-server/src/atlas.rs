//! The routes that set games side by side.

use std::sync::Arc;

use axum::body::Body;
use axum::routing::{get, post};
use axum::{Json, Router};
use guti_atlas::Atlas;
use guti_atlas::compare::Comparison;
use guti_atlas::relatives::Kin;
use guti_atlas::tree::TreePage;

use crate::games::read_request;
use crate::{Problem, Shared, State};

pub fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/atlas/relatives", post(relatives))
        .route("/api/atlas/compare", post(compare))
        .route("/api/atlas/tree", get(tree))
}

/// List a game's nearest relatives, and what they say of its doubts
#[utoipa::path(post, path = "/api/atlas/relatives", tag = "atlas", request_body = ref("#/components/schemas/RuleChoice"),
    responses((status = 200, description = "Its relatives, links and advice", body = Kin)))]
pub async fn relatives(shared: State, body: Body) -> Result<Json<Kin>, Problem> {
    let request = read_request(body).await?;
    let work = move |shared: &Arc<Shared>| {
        Ok(Kin::of(&Atlas::new(&shared.own_games()), &shared.api.rules(&request)?))
    };
    shared.run(&shared.workers.catalogue, work).await.map(Json)
}

/// Compare two games or readings, point by point
#[utoipa::path(post, path = "/api/atlas/compare", tag = "atlas", request_body = ref("#/components/schemas/RulePair"),
    responses((status = 200, description = "What is the same, and what differs", body = Comparison)))]
pub async fn compare(shared: State, body: Body) -> Result<Json<Comparison>, Problem> {
    let request = read_request(body).await?;
    let work = move |shared: &Arc<Shared>| {
        Ok(guti_atlas::compare::compare(shared.api.pair_of_rules(&request)?.each_ref()))
    };
    shared.run(&shared.workers.quick, work).await.map(Json)
}

/// Give all the games as a tree of likeness
#[utoipa::path(get, path = "/api/atlas/tree", tag = "atlas",
    responses((status = 200, description = "The tree, and its files", body = TreePage)))]
pub async fn tree(shared: State) -> Result<Json<TreePage>, Problem> {
    let work = |shared: &Arc<Shared>| Ok(TreePage::of(Atlas::new(&shared.own_games()).tree()));
    shared.run(&shared.workers.catalogue, work).await.map(Json)
}
