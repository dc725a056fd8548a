//! A scenario: one level's map, objects and settings.

use super::field::{self, FieldType};
use super::files::{self, Files};
use super::grid::{CellPos, Grid, Piece, Size};
use super::node::{Node, Reader};
use super::stable_hash::StableHash;
use super::text;
use super::theme::{KindId, Theme, parse_glyph};
use super::value::Value;
use crate::engine::limits;
use crate::engine::problem::{At, Problems, unknown};
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// An entry under `[[objects]]`.
#[derive(Clone, Debug)]
pub struct Object {
    pub piece: Piece,
    pub x: f64,
    pub y: f64,
    pub layer: usize,
    pub id: Option<String>,
    /// Which entry of the file this is; `None` for one that an edit has just made.
    pub entry: Option<usize>,
    pub at: At,
}

impl Object {
    pub fn new(theme: &Theme, piece: Piece, x: f64, y: f64) -> Self {
        Self { layer: theme[piece.kind].layer, piece, x, y, id: None, entry: None, at: At::default() }
    }

    pub fn cell(&self) -> CellPos {
        CellPos::nearest(self.x, self.y)
    }
}

/// A level as it is written, read under a theme.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub name: String,
    pub description: String,
    pub size: Size,
    /// A value for each of the theme's settings.
    pub settings: Vec<Value>,
    pub ticks_per_second: Option<f64>,
    /// The name of a track in place of the theme's; empty for silence.
    pub music: Option<String>,
    /// The hash of the edit password.
    pub password: Option<String>,
    pub legend: BTreeMap<char, Piece>,
    /// The map as it is written: actors with a glyph stand in their cells.
    pub layers: Vec<Grid>,
    pub objects: Vec<Object>,
    pub at: At,
    /// The line of each layer's first row.
    map_lines: Vec<Option<usize>>,
    /// For each layer, the grid as it was read, and a hash of each of its rows that was read without a problem.
    rows_read: Arc<Vec<(Grid, Vec<Option<u64>>)>>,
}

/// The file of the theme that a scenario, test or replay names, or of the one that replaces it.
pub fn theme_path(files: &Files, node: &Node, problems: &Problems) -> Option<PathBuf> {
    let mut table = node.reader(problems);
    let project = files.project_of(&node.at.source.path);
    table.format().then_some(())?;
    table.require("theme", "\"NAME\"")?;
    table.parsed("theme", |name| Theme::find(files, &project, name))
}

/// The theme that a level's file names, if the file can be read and the theme is there.
pub fn own_theme(files: &Files, level: &Path) -> Option<PathBuf> {
    let ignored = Problems::default();
    theme_path(files, &Node::load(files, level, &ignored)?, &ignored)
}

/// The rows of a map, and the line that the first stands on when the file shows them as rows.
pub fn map_rows<'a>(node: &'a Node, problems: &Problems) -> (Vec<&'a str>, Option<usize>) {
    let rows = node.text(problems).unwrap_or("").lines().collect();
    let written = node.at.source.text.get(node.at.span.clone()).unwrap_or("");
    (rows, (written.starts_with("'''\n") || written.starts_with("\"\"\"\n")).then(|| node.at.line() + 1))
}

/// The width of a map without a `size`. Spaces are cells, except beyond a frame, where a text editor has left them.
fn written_width<S: AsRef<str>>(rows: &[S]) -> usize {
    let trimmed = || rows.iter().map(|row| row.as_ref().trim_end());
    let top = trimmed().next().unwrap_or("");
    let is_framed = |wall: char| {
        top.chars().all(|glyph| glyph == wall)
            && trimmed().all(|row| row.ends_with(wall) && row.chars().count() == top.chars().count())
    };
    if rows.len() > 2 && top.chars().count() > 2 && top.chars().next().is_some_and(is_framed) {
        return top.chars().count();
    }
    rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0)
}

/// The width of a map once a text editor has stripped the spaces from the ends of its rows.
pub fn stripped_width<S: AsRef<str>>(rows: &[S]) -> usize {
    rows.iter().map(|row| row.as_ref().trim_end().chars().count()).max().unwrap_or(0)
}

