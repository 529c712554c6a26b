//! Offers parsed JSON to a type in the form that the type asks for.

use serde::de::{Error, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::access::{Entries, Fields, Items, Variant};
use super::error::{too_many, unread};
use super::{InputError, Json, check_count, grouped, shorten};
use crate::format::limits;

pub(super) type Names = &'static [&'static str];
pub(super) type Read<T> = Result<T, InputError>;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub json: &'a Json,
    /// The key that this is the value of, if any.
    pub key: &'a str,
}

impl<'a> Reader<'a> {
    pub fn new(json: &'a Json) -> Reader<'a> {
        Reader { json, key: "" }
    }

    pub fn expected(self, what: &str) -> InputError {
        match *self.json {
            Json::Absent => unread(),
            Json::TooLong { count, limit } => {
                too_many("", count, limits::of_field(self.key).unwrap_or(limit).min(limit))
            }
            _ => InputError::invalid_type(self.json.unexpected(), &what),
        }
    }

    fn whole(self, least: i128, most: i128) -> Read<i128> {
        let number = self.json.whole().ok_or_else(|| self.expected("a whole number in plain digits"))?;
        if (least..=most).contains(&number) {
            return Ok(number);
        }
        let fault = match limits::of_field(self.key) {
            _ if number < 0 && least == 0 => "cannot be negative here".to_owned(),
            _ if number < 0 => "is far too small".to_owned(),
            Some(limit) => format!("is too large; the limit is {}", grouped(limit.into())),
            None => "is far too large".to_owned(),
        };
        Err(InputError::new("", format!("{} {fault}", shorten(&self.json.text().unwrap_or_default()))))
    }

    fn text(self) -> Read<String> {
        self.json.text().ok_or_else(|| self.expected("text"))
    }

    pub fn entries(self) -> Read<&'a [(String, Json)]> {
        match self.json {
            Json::Object(entries) => Ok(entries),
            _ => Err(self.expected("an object in {curly brackets}")),
        }
    }

    pub fn check_count(self, count: usize) -> Read<()> {
        limits::of_field(self.key).map_or(Ok(()), |limit| check_count("", count, limit))
    }

    #[inline(never)]
    pub fn locate(self, error: InputError) -> InputError {
        error.within(&shorten(self.key))
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            visitor.$visit(self.whole(<$type>::MIN.into(), <$type>::MAX.into())? as $type)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = InputError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match *self.json {
            Json::Null => visitor.visit_unit(),
            Json::Bool(value) => visitor.visit_bool(value),
            Json::Negative(number) => visitor.visit_i64(number),
            Json::Whole(number) => visitor.visit_u64(number),
            Json::Decimal(number) => visitor.visit_f64(number),
            Json::Text(ref text) => visitor.visit_str(text),
            Json::List(_) => self.deserialize_seq(visitor),
            Json::Object(_) => self.deserialize_map(visitor),
            Json::Absent | Json::TooLong { .. } => Err(self.expected("")),
        }
    }

    whole_numbers! {
        deserialize_i8 visit_i8 i8,
        deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64,
        deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f64(self.json.decimal().ok_or_else(|| self.expected("a number such as 2.5"))?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_bool(self.json.flag().ok_or_else(|| self.expected("true or false"))?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.json {
            Json::Null | Json::Absent => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let mut items = Items::of(self)?;
        visitor.visit_seq(&mut items).map_err(|error| items.locate(error))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Read<V::Value> {
        let found = Items::of(self)?.all.len();
        if found != length {
            return Err(InputError::new("", format!("expected {length} entries, but found {found}")));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(Entries::of(self)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, names: Names, visitor: V) -> Read<V::Value> {
        let mut fields = Fields::of(self, names)?;
        visitor.visit_seq(&mut fields).map_err(|error| fields.locate(error))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: Names, visitor: V) -> Read<V::Value> {
        let variant = Variant::of(self, names)?;
        visitor.visit_enum(variant).map_err(|error| variant.contents.locate(error))
    }

    forward_to_deserialize_any! { char bytes byte_buf unit unit_struct identifier ignored_any }
}
