//! The file that is open in the Script tab, and its text field.

use super::printing::{self, FONT};
use crate::authoring::edit::code::{self, Buffer};
use crate::authoring::language::colouring::{self, Shades};
use crate::authoring::language::{Document, Entry};
use crate::engine::content::files::Files;
use crate::engine::content::role::Role;
use crate::engine::content::theme::Theme;
use crate::engine::problem::Source;
use egui::text::{CCursor, CCursorRange};
use egui::{Color32, EventFilter, Galley, Pos2, Rect, Response, Shape, Stroke, TextEdit, Ui, Vec2, pos2, vec2};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

pub fn text_id() -> egui::Id {
    egui::Id::unique("script text")
}

pub struct Page {
    pub path: PathBuf,
    pub buffer: Buffer,
    /// The caret has been moved, and is to be brought into view.
    pub has_jumped: bool,
    role: Role,
    document: Document,
    shades: Shades,
    /// The help that was last asked for, for the caret and for the pointer, with the byte that it is about.
    helps: [Option<(usize, Option<Entry>)>; 2],
}

/// The text as it lies in the window in this frame.
pub struct Laid {
    pub response: Response,
    galley: Arc<Galley>,
    corner: Pos2,
    /// Where each line begins.
    starts: Vec<usize>,
    /// What is in view.
    pub clip: Rect,
}

impl Page {
    pub fn new(path: PathBuf, text: String, role: Role) -> Self {
        let buffer = Buffer { text, is_script: role == Role::Script, ..Buffer::default() };
        let document = Document::new(Arc::default(), role, None);
        Self { path, buffer, has_jumped: false, role, document, shades: Vec::new(), helps: [None, None] }
    }

    /// Takes a text that has changed elsewhere, as by undo. The caret goes to the change if it is to `follow` that.
    pub fn adopt(&mut self, text: String, follow: bool) {
        let (old, end) = code::difference(&self.buffer.text, &text);
        let moved = |byte: usize| if byte >= old.end { byte - old.end + end } else { byte.min(end) };
        let caret = if follow { end } else { moved(self.buffer.caret) };
        self.buffer.text = text;
        self.buffer.select(caret..caret);
        self.has_jumped |= follow;
    }

    pub fn use_theme(&mut self, theme: Option<Arc<Theme>>) {
        if theme.as_ref().map(Arc::as_ptr) != self.document.theme.as_ref().map(Arc::as_ptr) {
            self.read_under(theme);
        }
    }

    fn read_under(&mut self, theme: Option<Arc<Theme>>) {
        let source = Source { path: self.path.clone(), text: self.buffer.text.clone() };
        self.document = Document::new(Arc::new(source), self.role, theme);
        self.shades = colouring::shades(&self.buffer.text, self.buffer.is_script);
        self.helps = [None, None];
    }

    pub fn document(&mut self) -> &Document {
        if self.document.text() != self.buffer.text || self.document.path() != self.path {
            self.read_under(self.document.theme.clone());
        }
        &self.document
    }

    /// For the word at a byte, or else at the caret.
    pub fn help(&mut self, files: &Files, pointed: Option<usize>) -> Option<&Entry> {
        self.document();
        let (byte, known) = (pointed.unwrap_or(self.buffer.caret), &mut self.helps[usize::from(pointed.is_some())]);
        known.take_if(|(about, _)| *about != byte);
        known.get_or_insert_with(|| (byte, self.document.help_at(files, byte).map(|(entry, _)| entry))).1.as_ref()
    }

    pub fn brackets(&mut self) -> Option<(usize, Option<usize>)> {
        self.document();
        colouring::brackets_at(&self.buffer.text, &self.shades, self.buffer.caret)
    }

