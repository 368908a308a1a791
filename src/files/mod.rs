//! Reading and writing users' files.

mod draft;
mod records;
mod report;
mod writing;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use guti_library::Home;

pub use records::{as_record, is_named_as_record};
pub use report::{ReportFile, is_same};
pub use writing::{create, holds, write_beside, write_if};

/// The most symbolic links that are followed, as in Linux.
const MOST_LINKS: usize = 40;

pub fn catalogue() -> Result<PathBuf> {
    Ok(Home::find()?.catalogue())
}

pub fn tables() -> Result<PathBuf> {
    Ok(Home::find()?.tables())
}

pub fn games() -> Result<PathBuf> {
    Ok(Home::find()?.games())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    guti_library::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The file that a path leads to, whether or not it exists yet. Writing there lets links stay links.
pub fn target(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
        let end =
            std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default();
        // A closing slash names a folder, though `file_name` ignores it.
        let name = end.file_name().filter(|_| !end.to_string_lossy().ends_with(std::path::is_separator));
        folder_of(&end).canonicalize().ok().zip(name).map_or(end.clone(), |(folder, name)| folder.join(name))
    })
}

/// The first of `name-2.guti`, `name-3.guti` and so on that is free, after `name.guti` or one of those.
pub fn next_to(path: &Path) -> PathBuf {
    let path = if path.is_symlink() { target(path) } else { path.to_owned() };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // A larger number is more likely a year than one of ours.
    let numbered = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u16>().is_ok_and(|n| n < 1000));
    let ending = path.extension().map_or(String::new(), |ending| format!(".{}", ending.display()));
    unused(&path.with_file_name(numbered.map_or(&*stem, |(name, _)| name)), 2, &ending)
}

/// The first of `stem-N` and the ending that does not exist.
pub fn unused(stem: &Path, from: u32, ending: &str) -> PathBuf {
    let name = |number: u32| PathBuf::from(format!("{}-{number}{ending}", stem.display()));
    (from..).map(name).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

pub fn resume_command(path: &Path) -> String {
    format!("guti play {}", as_argument(path))
}

/// A path as it must be typed for `GAME`.
pub fn as_argument(path: &Path) -> String {
    // A bare word could be taken for a game's id, or for an option.
    let bare = path.components().count() == 1
        && (path.extension().is_none() || path.to_string_lossy().starts_with('-'));
    let path = if bare { Path::new(".").join(path) } else { path.to_owned() }.display().to_string();
    shlex::try_quote(&path).unwrap_or_default().into_owned()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// What two names of one file have in common, where the system tells it.
#[cfg(unix)]
fn identity(file: &std::fs::Metadata) -> Option<[u64; 2]> {
    use std::os::unix::fs::MetadataExt;
    Some([file.dev(), file.ino()])
}

#[cfg(not(unix))]
fn identity(_: &std::fs::Metadata) -> Option<[u64; 2]> {
    None
}
