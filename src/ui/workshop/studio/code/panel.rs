//! The Script tab's parts, put together.

use super::completing::{self, Offers};
use super::finding::{FindBar, Task};
use super::keys::Typing;
use super::live::LiveObject;
use super::navigating::Navigator;
use super::page::{Laid, Page, squiggle, text_id};
use super::{margin, printing};
use crate::authoring::edit::code;
use crate::authoring::workspace::Edit;
use crate::engine::content::role::role;
use crate::engine::problem::Problem;
use crate::play::playback::LineStop;
use crate::ui::common::commands::{Code, Command};
use crate::ui::common::{icons, look};
use crate::ui::workshop::action::{Action, Actions, StudioAction};
use crate::ui::workshop::context::Context;
use crate::ui::workshop::studio::sharing;
use crate::ui::workshop::studio::subject::Subject;
use egui::{Key, Label, Modifiers, RichText, ScrollArea, Shape, Stroke, StrokeKind, Ui};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Where the caret is to go once the file shows.
pub enum Destination {
    /// From 1. The keys stay where they are unless it is `to_type`.
    Line {
        line: usize,
        to_type: bool,
    },
    Span(Range<usize>),
}

#[derive(Default)]
pub struct ScriptPanel {
    pub destination: Option<Destination>,
    /// Those that have been given since the last frame.
    pub commands: Vec<Code>,
    page: Option<Page>,
    /// The page's text as it was last seen in the project.
    stored: String,
    /// Of the files that were shown before.
    carets: HashMap<PathBuf, usize>,
    typing: Typing,
    find: FindBar,
    navigator: Navigator,
    live: LiveObject,
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

impl ScriptPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let subject = cx.studio.script(cx.workspace);
        let path = subject.path(cx.workspace);
        let mut actions = ui.horizontal(|ui| toolbar(ui, cx, path.as_deref())).inner;
        if let Some(theme) = cx.theme() {
            actions.extend(sharing::row(ui, cx.workspace.files(), theme, &subject));
        }
        let Some((path, written)) = path.and_then(|path| cx.workspace.documents().text(&path).map(|text| (path, text)))
        else {
            self.commands.clear();
            actions.extend(no_text(ui, cx, &subject));
            return actions;
        };
        let has_focus = ui.memory(|memory| memory.has_focus(text_id()));
        let mut page = self.turn_to(cx, path, written, has_focus, &mut actions);
        let caret = page.buffer.caret;
        self.go_to_destination(ui, &mut page);
        self.typing.ends_a_step = true;
        for command in std::mem::take(&mut self.commands) {
            actions.extend(self.perform(ui, cx, &mut page, command));
        }
        if has_focus && !cx.player.has_dialog {
            self.typing.hear(ui, &mut page, cx.workspace.files());
            if ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
                && !self.find.close()
                && !self.navigator.close()
            {
                ui.memory_mut(|memory| memory.surrender_focus(text_id()));
            }
        }
        self.find.show(ui, &mut page);
        let problems: Vec<&Problem> = cx.play().all_problems().filter(|problem| problem.file == page.path).collect();
        self.help_line(ui, cx, &mut page, problems.first().copied());
        actions.extend(self.navigator.show(ui, &page, cx.workspace.files()));
        if page.buffer.is_script {
            actions.extend(self.live.show(ui, cx, &page.path));
        }
        actions.extend(self.text(ui, cx, &mut page, &problems));
        if page.buffer.text != self.stored {
            actions.push(StudioAction::StoreText(page.path.clone(), page.buffer.text.clone()));
            actions.extend(self.typing.ends_a_step.then_some(Edit::EndGesture));
        } else if page.buffer.caret != caret {
            actions.push(Edit::EndGesture);
        }
        actions.extend(self.typing.command.take());
        self.page = Some(page);
        actions
    }

    /// The page for a file, in step with the project. Stops move with their lines.
    fn turn_to(
        &mut self,
        cx: Context<'_>,
        path: PathBuf,
        written: String,
        has_focus: bool,
        actions: &mut Actions,
    ) -> Page {
        let files = cx.workspace.files();
        let name = margin::name_of(files, &path);
        let mut page = match self.page.take() {
            // A built-in file's copy goes on where that was.
            Some(page) if page.path.ends_with(&name) => page,
            other => {
                self.carets.extend(other.map(|other| (other.path, other.buffer.caret)));
                self.typing = Typing::default();
                self.stored.clone_from(&written);
                let mut page = Page::new(path.clone(), written.clone(), role(files, &path));
                let caret = self.carets.get(&path).copied().unwrap_or(0);
                page.buffer.select(caret..caret);
                page
            }
        };
        if written != self.stored && cx.studio.stops.iter().any(|stop| stop.script == name) {
            let moved = |stop: &LineStop| {
                let line =
                    if stop.script == name { code::line_after(&self.stored, &written, stop.line)? } else { stop.line };
                Some(LineStop { line, ..stop.clone() })
            };
            actions.push(StudioAction::SetStops(cx.studio.stops.iter().filter_map(moved).collect()));
        }
        if written != page.buffer.text {
            self.typing = Typing::default();
            page.adopt(written.clone(), has_focus);
        }
        let open = cx.play().draft().or(cx.play().good()).filter(|open| {
            let theme = open.theme();
            open.level.path() == path || theme.chain.contains(&path) || theme.all_scripts().any(|own| own.path == path)
        });
        page.path = path;
        page.use_theme(
            open.map(|open| open.rules.theme.clone()).or_else(|| self.navigator.themes.of_file(files, &page.path)),
        );
        self.stored = written;
        page
    }

    fn go_to_destination(&mut self, ui: &Ui, page: &mut Page) {
        let Some(destination) = self.destination.take() else { return };
        match destination {
            Destination::Line { line, .. } => page.buffer.go_to_line(line),
            Destination::Span(ref span) => page.buffer.select(span.clone()),
        }
        page.has_jumped = true;
        if !matches!(destination, Destination::Line { to_type: false, .. }) {
            ui.memory_mut(|memory| memory.request_focus(text_id()));
        }
    }

    fn perform(&mut self, ui: &Ui, cx: Context<'_>, page: &mut Page, command: Code) -> Option<Action> {
        let files = cx.workspace.files();
        ui.memory_mut(|memory| memory.request_focus(text_id()));
        self.typing.offers = None;
        match command {
            Code::Find => self.find.open(Task::Find, page),
            Code::Replace => self.find.open(Task::Replace, page),
            Code::GoToLine => self.find.open(Task::GoToLine, page),
            Code::Complete => {
                // Some desktops type the space of Ctrl+Space too.
                ui.input_mut(|input| input.events.retain(|event| *event != egui::Event::Text(" ".into())));
                self.typing.offer(page, files, true, true);
            }
            Code::Indent => page.buffer.indent(),
            Code::Outdent => page.buffer.outdent(),
            Code::MoveUp | Code::MoveDown => page.buffer.move_lines(command == Code::MoveDown),
            Code::DuplicateLines => page.buffer.duplicate_lines(),
            Code::DeleteLines => page.buffer.delete_lines(),
            Code::Comment => page.buffer.toggle_comment(),
            Code::Definition => return Some(self.navigator.definition(page, files).unwrap_or_else(Action::notify)),
            Code::Rename => return Some(self.navigator.rename(page, files).unwrap_or_else(Action::notify)),
            Code::Uses => return self.navigator.uses(page, files).err().map(Action::notify),
            Code::Back => return self.navigator.back(),
            Code::Stop => return Some(margin::toggle_stop(cx, page, page.buffer.place().0, false)),
            Code::ClearStops => return Some(StudioAction::SetStops(Vec::new()).into()),
        }
        None
    }

    /// The first problem, or else what the caret is on; and the caret's place.
    fn help_line(&mut self, ui: &mut Ui, cx: Context<'_>, page: &mut Page, problem: Option<&Problem>) {
        let frame = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(4, 3));
        egui::Panel::bottom("script help").resizable(false).show_separator_line(false).frame(frame).show(ui, |ui| {
            let (line, column) = page.buffer.place();
            let called = self.typing.signature.as_ref().map(|(signature, _)| &signature.entry);
            let help = called
                .or_else(|| page.help(cx.workspace.files(), None))
                .map(|own| format!("`{}`  {}", own.title.replace('`', "'"), own.help));
            let words = |ui: &mut Ui| match (problem.filter(|_| called.is_none()), help) {
                (Some(problem), _) => {
                    let colour = if problem.is_error() { look::bad_text(ui) } else { look::accent_text(ui) };
                    let words = RichText::new(format!("Line {}: {}", problem.line, problem.message)).color(colour);
                    if ui.add(Label::new(words).truncate().sense(egui::Sense::CLICK)).clicked() {
                        self.destination = Some(Destination::Line { line: problem.line, to_type: true });
                    }
                }
                (None, Some(help)) => drop(ui.add(Label::new(printing::help(ui, &help)).truncate())),
                (None, None) => drop(
                    ui.add(Label::new(RichText::new("Changes run as you type; Ctrl+S saves them.").weak()).truncate()),
                ),
            };
            egui::Sides::new().shrink_left().show(ui, words, |ui| ui.weak(format!("{line}:{column}")));
        });
    }

    fn text(&mut self, ui: &mut Ui, cx: Context<'_>, page: &mut Page, problems: &[&Problem]) -> Actions {
        let files = cx.workspace.files();
        let whole = ui.available_rect_before_wrap();
        let (beside, field) = whole.split_left_right_at_x(whole.left() + margin::WIDTH);
        ui.painter().rect_filled(whole, 4.0, ui.visuals().extreme_bg_color);
        let behind = ui.painter_at(field).add(Shape::Noop);
        let area = ScrollArea::both().auto_shrink(false).id_salt(page.path.file_name());
        let inside = egui::UiBuilder::new().max_rect(field);
        let laid = ui
            .scope_builder(inside, |ui| area.show(ui, |ui| page.show(ui, field.size() - egui::Vec2::splat(2.0))).inner)
            .inner;
        let spans: Vec<Range<usize>> = problems.iter().map(|problem| problem.span_in(&page.buffer.text)).collect();
        ui.painter_at(field).set(behind, self.marks(ui, cx, page, &laid, problems, &spans));
        let faulty: Vec<usize> = problems.iter().map(|problem| problem.line).collect();
        let mut actions = Actions::all(margin::show(ui, cx, beside, page, &laid, &faulty));
        if laid.response.clicked() && ui.input(|input| input.modifiers.command) {
            actions.push(Command::Code(Code::Definition));
        }
        self.typing.follow_caret(page);
        let at = |byte: usize| laid.rect_of(&page.buffer.text, &(byte..byte));
        let is_typing = (laid.response.has_focus()
            || ui.input(|input| input.pointer.any_down() || input.pointer.any_released()))
            && laid.clip.intersects(at(page.buffer.caret));
        if !is_typing {
            self.typing.offers = None;
        } else if let Some((signature, caret)) = &self.typing.signature {
            completing::show_signature(ui, signature, at(*caret));
        }
        let show = |offers: &mut Offers| offers.show(ui, at(offers.start()), cx.player.atlas, cx.theme());
        if self.typing.offers.as_mut().is_some_and(show) {
            self.typing.accept(page);
            laid.response.request_focus();
        } else if let Some(byte) = laid.pointed(&page.buffer.text).filter(|_| self.typing.offers.is_none()) {
            let problem = problems.iter().zip(&spans).find(|(_, span)| span.contains(&byte));
            if let Some((problem, _)) = problem {
                laid.response.on_hover_text_at_pointer(&problem.message);
            } else if let Some(entry) = page.help(files, Some(byte)).filter(|_| self.typing.signature.is_none()) {
                laid.response.on_hover_ui_at_pointer(|ui| completing::explain(ui, entry));
            }
        }
        actions
    }

    /// What lies behind the letters: the lines that ran, matches, the bracket's partner and problems.
    fn marks(
        &self,
        ui: &Ui,
        cx: Context<'_>,
        page: &mut Page,
        laid: &Laid,
        problems: &[&Problem],
        spans: &[Range<usize>],
    ) -> Shape {
        let brackets = page.brackets().filter(|_| laid.response.has_focus());
        let rect_of = |span: &Range<usize>| laid.rect_of(&page.buffer.text, span);
        let (run, own_line) = (margin::lines_run(cx, page), page.buffer.place().0);
        let mut shapes = Vec::new();
        for (line, strip) in laid.lines() {
            shapes.extend(
                (line == own_line)
                    .then(|| Shape::rect_filled(strip, 0.0, ui.visuals().text_color().gamma_multiply(0.06))),
            );
            shapes.extend(
                (run.get(&line) == Some(&true))
                    .then(|| Shape::rect_filled(strip, 0.0, look::GOOD.gamma_multiply(0.13))),
            );
        }
        for found in self.find.matches(page).iter().take(2000) {
            let strength = if *found == page.buffer.selection() { 0.5 } else { 0.2 };
            shapes.push(Shape::rect_filled(rect_of(found), 2.0, look::ACCENT.gamma_multiply(strength)));
        }
        if let Some((bracket, partner)) = brackets {
            let stroke = Stroke::new(1.0, if partner.is_some() { ui.visuals().weak_text_color() } else { look::BAD });
            let both = [bracket].into_iter().chain(partner);
            shapes.extend(
                both.map(|byte| Shape::rect_stroke(rect_of(&(byte..byte + 1)), 2.0, stroke, StrokeKind::Middle)),
            );
        }
        for (problem, span) in problems.iter().zip(spans) {
            shapes.push(squiggle(rect_of(span), if problem.is_error() { look::BAD } else { look::ACCENT }));
        }
        Shape::Vec(shapes)
    }
}

