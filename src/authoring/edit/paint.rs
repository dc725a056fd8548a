//! The editor's tools, as changes to a level.

use super::links;
use crate::engine::content::grid::{CellPos, Grid, Piece, Size};
use crate::engine::content::scenario::{Object, Scenario};
use crate::engine::content::theme::{Handles, KindId, Theme};
use crate::engine::content::value::Value;

/// A rectangle of cells, with both corners inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: CellPos,
    pub max: CellPos,
}

impl Area {
    pub fn between(a: CellPos, b: CellPos) -> Self {
        Self { min: CellPos::new(a.x.min(b.x), a.y.min(b.y)), max: CellPos::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    pub fn of(corner: CellPos, size: Size) -> Self {
        Self { min: corner, max: corner.offset(size.width - 1, size.height - 1) }
    }

    /// The least that has all of these; `None` for none.
    pub fn around(cells: impl IntoIterator<Item = CellPos>) -> Option<Self> {
        let grown = |a: Self, b: Self| Self {
            min: CellPos::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: CellPos::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        };
        cells.into_iter().map(|pos| Self { min: pos, max: pos }).reduce(grown)
    }

    pub fn within(self, other: Self) -> Option<Self> {
        let min = CellPos::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = CellPos::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    pub fn size(self) -> Size {
        Size::new(self.max.x - self.min.x + 1, self.max.y - self.min.y + 1)
    }

    pub fn contains(self, pos: CellPos) -> bool {
        (self.min.x..=self.max.x).contains(&pos.x) && (self.min.y..=self.max.y).contains(&pos.y)
    }

    pub fn cells(self) -> impl Iterator<Item = CellPos> {
        self.size().cells().map(move |pos| pos.offset(self.min.x, self.min.y))
    }

    pub fn is_rim(self, pos: CellPos) -> bool {
        pos.x == self.min.x || pos.x == self.max.x || pos.y == self.min.y || pos.y == self.max.y
    }
}

/// Where an area goes when it is moved, flipped or turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub from: Area,
    /// The top left cell that it then has.
    pub corner: CellPos,
    /// Its rows become columns, before it is flipped.
    pub is_transposed: bool,
    pub flipped_across: bool,
    pub flipped_down: bool,
}

impl Placement {
    pub fn new(from: Area, corner: CellPos) -> Self {
        Self { from, corner, is_transposed: false, flipped_across: false, flipped_down: false }
    }

    pub fn area(self) -> Area {
        let Size { width, height } = self.from.size();
        Area::of(self.corner, if self.is_transposed { Size::new(height, width) } else { Size::new(width, height) })
    }

    /// A quarter, clockwise, about its middle as nearly as cells allow.
    pub fn turn(&mut self) {
        let Size { width, height } = self.area().size();
        self.corner = self.corner.offset((width - height) / 2, (height - width) / 2);
        self.is_transposed ^= true;
        (self.flipped_across, self.flipped_down) = (!self.flipped_down, self.flipped_across);
    }

    fn point(self, x: f64, y: f64) -> [f64; 2] {
        let (x, y) = (x - f64::from(self.from.min.x), y - f64::from(self.from.min.y));
        let (x, y) = if self.is_transposed { (y, x) } else { (x, y) };
        let size = self.area().size();
        let across = if self.flipped_across { f64::from(size.width - 1) - x } else { x };
        let down = if self.flipped_down { f64::from(size.height - 1) - y } else { y };
        // Sums of tenths are not exact, and a level's file should not fill with digits.
        [f64::from(self.corner.x) + across, f64::from(self.corner.y) + down].map(|place| (place * 1e9).round() / 1e9)
    }

    pub fn cell(self, pos: CellPos) -> CellPos {
        let [x, y] = self.point(pos.x.into(), pos.y.into());
        CellPos::nearest(x, y)
    }

    pub fn move_object(self, object: &mut Object, theme: &Theme) {
        let [x, y] = self.point(object.x, object.y);
        // An actor on the very edge would round to a cell beyond the area.
        let last = self.area().max;
        let [x, y] = [x.min(f64::from(last.x) + 0.49), y.min(f64::from(last.y) + 0.49)];
        if theme[object.piece.kind].handles.iter().any(|handles| handles.position) {
            return move_object(object, theme, [x - object.x, y - object.y]);
        }
        object.x = x;
        object.y = y;
    }
}

pub fn line(from: CellPos, to: CellPos) -> Vec<CellPos> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
    let along = |step: i32, a: i32, b: i32| f64::from(a) + f64::from(b - a) * f64::from(step) / f64::from(steps.max(1));
    (0..=steps).map(|step| CellPos::nearest(along(step, from.x, to.x), along(step, from.y, to.y))).collect()
}

/// The cells that are `alike` and touch `start`, across sides.
pub fn spread(size: Size, start: CellPos, alike: impl Fn(CellPos) -> bool) -> Vec<CellPos> {
    let mut seen = vec![false; size.area()];
    let mut waiting = vec![start];
    let mut found = Vec::new();
    while let Some(pos) = waiting.pop() {
        if size.index(pos).is_some_and(|index| alike(pos) && !std::mem::replace(&mut seen[index], true)) {
            found.push(pos);
            waiting.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| pos.offset(dx, dy)));
        }
    }
    found
}

