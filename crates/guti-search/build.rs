//! Lists the files in `weights`, so that adding one needs no edit in Rust.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=weights");
    let mut files = Vec::new();
    for entry in fs::read_dir(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("weights"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|ending| ending == "weights")
            && env::var("CARGO_CFG_TARGET_ARCH")? != "wasm32"
        {
            files.push(format!("include_bytes!({path:?}),\n"));
        }
    }
    files.sort();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("weights.rs"), format!("&[\n{}]", files.concat()))?)
}
