//! Every integration test, in one binary.

mod app;
mod command_line;
mod content;
mod docs;
mod editing;
mod games;
mod hostile;
mod importing;
mod mistakes;
mod properties;
mod readers;
mod reload;
mod samples;
mod sharing;
mod solving;
mod stored;
mod studio;
mod support;
mod timeline;
mod timeline_app;
