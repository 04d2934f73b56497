//! The engines, against references that share no logic with them.

mod game;
mod random_game;
