//! The files of Guti's browser app, embedded. It is for Guti's own crates, and has no stable interface.

use std::borrow::Cow;

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "web"]
#[exclude = "*.d.ts"]
#[exclude = "site/*"]
struct Folder;

/// The one HTML page, which all the app's addresses share.
#[doc(hidden)]
pub const INDEX: &str = "index.html";

/// One of the app's files.
#[doc(hidden)]
pub struct File {
    pub bytes: Cow<'static, [u8]>,
    /// With the charset, if it is text.
    pub media_type: String,
    /// Hexadecimal digits that change whenever the bytes do.
    pub digest: String,
}

/// A file by its path within the app, such as `play/page.js`.
#[doc(hidden)]
pub fn file(path: &str) -> Option<File> {
    let file = Folder::get(path)?;
    let media_type = file.metadata.mimetype();
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    Some(File {
        media_type: format!("{media_type}{charset}"),
        digest: file.metadata.sha256_hash()[..12].iter().map(|byte| format!("{byte:02x}")).collect(),
        bytes: file.data,
    })
}

/// Whether the app has a page at the address with these path segments. `web/main.js` routes them.
#[doc(hidden)]
pub fn has_page(segments: &[&str]) -> bool {
    matches!(
        segments,
        [] | [
            "games" | "play" | "print" | "study" | "learn" | "puzzle" | "relatives" | "compare" | "friend",
            _
        ] | ["records" | "saved" | "studies" | "teachers" | "tree"]
            | ["studies", _]
            | ["evidence"]
            | ["evidence", "record" | "game" | "region"]
    )
}
