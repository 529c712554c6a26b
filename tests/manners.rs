//! Bad input, odd names and closed pipes.

mod support;

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};
use support::Desk;

fn guard(name: &str) -> Value {
    json!({"name": name, "ac": 15, "hp": 9, "melee": [{"bonus": 3, "damage": "1d6"}]})
}

fn battle(name: &str, profile: &str, soldiers: u64) -> String {
    let army = |name: &str| json!({"name": name, "troops": [{"profile": profile, "soldiers": soldiers}]});
    json!({"name": name, "distance": 0, "profiles": {"guard": guard(name)}, "armies": [army(name), army("Blue")]})
        .to_string()
}

#[test]
fn with_no_arguments_it_shows_examples_that_work() {
    let desk = Desk::new();
    let help = desk.text("");
    let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  centuria ")).collect();
    assert!(help.contains("Usage:") && examples.len() >= 3, "{help}");
    for example in examples {
        assert!(desk.text(example).lines().count() > 3);
    }
}

#[test]
fn bad_input_is_one_line_that_names_the_cause() {
    let desk = Desk::new();
    desk.write("broken.json", "{\n\"ac\": 13,\n}")
        .write("dice.json", guard("Guard").to_string().replace("1d6", "1d6 and a bit"))
        .write("latin1.json", b"{\"name\": \"\xc9p\xe9e\"}")
        .write("huge.json", vec![b' '; 17 << 20])
        .write("horde.json", battle("Red", "guard", 600_000))
        .write("endless.json", battle("Red", "guard", 1_000_000_000_000))
        .write("stranger.json", battle("Red", "gaurd", 10));
    for (arguments, cause) in [
        ("forcast", "a similar subcommand exists: 'forecast'"),
        ("table", "<PROFILE>"),
        ("table nobody", "nobody: no such file or roster profile"),
        ("table broken.json", "broken.json: the JSON is broken at line 3"),
        ("table dice.json", "dice.json: melee[0].damage: \"1d6 and a bit\""),
        ("table latin1.json", "save the file as UTF-8"),
        ("table huge.json", "the limit is 16 MB"),
        ("table levy --rules 4e", "\"4e\" is not one of: 3.5, pf1, 5e, pf2e"),
        ("table levy --ac 2000000000", "--ac: 2000000000 is too large"),
        ("table levy --ac 10 --against ogre", "cannot be used with"),
        ("table levy --csv --json", "not both"),
        ("detach levy", "--surviving"),
        ("detach levy --surviving 120", "cannot be 120"),
        ("detach levy --surviving NaN", "expected a number"),
        ("detach levy --surviving 50 --count 0", "--count: 0 is too small"),
        ("detach levy --surviving 50 --rolls 3,10", "two d20s"),
        ("detach levy --surviving 50 --rolls 3,21,1", "the first d20 cannot be 21"),
        ("detach levy --surviving 50 --rolls 3,1,1 --rolls 4,1,1 --count 1", "fewer than the 2 sets"),
        ("battle horde.json", "the limit of 1,000,000 soldiers"),
        ("battle endless.json", "1,000,000"),
        ("battle stranger.json", "gaurd"),
        ("battle waterloo", "no such file or sample battle"),
        ("forecast the-ford --runs 0", "--runs: 0 is too small"),
        ("roster nobody", "no such roster profile or sample battle"),
    ] {
        let message = desk.refusal(arguments);
        assert!(message.contains(cause), "`{arguments}` said: {message}");
    }
}

#[test]
fn names_cannot_act_on_the_terminal() {
    let name = "É\u{1b}[2J\u{9b}31m\u{7}\r\u{202e}!";
    let desk = Desk::new();
    desk.write("guard.json", guard(name).to_string()).write("war.json", battle(name, "guard", 50));
    desk.write("lost.json", battle(name, name, 50));
    for text in [
        desk.text("table guard.json --against guard.json"),
        desk.text("detach guard.json --surviving 50"),
        desk.text("balance guard.json levy"),
        desk.text("battle war.json"),
        desk.text("battle war.json --json"),
        desk.text("forecast war.json --runs 5"),
        desk.refusal("battle lost.json"),
    ] {
        assert!(text.contains('É') && !text.contains(['\u{1b}', '\u{9b}', '\u{7}', '\r', '\u{202e}']), "{text:?}");
    }
    assert_eq!(desk.json("battle war.json")["armies"][0]["name"], name);
}

#[test]
fn a_profile_from_notepad_can_come_through_a_pipe() {
    let desk = Desk::new();
    let saved = format!("\u{feff}{}", desk.text("roster archer").replace('\n', "\r\n"));
    let mut child = desk.command("table - --csv").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(&saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, desk.text("table archer --csv").as_bytes());
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let mut command = desk.command("detach levy --surviving 50 --count 50000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
