//! Draws a world's layers and actors, part of the way from the last tick to this one.

use super::allowance::Allowance;
use super::darkness::{Lamp, LightMap};
use super::look::Looks;
use super::{Area, Canvas, Quad, Spot, art_px, bounds, shapes, to_plane};
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::picture::WHITE;
use crate::engine::content::sprite::Sprite;
use crate::engine::content::theme::{KindId, Theme};
use crate::engine::content::value::ActorId;
use crate::engine::script::Rules;
use crate::engine::script::output::{Anchor, Form, Move, Owner, Point, Shape};
use crate::engine::world::{Actor, World};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// What moved in the last tick, and how far the movement has got.
#[derive(Clone, Debug, Default)]
pub struct Motion {
    /// By layer and destination.
    cells: FxHashMap<(u8, CellPos), Move>,
    /// How far each actor is drawn from where it is, at the movement's start.
    actors: FxHashMap<ActorId, Spot>,
    /// Offsets that hold whatever `left` is.
    pub gliding: FxHashMap<ActorId, Spot>,
    /// 1 at the start of the movement and 0 at its end.
    pub left: f32,
}

impl Motion {
    pub fn new(moves: &[Move], before: &[(ActorId, Point)], world: &World, theme: &Theme) -> Self {
        let mut motion = Self::default();
        for step in moves {
            let earlier = motion.cells.remove(&(step.layer, step.from));
            if (step.from.x - step.to.x).abs().max((step.from.y - step.to.y).abs()) <= 2 {
                motion.cells.insert(
                    (step.layer, step.to),
                    Move { from: earlier.map_or(step.from, |earlier| earlier.from), ..*step },
                );
            }
        }
        // Anything that went further than this has jumped rather than moved.
        let reach = if theme.scene.is_some() { 60.0 } else { 1.5 };
        for (was, actor) in before.iter().filter_map(|(id, was)| Some((to_plane(theme, *was), world.actor(*id)?))) {
            let now = to_plane(theme, [actor.x, actor.y]);
            let offset = [was[0] - now[0], was[1] - now[1]];
            if offset != [0.0; 2] && offset[0].abs().max(offset[1].abs()) <= reach {
                motion.actors.insert(actor.id, offset);
            }
        }
        motion
    }

    pub fn is_moving(&self) -> bool {
        !self.gliding.is_empty() || (self.left > 0.0 && !(self.cells.is_empty() && self.actors.is_empty()))
    }

    pub fn actor_shift(&self, id: ActorId) -> Spot {
        let eased = || self.actors.get(&id).map_or([0.0; 2], |offset| offset.map(|side| side * self.left));
        self.gliding.get(&id).copied().unwrap_or_else(eased)
    }

    /// Where a cell's object is drawn.
    pub fn cell_spot(&self, layer: u8, pos: CellPos) -> Spot {
        let from = self.cells.get(&(layer, pos)).map_or(pos, |step| step.from);
        [(pos.x, from.x), (pos.y, from.y)].map(|(to, from)| to as f32 + 0.5 + (from - to) as f32 * self.left)
    }
}

/// A world at one moment, with all that it takes to draw it.
pub struct Drawing<'a> {
    pub rules: &'a Rules,
    pub world: &'a World,
    /// Sorted by depth.
    pub shapes: &'a [Shape],
    pub motion: &'a Motion,
    pub time_ms: u64,
    pub editing: bool,
    /// Layers, and the editor's layers of actors, that are not drawn.
    pub hidden: &'a [String],
    /// Actors whose kind has a `mark` are left out, for the editor to mark.
    pub plain_marks: bool,
    pub view: Area,
}

