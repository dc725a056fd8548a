//! What the studio's panels have in common.

use super::picture::state::{OpenPicture, PictureState};
use super::subject::Subject;
use crate::authoring::slots::slot;
use crate::authoring::workspace::Workspace;
use crate::engine::content::theme::{Kind, KindId, Theme};
use crate::play::playback::LineStop;
use crate::ui::workshop::tab::Tab;
use std::path::PathBuf;

/// Which kind, script and picture the studio is about.
#[derive(Default)]
pub struct StudioState {
    /// The workshop shows the studio in place of the level editor.
    pub open: bool,
    /// The editor in the middle, as it was last drawn.
    pub front: Option<Tab>,
    /// A script or a TOML file other than the kind's own script.
    pub other_script: Option<PathBuf>,
    pub picture: PictureState,
    /// The lines at which a test pauses.
    pub stops: Vec<LineStop>,
    /// The next click in the running game chooses the object that the Script tab shows.
    pub is_picking: bool,
    kind: String,
    /// A picture other than the kind's own sprite.
    other_picture: Option<Subject>,
}

impl StudioState {
    pub fn is_showing(&self, tab: Tab) -> bool {
        self.open && self.front == Some(tab)
    }

    pub fn is_drawing(&self) -> bool {
        self.is_showing(Tab::Picture)
    }

    pub fn choose_kind(&mut self, name: &str) {
        self.kind = name.into();
        self.other_script = None;
        self.other_picture = None;
        self.picture.begin_anew();
    }

    pub fn show_picture(&mut self, subject: Subject) {
        self.other_picture = Some(subject);
        self.picture.begin_anew();
    }

    /// The chosen kind. While the theme lacks that, it is the theme's own last one, or else the first with a script.
    pub fn kind<'a>(&self, theme: &'a Theme) -> &'a Kind {
        let own = || {
            theme.kind_ids().filter(|&kind| theme.chain.len() > 1 && theme[kind].at.source.path == theme.path()).last()
        };
        let scripted = || theme.kind_ids().find(|&kind| theme[kind].script.is_some());
        &theme[theme.kind_named(&self.kind).or_else(own).or_else(scripted).unwrap_or(KindId(0))]
    }

    fn of_kind(&self, workspace: &Workspace, key: &str) -> Subject {
        let name = workspace.theme().map_or(String::new(), |theme| self.kind(&theme).name.to_string());
        Subject::Named(slot(&["kinds", &name, key]))
    }

    pub fn script(&self, workspace: &Workspace) -> Subject {
        self.other_script.clone().map_or_else(|| self.of_kind(workspace, "script"), Subject::File)
    }

    pub fn picture(&self, workspace: &Workspace) -> Option<OpenPicture> {
        let open = |subject: Subject| Some(OpenPicture { sprite: subject.sprite(workspace)?, subject });
        self.other_picture.clone().and_then(open).or_else(|| open(self.of_kind(workspace, "sprite")))
    }
}
