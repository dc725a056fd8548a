//! Listening to sounds, importing them, and shaping them with sliders.

use crate::authoring::forms::FileSort;
use crate::authoring::slots::{Slot, slot};
use crate::authoring::workspace::Edit;
use crate::engine::content::sound::{Sound, Synth, Voice, WAVES};
use crate::engine::content::value::Value;
use crate::engine::run::Setup;
use crate::ui::common::look;
use crate::ui::workshop::action::{Action, Actions};
use crate::ui::workshop::action::{Importing, Question};
use crate::ui::workshop::context::{Context, Panel};
use egui::{Button, Key, Slider, TextEdit, Ui};

/// A name, a wave, the pitch from and to, the length, and notes.
type Preset = (&'static str, &'static str, f64, f64, f64, &'static [f64]);
const PRESETS: [Preset; 6] = [
    ("Coin", "square", 880.0, 880.0, 180.0, &[0.0, 7.0]),
    ("Jump", "square", 220.0, 660.0, 160.0, &[]),
    ("Laser", "saw", 1600.0, 200.0, 180.0, &[]),
    ("Thud", "sine", 140.0, 45.0, 140.0, &[]),
    ("Blast", "noise", 500.0, 40.0, 600.0, &[]),
    ("Fanfare", "triangle", 523.0, 523.0, 600.0, &[0.0, 4.0, 7.0, 12.0]),
];

/// The Sounds tab.
#[derive(Default)]
pub struct SoundsPanel {
    chosen: Option<Slot>,
    /// The name for a sound that is about to be added.
    new_name: String,
}

/// Writes a synthesised sound into the theme, and plays it.
fn store(at: &Slot, synth: Synth, volume: f64) -> Actions {
    let value = Value::record([
        ("hz", synth.hz.into()),
        ("to_hz", synth.to_hz.into()),
        ("ms", synth.ms.into()),
        ("attack_ms", synth.attack_ms.into()),
        ("volume", volume.into()),
        ("wave", synth.wave.as_str().into()),
        ("notes", (!synth.notes.is_empty()).then(|| Value::list(synth.notes.clone())).into()),
    ]);
    Actions::one(Edit::SetInTheme(at.clone(), Some(value))).then(Action::listen(Sound::new(
        Voice::Synth(synth),
        volume,
        Default::default(),
    )))
}

impl SoundsPanel {
    pub fn choose(&mut self, sound: Slot) {
        self.chosen = Some(sound);
    }

    /// Gives the name of a new sound once it is entered.
    fn ask_for_name(&mut self, ui: &mut Ui, is_taken: impl Fn(&str) -> bool) -> Option<String> {
        ui.add(TextEdit::singleline(&mut self.new_name).hint_text("Its name")).request_focus();
        let is_usable = !self.new_name.is_empty() && !is_taken(&self.new_name);
        let is_entered = is_usable && ui.input(|input| input.key_pressed(Key::Enter));
        if !ui.add_enabled(is_usable, Button::new("Add")).clicked() && !is_entered {
            return None;
        }
        ui.close();
        Some(std::mem::take(&mut self.new_name))
    }
}

impl Panel for SoundsPanel {
    fn show(&mut self, ui: &mut Ui, cx: Context<'_>, draft: &Setup) -> Actions {
        let mut actions = Actions::none();
        let theme = draft.theme();
        let kind = cx.studio.kind(theme);
        let mut chosen = None;
        for (title, table, sounds) in [
            (format!("{}'s own", kind.label), slot(&["kinds", &kind.name, "sounds"]), &kind.sounds),
            ("The theme's".into(), slot(&["sounds"]), &theme.sounds),
        ] {
            let at = |name: &str| [table.clone(), slot(&[name])].concat();
            look::section(ui, &title);
            ui.horizontal_wrapped(|ui| {
                for (name, sound) in sounds {
                    if ui.selectable_value(&mut self.chosen, Some(at(name)), name).clicked() {
                        actions.push(Action::listen((**sound).clone()));
                    }
                    if self.chosen == Some(at(name)) {
                        chosen = Some((at(name), sound));
                    }
                }
                let menu = ui.menu_button("New sound…", |ui| self.ask_for_name(ui, |name| sounds.contains_key(name)));
                if let Some(name) = menu.inner.flatten() {
                    actions.extend(store(&at(&name), Synth::default(), 1.0));
                    self.chosen = Some(at(&name));
                }
            });
        }
        ui.separator();
        if let Some((at, sound)) = chosen {
            ui.horizontal_wrapped(|ui| actions.extend(buttons(ui, &at, sound)));
            actions.extend(sliders(ui, &at, sound));
        } else {
            ui.weak("Click a sound to hear it and to change it. A script plays it with sound(\"name\").");
        }
        actions
    }
}

fn buttons(ui: &mut Ui, at: &Slot, sound: &Sound) -> Actions {
    let mut actions = Actions::none();
    if look::main_button(ui, "Listen").clicked() {
        actions.push(Action::listen(sound.clone()));
    }
    if ui.button("Import a file…").clicked() {
        actions.push(Question::Import(Importing::File(FileSort::Sound, Some([at.clone(), slot(&["file"])].concat()))));
    }
    for (name, wave, hz, to_hz, ms, notes) in PRESETS {
        if ui.button(name).clicked() {
            actions.extend(store(
                at,
                Synth { wave: wave.into(), hz, to_hz, ms, notes: notes.into(), ..Synth::default() },
                sound.volume,
            ));
        }
    }
    actions
}

fn sliders(ui: &mut Ui, at: &Slot, sound: &Sound) -> Actions {
    let Voice::Synth(before) = &sound.voice else {
        ui.weak("This sound is a file. A preset turns it into one that sliders shape.");
        return Actions::none();
    };
    let mut synth = before.clone();
    let mut volume = sound.volume;
    ui.horizontal(|ui| {
        for wave in WAVES {
            ui.selectable_value(&mut synth.wave, wave.into(), wave);
        }
    });
    ui.spacing_mut().slider_width = 220.0;
    let sliders = [
        (&mut synth.hz, 20.0..=12_000.0, "Hz at the start"),
        (&mut synth.to_hz, 20.0..=12_000.0, "Hz at the end"),
        (&mut synth.ms, 5.0..=5000.0, "ms long"),
        (&mut synth.attack_ms, 0.0..=5000.0, "ms to swell"),
    ];
    for (value, range, label) in sliders {
        ui.add(
            Slider::new(value, range)
                .logarithmic(true)
                .smallest_positive(1.0)
                .max_decimals(0)
                .clamping(egui::SliderClamping::Edits)
                .text(label),
        );
    }
    ui.add(Slider::new(&mut volume, 0.0..=2.0).max_decimals(2).clamping(egui::SliderClamping::Edits).text("volume"));
    if synth != *before || volume != sound.volume { store(at, synth, volume) } else { Actions::none() }
}