/// Reads a kind's name, or a table of `kind` and state fields. The table's other keys must have been asked for.
pub fn read_piece(table: &mut Reader<'_>, theme: &Theme) -> Option<Piece> {
    let problems = table.problems;
    table.require("kind", "\"NAME\"")?;
    let kind = table.parsed("kind", |name| theme.find_kind(name))?;
    let fields = &theme[kind].state;
    let state =
        field::read_values(table.rest(), fields, &format!("state field of `{}` named", theme[kind].name), problems);
    for (index, value) in &state {
        check_asset_names(&fields[*index], value, &table.node.get(&fields[*index].name)?.at, theme, problems);
    }
    Some(Piece::with_state(theme, kind, state))
}

pub(super) fn check_asset_names(field: &field::Field, value: &Value, at: &At, theme: &Theme, problems: &Problems) {
    field.visit(value, &mut |field, value| match (&field.holds, value.as_text().filter(|name| !name.is_empty())) {
        (FieldType::Kind, Some(name)) => drop(problems.at(at, theme.find_kind(name))),
        (FieldType::Sprite, Some(name)) => drop(problems.at(at, theme.find_sprite(name))),
        (FieldType::Sound, Some(name)) => drop(problems.at(at, theme.check_sound(name))),
        _ => {}
    });
}

pub fn read_legend(entries: Vec<(&str, &Node)>, theme: &Theme, problems: &Problems) -> BTreeMap<char, Piece> {
    let read = |(key, node): (&str, &Node)| {
        let glyph = problems.at(&node.key_at, parse_glyph(key))?;
        let piece = match node.as_text() {
            Some(name) => problems.at(&node.at, theme.find_kind(name)).map(Piece::new),
            None => read_piece(&mut node.reader(problems), theme),
        };
        // A faulty entry still takes its character, so that the map does not repeat the complaint.
        Some((glyph, piece.unwrap_or(Piece::new(KindId(0)))))
    };
    entries.into_iter().filter_map(read).collect()
}

impl Scenario {
    /// Reads as much as can be read. The scenario is fit for play only if no error was added.
    pub fn read(node: &Node, theme: &Theme, problems: &Problems) -> Self {
        Self::read_after(None, node, theme, problems)
    }

    /// The same, taking the rows that have not changed from an `earlier` version, whose theme has the same shape.
    pub fn read_after(earlier: Option<&Self>, node: &Node, theme: &Theme, problems: &Problems) -> Self {
        let mut table = node.reader(problems);
        table.get("format");
        table.get("theme");
        let scenario = Self::read_keys(earlier, &mut table, theme, BTreeMap::new());
        table.finish();
        scenario
    }

    /// Reads the keys that describe a level. `legend` holds entries that it inherits.
    pub fn read_from(table: &mut Reader<'_>, theme: &Theme, legend: BTreeMap<char, Piece>) -> Self {
        Self::read_keys(None, table, theme, legend)
    }

    fn read_keys(
        earlier: Option<&Self>,
        table: &mut Reader<'_>,
        theme: &Theme,
        mut legend: BTreeMap<char, Piece>,
    ) -> Self {
        let problems = table.problems;
        legend.extend(read_legend(table.entries("legend"), theme, problems));
        let mut scenario = Self {
            name: table.text("name").unwrap_or_else(|| text::title(&files::stem(&table.node.at.source.path))),
            description: table.text("description").unwrap_or_default(),
            size: Size::default(),
            settings: field::defaults(&theme.settings),
            ticks_per_second: table.number("ticks_per_second", 0.0..=240.0),
            music: table.parsed("music", |name| theme.music_named(name)),
            password: table.text("password"),
            legend,
            layers: Vec::new(),
            objects: Vec::new(),
            at: table.node.key_at.clone(),
            map_lines: Vec::new(),
            rows_read: Arc::default(),
        };
        let given = table.entries("settings");
        for (index, value) in field::read_values(given, &theme.settings, "setting", problems) {
            let written = table.node.get("settings").and_then(|settings| settings.get(&theme.settings[index].name));
            check_asset_names(
                &theme.settings[index],
                &value,
                written.map_or(&scenario.at, |node| &node.at),
                theme,
                problems,
            );
            scenario.settings[index] = value;
        }
        scenario.read_map(earlier, table, theme);
        for (entry, node) in table.list("objects").iter().enumerate() {
            if entry == limits::ACTORS {
                problems.error(&node.at, format!("this is over the limit of {} objects", limits::ACTORS));
                break;
            }
            let object = scenario.read_object(node, theme, problems);
            scenario.objects.extend(object.map(|object| Object { entry: Some(entry), ..object }));
        }
        let in_map = scenario.actors_in_map(theme).count();
        if in_map > 0 && in_map + scenario.objects.len() > limits::ACTORS {
            problems.error(&scenario.at, format!("this level is over the limit of {} actors", limits::ACTORS));
        }
        scenario
    }

