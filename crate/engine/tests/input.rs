//! Files as people write them: the clean result, or a message that names the cause.

use std::collections::BTreeMap;

use centuria_engine::format::input::{decode, grouped, read_json, read_value};
use centuria_engine::format::limits;
use centuria_engine::profile::{Profile, Size};
use proptest::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

const CLEAN: &str = r#"{"name": "Épéiste", "ac": 13, "hitDice": "2d8", "size": "large", "initiative": -1,
    "mounted": true, "quality": 2.5, "melee": [{"bonus": 8, "damage": "1d8", "damageBySize": {"small": "1d6"}}]}"#;

fn clean() -> Profile {
    serde_json::from_str(CLEAN).unwrap()
}

fn fault(text: &str) -> String {
    read_json::<Profile>(text).and_then(|profile| profile.validate()).unwrap_err().to_string()
}

fn with(field: &str, value: Value) -> String {
    let mut profile: Value = serde_json::from_str(CLEAN).unwrap();
    profile[field] = value;
    profile.to_string()
}

#[test]
fn untidy_spellings_give_the_clean_profile() {
    let untidy = r#"{"$schema": "x", "Name": " Épéiste ", " AC ": 13.0, "hit_dice": "2D8", "SIZE": " Large", "hp": null,
        "initiative": "−1", "mounted": "TRUE", "quality": "2.5", "speed": null, "ranged": null,
        "melee": [{"bonus": "+8", "damage": "d8", "Damage By Size": {"Small": "1d6"}}]}"#;
    assert_eq!(read_json::<Profile>(untidy), Ok(clean()));
    assert_eq!(read_value::<Profile>(&serde_json::from_str(untidy).unwrap()), Ok(clean()));
}

#[test]
fn byte_order_marks_choose_the_encoding() {
    let marked = format!("\u{feff}{CLEAN}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.as_bytes(), &little, &big] {
        assert_eq!(decode(bytes).unwrap(), CLEAN);
    }
    assert_eq!(read_json::<Profile>(&marked), Ok(clean()));
}

#[test]
fn other_encodings_are_refused() {
    assert_eq!(decode(b"{\n\"\xc9p\xe9e\"").unwrap_err().problem, "line 2 is not UTF-8 text; save the file as UTF-8");
    assert!(decode(b"{\0}\0").unwrap_err().problem.contains("UTF-8"));
}

#[test]
fn huge_and_deep_files_name_their_limits() {
    assert!(decode(&vec![b' '; limits::FILE_BYTES + 1]).unwrap_err().problem.contains("the limit is 16 MB"));
    assert!(fault(&"[".repeat(100_000)).contains("the limit is 127 levels"));
}

#[test]
fn broken_json_names_its_line() {
    let plus = fault("{\n  \"ac\": +13\n}");
    assert!(plus.starts_with("the JSON is broken at line 2, near `\"ac\": +13`") && plus.contains("no + before"));
    assert!(fault("{ // mine\n}").contains("no comments"));
    assert!(fault("{\"ac\": 13").contains("ends before"));
    assert_eq!(fault(" \n"), "the file is empty");
}

