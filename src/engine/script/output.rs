//! What scripts give out besides changes to the world: feedback, drawings, panels and reports.

use crate::engine::content::grid::CellPos;
use crate::engine::content::input::Input;
use crate::engine::content::picture::{Colour, Sprite};
use crate::engine::content::sound::Sound;
use crate::engine::content::theme::KindId;
use crate::engine::content::value::ActorId;
use crate::engine::problem::{At, Severity};
use std::sync::Arc;

/// A point in cells, where whole numbers are the middles of cells, or in a scene's units.
pub type Point = [f64; 2];

#[derive(Clone, Debug)]
pub enum Event {
    Sound(String, Arc<Sound>),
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
}

#[derive(Clone, Debug)]
pub enum Form {
    Sprite(Stamp),
    /// With an outline's width, or filled.
    Rect(Point, Option<f64>),
    Circle(f64, Option<f64>),
    /// The way to the other end, and the width.
    Line(Point, f64),
    /// With its height.
    Text(String, f64),
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub form: Form,
    pub at: Point,
    pub colour: Colour,
    pub depth: f32,
    /// The actor that it is drawn for, and so moves with.
    pub owner: Option<ActorId>,
}

/// One entry of the score display, a side panel or a card.
#[derive(Clone, Debug)]
pub enum Item {
    Value { label: String, value: String, icon: Option<Arc<Sprite>>, colour: Option<Colour>, bar: Option<f64> },
    Heading(String, Option<Colour>),
    Note(String),
    Button { label: String, command: String },
    Toggle(usize),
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