/// The cells of the same kind that touch `start`.
pub fn flood(grid: &Grid, start: CellPos) -> Vec<CellPos> {
    let kind = |pos: CellPos| grid.get(pos).map(|piece| piece.kind);
    spread(grid.size(), start, |pos| kind(pos) == kind(start))
}

/// Whether the kind is written under `[[objects]]` rather than in the map.
pub fn is_listed(theme: &Theme, kind: KindId) -> bool {
    theme[kind].actor && (theme[kind].actor_layer.is_some() || theme[kind].glyph.is_none() || theme.layers.is_empty())
}

/// The names of the editor's layers, lowest first.
pub fn layers(theme: &Theme) -> Vec<String> {
    let mut all: Vec<(f32, &str)> = theme.layers.iter().map(|layer| (layer.depth, layer.name.as_str())).collect();
    for kind in theme.kind_ids() {
        if all.iter().all(|(_, name)| *name != theme.editor_layer(kind)) {
            all.push((theme[kind].depth, theme.editor_layer(kind)));
        }
    }
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    all.into_iter().map(|(_, name)| name.to_owned()).collect()
}

/// There is only ever one of a unique kind, so the old one goes before a new one comes.
pub fn remove_twins(level: &mut Scenario, theme: &Theme, kind: KindId) {
    if !theme[kind].unique {
        return;
    }
    level.objects.retain(|object| object.piece.kind != kind);
    for (grid, layer) in level.layers.iter_mut().zip(&theme.layers) {
        let twins: Vec<CellPos> = grid.iter().filter(|(_, other)| other.kind == kind).map(|(pos, _)| pos).collect();
        for twin in twins {
            grid.set(twin, Piece::new(layer.default));
        }
    }
}

/// Removes the actors that a new one takes the place of.
pub fn make_way(level: &mut Scenario, theme: &Theme, new: &Object) {
    remove_twins(level, theme, new.piece.kind);
    level.objects.retain(|old| {
        let shares_the_layer = theme.editor_layer(old.piece.kind) == theme.editor_layer(new.piece.kind);
        !(theme[old.piece.kind].actor && shares_the_layer && old.cell() == new.cell())
    });
}

/// Puts a piece in a cell. A unique kind moves there.
pub fn place(level: &mut Scenario, theme: &Theme, piece: &Piece, pos: CellPos) {
    let kind = &theme[piece.kind];
    if theme.scene.is_none() && level.size.index(pos).is_none() {
        return;
    }
    remove_twins(level, theme, piece.kind);
    let same_layer = |object: &Object| theme.editor_layer(object.piece.kind) == theme.editor_layer(piece.kind);
    let in_the_way = |object: &Object| theme.scene.is_none() && object.cell() == pos && same_layer(object);
    if !is_listed(theme, piece.kind) {
        level.objects.retain(|object| !in_the_way(object) || (theme[object.piece.kind].actor && !kind.actor));
        level.layers[kind.layer].set(pos, piece.clone());
    } else if let Some(index) = level.objects.iter().position(in_the_way) {
        level.objects[index].piece = named_for_links(piece, Some(&level.objects[index].piece), level, theme);
    } else {
        let mut object = Object::new(theme, named_for_links(piece, None, level, theme), 0.0, 0.0);
        move_object(&mut object, theme, [pos.x.into(), pos.y.into()]);
        level.objects.push(object);
    }
}

/// The piece under the names that links know the one that it `replaces` by, or else under the lowest free numbers.
fn named_for_links(piece: &Piece, replaces: Option<&Piece>, level: &Scenario, theme: &Theme) -> Piece {
    let kind = &theme[piece.kind];
    let keys = links::keys(theme);
    let mut named = piece.clone();
    for (index, field) in kind.state.iter().enumerate().filter(|(_, field)| keys.contains(field.name.as_str())) {
        let inherited = replaces.and_then(|old| field.accept(old.named(&theme[old.kind], &field.name)?.clone()).ok());
        let free = || links::free_name(field, &Value::None, &links::names_in_use(&field.name, level, theme));
        if let Some(name) = inherited.or_else(free) {
            named.set(kind, index, name);
        }
    }
    named
}

