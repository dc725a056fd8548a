//! The Picture tab: its tools and their options, around the canvas.

use super::canvas::Canvas;
use super::colours::{Colours, previews};
use super::sheet;
use super::state::{BRUSHES, Brush, LARGEST_BRUSH, OpenPicture, PictureAction, PictureOptions};
use super::strip::Strip;
use crate::authoring::edit::bitmap::Transform;
use crate::authoring::edit::colours;
use crate::authoring::edit::frames::with_in_row;
use crate::authoring::slots::{self, file_slots, slot};
use crate::authoring::workspace::Edit;
use crate::engine::content::files::Files;
use crate::engine::content::node::Node;
use crate::engine::content::picture::Picture;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::run::Setup;
use crate::ui::common::commands::Command;
use crate::ui::common::key_press::ARROWS;
use crate::ui::common::{icons, look};
use crate::ui::workshop::action::{Actions, Importing, Naming, Question, StudioAction};
use crate::ui::workshop::context::{Context, Panel};
use crate::ui::workshop::studio::sharing;
use crate::ui::workshop::studio::subject::Subject;
use egui::{Button, DragValue, ScrollArea, Ui};
use std::path::Path;

const THEME_COLOURS: usize = 108;

/// Most of its state is `PictureState`, since keys and commands reach that too.
#[derive(Default)]
pub struct PicturePanel {
    pub canvas: Canvas,
    colours: Colours,
}

impl Panel for PicturePanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let Some(open) = cx.studio.picture(cx.workspace) else { return Actions::none() };
        let (theme, atlas) = (draft.theme(), cx.player.atlas);
        let mut bar =
            Toolbar { cx, theme, open: &open, options: cx.studio.picture.options.clone(), actions: Actions::none() };
        ui.horizontal_wrapped(|ui| bar.brushes(ui));
        ui.horizontal_wrapped(|ui| bar.second_row(ui));
        let Toolbar { mut options, mut actions, .. } = bar;
        if options.palette.is_empty() {
            options.palette =
                colours::palette_of(theme.all_sprites().map(|sprite| &sprite.picture.pixels), THEME_COLOURS);
        }
        actions.extend(sharing::row(ui, cx.workspace.files(), theme, &open.subject));
        if let Some(why) = open.subject.path(cx.workspace).and_then(|path| why_unusable(cx.workspace.files(), &path)) {
            ui.colored_label(look::bad_text(ui), format!("This is a placeholder. The file cannot be used: {why}."));
        }
        let bare = egui::Frame::NONE.inner_margin(4);
        let frames = egui::Panel::bottom("frames").resizable(false).show_separator_line(false).frame(bare);
        frames
            .show(ui, |ui| Strip { atlas, theme, open: &open, options: &mut options, actions: &mut actions }.show(ui));
        egui::Panel::right("colours").exact_size(164.0).resizable(false).show_separator_line(false).frame(bare).show(
            ui,
            |ui| {
                ScrollArea::vertical().show(ui, |ui| {
                    if !open.is_edges() {
                        previews(ui, atlas, &open, &options);
                    }
                    actions.extend(self.colours.show(ui, &open, &mut options, cx.studio.picture.stroke.is_some()));
                });
            },
        );
        actions.extend(self.canvas.show(ui, cx, theme, &open, &options));
        let has_changed = options != cx.studio.picture.options;
        Actions::all(has_changed.then(|| PictureAction::SetOptions(options).into()).into_iter().chain(actions))
    }
}

fn why_unusable(files: &Files, path: &Path) -> Option<String> {
    files.read(path).map_err(|problem| problem.message).and_then(|bytes| Picture::load(&bytes, None)).err()
}

/// The rows above the canvas, during one frame.
struct Toolbar<'a> {
    cx: Context<'a>,
    theme: &'a Theme,
    open: &'a OpenPicture,
    /// As the controls leave them.
    options: PictureOptions,
    actions: Actions,
}

