//! Which touch controls a theme gets, and where they stand.

use crate::engine::content::theme::{Action, Theme};
use crate::ui::common::commands::Command;
use egui::{Pos2, Rect, Vec2, pos2, vec2};

/// By the name of its key, with the way that each points.
const DIRECTIONS: [(&str, Vec2); 4] =
    [("Up", Vec2::UP), ("Down", Vec2::DOWN), ("Left", Vec2::LEFT), ("Right", Vec2::RIGHT)];
/// A finger this near the cross's middle, as a share of its reach, gives no direction.
const DEAD_MIDDLE: f32 = 0.14;
/// A second direction counts too when the cosine to it is above this.
const DIAGONAL: f32 = 0.52;
const LARGEST_BUTTON: f32 = 84.0;
const SMALL_BUTTON: Vec2 = vec2(96.0, 34.0);
const GAP: f32 = 8.0;

/// What a control does.
#[derive(Clone, Debug, PartialEq)]
pub enum Gives {
    Action(String),
    ThemeCommand(String),
    Command(Command),
}

#[derive(Clone, Debug)]
pub struct Control {
    pub gives: Gives,
    pub label: String,
    group: Option<String>,
}

/// A cross for the directions, round buttons for the other actions, and small ones for what is seldom wanted.
#[derive(Debug, Default)]
pub struct Controls {
    pub directions: Vec<(Vec2, Control)>,
    pub buttons: Vec<Control>,
    pub small: Vec<Control>,
}

impl Controls {
    /// A game that is played with the pointer has its commands on its own panel.
    pub fn of(theme: &Theme, uses_pointer: bool) -> Self {
        let is_own = |name: &str| !uses_pointer && Command::named(name).is_none();
        let actions = theme.actions.iter().filter(|(_, action)| action.args.is_empty());
        let commands = theme.commands.iter().filter(|(name, _)| is_own(name));
        let mut left: Vec<(&String, &Action, Gives)> = actions
            .map(|(name, action)| (name, action, Gives::Action(name.clone())))
            .chain(commands.map(|(name, command)| (name, command, Gives::ThemeCommand(name.clone()))))
            .filter(|(_, action, _)| !action.keys[0].is_empty() || !action.pad.is_empty())
            .collect();
        let control =
            |action: &Action, gives| Control { gives, label: action.label.clone(), group: action.group.clone() };
        let mut controls = Self::default();
        for (key, way) in DIRECTIONS {
            let by_name = left.iter().position(|(name, ..)| name.eq_ignore_ascii_case(key));
            let is_first = |list: &[String]| list.first().is_some_and(|own| own == key);
            let by_pad = || left.iter().position(|(_, action, _)| is_first(&action.pad));
            let by_key = || left.iter().position(|(_, action, _)| action.pad.is_empty() && is_first(&action.keys[0]));
            if let Some((_, action, gives)) = by_name.or_else(by_pad).or_else(by_key).map(|place| left.remove(place)) {
                controls.directions.push((way, control(action, gives)));
            }
        }
        for (_, action, gives) in left {
            let is_seldom =
                !action.pad.is_empty() && action.pad.iter().all(|button| button == "Select" || button == "Start");
            if is_seldom { &mut controls.small } else { &mut controls.buttons }.push(control(action, gives));
        }
        // Buttons are placed from right to left, so a pair such as "Dig left" and "Dig right" comes to stand side by side.
        let side = |control: &Control| [" right", " left"].iter().position(|side| control.label.ends_with(side));
        controls.buttons.sort_by_key(|control| side(control).unwrap_or(2));
        controls
    }

    pub fn is_empty(&self) -> bool {
        self.directions.is_empty() && self.buttons.is_empty() && self.small.is_empty()
    }

    pub fn add_command(&mut self, command: Command) {
        self.small.push(Control { gives: Gives::Command(command), label: command.about().label.into(), group: None });
    }

    /// What a finger holds at a place on or near the cross. Two directions of one group are never held together.
    pub fn steered(&self, cross: Rect, finger: Pos2, has_diagonals: bool) -> Vec<&Control> {
        let offset = finger - cross.center();
        let mut ranked: Vec<(f32, &Control)> =
            self.directions.iter().map(|(way, control)| (way.dot(offset.normalized()), control)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        match ranked[..] {
            _ if offset.length() < DEAD_MIDDLE * cross.width() / 2.0 => Vec::new(),
            [(_, first), (share, second), ..]
                if has_diagonals && share > DIAGONAL && (first.group.is_none() || first.group != second.group) =>
            {
                vec![first, second]
            }
            [(share, first), ..] if share > 0.2 => vec![first],
            _ => Vec::new(),
        }
    }
}

/// Round buttons, as large as their room allows. The first is lowest on the right, where the thumb rests.
pub fn round_places(room: Rect, count: usize) -> Vec<Rect> {
    let side_with =
        |columns: usize| (room.width() / columns as f32).min(room.height() / count.div_ceil(columns) as f32);
    let fits_better = |a: &usize, b: &usize| side_with(*a).total_cmp(&side_with(*b));
    let Some(columns) = (1..=count).max_by(fits_better) else { return Vec::new() };
    let side = side_with(columns).min(LARGEST_BUTTON + GAP);
    let corner = room.center() + vec2(columns as f32, count.div_ceil(columns) as f32) * side / 2.0;
    let middle = |index: usize| corner - vec2((index % columns) as f32 + 0.5, (index / columns) as f32 + 0.5) * side;
    (0..count).map(|index| Rect::from_center_size(middle(index), Vec2::splat(side - GAP))).collect()
}

/// Small buttons in rows from the top of their room, and the height that they take.
pub fn small_places(room: Rect, count: usize) -> (Vec<Rect>, f32) {
    let step = SMALL_BUTTON + Vec2::splat(GAP);
    let columns = ((room.width() / step.x) as usize).clamp(1, count.max(1));
    let left = room.center().x - (columns as f32 * step.x - GAP) / 2.0;
    let corner =
        |index: usize| pos2(left, room.top()) + vec2((index % columns) as f32, (index / columns) as f32) * step;
    let places = (0..count).map(|index| Rect::from_min_size(corner(index), SMALL_BUTTON)).collect();
    (places, count.div_ceil(columns) as f32 * step.y)
}
