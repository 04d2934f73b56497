//! Guessing games, through the public interface.

mod advice;
mod solve;
mod strategies;
mod word_lists;
