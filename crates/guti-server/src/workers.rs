//! Runs work off the request threads, a few jobs at a time.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::Problem;

/// The longest that any one search thinks.
pub const THINK_TIME: Duration = Duration::from_secs(5);
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// Each kind of work has its own queue, so that none is held up by a slower kind.
pub struct Workers {
    pub searches: Queue,
    /// The first moments of searches that found their queue taken.
    pub trials: Queue,
    /// Setting up a study, and timing its agents.
    pub estimates: Queue,
    /// Moves, rules and saved games.
    pub quick: Queue,
    pub catalogue: Queue,
    pub imports: Queue,
    /// Finding the games in a file of records.
    pub records: Queue,
    /// The files of records that are arriving or being read.
    pub uploads: Semaphore,
}

impl Workers {
    pub fn new() -> Workers {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Workers {
            // One core is left for everything else.
            searches: Queue::new("searches", (cores - 1).clamp(1, 8), 64),
            // Many at once, so that a level 1 reply shares the cores with the other trials and waits for none.
            trials: Queue::new("searches", 16, 256),
            estimates: Queue::new("studies", cores.min(4), 64),
            quick: Queue::new("requests", 2 * cores, 512),
            catalogue: Queue::new("catalogue searches", cores.min(4), 128),
            imports: Queue::new("imports", 1, 4),
            records: Queue::new("files", 1, 8),
            uploads: Semaphore::new(8),
        }
    }
}

pub struct Queue {
    name: &'static str,
    running: Arc<Semaphore>,
    admitted: Semaphore,
}

/// A place among the jobs that a queue is running.
pub struct Turn(OwnedSemaphorePermit);

/// Stops a job when its request's future is dropped, which happens when the client disconnects.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Queue {
    fn new(name: &'static str, running: usize, waiting: usize) -> Queue {
        Queue {
            name,
            running: Arc::new(Semaphore::new(running)),
            admitted: Semaphore::new(running + waiting),
        }
    }

    /// A turn, if one can be had without waiting.
    pub fn free_turn(&self) -> Option<Turn> {
        self.running.clone().try_acquire_owned().ok().map(Turn)
    }

    /// Waits for a turn, and [runs](Turn::run) the job in it.
    pub async fn run<T: Send + 'static>(
        &self,
        time: Duration,
        job: impl FnOnce(&dyn Fn() -> bool) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let busy = || {
            let error = format!("the server is busy with other {}. Try again in a moment.", self.name);
            Problem::new(StatusCode::SERVICE_UNAVAILABLE, error)
        };
        let _place = self.admitted.try_acquire().map_err(|_| busy())?;
        let turn = tokio::time::timeout(LONGEST_WAIT, self.running.clone().acquire_owned()).await;
        Turn(turn.ok().and_then(Result::ok).ok_or_else(busy)?).run(time, job).await
    }
}

impl Turn {
    /// Does the job. Its stop signal comes on after `time`, or when the client leaves.
    pub async fn run<T: Send + 'static>(
        self,
        time: Duration,
        job: impl FnOnce(&dyn Fn() -> bool) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let cancel = CancelOnDrop(Arc::default());
        let gone = cancel.0.clone();
        let work = tokio::task::spawn_blocking(move || {
            let (_turn, started) = (self.0, Instant::now());
            job(&|| gone.load(Ordering::Relaxed) || started.elapsed() >= time)
        });
        work.await.map_err(|_| Problem::failure("Guti failed on this request. Please report it as a bug."))?
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use axum::Router;
    use axum::routing::get;
    use tokio::sync::mpsc::unbounded_channel;

    use super::*;

    #[tokio::test]
    async fn a_full_queue_refuses_and_a_client_that_hangs_up_stops_its_job() {
        let (queue, (report, mut reports)) = (Arc::new(Queue::new("searches", 1, 0)), unbounded_channel());
        let endless = move |stop: &dyn Fn() -> bool| {
            report.send(stop()).unwrap();
            let patience = Instant::now();
            while !stop() && patience.elapsed().as_secs() < 60 {
                std::thread::sleep(Duration::from_millis(1));
            }
            report.send(stop()).unwrap();
            Ok(())
        };
        let shared = queue.clone();
        let app = Router::new().route("/", get(async move || shared.run(Duration::MAX, endless).await));
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        tokio::spawn(async { crate::connections::serve(listener, app).await });
        client.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();

        assert_eq!(reports.recv().await, Some(false));
        let refusal = queue.run(Duration::MAX, |_| Ok(())).await.unwrap_err();
        assert_eq!(refusal.status, StatusCode::SERVICE_UNAVAILABLE);
        drop(client);
        assert_eq!(reports.recv().await, Some(true));
        assert!(!queue.run(Duration::MAX, |stop| Ok(stop())).await.unwrap());
        assert!(queue.run(Duration::ZERO, |stop| Ok(stop())).await.unwrap());
    }

    #[tokio::test(start_paused = true)]
    async fn nobody_waits_for_ever() {
        let refusal = Queue::new("searches", 0, 1).run(Duration::MAX, |_| Ok(())).await.unwrap_err();
        assert_eq!(refusal.status, StatusCode::SERVICE_UNAVAILABLE);
    }
}
