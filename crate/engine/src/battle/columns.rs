//! Long lists are stored a field at a time, which deflates to a tenth of the size of keyed rows.

use postcard::ser_flavors::Flavor;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

/// A longer list would not load, so none may grow past it.
pub(crate) const MOST_ROWS: u32 = 200_000;

/// The number of rows, and the cells of each field by name. A column of defaults is left out, so a field that is
/// added later needs no migration. An enum is stored by its position, so a new variant goes last.
pub(crate) type Table = (u32, Vec<(String, Cells)>);

#[derive(Deserialize)]
pub(crate) struct Cells(pub Vec<u8>);

/// In one piece, where a `Vec<u8>` goes byte by byte. Postcard stores both alike.
impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

/// A cell is a byte or two, for which postcard's own vector calls `memcpy`.
impl Flavor for Cells {
    type Output = Vec<u8>;

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.0)
    }
}

#[inline(never)]
pub(crate) fn write_column<Row, Cell: Serialize>(rows: &[Row], name: &str, cell: fn(&Row) -> &Cell, table: &mut Table) {
    let mut column = postcard::Serializer { output: Cells(Vec::with_capacity(3 * rows.len())) };
    for row in rows {
        cell(row).serialize(&mut column).expect("a cell is plain numbers");
    }
    table.1.push((name.into(), column.output));
}

#[inline(never)]
pub(crate) fn read_column<Row, Cell: DeserializeOwned>(
    rows: &mut [Row],
    mut bytes: &[u8],
    cell: fn(&mut Row) -> &mut Cell,
) -> Option<()> {
    for row in rows {
        (*cell(row), bytes) = postcard::take_from_bytes(bytes).ok()?;
    }
    bytes.is_empty().then_some(())
}

pub(crate) fn blank_rows<Row: Clone + Default>(table: &Table) -> Option<Vec<Row>> {
    (table.0 <= MOST_ROWS).then(|| vec![Row::default(); table.0 as usize])
}

/// Declares a struct whose lists go to and from a `Table`.
macro_rules! stored_in_columns {
    ($(#[$meta:meta])* pub(crate) struct $row:ident { $($(#[$doc:meta])* pub $field:ident: $cell:ty,)* }) => {
        $(#[$meta])*
        pub(crate) struct $row { $($(#[$doc])* pub $field: $cell,)* }

        impl $row {
            pub fn to_table(rows: &[$row]) -> columns::Table {
                // One pass finds the columns in use, where a pass for each would fetch every row again.
                let usual = $row::default();
                $(let mut $field = false;)*
                for row in rows {
                    $($field |= row.$field != usual.$field;)*
                }
                let mut table = (rows.len() as u32, Vec::new());
                $(if $field {
                    columns::write_column(rows, stringify!($field), |row| &row.$field, &mut table);
                })*
                table
            }

            pub fn from_table(table: &columns::Table) -> Option<Vec<$row>> {
                let mut rows: Vec<$row> = columns::blank_rows(table)?;
                for (name, columns::Cells(bytes)) in &table.1 {
                    match name.as_str() {
                        $(stringify!($field) => columns::read_column(&mut rows, bytes, |row| &mut row.$field)?,)*
                        _ => return None,
                    }
                }
                Some(rows)
            }
        }
    };
}

pub(crate) use stored_in_columns;
