//! Puts a game into a copy of a player's program, for any desktop.

use crate::engine::content::disk::Disk;
use crate::host::desktop::carrying;
use crate::host::desktop::disk::RealDisk;
use std::path::Path;

const WINDOWS: &[u8] = b"MZ";
/// How programs begin: on Linux, on Windows, and on macOS for one processor or for several.
const STARTS: [&[u8]; 4] = [b"\x7fELF", WINDOWS, b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// In a Windows program: where the place of its header is written, and where in that it says whether it wants a console.
const HEADER_PLACE: usize = 0x3c;
const SUBSYSTEM: usize = 92;
const WITHOUT_CONSOLE: [u8; 2] = [2, 0];

pub fn is_for_windows(player: &Path) -> bool {
    RealDisk.starts_with(player, WINDOWS)
}

pub fn is_one(file: &Path) -> bool {
    STARTS.iter().any(|start| RealDisk.starts_with(file, start))
}

fn subsystem(program: &mut [u8]) -> Option<&mut [u8; 2]> {
    let header = u32::from_le_bytes(*program.strip_prefix(WINDOWS).and(program.get(HEADER_PLACE..))?.first_chunk()?);
    let header = program.get_mut(header as usize..).filter(|header| header.starts_with(b"PE\0\0"))?;
    header.get_mut(SUBSYSTEM..)?.first_chunk_mut()
}

pub fn fill(mut player: Vec<u8>, game: &[u8]) -> Result<Vec<u8>, String> {
    if !STARTS.iter().any(|start| player.starts_with(start)) {
        return Err(
            "this is not a program for Linux, Windows or macOS; name a build of Rockery or of its player".into()
        );
    }
    if let Some(subsystem) = subsystem(&mut player) {
        *subsystem = WITHOUT_CONSOLE;
    }
    Ok(carrying::with_game(player, game))
}
