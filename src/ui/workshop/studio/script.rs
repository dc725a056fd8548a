//! The script editor, for rhai and TOML.

use super::code::{self, FONT, is_word};
use super::subject::Subject;
use super::{indent, sharing};
use crate::authoring::workspace::Edit;
use crate::engine::content::files::has_extension;
use crate::engine::problem::Problem;
use crate::ui::common::commands::Command;
use crate::ui::common::look;
use crate::ui::workshop::action::Actions;
use crate::ui::workshop::action::StudioAction;
use crate::ui::workshop::context::Context;
use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Key, Label, Modifiers, RichText, ScrollArea, TextEdit, Ui, Vec2, vec2};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

const MOST_OFFERS: usize = 6;

/// A name that a script can use, with a line on what it is.
type Name = (String, String);

/// Places are counted in characters.
#[derive(Default)]
pub struct ScriptPanel {
    wanted_line: Option<usize>,
    find: String,
    caret: usize,
    /// The last change was typing, so completions are on offer.
    is_completing: bool,
}

/// The file in the editor, during one frame.
struct Page<'a> {
    path: &'a Path,
    text: String,
    problems: Vec<&'a Problem>,
    names: Vec<Name>,
    /// What to select next; an empty range is a caret.
    jump: Option<Range<usize>>,
}

fn text_id() -> egui::Id {
    egui::Id::unique("script text")
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// The part of a word before a character, and the whole word.
fn word_at(text: &str, place: usize) -> (&str, &str) {
    let at = indent::byte_of(text, place);
    let start = text[..at].trim_end_matches(is_word).len();
    let end = text.len() - text[at..].trim_start_matches(is_word).len();
    (&text[start..at], &text[start..end])
}

fn help_for<'a>(names: &'a [Name], word: &str) -> Option<&'a str> {
    names.iter().find(|(name, _)| name == word).map(|(_, help)| help.as_str())
}

