//! Listening to sounds, importing them, and shaping them with sliders.

use super::Purpose;
use crate::app::{App, look};
use crate::content::sound::{Sound, Synth, Voice, WAVES};
use crate::content::theme::Theme;
use crate::content::value::Value;
use crate::workspace::studio::{Slot, slot};
use egui::{Slider, Ui};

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

impl App {
    fn listen(&mut self, sound: &Sound) {
        self.audio.play(sound, self.store.preferences.volume);
    }

    fn store_synth(&mut self, at: &Slot, synth: Synth, volume: f64) {
        let numbers = [
            ("hz", synth.hz),
            ("to_hz", synth.to_hz),
            ("ms", synth.ms),
            ("attack_ms", synth.attack_ms),
            ("volume", volume),
        ];
        let rest = [
            ("wave", synth.wave.as_str().into()),
            ("notes", (!synth.notes.is_empty()).then(|| Value::list(synth.notes.clone())).into()),
        ];
        self.workspace.set_in_theme(
            at,
            Some(Value::record(numbers.map(|(key, number)| (key, number.into())).into_iter().chain(rest))),
        );
        self.listen(&Sound::new(Voice::Synth(synth), volume, Default::default()));
    }

    pub(in crate::app) fn sounds_panel(&mut self, ui: &mut Ui, theme: &Theme) {
        let kind = &theme[self.studio_kind(theme)];
        let mut chosen = None;
        for (title, table, sounds) in [
            (format!("{}'s own", kind.label), slot(&["kinds", &kind.name, "sounds"]), &kind.sounds),
            ("The theme's".into(), slot(&["sounds"]), &theme.sounds),
        ] {
            let at = |name: &str| [table.clone(), slot(&[name])].concat();
            look::section(ui, &title);
            ui.horizontal_wrapped(|ui| {
                for (name, sound) in sounds {
                    if ui.selectable_value(&mut self.studio.sound, Some(at(name)), name).clicked() {
                        self.listen(sound);
                    }
                    chosen = (self.studio.sound == Some(at(name))).then(|| (at(name), sound.clone())).or(chosen.take());
                }
                ui.menu_button("New sound…", |ui| {
                    ui.add(egui::TextEdit::singleline(&mut self.studio.new_field).hint_text("Its name"))
                        .request_focus();
                    let usable = !self.studio.new_field.is_empty() && !sounds.contains_key(&self.studio.new_field);
                    let entered = usable && ui.input(|input| input.key_pressed(egui::Key::Enter));
                    if ui.add_enabled(usable, egui::Button::new("Add")).clicked() || entered {
                        ui.close();
                        let new = at(&std::mem::take(&mut self.studio.new_field));
                        self.store_synth(&new, Synth::default(), 1.0);
                        self.studio.sound = Some(new);
                    }
                });
            });
        }
        ui.separator();
        match chosen {
            Some((at, sound)) => self.sound_form(ui, &at, &sound),
            None => {
                drop(ui.weak("Click a sound to hear it and to change it. A script plays it with `sound(\"name\")`."))
            }
        }
    }

    fn sound_form(&mut self, ui: &mut Ui, at: &Slot, sound: &Sound) {
        ui.horizontal_wrapped(|ui| {
            if look::main_button(ui, "Listen").clicked() {
                self.listen(sound);
            }
            if ui.button("Import WAV or OGG…").clicked() {
                self.ask(Purpose::Sound(at.clone()));
            }
            for (_, wave, hz, to_hz, ms, notes) in PRESETS.into_iter().filter(|(name, ..)| ui.button(*name).clicked()) {
                self.store_synth(
                    at,
                    Synth { wave: wave.into(), hz, to_hz, ms, notes: notes.into(), ..Synth::default() },
                    sound.volume,
                );
            }
        });
        let Voice::Synth(before) = &sound.voice else {
            return drop(ui.weak("This sound is a file. A preset turns it into one that sliders shape."));
        };
        let (mut synth, mut volume) = (before.clone(), sound.volume);
        ui.horizontal(|ui| {
            WAVES.iter().for_each(|wave| drop(ui.selectable_value(&mut synth.wave, (*wave).into(), *wave)))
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
        ui.add(
            Slider::new(&mut volume, 0.0..=2.0).max_decimals(2).clamping(egui::SliderClamping::Edits).text("volume"),
        );
        if synth != *before || volume != sound.volume {
            self.store_synth(at, synth, volume);
        }
    }
}
