//! The workshop's commands: when each is on offer, and what it does.

use super::App;
use crate::authoring::edit::documents::Direction;
use crate::authoring::import::bdcff;
use crate::authoring::workspace::Edit;
use crate::engine::world::Outcome;
use crate::play::playback::Purpose;
use crate::play::{Mode, Request, TimeRequest};
use crate::ui::common::commands::{Code, Command};
use crate::ui::common::offer::{Offer, Standing};
use crate::ui::player::commands as player;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::action::{
    Departure, FileAction, Importing, Joining, Naming, ProjectAction, Question, StudioAction,
};
use crate::ui::workshop::dock::Dock;
use crate::ui::workshop::history;
use crate::ui::workshop::questions;
use crate::ui::workshop::tab::Tab;
use std::path::PathBuf;

impl App {
    pub(super) fn offer(&self) -> Offer {
        Offer::new(|about| {
            if [Command::Tuning, Command::Share, Command::Remix].contains(&about.command) {
                // Only a game that is by itself has these.
                return None;
            }
            let standing = player::standing(about.command, self.play(), self.shared.is_asking())
                .unwrap_or_else(|| self.standing(about.command));
            Some(Standing { enabled: standing.enabled && player::is_in_place(about, self.play()), ..standing })
        })
    }

    /// Beyond what its line in the list `needs`.
    fn standing(&self, command: Command) -> Standing {
        let play = self.play();
        let history = |direction: Direction| {
            let label = self.workspace.documents().next_label(direction);
            Standing { detail: label.map(String::from), ..Standing::when(label.is_some()) }
        };
        match command {
            Command::Undo => history(Direction::Undo),
            Command::Redo => history(Direction::Redo),
            Command::SaveTest => Standing::when(player::has_ticked(play)),
            Command::StoreSolution => Standing::when(
                play.in_workshop() && play.frame().is_some_and(|frame| frame.world.outcome == Outcome::Won),
            ),
            Command::StoreWholeSolution => {
                let has_several_levels = play.frame().is_some_and(|frame| frame.timeline.earlier_levels > 0);
                Standing::when(
                    play.is_whole()
                        && has_several_levels
                        && play.level().is_some_and(|level| !self.workspace.is_read_only(level)),
                )
            }
            Command::Pack => Standing::when(self.own_project().is_some()),
            Command::Export => Standing::when(self.game_to_export().is_some()),
            Command::ExportCave => Standing::when(play.good().is_some_and(|good| bdcff::writing::is_for(good.theme()))),
            Command::WatchSolution => {
                let files = play.files();
                Standing::when(play.level().is_some_and(|level| files.exists(&files.with_extension(level, "replay"))))
            }
            Command::Host => Standing::when(play.level().is_none() || play.check_can_host(0).is_ok()),
            Command::Join => Standing::when(play.level().is_none()),
            Command::Solve => Standing::when(play.good().is_some()),
            Command::Resize
            | Command::FlipAcross
            | Command::FlipDown
            | Command::Turn
            | Command::Replace
            | Command::PlayFromHere => {
                Standing::when(self.is_drawing() || play.draft().is_some_and(|draft| draft.theme().scene.is_none()))
            }
            Command::Tool(tool) => Standing::switch(self.editor.tool == tool),
            Command::Workshop => Standing::switch(play.in_workshop()),
            Command::Studio => Standing::switch(play.in_workshop() && self.studio.open && self.project.page.is_none()),
            Command::ProjectPanel => Standing::switch(self.shows_project()),
            Command::PlainMarks => Standing {
                on: Some(self.editor.options.plain_marks),
                ..Standing::when(
                    play.draft().is_some_and(|draft| draft.theme().kinds.iter().any(|kind| kind.mark.is_some())),
                )
            },
            Command::Code(Code::ClearStops) => Standing::when(self.is_coding() && !self.studio.stops.is_empty()),
            Command::Code(_) => Standing::when(self.is_coding()),
            Command::Grid => Standing::switch(self.editor.options.grid),
            Command::Dim => Standing::switch(self.editor.options.dims_other_layers),
            Command::Animate => Standing::switch(self.editor.options.animate),
            _ => Standing::when(true),
        }
    }

    /// Puts what has been typed into a form into effect. Anything that saves or leaves does this first.
    pub(super) fn finish_typing(&mut self) {
        match self.typed.take().map(|typed| typed.edit) {
            Some(Ok(edit)) => self.apply(Actions::all([edit, Edit::EndGesture])),
            Some(Err(why)) => self.shared.notify(format!("Not changed: {why}.")),
            None => {}
        }
    }

    /// Until the user says, it shows in a window with room for it.
    fn shows_project(&self) -> bool {
        self.memory.now.shows_project.unwrap_or(self.ctx.content_rect().width() >= 1150.0)
    }

    /// The bitmap editor has the first say, then the workshop, the player, and the level editor.
    pub(super) fn perform(&mut self, command: Command) -> Actions {
        self.finish_typing();
        if !self.offer().can(command) {
            return Actions::none();
        }
        self.ctx.request_repaint();
        let ctx = self.ctx.clone();
        if self.is_drawing()
            && let Some(actions) = self.picture_tools().and_then(|mut tools| tools.perform(command, &ctx))
        {
            return actions;
        }
        if let Some(actions) = self.perform_own(command) {
            return actions;
        }
        let zooms_the_editor =
            self.play().is_editing() && matches!(command, Command::ZoomIn | Command::ZoomOut | Command::Fit);
        let is_asking = self.shared.is_asking();
        if !zooms_the_editor && player::standing(command, self.play(), is_asking).is_some() {
            return Actions::all(player::perform(command, self.play(), is_asking));
        }
        let has_level_in_view = self.project.page.is_none();
        self.tools().filter(|_| has_level_in_view).map_or(Actions::none(), |mut tools| tools.perform(command, &ctx))
    }

