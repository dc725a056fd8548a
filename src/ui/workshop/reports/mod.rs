//! The panels that report on the level and its run. The editor and the studio both have them.

pub mod console;
pub mod problems;
pub mod profiler;
pub mod proofs;
