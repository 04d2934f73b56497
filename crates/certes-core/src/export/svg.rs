//! An outline as a picture: a line for each answer, indented under its question.

use unicode_width::UnicodeWidthStr;

use super::{Outline, Step};
use crate::text::{printable, xml_escape};

const MAX_LINES: usize = 500;
/// In pixels: a line, a level, and a character of the monospace font.
const LINE: usize = 24;
const INDENT: usize = 24;
const COLUMN: usize = 8;

const STYLE: &str = ".plan text{font:13px monospace;fill:#1b1b1b;white-space:pre}\
    .plan path{fill:none;stroke:#8a94a3}.plan .ask{font-weight:bold;fill:#0b4f9e}\
    .plan .end{font-weight:bold;fill:#17652f}";

impl Outline {
    /// An SVG document.
    pub fn svg(&self) -> String {
        let (mut body, mut width, mut lines) = (String::new(), 0, 0);
        // Each place, with the answer that leads to it, its depth and the line of its question.
        let mut waiting = vec![(0, "", 0, 0)];
        while let Some((place, answer, depth, above)) = waiting.pop() {
            let (x, y) = (12 + depth * INDENT, (lines + 1) * LINE);
            let (class, label) = match &self.0[place] {
                _ if lines == MAX_LINES => {
                    waiting.clear();
                    ("cut", "(the rest is not drawn)".to_owned())
                }
                Step::Ask(question, branches) => {
                    let next = branches.iter().rev();
                    waiting.extend(next.map(|(answer, next)| (*next, &**answer, depth + 1, y)));
                    ("ask", question.clone())
                }
                Step::End(names) => ("end", names.join(" | ")),
            };
            let mut lead = String::new();
            if depth > 0 {
                lead = format!("{} → ", printable(answer));
                body += &format!(r#"<path d="M{} {}V{}h15"/>"#, x + 4 - INDENT, above + 5, y - 4);
            }
            let label = printable(&label);
            width = width.max(x + COLUMN * (lead.width() + label.width()) + 12);
            let (lead, label) = (xml_escape(&lead), xml_escape(&label));
            body += &format!(
                "<text x=\"{x}\" y=\"{y}\">{lead}<tspan class=\"{class}\">{label}</tspan></text>\n"
            );
            lines += 1;
        }
        let height = lines * LINE + 14;
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" class="plan" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>A plan of tests</title><style>{STYLE}</style><rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
        )
    }
}
