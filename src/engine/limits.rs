//! The bounds on content and scripts. `docs/limits.md` states each of them.

/// The newest version of every file format that this program reads and writes.
pub const FORMAT: i64 = 1;

pub const MAP_SIDE_CELLS: usize = 2048;
pub const FILE_BYTES: u64 = 32 << 20;
/// A pack, both as a file and unpacked.
pub const PACK_BYTES: u64 = 256 << 20;
pub const PACK_FILES: usize = 20_000;
pub const SCRIPT_BYTES: usize = 1 << 20;
pub const PICTURE_SIDE_PX: u32 = 4096;
/// All of one theme's pictures together.
pub const THEME_PIXELS: u64 = 32 << 20;
pub const SOUND_SECONDS: f64 = 60.0;
pub const KINDS: usize = 2000;
pub const LAYERS: usize = 8;
pub const FIELDS: usize = 256;
pub const ACTORS: usize = 20_000;
pub const PLAYERS: u8 = 4;
pub const EXTENDS_DEPTH: usize = 16;
pub const INPUT_TICKS: usize = 10_000_000;

/// Interpreter steps in one call of a hook, not counting the hooks that it calls.
pub const CALL_STEPS: u64 = 3_000_000;
/// Steps in one tick, plus `TICK_STEPS_PER_OBJECT` for each cell and actor.
pub const TICK_STEPS: u64 = 10_000_000;
pub const TICK_STEPS_PER_OBJECT: u64 = 200;
/// A last resort for work that steps do not measure, such as copying long arrays.
pub const CALL_SECONDS: f64 = 3.0;
pub const SCRIPT_MEMORY_BYTES: isize = 512 << 20;
pub const CALL_DEPTH: usize = 48;
pub const TEXT_BYTES: usize = 65_536;
pub const LIST_ITEMS: usize = 65_536;
pub const VALUE_DEPTH: usize = 16;
/// Sounds, messages, shapes and the like from one tick or one drawing; the rest are dropped.
pub const OUTPUTS: usize = 50_000;

/// Threads that run scripts get this much stack; only what is touched is ever committed.
pub const STACK_BYTES: usize = 512 << 20;
