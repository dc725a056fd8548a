//! egg-O-shOOter's `themes.txt`, with the pictures and sounds beside it.

use super::{Foreign, Import, Level, piece, set};
use crate::authoring::edit::toml_text;
use crate::engine::content::field::{self, Field, FieldType};
use crate::engine::content::files::{self, Tree};
use crate::engine::content::grid::Size;
use crate::engine::content::scenario::Object;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::content::{picture, sound, text};
use crate::engine::problem::{At, Problems, unknown};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The keys after `Object`, in lower case, with the fields that they give.
const PLAIN: [(&str, &str); 19] = [
    ("number", "number"),
    ("front", "front"),
    ("rotaxis", "rot_axis"),
    ("movetype", "move_type"),
    ("type", "hit_type"),
    ("startactive", "start_active"),
    ("hitdirection", "hit_direction"),
    ("mirror", "mirror"),
    ("movepointing", "move_pointing"),
    ("speedinfluence", "speed_influence"),
    ("hitsound", "hit_sound"),
    ("appearsound", "appear_sound"),
    ("hittextenglish", "hit_text"),
    ("hittextdeutsch", "hit_text_german"),
    ("texture", "texture"),
    ("f", "activates"),
    ("d", "deactivates"),
    ("connect", "connect"),
    ("koordpre", "sources"),
];
/// Likewise for those that end in `Min` or `Max`.
const RANGED: [(&str, &str); 15] = [
    ("x", "x"),
    ("y", "y"),
    ("vx", "vx"),
    ("vy", "vy"),
    ("d", "size"),
    ("a", "angle"),
    ("vrot", "spin"),
    ("vgrow", "growth"),
    ("grav", "gravity"),
    ("movex", "move_x"),
    ("movey", "move_y"),
    ("movea", "move_angle"),
    ("mover", "move_size"),
    ("sec", "seconds"),
    ("benefit", "benefit"),
];
/// Without a sign, dice pick the direction of these.
const SIGNED: [&str; 5] = ["vx", "vy", "spin", "growth", "gravity"];
const BENEFITS: [&str; 13] = [
    "points",
    "time",
    "ammo",
    "rubber_seconds",
    "speed_up_seconds",
    "speed_up_amount",
    "slow_down_seconds",
    "slow_down_amount",
    "gravity_down_seconds",
    "gravity_down_amount",
    "gravity_up_seconds",
    "gravity_up_amount",
    "light_seconds",
];

struct Line {
    value: String,
    /// Written with `_` in place of `=`.
    inherits: bool,
    at: At,
}

/// An object's lines, by the field that each gives.
type Lines = BTreeMap<String, Line>;

struct Scene {
    at: At,
    general: Lines,
    objects: Vec<Lines>,
}

fn field_for(key: &str) -> Result<String, String> {
    let lower = key.to_lowercase().replace("german", "deutsch");
    let name = lower.strip_prefix("object").unwrap_or(&lower);
    let ranged = RANGED
        .iter()
        .flat_map(|(key, stem)| ["min", "max"].map(|end| (format!("{key}{end}"), format!("{stem}_{end}"))));
    let all: Vec<(String, String)> =
        PLAIN.iter().map(|(key, field)| ((*key).into(), (*field).into())).chain(ranged).collect();
    let found = all.iter().find(|(own, _)| own == name).map(|(_, field)| field.clone());
    found.ok_or_else(|| unknown("parameter", key, all.iter().map(|(own, _)| format!("Object{own}"))))
}

