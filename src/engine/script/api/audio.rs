//! Sounds and music.

use super::Class::{Effect, KeepsAwake};
use super::{Answer, Function, Param, Prepared, function};
use crate::engine::content::theme::Kind;
use crate::engine::content::value::Value;
use crate::engine::limits;
use crate::engine::script::machine::Machine;
use crate::engine::script::output::{Event, Fault};
use crate::engine::world::story::{LoopedSound, MusicChange};
use std::sync::Arc;

impl Machine {
    /// The kind at the second argument's place, if it has a sound of the first one's name.
    fn kind_with_sound(&self, a: &[Value]) -> Result<Option<&Kind>, Fault> {
        let kind = self.piece(self.arg(a, 1)?).ok().map(|piece| &self.rules.theme[piece.kind]);
        Ok(kind.filter(|kind| kind.sounds.contains_key(a[0].as_text().unwrap_or(""))))
    }
}

fn sound(m: &mut Machine, a: &[Value]) -> Answer {
    let name = a[0].as_text().unwrap_or("");
    let sounds = m.kind_with_sound(a)?.map_or(&m.rules.theme.sounds, |kind| &kind.sounds);
    sounds.get(name).cloned().map_or(Ok(Value::None), |sound| m.emit(Event::Sound(name.into(), sound)))
}

fn loop_sound(m: &mut Machine, a: &[Value]) -> Answer {
    m.stays_awake = true;
    m.meter.spend(m.world.staging.loops.len());
    let looped = LoopedSound { name: a.text(0), kind: m.kind_with_sound(a)?.map(|kind| kind.name.to_string()) };
    if !m.world.staging.loops.contains(&looped) {
        if m.world.staging.loops.len() >= limits::LOOPS {
            return Err(format!("this is over the limit of {} looping sounds; use `stop_sound`", limits::LOOPS).into());
        }
        Arc::make_mut(&mut m.world.staging).loops.push(looped);
    }
    Ok(Value::None)
}

fn stop_sound(m: &mut Machine, a: &[Value]) -> Answer {
    let name = a.text(0);
    m.stays_awake = true;
    m.meter.spend(m.world.staging.loops.len());
    if m.world.staging.loops.iter().any(|looped| looped.name == name) {
        Arc::make_mut(&mut m.world.staging).loops.retain(|looped| looped.name != name);
    }
    m.emit(Event::StopSound(name))
}

fn music(m: &mut Machine, a: &[Value]) -> Answer {
    let change = Some(MusicChange { track: a.text(0), seconds: a.get(1).and_then(Value::as_number) });
    m.stays_awake = true;
    if m.world.staging.music != change {
        Arc::make_mut(&mut m.world.staging).music = change;
    }
    Ok(Value::None)
}

pub fn functions() -> Vec<Function> {
    let sound_of = [Param::Sound.named("sound"), Param::Place.optional("place")];
    vec![
        function(
            KeepsAwake,
            "sound",
            &sound_of,
            "Plays the sound of that name that this kind has, or the kind there; else the theme's.",
            sound,
        ),
        function(
            Effect,
            "loop_sound",
            &sound_of,
            "In the rules: plays it again and again, until it is stopped or the level ends. A second call changes nothing.",
            loop_sound,
        ),
        function(Effect, "stop_sound", &sound_of[..1], "In the rules: stops it, looping or not.", stop_sound),
        function(
            Effect,
            "music",
            &[Param::Track.named("track"), Param::Number.optional("seconds")],
            "In the rules: plays an entry of `[tracks]` in a loop, or with `()` fades out. The change takes that long, by default half a second. A track that is playing goes on.",
            music,
        ),
    ]
}
