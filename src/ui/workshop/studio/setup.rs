//! The form for all of a theme that is not a kind's.

use crate::authoring::forms::THEME;
use crate::engine::run::Setup;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::context::{Context, Panel};
use crate::ui::workshop::forms::cache::FormCache;
use crate::ui::workshop::forms::rows::Rows;
use crate::ui::workshop::forms::sheet::Sheet;
use egui::{Align, Layout, ScrollArea, Ui};
use indexmap::IndexSet;

/// The Setup tab.
#[derive(Default)]
pub struct SetupPanel {
    form: FormCache,
    /// A section of the theme's keys; at first, the first.
    page: Option<&'static str>,
}

impl SetupPanel {
    /// Turns to the page that has a key of the theme.
    pub fn turn_to(&mut self, key: &str) {
        self.page = THEME.key(key).map(|key| key.section).or(self.page);
    }
}

impl Panel for SetupPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let path = draft.theme().path();
        let pages: IndexSet<&str> = THEME.keys.iter().map(|key| key.section).filter(|page| !page.is_empty()).collect();
        let page = self.page.get_or_insert(pages[0]);
        let mut actions = Actions::none();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for name in pages {
                ui.selectable_value(page, name, name);
            }
            if ui.available_width() > 70.0 {
                let as_text =
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.small_button("As text")).inner;
                actions.extend(as_text.clicked().then(|| Action::show_line(path, 1)));
            }
        });
        ui.separator();
        let Some(form) = self.form.of(cx.workspace.files(), path) else { return Sheet::unreadable(ui, path) };
        let mut sheet = Sheet::new(cx, form, cx.play().file_problems());
        ScrollArea::vertical().id_salt(*page).auto_shrink(false).show(ui, |ui| {
            Rows::new(ui, &mut sheet).table(ui, &[], &THEME, |key| key.section == *page);
        });
        actions.extend(sheet.actions);
        actions
    }
}
