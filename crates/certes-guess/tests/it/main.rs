//! Guessing games, through the public interface.

mod advice;
mod certificates;
mod damage;
mod naive;
mod review;
mod solve;
mod strategies;
mod variants;
mod weights;
mod word_lists;
