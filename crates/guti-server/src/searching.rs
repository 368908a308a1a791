//! Keeps quick searches from waiting for slow ones.
//!
//! A request does not say how long its search will take: a level 5 move may be forced, and a table may answer an
//! analysis at once. So a search that finds the queue taken is given a short trial beside it. Only one that
//! outlasts its trial joins the queue, and begins again there.

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use guti_api::Operation;
use serde_json::Value;

use crate::{Problem, Shared};

/// A search asks its stop signal about every thousand positions, and level 4 looks at 30,000. Counting these, and
/// not time, gives a search the same trial on a busy machine.
const TRIAL_CHECKS: usize = 40;
/// For games in which a position is very slow.
const TRIAL_TIME: Duration = Duration::from_secs(1);
/// A search that asks for no more time than this is quick, however many positions it looks at.
const BRIEF: Duration = Duration::from_millis(200);

pub async fn search(
    shared: &Arc<Shared>,
    operation: Operation,
    request: Bytes,
    time: Duration,
) -> Result<Value, Problem> {
    let (workers, ours, asked) = (&shared.workers, shared.clone(), request.clone());
    let search = move |stop: &dyn Fn() -> bool| ours.api.call(operation, &asked, stop).map_err(Problem::from);
    if let Some(turn) = workers.searches.free_turn() {
        return turn.run(time, search).await;
    }
    let tried = search.clone();
    let trial = move |stop: &dyn Fn() -> bool| {
        // Replaying the game asks the stop signal too, once for each move.
        let (most, began) = (TRIAL_CHECKS + moves_in(&request), Instant::now());
        let (checks, is_slow) = (Cell::new(0), Cell::new(false));
        let answer = tried(&|| {
            checks.set(checks.get() + 1);
            is_slow.set(time > BRIEF && (checks.get() > most || began.elapsed() > TRIAL_TIME));
            is_slow.get() || stop()
        });
        if is_slow.get() { Ok(None) } else { answer.map(Some) }
    };
    match workers.trials.run(time, trial).await? {
        Some(answer) => Ok(answer),
        None => workers.searches.run(time, search).await,
    }
}

fn moves_in(request: &[u8]) -> usize {
    let request: Value = serde_json::from_slice(request).unwrap_or_default();
    request.get("saved").unwrap_or(&request)["moves"].as_array().map_or(0, Vec::len)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::Options;
    use crate::workers::THINK_TIME;

    fn game(level: &str) -> Value {
        json!({ "game": "oware", "notes": { "side-1": format!("level {level}"), "side-2": "level 5" } })
    }

    /// The slow searches cannot finish, since the test holds every turn of their queue.
    #[tokio::test]
    async fn quick_searches_finish_before_slow_ones_that_came_first_and_no_answer_changes() {
        let shared = Arc::new(Shared::new(Options::new("unused".into())));
        let ask = |operation, request: &Value, time| {
            let (shared, request) = (shared.clone(), Bytes::from(request.to_string()));
            tokio::spawn(async move { search(&shared, operation, request, time).await.unwrap() })
        };
        let alone = |operation, request: &Value| {
            shared.api.call(operation, request.to_string().as_bytes(), &|| false).unwrap()
        };
        let shuffle = ["a1-b1", "c2-c3", "b1-a1", "c3-c2"];
        let long_game = json!({
            "game": "baghchal", "answers": { "repetition": "none", "tigers-win": "all" }, "start": "a1,e1,a5,e5/c2,e3 h 0",
            "moves": shuffle.repeat(25), "notes": { "side-h": "level 4" },
        });
        let review = json!({ "saved": { "game": "oware", "moves": ["a1"] } });
        let slow = [
            (Operation::Move, game("5")),
            (Operation::Hint, game("1")),
            (Operation::Analysis, game("1")),
            (Operation::Review, review),
        ];
        let quick = [game("1"), game("2"), game("3"), game("4"), long_game];
        let [slow_answers, quick_answers]: [Vec<Value>; 2] = [
            slow.iter().map(|(operation, request)| alone(*operation, request)).collect(),
            quick.iter().map(|request| alone(Operation::Move, request)).collect(),
        ];

        let turns: Vec<_> = std::iter::from_fn(|| shared.workers.searches.free_turn()).collect();
        let waiting = slow.each_ref().map(|(operation, request)| ask(*operation, request, THINK_TIME));
        for (request, answer) in quick.iter().zip(quick_answers) {
            assert_eq!(ask(Operation::Move, request, THINK_TIME).await.unwrap(), answer);
        }
        assert!(ask(Operation::Analysis, &game("5"), BRIEF).await.unwrap()["best"].is_string());
        assert!(waiting.iter().all(|search| !search.is_finished()));

        drop(turns);
        for (search, answer) in waiting.into_iter().zip(slow_answers) {
            assert_eq!(search.await.unwrap(), answer);
        }
    }
}
