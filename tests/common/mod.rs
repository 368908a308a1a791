//! Running the `guti` command in a folder of its own.

use std::path::Path;

use assert_cmd::cargo::cargo_bin;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Arguments are parted by spaces; `_` stands for a space within one. `GUTI_HOME` is `home` in the folder.
pub fn guti_in(folder: &Path, arguments: &str, input: &str) -> Run {
    let mut command = assert_cmd::Command::new(cargo_bin!("guti"));
    command
        .current_dir(folder)
        .args(arguments.split(' ').map(|word| word.replace('_', " ")))
        .env("GUTI_HOME", folder.join("home"))
        .env_remove("CLICOLOR_FORCE");
    let output = command.write_stdin(input).timeout(std::time::Duration::from_secs(120)).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

#[track_caller]
pub fn assert_has(text: &str, words: &str) {
    assert!(
        text.split_whitespace().collect::<Vec<_>>().join(" ").contains(words),
        "{words:?} is not in\n{text}"
    );
}
