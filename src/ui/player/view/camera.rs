//! The camera in play: whole multiples of the art's pixels, following the theme's heroes.

use crate::engine::draw;
use crate::engine::draw::Motion;
use crate::play::playback::Frame;
use crate::ui::common::canvas::View;
use crate::ui::player::action::CameraMove;
use egui::{Rect, Vec2, vec2};

/// Where the running game is looked at from.
#[derive(Default)]
pub struct Camera {
    middle: Option<Vec2>,
    /// Where a script or the player has turned it to.
    target: Option<Vec2>,
    /// Steps of zoom beyond the usual.
    closer: i32,
    /// The size of the box around the heroes when last seen, so that the zoom stays as they win or die.
    heroes_size: Option<Vec2>,
}

/// The box around everything that the theme follows.
fn followed(frame: &Frame, motion: &Motion) -> Option<Rect> {
    let theme = frame.setup.theme();
    let world = &frame.world;
    let tag = theme.follow?;
    let cells = frame.followed.iter().map(|&(layer, pos)| motion.cell_spot(layer, pos).into());
    let actors = world.actors.iter().filter(|actor| theme.has_tag(actor.piece.kind, tag));
    let actors = actors
        .map(|actor| egui::Pos2::from(draw::to_plane(theme, [actor.x, actor.y])) + motion.actor_shift(actor.id).into());
    let spots: Vec<egui::Pos2> = cells.chain(actors).collect();
    (!spots.is_empty()).then(|| Rect::from_points(&spots))
}

impl Camera {
    pub fn apply(&mut self, change: CameraMove) {
        match change {
            CameraMove::To(spot) => self.target = Some(spot),
            CameraMove::By(step) => self.target = self.target.or(self.middle).map(|target| target + step),
            CameraMove::Zoom(steps) => self.closer = steps.map_or(0, |steps| self.closer + steps),
            CameraMove::Reset => {
                self.middle = None;
                self.target = None;
                self.heroes_size = None;
            }
        }
    }

    /// The view for this frame, and whether the camera is still on its way.
    pub fn view(
        &mut self,
        rect: Rect,
        frame: &Frame,
        motion: &Motion,
        pixels_per_point: f32,
        seconds: f32,
    ) -> (View, bool) {
        let theme = frame.setup.theme();
        let [left, top, right, bottom] = draw::bounds(theme, &frame.world);
        let bounds = Rect::from_min_max([left, top].into(), [right, bottom].into());
        let heroes = followed(frame, motion);
        self.heroes_size = theme.follow.and(heroes.map(|heroes| heroes.size()).or(self.heroes_size));
        let wanted = vec2(theme.view[0] as f32, theme.view[1] as f32)
            .max(self.heroes_size.map_or(Vec2::ZERO, |size| size + Vec2::splat(3.0)));
        let fitting = (rect.size() / wanted.min(bounds.size()).max(Vec2::splat(1.0))).min_elem();
        let step = draw::art_px(theme) / pixels_per_point;
        let zoom = if theme.scene.is_some() || fitting < step {
            fitting * 1.25f32.powi(self.closer.clamp(-4, 4))
        } else {
            // Showing a little less than the theme asks for beats halving the size, as long as the view can scroll.
            let whole = if (fitting / step).fract() > 0.88 && (self.heroes_size.is_some() || frame.turn_based) {
                (fitting / step).ceil()
            } else {
                (fitting / step).floor()
            };
            let usual = whole.min((80.0 / step).floor().max(1.0)) as i32;
            self.closer = self.closer.clamp(-usual, 6);
            ((usual + self.closer) as f32).max(0.5) * step
        };
        let half = rect.size() / zoom / 2.0;
        let within = |middle: Vec2| {
            let axis = |axis: usize| match (bounds.min[axis] + half[axis], bounds.max[axis] - half[axis]) {
                (low, high) if low < high => middle[axis].clamp(low, high),
                _ => bounds.center()[axis],
            };
            vec2(axis(0), axis(1))
        };
        self.target = self.target.map(within);
        let goal = within(
            heroes
                .map(|heroes| heroes.center().to_vec2())
                .or(self.target)
                .or(self.middle)
                .unwrap_or(bounds.center().to_vec2()),
        );
        let middle =
            self.middle.map_or(goal, |middle| within(middle + (goal - middle) * (1.0 - (-seconds * 7.0).exp())));
        self.middle = Some(middle);
        (View::new(rect, middle, zoom, pixels_per_point), (goal - middle).length() * zoom > 0.5)
    }
}
