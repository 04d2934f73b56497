//! The one intake for text, and the escapes that make users' text safe to show.
//!
//! Files come as people save them: UTF-8, UTF-16 or a Windows code page, with any line ending, a byte
//! order mark, or a final Ctrl-Z. Parsers see none of that, only numbered [`Line`]s.

mod chance;
mod line;
mod reader;
mod wording;

pub use crate::escape::{printable, xml_escape};
pub use chance::{check_chance, parse_chance};
pub use line::{Line, Token, Tokens, lines};
pub use reader::{Lines, MAX_LINE_BYTES, MAX_TEXT_BYTES, decode};
pub use wording::{count_in_brief, list, plural, shortened_list, wrap};
