//! The box that shows a question and its choices.

use super::{Area, Canvas, Spot, text};
use crate::engine::content::font::Font;
use crate::engine::content::font::lines::{self, LINE_PITCH};
use crate::engine::content::picture::Colour;
use crate::engine::content::theme::{AskLook, Theme};
use crate::engine::script::output::{Align, Writing};
use crate::engine::world::plane;
use crate::engine::world::story::Question;
use std::sync::Arc;

/// These are in heights of the text.
const VIEW_HEIGHT: f32 = 24.0;
const WIDEST: f32 = 36.0;
const NARROWEST_VIEW: f32 = 20.0;
const PADDING: f32 = 1.0;
const INDENT: f32 = 1.25;
const BORDER: f32 = 0.125;

/// A question, laid out in a view.
pub struct QuestionBox<'a> {
    look: &'a AskLook,
    height: f32,
    pub area: Area,
    /// The question and then each choice, with the part of the box that it has.
    parts: Vec<(Writing, Area)>,
}

impl<'a> QuestionBox<'a> {
    /// It lies at the foot of the view, unless it would hide the `hero` there. What does not fit is set smaller.
    pub fn new(question: &Question, theme: &'a Theme, view: Area, hero: Option<Spot>) -> Self {
        let look = &theme.lettering.ask;
        let font = look.font.as_ref().unwrap_or(theme.lettering.usual());
        let [view_width, view_height] = plane::size_of(view);
        let wanted = view_height / VIEW_HEIGHT;
        let own = font.size_px().map(|size| size as f32 * theme.pixel() as f32);
        let crisp = own.map_or(wanted, |own| own * (wanted / own).round().max(1.0));
        let mut height = crisp.min(view_width / NARROWEST_VIEW).min(wanted * 2.0);
        let mut laid = Self::lay_out(question, look, font, view_width, height);
        while laid.area[3] + height > view_height && height > wanted / 20.0 {
            height *= 0.85;
            laid = Self::lay_out(question, look, font, view_width, height);
        }
        let [width, tall] = plane::size_of(laid.area);
        let at_foot = view[3] - tall - height / 2.0;
        let hides_hero = hero.is_some_and(|[_, y]| y > (at_foot - 2.0 * height).max(plane::middle_of(view)[1]));
        laid.shift([
            plane::middle_of(view)[0] - width / 2.0,
            if hides_hero { view[1] + height / 2.0 } else { at_foot },
        ]);
        laid
    }

    /// With its corner at 0,0.
    fn lay_out(question: &Question, look: &'a AskLook, font: &Arc<Font>, view_width: f32, height: f32) -> Self {
        let width = (view_width - height).min(WIDEST * height);
        let right = width - PADDING * height;
        let (mut parts, mut top) = (Vec::new(), PADDING * height);
        for (place, text) in [&question.text].into_iter().chain(&question.choices).enumerate() {
            let left = (PADDING + if place == 0 { 0.0 } else { INDENT }) * height;
            let width = Some((right - left).into());
            let (text, font) = (text.clone(), font.clone());
            let writing = Writing { text, font, height: height.into(), align: Align::Left, width, outline: None };
            let bottom = top + (lines::size_of(&writing.lines())[1].max(1.0) + LINE_PITCH - 1.0) * height;
            parts.push((writing, [left, top, right, bottom]));
            top = bottom + if place == 0 { height / 2.0 } else { 0.0 };
        }
        Self { look, height, area: [0.0, 0.0, width, top + (PADDING - 0.375) * height], parts }
    }

    fn shift(&mut self, by: Spot) {
        for area in self.parts.iter_mut().map(|(_, area)| area).chain([&mut self.area]) {
            *area = [0, 1, 2, 3].map(|side| area[side] + by[side % 2]);
        }
    }

    /// The answer that a click there gives. A message has one, all over its box.
    pub fn answer_at(&self, [x, y]: Spot) -> Option<usize> {
        let holds = |area: &Area| (self.area[0]..self.area[2]).contains(&x) && (area[1]..area[3]).contains(&y);
        match &self.parts[1..] {
            [] => holds(&self.area).then_some(0),
            choices => choices.iter().position(|(_, area)| holds(area)),
        }
    }

    pub fn draw(&self, canvas: &mut impl Canvas, chosen: usize) {
        let [left, top, right, bottom] = self.area;
        let inset = |pixels: f32| {
            let by = pixels * BORDER * self.height;
            [left + by, top + by, right - by, bottom - by]
        };
        canvas.block(inset(0.0), self.look.fill);
        let (outer, inner) = (inset(1.0), inset(2.0));
        canvas.block([inner[0], outer[1], inner[2], inner[1]], self.look.accent);
        canvas.block([inner[0], inner[3], inner[2], outer[3]], self.look.accent);
        canvas.block([outer[0], inner[1], inner[0], inner[3]], self.look.accent);
        canvas.block([inner[2], inner[1], outer[2], inner[3]], self.look.accent);
        for (place, (writing, area)) in self.parts.iter().enumerate() {
            let is_chosen = place == chosen + 1;
            let colour = if is_chosen { self.look.accent } else { self.look.text };
            let middle = area[1] + self.height / 2.0;
            text::write(canvas, writing, [area[0], middle], colour);
            if is_chosen {
                self.arrow(canvas, [area[0] - INDENT * self.height * 0.8, area[1] + self.height * 0.4375], 0, colour);
            } else if (1..=9).contains(&place) {
                let [red, green, blue, _] = colour;
                let digit = Writing { text: place.to_string(), ..writing.clone() };
                text::write(canvas, &digit, [area[0] - INDENT * self.height * 0.85, middle], [red, green, blue, 110]);
            }
        }
        if self.parts.len() == 1 {
            self.arrow(canvas, [right - 1.25 * self.height, bottom - self.height], 1, self.look.accent);
        }
    }

    /// A small triangle that points along an axis from the middle of its base.
    fn arrow(&self, canvas: &mut impl Canvas, base: Spot, axis: usize, colour: Colour) {
        let pixel = BORDER * self.height;
        for step in [0.0, 1.0, 2.0, 3.0] {
            let mut area = [0.0; 4];
            area[axis] = base[axis] + step * pixel;
            area[axis + 2] = area[axis] + pixel;
            area[1 - axis] = base[1 - axis] - (3.5 - step) * pixel;
            area[3 - axis] = base[1 - axis] + (3.5 - step) * pixel;
            canvas.block(area, colour);
        }
    }
}
