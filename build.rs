//! Lists the bundled content and the templates, so that the binary carries them and runs from anywhere.
//! It also marks the binary with the engine that it has, so that a player built from other sources is noticed.

use std::error::Error;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn collect(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || name.ends_with('~') {
            continue;
        }
        if path.is_dir() { collect(&path, found)? } else { found.push(path) }
    }
    Ok(())
}

/// Writes a list of the names and bytes of the files in some folders of `root`.
fn write_list(file: &str, root: &Path, folders: &[&str]) -> Result<(), Box<dyn Error>> {
    let mut files = Vec::new();
    for folder in folders.iter().map(|folder| root.join(folder)) {
        println!("cargo::rerun-if-changed={}", folder.display());
        collect(&folder, &mut files)?;
    }
    files.sort();
    let mut list = String::from("&[\n");
    for path in files {
        let name = path.strip_prefix(root)?.to_string_lossy().replace('\\', "/");
        writeln!(list, "({name:?}, include_bytes!({path:?})),")?;
    }
    list.push(']');
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(file), list)?)
}

/// FNV-1a over the engine's source.
fn engine_mark(root: &Path) -> io::Result<String> {
    let (folder, mut files) = (root.join("src").join("engine"), Vec::new());
    println!("cargo::rerun-if-changed={}", folder.display());
    collect(&folder, &mut files)?;
    files.sort();
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for file in files {
        hash =
            fs::read(file)?.into_iter().fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }
    Ok(format!("rockery-engine-{hash:016x}"))
}

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    println!("cargo::rustc-env=ENGINE_MARK={}", engine_mark(&root)?);
    write_list("bundled.rs", &root, &["assets", "scenarios", "scripts", "themes"])?;
    write_list("templates.rs", &root.join("templates"), &["adventure", "blank", "gems", "platformer", "puzzle"])
}
