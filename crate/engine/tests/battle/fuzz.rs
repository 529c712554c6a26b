//! Damaged input is refused or played, and never panics.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use centuria_engine::dice::{Formula, Rng};

use crate::properties::shown;
use crate::random::{Chance, seeds};
use crate::*;

type Table = (u32, Vec<(String, Vec<u8>)>);

/// Replaces, drops or repeats something at a random depth.
fn mutate(value: &mut Value, chance: &mut Chance) {
    let inner = match value {
        Value::Array(items) if !items.is_empty() && chance.below(12) > 0 => {
            Some(chance.below(items.len())).map(|index| &mut items[index])
        }
        Value::Object(fields) if !fields.is_empty() && chance.below(40) > 0 => {
            Some(chance.below(fields.len())).and_then(|index| fields.values_mut().nth(index))
        }
        _ => None,
    };
    if let Some(inner) = inner {
        return mutate(inner, chance);
    }
    match value {
        Value::Array(items) if chance.below(2) == 0 => items.extend(items.first().cloned()),
        Value::Array(items) => drop(items.pop()),
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) if chance.below(8) > 0 => {
            *value = json!(chance.pick(&[
                -2_147_483_648i64,
                -1000,
                -1,
                0,
                1,
                2,
                3,
                9,
                1000,
                10_000,
                100_000,
                9_999_999,
                2_147_483_647,
                4_294_967_295
            ]))
        }
        _ => {
            *value = chance.pick(&[
                json!(null),
                json!(""),
                json!("1000d1000"),
                json!("-5"),
                json!("0"),
                json!(0.5),
                json!({}),
                json!([]),
                json!("routed"),
            ])
        }
    }
}

/// Gives how many commands were carried out.
fn play(battle: &mut Battle, chance: &mut Chance, steps: usize) -> usize {
    let step = |_: &usize| {
        let (_, command) = chance.command(battle);
        let done = battle.attempt(command).is_ok();
        assert!(!shown(battle).contains(" NaN"));
        done
    };
    (0..steps).filter(step).count()
}

#[test]
fn dice_formulas() {
    let pieces = [
        "d",
        "D",
        "1",
        "0",
        "6",
        "20",
        "1000",
        "99999999999",
        "+",
        "-",
        "−",
        " ",
        "(",
        ")",
        "[fire]",
        "[",
        "]",
        "%",
        "é",
        "\0",
        "fire",
        "*",
        ".5",
    ];
    let mut read = 0;
    for seed in seeds(50_000) {
        let mut chance = Chance(Rng::new(seed));
        let text: String = (0..1 + chance.below(10)).map(|_| chance.pick(&pieces)).collect();
        if let Ok(formula) = text.parse::<Formula>() {
            read += 1;
            assert!((formula.min()..=formula.max()).contains(&formula.roll(&mut chance.0)), "{text}");
            assert_eq!(formula.to_string().parse::<Formula>().ok(), Some(formula), "{text}");
        }
    }
    assert!(read > 500);
}

#[test]
fn battle_files() {
    let mut played = 0;
    for seed in seeds(400) {
        let mut chance = Chance(Rng::new(seed));
        let mut file = serde_json::to_value(open(&chance.file()).unwrap().export(None).unwrap()).unwrap();
        let part = chance.pick(&["profiles", "profiles", "armies", "terrain", "distance"]);
        (0..1 + chance.below(2)).for_each(|_| mutate(&mut file[part], &mut chance));
        if let Ok(mut battle) = open(&file) {
            played += play(&mut battle, &mut chance, 8);
            Battle::load(&battle.save()).unwrap_or_else(|refusal| panic!("seed {seed}: {refusal}"));
        }
    }
    assert!(played > 100);
}

#[test]
fn stored_state() {
    let mut played = 0;
    for seed in seeds(40) {
        let mut chance = Chance(Rng::new(seed));
        let mut battle = open(&chance.file()).unwrap();
        play(&mut battle, &mut chance, 25);
        let packed = STANDARD.decode(&battle.save()[2..]).unwrap();
        let bytes = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
        let stored: (String, [Table; 3]) = postcard::from_bytes(&bytes).unwrap();
        for _ in 0..30 {
            let (mut json, mut tables) = stored.clone();
            let columns = &mut tables[chance.pick(&[0, 0, 0, 1, 2])].1;
            if columns.is_empty() || chance.below(2) == 0 {
                let mut state: Value = serde_json::from_str(&json).unwrap();
                mutate(&mut state, &mut chance);
                json = state.to_string();
            } else {
                let column = chance.below(columns.len());
                let (cells, number) =
                    (&mut columns[column].1, chance.pick(&[0, 1, 2, 9, 100, 100_000, 99_999_999, u32::MAX]));
                let at = chance.below(cells.len());
                cells.splice(at..=at, postcard::to_allocvec(&number).unwrap());
            }
            let packed =
                miniz_oxide::deflate::compress_to_vec_zlib(&postcard::to_allocvec(&(json, tables)).unwrap(), 1);
            if let Ok(mut battle) = Battle::load(&format!("1:{}", STANDARD.encode(packed))) {
                played += play(&mut battle, &mut chance, 6);
            }
        }
    }
    assert!(played > 100);
}
