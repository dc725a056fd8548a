//! Gamepads: who sits at which, and their buttons and sticks as named presses.

use crate::engine::content::theme::PAD_BUTTONS;
use crate::play::devices::PadPress;
use std::sync::mpsc::Receiver;

/// A stick counts as a direction beyond the first tilt, until it is back within the second.
const TILTS: (f32, f32) = (0.55, 0.35);

/// What a pad reports. Buttons go by their place in `PAD_BUTTONS`; axis 0 is across, and 1 is down.
#[derive(Debug)]
pub enum Raw {
    Button(usize, bool),
    Stick(usize, f32),
    Unplugged,
}

struct Pad {
    id: usize,
    /// By `PAD_BUTTONS`.
    buttons: [bool; 12],
    /// The directions that the stick holds.
    tilted: [bool; 4],
}

/// The pads that have been used, each in its player's seat.
pub struct Gamepads {
    events: Receiver<(usize, Raw)>,
    seats: Vec<Option<Pad>>,
    /// The stick that moved last, with y pointing down.
    pub stick: [f32; 2],
}

impl Gamepads {
    /// Each event comes with a number for its pad.
    pub fn new(events: Receiver<(usize, Raw)>) -> Self {
        Self { events, seats: Vec::new(), stick: [0.0; 2] }
    }

    /// The pad's seat, which it takes now if it has none.
    fn seat_of(&mut self, id: usize) -> usize {
        if let Some(seat) = self.seats.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.id == id)) {
            return seat;
        }
        let seat = self.seats.iter().position(Option::is_none).unwrap_or(self.seats.len());
        self.seats.resize_with(self.seats.len().max(seat + 1), || None);
        self.seats[seat] = Some(Pad { id, buttons: [false; 12], tilted: [false; 4] });
        seat
    }

    pub fn poll(&mut self) -> Vec<PadPress> {
        let mut presses = Vec::new();
        while let Ok((id, raw)) = self.events.try_recv() {
            let seat = self.seat_of(id);
            let Some(pad) = &mut self.seats[seat] else { continue };
            let mut add = |button: usize, pressed: bool| {
                presses.push(PadPress { player: seat as u8 + 1, button: PAD_BUTTONS[button], pressed })
            };
            match raw {
                Raw::Button(button, pressed) => {
                    pad.buttons[button] = pressed;
                    add(button, pressed);
                }
                Raw::Stick(axis, tilt) => {
                    self.stick[axis] = if tilt.abs() < 0.15 { 0.0 } else { tilt };
                    for (button, along) in [(2 - 2 * axis, -tilt), (3 - 2 * axis, tilt)] {
                        let held = &mut pad.tilted[button];
                        if *held != (along > if *held { TILTS.1 } else { TILTS.0 }) {
                            *held = !*held;
                            add(button, *held);
                        }
                    }
                }
                Raw::Unplugged => {
                    for button in (0..PAD_BUTTONS.len())
                        .filter(|&button| pad.buttons[button] || pad.tilted.get(button) == Some(&true))
                    {
                        add(button, false);
                    }
                    self.seats[seat] = None;
                    self.stick = [0.0; 2];
                }
            }
        }
        presses
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc;

    fn after<const N: usize>(given: [(usize, Raw); N]) -> (Vec<(u8, &'static str, bool)>, [f32; 2]) {
        let (sender, events) = mpsc::channel();
        let mut pads = Gamepads { events, seats: Vec::new(), stick: [0.0; 2] };
        for event in given {
            sender.send(event).unwrap();
        }
        (pads.poll().iter().map(|press| (press.player, press.button, press.pressed)).collect(), pads.stick)
    }

    #[test]
    fn a_stick_presses_once_and_lets_go_near_the_middle() {
        let (seen, _) = after([
            (7, Raw::Stick(0, -0.8)),
            (7, Raw::Stick(0, -0.45)),
            (3, Raw::Button(4, true)),
            (7, Raw::Stick(0, 0.0)),
        ]);
        assert_eq!(seen, [(1, "Left", true), (2, "South", true), (1, "Left", false)]);
    }

    #[test]
    fn an_unplugged_pad_lets_go_and_leaves_its_seat_to_the_next() {
        let (seen, stick) = after([
            (7, Raw::Stick(0, -0.8)),
            (7, Raw::Button(4, true)),
            (3, Raw::Button(5, true)),
            (7, Raw::Unplugged),
            (9, Raw::Button(0, true)),
            (3, Raw::Button(5, false)),
        ]);
        assert_eq!(seen[3..], [(1, "Left", false), (1, "South", false), (1, "Up", true), (2, "East", false)]);
        assert_eq!(stick, [0.0; 2]);
    }
}