fn scenes(foreign: &Foreign<'_>, problems: &Problems) -> Vec<Scene> {
    let mut scenes = vec![Scene { at: foreign.line(0), general: Lines::new(), objects: Vec::new() }];
    let mut marked = false;
    let mut passed_over = false;
    for (index, line) in foreign.source.text.lines().enumerate() {
        let at = foreign.line(index);
        let text = line.split('#').next().unwrap_or("").trim();
        if line.trim_start().to_lowercase().starts_with("#+++ parameter level") {
            let preamble = scenes.pop_if(|scene| !std::mem::replace(&mut marked, true) && scene.objects.is_empty());
            scenes.push(Scene {
                at,
                general: preamble.map(|scene| scene.general).unwrap_or_default(),
                objects: Vec::new(),
            });
            continue;
        }
        let split = text.find(['=', '_']).filter(|_| text.to_lowercase().starts_with("object"));
        let (Some(split), Some(scene)) = (split, scenes.last_mut()) else {
            if text.to_lowercase().starts_with("object") {
                problems.warn(&at, "this line has no `=`, so it is passed over");
            } else if !text.is_empty() && !std::mem::replace(&mut passed_over, true) {
                problems.warn(
                    &at,
                    "only `Object…` lines are read; this line and the game's other sections are passed over",
                );
            }
            continue;
        };
        let field = match field_for(text[..split].trim()) {
            Ok(field) => field,
            Err(why) => {
                problems.warn(&at, why);
                continue;
            }
        };
        scene.objects.extend((field == "number").then(Lines::new));
        let line = Line { value: text[split + 1..].trim().into(), inherits: text[split..].starts_with('_'), at };
        if let Some(earlier) = scene.objects.last_mut().unwrap_or(&mut scene.general).insert(field, line) {
            problems.warn(&earlier.at, "this parameter is given again further down, so this line is passed over");
        }
    }
    scenes
}

/// The pictures and sounds that the scenes use, copied into the project as they are met.
struct Assets<'a> {
    foreign: &'a Foreign<'a>,
    beside: Vec<PathBuf>,
    folder: String,
    tree: Tree,
    /// The theme's lines for each, by name.
    sprites: BTreeMap<String, String>,
    sounds: BTreeMap<String, String>,
}

impl Assets<'_> {
    /// Copies a file that lies beside `themes.txt`, in any letter case. False, with a warning, when it cannot be used.
    fn take(&mut self, name: &str, is_sound: bool, at: &At, problems: &Problems) -> bool {
        let file = format!("{name}.{}", if is_sound { "wav" } else { "bmp" });
        let path = self.beside.iter().find(|path| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(&file)));
        let folder = self.foreign.source.path.parent().unwrap_or(Path::new(""));
        let usable = path.ok_or(format!("`{file}` is not beside this file")).and_then(|path| {
            self.foreign.files.stays_inside(folder, path)?;
            let bytes = self
                .foreign
                .files
                .disk()
                .read(path, crate::engine::limits::FILE_BYTES)
                .map_err(|problem| problem.message)?;
            let read = if is_sound { sound::open(&bytes).map(drop) } else { picture::decode(&bytes).map(drop) };
            read.map(|()| bytes).map_err(|why| format!("cannot use `{file}`: {why}"))
        });
        let instead = if is_sound { "it stays silent" } else { "a numbered placeholder stands in" };
        let Ok(bytes) = usable.map_err(|why| problems.warn(at, format!("{why}; {instead}"))) else { return false };
        self.tree.insert(Path::new("assets").join(&self.folder).join(&file), bytes);
        let [key, file] = [name, &format!("{}/{file}", self.folder)].map(toml_edit::Value::from);
        let entry = if is_sound {
            format!("{key} = {file}\n")
        } else {
            format!("{key} = {{ file = {file}, frames = 1, transparent = \"#000000\" }}\n")
        };
        if is_sound { &mut self.sounds } else { &mut self.sprites }.insert(name.into(), entry);
        true
    }
}

fn number(text: &str) -> Result<f64, String> {
    text.trim()
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or(format!("`{text}` should be a number"))
}

fn whole(text: &str) -> Result<Value, String> {
    number(text).map(|number| Value::Int(number as i64))
}

