//! Values cross as JSON, which the engine's own reader checks.

use centuria_engine::Refusal;
use centuria_engine::format::input;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

pub type Answer<T = JsValue> = Result<T, JsValue>;

/// An `Error` whose `refusal` holds the code and values to word.
pub fn refuse(refusal: impl Into<Refusal>) -> JsValue {
    let refusal = refusal.into();
    let error = js_sys::Error::new(&refusal.to_string());
    match write(&refusal).and_then(|values| js_sys::Reflect::set(&error, &"refusal".into(), &values)) {
        Ok(_) => error.into(),
        Err(failure) => failure,
    }
}

pub fn read<T: DeserializeOwned>(value: &JsValue) -> Answer<T> {
    let text = js_sys::JSON::stringify(value)?.as_string();
    input::read_json(text.as_deref().unwrap_or("null")).map_err(refuse)
}

pub fn read_file<T: DeserializeOwned>(text: &str) -> Answer<T> {
    input::check_decoded(text).and_then(|()| input::read_json(text)).map_err(refuse)
}

pub fn write(value: &impl Serialize) -> Answer {
    js_sys::JSON::parse(&serde_json::to_string(value).map_err(JsError::from)?)
}

/// Tests and benchmarks give a seed; play never does, so that no stored number predicts a roll.
pub fn seed_or_fresh(seed: Option<u32>) -> Answer<u64> {
    seed.map_or_else(
        || getrandom::u64().map_err(|error| JsError::new(&error.to_string()).into()),
        |seed| Ok(seed.into()),
    )
}
