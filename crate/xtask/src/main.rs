//! Generates the JavaScript glue and TypeScript types for the compiled bindings. `npm run wasm` calls it.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [compiled, out_dir] = arguments.as_slice() else {
        return Err("usage: centuria-xtask COMPILED.wasm OUT_DIR".into());
    };
    Bindgen::new()
        .input_path(compiled)
        .out_name("centuria")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate(out_dir)?;
    Ok(())
}
