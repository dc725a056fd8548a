//! The command line. It may use every other part, and holds no logic that the window would need.

mod exported;
mod output;
mod player;
#[cfg(feature = "workshop")]
mod workshop;

use std::process::ExitCode;

/// A program that carries a game is that game, whatever else it could do.
pub fn main() -> ExitCode {
    #[cfg(not(feature = "workshop"))]
    use player::main as usual;
    #[cfg(feature = "workshop")]
    use workshop::main as usual;
    exported::main().unwrap_or_else(usual)
}
