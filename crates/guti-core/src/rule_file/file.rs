//! Reading a rule file, and what it says about its game.

use std::sync::Arc;

use super::about::About;
use super::basis::{Basis, Source};
use super::contents::Contents;
use super::examples::Example;
use super::links::{self, Link};
use super::questions::{Question, Reading};
use super::resolve::{Grounds, Mechanics};
use super::{built_in, examples, format, questions, resolve, schema};
use crate::base::words::{quoted, suggest};
use crate::base::{Error, ErrorKind};
use crate::document::{Document, decode};

/// The newest format of rule file that this release reads.
const FORMAT: u32 = 1;

/// A game's rules with their sources and open questions. Clones share the contents.
#[derive(Clone, Debug)]
pub struct RuleFile(Arc<Contents>);

fn find_built_in(id: &str) -> Option<&'static (&'static str, &'static str)> {
    built_in::GAMES.iter().find(|game| game.0.eq_ignore_ascii_case(id.trim()))
}

impl RuleFile {
    /// The ids of the built-in games, the founding four first.
    pub fn built_in_ids() -> impl Iterator<Item = &'static str> {
        built_in::GAMES.iter().map(|game| game.0)
    }

    /// A built-in game, by its id in any letter case.
    pub fn built_in(id: &str) -> Result<RuleFile, Error> {
        let (id, text) = find_built_in(id).ok_or_else(|| Self::no_such_game(id, &[]))?;
        // The tests try every answer of the built-in games, so starting one need not.
        Self::read(&format!("{id}.toml"), text.as_bytes(), true)
    }

    #[doc(hidden)]
    pub fn is_built_in_id(id: &str) -> bool {
        find_built_in(id).is_some()
    }

    /// Whether this id means a built-in game even where the user has a file of that name.
    #[doc(hidden)]
    pub fn is_reserved_id(id: &str) -> bool {
        built_in::RESERVED.split(' ').any(|reserved| reserved.eq_ignore_ascii_case(id.trim()))
    }

    /// The error for an id that is neither built in nor among `others`.
    #[doc(hidden)]
    pub fn no_such_game(id: &str, others: &[&str]) -> Error {
        let known = built_in::GAMES.iter().map(|game| game.0).chain(others.iter().copied());
        Error::new(ErrorKind::Name, format!("there is no game {}. {}", quoted(id), suggest(id, known)))
    }

    /// Reads a rule file, and tries every answer and reading in it so that no fault waits to be found.
    /// `file_name` is shown in errors, and its stem becomes the game's id.
    pub fn parse(file_name: &str, bytes: &[u8]) -> Result<RuleFile, Error> {
        let file = Self::read(file_name, bytes, false)?;
        resolve::try_everything(&file.0)?;
        Ok(file)
    }

    fn read(file_name: &str, bytes: &[u8], built_in: bool) -> Result<RuleFile, Error> {
        let text = decode(file_name, bytes)?;
        let document = Document::parse(file_name, &text)?;
        document.require_format("rule file", FORMAT)?;
        let file: format::File = document.deserialize(document.root())?;
        let report = |fault| document.report(document.root(), fault);
        let family = file.validate().map_err(report)?;
        let sources: Vec<_> = file.sources.clone().into_iter().collect();
        let (questions, readings) = questions::gather(&file, &sources).map_err(report)?;
        let examples = examples::gather(&file.examples, &sources, &questions).map_err(report)?;
        let links = links::gather(&file.links, &sources).map_err(report)?;
        let stem = std::path::Path::new(file_name).file_stem().unwrap_or_default();
        Ok(RuleFile(Arc::new(Contents {
            id: stem.to_string_lossy().replace(char::is_control, "?"),
            file_name: file_name.to_owned(),
            built_in,
            name: file.name,
            family,
            about: file.about,
            sources,
            questions,
            readings,
            examples,
            links,
            text: text.clone(),
        })))
    }

    /// The JSON Schema of the format, for editors.
    pub fn schema() -> String {
        schema::text()
    }

    /// The validated rules under one answer to every question, and what each rests on.
    pub(crate) fn with_answers(&self, answers: &[(String, String)]) -> Result<(Mechanics, Grounds), Error> {
        resolve::with_answers(&self.0, answers)
    }

    pub(crate) fn choose(
        &self,
        reading: Option<&str>,
        changes: &[(&str, &str)],
    ) -> Result<Vec<(String, String)>, Error> {
        self.0.choose(reading, changes)
    }

    /// The game's id, such as `kanji-guti`.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The game's name, such as `Kanji Guti`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The name to show. It says so if the file has only the game's first round: `Bosh (first round only)`.
    pub fn title(&self) -> String {
        format!("{}{}", self.name(), if self.about().first_round_only { " (first round only)" } else { "" })
    }

    /// `sowing` or `hunt`.
    pub fn family(&self) -> &'static str {
        self.0.family
    }

    /// Who played the game, where and when.
    pub fn about(&self) -> &About {
        &self.0.about
    }

    /// The sources, each with the id by which a [`Basis`] names it.
    pub fn sources(&self) -> &[(String, Source)] {
        &self.0.sources
    }

    /// The source that a basis names.
    pub fn source(&self, basis: &Basis) -> Option<&Source> {
        self.sources().iter().find(|(id, _)| Some(id) == basis.source.as_ref()).map(|(_, source)| source)
    }

    /// The first source that is held in the evidence record with this id, in any letter case.
    pub fn source_in(&self, evidence: &str) -> Option<&Source> {
        let is_held =
            |source: &&Source| source.evidence.as_ref().is_some_and(|id| id.eq_ignore_ascii_case(evidence));
        self.sources().iter().map(|(_, source)| source).find(is_held)
    }

    /// Whether this is the game's name, whatever its case, spaces and hyphens.
    pub fn is_called(&self, name: &str) -> bool {
        let letters = |name: &str| name.to_lowercase().replace([' ', '-'], "");
        letters(name) == letters(self.name())
    }

    /// The open questions.
    pub fn questions(&self) -> &[Question] {
        &self.0.questions
    }

    /// The readings. The first is `evidence`, which gives every question its default.
    pub fn readings(&self) -> &[Reading] {
        &self.0.readings
    }

    /// The sources' worked examples.
    pub fn examples(&self) -> &[Example] {
        &self.0.examples
    }

    /// The other games that its sources liken it to.
    pub fn links(&self) -> &[Link] {
        &self.0.links
    }

    /// The text of the file.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The text of the file, with another name for the game and nothing else changed.
    #[doc(hidden)]
    pub fn text_named(&self, name: &str) -> Result<String, Error> {
        let span = Document::parse(&self.0.file_name, self.text())?.root().get_ref()["name"].span();
        let mut text = self.text().to_owned();
        text.replace_range(span, &toml::Value::from(name).to_string());
        Ok(text)
    }

    /// Whether it came from [`built_in`](Self::built_in).
    pub fn is_built_in(&self) -> bool {
        self.0.built_in
    }
}
