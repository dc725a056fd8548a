//! Hosting a game, and joining one.

use super::App;
use crate::engine::content::text::sentence;
use crate::host::desktop::network;
use crate::play::network::{GUEST, HOST, Introduction, Wish};
use crate::ui::workshop::action::{Action, Actions, NetworkAction, Question};
use crate::ui::workshop::dialogs::network::name_or;

impl App {
    fn introduction(&self, name: Option<String>, role: &str, wish: Wish) -> Result<Introduction, String> {
        network::introduction(&name.unwrap_or(name_or(self.play().preferences(), role)), wish, false)
    }

    pub(super) fn carry_out_on_network(&mut self, action: NetworkAction) -> Actions {
        let done = match action {
            NetworkAction::Host { level, hosting, name, wish, starts_with } => {
                let level = level.filter(|level| self.play().level() != Some(level));
                let saved_game = match level.map_or(Ok(None), |level| self.workspace.begin_to_host(&level)) {
                    Ok(saved_game) => saved_game,
                    Err(problem) => return Actions::one(Action::show_problem(problem)),
                };
                let own = self.introduction(name, HOST, wish);
                let hosted = own.and_then(|own| self.workspace.host(*hosting, own, starts_with));
                hosted.map(|()| saved_game.into_iter().for_each(|request| self.workspace.handle(request)))
            }
            NetworkAction::OfferToJoin(joining) => {
                self.close_level();
                let at_once = (!joining.code.is_empty()).then(|| NetworkAction::Join(joining.clone()));
                let mut actions = Actions::one(Question::Join(joining));
                actions.extend(at_once);
                return actions;
            }
            NetworkAction::Join(joining) => {
                let own = self.introduction(joining.name, GUEST, joining.wish);
                own.map(|own| self.workspace.join(&joining.address, &joining.code, own))
            }
        };
        Actions::all(done.err().map(|why| Action::notify(sentence(&why))))
    }
}