    fn perform_own(&mut self, command: Command) -> Option<Actions> {
        let play = self.workspace.play();
        Some(match command {
            Command::Library | Command::Leave => Actions::one(FileAction::Leave(Departure::Library)),
            Command::Restart if play.has_opponents() => {
                let restart = Actions::one(Request::Restart);
                Actions::one(questions::cut_short(&play.guests_in_mid_play(), "Restart", restart)?)
            }
            Command::ResumeGame if play.has_saved_game() => {
                let resume = Actions::one(Request::ResumeGame);
                Actions::one(questions::cut_short(&play.guests_in_mid_play(), "Resume the older game", resume)?)
            }
            Command::NewProject => Actions::one(FileAction::Leave(Departure::NewProject)),
            Command::New => Actions::one(Question::NewLevel(None)),
            Command::Quit => Actions::one(FileAction::Leave(Departure::Quit)),
            Command::Open => Actions::one(Question::Open),
            Command::OpenFolder => Actions::one(Question::OpenFolder),
            Command::Save => self.save(Actions::none()),
            Command::SaveAs => Actions::all(self.workspace.suggested_path().map(Question::SaveAs)),
            Command::Duplicate if self.is_locked() => Actions::one(Question::Password),
            Command::Duplicate => Actions::all(play.draft().map(|_| Question::Duplicate)),
            Command::Pack => Actions::all(self.pack_question()),
            Command::ExportCave => Actions::all(self.play().level().map(PathBuf::from).map(Question::ExportCave)),
            Command::Export => Actions::all(self.game_to_export().map(Question::Export)),
            Command::Host => {
                Actions::one(Question::Host(self.screens.library.chosen().map(|game| game.folder.clone())))
            }
            Command::Join => {
                let address = play.preferences().last_host.clone();
                Actions::one(Question::Join(Joining { address, ..Joining::default() }))
            }
            Command::Undo => self.step(Direction::Undo),
            Command::Redo => self.step(Direction::Redo),
            Command::Switch => Actions::one(Action::SetMode(if play.is_editing() { Mode::Test } else { Mode::Edit })),
            Command::Workshop => {
                Actions::one(Action::SetMode(if play.in_workshop() { Mode::Play } else { Mode::Test }))
            }
            Command::Studio if self.studio.open && play.in_workshop() && self.project.page.is_none() => {
                Actions::one(StudioAction::Close)
            }
            Command::Studio => Actions::one(StudioAction::Open(Tab::Kind)),
            Command::Behaviour => self.edit_behaviour(),
            Command::Outside => self.open_outside(),
            Command::NewKind => Actions::one(Question::NewKind),
            Command::Setup => Actions::one(StudioAction::Open(Tab::Setup)),
            Command::NewTheme => Actions::one(Question::Name(Naming::NewTheme)),
            Command::SaveTest => Actions::one(TimeRequest::Record(Purpose::Test)),
            Command::StoreSolution => Actions::one(TimeRequest::Record(Purpose::Solution)),
            Command::StoreWholeSolution => Actions::one(TimeRequest::Record(Purpose::WholeSolution)),
            Command::WatchSolution => {
                let shown = self.play().level().map(|level| TimeRequest::ShowSolution { level: level.into(), tick: 0 });
                Actions::all(shown).then(TimeRequest::SetPaused(false))
            }
            Command::Solve => {
                self.workspace.solve(self.panels.proofs.limits());
                Actions::one(Action::ShowTab(Tab::Proofs))
            }
            Command::Code(code) => {
                self.panels.script.commands.push(code);
                Actions::none()
            }
            Command::ZoomIn | Command::ZoomOut | Command::Fit if self.is_drawing() && !self.level_has_keys() => {
                match command {
                    Command::Fit => self.panels.picture.canvas.fit(),
                    _ => self.panels.picture.canvas.zoom(if command == Command::ZoomIn { 1 } else { -1 }, None),
                }
                Actions::none()
            }
            Command::TileSheet => Actions::one(Question::Import(Importing::TileSheet)),
            Command::NextTab => self.turn_tab(1),
            Command::PreviousTab => self.turn_tab(-1),
            Command::CloseTab => {
                Actions::all(self.project.front(&self.workspace, &self.studio).map(ProjectAction::CloseTab))
            }
            Command::ProjectPanel | Command::Search => {
                self.views.panel.search.wants_focus = command == Command::Search;
                self.memory.now.shows_project = Some(command == Command::Search || !self.shows_project());
                Actions::none()
            }
            Command::ResetLayout => {
                self.dock = Dock::default();
                self.memory.now.shows_project = None;
                Actions::none()
            }
            _ => return None,
        })
    }

    fn step(&mut self, direction: Direction) -> Actions {
        let before = self.play().draft().cloned();
        let Some(step) = self.workspace.step(direction) else { return Actions::none() };
        if self.studio.picture.floating.take().is_some() {
            self.studio.picture.selection = None;
        }
        self.shared.notify_about("undo".into(), history::notice(&step, direction));
        history::reveal(&step, before.as_ref(), &self.workspace, &self.studio, self.project.page.is_some())
    }
}
