//! The command line, for preparing a war away from the table. It reads files and words results, and holds no rules.

mod columns;
mod commands;
mod failure;
mod options;
mod output;
mod packs;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use commands::{balance, battle, detach, forecast, roster, table};
use failure::{Done, Failure};
use output::Output;
pub use packs::Packs;

/// What a pipe takes in one write.
const PIPE_BYTES: usize = 64 * 1024;

const EXAMPLES: &str = "\
Try these, which use the built-in roster and sample battles:
  centuria table halberdier --against swordsman
  centuria detach swordsman --surviving 68 --count 6
  centuria battle halberds-and-swords
  centuria forecast halberds-and-swords
  centuria roster";

/// Mass combat for tabletop games, by Mike Bourke's method "This Means WAR!"
#[derive(Parser)]
#[command(name = "centuria", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print JSON in place of a table
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Hits and damage per 100 soldiers, against every AC or one defender
    Table(table::Arguments),
    /// Hit points for soldiers who step out of a unit to fight the PCs
    Detach(detach::Arguments),
    /// Fight a battle, round by round
    Battle(battle::Arguments),
    /// Fight a battle many times, for each army's chance to win
    Forecast(forecast::Arguments),
    /// How many soldiers of one profile match 100 of another
    Balance(balance::Arguments),
    /// List the built-in profiles and battles, or print one to start your own from
    Roster(roster::Arguments),
}

/// Runs the command in the process's arguments.
pub fn run(packs: &Packs) -> ExitCode {
    let mut stdout = BufWriter::with_capacity(PIPE_BYTES, io::stdout().lock());
    match dispatch(packs, &mut stdout).and_then(|()| Ok(stdout.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            // If stderr is closed too, only the exit code is left to tell.
            let _ = writeln!(io::stderr(), "error: {}", output::harmless(&failure.to_string()));
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

fn dispatch(packs: &Packs, stdout: &mut dyn Write) -> Done {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() => return Err(error.into()),
        Err(help) => return Ok(help.print()?),
    };
    let out = &mut Output::new(stdout, arguments.json);
    match arguments.command {
        None => Ok(Arguments::command().print_help()?),
        Some(Command::Table(arguments)) => table::run(&arguments, packs, out),
        Some(Command::Detach(arguments)) => detach::run(&arguments, packs, out),
        Some(Command::Battle(arguments)) => battle::run(&arguments, packs, out),
        Some(Command::Forecast(arguments)) => forecast::run(&arguments, packs, out),
        Some(Command::Balance(arguments)) => balance::run(&arguments, packs, out),
        Some(Command::Roster(arguments)) => roster::run(&arguments, packs, out),
    }
}
