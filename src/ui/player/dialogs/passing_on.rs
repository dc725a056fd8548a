//! What a page lets a player take away: a run as a link, and the game as a pack.

use super::shape::{Dialog, close_button};
use crate::engine::content::{pack, text};
use crate::play::standalone::link;
use crate::ui::common::dialog;
use crate::ui::player::action::{Action, Actions};
use crate::ui::player::context::Context;
use egui::{TextEdit, Ui};

/// The run so far, as a link.
#[derive(Default)]
pub struct Share {
    link: Option<String>,
    has_copied: bool,
}

impl Dialog for Share {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        ui.heading("Share this run");
        if self.link.is_none() {
            let fragment = cx.play.run_so_far().and_then(|run| link::fragment(&run).ok());
            self.link = cx.devices.page().zip(fragment).map(|(page, run)| format!("{}#{run}", page.address()));
        }
        let Some(link) = &self.link else {
            ui.label("The rules were changed during this run, so its moves would lead elsewhere. Restart, and share that run.");
            return close_button(ui);
        };
        ui.label("Whoever opens this link sees your moves in this level, and can take over at any moment.");
        let field = ui.add(TextEdit::singleline(&mut link.as_str()).desired_width(f32::INFINITY));
        if !cx.is_touched && ui.memory(|memory| memory.focused().is_none()) {
            dialog::select_all(ui, &field);
        }
        field.accessible_name("The link");
        if !link.starts_with("http") {
            ui.weak("This page is not on the web. A friend who has a copy can add all from the # on to its address.");
        }
        let chosen = dialog::choice(ui, &["Copy the link", "Close"]);
        if chosen == Some(0) {
            ui.ctx().copy_text(link.clone());
            self.has_copied = true;
        }
        if self.has_copied {
            // A browser does not say so when it refuses.
            ui.label("Copied. Some sites forbid that: if there is nothing to paste, copy it from the field above.");
        }
        Actions::all((chosen == Some(1)).then_some(Action::CloseDialog))
    }
}

/// Offers the game's own pack.
pub struct Remix;

impl Dialog for Remix {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let Some((page, bundle)) = cx.devices.page().zip(cx.play.bundle()) else { return close_button(ui) };
        ui.heading("Remix this game");
        ui.label("This game was made in Rockery, a workshop for 2D games. Open its pack there and click Remix, to change any level, picture or rule.");
        let chosen = dialog::choice(ui, &["Download the pack", "Close"]);
        let mut actions = Actions::all(chosen.map(|_| Action::CloseDialog));
        if chosen == Some(0) {
            let name = format!("{}.{}", text::slug(&bundle.pack.manifest.title), pack::EXTENSION);
            match bundle.pack.to_bytes() {
                Ok(bytes) => page.download(&name, &bytes),
                Err(error) => actions.push(Action::Notify(format!("The pack cannot be made: {error}."))),
            }
        }
        actions
    }
}
