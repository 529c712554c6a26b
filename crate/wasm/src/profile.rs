//! What can be asked of a profile without a battle.

use centuria_engine::Refusal;
use centuria_engine::analysis::{balance, table};
use centuria_engine::dice::{Formula, Rng};
use centuria_engine::format::{input, limits};
use centuria_engine::matchup::Blast;
use centuria_engine::personal::hit_points::{HitPointRule, OwnRolls, roll_hit_points};
use centuria_engine::profile::Profile;
use wasm_bindgen::prelude::*;

use crate::boundary::*;

fn profile(value: &JsValue) -> Answer<Profile> {
    validated(read(value)?)
}

fn validated(profile: Profile) -> Answer<Profile> {
    profile.validate().map_err(refuse)?;
    Ok(profile)
}

/// Reads and checks the text of a profile file.
#[wasm_bindgen(js_name = readProfileFile, unchecked_return_type = "Profile")]
pub fn read_profile_file(text: &str) -> Answer {
    write(&validated(read_file(text)?)?)
}

/// Checks a profile, and gives it back in its clean form.
#[wasm_bindgen(js_name = checkProfile, unchecked_return_type = "Profile")]
pub fn check_profile(#[wasm_bindgen(unchecked_param_type = "Partial<Profile>")] value: JsValue) -> Answer {
    write(&profile(&value)?)
}

/// Spells out all that a sheet for these soldiers must state.
#[wasm_bindgen(
    js_name = completeProfile,
    unchecked_return_type = "Profile & { hp: number; touchAc: number; saves: Record<SaveKind, number> }"
)]
pub fn complete_profile(#[wasm_bindgen(unchecked_param_type = "Profile")] value: JsValue) -> Answer {
    write(&profile(&value)?.completed())
}

#[wasm_bindgen(js_name = suggestedQuality)]
pub fn suggested_quality(#[wasm_bindgen(unchecked_param_type = "Profile")] value: JsValue) -> Answer<f64> {
    Ok(profile(&value)?.suggested_quality())
}

/// What is left of one blow after a defender's reduction, resistances and weaknesses.
#[wasm_bindgen(js_name = damageAfterDefences)]
pub fn damage_after_defences(
    #[wasm_bindgen(unchecked_param_type = "Rules")] rules: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Partial<Profile>")] defender: JsValue,
    #[wasm_bindgen(unchecked_param_type = "DamagePart[]")] parts: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string[]")] traits: JsValue,
) -> Answer<f64> {
    let blow = Formula::from_parts(&read::<Vec<_>>(&parts)?);
    let blow = blow.map_err(|error| refuse(input::InputError::new("damage", error.to_string())))?;
    Ok(Blast::blow(read(&rules)?, &blow, &read::<Vec<_>>(&traits)?, None, &read(&defender)?).mean)
}

#[wasm_bindgen(js_name = acTable, unchecked_return_type = "TableRow[]")]
pub fn ac_table(
    #[wasm_bindgen(unchecked_param_type = "Rules")] rules: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Profile")] attacker: JsValue,
) -> Answer {
    write(&table::ac_table(read(&rules)?, &profile(&attacker)?))
}

#[wasm_bindgen(js_name = acTableCsv)]
pub fn ac_table_csv(
    #[wasm_bindgen(unchecked_param_type = "Rules")] rules: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Profile")] attacker: JsValue,
) -> Answer<String> {
    Ok(table::table_csv(&table::ac_table(read(&rules)?, &profile(&attacker)?)))
}

#[wasm_bindgen(js_name = indexCard, unchecked_return_type = "IndexCard")]
pub fn index_card(
    #[wasm_bindgen(unchecked_param_type = "Rules")] rules: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Options")] options: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Profile")] first: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Profile")] second: JsValue,
) -> Answer {
    write(&balance::index_card(read(&rules)?, &read(&options)?, &profile(&first)?, &profile(&second)?))
}

#[wasm_bindgen(unchecked_return_type = "Balance")]
pub fn balance(
    #[wasm_bindgen(unchecked_param_type = "Rules")] rules: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Profile")] first: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Profile")] second: JsValue,
) -> Answer {
    write(&balance::balance(read(&rules)?, &profile(&first)?, &profile(&second)?, 0).map_err(refuse)?)
}

/// Hit points for soldiers of a unit with `surviving` percent left, as pairs of base and current.
#[wasm_bindgen(js_name = rollHitPoints)]
pub fn roll_many_hit_points(
    #[wasm_bindgen(unchecked_param_type = "Profile")] soldier: JsValue,
    surviving: f64,
    uniform: bool,
    count: u32,
) -> Answer<Vec<u32>> {
    let (soldier, mut rng) = (profile(&soldier)?, Rng::new(seed_or_fresh(None)?));
    if count > limits::SOLDIERS {
        return Err(refuse(Refusal::OverLimit { what: "soldiers", limit: limits::SOLDIERS }));
    }
    let rule = HitPointRule::usual(&soldier, surviving, uniform);
    let mut pairs = Vec::with_capacity(2 * count as usize);
    for _ in 0..count {
        let roll = roll_hit_points(&soldier, &rule, &OwnRolls::default(), 0, &mut rng);
        let roll = roll.map_err(|error| refuse(input::InputError::new("surviving", error.to_string())))?;
        pairs.extend([roll.base_hp, roll.hp]);
    }
    Ok(pairs)
}
