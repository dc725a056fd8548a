//! BDCFF's names for the kinds of the theme `classic` and their states.

use crate::engine::content::field;
use crate::engine::content::grid::Piece;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use std::collections::HashMap;
use std::sync::LazyLock;

/// A kind with its state: a stage, 1 for falling, or a heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Element {
    /// Its place in `KINDS`.
    kind: u8,
    state: u8,
}

/// The states that a kind has, each of which adds an ending to its name.
#[derive(Clone, Copy)]
enum States {
    One,
    Falling,
    Headings,
    /// From 1 to this.
    Stages(u8),
    /// A bladder's, from 0.
    Rising,
}
use States::{Falling, Headings, One, Rising, Stages};

const HEADINGS: [&str; 4] = ["left", "up", "right", "down"];

/// A kind, its name in files, its states, and a map character for each state that has one.
const KINDS: [(&str, &str, States, &str); 53] = [
    ("empty", "SPACE", One, " "),
    ("dirt", "DIRT", One, "."),
    ("wall", "WALL", One, "w"),
    ("steel_wall", "STEELWALL", One, "W"),
    ("brittle_steel", "STEELWALLDESTRUCTABLE", One, "E"),
    ("magic_wall", "MAGICWALL", One, "M"),
    ("entrance", "INBOX", One, "P"),
    ("closed_exit", "OUTBOX", One, "X"),
    ("open_exit", "OUTBOXopen", One, ""),
    ("closed_hidden_exit", "HIDDENOUTBOX", One, "H"),
    ("open_hidden_exit", "HIDDENOUTBOXopen", One, ""),
    ("boulder", "BOULDER", Falling, "rR"),
    ("diamond", "DIAMOND", Falling, "dD"),
    ("firefly", "FIREFLY", Headings, "QoOq"),
    ("butterfly", "BUTTERFLY", Headings, "CbBc"),
    ("amoeba", "AMOEBA", One, "a"),
    ("slime", "SLIME", One, "s"),
    ("growing_wall_h", "HEXPANDINGWALL", One, "x"),
    ("growing_wall_v", "VEXPANDINGWALL", One, "v"),
    ("growing_wall", "EXPANDINGWALL", One, "e"),
    ("voodoo", "DUMMY", One, "F"),
    ("dead_voodoo", "TIMEPENALTY", One, ""),
    ("gravestone", "GRAVESTONE", One, "G"),
    ("player_birth", "GUYBIRTH", Stages(3), ""),
    ("player", "GUY", One, ""),
    ("explosion", "EXPLOSION", Stages(5), ""),
    ("diamond_birth", "DIAMONDBIRTH", Stages(5), ""),
    ("boulder_birth", "BOULDERBIRTH", Stages(4), ""),
    ("steel_birth", "STEELWALLBIRTH", Stages(4), ""),
    ("dirt_2", "DIRT2", One, ""),
    ("box", "SOKOBANBOX", One, ""),
    ("clock", "CLOCK", One, ""),
    ("clock_birth", "CLOCKBIRTH", Stages(4), ""),
    ("caged_diamond", "TRAPPEDDIAMOND", One, ""),
    ("diamond_key", "DIAMONDRELEASEKEY", One, ""),
    ("sweet", "SWEET", One, ""),
    ("bomb", "BOMB", One, ""),
    ("player_with_bomb", "GUYBOMB", One, ""),
    ("lit_bomb", "IGNITEDBOMB", Stages(7), ""),
    ("bomb_explosion", "BOMBEXPLOSION", Stages(4), ""),
    ("acid", "ACID", One, ""),
    ("bladder", "BLADDER", Rising, ""),
    ("bladder_spender", "BLADDERSPENDER", One, ""),
    ("biter", "BITER", Headings, ""),
    ("stonefly", "STONEFLY", Headings, ""),
    ("falling_wall", "FALLINGWALL", Falling, ""),
    ("biter_switch", "BITERSWITCH", One, ""),
    ("creature_switch", "FIREFLYBUTTERFLYSWITCH", One, ""),
    ("wall_switch", "EXPANDINGWALLSWITCH", One, ""),
    ("glued_boulder", "GLUEDBOULDER", One, ""),
    ("glued_diamond", "GLUEDDIAMOND", One, ""),
    ("glued_dirt", "GLUEDDIRT", One, ""),
    ("glued_player", "GUYGLUED", One, ""),
];

const OLDER_SPELLINGS: [(&str, &str); 5] = [
    ("WALL2", "STEELWALLDESTRUCTABLE"),
    ("HEXPANDING_WALL", "HEXPANDINGWALL"),
    ("FALLING_BOULDER", "BOULDERF"),
    ("FALLING_DIAMOND", "DIAMONDF"),
    ("BLADDERD9", "BLADDERD8"),
];

