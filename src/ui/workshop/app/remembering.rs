//! Keeping how the window is left, and coming back to it.

use super::App;
use crate::engine::platform;
use crate::ui::common::window::Shape;
use crate::ui::workshop::action::{Action, Actions, ProjectAction};
use crate::ui::workshop::memory::OpenTabs;
use std::time::Duration;

/// A window that is being resized changes in every frame.
const WRITE_EVERY: Duration = Duration::from_millis(500);

impl App {
    pub(super) fn remember_window(&mut self) {
        if self.is_quitting || self.ctx.input(|input| input.pointer.any_down()) {
            return;
        }
        let front = self.project.front(&self.workspace, &self.studio);
        let play = self.workspace.play();
        let now = &mut self.memory.now;
        now.shape = Some(Shape::of(&self.ctx, now.shape));
        now.was_at_work = play.in_workshop() && self.project.is_own;
        if let Some(((project, level), front)) =
            self.tabs_of.clone().zip(play.level()).zip(front).filter(|_| play.in_workshop())
        {
            now.note(OpenTabs { project, level: level.into(), front, tabs: self.project.kept.clone() });
            now.layouts = self.dock.layouts();
        }
        if self.memory.has_changed() && platform::time_since(self.memory_written) < WRITE_EVERY {
            self.ctx.request_repaint_after(WRITE_EVERY);
        } else {
            self.write_memory();
        }
    }

    pub(super) fn write_memory(&mut self) {
        if self.memory.has_changed() {
            self.memory_written = platform::now();
        }
        let notices = self.memory.write();
        self.apply(Actions::all(notices.into_iter().map(Action::notify)));
    }

    /// Opens the project that was being edited when the window was last closed.
    pub(super) fn go_back_to_work(&self) -> Actions {
        let last = self.memory.now.projects.first().filter(|open| self.memory.now.was_at_work && open.level.is_file());
        let is_users = |open: &&OpenTabs| !self.workspace.is_read_only(&open.level);
        Actions::all(last.filter(is_users).map(|open| ProjectAction::Edit(open.project.clone())))
    }
}