    fn read_map(&mut self, earlier: Option<&Self>, table: &mut Reader<'_>, theme: &Theme) {
        let problems = table.problems;
        let mut maps: Vec<Option<(&Node, Vec<&str>)>> = vec![None; theme.layers.len()];
        self.map_lines = vec![None; theme.layers.len()];
        let misnamed = table.entries("map").iter().any(|(name, _)| theme.find_layer(name).is_err());
        for (name, node) in table.entries("map") {
            if let Some(layer) = problems.at(&node.key_at, theme.find_layer(name)) {
                let (rows, line) = map_rows(node, problems);
                maps[layer] = Some((node, rows));
                self.map_lines[layer] = line;
            }
        }
        let given = table.get("size").and_then(|node| Some((node, node.numbers::<2>("[20, 12]", problems)?)));
        let Some(first) = theme.layers.first() else { return };
        let all_rows = || maps.iter().flatten().map(|(_, rows)| rows);
        let written = all_rows().map(|rows| written_width(rows)).max().unwrap_or(0);
        let measured = [written, all_rows().map(Vec::len).max().unwrap_or(0)].map(|side| side as f64);
        let at = given
            .map(|(node, _)| &node.at)
            .or(maps.iter().flatten().next().map(|(node, _)| &node.key_at))
            .unwrap_or(&self.at);
        let [width, height] = given.map_or(measured, |(_, size)| size);
        let most = limits::MAP_SIDE_CELLS as f64;
        if width > most || height > most {
            problems.error(at, format!("this map is {width} × {height} cells, over the limit of {most} × {most}"));
        } else if given.is_some() && [width, height].iter().any(|side| *side < 1.0 || side.fract() != 0.0) {
            problems.error(at, "a size is two whole numbers from 1, as in `[20, 12]`");
        } else if width < 1.0 || height < 1.0 {
            if !misnamed {
                problems
                    .error(at, format!("this level has no cells; give it a `size`, or `{}` under `[map]`", first.name));
            }
        } else {
            self.size = Size::new(width as i32, height as i32);
            let as_lines = self.map_lines.iter().any(Option::is_some);
            if given.is_none() && as_lines && all_rows().all(|rows| stripped_width(rows) < written) {
                let why = "this map's last column is all spaces, which text editors may strip";
                problems.warn(at, format!("{why}; add `size = [{width}, {height}]` to keep it"));
            }
        }
        let glyphs = self.glyphs(theme);
        let mut rows_read = Vec::new();
        for (layer, map) in maps.iter().enumerate() {
            let blank = Piece::new(theme.layers[layer].default);
            let known =
                earlier.filter(|earlier| earlier.size == self.size).and_then(|earlier| earlier.rows_read.get(layer));
            let mut read = known.cloned().unwrap_or_else(|| (Grid::filled(self.size, &blank), Vec::new()));
            let rows = map.as_ref().map_or(&[][..], |(_, rows)| rows);
            let whole = map.as_ref().map_or(&self.at, |(node, _)| &node.at);
            let at = |pos: CellPos| self.cell_at(layer, pos).unwrap_or_else(|| whole.clone());
            if self.size.area() > 0 {
                self.fill(&mut read, rows, (&glyphs, &blank), theme, at, problems);
            }
            if let Some((node, rows)) = map.as_ref().filter(|_| self.size.area() > 0) {
                self.warn_of_short_row(layer, rows, glyphs.get(&' '), node, theme, problems);
            }
            self.layers.push(read.0.clone());
            rows_read.push(read);
        }
        self.rows_read = Arc::new(rows_read);
    }

