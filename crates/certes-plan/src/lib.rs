//! Optimal question trees over hypotheses and tests.

pub mod game;
