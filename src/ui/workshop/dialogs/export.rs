//! Exporting: it shows what the game will be called, asks for the form and the place, and then waits for it.

use super::file_chooser::FileChooser;
use super::pack::show_progress;
use crate::authoring::export::{self, Form, Order};
use crate::authoring::packing::{self, Packed, Packing};
use crate::engine::content::files::{self, Files};
use crate::engine::content::pack::{self, Manifest};
use crate::engine::content::text;
use crate::engine::problem::{Problem, Problems, shown};
use crate::host::desktop::choosing::Wanted;
use crate::host::desktop::system;
use crate::play::standalone::gathering::Scope;
use crate::ui::common::{dialog, look, problems};
use crate::ui::workshop::action::{Action, Actions, ProjectAction};
use crate::ui::workshop::context::{Context, Dialog};
use egui::{Label, RichText, Ui};
use std::path::PathBuf;

/// What can be made, with whether it is zipped, and the words for it.
const KINDS: [(Form, bool, &str, &str); 3] = [
    (
        Form::Page,
        false,
        "A web page",
        "One file that opens in any browser, on a phone too. Send it, or put it on any site.",
    ),
    (Form::Page, true, "A zip for game sites", "The same page, as itch.io and others want it uploaded."),
    (Form::Program, false, "A program", "One file to start, with nothing to install."),
];

const THIS_DESKTOP: &str = if cfg!(windows) {
    "Windows"
} else if cfg!(target_os = "macos") {
    "macOS"
} else {
    "Linux"
};

/// The dialog through all of its stages.
pub struct Export {
    game: PathBuf,
    manifest: Manifest,
    /// A place in `KINDS`.
    kind: usize,
    /// One for another desktop than this.
    other_player: Option<PathBuf>,
    /// The levels that it is made without.
    without: Vec<PathBuf>,
    stage: Stage,
}

enum Stage {
    Choosing,
    FindingPlayer(FileChooser),
    Placing(FileChooser, PathBuf),
    Working(Packing, Order),
    /// With the levels that it could be made without.
    Refused(Vec<Problem>, Vec<PathBuf>, Order),
    Done(Packed, Order),
}

impl Export {
    pub fn new(files: &Files, game: PathBuf) -> Self {
        let manifest =
            Scope::of(files, &game).map(|scope| scope.manifest(files, &Problems::default())).unwrap_or_default();
        Self { game, manifest, kind: 0, other_player: None, without: Vec::new(), stage: Stage::Choosing }
    }

    fn summary(&self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let Manifest { title, author, rewind, tuning, remix, .. } = &self.manifest;
        ui.label(
            RichText::new(if author.is_empty() { title.clone() } else { format!("{title}, by {author}") }).strong(),
        );
        let offers = [(rewind, "rewinding"), (tuning, "the tuning sliders"), (remix, "on the web, its pack to remix")];
        let offers: Vec<&str> = offers.iter().filter(|(is_on, _)| **is_on).map(|(_, words)| *words).collect();
        let offers = if offers.is_empty() { "nothing but the game".into() } else { offers.join("; ") };
        let is_own = !cx.workspace.is_read_only(&self.game.join(pack::MANIFEST));
        ui.weak(format!("Players are offered {offers}.{}", if is_own { " Unsaved changes are included." } else { "" }));
        if !is_own || !ui.link("Change the title, the icon and these…").clicked() {
            return Actions::none();
        }
        let opened = cx.workspace.play().level().is_none().then(|| ProjectAction::Edit(self.game.clone()));
        Actions::all(opened).then(ProjectAction::Show(self.game.join(pack::MANIFEST))).then(Action::CLOSE_DIALOG)
    }

    fn choose(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        ui.heading("Export");
        let mut actions = self.summary(ui, cx);
        ui.separator();
        for (index, (_, _, name, help)) in KINDS.into_iter().enumerate() {
            ui.radio_value(&mut self.kind, index, name);
            ui.indent(name, |ui| ui.weak(help));
        }
        let (form, is_zipped, ..) = KINDS[self.kind];
        if form == Form::Program {
            ui.indent("desktop", |ui| ui.horizontal(|ui| self.choose_desktop(ui)));
        }
        let player =
            match self.other_player.clone().filter(|_| form == Form::Program).map_or_else(|| form.usual_player(), Ok) {
                Ok(player) => player,
                Err(advice) => {
                    let advice =
                        RichText::new(look::quoted(&text::sentence(&advice))).color(ui.visuals().warn_fg_color);
                    ui.add(Label::new(advice).selectable(true));
                    actions.extend(dialog::choice(ui, &["Close"]).map(|_| Action::CLOSE_DIALOG));
                    return actions;
                }
            };
        match dialog::choice(ui, &["Choose where…", "Cancel"]) {
            Some(0) => {
                let file =
                    system::home_folder().unwrap_or_default().join(form.file_name(&self.manifest.title, &player));
                self.stage = Stage::Placing(
                    FileChooser::save(&if is_zipped { file.with_extension("zip") } else { file }),
                    player,
                );
            }
            Some(_) => actions.push(Action::CLOSE_DIALOG),
            None => {}
        }
        actions
    }

