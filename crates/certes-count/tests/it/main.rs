//! The engine against brute force, on seeded random problems.

mod counting;
mod naive;
mod reasons;