    /// Where a space is not the layer's default kind, a short row may have lost its spaces or never had any.
    fn warn_of_short_row(
        &self,
        layer: usize,
        rows: &[&str],
        space: Option<&Piece>,
        node: &Node,
        theme: &Theme,
        problems: &Problems,
    ) {
        let default = theme.layers[layer].default;
        let short = rows.iter().position(|row| row.chars().count() < self.size.width as usize);
        if let Some((y, space)) = short.zip(space.filter(|space| space.kind != default)) {
            let space = &theme[space.kind].name;
            let default = &theme[default].name;
            problems.warn(
                &self.cell_at(layer, CellPos::new(0, y as i32)).unwrap_or_else(|| node.at.clone()),
                format!(
                    "this row is short, so it ends in `{default}`, but a space is `{space}`; \
                     if its spaces were stripped, put them back"
                ),
            );
        }
    }

    /// Brings a grid and the hashes of its rows in step with `rows`. Cells that stay the same are not touched.
    fn fill(
        &self,
        (grid, hashes): &mut (Grid, Vec<Option<u64>>),
        rows: &[&str],
        (glyphs, blank): (&BTreeMap<char, Piece>, &Piece),
        theme: &Theme,
        at: impl Fn(CellPos) -> At,
        problems: &Problems,
    ) {
        let meanings: Vec<_> = glyphs.iter().map(|(glyph, piece)| (glyph, piece.hash(theme))).collect();
        let hasher = foldhash::quality::FixedState::default();
        let meanings = hasher.hash_one((meanings, blank.kind));
        let Size { width, height } = self.size;
        // A grid that has no hashes yet is blank.
        hashes.resize(rows.len().max(height as usize), hashes.is_empty().then(|| hasher.hash_one((meanings, ""))));
        let mut reported = Vec::new();
        let mut overflowed = false;
        for (y, known) in hashes.iter_mut().enumerate() {
            let row = rows.get(y).copied().unwrap_or("");
            let hash = Some(hasher.hash_one((meanings, row)));
            if std::mem::replace(known, hash) == hash {
                continue;
            }
            let length = row.chars().count().max(width as usize);
            for (x, glyph) in row.chars().map(Some).chain(std::iter::repeat(None)).take(length).enumerate() {
                let pos = CellPos::new(x as i32, y as i32);
                let (index, piece) = (self.size.index(pos), glyph.and_then(|glyph| glyphs.get(&glyph)));
                if let Some(index) = index.filter(|&index| !grid.at(index).same(piece.unwrap_or(blank), theme)) {
                    *grid.at_mut(index) = piece.unwrap_or(blank).clone();
                }
                match (index, piece, glyph) {
                    (Some(_), None, Some(glyph)) if glyph != ' ' => {
                        *known = None;
                        if !reported.contains(&glyph) && reported.len() < 20 {
                            reported.push(glyph);
                            let shown = glyph.escape_debug();
                            problems.error(
                                &at(pos),
                                format!("no kind has the glyph `{shown}`; add it under `[legend]`, or use another"),
                            );
                        }
                    }
                    (None, _, Some(glyph)) if !glyph.is_whitespace() => {
                        *known = None;
                        if !std::mem::replace(&mut overflowed, true) {
                            let message = format!(
                                "this lies outside the `size` of {width} × {height}; enlarge it, or cut the map"
                            );
                            problems.error(&at(pos), message);
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    fn read_object(&self, node: &Node, theme: &Theme, problems: &Problems) -> Option<Object> {
        let mut table = node.reader(problems);
        let [x, y] = ["x", "y"].map(|key| {
            let given = if theme.scene.is_some() { table.get(key) } else { table.require(key, "0") };
            given.and_then(|node| node.number(-1e6..=1e6, problems)).unwrap_or(0.0)
        });
        let layer = table.parsed("layer", |name| theme.find_layer(name));
        let id = table.get("id").map(|id| id.value().to_string());
        let piece = read_piece(&mut table, theme)?;
        let at = node.get("kind").map_or(&node.at, |kind| &kind.at).clone();
        let object = Object { layer: layer.unwrap_or(theme[piece.kind].layer), piece, x, y, id, entry: None, at };
        let place = node.get("x").map_or(&object.at, |x| &x.at);
        if theme.scene.is_none() && self.size.index(object.cell()).is_none() {
            let Size { width, height } = self.size;
            problems.error(place, format!("{x},{y} is outside the map of {width} × {height}; cells count from 0"));
            return None;
        }
        if !theme[object.piece.kind].actor && (x.fract() != 0.0 || y.fract() != 0.0) {
            problems.error(place, "only actors can stand between cells; use whole numbers");
        }
        if let Some(id) = node.get("id").filter(|_| self.objects.iter().any(|other| other.id == object.id)) {
            problems.error(&id.at, "another object has this `id` already; choose another");
        }
        Some(object)
    }

    /// The actors that stand in the map, with their layers, in reading order.
    pub fn actors_in_map<'a>(&'a self, theme: &'a Theme) -> impl Iterator<Item = (usize, CellPos, &'a Piece)> {
        let layers = self.layers.iter().enumerate().filter(|_| theme.kinds.iter().any(|kind| kind.actor));
        let cells =
            layers.flat_map(|(layer, grid)| grid.pieces().enumerate().map(move |(index, piece)| (layer, index, piece)));
        cells
            .filter(|(.., piece)| theme[piece.kind].actor)
            .map(|(layer, index, piece)| (layer, self.size.pos(index), piece))
    }

    /// The line of the file that a layer's first row stands on, if the file shows its rows as lines.
    pub fn first_line_of(&self, layer: usize) -> Option<usize> {
        *self.map_lines.get(layer)?
    }

    /// What each character stands for: the theme's glyphs, overridden by the legend.
    pub fn glyphs(&self, theme: &Theme) -> BTreeMap<char, Piece> {
        let own = theme.kind_ids().filter_map(|kind| Some((theme[kind].glyph?, Piece::new(kind))));
        own.chain(self.legend.clone()).collect()
    }

    /// Where a cell is written in the file.
    pub fn cell_at(&self, layer: usize, pos: CellPos) -> Option<At> {
        let line = self.first_line_of(layer)? + usize::try_from(pos.y).ok()?;
        Some(At::line_column(&self.at.source, line, usize::try_from(pos.x).ok()? + 1).point())
    }

    pub fn path(&self) -> &Path {
        &self.at.source.path
    }

    /// Applies `SETTING=VALUE`.
    pub fn set(&mut self, theme: &Theme, name: &str, value: &str) -> Result<(), String> {
        let index = field::position(&theme.settings, name)
            .ok_or_else(|| unknown("setting", name, field::names(&theme.settings)))?;
        self.settings[index] = theme.settings[index].parse(value)?;
        Ok(())
    }

    /// Tells versions of a level apart by what affects play, so that comments and names keep the high scores.
    pub fn version(&self, theme: &Theme) -> u64 {
        let start = StableHash::default().number(field::hash_values(theme.settings.iter().zip(&self.settings)));
        let start = start.number(self.size.width as u64).number(self.ticks_per_second.map_or(0, f64::to_bits));
        let map = self.layers.iter().fold(start, |hash, grid| hash.number(grid.hash(theme)));
        let place =
            |hash: StableHash, o: &Object| hash.number(o.piece.hash(theme)).number(o.x.to_bits()).number(o.y.to_bits());
        self.objects.iter().fold(map, place).finish()
    }
}
