//! The keys of a cave, with the settings of the theme `classic` that they stand for.

/// What one word of a key's value is.
#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Flag,
    Number,
    /// A fraction, which is kept in millionths.
    Chance,
    /// A fraction of the cave, which is kept in cells.
    Share,
    /// A word that is kept as it is written.
    Word,
    /// An element that is drawn or looked for.
    Thing,
    /// An element that something becomes.
    Result,
}
use Sort::{Chance, Flag, Number, Result, Share, Thing, Word};

/// A key has a word for each of its parts, or else one part and a word for each difficulty.
pub struct Key {
    pub name: &'static str,
    pub default: &'static str,
    /// A name in capitals is no setting: the reader uses it up.
    pub parts: &'static [(&'static str, Sort)],
    pub is_by_difficulty: bool,
}

const fn key(name: &'static str, default: &'static str, parts: &'static [(&'static str, Sort)]) -> Key {
    Key { name, default, parts, is_by_difficulty: false }
}

const fn five(name: &'static str, default: &'static str, parts: &'static [(&'static str, Sort)]) -> Key {
    Key { name, default, parts, is_by_difficulty: true }
}

pub const SIZE: [(&str, Sort); 6] =
    [("WIDTH", Number), ("HEIGHT", Number), ("LEFT", Number), ("TOP", Number), ("RIGHT", Number), ("BOTTOM", Number)];
pub const RANDOM_FILL: [(&str, Sort); 8] = [
    ("FILL_1", Thing),
    ("LIMIT_1", Number),
    ("FILL_2", Thing),
    ("LIMIT_2", Number),
    ("FILL_3", Thing),
    ("LIMIT_3", Number),
    ("FILL_4", Thing),
    ("LIMIT_4", Number),
];
pub const SLIME_PAIRS: [(&str, Sort); 6] = [
    ("ABOVE_1", Thing),
    ("BELOW_1", Result),
    ("ABOVE_2", Thing),
    ("BELOW_2", Result),
    ("ABOVE_3", Thing),
    ("BELOW_3", Result),
];

/// The threshold's default is in cells, so no fraction can say it.
pub const USUAL_AMOEBA_CELLS: i64 = 200;

