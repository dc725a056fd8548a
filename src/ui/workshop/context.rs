//! What the workshop's panels may read, and what a panel and a dialog are.

use super::action::Actions;
use super::editor::state::EditorState;
use super::forms::typed::Typed;
use super::project::state::ProjectState;
use super::studio::state::StudioState;
use super::tab::Tab;
use super::widgets::Scope;
use crate::authoring::workspace::Workspace;
use crate::engine::content::theme::{Kind, Theme};
use crate::engine::problem::Problem;
use crate::engine::run::Setup;
use crate::play::Play;
use crate::ui::common::canvas::View;
use crate::ui::common::commands::Command;
use crate::ui::common::dialog::Manner;
use crate::ui::player::context as player;
use egui::{Response, Ui};

/// The state of things, as it is before this frame's actions.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub player: player::Context<'a>,
    pub workspace: &'a Workspace,
    pub editor: &'a EditorState,
    pub studio: &'a StudioState,
    pub project: &'a ProjectState,
    pub typed: Option<&'a Typed>,
    /// The level or the run, whichever shows, as it was last drawn.
    pub view: Option<View>,
    /// Likewise the picture that is being drawn.
    pub picture_view: Option<View>,
    pub has_unsaved_work: bool,
    pub maximised: Option<Tab>,
    /// Whether to try the desktop's own dialogs for files.
    pub uses_desktop: bool,
}

impl<'a> Context<'a> {
    pub fn play(&self) -> &'a Play {
        self.workspace.play()
    }

    /// The theme of the level as it is written.
    pub fn theme(&self) -> Option<&'a Theme> {
        self.play().draft().map(Setup::theme)
    }

    /// All that the Problems tab lists.
    pub fn problems(&self) -> impl Iterator<Item = &'a Problem> + use<'a> {
        self.play().all_problems().chain(&self.project.door_problems)
    }

    pub fn scope_of(&self, draft: &'a Setup) -> Scope<'a> {
        let mut campaigns = self.project.contents.campaigns.iter();
        let campaign = campaigns.find(|campaign| draft.level.path().parent() == Some(&campaign.folder));
        Scope { theme: draft.theme(), level: &draft.level, campaign, atlas: self.player.atlas }
    }

    pub fn scope(&self) -> Option<Scope<'a>> {
        self.play().draft().map(|draft| self.scope_of(draft))
    }

    /// A button for a command, which it gives when clicked.
    pub fn button(&self, ui: &mut Ui, command: Command, label: &str) -> Option<Command> {
        self.player.offer.button(ui, command, label)
    }

    pub fn icon(&self, ui: &mut Ui, kind: &Kind, side: f32) -> Response {
        self.player.atlas.icon(ui, kind.icon(), side)
    }
}

/// A tab's contents, for a level that could be read. It keeps only the state that no other panel needs.
pub trait Panel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions;
}

/// A panel that has the window to itself until it returns `Action::CLOSE_DIALOG` or is dismissed.
pub trait Dialog {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions;

    fn manner(&self) -> Manner {
        Manner::Form
    }

    /// egui remembers a dialog's size under this.
    fn name(&self) -> &str {
        std::any::type_name::<Self>()
    }
}
