//! The pages of a PDF document, as grey pictures.
//!
//! hayro interprets a page, and a small [`canvas`] of our own draws what it finds: paths, the glyphs
//! of embedded fonts, and images. That is all that a barcode is ever made of, and hayro's own
//! renderer would add several large crates to every build. The canvas leaves out patterns, blend
//! modes and soft masks, and clips to a path's bounding box.

mod canvas;
mod scanline;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use certes_core::{Budget, Error, Result};
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::kurbo::{Affine, Rect};
use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, TransformExt,
    interpret_page,
};

use self::canvas::Canvas;
use crate::picture::Picture;
use crate::size::{check_pages, check_size};

/// Pages are drawn at this many pixels to the inch, at which the finest usual bars are two pixels.
const DPI: f64 = 300.0;
/// The fewest and the most pixels in a page. A lone label is drawn finer, and a poster coarser.
const PIXELS: [f64; 2] = [0.5e6, 36e6];

pub(crate) struct Document(Pdf);

/// What `work` gives, unless the parser panics on a damaged file.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(damaged()))
}

fn damaged() -> Error {
    Error::invalid("the PDF document is damaged")
}

impl Document {
    pub(crate) fn open(bytes: &[u8]) -> Result<Self> {
        guarded(|| match Pdf::new(bytes.to_vec()) {
            Ok(pdf) if pdf.pages().is_empty() => {
                Err(Error::invalid("the PDF document has no pages"))
            }
            Ok(pdf) => check_pages(pdf.pages().len()).map(|()| Self(pdf)),
            Err(LoadPdfError::Decryption(_)) => {
                Err(Error::invalid("the PDF document needs a password")
                    .help("save a copy without one"))
            }
            Err(_) => Err(damaged()),
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.0.pages().len()
    }

    /// The page, its pixels to an inch, and whether all of it was drawn.
    pub(crate) fn draw(&self, index: usize, budget: &Budget) -> Result<(Picture, f32, bool)> {
        guarded(|| {
            let page = &self.0.pages()[index];
            let inches =
                <[f32; 2]>::from(page.render_dimensions()).map(|points| f64::from(points) / 72.0);
            let [least, most] = PIXELS.map(|pixels| (pixels / (inches[0] * inches[1])).sqrt());
            let dpi = DPI.max(least.min(4.0 * DPI)).min(most).floor();
            let [width, height] = inches.map(|side| (side * dpi).round() as usize);
            check_size(width, height)?;

            let lost = Arc::new(AtomicBool::new(false));
            let noted = Arc::clone(&lost);
            let warning_sink = Arc::new(move |warning| {
                noted.fetch_or(
                    matches!(warning, InterpreterWarning::ImageDecodeFailure),
                    Ordering::Relaxed,
                );
            });
            let settings = InterpreterSettings { warning_sink, ..InterpreterSettings::default() };
            let bounds = Rect::new(0.0, 0.0, width as f64, height as f64);
            let transform = Affine::scale(dpi / 72.0) * page.initial_transform(true).to_kurbo();
            let (cache, mut canvas) = (InterpreterCache::new(), Canvas::new(width, height, budget));
            let mut context = Context::new(transform, bounds, &cache, page.xref(), settings);
            interpret_page(page, &mut context, &mut canvas);
            let is_whole = canvas.is_whole && !lost.load(Ordering::Relaxed);
            Ok((Picture::new(canvas.pixels, width, height)?, dpi as f32, is_whole))
        })
    }
}