pub const KEYS: &[Key] = &[
    key("Size", "40 22 0 0 39 21", &SIZE),
    key("Intermission", "false", &[("intermission", Flag)]),
    key("IntermissionProperties.instantlife", "false", &[("LIFE_ON_ENTERING", Flag)]),
    key("IntermissionProperties.rewardlife", "true", &[("LIFE_ON_WINNING", Flag)]),
    key("Selectable", "true", &[("SELECTABLE", Flag)]),
    five("CaveTime", "999", &[("time", Number)]),
    five("DiamondsRequired", "10", &[("diamonds_needed", Number)]),
    key("DiamondValue", "0 0", &[("diamond_value", Number), ("extra_diamond_value", Number)]),
    five("TimeValue", "1 2 3 4 5", &[("time_value", Number)]),
    key("CaveScheduling", "ms", &[("scheduling", Word)]),
    five("FrameTime", "180 160 140 120 120", &[("frame_time", Number)]),
    five("CaveDelay", "0", &[("cave_delay", Number)]),
    five("HatchingDelay", "21", &[("hatching_delay", Number)]),
    five("HatchingTime", "2", &[("hatching_time", Number)]),
    key("PALTiming", "false", &[("pal_timing", Flag)]),
    key("InitialFill", "DIRT", &[("FILL", Thing)]),
    key("InitialBorder", "STEELWALL", &[("BORDER", Thing)]),
    key("RandomFill", "DIRT 0 DIRT 0 DIRT 0 DIRT 0", &RANDOM_FILL),
    five("RandSeed", "0 1 2 3 4", &[("SEED", Number)]),
    key("BorderProperties.lineshift", "false", &[("LINESHIFT", Flag)]),
    key("BorderProperties.objectwraparound", "false", &[("OBJECTS_WRAP", Flag)]),
    key("BorderProperties.scan", "true", &[("border_acts", Flag)]),
    key("ShortExplosions", "true", &[("short_explosions", Flag)]),
    key("DiagonalMovement", "false", &[("diagonal_moves", Flag)]),
    key("ActiveGuyIsFirst", "true", &[("first_is_active", Flag)]),
    key("PushingBoulderProb", "0.25 1", &[("push_chance", Chance), ("push_chance_sweet", Chance)]),
    key("SnapEffect", "SPACE", &[("snap_leaves", Result)]),
    five("AmoebaTime", "999", &[("amoeba_time", Number)]),
    key("AmoebaGrowthProb", "0.03125 0.25", &[("amoeba_slow_chance", Chance), ("amoeba_fast_chance", Chance)]),
    five("AmoebaThreshold", "", &[("amoeba_most_cells", Share)]),
    key("AmoebaProperties.immediately", "true", &[("amoeba_timer_at_once", Flag)]),
    key("AmoebaProperties.waitforhatching", "false", &[("amoeba_timer_waits", Flag)]),
    five("MagicWallTime", "999", &[("magic_wall_time", Number)]),
    key("MagicWallProperties", "BOULDERf DIAMONDf", &[("milled_diamond", Result), ("milled_boulder", Result)]),
    key("MagicWallProperties.zeroisinfinite", "true", &[("magic_wall_zero_is_endless", Flag)]),
    key("MagicWallProperties.waitforhatching", "false", &[("magic_wall_timer_waits", Flag)]),
    key("MagicWallProperties.convertamoeba", "true", &[("magic_wall_stops_amoeba", Flag)]),
    key("MagicWallProperties.breakscan", "false", &[("magic_wall_breaks_scan", Flag)]),
    five("SlimePermeabilityC64", "0", &[("slime_mask", Number)]),
    five("SlimePermeability", "1", &[("slime_chance", Chance)]),
    five("SlimePredictableC64.seed", "-1", &[("SLIME_SEED", Number)]),
    key("SlimeProperties", "DIAMOND DIAMONDf BOULDER BOULDERf NUT NUTf", &SLIME_PAIRS),
    key("DummyProperties.diamondcollector", "false", &[("voodoo_collects", Flag)]),
    key("DummyProperties.penalty", "false", &[("voodoo_crushable", Flag)]),
    key("DummyProperties.destructable", "true", &[("voodoo_destructible", Flag)]),
    key("DummyProperties.alwayskillsplayer", "false", &[("voodoo_always_kills", Flag)]),
    five("PenaltyTime", "30", &[("penalty_time", Number)]),
    key("FireflyExplodeTo", "EXPLOSION1", &[("firefly_remains", Result)]),
    key("ButterflyExplodeTo", "DIAMONDBIRTH1", &[("butterfly_remains", Result)]),
    key("StoneflyExplodeTo", "BOULDERBIRTH1", &[("stonefly_remains", Result)]),
    key("EnemyDirectionProperties.startbackwards", "false", &[("flies_start_reversed", Flag)]),
    key("EnemyDirectionProperties.time", "0", &[("flies_reverse_time", Number)]),
    key("EnemyDirectionProperties.changeathatching", "false", &[("flies_reverse_at_start", Flag)]),
    key("ExpandingWallDirection.changed", "false", &[("walls_start_swapped", Flag)]),
    five("BonusTime", "30", &[("clock_time", Number)]),
    key("CaveMaxTime", "999", &[("most_time", Number)]),
    key("AcidProperties", "DIRT 0.03125", &[("acid_food", Thing), ("acid_chance", Chance)]),
    key("BiterProperties", "0 DIAMOND", &[("biter_delay", Number), ("biter_food", Thing)]),
    key("BladderProperties", "DUMMY", &[("bladder_trigger", Thing)]),
    key("Gravitation", "down", &[("GRAVITATION", Word)]),
    key("PneumaticHammer.wallsreappear", "false", &[("WALLS_REAPPEAR", Flag)]),
];

/// These are written `Effect=NAME ELEMENT`.
pub const EFFECTS: &[Key] = &[
    key("BOULDERfallingeffect", "BOULDERf", &[("boulder_falling", Result)]),
    key("BOULDERbouncingeffect", "BOULDER", &[("boulder_landed", Result)]),
    key("DIAMONDfallingeffect", "DIAMONDf", &[("diamond_falling", Result)]),
    key("DIAMONDbouncingeffect", "DIAMOND", &[("diamond_landed", Result)]),
    key("AMOEBABOULDEReffect", "BOULDER", &[("amoeba_too_big", Result)]),
    key("AMOEBADIAMONDeffect", "DIAMOND", &[("amoeba_enclosed", Result)]),
    key("EXPLOSIONEffect", "SPACE", &[("explosion_leaves", Result)]),
    key("EXPLOSION3S", "EXPLOSION4", &[("explosion_after_3", Result)]),
    key("DIAMONDBIRTHEffect", "DIAMOND", &[("diamond_birth_leaves", Result)]),
    key("BOMBEXPLOSIONeffect", "WALL", &[("bomb_leaves", Result)]),
    key("ACIDEffect", "EXPLOSION3", &[("acid_leaves", Result)]),
    key("DIRTLOOKSLIKEeffect", "NONE", &[("DIRT_LOOKS", Thing)]),
    key("EXPANDINGWALLLOOKSLIKEeffect", "NONE", &[("GROWING_WALL_LOOKS", Thing)]),
];

