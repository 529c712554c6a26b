//! Ids count from 1 and are never reused: each is a place in a list from which nothing is taken out.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use serde::de::{Deserializer, Error, Unexpected};
use serde::{Deserialize, Serialize};

fn read_id<'de, D: Deserializer<'de>>(reader: D) -> Result<NonZeroU32, D::Error> {
    NonZeroU32::new(u32::deserialize(reader)?)
        .ok_or_else(|| Error::invalid_value(Unexpected::Unsigned(0), &"an id of 1 or more"))
}

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        pub struct $name(#[cfg_attr(feature = "typescript", tsify(type = "number"))] NonZeroU32);

        impl $name {
            pub fn from_index(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline(always)]
            pub fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                read_id(reader).map(Self)
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::from_index(0)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl<T> Index<$name> for Vec<T> {
            type Output = T;
            #[inline(always)]
            fn index(&self, id: $name) -> &T {
                &self[id.index()]
            }
        }

        impl<T> IndexMut<$name> for Vec<T> {
            #[inline(always)]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.index()]
            }
        }
    )*};
}

ids!(ArmyId, WingId, UnitId, ProfileId, KindId, NameId);

impl UnitId {
    /// Lowest first, each once.
    pub(crate) fn put_in_order(ids: &mut Vec<UnitId>) {
        crate::sort_by_number(ids, |id| id.0.get().into());
        ids.dedup();
    }
}