    /// `room` is the least that it fills.
    pub fn show(&mut self, ui: &mut Ui, room: Vec2) -> Laid {
        self.document();
        let Self { buffer, document, shades, .. } = self;
        let cursor = |byte: usize| CCursor::new(buffer.text[..byte].chars().count());
        let mut state = TextEdit::load_state(ui.ctx(), text_id()).unwrap_or_default();
        let selected = CCursorRange::two(cursor(buffer.anchor), cursor(buffer.caret));
        let ends = |range: CCursorRange| [range.secondary.index, range.primary.index];
        if state.cursor.char_range().map(ends) != Some(ends(selected)) {
            state.cursor.set_char_range(Some(selected));
        }
        // The project's history stands in for the field's own.
        state.clear_undoer();
        state.store(ui.ctx(), text_id());
        let is_script = buffer.is_script;
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
            let text = text.as_str();
            let fresh = (text != document.text()).then(|| colouring::shades(text, is_script));
            ui.painter().layout_job(printing::code(ui, text, fresh.as_ref().unwrap_or(shades)))
        };
        let field =
            TextEdit::multiline(&mut buffer.text).id(text_id()).font(FONT).code_editor().layouter(&mut layouter);
        let output = field.frame(egui::Frame::NONE.inner_margin(4)).desired_width(room.x).min_size(room).show(ui);
        let filter = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(text_id(), filter));
        // Without the keyboard the field drops its selection, which the bar that finds still needs.
        if let Some(range) = output.state.cursor.char_range().filter(|_| output.response.has_focus()) {
            let byte = |end: CCursor| {
                buffer.text.char_indices().nth(end.index.into()).map_or(buffer.text.len(), |(byte, _)| byte)
            };
            buffer.select(byte(range.secondary)..byte(range.primary));
        }
        let starts = [0].into_iter().chain(buffer.text.match_indices('\n').map(|(end, _)| end + 1)).collect();
        let response = output.response.response.accessible_name("Code");
        let laid = Laid { response, galley: output.galley, corner: output.galley_pos, starts, clip: ui.clip_rect() };
        if std::mem::take(&mut self.has_jumped) {
            let caret = laid.rect_of(&self.buffer.text, &(self.buffer.caret..self.buffer.caret));
            ui.scroll_to_rect_animation(caret.expand(48.0), None, egui::style::ScrollAnimation::none());
        }
        laid
    }
}

impl Laid {
    /// The lines that are in view, from 1, each with its strip across the field.
    pub fn lines(&self) -> impl Iterator<Item = (usize, Rect)> {
        let strip = |row: &egui::epaint::text::PlacedRow| {
            Rect::from_x_y_ranges(self.clip.x_range(), row.rect().translate(self.corner.to_vec2()).y_range())
        };
        (1..).zip(self.galley.rows.iter().map(strip)).filter(|(_, strip)| strip.intersects(self.clip))
    }

    /// Of a stretch, as far as its first line goes.
    pub fn rect_of(&self, text: &str, span: &Range<usize>) -> Rect {
        let line = self.starts.partition_point(|&start| start <= span.start) - 1;
        let Some(row) = self.galley.rows.get(line) else { return Rect::NOTHING };
        let x = |byte: usize| {
            let column = text[self.starts[line]..byte].chars().count();
            row.glyphs.get(column).map_or(row.size.x, |glyph| glyph.pos.x)
        };
        Rect::from_min_max(pos2(x(span.start), row.rect().top()), pos2(x(span.end), row.rect().bottom()))
            .translate(self.corner.to_vec2())
    }

    /// The byte of the letter under the pointer.
    pub fn pointed(&self, text: &str) -> Option<usize> {
        let pos = self.response.hover_pos()?;
        let (line, _) = self.lines().find(|(_, strip)| strip.contains(pos))?;
        let column =
            self.galley.rows[line - 1].glyphs.iter().position(|glyph| pos.x - self.corner.x < glyph.max_x())?;
        let start = *self.starts.get(line - 1)?;
        Some(start + text[start..].char_indices().nth(column)?.0)
    }
}

pub fn squiggle(under: Rect, colour: Color32) -> Shape {
    let steps = (under.width().max(8.0) / 2.0) as usize;
    let point =
        |step: usize| under.left_bottom() + vec2(step as f32 * 2.0, if step.is_multiple_of(2) { 0.5 } else { -1.5 });
    Shape::line((0..=steps).map(point).collect(), Stroke::new(1.2, colour))
}
