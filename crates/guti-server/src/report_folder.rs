//! The reports of finished studies, one to a file.
//!
//! A file is named `ID.jsonl`, and has two lines of JSON: a [`Heading`], which is all that a list needs to read,
//! and the [`Contents`].

use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::SystemTime;

use axum::http::StatusCode;
use guti_study::Report;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::Problem;
use crate::jobs::lock;

/// The newest format that this release reads.
const FORMAT: u64 = 1;
/// A heading holds the study's request, which has 2 MB at most.
const MOST_HEADING_BYTES: u64 = 4_000_000;

#[derive(Clone, Deserialize, Serialize)]
struct Heading {
    format: u64,
    #[serde(flatten)]
    summary: Summary,
    /// The request that began the study.
    design: Value,
}

#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[schema(as = ReportSummary)]
pub struct Summary {
    /// When the study finished, in milliseconds since 1970.
    finished_ms: u64,
    /// The release of Guti that ran it.
    version: String,
    /// The game's id.
    game: String,
    /// The game's title.
    title: String,
    /// The command that repeats the study.
    command: String,
}

#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[schema(as = ReportContents)]
pub struct Contents {
    /// The report as a tree for the app: each node is a text, or `[tag, attributes, nodes]`.
    #[schema(value_type = Vec<Value>)]
    pub page: Value,
    pub files: StudyFiles,
}

/// A finished study's report, as the text of each file that `guti study` can write.
#[derive(Clone, Deserialize, Serialize, ToSchema)]
pub struct StudyFiles {
    html: String,
    pub json: String,
    csv: String,
}

/// A report, without its contents.
#[derive(Clone, Serialize, ToSchema)]
pub struct ListedReport {
    id: String,
    #[serde(flatten)]
    summary: Summary,
    /// Why it is not on the disk, and so will not outlast the server; null if it is.
    problem: Option<String>,
    #[serde(skip)]
    design: Value,
}

#[derive(Default, Serialize, ToSchema)]
pub struct ReportList {
    /// The newest first.
    reports: Vec<ListedReport>,
    /// What is wrong with each file that cannot be read. Such a file is left as it is.
    problems: Vec<String>,
}

#[derive(Clone, Serialize, ToSchema)]
pub struct KeptReport {
    pub report: ListedReport,
    #[serde(flatten)]
    pub contents: Contents,
}

pub struct ReportFolder {
    path: PathBuf,
    /// The reports that the disk would not take.
    unsaved: Mutex<Vec<KeptReport>>,
}

impl ReportFolder {
    pub fn new(path: PathBuf) -> ReportFolder {
        ReportFolder { path, unsaved: Mutex::default() }
    }

    pub fn keep(&self, design: Value, game: String, title: String, report: &Report) {
        let finished_ms = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let (id, version) = (finished_ms.to_string(), env!("CARGO_PKG_VERSION").to_owned());
        let summary = Summary { finished_ms, version, game, title, command: report.command() };
        let heading = Heading { format: FORMAT, summary, design };
        let files =
            StudyFiles { html: report.html(), json: format!("{}\n", report.json()), csv: report.csv() };
        let contents = Contents { page: report.page(), files };
        if let Err(error) = self.write(&id, &heading, &contents) {
            let problem = format!(
                "this report could not be saved in {} ({}), so it lasts only until the server stops. Download it.",
                self.path.display(),
                error.kind()
            );
            let report = ListedReport { problem: Some(problem), ..heading.listed(&id) };
            lock(&self.unsaved).push(KeptReport { report, contents });
        }
    }

