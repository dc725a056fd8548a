//! What scripts give out besides changes to the world: feedback, drawings, panels and reports.

use crate::engine::content::font::Font;
use crate::engine::content::font::lines::Line;
use crate::engine::content::grid::CellPos;
use crate::engine::content::input::Input;
use crate::engine::content::picture::Colour;
use crate::engine::content::sound::Sound;
use crate::engine::content::sprite::Sprite;
use crate::engine::content::theme::{KindId, TagId};
use crate::engine::content::value::ActorId;
use crate::engine::content::value::Value;
use crate::engine::problem::{At, Severity};
use crate::engine::world::plane::Aim;
use std::sync::Arc;

pub use crate::engine::world::plane::Point;

#[derive(Clone, Debug)]
pub enum Event {
    Sound(String, Arc<Sound>),
    /// Cuts the sounds of that name short.
    StopSound(String),
    Flash(Arc<Sprite>, Point),
    Popup(String, Point, Colour),
    Say(String),
    /// Who printed, and what.
    Print(String, String),
    Shake,
    Glide(ActorId, Vec<Point>),
    /// An actor followed the link at this index of this field.
    Signal(ActorId, String, usize),
    LookAt(Point),
    Order(Input),
    /// A moment for the timeline, and whether it is a loss.
    Mark(String, bool),
}

/// A cell that moved during a tick, and the kind that it took the place of.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub layer: u8,
    pub from: CellPos,
    pub to: CellPos,
    pub kind: KindId,
    pub replaced: KindId,
}

#[derive(Clone, Debug)]
pub struct Stamp {
    pub sprite: Arc<Sprite>,
    pub row: u32,
    /// `None` animates.
    pub frame: Option<u32>,
    pub size: Point,
    /// Clockwise.
    pub degrees: f64,
    pub mirror: bool,
    /// The left, top, width and height of the part shown, as fractions of the frame.
    pub part: [f64; 4],
    /// Whether copies of it fill the view across, and down.
    pub repeat: [bool; 2],
}

impl Stamp {
    /// At its own size, and animated. `pixel` is the length of one of its pixels.
    pub fn of(sprite: Arc<Sprite>, pixel: f64) -> Self {
        let size = sprite.frame_px.map(|side| f64::from(side) * pixel);
        let part = [0.0, 0.0, 1.0, 1.0];
        Self { sprite, row: 0, frame: None, size, degrees: 0.0, mirror: false, part, repeat: [false; 2] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A text, and how it is set.
#[derive(Clone, Debug)]
pub struct Writing {
    pub text: String,
    pub font: Arc<Font>,
    /// Of its letters.
    pub height: f64,
    pub align: Align,
    /// Lines that would be wider are broken.
    pub width: Option<f64>,
    pub outline: Option<Colour>,
}

impl Writing {
    pub fn lines(&self) -> Vec<Line<'_>> {
        self.font.lines(&self.text, self.width.map(|width| (width / self.height.abs()) as f32))
    }
}

/// What keeps the darkness off.
#[derive(Clone, Debug)]
pub enum Light {
    /// With its radius.
    Round(f64),
    Cells(Vec<CellPos>),
    /// The cells of any layer that have the tag.
    Tagged(TagId),
}

/// What a shape's position counts from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Anchor {
    #[default]
    World,
    /// The view's top left corner, with y pointing down.
    Screen,
    /// The world, but it scrolls only by this share across and down.
    Parallax([f32; 2]),
}

/// The object that a shape is drawn for, and so moves with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Owner {
    #[default]
    Nobody,
    Actor(ActorId),
    Cell(u8, CellPos),
}

#[derive(Clone, Debug)]
pub enum Form {
    Sprite(Stamp),
    /// With an outline's width, or filled.
    Rect(Point, Option<f64>),
    Circle(f64, Option<f64>),
    /// The way to the other end, and the width.
    Line(Point, f64),
    Text(Writing),
    /// It covers the view, but for where there is light.
    Darkness,
    /// As strong as the shape is opaque.
    Light(Light),
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub form: Form,
    pub at: Point,
    pub colour: Colour,
    pub depth: f32,
    pub owner: Owner,
    pub anchor: Anchor,
}

impl Shape {
    pub fn actor(&self) -> Option<ActorId> {
        if let Owner::Actor(id) = self.owner { Some(id) } else { None }
    }

    /// Whether it lies at a place in the level, wherever the camera is.
    pub fn is_placed(&self) -> bool {
        match &self.form {
            Form::Darkness | Form::Light(_) => false,
            Form::Sprite(stamp) if stamp.repeat != [false; 2] => false,
            _ => self.anchor == Anchor::World,
        }
    }
}

/// One entry of the score display, a side panel or a card.
#[derive(Clone, Debug)]
pub enum Item {
    Value { label: String, value: String, icon: Option<Arc<Sprite>>, colour: Option<Colour>, bar: Option<f64> },
    Heading(String, Option<Colour>),
    Note(String),
    Button { label: String, command: String },
    Toggle(usize),
    Choice(Choice),
}

/// A row of answers, each of which gives some settings other values.
#[derive(Clone, Debug)]
pub struct Choice {
    pub label: String,
    pub colour: Option<Colour>,
    pub answers: Vec<ChoiceAnswer>,
    /// The first whose values the settings have now.
    pub present: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct ChoiceAnswer {
    pub label: String,
    /// By the settings' names.
    pub values: Vec<(String, Value)>,
}

/// What a level check said.
#[derive(Clone, Debug)]
pub struct Report {
    pub severity: Severity,
    pub message: String,
    pub cell: Option<(usize, CellPos)>,
    pub actor: Option<ActorId>,
}

#[derive(Clone, Debug, Default)]
pub struct Output {
    pub events: Vec<Event>,
    pub moves: Vec<Move>,
    pub shapes: Vec<Shape>,
    pub items: Vec<Item>,
    pub reports: Vec<Report>,
    pub aim: Aim,
}

/// Why a call stopped.
#[derive(Clone, Debug)]
pub struct Failure {
    pub message: String,
    pub at: Option<At>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Mistake,
    /// One of the limits that only the bytecode counts.
    Limit,
    Interrupt,
}

impl Failure {
    #[cold]
    pub fn over_limit(message: String) -> Fault {
        Box::new(Self { message, at: None, reason: Reason::Limit })
    }

    pub fn interrupted() -> Fault {
        Box::new(Self { message: "this script was interrupted".into(), at: None, reason: Reason::Interrupt })
    }
}

pub type Fault = Box<Failure>;

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Box::new(Failure { message, at: None, reason: Reason::Mistake })
    }
}

impl From<&str> for Fault {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}
