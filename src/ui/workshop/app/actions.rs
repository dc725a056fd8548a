//! Hands each action to the owner of what it changes.

use super::App;
use crate::authoring::proofs::Proof;
use crate::engine::problem::shown;
use crate::play::{Mode, News, Request, TimeRequest};
use crate::ui::common::dialog::Manner;
use crate::ui::player::action as player;
use crate::ui::player::action::WorkshopAction;
use crate::ui::player::dialogs as player_dialogs;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::action::{Departure, FileAction, Question};
use crate::ui::workshop::editor::state::EditorAction;
use crate::ui::workshop::editor::tools::Tools;
use crate::ui::workshop::studio::code::panel::Destination;
use crate::ui::workshop::studio::picture::tools::PictureTools;
use crate::ui::workshop::tab::Tab;
use crate::ui::workshop::{dialogs, questions};

impl App {
    /// Carries actions out in order. What one of them leads to comes before the next.
    pub(super) fn apply(&mut self, actions: Actions) {
        self.catch_up();
        for action in actions {
            let following = self.carry_out(action);
            self.apply(following);
        }
    }

    /// Brings the window's own state in step with the workspace.
    fn catch_up(&mut self) {
        if let Ok(theme) = self.workspace.theme() {
            self.editor.follow_theme(&theme);
        }
        for news in self.workspace.take_news() {
            let mut following = Actions::all(matches!(news, News::LevelOpened).then_some(EditorAction::ForgetLevel));
            following.extend(matches!(news, News::LevelOpened).then_some(Action::Maximise(None)));
            // Another level may have a password.
            if matches!(news, News::LevelOpened) && self.play().in_workshop() && self.is_locked() {
                self.workspace.handle(Request::SetMode(Mode::Play));
                following.push(Question::Password);
            }
            following.extend(self.shared.take_in(news, self.workspace.play()));
            self.apply(following);
        }
    }

    pub(super) fn tools(&mut self) -> Option<Tools<'_>> {
        Some(Tools { draft: self.workspace.play().draft()?, state: &mut self.editor, workspace: &self.workspace })
    }

    pub(super) fn picture_tools(&mut self) -> Option<PictureTools<'_>> {
        Some(PictureTools {
            open: self.studio.picture(&self.workspace)?,
            state: &mut self.studio.picture,
            workspace: &self.workspace,
        })
    }

    fn carry_out(&mut self, action: Action) -> Actions {
        match action {
            Action::Player(action) => return self.carry_out_for_player(action),
            Action::Edit(edit) => {
                self.finish_typing();
                self.workspace.apply(edit);
            }
            Action::Type(typed) => {
                if self.typed.as_ref().zip(typed.as_ref()).is_some_and(|(old, new)| old.field != new.field) {
                    self.finish_typing();
                }
                self.typed = typed;
            }
            Action::Ask(question) => self.dialog = Some(dialogs::open(question, &self.workspace)),
            Action::SetMode(mode) => return self.set_mode(mode),
            Action::ShowTab(tab) => self.dock.bring_to_front(tab),
            Action::Maximise(tab) => self.dock.maximise(tab),
            Action::Project(action) => return self.carry_out_in_project(action),
            Action::Editor(action) => return self.tools().map_or(Actions::none(), |mut tools| tools.act(action)),
            Action::View(change) => {
                if let Some(draft) = self.workspace.play().draft() {
                    self.panels.level_view.move_camera(change, draft);
                }
            }
            Action::Studio(action) => return self.carry_out_in_studio(action),
            Action::Picture(action) => {
                return self.picture_tools().map_or(Actions::none(), |mut tools| tools.act(action));
            }
            Action::File(action) => return self.carry_out_on_files(action),
            Action::Network(action) => return self.carry_out_on_network(action),
            Action::ShowSolution(level) => {
                let tick =
                    if let Some(Proof::Broken(tick, _)) = self.workspace.proofs().of(&level) { *tick } else { 0 };
                self.workspace.handle(TimeRequest::ShowSolution { level, tick });
            }
            Action::CancelSearch => self.workspace.proofs().cancel_search(),
        }
        Actions::none()
    }

    fn carry_out_for_player(&mut self, action: player::Action) -> Actions {
        match action {
            player::Action::Command(command) => return self.perform(command),
            player::Action::Play(request) => self.workspace.handle(request),
            player::Action::Notify(text) => self.shared.notify(text),
            player::Action::Ask(question) => self.dialog = Some(Box::new(player_dialogs::open(question))),
            player::Action::CloseDialog => self.dialog = None,
            player::Action::DismissDialog => drop(self.dialog.take_if(|dialog| dialog.manner().asks_for_nothing())),
            player::Action::ToggleFullScreen => self.shared.toggle_full_screen(),
            player::Action::DialogKey(key) => drop(self.dialog.take_if(|dialog| dialog.manner() == Manner::Page(key))),
            player::Action::Listen(sound) => self.shared.listen(&sound, self.workspace.play()),
            player::Action::SetAsking(asking) => {
                self.shared.set_asking(asking);
                return Actions::all(asking.then_some(Action::ShowTab(Tab::Why)));
            }
            player::Action::Camera(change) => self.screens.view.move_camera(change),
            player::Action::ScreenKey(press) => return self.screen_key(press),
            player::Action::ForWorkshop(action) => return self.enter_from_player(action),
        }
        Actions::none()
    }

    fn enter_from_player(&mut self, action: WorkshopAction) -> Actions {
        match action {
            WorkshopAction::Edit(level) => Actions::one(Request::Begin(level)).then(Action::SetMode(Mode::Edit)),
            WorkshopAction::Open(path) => Actions::one(FileAction::Leave(Departure::Open(path))),
            WorkshopAction::ShowLine(path, line) => self.show_text(path, Destination::Line { line, to_type: true }),
            WorkshopAction::ShowLineBesideRun(path, line) => {
                self.show_text(path, Destination::Line { line, to_type: false }).then(Request::ShowRun)
            }
            WorkshopAction::ForgetShelf(folder) => {
                self.workspace.forget_shelf(&folder);
                Actions::none()
            }
            WorkshopAction::RemovePack(pack) => Actions::one(questions::remove_pack(pack)),
            WorkshopAction::Remix(pack) => match self.workspace.remix(&pack) {
                Ok(folder) => {
                    self.screens.library.choose_within(&folder);
                    Actions::one(Action::notify(format!("Your copy is in {}", shown(&folder))))
                }
                Err(problem) => Actions::one(Action::show_problem(problem)),
            },
        }
    }

    pub(super) fn is_locked(&self) -> bool {
        self.play().draft().is_some_and(|draft| self.editor.is_locked(&draft.level))
    }

    pub(super) fn set_mode(&mut self, mode: Mode) -> Actions {
        if mode != Mode::Play && !self.play().in_workshop() && self.is_locked() {
            return Actions::one(Question::Password);
        }
        self.editor.drag = None;
        self.project.page.take_if(|_| mode != Mode::Edit);
        self.workspace.handle(Request::SetMode(mode));
        Actions::none()
    }
}
