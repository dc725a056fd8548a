//! An open project: finding things in it, checking them, reloading, and the simulation's thread.

pub mod check;
pub mod locate;
