//! Feedback that never touches the run: flashes, floating text, shakes, glides and messages.

use crate::engine::content::font;
use crate::engine::content::picture::{BLACK, WHITE};
use crate::engine::content::theme::Theme;
use crate::engine::draw::{Area, Canvas, Motion};
use crate::engine::platform::Time;

use crate::engine::script::output::{Align, Anchor, Event, Form, Owner, Shape, Stamp, Writing};
use crate::engine::world::World;
use crate::engine::{draw, platform};
use std::collections::VecDeque;

const POPUP_SECONDS: f32 = 1.0;
const SHAKE_SECONDS: f32 = 0.3;
const SIGNAL_SECONDS: f32 = 0.8;

const MESSAGE_SECONDS: f32 = 6.0;
const MOST_SHOWING: usize = 400;
const MOST_LINES: usize = 300;

/// What the scripts have asked to be shown, each with the time that it began.
#[derive(Default)]
pub struct Effects {
    showing: Vec<(Event, Time)>,
    messages: VecDeque<(String, Time)>,
    console: VecDeque<String>,
}

fn seconds(event: &Event) -> f32 {
    match event {
        Event::Flash(sprite, _) => sprite.strip(0).cycle_ms() as f32 / 1000.0,
        Event::Popup(..) => POPUP_SECONDS,
        Event::Glide(_, route) => (route.len() as f32 * 0.06).min(0.45),
        Event::Signal(..) => SIGNAL_SECONDS,
        _ => SHAKE_SECONDS,
    }
}

fn push_capped<T>(list: &mut VecDeque<T>, item: T) {
    list.drain(..list.len().saturating_sub(MOST_LINES - 1));
    list.push_back(item);
}

impl Effects {
    pub fn clear(&mut self) {
        self.showing.clear();
        self.messages.clear();
    }

    pub fn show(&mut self, event: Event) {
        if self.showing.len() < MOST_SHOWING {
            self.showing.push((event, platform::now()));
        }
    }

    pub fn say(&mut self, text: String) {
        push_capped(&mut self.messages, (text, platform::now()));
    }

    /// Has the messages that are showing count as new.
    pub fn keep_messages(&mut self) {
        let showing = self.messages().count();
        self.messages.iter_mut().rev().take(showing).for_each(|(_, since)| *since = platform::now());
    }

    pub fn print(&mut self, line: String) {
        push_capped(&mut self.console, line);
    }

    pub fn drop_finished(&mut self) {
        self.showing.retain(|(event, since)| platform::time_since(*since).as_secs_f32() < seconds(event));
    }

    /// What has been said lately, newest first.
    pub fn messages(&self) -> impl Iterator<Item = &String> {
        let is_recent = |(_, since): &&(String, Time)| platform::time_since(*since).as_secs_f32() < MESSAGE_SECONDS;
        self.messages.iter().rev().take_while(is_recent).map(|(text, _)| text)
    }

    /// What scripts have printed, oldest first.
    pub fn console(&self) -> &VecDeque<String> {
        &self.console
    }

    pub fn is_busy(&self) -> bool {
        !self.showing.is_empty()
    }

    /// Each effect with how far along it is, from 0 to 1.
    pub fn running(&self) -> impl Iterator<Item = (&Event, f32)> {
        self.showing
            .iter()
            .map(|(event, since)| (event, platform::time_since(*since).as_secs_f32() / seconds(event)))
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
            let from = spots[along as usize];
            let to = spots.get(along as usize + 1).unwrap_or(&end);
            motion
                .gliding
                .insert(*id, [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * along.fract() - end[axis]));
        }
    }

    pub fn draw(&self, canvas: &mut impl Canvas, theme: &Theme, view: Area) {
        let unit = if theme.scene.is_some() { 44.0 } else { 1.0 };
        for (event, done) in self.running() {
            let (form, at, colour, rise) = match event {
                Event::Flash(sprite, at) => {
                    let strip = sprite.strip(0);
                    let frame = Some(strip.frame_at((done * strip.cycle_ms() as f32) as u64));
                    (Form::Sprite(Stamp { frame, ..Stamp::of(sprite.clone(), theme.pixel()) }), at, WHITE, 0.0)
                }
                Event::Popup(text, at, [r, g, b, a]) => {
                    let font = theme.lettering.chosen.as_ref().unwrap_or(&font::SMOOTH).clone();
                    let height = if theme.scene.is_some() { f64::from(unit) * 0.45 } else { theme.text_height(&font) };
                    let writing = Writing {
                        text: text.clone(),
                        font,
                        height,
                        align: Align::Centre,
                        width: None,
                        outline: Some(BLACK),
                    };
                    let fading = (f32::from(*a) * (3.0 - 3.0 * done).min(1.0)) as u8;
                    (Form::Text(writing), at, [*r, *g, *b, fading], (0.3 + done * 0.7) * unit)
                }
                _ => continue,
            };
            let shape = Shape { form, at: *at, colour, depth: 0.0, owner: Owner::Nobody, anchor: Anchor::World };
            draw::shape(canvas, theme, &shape, [0.0, -rise], view, 0);
        }
    }
}
