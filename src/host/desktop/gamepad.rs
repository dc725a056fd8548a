//! Reads the gamepads on a thread of their own.

use super::system::Wake;
use crate::host::gamepads::{Gamepads, Raw};
use gilrs::{Axis, Button, EventType};
use std::sync::mpsc::{self, Sender};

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
            EventType::Disconnected => Some(Raw::Unplugged),
            _ => None,
        };
        if let Some(raw) = raw {
            sender.send((event.id.into(), raw)).ok()?;
            wake();
        }
    }
}

pub fn open(enabled: bool, wake: Wake) -> Gamepads {
    let (sender, events) = mpsc::channel();
    if enabled {
        std::thread::spawn(move || listen(&sender, &wake));
    }
    Gamepads::new(events)
}
