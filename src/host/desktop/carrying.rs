//! A game inside a program: it follows the program's own bytes, and then come its length and a mark.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

const MARK: [u8; 16] = *b"rockery-game-end";
const TRAILER_BYTES: usize = size_of::<u64>() + MARK.len();

/// The game's length, if these last bytes of a program say that it has one.
fn game_length(trailer: &[u8; TRAILER_BYTES]) -> Option<u64> {
    trailer.split_first_chunk().filter(|(_, mark)| *mark == MARK).map(|(length, _)| u64::from_le_bytes(*length))
}

/// The game that a program carries, if any.
pub fn game_in(program: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut file = File::open(program)?;
    let end = file.seek(SeekFrom::End(-(TRAILER_BYTES as i64)))?;
    let mut trailer = [0; TRAILER_BYTES];
    file.read_exact(&mut trailer)?;
    let Some(length) = game_length(&trailer) else { return Ok(None) };
    file.seek(SeekFrom::Start(end.saturating_sub(length)))?;
    let mut game = Vec::new();
    file.take(length).read_to_end(&mut game)?;
    Ok(Some(game))
}

/// The program with this game, in place of any that it had.
pub fn with_game(mut program: Vec<u8>, game: &[u8]) -> Vec<u8> {
    if let Some(old) = program.last_chunk().and_then(game_length) {
        program.truncate((program.len() - TRAILER_BYTES).saturating_sub(old as usize));
    }
    program.extend([game, &(game.len() as u64).to_le_bytes(), &MARK].concat());
    program
}
