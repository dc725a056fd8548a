//! Gnome-Stones caves files.

use super::ini::{self, Entry, Section};
use super::{Foreign, Import, Level, piece, set};
use crate::content::field;
use crate::content::grid::{CellPos, Piece, Size};
use crate::content::scenario::Scenario;
use crate::content::theme::Theme;
use crate::content::value::Value;
use crate::problem::{At, Problems, unknown};
use indexmap::IndexMap;
use std::collections::BTreeMap;

/// A cave's keys, the settings that they give, and whether those hold fractions.
const SETTINGS: [(&str, &str, bool); 8] = [
    ("diamonds needed", "diamonds_needed", false),
    ("diamond score", "diamond_score", false),
    ("extra: diamond score", "extra_diamond_score", false),
    ("extra diamond score", "extra_diamond_score", false),
    ("time", "time", false),
    ("gnome-stones:magic wall:millingtime", "magic_wall_milling_time", true),
    ("gnome-stones:amoeba:slowtime", "amoeba_slow_time", true),
    ("gnome-stones:amoeba:maxsize", "amoeba_max_size", false),
];

/// What a character of a row stands for, and whether the floor under it is a goal.
type Objects = BTreeMap<char, Result<(Piece, bool), (At, String)>>;

fn number(entry: &Entry, problems: &Problems) -> Option<f64> {
    let text = entry.value.trim().replace(',', ".");
    let number = if text.is_empty() { Some(0.0) } else { text.parse().ok().filter(|number: &f64| number.is_finite()) };
    problems.at(&entry.at, number.ok_or_else(|| format!("`{}` should be a number, not `{text}`", entry.key.trim())))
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
    let present =
        (1..=count.min(section.entries.len())).rfind(|&number| section.numbered("cave", number).is_some()).unwrap_or(0);
    if count != usize::MAX && count > present {
        problems.warn(&section.at, format!("`Number` is {count}, but the list ends at cave {present}"));
    }
    (1..=present).map(|number| section.numbered("cave", number)).collect()
}

pub fn read(foreign: &Foreign<'_>, problems: &Problems) -> Option<Import> {
    let (sections, nothing) = (ini::read(foreign), Section::default());
    let section = |name: &str| sections.get(name).unwrap_or(&nothing);
    let general = section("general");
    if !sections.contains_key("caves") && general.get("plugins").is_none() {
        return None;
    }
    let count =
        |key: &str, usual: f64| general.get(key).and_then(|entry| number(entry, problems)).unwrap_or(usual).max(0.0);
    let name =
        general.translated("title", foreign.language).map(|title| title.value.trim().to_owned()).unwrap_or_default();
    let mut import = Import {
        name,
        lives: count("lives", 3.0).clamp(1.0, 999.0) as u32,
        extra_life_score: count("new life score", 500.0) as i64,
        ..Import::default()
    };
    if let Some(entry) = general.get("object size").filter(|entry| number(entry, problems) != Some(1.0)) {
        problems.error(&entry.at, "`Object size` must be 1: one character for each cell");
        return Some(import);
    }
    let declared = &section("objects").entries;
    let uses = |plugin: &str| declared.iter().any(|entry| entry.value.to_lowercase().contains(plugin));
    let Some(theme) = foreign
        .theme(if uses("gnomekoban:") && !uses("gnome-stones:") { "gnomekoban" } else { "gnome_stones" }, problems)
    else {
        return Some(import);
    };
    let glyph =
        |entry: &Entry| entry.key.trim().chars().next().map_or(' ', |glyph| if glyph == '_' { ' ' } else { glyph });
    let objects: Objects = declared
        .iter()
        .map(|entry| (glyph(entry), object(&entry.value, &theme).map_err(|why| (entry.at.clone(), why))))
        .collect();

    let caves = listed(section("caves"), problems);
    let position = |name: &Entry| {
        caves.iter().position(|cave| cave.is_some_and(|cave| cave.value.trim().eq_ignore_ascii_case(name.value.trim())))
    };
    let starts: Vec<usize> =
        listed(section("start caves"), problems).into_iter().flatten().filter_map(position).collect();
    for (index, entry) in caves.iter().enumerate() {
        let mut level = find_cave(*entry, index, &sections).map_or_else(
            |level| *level,
            |cave| {
                let mut level = read_cave(cave, general, &objects, &theme, foreign.language);
                let next = cave.get("next cave").filter(|next| !next.value.trim().is_empty());
                level.next = Some(next.and_then(position));
                let unlisted = next.filter(|next| position(next).is_none());
                level.problems.extend(unlisted.map(|next| {
                    next.at.error("this cave is not listed under `[Caves]`, so the game ends here").warning()
                }));
                level.intermission = is_intermission(cave);
                level
            },
        );
        level.start = starts.contains(&index) || (starts.is_empty() && index == 0);
        import.levels.push(level);
    }
    Some(import)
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

fn read_cave(cave: &Section, general: &Section, objects: &Objects, theme: &Theme, language: &str) -> Level {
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
        let keys = SETTINGS.iter().map(|(key, setting, fraction)| (cave.get(key), *setting, *fraction)).chain([(
            general.get("frame rate"),
            "frame_rate",
            true,
        )]);
        for (entry, setting, fraction) in
            keys.filter_map(|(entry, setting, fraction)| Some((entry?, setting, fraction)))
        {
            let value =
                number(entry, problems).map(|number| if fraction { number.into() } else { Value::Int(number as i64) });
            value.and_then(|value| problems.at(&entry.at, set(level, theme, setting, value)));
        }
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
    })
}

/// Long rows are cut, and short ones are filled with frame.
fn read_row(level: &mut Scenario, y: i32, row: &Entry, objects: &Objects, theme: &Theme, problems: &Problems) {
    let mut glyphs = row.value.chars();
    for pos in (0..level.size.width).map(|x| CellPos::new(x, y)) {
        match glyphs.next().map(|glyph| (glyph, objects.get(&glyph))) {
            None => level.layers[0].set(pos, Piece::new(theme.layers[0].outside)),
            Some((_, Some(Ok((own, on_goal))))) => {
                level.layers[0].set(pos, own.clone());
                on_goal
                    .then(|| piece(theme, "goal").ok())
                    .flatten()
                    .into_iter()
                    .for_each(|goal| level.layers[1].set(pos, goal));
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
