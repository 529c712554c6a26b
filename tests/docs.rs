//! Runs the examples in the manual. `CENTURIA_BLESS=1 cargo test` writes today's output into them.

mod support;

use std::{env, fs};

use support::Desk;

/// The page with the real output under each command of its `console` blocks. A block that opens with `json NAME` is a
/// file for the commands that follow it.
fn with_real_output(page: &str) -> String {
    let desk = Desk::new();
    let pieces = page.split("```").enumerate().map(|(index, piece)| {
        let block = piece.split_once('\n').filter(|_| index % 2 == 1);
        if let Some((name, contents)) = block.and_then(|(info, body)| Some((info.strip_prefix("json ")?, body))) {
            desk.write(name, contents);
        }
        let Some(("console", body)) = block else { return piece.to_owned() };
        let commands = body.lines().filter_map(|line| line.strip_prefix("$ centuria "));
        commands.fold("console\n".to_owned(), |text, arguments| {
            let output = desk.command(arguments).output().unwrap();
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            format!("{text}$ centuria {arguments}\n{printed}")
        })
    });
    pieces.collect::<Vec<_>>().join("```")
}

fn check(file: &str) {
    let page = fs::read_to_string(file).unwrap().replace("\r\n", "\n");
    assert!(page.contains("$ centuria "), "{file} has no examples");
    let real = with_real_output(&page);
    if env::var_os("CENTURIA_BLESS").is_some() {
        return fs::write(file, real).unwrap();
    }
    let difference = page.lines().zip(real.lines()).find(|(shown, printed)| shown != printed);
    assert!(page == real, "{file} is out of date at {difference:?}; run `CENTURIA_BLESS=1 cargo test --test docs`");
}

#[test]
fn the_command_line_page_is_true() {
    check("docs/command-line.md");
}

#[test]
fn the_formats_page_is_true() {
    check("docs/formats.md");
}
