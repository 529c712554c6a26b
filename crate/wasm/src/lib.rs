//! The engine's bindings. Values cross as JSON, which the engine's own reader checks.

use centuria_engine::Refusal;
use centuria_engine::analysis::{balance, forecast, table};
use centuria_engine::battle::Battle;
use centuria_engine::dice::{Formula, Rng};
use centuria_engine::format::battle_file::{BattleFile, Roster};
use centuria_engine::format::{input, limits};
use centuria_engine::matchup::Blast;
use centuria_engine::personal::hit_points::{HitPointRule, OwnRolls, roll_hit_points};
use centuria_engine::profile::Profile;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

type Answer<T = JsValue> = Result<T, JsValue>;

/// An `Error` whose `refusal` holds the code and values to word.
fn refuse(refusal: impl Into<Refusal>) -> JsValue {
    let refusal = refusal.into();
    let error = js_sys::Error::new(&refusal.to_string());
    match write(&refusal).and_then(|values| js_sys::Reflect::set(&error, &"refusal".into(), &values)) {
        Ok(_) => error.into(),
        Err(failure) => failure,
    }
}

fn read<T: DeserializeOwned>(value: &JsValue) -> Answer<T> {
    let text = js_sys::JSON::stringify(value)?.as_string();
    input::read_json(text.as_deref().unwrap_or("null")).map_err(refuse)
}

fn read_file<T: DeserializeOwned>(text: &str) -> Answer<T> {
    input::check_decoded(text).and_then(|()| input::read_json(text)).map_err(refuse)
}

fn write(value: &impl Serialize) -> Answer {
    js_sys::JSON::parse(&serde_json::to_string(value).map_err(JsError::from)?)
}

fn profile(value: &JsValue) -> Answer<Profile> {
    validated(read(value)?)
}

fn validated(profile: Profile) -> Answer<Profile> {
    profile.validate().map_err(refuse)?;
    Ok(profile)
}

/// Tests and benchmarks give a seed; play never does, so that no stored number predicts a roll.
fn seed_or_fresh(seed: Option<u32>) -> Answer<u64> {
    seed.map_or_else(
        || getrandom::u64().map_err(|error| JsError::new(&error.to_string()).into()),
        |seed| Ok(seed.into()),
    )
}

/// A live battle.
#[wasm_bindgen]
pub struct BattleHandle(Battle);

#[wasm_bindgen]
impl BattleHandle {
    pub fn create(
        #[wasm_bindgen(unchecked_param_type = "BattleFile")] file: JsValue,
        seed: Option<u32>,
    ) -> Answer<Self> {
        Battle::from_file(&read(&file)?, seed_or_fresh(seed)?).map(Self).map_err(refuse)
    }

    pub fn load(snapshot: &str) -> Answer<Self> {
        Battle::load(snapshot).map(Self).map_err(refuse)
    }

    pub fn save(&self) -> String {
        self.0.save()
    }

