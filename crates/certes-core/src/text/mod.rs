//! The one intake for text, and the escapes that make users' text safe to show.
//!
//! Files come as people save them: UTF-8, UTF-16 or Windows-1252, with any line ending, a byte order
//! mark, or a final Ctrl-Z. Parsers see none of that, only numbered [`Line`]s.

mod chance;
mod escape;
mod line;
mod reader;
mod wording;

pub use chance::{check_chance, parse_chance};
pub use escape::{printable, xml_escape};
pub use line::{Line, Token, Tokens, lines};
pub use reader::{LONGEST_LINE, LONGEST_TEXT, Lines, decode};
pub use wording::{count_in_brief, list, plural, shortened_list, wrap};
