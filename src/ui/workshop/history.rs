//! What an undo or a redo has changed, in words, and the actions that bring it into view.

use super::action::{Action, Actions};
use super::action::{ProjectAction, StudioAction, ViewMove};
use super::studio::state::StudioState;
use super::studio::subject::Subject;
use super::tab::Tab;
use crate::authoring::edit::documents::{Direction, FileChange, UndoStep};
use crate::authoring::forms::THEME;
use crate::authoring::slots::Slot;
use crate::authoring::workspace::Workspace;
use crate::engine::content::grid::CellPos;
use crate::engine::content::role::is_picture;
use crate::engine::content::role::{Role, role};
use crate::engine::content::text;
use crate::engine::run::Setup;
use std::path::{Path, PathBuf};

fn texts(change: &FileChange) -> [String; 2] {
    [&change.before, &change.after].map(|bytes| text::decode(bytes.as_deref().unwrap_or_default()).0)
}

/// The first line that differs, from 1.
fn changed_line(change: &FileChange) -> usize {
    let [before, after] = texts(change);
    before.lines().zip(after.lines()).take_while(|(a, b)| a == b).count() + 1
}

/// The keys that lead to the first value that differs.
fn changed_slot(before: Option<&toml::Value>, after: Option<&toml::Value>) -> Slot {
    let keys = [before, after].into_iter().flatten().filter_map(toml::Value::as_table).flat_map(toml::Table::keys);
    for key in keys {
        let [old, new] = [before, after].map(|table| table.and_then(|table| table.get(key)));
        if old != new {
            return [vec![key.clone()], changed_slot(old, new)].concat();
        }
    }
    Slot::new()
}

/// A cell or an object that differs between two versions of a level.
fn changed_place(before: &Setup, after: &Setup) -> Option<CellPos> {
    let old = &before.level;
    let new = &after.level;
    if old.size != new.size || !before.theme().same_shape(after.theme()) {
        return None;
    }
    let mut cells = old.layers.iter().zip(&new.layers).flat_map(|(old, new)| old.iter().zip(new.pieces()));
    let cell = cells.find(|((_, old), new)| !old.same(new, after.theme())).map(|((pos, _), _)| pos);
    let alike = old
        .objects
        .iter()
        .zip(&new.objects)
        .take_while(|(a, b)| (a.x, a.y) == (b.x, b.y) && a.piece.same(&b.piece, after.theme()));
    let first = alike.count();
    cell.or(new.objects.get(first).or(old.objects.get(first)).map(|object| object.cell()))
}

const MOST_NAMED: usize = 3;

pub fn notice(step: &UndoStep, direction: Direction) -> String {
    let name = |change: &FileChange| change.path.file_name().unwrap_or_default().display().to_string();
    let names: Vec<String> = step.changes.iter().take(MOST_NAMED).map(name).collect();
    let more = if step.changes.len() > MOST_NAMED { " and more" } else { "" };
    let verb = if direction == Direction::Redo { "Redid" } else { "Undid" };
    format!("{verb} “{}” in {}{more}.", step.label, names.join(", "))
}

/// `before` is the level as it was until the step was made.
pub fn reveal(
    step: &UndoStep,
    before: Option<&Setup>,
    workspace: &Workspace,
    studio: &StudioState,
    has_page: bool,
) -> Actions {
    let first = |wanted: Role| step.changes.iter().find(|change| role(workspace.files(), &change.path) == wanted);
    // A step that touches several files is about the theme, unless that only names a copy of the file that was edited.
    let is_about_one_file = !step.is_about_kinds && (step.changes.len() == 1 || first(Role::Theme).is_some());
    let has_come_or_gone = |change: &FileChange| change.before.is_none() || change.after.is_none();
    let other_level = first(Role::Scenario).filter(|level| Some(&*level.path) != workspace.play().level());
    // The tree shows a file that has come or gone.
    if step.changes.iter().any(has_come_or_gone) && first(Role::Theme).is_none() {
        return Actions::none();
    }
    if let Some(script) = first(Role::Script).filter(|_| is_about_one_file) {
        let path = as_it_is_now(workspace, &script.path);
        let is_in_front = studio.is_showing(Tab::Script)
            && !has_page
            && studio.script(workspace).path(workspace).as_ref() == Some(&path);
        // The Script tab puts its caret at a change by itself.
        Actions::all((!is_in_front).then(|| Action::show_line(&path, changed_line(script))))
    } else if let Some(asset) = first(Role::Asset).filter(|asset| is_about_one_file && is_picture(&asset.path)) {
        show_picture(workspace, studio, &as_it_is_now(workspace, &asset.path))
    } else if let Some(theme) = first(Role::Theme) {
        show_theme_change(workspace, studio, theme)
    } else if let Some(change) = first(Role::Campaign).or(first(Role::Manifest)).or(other_level) {
        Actions::one(ProjectAction::Show(change.path.clone()))
    } else {
        let mut actions = Actions::all(has_page.then_some(StudioAction::Close));
        actions.extend(
            before.zip(workspace.play().draft()).and_then(|(before, after)| show_level_change(studio, before, after)),
        );
        actions
    }
}

