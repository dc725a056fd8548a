//! The workshop's panels, and the dock that arranges them.

use super::action::Actions;
use super::action::StudioAction;
use super::context::{Context, Panel};
use super::editor::campaign::CampaignPanel;
use super::editor::forms::{InspectorPanel, LevelPanel, TuningPanel};
use super::editor::graph::LinksPanel;
use super::editor::layers::LayersPanel;
use super::editor::minimap::MinimapPanel;
use super::editor::palette::PalettePanel;
use super::editor::view::LevelView;
use super::editor::{bars, game};
use super::reports::console::ConsolePanel;
use super::reports::problems::ProblemsPanel;
use super::reports::profiler::ProfilerPanel;
use super::reports::proofs::ProofsPanel;
use super::studio::kind_form::KindPanel;
use super::studio::kinds::{KindsPanel, TablePanel};
use super::studio::picture::panel::PicturePanel;
use super::studio::script::ScriptPanel;
use super::studio::sounds::SoundsPanel;

use super::tab::{self, STUDIO_EDITORS, Tab};
use crate::ui::common::look;
use crate::ui::player::screens::Screens;
use crate::ui::player::timeline::why;
use crate::ui::player::view::PlayView;
use egui::{RichText, Stroke, Ui};
use egui_dock::{DockArea, DockState};

/// Every panel that has a tab.
#[derive(Default)]
pub struct Panels {
    pub level_view: LevelView,
    pub kind: KindPanel,
    pub script: ScriptPanel,
    pub proofs: ProofsPanel,
    palette: PalettePanel,
    layers: LayersPanel,
    minimap: MinimapPanel,
    level: LevelPanel,
    inspector: InspectorPanel,
    tuning: TuningPanel,
    campaign: CampaignPanel,
    links: LinksPanel,
    problems: ProblemsPanel,
    console: ConsolePanel,
    profiler: ProfilerPanel,
    kinds: KindsPanel,
    picture: PicturePanel,
    table: TablePanel,
    sounds: SoundsPanel,
}

/// How the user has arranged the tabs; `None` is the usual way.
#[derive(Default)]
pub struct Dock {
    editor: Option<DockState<Tab>>,
    studio: Option<DockState<Tab>>,
    wanted: Option<Tab>,
}

impl Dock {
    pub fn bring_to_front(&mut self, tab: Tab) {
        self.wanted = Some(tab);
    }

    pub fn reset_editor(&mut self) {
        self.editor = None;
    }

    pub fn reset_studio(&mut self) {
        self.studio = None;
    }

    /// The whole window under the menu bar.
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>, panels: &mut Panels, screens: &mut Screens) -> Actions {
        let mut actions = Actions::none();
        let in_studio = cx.studio.open;
        if !in_studio {
            egui::Panel::top("tools").show(ui, |ui| ui.horizontal(|ui| actions.extend(bars::toolbar(ui, cx))));
        }
        egui::Panel::bottom("status").show(ui, |ui| ui.horizontal(|ui| actions.extend(bars::status_bar(ui, cx))));
        actions.extend(screens.timeline.show(ui, cx.player));
        let state = if in_studio {
            self.studio.get_or_insert_with(tab::studio_layout)
        } else {
            self.editor.get_or_insert_with(|| tab::editor_layout(cx.theme()))
        };
        if let Some(path) = self.wanted.take().and_then(|tab| state.find_tab(&tab)) {
            // The path has only just been found.
            let _ = state.set_active_tab(path);
        }
        let fill = ui.visuals().panel_fill;
        let mut style = egui_dock::Style::from_egui(ui.style());
        style.tab.tab_body.bg_fill = fill;
        style.tab.tab_body.stroke = Stroke::NONE;
        style.tab.active.bg_fill = fill;
        style.tab.focused.bg_fill = fill;
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0.0, fill);
        let mut viewer = Viewer { cx, panels, play_view: &mut screens.view, actions, front: None };
        DockArea::new(state)
            .id(egui::Id::unique(("dock", in_studio)))
            .style(style)
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut viewer);
        let came_to_front = viewer.front.filter(|tab| Some(*tab) != cx.studio.front);
        viewer.actions.extend(came_to_front.map(StudioAction::InFront));
        viewer.actions
    }
}

/// Shows the tabs for one frame, and gathers what they return.
struct Viewer<'a> {
    cx: Context<'a>,
    panels: &'a mut Panels,
    play_view: &'a mut PlayView,
    actions: Actions,
    front: Option<Tab>,
}

impl Viewer<'_> {
    fn show(&mut self, ui: &mut Ui, tab: Tab) -> Actions {
        let Self { cx, panels, .. } = self;
        let cx = *cx;
        let draft = cx.play().draft();
        let panel: &mut dyn Panel = match tab {
            // These have something to show even when the level cannot be read.
            Tab::Script => return panels.script.show(ui, cx),
            Tab::Problems => return panels.problems.show(ui, cx),
            Tab::Proofs => return panels.proofs.show(ui, cx),
            Tab::Profiler => return panels.profiler.show(ui, cx),
            Tab::Console => return panels.console.show(ui, cx),
            Tab::Why => return Actions::all(why::show(ui, cx.player)),
            Tab::View if !cx.play().is_editing() || draft.is_none() => return game::show(ui, cx, self.play_view),
            Tab::View => &mut panels.level_view,
            Tab::Palette => &mut panels.palette,
            Tab::Layers => &mut panels.layers,
            Tab::Minimap => &mut panels.minimap,
            Tab::Level => &mut panels.level,
            Tab::Inspector => &mut panels.inspector,
            Tab::Tuning => &mut panels.tuning,
            Tab::Campaign => &mut panels.campaign,
            Tab::Links => &mut panels.links,
            Tab::Kinds => &mut panels.kinds,
            Tab::Kind => &mut panels.kind,
            Tab::Picture => &mut panels.picture,
            Tab::Table => &mut panels.table,
            Tab::Sounds => &mut panels.sounds,
        };
        let Some(draft) = draft else {
            ui.weak("The level cannot be read; see Problems.");
            return Actions::none();
        };
        panel.show(ui, cx, draft)
    }
}

impl egui_dock::TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> egui::WidgetText {
        let alarming = |text: String| RichText::new(text).color(look::BAD).into();
        match tab {
            Tab::View if self.cx.play().is_editing() => "The level".into(),
            Tab::View => "The running game".into(),
            Tab::Problems if let count @ 1.. = self.cx.play().all_problems().count() => {
                alarming(format!("Problems ({count})"))
            }
            Tab::Proofs if let count @ 1.. = self.cx.workspace.proofs().broken() => {
                alarming(format!("Proofs ({count} broken)"))
            }
            other => format!("{other:?}").into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        if STUDIO_EDITORS.contains(tab) {
            self.front = Some(*tab);
        }
        let actions = self.show(ui, *tab);
        self.actions.extend(actions);
    }

    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        [matches!(tab, Tab::Links | Tab::Table), !matches!(tab, Tab::View | Tab::Minimap | Tab::Picture | Tab::Script)]
    }

    fn is_closeable(&self, _tab: &Tab) -> bool {
        false
    }
}
