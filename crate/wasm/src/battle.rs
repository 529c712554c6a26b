use centuria_engine::battle::Battle;
use centuria_engine::battle::view::PackedUnits;
use centuria_engine::format::battle_file::{BattleFile, Roster};
use wasm_bindgen::prelude::*;

use crate::boundary::*;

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

    #[wasm_bindgen(js_name = packedUnits, unchecked_return_type = "[patterns: UnitView[], numbers: Int32Array]")]
    pub fn packed_units(&self) -> Answer {
        let PackedUnits { patterns, numbers } = self.0.packed_units();
        Ok(js_sys::Array::of2(&write(&patterns)?, &js_sys::Int32Array::from(&numbers[..])).into())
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
