//! The bounds on content and scripts. `docs/limits.md` states each of them.

/// The newest version of every file format that this program reads and writes.
pub const FORMAT: i64 = 1;

pub const MAP_SIDE_CELLS: usize = 2048;
pub const FILE_BYTES: u64 = 32 << 20;
/// A sound or a piece of music.
pub const SOUND_FILE_BYTES: u64 = 1 << 30;
/// A pack, both as a file and unpacked.
pub const PACK_BYTES: u64 = 256 << 20;
pub const PACK_FILES: usize = 20_000;
/// Of a BDCFF file: its size, its lines, its caves, a cave's side, and the cells that a cave's objects, and all of its caves, may draw.
pub const CAVE_FILE_BYTES: usize = 4 << 20;
pub const CAVE_FILE_LINES: usize = 100_000;
pub const CAVES: usize = 1000;
pub const CAVE_SIDE_CELLS: i64 = 512;
pub const CAVE_STEPS: i64 = 4_000_000;
pub const CAVE_FILE_STEPS: i64 = 100_000_000;
/// The cells times the ticks for which a foreign file's replays are played, to find those that win.
pub const ATTEMPT_CELL_TICKS: usize = 400_000_000;
pub const SCRIPT_BYTES: usize = 1 << 20;
pub const PICTURE_SIDE_PX: u32 = 4096;
/// All of one theme's pictures together.
pub const THEME_PIXELS: u64 = 32 << 20;
pub const SOUND_SECONDS: f64 = 60.0;
pub const TUNE_VOICES: usize = 8;
/// In one voice of a tune.
pub const TUNE_STEPS: usize = 100_000;
/// Sounds that loop at one time.
pub const LOOPS: usize = 32;
pub const KINDS: usize = 2000;
pub const LAYERS: usize = 8;
pub const FIELDS: usize = 256;
pub const ACTORS: usize = 20_000;
pub const PLAYERS: u8 = 4;
/// In a game whose people take turns.
pub const SEATS: u8 = 8;
pub const EXTENDS_DEPTH: usize = 16;
pub const INPUT_TICKS: usize = 10_000_000;
/// Questions that wait for an answer, and the choices of one.
pub const QUESTIONS: usize = 100;
pub const CHOICES: usize = 64;
/// Levels in a row that may be won before their first tick.
pub const INSTANT_LEVELS: usize = 100;

/// Steps in one tick, or in one call of another hook. A step is one instruction, or `BYTES_PER_STEP` of memory taken.
pub const TICK_STEPS: i64 = 200_000_000;
pub const BYTES_PER_STEP: usize = 4;
/// Each cell that `scan` calls has steps of its own: this many shared among the map's cells, within `CELL_STEPS`.
pub const SCAN_STEPS: i64 = 200_000_000;
pub const CELL_STEPS: std::ops::RangeInclusive<i64> = 100..=2000;
/// Steps for all of a theme's constants.
pub const CONSTANT_STEPS: i64 = 5_000_000;
/// Calls within each other.
pub const CALL_DEPTH: usize = 256;
/// Of those, calls of hooks and into other files.
pub const HOOK_DEPTH: usize = 48;
/// Variables in view at one place in a script.
pub const VARIABLES: usize = 2000;
pub const TEXT_BYTES: usize = 65_536;
pub const LIST_ITEMS: usize = 65_536;
/// Lists and maps within each other, in a value that leaves a script.
pub const VALUE_DEPTH: usize = 16;
/// The same, in a value that is printed, compared, or handed to rhai's library.
pub const LIBRARY_DEPTH: usize = 100;
/// A value that leaves a script, counting what it holds twice as two.
pub const VALUE_BYTES: usize = 32 << 20;
/// The state fields and vars of one run, and what its interface remembers.
pub const STATE_BYTES: usize = 512 << 20;
/// Sounds, messages, shapes and the like from one tick or one drawing; the rest are dropped.
pub const OUTPUTS: usize = 50_000;
/// The characters of one text that is drawn or asked, and of one that floats up; the rest are cut off.
pub const TEXT_LETTERS: usize = 2000;
pub const POPUP_LETTERS: usize = 300;
/// A letter of an outline font that is higher than this on the screen is enlarged rather than drawn anew.
pub const LETTER_PX: f32 = 256.0;
/// What the shapes of one frame may cover, in views, and the letters that they may have; the rest are left out.
pub const DRAWN_VIEWS: f32 = 48.0;
pub const DRAWN_LETTERS: usize = 30_000;
