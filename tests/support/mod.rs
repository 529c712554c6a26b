//! Runs the real program in a folder of its own.
#![allow(dead_code, reason = "each test file uses a part of this")]

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Desk {
        fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    /// `arguments` are parted by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_centuria"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn text(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && errors.is_empty(), "`{arguments}` failed: {errors}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// The one line with which the program refuses, having printed nothing else.
    pub fn refusal(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "`{arguments}` gave {}: {message}", output.status);
        assert!(output.stdout.is_empty() && message.lines().count() == 1, "`{arguments}` said: {message}");
        message
    }
}

pub fn figure(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}
