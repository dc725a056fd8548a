//! Writes a changed level back into its text, touching only what changed.

use super::toml_text::{self, set, table_at};
use crate::engine::content::grid::{CellPos, Piece, Size};
use crate::engine::content::node::Node;
use crate::engine::content::scenario::{Object, Scenario, stripped_width};
use crate::engine::content::theme::Theme;
use crate::engine::limits;
use crate::engine::problem::{Problems, Source};
use sha2::{Digest, Sha256};
use std::borrow::Cow;
use std::collections::BTreeMap;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

/// The characters that a level uses, which grow as it needs more.
pub struct Glyphs<'a> {
    theme: &'a Theme,
    known: BTreeMap<char, Piece>,
    preferred: Vec<char>,
    pub added: Vec<(char, Piece)>,
}

impl<'a> Glyphs<'a> {
    pub fn new(level: &Scenario, theme: &'a Theme) -> Self {
        let known = level.glyphs(theme);
        Self { theme, preferred: level.legend.keys().chain(known.keys()).copied().collect(), known, added: Vec::new() }
    }

    pub fn of(&mut self, piece: &Piece) -> char {
        if let Some(&glyph) = self.preferred.iter().find(|glyph| self.known[glyph].same(piece, self.theme)) {
            return glyph;
        }
        let own = self.theme[piece.kind].name.chars().flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
        let spare = ('a'..='z')
            .chain('A'..='Z')
            .chain('0'..='9')
            .chain("!$%&()*+,-/:;<=>@[]^_{|}~".chars())
            .chain('\u{c0}'..'\u{d000}');
        let glyph = own.chain(spare).find(|glyph| !self.known.contains_key(glyph)).unwrap_or('?');
        self.known.insert(glyph, piece.clone());
        self.preferred.push(glyph);
        self.added.push((glyph, piece.clone()));
        glyph
    }
}

/// A piece as a legend writes it.
pub fn piece_value(piece: &Piece, theme: &Theme) -> toml_edit::Value {
    let kind = &theme[piece.kind];
    let state: Vec<_> =
        piece.changed(kind).filter_map(|(field, value)| Some((field.name.as_str(), value.to_toml()?))).collect();
    if state.is_empty() {
        kind.name.as_str().into()
    } else {
        [("kind", kind.name.as_str().into())].into_iter().chain(state).collect()
    }
}

/// Rows as a TOML string that shows them as rows.
pub fn map_value(rows: &[String]) -> toml_edit::Value {
    let text: String = rows.iter().map(|row| format!("{row}\n")).collect();
    format!("'''\n{text}'''").parse().unwrap_or_else(|_| text.into())
}

