//! A diagnosis as a picture.

use std::fmt::Write;

use certes_core::text::{wrap, xml_escape};

use crate::layout::{Part, Place};
use crate::report::{Certainty, Condition, Diagnosis, Segment};

const MARGIN: usize = 24;
/// The distance between the middles of opposite segments, and half a segment's thickness.
const SIDE: usize = 64;
const HALF: usize = 9;
const GAP: usize = 18;
const LINE: usize = 20;
/// Wide enough for the key.
const MIN_WIDTH: usize = 560;
/// A little more than the mean width of a character of the captions.
const CHARACTER: usize = 7;
/// How many causes, repairs and checks are written under the display, of each.
const MAX_CAPTIONS: usize = 2;

/// The middles of `a` to `g` in half sides, and whether each lies flat.
const STROKES: [(usize, usize, bool); 7] = [
    (1, 0, true),
    (2, 1, false),
    (2, 3, false),
    (1, 4, true),
    (0, 3, false),
    (0, 1, false),
    (1, 2, true),
];

const STYLE: &str = "text{font:13px sans-serif;fill:#1f2328}\
    .letter{font:bold 12px monospace;text-anchor:middle;dominant-baseline:central}\
    .working{fill:#57c785;stroke:#17733f}.dead{fill:#ff8178;stroke:#b3261e}\
    .stuck-lit{fill:#ffc043;stroke:#8f5f00}.unknown{fill:#e3e6ea;stroke:#8b929a}\
    .presumed{fill-opacity:.3;stroke-dasharray:3 2}";

impl Diagnosis {
    /// The display with each segment's condition, and the main findings, as an SVG document.
    pub fn to_svg(&self) -> String {
        let mut body = String::new();
        let width = (self.draw_display(&mut body) + MARGIN).max(MIN_WIDTH);
        let mut y = MARGIN + 2 * (SIDE + HALF) + GAP + LINE;
        draw_key(&mut body, y);
        y += LINE / 2;
        for line in
            self.captions().iter().flat_map(|text| wrap(text, (width - 2 * MARGIN) / CHARACTER))
        {
            y += LINE;
            let _ = writeln!(body, r#"<text x="{MARGIN}" y="{y}">{}</text>"#, xml_escape(&line));
        }
        let (height, title) = (y + MARGIN, xml_escape(&self.summary));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n<title>{title}</title>\n\
             <style>{STYLE}</style>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
             {body}</svg>\n"
        )
    }

    /// Returns the right edge.
    fn draw_display(&self, svg: &mut String) -> usize {
        let layout = &self.display.layout;
        let (mut left, top) = (MARGIN + HALF, MARGIN + HALF);
        for (part, kind) in layout.parts().iter().enumerate() {
            for bit in 0..kind.segments() {
                let (x, y, flat) = match (kind, STROKES.get(bit)) {
                    (Part::Colon, _) => (left, top + SIDE / 2 + bit * SIDE, None),
                    (_, Some(&(x, y, flat))) => {
                        (left + x * SIDE / 2, top + y * SIDE / 2, Some(flat))
                    }
                    (_, None) => (left + SIDE + GAP + HALF / 2, top + 2 * SIDE, None),
                };
                let segment = &self.segments[layout.number(Place { part, bit: bit as u8 })];
                draw_segment(svg, segment, x, y, flat);
            }
            left += 2 * HALF + GAP + if kind.is_digit() { SIDE } else { 0 };
            left += if *kind == Part::DigitWithPoint { HALF } else { 0 };
        }
        left - GAP
    }

    fn captions(&self) -> Vec<String> {
        let mut captions = vec![self.summary.clone()];
        captions.extend(self.now.iter().map(|now| {
            format!("The last frame means {} (presumed), {} (proved).", now.fewest, now.strict)
        }));
        let causes = self.causes.iter().map(|cause| format!("Possible cause: {}", cause.sentence));
        captions.extend(causes.take(MAX_CAPTIONS));
        captions
            .extend(self.repairs.iter().map(|repair| repair.sentence.clone()).take(MAX_CAPTIONS));
        captions.extend(self.checks.iter().map(|check| check.sentence.clone()).take(MAX_CAPTIONS));
        captions
    }
}

fn class(condition: Option<Condition>, certainty: Certainty) -> String {
    let condition = condition.map_or("unknown", Condition::words).replace(' ', "-");
    if certainty == Certainty::Presumed { condition + " presumed" } else { condition }
}

/// A stroke that lies `flat` or stands, or else a dot, with its middle at `x`, `y`.
fn draw_segment(svg: &mut String, segment: &Segment, x: usize, y: usize, flat: Option<bool>) {
    let class = class(segment.condition, segment.certainty);
    let shape = match flat {
        None => format!(r#"<circle class="{class}" cx="{x}" cy="{y}" r="{HALF}"/>"#),
        Some(flat) => {
            let (reach, turn) = (SIDE / 2 - 2, if flat { 0 } else { 90 });
            let long = 2 * (reach - HALF);
            let path =
                format!("M-{reach} 0l{HALF}-{HALF}h{long}l{HALF} {HALF}-{HALF} {HALF}h-{long}z");
            format!(
                r#"<path class="{class}" d="{path}" transform="translate({x} {y}) rotate({turn})"/>"#
            )
        }
    };
    let (title, letter) = (xml_escape(&segment.sentence), segment.letter());
    let label = format!(r#"<text class="letter" x="{x}" y="{y}">{letter}</text>"#);
    let _ = writeln!(svg, "<g><title>{title}</title>{shape}{label}</g>");
}

fn draw_key(svg: &mut String, y: usize) {
    let entries = [
        (Some(Condition::Working), Certainty::Proved, "W working"),
        (Some(Condition::Dead), Certainty::Proved, "B dead"),
        (Some(Condition::StuckLit), Certainty::Proved, "I stuck lit"),
        (Some(Condition::Working), Certainty::Presumed, "w b i presumed"),
        (None, Certainty::Unknown, "? unknown"),
    ];
    let mut x = MARGIN;
    for (condition, certainty, words) in entries {
        let (class, top, text_x) = (class(condition, certainty), y - 11, x + GAP);
        let _ = write!(svg, r#"<rect class="{class}" x="{x}" y="{top}" width="12" height="12"/>"#);
        let _ = writeln!(svg, r#"<text x="{text_x}" y="{y}">{words}</text>"#);
        x = text_x + words.len() * CHARACTER + GAP;
    }
}