/// Sets a field that holds a number, within its limits.
pub fn set_number(piece: &mut Piece, theme: &Theme, index: usize, number: f64) {
    let kind = &theme[piece.kind];
    let field = &kind.state[index];
    let number = number.max(field.min.unwrap_or(f64::MIN)).min(field.max.unwrap_or(f64::MAX));
    if let Ok(value) = field.accept((number.round() as i64).into()) {
        piece.set(kind, index, value);
    }
}

/// Where an object is, or the first corner of the rectangle that stands for its position.
pub fn place_of(object: &Object, theme: &Theme) -> [f64; 2] {
    let kind = &theme[object.piece.kind];
    let corner =
        |handles: &Handles| [0, 1].map(|side| object.piece.get(kind, handles.fields[side]).as_number().unwrap_or(0.0));
    kind.handles.iter().find(|handles| handles.position).map_or([object.x, object.y], corner)
}

/// Moves an object, or the rectangle that stands for its position.
pub fn move_object(object: &mut Object, theme: &Theme, by: [f64; 2]) {
    let kind = &theme[object.piece.kind];
    let Some(handles) = kind.handles.iter().find(|handles| handles.position) else {
        object.x += by[0];
        object.y += by[1];
        return;
    };
    for (side, &index) in handles.fields.iter().enumerate() {
        let now = object.piece.get(kind, index).as_number().unwrap_or(0.0);
        set_number(&mut object.piece, theme, index, now + by[side % 2]);
    }
}

/// Whether each coordinate of the rectangle that stands for an object's position is given.
pub fn is_placed(object: &Object, theme: &Theme) -> [bool; 2] {
    let kind = &theme[object.piece.kind];
    let is_given = |index: usize| !object.piece.get(kind, index).is_none();
    let handles = kind.handles.iter().find(|handles| handles.position);
    [0, 1]
        .map(|axis| handles.is_none_or(|handles| is_given(handles.fields[axis]) || is_given(handles.fields[axis + 2])))
}

/// Moves several objects. A coordinate that is not given stays so, since its object may take it from another of them.
pub fn move_together(objects: Vec<&mut Object>, theme: &Theme, by: [f64; 2]) {
    let has_one_placed = objects.iter().any(|object| is_placed(object, theme) != [false; 2]);
    let keeps_gaps = objects.len() > 1 && has_one_placed;
    for object in objects {
        let (kind, before) = (&theme[object.piece.kind], object.piece.clone());
        move_object(object, theme, by);
        let fields =
            kind.handles.iter().filter(|handles| handles.position && keeps_gaps).flat_map(|handles| handles.fields);
        for index in fields.filter(|&index| before.get(kind, index).is_none()) {
            object.piece.set(kind, index, Value::None);
        }
    }
}

/// Empties a cell on the layers that are `open`.
pub fn erase(level: &mut Scenario, theme: &Theme, pos: CellPos, open: impl Fn(&str) -> bool) {
    level.objects.retain(|object| object.cell() != pos || !open(theme.editor_layer(object.piece.kind)));
    for (grid, layer) in level.layers.iter_mut().zip(&theme.layers).filter(|(_, layer)| open(&layer.name)) {
        grid.set(pos, Piece::new(layer.default));
    }
}

/// Empties the open layers, leaving the frame that a new level has.
pub fn clear(level: &mut Scenario, theme: &Theme, open: impl Fn(&str) -> bool) {
    let whole = Area::of(CellPos::default(), level.size);
    level.objects.retain(|object| !open(theme.editor_layer(object.piece.kind)));
    for (grid, layer) in level.layers.iter_mut().zip(&theme.layers).filter(|(_, layer)| open(&layer.name)) {
        *grid = Grid::from_fn(level.size, |pos| {
            Piece::new(layer.frame.filter(|_| whole.is_rim(pos)).unwrap_or(layer.default))
        });
    }
}

