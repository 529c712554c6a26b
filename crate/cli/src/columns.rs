//! A table whose columns are as wide as their cells.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::output::harmless;

const GAP: usize = 2;

/// All the cells share one string, since `detach` can have millions.
pub struct Columns {
    text_columns: usize,
    widths: Vec<u32>,
    text: String,
    cells: Vec<Cell>,
    next_column: usize,
}

struct Cell {
    bytes: u32,
    width: u32,
}

impl Columns {
    /// The first `text_columns` are set to the left, and the rest to the right.
    pub fn new(text_columns: usize, heading: &[&str]) -> Columns {
        let widths = vec![0; heading.len()];
        let mut columns = Columns { text_columns, widths, text: String::new(), cells: Vec::new(), next_column: 0 };
        heading.iter().for_each(|title| columns.push(title));
        columns
    }

    /// Cells fill each row from left to right.
    pub fn push(&mut self, cell: &str) {
        let cell = harmless(cell);
        self.add(&cell, cell.width());
    }

    pub fn push_number(&mut self, number: i64) {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number);
        self.add(digits, digits.len());
    }

    fn add(&mut self, text: &str, width: usize) {
        let cell = Cell { bytes: text.len() as u32, width: width as u32 };
        self.widths[self.next_column] = self.widths[self.next_column].max(cell.width);
        self.next_column = if self.next_column + 1 == self.widths.len() { 0 } else { self.next_column + 1 };
        self.text += text;
        self.cells.push(cell);
    }

    pub fn write(&self, stream: &mut dyn Write) -> io::Result<()> {
        let (mut rest, mut line) = (self.text.as_bytes(), Vec::new());
        let longest = self.widths.iter().map(|&width| width as usize + GAP).sum::<usize>();
        for row in self.cells.chunks(self.widths.len()) {
            line.clear();
            line.resize(longest + row.iter().map(|cell| cell.bytes as usize).sum::<usize>(), b' ');
            let mut at = 0;
            for (column, (cell, width)) in row.iter().zip(&self.widths).enumerate() {
                let (text, spare) = (cell.bytes as usize, (width - cell.width) as usize);
                let start = if column < self.text_columns { at } else { at + spare };
                line[start..start + text].copy_from_slice(&rest[..text]);
                (rest, at) = (&rest[text..], at + text + spare + GAP);
            }
            line.truncate(line.trim_ascii_end().len());
            line.push(b'\n');
            stream.write_all(&line)?;
        }
        Ok(())
    }
}
