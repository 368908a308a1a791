//! The crate's one error type.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Something wrong with the input. Its text names the cause and the fix.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    rule: Option<String>,
    plain: Option<String>,
}

/// Which input an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A rule file or saved game is faulty.
    File,
    /// There is no such game, reading, question, answer or side.
    Name,
    /// A position is malformed or impossible.
    Position,
    /// A move is malformed or illegal.
    Move,
}

impl Error {
    /// Which input is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// For an illegal move, the [id](crate::Statement::id) of the rule that it breaks.
    pub fn rule(&self) -> Option<&str> {
        self.rule.as_deref()
    }

    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error { kind, message: message.into(), rule: None, plain: None }
    }

    /// The same for someone at a board, who has typed nothing: no notation, and no lines of a file.
    #[doc(hidden)]
    pub fn plain(&self) -> Option<&str> {
        self.plain.as_deref()
    }

    pub(crate) fn plainly(self, plain: impl Into<String>) -> Error {
        Error { plain: Some(plain.into()), ..self }
    }

    /// Whatever follows a semicolon in `why` is about how moves are written, as all of `advice` is.
    pub(crate) fn breaking(rule: &str, why: &str, advice: &str) -> Error {
        let error =
            Error { rule: Some(rule.to_owned()), ..Error::new(ErrorKind::Move, format!("{why}. {advice}")) };
        error.plainly(format!("{}.", why.split_once("; ").map_or(why, |(cause, _)| cause)))
    }

    /// A fault in a file, shown with its line and the span underlined.
    pub(crate) fn in_file(name: &str, text: &str, span: Range<usize>, problem: &str, fix: &str) -> Error {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start));
        // A table or a list can run over many lines; its first says where it is.
        let line_end = text[span.start..].find('\n').map_or(text.len(), |length| span.start + length);
        let mark = AnnotationKind::Primary.span(span.start..span.end.min(line_end));
        let report = Level::ERROR
            .no_name()
            .primary_title(problem)
            .element(Snippet::source(text).path(name).annotation(mark))
            .element(Level::HELP.with_name("fix").message(fix));
        Error::new(ErrorKind::File, Renderer::plain().render(&[report]))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
