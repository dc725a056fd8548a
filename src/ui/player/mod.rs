//! The player's side of the window: the library, the game on screen, its cards, its timeline, its keys and its menus.
//! It uses `play` and `common`, and never `authoring`.

pub mod action;
pub mod bindings;
pub mod commands;
pub mod context;
pub mod dialogs;
pub mod effects;
mod game_menu;
pub mod items;
pub mod keyboard;
pub mod kinds;
pub mod library;
pub mod menus;
mod notices;
mod scores;
pub mod screens;
pub mod shared;
pub mod timeline;
pub mod touch;
mod tuning;
pub mod view;

mod app;

pub use app::PlayerApp;
