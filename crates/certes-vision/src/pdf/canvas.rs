//! A grey page on which hayro's interpreter draws.

use std::ops::Range;

use certes_core::Budget;
use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::kurbo::{self, Affine, BezPath, Point, Rect, Shape, Stroke, StrokeOpts};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, FillRule, Image, ImageData, ImageDrawProps,
    LumaData, Paint, SoftMask,
};

use super::scanline;
use crate::picture::luma;
use crate::size::check_size;

/// Rows drawn between two looks at the budget.
const ROWS_BETWEEN_CHECKS: usize = 256;
/// The most samples of an image, each way, that are averaged into a pixel.
const MAX_AVERAGED: f64 = 4.0;
/// A path that reaches further than this many pixels is damage, and would take for ever to flatten.
const FARTHEST: f64 = 1e7;

pub(super) struct Canvas<'b> {
    pub pixels: Vec<u8>,
    pub is_whole: bool,
    width: usize,
    /// The page, and then what each clip in force leaves of it.
    clips: Vec<Rect>,
    /// The opacity within each transparency group.
    opacities: Vec<f32>,
    budget: &'b Budget,
    rows_drawn: usize,
    is_stopped: bool,
}

/// The grey level and the opacity of a plain colour.
fn ink(paint: &Paint<'_>) -> Option<(f32, f32)> {
    let Paint::Color(colour) = paint else { return None };
    let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
    Some((f32::from(luma([red, green, blue])), f32::from(alpha) / 255.0))
}

/// The sample of `image` at a point of the unit square.
fn sample(image: &LumaData, at: Point) -> f32 {
    let index = |share: f64, size: u32| {
        ((share * f64::from(size)) as u32).min(size.saturating_sub(1)) as usize
    };
    let index = index(at.y, image.height) * image.width as usize + index(at.x, image.width);
    image.data.get(index).map_or(0.0, |&level| f32::from(level))
}

impl<'b> Canvas<'b> {
    pub(super) fn new(width: usize, height: usize, budget: &'b Budget) -> Self {
        Self {
            pixels: vec![u8::MAX; width * height],
            is_whole: true,
            width,
            clips: vec![Rect::new(0.0, 0.0, width as f64, height as f64)],
            opacities: vec![1.0],
            budget,
            rows_drawn: 0,
            is_stopped: false,
        }
    }

    /// The columns and rows of `bounds` that may be drawn on.
    fn visible(&self, bounds: Rect) -> Option<[Range<usize>; 2]> {
        let Rect { x0, y0, x1, y1 } = bounds.intersect(*self.clips.last()?);
        (!self.is_stopped && x1 > x0 && y1 > y0)
            .then(|| [x0 as usize..x1.ceil() as usize, y0 as usize..y1.ceil() as usize])
    }

    fn opacity(&self) -> f32 {
        self.opacities.last().copied().unwrap_or(1.0)
    }

    /// Counts a row as drawn. False once the budget has run out.
    fn goes_on(&mut self) -> bool {
        self.rows_drawn += 1;
        if self.rows_drawn.is_multiple_of(ROWS_BETWEEN_CHECKS) && self.budget.check().is_err() {
            (self.is_stopped, self.is_whole) = (true, false);
        }
        !self.is_stopped
    }

    fn fill(&mut self, path: &BezPath, rule: FillRule, paint: &Paint<'_>) {
        let bounds = path.control_box();
        let area = self.visible(bounds).filter(|_| bounds.size().max_side() < FARTHEST);
        let Some(((level, alpha), area)) = ink(paint).zip(area) else { return };
        let (left, alpha) = (area[0].start, alpha * self.opacity());
        scanline::fill(path, rule, area, |row, cover| {
            for (pixel, cover) in self.pixels[row * self.width + left..].iter_mut().zip(cover) {
                // Shapes that share a pixel add up, so that a bar made of several shows no seams.
                let (old, most) = (f32::from(*pixel), 255.0 * cover.max(0.0));
                *pixel = (old + alpha * (level - old).max(-most).min(most) + 0.5) as u8;
            }
            self.goes_on()
        });
    }

