//! A label as SVG and as pixels. Both have the same layout.

use std::fmt::Write;
use std::ops::Range;

use certes_core::text::xml_escape;
use certes_core::{Error, Result};
use certes_vision::{MAX_PIXELS, Picture};

use super::Label;
use super::font::{self, ADVANCE, ROWS};

/// Blank modules above the bars, beneath them, and beneath the caption.
const MARGIN: usize = 3;

impl Label {
    /// The columns that each bar covers.
    fn bars(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        let elements = self.widths.iter().scan(self.quiet_zone as usize, |left, &width| {
            *left += width as usize;
            Some(*left - width as usize..*left)
        });
        elements.step_by(2)
    }

    /// The rows that the bars cover.
    fn rows(&self) -> Range<usize> {
        let top = MARGIN * self.module as usize;
        top..top + self.height as usize
    }

    fn size(&self) -> (usize, usize) {
        let below = MARGIN + self.caption.as_ref().map_or(0, |_| ROWS + MARGIN);
        let width = self.widths.iter().sum::<u32>() + 2 * self.quiet_zone;
        (width as usize, self.rows().end + below * self.module as usize)
    }

    /// The label as an SVG document, black on white.
    pub fn to_svg(&self) -> String {
        let ((width, height), rows, module) = (self.size(), self.rows(), self.module as usize);
        let mut path = String::new();
        for bar in self.bars() {
            let _ = write!(path, "M{} {}H{}V{}H{0}z", bar.start, rows.start, bar.end, rows.end);
        }
        let caption = self.caption.as_deref().map_or_else(String::new, |caption| {
            format!(
                "  <text x=\"{}\" y=\"{}\" font-family=\"monospace\" font-size=\"{}\" \
                 text-anchor=\"middle\" xml:space=\"preserve\">{}</text>\n",
                width / 2,
                height - MARGIN * module,
                // Monospaced type is about 0.6 of its size wide, which this makes one advance.
                ADVANCE * module * 5 / 3,
                xml_escape(caption)
            )
        });
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\">\n  <title>{} {}</title>\n  \
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n  \
             <path d=\"{path}\" shape-rendering=\"crispEdges\"/>\n{caption}</svg>\n",
            self.message.symbology,
            xml_escape(&self.message.text)
        )
    }

    /// The label as pixels, black on white. Fails if that makes more than 100 megapixels.
    pub fn to_picture(&self) -> Result<Picture> {
        let ((width, height), module) = (self.size(), self.module as usize);
        if width.saturating_mul(height) > MAX_PIXELS {
            let message = format!("a {width}x{height} label has more than {MAX_PIXELS} pixels");
            return Err(Error::limit(message).help("write it as SVG"));
        }
        let mut pixels = vec![u8::MAX; width * height];
        let mut ink = |columns: Range<usize>, rows: Range<usize>| {
            rows.for_each(|row| pixels[row * width..][columns.clone()].fill(0));
        };
        self.bars().for_each(|bar| ink(bar, self.rows()));

        // Every character is at least an advance wide in bars, so the caption always fits.
        let caption = self.caption.as_deref().unwrap_or("");
        let left = (width + module - caption.len() * ADVANCE * module) / 2;
        let top = self.rows().end + MARGIN * module;
        for (column, row) in font::dots(caption) {
            let (x, y) = (left + column * module, top + row * module);
            ink(x..x + module, y..y + module);
        }
        Picture::new(pixels, width, height)
    }
}