    /// A refused command throws, and changes nothing.
    #[wasm_bindgen(unchecked_return_type = "Event[]")]
    pub fn apply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Command")] command: JsValue,
        seed: Option<u32>,
    ) -> Answer {
        write(&self.0.apply(read(&command)?, seed_or_fresh(seed)?).map_err(refuse)?)
    }

    #[wasm_bindgen(unchecked_return_type = "BattleView")]
    pub fn view(&self) -> Answer {
        write(&self.0.view())
    }

    #[wasm_bindgen(unchecked_return_type = "UnitView[]")]
    pub fn units(&self) -> Answer {
        write(&self.0.units())
    }

    #[wasm_bindgen(unchecked_return_type = "UnitView")]
    pub fn unit(&self, #[wasm_bindgen(unchecked_param_type = "UnitId")] unit: JsValue) -> Answer {
        write(&self.0.unit(read(&unit)?).map_err(refuse)?)
    }

    #[wasm_bindgen(unchecked_return_type = "ProfileView[]")]
    pub fn profiles(&self) -> Answer {
        write(&self.0.profiles())
    }

    #[wasm_bindgen(unchecked_return_type = "ReportView | null")]
    pub fn report(&self) -> Answer {
        write(&self.0.report())
    }

    /// The working of every attack that a unit made or suffered in the last round.
    #[wasm_bindgen(unchecked_return_type = "Working[]")]
    pub fn explain(&self, #[wasm_bindgen(unchecked_param_type = "UnitId")] unit: JsValue) -> Answer {
        write(&self.0.explain(read(&unit)?).map_err(refuse)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Suggestion")]
    pub fn suggest(
        &self,
        #[wasm_bindgen(unchecked_param_type = "UnitId")] unit: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Duel")] duel: JsValue,
    ) -> Answer {
        write(&self.0.suggest(read(&unit)?, &read(&duel)?).map_err(refuse)?)
    }

    /// The soldiers of each unit who stand within these polygons of the field.
    #[wasm_bindgen(unchecked_return_type = "Covered[]")]
    pub fn covered(&self, #[wasm_bindgen(unchecked_param_type = "Point[][]")] polygons: JsValue) -> Answer {
        write(&self.0.covered(&read::<Vec<_>>(&polygons)?).map_err(refuse)?)
    }

    /// The soldiers of a unit whom an area of this shape and size covers, where there is no map to count on.
    #[wasm_bindgen(js_name = coveredByShape)]
    pub fn covered_by_shape(
        &self,
        #[wasm_bindgen(unchecked_param_type = "UnitId")] unit: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Shape")] shape: JsValue,
        size: u32,
    ) -> Answer<u32> {
        self.0.covered_by_shape(read(&unit)?, read(&shape)?, size).map_err(refuse)
    }

    /// The living soldiers as a battle file: all of them where they stand, or one army's, formed up afresh.
    #[wasm_bindgen(js_name = exportFile, unchecked_return_type = "BattleFile")]
    pub fn export_file(&self, #[wasm_bindgen(unchecked_param_type = "ArmyId | undefined")] army: JsValue) -> Answer {
        write(&self.0.export(read(&army)?).map_err(refuse)?)
    }
}

/// A forecast. Each worker has one to fight battles, and the page one to add them up.
#[wasm_bindgen]
pub struct Forecasting {
    forecaster: forecast::Forecaster,
    runs: Vec<forecast::Run>,
}

#[wasm_bindgen]
impl Forecasting {
    #[wasm_bindgen(constructor)]
    pub fn new(snapshot: &str, seed: Option<u32>) -> Answer<Self> {
        let battle = Battle::load(snapshot).map_err(refuse)?;
        Ok(Self {
            forecaster: forecast::Forecaster::new(&battle, seed_or_fresh(seed)?).map_err(refuse)?,
            runs: Vec::new(),
        })
    }

    /// Fights the battles with these indices, and gives their results for `add`.
    pub fn fight(&mut self, first: u32, battles: u32) -> Vec<u32> {
        let mut numbers = Vec::new();
        (first..first.saturating_add(battles)).for_each(|index| numbers.extend(self.forecaster.run(index).numbers()));
        numbers
    }

    pub fn add(&mut self, fought: &[u32]) {
        self.runs.extend(self.forecaster.runs_from(fought));
    }

    #[wasm_bindgen(unchecked_return_type = "Forecast")]
    pub fn result(&self) -> Answer {
        write(&self.forecaster.summarise(&self.runs))
    }
}

/// Reads the text of a battle file, and fills in the profiles that it names from the roster.
#[wasm_bindgen(js_name = readBattleFile, unchecked_return_type = "BattleFile")]
pub fn read_battle_file(
    text: &str,
    #[wasm_bindgen(unchecked_param_type = "Record<string, Profile>")] roster: JsValue,
) -> Answer {
    let mut file: BattleFile = read_file(text)?;
    file.borrow_profiles(&read::<Roster>(&roster)?);
    write(&file)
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
