//! The web player is a page with gaps, which `packaging/web` builds. This finds it, and fills them.

use crate::host::desktop::disk;
use crate::play::standalone::Bundle;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use quick_xml::escape::escape;
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "rockery-web-player.html";
/// A gap is its name between these.
const GAP: [&str; 2] = ["{{rockery:", "}}"];

/// Beside this program, in a package's place for it, or where a checkout's build puts it.
pub fn web_player() -> Result<PathBuf, String> {
    let program = std::env::current_exe().unwrap_or_default();
    let home = program.parent().unwrap_or(Path::new("."));
    let above = home.parent().unwrap_or(home);
    let target = home.join("deps").is_dir().then(|| above.to_path_buf());
    let places = [
        Some(home.into()),
        Some(above.join("share/rockery")),
        target.clone(),
        disk::checkout().map(|root| root.join("target")),
    ];
    let found = places.into_iter().flatten().map(|folder| folder.join(FILE_NAME)).find(|file| file.is_file());
    found.ok_or_else(|| {
        let source = disk::checkout().map_or("a checkout of Rockery's source".into(), |root| format!("`{}`", root.display()));
        let is_usual = target.is_some() && target == disk::checkout().map(|root| root.join("target"));
        let folder = if is_usual { String::new() } else { format!(" '{}'", home.display().to_string().replace('\'', "'\\''")) };
        format!("the web player has not been built. In {source}, run:\n\n    packaging/web{folder}\n\nThat takes some minutes, once")
    })
}

/// The text of a project goes in escaped, and is not searched for gaps itself.
pub fn fill(player: &[u8], bundle: &Bundle, game: &[u8]) -> Result<Vec<u8>, String> {
    let no_player = || format!("this is not Rockery's web player, which is called `{FILE_NAME}`");
    let manifest = &bundle.pack.manifest;
    let template = str::from_utf8(player).ok().filter(|text| text.contains(&GAP.join("game"))).ok_or_else(no_player)?;
    let mut pieces = template.split(GAP[0]);
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (gap, rest) = piece.split_once(GAP[1]).ok_or_else(no_player)?;
        match gap {
            "title" => page += &escape(&manifest.title),
            "author" => page += &escape(&manifest.author),
            "description" => page += &escape(&manifest.description),
            "icon" => BASE64_STANDARD.encode_string(&bundle.icon, &mut page),
            "game" => BASE64_STANDARD.encode_string(game, &mut page),
            _ => return Err("this web player is of a newer Rockery; update this one".into()),
        }
        page += rest;
    }
    Ok(page.into_bytes())
}
