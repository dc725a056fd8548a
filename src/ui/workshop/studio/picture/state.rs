//! The bitmap editor's state, and the ways that its panel can change it.

use crate::authoring::edit::bitmap::Floating;
use crate::authoring::edit::bitmap::Transform;
use crate::authoring::edit::frames::FrameChange;
use crate::authoring::edit::mask::Mask;
use crate::authoring::edit::paint::Area;
use crate::engine::content::grid::CellPos;
use crate::engine::content::picture::Colour;
use crate::engine::content::sprite::Sprite;
use crate::ui::common::{icons, look};
use crate::ui::workshop::studio::subject::Subject;
use egui::Key;
use image::RgbaImage;

/// What the pointer does in a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Brush {
    #[default]
    Pencil,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Recolour,
    Picker,
    Select,
    Wand,
    Dither,
    Hand,
}

/// A brush's line in the list.
pub struct AboutBrush {
    pub brush: Brush,
    pub name: &'static str,
    pub key: Key,
    pub icon: icons::Icon,
    pub hint: &'static str,
}

const fn about(brush: Brush, name: &'static str, key: Key, icon: icons::Icon, hint: &'static str) -> AboutBrush {
    AboutBrush { brush, name, key, icon, hint }
}

#[rustfmt::skip]
pub static BRUSHES: [AboutBrush; 12] = [
    about(Brush::Pencil, "Pencil", Key::P, icons::ICON_EDIT, "Right-click picks a colour. The wheel zooms, and the middle button pans."),
    about(Brush::Eraser, "Eraser", Key::E, icons::ICON_INK_ERASER, "Drag to make pixels transparent."),
    about(Brush::Dither, "Dither", Key::D, icons::ICON_GRADIENT, "Drag to lay the colour on in a pattern, for shading."),
    about(Brush::Line, "Line", Key::L, icons::ICON_PEN_SIZE_2, "Drag from one end to the other."),
    about(Brush::Rectangle, "Rectangle", Key::R, icons::ICON_CHECK_BOX_OUTLINE_BLANK, "Drag from corner to corner."),
    about(Brush::Ellipse, "Ellipse", Key::O, icons::ICON_RADIO_BUTTON_UNCHECKED, "Drag from corner to corner."),
    about(Brush::Fill, "Fill", Key::F, icons::ICON_FORMAT_COLOR_FILL, "Click to fill all touching pixels of one colour."),
    about(Brush::Recolour, "Recolour", Key::C, icons::ICON_PALETTE, "Click a colour to change it in every frame and pose, and in the kind's edges."),
    about(Brush::Picker, "Picker", Key::I, icons::ICON_COLORIZE, "Click to take a colour."),
    about(Brush::Select, "Select", Key::S, icons::ICON_SELECT, "Drag to select; drag a selection or a paste to move it. Esc puts it down."),
    about(Brush::Wand, "Select by colour", Key::W, icons::ICON_WAND_STARS, "Click to select all of a colour; with Shift, to add it."),
    about(Brush::Hand, "Hand", Key::H, icons::ICON_PAN_TOOL, "Drag to move about the picture."),
];
pub const LARGEST_BRUSH: i32 = 64;
/// What the one pose of a sprite is called once it has a second.
pub const FIRST_POSE: &str = "idle";

/// The picture in the editor, as it is now.
#[derive(Clone)]
pub struct OpenPicture {
    pub subject: Subject,
    pub sprite: Sprite,
}

impl OpenPicture {
    pub fn is_edges(&self) -> bool {
        self.subject.slot().is_some_and(|slot| slot.get(2).is_some_and(|key| key == "edges"))
    }
}

/// What the panel's controls set.
#[derive(Clone, PartialEq)]
pub struct PictureOptions {
    pub row: u32,
    pub frame: u32,
    pub brush: Brush,
    pub ink: Colour,
    /// Empty until it has been taken from the theme's pictures, or from a file.
    pub palette: Vec<Colour>,
    pub filled: bool,
    pub mirrored: bool,
    pub onion: bool,
    /// The brush's width in pixels.
    pub size: i32,
    pub is_pixel_perfect: bool,
    /// How much a dither covers, from 1 to 3.
    pub quarters: u8,
    /// Recolouring takes the shades of a colour along.
    pub with_shades: bool,
    /// The kind that edges are shown on, if not the ground.
    pub neighbour: Option<String>,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self {
            row: 0,
            frame: 0,
            brush: Brush::Pencil,
            ink: look::ACCENT.to_array(),
            palette: Vec::new(),
            filled: false,
            mirrored: false,
            onion: false,
            size: 1,
            is_pixel_perfect: true,
            quarters: 2,
            with_shades: false,
            neighbour: None,
        }
    }
}

/// A drag on the canvas, as things were when it began.
pub struct BrushStroke {
    /// The pixels that the pointer has gone through. Never empty.
    pub path: Vec<CellPos>,
    pub frame: RgbaImage,
    /// The selection that it moves.
    pub held: Option<Floating>,
}

/// A change to the bitmap editor's state, which may bring edits with it.
pub enum PictureAction {
    SetOptions(PictureOptions),
    /// The pointer has gone through these pixels.
    PointAlong(Vec<CellPos>),
    BeginStroke {
        /// What it selects is added to the selection.
        adds: bool,
    },
    EndStroke,
    PickColour,
    Transform(Transform),
    Frames(FrameChange),
    /// Makes each frame this area of itself.
    Crop(Area),
    Scale([u32; 2]),
    /// A copy of the present one, under this name unless they are variants.
    AddPose(String),
    RemovePose,
}

/// Only `PictureTools` changes it.
#[derive(Default)]
pub struct PictureState {
    pub options: PictureOptions,
    pub cursor: CellPos,
    pub selection: Option<Mask>,
    pub stroke: Option<BrushStroke>,
    pub floating: Option<Floating>,
    pub copied: Option<RgbaImage>,
}

impl PictureState {
    /// For another picture.
    pub fn begin_anew(&mut self) {
        self.options.row = 0;
        self.options.frame = 0;
        self.selection = None;
        self.stroke = None;
    }
}
