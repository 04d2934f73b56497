//! A label as SVG and as pixels.

use std::fmt::Write;
use std::ops::Range;

use certes_core::text::xml_escape;
use certes_core::{Error, Result};
use certes_vision::{MAX_PIXELS, Picture};

use super::font::{self, ADVANCE, ROWS};
use super::label::Label;
use super::layout::{Layout, Text};

impl Label {
    /// The label as an SVG document, black on white. Its size is in millimetres if that was stated.
    pub fn to_svg(&self) -> String {
        let Layout { width, height, bars, texts } = Layout::of(self);
        let (mut path, mut caption) = (String::new(), String::new());
        for [bar, rows] in bars {
            let _ = write!(path, "M{} {}H{}V{}H{0}z", bar.start, rows.start, bar.end, rows.end);
        }
        for Text { text, twice_middle, baseline } in texts {
            let _ = writeln!(
                caption,
                "  <text x=\"{}\" y=\"{baseline}\" font-family=\"monospace\" font-size=\"{}\" \
                 text-anchor=\"middle\" xml:space=\"preserve\">{}</text>",
                twice_middle / 2,
                // Monospaced type is about 0.6 of its size wide, which this makes one advance.
                ADVANCE * self.module as usize * 5 / 3,
                xml_escape(&text)
            );
        }
        let [across, down] = [width, height].map(|pixels| match self.pixel_mm() {
            Some(mm) => format!("{:.3}mm", pixels as f64 * mm),
            None => pixels.to_string(),
        });
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}\" height=\"{down}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\">\n  <title>{} {}</title>\n  \
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n  \
             <path d=\"{path}\" shape-rendering=\"crispEdges\"/>\n{caption}</svg>\n",
            self.message.symbology,
            xml_escape(&self.message.text)
        )
    }

    /// The label as pixels, black on white. Fails if that makes more than 100 megapixels.
    pub fn to_picture(&self) -> Result<Picture> {
        let (Layout { width, height, bars, texts }, module) =
            (Layout::of(self), self.module as usize);
        if width.saturating_mul(height) > MAX_PIXELS {
            let message = format!("a {width}x{height} label has more than {MAX_PIXELS} pixels");
            return Err(Error::limit(message).help("write it as SVG"));
        }
        let mut pixels = vec![u8::MAX; width * height];
        let mut ink = |[columns, rows]: [Range<usize>; 2]| {
            rows.for_each(|row| pixels[row * width..][columns.clone()].fill(0));
        };
        bars.into_iter().for_each(&mut ink);
        for Text { text, twice_middle, baseline } in texts {
            let left = (twice_middle + module - text.chars().count() * ADVANCE * module) / 2;
            for (column, row) in font::dots(&text) {
                let (x, y) = (left + column * module, baseline - (ROWS - row) * module);
                ink([x..x + module, y..y + module]);
            }
        }
        Picture::new(pixels, width, height)
    }

    /// The label as a PNG file, which records its size in millimetres if that was stated.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let picture = self.to_picture()?;
        let Some(mm) = self.pixel_mm() else { return Ok(picture.to_png()) };
        let (grey, mut file, per_metre) = (picture.grey(), Vec::new(), (1e3 / mm).round() as u32);
        let mut encoder = png::Encoder::new(&mut file, grey.width() as u32, grey.height() as u32);
        let unit = png::Unit::Meter;
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: per_metre,
            yppu: per_metre,
            unit,
        }));
        let pixels: Vec<u8> = (0..grey.height()).flat_map(|y| grey.row(y)).copied().collect();
        let written =
            encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
        written.map_err(|cause| Error::invalid(format!("the PNG cannot be written: {cause}")))?;
        Ok(file)
    }
}
