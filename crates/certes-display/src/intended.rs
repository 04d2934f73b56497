//! What a test pattern was meant to light.

use certes_core::text::plural;
use certes_core::{Error, Result};

use crate::codes::{bit_group, bytes};
use crate::drivers::COLON_BIT;
use crate::font::Font;
use crate::layout::{DOTS, Layout, POINT, Part};
use crate::log::Observation;
use crate::options::BitOrder;

/// The segments that `pattern` lights, part by part. It is a bit row or text or, if the log has
/// bytes and so a `coding` (their order, and whether they are active low), bytes.
pub(crate) fn segments(
    pattern: &str,
    layout: &Layout,
    font: Font,
    coding: Option<(BitOrder, bool)>,
) -> Result<Vec<u8>> {
    let words: Vec<&str> = pattern.split_whitespace().take(layout.parts().len() + 1).collect();
    let found = as_bits(&words, layout)
        .or_else(|| as_bytes(&words, layout, coding?))
        .or_else(|| as_text(pattern, layout, font));
    found.ok_or_else(|| {
        let digits = plural(layout.digits(), "character");
        Error::invalid(format!("the pattern `{pattern}` does not fit the display {layout}")).help(
            format!("write a bit row, or {digits} from 0-9, A-F, H, L, P, `-` and `_` for a blank"),
        )
    })
}

fn as_bits(words: &[&str], layout: &Layout) -> Option<Vec<u8>> {
    let group = |(word, part): (&&str, &Part)| {
        bit_group(word)
            .filter(|observation| observation.seen() == part.mask())
            .map(|observation| observation.lit)
    };
    let fits = words.len() == layout.parts().len();
    fits.then(|| words.iter().zip(layout.parts()).map(group).collect())?
}

fn as_bytes(
    words: &[&str],
    layout: &Layout,
    (order, active_low): (BitOrder, bool),
) -> Option<Vec<u8>> {
    let mut read: Vec<Observation> = Vec::new();
    for word in words {
        bytes(word, &mut read).filter(|()| word.len() > 1)?;
    }
    let whole = read.iter().all(|byte| byte.seen() == u8::MAX);
    if !whole || read.len() != words.len() {
        return None;
    }
    if layout.has_colon() && read.len() == layout.parts().len() {
        let part = |(part, byte): (&Part, &Observation)| match if active_low {
            byte.dark
        } else {
            byte.lit
        } {
            lit if part.is_digit() => order.reorder(lit) & part.mask(),
            lit => {
                if lit & COLON_BIT == 0 {
                    0
                } else {
                    DOTS
                }
            }
        };
        return Some(layout.parts().iter().zip(&read).map(part).collect());
    }
    if read.len() != layout.digits() {
        return None;
    }
    let mut digits =
        read.iter().map(|byte| order.reorder(if active_low { byte.dark } else { byte.lit }));
    let mut before = 0;
    let part = |part: &Part| {
        if !part.is_digit() {
            return Some(if before & POINT == 0 { 0 } else { DOTS });
        }
        before = digits.next()?;
        Some(before & part.mask())
    };
    layout.parts().iter().map(part).collect()
}

fn as_text(pattern: &str, layout: &Layout, font: Font) -> Option<Vec<u8>> {
    let mut characters = pattern.chars().peekable();
    let mut lit = Vec::new();
    for (index, part) in layout.parts().iter().enumerate() {
        // On a module driven by bytes, the colon is wired as the point of the digit before it.
        let colon_follows = layout.parts().get(index + 1) == Some(&Part::Colon);
        lit.push(match part {
            Part::Colon => characters.next_if_eq(&':').map_or(0, |_| DOTS),
            Part::Digit => font.character(characters.next()?)?,
            Part::DigitWithPoint => {
                let glyph = font.character(characters.next()?)?;
                let point = characters.next_if(|&c| c == '.' || c == ':' && !colon_follows);
                glyph | point.map_or(0, |_| POINT)
            }
        });
    }
    characters.next().is_none().then_some(lit)
}
