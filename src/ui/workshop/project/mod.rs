//! The project around the open level: its panel, the tabs of its documents, and the pages about all of it.

mod about;
mod campaign;
pub mod library;
mod pages;
pub mod panel;
mod pictures;
mod rooms;
mod row;
mod search;
pub mod state;
mod tabs;
pub mod views;
