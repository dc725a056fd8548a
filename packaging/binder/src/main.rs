//! Makes the web player's file from Rockery's wasm. `packaging/web` runs it in the checkout: `rockery-binder WASM OUT`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const ENGINE_MARK: &[u8] = b"rockery-engine-";
const ICON_FONT: &str = "MaterialSymbolsRounded_Filled-Regular.ttf";
const ICON_NAMES: &str = "MaterialSymbolsRounded-Regular.codepoints";

/// The glue, without its comments and indents, and the wasm that goes with it.
fn bind(wasm: &str) -> Outcome<(String, Vec<u8>)> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).no_modules(true)?.omit_default_module_path(true).remove_name_section(true);
    let mut output = bindgen.remove_producers_section(true).generate_output()?;
    let code = output.js().lines().map(str::trim).filter(|line| !line.starts_with("/**") && !line.starts_with('*'));
    Ok((code.collect::<Vec<_>>().join("\n"), output.wasm_mut().emit_wasm()))
}

fn source_below(folder: &Path) -> Outcome<String> {
    let read = |path: PathBuf| if path.is_dir() { source_below(&path) } else { Ok(fs::read_to_string(path)?) };
    fs::read_dir(folder)?.map(|entry| read(entry?.path())).collect()
}

/// Where the crate with the icons lies.
fn icon_folder() -> Outcome<PathBuf> {
    let arguments = ["metadata", "--locked", "--format-version=1", "--filter-platform=wasm32-unknown-unknown"];
    let metadata: serde_json::Value =
        serde_json::from_slice(&Command::new(env!("CARGO")).args(arguments).output()?.stdout)?;
    let icons = metadata["packages"].as_array().into_iter().flatten().find(|own| own["name"] == "egui_material_icons");
    let manifest =
        icons.and_then(|icons| icons["manifest_path"].as_str()).ok_or("cargo does not list the icons' crate")?;
    Ok(Path::new(manifest).with_file_name(""))
}

fn subset(font: &[u8], letters: &BTreeSet<char>) -> Outcome<Vec<u8>> {
    Ok(font_subset::Font::opentype(font)?.subset(letters)?.to_opentype())
}

/// The icon font, with only those that the player's source names.
fn icons() -> Outcome<Vec<u8>> {
    let source = source_below(Path::new("src/ui/common"))? + &source_below(Path::new("src/ui/player"))?;
    let words = source.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let named: BTreeSet<String> = words.filter_map(|word| word.strip_prefix("ICON_")).map(str::to_lowercase).collect();
    let folder = icon_folder()?;
    let list = fs::read_to_string(folder.join(ICON_NAMES))?;
    let numbers = list.lines().filter_map(|line| line.split_once(' ')).filter(|(name, _)| named.contains(*name));
    let letters = numbers.filter_map(|(_, number)| char::from_u32(u32::from_str_radix(number, 16).ok()?)).collect();
    subset(&fs::read(folder.join(ICON_FONT))?, &letters)
}

/// What `build.rs` has marked the wasm with, so that `rockery export` can compare it with its own.
fn engine_mark(wasm: &[u8]) -> Outcome<&str> {
    let mark = wasm.windows(ENGINE_MARK.len() + 16).find(|window| window.starts_with(ENGINE_MARK));
    Ok(str::from_utf8(mark.ok_or("this wasm has no engine mark")?)?)
}

fn main() -> Outcome<()> {
    let [_, wasm, out] = <[String; 3]>::try_from(env::args().collect::<Vec<_>>()).map_err(|_| "usage: WASM OUT")?;
    let (glue, wasm) = bind(&wasm)?;
    let mut zipped = Vec::new();
    let effort = zopfli::Options { iteration_count: 2.try_into()?, ..Default::default() };
    zopfli::compress(effort, zopfli::Format::Gzip, wasm.as_slice(), &mut zipped)?;
    let page = fs::read_to_string("src/web/page.html")?
        .replace("{{script}}", &format!("\n{glue}\n{}", fs::read_to_string("src/web/page.js")?))
        .replace("{{engine}}", engine_mark(&wasm)?)
        .replace("{{icons}}", &BASE64_STANDARD.encode(icons()?))
        .replace(
            "{{code}}",
            &BASE64_STANDARD.encode(subset(epaint_default_fonts::HACK_REGULAR, &(' '..='~').collect())?),
        )
        .replace("{{player}}", &BASE64_STANDARD.encode(zipped));
    fs::write(&out, &page)?;
    println!("wrote {out} ({:.2} MB)", page.len() as f64 / 1e6);
    Ok(())
}
