//! The JSON Schemas in the manual are those of the Rust types.
#![cfg(feature = "schema")]

use std::{env, fs};

use centuria_engine::format::battle_file::BattleFile;
use centuria_engine::profile::Profile;
use schemars::{Schema, schema_for};

fn check(name: &str, mut schema: Schema) {
    // A file may name its schema, and the reader skips that key.
    schema.ensure_object()["properties"]["$schema"] = serde_json::json!({"type": "string"});
    let file = format!("../../docs/schemas/{name}.schema.json");
    if env::var_os("CENTURIA_BLESS").is_some() {
        fs::write(&file, serde_json::to_string_pretty(&schema).unwrap() + "\n").unwrap();
    }
    let stored: serde_json::Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    let mend = "CENTURIA_BLESS=1 cargo test -p centuria-engine --features schema --test schemas";
    assert!(stored == schema, "{file} is out of date; run `{mend}`");
}

#[test]
fn the_profile_schema_is_current() {
    check("profile", schema_for!(Profile));
}

#[test]
fn the_battle_schema_is_current() {
    check("battle", schema_for!(BattleFile));
}
