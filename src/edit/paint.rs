//! The editor's tools, as changes to a level.

use super::scenario_text::{Glyphs, piece_value};
use crate::content::grid::{CellPos, Grid, Piece, Size};
use crate::content::node::Node;
use crate::content::scenario::{Object, Scenario, read_legend};
use crate::content::theme::{KindId, Theme};
use crate::problem::{Source, strictly};
use std::sync::Arc;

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

pub fn line(from: CellPos, to: CellPos) -> Vec<CellPos> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
    let along = |step: i32, a: i32, b: i32| f64::from(a) + f64::from(b - a) * f64::from(step) / f64::from(steps.max(1));
    (0..=steps).map(|step| CellPos::nearest(along(step, from.x, to.x), along(step, from.y, to.y))).collect()
}

/// The cells that are `alike` and touch `start`, across sides.
pub fn spread(size: Size, start: CellPos, alike: impl Fn(CellPos) -> bool) -> Vec<CellPos> {
    let (mut seen, mut waiting, mut found) = (vec![false; size.area()], vec![start], Vec::new());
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

/// Puts a piece in a cell. A unique kind moves there.
pub fn place(level: &mut Scenario, theme: &Theme, piece: &Piece, pos: CellPos) {
    let kind = &theme[piece.kind];
    if theme.scene.is_none() && level.size.index(pos).is_none() {
        return;
    }
    if kind.unique {
        level.objects.retain(|object| object.piece.kind != piece.kind);
        for (grid, layer) in level.layers.iter_mut().zip(&theme.layers) {
            let twins: Vec<CellPos> =
                grid.iter().filter(|(_, other)| other.kind == piece.kind).map(|(pos, _)| pos).collect();
            twins.into_iter().for_each(|twin| grid.set(twin, Piece::new(layer.default)));
        }
    }
    let same_layer = |object: &Object| theme.editor_layer(object.piece.kind) == theme.editor_layer(piece.kind);
    let in_the_way = |object: &Object| theme.scene.is_none() && object.cell() == pos && same_layer(object);
    if !is_listed(theme, piece.kind) {
        level.objects.retain(|object| !in_the_way(object) || (theme[object.piece.kind].actor && !kind.actor));
        level.layers[kind.layer].set(pos, piece.clone());
    } else if let Some(object) = level.objects.iter_mut().find(|object| in_the_way(object)) {
        object.piece = piece.clone();
    } else {
        let mut object = Object::new(theme, piece.clone(), 0.0, 0.0);
        move_object(&mut object, theme, [pos.x.into(), pos.y.into()]);
        number_afresh(&mut object, level, theme);
        level.objects.push(object);
    }
}

/// Gives a new object the lowest free value in each field that links name objects by.
fn number_afresh(object: &mut Object, level: &Scenario, theme: &Theme) {
    let kind = &theme[object.piece.kind];
    let keys: Vec<&str> = theme.kinds.iter().flat_map(|kind| &kind.state).flat_map(|field| field.link_keys()).collect();
    for (index, field) in kind.state.iter().enumerate().filter(|(_, field)| keys.contains(&field.name.as_str())) {
        let used: Vec<_> = level
            .objects
            .iter()
            .filter_map(|other| other.piece.named(&theme[other.piece.kind], &field.name)?.as_int())
            .collect();
        let free = (field.min.unwrap_or(0.0) as i64..)
            .find(|number| !used.contains(number))
            .and_then(|number| field.accept(number.into()).ok());
        free.into_iter().for_each(|number| object.piece.set(kind, index, number));
    }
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

/// Moves an object, or the rectangle that stands for its position.
pub fn move_object(object: &mut Object, theme: &Theme, by: [f64; 2]) {
    let kind = &theme[object.piece.kind];
    let Some(handles) = kind.handles.iter().find(|handles| handles.position) else {
        (object.x, object.y) = (object.x + by[0], object.y + by[1]);
        return;
    };
    for (side, &index) in handles.fields.iter().enumerate() {
        let now = object.piece.get(kind, index).as_number().unwrap_or(0.0);
        set_number(&mut object.piece, theme, index, now + by[side % 2]);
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

/// Moves or flips an area: what was in each cell goes to `to(cell)`.
pub fn rearrange(
    level: &mut Scenario,
    theme: &Theme,
    area: Area,
    open: impl Fn(&str) -> bool,
    to: impl Fn(CellPos) -> CellPos,
) {
    for (grid, layer) in level.layers.iter_mut().zip(&theme.layers).filter(|(_, layer)| open(&layer.name)) {
        let before = grid.clone();
        area.cells().for_each(|pos| grid.set(pos, Piece::new(layer.default)));
        area.cells()
            .filter_map(|pos| Some((pos, before.get(pos)?)))
            .for_each(|(pos, piece)| grid.set(to(pos), piece.clone()));
    }
    for object in level
        .objects
        .iter_mut()
        .filter(|object| area.contains(object.cell()) && open(theme.editor_layer(object.piece.kind)))
    {
        let (from, to) = (object.cell(), to(object.cell()));
        move_object(object, theme, [(to.x - from.x).into(), (to.y - from.y).into()]);
    }
    level.objects.retain(|object| level.size.index(object.cell()).is_some());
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
    let most = crate::limits::MAP_SIDE_CELLS as i32;
    let size =
        Size::new((level.size.width + left + right).clamp(1, most), (level.size.height + top + bottom).clamp(1, most));
    let [old, new] = [level.size, size].map(|size| Area::of(CellPos::default(), size));
    for (grid, layer) in level.layers.iter_mut().zip(&theme.layers) {
        let frame =
            layer.frame.filter(|&frame| grid.iter().all(|(pos, piece)| !old.is_rim(pos) || piece.kind == frame));
        old.cells()
            .filter(|&pos| frame.is_some() && old.is_rim(pos))
            .for_each(|pos| grid.set(pos, Piece::new(layer.default)));
        *grid = grid.resized(size, CellPos::new(left, top), layer.default);
        frame.into_iter().for_each(|frame| {
            new.cells().filter(|&pos| new.is_rim(pos)).for_each(|pos| grid.set(pos, Piece::new(frame)))
        });
    }
    level.objects.iter_mut().for_each(|object| move_object(object, theme, [left.into(), top.into()]));
    level.objects.retain(|object| new.contains(object.cell()));
    level.size = size;
}

/// Starts a line of copied text that says what a character stands for.
const LEGEND_MARK: &str = ";; ";
/// A line between the layers of copied text.
const LAYER_MARK: &str = ";;";

/// An area as map text. Further layers, and characters that the theme does not have, follow on lines marked `;;`.
pub fn copy(level: &Scenario, theme: &Theme, area: Area, open: impl Fn(&str) -> bool) -> String {
    let mut plain = level.clone();
    plain.legend.clear();
    let mut glyphs = Glyphs::new(&plain, theme);
    let mut blocks = Vec::new();
    for layer in layers(theme).into_iter().filter(|name| open(name)) {
        let mut rows = vec![vec![' '; area.size().width as usize]; area.size().height as usize];
        let pieces = pieces_in(level, theme, area, |name| name == layer);
        pieces.iter().for_each(|(pos, piece)| {
            rows[(pos.y - area.min.y) as usize][(pos.x - area.min.x) as usize] = glyphs.of(piece)
        });
        blocks.extend(
            (!pieces.is_empty())
                .then(|| rows.iter().map(|row| format!("{}\n", String::from_iter(row))).collect::<String>()),
        );
    }
    let entry = |(glyph, piece): &(char, Piece)| {
        format!("{LEGEND_MARK}{} = {}\n", toml_edit::Value::from(glyph.to_string()), piece_value(piece, theme))
    };
    [blocks.join(&format!("{LAYER_MARK}\n"))].into_iter().chain(glyphs.added.iter().map(entry)).collect()
}

/// Reads map text, from `copy` or from a scenario's file, as pieces by their place in it.
pub fn read_copied(text: &str, level: &Scenario, theme: &Theme) -> Result<Vec<(CellPos, Piece)>, String> {
    let legend: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix(LEGEND_MARK)).collect();
    let source = Arc::new(Source { text: legend.join("\n"), ..Source::default() });
    let own = strictly(|problems| {
        Some(read_legend(Node::parse(&source, problems)?.entries(problems).collect(), theme, problems))
    });
    let mut glyphs = level.legend.clone();
    glyphs.extend(theme.kind_ids().filter_map(|kind| Some((theme[kind].glyph?, Piece::new(kind)))));
    glyphs.extend(own.map_err(|problems| problems.into_iter().map(|problem| problem.message).collect::<String>())?);
    let (mut pieces, mut y) = (Vec::new(), 0);
    for line in text.lines().filter(|line| !line.starts_with(LEGEND_MARK)) {
        if line == LAYER_MARK {
            y = 0;
            continue;
        }
        for (x, glyph) in (0..).zip(line.chars()).filter(|(_, glyph)| *glyph != ' ' || glyphs.contains_key(glyph)) {
            let piece = glyphs.get(&glyph).ok_or(format!(
                "the clipboard holds no map of this theme: no kind has the glyph `{glyph}` in row {}",
                y + 1
            ))?;
            pieces.push((CellPos::new(x, y), piece.clone()));
        }
        y += 1;
    }
    Ok(pieces)
}
