//! Checks the packs and the manifest's version, and embeds the roster and the sample battles in the command line.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

type Built<T> = Result<T, Box<dyn Error>>;

fn main() -> Built<()> {
    println!("cargo::rerun-if-changed=module.json");
    let version = env::var("CARGO_PKG_VERSION")?;
    if read_json(Path::new("module.json"))?["version"] != version.as_str() {
        return Err(format!("module.json and Cargo.toml must have the same version, {version}").into());
    }
    let (roster, battles) = (embed("packs/roster")?, embed("packs/battles")?);
    let packs = format!("centuria_cli::Packs {{ roster: &[{roster}], battles: &[{battles}] }}");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("packs.rs"), packs)?)
}

fn read_json(file: &Path) -> Built<serde_json::Value> {
    serde_json::from_slice(&fs::read(file)?).map_err(|error| format!("{}: {error}", file.display()).into())
}

/// The name and text of each JSON file in a folder, as Rust source.
fn embed(folder: &str) -> Built<String> {
    println!("cargo::rerun-if-changed={folder}");
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.path();
        if let Some(name) = file.file_name().and_then(|name| name.to_str()?.strip_suffix(".json")) {
            read_json(&file)?;
            entries.push(format!("({name:?}, {:?})", fs::read_to_string(&file)?));
        }
    }
    entries.sort();
    Ok(entries.join(", "))
}
