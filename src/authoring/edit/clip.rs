//! A piece of a level on its way through the clipboard: as text, and put down again.

use super::links;
use super::paint::{self, Area, Placement};
use super::scenario_text::{Glyphs, piece_value, write_object};
use crate::engine::content::grid::{CellPos, Piece, Size};
use crate::engine::content::node::Node;
use crate::engine::content::scenario::{Object, Scenario, read_legend, read_piece};
use crate::engine::content::theme::{KindId, Theme};
use crate::engine::limits;
use crate::engine::problem::{Problems, Source, strictly};
use std::sync::Arc;

/// Starts a line that says what a character stands for.
const LEGEND_MARK: &str = ";; ";
/// Starts a line that holds an entry of `[[objects]]`.
const OBJECT_MARK: &str = ";;+ ";
/// A line between layers.
const LAYER_MARK: &str = ";;";

/// Cells and actors, by their place from the top left corner.
#[derive(Clone, Debug, Default)]
pub struct Clip {
    pub cells: Vec<(CellPos, Piece)>,
    pub actors: Vec<Object>,
}

/// An area as map text. Further layers, characters that the theme does not have, and the actors under `[[objects]]`
/// follow on marked lines.
pub fn copy(level: &Scenario, theme: &Theme, area: Area, open: impl Fn(&str) -> bool) -> String {
    let mut plain = level.clone();
    plain.legend.clear();
    let is_copied = |object: &Object| area.contains(object.cell()) && open(theme.editor_layer(object.piece.kind));
    let actors: Vec<Object> =
        plain.objects.extract_if(.., |object| theme[object.piece.kind].actor).filter(is_copied).collect();
    let mut glyphs = Glyphs::new(&plain, theme);
    let mut blocks: Vec<String> = Vec::new();
    for layer in paint::layers(theme).into_iter().filter(|name| open(name)) {
        let mut rows = vec![vec![' '; area.size().width as usize]; area.size().height as usize];
        let pieces = paint::pieces_in(&plain, theme, area, |name| name == layer);
        for (pos, piece) in &pieces {
            rows[(pos.y - area.min.y) as usize][(pos.x - area.min.x) as usize] = glyphs.of(piece);
        }
        if !pieces.is_empty() {
            blocks.push(rows.iter().map(|row| format!("{}\n", String::from_iter(row))).collect());
        }
    }
    let mut text = blocks.join(&format!("{LAYER_MARK}\n"));
    for (glyph, piece) in &glyphs.added {
        text +=
            &format!("{LEGEND_MARK}{} = {}\n", toml_edit::Value::from(glyph.to_string()), piece_value(piece, theme));
    }
    for mut actor in actors {
        actor.x -= f64::from(area.min.x);
        actor.y -= f64::from(area.min.y);
        text += &object_line(&actor, theme);
    }
    text
}

fn object_line(object: &Object, theme: &Theme) -> String {
    let mut table = toml_edit::Table::new();
    write_object(&mut table, None, object, theme);
    format!("{OBJECT_MARK}{}\n", table.into_inline_table())
}

fn read_toml<T>(text: String, read: impl FnOnce(&Node, &Problems) -> Option<T>) -> Result<T, String> {
    let source = Arc::new(Source { text, ..Source::default() });
    strictly(|problems| read(&Node::parse(&source, problems)?, problems))
        .map_err(|problems| problems.into_iter().map(|problem| problem.message).next().unwrap_or_default())
}

fn read_actor(table: &str, theme: &Theme) -> Result<Object, String> {
    read_toml(format!("actor = {table}"), |node, problems| {
        let mut table = node.get("actor")?.reader(problems);
        let range = if theme.scene.is_some() { -1e6..=1e6 } else { -1.0..=limits::MAP_SIDE_CELLS as f64 };
        let [x, y] = ["x", "y"].map(|key| table.number(key, range.clone()).unwrap_or(0.0));
        let id = table.text("id");
        Some(Object { id, ..Object::new(theme, read_piece(&mut table, theme)?, x, y) })
    })
}

impl Clip {
    /// What an area has of the kinds that are `wanted`.
    pub fn of(level: &Scenario, theme: &Theme, area: Area, wanted: impl Fn(KindId) -> bool) -> Self {
        let inside = |pos: CellPos| pos.offset(-area.min.x, -area.min.y);
        let cells = level
            .layers
            .iter()
            .flat_map(|grid| area.cells().filter_map(move |pos| Some((inside(pos), grid.get(pos)?))));
        let mut clip = Self::default();
        clip.cells.extend(cells.filter(|(_, piece)| wanted(piece.kind)).map(|(pos, piece)| (pos, piece.clone())));
        for object in level.objects.iter().filter(|object| area.contains(object.cell()) && wanted(object.piece.kind)) {
            let mut object = object.clone();
            paint::move_object(&mut object, theme, [(-area.min.x).into(), (-area.min.y).into()]);
            clip.add(object, theme);
        }
        clip
    }

    fn add(&mut self, object: Object, theme: &Theme) {
        if theme[object.piece.kind].actor {
            self.actors.push(object);
        } else {
            self.cells.push((object.cell(), object.piece));
        }
    }

    /// A line for each thing, so that nothing stands for the gaps between them.
    pub fn to_list(&self, theme: &Theme) -> String {
        let cells = self.cells.iter().map(|(pos, piece)| Object::new(theme, piece.clone(), pos.x.into(), pos.y.into()));
        cells.chain(self.actors.iter().cloned()).map(|object| object_line(&object, theme)).collect()
    }