/// Every piece on the open layers in an area, with its cell.
pub fn pieces_in(level: &Scenario, theme: &Theme, area: Area, open: impl Fn(&str) -> bool) -> Vec<(CellPos, Piece)> {
    let grids = level.layers.iter().zip(&theme.layers).filter(|(_, layer)| open(&layer.name));
    let cells = grids.flat_map(|(grid, _)| area.cells().filter_map(move |pos| Some((pos, grid.get(pos)?.clone()))));
    let objects = level
        .objects
        .iter()
        .filter(|object| area.contains(object.cell()) && open(theme.editor_layer(object.piece.kind)));
    cells.chain(objects.map(|object| (object.cell(), object.piece.clone()))).collect()
}

/// Moves, flips or turns an area, on the layers that are `open`.
pub fn rearrange(level: &mut Scenario, theme: &Theme, placement: Placement, open: impl Fn(&str) -> bool) {
    let area = placement.from;
    for (grid, layer) in level.layers.iter_mut().zip(&theme.layers).filter(|(_, layer)| open(&layer.name)) {
        let before = grid.clone();
        for pos in area.cells() {
            grid.set(pos, Piece::new(layer.default));
        }
        for (pos, piece) in area.cells().filter_map(|pos| Some((pos, before.get(pos)?))) {
            grid.set(placement.cell(pos), piece.clone());
        }
    }
    for object in &mut level.objects {
        if area.contains(object.cell()) && open(theme.editor_layer(object.piece.kind)) {
            placement.move_object(object, theme);
        }
    }
    level.objects.retain(|object| level.size.index(object.cell()).is_some());
}

/// Turns the whole map a quarter, on every layer, so that its width and height change places.
pub fn turn_map(level: &mut Scenario, theme: &Theme) {
    let mut placement = Placement::new(Area::of(CellPos::default(), level.size), CellPos::default());
    placement.turn();
    placement.corner = CellPos::default();
    let old_height = level.size.height;
    level.size = placement.area().size();
    for (grid, layer) in level.layers.iter_mut().zip(&theme.layers) {
        let turned = |pos: CellPos| grid.get(CellPos::new(pos.y, old_height - 1 - pos.x)).cloned();
        *grid = Grid::from_fn(level.size, |pos| turned(pos).unwrap_or(Piece::new(layer.default)));
    }
    for object in &mut level.objects {
        placement.move_object(object, theme);
    }
}

/// Takes some kinds out of an area.
pub fn remove_kinds(level: &mut Scenario, theme: &Theme, area: Area, kinds: &[KindId]) {
    level.objects.retain(|object| !area.contains(object.cell()) || !kinds.contains(&object.piece.kind));
    for (grid, layer) in level.layers.iter_mut().zip(&theme.layers) {
        for pos in area.cells() {
            if grid.get(pos).is_some_and(|piece| kinds.contains(&piece.kind)) {
                grid.set(pos, Piece::new(layer.default));
            }
        }
    }
}

pub fn replace(level: &mut Scenario, theme: &Theme, area: Area, from: KindId, to: &Piece) {
    let own_layer = |name: &str| name == theme.editor_layer(from);
    for (pos, _) in pieces_in(level, theme, area, own_layer).into_iter().filter(|(_, piece)| piece.kind == from) {
        if theme.editor_layer(from) != theme.editor_layer(to.kind) {
            erase(level, theme, pos, own_layer);
        }
        place(level, theme, to, pos);
    }
}

/// Adds cells at the left, top, right and bottom; negative numbers cut. A whole frame stays a frame.
pub fn resize(level: &mut Scenario, theme: &Theme, [left, top, right, bottom]: [i32; 4]) {
    let most = crate::engine::limits::MAP_SIDE_CELLS as i32;
    let size =
        Size::new((level.size.width + left + right).clamp(1, most), (level.size.height + top + bottom).clamp(1, most));
    let [old, new] = [level.size, size].map(|size| Area::of(CellPos::default(), size));
    for (grid, layer) in level.layers.iter_mut().zip(&theme.layers) {
        let frame =
            layer.frame.filter(|&frame| grid.iter().all(|(pos, piece)| !old.is_rim(pos) || piece.kind == frame));
        for pos in old.cells().filter(|&pos| frame.is_some() && old.is_rim(pos)) {
            grid.set(pos, Piece::new(layer.default));
        }
        *grid = grid.resized(size, CellPos::new(left, top), layer.default);
        if let Some(frame) = frame {
            for pos in new.cells().filter(|&pos| new.is_rim(pos)) {
                grid.set(pos, Piece::new(frame));
            }
        }
    }
    for object in level.objects.iter_mut() {
        move_object(object, theme, [left.into(), top.into()]);
    }
    level.objects.retain(|object| new.contains(object.cell()));
    level.size = size;
}
