//! `guti new`

mod naming;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use guti_core::RuleFile;
use guti_library::Source;
use serde_json::Value;

use crate::files;
use crate::game_args::source;
use crate::output::{BOLD, paint, paragraph, warn};
use naming::Target;

/// Kept beside the rule files, so that editors find it without a network.
const SCHEMA: &str = "rule-file.schema.json";
/// How Taplo and Even Better TOML are told of a schema.
const DIRECTIVE: &str = "#:schema";

#[derive(Args)]
#[command(after_help = "Example: guti new --from oware \"Village Wari\"")]
pub struct New {
    /// The game to copy: an id from `guti list`, or the path of a rule file or saved game
    #[arg(long = "from", value_name = "GAME", value_hint = ValueHint::FilePath)]
    game: PathBuf,
    /// The new game's name, to put it in your games folder; or a path, to put it there [default: My GAME]
    #[arg(value_name = "NAME or PATH")]
    name: Option<String>,
}

impl New {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let original = match source(&self.game, false)? {
            Source::Rules(file) => file,
            Source::Saved(record, _) | Source::Recorded(record, _) => {
                record.state.game().rules().file().clone()
            }
        };
        let target = Target::choose(self.name.as_deref(), &original)?;
        let text = with_directive(&original.text_named(&target.name)?);
        // The copy is a little longer, which could take it over the limit of size.
        RuleFile::parse(&target.path.to_string_lossy(), text.as_bytes())?;

        let folder = files::folder_of(&target.path);
        if target.is_listed {
            std::fs::create_dir_all(folder).with_context(|| {
                format!("cannot make {}. Set GUTI_HOME to a folder that you may write in", folder.display())
            })?;
        }
        files::create(&target.path, &text)?;
        if let Err(error) = renew_schema(&folder.join(SCHEMA)) {
            warn(format_args!("your editor may give no help with the keys: {error:#}"));
        }
        Ok(next_steps(out, &target, &original)?)
    }
}

/// The text with one directive at its head, in place of any that it had.
fn with_directive(text: &str) -> String {
    let is_heading = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with('#');
    let lines = || text.split_inclusive('\n');
    let comments = lines().take_while(is_heading).filter(|line| !line.trim_start().starts_with(DIRECTIVE));
    let rest: String = comments.chain(lines().skip_while(is_heading)).collect();
    format!("{DIRECTIVE} ./{SCHEMA}\n{rest}")
}

/// Writes the schema, over that of another release but over nothing else.
fn renew_schema(path: &Path) -> Result<()> {
    let schema = RuleFile::schema() + "\n";
    if path.symlink_metadata().is_err() {
        return files::create(path, &schema);
    }
    let title = |json: &[u8]| serde_json::from_slice::<Value>(json).ok().map(|json| json["title"].clone());
    let existing = if path.is_file() { files::read(path)? } else { Vec::new() };
    anyhow::ensure!(
        title(&existing) == title(schema.as_bytes()),
        "{} is not Guti's schema, and was left alone. `guti schema` prints the right one.",
        path.display()
    );
    if existing != schema.as_bytes() {
        files::write_if(path, &schema, &|file| files::holds(file, &existing))?;
    }
    Ok(())
}

fn next_steps(out: &mut dyn Write, target: &Target, original: &RuleFile) -> io::Result<()> {
    let name = paint(BOLD, &target.name);
    writeln!(out, "{name}, a copy of {}, is in\n  {}\n", original.title(), target.path.display())?;
    let advice = "Open it in a text editor. Its [about], sources and bases still speak of the original, so change them along with the rules. Then:";
    paragraph(out, "", advice)?;
    let game = match target.path.file_stem() {
        Some(id) if target.is_listed => id.to_string_lossy().into_owned(),
        _ => files::as_argument(&target.path),
    };
    let steps = [
        ("rules", "read back what will be played"),
        ("check", "look for gaps and slips"),
        ("play", "try it"),
    ];
    steps.iter().try_for_each(|(command, why)| writeln!(out, "  guti {command:5} {game}   # {why}"))?;
    if target.is_listed {
        writeln!(out, "It is also in `guti list`, and in the app.")?;
    }
    Ok(())
}