pub fn password_hash(password: &str) -> String {
    Sha256::digest(format!("rockery level password:{password}")).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The text of a new level, which `fill` furnishes.
pub fn compose(theme: &Theme, name: &str, size: Size, fill: impl FnOnce(&mut Scenario)) -> String {
    let [id, name] = [&theme.id, name].map(toml_edit::Value::from);
    let size =
        if theme.layers.is_empty() { String::new() } else { format!("size = [{}, {}]\n", size.width, size.height) };
    let head = format!("format = {}\ntheme = {id}\nname = {name}\n{size}", limits::FORMAT);
    let source = std::sync::Arc::new(Source { text: head.clone(), ..Source::default() });
    let ignored = Problems::default();
    let Some(old) = Node::parse(&source, &ignored).map(|node| Scenario::read(&node, theme, &ignored)) else {
        return head;
    };
    let mut new = old.clone();
    fill(&mut new);
    write(&old, &new, theme).unwrap_or(head)
}

/// The text of a level with nothing in it but its frame.
pub fn blank(theme: &Theme, name: &str, [width, height]: [i32; 2]) -> String {
    compose(theme, name, Size::new(width, height), |level| super::paint::clear(level, theme, |_| true))
}

/// The text of `old`, changed to say what `new` does.
pub fn write(old: &Scenario, new: &Scenario, theme: &Theme) -> Result<String, String> {
    if let Some(text) = with_rows_replaced(old, new, theme) {
        return Ok(text);
    }
    let mut document = toml_text::parse(&old.at.source.text)?;
    let untouched = document.to_string();
    let texts =
        [("name", Some(&old.name), Some(&new.name)), ("password", old.password.as_ref(), new.password.as_ref())];
    for (key, _, text) in texts
        .into_iter()
        .chain([("description", Some(&old.description), Some(&new.description))])
        .filter(|(_, a, b)| a != b)
    {
        set(document.as_table_mut(), key, text.filter(|text| key == "name" || !text.is_empty()).map(Into::into));
    }
    if old.music != new.music {
        set(document.as_table_mut(), "music", new.music.as_ref().map(Into::into));
    }
    if old.ticks_per_second != new.ticks_per_second {
        set(document.as_table_mut(), "ticks_per_second", new.ticks_per_second.map(Into::into));
    }
    for (index, field) in
        theme.settings.iter().enumerate().filter(|(index, _)| old.settings[*index] != new.settings[*index])
    {
        set(table_at(&mut document, &["settings"])?, &field.name, new.settings[index].to_toml());
    }
    write_map(&mut document, old, new, theme)?;
    write_objects(&mut document, old, new, theme);
    let text = document.to_string();
    if text == untouched {
        return Ok(old.at.source.text.clone());
    }
    let ended = old.at.source.text.ends_with('\n');
    Ok(if ended { text } else { text.strip_suffix('\n').map_or(text.clone(), str::to_owned) })
}

/// The same where only cells differ, in rows that the file has as lines, and with characters that it has. Such an edit need
/// not go through the whole document.
fn with_rows_replaced(old: &Scenario, new: &Scenario, theme: &Theme) -> Option<String> {
    let is_same_otherwise = (&old.name, &old.description, &old.password, &old.music)
        == (&new.name, &new.description, &new.password, &new.music)
        && (old.size, old.ticks_per_second, &old.settings) == (new.size, new.ticks_per_second, &new.settings)
        && same_objects(old, new, theme);
    let mut lines: Vec<Cow<str>> =
        is_same_otherwise.then(|| old.at.source.text.split('\n').map(Cow::from).collect())?;
    let mut glyphs = Glyphs::new(old, theme);
    for layer in 0..theme.layers.len() {
        let changed = changed_rows(old, new, layer, theme);
        let Some(&last) = changed.last() else { continue };
        let first = old.first_line_of(layer)? - 1;
        let rows = lines.get(first..first + last.max(new.size.height - 1) as usize + 1)?;
        if !lines[first - 1].ends_with("'''") || rows.iter().any(|row| row.contains("'''")) {
            return None;
        }
        for y in changed {
            let line = &mut lines[first + y as usize];
            let row = row_text(line, y, (old, new), layer, &mut glyphs);
            // A map that grows narrower may need its `size` written down.
            let is_as_wide = stripped_width(&[&row]) >= stripped_width(&[&line]);
            *line = (is_as_wide && !row.contains("'''") && !row.contains(char::is_control)).then_some(row)?.into();
        }
    }
    glyphs.added.is_empty().then(|| lines.join("\n"))
}

/// For two versions of the same size.
fn changed_rows(old: &Scenario, new: &Scenario, layer: usize, theme: &Theme) -> Vec<i32> {
    let (before, after) = (&old.layers[layer], &new.layers[layer]);
    let cells = after.indices_that_differ(before).filter(|&index| !after.at(index).same(before.at(index), theme));
    let mut rows: Vec<i32> = cells.map(|index| new.size.pos(index).y).collect();
    rows.dedup();
    rows
}

/// A row that `was` written for the old level, with the characters of the cells that have changed.
fn row_text(was: &str, y: i32, (old, new): (&Scenario, &Scenario), layer: usize, glyphs: &mut Glyphs) -> String {
    let (theme, width) = (glyphs.theme, new.size.width);
    let (was, blank): (Vec<char>, _) = (was.chars().collect(), Piece::new(theme.layers[layer].default));
    let piece = |x: i32| new.layers[layer].get(CellPos::new(x, y)).unwrap_or(&blank);
    let is_kept = |x: i32| old.layers[layer].get(CellPos::new(x, y)).is_some_and(|before| before.same(piece(x), theme));
    let needed = (0..width).rfind(|&x| !piece(x).same(&blank, theme)).map_or(0, |x| x + 1);
    let length = if was.is_empty() && glyphs.of(&blank) != ' ' { width } else { needed.max(was.len() as i32) };
    let glyph = |x: i32| {
        was.get(x as usize).copied().filter(|_| x >= width || is_kept(x)).unwrap_or_else(|| glyphs.of(piece(x)))
    };
    (0..length).map(glyph).collect()
}

fn same_objects(old: &Scenario, new: &Scenario, theme: &Theme) -> bool {
    let same = |(a, b): (&Object, &Object)| {
        (a.entry, a.x, a.y, &a.id) == (b.entry, b.x, b.y, &b.id) && a.piece.same(&b.piece, theme)
    };
    old.objects.len() == new.objects.len() && old.objects.iter().zip(&new.objects).all(same)
}

fn write_map(document: &mut DocumentMut, old: &Scenario, new: &Scenario, theme: &Theme) -> Result<(), String> {
    let mut glyphs = Glyphs::new(old, theme);
    let resized = old.size != new.size;
    let mut widest = 0;
    let mut rewritten = false;
    for (index, layer) in theme.layers.iter().enumerate() {
        let written = document.get("map").and_then(|map| map.get(&layer.name)?.as_str()).unwrap_or("");
        let mut rows: Vec<String> = if resized { Vec::new() } else { written.lines().map(str::to_owned).collect() };
        let after = &new.layers[index];
        let blank = Piece::new(layer.default);
        let mut changed = if resized { (0..new.size.height).collect() } else { changed_rows(old, new, index, theme) };
        let unwritten = written.is_empty() && after.pieces().all(|piece| piece.same(&blank, theme));
        if !changed.is_empty() && !unwritten {
            // Where a space is not the blank, a row that is added is written out, or it would read as stripped.
            if glyphs.of(&blank) != ' ' {
                changed.extend(rows.len() as i32..new.size.height);
            }
            rows.resize(rows.len().max(new.size.height as usize), String::new());
            for y in changed {
                rows[y as usize] = row_text(&rows[y as usize], y, (old, new), index, &mut glyphs);
            }
            set(table_at(document, &["map"])?, &layer.name, Some(map_value(&rows)));
            rewritten = true;
        } else if resized && !written.is_empty() {
            set(table_at(document, &["map"])?, &layer.name, None);
        }
        widest = widest.max(stripped_width(&rows));
    }
    let Size { width, height } = new.size;
    if resized || (rewritten && widest != width as usize && !document.contains_key("size")) {
        set(document.as_table_mut(), "size", Some([i64::from(width), i64::from(height)].into_iter().collect()));
    }
    for (glyph, piece) in glyphs.added {
        set(table_at(document, &["legend"])?, &glyph.to_string(), Some(piece_value(&piece, theme)));
    }
    Ok(())
}

fn write_objects(document: &mut DocumentMut, old: &Scenario, new: &Scenario, theme: &Theme) {
    if same_objects(old, new, theme) {
        return;
    }
    let was_inline = document.get("objects").is_some_and(Item::is_array);
    let written =
        document.get("objects").cloned().and_then(|objects| objects.into_array_of_tables().ok()).unwrap_or_default();
    let mut tables = ArrayOfTables::new();
    for (entry, table) in written.iter().enumerate() {
        let [before, after] = [old, new].map(|level| level.objects.iter().find(|object| object.entry == Some(entry)));
        // An entry that could not be read is kept for its author to fix.
        if before.is_none() || after.is_some() {
            let mut table = table.clone();
            if let Some(after) = after {
                write_object(&mut table, before, after, theme);
            }
            tables.push(table);
        }
    }
    for object in new.objects.iter().filter(|object| object.entry.is_none()) {
        let mut table = Table::new();
        write_object(&mut table, None, object, theme);
        tables.push(table);
    }
    match document.get_mut("objects") {
        Some(Item::Value(list)) if was_inline => {
            let mut inline = tables.into_array();
            for entry in inline.iter_mut() {
                entry.decor_mut().set_prefix("\n    ");
            }
            inline.set_trailing("\n");
            inline.set_trailing_comma(true);
            *list = toml_edit::Value::from(inline).decorated(" ", "");
        }
        _ => drop(document.insert("objects", Item::ArrayOfTables(tables))),
    }
}

pub fn write_object(table: &mut Table, before: Option<&Object>, after: &Object, theme: &Theme) {
    let kind = &theme[after.piece.kind];
    let number = |number: f64| if number.fract() == 0.0 { (number as i64).into() } else { number.into() };
    if let Some(before) = before.filter(|before| before.piece.kind != after.piece.kind) {
        for field in theme[before.piece.kind].state.iter() {
            table.remove(&field.name);
        }
    }
    let comparable = before.filter(|before| before.piece.kind == after.piece.kind);
    if comparable.is_none() {
        set(table, "kind", Some(kind.name.as_str().into()));
    }
    if after.id != before.and_then(|before| before.id.clone()) {
        set(table, "id", after.id.as_ref().map(Into::into));
    }
    let placed_by_handles = kind.handles.iter().any(|handles| handles.position);
    for (key, was, now) in [("x", before.map(|o| o.x), after.x), ("y", before.map(|o| o.y), after.y)] {
        if was.or(placed_by_handles.then_some(0.0)) != Some(now) {
            set(table, key, Some(number(now)));
        }
    }
    for (index, (field, value)) in after.piece.state(kind).enumerate() {
        if comparable.map_or(&field.default, |before| before.piece.get(kind, index)) != value {
            set(table, &field.name, value.to_toml());
        }
    }
}
