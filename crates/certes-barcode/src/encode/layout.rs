//! Where a label's bars and characters go, in pixels. Every kind of file has the same layout.

use std::ops::Range;

use super::font::{ADVANCE, ROWS};
use super::label::Label;
use crate::definitions::takes_add_on;
use crate::symbology::Symbology;

/// Blank modules above the bars, beneath them, and beneath the caption.
const MARGIN: usize = 3;
/// The modules by which the guard bars of EAN and UPC reach down between the digits.
const GUARD_DROP: usize = 5;
/// The modules that a digit of EAN or UPC takes, in bars or beside them.
const DIGIT: usize = 7;

pub(super) struct Layout {
    pub width: usize,
    pub height: usize,
    /// The columns and rows that each bar covers.
    pub bars: Vec<[Range<usize>; 2]>,
    pub texts: Vec<Text>,
}

/// A line of the caption, [`ROWS`] modules high.
pub(super) struct Text {
    pub text: String,
    /// The sum of the columns of its two ends.
    pub twice_middle: usize,
    pub baseline: usize,
}

impl Layout {
    pub(super) fn of(label: &Label) -> Self {
        let (module, length) = (label.module as usize, label.widths.iter().sum::<u32>() as usize);
        let caption = label.caption.as_deref();
        let digits = caption.filter(|_| takes_add_on(label.message.symbology));
        // The margin grows if the caption needs it.
        let needed = match (digits, caption) {
            (Some(_), _) => (DIGIT + 1) * module,
            (_, Some(text)) => {
                (text.chars().count() * ADVANCE * module).saturating_sub(length).div_ceil(2)
            }
            _ => 0,
        };
        let left = needed.max(label.quiet_zone as usize);
        let rows = MARGIN * module..MARGIN * module + label.height as usize;
        let elements = label.widths.iter().scan(left, |left, &width| {
            *left += width as usize;
            Some([*left - width as usize..*left, rows.clone()])
        });
        let mut layout = Self {
            width: length + 2 * left,
            height: rows.end + (MARGIN + caption.map_or(0, |_| ROWS + MARGIN)) * module,
            bars: elements.step_by(2).collect(),
            texts: Vec::new(),
        };
        if let Some(digits) = digits {
            layout.set_among_guards(label, digits);
        } else if let Some(text) = caption {
            let baseline = layout.height - MARGIN * module;
            layout.texts.push(Text { text: text.to_owned(), twice_middle: layout.width, baseline });
        }
        layout
    }

    /// Sets each digit of EAN or UPC under its own bars, or beside the symbol, and an add-on's over theirs.
    fn set_among_guards(&mut self, label: &Label, digits: &str) {
        let (module, [columns, rows]) = (label.module as usize, self.bars[0].clone());
        // The module at which each digit begins, and the bars that are long.
        let run =
            |first: isize, count: isize| (0..count).map(move |it| first + it * DIGIT as isize);
        let (starts, long): (Vec<isize>, &[usize]) = match (label.message.symbology, digits.len()) {
            (Symbology::Upce, _) => {
                (run(-8, 1).chain(run(3, 6)).chain([52]).collect(), &[0, 1, 14, 15, 16])
            }
            (_, 8) => (run(3, 4).chain(run(36, 4)).collect(), &[0, 1, 10, 11, 20, 21]),
            (_, 12) => (
                run(-8, 1).chain(run(10, 5)).chain(run(50, 5)).chain([96]).collect(),
                &[0, 1, 2, 3, 14, 15, 26, 27, 28, 29],
            ),
            _ => (run(-8, 1).chain(run(3, 6)).chain(run(50, 6)).collect(), &[0, 1, 14, 15, 28, 29]),
        };
        let text = |digit: char, start: usize, baseline| Text {
            text: digit.to_string(),
            twice_middle: 2 * start + DIGIT * module,
            baseline,
        };
        for (digit, start) in digits.chars().zip(starts) {
            let start = columns.start.saturating_add_signed(start * module as isize);
            self.texts.push(text(digit, start, rows.end + (1 + ROWS) * module));
        }
        let (bottom, add_on) = (rows.end + GUARD_DROP * module, long[long.len() - 1] + 1);
        long.iter().for_each(|&bar| self.bars[bar][1].end = bottom);

        let Some(first) = self.bars.get(add_on).map(|bar| bar[0].start) else { return };
        let top = (rows.start + (ROWS + 1) * module).min(rows.end);
        self.bars[add_on..].iter_mut().for_each(|bar| bar[1] = top..bottom);
        for (place, digit) in label.message.add_on.iter().flat_map(|it| it.chars()).enumerate() {
            self.texts.push(text(
                digit,
                first + (4 + 9 * place) * module,
                rows.start + ROWS * module,
            ));
        }
    }
}