/// A file, or the built-in one that it was a copy of if undoing has taken the copy away.
fn as_it_is_now(workspace: &Workspace, path: &Path) -> PathBuf {
    let files = workspace.files();
    let project = workspace.play().level().map(|level| files.project_of(level)).unwrap_or_default();
    let original = path.strip_prefix(project).map(|name| files.builtin().join(name));
    original.ok().filter(|original| !files.exists(path) && files.exists(original)).unwrap_or(path.into())
}

/// Brings a picture's file to the front, leaving the frame and the selection if it is open already.
pub fn show_picture(workspace: &Workspace, studio: &StudioState, path: &Path) -> Actions {
    let mut actions = Actions::none();
    let open = studio.picture(workspace).and_then(|open| open.subject.path(workspace));
    if open.as_deref() != Some(path) && workspace.files().exists(path) {
        let subject = Subject::of_file(workspace, path);
        actions.extend(subject.kind().map(|kind| StudioAction::ChooseKind(kind.into())));
        actions.push(StudioAction::ShowPicture(subject));
    }
    actions.then(StudioAction::Open(Tab::Picture))
}

fn show_level_change(studio: &StudioState, before: &Setup, after: &Setup) -> Option<Action> {
    if let Some(pos) = changed_place(before, after) {
        return Some(ViewMove::Reveal(pos).into());
    }
    (!studio.open && before.level.at.source.text != after.level.at.source.text).then_some(Action::ShowTab(Tab::Level))
}

fn show_theme_change(workspace: &Workspace, studio: &StudioState, change: &FileChange) -> Actions {
    let read = |text: String| {
        let mut table = text.parse::<toml::Table>().ok()?;
        // A theme that the edit has made, or taken away, is shown for what it changes.
        table.retain(|key, _| {
            change.before.is_some() && change.after.is_some() || !["format", "name", "extends"].contains(&key)
        });
        Some(toml::Value::Table(table))
    };
    let [before, after] = texts(change).map(read);
    let slot = changed_slot(before.as_ref(), after.as_ref());
    let keys: Vec<&str> = slot.iter().map(String::as_str).collect();
    let is_typed_in =
        studio.is_showing(Tab::Script) && studio.script(workspace).path(workspace).as_ref() == Some(&change.path);
    let show_line = || Actions::one(Action::show_line(&change.path, changed_line(change)));
    match keys[..] {
        _ if is_typed_in => show_line(),
        ["kinds", _, "tuning", ..] if !studio.open => Actions::one(Action::ShowTab(Tab::Tuning)),
        ["kinds", _, "tuning", ..] if studio.is_showing(Tab::Table) => Actions::none(),
        ["kinds", kind, ref rest @ ..] => {
            let tab = match rest {
                ["sounds", ..] => Tab::Sounds,
                ["sprite", "ms"] => Tab::Picture,
                _ => Tab::Kind,
            };
            Actions::all([StudioAction::ChooseKind(kind.into()), StudioAction::Open(tab)])
        }
        ["sounds", ..] if !studio.is_showing(Tab::Setup) => Actions::one(StudioAction::Open(Tab::Sounds)),
        [key, ..] if THEME.key(key).is_some() && change.before.is_some() && change.after.is_some() => {
            Actions::one(StudioAction::ShowKey(slot[..1].into()))
        }
        _ if change.after.is_some() => show_line(),
        _ => Actions::none(),
    }
}
