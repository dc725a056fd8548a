//! The keys of a theme.

use super::shape::Holds::{self, Choices, Colour, Declared, File, Flag, Keys, Line, List, Many, Named, Number, One};
use super::shape::Holds::{Prose, Several, TableOrOff, Text, Whole};
use super::shape::{Among, Entries, FileSort, Key, Table, key};
use crate::engine::content::sound::WAVES;
use crate::engine::content::theme::PAD_BUTTONS;

const SIDES: &[&str] = &["width", "height"];
const ANY_NUMBER: Holds = Number(-1e15, 1e15);
const DEPTH: Holds = Number(-1000.0, 1000.0);
const VOLUME: Holds = Number(0.0, 2.0);
const SCRIPT: Holds = File(FileSort::Script);
const WORDS: Holds = Line(&Text);
const TILE: Holds = Several(&["column", "row"], &Whole(0, 4096));
const SIZE_PX: Holds = Several(SIDES, &Whole(1, 4096));
const FRAME_MS: Holds = Line(&Whole(1, 600_000));
const TYPES: &[&str] = &["bool", "int", "float", "text", "kind", "sprite", "sound", "level", "object", "list", "table"];

const fn inline(definition: &'static str, short: Option<&'static str>, keys: &'static [Key]) -> Table {
    Table { schema: ("theme", definition), short, has_heading: false, keys }
}

const fn headed(definition: &'static str, keys: &'static [Key]) -> Table {
    Table { schema: ("theme", definition), short: None, has_heading: true, keys }
}

/// The sections are the pages of the Setup tab.
pub static THEME: Table = headed(
    "",
    &[
        key("name", "Name", Text).under("General"),
        key("description", "Description", Prose).under("General"),
        key("extends", "Extends", One(Among::Themes)).under("General"),
        key("script", "Game script", SCRIPT).under("General"),
        key("ticks_per_second", "Ticks a second", Number(0.0, 240.0)).usually("8").under("General"),
        key("score", "Score", One(Among::Vars)).under("General"),
        key("win_bonus", "Bonus for a win", One(Among::Vars)).under("General"),
        key("players", "Players", Whole(1, 4)).usually("1").under("General"),
        key("layers", "Layers", Named(&LAYERS)).under("World"),
        key("view", "View", Several(SIDES, &Number(1.0, 100_000.0))).usually("[20, 12]").under("World"),
        key("follow", "Camera follows", One(Among::Tags)).under("World"),
        key("wrap", "Edges join", One(Among::Wraps)).usually("'none'").under("World"),
        key("minimap", "Small map", Flag).usually("true").under("World"),
        key("play_out", "Plays out for", Number(0.0, 5.0)).usually("0").under("World"),
        key("background", "Background", Colour).usually("'#100e16'").under("World"),
        key("tile_px", "Pixels in a cell", Whole(1, 256)).usually("16").under("World"),
        key("new_size", "Size of a new level", Several(SIDES, &Whole(1, 2048))).usually("[20, 12]").under("World"),
        key("scene", "Scene", Several(&["left", "bottom", "right", "top"], &ANY_NUMBER)).under("World"),
        key("vars", "Vars", Named(&VARS)).under("Values"),
        key("settings", "Settings", Named(&SETTINGS)).under("Values"),
        key("actions", "Actions", Named(&ACTIONS)).under("Controls"),
        key("commands", "Commands", Named(&COMMANDS)).under("Controls"),
        key("music", "Music", One(Among::Tracks)).under("Audio"),
        key("victory_music", "Music for a won game", One(Among::Tracks)).under("Audio"),
        key("tracks", "Tracks", Named(&TRACKS)).under("Audio"),
        key("sounds", "Sound effects", Named(&SOUNDS)).under("Audio"),
        key("sprites", "Sprites", Named(&SPRITES)).under("Looks"),
        key("font", "Font", One(Among::Fonts)).usually("'pixel'").under("Looks"),
        key("fonts", "Fonts", Named(&FONTS)).under("Looks"),
        key("ask", "Question box", Holds::Table(&ASK)).under("Looks"),
        key("words", "Words on the cards", Holds::Table(&CARD_WORDS)).under("Looks"),
        key("modules", "Modules", Named(&MODULES)).under("Advanced"),
        key("starters", "Starting points for kinds", Named(&STARTERS)).under("Advanced"),
        key("tags", "Spare tags", WORDS).under("Advanced"),
        key("solver", "Solver", Holds::Table(&SOLVER)).under("Advanced"),
        key("party", "Party", Holds::Table(&PARTY)).under("Advanced"),
        key("seats", "Seats in a network game", Holds::Table(&SEATS)).under("Advanced"),
        key("kinds", "Kinds", Named(&KINDS)),
    ],
);

