//! A browser reports no gamepad's buttons by itself, so they are looked at again and again.

use crate::host::gamepads::Raw;
use std::collections::BTreeMap;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

/// Where the standard layout has each of `PAD_BUTTONS`.
const BUTTONS: [u32; 12] = [12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 8, 9];

#[derive(Clone, Copy, Default)]
struct Look {
    buttons: [bool; 12],
    stick: [f32; 2],
}

/// The pads as they were last seen, by their numbers.
#[derive(Default)]
pub struct PadWatch(BTreeMap<usize, Look>);

fn look_at(pad: &Gamepad) -> (usize, Look) {
    let (buttons, axes) = (pad.buttons(), pad.axes());
    let is_down =
        |place: u32| buttons.get(place).is_object() && buttons.get(place).unchecked_into::<GamepadButton>().pressed();
    let stick = [0, 1].map(|axis| axes.get(axis).as_f64().unwrap_or(0.0) as f32);
    (pad.index() as usize, Look { buttons: BUTTONS.map(is_down), stick })
}

impl PadWatch {
    /// What has changed since the last call. A frame that may not use gamepads has none.
    pub fn changes(&mut self) -> Vec<(usize, Raw)> {
        let pads = web_sys::window().and_then(|window| window.navigator().get_gamepads().ok()).unwrap_or_default();
        let now = pads.iter().filter(|pad| pad.is_object()).map(|pad| look_at(pad.unchecked_ref())).collect();
        let mut before = std::mem::replace(&mut self.0, now);
        let mut changes = Vec::new();
        for (&pad, new) in &self.0 {
            let old = before.remove(&pad).unwrap_or_default();
            let buttons = (0..BUTTONS.len()).filter(|&button| new.buttons[button] != old.buttons[button]);
            changes.extend(buttons.map(|button| (pad, Raw::Button(button, new.buttons[button]))));
            let axes = (0..2).filter(|&axis| new.stick[axis] != old.stick[axis]);
            changes.extend(axes.map(|axis| (pad, Raw::Stick(axis, new.stick[axis]))));
        }
        changes.extend(before.into_keys().map(|pad| (pad, Raw::Unplugged)));
        changes
    }
}