    fn write(&self, id: &str, heading: &Heading, contents: &Contents) -> io::Result<()> {
        std::fs::create_dir_all(&self.path)?;
        let mut draft = tempfile::NamedTempFile::new_in(&self.path)?;
        draft.write_all(format!("{}\n{}\n", json!(heading), json!(contents)).as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(self.file(id)).map(drop).map_err(|failure| failure.error)
    }

    fn file(&self, id: &str) -> PathBuf {
        self.path.join(format!("{id}.jsonl"))
    }

    /// A request's id is looked for among these, and so can name no file outside the folder.
    fn ids(&self) -> io::Result<Vec<String>> {
        let entries = match std::fs::read_dir(&self.path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(Vec::new());
            }
            entries => entries?.flatten().filter(|entry| entry.path().is_file()),
        };
        Ok(entries
            .filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".jsonl")?.to_owned()))
            .collect())
    }

    fn has_file(&self, id: &str) -> bool {
        self.ids().is_ok_and(|ids| ids.iter().any(|each| each == id))
    }

    /// Reads the heading, and leaves the reader at the contents.
    fn open(&self, id: &str) -> Result<(ListedReport, BufReader<File>), String> {
        let path = self.file(id);
        let unreadable =
            |error| format!("{} cannot be read ({error}). Check its permissions.", path.display());
        let (mut reader, mut line) = (BufReader::new(File::open(&path).map_err(unreadable)?), Vec::new());
        reader.by_ref().take(MOST_HEADING_BYTES).read_until(b'\n', &mut line).map_err(unreadable)?;
        if self.parse::<Value>(id, &*line)?["format"].as_u64() > Some(FORMAT) {
            return Err(format!(
                "{} is from a newer version of Guti. Upgrade Guti to open it.",
                path.display()
            ));
        }
        Ok((self.parse::<Heading>(id, &*line)?.listed(id), reader))
    }

    fn parse<T: DeserializeOwned>(&self, id: &str, json: impl Read) -> Result<T, String> {
        serde_json::from_reader(json).map_err(|_| {
            format!("{} is damaged. Restore it from a backup, or delete it.", self.file(id).display())
        })
    }

    pub fn list(&self) -> ReportList {
        let mut list = ReportList::default();
        let ids = self.ids().unwrap_or_else(|error| {
            list.problems
                .push(format!("{} cannot be read ({error}). Check its permissions.", self.path.display()));
            Vec::new()
        });
        for id in ids {
            match self.open(&id) {
                Ok((report, _)) => list.reports.push(report),
                Err(problem) => list.problems.push(problem),
            }
        }
        list.reports.extend(lock(&self.unsaved).iter().map(|kept| kept.report.clone()));
        list.reports.sort_by_key(|report| Reverse(report.summary.finished_ms));
        list.problems.sort();
        list
    }

    pub fn get(&self, id: &str) -> Result<KeptReport, Problem> {
        if let Some(kept) = lock(&self.unsaved).iter().find(|kept| kept.report.id == id) {
            return Ok(kept.clone());
        }
        if !self.has_file(id) {
            let missing = "there is no such report. It may have been deleted; the others are under Studies.";
            return Err(Problem::new(StatusCode::NOT_FOUND, missing));
        }
        let (report, rest) = self.open(id).map_err(Problem::failure)?;
        Ok(KeptReport { report, contents: self.parse(id, rest).map_err(Problem::failure)? })
    }

    /// The newest report of this study that can be read.
    pub fn latest(&self, design: &Value) -> Option<KeptReport> {
        let reports = self.list().reports;
        reports.iter().filter(|report| report.design == *design).find_map(|report| self.get(&report.id).ok())
    }

    /// A report that is already gone is no error, so the request may be repeated.
    pub fn delete(&self, id: &str) -> Result<(), Problem> {
        lock(&self.unsaved).retain(|kept| kept.report.id != id);
        let path = self.file(id);
        let removed = if self.has_file(id) { std::fs::remove_file(&path) } else { Ok(()) };
        removed.map_err(|error| {
            Problem::failure(format!(
                "{} cannot be deleted ({error}). Check its permissions.",
                path.display()
            ))
        })
    }
}

impl Heading {
    fn listed(self, id: &str) -> ListedReport {
        ListedReport { id: id.to_owned(), summary: self.summary, problem: None, design: self.design }
    }
}