impl ScriptPanel {
    /// Lines count from 1.
    pub fn go_to_line(&mut self, line: usize) {
        self.wanted_line = Some(line);
    }

    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let subject = cx.studio.script(cx.workspace);
        let path = subject.path(cx.workspace);
        let mut actions = Actions::none();
        let mut finds_next = false;
        ui.horizontal_wrapped(|ui| {
            actions.extend(file_menu(ui, cx, path.as_deref()));
            finds_next = self.find_field(ui);
            actions.extend(cx.button(ui, Command::Outside, "Open in my editor"));
        });
        if let Some(theme) = cx.theme() {
            actions.extend(sharing::row(ui, cx.workspace.files(), theme, &subject));
        }
        let Some((path, written)) = path.as_deref().and_then(|path| Some((path, cx.workspace.documents().text(path)?)))
        else {
            actions.extend(no_text(ui, cx, &subject));
            return actions;
        };
        let mut page = Page {
            path,
            jump: if finds_next { self.next_match(&written) } else { self.start_of_wanted_line(&written) },
            text: written.clone(),
            problems: cx.play().all_problems().filter(|problem| problem.file == path).collect(),
            names: cx.theme().map(code::names).unwrap_or_default(),
        };
        actions.extend(history_key(ui));
        let has_shifted = self.complete_or_shift(ui, &mut page);
        let room = ui.available_size();
        let area = ScrollArea::both().auto_shrink(false).id_salt(path.file_name());
        let is_clicked = area.show(ui, |ui| self.text_field(ui, &mut page, room)).inner;
        let has_typed = page.text.len() > written.len() && !has_shifted;
        self.is_completing = has_typed || (self.is_completing && page.text == written && !is_clicked);
        if page.text != written {
            let ends_a_word = word_at(&page.text, self.caret).0.is_empty();
            actions.push(StudioAction::StoreText(path.into(), page.text));
            actions.extend(ends_a_word.then_some(Edit::EndGesture));
        }
        actions
    }

    /// True when the next match is asked for.
    fn find_field(&mut self, ui: &mut Ui) -> bool {
        let field = ui.add(TextEdit::singleline(&mut self.find).hint_text("Find (Ctrl+F)").desired_width(130.0));
        let is_entered = field.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        if ui.input_mut(|input| !input.modifiers.shift && input.consume_key(Modifiers::COMMAND, Key::F)) || is_entered {
            field.request_focus();
        }
        ui.button("Next").clicked() || is_entered
    }

    fn next_match(&self, text: &str) -> Option<Range<usize>> {
        if self.find.is_empty() {
            return None;
        }
        let text = text.to_lowercase();
        let wanted = self.find.to_lowercase();
        let starts = || text.match_indices(&wanted).map(|(at, _)| text[..at].chars().count());
        let start = starts().find(|&start| start >= self.caret).or(starts().next())?;
        Some(start..start + wanted.chars().count())
    }

    fn start_of_wanted_line(&mut self, text: &str) -> Option<Range<usize>> {
        let above = text.split_inclusive('\n').take(self.wanted_line.take()?.saturating_sub(1));
        let start = above.map(|line| line.chars().count()).sum();
        Some(start..start)
    }

    /// Shows the completions, and has Tab take one or else move lines. True when it has moved lines.
    fn complete_or_shift(&mut self, ui: &mut Ui, page: &mut Page<'_>) -> bool {
        let range = TextEdit::load_state(ui.ctx(), text_id()).and_then(|state| state.cursor.char_range());
        let [from, to] = range.map_or([0, 0], |range| range.sorted_cursors().map(|end| usize::from(end.index)));
        let has_focus = ui.memory(|memory| memory.has_focus(text_id()));
        let [shift_tab, tab] = [Modifiers::SHIFT, Modifiers::NONE]
            .map(|held| has_focus && ui.input_mut(|input| input.consume_key(held, Key::Tab)));
        self.is_completing &= from == to;
        let (typed, word) = word_at(&page.text, self.caret);
        let completes =
            |(name, _): &&Name| self.is_completing && typed.len() > 1 && name.starts_with(typed) && name != word;
        let offers: Vec<&Name> = page.names.iter().filter(completes).take(MOST_OFFERS).collect();
        let help = offers.first().map(|(_, help)| help.as_str()).or(help_for(&page.names, word));
        let clicked = help_bar(ui, &offers, page.problems.first().copied(), help);
        if let Some((name, _)) = clicked.or(offers.first().copied().filter(|_| tab)) {
            let rest = &name[typed.len()..];
            let end = self.caret + rest.chars().count();
            page.text.insert_str(indent::byte_of(&page.text, self.caret), rest);
            page.jump = Some(end..end);
            return false;
        }
        if tab || shift_tab {
            page.jump = Some(indent::shift(&mut page.text, from..to, !shift_tab));
        }
        tab || shift_tab
    }

    /// True when it was clicked.
    fn text_field(&mut self, ui: &mut Ui, page: &mut Page<'_>, room: Vec2) -> bool {
        let faulty: Vec<usize> = page.problems.iter().map(|problem| problem.line).collect();
        let found = self.find.to_lowercase();
        let is_toml = has_extension(page.path, "toml");
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
            ui.painter().layout_job(code::highlight(ui, text.as_str(), is_toml, &faulty, &found))
        };
        let length_before = page.text.len();
        let mut output = TextEdit::multiline(&mut page.text)
            .id(text_id())
            .font(FONT)
            .code_editor()
            .layouter(&mut layouter)
            .margin(egui::Margin { left: 42, right: 4, top: 4, bottom: 4 })
            .desired_width(room.x)
            .desired_rows((room.y / 15.5) as usize)
            .show(ui);
        for (number, row) in (1..).zip(&output.galley.rows) {
            let colour = if faulty.contains(&number) { look::BAD } else { ui.visuals().weak_text_color() };
            ui.painter().text(output.galley_pos + vec2(-8.0, row.pos.y), Align2::RIGHT_TOP, number, FONT, colour);
        }
        if let Some(range) = output.cursor_range {
            self.caret = range.primary.index.into();
        }
        if page.text.len() == length_before + 1
            && let Some(caret) = indent::follow_line_above(&mut page.text, self.caret)
        {
            page.jump = Some(caret..caret);
        }
        if let Some(Range { start, end }) = page.jump {
            output.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(end))));
            output.state.store(ui.ctx(), text_id());
            // A match is shown without taking the keys from the search field.
            if start == end {
                output.response.request_focus();
            }
            let place = output.galley.pos_from_cursor(CCursor::new(start)).translate(output.galley_pos.to_vec2());
            ui.scroll_to_rect(place.expand(44.0), None);
            self.caret = end;
        }
        let hovered =
            output.response.hover_pos().map(|pos| output.galley.cursor_from_pos(pos - output.galley_pos).index.into());
        let is_clicked = output.response.clicked();
        if let Some(help) = hovered.and_then(|place| help_for(&page.names, word_at(&page.text, place).1)) {
            output.response.response.on_hover_text_at_pointer(help);
        }
        is_clicked
    }
}

