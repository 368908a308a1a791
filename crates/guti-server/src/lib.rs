//! Guti's browser app and JSON API, served from memory.
//!
//! ```no_run
//! use guti_server::{Options, Server};
//!
//! let server = Server::bind(Options::new("catalogue.sqlite".into()))?;
//! println!("http://{}/", server.address());
//! server.run()?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod about;
mod atlas;
mod body;
mod connections;
mod evidence;
mod friends;
mod games;
mod guard;
mod jobs;
mod pages;
mod problem;
mod report_folder;
mod reports;
mod running;
mod searching;
mod solving;
mod studying;
mod workers;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::serve::ListenerExt;
use guti_core::RuleFile;
use guti_library::Library;
use guti_local::Machine;
use tower_http::compression::CompressionLayer;

use problem::Problem;
use report_folder::ReportFolder;
use solving::Solver;
use workers::{Queue, Workers};

/// How to serve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Where to listen. Port 0 is any free one.
    pub address: SocketAddr,
    /// Names by which the server may be reached, besides `localhost` and its addresses.
    pub names: Vec<String>,
    /// Whether the app hides outside links and resets when idle.
    pub kiosk: bool,
    /// How long a kiosk waits for its visitor. At first it is three minutes.
    pub idle: Duration,
    /// What the app calls itself, in place of "Guti".
    pub title: Option<String>,
    /// The ids of the only games that the app shows, in order. If there are none, it shows them all.
    pub shown: Vec<String>,
    /// The catalogue of evidence, which is created when first needed.
    pub catalogue: PathBuf,
    /// The folder of solved games' tables. At first it is `tables`, beside the catalogue.
    pub tables: PathBuf,
    /// The folder of unfinished studies. At first it is `studies`, beside the catalogue.
    pub studies: PathBuf,
    /// The folder of the user's rule files. At first it is `games`, beside the catalogue.
    pub games: PathBuf,
    /// The folder of finished studies' reports. At first it is `reports`, beside the catalogue.
    pub reports: PathBuf,
    /// The folder of games between two devices. At first it is `friends`, beside the catalogue.
    pub friends: PathBuf,
}

impl Options {
    /// For one user, on any free port of this machine's loopback address.
    pub fn new(catalogue: PathBuf) -> Options {
        let [tables, studies, games, reports, friends] =
            ["tables", "studies", "games", "reports", "friends"].map(|name| catalogue.with_file_name(name));
        Options {
            address: (Ipv4Addr::LOCALHOST, 0).into(),
            names: Vec::new(),
            kiosk: false,
            idle: Duration::from_secs(180),
            title: None,
            shown: Vec::new(),
            catalogue,
            tables,
            studies,
            games,
            reports,
            friends,
        }
    }

    /// Whether imports, solves and studies are refused, as they are whenever other people can reach the server.
    pub fn is_read_only(&self) -> bool {
        self.kiosk || !self.names.is_empty() || !self.address.ip().is_loopback()
    }
}

/// A server that holds its port.
pub struct Server {
    listener: TcpListener,
    options: Options,
}

/// What every request shares.
struct Shared {
    options: Options,
    api: guti_api::Api,
    machine: Arc<Machine>,
    solver: Arc<Solver>,
    studies: jobs::JobSlot,
    reports: ReportFolder,
    lobby: friends::Lobby,
    workers: Workers,
}

impl Shared {
    fn new(options: Options) -> Shared {
        let library = Library::new(options.games.clone());
        let library = if options.is_read_only() { library.hiding_its_path() } else { library };
        let machine =
            Arc::new(Machine::with_folders(options.tables.clone(), options.studies.clone(), library));
        let solver = Arc::new(Solver::new(machine.clone()));
        let (opener, finder, lister) = (solver.clone(), machine.clone(), machine.clone());
        let api = guti_api::Api::with_tables(move |game| opener.table(game).into_tables()).with_own_games(
            move |id| finder.library().map_or_else(|| RuleFile::built_in(id), |library| library.game(id)),
            move || lister.library().map(Library::own_games).unwrap_or_default(),
        );
        let trained = machine.clone();
        let api = api.with_networks(move |game| trained.network(game));
        let reports = ReportFolder::new(options.reports.clone());
        Shared {
            lobby: friends::Lobby::new(options.friends.clone()),
            options,
            api,
            machine,
            solver,
            studies: Default::default(),
            reports,
            workers: Workers::new(),
        }
    }

    /// Those that can be used.
    fn own_games(&self) -> Vec<RuleFile> {
        self.machine.library().into_iter().flat_map(|library| library.own_games()).flatten().collect()
    }

    /// Does work that needs no stop signal, in its turn.
    async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        queue: &Queue,
        work: impl FnOnce(&Arc<Shared>) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let shared = self.clone();
        queue.run(Duration::MAX, move |_| work(&shared)).await
    }
}

type State = axum::extract::State<Arc<Shared>>;

impl Server {
    /// Takes the port. Requests wait until [`run`](Self::run).
    pub fn bind(mut options: Options) -> io::Result<Server> {
        let listener = TcpListener::bind(options.address)?;
        listener.set_nonblocking(true)?;
        options.address = listener.local_addr()?;
        Ok(Server { listener, options })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.options.address
    }

    /// Answers requests until the process ends.
    pub fn run(self) -> io::Result<()> {
        tokio::runtime::Builder::new_multi_thread().enable_all().build()?.block_on(async {
            // A compressed answer goes out in pieces, and Nagle's algorithm would delay the last.
            let listener = tokio::net::TcpListener::from_std(self.listener)?
                .tap_io(|stream| drop(stream.set_nodelay(true)));
            connections::serve(listener, app(self.options)).await
        })
    }
}

fn app(options: Options) -> Router {
    let shared = Arc::new(Shared::new(options));
    Router::new()
        .merge(about::routes())
        .merge(games::routes())
        .merge(friends::routes::routes())
        .merge(solving::routes())
        .merge(studying::routes())
        .merge(reports::routes())
        .merge(running::routes())
        .merge(evidence::routes())
        .merge(atlas::routes())
        .method_not_allowed_fallback(async || Problem::wrong_method())
        .fallback(pages::serve)
        .layer(axum::middleware::from_fn_with_state(shared.clone(), guard::check))
        .layer(CompressionLayer::new())
        .with_state(shared)
}