impl Toolbar<'_> {
    fn brushes(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 1.0;
        for about in &BRUSHES {
            let button = icons::button(about.icon, about.name).keys(about.key.name()).help(about.hint);
            if button.on(self.options.brush == about.brush).clicked(ui) {
                self.options.brush = about.brush;
            }
        }
        ui.separator();
        let zooms = [
            (Command::ZoomOut, icons::ICON_ZOOM_OUT),
            (Command::ZoomIn, icons::ICON_ZOOM_IN),
            (Command::Fit, icons::ICON_FIT_SCREEN),
        ];
        self.actions.extend(
            zooms.into_iter().filter_map(|(command, icon)| self.cx.player.offer.icon_button(ui, command, icon)),
        );
    }

    fn second_row(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.menu_button("Change", |ui| self.change_menu(ui));
        ui.menu_button("Other pictures", |ui| ScrollArea::vertical().show(ui, |ui| self.other_pictures(ui)));
        if self.open.sprite.is_from_sheet {
            ui.menu_button("Tile", |ui| self.tile_menu(ui));
        }
        let options = &mut self.options;
        icons::button(icons::ICON_FLIP, "Mirror")
            .keys("X")
            .help("Draw on both sides at once.")
            .switch(ui, &mut options.mirrored);
        icons::button(icons::ICON_ANIMATION, "Onion skin")
            .keys("N")
            .help("Show the frame before this one faintly.")
            .switch(ui, &mut options.onion);
        if matches!(
            options.brush,
            Brush::Pencil | Brush::Eraser | Brush::Dither | Brush::Line | Brush::Rectangle | Brush::Ellipse
        ) {
            let size = ui.add(DragValue::new(&mut options.size).range(1..=LARGEST_BRUSH).speed(0.1).suffix(" px"));
            size.accessible_name("Brush size").on_hover_text("The brush's size   9 and 0");
        }
        match options.brush {
            Brush::Pencil => {
                let switch = icons::button(icons::ICON_GESTURE, "Pixel-perfect")
                    .help("Leave the lumpy corners out of a thin line.");
                switch.enabled(options.size == 1).switch(ui, &mut options.is_pixel_perfect);
            }
            Brush::Rectangle | Brush::Ellipse => drop(ui.checkbox(&mut options.filled, "Filled")),
            Brush::Recolour => drop(ui.checkbox(&mut options.with_shades, "With its shades")),
            Brush::Dither => {
                for (quarters, label) in [(1, "¼"), (2, "½"), (3, "¾")] {
                    ui.selectable_value(&mut options.quarters, quarters, label).on_hover_text("How much it covers");
                }
            }
            _ => {}
        }
    }

    fn tile_menu(&mut self, ui: &mut Ui) {
        let tile = sheet::picker(ui, self.cx, &self.open.sprite);
        let Some((tile, at)) = tile.map(|tile| Value::list(tile.map(i64::from))).zip(self.open.subject.slot()) else {
            return;
        };
        let rows = slots::node_at(self.theme, at)
            .and_then(|node| node.get("rows"))
            .filter(|rows| rows.is_table())
            .map(Node::value);
        let keys = match (rows, self.open.sprite.rows.get(self.options.row as usize)) {
            (Some(rows), Some(pose)) => vec![("rows", with_in_row(&rows, pose, "tile", tile))],
            _ => vec![("tile", tile)],
        };
        self.actions.push(Edit::SetSpriteKeys { label: "Tile".into(), slot: at.clone(), keys });
    }

    fn change_menu(&mut self, ui: &mut Ui) {
        for command in
            [Command::Copy, Command::Paste, Command::Delete, Command::FlipAcross, Command::FlipDown, Command::Turn]
        {
            let button = Button::new(command.about().label).shortcut_text(command.keys(ui.ctx()));
            self.actions.extend(ui.add(button).clicked().then_some(command));
        }
        for (key, dx, dy) in ARROWS {
            let button = Button::new(format!("Shift {}", key.name().to_lowercase()))
                .shortcut_text(format!("Shift+{}", key.name()));
            self.actions.extend(ui.add(button).clicked().then_some(PictureAction::Transform(Transform::Shift(dx, dy))));
        }
        ui.separator();
        let resize = Button::new("Resize the canvas…").shortcut_text(Command::Resize.keys(ui.ctx()));
        self.actions.extend(ui.add(resize).clicked().then_some(Command::Resize));
        let selection = self.cx.studio.picture.selection.as_ref().map(|selection| selection.area);
        if ui.add_enabled(selection.is_some(), Button::new("Crop to the selection")).clicked() {
            self.actions.extend(selection.map(PictureAction::Crop));
        }
        if let Some(at) = self.open.subject.slot()
            && ui.button("Import…").on_hover_text("Cut a PNG or BMP file into frames").clicked()
        {
            self.actions.push(Question::Import(Importing::Picture(at.clone())));
        }
    }

    /// The chosen kind's first, then those that are no kind's own sprite.
    fn other_pictures(&mut self, ui: &mut Ui) {
        let kind = self.cx.studio.kind(self.theme);
        let own = |key: &str| StudioAction::ShowPicture(Subject::Named(slot(&["kinds", &kind.name, key])));
        self.actions.extend(ui.button(format!("{}: the sprite", kind.label)).clicked().then(|| own("sprite")));
        if !kind.actor
            && ui
                .button(format!("{}: the edges", kind.label))
                .on_hover_text("The fringe that it lays over its neighbours")
                .clicked()
        {
            let has_none = kind.edges.as_ref().is_none_or(|edges| edges.sprite.is_none());
            self.actions.extend(has_none.then(|| Edit::MakeEdges(kind.name.to_string())));
            self.actions.push(own("edges"));
        }
        self.actions.extend(ui.button("New named sprite…").clicked().then_some(Question::Name(Naming::Sprite)));
        ui.separator();
        for at in file_slots(self.theme) {
            let is_other = !slots::names_a_script(&at) && at.last().is_some_and(|key| key != "sprite");
            if is_other && ui.button(at[1..].join(": ")).clicked() {
                self.actions.push(StudioAction::ShowPicture(Subject::Named(at)));
            }
        }
    }
}
