//! Feedback that never touches the run: sounds, flashes, floating text, shakes, glides and messages.

use crate::app::App;
use crate::content::picture::WHITE;
use crate::content::theme::Theme;
use crate::draw::{self, Canvas, Motion};
use crate::script::output::{Event, Form, Shape, Stamp};
use crate::world::World;
use std::collections::VecDeque;
use std::time::Instant;

const POPUP_SECONDS: f32 = 1.0;
const SHAKE_SECONDS: f32 = 0.3;
const SIGNAL_SECONDS: f32 = 0.8;

#[derive(Default)]
pub struct Effects {
    showing: Vec<(Event, Instant)>,
    pub messages: VecDeque<(String, Instant)>,
    /// What scripts have printed.
    pub console: VecDeque<String>,
}

fn seconds(event: &Event) -> f32 {
    match event {
        Event::Flash(sprite, _) => sprite.cycle_ms() as f32 / 1000.0,
        Event::Popup(..) => POPUP_SECONDS,
        Event::Glide(_, route) => (route.len() as f32 * 0.06).min(0.45),
        Event::Signal(..) => SIGNAL_SECONDS,
        _ => SHAKE_SECONDS,
    }
}

fn push_capped<T>(list: &mut VecDeque<T>, item: T) {
    list.drain(..list.len().saturating_sub(299));
    list.push_back(item);
}

impl Effects {
    pub fn clear(&mut self) {
        self.showing.clear();
        self.messages.clear();
    }

    pub fn is_busy(&self) -> bool {
        !self.showing.is_empty()
    }

    /// Each effect with how far along it is, from 0 to 1.
    pub fn running(&self) -> impl Iterator<Item = (&Event, f32)> {
        self.showing
            .iter()
            .map(|(event, since)| (event, since.elapsed().as_secs_f32() / seconds(event)))
            .filter(|(_, done)| *done < 1.0)
    }

    pub fn shake(&self) -> egui::Vec2 {
        let latest = self.running().filter(|(event, _)| matches!(event, Event::Shake)).last();
        latest.map_or(egui::Vec2::ZERO, |(_, done)| {
            (egui::vec2((done * 40.0).sin(), (done * 31.0).cos()) * 5.0 * (1.0 - done)).round()
        })
    }

    pub fn glide(&self, motion: &mut Motion, world: &World, theme: &Theme) {
        for (event, done) in self.running() {
            let Event::Glide(id, route) = event else { continue };
            let Some(end) = world.actor(*id).map(|actor| draw::to_plane(theme, [actor.x, actor.y])) else { continue };
            let mut spots: Vec<_> = route.iter().map(|point| draw::to_plane(theme, *point)).chain([end]).collect();
            spots.dedup();
            let along = done * (spots.len() - 1) as f32;
            let (from, to) = (spots[along as usize], spots.get(along as usize + 1).unwrap_or(&end));
            motion
                .gliding
                .insert(*id, [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * along.fract() - end[axis]));
        }
    }

    pub fn draw(&self, canvas: &mut impl Canvas, theme: &Theme) {
        let unit = if theme.scene.is_some() { 44.0 } else { 1.0 };
        for (event, done) in self.running() {
            let (form, at, colour, rise) = match event {
                Event::Flash(sprite, at) => {
                    let size = sprite.frame_px.map(|side| f64::from(side) / f64::from(draw::art_px(theme)));
                    let frame = Some(sprite.frame_at((done * sprite.cycle_ms() as f32) as u64));
                    (
                        Form::Sprite(Stamp {
                            sprite: sprite.clone(),
                            row: 0,
                            frame,
                            size,
                            degrees: 0.0,
                            mirror: false,
                            part: [0.0, 0.0, 1.0, 1.0],
                        }),
                        at,
                        WHITE,
                        0.0,
                    )
                }
                Event::Popup(text, at, [r, g, b, a]) => {
                    let fading = (f32::from(*a) * (3.0 - 3.0 * done).min(1.0)) as u8;
                    (
                        Form::Text(text.clone(), f64::from(unit) * 0.45),
                        at,
                        [*r, *g, *b, fading],
                        (0.3 + done * 0.7) * unit,
                    )
                }
                _ => continue,
            };
            draw::shape(canvas, theme, &Shape { form, at: *at, colour, depth: 0.0, owner: None }, [0.0, -rise], 0);
        }
    }
}

impl App {
    pub(super) fn take_events(&mut self) {
        let (preferences, effects, now) = (&self.store.preferences, &mut self.play.effects, Instant::now());
        effects.showing.retain(|(event, since)| since.elapsed().as_secs_f32() < seconds(event));
        for event in self.workspace.events.drain(..) {
            match event {
                Event::Sound(_, sound) => {
                    self.audio.play(&sound, if preferences.muted || self.editing { 0.0 } else { preferences.volume })
                }
                Event::Say(text) => push_capped(&mut effects.messages, (text, now)),
                Event::Print(who, text) => {
                    eprintln!("{who}: {text}");
                    push_capped(&mut effects.console, format!("{who}: {text}"));
                }
                Event::LookAt(point) => {
                    self.play.camera.target =
                        self.workspace.frame.as_ref().map(|frame| draw::to_plane(frame.setup.theme(), point).into())
                }
                Event::Order(_) | Event::Mark(..) => {}
                shown => effects.showing.extend((effects.showing.len() < 400).then_some((shown, now))),
            }
        }
    }
}