#[test]
fn a_fault_names_its_field_and_quotes_its_value() {
    let sword = |field: &str, value: Value| {
        let mut attack = json!({"bonus": 1, "damage": "1d8"});
        attack[field] = value;
        with("melee", json!([{"bonus": 1, "damage": 3}, attack]))
    };
    for (text, message) in [
        (with("ac", json!("high")), "ac: expected a whole number in plain digits, but found \"high\""),
        (with("ac", json!(13.5)), "ac: expected a whole number in plain digits, but found 13.5"),
        (with("ac", json!(null)), "ac: this field is required"),
        (with("AC", json!(14)), "ac: this is given twice"),
        (r#"{"ac": 1, "ac": 2}"#.to_owned(), "ac: this is given twice"),
        (with("armour", json!(null)), "unknown field \"armour\"; the fields are: name, ac,"),
        (with("size", json!("big")), "size: \"big\" is not one of: fine,"),
        (with("hp", json!("1.000")), "hp: expected a whole number in plain digits, but found \"1.000\""),
        (with("hp", json!(-3)), "hp: -3 cannot be negative"),
        (with("hp", json!(0)), "hp: 0 is too small; the least is 1"),
        (with("hp", json!(100_001)), "hp: 100001 is too large; the limit is 100,000"),
        (with("hp", json!(1e12)), "hp: 1000000000000 is too large; the limit is 100,000"),
        (with("hitDice", json!(null)), "hitDice: a profile needs hitDice or hp"),
        (with("hitDice", json!([])), "hitDice: expected dice such as"),
        (with("hitDice", json!("1d4-9")), "hitDice: \"1d4-9\" can never give a hit point"),
        (with("hitDice", json!("1000d1000")), "hitDice: \"1000d1000\" averages 500500 hit points; the limit is"),
        (with("quality", json!("NaN")), "quality: expected a number"),
        (with("quality", json!(11)), "quality: 11 is not from 0 to 10"),
        (with("saves", json!({"will": 5000})), "saves.will: 5000 is too large"),
        (with("name", json!("x".repeat(201))), "name: \"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx…\" is too long"),
        (with("melee", json!([])), "melee: a profile needs a way to attack"),
        (with("melee", json!({})), "melee: expected a list"),
        (
            with("melee", json!(vec![json!({"bonus": 1, "damage": 1}); 33])),
            "melee: 33 entries are too many; the limit is 32",
        ),
        (sword("damage", json!("lots")), "melee[1].damage: \"lots\" is not a dice formula"),
        (sword("multiplier", json!(11)), "melee[1].multiplier: 11 is too large; the limit is 10"),
        (sword("threat", json!(21)), "melee[1].threat: 21 is too large; the limit is 20"),
        (
            sword("effect", json!({"name": "web", "rounds": 99_999})),
            "melee[1].effect.rounds: \"99999\" can be too many",
        ),
        (with("areaAttacks", json!([{"shape": "cone", "size": 30}])), "areaAttacks[0].damage: an area attack needs"),
    ] {
        assert!(fault(&text).starts_with(message), "wanted {message}, got {}", fault(&text));
    }
}

#[test]
fn a_message_is_one_short_line_whatever_it_quotes() {
    let message = fault(&with("ac", json!("\u{1b}[2J\n".repeat(1000))));
    assert!(message.chars().count() < 120 && !message.contains(char::is_control), "{message}");
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Command {
    EndRound,
    Advance {
        #[serde(default)]
        to: i32,
    },
    Place((i32, i32)),
    #[serde(rename = "3.5")]
    Edition,
}

#[test]
fn tagged_variants_are_read_with_their_contents() {
    let commands = r#"["end round", {"endRound": {}}, "advance", {"Advance": {"to": "12"}}, {"place": [1, 2]}, 3.5]"#;
    let advances = [Command::Advance { to: 0 }, Command::Advance { to: 12 }];
    let read: Vec<Command> = read_json(commands).unwrap();
    assert_eq!(read[..2], [Command::EndRound, Command::EndRound]);
    assert_eq!(read[2..4], advances);
    assert_eq!(read[4..], [Command::Place((1, 2)), Command::Edition]);
    assert_eq!(read_json::<Vec<Command>>(r#"[{"advance": {"to": []}}]"#).unwrap_err().field, "[0].advance.to");
    assert_eq!(read_json::<Command>(r#"{"place": [1, 2, 3]}"#).unwrap_err().problem, "expected 2 entries, but found 3");
}

#[test]
fn too_many_profiles_are_refused_before_any_is_read() {
    let profiles: BTreeMap<String, u32> = (0..501).map(|index| (index.to_string(), 0)).collect();
    let error = read_value::<BTreeMap<String, BTreeMap<String, Profile>>>(&json!({"profiles": profiles})).unwrap_err();
    assert_eq!(error.to_string(), "profiles: 501 entries are too many; the limit is 500");
}

#[test]
fn a_huge_list_is_counted_and_names_its_limit() {
    let huge = |field| fault(&with(field, json!(vec![0; 50_000])));
    assert_eq!(huge("melee"), "melee: 50000 entries are too many; the limit is 32");
    assert_eq!(huge("hitDice"), "hitDice: 50000 entries are too many; the limit is 20,000");
    // The entries are not attacks, so this shows that none was read.
    assert_eq!(fault(&with("ranged", json!(vec![0; 33]))), "ranged: 33 entries are too many; the limit is 32");
    assert_eq!(read_value::<Vec<u8>>(&json!(vec![7; 20_000])), Ok(vec![7; 20_000]));
}

#[derive(Debug, PartialEq, Deserialize)]
struct Gaps {
    #[serde(default)]
    first: u8,
    second: Option<u8>,
    third: u8,
    #[serde(default)]
    last: Size,
}

#[test]
fn fields_come_in_any_order_and_with_gaps() {
    let gaps = |first, second, third| Ok(Gaps { first, second, third, last: Size::Medium });
    assert_eq!(read_json(r#"{"third": 3}"#), gaps(0, None, 3));
    assert_eq!(read_json(r#"{"third": 3, "last": null, "second": 2, "first": 1}"#), gaps(1, Some(2), 3));
    let missing = read_json::<Vec<Gaps>>(r#"[{"third": 3}, {"first": 1, "last": "tiny"}]"#);
    assert_eq!(missing.unwrap_err().to_string(), "[1].third: this field is required");
}

#[test]
fn a_repeated_name_in_a_map_is_refused() {
    assert_eq!(read_json::<BTreeMap<Size, u32>>(r#"{"small": 1, "Small": 2}"#).unwrap_err().field, "Small");
}

#[test]
fn space_reach_and_quality_follow_from_the_profile() {
    let pike = json!([{"bonus": 1, "damage": 1, "traits": ["Reach"]}]);
    let read = |fields: Value| {
        let mut profile = json!({"ac": 10, "hitDice": "7d10+28", "melee": [{"bonus": 1, "damage": 1}]});
        profile.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let profile: Profile = read_value(&profile).unwrap();
        (profile.space(), profile.melee_reach(), profile.suggested_quality())
    };
    assert_eq!(read(json!({})), (5, 5, 3.5));
    assert_eq!(read(json!({"mounted": true, "level": -1})), (10, 5, 0.0));
    assert_eq!(read(json!({"size": "large", "melee": pike, "level": 30})), (10, 20, 10.0));
    assert_eq!(read(json!({"reach": 10, "melee": pike, "quality": 1})), (5, 10, 1.0));
}

#[test]
fn thousands_are_grouped() {
    assert_eq!([0, 999, -1_005, 1_000_000].map(grouped), ["0", "999", "-1,005", "1,000,000"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_profile_is_read_or_refused_in_one_line(at in 0..CLEAN.len(), cut in 0..4usize, added in ".{0,3}") {
        let mut bytes = CLEAN.as_bytes().to_vec();
        bytes.splice(at..(at + cut).min(CLEAN.len()), added.bytes());
        if let Err(error) = decode(&bytes).and_then(|text| read_json::<Profile>(&text)?.validate()) {
            prop_assert!(!error.problem.is_empty() && !error.to_string().contains('\n'));
        }
    }
}
