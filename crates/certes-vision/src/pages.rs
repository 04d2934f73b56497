//! Files that may have several pages: TIFF and PDF. Any other picture is one page.

use std::borrow::Cow;

use certes_core::{Budget, Error, Result};

use crate::load::{Tone, is_picture, load};
use crate::picture::Picture;
use crate::tiff;

/// One page, in grey.
pub struct Page {
    /// Its pixels.
    pub picture: Picture,
    /// For a page of a PDF, the pixels to an inch at which it was drawn.
    pub dpi: Option<f32>,
    /// False if a part could not be drawn, or the budget ran out first.
    pub is_whole: bool,
}

/// An open file, whose pages are decoded one at a time.
pub struct Pages<'a>(Kind<'a>);

enum Kind<'a> {
    Picture(&'a [u8]),
    Tiff(Cow<'a, [u8]>, Vec<u64>),
    #[cfg(feature = "pdf")]
    Pdf(Box<crate::pdf::Document>),
}

/// Whether a file that begins with `head` is a PDF document.
pub fn is_pdf(head: &[u8]) -> bool {
    head[..head.len().min(1024)].windows(5).any(|five| five == b"%PDF-") && !is_picture(head)
}

impl<'a> Pages<'a> {
    /// Finds the pages of a file, and decodes none.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        if tiff::is_tiff(bytes) {
            return Ok(Self(Kind::Tiff(Cow::Borrowed(bytes), tiff::pages(bytes)?)));
        }
        match is_pdf(bytes) {
            #[cfg(feature = "pdf")]
            true => Ok(Self(Kind::Pdf(Box::new(crate::pdf::Document::open(bytes)?)))),
            #[cfg(not(feature = "pdf"))]
            true => Err(Error::invalid("this build of Certes does not read PDF")
                .help("build it with the `pdf` feature")),
            false => Ok(Self(Kind::Picture(bytes))),
        }
    }

    /// How many there are: at least one.
    pub fn count(&self) -> usize {
        match &self.0 {
            Kind::Picture(_) => 1,
            Kind::Tiff(_, pages) => pages.len(),
            #[cfg(feature = "pdf")]
            Kind::Pdf(document) => document.count(),
        }
    }

    /// The page at `index`, counted from 0. An error names the page if there are several.
    #[cfg_attr(
        not(feature = "pdf"),
        expect(unused_variables, reason = "only drawing can be stopped")
    )]
    pub fn page(&mut self, index: usize, budget: &Budget) -> Result<Page> {
        let count = self.count();
        if index >= count {
            return Err(Error::invalid(format!("there is no page {}", index.wrapping_add(1))));
        }
        let loaded = |bytes: &[u8]| {
            load(bytes, Tone::Grey).map(|picture| Page { picture, dpi: None, is_whole: true })
        };
        let page = match &mut self.0 {
            Kind::Picture(bytes) => loaded(bytes),
            Kind::Tiff(bytes, pages) => {
                if count > 1 {
                    tiff::put_first(bytes.to_mut(), pages[index]);
                }
                loaded(bytes)
            }
            #[cfg(feature = "pdf")]
            Kind::Pdf(document) => document
                .draw(index, budget)
                .map(|(picture, dpi, is_whole)| Page { picture, dpi: Some(dpi), is_whole }),
        };
        page.map_err(|error| match count {
            1 => error,
            _ => error.help(format!("that is page {} of {count}", index + 1)),
        })
    }
}
