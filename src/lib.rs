//! Rockery's engine and app. The library is internal: it offers nothing to other crates.
#![doc(hidden)]

pub mod app;
pub mod audio;
pub mod cli;
pub mod content;
pub mod draw;
pub mod edit;
pub mod import;
pub mod limits;
pub mod problem;
pub mod script;
pub mod sim;
pub mod solve;
pub mod store;
pub mod watch;
pub mod workspace;
pub mod world;

#[global_allocator]
static ALLOCATOR: script::CountingAllocator = script::CountingAllocator;
