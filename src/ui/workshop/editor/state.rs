//! What the level editor's panels have in common, and the ways that they can change it.

use crate::authoring::edit::clip::{Clip, Floating};
use crate::authoring::edit::paint;
use crate::authoring::edit::paint::{Area, Placement};
use crate::engine::content::field::Field;
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::scenario::Scenario;
use crate::engine::content::stable_hash::mix;
use crate::engine::content::theme::{KindId, Theme};
use crate::engine::content::value::Value;
use crate::engine::run::Setup;
use crate::engine::world::World;
use crate::play::Play;
use crate::ui::common::commands::Tool;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A mouse button. Each places a kind of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// What the keyboard's cursor does to the cells that it moves onto.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pen {
    #[default]
    Skip,
    Draw,
    Erase,
}

/// What the inspector shows.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Chosen {
    Cell(usize, CellPos),
    /// An index into the level's objects.
    Object(usize),
}

impl Chosen {
    pub fn piece(self, level: &Scenario) -> Option<&Piece> {
        match self {
            Self::Cell(layer, pos) => level.layers.get(layer)?.get(pos),
            Self::Object(index) => level.objects.get(index).map(|object| &object.piece),
        }
    }
}

/// A corner of one of the rectangles that a theme gives an object.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    pub rectangle: usize,
    pub corner: usize,
}

/// A tool in use, from a press to its release.
#[derive(Clone, Copy, Debug)]
pub struct Drag {
    pub tool: Tool,
    pub side: Side,
    pub from: CellPos,
    pub to: CellPos,
    pub by_keyboard: bool,
    pub moves_selection: bool,
    pub grip: Option<Grip>,
    /// For the dice of the Scatter tool, and of a brush that mixes kinds.
    pub seed: u64,
}

/// What floats over the level, and the level as it looked with that on it. Any other change puts it down.
pub struct Afloat {
    pub floating: Floating,
    pub shown: Setup,
}

/// A piece of a level to paint with.
#[derive(Clone)]
pub struct Stamp {
    pub clip: Clip,
    /// How it is flipped and turned.
    pub placement: Placement,
}

impl Stamp {
    /// Where it goes with the pointer on a cell.
    pub fn around(&self, pos: CellPos) -> Placement {
        let size = self.placement.area().size();
        let mut placement = self.placement;
        placement.corner = pos.offset(-size.width / 2, -size.height / 2);
        placement
    }
}

/// The editor's switches.
#[derive(Clone, PartialEq)]
pub struct EditorOptions {
    pub grid: bool,
    pub animate: bool,
    pub plain_marks: bool,
    pub dims_other_layers: bool,
    /// A stamp leaves the level as it is where it has a layer's default kind.
    pub skips_blanks: bool,
    /// In a game that is played with the pointer: the pointer edits instead.
    pub paint_in_play: bool,
    pub filled: bool,
    pub scatter_percent: u32,
    pub hidden_layers: Vec<String>,
    pub locked_layers: Vec<String>,
}

impl Default for EditorOptions {
    fn default() -> Self {
        Self {
            grid: true,
            animate: false,
            plain_marks: false,
            dims_other_layers: false,
            skips_blanks: false,
            paint_in_play: false,
            filled: false,
            scatter_percent: 20,
            hidden_layers: Vec::new(),
            locked_layers: Vec::new(),
        }
    }
}

impl EditorOptions {
    pub fn closed_layers(&self) -> Vec<String> {
        [self.locked_layers.as_slice(), &self.hidden_layers].concat()
    }

    /// Tells whether the tools may touch a layer.
    pub fn is_open(&self) -> impl Fn(&str) -> bool + use<> {
        let closed = self.closed_layers();
        move |layer| closed.iter().all(|name| name != layer)
    }
}

