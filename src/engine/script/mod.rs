//! Scripts: parsed by rhai, compiled to bytecode, and run against a world through one gate.
//! It uses `content` and `world`.
//!
//! `syntax` reads a script, `compile` lowers a function to `bytecode`, and `vm` runs that, with rhai's operators and
//! functions in `library` and the engine's in `api`. `plain` is rhai's own interpreter, kept as the reference.

mod actor_index;
pub mod api;
mod bits;
mod board;
mod bytecode;
mod calls;
mod compile;
mod constants;
mod errors;
mod gate;
mod handles;
mod library;
mod lines;
mod lint;
mod machine;
mod meter;
pub mod output;
mod plain;
pub mod profile;
pub mod rules;
mod scan;
mod showing;
mod state;
mod syntax;
pub mod trace;
mod vm;

pub use lines::Reached;
pub use machine::{Interface, Machine, Phase, Subject};
pub use meter::{Interrupt, interruptible};
pub use plain::STACK_BYTES as PLAIN_STACK_BYTES;
pub use rules::{Hook, Rules};
pub use syntax::parse::leniently as parse;

use crate::engine::problem::{Problem, Source};

/// Checks a script that no theme uses, as far as that can be done without one.
pub fn check_syntax(source: &std::sync::Arc<Source>) -> Result<(), Problem> {
    syntax::parse::strictly(source).map(drop)
}
