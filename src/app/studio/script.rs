//! The script editor, for rhai and TOML.

use super::Subject;
use super::code::{self, FONT, is_word};
use crate::app::commands::Command;
use crate::app::{App, look};
use crate::content::files::has_extension;
use crate::content::text;
use crate::content::theme::Theme;
use crate::workspace::studio::slot;
use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Key, Modifiers, TextEdit, Ui, vec2};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Desk {
    pub subject: Option<Subject>,
    pub wanted_line: Option<usize>,
    find: String,
    /// The caret, in characters.
    caret: usize,
    /// The last change was typing, so completions are on offer.
    completing: bool,
}

/// The part of a word before a character, and the whole word.
fn word_at(text: &str, at: usize) -> (&str, &str) {
    let at = text.char_indices().nth(at).map_or(text.len(), |(index, _)| index);
    let (start, end) =
        (text[..at].trim_end_matches(is_word).len(), text.len() - text[at..].trim_start_matches(is_word).len());
    (&text[start..at], &text[start..end])
}

/// After a line break at the caret: indents the new line as the one above, and gives the new caret.
fn keep_indent(text: &mut String, caret: usize) -> Option<usize> {
    let at = text.char_indices().nth(caret).map_or(text.len(), |(index, _)| index);
    let above = text[..at].strip_suffix('\n')?.rsplit('\n').next()?;
    let indent = above.len() - above.trim_start_matches(' ').len() + if above.ends_with('{') { 4 } else { 0 };
    text.insert_str(at, &" ".repeat(indent));
    Some(caret + indent)
}

