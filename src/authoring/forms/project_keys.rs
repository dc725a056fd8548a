//! The keys of `campaign.toml` and `pack.toml`.

use super::shape::Holds::{File, Flag, List, Many, One, Prose, Text, Whole};
use super::shape::{Among, FileSort, Table, key};

pub static CAMPAIGN: Table = Table {
    schema: ("campaign", ""),
    short: None,
    has_heading: true,
    keys: &[
        key("name", "Name", Text),
        key("author", "Author", Text).more(),
        key("description", "Description", Prose),
        key("lives", "Lives", Whole(0, 999)).usually("3"),
        key("remember", "Remember rooms", Flag),
        key("title", "Title screen", One(Among::Levels)),
        key("ending", "Ending", One(Among::Levels)),
        key("extra_life_score", "Points for a life", Whole(0, 1_000_000_000)).usually("0").more(),
        key("most_lives", "Most lives", Whole(1, 999)).usually("999").more(),
        key("order", "Place in the library", Whole(0, 1_000_000)).usually("1000").more(),
        key("levels", "Levels", List(&STAGE, "")),
    ],
};

pub static STAGE: Table = Table {
    schema: ("campaign", "level"),
    short: Some("scenario"),
    has_heading: false,
    keys: &[
        key("scenario", "Level", Many(Among::Levels)),
        key("start", "Open from the start", Flag).usually("true"),
        key("intermission", "Intermission", Flag),
        key("remember", "Remember it", Flag),
        key("next", "Leads to", One(Among::Next)),
        key("difficulty", "Difficulty", Whole(1, 9)).usually("1").more(),
        key("lives_on_entering", "Lives on entering", Whole(-9, 9)).more(),
        key("lives_on_winning", "Lives on winning", Whole(-9, 9)).usually("0").more(),
        key("lives_on_losing", "Lives on losing", Whole(-9, 9)).usually("-1").more(),
    ],
};

pub static MANIFEST: Table = Table {
    schema: ("pack", ""),
    short: None,
    has_heading: true,
    keys: &[
        key("title", "Title", Text),
        key("author", "Author", Text),
        key("description", "Description", Prose),
        key("icon", "Icon", File(FileSort::Picture)),
        key("start", "An export starts at", One(Among::Starts)),
        key("rewind", "Offer rewinding", Flag).usually("true"),
        key("tuning", "Offer the tuning sliders", Flag),
        key("remix", "Offer the pack to remix", Flag).usually("true"),
        key("id", "Store progress under", Text).more(),
        key("remix_of", "Remix of", Text).more(),
    ],
};
