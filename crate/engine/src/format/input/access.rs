//! Hands the parts of a list, a struct, a map or a variant to serde, and adds their place to its errors.
//!
//! Fields and variants are matched here and handed over by position. Serde's code for matching them by name is then
//! never compiled, which saves much WASM, but `alias` and `flatten` cannot be used, and an absent `Option` is `None`
//! whatever its default.

use std::collections::BTreeMap;

use serde::Deserializer;
use serde::de::value::U64Deserializer;
use serde::de::{DeserializeSeed, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};

use super::error::{given_twice, unread};
use super::reader::{Names, Read, Reader};
use super::{InputError, Json};

/// Editors find a file's JSON Schema by this key.
const SCHEMA_KEY: &str = "$schema";
/// Names a variant, beside its fields.
const TAG: &str = "type";

/// Which name `word` spells, whatever its letter case and whatever parts its words: `hitDice`, `Hit Dice`, `hit_dice`.
fn spelling(word: &str, names: Names) -> Option<usize> {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let is_gap = |letter: char| letter.is_whitespace() || letter == '_' || letter == '-';
        text.chars().filter(move |&letter| !is_gap(letter)).map(|letter| letter.to_ascii_lowercase())
    }
    let exact = names.iter().position(|&name| name == word);
    exact.or_else(|| names.iter().position(|name| letters(name).eq(letters(word))))
}

pub(super) struct Items<'a> {
    pub all: &'a [Json],
    taken: usize,
}

impl<'a> Items<'a> {
    pub fn of(reader: Reader<'a>) -> Read<Items<'a>> {
        match reader.json {
            Json::List(all) => Ok(Items { all, taken: 0 }),
            _ => Err(reader.expected("a list in [square brackets]")),
        }
    }

    #[inline(never)]
    pub fn locate(&self, error: InputError) -> InputError {
        // With nothing taken, the fault is that it is a list at all.
        if self.taken == 0 { error } else { error.within(&format!("[{}]", self.taken - 1)) }
    }
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = InputError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some(json) = self.all.get(self.taken) else { return Ok(None) };
        self.taken += 1;
        seed.deserialize(Reader::new(json)).map(Some)
    }
}

/// The value of each of a struct's fields, in the struct's order.
pub(super) struct Fields<'a> {
    names: Names,
    values: Vec<Option<&'a Json>>,
    taken: usize,
    current: Reader<'a>,
}

impl<'a> Fields<'a> {
    pub fn of(reader: Reader<'a>, names: Names) -> Read<Fields<'a>> {
        let mut values = vec![None; names.len()];
        for (key, json) in reader.entries()? {
            let is_tag = key == TAG && matches!(json, Json::Text(word) if word == reader.key && !word.is_empty());
            if key == SCHEMA_KEY || is_tag {
                continue;
            }
            let index = spelling(key, names).ok_or_else(|| InputError::unknown_field(key, names))?;
            if values[index].replace(json).is_some() {
                return Err(given_twice(names[index]));
            }
        }
        Ok(Fields { names, values, taken: 0, current: reader })
    }

    #[inline(never)]
    fn advance(&mut self) -> Reader<'a> {
        // A field that is null is absent, and so takes its default.
        let json = self.values[self.taken].filter(|json| !matches!(json, Json::Null));
        self.current = Reader { json: json.unwrap_or(&Json::Absent), key: self.names[self.taken] };
        self.taken += 1;
        self.current
    }

    /// Only an `Option` can be read from a field that is absent. Any other type is left to its default.
    #[inline(never)]
    fn unless_absent(&self, error: InputError) -> Read<()> {
        if matches!(self.current.json, Json::Absent) { Ok(()) } else { Err(error) }
    }

    #[inline(never)]
    pub fn locate(&self, error: InputError) -> InputError {
        match self.unless_absent(error) {
            Ok(()) => InputError::new(self.current.key, "this field is required"),
            Err(error) => self.current.locate(error),
        }
    }
}

impl<'de> SeqAccess<'de> for Fields<'_> {
    type Error = InputError;

    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        match seed.deserialize(self.advance()) {
            Ok(value) => Ok(Some(value)),
            Err(error) => self.unless_absent(error).map(|()| None),
        }
    }
}

/// A map, whose keys the user chose or are among a set of words.
pub(super) struct Entries<'a>(&'a [(String, Json)]);

impl<'a> Entries<'a> {
    pub fn of(reader: Reader<'a>) -> Read<Entries<'a>> {
        let entries = reader.entries()?;
        // A short entry can become a large struct, so a map is counted before it is read.
        reader.check_count(entries.len())?;
        let mut seen = BTreeMap::new();
        for (key, _) in entries {
            if seen.insert(key.trim().to_lowercase(), key.clone()).is_some() {
                return Err(given_twice(key.trim()));
            }
        }
        Ok(Entries(entries))
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = InputError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.0.first().map(|(key, _)| seed.deserialize(Reader::new(&Json::Text(key.clone())))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        let (key, json) = self.0.split_off_first().expect("serde asks for a value only after its key");
        let entry = Reader { json, key: key.trim() };
        seed.deserialize(entry).map_err(|error| entry.locate(error))
    }
}

/// A word, an object whose `type` is the word, or an object whose one key is the word.
#[derive(Clone, Copy)]
pub(super) struct Variant<'a> {
    index: usize,
    /// Its key is the variant's name.
    pub contents: Reader<'a>,
}

impl<'a> Variant<'a> {
    pub fn of(reader: Reader<'a>, names: Names) -> Read<Variant<'a>> {
        static NO_FIELDS: Json = Json::Object(Vec::new());
        let (word, json) = match reader.json {
            Json::Object(entries) => match (entries.iter().find(|(key, _)| key == TAG), &entries[..]) {
                (Some((_, word)), _) => (word.text(), reader.json),
                (None, [(word, contents)]) => (Some(word.clone()), contents),
                (None, _) => (None, reader.json),
            },
            Json::Absent => return Err(unread()),
            word => (word.text(), &NO_FIELDS),
        };
        let word = word.ok_or_else(|| reader.expected(&format!("one of {}", names.join(", "))))?;
        let index = spelling(&word, names).ok_or_else(|| InputError::unknown_variant(&word, names))?;
        Ok(Variant { index, contents: Reader { json, key: names[index] } })
    }
}

impl<'de, 'a> EnumAccess<'de> for Variant<'a> {
    type Error = InputError;
    type Variant = Reader<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Reader<'a>)> {
        Ok((seed.deserialize(U64Deserializer::<InputError>::new(self.index as u64))?, self.contents))
    }
}

impl<'de> VariantAccess<'de> for Reader<'_> {
    type Error = InputError;

    #[inline(never)]
    fn unit_variant(self) -> Read<()> {
        match self.json {
            Json::Null => Ok(()),
            Json::Object(entries) if entries.is_empty() => Ok(()),
            _ => Err(self.expected("nothing more")),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Read<V::Value> {
        self.deserialize_struct("", fields, visitor)
    }
}