/// A change to the editor's state, which may bring edits with it.
pub enum EditorAction {
    SetOptions(EditorOptions),
    /// Puts a kind on a button.
    Hold(Side, String),
    /// Adds a kind to those that the left button picks among, or takes it out again.
    Mix(KindId),
    /// Gives the brushes a value for the state fields of this name that are `brush`.
    Carry(String, Value),
    UseTool(Tool),
    Choose(Option<Chosen>),
    /// Puts the cursor on a cell, and selects that.
    SelectCell(CellPos),
    /// Selects so many of a scene's objects, from the end of its list.
    SelectLast(usize),
    /// The pointer has moved.
    PointAt(CellPos),
    Press {
        pos: CellPos,
        tool: Tool,
        side: Side,
        grip: Option<Grip>,
        /// What it selects is added to the selection.
        adds: bool,
    },
    Release,
    /// The keyboard moves the cursor by one cell.
    Step {
        dx: i32,
        dy: i32,
        selecting: bool,
    },
    /// Follows the edit that has shown this floating.
    KeepAfloat(Floating),
    /// A password has been given or set, by its hash.
    Unlock(String),
    /// Drops all that pointed into the level, whose cells are no longer the same ones.
    ForgetLevel,
}

/// Only `Tools` changes it.
#[derive(Default)]
pub struct EditorState {
    pub options: EditorOptions,
    pub tool: Tool,
    pub pen: Pen,
    /// Where keys act: under the pointer, or wherever the arrows have moved it since.
    pub cursor: CellPos,
    pub selection: Option<Area>,
    /// Unless it is empty, only these kinds within the selection are selected.
    pub selected_kinds: Vec<KindId>,
    /// In a scene, the objects that are selected.
    pub group: Vec<usize>,
    pub stamp: Option<Stamp>,
    /// The further kinds that the left button picks among.
    pub mixed: Vec<KindId>,
    pub chosen: Option<Chosen>,
    pub drag: Option<Drag>,
    pub afloat: Option<Afloat>,
    /// The hashes of the passwords that have been given.
    pub unlocked: Vec<String>,
    /// The theme that the brushes belong to, and what the left and the right button place.
    brushes: Option<(Arc<Theme>, [Piece; 2])>,
    /// The state that brushes keep from kind to kind, by its fields' names.
    carried: BTreeMap<String, Value>,
}

impl EditorState {
    pub fn select(&mut self, area: Option<Area>) {
        self.selection = area;
        self.selected_kinds.clear();
        self.group.clear();
    }

    pub fn forget_level(&mut self) {
        self.select(None);
        self.drag = None;
        self.chosen = None;
        self.cursor = CellPos::default();
        self.pen = Pen::Skip;
    }

    pub fn is_locked(&self, level: &Scenario) -> bool {
        level.password.as_ref().is_some_and(|password| !self.unlocked.contains(password))
    }

    /// The selection, or else the whole map.
    pub fn working_area(&self, level: &Scenario) -> Area {
        self.selection.unwrap_or(Area::of(CellPos::default(), level.size))
    }

    pub fn brush(&self, side: Side) -> Option<&Piece> {
        self.brushes.as_ref().map(|(_, brushes)| &brushes[side as usize])
    }

    /// A kind as it would be placed now.
    pub fn piece_of(&self, theme: &Theme, kind: KindId) -> Piece {
        let value = |field: &Field| {
            let carried = self.carried.get(field.name.as_str()).filter(|_| field.brush);
            carried.and_then(|value| field.validate(value.clone()).ok()).or_else(|| field.placed.clone())
        };
        let state = theme[kind].state.iter().enumerate().filter_map(|(index, field)| Some((index, value(field)?)));
        Piece::with_state(theme, kind, state)
    }

    pub fn hold(&mut self, side: Side, theme: &Theme, kind: KindId) {
        self.set_brush(side, self.piece_of(theme, kind));
    }

    pub fn set_brush(&mut self, side: Side, piece: Piece) {
        let Some((theme, brushes)) = &mut self.brushes else { return };
        let carried = piece.state(&theme[piece.kind]).filter(|(field, _)| field.brush);
        self.carried.extend(carried.map(|(field, value)| (field.name.to_string(), value.clone())));
        brushes[side as usize] = piece;
        if side == Side::Left {
            self.mixed.clear();
        }
    }