static KINDS: Entries = Entries { noun: "a kind", holds: Holds::Table(&KIND), fresh: &[] };
pub static KIND: Table = headed(
    "kind",
    &[
        key("name", "Name", Text),
        key("help", "Help", Text),
        key("glyph", "Glyph", Text),
        key("tags", "Tags", WORDS),
        key("layer", "Layer", One(Among::Layers)),
        key("script", "Script", SCRIPT),
        key("sprite", "Sprite", TableOrOff(&SPRITE, "Draws nothing")),
        key("unique", "Only one", Flag),
        key("actor", "Actor", Flag),
        key("tuning", "Tuning: the same for the whole kind", Named(&TUNING)),
        key("state", "State: each object's own", Named(&STATE)),
        key("box", "Box", Several(SIDES, &Number(0.001, 100_000.0))).usually("[1, 1]").under("As an actor"),
        key("size", "Drawn size", Several(SIDES, &Number(0.001, 100_000.0))).under("As an actor"),
        key("depth", "Depth", DEPTH).usually("10").under("As an actor"),
        key("actor_layer", "Layer in the editor", Text).under("As an actor"),
        key("group", "Group", Text).usually("'Other'").under("In the editor"),
        key("shortcut", "Shortcut", Text).under("In the editor"),
        key("hidden", "Hidden", Flag).under("In the editor"),
        key("editor_sprite", "Editor's sprite", TableOrOff(&SPRITE, "Draws nothing")).under("In the editor"),
        key("mark", "Plain mark", Colour).under("In the editor"),
        key("label_field", "Called by", One(Among::State)).under("In the editor"),
        key("active_field", "Lit up by", One(Among::State)).under("In the editor"),
        key("handles", "Handles", Named(&HANDLES)).under("In the editor"),
        key("like", "Like", One(Among::Kinds)).more(),
        key("add_tags", "Tags to add", WORDS).more(),
        key("remove_tags", "Tags to take away", WORDS).more(),
        key("invisible", "Invisible in play", Flag).more(),
        key("edges", "Edges", Holds::Table(&EDGES)).more(),
        key("sounds", "Its own sounds", Named(&SOUNDS)).more(),
    ],
);

static HANDLES: Entries = Entries { noun: "a rectangle", holds: Holds::Table(&RECTANGLE), fresh: &[("", "{}")] };
static RECTANGLE: Table = inline(
    "handles",
    None,
    &[
        key("x_min", "Least x", One(Among::State)),
        key("y_min", "Least y", One(Among::State)),
        key("x_max", "Greatest x", One(Among::State)),
        key("y_max", "Greatest y", One(Among::State)),
        key("colour", "Colour", Colour).usually("'#ffc83c'"),
        key("position", "Is its position", Flag),
    ],
);

static STARTERS: Entries = Entries { noun: "a starting point", holds: Holds::Table(&STARTER), fresh: &[("", "{}")] };
static STARTER: Table = inline(
    "starter",
    None,
    &[
        key("name", "Name", Text),
        key("help", "Help", Text),
        key("like", "Like", One(Among::Kinds)),
        key("add_tags", "Tags to add", WORDS),
    ],
);

static LAYERS: Entries = Entries { noun: "a layer", holds: Holds::Table(&LAYER), fresh: &[("", "{}")] };
static LAYER: Table = headed(
    "layer",
    &[
        key("default", "Filled with", One(Among::CellKinds)),
        key("outside", "Beyond the edge", One(Among::CellKinds)),
        key("frame", "Frame of a new level", One(Among::CellKinds)),
        key("depth", "Depth", DEPTH).usually("0"),
    ],
);

const fn declarations(noun: &'static str) -> Entries {
    let fresh = &[("A whole number", "0"), ("A number", "0.0"), ("True or false", "false"), ("Text", "''")];
    Entries { noun, holds: Holds::Table(&DECLARATION), fresh }
}

