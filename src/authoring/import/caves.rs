//! Gnome-Stones caves files.

use super::ini::{self, Entry, Section};
use super::{Foreign, Import, Level, piece, set};
use crate::engine::content::field::{self, FieldType};
use crate::engine::content::grid::{CellPos, Piece, Size};
use crate::engine::content::scenario::Scenario;
use crate::engine::content::text;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::problem::{At, Problems, unknown};
use indexmap::IndexMap;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The spellings of a cave's key, and the setting that it gives. The shorter names are those of the first files.
const SETTINGS: [(&[&str], &str); 7] = [
    (&["diamonds needed"], "diamonds_needed"),
    (&["diamond score"], "diamond_score"),
    (&["extra diamond score", "extra: diamond score"], "extra_diamond_score"),
    (&["time"], "time"),
    (&["gnome-stones:magic wall:millingtime", "magic wall time"], "magic_wall_milling_time"),
    (&["gnome-stones:amoeba:slowtime", "amoeba slow time"], "amoeba_slow_time"),
    (&["gnome-stones:amoeba:maxsize", "amoeba max size"], "amoeba_max_size"),
];
const PLUGINS: [&str; 3] = ["default", "gnome-stones", "gnomekoban"];
const OWN_SECTIONS: [&str; 4] = ["general", "objects", "caves", "start caves"];

/// What a character of a row stands for, and whether the floor under it is a goal.
type Objects = BTreeMap<char, Result<(Piece, bool), (At, String)>>;

fn number(entry: &Entry, problems: &Problems) -> Option<f64> {
    let text = entry.value.trim().replace(',', ".");
    let number = if text.is_empty() { Some(0.0) } else { text.parse().ok().filter(|number: &f64| number.is_finite()) };
    problems.at(&entry.at, number.ok_or_else(|| format!("`{}` should be a number, not `{text}`", entry.key.trim())))
}

/// A whole number within bounds; anything else is moved to the nearest one, with a warning.
fn whole(entry: &Entry, bounds: RangeInclusive<i64>, problems: &Problems) -> Option<i64> {
    let given = number(entry, problems)?;
    let kept = (given as i64).clamp(*bounds.start(), *bounds.end());
    if kept as f64 != given {
        problems.warn(&entry.at, format!("`{}` cannot be {given}, so {kept} is used", entry.key.trim()));
    }
    Some(kept)
}

/// Warns of each key that the format demands and the section lacks, saying what is done instead.
fn expect(section: &Section, keys: &[(&str, &str)], problems: &Problems) {
    for (key, instead) in keys.iter().filter(|(key, _)| section.translated(&key.to_lowercase(), "").is_none()) {
        problems.warn(&section.at, format!("`[{}]` has no `{key}`, so {instead}; add one", section.name));
    }
}

fn check_plugin(name: &str, at: &At, problems: &Problems) {
    let name = name.trim().to_lowercase();
    if !name.is_empty() && !PLUGINS.contains(&name.as_str()) {
        problems.warn(at, format!("{}; only built-in objects are used", unknown("plugin", &name, PLUGINS)));
    }
}

/// Reads `plugin:name[,state]`.
fn object(declared: &str, theme: &Theme) -> Result<(Piece, bool), String> {
    let (name, state) = declared.split_once(',').unwrap_or((declared, "0"));
    let state: i64 = state.trim().parse().map_err(|_| format!("the start value `{state}` should be a whole number"))?;
    let name = name.rsplit(':').next().unwrap_or(name).trim().to_lowercase().replace(' ', "_");
    let mut piece = piece(theme, &name)?;
    let kind = &theme[piece.kind];
    let index = field::position(&kind.state, "state");
    if let Some(index) = index {
        piece.set(kind, index, state.rem_euclid(kind.state[index].max.map_or(i64::MAX, |max| max as i64 + 1)).into());
    }
    Ok((piece, state == 1 && index.is_none() && theme.layers.len() > 1))
}

/// The caves that a section lists, with the entry that names each.
fn listed<'a>(section: &'a Section, problems: &Problems) -> Vec<Option<&'a Entry>> {
    let count =
        section.get("number").and_then(|entry| number(entry, problems)).map_or(usize::MAX, |count| count as usize);
    if !section.entries.is_empty() {
        expect(section, &[("Number", "all its caves are read")], problems);
    }
    let present =
        (1..=count.min(section.entries.len())).rfind(|&number| section.numbered("cave", number).is_some()).unwrap_or(0);
    if count != usize::MAX && count > present {
        problems.warn(&section.at, format!("`Number` is {count}, but the list ends at cave {present}"));
    }
    (1..=present).map(|number| section.numbered("cave", number)).collect()
}

pub fn recognises(text: &str) -> bool {
    let lines = || text.lines().map(|line| line.to_lowercase().replace([' ', '\t'], ""));
    let has = |start: &str| lines().any(|line| line.starts_with(start));
    has("[caves]") || (has("[general]") && has("plugins="))
}

