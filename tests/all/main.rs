//! Every integration test, in one binary.

mod app;
mod command_line;
mod content;
mod docs;
mod editing;
mod games;
mod importing;
mod mistakes;
mod properties;
mod reload;
mod stored;
mod studio;
mod support;
