//! A server on a port of its own, and plain requests to it.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use guti_server::{Options, Server};
use serde_json::Value;
use tempfile::TempDir;

pub struct Site {
    pub address: SocketAddr,
    pub home: TempDir,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn is_refusal(&self, status: u16, words: &str) {
        assert!(
            self.status == status && self.json()["error"].as_str().unwrap().contains(words),
            "{} {}",
            self.status,
            self.body
        );
    }
}

impl Site {
    pub fn new(change: impl FnOnce(&mut Options)) -> Site {
        Site::in_home(TempDir::new().unwrap(), change)
    }

    pub fn in_home(home: TempDir, change: impl FnOnce(&mut Options)) -> Site {
        let mut options = Options::new(home.path().join("catalogue.sqlite"));
        change(&mut options);
        let server = Server::bind(options).unwrap();
        let address = server.address();
        std::thread::spawn(|| server.run());
        Site { address, home }
    }

    /// `headers` come first, and replace the usual ones of the same name.
    pub fn send(&self, line: &str, headers: &[&str], body: &str) -> Answer {
        let usual = [format!("Host: {}", self.address), format!("Content-Length: {}", body.len())];
        let is_given =
            |header: &str| headers.iter().any(|given| given.split(':').next() == header.split(':').next());
        let all = headers
            .iter()
            .copied()
            .chain(usual.iter().map(String::as_str).filter(|header| !is_given(header)));
        let head: String = all.map(|header| format!("{header}\r\n")).collect();
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream
            .write_all(format!("{line} HTTP/1.1\r\n{head}Connection: close\r\n\r\n{body}").as_bytes())
            .unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &[], "")
    }

    pub fn post(&self, path: &str, body: &str) -> Answer {
        self.send(&format!("POST {path}"), &[], body)
    }
}