static VARS: Entries = declarations("a var");
static SETTINGS: Entries = declarations("a setting");
static TUNING: Entries = declarations("a tuning value");
static STATE: Entries = declarations("a state field");
static PARTS: Entries = declarations("a part");
static LABELS: Entries = Entries { noun: "words for a value", holds: Text, fresh: &[("", "''")] };
pub static DECLARATION: Table = inline(
    "declaration",
    Some("default"),
    &[
        key("type", "Type", One(Among::Fixed(TYPES))),
        key("default", "Default", Declared),
        key("min", "Least", ANY_NUMBER),
        key("max", "Greatest", ANY_NUMBER),
        key("choices", "Choices", Choices),
        key("help", "Help", Text),
        key("carry", "Kept between levels", Flag),
        key("label", "Label", Text).more(),
        key("group", "Group", Text).more(),
        key("hidden", "Left out of forms", Flag).more(),
        key("multiline", "Several lines", Flag).more(),
        key("describes", "Part of the description", Flag).more(),
        key("goal", "Only a goal", Flag).more(),
        key("brush", "On the brush", Flag).more(),
        key("placed", "When placed", Declared).more(),
        key("fixed", "Seldom changes", Flag).more(),
        key("entry_of", "Entry of", One(Among::Settings)).more(),
        key("link", "Links by", One(Among::State)).more(),
        key("colours", "Entries' colours", Line(&Colour)).more(),
        key("labels", "Words for values", Named(&LABELS)).more(),
        key("item", "A list's items", Holds::Table(&DECLARATION)).more(),
        key("fields", "A table's parts", Named(&PARTS)).more(),
    ],
);

static ACTIONS: Entries = Entries { noun: "an action", holds: Holds::Table(&ACTION), fresh: &[("", "{}")] };
static COMMANDS: Entries = Entries { noun: "a command", holds: Holds::Table(&ACTION), fresh: &[("", "{}")] };
static ACTION: Table = inline(
    "action",
    None,
    &[
        key("keys", "Keys", Keys),
        key("pad", "Gamepad", Many(Among::Fixed(&PAD_BUTTONS))),
        key("help", "Help", Text),
        key("group", "Group", Text),
        key("label", "Label", Text).more(),
        key("p2_keys", "Player 2's keys", Keys).more(),
        key("p3_keys", "Player 3's keys", Keys).more(),
        key("p4_keys", "Player 4's keys", Keys).more(),
        key("args", "Arguments", WORDS).more(),
        key("pointer", "Pointer", One(Among::Fixed(&["move", "click"]))).more(),
        key("modifier", "Only modifies", Flag).more(),
    ],
);

static MODULES: Entries = Entries { noun: "a module", holds: SCRIPT, fresh: &[("", "''")] };

/// The keys of a sprite, and any others.
macro_rules! sprite_keys {
    ($($other:expr),*) => {
        &[
            key("file", "Picture", File(FileSort::Picture)).afresh(),
            $($other,)*
            key("frames", "Frames", Whole(1, 4096)),
            key("ms", "Milliseconds a frame", FRAME_MS).usually("125"),
            key("rows", "Poses", Holds::NamedOrLine(&ROWS)),
            key("by", "Pose picked by", Many(Among::StateOrVars)),
            key("tile", "Tile", TILE).usually("[0, 0]").under("In a tile sheet"),
            key("size", "Size of a tile", SIZE_PX).under("In a tile sheet"),
            key("margin", "Margin", Whole(0, 4096)).usually("0").under("In a tile sheet"),
            key("spacing", "Spacing", Whole(0, 4096)).usually("0").under("In a tile sheet"),
            key("variants", "Variants", Whole(1, 256)).more(),
            key("mirror", "Mirrored", One(Among::Mirror)).more(),
            key("tint", "Tint", Holds::ColourOrField).more(),
            key("offset", "Offset", Several(&["right", "down"], &ANY_NUMBER)).usually("[0, 0]").more(),
            key("transparent", "See through", Colour).more(),
        ]
    };
}

static SPRITES: Entries =
    Entries { noun: "a sprite", holds: TableOrOff(&SPRITE, "Draws nothing"), fresh: &[("", "false")] };
static SPRITE: Table = inline("sprite", Some("file"), sprite_keys![]);
static EDGES: Table = inline("edges", Some("file"), sprite_keys![key("rank", "Rank", Whole(0, 1000))]);
static ROWS: Entries = Entries { noun: "a pose", holds: Holds::Table(&ROW), fresh: &[("", "{ tile = [0, 0] }")] };
static ROW: Table = inline(
    "row",
    None,
    &[
        key("tile", "Tile", TILE),
        key("frames", "Frames", Whole(1, 4096)),
        key("ms", "Milliseconds a frame", FRAME_MS),
        key("mirror", "Mirrored", Flag),
    ],
);