/// Undo and redo go through the project's history, not the text field's own.
fn history_key(ui: &Ui) -> Option<Command> {
    let has_focus = ui.memory(|memory| memory.has_focus(text_id()));
    let takes = |modifiers: Modifiers, key: Key| has_focus && ui.input_mut(|input| input.consume_key(modifiers, key));
    let redoes = takes(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || takes(Modifiers::COMMAND, Key::Y);
    if redoes { Some(Command::Redo) } else { takes(Modifiers::COMMAND, Key::Z).then_some(Command::Undo) }
}

/// The theme's files, the level, and every script.
fn file_menu(ui: &mut Ui, cx: Context<'_>, open: Option<&Path>) -> Option<StudioAction> {
    let theme = cx.theme();
    let mut chosen = None;
    egui::ComboBox::from_id_salt("file").selected_text(open.map(file_name).unwrap_or_default()).height(400.0).show_ui(
        ui,
        |ui| {
            let themes = theme.into_iter().flat_map(|theme| &theme.chain).map(PathBuf::as_path);
            let scripts: BTreeSet<&Path> =
                theme.into_iter().flat_map(|theme| theme.all_scripts()).map(|script| script.path.as_path()).collect();
            for file in themes.chain(cx.play().level()).chain(scripts) {
                if ui.selectable_label(open == Some(file), file_name(file)).clicked() {
                    chosen = Some(StudioAction::ShowScript(file.into()));
                }
            }
        },
    );
    chosen
}

fn no_text(ui: &mut Ui, cx: Context<'_>, subject: &Subject) -> Option<Edit> {
    if let Some(missing) = cx.project.contents.missing.iter().find(|missing| Some(&missing.slot) == subject.slot()) {
        ui.label(format!("The theme names {}, which is not there.", missing.name));
        return look::main_button(ui, "Create").clicked().then(|| Edit::CreateFile(missing.slot.clone(), None));
    }
    let Some(kind) = subject.kind() else {
        ui.label("This file is no longer there.");
        return None;
    };
    ui.label("This kind has no script, so it only stays where it is put.");
    look::main_button(ui, "Give it one").clicked().then(|| Edit::AddScript(kind.into()))
}

/// The completions or else the first problem, over a line of help. Gives the completion that was clicked.
fn help_bar<'a>(ui: &mut Ui, offers: &[&'a Name], problem: Option<&Problem>, help: Option<&str>) -> Option<&'a Name> {
    let mut clicked = None;
    egui::Panel::bottom("script help").exact_size(46.0).resizable(false).frame(egui::Frame::NONE.inner_margin(4)).show(
        ui,
        |ui| {
            ui.horizontal(|ui| {
                for &offer in offers {
                    if ui.small_button(&offer.0).on_hover_text("Tab takes the first").clicked() {
                        clicked = Some(offer);
                    }
                }
                if let Some(problem) = problem.filter(|_| offers.is_empty()) {
                    ui.add(
                        Label::new(
                            RichText::new(format!("Line {}: {}", problem.line, problem.message)).color(look::BAD),
                        )
                        .truncate(),
                    );
                }
            });
            ui.add(
                Label::new(RichText::new(help.unwrap_or("Changes run as you type; Ctrl+S saves them.")).weak())
                    .truncate(),
            );
        },
    );
    clicked
}