/// Reads one entry of a list: `2/100`, `HR5`, `H10/12` or `ad3`.
fn entry(field: &str, text: &str, at: &At, assets: &mut Assets<'_>, problems: &Problems) -> Result<Value, String> {
    let (letters, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let (first, second) = rest.split_once('/').map_or((rest, None), |(first, second)| (first, Some(second)));
    let first = whole(first)?;
    let second = second.map(whole).transpose()?;
    let allowed = [("activates", "HRT"), ("deactivates", "HRT"), ("sources", "abcdefg")]
        .iter()
        .find(|(own, _)| *own == field)
        .map_or("", |(_, letters)| letters);
    if let Some(odd) = letters.chars().find(|letter| !allowed.to_lowercase().contains(letter.to_ascii_lowercase())) {
        return Err(format!(
            "the letter `{odd}` means nothing here{}",
            if allowed.is_empty() { String::new() } else { format!("; use some of `{allowed}`") }
        ));
    }
    let letters: String =
        allowed.chars().filter(|own| letters.chars().any(|letter| letter.eq_ignore_ascii_case(own))).collect();
    let letters = (!letters.is_empty()).then(|| letters.into());
    if second.is_some() && ["sources", "connect"].contains(&field) {
        problems.warn(at, format!("in `{text}`, what follows the `/` means nothing here, so it is passed over"));
    }
    let parts = match field {
        "texture" => {
            let name = format!("object{:03}", first.as_int().unwrap_or(0));
            let picture = if assets.take(&name, false, at, problems) {
                ("sprite", Some(name.into()))
            } else {
                ("missing", Some(first))
            };
            vec![picture, ("ms", second.filter(|ms| ms.as_int() > Some(0)))]
        }
        "sources" | "connect" => vec![("to", Some(first)), ("letters", letters)],
        _ => vec![("on", letters), ("to", Some(first)), ("becomes", second)],
    };
    Ok(Value::record(parts.into_iter().filter_map(|(key, value)| Some((key, value?)))))
}

/// `None` leaves the field as it is.
fn value(field: &Field, line: &Line, assets: &mut Assets<'_>, problems: &Problems) -> Result<Option<Value>, String> {
    Ok(match &field.holds {
        _ if line.value.is_empty() => None,
        FieldType::Text => Some(line.value.as_str().into()),
        FieldType::Sound => assets.take(&line.value, true, &line.at, problems).then(|| line.value.as_str().into()),
        FieldType::Bool => Some((number(&line.value)? != 0.0).into()),
        FieldType::List(_) => {
            let entries = line
                .value
                .split(',')
                .map(str::trim)
                .filter(|text| !text.is_empty() && !text.ends_with("-1") || text.contains('/'));
            Some(Value::list(
                entries
                    .map(|text| entry(&field.name, text, &line.at, assets, problems))
                    .collect::<Result<Vec<_>, _>>()?,
            ))
        }
        _ if field.name.starts_with("seconds") && number(&line.value)? < 0.0 => None,
        holds => {
            let given = number(&line.value)?;
            let choices = || field.choices.iter().filter_map(Value::as_number);
            let kept = given
                .max(field.min.or(choices().reduce(f64::min)).unwrap_or(given))
                .min(field.max.or(choices().reduce(f64::max)).unwrap_or(f64::MAX));
            if kept != given {
                problems.warn(&line.at, format!("{given} is out of range, so {kept} is used"));
            } else if *holds == FieldType::Int && kept.fract() != 0.0 {
                problems.warn(&line.at, format!("{given} is not a whole number, so {} is used", kept.trunc()));
            }
            Some(if *holds == FieldType::Int { Value::Int(kept as i64) } else { kept.into() })
        }
    })
}

/// Column by column, `ObjectBenefitMin` and `ObjectBenefitMax` as a list of benefits.
fn benefits(lines: &Lines, problems: &Problems) -> Value {
    for line in ["benefit_min", "benefit_max"].iter().filter_map(|key| lines.get(*key)) {
        if line.value.split(',').skip(BENEFITS.len()).any(|extra| !extra.trim().is_empty()) {
            problems.warn(
                &line.at,
                format!("there are {} benefits, so the values after them are passed over", BENEFITS.len()),
            );
        }
    }
    let benefit = |(column, gives): (usize, &&str)| {
        let read = |key: &str| {
            let line = lines.get(key)?;
            let text = line.value.split(',').nth(column).map(str::trim).filter(|text| !text.is_empty())?;
            Some((problems.at(&line.at, number(text.trim_start_matches('*')))?, !text.starts_with('*')))
        };
        let given: Vec<(f64, bool)> = ["benefit_min", "benefit_max"].into_iter().filter_map(read).collect();
        given.iter().find(|(amount, replaces)| *amount != 0.0 || *replaces)?;
        let amounts = ["min", "max"].into_iter().zip(given.iter().map(|(amount, _)| Value::Float(*amount)));
        Some(Value::record(amounts.chain([("gives", (*gives).into()), ("replace", given[0].1.into())])))
    };
    Value::list(BENEFITS.iter().enumerate().filter_map(benefit))
}

fn object(lines: &Lines, theme: &Theme, assets: &mut Assets<'_>, problems: &Problems) -> Option<Object> {
    let first = &lines.get("number")?.at;
    let mut piece = problems.at(first, piece(theme, "object"))?;
    let kind = &theme[piece.kind];
    let declared = |name: &str| field::position(&kind.state, name).map(|index| (index, &kind.state[index]));
    let mut give = |name: &str, value: Value, at: &At| {
        let (index, field) = declared(name)?;
        problems.at(at, field.validate(value)).map(|value| piece.set(kind, index, value))
    };
    for (name, line, (_, field)) in lines.iter().filter_map(|(name, line)| Some((name, line, declared(name)?))) {
        problems
            .at(&line.at, value(field, line, assets, problems))
            .flatten()
            .and_then(|value| give(name, value, &line.at));
    }
    for stem in SIGNED {
        let ends: Vec<&str> =
            ["min", "max"].iter().filter_map(|end| Some(lines.get(&format!("{stem}_{end}"))?.value.as_str())).collect();
        let unsigned = !ends.iter().any(|end| end.starts_with(['+', '-']))
            && ends.iter().any(|end| number(end).is_ok_and(|number| number != 0.0));
        give(&format!("{stem}_either_way"), unsigned.into(), first);
    }
    let can_inherit = |name: &&String| {
        declared("inherit").is_some_and(|(_, field)| field.validate(Value::list([name.as_str()])).is_ok())
    };
    let mut inherited = Vec::new();
    for (name, line) in lines.iter().filter(|(_, line)| line.inherits) {
        if can_inherit(&name) {
            inherited.push(name.as_str());
        } else {
            problems.warn(&line.at, "this parameter cannot be inherited, so its `_` counts as `=`");
        }
    }
    give("inherit", Value::list(inherited), first);
    give("benefits", benefits(lines, problems), lines.get("benefit_min").map_or(first, |line| &line.at));
    Some(Object::new(theme, piece, 0.0, 0.0))
}

pub fn recognises(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().to_lowercase().starts_with("objectnumber"))
}