impl App {
    pub(in crate::app) fn script_panel(&mut self, ui: &mut Ui, theme: Option<&Theme>) {
        let kind = theme.map(|theme| theme[self.studio_kind(theme)].name.to_string()).unwrap_or_default();
        let subject =
            self.studio.script.subject.get_or_insert_with(|| Subject::Named(slot(&["kinds", &kind, "script"]))).clone();
        let path = self.path_of(&subject, "scripts");
        let mut find_next = false;
        ui.horizontal_wrapped(|ui| {
            let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let scripts: std::collections::BTreeSet<PathBuf> =
                theme.iter().flat_map(|theme| theme.all_scripts()).map(|script| script.path.clone()).collect();
            egui::ComboBox::from_id_salt("file")
                .selected_text(path.as_deref().map(name).unwrap_or_default())
                .height(400.0)
                .show_ui(ui, |ui| {
                    for file in theme.iter().flat_map(|theme| &theme.chain).chain(&self.workspace.level).chain(&scripts)
                    {
                        ui.selectable_value(
                            &mut self.studio.script.subject,
                            Some(Subject::File(file.clone())),
                            name(file),
                        );
                    }
                });
            let find = ui.add(
                TextEdit::singleline(&mut self.studio.script.find).hint_text("Find (Ctrl+F)").desired_width(130.0),
            );
            if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
                find.request_focus();
            }
            let entered = find.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            if entered {
                find.request_focus();
            }
            find_next = ui.button("Next").clicked() || entered;
            self.command_button(ui, Command::Outside, "Open in my editor");
        });
        let Some((path, source)) = path.and_then(|path| Some((path.clone(), self.workspace.documents.text(&path)?)))
        else {
            ui.label("This kind has no script, so it only stays where it is put.");
            if look::main_button(ui, "Give it one").clicked() {
                self.workspace.add_script("New script", &kind);
            }
            return;
        };
        let desk = &mut self.studio.script;
        let line_start =
            |line: usize| source.split_inclusive('\n').take(line - 1).map(|line| line.chars().count()).sum::<usize>();
        let mut jump = desk.wanted_line.take().map(|line| line_start(line.max(1))).map(|at| (at, at));
        if find_next && !desk.find.is_empty() {
            let (lower, wanted) = (source.to_lowercase(), desk.find.to_lowercase());
            let starts: Vec<usize> = lower.match_indices(&wanted).map(|(at, _)| lower[..at].chars().count()).collect();
            jump = starts
                .iter()
                .find(|&&at| at >= desk.caret)
                .or(starts.first())
                .map(|&at| (at, at + wanted.chars().count()));
        }
        self.text_area(ui, &path, source, jump, &theme.map(code::names).unwrap_or_default());
    }

    fn text_area(
        &mut self,
        ui: &mut Ui,
        path: &Path,
        mut source: String,
        mut jump: Option<(usize, usize)>,
        names: &[(String, String)],
    ) {
        let problems: Vec<_> = self.workspace.all_problems().filter(|problem| problem.file == path).cloned().collect();
        let (desk, id, is_toml) =
            (&mut self.studio.script, egui::Id::unique("script text"), has_extension(path, "toml"));
        let (typed, word) = word_at(&source, desk.caret);
        let offers: Vec<&(String, String)> = names
            .iter()
            .filter(|(name, _)| desk.completing && typed.len() > 1 && name.starts_with(typed) && name != word)
            .take(6)
            .collect();
        let mut completion =
            offers.first().filter(|_| ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab))).copied();
        egui::Panel::bottom("script help")
            .exact_size(46.0)
            .resizable(false)
            .frame(egui::Frame::NONE.inner_margin(4))
            .show(ui, |ui| {
                let explained = offers
                    .first()
                    .copied()
                    .or(names.iter().find(|(name, _)| name == word))
                    .map(|(_, help)| help.as_str());
                ui.horizontal(|ui| {
                    offers
                        .iter()
                        .filter(|offer| ui.small_button(&offer.0).on_hover_text("Tab takes the first").clicked())
                        .for_each(|offer| completion = Some(offer));
                    problems.first().filter(|_| offers.is_empty()).iter().for_each(|problem| {
                        drop(
                            ui.add(
                                egui::Label::new(
                                    egui::RichText::new(format!("Line {}: {}", problem.line, problem.message))
                                        .color(look::BAD),
                                )
                                .truncate(),
                            ),
                        )
                    });
                });
                ui.add(
                    egui::Label::new(
                        egui::RichText::new(explained.unwrap_or("Changes run as you type; Ctrl+S saves them.")).weak(),
                    )
                    .truncate(),
                );
            });
        let (before, rest) = (source.clone(), completion.map(|(name, _)| name[typed.len()..].to_owned()));
        if let Some(rest) = rest {
            source.insert_str(source.char_indices().nth(desk.caret).map_or(source.len(), |(at, _)| at), &rest);
            jump = Some((desk.caret + rest.len(), desk.caret + rest.len()));
        }
        let (faulty, found): (Vec<usize>, String) =
            (problems.iter().map(|problem| problem.line).collect(), desk.find.to_lowercase());
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
            ui.painter().layout_job(code::highlight(ui, text.as_str(), is_toml, &faulty, &found))
        };
        let room = ui.available_size();
        egui::ScrollArea::both().auto_shrink(false).id_salt(path.file_name()).show(ui, |ui| {
            let edit = TextEdit::multiline(&mut source)
                .id(id)
                .font(FONT)
                .code_editor()
                .layouter(&mut layouter)
                .margin(egui::Margin { left: 42, right: 4, top: 4, bottom: 4 });
            let mut output = edit.desired_width(room.x).desired_rows((room.y / 15.5) as usize).show(ui);
            for (index, row) in output.galley.rows.iter().enumerate() {
                let colour = if faulty.contains(&(index + 1)) { look::BAD } else { ui.visuals().weak_text_color() };
                ui.painter().text(
                    output.galley_pos + vec2(-8.0, row.pos.y),
                    Align2::RIGHT_TOP,
                    index + 1,
                    FONT,
                    colour,
                );
            }
            desk.caret = output.cursor_range.map_or(desk.caret, |range| range.primary.index.into());
            if source.len() == before.len() + 1 {
                jump = keep_indent(&mut source, desk.caret).map(|caret| (caret, caret)).or(jump);
            }
            if let Some((from, to)) = jump {
                output.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(from), CCursor::new(to))));
                output.state.store(ui.ctx(), id);
                // A match is shown without taking the keys from the search field.
                if from == to {
                    output.response.request_focus();
                }
                ui.scroll_to_rect(
                    output
                        .galley
                        .pos_from_cursor(CCursor::new(from))
                        .translate(output.galley_pos.to_vec2())
                        .expand(44.0),
                    None,
                );
                desk.caret = to;
            }
            desk.completing =
                source.len() > before.len() || (desk.completing && source == before && !output.response.clicked());
            let hovered = output
                .response
                .hover_pos()
                .map(|pos| word_at(&source, output.galley.cursor_from_pos(pos - output.galley_pos).index.into()).1);
            if let Some((_, help)) = names.iter().find(|(name, _)| Some(name.as_str()) == hovered) {
                output.response.response.on_hover_text_at_pointer(help);
            }
        });
        if source != before {
            self.store_text(path, &source);
        }
    }

    fn store_text(&mut self, path: &Path, source: &str) {
        if has_extension(path, "toml") && self.workspace.is_read_only(path) {
            return self
                .toast("This file is built in. Change a cell or a value first, which gives you one of your own.");
        }
        let form = self.workspace.files().read(path).map(|bytes| text::decode(&bytes).1).unwrap_or_default();
        let own = self.workspace.edit_file("Typing", path, form.encode(source).into());
        if let Some(Subject::File(open)) = &mut self.studio.script.subject {
            *open = own;
        }
    }
}
