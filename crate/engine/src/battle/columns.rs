//! Long lists are stored a field at a time, which deflates to a tenth of the size of keyed rows.

use serde::{Serialize, Serializer};

/// One field of every row.
pub(crate) struct Column<'a, Row, Cell>(pub &'a [Row], pub fn(&Row) -> &Cell);

impl<Row, Cell: Serialize> Serialize for Column<'_, Row, Cell> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(self.1))
    }
}

/// Declares a struct, and a module `columns` for `#[serde(with)]` on a `Vec` of them.
/// A column of defaults is left out, so a field added later needs no migration.
macro_rules! stored_in_columns {
    ($(#[$meta:meta])* pub(crate) struct $row:ident { $($(#[$doc:meta])* pub $field:ident: $cell:ty,)* }) => {
        $(#[$meta])*
        pub(crate) struct $row { $($(#[$doc])* pub $field: $cell,)* }

        pub(crate) mod columns {
            use serde::ser::SerializeMap;
            use serde::{Deserialize, Deserializer, Serializer, de::Error};

            use super::*;
            use $crate::battle::columns::Column;

            const MOST_ROWS: usize = 500_000;

            pub fn serialize<S: Serializer>(rows: &[$row], serializer: S) -> std::result::Result<S::Ok, S::Error> {
                let mut map = serializer.serialize_map(None)?;
                map.serialize_entry("rows", &rows.len())?;
                $(if !rows.iter().all(|row| $crate::is_default(&row.$field)) {
                    map.serialize_entry(stringify!($field), &Column(rows, |row| &row.$field))?;
                })*
                map.end()
            }

            pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Vec<$row>, D::Error> {
                #[derive(Default, Deserialize)]
                #[serde(default, deny_unknown_fields)]
                struct Columns { rows: u32, $($field: Vec<$cell>,)* }

                let stored = Columns::deserialize(deserializer)?;
                let count = stored.rows as usize;
                if count > MOST_ROWS || [$(stored.$field.len()),*].iter().any(|&n| n != 0 && n != count) {
                    return Err(Error::custom("columns of unequal length"));
                }
                let mut rows = vec![$row::default(); count];
                $(for (row, cell) in rows.iter_mut().zip(stored.$field) { row.$field = cell; })*
                Ok(rows)
            }
        }
    };
}

pub(crate) use stored_in_columns;
