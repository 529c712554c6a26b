//! All that is printed passes through here, so that no name from a file can act on the terminal.

use std::io::{self, Write};

use centuria_engine::format::input::grouped;
use serde::Serialize;

use crate::columns::Columns;
use crate::failure::Done;

pub struct Output<'a> {
    stream: &'a mut dyn Write,
    pub wants_json: bool,
}

impl<'a> Output<'a> {
    pub fn new(stream: &'a mut dyn Write, wants_json: bool) -> Output<'a> {
        Output { stream, wants_json }
    }

    pub fn line(&mut self, text: impl AsRef<str>) -> Done {
        Ok(writeln!(self.stream, "{}", harmless(text.as_ref()))?)
    }

    /// Text of the program's own, which may have many lines.
    pub fn lines(&mut self, text: &str) -> Done {
        text.lines().try_for_each(|line| self.line(line))
    }

    pub fn json(&mut self, value: &impl Serialize) -> Done {
        let text = serde_json::to_string_pretty(value).map_err(io::Error::from)?;
        // JSON escapes only the controls below U+0020. The others can occur only in strings, where `\u` is allowed.
        for line in text.lines() {
            writeln!(self.stream, "{}", replace_controls(line, |control| format!("\\u{:04x}", u32::from(control))))?;
        }
        Ok(())
    }

    /// A JSON list of objects that hold only whole numbers, one to a line. It is several times as fast as `json`.
    pub fn json_numbers<const N: usize>(&mut self, keys: [&str; N], rows: &[[i32; N]]) -> Done {
        let (mut line, mut digits) = (Vec::new(), itoa::Buffer::new());
        let mut labels = keys.map(|key| format!(",\"{key}\":"));
        labels[0].replace_range(..1, "\n{");
        self.stream.write_all(b"[")?;
        for (index, row) in rows.iter().enumerate() {
            line.clear();
            for (label, &number) in labels.iter().zip(row) {
                line.extend_from_slice(label.as_bytes());
                line.extend_from_slice(digits.format(number).as_bytes());
            }
            line.extend_from_slice(if index + 1 < rows.len() { b"}," } else { b"}" });
            self.stream.write_all(&line)?;
        }
        Ok(self.stream.write_all(b"\n]\n")?)
    }

    /// The first `text_columns` are set to the left, and the rest to the right.
    pub fn table(
        &mut self,
        text_columns: usize,
        heading: &[&str],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Done {
        let mut columns = Columns::new(text_columns, heading);
        rows.into_iter().flatten().for_each(|cell| columns.push(&cell));
        self.columns(&columns)
    }

    pub fn columns(&mut self, columns: &Columns) -> Done {
        Ok(columns.write(self.stream)?)
    }
}

/// Text without the characters that move a terminal's cursor, recolour it or reverse its writing.
pub fn harmless(text: &str) -> String {
    replace_controls(text, |control| if control.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER }.into())
}

fn replace_controls(text: &str, replacement: fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe += &replacement(letter);
        } else {
            safe.push(letter);
        }
    }
    safe
}

pub fn number(count: u32) -> String {
    grouped(count.into())
}

/// `1 round`, `2 rounds`.
pub fn counted(count: u32, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}