/// The kinds whose first stage is written as 0 where a key says what something becomes.
const FROM_ZERO: [&str; 6] =
    ["EXPLOSION", "DIAMONDBIRTH", "BOULDERBIRTH", "STEELWALLBIRTH", "CLOCKBIRTH", "BOMBEXPLOSION"];

/// By their names in capitals.
static NAMED: LazyLock<HashMap<String, Element>> = LazyLock::new(|| {
    let mut named: HashMap<_, _> = Element::all().map(|element| (element.name().to_uppercase(), element)).collect();
    let staged = |stage: u8| {
        [("S", "EXPLOSION"), ("D", "DIAMONDBIRTH")]
            .map(|(ending, name)| (format!("EXPLOSION{stage}{ending}"), format!("{name}{stage}")))
    };
    let others = OLDER_SPELLINGS.map(|(older, name)| (older.to_owned(), name.to_owned()));
    for (older, name) in (1..=5).flat_map(staged).chain(others) {
        named.insert(older, named[&name]);
    }
    named
});

impl States {
    fn numbers(self) -> std::ops::RangeInclusive<u8> {
        match self {
            One => 0..=0,
            Falling => 0..=1,
            Headings => 0..=3,
            Stages(last) => 1..=last,
            Rising => 0..=8,
        }
    }

    /// The state field that holds them.
    fn field(self) -> &'static str {
        match self {
            One => "",
            Falling => "falling",
            Headings => "heading",
            Stages(_) | Rising => "stage",
        }
    }
}

impl Element {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).zip(KINDS).flat_map(|(kind, (_, _, states, _))| states.numbers().map(move |state| Self { kind, state }))
    }

    pub fn named(name: &str) -> Option<Self> {
        NAMED.get(&name.to_uppercase()).copied()
    }

    /// The same in a key that says what something becomes.
    pub fn named_as_result(name: &str) -> Option<Self> {
        let name = name.to_uppercase();
        let name = name.strip_prefix("SCANN_").unwrap_or(&name);
        match name.strip_suffix('0').filter(|kind| FROM_ZERO.contains(kind)) {
            Some(kind) => Self::named(&format!("{kind}1")),
            None => Self::named(name),
        }
    }

    /// A state that the kind does not have counts as the nearest that it has.
    fn of_kind(name: &str, state: i64) -> Option<Self> {
        let kind = KINDS.iter().position(|(kind, ..)| *kind == name)?;
        let (first, last) = KINDS[kind].2.numbers().into_inner();
        Some(Self { kind: kind as u8, state: state.clamp(first.into(), last.into()) as u8 })
    }

    pub fn kind(self) -> &'static str {
        KINDS[usize::from(self.kind)].0
    }

    pub fn name(self) -> String {
        let (_, name, states, _) = KINDS[usize::from(self.kind)];
        match (states, self.state) {
            (One, _) | (Falling | Rising, 0) => name.into(),
            (Falling, _) => format!("{name}f"),
            (Headings, heading) => format!("{name}{}", &HEADINGS[usize::from(heading)][..1]),
            (Stages(_), stage) => format!("{name}{stage}"),
            (Rising, stage) => format!("{name}d{stage}"),
        }
    }

    pub fn map_character(self) -> Option<char> {
        KINDS[usize::from(self.kind)].3.chars().nth(self.state.into())
    }

    /// As the theme's settings hold it. `None` matches nothing.
    pub fn to_value(element: Option<Self>) -> Value {
        let (kind, state) = element.map_or(("", 0), |element| (element.kind(), i64::from(element.state)));
        Value::record([("kind", kind.into()), ("state", state.into())])
    }

    /// From a setting: a kind with a state, or a kind alone.
    pub fn of_value(value: &Value) -> Option<Self> {
        let kind = value.get("kind").unwrap_or(value).as_text()?;
        Self::of_kind(kind, value.get("state").and_then(Value::as_int).unwrap_or(0))
    }

    pub fn to_piece(self, theme: &Theme) -> Result<Piece, String> {
        let kind = theme.find_kind(self.kind())?;
        let states = KINDS[usize::from(self.kind)].2;
        let value = match states {
            Falling => (self.state == 1).into(),
            Headings => HEADINGS[usize::from(self.state)].into(),
            _ => i64::from(self.state).into(),
        };
        Ok(Piece::with_state(theme, kind, field::position(&theme[kind].state, states.field()).zip(Some(value))))
    }

    pub fn of_piece(piece: &Piece, theme: &Theme) -> Option<Self> {
        let kind = &theme[piece.kind];
        let states = KINDS.iter().find(|(name, ..)| *name == kind.name.as_str())?.2;
        let state = match piece.named(kind, states.field()) {
            Some(Value::Text(heading)) => HEADINGS.iter().position(|name| *name == heading.as_str())? as i64,
            Some(value) => value.as_int().unwrap_or(value.is_on().into()),
            None => 0,
        };
        Self::of_kind(&kind.name, state)
    }
}
