//! What the test files share.
#![allow(dead_code, reason = "each test file uses a part of it")]

use guti_evidence::{Batch, Catalogue, Query, Record, Report};
use serde_json::Value;
use tempfile::TempDir;

pub const DUMP: &str = include_str!("../dump.sql");

/// Each sample page with its expected records.
pub fn pages() -> Vec<(String, Vec<Value>)> {
    let mut paths: Vec<_> = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pages"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().unwrap() == "txt");
    paths.sort();
    assert_eq!(paths.len(), 10);
    let text = |path: &std::path::Path| std::fs::read_to_string(path).unwrap();
    paths
        .iter()
        .map(|path| (text(path), serde_json::from_str(&text(&path.with_extension("json"))).unwrap()))
        .collect()
}

pub fn batch(bytes: impl AsRef<[u8]>) -> Batch {
    Batch::read("file", bytes.as_ref()).unwrap()
}

pub fn records(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    batch(bytes).records().cloned().collect()
}

pub fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Batch::read("file", bytes.as_ref()).unwrap_err().to_string()
}

/// Each doubt as `line: message`.
pub fn doubts(bytes: impl AsRef<[u8]>) -> Vec<String> {
    batch(bytes).doubts().iter().map(|doubt| format!("{}: {}", doubt.line, doubt.message)).collect()
}

pub fn written(
    write: fn(&mut dyn std::io::Write, &[Record]) -> std::io::Result<()>,
    records: &[Record],
) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes, records).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub struct Shelf {
    pub catalogue: Catalogue,
    pub folder: TempDir,
}

impl Shelf {
    pub fn new() -> Shelf {
        let folder = TempDir::new().unwrap();
        Shelf { catalogue: Catalogue::open(&folder.path().join("catalogue")).unwrap(), folder }
    }

    pub fn import(&mut self, bytes: impl AsRef<[u8]>) -> Report {
        self.catalogue.import(&[batch(bytes)]).unwrap()
    }

    pub fn get(&self, id: &str) -> Record {
        self.catalogue.get(id).unwrap().unwrap()
    }

    pub fn all(&self) -> Vec<Record> {
        self.catalogue.search(&Query::default()).unwrap()
    }
}
