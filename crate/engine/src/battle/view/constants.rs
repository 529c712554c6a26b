//! Writes the constants that the module needs without asking the engine: before it has loaded, or in a sheet reader.

use std::{env, fs};

use serde_json::{Value, json};

use crate::battle::muster::CENTURY;
use crate::battle::unit::Unit;
use crate::format::input::read_value;
use crate::format::limits;
use crate::profile::{Profile, Size};

const FILE: &str = "../../module/src/engine/constants.js";

fn export(name: &str, comment: &str, fields: &[(&str, Value)]) -> String {
    let fields: String = fields.iter().map(|(key, value)| format!("  {key}: {value},\n")).collect();
    format!("\n/** {comment} */\nexport const {name} = /** @type {{const}} */ ({{\n{fields}}});\n")
}

fn source() -> String {
    let unit = Unit::default();
    let profile: Profile = read_value(&json!({ "ac": 0, "melee": [{ "bonus": 0, "damage": "1" }] })).unwrap();
    let sizes = ["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"];
    let spaces = sizes.map(|name| (name, json!(read_value::<Size>(&json!(name)).unwrap().spaces())));
    let limits = [("soldiers", json!(limits::SOLDIERS)), ("attacks", json!(limits::ATTACKS))];
    let of_unit = [
        ("morale", json!(unit.morale)),
        ("fire", json!(unit.fire)),
        ("cover", json!(unit.cover)),
        ("character", json!(unit.character)),
        ("towardHeroes", json!(unit.toward_heroes)),
        ("fireAtHeroes", json!(unit.fire_at_heroes)),
    ];
    let of_profile = [
        ("speed", json!(profile.speed)),
        ("threat", json!(profile.melee[0].threat)),
        ("multiplier", json!(profile.melee[0].multiplier)),
    ];
    [
        "// Generated from the engine by `CENTURIA_BLESS=1 cargo test --workspace`. Do not edit.\n".to_owned(),
        format!("\n/** The usual size of a unit. */\nexport const CENTURY = {CENTURY};\n"),
        export("LIMITS", "The most soldiers in a battle, and attacks in a routine.", &limits),
        export("SPACES", "The side of a creature's square, in grid spaces.", &spaces),
        export("UNIT_DEFAULTS", "What a unit has where its view leaves a field out.", &of_unit),
        export("PROFILE_DEFAULTS", "What a profile or an attack has where it does not say.", &of_profile),
    ]
    .concat()
}

#[test]
fn the_modules_constants_are_the_engines() {
    if env::var_os("CENTURIA_BLESS").is_some() {
        fs::write(FILE, source()).unwrap();
    }
    let stored = fs::read_to_string(FILE).unwrap().replace("\r\n", "\n");
    assert_eq!(stored, source(), "{FILE} is out of date; run `CENTURIA_BLESS=1 cargo test --workspace`");
}
