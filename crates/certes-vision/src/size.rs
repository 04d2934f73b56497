//! The limit on a picture's size.

use certes_core::{Error, Result};

/// The most pixels in a picture: twice what a full-frame camera takes.
pub const MAX_PIXELS: usize = 100_000_000;

pub(crate) fn check_size(width: usize, height: usize) -> Result<()> {
    match width.saturating_mul(height) {
        0 => Err(Error::invalid(format!("a {width}x{height} picture has no pixels"))),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(Error::limit(format!(
            "a {width}x{height} picture is over the limit of {} megapixels",
            MAX_PIXELS / 1_000_000
        ))),
    }
}

/// The most pages in a file.
pub(crate) const MAX_PAGES: usize = 10_000;

pub(crate) fn check_pages(count: usize) -> Result<()> {
    if count > MAX_PAGES {
        return Err(Error::limit(format!("a file may have at most {MAX_PAGES} pages")));
    }
    Ok(())
}
