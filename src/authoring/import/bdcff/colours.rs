//! The key `Colors`. A cave's colours tint the pictures, so the machines' own are rendered light enough to play by.

use crate::engine::content::picture::parse_colour;

/// In the order of the key's longest form, after the border's.
pub const SETTINGS: [&str; 6] =
    ["background_colour", "dirt_colour", "steel_colour", "wall_colour", "amoeba_colour", "slime_colour"];

const C64: [(&str, u32); 16] = [
    ("Black", 0x5c5c68),
    ("White", 0xffffff),
    ("Red", 0xd06454),
    ("Cyan", 0x84dcdc),
    ("Purple", 0xbc6cd0),
    ("Green", 0x70c45c),
    ("Blue", 0x7470e0),
    ("Yellow", 0xf0ec84),
    ("Orange", 0xd88c48),
    ("Brown", 0xa07c38),
    ("LightRed", 0xf09888),
    ("Gray1", 0x8c8c94),
    ("Gray2", 0xb0b0b8),
    ("LightGreen", 0xb4f4a0),
    ("LightBlue", 0xa4a4f8),
    ("Gray3", 0xd8d8dc),
];

/// The sixteen hues of the Atari's palette, at their lightest.
const ATARI: [u32; 16] = [
    0xffffff, 0xffdc60, 0xffb068, 0xff9878, 0xff88a0, 0xf888e0, 0xd090ff, 0xa898ff, 0x88a8ff, 0x78c8ff, 0x70e8e8,
    0x78f0b0, 0x88f078, 0xb8f060, 0xe8e858, 0xffc060,
];

fn dimmed(colour: u32, percent: u32) -> u32 {
    u32::from_be_bytes(colour.to_be_bytes().map(|part| (u32::from(part) * percent / 100) as u8))
}

fn of_palette(word: &str) -> u32 {
    if let Some((_, colour)) = C64.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
        return *colour;
    }
    // Other machines' colours end in a hue and a brightness.
    let entry = word.get(word.len().saturating_sub(2)..).and_then(|end| u8::from_str_radix(end, 16).ok()).unwrap_or(10);
    dimmed(ATARI[usize::from(entry >> 4)], 55 + 3 * u32::from(entry & 15))
}

fn colour(setting: &str, word: &str) -> String {
    let colour = match parse_colour(word).ok().filter(|_| word.len() == "#rrggbb".len()) {
        Some([red, green, blue, _]) => u32::from_be_bytes([0, red, green, blue]),
        None if setting != SETTINGS[0] => of_palette(word),
        None if word.eq_ignore_ascii_case("Black") || word.ends_with("00") => 0,
        None => dimmed(of_palette(word), 30),
    };
    format!("#{colour:06x}")
}

/// The colours by their settings.
pub fn read(words: &[&str]) -> Result<Vec<(&'static str, String)>, String> {
    let (settings, words) = match words {
        [_, _, _] => (&SETTINGS[1..], words),
        [_border, rest @ ..] if [4, 6].contains(&rest.len()) => (&SETTINGS[..], rest),
        _ => return Err(format!("`Colors` takes 3, 5 or 7 colours, and this has {}", words.len())),
    };
    Ok(settings.iter().zip(words).map(|(setting, word)| (*setting, colour(setting, word))).collect())
}