enum Part<'a> {
    Layer(usize),
    Actor(&'a Actor),
    Shape(&'a Shape),
}

impl<'a> Drawing<'a> {
    /// All of the world, with nothing on its way.
    pub fn still(rules: &'a Rules, world: &'a World, shapes: &'a [Shape]) -> Self {
        static STILL: LazyLock<Motion> = LazyLock::new(Motion::default);
        let view = bounds(&rules.theme, world);
        Self { rules, world, shapes, motion: &STILL, time_ms: 0, editing: false, hidden: &[], plain_marks: false, view }
    }

    fn theme(&self) -> &Theme {
        &self.rules.theme
    }

    pub fn draw(&self, canvas: &mut impl Canvas) {
        let theme = self.theme();
        let shown = |actor: &Actor| {
            let is_marked = self.plain_marks && theme[actor.piece.kind].mark.is_some();
            !is_marked && !self.hidden.iter().any(|name| name == theme.editor_layer(actor.piece.kind))
        };
        let layers = theme.layers.iter().enumerate().filter(|(_, layer)| !self.hidden.contains(&layer.name));
        let mut parts: Vec<(f32, Part<'_>)> = layers.map(|(index, layer)| (layer.depth, Part::Layer(index))).collect();
        let actors =
            self.world.actors.iter().filter(|actor| shown(actor) && !self.rules.draws_itself(actor.piece.kind));
        parts.extend(actors.map(|actor| (theme[actor.piece.kind].depth, Part::Actor(actor))));
        let is_shown = |shape: &&Shape| match shape.owner {
            Owner::Actor(id) => self.world.actor(id).is_none_or(shown),
            Owner::Cell(layer, _) => {
                theme.layers.get(usize::from(layer)).is_none_or(|own| !self.hidden.contains(&own.name))
            }
            Owner::Nobody => true,
        };
        let shapes = self.shapes.iter().filter(is_shown);
        let mut allowance = Allowance::new(self.view);
        let shapes = shapes.filter(|shape| allowance.admits(shape, theme));
        parts.extend(shapes.map(|shape| (shape.depth, Part::Shape(shape))));
        parts.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, part) in parts {
            match part {
                Part::Layer(layer) => self.layer(canvas, layer),
                Part::Actor(actor) => self.actor(canvas, actor),
                Part::Shape(Shape { form: Form::Darkness, colour, .. }) => self.lights().draw_darkness(canvas, *colour),
                Part::Shape(shape) => shapes::shape(canvas, theme, shape, self.shift(shape), self.view, self.time_ms),
            }
        }
    }

    /// The colour that `fade_out` has laid over all of that.
    pub fn draw_fade(&self, canvas: &mut impl Canvas) {
        if let Some(fade) = &self.world.staging.fade {
            canvas.block(self.view, fade.colour_at(self.world.tick as f64 - f64::from(self.motion.left)));
        }
    }

    /// How far from its place a shape's owner is drawn.
    fn shift(&self, shape: &Shape) -> Spot {
        match shape.owner {
            _ if shape.anchor != Anchor::World => [0.0; 2],
            Owner::Actor(id) => self.motion.actor_shift(id),
            Owner::Cell(layer, pos) => {
                let [x, y] = self.motion.cell_spot(layer, pos);
                [x - 0.5 - pos.x as f32, y - 0.5 - pos.y as f32]
            }
            Owner::Nobody => [0.0; 2],
        }
    }

    fn lights(&self) -> LightMap {
        let lamp = |shape: &'a Shape| {
            let Form::Light(light) = &shape.form else { return None };
            let ([x, y], [dx, dy]) = (to_plane(self.theme(), shape.at), self.shift(shape));
            Some(Lamp { light, at: [x + dx, y + dy], strength: shape.colour[3] })
        };
        LightMap::new(&self.shapes.iter().filter_map(lamp).collect::<Vec<_>>(), self.view, self.world, self.theme())
    }

    fn sprite(&self, id: KindId) -> Option<&Sprite> {
        let kind = &self.theme()[id];
        let fills_a_layer = || self.theme().layers.iter().any(|layer| layer.default == id);
        match self.editing {
            _ if self.rules.draws_itself(id) => None,
            true if kind.sprite.is_blank && kind.editor_sprite.is_none() && fills_a_layer() => None,
            true => Some(kind.icon()),
            false => (!kind.invisible && !kind.sprite.is_blank).then_some(&kind.sprite),
        }
    }

    /// `pos` picks among a sprite's variants.
    fn object(&self, canvas: &mut impl Canvas, sprite: &Sprite, piece: &Piece, pos: CellPos, middle: Spot, size: Spot) {
        let looks = Looks { theme: self.theme(), world: self.world, piece };
        let row = looks.row(sprite, pos);
        let strip = sprite.strip(row);
        let region = sprite.region(row, strip.frame_at(self.time_ms)).map(|side| side as f32);
        let size = [if strip.mirror ^ looks.is_mirrored(sprite) { -size[0] } else { size[0] }, size[1]];
        let middle = [0, 1].map(|axis| middle[axis] + sprite.offset_px[axis] as f32 * size[axis] / region[axis + 2]);
        canvas.quad(&Quad { picture: &sprite.picture, region, middle, size, radians: 0.0, colour: looks.tint(sprite) });
    }

    fn actor(&self, canvas: &mut impl Canvas, actor: &Actor) {
        let Some(sprite) = self.sprite(actor.piece.kind) else { return };
        let has_its_own_size = self.theme().scene.is_some() || sprite.is_from_sheet;
        let natural =
            sprite.frame_px.map(|side| if has_its_own_size { side as f32 / art_px(self.theme()) } else { 1.0 });
        let size = self.theme()[actor.piece.kind].size.map_or(natural, |size| size.map(|side| side as f32));
        let [x, y] = to_plane(self.theme(), [actor.x, actor.y]);
        let [dx, dy] = self.motion.actor_shift(actor.id);
        self.object(canvas, sprite, &actor.piece, CellPos::new(actor.id.0 as i32, 0), [x + dx, y + dy], size);
    }

    fn layer(&self, canvas: &mut impl Canvas, layer: usize) {
        let theme = self.theme();
        let grid = &self.world.layers[layer];
        let size = self.world.size;
        let looks: Vec<Option<&Sprite>> = theme.kind_ids().map(|kind| self.sprite(kind)).collect();
        let look = |kind: KindId| looks[usize::from(kind.0)];
        let cell = |canvas: &mut _, piece: &Piece, pos: CellPos, middle: Spot| {
            if let Some(sprite) = look(piece.kind) {
                self.object(canvas, sprite, piece, pos, middle, [1.0; 2]);
            }
        };
        let [left, top, right, bottom] = self.view;
        let span = |low: f32, high: f32, side: i32| {
            (low as i32).saturating_sub(2).max(0)..(high as i32).saturating_add(3).min(side)
        };
        let floor = Piece::new(theme.layers[layer].default);
        // Edges are a pixel or two wide, so from far away they are not worth their cost.
        let with_edges =
            (right - left) * (bottom - top) < 12_000.0 && theme.kinds.iter().any(|kind| kind.edges.is_some());
        let mut moving = Vec::new();
        for pos in
            span(top, bottom, size.height).flat_map(|y| span(left, right, size.width).map(move |x| CellPos::new(x, y)))
        {
            let Some(piece) = grid.get(pos) else { continue };
            let middle = [pos.x as f32 + 0.5, pos.y as f32 + 0.5];
            let step = self.motion.cells.get(&(layer as u8, pos)).filter(|_| self.motion.left > 0.0);
            // What a mover is taking the place of stays in sight until it is half covered.
            let replaced = step.map(|step| Piece::new(if self.motion.left > 0.5 { step.replaced } else { floor.kind }));
            moving.extend(step.map(|_| (pos, piece)));
            let still = replaced.as_ref().unwrap_or(piece);
            let is_ground = still.kind == floor.kind || look(still.kind).is_some_and(|sprite| sprite.opaque);
            let ground = if is_ground { still } else { &floor };
            cell(canvas, ground, pos, middle);
            if with_edges && (ground.kind == floor.kind || theme[ground.kind].edges.is_some()) {
                self.edges(canvas, layer, pos, theme[ground.kind].edges.as_ref().map_or(0, |edges| edges.rank));
            }
            if !is_ground {
                cell(canvas, still, pos, middle);
            }
        }
        for (pos, piece) in moving {
            cell(canvas, piece, pos, self.motion.cell_spot(layer as u8, pos));
        }
    }

    /// The overlays that neighbours of higher rank spill onto a cell.
    fn edges(&self, canvas: &mut impl Canvas, layer: usize, pos: CellPos, rank: i64) {
        const AROUND: [(i32, i32); 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        let spill = |dx, dy| {
            let edges = self.theme()[self.world.layers[layer].get(pos.offset(dx, dy))?.kind].edges.as_ref()?;
            edges.sprite.as_ref().filter(|_| edges.rank > rank).map(|sprite| (edges.rank, sprite))
        };
        let mut overlays = smallvec::SmallVec::<[_; 8]>::new();
        for (frame, (dx, dy)) in AROUND.into_iter().enumerate() {
            let Some((rank, sprite)) = spill(dx, dy) else { continue };
            let covered = frame >= 4 && [spill(dx, 0), spill(0, dy)].iter().flatten().any(|(side, _)| *side >= rank);
            overlays.extend((!covered).then_some((rank, sprite, frame as u32)));
        }
        overlays.sort_by_key(|(rank, ..)| *rank);
        for (_, sprite, frame) in overlays {
            let (region, middle) =
                (sprite.region(0, frame).map(|side| side as f32), [pos.x as f32 + 0.5, pos.y as f32 + 0.5]);
            canvas.quad(&Quad {
                picture: &sprite.picture,
                region,
                middle,
                size: [1.0; 2],
                radians: 0.0,
                colour: WHITE,
            });
        }
    }
}
