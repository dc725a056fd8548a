//! New scripts, pictures and sounds, for the places in a theme that name them.

use super::Workspace;
use crate::authoring::forms::{FileSort, Form, Holds};
use crate::engine::content::files::{self, Bytes, has_extension};
use crate::engine::content::pack::{self, Manifest};
use crate::engine::content::picture::{self, Picture};
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use image::{ImageFormat, RgbaImage, imageops};
use std::io::Cursor;
use std::path::Path;

const ICON_PX: u32 = 32;
const GAME_SCRIPT: &str =
    "// The game as a whole. Without a `tick` here, each layer is scanned and then the actors act.

// Fills the top bar, as in `show(\"Score\", vars.score)`.
fn hud() {
}
";
const KIND_SCRIPT: &str = "// Called once on every tick for each object of this kind. `this` is the object.
fn tick() {
}
";
const SOLVER_SCRIPT: &str = "// Advice for the solver: a number that is higher nearer to a win.
fn progress() {
    0
}
";

fn script_for(slot: &[&str]) -> String {
    match slot {
        ["script"] => GAME_SCRIPT.into(),
        ["solver", _] => SOLVER_SCRIPT.into(),
        ["modules", name] => format!("// Shared code. Other scripts call its functions as `{name}::function()`.\n"),
        _ => KIND_SCRIPT.into(),
    }
}

/// A stand-in to draw over, large enough for all that a sprite's keys cut from it.
pub(super) fn picture_for(name: &str, theme: &Theme, sprite: &Value, is_edges: bool) -> RgbaImage {
    let usual = if theme.scene.is_some() { 32 } else { theme.tile_px };
    let number = |value: Option<&Value>, usual: u32| {
        value.and_then(Value::as_int).map_or(usual, |own| own.clamp(0, 4096) as u32)
    };
    let pair = |table: &Value, key: &str, usual: u32| {
        [0, 1].map(|axis| number(table.get(key).and_then(|pair| pair.items().get(axis)), usual))
    };
    let [width, height] = pair(sprite, "size", usual).map(|side| side.max(1));
    let frames = number(sprite.get("frames"), if is_edges { 8 } else { 1 });
    let rows = sprite.get("rows").cloned().unwrap_or_default();
    let mut reach = [frames, number(sprite.get("variants"), 1).max(rows.items().len() as u32)];
    reach = [0, 1].map(|axis| reach[axis] + pair(sprite, "tile", 0)[axis]);
    if let Value::Record(rows) = &rows {
        for row in rows.values() {
            let [column, row_number] = pair(row, "tile", 0);
            reach = [reach[0].max(column + number(row.get("frames"), frames)), reach[1].max(row_number + 1)];
        }
    }
    let (margin, spacing) = (number(sprite.get("margin"), 0), number(sprite.get("spacing"), 0));
    let whole = |count: u32, side: u32| (2 * margin + count.max(1) * (side + spacing) - spacing).min(4096);
    let mut pixels = RgbaImage::new(whole(reach[0], width), whole(reach[1], height));
    let tile = imageops::resize(&Picture::placeholder(name).pixels, width, height, imageops::Nearest);
    for left in (margin..pixels.width()).step_by((width + spacing) as usize).filter(|_| !is_edges) {
        for top in (margin..pixels.height()).step_by((height + spacing) as usize) {
            imageops::replace(&mut pixels, &tile, left.into(), top.into());
        }
    }
    pixels
}

fn encoded(pixels: &RgbaImage, name: &str) -> Result<Vec<u8>, String> {
    if !has_extension(Path::new(name), "bmp") {
        return Ok(picture::encode(pixels));
    }
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, ImageFormat::Bmp).map_err(|error| error.to_string())?;
    Ok(bytes.into_inner())
}

/// A short beep.
fn wav() -> Result<Vec<u8>, hound::Error> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
    for sample in 0..2500i16 {
        writer.write_sample((2500 - sample) * if sample % 50 < 25 { 3 } else { -3 })?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}