fn read_general(general: &Section, language: &str, problems: &Problems) -> Import {
    let mandatory =
        [("Title", "the file's name is used"), ("Object size", "it is 1"), ("Plugins", "`[Objects]` decides")];
    expect(general, &mandatory, problems);
    if let Some(plugins) = general.get("plugins") {
        for name in plugins.value.split(':') {
            check_plugin(name, &plugins.at, problems);
        }
    }
    if let Some(entry) = general.get("object size").filter(|entry| number(entry, problems) != Some(1.0)) {
        problems.error(&entry.at, "`Object size` must be 1: one character for each cell");
    }
    let lives = general.get_any(&["lives", "lifes"]).and_then(|entry| whole(entry, 1..=999, problems));
    let extra_life_score = general.get("new life score").and_then(|entry| whole(entry, 0..=i64::MAX, problems));
    Import {
        name: general.translated("title", language).map(|title| title.value.trim().to_owned()).unwrap_or_default(),
        lives: lives.unwrap_or(3) as u32,
        extra_life_score: extra_life_score.unwrap_or(500),
        ..Import::default()
    }
}

fn read_objects(declared: &[Entry], theme: &Theme, problems: &Problems) -> Objects {
    let mut objects = Objects::new();
    for entry in declared {
        let key = entry.key.trim();
        let glyph = key.chars().next().filter(|glyph| *glyph != '_').unwrap_or(' ');
        if key.chars().count() > 1 {
            problems.warn(&entry.line, format!("an object is one character, so `{key}` counts as `{glyph}`"));
        }
        if let Some((plugin, _)) = entry.value.split_once(':') {
            check_plugin(plugin, &entry.at, problems);
        }
        let read = object(&entry.value, theme).map_err(|why| (entry.at.clone(), why));
        if objects.insert(glyph, read).is_some() {
            problems.warn(&entry.line, format!("`{key}` is declared above too, and that line is passed over"));
        }
    }
    objects
}

pub fn read(foreign: &Foreign<'_>, problems: &Problems) -> Import {
    let mut sections = ini::read(foreign, problems);
    for name in OWN_SECTIONS {
        sections.entry(name.into()).or_insert_with(|| Section::empty(&text::title(name), foreign.line(0)));
    }
    let general = &sections["general"];
    let mut import = read_general(general, foreign.language, problems);
    let declared = &sections["objects"].entries;
    let uses = |plugin: &str| declared.iter().any(|entry| entry.value.to_lowercase().contains(plugin));
    let game = if uses("gnomekoban:") && !uses("gnome-stones:") { "gnomekoban" } else { "gnome_stones" };
    let Some(theme) = foreign.theme(game, problems).filter(|_| !problems.has_errors()) else { return import };
    let objects = read_objects(declared, &theme, problems);
    let frame_rate = general.get("frame rate");

    let caves = listed(&sections["caves"], problems);
    let position = |name: &str| {
        caves.iter().position(|cave| cave.is_some_and(|cave| cave.value.trim().eq_ignore_ascii_case(name.trim())))
    };
    let mut starts = Vec::new();
    for start in listed(&sections["start caves"], problems).into_iter().flatten() {
        match position(&start.value) {
            Some(index) => starts.push(index),
            None => problems.warn(&start.at, "this cave is not listed under `[Caves]`, so no game starts at it"),
        }
    }
    for (index, entry) in caves.iter().enumerate() {
        let mut level = find_cave(*entry, index, &sections).map_or_else(
            |level| *level,
            |cave| {
                let next = cave.get("next cave").filter(|next| !next.value.trim().is_empty());
                let mut level = read_cave(cave, frame_rate, &objects, &theme, foreign.language);
                if cave.translated("message", foreign.language).is_some() {
                    let original = cave.get("message").map(|message| message.value.clone()).unwrap_or_default();
                    level.untranslated.insert("message".into(), original);
                }
                level.next = Some(next.and_then(|next| position(&next.value)));
                if let Some(unlisted) = next.filter(|next| position(&next.value).is_none()) {
                    let why = "this cave is not listed under `[Caves]`, so the game ends here";
                    level.problems.push(unlisted.at.error(why).warning());
                }
                level.intermission = is_intermission(cave);
                level
            },
        );
        level.start = starts.contains(&index) || (starts.is_empty() && index == 0);
        import.levels.push(level);
    }
    for (name, section) in &sections {
        if ["general", "caves", "start caves"].contains(&name.as_str()) {
            section.warn_of_unused(problems);
        } else if name != "objects" && position(name).is_none() {
            problems.warn(&section.at, "this section is not listed under `[Caves]`, so it is passed over");
        }
    }
    import
}