pub fn read(foreign: &Foreign<'_>, problems: &Problems) -> Import {
    let mut import = Import::default();
    let Some(mut theme) = foreign.theme("egg_shooter", problems) else { return import };
    let folder = foreign.source.path.parent().unwrap_or(Path::new(""));
    import.name = text::title(&files::stem(folder));
    let parent = std::mem::replace(&mut theme.id, format!("egg-{}", text::slug(&import.name)));
    let (tree, sprites, sounds) = Default::default();
    let mut assets = Assets {
        foreign,
        beside: foreign.files.disk().files_in(folder),
        folder: theme.id.clone(),
        tree,
        sprites,
        sounds,
    };
    for (index, scene) in scenes(foreign, problems).iter().enumerate() {
        import.levels.push(Level::make(
            &format!("Level {}", index + 1),
            scene.at.clone(),
            &theme,
            Size::default(),
            |level, places, problems| {
                for (name, line) in &scene.general {
                    match name.as_str() {
                        "speed_influence" => drop(problems.at(
                            &line.at,
                            number(&line.value).and_then(|on| set(level, &theme, name, (on != 0.0).into())),
                        )),
                        _ => problems.warn(&line.at, "this comes before any `ObjectNumber`, so it is passed over"),
                    }
                }
                level
                    .objects
                    .extend(scene.objects.iter().filter_map(|lines| object(lines, &theme, &mut assets, problems)));
                places.extend(scene.objects.iter().filter_map(|lines| Some(lines.get("number")?.at.clone())));
            },
        ));
    }
    let [sprites, sounds] = [assets.sprites, assets.sounds].map(|lines| lines.into_values().collect::<String>());
    let text =
        format!("{}\n[sprites]\n{sprites}\n[sounds]\n{sounds}", toml_text::extending_theme(&import.name, &parent));
    import.tree = assets.tree;
    import.tree.insert(Path::new("themes").join(format!("{}.toml", theme.id)), text.as_bytes().into());
    import
}
