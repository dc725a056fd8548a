//! The workshop's panels, and the dock that arranges them.

use super::action::Actions;
use super::action::StudioAction;
use super::context::{Context, Panel};
use super::editor::forms::{InspectorPanel, LevelPanel, TuningPanel};
use super::editor::graph::LinksPanel;
use super::editor::layers::LayersPanel;
use super::editor::minimap::MinimapPanel;
use super::editor::palette::PalettePanel;
use super::editor::view::LevelView;
use super::editor::{bars, game};
use super::layout::Layout;
use super::reports::console::ConsolePanel;
use super::reports::problems::ProblemsPanel;
use super::reports::profiler::ProfilerPanel;
use super::reports::proofs::ProofsPanel;
use super::shrinking::Shrinking;
use super::studio::code::panel::ScriptPanel;
use super::studio::kind_form::KindPanel;
use super::studio::kinds::{KindsPanel, TablePanel};
use super::studio::picture::panel::PicturePanel;
use super::studio::setup::SetupPanel;
use super::studio::sounds::SoundsPanel;
use super::tab::{STUDIO_EDITORS, Screen, Tab};
use crate::ui::common::look;
use crate::ui::player::screens::Screens;
use crate::ui::player::timeline::why;
use crate::ui::player::view::PlayView;
use egui::{RichText, Stroke, Ui};
use egui_dock::{DockArea, DockState};
use std::collections::BTreeMap;

/// Every panel that has a tab.
#[derive(Default)]
pub struct Panels {
    pub level_view: LevelView,
    pub setup: SetupPanel,
    pub sounds: SoundsPanel,
    pub script: ScriptPanel,
    pub proofs: ProofsPanel,
    palette: PalettePanel,
    layers: LayersPanel,
    minimap: MinimapPanel,
    level: LevelPanel,
    inspector: InspectorPanel,
    tuning: TuningPanel,
    links: LinksPanel,
    problems: ProblemsPanel,
    console: ConsolePanel,
    profiler: ProfilerPanel,
    kinds: KindsPanel,
    kind: KindPanel,
    pub picture: PicturePanel,
    table: TablePanel,
}

/// How the user has arranged the tabs.
#[derive(Default)]
pub struct Dock {
    screens: BTreeMap<Screen, DockState<Tab>>,
    wanted: Option<Tab>,
    maximised: Option<Tab>,
    shrinking: Shrinking,
}

impl Dock {
    pub fn from_layouts(layouts: &BTreeMap<Screen, Layout>) -> Self {
        let screens = layouts.iter().filter_map(|(&screen, layout)| Some((screen, layout.to_dock(screen)?)));
        Self { screens: screens.collect(), ..Self::default() }
    }

    pub fn layouts(&self) -> BTreeMap<Screen, Layout> {
        self.screens.iter().filter_map(|(&screen, dock)| Some((screen, Layout::of(dock)?))).collect()
    }

    pub fn bring_to_front(&mut self, tab: Tab) {
        self.wanted = Some(tab);
        self.maximised.take_if(|maximised| ![*maximised, Tab::Inspector].contains(&tab));
    }

    pub fn maximise(&mut self, tab: Option<Tab>) {
        self.maximised = tab;
    }

    pub fn maximised(&self) -> Option<Tab> {
        self.maximised
    }

    /// All that is left of the window.
    pub fn show(&mut self, ui: &mut Ui, cx: Context<'_>, panels: &mut Panels, screens: &mut Screens) -> Actions {
        let mut actions = Actions::none();
        let screen = Screen::of(cx.studio.open, cx.theme());
        if screen != Screen::Studio {
            egui::Panel::top("tools").show(ui, |ui| ui.horizontal(|ui| actions.extend(bars::toolbar(ui, cx))));
        }
        actions.extend(screens.timeline.show(ui, cx.player));
        let state = self.screens.entry(screen).or_insert_with(|| screen.usual_layout());
        if let Some(path) = self.wanted.take().and_then(|tab| state.find_tab(&tab)) {
            // The path has only just been found.
            let _ = state.set_active_tab(path);
        }
        self.maximised.take_if(|tab| state.find_tab(tab).is_none());
        let fill = ui.visuals().panel_fill;
        let mut style = egui_dock::Style::from_egui(ui.style());
        style.separator.extra = 60.0;
        style.tab.tab_body.bg_fill = fill;
        style.tab.tab_body.stroke = Stroke::NONE;
        style.tab.active.bg_fill = fill;
        style.tab.focused.bg_fill = fill;
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0.0, fill);
        let mut viewer = Viewer {
            cx,
            panels,
            play_view: &mut screens.view,
            actions,
            front: None,
            heights: Vec::new(),
            alarm: look::bad_text(ui),
        };
        if let Some(tab) = self.maximised {
            return viewer.alone(ui, tab);
        }
        let shrunk = self.shrinking.shrink(state.main_surface_mut());
        DockArea::new(state)
            .id(egui::Id::unique(("dock", screen)))
            .style(style)
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut viewer);
        self.shrinking.restore(state.main_surface_mut(), shrunk);
        self.shrinking.follow(ui.ctx(), &viewer.heights);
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
    /// Of the contents of the tabs that were shown.
    heights: Vec<(Tab, f32)>,
    alarm: egui::Color32,
}

impl Viewer<'_> {
    /// One tab, with the Inspector beside it, and above that the game while it runs.
    fn alone(mut self, ui: &mut Ui, tab: Tab) -> Actions {
        let inspector = |ui: &mut Ui| {
            if !self.cx.play().is_editing() {
                let game = ui.allocate_ui(egui::vec2(ui.available_width(), ui.available_width() * 0.75), |ui| {
                    self.show(ui, Tab::View)
                });
                self.actions.extend(game.inner);
            }
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show(ui, Tab::Inspector)).inner
        };
        let beside = egui::Panel::right("inspector").default_size(290.0).show(ui, inspector).inner;
        let own = egui::CentralPanel::default().show(ui, |ui| self.show(ui, tab)).inner;
        self.actions.extend(beside.into_iter().chain(own));
        self.actions
    }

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
            Tab::Links => &mut panels.links,
            Tab::Kinds => &mut panels.kinds,
            Tab::Kind => &mut panels.kind,
            Tab::Picture => &mut panels.picture,
            Tab::Table => &mut panels.table,
            Tab::Sounds => &mut panels.sounds,
            Tab::Setup => &mut panels.setup,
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
        let alarming = |text: String| RichText::new(text).color(self.alarm).into();
        match tab {
            Tab::View if self.cx.play().is_editing() => "The level".into(),
            Tab::View => "The running game".into(),
            Tab::Problems if let count @ 1.. = self.cx.problems().count() => alarming(format!("Problems ({count})")),
            Tab::Proofs if let count @ 1.. = self.cx.workspace.proofs().broken() => {
                alarming(format!("Proofs ({count})"))
            }
            other => format!("{other:?}").into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        if STUDIO_EDITORS.contains(tab) {
            self.front = Some(*tab);
        }
        let shown = ui.scope(|ui| self.show(ui, *tab));
        self.heights.push((*tab, shown.response.rect.height()));
        self.actions.extend(shown.inner);
    }

    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        let scrolls_itself = [Tab::View, Tab::Minimap, Tab::Picture, Tab::Script, Tab::Links, Tab::Setup].contains(tab);
        [*tab == Tab::Table, !scrolls_itself]
    }

    fn is_closeable(&self, _tab: &Tab) -> bool {
        false
    }
}