    /// What a button places in a cell: its kind, or by dice one of those that it mixes.
    pub fn piece_at(&self, theme: &Theme, side: Side, pos: CellPos, seed: u64) -> Option<Piece> {
        let mixed = if side == Side::Left { &self.mixed[..] } else { &[] };
        let roll = mix(dice_at(pos, seed)) as usize % (mixed.len() + 1);
        mixed.get(roll).map(|&kind| self.piece_of(theme, kind)).or_else(|| self.brush(side).cloned())
    }

    pub fn carried(&self, field: &Field) -> Value {
        self.carried.get(field.name.as_str()).or(field.placed.as_ref()).unwrap_or(&field.default).clone()
    }

    pub fn carry(&mut self, name: String, value: Value) {
        if let Some((theme, brushes)) = &mut self.brushes {
            for piece in brushes {
                let kind = &theme[piece.kind];
                for (index, field) in
                    kind.state.iter().enumerate().filter(|(_, field)| field.brush && field.name == name)
                {
                    piece.set(kind, index, field.validate(value.clone()).unwrap_or_else(|_| field.default.clone()));
                }
            }
        }
        self.carried.insert(name, value);
    }

    /// Keeps the brushes on the same kinds when the theme is reloaded. For another game it starts afresh.
    pub fn follow_theme(&mut self, theme: &Arc<Theme>) {
        if self.brushes.as_ref().is_some_and(|(old, _)| !Arc::ptr_eq(old, theme) && !old.same_shape(theme)) {
            self.stamp = None;
            self.mixed.clear();
            self.selection.take_if(|_| !std::mem::take(&mut self.selected_kinds).is_empty());
        }
        let brushes = match self.brushes.take().filter(|(old, _)| old.game().file_name() == theme.game().file_name()) {
            Some((old, brushes)) if Arc::ptr_eq(&old, theme) || old.same_shape(theme) => brushes,
            Some((old, brushes)) => [0, 1].map(|side| {
                let same = theme.kind_named(&old[brushes[side].kind].name);
                self.piece_of(theme, same.unwrap_or(first_brushes(theme)[side]))
            }),
            None => {
                self.options.hidden_layers.clear();
                self.options.locked_layers.clear();
                self.carried.clear();
                self.tool = if theme.scene.is_some() { Tool::Object } else { Tool::Pencil };
                first_brushes(theme).map(|kind| self.piece_of(theme, kind))
            }
        };
        self.brushes = Some((theme.clone(), brushes));
    }

    /// The cells that a line, a rectangle or a scatter covers.
    pub fn shape_of(&self, drag: &Drag) -> Vec<CellPos> {
        let area = Area::between(drag.from, drag.to);
        let by_dice = |pos: &CellPos| dice_at(*pos, drag.seed) % 100 < self.options.scatter_percent.into();
        match drag.tool {
            Tool::Line => paint::line(drag.from, drag.to),
            Tool::Rectangle => area.cells().filter(|&pos| self.options.filled || area.is_rim(pos)).collect(),
            Tool::Scatter => area.cells().filter(by_dice).collect(),
            _ => Vec::new(),
        }
    }
}

fn dice_at(pos: CellPos, seed: u64) -> u64 {
    mix(seed ^ ((pos.x as u64) << 40) ^ ((pos.y as u64) << 20))
}

/// A kind worth placing, and the blank.
fn first_brushes(theme: &Theme) -> [KindId; 2] {
    let is_ground = |kind: KindId| theme.layers.iter().any(|layer| [layer.default, layer.outside].contains(&kind));
    let useful = theme.kind_ids().find(|&kind| !theme[kind].hidden && !is_ground(kind)).unwrap_or(KindId(0));
    [useful, theme.layers.first().map_or(useful, |layer| layer.default)]
}

pub fn suits_scenes(tool: Tool) -> bool {
    matches!(tool, Tool::Pencil | Tool::Eraser | Tool::Picker | Tool::Select | Tool::Wand | Tool::Object)
}

/// The world that shows: the run's, or the level's as it is written.
pub fn shown_world(play: &Play) -> Option<(&Theme, &World)> {
    let running = play.frame().filter(|_| !play.is_editing()).map(|frame| (frame.setup.theme(), &frame.world));
    running.or(play.draft().map(|draft| (draft.theme(), &draft.start.world)))
}