fn toolbar(ui: &mut Ui, cx: Context<'_>, open: Option<&Path>) -> Actions {
    let mut actions = Actions::all(file_menu(ui, cx, open));
    ui.spacing_mut().item_spacing.x = 1.0;
    let buttons = [
        (Command::Code(Code::Find), icons::ICON_SEARCH),
        (Command::Code(Code::Replace), icons::ICON_FIND_REPLACE),
        (Command::Code(Code::Comment), icons::ICON_COMMENT),
        (Command::Code(Code::Definition), icons::ICON_JUMP_TO_ELEMENT),
        (Command::Code(Code::Uses), icons::ICON_MANAGE_SEARCH),
        (Command::Code(Code::Rename), icons::ICON_DRIVE_FILE_RENAME_OUTLINE),
        (Command::Outside, icons::ICON_OPEN_IN_NEW),
    ];
    actions.extend(buttons.into_iter().filter_map(|(command, icon)| cx.player.offer.icon_button(ui, command, icon)));
    actions
}

/// The theme's files, the level, and every script.
fn file_menu(ui: &mut Ui, cx: Context<'_>, open: Option<&Path>) -> Option<StudioAction> {
    let theme = cx.theme();
    let mut chosen = None;
    let menu =
        egui::ComboBox::from_id_salt("file").selected_text(open.map(file_name).unwrap_or_default()).height(400.0);
    let entries = |ui: &mut Ui| {
        let themes = theme.into_iter().flat_map(|theme| &theme.chain).map(PathBuf::as_path);
        let scripts: BTreeSet<&Path> =
            theme.into_iter().flat_map(|theme| theme.all_scripts()).map(|script| script.path.as_path()).collect();
        for file in themes.chain(cx.play().level()).chain(scripts) {
            if ui.selectable_label(open == Some(file), file_name(file)).clicked() {
                chosen = Some(StudioAction::ShowScript(file.into()));
            }
        }
    };
    menu.show_ui(ui, entries).response.accessible_name("The file to show");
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