static SOUNDS: Entries =
    Entries { noun: "a sound", holds: Holds::Table(&SOUND), fresh: &[("", "{ wave = 'square' }")] };
static SOUND: Table = inline(
    "sound",
    Some("file"),
    &[
        key("file", "File", File(FileSort::Sound)).afresh(),
        key("volume", "Volume", VOLUME).usually("1"),
        key("wave", "Wave", One(Among::Fixed(&WAVES))).usually("'square'").unless("file").afresh(),
        key("hz", "Pitch at the start", Number(20.0, 12_000.0)).usually("440").unless("file"),
        key("to_hz", "Pitch at the end", Number(20.0, 12_000.0)).unless("file"),
        key("ms", "Milliseconds", Number(5.0, 5000.0)).usually("120").unless("file"),
        key("attack_ms", "Swell", Number(0.0, 5000.0)).usually("3").unless("file"),
        key("notes", "Semitones", Line(&Number(-48.0, 48.0))).unless("file"),
    ],
);

static TRACKS: Entries = Entries {
    noun: "a track",
    holds: Holds::Table(&TRACK),
    fresh: &[("", "{ voices = ['C4 E4 G4 E4 | F4 A4 G4*2'] }")],
};
static TRACK: Table = inline(
    "track",
    Some("file"),
    &[
        key("file", "File", File(FileSort::Sound)).afresh(),
        key("volume", "Volume", VOLUME).usually("1"),
        key("bpm", "Beats a minute", Number(10.0, 1000.0)).usually("120").unless("file"),
        key("steps", "Steps in a beat", Whole(1, 16)).usually("2").unless("file"),
        key("voices", "Voices", List(&VOICE, "{ notes = 'C3*4', wave = 'triangle' }")).unless("file").afresh(),
    ],
);
static VOICE: Table = inline(
    "voice",
    Some("notes"),
    &[
        key("notes", "Notes", Prose),
        key("wave", "Wave", One(Among::Fixed(&WAVES))).usually("'square'"),
        key("volume", "Volume", VOLUME).usually("0.5"),
        key("attack_ms", "Swell", Number(0.0, 5000.0)).usually("5").more(),
        key("decay_ms", "Decay", Number(1.0, 60_000.0)).more(),
        key("pan", "Pan", Number(-1.0, 1.0)).usually("0").more(),
        key("slide", "Slide", Number(-48.0, 48.0)).usually("0").more(),
    ],
);

static FONTS: Entries = Entries { noun: "a font", holds: Holds::Table(&FONT), fresh: &[("", "{}")] };
static FONT: Table = inline(
    "font",
    Some("file"),
    &[
        key("file", "File", File(FileSort::Font)).afresh(),
        key("size", "Size of a letter", SIZE_PX).under("For a picture"),
        key("letters", "Letters", Text).under("For a picture"),
        key("fixed", "All as wide", Flag).under("For a picture"),
        key("transparent", "See through", Colour).under("For a picture"),
    ],
);

static ASK: Table = headed(
    "ask",
    &[
        key("fill", "Fill", Colour),
        key("text", "Text", Colour),
        key("accent", "Accent", Colour),
        key("font", "Font", One(Among::Fonts)),
    ],
);

static CARD_WORDS: Table = headed(
    "words",
    &[
        key("level", "A level is a", Text),
        key("turn", "A turn is a", Text),
        key("start", "How to begin", Text),
        key("won", "After a win", Text),
        key("lost", "After a loss", Text),
        key("why_lost", "To ask why", Text),
        key("completed", "After the last level", Text),
    ],
);

static SOLVER: Table = headed(
    "solver",
    &[
        key("moves", "Moves to try", WORDS),
        key("decision_ticks", "Ticks for a move", Whole(1, 1000)).usually("1"),
        key("script", "Script", SCRIPT),
        key("ignore", "Vars to ignore", Many(Among::Vars)),
        key("timers", "Timers", Many(Among::Vars)),
        key("rejudge", "Judge again on", Many(Among::Vars)),
    ],
);

static FITS: Entries = Entries { noun: "a value", holds: Line(&Whole(1, 4)), fresh: &[("", "[1]")] };
static SEATS: Table = headed(
    "seats",
    &[key("names", "Their names", One(Among::Settings)), key("computer", "The computer's", One(Among::Settings))],
);
static PARTY: Table = headed(
    "party",
    &[
        key("setting", "Number playing", One(Among::Settings)),
        key("by", "Decided by", One(Among::Settings)),
        key("fits", "Numbers that each value suits", Named(&FITS)),
    ],
);
