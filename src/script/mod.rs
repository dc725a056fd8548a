//! The rhai host. A script reaches the world through one gate, so a call depends only on the gate's answers.

pub mod api;
mod bits;
mod board;
mod budget;
mod call;
mod convert;
mod engine;
mod handles;
mod lend;
mod lint;
mod machine;
mod memo;
pub mod output;
mod paths;
pub mod profile;
mod quick;
pub mod rules;
pub mod trace;

pub use budget::{CountingAllocator, spawn};
pub use machine::{Machine, Phase};
pub use rules::{Hook, Rules};

/// Checks a script that no theme uses, as far as that can be done without one.
pub fn check_syntax(source: &std::sync::Arc<crate::problem::Source>) -> Result<(), crate::problem::Problem> {
    engine::compile(&engine::compiler(), source).map(drop)
}