    fn choose_desktop(&mut self, ui: &mut Ui) {
        ui.label("For");
        if ui.selectable_label(self.other_player.is_none(), format!("{THIS_DESKTOP}, like this computer")).clicked() {
            self.other_player = None;
        }
        let name =
            self.other_player.as_ref().map(|player| player.file_name().unwrap_or_default().display().to_string());
        let other = ui.selectable_label(name.is_some(), name.unwrap_or("another desktop…".into()));
        if other.on_hover_text("Choose a player, or a Rockery, that was built for it").clicked() {
            let folder = system::home_folder().unwrap_or_default();
            self.stage = Stage::FindingPlayer(FileChooser::new(
                "The other desktop's player",
                "Choose",
                Wanted::File(&[]),
                folder,
            ));
        }
    }

    fn start(&mut self, cx: Context<'_>, order: Order) {
        let (files, own) = (packing::leaving_out(cx.workspace.files(), &self.without), order.clone());
        self.stage = Stage::Working(Packing::start(move |gauge| export::write(&files, &own, gauge)), order);
    }

    /// Offers what way on there is.
    fn show_refusal(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let Stage::Refused(found, unfinished, order) = &self.stage else { return Actions::none() };
        ui.heading("Nothing was exported");
        let is_unproven = export::is_only_unproven(found);
        problems::show_list(ui, &found[..found.len() - usize::from(is_unproven)]);
        ui.add_space(6.0);
        let way_on = if is_unproven {
            ui.label("The game loads, but these no longer pass, so a level may not be winnable.");
            "Export anyway"
        } else if !unfinished.is_empty() {
            ui.label(format!(
                "The rest can be exported without {}. Your project stays as it is.",
                names_of(unfinished)
            ));
            "Export the rest"
        } else {
            return Actions::all(dialog::choice(ui, &["Close"]).map(|_| Action::CLOSE_DIALOG));
        };
        let chosen = dialog::choice(ui, &["Close", way_on]);
        if chosen == Some(1) {
            self.without.extend(unfinished.iter().filter(|_| !is_unproven).cloned());
            self.start(cx, Order { anyway: is_unproven, ..order.clone() });
        }
        Actions::all((chosen == Some(0)).then_some(Action::CLOSE_DIALOG))
    }
}

fn names_of(levels: &[PathBuf]) -> String {
    levels.iter().map(|level| files::stem(level)).collect::<Vec<_>>().join(", ")
}

fn show_result(ui: &mut Ui, packed: &Packed, order: &Order, without: &[PathBuf]) -> Actions {
    ui.heading("Exported");
    ui.add(Label::new(RichText::new(shown(&order.out)).strong()).selectable(true));
    ui.label(format!("It holds {}.", packed.contents));
    if !without.is_empty() {
        ui.label(format!("Left out: {}.", names_of(without)));
    }
    if !packed.warnings.is_empty() {
        problems::show_list(ui, &packed.warnings);
    }
    let is_a_page = order.form == Form::Page && !files::has_extension(&order.out, "zip");
    let labels = ["Close", "Show its folder", "Open it in the browser"];
    let opened = match dialog::choice(ui, &labels[..2 + usize::from(is_a_page)]) {
        None => Ok(()),
        Some(0) => return Actions::one(Action::CLOSE_DIALOG),
        Some(1) => system::open_outside(order.out.parent().unwrap_or(&order.out), false),
        Some(_) => system::open_outside(&order.out, false),
    };
    Actions::all(opened.err().map(Action::notify))
}

impl Dialog for Export {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>) -> Actions {
        let before = std::mem::discriminant(&self.stage);
        let mut actions = Actions::none();
        match &mut self.stage {
            Stage::Choosing => actions = self.choose(ui, cx),
            Stage::FindingPlayer(chooser) => {
                self.other_player = chooser.show(ui, cx.uses_desktop);
                if chooser.is_cancelled || self.other_player.is_some() {
                    self.stage = Stage::Choosing;
                }
            }
            Stage::Placing(chooser, player) => {
                if let Some(out) = chooser.show(ui, cx.uses_desktop) {
                    let order = Order {
                        game: self.game.clone(),
                        form: KINDS[self.kind].0,
                        player: player.clone(),
                        out,
                        anyway: false,
                    };
                    self.start(cx, order);
                } else if chooser.is_cancelled {
                    self.stage = Stage::Choosing;
                }
            }
            Stage::Working(packing, order) => match packing.result() {
                None => actions = show_progress(ui, "Exporting", packing),
                Some(Ok(packed)) => self.stage = Stage::Done(packed, order.clone()),
                Some(Err(found)) => {
                    let unfinished = packing::unfinished_levels(cx.workspace.files(), &self.game, &found);
                    self.stage = Stage::Refused(found, unfinished, order.clone());
                }
            },
            Stage::Refused(..) => actions = self.show_refusal(ui, cx),
            Stage::Done(packed, order) => actions = show_result(ui, packed, order, &self.without),
        }
        if std::mem::discriminant(&self.stage) != before {
            ui.ctx().request_repaint();
        }
        actions
    }
}
