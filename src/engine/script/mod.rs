//! The rhai host. A script reaches the world through one gate, so a call depends only on the gate's answers.
//! It uses `content` and `world`.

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

pub use budget::count_memory;
pub use machine::{Machine, Phase};
pub use rules::{Hook, Rules};

/// Checks a script that no theme uses, as far as that can be done without one.
pub fn check_syntax(
    source: &std::sync::Arc<crate::engine::problem::Source>,
) -> Result<(), crate::engine::problem::Problem> {
    engine::compile(&engine::compiler(), source).map(drop)
}

/// A script's syntax tree, if its syntax is sound. The names in it are not checked.
pub fn parse(text: &str) -> Option<rhai::AST> {
    engine::lenient_compiler().compile(text).ok()
}