    /// Draws `image`, whose pixels `transform` places, in the level and opacity that `shade` gives each point of its unit square.
    fn place(&mut self, image: &LumaData, transform: Affine, shade: impl Fn(Point) -> (f32, f32)) {
        let size = [(image.width, image.scale_factors.0), (image.height, image.scale_factors.1)]
            .map(|(side, factor)| f64::from(side) * f64::from(factor));
        let transform = transform * Affine::scale_non_uniform(size[0], size[1]);
        let unit = Rect::new(0.0, 0.0, 1.0, 1.0);
        let Some([columns, rows]) = self.visible(transform.transform_rect_bbox(unit)) else {
            return;
        };
        let density = (f64::from(image.width) * f64::from(image.height)
            / transform.determinant().abs())
        .sqrt();
        // Pixel for pixel, one sample is exact. Otherwise several keep the widths of bars.
        let count = if (density - 1.0).abs() < 0.002 {
            1
        } else {
            density.ceil().clamp(2.0, MAX_AVERAGED) as usize
        };
        let (inverse, weight) = (transform.inverse(), self.opacity() / (count * count) as f32);
        let offsets: Vec<_> = (0..count * count)
            .map(|i| [i % count, i / count].map(|step| (step as f64 + 0.5) / count as f64))
            .collect();
        for y in rows {
            for x in columns.clone() {
                let pixel = &mut self.pixels[y * self.width + x];
                let points = offsets
                    .iter()
                    .map(|[dx, dy]| inverse * Point::new(x as f64 + dx, y as f64 + dy));
                let shades = points.filter(|&at| unit.contains(at)).map(&shade);
                let change: f32 =
                    shades.map(|(level, alpha)| alpha * (level - f32::from(*pixel))).sum();
                *pixel = (f32::from(*pixel) + weight * change + 0.5) as u8;
            }
            if !self.goes_on() {
                return;
            }
        }
    }
}

impl<'a> Device<'a> for Canvas<'_> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            self.fill(&(props.transform * path), *rule, &props.paint);
        }
        if let DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) = mode {
            // A width of nothing is the thinnest line that can be drawn.
            let pixel = props.transform.determinant().abs().sqrt().recip();
            let width = if pen.line_width > 0.0 { f64::from(pen.line_width) } else { pixel };
            if !(path.control_box().size().max_side().max(width) / pixel < FARTHEST && pixel > 0.0)
            {
                return;
            }
            let style = Stroke::new(width).with_caps(pen.line_cap).with_join(pen.line_join);
            let outline = kurbo::stroke(path, &style, &StrokeOpts::default(), pixel / 4.0);
            self.fill(&(props.transform * outline), FillRule::NonZero, &props.paint);
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        if self.is_stopped || matches!(mode, DrawMode::Invisible) {
            return;
        }
        for glyph in run.glyphs() {
            match &**glyph {
                Glyph::Outline(own) => {
                    self.draw_path(&(glyph.transform() * own.outline()), props.clone(), mode)
                }
                Glyph::Type3(own) => {
                    own.interpret(self, props.transform, glyph.transform(), &props.paint)
                }
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        if self.is_stopped || check_size(image.width() as usize, image.height() as usize).is_err() {
            self.is_whole = false;
            return;
        }
        match image {
            Image::Stencil(stencil) => stencil.with_stencil(
                |mask, paint| {
                    let Some((level, alpha)) = ink(paint) else { return };
                    self.place(&mask, props.transform, |at| {
                        (level, alpha * sample(&mask, at) / 255.0)
                    });
                },
                None,
            ),
            Image::Raster(raster) => raster.with_rgba(
                |data, alpha| {
                    let grey = match data {
                        ImageData::Luma(grey) => grey,
                        ImageData::Rgb(rgb) => LumaData {
                            data: rgb.data.as_chunks().0.iter().map(|&it| luma(it)).collect(),
                            width: rgb.width,
                            height: rgb.height,
                            interpolate: rgb.interpolate,
                            scale_factors: rgb.scale_factors,
                        },
                    };
                    let opacity =
                        |at| alpha.as_ref().map_or(1.0, |alpha| sample(alpha, at) / 255.0);
                    self.place(&grey, props.transform, |at| (sample(&grey, at), opacity(at)));
                },
                None,
            ),
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let within = self.clips.last().map(|outer| outer.intersect(clip.path.bounding_box()));
        self.clips.extend(within);
    }

    fn pop_clip(&mut self) {
        self.clips.truncate(self.clips.len().max(2) - 1);
    }

    fn push_transparency_group(&mut self, opacity: f32, _: Option<SoftMask<'a>>, _: BlendMode) {
        self.opacities.push(self.opacity() * opacity);
    }

    fn pop_transparency_group(&mut self) {
        self.opacities.pop();
    }
}
