//! What the mechanisms of both families share: the lists that they write to, the form of a primer, and the repetition rule.

mod lists;
mod primer;
mod repetition;
mod traits;

pub use lists::{Canonical, Features, Sentences};
pub use primer::{Goal, Primer, Shown, Topic};
pub use repetition::{Repeated, Repetition};
pub use traits::{Scale, Trait, Traits};