    /// Reads map text, from `copy` or from a scenario's file.
    pub fn read(text: &str, level: &Scenario, theme: &Theme) -> Result<Self, String> {
        let legend: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix(LEGEND_MARK)).collect();
        let mut glyphs = level.legend.clone();
        glyphs.extend(theme.kind_ids().filter_map(|kind| Some((theme[kind].glyph?, Piece::new(kind)))));
        glyphs.extend(read_toml(legend.join("\n"), |node, problems| {
            Some(read_legend(node.entries(problems).collect(), theme, problems))
        })?);
        let mut clip = Self::default();
        let mut y = 0;
        for line in text.lines().filter(|line| !line.starts_with(LEGEND_MARK)) {
            if let Some(table) = line.strip_prefix(OBJECT_MARK) {
                clip.add(read_actor(table, theme)?, theme);
            } else if line == LAYER_MARK {
                y = 0;
            } else {
                for (x, glyph) in
                    (0..).zip(line.chars()).filter(|(_, glyph)| *glyph != ' ' || glyphs.contains_key(glyph))
                {
                    let why = || {
                        format!(
                            "the clipboard holds no map of this theme: no kind has the glyph `{glyph}` in row {}",
                            y + 1
                        )
                    };
                    clip.cells.push((CellPos::new(x, y), glyphs.get(&glyph).ok_or_else(why)?.clone()));
                }
                y += 1;
            }
        }
        Ok(clip)
    }

    pub fn size(&self) -> Size {
        let places = self.cells.iter().map(|(pos, _)| *pos).chain(self.actors.iter().map(Object::cell));
        places.fold(Size::default(), |size, pos| Size::new(size.width.max(pos.x + 1), size.height.max(pos.y + 1)))
    }

    /// Leaves out what belongs on layers that are not `open`. False if there was any such thing.
    pub fn keep_open(&mut self, theme: &Theme, open: impl Fn(&str) -> bool) -> bool {
        let before = self.cells.len() + self.actors.len();
        self.cells.retain(|(_, piece)| open(theme.editor_layer(piece.kind)));
        self.actors.retain(|actor| open(theme.editor_layer(actor.piece.kind)));
        before == self.cells.len() + self.actors.len()
    }

    /// Puts it into a level. Actors that link to each other go on doing so, under numbers that are free.
    pub fn put(&self, level: &mut Scenario, theme: &Theme, placement: Placement) {
        let mut cells: Vec<(CellPos, Piece)> =
            self.cells.iter().map(|(pos, piece)| (placement.cell(*pos), piece.clone())).collect();
        let mut actors = self.actors.clone();
        for actor in &mut actors {
            placement.move_object(actor, theme);
        }
        actors.retain(|actor| level.size.index(actor.cell()).is_some());

        // What will be covered goes first, which frees its numbers.
        for actor in &actors {
            paint::make_way(level, theme, actor);
        }
        for (pos, piece) in cells.iter().filter(|(_, piece)| !theme[piece.kind].actor) {
            paint::place(level, theme, piece, *pos);
        }
        cells.retain(|(_, piece)| theme[piece.kind].actor);
        let pieces = cells.iter_mut().map(|(_, piece)| piece).chain(actors.iter_mut().map(|actor| &mut actor.piece));
        links::renumber(&mut pieces.collect::<Vec<_>>(), level, theme);

        for (pos, piece) in &cells {
            paint::place(level, theme, piece, *pos);
        }
        add_actors(level, actors);
    }

    /// Puts its actors into a scene, with the first of them at a point. Their links are kept likewise.
    pub fn put_in_scene(&self, level: &mut Scenario, theme: &Theme, [x, y]: [f64; 2]) {
        let mut actors = self.actors.clone();
        let first = actors.iter().find(|actor| paint::is_placed(actor, theme) == [true; 2]).or(actors.first());
        let [from_x, from_y] = first.map_or([x, y], |first| paint::place_of(first, theme));
        paint::move_together(actors.iter_mut().collect(), theme, [x - from_x, y - from_y]);
        for actor in &actors {
            paint::remove_twins(level, theme, actor.piece.kind);
        }
        links::renumber(&mut actors.iter_mut().map(|actor| &mut actor.piece).collect::<Vec<_>>(), level, theme);
        add_actors(level, actors);
    }
}

fn add_actors(level: &mut Scenario, actors: Vec<Object>) {
    for mut actor in actors {
        actor.id.take_if(|id| level.objects.iter().any(|other| other.id.as_ref() == Some(id)));
        level.objects.push(actor);
    }
}

/// A paste, or a selection on the move. It lies on the level without being part of it, so that what it covers comes
/// back when it moves on.
#[derive(Clone)]
pub struct Floating {
    /// The level as it was before.
    pub beneath: Arc<Scenario>,
    /// `None` for a part of the level itself.
    pub pasted: Option<Clip>,
    /// The kinds that `pasted` was taken up from the level as, and from where.
    pub taken: Option<(Area, Vec<KindId>)>,
    pub placement: Placement,
}

impl Floating {
    /// Makes `level`, which is as `beneath`, show it.
    pub fn apply(&self, level: &mut Scenario, theme: &Theme, open: impl Fn(&str) -> bool) {
        match &self.pasted {
            Some(clip) => {
                self.remove(level, theme, open);
                clip.put(level, theme, self.placement);
            }
            None => paint::rearrange(level, theme, self.placement, open),
        }
    }

    /// Makes `level`, which is as `beneath`, do without it.
    pub fn remove(&self, level: &mut Scenario, theme: &Theme, open: impl Fn(&str) -> bool) {
        if let Some((area, kinds)) = &self.taken {
            paint::remove_kinds(level, theme, *area, kinds);
        }
        for pos in self.placement.from.cells().filter(|_| self.pasted.is_none()) {
            paint::erase(level, theme, pos, &open);
        }
    }
}
