//! Gamepads, read on a thread of their own and passed on as named buttons.

use crate::content::theme::PAD_BUTTONS;
use crate::workspace::Wake;
use gilrs::{Axis, Button, EventType};
use std::sync::mpsc::{self, Receiver, Sender};

/// In the order of `PAD_BUTTONS`.
const BUTTONS: [Button; 12] = [
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::Select,
    Button::Start,
];
/// A stick counts as a direction beyond the first tilt, until it is back within the second.
const TILTS: (f32, f32) = (0.55, 0.35);

#[derive(Debug, PartialEq)]
pub struct PadPress {
    /// From 1, in the order that the pads were first touched.
    pub player: u8,
    pub button: &'static str,
    pub pressed: bool,
}

#[derive(Debug)]
enum Raw {
    Button(usize, bool),
    Stick(usize, f32),
}

pub struct Gamepads {
    events: Receiver<(usize, Raw)>,
    pads: Vec<(usize, [bool; 4])>,
    /// The stick that moved last, with y pointing down.
    pub stick: [f32; 2],
}

fn listen(sender: &Sender<(usize, Raw)>, wake: &Wake) -> Option<()> {
    let mut gilrs = gilrs::Gilrs::new().ok()?;
    loop {
        let Some(event) = gilrs.next_event_blocking(None) else { continue };
        let index = |button: Button| BUTTONS.iter().position(|own| *own == button);
        let raw = match event.event {
            EventType::ButtonPressed(button, _) => index(button).map(|index| Raw::Button(index, true)),
            EventType::ButtonReleased(button, _) => index(button).map(|index| Raw::Button(index, false)),
            EventType::AxisChanged(Axis::LeftStickX, tilt, _) => Some(Raw::Stick(0, tilt)),
            EventType::AxisChanged(Axis::LeftStickY, tilt, _) => Some(Raw::Stick(1, -tilt)),
            _ => None,
        };
        if let Some(raw) = raw {
            sender.send((event.id.into(), raw)).ok()?;
            wake();
        }
    }
}

impl Gamepads {
    pub fn new(enabled: bool, wake: Wake) -> Self {
        let (sender, events) = mpsc::channel();
        if enabled {
            std::thread::spawn(move || listen(&sender, &wake));
        }
        Self { events, pads: Vec::new(), stick: [0.0; 2] }
    }

    pub fn poll(&mut self) -> Vec<PadPress> {
        let mut presses = Vec::new();
        for (id, raw) in self.events.try_iter() {
            let pad = self.pads.iter().position(|(own, _)| *own == id).unwrap_or_else(|| {
                self.pads.push((id, [false; 4]));
                self.pads.len() - 1
            });
            let mut add = |button: usize, pressed: bool| {
                presses.push(PadPress { player: pad as u8 + 1, button: PAD_BUTTONS[button], pressed })
            };
            match raw {
                Raw::Button(button, pressed) => add(button, pressed),
                Raw::Stick(axis, tilt) => {
                    self.stick[axis] = if tilt.abs() < 0.15 { 0.0 } else { tilt };
                    for (button, along) in [(2 - 2 * axis, -tilt), (3 - 2 * axis, tilt)] {
                        let held = &mut self.pads[pad].1[button];
                        if *held != (along > if *held { TILTS.1 } else { TILTS.0 }) {
                            *held = !*held;
                            add(button, *held);
                        }
                    }
                }
            }
        }
        presses
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_presses_once_and_lets_go_near_the_middle() {
        let (sender, events) = mpsc::channel();
        let mut pads = Gamepads { events, pads: Vec::new(), stick: [0.0; 2] };
        for event in
            [(7, Raw::Stick(0, -0.8)), (7, Raw::Stick(0, -0.45)), (3, Raw::Button(4, true)), (7, Raw::Stick(0, 0.0))]
        {
            sender.send(event).unwrap();
        }
        let seen: Vec<_> = pads.poll().iter().map(|press| (press.player, press.button, press.pressed)).collect();
        assert_eq!(seen, [(1, "Left", true), (2, "South", true), (1, "Left", false)]);
    }
}
