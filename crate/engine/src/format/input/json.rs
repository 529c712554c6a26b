use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

/// Parsed JSON. Unlike `serde_json::Value` it keeps repeated keys, so that they can be refused, and it holds the
/// worst file of 16 MB in a fraction of the memory.
pub(super) enum Json {
    Null,
    Bool(bool),
    Whole(i128),
    Decimal(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn unexpected(&self) -> Unexpected<'_> {
        match *self {
            Json::Null => Unexpected::Unit,
            Json::Bool(value) => Unexpected::Bool(value),
            Json::Whole(number) if number < 0 => Unexpected::Signed(number as i64),
            Json::Whole(number) => Unexpected::Unsigned(number as u64),
            Json::Decimal(number) => Unexpected::Float(number),
            Json::Text(ref text) => Unexpected::Str(text),
            Json::List(_) => Unexpected::Seq,
            Json::Object(_) => Unexpected::Map,
        }
    }

    /// Text without its stray spaces, or a number as text.
    pub fn text(&self) -> Option<String> {
        match self {
            Json::Text(text) => Some(text.trim().to_owned()),
            Json::Whole(number) => Some(number.to_string()),
            Json::Decimal(number) => Some(number.to_string()),
            _ => None,
        }
    }

    pub fn decimal(&self) -> Option<f64> {
        match *self {
            Json::Whole(number) => Some(number as f64),
            Json::Decimal(number) => Some(number),
            Json::Text(ref text) => serde_json::from_str::<Json>(plain_number(text).trim_start_matches('+'))
                .ok()
                .filter(|json| !matches!(json, Json::Text(_)))?
                .decimal(),
            _ => None,
        }
    }

    pub fn whole(&self) -> Option<i128> {
        let exact = match *self {
            Json::Whole(number) => Some(number),
            // "1.650" is a thousand and more to half the world, and "1.000" must not be read as one.
            Json::Text(ref text) if text.trim().ends_with(".000") => return None,
            Json::Text(ref text) => plain_number(text).parse().ok(),
            _ => None,
        };
        exact.or_else(|| self.decimal().filter(|&number| libm::trunc(number) == number).map(|number| number as i128))
    }

    pub fn flag(&self) -> Option<bool> {
        match self {
            Json::Bool(value) => Some(*value),
            Json::Text(text) => text.trim().to_ascii_lowercase().parse().ok(),
            _ => None,
        }
    }
}

/// Stat blocks print a minus as a typographic sign or a dash.
fn plain_number(text: &str) -> String {
    text.trim().replace(['−', '–'], "-")
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Json, D::Error> {
        deserializer.deserialize_any(AnyJson)
    }
}

struct AnyJson;

impl<'de> Visitor<'de> for AnyJson {
    type Value = Json;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Json, E> {
        Ok(Json::Whole(number.into()))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Json, E> {
        Ok(Json::Whole(number.into()))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Json, E> {
        Ok(Json::Decimal(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Json, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element()? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Json::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Json, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = source.next_entry()? {
            entries.push(entry);
        }
        entries.shrink_to_fit();
        Ok(Json::Object(entries))
    }
}
