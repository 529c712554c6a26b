//! Offers parsed JSON to a type in the form that the type asks for, and adds the path to its errors.

use std::collections::BTreeSet;
use std::iter::Enumerate;
use std::slice::Iter;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::error::given_twice;
use super::{InputError, Json, check_count, grouped, shorten};
use crate::format::limits;

type Names = &'static [&'static str];
type Read<T> = Result<T, InputError>;

/// Editors find a file's JSON Schema by this key.
const SCHEMA_KEY: &str = "$schema";
/// Names a variant, beside its fields.
const TAG: &str = "type";

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    json: &'a Json,
    /// The key that this is the value of, if any.
    key: &'a str,
}

impl<'a> Reader<'a> {
    pub fn new(json: &'a Json) -> Reader<'a> {
        Reader { json, key: "" }
    }

    fn expected(self, what: &str) -> InputError {
        InputError::invalid_type(self.json.unexpected(), &what)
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

    fn items(self) -> Read<Items<'a>> {
        match self.json {
            Json::List(items) => Ok(Items(items.iter().enumerate())),
            _ => Err(self.expected("a list in [square brackets]")),
        }
    }

    /// The entries of a struct with these `fields`, or else of a map.
    fn entries(self, fields: Option<Names>) -> Read<Entries<'a>> {
        let Json::Object(entries) = self.json else { return Err(self.expected("an object in {curly brackets}")) };
        // A short entry can become a large struct, so a map is counted before it is read.
        if let (None, Some(limit)) = (fields, limits::of_field(self.key)) {
            check_count("", entries.len(), limit)?;
        }
        let mut seen = BTreeSet::new();
        let mut kept = Vec::new();
        for (key, json) in entries {
            let key = match fields {
                None => key.trim(),
                Some(_) if key == SCHEMA_KEY => continue,
                Some(_)
                    if key == TAG && matches!(json, Json::Text(word) if word == self.key) && !self.key.is_empty() =>
                {
                    continue;
                }
                Some(fields) => spelling(key, fields).ok_or_else(|| InputError::unknown_field(key, fields))?,
            };
            if !seen.insert(key.to_lowercase()) {
                return Err(given_twice(key));
            }
            // A field that is null is absent, and so takes its default.
            if fields.is_none() || !matches!(json, Json::Null) {
                kept.push(Reader { json, key });
            }
        }
        kept.reverse();
        Ok(Entries { last_first: kept })
    }

    /// A word, an object whose `type` is the word, or an object whose one key is the word.
    fn variant(self, variants: Names) -> Read<Reader<'a>> {
        static NO_FIELDS: Json = Json::Object(Vec::new());
        let (word, json) = match self.json {
            Json::Object(entries) if entries.iter().any(|(key, _)| key == TAG) => {
                (entries.iter().find(|(key, _)| key == TAG).and_then(|(_, word)| word.text()), self.json)
            }
            Json::Object(entries) if entries.len() == 1 => (Some(entries[0].0.clone()), &entries[0].1),
            word => (word.text(), &NO_FIELDS),
        };
        let word = word.ok_or_else(|| self.expected(&format!("one of {}", variants.join(", "))))?;
        let key = spelling(&word, variants).ok_or_else(|| InputError::unknown_variant(&word, variants))?;
        Ok(Reader { json, key })
    }

    #[inline(never)]
    fn locate(self, error: InputError) -> InputError {
        error.within(&shorten(self.key))
    }
}

/// The name that `word` spells, whatever its letter case and whatever parts its words: `hitDice`, `Hit Dice`, `hit_dice`.
fn spelling(word: &str, names: Names) -> Option<&'static str> {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let is_gap = |letter: char| letter.is_whitespace() || letter == '_' || letter == '-';
        text.chars().filter(move |&letter| !is_gap(letter)).map(|letter| letter.to_ascii_lowercase())
    }
    let find = |same: &dyn Fn(&str) -> bool| names.iter().copied().find(|name| same(name));
    find(&|name| name == word).or_else(|| find(&|name| letters(name).eq(letters(word))))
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
            Json::Whole(number) if number < 0 => visitor.visit_i64(number as i64),
            Json::Whole(number) => visitor.visit_u64(number as u64),
            Json::Decimal(number) => visitor.visit_f64(number),
            Json::Text(ref text) => visitor.visit_str(text),
            Json::List(_) => self.deserialize_seq(visitor),
            Json::Object(_) => self.deserialize_map(visitor),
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
            Json::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_seq(self.items()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Read<V::Value> {
        let items = self.items()?;
        if items.0.len() != length {
            return Err(InputError::new("", format!("expected {length} entries, but found {}", items.0.len())));
        }
        visitor.visit_seq(items)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(self.entries(None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: Names, visitor: V) -> Read<V::Value> {
        visitor.visit_map(self.entries(Some(fields))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, variants: Names, visitor: V) -> Read<V::Value> {
        visitor.visit_enum(self.variant(variants)?)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_str(&self.text()?)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! { char bytes byte_buf unit unit_struct }
}

struct Items<'a>(Enumerate<Iter<'a, Json>>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = InputError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some((index, json)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Reader::new(json)).map(Some).map_err(|error| at_index(error, index))
    }
}

fn at_index(error: InputError, index: usize) -> InputError {
    error.within(&format!("[{index}]"))
}

struct Entries<'a> {
    last_first: Vec<Reader<'a>>,
}

impl<'a> Entries<'a> {
    #[inline(never)]
    fn next_entry(&mut self) -> Reader<'a> {
        self.last_first.pop().expect("serde asks for a value only after its key")
    }
}

/// The key of an entry: a field's name, a name that the user chose, or one of a set of words.
struct Key<'a>(&'a str);

impl<'de> Deserializer<'de> for Key<'_> {
    type Error = InputError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_str(self.0)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, name: &'static str, words: Names, visitor: V) -> Read<V::Value> {
        Reader::new(&Json::Text(self.0.to_owned())).deserialize_enum(name, words, visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = InputError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.last_first.last().map(|entry| seed.deserialize(Key(entry.key))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        let entry = Entries::next_entry(self);
        seed.deserialize(entry).map_err(|error| entry.locate(error))
    }
}

/// As a variant, a reader's key is the variant's name and its JSON is the variant's contents.
impl<'de> EnumAccess<'de> for Reader<'_> {
    type Error = InputError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Self)> {
        Ok((seed.deserialize(StrDeserializer::<InputError>::new(self.key))?, self))
    }
}

impl<'de> VariantAccess<'de> for Reader<'_> {
    type Error = InputError;

    fn unit_variant(self) -> Read<()> {
        match self.json {
            Json::Null => Ok(()),
            Json::Object(entries) if entries.is_empty() => Ok(()),
            _ => Err(self.locate(self.expected("nothing more"))),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self).map_err(|error| self.locate(error))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_tuple(length, visitor).map_err(|error| self.locate(error))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Read<V::Value> {
        self.deserialize_struct("", fields, visitor).map_err(|error| self.locate(error))
    }
}
