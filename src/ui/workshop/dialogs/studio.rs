//! The studio's dialogs: names, and taking files in.

use super::confirm::{closing, or_cancel};
use super::file_chooser::FileChooser;
use crate::authoring::edit::bitmap;
use crate::authoring::slots::Slot;
use crate::authoring::workspace::check_new_name;
use crate::authoring::workspace::{Edit, Workspace};
use crate::engine::content::files::has_extension;
use crate::engine::content::text::{counted, sentence};
use crate::engine::content::{files, picture, sound, text};
use crate::engine::problem::Source;
use crate::engine::problem::{At, Problem};
use crate::ui::common::{dialog, look};
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::action::{Importing, Naming, Question, StudioAction};
use crate::ui::workshop::context::{Context, Dialog};
use crate::ui::workshop::editor::state::{EditorAction, Side};
use crate::ui::workshop::studio::picture::state::{PictureAction, PictureOptions};
use crate::ui::workshop::studio::subject::Subject;
use crate::ui::workshop::tab::Tab;
use egui::{DragValue, Ui};
use image::RgbaImage;
use std::path::Path;
use std::sync::Arc;

/// Asks for the name of a theme or a kind.
pub struct Name {
    naming: Naming,
    typed: String,
    /// Why the last try was refused.
    refusal: String,
}

impl Name {
    pub fn new(naming: Naming) -> Self {
        Self { naming, typed: String::new(), refusal: String::new() }
    }

    fn accept(&self, workspace: &Workspace) -> Result<Actions, String> {
        let typed = self.typed.trim();
        let name = typed.to_lowercase().replace([' ', '-'], "_");
        let change: Action = match &self.naming {
            Naming::NewTheme if typed.is_empty() => return Err("a theme needs a name".into()),
            Naming::NewTheme => {
                return Ok(Actions::one(Edit::NewTheme(typed.into())).then(StudioAction::Open(Tab::Kind)));
            }
            Naming::NewKind => Edit::AddKind { name: name.clone(), like: None }.into(),
            Naming::KindLike(model) => Edit::AddKind { name: name.clone(), like: Some(model.clone()) }.into(),
            Naming::RenameKind(old) => StudioAction::RenameKind { old: old.clone(), new: name.clone() }.into(),
        };
        check_new_name(&*workspace.theme()?, &name)?;
        Ok(Actions::one(change)
            .then(StudioAction::ChooseKind(name.clone()))
            .then(EditorAction::Hold(Side::Left, name))
            .then(StudioAction::Open(Tab::Kind)))
    }
}

impl Dialog for Name {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        ui.heading(match &self.naming {
            Naming::NewTheme => "New theme from this one".into(),
            Naming::NewKind => "New kind".into(),
            Naming::KindLike(model) => format!("New kind like `{model}`"),
            Naming::RenameKind(old) => format!("Rename `{old}` in the whole project"),
        });
        dialog::name_field(ui, &mut self.typed, "Name");
        ui.colored_label(look::BAD, &self.refusal);
        or_cancel(ui, "OK", || self.accept(cx.workspace).map_err(|why| self.refusal = sentence(&why)).ok())
    }
}

/// Asks for a picture, a sound or a palette.
pub struct Import {
    importing: Importing,
    chooser: FileChooser,
}

impl Import {
    pub fn new(importing: Importing) -> Self {
        Self { importing, chooser: FileChooser::import() }
    }

    fn take(&self, path: &Path, cx: Context<'_>) -> Result<Action, Problem> {
        let bytes = cx.workspace.files().read(path)?;
        let unusable = |why: String| Problem::in_file(path, format!("cannot use this file: {why}"));
        Ok(match &self.importing {
            Importing::Picture(slot) => Question::Cut(slot.clone(), picture::decode(&bytes).map_err(unusable)?).into(),
            Importing::Sound(slot) => {
                sound::open(&bytes).map_err(unusable)?;
                let extension = if has_extension(path, "ogg") { "ogg" } else { "wav" };
                let name = format!("{}.{extension}", text::slug(&files::stem(path)));
                Edit::AddFile { label: "Import".into(), slot: slot.clone(), name, bytes, keys: Vec::new() }.into()
            }
            Importing::Palette => {
                let source = Arc::new(Source { path: path.into(), text: text::decode(&bytes).0 });
                let colours = bitmap::read_palette(&source.text)
                    .map_err(|(line, why)| At::line_column(&source, line, 1).error(why))?;
                let palette = [bitmap::CLEAR].into_iter().chain(colours).collect();
                PictureAction::SetOptions(PictureOptions { palette, ..cx.studio.picture.options.clone() }).into()
            }
        })
    }
}

impl Dialog for Import {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let Some(path) = self.chooser.show(ui) else { return Actions::none() };
        closing(Actions::one(self.take(&path, cx).unwrap_or_else(Action::show_problem)))
    }
}

/// Asks for the size of an imported picture's frames.
pub struct Cut {
    slot: Slot,
    pixels: RgbaImage,
    frame_px: [u32; 2],
}

impl Cut {
    /// It suggests the theme's tiles if the picture is made of whole ones.
    pub fn new(slot: Slot, pixels: RgbaImage, workspace: &Workspace) -> Self {
        let tile = workspace.theme().map_or(1, |theme| theme.tile_px);
        let whole = [pixels.width(), pixels.height()];
        let frame_px = if whole.iter().all(|side| side.is_multiple_of(tile)) { [tile; 2] } else { whole };
        Self { slot, pixels, frame_px }
    }
}

impl Dialog for Cut {
    fn show(&mut self, ui: &mut Ui, _cx: Context<'_>) -> Actions {
        let Self { slot, pixels, frame_px } = self;
        ui.heading(format!("Cut {} × {} pixels into frames", pixels.width(), pixels.height()));
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut frame_px[0]).range(1..=pixels.width()).prefix("width "));
            ui.add(DragValue::new(&mut frame_px[1]).range(1..=pixels.height()).prefix("height "));
        });
        let strip = bitmap::cut_into_frames(pixels, *frame_px);
        let frames_of = |strip: &RgbaImage| (strip.width() / frame_px[0]) as usize;
        ui.label(match &strip {
            Ok(strip) => counted(frames_of(strip), "frame"),
            Err(why) => sentence(why),
        });
        or_cancel(ui, "Import", || {
            let strip = strip.ok()?;
            let edit = Edit::AddFile {
                label: "Import".into(),
                slot: slot.clone(),
                name: format!("{}.png", slot.get(1)?),
                bytes: picture::encode(&strip).into(),
                keys: vec![("frames", frames_of(&strip).into())],
            };
            Some(Actions::one(edit).then(StudioAction::ShowPicture(Subject::Named(slot.clone()))))
        })
    }
}
