//! The bitmap editor's state, and the ways that its panel can change it.

use crate::authoring::edit::bitmap::Floating;
use crate::authoring::edit::bitmap::Transform;
use crate::authoring::edit::paint::Area;
use crate::engine::content::grid::CellPos;
use crate::engine::content::picture::Colour;
use crate::engine::content::sprite::Sprite;
use crate::ui::common::look;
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
}

pub const BRUSHES: [(Brush, Key); 9] = [
    (Brush::Pencil, Key::P),
    (Brush::Eraser, Key::E),
    (Brush::Line, Key::L),
    (Brush::Rectangle, Key::R),
    (Brush::Ellipse, Key::O),
    (Brush::Fill, Key::F),
    (Brush::Recolour, Key::C),
    (Brush::Picker, Key::I),
    (Brush::Select, Key::S),
];

/// The picture in the editor, as it is now.
pub struct OpenPicture {
    pub subject: Subject,
    pub sprite: Sprite,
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
        }
    }
}

/// A drag on the canvas, as things were when it began.
#[derive(Clone)]
pub struct BrushStroke {
    pub from: CellPos,
    pub frame: RgbaImage,
    /// The selection that it moves.
    pub held: Option<Floating>,
}

/// A change to the bitmap editor's state, which may bring edits with it.
pub enum PictureAction {
    SetOptions(PictureOptions),
    PointAt(CellPos),
    BeginStroke,
    EndStroke,
    PickColour,
    Transform(Transform),
    /// Repeats the present frame in every row.
    AddFrame,
    RemoveFrame,
}

/// Only `PictureTools` changes it.
#[derive(Default)]
pub struct PictureState {
    pub options: PictureOptions,
    pub cursor: CellPos,
    pub selection: Option<Area>,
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
