//! Files that may show barcodes: pictures, documents of pages, video, and lines of sensor readings.

use certes_core::{Budget, Outcome, Result, text};
use certes_vision::{Page, Pages, Picture, Video, is_pdf, is_picture};

use super::options::ReadOptions;
use super::picture::{read, read_line};
use super::report::Reading;
use super::sensor::SensorLine;
use super::svg;
use super::video::read_video;

/// The contents of a file that may show barcodes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Source {
    /// A picture.
    Picture(Picture),
    /// A line of sensor readings.
    Line(SensorLine),
    /// A PDF document, or a TIFF file of several pages.
    Document(Document),
    /// Frames that someone else decodes.
    Video(Video),
}

impl Source {
    /// Recognises a picture or a document by its first bytes, and an SVG file that Certes wrote.
    /// Anything else is taken for sensor readings.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        // What is none of these gets the picture loader's error, which lists the kinds that it knows.
        let text =
            (!is_picture(bytes) && !is_pdf(bytes)).then(|| text::decode(bytes).ok()).flatten();
        match text.filter(|text| !text.trim().is_empty()) {
            Some(text) if svg::is_svg(&text) => svg::picture(&text).map(Self::Picture),
            Some(text) => SensorLine::parse(&text).map(Self::Line),
            None => match Pages::open(bytes)? {
                mut pages if pages.count() == 1 && !is_pdf(bytes) => {
                    Ok(Self::Picture(pages.page(0, &Budget::new())?.picture))
                }
                pages => {
                    Ok(Self::Document(Document { pages: pages.count(), bytes: bytes.to_vec() }))
                }
            },
        }
    }

    /// Reads every barcode in it. Fails on impossible options, and on a damaged page of a document.
    pub fn read(&self, options: &ReadOptions, budget: &Budget) -> Result<Reading> {
        match self {
            Self::Picture(picture) => read(picture.grey(), options, budget),
            Self::Line(line) => read_line(line, options, budget),
            Self::Document(document) => document.read(options, budget),
            Self::Video(video) => read_video(video, options, budget),
        }
    }
}

/// A file of pages, which are decoded one at a time.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    bytes: Vec<u8>,
    pages: usize,
}

impl Document {
    /// How many pages it has.
    pub fn pages(&self) -> usize {
        self.pages
    }

    /// The picture of a page, counted from 1, in whose pixels the corners of its symbols are given.
    pub fn page(&self, page: usize) -> Result<Picture> {
        Ok(Pages::open(&self.bytes)?.page(page.wrapping_sub(1), &Budget::new())?.picture)
    }

    fn read(&self, options: &ReadOptions, budget: &Budget) -> Result<Reading> {
        options.validate()?;
        let (mut pages, mut all) = (Pages::open(&self.bytes)?, Reading::empty());
        while all.pages < self.pages && all.outcome != Outcome::Unfinished {
            let Page { picture, dpi, is_whole } = pages.page(all.pages, budget)?;
            let mut reading = read(picture.grey(), options, budget)?;
            all.pages += 1;
            reading.symbols.iter_mut().for_each(|it| (it.page, it.dpi) = (all.pages, dpi));
            reading.candidates.iter_mut().for_each(|it| it.page = all.pages);
            if !is_whole {
                reading.gave_up = true;
                reading.reason =
                    Some(format!("an image on page {} could not be decoded", all.pages));
            }
            all.absorb(reading);
            if all.pages < self.pages && budget.check().is_err() {
                all.stop();
            }
        }
        Ok(all)
    }
}
