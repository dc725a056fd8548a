//! The studio's questions: names, removing a kind, and taking files in.

use super::Subject;
use crate::app::dialogs::{Dialog, choice, focus_first};
use crate::app::editor::Tab;
use crate::app::file_dialog::FileDialog;
use crate::app::{App, look};
use crate::content::value::Value;
use crate::content::{files, picture, sound, text};
use crate::edit::bitmap;
use crate::problem::Problem;
use crate::workspace::studio::Slot;
use egui::{DragValue, Ui};
use image::RgbaImage;
use std::path::Path;

#[derive(Clone, Debug)]
pub enum Purpose {
    NewTheme,
    NewKind,
    Duplicate(String),
    Rename(String),
    Palette,
    Picture(Slot),
    Sound(Slot),
}

pub enum Question {
    /// What has been typed, and why it was refused.
    Name(Purpose, String, String),
    /// The kind and its uses.
    Remove(String, Vec<String>),
    File(Purpose, FileDialog),
    /// A picture to be cut into frames of this size.
    Cut(Slot, RgbaImage, [u32; 2]),
}

impl App {
    pub(in crate::app) fn ask(&mut self, purpose: Purpose) {
        let folder = || FileDialog::import(std::env::current_dir().unwrap_or_default());
        self.dialog = Some(Dialog::Studio(match &purpose {
            Purpose::Palette | Purpose::Picture(_) | Purpose::Sound(_) => Question::File(purpose, folder()),
            _ => Question::Name(purpose, String::new(), String::new()),
        }));
    }

    pub(in crate::app) fn studio_question(&mut self, ui: &mut Ui, question: &mut Question) -> Option<()> {
        match question {
            Question::Name(purpose, name, refusal) => {
                ui.heading(match purpose {
                    Purpose::NewTheme => "New theme from this one".into(),
                    Purpose::Rename(old) => format!("Rename `{old}` in the whole project"),
                    Purpose::Duplicate(model) => format!("New kind like `{model}`"),
                    _ => "New kind".into(),
                });
                let field = ui.add(egui::TextEdit::singleline(name).hint_text("Name").desired_width(f32::INFINITY));
                focus_first(ui, &field);
                ui.colored_label(look::BAD, refusal.as_str());
                if choice(ui, &["OK", "Cancel"])? == 0 {
                    self.use_name(purpose, name.trim()).map_err(|why| *refusal = text::sentence(&why)).ok()?;
                }
                Some(())
            }
            Question::Remove(kind, uses) => {
                ui.heading(format!("Remove `{kind}`?"));
                ui.label(if uses.is_empty() {
                    "Nothing uses it."
                } else {
                    "It leaves these levels; lines that name it are left for you to mend."
                });
                egui::ScrollArea::vertical()
                    .max_height(240.0)
                    .show(ui, |ui| uses.iter().for_each(|line| drop(ui.weak(line))));
                choice(ui, &["Remove", "Cancel"]).map(|chosen| {
                    if chosen == 0 {
                        self.workspace.remove_kind(kind)
                    }
                })
            }
            Question::File(purpose, files) => files.show(ui).map(|path| {
                self.take_file(purpose, &path).unwrap_or_else(|problem| self.dialog = Some(Dialog::Problem(problem)));
            }),
            Question::Cut(slot, pixels, size) => {
                ui.heading(format!("Cut {} × {} pixels into frames", pixels.width(), pixels.height()));
                ui.horizontal(|ui| {
                    ui.add(DragValue::new(&mut size[0]).range(1..=pixels.width()).prefix("width "));
                    ui.add(DragValue::new(&mut size[1]).range(1..=pixels.height()).prefix("height "));
                });
                let strip = bitmap::cut_into_frames(pixels, *size);
                ui.label(strip.as_ref().map_or_else(
                    |why| text::sentence(why),
                    |strip| text::counted((strip.width() / size[0]) as usize, "frame"),
                ));
                if choice(ui, &["Import", "Cancel"])? == 0 {
                    let (strip, name) = (strip.ok()?, format!("{}.png", slot.get(1)?));
                    let frames = [("frames", Value::Int((strip.width() / size[0]).into()))];
                    self.workspace.add_file("Import", slot, "assets", &name, picture::encode(&strip).into(), &frames);
                    self.studio.picture.show(Subject::Named(slot.clone()));
                }
                Some(())
            }
        }
    }

    fn use_name(&mut self, purpose: &Purpose, name: &str) -> Result<(), String> {
        let kind = name.to_lowercase().replace([' ', '-'], "_");
        match purpose {
            Purpose::NewTheme if name.is_empty() => return Err("a theme needs a name".into()),
            Purpose::NewTheme => self.workspace.new_theme(name),
            Purpose::Rename(old) => self.workspace.rename_kind(old, &kind)?,
            Purpose::Duplicate(model) => self.workspace.add_kind(&kind, Some(model))?,
            _ => self.workspace.add_kind(&kind, None)?,
        }
        if !matches!(purpose, Purpose::NewTheme) {
            self.choose_kind(&kind);
            self.hold_kind(&kind);
        }
        self.open_studio(Tab::Kind);
        Ok(())
    }

    fn take_file(&mut self, purpose: &Purpose, path: &Path) -> Result<(), Problem> {
        let bytes = self.workspace.files().read(path)?;
        let unusable = |why: String| Problem::in_file(path, format!("cannot use this file: {why}"));
        match purpose {
            Purpose::Picture(slot) => {
                let pixels = picture::decode(&bytes).map_err(unusable)?;
                let tile = self.workspace.current_theme().map_or(1, |theme| theme.tile_px);
                let is_sheet = [pixels.width(), pixels.height()].iter().all(|side| side.is_multiple_of(tile));
                let size = if is_sheet { [tile; 2] } else { [pixels.width(), pixels.height()] };
                self.dialog = Some(Dialog::Studio(Question::Cut(slot.clone(), pixels, size)));
            }
            Purpose::Sound(slot) => {
                sound::open(&bytes).map_err(unusable)?;
                let name = format!(
                    "{}.{}",
                    text::slug(&files::stem(path)),
                    if files::has_extension(path, "ogg") { "ogg" } else { "wav" }
                );
                self.workspace.add_file("Import", slot, "assets", &name, bytes, &[]);
            }
            _ => {
                let source =
                    std::sync::Arc::new(crate::problem::Source { path: path.into(), text: text::decode(&bytes).0 });
                let colours = bitmap::read_palette(&source.text)
                    .map_err(|(line, why)| crate::problem::At::line_column(&source, line, 1).error(why))?;
                self.studio.picture.palette = [bitmap::CLEAR].into_iter().chain(colours).collect();
            }
        }
        Ok(())
    }
}
