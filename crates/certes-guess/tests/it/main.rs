//! Guessing games, through the public interface.

mod advice;
mod strategies;
mod word_lists;
