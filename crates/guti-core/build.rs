//! Lists the rule files in `games`, so that adding a game needs no edit in Rust.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=games");
    name_the_vectors();
    let first = fs::read_to_string("games/first.txt")?;
    let first: Vec<&str> = first.lines().filter(|line| !line.starts_with('#')).collect();
    let mut games = Vec::new();
    for entry in fs::read_dir("games")? {
        let name = entry?.file_name();
        let Some(id) = name.to_str().and_then(|name| name.strip_suffix(".toml")) else { continue };
        let text = fs::read_to_string(Path::new("games").join(&name))?;
        let is_hunt = text.lines().any(|line| line.starts_with("[hunt"));
        games.push((
            first.iter().position(|&listed| listed == id).unwrap_or(first.len()),
            is_hunt,
            id.to_owned(),
        ));
    }
    games.sort();
    let entry = |(_, _, id): &(_, _, String)| {
        format!(
            "({id:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/games/\", {id:?}, \".toml\"))),\n"
        )
    };
    let list: String = games.iter().map(entry).collect();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("games.rs"), format!("&[\n{list}]"))?)
}

/// Sets `cfg(neon)`, and `cfg(vectors)` where there is a second copy of the engines for that or for AVX2.
fn name_the_vectors() {
    println!("cargo::rustc-check-cfg=cfg(neon, vectors)");
    let has = |key: &str, value: &str| {
        env::var(format!("CARGO_CFG_TARGET_{key}"))
            .is_ok_and(|values| values.split(',').any(|each| each == value))
    };
    if has("ARCH", "aarch64") && has("FEATURE", "neon") && has("ENDIAN", "little") {
        println!("cargo::rustc-cfg=neon\ncargo::rustc-cfg=vectors");
    } else if has("ARCH", "x86_64") {
        println!("cargo::rustc-cfg=vectors");
    }
}
