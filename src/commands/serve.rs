//! `guti serve`

use std::io::{ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::Args;
use guti_library::Library;
use guti_server::{Options, Server};

use crate::files;
use crate::output::{BOLD, paint, warn};

#[derive(Args)]
pub struct Serve {
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 4884)]
    port: u16,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The address to listen on. 0.0.0.0 lets other devices in, and makes the catalogue read-only
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// A name by which others reach this machine, such as classroom.local; may be repeated. It makes
    /// the catalogue read-only
    #[arg(long = "name", value_name = "NAME", value_parser = name)]
    names: Vec<String>,
    /// For a museum: read-only, with no outside links, and starting afresh when idle
    #[arg(long)]
    kiosk: bool,
    /// How long a kiosk waits before it starts afresh, from 30 to 86400 [default: 180]
    #[arg(long, value_name = "SECONDS", requires = "kiosk", value_parser = clap::value_parser!(u64).range(30..=86_400))]
    idle: Option<u64>,
    /// Show only these games, in this order: ids with commas between
    #[arg(long, value_name = "GAMES", value_delimiter = ',')]
    games: Vec<String>,
    /// What the pages are called, in place of "Guti"
    #[arg(long, value_parser = title)]
    title: Option<String>,
}

fn title(text: &str) -> Result<String, &'static str> {
    let is_line = (1..=80).contains(&text.trim().chars().count()) && !text.contains(char::is_control);
    is_line.then(|| text.trim().to_owned()).ok_or("give one line of 1 to 80 characters")
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    let address = if text == "localhost" { Ok(Ipv4Addr::LOCALHOST.into()) } else { text.parse() };
    address.map_err(|_| "give an address of this machine, or 0.0.0.0 for all of them")
}

fn name(text: &str) -> Result<String, &'static str> {
    let is_name = !text.is_empty()
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._".contains(letter));
    is_name.then(|| text.to_owned()).ok_or("give the name alone, with no http:// or port")
}

impl Serve {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let mut options = Options::new(files::catalogue()?);
        (options.address, options.names, options.kiosk) =
            ((self.host, self.port).into(), self.names, self.kiosk);
        (options.tables, options.games) = (files::tables()?, files::games()?);
        options.idle = self.idle.map_or(options.idle, Duration::from_secs);
        options.title = self.title;
        for id in self.games.iter().filter(|id| !id.trim().is_empty()) {
            let id = Library::new(options.games.clone()).game(id.trim())?.id().to_owned();
            options.shown.extend((!options.shown.contains(&id)).then_some(id));
        }
        let (wanted, is_read_only) = (options.address, options.is_read_only());
        let server = Server::bind(options).map_err(|error| cannot_listen(wanted, &error))?;

        let mut here = server.address();
        if self.host.is_unspecified() {
            here.set_ip(if here.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                std::net::Ipv6Addr::LOCALHOST.into()
            });
        }
        let page = format!("http://{here}/");
        writeln!(out, "Guti is at {}", paint(BOLD, &page))?;
        if self.host.is_unspecified() {
            writeln!(
                out,
                "Other devices reach it at this machine's network address, on port {}.",
                here.port()
            )?;
        }
        writeln!(
            out,
            "{}Press Ctrl-C to stop.",
            if is_read_only { "The catalogue is read-only. " } else { "" }
        )?;
        out.flush()?;
        if !self.no_open {
            // Some launchers return only when the browser closes.
            std::thread::spawn(move || {
                if open::that(&page).is_err() {
                    warn(format_args!("no browser could be opened. Open {page} yourself."));
                }
            });
        }
        Ok(server.run()?)
    }
}

fn cannot_listen(address: SocketAddr, error: &std::io::Error) -> anyhow::Error {
    let port = address.port();
    match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "port {port} is in use, perhaps by another `guti serve`. Stop that program, or choose another port with --port N."
        ),
        ErrorKind::AddrNotAvailable => {
            anyhow!(
                "{} is not an address of this machine. Give --host one that is, or 0.0.0.0.",
                address.ip()
            )
        }
        _ => anyhow!("cannot listen on {address} ({error}). Try a port above 1023, with --port N."),
    }
}