fn find_cave<'a>(
    entry: Option<&Entry>,
    index: usize,
    sections: &'a IndexMap<String, Section>,
) -> Result<&'a Section, Box<Level>> {
    let faulty =
        |name: &str, at: &At, message: String| Box::new(Level::faulty(name, at.clone(), vec![at.error(message)]));
    let key = format!("Cave{:03}", index + 1);
    let entry =
        entry.ok_or_else(|| faulty(&key, &sections["caves"].at, format!("`{key}` is missing from this list")))?;
    let name = entry.value.trim();
    sections.get(&name.to_lowercase()).ok_or_else(|| {
        faulty(name, &entry.at, unknown("section", name, sections.values().map(|section| &section.name)))
    })
}

fn is_intermission(cave: &Section) -> bool {
    let value = cave.get("is intermission").map(|entry| entry.value.trim().to_lowercase()).unwrap_or_default();
    value.starts_with(['t', 'y']) || value.parse::<i64>().is_ok_and(|number| number != 0)
}

fn read_cave(cave: &Section, frame_rate: Option<&Entry>, objects: &Objects, theme: &Theme, language: &str) -> Level {
    let problems = Problems::default();
    let side = |key: &str| {
        let entry =
            problems.at(&cave.at, cave.get(&key.to_lowercase()).ok_or(format!("this cave has no `{key}`; add one")))?;
        let side = number(entry, &problems)?;
        problems.at(&entry.at, (side >= 1.0).then_some(side as i32).ok_or(format!("`{key}` must be at least 1")))
    };
    let Some((width, height)) = side("Width").zip(side("Height")) else {
        return Level::faulty(&cave.name, cave.at.clone(), problems.into_vec());
    };
    Level::make(&cave.name, cave.at.clone(), theme, Size::new(width, height), |level, rows, problems| {
        let entries = SETTINGS.iter().map(|(keys, setting)| (cave.get_any(keys), *setting));
        for (entry, setting) in entries.chain([(frame_rate, "frame_rate")]) {
            if let Some(entry) = entry {
                read_setting(level, theme, setting, entry, problems);
            }
        }
        expect(cave, &[("Diamonds needed", "it is 0"), ("Time", "there is no limit")], problems);
        let message = cave.translated("message", language).map_or("", |message| &message.value);
        problems.at(
            &cave.at,
            set(level, theme, "message", message.into()).and(set(
                level,
                theme,
                "is_intermission",
                is_intermission(cave).into(),
            )),
        );
        for y in 0..height {
            let Some(row) = cave.numbered("line", y as usize + 1) else {
                return problems.error(
                    &cave.at,
                    format!("`Line{:02}` is missing from this cave; add it, or lower its `Height`", y + 1),
                );
            };
            rows.push(row.at.clone());
            read_row(level, y, row, objects, theme, problems);
        }
        cave.warn_of_unused(problems);
    })
}

fn read_setting(level: &mut Scenario, theme: &Theme, setting: &str, entry: &Entry, problems: &Problems) {
    let value = match field::position(&theme.settings, setting).map(|index| &theme.settings[index].holds) {
        None => {
            return problems.warn(
                &entry.line,
                format!("`{}` means nothing in {}, so it is passed over", entry.key.trim(), theme.name),
            );
        }
        Some(FieldType::Float) => number(entry, problems).map(Value::Float),
        Some(_) => whole(entry, i64::MIN..=i64::MAX, problems).map(Value::Int),
    };
    if let Some(value) = value {
        problems.at(&entry.at, set(level, theme, setting, value));
    }
}

/// Long rows are cut, and short ones are filled with frame.
fn read_row(level: &mut Scenario, y: i32, row: &Entry, objects: &Objects, theme: &Theme, problems: &Problems) {
    let width = level.size.width as usize;
    if row.value.trim_end().chars().count() > width {
        problems.warn(&row.at, format!("this row is longer than the `Width` of {width}, so it is cut"));
    } else if row.value.chars().count() < width {
        problems.warn(&row.at, format!("this row is shorter than the `Width` of {width}, so frame fills it"));
    }
    let mut glyphs = row.value.chars();
    for pos in (0..level.size.width).map(|x| CellPos::new(x, y)) {
        match glyphs.next().map(|glyph| (glyph, objects.get(&glyph))) {
            None => level.layers[0].set(pos, Piece::new(theme.layers[0].outside)),
            Some((_, Some(Ok((own, on_goal))))) => {
                level.layers[0].set(pos, own.clone());
                if *on_goal && let Ok(goal) = piece(theme, "goal") {
                    level.layers[1].set(pos, goal);
                }
            }
            Some((_, Some(Err((at, why))))) => problems.error(at, why),
            Some((glyph, None)) => {
                let mut problem = row.at.clone();
                problem.span.start +=
                    row.at.source.text[row.at.span.clone()].char_indices().nth(pos.x as usize).map_or(0, |(at, _)| at);
                return problems.error(
                    &problem.point(),
                    format!("`{}` is not declared; add it under `[Objects]`", glyph.escape_debug()),
                );
            }
        }
    }
}