impl FileSort {
    /// Whether a file of this name can be made from nothing.
    pub fn can_be_made(self, name: &str) -> bool {
        match self {
            Self::Script | Self::Picture => true,
            Self::Sound => has_extension(Path::new(name), "wav"),
            Self::Font => false,
        }
    }
}

impl Workspace {
    pub(super) fn make_file(&mut self, label: &str, slot: &[String], name: Option<String>) -> Result<(), String> {
        if slot == [Manifest::ICON] {
            let blank =
                imageops::resize(&Picture::placeholder(Manifest::ICON).pixels, ICON_PX, ICON_PX, imageops::Nearest);
            return self.add_icon(label, "icon.png", picture::encode(&blank).into());
        }
        let theme = self.theme()?;
        let path = self.own_theme(label)?;
        let project = self.files().project_of(&path);
        let form = Form::read(self.files(), &path).ok_or("the theme is not valid TOML; fix its text first")?;
        let Some(Holds::File(sort)) = form.holds(slot) else { return Err("no file is named there".into()) };
        let keys: Vec<&str> = slot.iter().map(String::as_str).collect();
        let written = form.value(slot);
        let missing = written
            .as_text()
            .filter(|name| !name.is_empty() && self.files().find(&project, sort.folder(), name).is_err());
        let stem = match keys[..] {
            ["script"] => "game".into(),
            ["kinds", kind, key @ ("edges" | "editor_sprite"), _] => format!("{kind}_{key}"),
            [_, name, ..] if name != "script" => name.into(),
            _ => keys[0].to_owned(),
        };
        let wanted = missing.map(String::from).or(name).unwrap_or_else(|| format!("{stem}.{}", sort.extensions()[0]));
        let place = project.join(sort.folder()).join(files::relative(&wanted)?);
        let around = &slot[..slot.len() - 1];
        let bytes: Bytes = match sort {
            FileSort::Script => script_for(&keys).as_bytes().into(),
            FileSort::Picture => {
                let layout = if missing.is_some() { form.value(around) } else { Value::None };
                encoded(&picture_for(&stem, &theme, &layout, keys.contains(&"edges")), &wanted)?.into()
            }
            FileSort::Sound if sort.can_be_made(&wanted) => wav().map_err(|error| error.to_string())?.into(),
            _ => return Err(format!("a file such as `{wanted}` cannot be made here; import one")),
        };
        if missing.is_some() {
            self.documents.edit_bytes(label, &place, Some(bytes));
            return Ok(());
        }
        let name = self.add_under_free_name(label, &project, sort.folder(), &wanted, bytes);
        self.name_file(label, slot, name)
    }

    /// The icon is the project's, not the theme's.
    fn add_icon(&mut self, label: &str, name: &str, bytes: Bytes) -> Result<(), String> {
        let project = self.files().project_of(self.play.level().ok_or("no project is open")?);
        let manifest = self.own_file(&project.join(pack::MANIFEST))?;
        let name = self.add_under_free_name(label, manifest.parent().unwrap_or(&project), "assets", name, bytes);
        self.write_key(label, &manifest, &[Manifest::ICON.into()], Some(&name.into()))
    }

    /// A new picture is a whole one, so the keys that cut up the old one go.
    fn name_file(&mut self, label: &str, slot: &[String], name: String) -> Result<(), String> {
        match slot {
            [around @ .., sprite, file] if file == "file" && (sprite.ends_with("sprite") || around == ["sprites"]) => {
                self.set_in_theme(label, &slot[..slot.len() - 1], Some(&name.into()))
            }
            _ => self.set_in_theme(label, slot, Some(&name.into())),
        }
    }

    pub(super) fn import_file(&mut self, slot: Option<&[String]>, name: &str, bytes: Bytes) -> Result<(), String> {
        const LABEL: &str = "Import";
        if slot.is_some_and(|slot| slot == [Manifest::ICON]) {
            return self.add_icon(LABEL, name, bytes);
        }
        let theme = self.own_theme(LABEL)?;
        let project = self.files().project_of(&theme);
        let name = self.add_under_free_name(LABEL, &project, "assets", name, bytes);
        slot.map_or(Ok(()), |slot| self.name_file(LABEL, slot, name))
    }
}
