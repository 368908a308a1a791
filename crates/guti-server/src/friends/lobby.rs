//! All the games between two devices: finding one, the limits on them, and letting old ones go.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;
use guti_api::Api;
use serde_json::{Map, Value};
use tokio::sync::{Semaphore, watch};

use super::game::{Course, FriendGame, Referee};
use super::journal::Journal;
use crate::Problem;

const MOST_GAMES: usize = 1000;
/// The requests that may wait for news at once. Each holds a file descriptor, of which a process often has 1,024.
const MOST_PLAYERS: usize = 300;
const MOST_WATCHERS: usize = 200;
/// A game goes this long after its last change; sooner, if nobody has taken the second seat.
const LIFE: Duration = Duration::from_secs(14 * 24 * 3600);
const LIFE_UNJOINED: Duration = Duration::from_secs(24 * 3600);
/// The games whose views are kept in memory. Any other is read from its file when it is wanted.
const MOST_OPEN: usize = 400;
const ENDING: &str = "jsonl";

pub struct Lobby {
    folder: PathBuf,
    open: Mutex<HashMap<String, Arc<OpenGame>>>,
    /// It keeps a second server out of the folder. Its holder may open and begin games, and let them go.
    lock: Mutex<Option<File>>,
    pub players: Semaphore,
    pub watchers: Semaphore,
}

pub struct OpenGame {
    setup: Map<String, Value>,
    /// Its holder may change the game.
    journal: Mutex<Journal>,
    pub now: watch::Sender<Arc<FriendGame>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn of_disk(error: io::Error) -> Problem {
    Problem::failure(format!(
        "the server cannot keep this game ({error}). Its owner should check the folder `friends`."
    ))
}

fn missing() -> Problem {
    let error = "there is no such game. Its link may be cut short, or it has gone: a game is kept for 14 days after its last move.";
    Problem::new(StatusCode::NOT_FOUND, error)
}

fn has_expired(path: &Path) -> bool {
    let idle = path
        .metadata()
        .and_then(|file| file.modified())
        .ok()
        .and_then(|changed| changed.elapsed().ok())
        .unwrap_or_default();
    let is_unjoined =
        || Journal::open(path.to_owned()).is_ok_and(|(_, _, course)| course.standing.seats.contains(&None));
    idle > LIFE || (idle > LIFE_UNJOINED && is_unjoined())
}

impl OpenGame {
    fn new(setup: Map<String, Value>, journal: Journal, game: FriendGame) -> Arc<OpenGame> {
        Arc::new(OpenGame { setup, journal: Mutex::new(journal), now: watch::Sender::new(Arc::new(game)) })
    }

    /// Makes the change, if `change` gives one, and writes it down before anyone can see it.
    pub fn change(
        &self,
        api: &Api,
        stop: &dyn Fn() -> bool,
        change: impl FnOnce(&FriendGame, &Referee) -> Result<Option<FriendGame>, Problem>,
    ) -> Result<Arc<FriendGame>, Problem> {
        let mut journal = locked(&self.journal);
        let before = self.now.borrow().clone();
        let Some(after) = change(&before, &Referee { api, setup: &self.setup, stop })?.map(Arc::new) else {
            return Ok(before);
        };
        journal.add(&before.course, &after.course).map_err(of_disk)?;
        self.now.send_replace(after.clone());
        Ok(after)
    }
}

impl Lobby {
    pub fn new(folder: PathBuf) -> Lobby {
        let (players, watchers) = (Semaphore::new(MOST_PLAYERS), Semaphore::new(MOST_WATCHERS));
        Lobby { folder, open: Mutex::default(), lock: Mutex::default(), players, watchers }
    }

    fn path(&self, id: &str) -> Result<PathBuf, Problem> {
        let is_id = (1..=64).contains(&id.len())
            && id.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
        is_id.then(|| self.folder.join(id).with_extension(ENDING)).ok_or_else(missing)
    }

    fn lock(&self) -> Result<MutexGuard<'_, Option<File>>, Problem> {
        let mut lock = locked(&self.lock);
        if lock.is_none() {
            let file = fs::create_dir_all(&self.folder)
                .and_then(|()| File::create(self.folder.join(".lock")))
                .map_err(of_disk)?;
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                let error = "another `guti serve` on this machine has the games between friends. Use that one, or stop it.";
                return Err(Problem::forbidden(error));
            }
            *lock = Some(file);
        }
        Ok(lock)
    }

    /// A game that is in memory, without touching the disk.
    pub fn at_hand(&self, id: &str) -> Option<Arc<OpenGame>> {
        locked(&self.open).get(id).cloned()
    }

    fn keep(&self, id: &str, game: Arc<OpenGame>) -> Arc<OpenGame> {
        let mut open = locked(&self.open);
        if open.len() >= MOST_OPEN {
            open.retain(|_, game| Arc::strong_count(game) > 1);
        }
        open.insert(id.to_owned(), game.clone());
        game
    }

    pub fn find(&self, id: &str, api: &Api, stop: &dyn Fn() -> bool) -> Result<Arc<OpenGame>, Problem> {
        let path = self.path(id)?;
        if !path.exists() || has_expired(&path) {
            return Err(missing());
        }
        if let Some(game) = self.at_hand(id) {
            return Ok(game);
        }
        let _lock = self.lock()?;
        self.at_hand(id).map_or_else(|| self.read(id, path, api, stop), Ok)
    }

    fn read(
        &self,
        id: &str,
        path: PathBuf,
        api: &Api,
        stop: &dyn Fn() -> bool,
    ) -> Result<Arc<OpenGame>, Problem> {
        let unreadable =
            |error| Problem::failure(format!("this game's file cannot be read ({error}). Start a new game."));
        let (journal, setup, course) = Journal::open(path).map_err(unreadable)?;
        let game = Referee { api, setup: &setup, stop }.show(course, None)?;
        Ok(self.keep(id, OpenGame::new(setup, journal, game)))
    }

    /// Deletes the games that have expired, and counts the rest.
    fn sweep(&self) -> io::Result<usize> {
        let mut games = 0;
        for path in fs::read_dir(&self.folder)?
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.extension() == Some(ENDING.as_ref()))
        {
            if has_expired(&path) && fs::remove_file(&path).is_ok() {
                locked(&self.open).remove(&*path.file_stem().unwrap_or_default().to_string_lossy());
            } else {
                games += 1;
            }
        }
        Ok(games)
    }

    /// If there is a game with this id already, it gives that, so a request that is sent twice begins one game.
    pub fn begin(&self, id: &str, referee: &Referee, course: Course) -> Result<Arc<OpenGame>, Problem> {
        let (path, game) = (self.path(id)?, referee.show(course, None)?);
        let _lock = self.lock()?;
        let games = self.sweep().map_err(of_disk)?;
        if path.exists() {
            return self.at_hand(id).map_or_else(|| self.read(id, path, referee.api, referee.stop), Ok);
        }
        if games >= MOST_GAMES {
            let error = "this server holds its limit of 1,000 games between friends. Wait for old ones to expire, or ask its owner to empty the folder `friends`.";
            return Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, error));
        }
        let journal = Journal::create(path, referee.setup, &game.course).map_err(of_disk)?;
        Ok(self.keep(id, OpenGame::new(referee.setup.clone(), journal, game)))
    }
}
