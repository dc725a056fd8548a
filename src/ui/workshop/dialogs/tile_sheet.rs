//! Asks for a tile sheet's grid, and for the tiles that are to be kinds.

use super::confirm::closing;
use crate::authoring::workspace::{Edit, Tile, TileGrid, TileKinds, Workspace, check_new_name};
use crate::engine::content::files::{self, Bytes, Files};
use crate::engine::content::picture::Picture;
use crate::engine::content::text::{self, counted, sentence};
use crate::engine::content::theme::Theme;
use crate::engine::problem::Problem;
use crate::ui::common::dialog::{self, Manner};
use crate::ui::common::look;
use crate::ui::workshop::action::{Action, Actions, Departure, FileAction, Question, StudioAction};
use crate::ui::workshop::context::{Context, Dialog};
use crate::ui::workshop::editor::state::{EditorAction, Side};
use crate::ui::workshop::widgets::colour::checker;
use egui::{Color32, DragValue, Rect, ScrollArea, Sense, StrokeKind, TextEdit, Ui, Vec2, vec2};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const LIST_WIDTH: f32 = 270.0;

pub fn question(files: &Files, path: &Path) -> Result<Question, Problem> {
    let bytes = files.read(path)?;
    let picture =
        Picture::load(&bytes, None).map_err(|why| Problem::in_file(path, format!("cannot use this file: {why}")))?;
    Ok(Question::TileSheet(path.into(), bytes, picture))
}

pub struct TileSheet {
    path: PathBuf,
    picture: Arc<Picture>,
    kinds: TileKinds,
    refusal: String,
    /// A tile has just been added, and its name is to be typed.
    wants_name: bool,
}

impl TileSheet {
    pub fn new(path: PathBuf, bytes: Bytes, picture: Arc<Picture>, workspace: &Workspace) -> Self {
        let tile = workspace.theme().map_or(16, |theme| theme.tile_px);
        let grid = TileGrid {
            size: [tile.min(picture.pixels.width()), tile.min(picture.pixels.height())],
            margin: 0,
            spacing: 0,
        };
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let file = format!("{}.{ending}", text::slug(&files::stem(&path)));
        Self {
            path,
            picture,
            kinds: TileKinds { file, bytes, grid, tiles: Vec::new(), layer: None, starter: 0 },
            refusal: String::new(),
            wants_name: false,
        }
    }

    fn grid_fields(&mut self, ui: &mut Ui) {
        let (grid, pixels) = (&mut self.kinds.grid, &self.picture.pixels);
        let [width, height] = &mut grid.size;
        let fields = [
            ("Tile width", width, 1..=pixels.width()),
            ("Tile height", height, 1..=pixels.height()),
            ("Margin", &mut grid.margin, 0..=64),
            ("Spacing", &mut grid.spacing, 0..=64),
        ];
        for (name, number, range) in fields {
            let label = ui.label(name);
            ui.add(DragValue::new(number).range(range).speed(0.1)).labelled_by(label.id);
        }
        let [columns, rows] = grid.count(pixels);
        ui.weak(format!("{columns} × {rows} tiles"));
        self.kinds.tiles.retain(|tile| tile.place[0] + tile.frames <= columns && tile.place[1] < rows);
    }

    /// A click adds a tile or takes it away. With Shift, the last one's frames reach to there.
    fn choose(&mut self, [column, row]: [u32; 2], extends: bool, theme: &Theme) {
        let tiles = &mut self.kinds.tiles;
        let has_it =
            |tile: &Tile| tile.place[1] == row && (tile.place[0]..tile.place[0] + tile.frames).contains(&column);
        if let Some(last) = tiles.last_mut().filter(|last| extends && last.place[1] == row && last.place[0] <= column) {
            last.frames = column - last.place[0] + 1;
        } else if tiles.extract_if(.., |tile| has_it(tile)).count() == 0 {
            let is_free =
                |name: &String| check_new_name(theme, name).is_ok() && tiles.iter().all(|tile| tile.name != *name);
            let name = (1..).map(|number| format!("tile_{number}")).find(is_free).unwrap_or_default();
            tiles.push(Tile { name, place: [column, row], frames: 1, is_solid: false });
            self.wants_name = true;
        }
    }

    fn sheet(&mut self, ui: &mut Ui, cx: Context<'_>, theme: &Theme, room: Vec2) {
        let (grid, size) =
            (self.kinds.grid, vec2(self.picture.pixels.width() as f32, self.picture.pixels.height() as f32));
        let zoom = (room / size).min_elem().max(24.0 / grid.size[0].max(grid.size[1]) as f32).round().clamp(1.0, 8.0);
        let (rect, response) = ui.allocate_exact_size(size * zoom, Sense::CLICK);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Sheet"));
        let (painter, placed) = (ui.painter(), cx.player.atlas.place(ui.ctx(), &self.picture));
        checker(painter, rect);
        painter.image(placed.texture, rect, placed.uv([0.0, 0.0, size.x, size.y]), Color32::WHITE);
        let of_tile = |place: [u32; 2]| {
            let [corner, size] =
                [grid.corner(place), grid.size].map(|pair| Vec2::from(pair.map(|side| side as f32)) * zoom);
            Rect::from_min_size(rect.min + corner, size)
        };
        let [columns, rows] = grid.count(&self.picture.pixels);
        let place_at = |pos: egui::Pos2| {
            let pixel = (pos - rect.min) / zoom;
            [0, 1].map(|axis| (pixel[axis] as u32).saturating_sub(grid.margin) / (grid.size[axis] + grid.spacing))
        };
        let [first, last] = [painter.clip_rect().min, painter.clip_rect().max].map(place_at);
        let in_view = (first[1]..rows.min(last[1] + 1))
            .flat_map(|row| (first[0]..columns.min(last[0] + 1)).map(move |column| [column, row]));
        for place in in_view.take(5000) {
            painter.rect_stroke(of_tile(place), 0.0, (1.0, Color32::from_white_alpha(50)), StrokeKind::Inside);
        }
        for tile in &self.kinds.tiles {
            let frames = of_tile(tile.place).union(of_tile([tile.place[0] + tile.frames - 1, tile.place[1]]));
            painter.rect_stroke(frames, 0.0, (3.0, look::ACCENT), StrokeKind::Middle);
        }
        if let Some(place) = response.hover_pos().map(place_at).filter(|[column, row]| *column < columns && *row < rows)
        {
            painter.rect_stroke(of_tile(place), 0.0, (2.0, Color32::WHITE), StrokeKind::Inside);
            if response.clicked() {
                self.choose(place, ui.input(|input| input.modifiers.shift), theme);
            }
        }
    }

