//! The command line. It may use every other part, and holds no logic that the window would need.

mod output;
#[cfg(not(feature = "workshop"))]
mod player;
#[cfg(feature = "workshop")]
mod workshop;

#[cfg(not(feature = "workshop"))]
pub use player::main;
#[cfg(feature = "workshop")]
pub use workshop::main;
