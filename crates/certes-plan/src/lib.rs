//! Optimal question trees over hypotheses and tests.

pub mod export;
pub mod game;
pub mod table;
