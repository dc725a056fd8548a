//! The camera in play: it fills the window and follows the theme's heroes. A level that scrolls gets whole multiples of
//! the art's pixels.

use crate::engine::draw;
use crate::engine::draw::{Area, Motion};
use crate::engine::world::{Tick, plane};
use crate::play::playback::{Frame, RunNumber};
use crate::ui::common::canvas::View;
use crate::ui::player::action::CameraMove;
use egui::{Rect, Vec2, vec2};

/// Where the running game is looked at from.
#[derive(Default)]
pub struct Camera {
    /// The run that it has been following.
    run: RunNumber,
    middle: Option<Vec2>,
    /// What it keeps within, on its way to what the scripts have asked for.
    bounds: Option<Area>,
    /// Where a script or the player has turned it to.
    target: Option<Vec2>,
    /// What it has been asked to reveal, and in which tick it has turned there.
    revealed: Option<(Vec2, Option<Tick>)>,
    /// Steps of zoom beyond the usual.
    closer: i32,
    /// The box around the heroes when last seen, so that the view stays as they win or die.
    last_heroes: Option<Area>,
    /// In points, unless the player zooms out.
    pub least_cell: f32,
}

/// How much of the way to its goal the camera has left after a second, as a power of e.
const PACE: f32 = -7.0;
/// A tiny level is not blown up beyond this many points a cell.
const LARGEST_CELL: f32 = 128.0;

/// What the camera makes of one frame.
pub struct Shot {
    pub view: View,
    /// The part of the window that the game is drawn in.
    pub clip: Rect,
    pub heroes: Option<Area>,
    pub is_moving: bool,
}

/// The box around everything that the theme follows.
fn followed(frame: &Frame, motion: &Motion) -> Option<Area> {
    let theme = frame.setup.theme();
    let cells = frame.followed.iter().map(|&(layer, pos)| motion.cell_spot(layer, pos));
    let actors = frame.shown_world().followed_actors(theme).map(|actor| {
        (Vec2::from(draw::to_plane(theme, [actor.x, actor.y])) + motion.actor_shift(actor.id).into()).into()
    });
    plane::around(cells.chain(actors))
}

impl Camera {
    pub fn apply(&mut self, change: CameraMove) {
        match change {
            CameraMove::To(spot) => self.target = Some(spot),
            CameraMove::By(step) => self.target = self.target.or(self.middle).map(|target| target + step),
            CameraMove::Zoom(steps) => self.closer = steps.map_or(0, |steps| self.closer + steps),
            CameraMove::Reveal(spot) => self.revealed = Some((spot, None)),
            CameraMove::Forget => self.target = None,
        }
    }

    /// Points in one unit of the plane.
    fn zoom(&mut self, rect: Rect, frame: &Frame, bounds: Area, pixels_per_point: f32) -> f32 {
        let theme = frame.setup.theme();
        let wanted = vec2(theme.view[0] as f32, theme.view[1] as f32)
            .max(self.last_heroes.map_or(Vec2::ZERO, |heroes| Vec2::from(plane::size_of(heroes)) + Vec2::splat(3.0)));
        let fitting = (rect.size() / wanted.min(plane::size_of(bounds).into()).max(Vec2::splat(1.0))).min_elem();
        let fitting = if theme.scene.is_some() { fitting } else { fitting.max(self.least_cell) };
        let step = draw::art_px(theme) / pixels_per_point;
        if theme.scene.is_some() || fitting < step {
            fitting * 1.25f32.powi(self.closer.clamp(-4, 4))
        } else {
            // Showing a little less than the theme asks for beats halving the size, as long as the view can scroll.
            let whole = if (fitting / step).fract() > 0.88 && (self.last_heroes.is_some() || frame.turn_based) {
                (fitting / step).ceil()
            } else {
                (fitting / step).floor()
            };
            let usual = whole.min((80.0 / step).floor().max(1.0)) as i32;
            self.closer = self.closer.clamp(-usual, 6);
            let covering = (rect.size() / Vec2::from(plane::size_of(bounds)).max(Vec2::splat(1.0))).max_elem();
            let filling = (fitting.min(covering).min(LARGEST_CELL) * pixels_per_point).floor() / pixels_per_point;
            ((usual as f32 * step).max(filling) + self.closer as f32 * step).max(0.5 * step)
        }
    }

    /// `seconds` have passed since the last one. `usual_width` is that of `rect` while no card stands beside it.
    pub fn shoot(
        &mut self,
        rect: Rect,
        usual_width: f32,
        frame: &Frame,
        motion: &Motion,
        pixels_per_point: f32,
        seconds: f32,
    ) -> Shot {
        if self.run != frame.number {
            *self = Self { run: frame.number, closer: self.closer, target: self.target, ..Self::default() };
        }
        let (theme, aim) = (frame.setup.theme(), &frame.screen.aim);
        let heroes = followed(frame, motion);
        self.last_heroes = theme.follow.and(heroes.or(self.last_heroes));
        let asked = aim.bounds(theme, &frame.world);
        let mut zoom = self.zoom(rect.with_max_x(rect.left() + usual_width), frame, asked, pixels_per_point);
        // What was all in view stays so. A level that scrolls keeps its size.
        let level_width = plane::size_of(asked)[0].max(1.0);
        if level_width * zoom <= usual_width + 1.0 && level_width * zoom > rect.width() + 1.0 {
            zoom = rect.width() / level_width;
            zoom = if theme.scene.is_some() {
                zoom
            } else {
                (zoom * pixels_per_point).floor().max(1.0) / pixels_per_point
            };
        }
        let ease = |from: f32, to: f32| {
            if (to - from).abs() * zoom < 0.5 { to } else { to + (from - to) * (seconds * PACE).exp() }
        };
        let is_eased = *aim != Default::default();
        let bounds =
            self.bounds.filter(|_| is_eased).map_or(asked, |old| [0, 1, 2, 3].map(|side| ease(old[side], asked[side])));
        let within = |bounds: Area, middle: Vec2| {
            Vec2::from(plane::kept_within(bounds, (rect.size() / zoom).into(), middle.into()))
        };
        self.target = self.target.map(|target| within(asked, target));
        let usual = heroes.map(plane::middle_of).or(self.target.map(Into::into));
        let usual = usual.or(self.last_heroes.map(plane::middle_of)).or(self.middle.map(Into::into));
        let goal = within(asked, aim.goal(usual.unwrap_or(plane::middle_of(asked))).into());
        let is_in_view = |spot: Vec2| ((spot - goal).abs() * zoom - rect.size() * 0.45).max_elem() < 0.0;
        self.revealed
            .take_if(|(spot, tick)| *tick.get_or_insert(frame.world.tick) != frame.world.tick || is_in_view(*spot));
        let goal = self.revealed.map_or(goal, |(spot, _)| within(asked, spot));
        let middle = self.middle.map_or(goal, |old| within(bounds, vec2(ease(old.x, goal.x), ease(old.y, goal.y))));
        self.middle = Some(middle);
        self.bounds = Some(bounds);
        let view = View::new(rect, middle, zoom, pixels_per_point);
        Shot { view, clip: view.rect_of(bounds).intersect(rect), heroes, is_moving: middle != goal || bounds != asked }
    }
}
