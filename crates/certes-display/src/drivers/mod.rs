//! Driver chips: which of the bytes that they are sent are digits, and where they keep the colon.

mod rows;
mod traffic;

pub(crate) use rows::{COLON_BIT, assemble, board, is_code_b, overall, packed};
pub(crate) use traffic::replay;
