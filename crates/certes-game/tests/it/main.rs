//! The engine, against a reference that shares no logic with it.

mod boards;
mod game;
mod random_game;
mod ranked;
