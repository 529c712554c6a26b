use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use crate::format::limits;

/// Parsed JSON. Unlike `serde_json::Value` it keeps repeated keys, so that they can be refused, and it holds the
/// worst file of 16 MB in a fraction of the memory.
pub(super) enum Json {
    Null,
    Bool(bool),
    Whole(u64),
    Negative(i64),
    Decimal(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
    /// A list or an object whose entries were too many to keep.
    TooLong {
        count: usize,
        limit: u32,
    },
    /// The value of a field that is not given.
    Absent,
}

impl Json {
    pub fn unexpected(&self) -> Unexpected<'_> {
        match *self {
            Json::Null | Json::Absent => Unexpected::Unit,
            Json::Bool(value) => Unexpected::Bool(value),
            Json::Negative(number) => Unexpected::Signed(number),
            Json::Whole(number) => Unexpected::Unsigned(number),
            Json::Decimal(number) => Unexpected::Float(number),
            Json::Text(ref text) => Unexpected::Str(text),
            Json::List(_) | Json::TooLong { .. } => Unexpected::Seq,
            Json::Object(_) => Unexpected::Map,
        }
    }

    /// Text without its stray spaces, or a number as text.
    pub fn text(&self) -> Option<String> {
        match self {
            Json::Text(text) => Some(text.trim().to_owned()),
            Json::Whole(number) => Some(number.to_string()),
            Json::Negative(number) => Some(number.to_string()),
            Json::Decimal(number) => Some(number.to_string()),
            _ => None,
        }
    }

    pub fn decimal(&self) -> Option<f64> {
        match *self {
            Json::Whole(number) => Some(number as f64),
            Json::Negative(number) => Some(number as f64),
            Json::Decimal(number) => Some(number),
            Json::Text(ref text) => number_in(text)?.decimal(),
            _ => None,
        }
    }

    pub fn whole(&self) -> Option<i128> {
        match *self {
            Json::Whole(number) => Some(number.into()),
            Json::Negative(number) => Some(number.into()),
            Json::Decimal(number) => (libm::trunc(number) == number).then_some(number as i128),
            // "1.650" is a thousand and more to half the world, and "1.000" must not be read as one.
            Json::Text(ref text) if text.trim().ends_with(".000") => None,
            Json::Text(ref text) => plain_number(text)
                .parse::<i64>()
                .map_or_else(|_| number_in(text)?.whole(), |number| Some(number.into())),
            _ => None,
        }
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

fn number_in(text: &str) -> Option<Json> {
    let json = Parser::FOR_PEOPLE.parse(plain_number(text).trim_start_matches('+'));
    json.ok().filter(|json| !matches!(json, Json::Text(_)))
}

#[derive(Clone, Copy)]
pub(super) struct Parser {
    /// The rest of a longer list is counted and not kept, since WASM never gives memory back.
    longest_list: Option<u32>,
}

impl Parser {
    pub const FOR_PEOPLE: Parser = Parser { longest_list: Some(limits::ENTRIES) };
    pub const FOR_THE_STORE: Parser = Parser { longest_list: None };

    pub fn parse(self, text: &str) -> serde_json::Result<Json> {
        let mut source = serde_json::Deserializer::from_str(text);
        let json = self.deserialize(&mut source)?;
        source.end().map(|()| json)
    }

    /// For the value of `key`.
    fn under(self, key: &str) -> Parser {
        Parser { longest_list: self.longest_list.map(|_| limits::of_list(key)) }
    }
}

fn gather<T, E>(
    limit: Option<u32>,
    mut next: impl FnMut() -> Result<Option<T>, E>,
    whole: fn(Vec<T>) -> Json,
) -> Result<Json, E> {
    let (mut kept, mut count, limit) = (Vec::new(), 0, limit.unwrap_or(u32::MAX));
    while let Some(entry) = next()? {
        count += 1;
        if count <= limit as usize {
            kept.push(entry);
        }
    }
    kept.shrink_to_fit();
    Ok(if count > kept.len() { Json::TooLong { count, limit } } else { whole(kept) })
}

impl<'de> DeserializeSeed<'de> for Parser {
    type Value = Json;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Parser {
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
        Ok(u64::try_from(number).map_or(Json::Negative(number), Json::Whole))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Json, E> {
        Ok(Json::Whole(number))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Json, E> {
        Ok(Json::Decimal(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Json, A::Error> {
        gather(self.longest_list, || source.next_element_seed(self.under("")), Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Json, A::Error> {
        let next = || {
            let Some(key) = source.next_key::<String>()? else { return Ok(None) };
            source.next_value_seed(self.under(&key)).map(|json| Some((key, json)))
        };
        gather(self.under("").longest_list, next, Json::Object)
    }
}
