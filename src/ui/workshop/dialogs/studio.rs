//! The studio's dialogs: names, and taking files in.

use super::adding::{self, NameField};
use super::confirm::or_cancel;
use super::file_chooser::FileChooser;
use crate::authoring::check;
use crate::authoring::edit::{bitmap, colours};
use crate::authoring::forms::FileSort;
use crate::authoring::project::uses::Thing;
use crate::authoring::slots::{Slot, slot};
use crate::authoring::workspace::{Edit, Start, Workspace};
use crate::engine::content::files::has_extension;
use crate::engine::content::role::{Role, role};
use crate::engine::content::text::{counted, sentence};
use crate::engine::content::theme::Theme;
use crate::engine::content::{files, picture, text};
use crate::engine::problem::{At, Problem, Source};
use crate::host::desktop::choosing::Wanted;
use crate::host::desktop::system;
use crate::ui::workshop::action::{Action, Actions, Importing, Naming, ProjectAction, Question, StudioAction};
use crate::ui::workshop::context::{Context, Dialog};
use crate::ui::workshop::studio::picture::state::{FIRST_POSE, PictureAction, PictureOptions};
use crate::ui::workshop::studio::subject::Subject;
use crate::ui::workshop::tab::Tab;
use egui::{DragValue, Ui};
use image::RgbaImage;
use std::path::Path;
use std::sync::Arc;

/// Asks for the name of a theme or of a kind's copy, or for a thing's new one.
pub struct Name {
    naming: Naming,
    name: NameField,
}

impl Name {
    pub fn new(naming: Naming, workspace: &Workspace) -> Self {
        let typed = if let Naming::Rename(thing) = &naming { thing.name(workspace.files()) } else { String::new() };
        Self { naming, name: NameField::with(typed) }
    }
}

fn accept(naming: &Naming, name: &NameField, workspace: &Workspace) -> Result<Actions, String> {
    let typed = name.typed.trim();
    match naming {
        _ if typed.is_empty() => Err("it needs a name".into()),
        Naming::NewTheme => Ok(Actions::one(Edit::NewTheme(typed.into())).then(StudioAction::Open(Tab::Kind))),
        Naming::KindLike(model) => {
            adding::add_kind(&*workspace.theme()?, name.identifier(), Start::Like(model.clone()), None)
        }
        Naming::Pose(_) | Naming::Sprite if !text::is_identifier(&name.identifier()) => {
            Err(text::IDENTIFIER_RULE.into())
        }
        Naming::Pose(others)
            if others.contains(&name.identifier()) || (others.is_empty() && name.identifier() == FIRST_POSE) =>
        {
            Err(format!("`{}` is taken", name.identifier()))
        }
        Naming::Pose(_) => Ok(Actions::one(PictureAction::AddPose(name.identifier()))),
        Naming::Sprite => new_sprite(&*workspace.theme()?, &name.identifier()),
        Naming::Rename(thing) => {
            let new = if matches!(thing, Thing::File(_)) || text::is_identifier(typed) {
                typed.into()
            } else {
                name.identifier()
            };
            workspace.check_name(thing, &new)?;
            Ok(Actions::one(ProjectAction::Rename(thing.clone(), new)))
        }
    }
}

fn new_sprite(theme: &Theme, name: &str) -> Result<Actions, String> {
    if theme.find_sprite(name).is_ok() {
        return Err(format!("this theme has a sprite or a kind `{name}` already"));
    }
    let side = if theme.scene.is_some() { 32 } else { theme.tile_px };
    let (slot, bytes) = (slot(&["sprites", name]), picture::encode(&RgbaImage::new(side, side)).into());
    let show = StudioAction::ShowPicture(Subject::Named(slot.clone()));
    Ok(Actions::one(Edit::AddFile {
        label: "New sprite".into(),
        slot,
        name: format!("{name}.png"),
        bytes,
        keys: Vec::new(),
    })
    .then(show))
}

impl Dialog for Name {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        ui.heading(match &self.naming {
            Naming::NewTheme => "New theme from this one".into(),
            Naming::KindLike(model) => format!("New kind like “{model}”"),
            Naming::Pose(_) => "New pose".into(),
            Naming::Sprite => "New named sprite".into(),
            Naming::Rename(Thing::Entry(_, symbol)) => format!("Rename the {} “{}”", symbol.sort.noun(), symbol.name),
            Naming::Rename(file) => format!("Rename “{}” in the whole project", file.name(cx.workspace.files())),
        });
        match &self.naming {
            Naming::Pose(others) if others.is_empty() => {
                drop(ui.weak(format!("It begins as a copy of this one, which will be called {FIRST_POSE}.")))
            }
            Naming::Pose(_) => drop(
                ui.weak("It begins as a copy of this one, and shows while the field that picks poses has its name."),
            ),
            Naming::Sprite => drop(ui.weak("Scripts draw it by its name, or play it once with flash.")),
            Naming::Rename(Thing::File(path)) if role(cx.workspace.files(), path) == Role::Scenario => {
                ui.weak(match cx.workspace.name_apart_from_file(path) {
                    Some(name) => format!("This is its file's name, which doors use. Players still see “{name}”."),
                    None => "Its file, the doors to it and the name that players see all change.".into(),
                });
            }
            _ => {}
        }
        self.name.show(ui);
        self.name.buttons(ui, |name| accept(&self.naming, name, cx.workspace))
    }
}

/// Asks for a picture, a sound or a palette.
pub struct Import {
    importing: Importing,
    chooser: FileChooser,
}

impl Import {
    pub fn new(importing: Importing) -> Self {
        let endings = match &importing {
            Importing::Palette => &["gpl", "hex"],
            Importing::Picture(_) | Importing::TileSheet => FileSort::Picture.extensions(),
            Importing::File(sort, _) => sort.extensions(),
        };
        Self {
            importing,
            chooser: FileChooser::new("Import a file", "Import", Wanted::File(endings), system::working_folder()),
        }
    }

    fn take(importing: &Importing, path: &Path, cx: Context<'_>) -> Result<Action, Problem> {
        let bytes = cx.workspace.files().read(path)?;
        let unusable = |why: String| Problem::in_file(path, format!("cannot use this file: {why}"));
        Ok(match importing {
            Importing::Picture(slot) => Question::Cut(slot.clone(), picture::decode(&bytes).map_err(unusable)?).into(),
            Importing::TileSheet => super::tile_sheet::question(cx.workspace.files(), path)?.into(),
            Importing::File(sort, slot) => {
                let extension = sort.extensions().iter().find(|extension| has_extension(path, extension));
                let extension = extension
                    .ok_or_else(|| unusable(format!("its name should end in {}", sort.extensions().join(", "))))?;
                check::asset(cx.workspace.files(), path)?;
                Edit::Import(slot.clone(), format!("{}.{extension}", text::slug(&files::stem(path))), bytes).into()
            }
            Importing::Palette => {
                let source = Arc::new(Source { path: path.into(), text: text::decode(&bytes).0 });
                let palette = colours::read_palette(&source.text)
                    .map_err(|(line, why)| At::line_column(&source, line, 1).error(why))?;
                PictureAction::SetOptions(PictureOptions { palette, ..cx.studio.picture.options.clone() }).into()
            }
        })
    }
}

impl Dialog for Import {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        self.chooser.ask(ui, cx, |path| Self::take(&self.importing, &path, cx).unwrap_or_else(Action::show_problem))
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
