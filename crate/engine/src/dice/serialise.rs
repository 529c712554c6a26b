//! A formula is a string in files, in TypeScript and in the JSON Schema.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Formula;

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Formula, D::Error> {
        deserializer.deserialize_any(TextOrNumber)
    }
}

struct TextOrNumber;

impl Visitor<'_> for TextOrNumber {
    type Value = Formula;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("dice such as \"2d6+3\", or a whole number")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Formula, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Formula, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Formula, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Formula, E> {
        self.visit_str(&number.to_string())
    }
}

#[cfg(feature = "typescript")]
mod typescript {
    /// Dice such as `2d6+3` or `1d8[slashing]+2+1d6[fire]`.
    #[tsify::declare]
    #[expect(dead_code, reason = "only its declaration is used")]
    type Formula = String;
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Formula {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Formula".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "Dice such as `2d6+3` or `1d8[slashing]+2+1d6[fire]`, or a whole number.",
            "type": ["string", "integer"],
        })
    }
}
