//! Where objects are on the plane, and the rectangles that a theme lets authors drag by their corners.

use super::state::Grip;
use crate::authoring::edit::paint;
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::sprite::Sprite;
use crate::engine::content::theme::{Handles, Theme};
use crate::engine::draw::to_plane;
use crate::engine::run::Setup;
use crate::engine::script::output::Form;
use crate::engine::script::output::Shape;
use crate::play::Play;
use crate::ui::common::canvas::View;
use crate::ui::common::look;
use egui::{Painter, Pos2, Rect, Stroke, Vec2, vec2};

const GRIP: f32 = 9.0;
/// For each corner, which of the four fields give its x and y, and the way that its grip stands off.
const CORNERS: [(usize, usize, [f32; 2]); 4] =
    [(0, 1, [-1.0, 1.0]), (2, 1, [1.0, 1.0]), (2, 3, [1.0, -1.0]), (0, 3, [-1.0, -1.0])];

pub fn drag_corner(piece: &mut Piece, theme: &Theme, Grip { rectangle, corner }: Grip, to: CellPos) {
    if let Some(handles) = theme[piece.kind].handles.get(rectangle) {
        paint::set_number(piece, theme, handles.fields[CORNERS[corner].0], to.x.into());
        paint::set_number(piece, theme, handles.fields[CORNERS[corner].1], to.y.into());
    }
}

/// Each corner in the window, with its grip. Grips stand off, so that a rectangle of no size still has four.
fn corners(piece: &Piece, theme: &Theme, handles: &Handles, view: View) -> [(Pos2, Pos2); 4] {
    let number = |side: usize| piece.get(&theme[piece.kind], handles.fields[side]).as_number().unwrap_or(0.0);
    CORNERS.map(|(x, y, off)| {
        let corner = view.to_window(to_plane(theme, [number(x), number(y)]));
        (corner, corner + Vec2::from(off) * GRIP)
    })
}

/// What an object of the level draws for itself in the editor.
pub fn shapes_of<'a>(play: &'a Play, draft: &Setup, index: usize) -> impl Iterator<Item = &'a Shape> + use<'a> {
    let actor = draft.start.objects.iter().position(|object| *object == Some(index));
    play.review()
        .into_iter()
        .flat_map(|review| &review.shapes)
        .filter(move |shape| actor.is_some() && shape.actor().map(|id| id.0 as usize) == actor)
}

/// The first sprite among those.
pub fn sprite_of<'a>(play: &'a Play, draft: &Setup, index: usize) -> Option<&'a Sprite> {
    shapes_of(play, draft, index).find_map(|shape| match &shape.form {
        Form::Sprite(stamp) => Some(&*stamp.sprite),
        _ => None,
    })
}

/// The part of the plane that an object of the level covers.
pub fn object_rect(play: &Play, draft: &Setup, index: usize) -> Rect {
    let theme = draft.theme();
    let object = &draft.level.objects[index];
    let middle = to_plane(theme, [object.x, object.y]).into();
    if theme.scene.is_none() {
        return Rect::from_center_size(middle, Vec2::splat(1.0));
    }
    let stamped = |shape: &Shape| {
        let Form::Sprite(stamp) = &shape.form else { return None };
        Some(Rect::from_center_size(
            to_plane(theme, shape.at).into(),
            vec2(stamp.size[0] as f32, stamp.size[1] as f32).abs().max(Vec2::splat(20.0)),
        ))
    };
    shapes_of(play, draft, index).find_map(stamped).unwrap_or(Rect::from_center_size(middle, Vec2::splat(32.0)))
}

pub fn grip_at(piece: &Piece, theme: &Theme, view: View, pos: Pos2) -> Option<Grip> {
    theme[piece.kind].handles.iter().enumerate().find_map(|(rectangle, handles)| {
        let corner =
            corners(piece, theme, handles, view).iter().position(|(_, grip)| grip.distance(pos) <= GRIP * 0.8)?;
        Some(Grip { rectangle, corner })
    })
}

pub fn draw(painter: &Painter, view: View, piece: &Piece, theme: &Theme) {
    for handles in &theme[piece.kind].handles {
        let corners = corners(piece, theme, handles, view);
        let colour = look::colour(handles.colour);
        painter.add(egui::Shape::closed_line(corners.map(|(corner, _)| corner).to_vec(), Stroke::new(1.5, colour)));
        for (corner, grip) in corners {
            painter.line_segment([corner, grip], Stroke::new(1.0, colour));
            painter.circle(grip, 4.5, colour, Stroke::new(1.0, look::WELL));
        }
        let label = painter.layout_no_wrap(handles.name.clone(), egui::FontId::proportional(12.0), colour);
        let at = corners[3].1 + vec2(8.0, -label.size().y);
        painter.rect_filled(Rect::from_min_size(at, label.size()).expand(2.0), 3.0, look::SHADE);
        painter.galley(at, label, colour);
    }
}
