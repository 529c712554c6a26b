use std::process::ExitCode;

fn main() -> ExitCode {
    centuria_cli::run(&include!(concat!(env!("OUT_DIR"), "/packs.rs")))
}
