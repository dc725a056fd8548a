//! Hosting a game, and joining one.

use super::App;
use crate::engine::content::text::sentence;
use crate::host::desktop::network;
use crate::play::Request;
use crate::play::network::{Introduction, Wish};
use crate::ui::workshop::action::{Action, Actions, NetworkAction, Question};

impl App {
    fn introduction(&self, name: Option<String>, wish: Wish) -> Result<Introduction, String> {
        network::introduction(name.as_ref().unwrap_or(&self.play().preferences().player_name), wish, false)
    }

    pub(super) fn carry_out_on_network(&mut self, action: NetworkAction) -> Actions {
        let done = match action {
            NetworkAction::Host { level, hosting, name, wish, starts_with } => {
                if let Some(level) = level.filter(|level| self.play().level() != Some(level)) {
                    self.workspace.handle(Request::Begin(level));
                }
                self.introduction(name, wish).and_then(|own| self.workspace.host(*hosting, own, starts_with))
            }
            NetworkAction::OfferToJoin(joining) => {
                self.close_level();
                let at_once = (!joining.code.is_empty()).then(|| NetworkAction::Join(joining.clone()));
                let mut actions = Actions::one(Question::Join(joining));
                actions.extend(at_once);
                return actions;
            }
            NetworkAction::Join(joining) => {
                let own = self.introduction(joining.name, joining.wish);
                own.map(|own| self.workspace.join(&joining.address, &joining.code, own))
            }
        };
        Actions::all(done.err().map(|why| Action::notify(sentence(&why))))
    }
}