/// The settings that hold a kind without a state, by their parts.
pub const LOOKS: [(&str, &str); 2] = [("DIRT_LOOKS", "dirt_looks"), ("GROWING_WALL_LOOKS", "growing_wall_looks")];

/// Keys and effects that are read and never written.
pub const OLD_KEYS: &[Key] = &[key("AmoebaProperties", "", &[("amoeba_too_big", Result), ("amoeba_enclosed", Result)])];
pub const OLD_EFFECTS: &[Key] = &[
    key("BOUNCING_BOULDER", "", &[("boulder_landed", Result)]),
    key("STARTING_FALING_DIAMOND", "", &[("diamond_falling", Result)]),
];

pub const SCHEDULINGS: [&str; 7] = ["ms", "bd1", "bd2", "plck", "crdr7", "bd1atari", "bd2ckatari"];

/// How the keys begin that change nothing in a cave that can be played here: words, other players' looks and sounds,
/// and what only refused elements need.
pub const OF_NO_EFFECT: [&str; 31] = [
    "Version",
    "Name",
    "Author",
    "Description",
    "Date",
    "WWW",
    "Story",
    "Remark",
    "Lives",
    "BonusLife",
    "Levels",
    "Caves",
    "Difficulty",
    "Charset",
    "Fontset",
    "TitleScreen",
    "Gravitation",
    "Skeleton",
    "PneumaticHammer",
    "Nut",
    "Amoeba2",
    "Replicator",
    "Conveyor",
    "Rocket",
    "MagicWallProperties.",
    "AltFirefly",
    "AltButterfly",
    "Dragonfly",
    "Nitro",
    "Water",
    "Mega",
];

const EVERY_ENGINE: &str = "PALTiming=true BorderProperties.lineshift=true BorderProperties.objectwraparound=true \
    DummyProperties.destructable=true DummyProperties.alwayskillsplayer=false \
    AmoebaGrowthProb PushingBoulderProb HatchingTime CaveMaxTime";
const FIRST_ENGINES: &str = "AmoebaProperties.immediately=false AmoebaProperties.waitforhatching=false \
    MagicWallProperties.waitforhatching=false DummyProperties.diamondcollector=false DummyProperties.penalty=false \
    ActiveGuyIsFirst=false IntermissionProperties.rewardlife=false IntermissionProperties.instantlife=true \
    ShortExplosions=true MagicWallProperties.convertamoeba=false DiagonalMovement=false \
    EnemyDirectionProperties.startbackwards=false EnemyDirectionProperties.time=0 \
    EnemyDirectionProperties.changeathatching=false MagicWallProperties.zeroisinfinite=true SnapEffect";
const LATER_ENGINES: &str = "AmoebaProperties.immediately=false AmoebaProperties.waitforhatching=true \
    MagicWallProperties.waitforhatching=true DummyProperties.diamondcollector=true DummyProperties.penalty=true \
    ActiveGuyIsFirst=true IntermissionProperties.rewardlife=true IntermissionProperties.instantlife=false \
    ShortExplosions=false EnemyDirectionProperties.changeathatching=false MagicWallProperties.zeroisinfinite=false \
    CaveScheduling=plck AMOEBADIAMONDeffect=DIAMONDBIRTH1";

/// What `Engine` sets, in order. A key alone goes back to its default, and commas stand for spaces.
pub const ENGINES: [(&str, [&str; 3]); 6] = [
    (
        "BD1",
        [
            EVERY_ENGINE,
            FIRST_ENGINES,
            "CaveScheduling=bd1 CaveDelay=12,6,3,1,0 AmoebaThreshold AmoebaProperties.immediately=true \
            MagicWallProperties.breakscan=true",
        ],
    ),
    ("BD2", [EVERY_ENGINE, FIRST_ENGINES, "CaveScheduling=bd2 CaveDelay=9,8,7,6,6 AmoebaThreshold"]),
    ("PLCK", [EVERY_ENGINE, FIRST_ENGINES, "CaveScheduling=plck BorderProperties.scan=false"]),
    (
        "1stB",
        [
            EVERY_ENGINE,
            LATER_ENGINES,
            "EnemyDirectionProperties.changeathatching=true MagicWallProperties.zeroisinfinite=true SnapEffect",
        ],
    ),
    ("CrDr", [EVERY_ENGINE, LATER_ENGINES, "CaveScheduling=crdr7 SnapEffect"]),
    ("CrLi", [EVERY_ENGINE, LATER_ENGINES, ""]),
];