    fn list(&mut self, ui: &mut Ui, cx: Context<'_>, theme: &Theme) {
        if self.kinds.tiles.is_empty() {
            ui.weak("Click a tile to make a kind of it. Shift+click further along its row for an animation.");
        }
        let placed = cx.player.atlas.place(ui.ctx(), &self.picture);
        let newest = std::mem::take(&mut self.wants_name).then_some(self.kinds.tiles.len());
        for (number, tile) in (1..).zip(&mut self.kinds.tiles) {
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(32.0), Sense::hover());
                let ([left, top], [width, height]) = (self.kinds.grid.corner(tile.place), self.kinds.grid.size);
                checker(ui.painter(), rect);
                ui.painter().image(
                    placed.texture,
                    rect,
                    placed.uv([left, top, width, height].map(|side| side as f32)),
                    Color32::WHITE,
                );
                let field = ui
                    .add(TextEdit::singleline(&mut tile.name).desired_width(130.0))
                    .accessible_name(format!("Name of kind {number}"));
                if field.gained_focus() || newest == Some(number) {
                    dialog::select_all(ui, &field);
                }
                if theme.tags.contains_key("solid") && theme.starters.is_empty() {
                    ui.checkbox(&mut tile.is_solid, "solid").on_hover_text("Gives it the tag `solid`");
                }
            });
        }
    }

    fn accept(&self, theme: &Theme) -> Result<Actions, String> {
        let mut kinds = self.kinds.clone();
        for index in 0..kinds.tiles.len() {
            let name = kinds.tiles[index].name.trim().to_lowercase().replace([' ', '-'], "_");
            check_new_name(theme, &name)?;
            if kinds.tiles[..index].iter().any(|other| other.name == name) {
                return Err(format!("two tiles are called `{name}`"));
            }
            kinds.tiles[index].name = name;
        }
        let first = kinds.tiles.first().ok_or("click at least one tile")?.name.clone();
        let notice = Action::notify(format!("The palette has {} more.", counted(kinds.tiles.len(), "kind")));
        let added = Actions::one(Edit::AddTileKinds(Box::new(kinds))).then(notice);
        Ok(added.then(StudioAction::ChooseKind(first.clone())).then(EditorAction::Hold(Side::Left, first)))
    }
}

impl Dialog for TileSheet {
    fn manner(&self) -> Manner {
        Manner::Wide
    }

    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let Some(theme) = cx.theme() else { return Actions::one(Action::CLOSE_DIALOG) };
        ui.heading(format!("Kinds from {}", self.path.file_name().unwrap_or_default().display()));
        ui.horizontal_wrapped(|ui| self.grid_fields(ui));
        let room = vec2(ui.available_width() - LIST_WIDTH, (ui.ctx().content_rect().height() - 250.0).min(460.0));
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), room.y),
            egui::Layout::left_to_right(egui::Align::Min),
            |ui| {
                ScrollArea::both()
                    .id_salt("sheet")
                    .auto_shrink(false)
                    .max_width(room.x)
                    .max_height(room.y)
                    .show(ui, |ui| self.sheet(ui, cx, theme, room));
                ui.vertical(|ui| {
                    ScrollArea::vertical().id_salt("kinds").max_height(room.y).show(ui, |ui| self.list(ui, cx, theme))
                });
            },
        );
        ui.horizontal_wrapped(|ui| {
            if theme.layers.len() > 1 && theme.starters.is_empty() {
                ui.label("On the layer");
                for (index, layer) in theme.layers.iter().enumerate() {
                    ui.selectable_value(&mut self.kinds.layer, (index > 0).then(|| layer.name.clone()), &layer.name);
                }
            }
            if !theme.starters.is_empty() {
                ui.label("Each begins as");
                for (index, starter) in theme.starters.iter().enumerate() {
                    ui.selectable_value(&mut self.kinds.starter, index, &starter.label).on_hover_text(&starter.help);
                }
            }
            ui.colored_label(look::bad_text(ui), &self.refusal);
        });
        match dialog::choice(ui, &["Make the kinds", "Open it as a picture", "Cancel"]) {
            Some(0) => self.accept(theme).map_err(|why| self.refusal = sentence(&why)).map_or(Actions::none(), closing),
            Some(1) => closing(Actions::one(FileAction::Leave(Departure::Open(self.path.clone())))),
            Some(_) => Actions::one(Action::CLOSE_DIALOG),
            None => Actions::none(),
        }
    }
}
