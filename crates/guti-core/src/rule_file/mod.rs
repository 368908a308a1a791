//! Rule files: reading them, and answering their questions.

mod about;
mod basis;
mod built_in;
mod contents;
mod examples;
mod file;
mod format;
mod links;
mod patch;
mod questions;
mod resolve;
mod schema;
mod search;

pub use about::About;
pub use basis::{Basis, BasisKind, Source, SourceKind};
pub use examples::Example;
pub use file::RuleFile;
pub use links::Link;
pub use questions::{Answer, NumberAnswers, Question, Reading};
pub use resolve::{Grounds, Mechanics};
