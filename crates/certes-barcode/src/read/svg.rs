//! The SVG files that Certes writes, as pictures. Their bars are one path of upright rectangles.

use certes_core::{Error, Result};
use certes_vision::{MAX_PIXELS, Picture};

pub(super) fn is_svg(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<svg")
}

/// Fails on any other SVG, of which a part could be mistaken for the whole.
pub(super) fn picture(text: &str) -> Result<Picture> {
    drawn(text).ok_or_else(|| {
        Error::invalid("only the SVG files that Certes writes can be read")
            .help("save this one as PNG or PDF")
    })?
}

fn drawn(text: &str) -> Option<Result<Picture>> {
    let after = |key: &str| text.split_once(key)?.1.split('"').next();
    let numbers = |text: &str| -> Option<Vec<usize>> {
        text.split(['M', ' ', 'H', 'V'])
            .filter(|it| !it.is_empty())
            .map(|it| it.parse().ok())
            .collect()
    };
    let [0, 0, width, height] = numbers(after("viewBox=\"")?)?[..] else { return None };
    if width.checked_mul(height)? > MAX_PIXELS
        || text.matches("<path").count() > 1
        || text.contains("transform=\"")
    {
        return None;
    }
    let (mut pixels, mut passed) = (vec![u8::MAX; width * height], 0);
    for bar in after("<path d=\"")?.split_terminator('z') {
        let [left, top, right, bottom, _] = numbers(bar)?[..] else { return None };
        if left < passed || left >= right || right > width || bottom > height {
            return None;
        }
        (top..bottom).for_each(|row| pixels[row * width..][left..right].fill(0));
        passed = right;
    }
    Some(Picture::new(pixels, width, height))
}
